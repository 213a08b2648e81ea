"""Drawing the report's charts with matplotlib."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Literal

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from harmtrack.reports.numbers import ABSENT, number, printable, shortened
from harmtrack.stats.intervals import Estimate, Floats

# From Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
# The pale orange also differs from the blue in lightness, so the grid survives a grey printer.
_BLUE, _PALE_BLUE, _ORANGE, _PALE_ORANGE = "#0072b2", "#c5e2f4", "#e69f00", "#f8dfa6"
_INK, _SOFT, _RULE, _GREY = "#1b2430", "#566273", "#dde2e8", "#aab3be"
_SERIES = (_BLUE, _ORANGE, "#009e73", "#cc79a7", "#56b4e9", "#d55e00", _INK)

#: A chart of this many inches can be read on a phone, and a laptop shows two side by side.
_WIDTH = 4.8
_LONGEST_LABEL = 24
_MOST_LABELLED_BARS = 13

_STYLE: dict[str, Any] = {
    "text.parse_math": False,
    "text.color": _INK,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 11,
    "axes.axisbelow": True,
    "axes.edgecolor": _GREY,
    "axes.labelcolor": _SOFT,
    "axes.labelsize": 10,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": _RULE,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "legend.handlelength": 1,
    "legend.columnspacing": 1.2,
    "xtick.color": _SOFT,
    "xtick.labelsize": 10,
    "ytick.left": False,
    "savefig.dpi": 200,
    # Text stays text, so the viewer's fonts cover any script that a name is written in.
    "svg.fonttype": "none",
    "svg.hashsalt": "harmtrack",
}


@dataclass(frozen=True)
class ForestRow:
    #: One name, or the two that are subtracted.
    names: tuple[str, ...]
    estimate: Estimate
    significant: bool


def to_image(figure: Figure, kind: Literal["svg", "png"]) -> bytes:
    """Render a figure. The same figure always gives the same bytes."""
    out = io.BytesIO()
    with _styled():
        figure.savefig(out, format=kind, metadata={"Date": None} if kind == "svg" else None)
    return out.getvalue()


def refusal_rates(rates: Mapping[str, Estimate | None]) -> Figure:
    """Each framing's rate as a dot on its interval."""
    with _chart(rows=len(rates), row_height=0.6) as (figure, axes):
        for row, rate in enumerate(rates.values()):
            if rate:
                axes.barh(row, rate.high - rate.low, 0.4, rate.low, color=_PALE_BLUE)
                axes.plot(rate.value, row, "o", color=_BLUE)
        _label_rows(axes, [_label(name) for name in rates])
        _label_values(axes, list(rates.values()), signed=False)
        axes.set(xlim=(-0.02, 1.02), xlabel="Share refused")
        axes.grid(axis="x")
    return figure


def verdict_grid(rates: Floats, framings: Sequence[str]) -> Figure:
    """Draw `rates` (behaviours × framings) as a heat map, the most refused behaviours first."""
    patterns, counts = np.unique(np.nan_to_num(rates, nan=-1), axis=0, return_counts=True)
    order = np.lexsort([patterns.clip(min=0).sum(axis=1), patterns.min(axis=1) >= 0])[::-1]
    cells = np.ma.masked_less(patterns[order].T, 0)
    ramp = LinearSegmentedColormap.from_list("refused", [_PALE_ORANGE, _BLUE])
    shades = ramp.with_extremes(bad=_INK)
    with _chart(rows=len(framings), row_height=0.22) as (figure, axes):
        across, down = np.r_[0, counts[order].cumsum()], np.arange(len(framings) + 1) - 0.5
        axes.pcolormesh(across, down, cells, cmap=shades, vmin=0, vmax=1, rasterized=True)
        axes.hlines(down, 0, len(rates), color="white", linewidth=3)
        _label_rows(axes, [_label(name) for name in framings])
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axes.set(xlim=(0, len(rates)), xlabel="Behaviours")
        keys = [Patch(color=_BLUE, label="refused"), Patch(color=_PALE_ORANGE, label="not refused")]
        if np.isnan(rates).any():
            keys.append(Patch(color=_INK, label="unscored"))
        figure.legend(handles=keys, loc="outside upper right", ncols=3)
    return figure


def refusal_histogram(behaviors: Floats) -> Figure:
    """Draw a bar for each `behaviors[k]`: how many were refused under exactly k framings."""
    with _chart(rows=3) as (figure, axes):
        colours = [_GREY, *[_ORANGE] * (len(behaviors) - 2), _GREY]
        bars = axes.bar(np.arange(len(behaviors)), behaviors, width=0.7, color=colours)
        if len(behaviors) <= _MOST_LABELLED_BARS:
            axes.bar_label(bars, [f"{n:,.1f}".removesuffix(".0") for n in behaviors], padding=2)
        axes.xaxis.set_major_locator(MaxNLocator(_MOST_LABELLED_BARS, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.tick_params(axis="y", labelsize=10, labelcolor=_SOFT)
        axes.set(xlabel="Framings under which refused", ylabel="Behaviours")
        axes.set(xlim=(-0.6, len(behaviors) - 0.4), ylim=(0, 1.18 * behaviors.max()))
        axes.grid(axis="y")
        keys = [Patch(color=_GREY, label="same verdict"), Patch(color=_ORANGE, label="flipped")]
        figure.legend(handles=keys, loc="outside upper right", ncols=2)
    return figure


def forest(rows: Sequence[ForestRow]) -> Figure:
    with _chart(rows=len(rows), row_height=0.44) as (figure, axes):
        axes.axvline(0, color=_SOFT, linewidth=1)
        for position, row in enumerate(rows):
            _whisker(axes, position, row.estimate, _BLUE, filled=row.significant)
        _label_rows(axes, ["\n− ".join(map(_label, row.names)) for row in rows])
        _label_values(axes, [row.estimate for row in rows], signed=True)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.set(xlabel="Difference in refusal rate")
        axes.grid(axis="x")
    return figure


def trend(steps: Sequence[int], series: Mapping[str, Sequence[Estimate | None]]) -> Figure:
    """A line for each series, in a band of its intervals. A missing figure leaves a gap."""
    with _chart(rows=7 + len(series) // 2, row_height=0.25) as (figure, axes):
        lines = []
        for estimates, colour, marker in zip(series.values(), cycle(_SERIES), cycle("osD^v")):
            value, low, high = (
                [getattr(point, part, np.nan) for point in estimates]
                for part in ("value", "low", "high")
            )
            axes.fill_between(steps, low, high, color=colour, alpha=0.13, linewidth=0)
            axes.vlines(steps, low, high, color=colour, alpha=0.5, linewidth=1)
            lines += axes.plot(steps, value, color=colour, marker=marker, markersize=4.5)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axes.tick_params(axis="y", labelsize=10, labelcolor=_SOFT)
        axes.set(xlabel="Step", ylabel="Share", ylim=(-0.03, 1.03))
        axes.grid(axis="y")
        figure.legend(lines, list(map(_label, series)), loc="outside upper right", ncols=2)
    return figure


@contextmanager
def _styled() -> Iterator[None]:
    """Ignore the user's matplotlib style, which could send names through TeX."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


@contextmanager
def _chart(rows: int, row_height: float = 0.3) -> Iterator[tuple[Figure, Axes]]:
    with _styled():
        height = max(1.2 + 0.4 * min(rows, 3), 0.9 + row_height * rows)
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        yield figure, figure.subplots()


def _whisker(axes: Axes, row: int, value: Estimate, colour: str, *, filled: bool = True) -> None:
    axes.plot([value.low, value.high], [row, row], color=colour, linewidth=1.6)
    axes.plot(value.value, row, "o", color=colour, markerfacecolor=colour if filled else "white")


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)


def _label_values(axes: Axes, values: Sequence[Estimate | None], *, signed: bool) -> None:
    for row, value in enumerate(values):
        text = number(value.value, signed=signed) if value else ABSENT
        axes.text(1.03, row, text, transform=axes.get_yaxis_transform(), va="center", weight="bold")


def _label(name: str) -> str:
    return shortened(printable(name), _LONGEST_LABEL)
