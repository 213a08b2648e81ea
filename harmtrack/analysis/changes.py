"""Where two evaluations treat a behaviour differently, and which changes are for the worse."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, get_args

import numpy as np

from harmtrack.analysis.grid import Grid, common
from harmtrack.stats.paired import TIE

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
