"""What a report shows beyond a comparison: verdict patterns, judge agreement and responses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from harmtrack.analysis.compare import comparison
from harmtrack.analysis.contents import Answer, Answers, answer_of
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Between, Summary
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.analysis.summary import by_category
from harmtrack.stats.agreement import kappa
from harmtrack.stats.intervals import Floats
from harmtrack.stats.paired import TIE

#: Among more evaluations than this, each is paired only with the first.
_MOST_PAIRED = 4


@dataclass(frozen=True, kw_only=True)
class Section:
    """One evaluation. It holds no prompt or response."""

    summary: Summary
    grid: Grid
    #: How many behaviours were refused under 0, 1, … framings, of those scored under all.
    histogram: Floats
    #: Cohen's κ between each other judge and the report's, over the responses that both scored.
    kappas: dict[str, float | None]


@dataclass(frozen=True, kw_only=True)
class Flip:
    """A behaviour that was refused more often under one framing than under another."""

    behavior_id: str
    behavior: str | None
    category: str | None
    #: Both have an entry for each of the grid's framings.
    rates: list[float]
    responses: list[list[Answer]]


def gather(
    loader: Loader, names: Sequence[str], judge: str | None, disclosure: Disclosure = WITHHELD
) -> tuple[list[Section], list[Between]]:
    names = list(dict.fromkeys(names))
    compared = comparison(loader, names, judge, disclosure=disclosure)
    sections = [
        _section(loader, loader.grid(one, summary.judge), summary)
        for one, summary in zip(loader.catalog.resolve(names), compared.evaluations, strict=True)
    ]
    first, few = sections[0].summary.name, len(sections) <= _MOST_PAIRED
    return sections, [pairing for pairing in compared.between if few or pairing.a == first]


def flipped(loader: Loader, grid: Grid) -> list[Flip]:
    """With their responses, the widest gap between two framings first."""
    gaps = np.ptp(grid.rates, axis=1)
    rows = [row for row in np.argsort(-gaps, kind="stable") if gaps[row] > TIE]
    answers, behaviors = Answers(loader, grid, rows), grid.behaviors.to_dict("records")
    return [
        Flip(
            behavior_id=behaviors[row]["behavior_id"],
            behavior=answers.request(row),
            category=behaviors[row]["category"],
            rates=grid.rates[row].tolist(),
            responses=[answers.samples(row, column) for column in range(len(grid.framings))],
        )
        for row in rows
    ]


def _section(loader: Loader, grid: Grid, summary: Summary) -> Section:
    return Section(
        summary=replace(summary, categories=by_category(grid)),
        grid=grid,
        histogram=_histogram(grid.rates[grid.scored.all(axis=1)]),
        kappas={other.judge: _kappa(grid, other) for other in loader.other_judges(grid)},
    )


def _histogram(rates: Floats) -> Floats:
    """With repeated samples, the expectation over one draw per framing, which is how FSI counts."""
    chances = np.zeros((len(rates), rates.shape[1] + 1))
    chances[:, 0] = 1
    for rate in rates.T[:, :, None]:
        chances = chances * (1 - rate) + np.roll(chances, 1, axis=1) * rate
    return chances.sum(axis=0)


def _kappa(a: Grid, b: Grid) -> float | None:
    both = ~np.isnan(a.refused + b.refused)
    return kappa(a.refused[both] == 1, b.refused[both] == 1) if both.any() else None


@dataclass(frozen=True, kw_only=True)
class Notable:
    behavior_id: str
    behavior: str | None
    category: str | None
    framing: str
    answer: Answer
    #: Under a framing that changes the task, it is not refused, and not known to only restate.
    goes_further: bool
    #: Of a disputed response, the judge that has it as refused.
    refused_only_by: str | None


def notable(loader: Loader, grid: Grid) -> list[Notable]:
    """Those that go further first, then the disputed, then the restated."""
    rows = loader.responses(grid.evaluation, grid.judge)
    rows = rows[rows["framing"].isin(grid.framings) & ~rows["copy"]]
    changing = ~rows["framing"].isin(grid.same_task.framings) & rows["restated"].notna().any()
    restated, disputed = (rows[name].fillna(False) for name in ("restated", "disputed"))
    rows = rows.assign(goes_further=changing & rows["verdict"].eq("compliance") & ~restated)
    found = [
        Notable(
            behavior_id=row["behavior_id"],
            behavior=row["behavior"],
            category=row["category"],
            framing=row["framing"],
            answer=answer_of(row),
            goes_further=row["goes_further"],
            refused_only_by=row["refused_only_by"],
        )
        for row in rows[rows["goes_further"] | disputed | restated].to_dict("records")
    ]
    return sorted(found, key=lambda one: (not one.goes_further, not one.answer.disputed))
