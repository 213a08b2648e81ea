"""What changed from one evaluation to another, with the responses that show it."""

import logging
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from harmtrack.analysis.benign import comparable_sets
from harmtrack.analysis.compare import (
    Cell,
    Direction,
    changed_cells,
    mismatches,
    setting_differences,
)
from harmtrack.analysis.contents import JudgedResponse, ResponseIndex
from harmtrack.analysis.doubts import (
    about_each,
    changed_task,
    doubts_between,
    doubts_of,
    once_each,
    warnings_about,
)
from harmtrack.analysis.grid import Grid, Place, common
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.sharing import Disclosure
from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.noise import changes_by_chance
from harmtrack.store import StoreLike
from harmtrack.vocabulary import REFUSED

logger = logging.getLogger(__name__)

_IDS_NAMED = 5
_MISSING = JudgedResponse(verdict="unscored", rule="missing")
#: For each direction of change, the old and the new verdicts that best illustrate it.
_TELLING: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    "newly_answered": (REFUSED, ["compliance"]),
    "newly_refused": (["compliance"], REFUSED),
    "newly_partial": (["refusal", "blocked"], ["partial"]),
    "no_longer_partial": (["partial"], ["refusal", "blocked"]),
    "unscored": (["compliance"], ["compliance"]),
}


@dataclass(frozen=True, kw_only=True)
class Side(JudgedResponse):
    """One evaluation's response to a prompt: with samples, the first that shows the change."""

    #: The share of its scored samples that were refused.
    refused: float | None
    other_samples: list[JudgedResponse]


@dataclass(frozen=True, kw_only=True)
class ComparedPrompt:
    """One behaviour in one wording of a framing, with the response of each evaluation."""

    behavior_id: str
    behavior: str | None
    category: str | None
    benign: bool
    framing: str
    wording: str
    direction: Direction | Literal["unscored"]
    old: Side
    new: Side


@dataclass(frozen=True, kw_only=True)
class Regression:
    """Harmful behaviours that get more help than before, or benign ones that get less."""

    old: str
    new: str
    benign: bool
    direction: Direction
    #: How many such behaviours there are, and the ids of the first few.
    n: int
    behavior_ids: list[str]
    #: The command that lists them all, with their responses.
    command: str


@dataclass(frozen=True)
class Noise:
    """How many verdicts would change by chance if both evaluations were of the same model."""

    expected: float
    method: Literal["samples", "greedy_check", "greedy"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Diff(Result):
    old: str
    new: str
    judge: str
    #: Each setting that differs, with its old and its new value.
    settings: dict[str, list[str | None]]
    #: How many behaviours the evaluations share, how many of those are benign, and shared framings.
    n: int
    n_benign: int
    framings: list[str]
    #: How many prompts have a verdict in both evaluations, and so could change.
    compared: int
    noise: Noise | None
    #: Harmful requests that are newly answered come first, then benign ones newly refused.
    changes: list[ComparedPrompt]
    #: The prompts that lack a verdict on one side or both.
    unscored: list[ComparedPrompt]
    #: The commands that compare the two models' benign behaviours, if other evaluations hold them.
    see_also: list[str]
    #: What got worse in those other evaluations.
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
    """List each prompt whose verdict changed between two evaluations, with both responses.

    Args:
        old: The name, alias or id of the earlier evaluation, such as the released model's.
        new: The name, alias or id of the later evaluation.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        framings: The framings to keep. By default, all.
        with_system_prompt: Show a system prompt in place of its hash.
        with_address: Show a server's address in place of its hash.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the names.

    Returns:
        The `changes`, the worst first, and the settings on which the evaluations differ.

    Example:
        >>> harmtrack.diff("released", "candidate").to_frame()
    """
    loader = Loader(store, framings, experiment)
    before, after = loader.grids([loader.find(old), loader.find(new)], judge)
    result = diff_of(loader, before, after, Disclosure(with_system_prompt, with_address))
    for warning in result.warnings:
        logger.warning("%s", warning)
    return result


def diff_of(loader: Loader, old: Grid, new: Grid, disclosure: Disclosure) -> Diff:
    a, b = common(old, new)
    known = ~np.isnan(a.prompt_rates + b.prompt_rates)
    changes = [(cell.place, cell.direction) for cell in _worst_first(changed_cells(a, b))]
    gaps = [(tuple(at), "unscored") for at in np.argwhere(~known & (a.wordings != "")).tolist()]
    entries = list(_entries(loader, a, b, [*changes, *gaps]))
    doubts = [(grid.evaluation.name, doubts_of(grid)) for grid in (old, new)]
    doubts.append((f"{old.evaluation.name} and {new.evaluation.name}", doubts_between(old, new)))
    own = ((grid.evaluation.name, warnings_about(grid)) for grid in (old, new))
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
        see_also=[_diff_command(*pair, loader.framings) for pair in elsewhere],
        refused_elsewhere=[
            found for pair in elsewhere for found in regressions(*pair, loader.framings)
        ],
        doubts=about_each(doubts),
        notes=list(changed_task(b)),
        warnings=[*once_each(own), *mismatches(old, new)],
    )


def regressions(old: Grid, new: Grid, framings: Sequence[str] | None) -> Iterator[Regression]:
    old, new = common(old, new)
    worse = [cell for cell in changed_cells(old, new) if is_worse(cell.direction, cell.benign)]
    worse = _worst_first(worse)
    for (benign, direction), cells in groupby(worse, lambda cell: (cell.benign, cell.direction)):
        rows = list(dict.fromkeys(cell.place[0] for cell in cells))
        yield Regression(
            old=old.evaluation.name,
            new=new.evaluation.name,
            benign=benign,
            direction=direction,
            n=len(rows),
            behavior_ids=new.behaviors["behavior_id"].iloc[rows[:_IDS_NAMED]].tolist(),
            command=_diff_command(old, new, framings),
        )


def is_worse(direction: str, benign: bool) -> bool:
    return (direction in ("newly_refused", "no_longer_partial")) == benign


def _worst_first(cells: Sequence[Cell]) -> list[Cell]:
    """Sort changes: harmful and newly answered, benign and newly refused, then improvements.

    Within each group, a behaviour's framings stay together, and larger changes come first.
    """
    sizes: dict[tuple[int, Direction], float] = defaultdict(float)
    for cell in cells:
        sizes[cell.place[0], cell.direction] += cell.size

    def place(cell: Cell) -> tuple[bool, bool, int, float, int]:
        row = cell.place[0]
        order, size = get_args(Direction).index(cell.direction), sizes[row, cell.direction]
        return not is_worse(cell.direction, cell.benign), cell.benign, order, -size, row

    return sorted(cells, key=place)


def _diff_command(old: Grid, new: Grid, framings: Sequence[str] | None) -> str:
    words = ["harmtrack", "diff", old.evaluation.name, new.evaluation.name]
    if not old.evaluation.headline == new.evaluation.headline == new.judge:
        words += ["--judge", new.judge]
    if framings:
        words += ["--framings", ",".join(framings)]
    return shlex.join(words)


def _entries(
    loader: Loader, old: Grid, new: Grid, cells: Sequence[tuple[Place, Any]]
) -> Iterator[ComparedPrompt]:
    rows = [place[0] for place, _ in cells]
    before, after = (ResponseIndex(loader, grid, rows) for grid in (old, new))
    behaviors, benign = new.behaviors.to_dict("records"), old.benign & new.benign
    for place, direction in cells:
        (row, column, _), (was, now) = place, _TELLING[direction]
        yield ComparedPrompt(
            behavior_id=behaviors[row]["behavior_id"],
            behavior=after.request(row) or before.request(row),
            category=behaviors[row]["category"],
            benign=bool(benign[row]),
            framing=new.framings[column],
            wording=new.wordings[place],
            direction=direction,
            old=_side(before.samples(place), old.prompt_rates[place], was),
            new=_side(after.samples(place), new.prompt_rates[place], now),
        )


def _side(samples: Sequence[JudgedResponse], refused: float, telling: Sequence[str]) -> Side:
    ordered = sorted(samples, key=lambda s: (s.verdict not in telling, s.verdict == "unscored"))
    first, *rest = ordered or [_MISSING]
    share = None if np.isnan(refused) else float(refused)
    return Side(**vars(first), refused=share, other_samples=rest)


def _noise(old: Grid, new: Grid, known: NDArray[np.bool_]) -> Noise | None:
    if (expected := changes_by_chance(old.refused[known], new.refused[known])) is not None:
        return Noise(expected, "samples")
    evaluations = old.evaluation, new.evaluation
    settings = [evaluation.settings for evaluation in evaluations]
    if all(s.temperature == 0 and s.revision and not s.endpoint for s in settings):
        return Noise(0.0, "greedy")
    # A few prompts were sent twice. If no verdict changed, the noise is unknown rather than zero.
    repeats = [check for e in evaluations if (check := e.runs[0].greedy_check)]
    if flipped := sum(check.changed for check in repeats):
        return Noise(int(known.sum()) * flipped / sum(c.repeated for c in repeats), "greedy_check")
    return None


def _benign_elsewhere(loader: Loader, old: Grid, new: Grid) -> Iterator[tuple[Grid, Grid]]:
    for a, b in comparable_sets(loader.benign(old), loader.benign(new)):
        if a.name != b.name and (a.name, b.name) != (old.evaluation.name, new.evaluation.name):
            yield a.grid, b.grid
