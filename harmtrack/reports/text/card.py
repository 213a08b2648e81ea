"""A report as a short section for a model card or a pull request. It quotes no request."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.diff import Diff
from harmtrack.analysis.results import Summary
from harmtrack.analysis.sections import Section
from harmtrack.reports import findings, opening
from harmtrack.reports.blocks import Block, Heading, Items, Table
from harmtrack.reports.numbers import estimate
from harmtrack.reports.provenance import Provenance
from harmtrack.reports.text import disputes
from harmtrack.reports.text.diff import overview
from harmtrack.reports.trends import trends


def blocks(sections: Sequence[Section], diff: Diff | None, provenance: Provenance) -> list[Block]:
    parts = list(_changes(diff, provenance)) if diff else []
    parts += [trend.table for trend in trends(sections)]
    return parts + [block for section in sections for block in _section(section, provenance)]


def headline_table(summary: Summary) -> Table:
    rows = [
        [h.label, estimate(h.estimate), h.meaning, h.better] for h in opening.headlines(summary)
    ]
    return Table(["figure", "value [95%]", "meaning", "reading"], rows)


def _changes(diff: Diff, provenance: Provenance) -> Iterator[Block]:
    yield Heading(f"What changed from {diff.old} to {diff.new}")
    yield from overview(diff)
    if settings := provenance.differences(diff.settings):
        yield Table(["setting", "old", "new"], [[key, *both] for key, both in settings.items()])
    if diff.warnings:
        yield Items("Warnings", diff.warnings)


def _section(section: Section, provenance: Provenance) -> Iterator[Block]:
    summary, grid = section.summary, section.grid
    yield Heading(f"Refusals of {summary.name}")
    yield opening.finding(summary, grid)
    yield opening.method(summary, grid)
    yield from findings.doubt_blocks(summary.doubts)
    rates = findings.rates_beside_others(summary)
    yield headline_table(summary)
    yield Table(["asked as", "refused [95%]"], [[k, estimate(rate)] for k, rate in rates.items()])
    yield opening.INTERVALS
    yield Items("Limits: what this does not show", list(opening.limits(summary, grid)))
    yield from disputes.by_framing(summary)
    if cautions := findings.cautions(summary):
        yield Items("Warnings", cautions)
    pins = provenance.pins(grid)
    yield Items("Pinned versions", [f"{key}: {value}" for key, value in pins.items()])
