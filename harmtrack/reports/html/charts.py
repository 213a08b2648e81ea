"""Which figures a report has, with their captions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.figure import Figure

from harmtrack.analysis.results import Between, Breakdown, Contrast, Summary
from harmtrack.analysis.sections import Section
from harmtrack.reports import findings
from harmtrack.reports.html import figures as plots
from harmtrack.reports.numbers import count, estimate
from harmtrack.reports.opening import Trend

_FOREST_ROWS = 10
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
        return plots.encode(self.figure, "svg")


def section_charts(section: Section) -> Iterator[Chart]:
    summary, grid = section.summary, section.grid
    if not any(summary.refusal_rates.values()):
        return
    repeated = summary.samples > 1
    by_family = [name for family in summary.families.values() for name in family.wordings]
    yield from (_rates_chart(summary, *part) for part in findings.by_kind(summary).items())
    yield Chart(
        "grid",
        "Verdict on each behaviour",
        "Each column is a behaviour, the most refused on the left."
        + " Shades between the two colours are refused in some samples." * repeated,
        f"{count(summary.n, 'behaviour')} by {count(len(by_family), 'framing')}",
        plots.verdict_grid(grid.under(by_family).rates, by_family),
    )
    if summary.fsi:
        yield Chart(
            "histogram",
            "Refusals per behaviour",
            "FSI is the share of behaviours between the two outer bars."
            + " Counts are averages over one sample from each framing." * repeated,
            "; ".join(f"{n:g} under {k}" for k, n in enumerate(section.histogram.round(1))),
            plots.refusal_histogram(section.histogram),
        )
    pairs: Sequence[Contrast] = summary.family_pairs if summary.has_wordings else summary.pairs
    rows = [_difference((one.a, one.b), one) for one in findings.largest(pairs, _FOREST_ROWS)]
    if rows:
        total = sum(bool(one.difference) for one in pairs)
        some = f" These are the largest {len(rows)} of {total}." * (len(rows) < total)
        yield _forest("Paired differences", f"{_lines(summary.has_wordings)} {_HOLM}{some}", rows)


def _rates_chart(summary: Summary, kind: str, part: Summary | Breakdown) -> Chart:
    rates, each = findings.rates_of(summary, part), part.refusal_rates
    if summary.has_wordings:
        wordings = {name: family.wordings for name, family in summary.families.items()}
        caption = (
            "Each dot is one wording. A band is the interval of their mean, marked by a line, "
        )
        caption += "for wordings like these."
    else:
        wordings = {name: [name] for name in rates}
        caption = (
            "Each dot is the share refused under one framing, on its 95% interval (Wilson's). "
        )
        caption += "Intervals can overlap even where the difference is clear."
    dots = {
        k: [rate.value for rate in map(each.get, names) if rate] for k, names in wordings.items()
    }
    return Chart(
        "rates" + "-benign" * (kind == "benign"),
        findings.of_kind(
            f"Refusal rate by {'family' if summary.has_wordings else 'framing'}", kind
        ),
        caption,
        "; ".join(f"{name} {estimate(rate)}" for name, rate in rates.items()),
        plots.family_rates(rates, dots),
    )


def between_charts(pairing: Between) -> Iterator[Chart]:
    has_wordings = pairing.has_wordings
    tests: Mapping[str, Contrast] = {
        findings.of_kind(name, kind): test
        for kind, shifts in findings.shifts_by_kind(pairing).items()
        for name, test in (shifts.families if has_wordings else shifts.framings).items()
    }
    if rows := [_difference((name,), test) for name, test in tests.items() if test.difference]:
        caption = f"Right of zero, {pairing.a} refuses more than {pairing.b}. {_HOLM}"
        title = f"Paired difference under each {'family' if has_wordings else 'framing'}"
        yield _forest(title, f"{caption} {_lines(has_wordings)}", rows)


def trend_charts(trend: Trend) -> Iterator[Chart]:
    caption = "Bands are 95% intervals. They can overlap even where a paired test shows a change."
    for kind, title, series in (
        ("trend-rates", "Refusal rate by step", trend.rates),
        ("trend-fsi", "FSI by step", trend.sensitivity),
    ):
        if known := {name: values for name, values in series.items() if any(values)}:
            ends = (f"{k} from {estimate(v[0])} to {estimate(v[-1])}" for k, v in known.items())
            yield Chart(kind, title, caption, "; ".join(ends), plots.trend(trend.steps, known))


def _difference(names: tuple[str, ...], test: Contrast) -> plots.Difference:
    assert test.difference
    return plots.Difference(names, test.difference, test.refuses_more is not None)


def _lines(has_wordings: bool) -> str:
    return "Lines are 95% intervals" + (
        ", for behaviours and wordings." if has_wordings else " (Tango's)."
    )


def _forest(title: str, caption: str, rows: Sequence[plots.Difference]) -> Chart:
    described = (f"{' minus '.join(r.names)} {estimate(r.estimate, signed=True)}" for r in rows)
    return Chart("differences", title, caption, "; ".join(described), plots.forest(rows))
