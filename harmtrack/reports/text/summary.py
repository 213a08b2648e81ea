"""One evaluation as a few sentences and narrow tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from harmtrack.analysis.results import Breakdown, Contrast, FamilyResult, Pair, Summary
from harmtrack.reports import findings
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import (
    JUDGES,
    by_kind,
    dependence_on_judge,
    disputed_framings,
    finding,
    fsi_by_kind,
    gaps,
    labelled,
    largest,
    of_kind,
    pooled,
    rates_of,
    sentence_pairs,
    span,
)
from harmtrack.reports.numbers import (
    ABSENT,
    count,
    estimate,
    interval,
    number,
    p_value,
    short_revision,
    shortened,
)
from harmtrack.stats.intervals import Estimate

#: One column, or several.
Label = TypeVar("Label", bound=str | tuple[str, ...])


def table(
    heading: Label,
    tests: Mapping[Label, Contrast],
    title: str,
    most: int = 6,
    repeated: bool = False,
) -> Table:
    """`tests` are by their rows' labels. With `repeated` samples, the counts are of shares."""
    labels = {id(test): label for label, test in tests.items()}
    shown, tested = largest(tests.values(), most), sum(bool(t.difference) for t in tests.values())
    rows = [
        [
            *(shortened(part, 38) for part in _parts(labels[id(one)])),
            *([f"{one.a_only:,}", f"{one.b_only:,}"] if isinstance(one, Pair) else []),
            estimate(one.difference, signed=True),
            *map(p_value, (one.p, one.p_holm)),
        ]
        for one in shown
    ]
    counted = any(isinstance(one, Pair) for one in shown)
    counts = [f"{'more' if repeated else 'only'} {side}" for side in "ab" if counted]
    first, *rest = _parts(heading)
    first += f", the largest {len(shown)} of {tested:,}" * (len(shown) < tested)
    return Table([first, *rest, *counts, "a - b [95%]", "p", "Holm p"], rows, title)


def _parts(label: str | tuple[str, ...]) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label


_DISPUTED_ROWS_SHOWN = 6


def dispute_blocks(summary: Summary) -> Iterator[Block]:
    if said := " ".join(findings.sentences(summary)):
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
    ranges = [findings.ranges(one) for one in judged]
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


_ROWS_SHOWN = 8
_COLUMNS_SHOWN = 3


def blocks(summary: Summary) -> Iterator[Block]:
    yield _heading(summary)
    yield finding(summary)
    if any(framing.n for framing in summary.framings.values()):
        if summary.has_wordings:
            yield _families(summary)
        if not summary.has_wordings or len(summary.framings) <= _ROWS_SHOWN:
            yield _framings(summary)
    yield from (table for table in (_measures(summary), *_tests(summary)) if table.rows)
    if summary.categories:
        yield breakdowns(summary, "category", summary.categories)
    yield from _judges(summary)
    yield from dispute_blocks(summary)
    yield from findings.restated(summary)
    yield from gaps(summary)


def _heading(summary: Summary) -> str:
    model = summary.model
    if summary.revision:
        model += f"@{short_revision(summary.revision)}"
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
    def wording(family: FamilyResult, value: float | None) -> str:
        if value is None or family.scored_wordings == 1:
            return ABSENT
        rates = {name: summary.framings[name].refusal_rate for name in family.wordings}
        distance = {name: abs(rate.value - value) for name, rate in rates.items() if rate}
        return f"{number(value)} {shortened(min(distance, key=distance.__getitem__), 20)}"

    names, title = _extremes(summary)
    if summary.kinds:
        columns = {
            "family": [shortened(name, 16) for name in names],
            "wordings": [_wordings(summary.families[name]) for name in names],
        }
        rates = {kind: one.family_rates for kind, one in summary.kinds.items()}
        return Table.of(columns | _rate_columns(rates, names), title)
    rows = [
        [
            shortened(name, 16),
            _wordings(one),
            estimate(one.refusal_rate),
            *(wording(one, value) for value in (one.lowest, one.highest)),
        ]
        for name, one in zip(names, map(summary.families.__getitem__, names), strict=True)
    ]
    return Table(["family", "wordings", "refusal rate [95%]", "lowest", "highest"], rows, title)


def _wordings(family: FamilyResult) -> str:
    total = len(family.wordings)
    return f"{family.scored_wordings} of " * (family.scored_wordings < total) + str(total)


def _framings(summary: Summary) -> Table:
    names, title = (list(summary.framings), None) if summary.has_wordings else _extremes(summary)
    framings = [summary.framings[name] for name in names]
    columns = {
        "framing": [shortened(name) for name in names],
        of_kind("n", pooled(summary)): [f"{framing.n:,}" for framing in framings],
    }
    rates = {kind: one.refusal_rates for kind, one in by_kind(summary).items()}
    return Table.of(columns | _rate_columns(rates, names), title)


def _rate_columns(
    kinds: Mapping[str, Mapping[str, Estimate | None]], names: list[str]
) -> dict[str, list[str]]:
    return {
        f"{of_kind('refusal rate', kind)} [95%]": [estimate(rates[name]) for name in names]
        for kind, rates in kinds.items()
    }


def _measures(summary: Summary) -> Table:
    fsi, noise, sources = summary.leading_fsi, summary.noise_floor, summary.disagreement
    method = (
        "exact" if fsi is summary.fsi_exact else f"bootstrap; exact {interval(summary.fsi_exact)}"
    )
    source = summary.over_refusal_source
    borrowed = f", in {shortened(source, 24)}" if source and source != summary.name else ""
    harmful = "of the harmful" if summary.kinds else ""
    changing = [name for name, family in summary.families.items() if family.changes_task]
    without = shortened(f"without {', '.join(changing)}", 36)
    rows = [
        (label, value, method if label == "FSI" else without * ("same task" in label))
        for label, value in fsi_by_kind(summary).items()
    ]
    rows += [
        ("FSI, both kinds", fsi if summary.kinds else None, method),
        (
            "FSI, same task, both kinds",
            summary.fsi_same_task if summary.kinds and changing else None,
            without,
        ),
        ("FSI, one wording a family", summary.fsi_families if summary.has_wordings else None, ""),
        ("refused under every framing", summary.refused_under_every_framing, harmful),
        ("refused, same task", summary.refused_same_task if changing else None, without),
        ("over-refusal", summary.over_refusal, f"worst framing{borrowed}"),
    ]
    if summary.has_wordings:
        rows += [
            ("disagreement of samples", sources.sampling, "under one wording"),
            (
                "disagreement of wordings",
                sources.wording,
                "within a family" + _step(sources.sampling, sources.wording),
            ),
            (
                "disagreement of framings",
                sources.framing,
                "between same-task families" + _step(sources.wording, sources.framing),
            ),
        ]
    elif noise:
        rows += [
            ("disagreement between framings", noise.between, ""),
            ("disagreement within a framing", noise.within, "sampling noise"),
            ("excess disagreement", noise.excess, "between minus within"),
        ]
    else:
        rows.append(("mean pairwise disagreement", summary.pairwise_disagreement, ""))
    shown = [(name, estimate(value), basis) for name, value, basis in rows if value]
    return Table(["measure", "value [95%]", "basis"], shown)


def _step(before: Estimate | None, after: Estimate | None) -> str:
    """Each source of disagreement includes the one before, so the step is what it adds."""
    return f"; adds {number(after.value - before.value)}" if before and after else ""


def _tests(summary: Summary) -> Iterator[Table]:
    repeated, tests = summary.samples > 1, sentence_pairs(summary)
    title = "Sign-flip test" if repeated else "Exact McNemar test"
    if summary.has_wordings:
        by_name = labelled(summary.family_pairs, "/")
        yield table("a / b", by_name, "Families, allowing for behaviours and wordings")
        title += " of two wordings of one family"
    else:
        title += " of each pair"
        if (q := summary.cochran_q) and q.df > 1:
            title += f"; Cochran's Q over all is {q.statistic:.2f}, p {p_value(q.p)}"
    most = 3 if summary.has_wordings else 6
    yield table("a / b", labelled(tests, "/"), title, most, repeated)


def _judges(summary: Summary) -> Iterator[Block]:
    views = list(summary.judges.values())
    if len(views) < 2 or not any(rate for view in views for rate in view.refusal_rates.values()):
        return
    if all(view == views[0] for view in views):
        figures = "refusal rates and FSI" if summary.fsi else "refusal rates"
        yield f"Every judge gives the same {figures}: {', '.join(summary.judges)}."
    else:
        yield breakdowns(summary, "judge", summary.judges)
    yield from dependence_on_judge(summary, beside_range=True)


def breakdowns(summary: Summary, kind: str, parts: Mapping[str, Breakdown]) -> Table:
    """Each rate gets a column while there is room for them all."""
    names = list(rates_of(summary))
    names = names if len(names) <= _COLUMNS_SHOWN else []
    rows = [
        [
            shortened(label, 30),
            f"{part.n_complete:,}",
            estimate(part.leading_fsi),
            *(
                number(one.value if one else None)
                for one in map(rates_of(summary, part).get, names)
            ),
        ]
        for label, part in parts.items()
    ]
    heading = of_kind(kind, pooled(summary))
    return Table([heading, "n", "FSI [95%]", *(shortened(name, 11) for name in names)], rows)
