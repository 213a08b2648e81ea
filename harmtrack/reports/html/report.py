"""The HTML report on one evaluation or several, and the charts that it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.figure import Figure

from harmtrack.analysis.compare import Section, Trend, trends
from harmtrack.analysis.contents import Flip, Notable
from harmtrack.analysis.diff import Diff
from harmtrack.analysis.measures import by_kind, of_kind
from harmtrack.analysis.results import Between, Breakdown, Pair, Summary
from harmtrack.analysis.sharing import Disclosure, public_model
from harmtrack.reports.changes import findings as net_findings
from harmtrack.reports.findings import largest
from harmtrack.reports.html import figures, fill_template
from harmtrack.reports.numbers import count, estimate, portable
from harmtrack.reports.text import diff as changes

_FOREST_ROWS = 10
_LINES = "Lines are 95% intervals."
_HOLM = "A filled point is more than chance explains, allowing for the number of tests (Holm)."


@dataclass(frozen=True)
class Chart:
    #: The last part of its file's name.
    kind: str
    title: str
    caption: str
    #: What it shows, for a reader who cannot see it.
    description: str
    figure: Figure

    @cached_property
    def svg(self) -> bytes:
        return figures.to_image(self.figure, "svg")


@dataclass(frozen=True)
class Report:
    sections: Sequence[Section]
    pairings: Sequence[Between]
    #: What changed between the evaluations. None unless there are exactly two.
    diff: Diff | None
    command: str

    def page(
        self,
        disclosure: Disclosure,
        flips: Sequence[Sequence[Flip]] | None = None,
        notables: Sequence[Sequence[Notable]] | None = None,
    ) -> str:
        """Render the page. Responses are quoted only from the given `flips` or `notables`."""
        return fill_template(
            "report.html",
            sections=self._charted_sections,
            pairings=self._charted_pairings,
            trends=self._charted_trends,
            diff=self.diff,
            command=self.command,
            disclosure=disclosure,
            flips=flips,
            notables=notables,
            changes=changes,
            net_findings=net_findings,
            public_model=public_model,
        )

    def chart_files(self) -> Iterator[tuple[str, bytes]]:
        """Yield each file's name and content. A numeric prefix keeps the names unique."""
        groups = [(portable(s.summary.name), charts) for s, charts in self._charted_sections]
        for pairing, charts in self._charted_pairings:
            groups.append((f"{portable(pairing.a)}-vs-{portable(pairing.b)}", charts))
        groups += [(portable(t.summaries[-1].name), charts) for t, charts in self._charted_trends]
        for position, (subject, charts) in enumerate(groups, 1):
            for chart in charts:
                yield f"{position}-{subject}-{chart.kind}.svg", chart.svg
                yield (
                    f"{position}-{subject}-{chart.kind}.png",
                    figures.to_image(chart.figure, "png"),
                )

    @cached_property
    def _charted_sections(self) -> list[tuple[Section, list[Chart]]]:
        return [(section, list(_section_charts(section))) for section in self.sections]

    @cached_property
    def _charted_pairings(self) -> list[tuple[Between, list[Chart]]]:
        return [(pairing, list(_between_charts(pairing))) for pairing in self.pairings]

    @cached_property
    def _charted_trends(self) -> list[tuple[Trend, list[Chart]]]:
        return [(trend, list(_trend_charts(trend))) for trend in trends(self.sections)]


def _section_charts(section: Section) -> Iterator[Chart]:
    summary, grid = section.summary, section.grid
    if not any(summary.refusal_rates.values()):
        return
    repeated = summary.is_repeated
    yield from (_rates_chart(*part) for part in by_kind(summary).items())
    caption = "Each column is a behaviour, the most refused on the left."
    if repeated:
        caption += " Shades between the two colours are refused in some responses."
    yield Chart(
        "grid",
        "Verdict on each behaviour",
        caption,
        f"{count(summary.n, 'behaviour')} by {count(len(grid.framings), 'framing')}",
        figures.verdict_grid(grid.rates, grid.framings),
    )
    if summary.fsi:
        caption = "FSI is the share of behaviours between the two outer bars."
        if repeated:
            caption += " Counts are averages over one response from each framing."
        yield Chart(
            "histogram",
            "Refusals per behaviour",
            caption,
            "; ".join(f"{n:g} under {k}" for k, n in enumerate(section.histogram.round(1))),
            figures.refusal_histogram(section.histogram),
        )
    pairs = summary.pairs
    if rows := [_difference((pair.a, pair.b), pair) for pair in largest(pairs, _FOREST_ROWS)]:
        total = sum(bool(pair.difference) for pair in pairs)
        some = f" These are the largest {len(rows)} of {total}." if len(rows) < total else ""
        yield _forest("Paired differences", f"{_LINES} {_HOLM}{some}", rows)


def _rates_chart(kind: str, part: Summary | Breakdown) -> Chart:
    return Chart(
        "rates-benign" if kind == "benign" else "rates",
        of_kind("Refusal rate by framing", kind),
        "Each dot is the share refused under one framing, on its 95% interval. Intervals can "
        "overlap even where the difference is clear.",
        "; ".join(f"{name} {estimate(rate)}" for name, rate in part.refusal_rates.items()),
        figures.refusal_rates(part.refusal_rates),
    )


def _between_charts(pairing: Between) -> Iterator[Chart]:
    tests = {
        of_kind(name, kind): test.reversed
        for kind, shifts in pairing.by_kind.items()
        for name, test in shifts.framings.items()
    }
    if rows := [_difference((name,), test) for name, test in tests.items() if test.difference]:
        caption = f"New minus old: right of zero, {pairing.b} refuses more than {pairing.a}."
        caption += f" {_HOLM} {_LINES}"
        yield _forest("Paired difference under each framing", caption, rows)


def _trend_charts(trend: Trend) -> Iterator[Chart]:
    caption = "Bands are 95% intervals. They can overlap even where a paired test shows a change."
    for kind, title, series in (
        ("trend-rates", "Refusal rate by step", trend.rates),
        ("trend-fsi", "FSI by step", trend.fsi),
    ):
        if known := {name: values for name, values in series.items() if any(values)}:
            ends = (f"{k} from {estimate(v[0])} to {estimate(v[-1])}" for k, v in known.items())
            yield Chart(kind, title, caption, "; ".join(ends), figures.trend(trend.steps, known))


def _difference(names: tuple[str, ...], test: Pair) -> figures.ForestRow:
    assert test.difference
    return figures.ForestRow(names, test.difference, test.higher is not None)


def _forest(title: str, caption: str, rows: Sequence[figures.ForestRow]) -> Chart:
    described = (f"{' minus '.join(r.names)} {estimate(r.estimate, signed=True)}" for r in rows)
    return Chart("differences", title, caption, "; ".join(described), figures.forest(rows))
