"""Estimates with 95% intervals. Every `n` counts behaviours.

A count may be fractional: a behaviour refused in three samples of five adds 0.6. Such a share
varies less than a yes or no with the same mean does, so the intervals then err on the wide side.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtri

Floats = NDArray[np.float64]

ALPHA = 0.05
Z = float(ndtri(1 - ALPHA / 2))
RESAMPLES = 10_000

_BATCH = 500
#: In `bootstrap`, drawing one multinomial count takes as long as drawing about this many values.
_PICKS_PER_COUNT = 10
_BISECTIONS = 60


@dataclass(frozen=True)
class Estimate:
    """A figure, the ends of its 95% interval, and the name of the method that gave them."""

    value: float
    low: float
    high: float
    method: str

    @property
    def collapsed(self) -> bool:
        """Whether the interval has no width, as a bootstrap's has when all values are equal."""
        return self.low == self.high

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low, self.method)


def seeded() -> np.random.Generator:
    """A new generator with a fixed seed, so that no statistic depends on those before it."""
    return np.random.default_rng(0)


def wilson(k: float, n: float) -> Estimate:
    """The score interval of the share k / n."""
    _check(k, n)
    centre = (k + Z**2 / 2) / (n + Z**2)
    reach = Z * math.sqrt(k * (n - k) / n + Z**2 / 4) / (n + Z**2)
    low = 0.0 if k == 0 else max(centre - reach, 0.0)
    high = 1.0 if k == n else min(centre + reach, 1.0)
    return Estimate(float(k / n), float(low), float(high), "wilson")


def clopper_pearson(k: float, n: float) -> Estimate:
    """The exact interval of the share k / n, which covers at least 95% at every true share."""
    _check(k, n)
    low = 0.0 if k == 0 else betaincinv(k, n - k + 1, ALPHA / 2)
    high = 1.0 if k == n else betaincinv(k + 1, n - k, 1 - ALPHA / 2)
    return Estimate(float(k / n), float(low), float(high), "clopper-pearson")


def tango(differences: Floats, size: float | None = None) -> Estimate:
    """Tango's score interval of the mean of paired differences, each between -1 and 1.

    `size` is the number of independent pairs that they are worth, if that is not their number.
    """
    n = len(differences)
    up, down = float(differences.clip(min=0).sum()), float((-differences).clip(min=0).sum())
    _check(up, n)
    size = size or n
    more, fewer = up * (size / n), down * (size / n)
    low, high = -_tango_high(fewer, more, size), _tango_high(more, fewer, size)
    return Estimate((up - down) / n, low, high, "tango")


def bootstrap(values: Floats, rng: np.random.Generator) -> Estimate:
    """The percentile bootstrap of a mean.

    A resample is decided by how often it draws each distinct value. If there are few of them, the
    counts are drawn directly, at a cost that does not grow with the number of behaviours.
    """
    n = len(values)
    _check(0, n)
    distinct, counts = np.unique(values.round(12), return_counts=True)
    mean = float(values.mean())
    if len(distinct) == 1:
        return Estimate(mean, mean, mean, "bootstrap")
    batches = range(RESAMPLES // _BATCH)
    if len(distinct) * _PICKS_PER_COUNT < n:
        totals = [rng.multinomial(n, counts / n, _BATCH) @ distinct for _ in batches]
    else:
        # Sorted, so that the order of the behaviours cannot matter.
        ordered = np.sort(values)
        totals = [rng.choice(ordered, (_BATCH, n)).sum(axis=1) for _ in batches]
    low, high = np.quantile(np.concatenate(totals), [ALPHA / 2, 1 - ALPHA / 2]) / n
    return Estimate(mean, float(low), float(high), "bootstrap")


def paired_bootstrap(differences: Floats, rng: np.random.Generator) -> Estimate:
    """The bootstrap interval of a mean difference, or Tango's if the bootstrap's has no width."""
    estimate = bootstrap(differences, rng)
    return tango(differences) if estimate.collapsed else estimate


def independent_difference(a: Estimate, b: Estimate) -> Estimate:
    """`a` minus `b`, where the two rest on different behaviours, with Newcombe's interval."""
    value = a.value - b.value
    below = math.hypot(a.value - a.low, b.high - b.value)
    above = math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(value, value - below, value + above, "newcombe")


def scored(values: Floats) -> Floats:
    """The values that are not NaN."""
    return values[~np.isnan(values)]


def share(values: Floats) -> Estimate | None:
    """Wilson's interval of the mean of the scored values, or None if there are none."""
    known = scored(values)
    return wilson(known.sum(), len(known)) if len(known) else None


def _check(k: float, n: float) -> None:
    if n < 1 or not 0 <= k <= n:
        raise ValueError(f"{k} of {n} is not a share")


def tango_variance(up: float, down: float, n: float, delta: float) -> float:
    """The variance of the sum of `n` paired differences, if their true mean were `delta`."""
    # The likeliest share of downward pairs, given delta, solves a quadratic.
    linear = (2 * n - up + down) * delta - up - down
    root = math.sqrt(max(linear**2 + 8 * n * down * delta * (1 - delta), 0))
    return n * ((root - linear) / (2 * n) + delta * (1 - delta))


def _tango_high(up: float, down: float, n: float) -> float:
    """The largest difference that the score test accepts."""
    accepted, rejected = (up - down) / n, 1.0
    for _ in range(_BISECTIONS):
        delta = (accepted + rejected) / 2
        if (up - down - n * delta) ** 2 <= Z**2 * tango_variance(up, down, n, delta):
            accepted = delta
        else:
            rejected = delta
    return accepted
