"""How each behaviour's verdict depends on the framing.

`rates` is behaviours × framings of refusal rates, with NaN for unscored. Most functions here
give, for each behaviour, the chance of an event if one sample is drawn from each framing, or NaN if
verdicts are too few. FSI, the framing sensitivity index, is the mean of `flips`.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harmtrack.stats.intervals import Floats

Numbers = NDArray[np.number[Any]]
#: The chances that one sample from each framing gives only refusals, and no refusal.
_Chances = tuple[float, float]

#: Chances that are equal to this many decimals count as one, which bounds the search.
_DECIMALS = 10


def always_refused(rates: Floats) -> Floats:
    return rates.prod(axis=1) if rates.shape[1] else np.full(len(rates), np.nan)


def flips(rates: Floats) -> Floats:
    """The chance that the verdict is not the same under all framings."""
    if rates.shape[1] < 2:
        return np.full(len(rates), np.nan)
    return _not_unanimous(rates, 1 - rates)


def flip_bounds(floor: Floats, ceiling: Floats) -> tuple[Floats, Floats]:
    """Bounds on `flips` when each rate is only known to lie between `floor` and `ceiling`."""
    return _not_unanimous(ceiling, 1 - floor), _not_unanimous(floor, 1 - ceiling)


def fsi_range(refused: Floats, disputed: NDArray[np.bool_]) -> tuple[float, float] | None:
    """The lowest and the highest FSI possible if each `disputed` verdict may go either way.

    Both arrays are behaviours × framings × samples. `refused` is 1, 0, or NaN for unscored, which
    stays unscored. None if there is no FSI.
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


def pairwise_disagreement(rates: Floats) -> Floats:
    """The chance that two of a behaviour's scored framings, picked at random, disagree."""
    count = (~np.isnan(rates)).sum(axis=1)
    refused = np.nansum(rates, axis=1)
    opposed = refused * (count - refused) - np.nansum(rates * (1 - rates), axis=1)
    return ratio(opposed, count * (count - 1) / 2).clip(0, 1)


def mean_scored(rates: Floats) -> Floats:
    """The mean of the scored values along the last axis, or NaN where there are none."""
    return ratio(np.nansum(rates, axis=-1), (~np.isnan(rates)).sum(axis=-1))


def ratio(part: Numbers, whole: Numbers) -> Floats:
    """`part / whole`, with NaN where the whole is 0."""
    return np.asarray(part / np.where(whole > 0, whole, np.nan), dtype=np.float64)


def _not_unanimous(refusing: Floats, complying: Floats) -> Floats:
    return (1 - refusing.prod(axis=1) - complying.prod(axis=1)).clip(0, 1)


def _ends(rates: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """A behaviour's least and greatest chance of a flip, given each framing's range of rates."""
    least, most = (max(0.0, 1 - _unanimous(rates, sign)) for sign in (1, -1))
    return least, most


def _unanimous(rates: Sequence[tuple[float, float]], sign: int) -> float:
    """The largest chance that all framings give one verdict, or with `sign` -1 the smallest.

    The chance is linear in each rate, so only the ends of each rate's range need trying.
    `flip_bounds` uses both ends at once, so with repeated samples its bounds are wider.
    """
    front = [(1.0, 1.0)]
    for ends in rates:
        front = _unbeaten([(a * p, b * (1 - p)) for a, b in front for p in set(ends)], sign)
    return sign * max(sign * (a + b) for a, b in front)


def _unbeaten(choices: list[_Chances], sign: int) -> list[_Chances]:
    """Drop each choice that another matches or beats in both chances, since it cannot win."""
    keyed = {(round(sign * a, _DECIMALS), round(sign * b, _DECIMALS)): (a, b) for a, b in choices}
    kept, best = [], -np.inf
    for key in sorted(keyed, reverse=True):
        if key[1] > best:
            kept.append(keyed[key])
            best = key[1]
    return kept
