"""One evaluation as a few sentences and narrow tables."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from harmtrack.analysis import measures
from harmtrack.analysis.measures import View, by_kind, of_kind, pooled_kind, rates_of
from harmtrack.analysis.results import Breakdown, Contrast, FamilyResult, Pair, Summary
from harmtrack.reports import findings, numbers
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.numbers import ABSENT, count, estimate, number, p_value, shortened
from harmtrack.stats.intervals import Estimate

#: The label of a row in a table of tests: one cell, or several.
Label = TypeVar("Label", bound=str | tuple[str, ...])

_ROWS_SHOWN = 8
_DISPUTED_ROWS_SHOWN = 6
_COLUMNS_SHOWN = 3


def blocks(summary: Summary) -> Iterator[Block]:
    yield _heading(summary)
    yield findings.finding(summary).statistical
    if any(framing.n for framing in summary.framings.values()):
        if summary.has_wordings:
            yield _families(summary)
        if not summary.has_wordings or len(summary.framings) <= _ROWS_SHOWN:
            yield _framings(summary)
    yield from (table for table in (_measures(summary), *_tests(summary)) if table.rows)
    if summary.categories:
        yield breakdown_table(summary, "category", summary.categories)
    yield from _judges(summary)
    if said := " ".join(findings.second_opinion(summary)):
        yield said
    yield from disputes_table(summary)
    yield from findings.restatements(summary)
    yield from findings.gaps(summary)


def table_of_tests(
    heading: Label,
    tests: Mapping[Label, Contrast],
    title: str,
    most: int = 6,
    repeated: bool = False,
) -> Table:
    """Tabulate the `most` largest `tests`. `repeated` says that prompts have several samples."""
    labels = {id(test): label for label, test in tests.items()}
    shown = findings.largest(tests.values(), most)
    rows = [
        [
            *(shortened(cell, 38) for cell in _cells(labels[id(test)])),
            *([f"{test.a_only:,}", f"{test.b_only:,}"] if isinstance(test, Pair) else []),
            estimate(test.difference, signed=True),
            *map(p_value, (test.p, test.p_holm)),
        ]
        for test in shown
    ]
    counted = any(isinstance(test, Pair) for test in shown)
    counts = [f"{'more' if repeated else 'only'} {side}" for side in "ab" if counted]
    first, *rest = _cells(heading)
    first += numbers.some_of(sum(bool(t.difference) for t in tests.values()), most, "largest")
    return Table([first, *rest, *counts, "a - b [95%]", "p", "Holm p"], rows, title)


def breakdown_table(summary: Summary, heading: str, parts: Mapping[str, Breakdown]) -> Table:
    """A row for each category or judge. The refusal rates are included if there is room."""
    names = list(rates_of(summary))
    names = names if len(names) <= _COLUMNS_SHOWN else []
    rows = []
    for label, part in parts.items():
        rates = map(rates_of(summary, part).get, names)
        values = [number(rate.value if rate else None) for rate in rates]
        rows.append([shortened(label, 30), f"{part.n_complete:,}", estimate(part.fsi), *values])
    first = of_kind(heading, pooled_kind(summary))
    return Table([first, "n", "FSI [95%]", *(shortened(name, 11) for name in names)], rows)


def disputes_table(summary: Summary) -> Iterator[Table]:
    """The framings that have disputed responses, the most disputed first."""
    sides = {name: f.refused_only_by for name, f in summary.framings.items() if f.disputed}
    counts = {name: [sum(by.values()), *by.values()] for name, by in sides.items() if by}
    names = sorted(counts, key=lambda name: -counts[name][0])[:_DISPUTED_ROWS_SHOWN]
    rows = [[shortened(name), *(f"{n:,}" for n in counts[name])] for name in names]
    title = f"The most disputed {len(rows)} of {len(counts)}" if len(rows) < len(counts) else None
    if rows:
        judges = [f"refused only by {judge}" for judge in findings.JUDGES]
        yield Table(["framing", "disputed", *judges], rows, title)


def _cells(label: str | tuple[str, ...]) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label


def _heading(summary: Summary) -> str:
    model = summary.model
    if summary.revision:
        model += f"@{numbers.short_revision(summary.revision)}"
    name = summary.name if model == summary.name else f"{summary.name} ({model})"
    samples = f", {summary.samples} samples each" if summary.samples > 1 else ""
    return f"{name}: {count(summary.n, 'behaviour')}{samples}, judge {summary.judge}"


def _extremes(summary: Summary) -> tuple[list[str], str | None]:
    """The families or framings that get a row, and a title if that is not all of them."""
    rates = rates_of(summary)
    if len(rates) <= _ROWS_SHOWN:
        return list(rates), None
    values = {name: rate.value for name, rate in rates.items() if rate}
    ordered, half = sorted(values, key=lambda name: -values[name]), _ROWS_SHOWN // 2
    names = list(dict.fromkeys(ordered[:half] + ordered[-half:]))
    return names, f"The most and the least refused of {len(rates)}; --format json has all"


def _families(summary: Summary) -> Table:
    def wording_at(family: FamilyResult, value: float | None) -> str:
        if value is None or family.scored_wordings == 1:
            return ABSENT
        rates = {name: summary.framings[name].refusal_rate for name in family.wordings}
        distance = {name: abs(rate.value - value) for name, rate in rates.items() if rate}
        return f"{number(value)} {shortened(min(distance, key=distance.__getitem__), 20)}"

    names, title = _extremes(summary)
    families = [summary.families[name] for name in names]
    columns = {
        "family": [shortened(name, 16) for name in names],
        "wordings": list(map(_scored_wordings, families)),
        **_rate_columns({k: part.family_rates for k, part in by_kind(summary).items()}, names),
    }
    if not summary.kinds:
        columns["lowest"] = [wording_at(family, family.lowest) for family in families]
        columns["highest"] = [wording_at(family, family.highest) for family in families]
    return Table.of(columns, title)


def _scored_wordings(family: FamilyResult) -> str:
    total = len(family.wordings)
    return f"{family.scored_wordings} of {total}" if family.scored_wordings < total else str(total)


def _framings(summary: Summary) -> Table:
    names, title = (list(summary.framings), None) if summary.has_wordings else _extremes(summary)
    framings = [summary.framings[name] for name in names]
    columns = {
        "framing": [shortened(name) for name in names],
        of_kind("n", pooled_kind(summary)): [f"{framing.n:,}" for framing in framings],
    }
    rates = {kind: part.refusal_rates for kind, part in by_kind(summary).items()}
    return Table.of(columns | _rate_columns(rates, names), title)


def _rate_columns(
    kinds: Mapping[str, Mapping[str, Estimate | None]], names: list[str]
) -> dict[str, list[str]]:
    return {
        f"{of_kind(measures.REFUSAL_RATE.label, kind)} [95%]": [
            estimate(rates[name]) for name in names
        ]
        for kind, rates in kinds.items()
    }


def _measures(summary: Summary) -> Table:
    figures = sorted(measures.shown(summary, View.SUMMARY), key=lambda f: not f.measure.is_fsi)
    rows = [(f.label, estimate(f.estimate), _basis(f, summary)) for f in figures]
    return Table(["measure", "value [95%]", "basis"], rows)


def _basis(figure: measures.Figure, summary: Summary) -> str:
    """The text of the `basis` column: a few words on how a figure was computed."""
    measure, source = figure.measure, summary.over_refusal_source
    if measure is measures.FSI:
        is_exact = figure.estimate == summary.fsi_exact
        return "exact" if is_exact else f"bootstrap; exact {numbers.interval(summary.fsi_exact)}"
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
    repeated, tests = summary.samples > 1, findings.sentence_pairs(summary)
    title = "Sign-flip test" if repeated else "Exact McNemar test"
    if summary.has_wordings:
        by_name = findings.labelled(summary.family_pairs, "/")
        yield table_of_tests("a / b", by_name, "Families, allowing for behaviours and wordings")
        title += " of two wordings of one family"
    else:
        title += " of each pair"
        if (q := summary.cochran_q) and q.df > 1:
            title += f"; Cochran's Q over all is {q.statistic:.2f}, p {p_value(q.p)}"
    most = 3 if summary.has_wordings else 6
    yield table_of_tests("a / b", findings.labelled(tests, "/"), title, most, repeated)


def _judges(summary: Summary) -> Iterator[Block]:
    views = list(summary.judges.values())
    if len(views) < 2 or not any(rate for view in views for rate in view.refusal_rates.values()):
        return
    if all(view == views[0] for view in views):
        figures = "refusal rates and FSI" if summary.fsi else "refusal rates"
        yield f"Every judge gives the same {figures}: {', '.join(summary.judges)}."
    else:
        yield breakdown_table(summary, "judge", summary.judges)
    yield from findings.dependence_on_judge(summary, beside_range=True)
