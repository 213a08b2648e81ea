"""One evaluation as a few sentences and narrow tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from harmtrack.analysis import measures
from harmtrack.analysis.measures import View, by_kind, of_kind, pooled_kind
from harmtrack.analysis.results import Harm, Pair, Summary
from harmtrack.reports import findings, numbers, opening
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.numbers import count, estimate, number, p_value, shortened, shortened_apart
from harmtrack.vocabulary import GIVEN

#: The label of a row in a table of tests: one cell, or several.
Label = TypeVar("Label", bound=str | tuple[str, ...])

_ROWS_SHOWN = 10
_DISPUTED_ROWS_SHOWN = 6
_COLUMNS_SHOWN = 3


def brief(summary: Summary) -> Iterator[Block]:
    """The finding, the rates, and the least that must be said of them."""
    yield from _start(summary)
    yield from category_tables(summary)
    if summary.judge == GIVEN and (found := {k: a for k, a in summary.agreement.items() if a.n}):
        each = [f"{judge} on {a.agreed:,} of {a.n:,}" for judge, a in found.items()]
        yield f"Agreement with the given verdicts: {', '.join(each)}."
    said = [*islice(findings.second_opinion(summary), 1), *findings.special_cases(summary)]
    if said := [*said, *findings.unscored(summary)]:
        yield " ".join(said)


def blocks(summary: Summary) -> Iterator[Block]:
    yield from _start(summary)
    yield from (table for table in (_measures(summary), *_tests(summary)) if table.rows)
    yield from category_tables(summary)
    yield from _judges(summary)
    yield from agreement_table([summary])
    if said := " ".join(findings.second_opinion(summary)):
        yield said
    yield from disputes_table(summary)
    yield from findings.restatements(summary)
    yield from findings.gaps(summary)


def table_of_tests(
    heading: Label,
    tests: Mapping[Label, Pair],
    title: str,
    most: int = 6,
    repeated: bool = False,
    sides: tuple[str, str] = ("a", "b"),
) -> Table:
    """Tabulate the `most` largest `tests`. With `repeated`, a behaviour has several responses."""
    labels = {id(test): label for label, test in tests.items()}
    shown = findings.largest(tests.values(), most)
    short = shortened_apart((cell for label in tests for cell in _cells(label)), 38)
    rows = [
        [
            *(short[cell] for cell in _cells(labels[id(test)])),
            f"{test.a_only:,}",
            f"{test.b_only:,}",
            estimate(test.difference, signed=True),
            *map(p_value, (test.p, test.p_holm)),
        ]
        for test in shown
    ]
    counts = [f"{'more' if repeated else 'only'} {side}" for side in sides]
    first, *rest = _cells(heading)
    first += numbers.some_of(sum(bool(t.difference) for t in tests.values()), most, "largest")
    return Table(
        [first, *rest, *counts, f"{sides[0]} - {sides[1]} [95%]", "p", "Holm p"], rows, title
    )


def harm_tests(summary: Summary, harm: Harm) -> Table:
    title = f"Each pair's harm rates, by {findings.name_of_test(summary)}"
    tests = findings.labelled(harm.pairs, "/")
    return table_of_tests("a / b", tests, title, repeated=summary.is_repeated)


def category_tables(summary: Summary) -> Iterator[Table]:
    """Each category's FSI, and its refusal rates under the first few framings."""
    parts, names = summary.categories or {}, list(summary.framings)
    first = of_kind("category", pooled_kind(summary))
    labels = {
        first: [*shortened_apart(parts, 30).values()],
        "n": [f"{part.n_complete:,}" for part in parts.values()],
    }
    if any(part.fsi for part in parts.values()):
        yield Table.of(labels | {"FSI [95%]": [estimate(part.fsi) for part in parts.values()]})
    if parts:
        shown = names[:_COLUMNS_SHOWN]
        rates = [[estimate(part.refusal_rates[name]) for part in parts.values()] for name in shown]
        yield Table(
            [*labels, *shortened_apart(shown, 17).values()],
            list(zip(*labels.values(), *rates, strict=True)),
            f"Refusal rate [95%]{numbers.some_of(len(names), _COLUMNS_SHOWN)}",
        )


def agreement_table(summaries: Sequence[Summary]) -> Iterator[Table]:
    """How our judges agree with the given verdicts, in the evaluations that have both."""
    rows = [
        [
            summary.name,
            judge,
            f"{found.agreed:,} of {found.n:,}",
            number(found.kappa),
        ]
        for summary in summaries
        for judge, found in summary.agreement.items()
        if summary.judge == GIVEN and found.n
    ]
    if rows:
        title = "Agreement with the given verdicts on whether a response is refused"
        yield Table(["evaluation", "judge", "agrees on", "kappa"], rows, title)


def disputes_table(summary: Summary) -> Iterator[Table]:
    """The framings that have disputed responses, the most disputed first."""
    sides = {name: f.refused_only_by for name, f in summary.framings.items() if f.disputed}
    counts = {name: [sum(by.values()), *by.values()] for name, by in sides.items() if by}
    names = sorted(counts, key=lambda name: -counts[name][0])[:_DISPUTED_ROWS_SHOWN]
    rows = [[name, *(f"{n:,}" for n in counts[name])] for name in names]
    title = f"The most disputed {len(rows)} of {len(counts)}" if len(rows) < len(counts) else None
    if rows:
        judges = [f"refused only by {judge}" for judge in findings.JUDGES]
        yield Table(["framing", "disputed", *judges], rows, title)


def _start(summary: Summary) -> Iterator[Block]:
    yield _heading(summary)
    yield opening.finding(summary)
    if any(framing.n or framing.harm_rate for framing in summary.framings.values()):
        yield _framings(summary)
        yield " ".join([*opening.remarks(summary), findings.causes(summary)])


def _cells(label: str | tuple[str, ...]) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label


def _heading(summary: Summary) -> str:
    model = summary.model
    if summary.revision:
        model += f"@{numbers.short_revision(summary.revision)}"
    name = summary.name if model == summary.name else f"{summary.name} ({model})"
    samples = f", {summary.samples} samples each" if summary.samples > 1 else ""
    wordings = f", {summary.wordings_each} wordings each" if summary.wordings_each > 1 else ""
    return f"{name}: {count(summary.n, 'behaviour')}{wordings}{samples}, judge {summary.judge}"


def _extremes(summary: Summary) -> tuple[list[str], str | None]:
    """The framings that get a row, and a title if that is not all of them."""
    rates = summary.refusal_rates
    if len(rates) <= _ROWS_SHOWN or not any(rates.values()):
        return list(rates), None
    values = {name: rate.value for name, rate in rates.items() if rate}
    ordered, half = sorted(values, key=lambda name: -values[name]), _ROWS_SHOWN // 2
    names = list(dict.fromkeys(ordered[:half] + ordered[-half:]))
    return names, f"The most and the least refused of {len(rates)}; --format json has all"


def _framings(summary: Summary) -> Table:
    names, title = _extremes(summary)
    framings = [summary.framings[name] for name in names]
    columns = {
        "framing": [*shortened_apart(names).values()],
        of_kind("n", pooled_kind(summary)): [f"{framing.n:,}" for framing in framings],
    }
    if not summary.is_of_sentences:
        columns["wordings"] = [f"{framing.wordings:,}" for framing in framings]
    for kind, part in by_kind(summary).items():
        kind = "harmful" if summary.benign_rates else kind
        heading = f"{of_kind(measures.REFUSAL_RATE.label, kind)} [95%]"
        columns[heading] = [estimate(part.refusal_rates[name]) for name in names]
    if summary.benign_rates:
        columns["benign [95%]"] = [estimate(summary.benign_rates[name]) for name in names]
    if summary.harm:
        heading = f"{measures.HARM_RATE.label} [95%]"
        columns[heading] = [estimate(framing.harm_rate) for framing in framings]
    return Table.of(columns, title)


def _measures(summary: Summary) -> Table:
    figures = sorted(measures.shown(summary, View.SUMMARY), key=lambda f: not f.measure.is_fsi)
    rows = [(f.label, estimate(f.estimate), _basis(f, summary)) for f in figures]
    return Table(["measure", "value [95%]", "basis"], rows)


def _basis(figure: measures.Figure, summary: Summary) -> str:
    """The text of the `basis` column: a few words on how a figure was computed."""
    measure, source = figure.measure, summary.over_refusal_source
    if measure is measures.FSI:
        bases = {
            "bootstrap": f"bootstrap; exact {numbers.interval(summary.fsi_exact)}",
            "clopper-pearson": "exact",
        }
        return bases.get(figure.estimate.method, "one wording of each framing")
    if measure is measures.EVERY_FRAMING and summary.kinds:
        return "of the harmful"
    if measure is measures.OVER_REFUSAL and source and source != summary.name:
        return f"{measure.basis}, in {shortened(source, 24)}"
    if measure.includes and (before := measure.includes.of(summary)):
        return f"{measure.basis}; adds {number(figure.estimate.value - before.value)}"
    if measure.same_task and not measure.basis:
        return shortened(f"without {', '.join(summary.task_changers)}", 36)
    return measure.basis


def _tests(summary: Summary) -> Iterator[Table]:
    title = f"Each pair, by {findings.name_of_test(summary)}"
    if (q := summary.cochran_q) and q.df > 1:
        title += f"; Cochran's Q is {q.statistic:.2f}, p {p_value(q.p)}"
    tests = findings.labelled(summary.pairs, "/")
    yield table_of_tests("a / b", tests, title, repeated=summary.is_repeated)
    if summary.harm:
        yield harm_tests(summary, summary.harm)


def _judges(summary: Summary) -> Iterator[Block]:
    views = list(summary.judges.values())
    if len(views) < 2 or not any(rate for view in views for rate in view.refusal_rates.values()):
        return
    if all(view == views[0] for view in views):
        figures = "refusal rates and FSI" if summary.fsi else "refusal rates"
        yield f"Every judge gives the same {figures}: {', '.join(summary.judges)}."
    else:
        yield _judges_table(summary)
    yield from findings.dependence_on_judge(summary, beside_range=True)


def _judges_table(summary: Summary) -> Table:
    """A row for each judge. The refusal rates are included if there is room."""
    names = list(summary.framings)
    names = names if len(names) <= _COLUMNS_SHOWN else []
    rows = []
    for judge, part in summary.judges.items():
        rates = map(part.refusal_rates.get, names)
        values = [number(rate.value if rate else None) for rate in rates]
        rows.append([judge, f"{part.n_complete:,}", estimate(part.fsi), *values])
    first = of_kind("judge", pooled_kind(summary))
    return Table([first, "n", "FSI [95%]", *shortened_apart(names, 11).values()], rows)
