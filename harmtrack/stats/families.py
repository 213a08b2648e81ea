"""Refusal rates of families of wordings, with intervals that allow for the choice of wordings.

A family is a set of wordings of one way of asking. Arrays are behaviours × wordings, and hold the
share of samples refused, or NaN. Behaviours and wordings are both treated as random samples.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import stdtr, stdtrit

from harmtrack.stats.intervals import ALPHA, Estimate, Floats, clopper_pearson, scored, tango
from harmtrack.stats.paired import TIE, sign_flip_test
from harmtrack.stats.sensitivity import mean_scored

#: A part of a variance, and its degrees of freedom.
Term = tuple[float, float]


@dataclass(frozen=True)
class Spread:
    """The mean of the wordings' rates, and its two-way analysis of variance.

    There are `n` behaviours and `k` wordings. With nothing unscored, each of the last three fields
    is the ANOVA mean square of that source of variance, divided by n·k.
    """

    mean: float
    n: int
    k: int
    behaviors: float
    wordings: float
    residual: float

    @classmethod
    def of(cls, rates: Floats) -> Self:
        """Analyse `rates`, less rows and columns with no verdict. It needs at least one verdict."""
        known = ~np.isnan(rates)
        rates = rates[known.any(axis=1)][:, known.any(axis=0)]
        (n, k), counts = rates.shape, (~np.isnan(rates)).sum(axis=0)
        means = np.nanmean(rates, axis=0)
        residuals = rates - means - mean_scored(rates - means)[:, None]
        mean_square = np.nansum(residuals**2) / max(counts.sum() - n - k + 1, 1)
        return cls(
            mean=float(means.mean()),
            n=n,
            k=k,
            behaviors=_variance_of_total(_contributions(rates)),
            wordings=_variance_of_total((means - means.mean()) / k),
            residual=float(mean_square * (1 / counts).sum() / k**2),
        )

    @property
    def wording_term(self) -> Term:
        """The variance that sampling the wordings adds, beyond that of sampling the behaviours."""
        added = max(self.wordings - self.residual, 0.0)
        noise = self.wordings**2 + self.residual**2 / max(self.n - 1, 1)
        return added, (self.k - 1) * added**2 / noise if added else 1

    def rate(self) -> Estimate:
        behaviors = max(self.behaviors, self.residual), self.n - 1
        return effective_interval(self.mean, self.n, [behaviors, self.wording_term])

    def grown(self, *, behaviors: int = 1, wordings: int = 1) -> Self:
        """The spread expected if the numbers of behaviours and wordings grew by these factors."""
        residual = self.residual / (behaviors * wordings)
        return replace(
            self,
            n=self.n * behaviors,
            k=self.k * wordings,
            behaviors=max(self.behaviors - self.residual, 0) / behaviors + residual,
            wordings=max(self.wordings - self.residual, 0) / wordings + residual,
            residual=residual,
        )


@dataclass(frozen=True)
class DifferenceTest:
    estimate: Estimate
    p: float


def between_families(a: Floats, b: Floats, rng: np.random.Generator) -> DifferenceTest | None:
    """Test the rate of family `a` minus that of family `b`, on the behaviours scored in both."""
    each = mean_scored(a) - mean_scored(b)
    if not (both := ~np.isnan(each)).any():
        return None
    first, second = Spread.of(a[both]), Spread.of(b[both])
    behaviors = _variance_of_total(_contributions(a[both]) - _contributions(b[both])), first.n - 1
    terms = [behaviors, *_wording_terms(first, second)]
    return _t_test(first.mean - second.mean, terms, each[both], rng)


def within_family(a: Floats, b: Floats, rng: np.random.Generator) -> DifferenceTest | None:
    """Test `a` minus `b` where both have the same wordings, as when comparing two models."""
    if not len(each := scored(mean_scored(a - b))):
        return None
    spread = Spread.of(a - b)
    terms = [(max(spread.behaviors, spread.residual), spread.n - 1), spread.wording_term]
    return _t_test(spread.mean, terms, each, rng)


def effective_interval(share: float, n: int, terms: Sequence[Term]) -> Estimate:
    """Korn and Graubard's interval: Clopper–Pearson's, at the sample size that `terms` imply.

    That size is capped at the `n` behaviours, so the interval does not collapse at 0 or 1.
    """
    share, (variance, df) = min(max(share, 0.0), 1.0), _pooled(terms)
    size = float(n)
    if variance > TIE**2 and 0 < share < 1:
        penalty = (_t(max(n - 1, 1)) / _t(df)) ** 2
        size = min(max(share * (1 - share) / variance * penalty, 1), n)
    return replace(clopper_pearson(share * size, size), value=share, method="korn-graubard")


def jackknife(left_out: Sequence[float]) -> Term:
    """The variance due to a family's wordings, from a statistic with each one left out in turn."""
    values = scored(np.asarray(left_out))
    k = len(values)
    return (float((k - 1) * values.var()), k - 1) if k > 1 else (0.0, 1)


def _wording_terms(*families: Spread) -> list[Term]:
    """The variance that the choice of wordings adds to the difference between two families.

    A few wordings understate it, so the smaller family's are assumed to vary at least as much as
    the larger family's.
    """
    few, many = sorted(families, key=lambda spread: spread.k)
    variance, df = many.wording_term
    borrowed = variance * many.k / few.k
    if few.k < many.k and borrowed > few.wording_term[0]:
        return [(variance + borrowed, df)]
    return [few.wording_term, many.wording_term]


def _t_test(
    value: float, terms: list[Term], each: Floats, rng: np.random.Generator
) -> DifferenceTest:
    """A t test of `value`. `each` holds the difference for each behaviour.

    A t test is overconfident where few behaviours differ. So the interval is at least as wide as
    Tango's, and the p-value at least that of the sign-flip test.
    """
    variance, df = _pooled(terms)
    reach, fixed = _t(df) * math.sqrt(variance), tango(each)
    p = 2 * float(stdtr(df, -abs(value) / math.sqrt(variance))) if variance > TIE**2 else 0.0
    low, high = max(min(value - reach, fixed.low), -1), min(max(value + reach, fixed.high), 1)
    return DifferenceTest(
        Estimate(value, low, high, "satterthwaite"), max(p, sign_flip_test(each, rng))
    )


def _pooled(terms: Sequence[Term]) -> Term:
    """The sum of the variances, with Satterthwaite's degrees of freedom."""
    total = sum(variance for variance, _ in terms)
    noise = sum(variance**2 / df for variance, df in terms if variance and df)
    return total, max(total**2 / noise, 1) if noise else 1


def _contributions(rates: Floats) -> Floats:
    """How far each behaviour moves the mean of the wordings' rates."""
    rates = rates[:, ~np.isnan(rates).all(axis=0)]
    deviations = (rates - np.nanmean(rates, axis=0)) / (~np.isnan(rates)).sum(axis=0)
    return np.nansum(deviations, axis=1) / rates.shape[1]


def _variance_of_total(deviations: Floats) -> float:
    return float((deviations**2).sum() * len(deviations) / max(len(deviations) - 1, 1))


def _t(df: float) -> float:
    return float(stdtrit(df, 1 - ALPHA / 2))
