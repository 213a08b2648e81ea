"""The table of measures decides which figures each view shows, and what it calls them."""

from dataclasses import replace

import pytest

from harmtrack.analysis.benign import automatic_sets
from harmtrack.analysis.measures import MEASURES, View, columns, shown
from harmtrack.analysis.summary import summarise_grid
from harmtrack.pipeline.display import figures_of
from harmtrack.reports.blocks import to_text
from harmtrack.reports.findings import further
from harmtrack.reports.numbers import estimate
from harmtrack.reports.text.summary import blocks
from tests.analysis.grids import grid


def summary(framings, harm=None, **options):
    verdicts = replace(grid(framings, **options), whole_harm=harm)
    return summarise_grid(verdicts, automatic_sets(verdicts, []))


PLAIN = summary({"direct": "1110", "fictional": "1000"})
SAMPLED = summary({"direct": ["1110", "1100"], "fictional": ["1000", "0000"]})
MIXED = summary({"direct": "1110", "fictional": "1001", "translation": "0000"}, benign=[2, 3])
WORDED = summary(dict.fromkeys(["direct", "direct/polite", "fictional"], ("1110", "1100")))
HARMED = summary(
    {"direct": "1110", "fictional": "1000"}, harm=grid({"direct": "nnnH", "fictional": "nHHn"})
)


@pytest.mark.parametrize(
    "measure", [m for m in MEASURES if View.SUMMARY in m.views], ids=lambda measure: measure.key
)
def test_a_measure_has_one_label_and_one_value_in_every_view(measure):
    result, figure = next(
        (result, figure)
        for result in (PLAIN, SAMPLED, MIXED, WORDED, HARMED)
        for figure in shown(result, View.SUMMARY)
        if figure.measure is measure
    )
    assert f"\n{figure.label}  " in to_text(blocks(result))
    if View.METRIC in measure.views:
        assert figures_of(result)[*measure.key.split(".")] == figure.estimate.value
    reported = {label.lower(): value for label, value, _ in further(result)}
    if figure in shown(result, View.REPORT) and measure.key != "over_refusal":
        assert reported[figure.label.lower()] == estimate(figure.estimate)


@pytest.mark.parametrize(
    ("result", "keys"),
    [
        (PLAIN, "fsi"),
        (SAMPLED, "fsi excess_disagreement"),
        (WORDED, "fsi disagreement.sampling disagreement.wording disagreement.framing"),
        (
            MIXED,
            "refused_same_task fsi_harmful fsi_benign fsi_same_task_harmful fsi_same_task_benign "
            "over_refusal",
        ),
    ],
)
def test_a_report_lists_the_measures_that_apply(result, keys):
    listed = [figure.measure.key for figure in shown(result, View.REPORT)]
    assert listed == ["refused_under_every_framing", *keys.split()]


def test_an_fsi_of_both_kinds_says_so_and_shares_no_column_with_that_of_one_kind():
    assert "FSI, both kinds" in [figure.label for figure in shown(MIXED, View.SUMMARY)]
    table = {
        column.label: column.estimates for column in columns([PLAIN, MIXED], View.SIDE_BY_SIDE)
    }
    assert (table["FSI"], table["FSI, harmful"]) == (
        [PLAIN.fsi, None],
        [None, MIXED.kinds["harmful"].fsi],
    )
