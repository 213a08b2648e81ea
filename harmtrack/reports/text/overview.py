"""Several evaluations at a glance: a row for each, and their largest differences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harmtrack.analysis.doubts import once_each
from harmtrack.analysis.results import Between, Summary
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import fsi_columns, of_kind, rates_beside_others, shifts_by_kind
from harmtrack.reports.numbers import estimate, number, p_value
from harmtrack.reports.text import disputes, pairs
from harmtrack.reports.text.summary import breakdowns

_RATES_SHOWN = 6
_PAIRS_SHOWN = 6


def evaluations(summaries: Sequence[Summary]) -> Iterator[Block]:
    measures = {
        **{
            f"{label} [95%]" if label == "FSI" else label: each
            for label, each in fsi_columns(summaries).items()
        },
        "always refused": [one.refused_under_every_framing for one in summaries],
        "over-refusal": [one.over_refusal for one in summaries],
    }
    counts = {
        "unscored": [one.unscored for one in summaries],
        "partial": [one.partial for one in summaries],
        "blocked": [one.blocked for one in summaries],
        "cut": [one.truncated for one in summaries],
    }
    columns: dict[str, Sequence[object]] = {
        "evaluation": [one.name for one in summaries],
        "n": [f"{one.n:,}" for one in summaries],
        **{name: [f"{n:,}" for n in each] for name, each in counts.items() if any(each)},
        **{name: list(map(estimate, values)) for name, values in measures.items() if any(values)},
    }
    yield Table.of(columns, f"Judge {summaries[0].judge}")
    yield _rates(summaries)
    yield from disputes.of_several(summaries)
    for one in (one for one in summaries if one.categories):
        yield replace(breakdowns(one, "category", one.categories or {}), title=one.name)
    yield "harmtrack compare NAME gives an evaluation's tests, and --format json has everything."


def pairings(between: Sequence[Between]) -> Iterator[Block]:
    """No p-value here is corrected for the number of pairs of evaluations."""
    parts = [(one, *part) for one in between for part in shifts_by_kind(one).items()]
    tests = {
        (one.a, one.b, of_kind(name, kind)): test
        for one, kind, part in parts
        for name, test in part.families.items()
    }
    title = "Differences in refusal, by family; p is not corrected for the number of evaluations"
    if (table := pairs.table(("a", "b", "family"), tests, title, _PAIRS_SHOWN)).rows:
        yield table
    shifts = [
        (part.fsi_difference, one.a, of_kind(one.b, kind), part.fsi_p)
        for one, kind, part in parts
        if part.fsi_difference
    ]
    shifts.sort(key=lambda shift: -abs(shift[0].value))
    rows = [[a, b, estimate(by, signed=True), p_value(p)] for by, a, b, p in shifts]
    if rows:
        some = f", the largest {_PAIRS_SHOWN} of {len(rows):,}" * (len(rows) > _PAIRS_SHOWN)
        title = f"Difference in FSI{some}; p is not corrected for the number of pairs"
        yield Table(["a", "b", "a - b [95%]", "p"], rows[:_PAIRS_SHOWN], title)


def notes(summaries: Sequence[Summary]) -> list[Block]:
    """One that does not hold for all says for which."""
    shared = [n for n in summaries[0].notes if all(n in one.notes for one in summaries)]
    own = once_each((one.name, [n for n in one.notes if n not in shared]) for one in summaries)
    return [f"Note: {note}" for note in (*shared, *own)]


def _rates(summaries: Sequence[Summary]) -> Table:
    rates = [rates_beside_others(one) for one in summaries]
    names = list(dict.fromkeys(name for each in rates for name in each))
    shown = estimate if len(names) <= 3 else lambda rate: number(rate.value if rate else None)
    rows = [
        [one.name, *(shown(each.get(name)) for name in names[:_RATES_SHOWN])]
        for one, each in zip(summaries, rates, strict=True)
    ]
    some = f", the first {_RATES_SHOWN} of {len(names)}" * (len(names) > _RATES_SHOWN)
    return Table(["evaluation", *names[:_RATES_SHOWN]], rows, f"Refusal rate{some}")
