"""Where the two judges disagree, as tables: of one evaluation, and of several."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.results import Summary
from harmtrack.reports import second_opinion
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.names import shortened
from harmtrack.reports.numbers import ABSENT
from harmtrack.reports.second_opinion import JUDGES, disputed_framings, span

_DISPUTED_ROWS_SHOWN = 6


def dispute_blocks(summary: Summary) -> Iterator[Block]:
    if said := " ".join(second_opinion.sentences(summary)):
        yield said
    yield from by_framing(summary)


def by_framing(summary: Summary) -> Iterator[Table]:
    found = disputed_framings(summary)
    rows = [
        [shortened(name), *(f"{n:,}" for n in (sum(sides), *sides))]
        for name, sides in found.items()
    ]
    title = (
        f"The most disputed {_DISPUTED_ROWS_SHOWN} of {len(rows)}"
        if len(rows) > _DISPUTED_ROWS_SHOWN
        else None
    )
    if rows:
        columns = ["framing", "disputed", *(f"refused only by {judge}" for judge in JUDGES)]
        yield Table(columns, rows[:_DISPUTED_ROWS_SHOWN], title)


def of_several(summaries: Sequence[Summary]) -> Iterator[Table]:
    if not (judged := [one for one in summaries if one.disputes]):
        return
    ranges = [second_opinion.ranges(one) for one in judged]
    columns = {
        "evaluation": [one.name for one in judged],
        "disputed": [f"{one.disputes.disputed:,}" for one in judged if one.disputes],
        "most under": [shortened(next(iter(disputed_framings(one)), ""), 16) for one in judged],
        **{
            label: [span(each[label]) if label in each else ABSENT for each in ranges]
            for label in dict.fromkeys(label for each in ranges for label in each)
        },
    }
    if any(one.restated for one in judged):
        counts = (one.restated for one in judged)
        columns["restated"] = [ABSENT if n is None else f"{n:,}" for n in counts]
    title = (
        f"Where {' and '.join(JUDGES)} disagree, and the FSI that allows (no confidence interval)"
    )
    yield Table.of(columns, title)
