"""Sampling some behaviours more often than the rest, and weighting the results to undo that.

A behaviour is favoured if one of its responses is disputed, or is flagged as harmful. A labelled
response is weighted by the inverse of its chance of a label, and intervals use Kish's effective
sample size in place of the number of responses. With equal chances, every figure is unweighted.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harmtrack.stats.agreement import agreement, kappa_estimate
from harmtrack.stats.intervals import Estimate, Floats, seeded

#: The share of a sheet that is reserved for favoured behaviours. The rest is drawn from all
#: behaviours alike, since a judge may be wrong on any of them.
_SET_ASIDE = 0.25


def favouring(favoured: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """An order for shuffled behaviours in which the `favoured` ones tend to come earlier.

    Favoured and other behaviours each keep their order and are spread evenly, so labelling that
    stops anywhere covers a simple random sample of each. Random offsets hide which is which.
    """
    share = _SET_ASIDE + (1 - _SET_ASIDE) * favoured.mean()
    rank = np.where(favoured, favoured.cumsum(), (~favoured).cumsum())
    place = (rank - rng.random(len(favoured))) / np.where(favoured, share, 1 - share)
    return np.argsort(place, kind="stable")


def strata(keys: pd.Index, favoured: Iterable[Collection[str]]) -> NDArray[np.intp]:
    """Number each behaviour's stratum: a group that had equal chances of being drawn on any sheet.

    `favoured` has, for each sheet, the behaviours that were favoured when the sheet was drawn. A
    stratum's labelled behaviours are a simple random sample of the stratum, however the sheets
    overlap and however far each was filled in.
    """
    numbers = np.zeros(len(keys), dtype=np.intp)
    for chosen in favoured:
        numbers = np.unique(2 * numbers + keys.isin(chosen), return_inverse=True)[1]
    return numbers


def chance(labelled: pd.Series, stratum: pd.Series) -> pd.Series:
    """Each response's chance of a label: the share of its stratum that has one."""
    return labelled.groupby(stratum).transform("mean")


def weighted_share(
    hits: pd.Series, chance: pd.Series, interval: Callable[..., Estimate]
) -> Estimate | None:
    """The weighted share of `hits`, None if empty. `interval` takes a count and a total."""
    if hits.empty:
        return None
    if chance.nunique() == 1:
        return interval(int(hits.sum()), len(hits))
    misses, count = _effective_counts(hits.astype(int), chance, kinds=2)
    estimate = interval(count, count + misses)
    return replace(estimate, method=f"weighted-{estimate.method}")


def weighted_kappa(a: pd.Series, b: pd.Series, chance: pd.Series) -> Estimate | None:
    """The weighted κ of two series of 1 and 0. None if both are all 1, or both are all 0."""
    unweighted = agreement(a, b, seeded()).kappa
    if unweighted is None or chance.nunique() == 1:
        return unweighted
    cells = _effective_counts((3 - a - 2 * b).astype(int), chance, kinds=4)
    return replace(kappa_estimate(cells, seeded()), method="weighted-jeffreys")


def _effective_counts(kind: pd.Series, chance: pd.Series, kinds: int) -> Floats:
    weights = 1 / chance.to_numpy(float)
    scale = weights.sum() / np.square(weights).sum()
    return np.asarray(np.bincount(kind, weights * scale, kinds), dtype=np.float64)
