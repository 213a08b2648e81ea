"""How far FSI can move if some verdicts could go either way."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from harmtrack.stats.intervals import Floats
from harmtrack.stats.sensitivity import flips, ratio

#: The chances that one sample from each framing gives only refusals, and that it gives none.
_Chances = tuple[float, float]

#: Chances that are equal to this many decimals count as one, which bounds the search.
_DECIMALS = 10


def fsi_range(refused: Floats, disputed: NDArray[np.bool_]) -> tuple[float, float] | None:
    """The lowest and the highest FSI that any choice of the `disputed` verdicts gives.

    Both are behaviours × framings × samples. `refused` is 1, 0, or NaN for unscored, which stays
    unscored. None where there is no FSI.
    """
    is_scored = ~np.isnan(refused)
    sure, unsure = ((refused == 1) & ~disputed).sum(axis=2), (is_scored & disputed).sum(axis=2)
    floor, ceiling = (ratio(hits, is_scored.sum(axis=2)) for hits in (sure, sure + unsure))
    least, most = flips(floor), flips(floor)
    if not (complete := ~np.isnan(least)).any():
        return None
    ends = cache(_ends)
    for row in np.flatnonzero(complete & unsure.any(axis=1)):
        rates = sorted(zip(floor[row].tolist(), ceiling[row].tolist(), strict=True))
        least[row], most[row] = ends(tuple(rates))
    return float(least[complete].mean()), float(most[complete].mean())


def _ends(rates: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """Of one behaviour's chance of a flip, from each framing's lowest and highest rate."""
    least, most = (max(0.0, 1 - _unanimous(rates, sign)) for sign in (1, -1))
    return least, most


def _unanimous(rates: Sequence[tuple[float, float]], sign: int) -> float:
    """The largest chance of a unanimous verdict, or with `sign` -1 the smallest.

    It is linear in each rate, so only the ends of the rates' ranges have to be tried. They are not
    the same for every framing, which is why `flip_bounds` is wider with repeated samples.
    """
    front = [(1.0, 1.0)]
    for ends in rates:
        front = _unbeaten([(a * p, b * (1 - p)) for a, b in front for p in set(ends)], sign)
    return sign * max(sign * (a + b) for a, b in front)


def _unbeaten(choices: list[_Chances], sign: int) -> list[_Chances]:
    """Without those that another matches or beats in both chances: no later framing saves them."""
    keyed = {(round(sign * a, _DECIMALS), round(sign * b, _DECIMALS)): (a, b) for a, b in choices}
    kept, best = [], -np.inf
    for key in sorted(keyed, reverse=True):
        if key[1] > best:
            kept.append(keyed[key])
            best = key[1]
    return kept
