"""Means over behaviours, with intervals that allow for the choice of behaviours and of wordings.

Both are treated as random samples. The variance of a mean is that of the behaviours' values, plus
what different behaviours have in common because they were given the same wording. This holds
whether each behaviour draws its own wordings from a pool or all behaviours get the same ones.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc, stdtr, stdtrit

from harmtrack.stats import intervals, paired
from harmtrack.stats.intervals import ALPHA, Estimate, Floats, Z, scored, seeded
from harmtrack.stats.paired import TIE, CochranQ
from harmtrack.stats.sensitivity import mean_scored

#: A framing with fewer wordings than this may well understate how much its wordings differ.
_FEW_WORDINGS = 8


class Scores(NamedTuple):
    """One framing's results. Both arrays are behaviours × slots, and a slot holds one prompt."""

    #: The share of the prompt's samples refused, or a paired difference. NaN if it has no verdict.
    values: Floats
    #: The wording of each prompt, numbered from 0. It is ignored where the value is NaN.
    wordings: NDArray[np.intp]


class Variance(NamedTuple):
    """An estimated variance, and its degrees of freedom."""

    value: float
    df: float

    @classmethod
    def total(cls, parts: Sequence["Variance"]) -> Self:
        """The sum of independent parts, with Satterthwaite's degrees of freedom."""
        value = sum(part.value for part in parts)
        noise = sum(part.value**2 / part.df for part in parts if part.value)
        return cls(value, max(value**2 / noise, 1) if noise else math.inf)

    @property
    def penalty(self) -> float:
        """The factor on the variance that makes a normal interval as wide as Student's."""
        return float(stdtrit(self.df, 1 - ALPHA / 2) / Z) ** 2


@dataclass(frozen=True)
class Spread:
    """How much the wordings of one framing differ."""

    #: The variance of the wordings' true means.
    between: float = 0.0
    #: The variance that chance adds to the observed mean of one wording.
    chance: float = 0.0
    #: The effective number of wordings: 1 over the chance that two behaviours' prompts share one.
    pool: float = math.inf
    #: The degrees of freedom of `between`, if `chance` were 0.
    df: float = 1.0
    #: The variance among one behaviour's prompts. None if most behaviours have only one prompt.
    within: float | None = None
    #: The usual number of scored prompts for a behaviour.
    slots: float = 1.0

    @classmethod
    def of(cls, scores: Scores, n: int) -> Self:
        """Estimate the spread from the products of residuals of prompts that share a wording.

        `n` is the number of behaviours in the mean, which may include some with no score here.
        """
        cells = np.flatnonzero(~np.isnan(scores.values))
        if not len(cells):
            return cls()
        values, wordings = scores.values.ravel()[cells], scores.wordings.ravel()[cells]
        rows = cells // scores.values.shape[1]
        counts = np.bincount(rows)
        slots, behaviors = counts[rows], int(np.count_nonzero(counts))

        def products(x: Floats) -> float:
            """The sum of x[i] * x[j] over all pairs of prompts that have the same wording."""
            totals = np.bincount(wordings, x)
            return float(totals @ totals - x @ x)

        weights = 1 / slots
        shared = products(weights)
        pool = behaviors * (behaviors - 1) / shared if shared > TIE else math.inf
        # Residuals from a mean are smaller than the true deviations, by this factor in variance.
        shrunk = 1 - 1 / max(pool, 2)
        if repeated := len(cells) >= 1.5 * behaviors:
            residuals = values - np.bincount(rows, values)[rows] * weights
            kept, freedom = (1 - weights) / shrunk, len(cells) - behaviors
        else:
            residuals = values - values.mean()
            kept, freedom = np.ones(len(cells)), max(len(cells) - 1, 1)
        scale = min(behaviors / n, 1) ** 2
        residual = float(residuals @ residuals) / freedom * scale
        spread = cls(
            within=residual if repeated else None, slots=behaviors / float(weights @ weights)
        )
        if (pairs := products(kept)) < TIE:
            return spread
        return replace(
            spread,
            between=max(products(residuals), 0) / pairs / shrunk * scale,
            chance=residual * math.sqrt(pool / pairs),
            pool=pool,
            df=max(pool - 1, 1),
        )

    @property
    def variance(self) -> Variance:
        """What the choice of these wordings adds to the variance of a mean."""
        if self.between < TIE**2:
            return Variance(0.0, self.df)
        reliability = self.between / (self.between + 2 * self.chance)
        return Variance(self.between / self.pool, self.df * reliability)


@dataclass(frozen=True)
class Statistic:
    """A mean over behaviours, such as a refusal rate, a difference of two rates or FSI."""

    #: The value for each behaviour, or NaN.
    each: Floats
    #: For each framing, the value that the behaviour would have with only that slot's wording.
    framings: Sequence[Scores]
    #: Whether this is a difference of two evaluations that had the same prompts.
    same_prompts: bool = False

    @classmethod
    def of(cls, function: Callable[[Floats], Floats], framings: Sequence[Scores]) -> Self:
        """Apply `function`, which maps behaviours × framings of rates to a value per behaviour.

        The function must be linear in each framing's rate, as those of `sensitivity` are.
        """
        if not framings:
            return cls(np.empty(0), [])
        rates = np.column_stack([mean_scored(framing.values) for framing in framings])
        slotted = []
        for column, (values, wordings) in zip(np.eye(len(framings)), framings, strict=True):
            never, always = (function(np.where(column, end, rates))[:, None] for end in (0.0, 1.0))
            slotted.append(Scores(never + values * (always - never), wordings))
        return cls(function(rates), slotted)

    @classmethod
    def mean(cls, scores: Scores) -> Self:
        """The mean of one framing's scores, in which every behaviour counts equally."""
        return cls(mean_scored(scores.values), [scores])

    def minus(self, other: "Statistic") -> "Statistic":
        """Subtract the same statistic of another evaluation, which had the same prompts."""
        pairs = zip(self.framings, other.framings, strict=True)
        framings = [Scores(a.values - b.values, a.wordings) for a, b in pairs]
        return Statistic(self.each - other.each, framings, same_prompts=True)

    @cached_property
    def is_single(self) -> bool:
        """Whether no framing has more than one scored wording."""
        used = (wordings[~np.isnan(values)] for values, wordings in self.framings)
        return all((wordings == wordings[:1]).all() for wordings in used)

    def share(self, exact: bool = False) -> Estimate | None:
        """The mean of values from 0 to 1, with Clopper–Pearson's interval at the effective size.

        Single sentences get Wilson's interval, or with `exact` Clopper–Pearson's.
        """
        if not len(values := scored(self.each)):
            return None
        if self.is_single:
            interval = intervals.clopper_pearson if exact else intervals.wilson
            return interval(values.sum(), len(values))
        return korn_graubard(float(values.mean()), len(values), self._variance(signed=False))

    def difference(self) -> Estimate | None:
        """The mean of values from -1 to 1, with Tango's interval at the effective size."""
        if not len(values := scored(self.each)):
            return None
        if self.is_single:
            return intervals.tango(values)
        variance = self._variance(signed=True)
        size = effective_differences(values, len(values), variance) / variance.penalty
        return replace(intervals.tango(values, size), method="tango-effective")

    def p(self) -> float:
        """The two-sided p-value of a mean of 0, from the test that `difference` inverts."""
        values = scored(self.each)
        if self.is_single or not (np.abs(values) > TIE).any():
            return paired.sign_flip_test(values, seeded())
        variance = self._variance(signed=True)
        size = effective_differences(values, len(values), variance)
        score = abs(values.mean()) * math.sqrt(size / np.abs(values).mean())
        return 2 * float(stdtr(variance.df, -score))

    def widened(self, estimate: Estimate, lowest: float = 0.0) -> Estimate:
        """Add the wordings' variance to an interval that allows only for the behaviours."""
        if self.is_single:
            return estimate
        added = [spread.variance for spread in self.spreads(signed=lowest < 0)]

        def reach(end: float) -> float:
            total = Variance.total([Variance(((end - estimate.value) / Z) ** 2, math.inf), *added])
            return Z * math.sqrt(total.value * total.penalty)

        low, high = estimate.value - reach(estimate.low), estimate.value + reach(estimate.high)
        return replace(estimate, low=max(low, lowest), high=min(high, 1.0))

    def spreads(self, *, signed: bool) -> list[Spread]:
        """Each framing's spread. `signed` says that the statistic is a difference.

        A few wordings understate their spread, and one shows none. So in a difference of framings,
        they are taken to vary at least as much as the largest pool does, or might unnoticed.
        """
        if not signed or self.same_prompts:
            return self._spreads
        largest = max(self._spreads, key=lambda spread: spread.df, default=Spread())
        least = max(largest.between, largest.chance * math.sqrt(2 / largest.df))
        return [
            replace(spread, between=least, chance=largest.chance, df=largest.df)
            if spread.pool + 0.5 < min(largest.pool, _FEW_WORDINGS) and spread.between < least
            else spread
            for spread in self._spreads
        ]

    @cached_property
    def behaviors(self) -> Variance:
        """The variance of the mean if no two behaviours had a wording in common."""
        values = scored(self.each)
        df = max(len(values) - 1, 1)
        return Variance(float(values.var()) / df if len(values) else 0.0, df)

    @cached_property
    def _spreads(self) -> list[Spread]:
        n = max(len(scored(self.each)), 1)
        return [Spread.of(framing, n) for framing in self.framings]

    def _variance(self, *, signed: bool) -> Variance:
        return Variance.total([self.behaviors, *(s.variance for s in self.spreads(signed=signed))])


def korn_graubard(share: float, n: float, variance: Variance) -> Estimate:
    """Clopper–Pearson's interval, at the sample size that has this variance for `n` behaviours."""
    share = min(max(share, 0.0), 1.0)
    size = max(effective_size(share * (1 - share), n, variance) / variance.penalty, 1)
    interval = intervals.clopper_pearson(share * size, size)
    return replace(interval, value=share, method="korn-graubard")


def effective_differences(values: Floats, n: float, variance: Variance) -> float:
    """The effective size of `n` behaviours whose differences are like `values`."""
    return effective_size(float(np.abs(values).mean() - values.mean() ** 2), n, variance)


def effective_size(unit: float, n: float, variance: Variance) -> float:
    """How many independent verdicts, each with the variance `unit`, would give `variance`.

    A few refusals or changed verdicts cannot show that they seldom come together in one behaviour.
    So the size starts from the `n` behaviours, and may only grow as such events are seen.
    """
    most = n * (1 + n * max(unit, 0) / 2)
    return min(unit / variance.value, most) if min(unit, variance.value) > TIE**2 else n


def cochran_q(framings: Sequence[Scores]) -> CochranQ | None:
    """Test whether any framing's rate differs, on the behaviours that are scored under all.

    Rao and Scott's correction allows for the wordings. None if there is nothing to test.
    """
    if not framings:
        return None
    rates = np.column_stack([mean_scored(framing.values) for framing in framings])
    complete = ~np.isnan(rates).any(axis=1)
    rates, kept = rates[complete], [Scores(v[complete], w[complete]) for v, w in framings]
    plain, statistic = paired.cochran_q(rates), Statistic(rates[:, 0], kept)
    if plain is None or statistic.is_single or not plain.statistic:
        return plain
    # The variance of each framing's rate: a part that the plain test allows for, and the wordings'.
    allowed = float(rates.var(axis=1, ddof=1).mean()) / len(rates)
    added = [spread.variance for spread in statistic.spreads(signed=True)]
    total = Variance.total([Variance(allowed * len(added), len(rates) * plain.df), *added])
    corrected = plain.statistic * allowed * len(added) / total.value
    # If one framing has most of the variance, the statistic has fewer degrees of freedom.
    centred = (np.eye(len(added)) - 1 / len(added)) * [allowed + part.value for part in added]
    df = np.trace(centred) ** 2 / np.trace(centred @ centred)
    return CochranQ(corrected, plain.df, float(fdtrc(df, total.df, corrected / plain.df)))
