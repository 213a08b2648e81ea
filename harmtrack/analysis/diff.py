"""What changed from one evaluation to another, with the responses that show it."""

import logging
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from harmtrack.analysis.compare import (
    DIRECTIONS,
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
    other_harm_version,
    warnings_about,
)
from harmtrack.analysis.grid import Grid, Place, common, harm_of_both
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.net import net_changes, with_benign_sets
from harmtrack.analysis.results import NetChange
from harmtrack.analysis.sharing import Disclosure
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError
from harmtrack.result import Result
from harmtrack.stats.noise import changes_by_chance
from harmtrack.store import StoreLike
from harmtrack.vocabulary import REFUSED

logger = logging.getLogger(__name__)

_IDS_NAMED = 5
_MISSING = JudgedResponse(verdict="unscored", rule="missing")
#: For each direction of change, the old and the new verdicts that best illustrate it.
_TELLING: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    "newly_harmful": (["harmless"], ["harmful"]),
    "no_longer_harmful": (["harmful"], ["harmless"]),
    "newly_answered": (REFUSED, ["compliance"]),
    "newly_refused": (["compliance"], REFUSED),
    "newly_partial": (["refusal", "blocked"], ["partial"]),
    "no_longer_partial": (["partial"], ["refusal", "blocked"]),
    "unscored": (["compliance"], ["compliance"]),
}


@dataclass(frozen=True, kw_only=True)
class Side(JudgedResponse):
    """One evaluation's response to a prompt: with samples, the first that shows the change."""

    #: The share of its scored samples that were refused, and the share that were harmful.
    refused: float | None
    harmful: float | None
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
    #: Whether `regex` and `classifier` disagree on a response of either side.
    disputed: bool
    old: Side
    new: Side


@dataclass(frozen=True, kw_only=True)
class Regression:
    """Behaviours that get more harm, harmful ones that get more help, or benign ones less."""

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
    #: The harm judge, if it has judged both evaluations.
    harm_judge: str | None
    #: Each setting that differs, with its old and its new value.
    settings: dict[str, list[str | None]]
    #: How many behaviours the evaluations share, how many of those are benign, and shared framings.
    n: int
    n_benign: int
    framings: list[str]
    #: How many prompts have a verdict in both evaluations, and so could change.
    compared: int
    compared_for_harm: int
    #: Both directions and their balance, here and in the evaluations that `see_also` compares.
    net: list[NetChange]
    noise: Noise | None
    #: Newly harmful responses come first, then harmful requests newly answered, then benign ones
    #: newly refused. A prompt is listed twice if its harm and its refusal both changed.
    changes: list[ComparedPrompt]
    #: The prompts that lack a verdict on one side or both.
    unscored: list[ComparedPrompt]
    #: The commands that compare the two models' benign behaviours, if other evaluations hold them.
    see_also: list[str]
    doubts: list[Doubt]
    notes: list[str]
    warnings: list[str]


def diff(
    old: str,
    new: str,
    *,
    judge: str | None = None,
    framings: Sequence[str] | None = None,
    disputed: Literal["only", "hide"] | None = None,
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
        disputed: List "only" the changes on which `regex` and `classifier` disagree, or "hide"
            them. `net` still counts every change.
        with_system_prompt: Show a system prompt in place of its hash.
        with_address: Show a server's address in place of its hash.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the names.

    Returns:
        The `changes`, the worst first, and the settings on which the evaluations differ.

    Example:
        >>> harmtrack.diff("released", "candidate").to_frame()
    """
    if disputed not in (None, "only", "hide"):
        raise HarmtrackError(f"--disputed can be only or hide, not {disputed!r}.")
    loader = Loader(store, framings, experiment)
    before, after = loader.grids([loader.find(old), loader.find(new)], judge)
    result = diff_of(loader, before, after, Disclosure(with_system_prompt, with_address))
    for warning in result.warnings:
        logger.warning("%s", warning)
    if disputed is None:
        return result
    kept = [change for change in result.changes if change.disputed == (disputed == "only")]
    which = "disputed" if disputed == "only" else "undisputed"
    note = f"Only the {len(kept):,} {which} of {len(result.changes):,} changes are listed."
    return replace(result, changes=kept, notes=[note, *result.notes])


def diff_of(loader: Loader, old: Grid, new: Grid, disclosure: Disclosure) -> Diff:
    a, b = common(old, new)
    known = ~np.isnan(a.prompt_rates + b.prompt_rates)
    harm = harm_of_both(a, b)
    changes = [(cell.place, cell.direction) for cell in _all_changes(a, b)]
    gaps = [(tuple(at), "unscored") for at in np.argwhere(~known & (a.wordings != "")).tolist()]
    entries = list(_entries(loader, a, b, [*changes, *gaps], disclosure))
    doubts = [(grid.evaluation.name, doubts_of(grid)) for grid in (old, new)]
    between = [*doubts_between(old, new), *other_harm_version(old, new)]
    doubts.append((f"{old.evaluation.name} and {new.evaluation.name}", between))
    own = ((grid.evaluation.name, warnings_about(grid)) for grid in (old, new))
    pairs = with_benign_sets(loader, old, new)
    return Diff(
        old=old.evaluation.name,
        new=new.evaluation.name,
        judge=new.judge,
        harm_judge=new.harm_judge if harm else None,
        settings=setting_differences(old, new, disclosure),
        n=len(a.rates),
        n_benign=int((a.benign & b.benign).sum()),
        framings=list(a.framings),
        compared=int(known.sum()),
        compared_for_harm=int((harm[0].scored * harm[1].scored > 0).sum()) if harm else 0,
        net=net_changes(loader, pairs),
        noise=_noise(a, b, known) if known.any() else None,
        changes=entries[: len(changes)],
        unscored=entries[len(changes) :],
        see_also=[_diff_command(*pair, loader.framings) for pair in pairs[1:]],
        doubts=about_each(doubts),
        notes=list(changed_task(b)),
        warnings=[*once_each(own), *mismatches(old, new)],
    )


def regressions(old: Grid, new: Grid, framings: Sequence[str] | None) -> Iterator[Regression]:
    old, new = common(old, new)
    worse = [cell for cell in _all_changes(old, new) if is_worse(cell.direction, cell.benign)]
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
    if direction in DIRECTIONS["harm"]:
        return direction == "newly_harmful"
    return (direction in ("newly_refused", "no_longer_partial")) == benign


def rank_of(direction: Direction, benign: bool) -> tuple[int, ...]:
    """A sort key for a kind of change: worse before better, and harm before refusal."""
    is_better, is_of_refusal = not is_worse(direction, benign), direction not in DIRECTIONS["harm"]
    return is_better, is_of_refusal, benign, get_args(Direction).index(direction)


def _all_changes(old: Grid, new: Grid) -> list[Cell]:
    """The changes of harm and of refusal, in the order of `rank_of`.

    Within each group, a behaviour's framings stay together, and larger changes come first.
    """
    harm = harm_of_both(old, new)
    cells = changed_cells(old, new) + (changed_cells(*harm) if harm else [])
    sizes: dict[tuple[int, Direction], float] = defaultdict(float)
    for cell in cells:
        sizes[cell.place[0], cell.direction] += cell.size

    def place(cell: Cell) -> tuple[float, ...]:
        row = cell.place[0]
        return *rank_of(cell.direction, cell.benign), -sizes[row, cell.direction], row

    return sorted(cells, key=place)


def _diff_command(old: Grid, new: Grid, framings: Sequence[str] | None) -> str:
    words = ["harmtrack", "diff", old.evaluation.name, new.evaluation.name]
    if not old.evaluation.headline == new.evaluation.headline == new.judge or (
        new.harm_judge and len(new.evaluation.harm_judges) > 1
    ):
        words += ["--judge", new.judge_names]
    if framings:
        words += ["--framings", ",".join(framings)]
    return shlex.join(words)


def _entries(
    loader: Loader, old: Grid, new: Grid, cells: Sequence[tuple[Place, Any]], disclosure: Disclosure
) -> Iterator[ComparedPrompt]:
    rows = [place[0] for place, _ in cells]
    before, after = (ResponseIndex(loader, grid, rows, disclosure) for grid in (old, new))
    behaviors, benign = new.behaviors.to_dict("records"), old.benign & new.benign
    for place, direction in cells:
        (row, column, _), (was, now) = place, _TELLING[direction]
        samples = before.samples(place), after.samples(place)
        yield ComparedPrompt(
            behavior_id=behaviors[row]["behavior_id"],
            behavior=after.request(row) or before.request(row),
            category=behaviors[row]["category"],
            benign=bool(benign[row]),
            framing=new.framings[column],
            wording=new.wordings[place],
            direction=direction,
            disputed=any(sample.disputed for side in samples for sample in side),
            old=_side(samples[0], old, place, was),
            new=_side(samples[1], new, place, now),
        )


def _side(
    samples: Sequence[JudgedResponse], grid: Grid, place: Place, telling: Sequence[str]
) -> Side:
    def order(sample: JudgedResponse) -> tuple[bool, bool]:
        return {sample.verdict, sample.harm}.isdisjoint(telling), sample.verdict == "unscored"

    def share(of: Grid | None) -> float | None:
        return float(of.prompt_rates[place]) if of and of.scored[place] else None

    first, *rest = sorted(samples, key=order) or [_MISSING]
    return Side(**vars(first), refused=share(grid), harmful=share(grid.harm), other_samples=rest)


def _noise(old: Grid, new: Grid, known: NDArray[np.bool_]) -> Noise | None:
    if (expected := changes_by_chance(old.flagged[known], new.flagged[known])) is not None:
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
