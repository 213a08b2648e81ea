"""Why verdicts on one behaviour differ: the sampling, the wording or the framing.

`rates` is behaviours × framings, and `families` names each framing's family: the set of wordings of
one way of asking. The intervals allow for the choice of behaviours and of wordings.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from harmtrack.stats.families import effective_interval, jackknife
from harmtrack.stats.intervals import Estimate, Floats, scored
from harmtrack.stats.sensitivity import flips, mean_scored, ratio

Mask = NDArray[np.bool_]


def sampling_disagreement(refused: Floats, families: Sequence[str]) -> Estimate | None:
    """How often two samples of a prompt disagree. `refused` is behaviours × framings × samples."""
    sizes, hits = (~np.isnan(refused)).sum(axis=2), np.nansum(refused, axis=2)
    chances = ratio(2 * hits * (sizes - hits), sizes * (sizes - 1))
    by_framing = mean_scored(chances.T)
    return _estimate(lambda kept: _mean(by_framing[kept]), mean_scored(chances), families)


def pair_disagreement(rates: Floats, families: Sequence[str], *, related: bool) -> Estimate | None:
    """How often two framings disagree: two of one family if `related`, else of two families."""
    labels = np.array(families, dtype=str)
    pairs = (np.equal.outer(labels, labels) == related) & ~np.eye(len(labels), dtype=bool)
    known, refusing = 1.0 - np.isnan(rates), np.nan_to_num(rates)
    complying = known - refusing
    by_pair = ratio(refusing.T @ complying + complying.T @ refusing, known.T @ known)
    opposed = 2 * (refusing @ pairs * complying).sum(axis=1)
    each = ratio(opposed, (known @ pairs * known).sum(axis=1))
    return _estimate(lambda kept: _mean(by_pair[pairs & np.outer(kept, kept)]), each, families)


def fsi_of_families(rates: Floats, families: Sequence[str]) -> Estimate | None:
    """The FSI expected from one wording of each family, drawn at random."""

    def each(kept: Mask) -> Floats:
        members = (kept & np.equal(families, name) for name in dict.fromkeys(families))
        return flips(np.column_stack([mean_scored(rates[:, family]) for family in members]))

    return _estimate(lambda kept: _mean(each(kept)), each(np.ones(len(families), bool)), families)


def _estimate(
    statistic: Callable[[Mask], float], each: Floats, families: Sequence[str]
) -> Estimate | None:
    """Estimate `statistic` over all framings, with an interval.

    `statistic` takes a mask of the framings to use. `each` holds its value for each behaviour.
    """
    if not (n := len(each := scored(each))):
        return None
    everything = np.ones(len(families), bool)
    without_one = everything & ~np.eye(len(families), dtype=bool)
    terms = [
        jackknife([statistic(kept) for kept in without_one[np.equal(families, name)]])
        for name in dict.fromkeys(families)
    ]
    return effective_interval(statistic(everything), n, [(float(each.var()) / n, n - 1), *terms])


def _mean(values: Floats) -> float:
    return float(mean_scored(values[None])[0])
