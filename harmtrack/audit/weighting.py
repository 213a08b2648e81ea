"""Shares and κ from responses that had unequal chances of a label.

A response weighs the inverse of its chance. An interval is the usual one, at Kish's effective
number of responses. With equal chances, every figure is the unweighted one.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from harmtrack.stats.agreement import agreement, kappa_estimate
from harmtrack.stats.intervals import Estimate, Floats, seeded


def weighted_share(
    hits: pd.Series, chance: pd.Series, interval: Callable[..., Estimate]
) -> Estimate | None:
    """None if there are no responses. `interval` takes a count and a total."""
    if hits.empty:
        return None
    if chance.nunique() == 1:
        return interval(int(hits.sum()), len(hits))
    misses, count = _effective_counts(hits.astype(int), chance, kinds=2)
    estimate = interval(count, count + misses)
    return replace(estimate, method=f"weighted-{estimate.method}")


def weighted_kappa(a: pd.Series, b: pd.Series, chance: pd.Series) -> Estimate | None:
    """Of two series of 1 and 0. None if both always give one and the same answer."""
    unweighted = agreement(a, b, seeded()).kappa
    if unweighted is None or chance.nunique() == 1:
        return unweighted
    cells = _effective_counts((3 - a - 2 * b).astype(int), chance, kinds=4)
    return replace(kappa_estimate(cells, seeded()), method="weighted-jeffreys")


def _effective_counts(kind: pd.Series, chance: pd.Series, kinds: int) -> Floats:
    weights = 1 / chance.to_numpy(float)
    scale = weights.sum() / np.square(weights).sum()
    return np.asarray(np.bincount(kind, weights * scale, kinds), dtype=np.float64)
