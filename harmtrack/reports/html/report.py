"""The HTML report on one evaluation or several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from harmtrack.analysis.diff import Diff
from harmtrack.analysis.results import Between
from harmtrack.analysis.sections import Flip, Notable, Section
from harmtrack.analysis.sharing import public_model
from harmtrack.reports import findings, opening
from harmtrack.reports.html import figures as plots
from harmtrack.reports.html.charts import Chart, between_charts, section_charts, trend_charts
from harmtrack.reports.html.page import render
from harmtrack.reports.numbers import portable
from harmtrack.reports.opening import Provenance, Trend, trends
from harmtrack.reports.text import diff as changes


@dataclass(frozen=True)
class Report:
    sections: Sequence[Section]
    pairings: Sequence[Between]
    #: If there are just two sections.
    diff: Diff | None
    command: str

    def page(
        self,
        provenance: Provenance,
        flips: Sequence[Sequence[Flip]] | None = None,
        notables: Sequence[Sequence[Notable]] | None = None,
    ) -> str:
        """It holds no response unless it is given each section's `flips` or `notables`."""
        return render(
            "report.html",
            sections=self._charted_sections,
            pairings=self._charted_pairings,
            trends=self._charted_trends,
            diff=self.diff,
            command=self.command,
            provenance=provenance,
            flips=flips,
            notables=notables,
            changes=changes,
            findings=findings,
            opening=opening,
            second_opinion=findings,
            public_model=public_model,
        )

    def figures(self) -> Iterator[tuple[str, bytes]]:
        """Files by name. They are numbered, as two names can be alike once fit for a path."""
        groups = [(portable(one.summary.name), charts) for one, charts in self._charted_sections]
        for pairing, charts in self._charted_pairings:
            groups.append((f"{portable(pairing.a)}-vs-{portable(pairing.b)}", charts))
        groups += [(portable(one.summaries[-1].name), each) for one, each in self._charted_trends]
        for position, (subject, charts) in enumerate(groups, 1):
            for chart in charts:
                yield f"{position}-{subject}-{chart.kind}.svg", chart.svg
                yield f"{position}-{subject}-{chart.kind}.png", plots.encode(chart.figure, "png")

    @cached_property
    def _charted_sections(self) -> list[tuple[Section, list[Chart]]]:
        return [(section, list(section_charts(section))) for section in self.sections]

    @cached_property
    def _charted_pairings(self) -> list[tuple[Between, list[Chart]]]:
        return [(pairing, list(between_charts(pairing))) for pairing in self.pairings]

    @cached_property
    def _charted_trends(self) -> list[tuple[Trend, list[Chart]]]:
        return [(trend, list(trend_charts(trend))) for trend in trends(self.sections)]
