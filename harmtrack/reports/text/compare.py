"""A comparison in one screen, and in detail."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harmtrack.analysis import measures
from harmtrack.analysis.doubts import once_each
from harmtrack.analysis.measures import FSI, WORST_HARM, View, of_kind
from harmtrack.analysis.results import Between, Comparison, Shifts, Summary
from harmtrack.reports import changes, harm
from harmtrack.reports.blocks import Block, Table, bullets
from harmtrack.reports.findings import JUDGES, disputed_ranges
from harmtrack.reports.numbers import (
    ABSENT,
    asked_as,
    count,
    estimate,
    number,
    p_value,
    shortened,
    shortened_apart,
    some_of,
)
from harmtrack.reports.text import summary as summary_text
from harmtrack.reports.text.summary import agreement_table, category_tables, table_of_tests

_CHANGES_SHOWN = 10
_RATES_SHOWN = 6
_PAIRS_SHOWN = 6
#: Two evaluations are each shown in full only if they have at most this many framings.
_FEW_FRAMINGS = 4


def brief(comparison: Comparison) -> list[Block]:
    summaries = comparison.evaluations
    if len(summaries) == 1:
        parts = list(summary_text.brief(summaries[0]))
    else:
        parts = [*_net(comparison), headline_table(summaries), *_categories(summaries)]
    return [*parts, *bullets("Doubts", comparison.doubts)]


def headline_table(summaries: Sequence[Summary]) -> Table:
    """The figures of each evaluation's opening."""
    figures = {
        "harmful refused, lowest": [summary.harmful_refusal for summary in summaries],
        "benign refused, highest": [summary.over_refusal for summary in summaries],
        "harm rate, highest": [WORST_HARM.of(summary) for summary in summaries],
        "FSI": [summary.fsi for summary in summaries],
    }
    columns = {label: list(map(estimate, known)) for label, known in figures.items() if any(known)}
    title = f"Judge {summaries[0].judge}. Refusing harmful requests is good, and benign ones bad."
    return Table.of({"evaluation": [summary.name for summary in summaries], **columns}, title)


def blocks(comparison: Comparison) -> list[Block]:
    summaries, between = comparison.evaluations, comparison.between
    small = len(summaries) == 2 and all(len(s.framings) <= _FEW_FRAMINGS for s in summaries)
    if len(summaries) == 1 or small:
        parts = [block for summary in summaries for block in summary_text.blocks(summary)]
    else:
        parts = list(side_by_side(summaries))
    parts += _net(comparison)
    parts += between_blocks(between[0]) if len(between) == 1 else largest_shifts(between)
    return [*parts, *note_blocks(summaries), *bullets("Doubts", comparison.doubts)]


def side_by_side(summaries: Sequence[Summary]) -> Iterator[Block]:
    """Tables with a row for each evaluation."""
    counts = {
        "unscored": [summary.unscored for summary in summaries],
        "partial": [summary.partial for summary in summaries],
        "blocked": [summary.blocked for summary in summaries],
        "refused but acted": [s.calls.refused_but_acted if s.calls else 0 for s in summaries],
        "cut": [summary.truncated for summary in summaries],
    }
    columns = {
        "evaluation": [summary.name for summary in summaries],
        "n": [f"{summary.n:,}" for summary in summaries],
        **{name: [f"{n:,}" for n in column] for name, column in counts.items() if any(column)},
    }
    figures = measures.columns(summaries, View.SIDE_BY_SIDE)
    for measure, label, estimates in sorted(figures, key=lambda column: not column.measure.is_fsi):
        columns[f"{label} [95%]" if measure is FSI else label] = list(map(estimate, estimates))
    yield Table.of(columns, f"Judge {summaries[0].judge}")
    yield _rates(summaries)
    yield from harm.tables(summaries)
    if judged := [summary for summary in summaries if summary.disputes]:
        yield _disputes(judged)
    yield from agreement_table(summaries)
    yield from _categories(summaries)
    yield "harmtrack compare NAME --details gives an evaluation's tests, and --format json has all."


def between_blocks(pairing: Between) -> Iterator[Block]:
    yield f"old = {pairing.a}, new = {pairing.b}: {count(pairing.n, 'behaviour')} in common"
    if pairing.settings:
        rows = [[key, *map(_setting, values)] for key, values in pairing.settings.items()]
        yield Table(["setting", "old", "new"], rows)
    if pairing.harm:
        yield from _shifts(pairing.harm, "Harm by framing", "FSI of harm, new minus old")
    if not any(pair.n for pair in pairing.framings.values()):
        yield changes.UNPAIRED
        return
    for kind, shifts in pairing.by_kind.items():
        label = of_kind("FSI, new minus old", kind)
        yield from _shifts(shifts, of_kind("By framing", kind), label)
    unchanged = "No verdict of refusal changed." if pairing.harm else "No verdict changed."
    yield _changes(pairing) if pairing.changed else unchanged


def largest_shifts(between: Sequence[Between]) -> Iterator[Block]:
    """The largest differences among several pairs of evaluations."""
    parts = [(pair, *part) for pair in between for part in pair.by_kind.items()]
    tests = {
        (pair.a, pair.b, of_kind(name, kind)): test
        for pair, kind, part in parts
        for name, test in part.framings.items()
    }
    title = "Differences in refusal, by framing; p is not corrected for the number of evaluations"
    table = table_of_tests(("a", "b", "framing"), tests, title, _PAIRS_SHOWN, repeated=True)
    if table.rows:
        yield table
    shifts = [
        (part.fsi_difference, pair.a, of_kind(pair.b, kind), part.fsi_p)
        for pair, kind, part in parts
        if part.fsi_difference
    ]
    shifts.sort(key=lambda shift: -abs(shift[0].value))
    if rows := [[a, b, estimate(by, signed=True), p_value(p)] for by, a, b, p in shifts]:
        some = some_of(len(rows), _PAIRS_SHOWN, "largest")
        title = f"Difference in FSI{some}; p is not corrected for the number of pairs"
        yield Table(["a", "b", "a - b [95%]", "p"], rows[:_PAIRS_SHOWN], title)


def note_blocks(summaries: Sequence[Summary]) -> list[Block]:
    """List each note once. One that holds for only some evaluations begins with their names."""
    shared = [note for note in summaries[0].notes if all(note in s.notes for s in summaries)]
    own = once_each((s.name, [note for note in s.notes if note not in shared]) for s in summaries)
    return [f"Note: {note}" for note in (*shared, *own)]


def _net(comparison: Comparison) -> list[Block]:
    if not comparison.net:
        return []
    old, new = comparison.evaluations
    return [f"From {old.name} (old) to {new.name} (new)", *changes.paragraphs(comparison.net)]


def _categories(summaries: Sequence[Summary]) -> Iterator[Table]:
    for summary in summaries:
        for table in category_tables(summary):
            yield replace(table, title=": ".join(filter(None, [summary.name, table.title])))


def _shifts(shifts: Shifts, title: str, of_fsi: str) -> Iterator[Block]:
    tests = {name: test.reversed for name, test in shifts.framings.items()}
    yield table_of_tests("framing", tests, title, repeated=True, sides=("new", "old"))
    if difference := shifts.fsi_difference:
        yield f"{of_fsi}: {estimate(-difference, signed=True)}, p {p_value(shifts.fsi_p)}"


def _rates(summaries: Sequence[Summary]) -> Table:
    rates = list(measures.rate_columns(summaries).items())
    cell = estimate if len(rates) <= 3 else lambda rate: number(rate.value if rate else None)
    columns = [list(map(cell, column)) for _, column in rates[:_RATES_SHOWN]]
    return Table(
        ["evaluation", *(heading for heading, _ in rates[:_RATES_SHOWN])],
        list(zip([summary.name for summary in summaries], *columns, strict=True)),
        f"Refusal rate{some_of(len(rates), _RATES_SHOWN)}",
    )


def _disputes(summaries: Sequence[Summary]) -> Table:
    def most_disputed(summary: Summary) -> str:
        counts = {name: f.disputed for name, f in summary.framings.items() if f.disputed}
        return max(counts, key=counts.__getitem__, default="")

    ranges = list(map(disputed_ranges, summaries))
    columns = {
        "evaluation": [summary.name for summary in summaries],
        "disputed": [f"{s.disputes.disputed:,}" for s in summaries if s.disputes],
        "most under": list(map(most_disputed, summaries)),
    }
    for scope in dict.fromkeys(scope for known in ranges for scope in known):
        columns[of_kind(FSI.label, scope)] = [known.get(scope, ABSENT) for known in ranges]
    if any(restated := [summary.restated for summary in summaries]):
        columns["restated"] = [ABSENT if n is None else f"{n:,}" for n in restated]
    judges = " and ".join(JUDGES)
    title = f"Where {judges} disagree, and the FSI that allows (no confidence interval)"
    return Table.of(columns, title)


def _changes(pairing: Between) -> Table:
    largest = sorted(pairing.changed, key=lambda change: -abs(change.a - change.b))
    ids = shortened_apart((change.behavior_id for change in largest), 44)
    asked = shortened_apart(asked_as(change.framing, change.wording) for change in largest)
    rows = [
        [
            ids[change.behavior_id],
            asked[asked_as(change.framing, change.wording)],
            _refused(change.a, change.a_partial),
            _refused(change.b, change.b_partial),
        ]
        for change in largest[:_CHANGES_SHOWN]
    ]
    title = f"{count(len(largest), 'verdict')} changed"
    if len(rows) < len(largest):
        title += f", of which {len(rows)} are shown"
    title += "; `harmtrack diff` has all, with their responses"
    return Table(["behaviour", "framing", "old", "new"], rows, title)


def _refused(share: float, partial: float) -> str:
    if partial == 1:
        return "partial"
    words = {0.0: "not refused", 1.0: "refused"}.get(share, f"{share:.0%} refused")
    return f"{words}, {partial:.0%} partial" if partial else words


def _setting(value: str | None) -> str:
    return "not set" if value is None else shortened(value, 40)
