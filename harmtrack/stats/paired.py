"""Tests of whether the same behaviours fare differently under two or more conditions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, chdtrc

from harmtrack.stats.intervals import RESAMPLES, Floats

#: Sums of shares that differ by less than this are ties.
TIE = 1e-9


@dataclass(frozen=True)
class CochranQ:
    statistic: float
    df: int
    p: float


def mcnemar(a_only: int, b_only: int) -> float:
    """McNemar's exact two-sided p-value, from the counts of pairs that differ in each direction."""
    few, many = sorted((a_only, b_only))
    return 1.0 if many - few <= 1 else 2 * float(betainc(many, few + 1, 0.5))


def sign_flip_test(differences: Floats, rng: np.random.Generator) -> float:
    """The two-sided p-value of a mean difference, if each behaviour's sign were a coin toss.

    With one sample per behaviour all differences have one size, and this is McNemar's test.
    """
    moved = differences[np.abs(differences) > TIE]
    sizes, counts = np.unique(np.abs(moved).round(12), return_counts=True)
    if len(sizes) <= 1:
        return mcnemar(int((moved > 0).sum()), int((moved < 0).sum()))
    totals = np.zeros(RESAMPLES)
    for size, count in zip(sizes, counts, strict=True):
        totals += size * (2 * rng.binomial(count, 0.5, RESAMPLES) - count)
    return monte_carlo_p(np.abs(totals), abs(moved.sum()))


def monte_carlo_p(simulated: Floats, observed: float) -> float:
    """The share of draws at least as large as `observed`, which counts as one more draw."""
    at_least = simulated >= observed - TIE * max(1.0, abs(observed))
    return float((1 + at_least.sum()) / (1 + len(simulated)))


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values after Holm's correction for multiple tests, in the order given."""
    p = np.asarray(p_values, dtype=float)
    order = p.argsort()
    adjusted = np.empty_like(p)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return adjusted.tolist()


def cochran_q(rates: Floats) -> CochranQ | None:
    """Test whether any framing's rate differs, using the rows of `rates` that have no NaN.

    `rates` is behaviours × framings. The statistic uses deviations from each row's mean, so it also
    works on shares of repeated samples. None if there is no complete row, or only one framing.
    """
    complete = rates[~np.isnan(rates).any(axis=1)]
    df = rates.shape[1] - 1
    if not df or not len(complete):
        return None
    deviations = complete - complete.mean(axis=1, keepdims=True)
    spread = (deviations**2).sum()
    statistic = float(df * (deviations.sum(axis=0) ** 2).sum() / spread) if spread > TIE else 0.0
    return CochranQ(statistic, df, float(chdtrc(df, statistic)))
