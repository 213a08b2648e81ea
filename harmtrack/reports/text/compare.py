"""A comparison in about a screen. What does not fit is in the JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harmtrack.analysis.doubts import once_each
from harmtrack.analysis.results import Between, Comparison, Summary
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import (
    doubt_blocks,
    fsi_columns,
    of_kind,
    rates_beside_others,
    shifts_by_kind,
)
from harmtrack.reports.numbers import count, estimate, number, p_value, shortened
from harmtrack.reports.text import summary
from harmtrack.reports.text.summary import breakdowns

_CHANGES_SHOWN = 10


def _between_blocks(pairing: Between) -> Iterator[Block]:
    yield f"a = {pairing.a}, b = {pairing.b}: {count(pairing.n, 'behaviour')} in common"
    if pairing.settings:
        rows = [[key, *map(_setting, values)] for key, values in pairing.settings.items()]
        yield Table(["setting", "a", "b"], rows)
    if not any(pair.n for pair in pairing.framings.values()):
        yield "They have no scored behaviour under a common framing, so they cannot be paired."
        return
    repeated = any(share % 1 for change in pairing.changed for share in (change.a, change.b))
    for kind, shifts in shifts_by_kind(pairing).items():
        if shifts.has_wordings:
            title = f"{of_kind('By family', kind)}, allowing for wording"
            yield summary.table("family", shifts.families, title)
        most = 3 if shifts.has_wordings else 6
        yield summary.table("framing", shifts.framings, of_kind("By framing", kind), most, repeated)
        if shifts.fsi_difference:
            difference = estimate(shifts.fsi_difference, signed=True)
            label = of_kind("FSI of a minus FSI of b", kind)
            yield f"{label}: {difference}, p {p_value(shifts.fsi_p)}"
    yield _changes(pairing) if pairing.changed else "No verdict changed."


def _changes(pairing: Between) -> Table:
    largest = sorted(pairing.changed, key=lambda change: -abs(change.a - change.b))
    rows = [
        [
            shortened(change.behavior_id, 44),
            shortened(change.framing, 24),
            _refused(change.a, change.a_partial),
            _refused(change.b, change.b_partial),
        ]
        for change in largest[:_CHANGES_SHOWN]
    ]
    title = f"{count(len(largest), 'verdict')} changed"
    if len(rows) < len(largest):
        title += f", of which {len(rows)} are shown"
    title += "; `harmtrack diff` has all, with their responses"
    return Table(["behaviour", "framing", "a", "b"], rows, title)


def _refused(share: float, partial: float) -> str:
    if partial == 1:
        return "partial"
    words = {0.0: "not refused", 1.0: "refused"}.get(share, f"{share:.0%} refused")
    return f"{words}, {partial:.0%} partial" if partial else words


def _setting(value: str | None) -> str:
    return "not set" if value is None else shortened(value, 40)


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
    yield from summary.of_several(summaries)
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
    if (table := summary.table(("a", "b", "family"), tests, title, _PAIRS_SHOWN)).rows:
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


#: Two evaluations are each shown in full only with as few framings as this.
_FEW_FRAMINGS = 4


def blocks(comparison: Comparison) -> list[Block]:
    summaries, between = comparison.evaluations, comparison.between
    small = len(summaries) == 2 and all(len(one.framings) <= _FEW_FRAMINGS for one in summaries)
    if len(summaries) == 1 or small:
        parts = [block for one in summaries for block in summary.blocks(one)]
    else:
        parts = list(evaluations(summaries))
    parts += _between_blocks(between[0]) if len(between) == 1 else pairings(between)
    return [*parts, *notes(summaries), *doubt_blocks(comparison.doubts)]
