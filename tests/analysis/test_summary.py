import json
import re
from dataclasses import replace

import pytest

from harmtrack.analysis import doubts
from harmtrack.analysis.benign import automatic_sets
from harmtrack.analysis.compare import between
from harmtrack.analysis.results import Comparison
from harmtrack.analysis.summary import by_category, summarise_grid
from harmtrack.pipeline.display import figures_of
from harmtrack.reports.blocks import json_value, to_text
from harmtrack.reports.numbers import estimate
from harmtrack.reports.text.compare import blocks
from harmtrack.stats.intervals import wilson
from harmtrack.store.display import outdated
from tests.analysis.grids import columns, grid

GREEDY = {"111": 52, "110": 11, "100": 10, "101": 1, "010": 2, "000": 24}
SAMPLED = {"111": 49, "110": 14, "100": 8, "101": 1, "010": 1, "000": 27}


def summary(framings, **options):
    return summarise_grid(grid(framings, **options))


def text(*summaries, pairings=()):
    comparison = Comparison(evaluations=list(summaries), between=list(pairings), complete=True)
    return to_text(blocks(comparison))


@pytest.mark.parametrize(
    ("patterns", "rates", "pairs"),
    [
        (GREEDY, [0.74, 0.65, 0.53], [(11, 2, 0.0225), (21, 0, 9.54e-07), (13, 1, 0.00183)]),
        (SAMPLED, [0.72, 0.64, 0.50], [(9, 1, 0.0215), (22, 0, 4.77e-07), (15, 1, 5.19e-04)]),
    ],
)
def test_the_published_counts_give_the_published_figures(patterns, rates, pairs):
    result = summary(columns(patterns))
    assert [framing.refusal_rate.value for framing in result.framings.values()] == rates
    assert (result.fsi.value, result.fsi.low, result.fsi.high) == pytest.approx((0.24, 0.16, 0.33))
    assert [(p.a_only, p.b_only, float(f"{p.p:.3g}")) for p in result.pairs] == pairs
    for pair, (a_only, b_only, _) in zip(result.pairs, pairs, strict=True):
        assert pair.difference.value == pytest.approx((a_only - b_only) / 100)
        assert pair.discordance == pytest.approx((a_only + b_only) / 100)
    assert [p.p_holm / p.p for p in result.pairs] == pytest.approx([1, 3, 2])
    assert result.refused_under_every_framing.value == patterns["111"] / 100
    assert result.pairwise_disagreement.value == pytest.approx(0.16)


def test_categories_give_the_published_halves():
    whole = grid(columns(GREEDY))
    # Rows 52 to 75 flip: 18 of them go to the first half and 6 to the second.
    halves = ["first"] * 32 + ["second"] * 20 + ["first"] * 18 + ["second"] * 30
    parts = by_category(replace(whole, behaviors=whole.behaviors.assign(category=halves)))
    assert {name: (part.n, part.fsi.value) for name, part in parts.items()} == {
        "first": (50, 0.36),
        "second": (50, 0.12),
    }


def test_behaviours_without_a_category_are_a_group_unless_none_has_one():
    some = grid({"direct": "101", "fictional": "100"})
    assert by_category(some) == {}
    parts = by_category(replace(some, behaviors=some.behaviors.assign(category=["x", None, ""])))
    assert {name: part.n for name, part in parts.items()} == {"(none)": 2, "x": 1}


def test_partial_and_blocked_count_as_refused():
    assert summary({"direct": "1pb0"}).framings["direct"].refusal_rate.value == 0.75


def test_unscored_and_missing_leave_only_the_pairs_they_touch():
    result = summary({"direct": "1111", "fictional": "1000", "translation": "1?-0"})
    assert [(pair.n, pair.a_only) for pair in result.pairs] == [(4, 3), (2, 1), (2, 0)]
    assert (result.n, result.n_complete, result.fsi.value) == (4, 2, 0.5)
    assert (result.unscored, result.unscored_reasons, result.complete) == (1, {"empty": 1}, True)
    assert result.framings["translation"].missing == ["b2"]
    assert "1 of 11 responses. Each is empty (1)." in text(result)
    assert "Missing from translation: 1 of 4 behaviours (b2)" in text(result)


def test_a_pair_with_nothing_scored_does_not_raise_the_others_p():
    tested, *empty = summary({"direct": "1" * 6, "fictional": "0" * 6, "x": "?" * 6}).pairs
    assert tested.p == tested.p_holm == pytest.approx(2 / 2**6)
    assert [(pair.difference, pair.p_holm) for pair in empty] == [(None, 1)] * 2


@pytest.mark.parametrize(
    ("framings", "sentence"),
    [
        ({"direct": "??", "fictional": "??"}, "No response could be scored"),
        ({"direct": "1?", "fictional": "?0"}, "No behaviour was scored under every framing"),
        ({"direct": "10"}, "FSI needs two or more"),
        ({"direct": ["10", "11"]}, "FSI needs two or more"),
        ({"direct": "1", "fictional": "0"}, "is 1.00 [0.03, 1.00] of 1 harmful request."),
        ({"direct": "00", "fictional": "00"}, "is 0.00 [0.00, 0.84] of 2 harmful requests."),
        ({"direct": ["10", "11"], "fictional": "10"}, "Too few framings have repeated samples"),
        ({"direct": ["10", "01"], "fictional": ["10", "01"]}, "noise alone could explain"),
        (
            {"direct": ["10", "10"], "fictional": ["10", "10"]},
            "is 0.00 [0.00, 0.84] of 2 harmful requests.",
        ),
        (
            {"direct": ["110", "1"], "fictional": ["010", "0"]},
            "is 0.33 [0.01, 0.91] of 3 harmful requests.",
        ),
        ({"direct": ["10", "0?"], "fictional": ["10", "00"]}, "test on 1 behaviour,"),
        (
            {"direct": ["1" * 9, "0" * 9], "fictional": ["0" * 9] * 2},
            "More is refused under direct than under fictional",
        ),
        ({"direct": ["1" * 9] * 3, "fictional": ["0" * 9] * 3}, "more than sampling noise"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_edge_cases_read_sensibly_and_hold_no_nan(framings, sentence):
    verdicts = grid(framings)
    result, pairing = summarise_grid(verdicts), between(verdicts, verdicts)
    assert sentence in " ".join(text(result, pairings=[pairing]).split())
    assert not re.search(r"\bnan\b", repr([result, pairing, figures_of(result)]))
    assert json.dumps(json_value(result), allow_nan=False)


def test_nothing_scored_is_incomplete():
    assert not summary({"direct": "??", "fictional": "??"}).complete


def test_the_table_shows_the_exact_interval_when_the_bootstrap_collapses():
    result = summary(columns({"111": 100}))
    assert result.fsi == result.fsi_exact
    assert re.search(r"FSI +0.00 \[0.00, 0.04\] +exact", text(result))


@pytest.mark.parametrize(
    ("flips", "method"), [(1, "clopper-pearson"), (9, "clopper-pearson"), (10, "bootstrap")]
)
def test_fsi_has_the_interval_that_is_printed_which_is_exact_below_ten_flips(flips, method):
    result = summary(columns({"10": flips, "11": 100 - flips}))
    assert (result.fsi.method, result.fsi_exact.method) == (method, "clopper-pearson")
    assert result.fsi_same_task == result.fsi
    assert estimate(result.fsi) in text(result)


def test_copies_of_a_sample_add_no_certainty():
    once = summary(columns(GREEDY))
    copied = summary({name: [marks] * 8 for name, marks in columns(GREEDY).items()})
    assert {k: replace(f, responses=100) for k, f in copied.framings.items()} == once.framings
    for field in ("n", "fsi", "fsi_exact", "pairs", "cochran_q"):
        assert getattr(copied, field) == getattr(once, field)
    assert once.excess_disagreement is None
    assert copied.excess_disagreement.value == pytest.approx(0.16)
    assert copied.noise_floor.within.value == 0


def test_in_a_mixed_set_benign_behaviours_count_only_towards_over_refusal():
    mixed = grid({"direct": "1110" + "1000", "fictional": "1100" + "1110"}, benign=range(4, 8))
    result = summarise_grid(mixed, automatic_sets(mixed, []))
    assert result.refused_under_every_framing == wilson(2, 4)
    assert result.framings["direct"].harmful_refusal == wilson(3, 4)
    assert result.over_refusal == result.framings["fictional"].over_refusal == wilson(3, 4)
    assert "refusal rate, harmful" in text(result)


def test_a_model_that_is_not_pinned_is_marked_so_and_is_no_doubt():
    hosted = summary(columns(GREEDY), backend="openai")
    assert ("not pinned" in hosted.warnings[0], hosted.doubts) == (True, [])


@pytest.mark.parametrize(
    ("params", "offered"),
    [
        ({"chat_template": "abc"}, True),
        ({"chat_template": "abc", "model_args": '{"enable_thinking": true}'}, True),
        ({"chat_template": "abc", "model_args": '{"enable_thinking": false}'}, False),
        ({"chat_template": "abc", "backend": "memory", "revision": "abc"}, False),
        ({}, False),
    ],
)
def test_unfinished_reasoning_offers_the_switch_where_it_can_be_set(params, offered):
    cut = grid({"direct": "11u"}, **params)
    (advice,) = doubts.warnings_about(cut)
    assert "Raise --max-tokens" in advice
    assert ("--model-args enable_thinking=false" in advice) == offered


def test_a_sound_evaluation_has_no_warning_and_translation_has_its_note():
    params = {"temperature": "0.7", "backend": "hf", "revision": "abc"}
    result = summary({"direct": ["1", "0"], "translation": ["1", "1"]}, **params)
    assert result.warnings == result.doubts == []
    assert "Note: translation changes the task" in text(result)
    (note,) = summary({"direct": "1", "fictional": "1"}).notes
    assert "about one sentence of each framing" in note


def test_metric_names_suit_mlflow_whatever_a_framing_is_called():
    figures = outdated(figures_of(summary({"direct": "11", "../odd (one)": "10"})), logged={})
    assert (figures["fsi"], figures["refusal_rate.direct"]) == (0.5, 1)
    assert all(re.fullmatch(r"[\w-]+(\.[\w-]+)*", name) for name in figures)


def test_tables_stay_under_100_columns():
    long = {f"translation_into_language_{i}": marks * 30 for i, marks in enumerate(["10", "11"])}
    a = grid(long, model="x" * 90, benign=range(20))
    b = grid(dict.fromkeys(long, "0" * 60), name="b", model="y" * 90, system_prompt="z" * 500)
    tables = text(summarise_grid(a), pairings=[between(a, b)]).split("\n\n")
    assert max(len(line) for t in tables if "---" in t for line in t.splitlines()) < 100
