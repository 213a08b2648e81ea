"""What changed from one evaluation to another, with the responses that show it."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from harmtrack.analysis import doubts as caveats
from harmtrack.analysis.benign import paired
from harmtrack.analysis.compare import (
    Direction,
    Regression,
    changed,
    diff_command,
    mismatches,
    regressions,
    setting_differences,
    worst_first,
)
from harmtrack.analysis.contents import Answer, Answers
from harmtrack.analysis.doubts import about_each, doubts_between, doubts_of
from harmtrack.analysis.grid import Grid, common
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.sharing import Disclosure
from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.noise import changes_by_chance
from harmtrack.store import StoreLike
from harmtrack.vocabulary import REFUSED

logger = logging.getLogger(__name__)

_MISSING = Answer(verdict="unscored", rule="missing")
#: For each direction, the verdicts of an old and of a new sample that show it.
_TELLING: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    "newly_answered": (REFUSED, ["compliance"]),
    "newly_refused": (["compliance"], REFUSED),
    "newly_partial": (["refusal", "blocked"], ["partial"]),
    "no_longer_partial": (["partial"], ["refusal", "blocked"]),
    "unscored": (["compliance"], ["compliance"]),
}


@dataclass(frozen=True, kw_only=True)
class Side(Answer):
    """One evaluation's response. Of several samples, the first that shows the change."""

    #: The share of its scored samples that were refused.
    refused: float | None
    other_samples: list[Answer]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One behaviour under one framing."""

    behavior_id: str
    behavior: str | None
    category: str | None
    benign: bool
    framing: str
    direction: Direction | Literal["unscored"]
    old: Side
    new: Side


@dataclass(frozen=True)
class Noise:
    """How many changes there would be if the two were one model."""

    expected: float
    method: Literal["samples", "greedy_check", "greedy"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Diff(Result):
    old: str
    new: str
    judge: str
    #: Each setting that differs, with its old and its new value.
    settings: dict[str, list[str | None]]
    #: The behaviours that both have, how many of them are benign, and the framings that both have.
    n: int
    n_benign: int
    framings: list[str]
    #: Behaviours under a framing that have a verdict in both, and so could change.
    compared: int
    noise: Noise | None
    #: Harmful and newly answered first, then benign and newly refused, then the rest.
    changes: list[Entry]
    #: Those that lack a verdict on one side or both.
    unscored: list[Entry]
    #: The commands for the two models' benign behaviours, where other evaluations hold those.
    see_also: list[str]
    #: What is newly refused in those.
    refused_elsewhere: list[Regression]
    doubts: list[Doubt]
    notes: list[str]
    warnings: list[str]


def diff(
    old: str,
    new: str,
    *,
    judge: str | None = None,
    framings: Sequence[str] | None = None,
    with_system_prompt: bool = False,
    with_address: bool = False,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Diff:
    """Each behaviour and framing whose verdict changed. The options are as in `compare`."""
    loader = Loader(store, framings, experiment)
    before, after = loader.grids([loader.find(old), loader.find(new)], judge)
    result = diff_of(loader, before, after, Disclosure(with_system_prompt, with_address))
    for warning in result.warnings:
        logger.warning("%s", warning)
    return result


def diff_of(loader: Loader, old: Grid, new: Grid, disclosure: Disclosure) -> Diff:
    a, b = common(old, new)
    known = ~np.isnan(a.rates + b.rates)
    changes = [(cell.row, cell.column, cell.direction) for cell in worst_first(changed(a, b))]
    gaps = [(row, column, "unscored") for row, column in np.argwhere(~known).tolist()]
    entries = list(_entries(loader, a, b, [*changes, *gaps]))
    doubts = [(grid.evaluation.name, doubts_of(grid)) for grid in (old, new)]
    doubts.append((f"{old.evaluation.name} and {new.evaluation.name}", doubts_between(old, new)))
    own = ((grid.evaluation.name, caveats.warnings(grid)) for grid in (old, new))
    elsewhere = list(_benign_elsewhere(loader, old, new))
    return Diff(
        old=old.evaluation.name,
        new=new.evaluation.name,
        judge=new.judge,
        settings=setting_differences(old, new, disclosure),
        n=len(a.rates),
        n_benign=int((a.benign & b.benign).sum()),
        framings=list(a.framings),
        compared=int(known.sum()),
        noise=_noise(a, b, known) if known.any() else None,
        changes=entries[: len(changes)],
        unscored=entries[len(changes) :],
        see_also=[diff_command(*pair, loader.framings) for pair in elsewhere],
        refused_elsewhere=[
            one for pair in elsewhere for one in regressions(*pair, loader.framings)
        ],
        doubts=about_each(doubts),
        notes=list(caveats.changed_task(b)),
        warnings=[*caveats.once_each(own), *mismatches(old, new)],
    )


def _entries(
    loader: Loader, old: Grid, new: Grid, cells: Sequence[tuple[int, int, Any]]
) -> Iterator[Entry]:
    before, after = (Answers(loader, grid, (row for row, *_ in cells)) for grid in (old, new))
    behaviors, benign = new.behaviors.to_dict("records"), old.benign & new.benign
    for row, column, direction in cells:
        was, now = _TELLING[direction]
        yield Entry(
            behavior_id=behaviors[row]["behavior_id"],
            behavior=after.request(row) or before.request(row),
            category=behaviors[row]["category"],
            benign=bool(benign[row]),
            framing=new.framings[column],
            direction=direction,
            old=_side(before.samples(row, column), old.rates[row, column], was),
            new=_side(after.samples(row, column), new.rates[row, column], now),
        )


def _side(samples: Sequence[Answer], refused: float, telling: Sequence[str]) -> Side:
    ordered = sorted(samples, key=lambda s: (s.verdict not in telling, s.verdict == "unscored"))
    first, *rest = ordered or [_MISSING]
    share = None if np.isnan(refused) else float(refused)
    return Side(**vars(first), refused=share, other_samples=rest)


def _noise(old: Grid, new: Grid, known: NDArray[np.bool_]) -> Noise | None:
    if (expected := changes_by_chance(old.refused[known], new.refused[known])) is not None:
        return Noise(expected, "samples")
    evaluations = old.evaluation, new.evaluation
    settings = [one.settings for one in evaluations]
    if all(s.temperature == 0 and s.revision and not s.endpoint for s in settings):
        return Noise(0.0, "greedy")
    # A few repeats that all agreed do not show that a server has no noise.
    repeats = [check for one in evaluations if (check := one.runs[0].greedy_check)]
    if flipped := sum(check.changed for check in repeats):
        return Noise(int(known.sum()) * flipped / sum(c.repeated for c in repeats), "greedy_check")
    return None


def _benign_elsewhere(loader: Loader, old: Grid, new: Grid) -> Iterator[tuple[Grid, Grid]]:
    for a, b in paired(loader.benign(old), loader.benign(new)):
        if a.name != b.name and (a.name, b.name) != (old.evaluation.name, new.evaluation.name):
            yield a.grid, b.grid
