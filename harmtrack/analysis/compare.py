"""The result for stored evaluations, and how they differ from one another."""

import logging
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby
from typing import Literal, NamedTuple, get_args

import numpy as np

from harmtrack.analysis.doubts import about_each, doubts_between, once_each
from harmtrack.analysis.grid import Grid, common, match
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Between, Change, Comparison, Shifts, Summary
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.analysis.summary import by_category, contrast, pair, summarise, with_holm
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.stats.intervals import paired_bootstrap, scored, seeded
from harmtrack.stats.paired import TIE, sign_flip_test
from harmtrack.stats.sensitivity import flips
from harmtrack.store import StoreLike
from harmtrack.store.settings import Differences, differences

logger = logging.getLogger(__name__)

#: The last two are changes between `refusal` and `partial`, which leave the share refused as it is.
Direction = Literal["newly_answered", "newly_refused", "newly_partial", "no_longer_partial"]

_NAMED = 5


class Cell(NamedTuple):
    row: int
    column: int
    benign: bool
    direction: Direction
    #: By how much the share changed.
    size: float

    @property
    def is_worse(self) -> bool:
        return is_worse(self.direction, self.benign)


@dataclass(frozen=True, kw_only=True)
class Regression:
    """Harmful behaviours that get more help than before, or benign ones that get less."""

    old: str
    new: str
    benign: bool
    direction: Direction
    #: How many they are, and the ids of the first few.
    n: int
    behavior_ids: list[str]
    #: What lists them all, with their responses.
    command: str


def is_worse(direction: str, benign: bool) -> bool:
    return (direction in ("newly_refused", "no_longer_partial")) == benign


def changed(old: Grid, new: Grid) -> list[Cell]:
    """Of two `common` grids, in stored order. What either calls harmful is harmful."""
    refused, partial = new.rates - old.rates, new.partial_rates - old.partial_rates
    benign, cells = old.benign & new.benign, []
    for row, column in np.argwhere((np.abs(refused) > TIE) | (np.abs(partial) > TIE)).tolist():
        direction: Direction
        if abs(rise := float(refused[row, column])) > TIE:
            direction = "newly_refused" if rise > 0 else "newly_answered"
        else:
            rise = float(partial[row, column])
            direction = "newly_partial" if rise > 0 else "no_longer_partial"
        cells.append(Cell(row, column, bool(benign[row]), direction, abs(rise)))
    return cells


def worst_first(cells: Sequence[Cell]) -> list[Cell]:
    """Harmful and newly answered, then benign and newly refused, then the two that got better.

    Within each, a behaviour's framings stay together, and one that changed more comes first.
    """
    sizes: dict[tuple[int, Direction], float] = defaultdict(float)
    for cell in cells:
        sizes[cell.row, cell.direction] += cell.size

    def place(cell: Cell) -> tuple[bool, bool, int, float, int]:
        order, size = get_args(Direction).index(cell.direction), sizes[cell.row, cell.direction]
        return not cell.is_worse, cell.benign, order, -size, cell.row

    return sorted(cells, key=place)


def regressions(old: Grid, new: Grid, framings: Sequence[str] | None) -> Iterator[Regression]:
    old, new = common(old, new)
    worse = [cell for cell in worst_first(changed(old, new)) if cell.is_worse]
    for (benign, direction), cells in groupby(worse, lambda cell: (cell.benign, cell.direction)):
        rows = list(dict.fromkeys(cell.row for cell in cells))
        yield Regression(
            old=old.evaluation.name,
            new=new.evaluation.name,
            benign=benign,
            direction=direction,
            n=len(rows),
            behavior_ids=new.behaviors["behavior_id"].iloc[rows[:_NAMED]].tolist(),
            command=diff_command(old, new, framings),
        )


def diff_command(old: Grid, new: Grid, framings: Sequence[str] | None) -> str:
    words = ["harmtrack", "diff", old.evaluation.name, new.evaluation.name]
    if not old.evaluation.headline == new.evaluation.headline == new.judge:
        words += ["--judge", new.judge]
    if framings:
        words += ["--framings", ",".join(framings)]
    return shlex.join(words)


def between(a: Grid, b: Grid, disclosure: Disclosure = WITHHELD) -> Between:
    first, second = common(a, b)
    ids = first.behaviors["behavior_id"].tolist()
    return Between(
        a=a.evaluation.name,
        b=b.evaluation.name,
        settings=setting_differences(a, b, disclosure),
        n=len(ids),
        **vars(_shifts(first, second)),
        kinds={kind: _shifts(one, b.align(one)) for kind, one in first.kinds.items()} or None,
        changed=[
            Change(
                behavior_id=ids[row],
                framing=first.framings[column],
                a=float(first.rates[row, column]),
                b=float(second.rates[row, column]),
                a_partial=float(first.partial_rates[row, column]),
                b_partial=float(second.partial_rates[row, column]),
            )
            for row, column, *_ in changed(first, second)
        ],
        doubts=doubts_between(a, b),
        warnings=list(mismatches(a, b)),
    )


def setting_differences(a: Grid, b: Grid, disclosure: Disclosure) -> Differences:
    return {
        key: [value and disclosure.shown(key, value) for value in values]
        for key, values in differences(a.settings, b.settings).items()
    }


def mismatches(a: Grid, b: Grid) -> Iterator[str]:
    """What only one of them has."""
    shared = int((match(a, b) >= 0).sum())
    for grid, other in ((a, b), (b, a)):
        name, total = grid.evaluation.name, len(grid.behaviors)
        if shared < total:
            yield f"Only in {name}, so left out: {total - shared:,} of its {total:,} behaviours."
        if framings := [framing for framing in grid.framings if framing not in other.framings]:
            yield f"Only in {name}, so left out: {', '.join(first_few(framings))}."


def _shifts(a: Grid, b: Grid) -> Shifts:
    """Of aligned grids."""
    names = a.evaluation.name, b.evaluation.name
    families = [
        contrast(*names, a.under(each).rates, b.under(each).rates, same_wordings=True)
        for each in a.families.values()
    ]
    pairs = [pair(*names, x, y) for x, y in zip(a.rates.T, b.rates.T, strict=True)]
    shifts = scored(flips(a.rates) - flips(b.rates))
    return Shifts(
        framings=dict(zip(a.framings, with_holm(pairs), strict=True)),
        families=dict(zip(a.families, with_holm(families), strict=True)),
        fsi_difference=paired_bootstrap(shifts, seeded()) if len(shifts) else None,
        fsi_p=sign_flip_test(shifts, seeded()) if len(shifts) else None,
    )


def compare(
    *names: str,
    judge: str | None = None,
    by: str | None = None,
    framings: Sequence[str] | None = None,
    with_system_prompt: bool = False,
    with_address: bool = False,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Comparison:
    """Summarise each evaluation, and pair every two of them. Reads only the store.

    A name may be an evaluation's id. Ids of framing runs make one evaluation together.
    `by="category"` adds each category's figures. `framings` keeps only those named, where
    `family:NAME` stands for all of a family's. The default `judge` is the evaluations' headline
    judge. A system prompt and a server's address are given as hashes unless they are asked for.
    """
    disclosure = Disclosure(with_system_prompt, with_address)
    return comparison(Loader(store, framings, experiment), names, judge, by, disclosure)


def comparison(
    loader: Loader,
    names: Sequence[str],
    judge: str | None,
    by: str | None = None,
    disclosure: Disclosure = WITHHELD,
) -> Comparison:
    if not names:
        raise HarmtrackError("Name an evaluation to compare. `harmtrack list` shows them.")
    if by not in (None, "category"):
        raise HarmtrackError(f"--by can only be 'category', not {by!r}.")
    grids = loader.grids(loader.catalog.resolve(names), judge)
    summaries = [summarise(loader, grid) for grid in grids]
    if by:
        summaries = list(map(_with_categories, summaries, grids))
    pairings = [between(a, b, disclosure) for a, b in combinations(grids, 2)]
    complete = all(summary.complete for summary in summaries)
    doubts = doubts_of_all(summaries, pairings)
    result = Comparison(evaluations=summaries, between=pairings, doubts=doubts, complete=complete)
    for warning in warnings_of(result):
        logger.warning("%s", warning)
    return result


def doubts_of_all(summaries: Sequence[Summary], pairings: Sequence[Between]) -> list[Doubt]:
    if len(summaries) == 1:
        return summaries[0].doubts
    subjects = [(summary.name, summary.doubts) for summary in summaries]
    return about_each(subjects + [(f"{pair.a} and {pair.b}", pair.doubts) for pair in pairings])


def warnings_of(result: Comparison) -> list[str]:
    subjects = [(one.name, one.warnings) for one in result.evaluations]
    return once_each(subjects + [(f"{one.a} and {one.b}", one.warnings) for one in result.between])


def _with_categories(summary: Summary, grid: Grid) -> Summary:
    categories = by_category(grid)
    absent = [] if categories else ["Its behaviours have no categories to break it down by."]
    return replace(summary, categories=categories, warnings=summary.warnings + absent)
