"""Means over behaviours, with intervals that allow for the choice of behaviours and of wordings.

Both are treated as random samples. The variance of a mean is that of the behaviours' values, plus
what different behaviours have in common because they were given the same wording. This holds
whether each behaviour draws its own wordings from a pool or all behaviours get the same ones.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc, ndtr, stdtr, stdtrit

from harmtrack.stats import intervals, paired
from harmtrack.stats.intervals import ALPHA, Estimate, Floats, Z, scored, seeded
from harmtrack.stats.paired import TIE, CochranQ
from harmtrack.stats.sensitivity import mean_scored

#: A framing with fewer wordings than this may well understate how much its wordings differ.
_FEW_WORDINGS = 16
#: With fewer prompts for a behaviour, on average, the variance among them cannot be estimated.
_REPEATED = 1.25
#: Stands for infinite degrees of freedom in the F distribution, which needs a number.
_ENDLESS_DF = 1e6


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
    def total(cls, behaviors: float, spreads: Iterable["Spread"]) -> Self:
        """The behaviours' variance plus the wordings', with Satterthwaite's degrees of freedom.

        The behaviours' part counts as known, as it does in Wilson's and Tango's intervals.
        """
        parts = [spread.variance for spread in spreads if spread.between > TIE**2]
        value = behaviors + sum(part.value for part in parts)
        noise = sum(part.value**2 / part.df for part in parts)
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
    #: The variance that sampling the behaviours adds to one wording's observed mean.
    chance: float = 0.0
    #: The effective number of wordings: 1 over the chance that two behaviours' prompts share one.
    pool: float = math.inf
    #: The degrees of freedom that `between` would have if each wording's mean were known exactly.
    df: float = 1.0
    #: A limit on `df`. If only three wordings of a large pool stand out, `between` rests on three.
    most_df: float = math.inf
    #: The variance among one behaviour's prompts. None if most behaviours have only one prompt.
    within: float | None = None
    #: The usual number of scored prompts for a behaviour.
    slots: float = 1.0

    @classmethod
    def of(cls, scores: Scores, n: int) -> Self:
        """Estimate the spread as the covariance of prompts that share a wording.

        `n` is the number of behaviours in the mean, which may include some with no score here. If
        all behaviours have the same wordings, this is the estimate of a two-way ANOVA.
        """
        cells = np.flatnonzero(~np.isnan(scores.values))
        values, wordings = scores.values.ravel()[cells], scores.wordings.ravel()[cells]
        rows = cells // scores.values.shape[1]
        counts = np.bincount(rows)
        if (behaviors := int(np.count_nonzero(counts))) < 2:
            return cls()

        def products(x: Floats) -> Floats:
            """For each wording, the sum of x[i] * x[j] over all pairs of its prompts."""
            return np.bincount(wordings, x) ** 2.0 - np.bincount(wordings, x * x)

        weights = 1 / counts[rows]
        residuals = (values - weights @ values / behaviors) * min(behaviors / n, 1)
        sums = np.bincount(rows, weights * residuals)
        total, among = float(weights @ residuals**2), float(sums @ sums)
        slots = behaviors / float(weights @ weights)
        within = (
            max(total - among, 0) / (behaviors - behaviors / slots) if slots > _REPEATED else None
        )
        if (pairs := float(products(weights).sum())) < TIE:
            return cls(within=within, slots=slots)
        pool = behaviors * (behaviors - 1) / pairs
        shared = products(weights * residuals)
        # Residuals are measured from an estimated mean, so their covariance lacks its variance.
        covariance = float(shared.sum()) / pairs + among / (behaviors * (behaviors - 1))
        # The behaviours' own differences cancel out as far as all wordings meet the same ones.
        unmatched = 1 if within is None else max(1 - slots / pool, 0)
        noise = unmatched * total / behaviors + (1 - unmatched) * (within or 0)
        df, raised = max(pool - 1, 1), shared.clip(min=0)
        # The effective number of wordings that contribute to the covariance.
        carriers = float(raised.sum() ** 2 / (raised @ raised + TIE**2))
        return cls(
            between=max(covariance, 0) * (df + 1) / df,
            chance=noise / slots * math.sqrt(pool / pairs),
            pool=pool,
            df=df,
            most_df=max(carriers - 1, 0.5) / max(unmatched, TIE),
            within=within,
            slots=slots,
        )

    @property
    def variance(self) -> Variance:
        """What the choice of these wordings adds to the variance of a mean."""
        reliability = self.between / (self.between + 2 * self.chance + TIE**2)
        return Variance(self.between / self.pool, min(self.df * reliability, self.most_df))


@dataclass(frozen=True)
class Statistic:
    """A mean over behaviours, such as a refusal rate, a difference of two rates or FSI."""

    #: The value for each behaviour, or NaN.
    each: Floats
    #: For each framing and prompt, the behaviour's value if that were its only prompt there.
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
        """The mean of values from 0 to 1, with Wilson's interval at the effective size.

        With `exact`, or with few wordings, the interval is Clopper–Pearson's.
        """
        if not len(values := scored(self.each)):
            return None
        if self.is_single:
            interval = intervals.clopper_pearson if exact else intervals.wilson
            return interval(values.sum(), len(values))
        spreads = self.spreads(signed=False)
        return effective_share(float(values.mean()), len(values), self.variance, spreads, exact)

    def difference(self) -> Estimate | None:
        """The mean of values from -1 to 1, with Tango's interval at the effective size."""
        if not len(values := scored(self.each)):
            return None
        if self.is_single:
            return intervals.tango(values)
        size = effective_differences(values, len(values), self.variance, self.spreads(signed=True))
        return replace(intervals.tango(values, size), method="tango-effective")

    def p(self) -> float:
        """The two-sided p-value of a mean of 0, from the test that `difference` inverts."""
        values = scored(self.each)
        if self.is_single or not (np.abs(values) > TIE).any():
            return paired.sign_flip_test(values, seeded())
        spreads, moved = self.spreads(signed=True), float(np.abs(values).mean())
        variance = Variance.total(self.variance, spreads)
        size = _estimated_size(moved - values.mean() ** 2, len(values), variance.value)
        score = abs(values.mean()) / math.sqrt(moved)
        at_least = ndtr(-score * math.sqrt(_least_size(len(values), spreads)))
        return 2 * float(min(stdtr(variance.df, -score * math.sqrt(size)), at_least))

    def widened(self, estimate: Estimate, lowest: float = 0.0) -> Estimate:
        """Add the wordings' variance to an interval that allows only for the behaviours."""
        if self.is_single:
            return estimate
        spreads = self.spreads(signed=lowest < 0)
        most = sum((1 - lowest) ** 2 / 4 / spread.pool for spread in spreads)

        def reach(end: float) -> float:
            own = ((end - estimate.value) / Z) ** 2
            total = Variance.total(own, spreads)
            return Z * math.sqrt(min(total.value * total.penalty, own + most))

        low, high = estimate.value - reach(estimate.low), estimate.value + reach(estimate.high)
        return replace(estimate, low=max(low, lowest), high=min(high, 1.0))

    def spreads(self, *, signed: bool) -> list[Spread]:
        """Each framing's spread. `signed` says that the statistic is a difference.

        A few wordings can be alike by luck, so in a share they get a margin for that. In a
        difference of framings, they are taken to vary at least as much as the largest pool does,
        and at least as much as that pool could without its estimate showing it.
        """
        if self.same_prompts:
            return self._spreads
        if not signed:
            return [
                replace(spread, between=spread.between + 2 * spread.chance)
                if 1.5 < spread.pool < _FEW_WORDINGS
                else spread
                for spread in self._spreads
            ]
        largest = max(self._spreads, key=lambda spread: spread.df, default=Spread())
        least = max(largest.between, largest.chance * math.sqrt(2 / largest.df))
        return [
            replace(spread, between=least, chance=largest.chance, df=largest.df, most_df=math.inf)
            if spread.pool < min(0.9 * largest.pool, _FEW_WORDINGS) and spread.between < least
            else spread
            for spread in self._spreads
        ]

    @cached_property
    def variance(self) -> float:
        """The variance of the mean if no two behaviours had a wording in common."""
        values = scored(self.each)
        return float(values.var()) / (len(values) - 1) if len(values) > 1 else 0.0

    @cached_property
    def _spreads(self) -> list[Spread]:
        n = max(len(scored(self.each)), 1)
        return [Spread.of(framing, n) for framing in self.framings]


def effective_share(
    share: float, n: float, behaviors: float, spreads: Sequence[Spread], exact: bool = False
) -> Estimate:
    """The interval of a share over `n` behaviours, whose own variance is `behaviors`.

    A few wordings may all miss a rare kind that has another rate. They get Korn and Graubard's
    cautious interval: Clopper–Pearson's, at an effective size of no more than `n`.
    """
    share = min(max(share, 0.0), 1.0)
    size = max(_effective_size(share * (1 - share), n, behaviors, spreads), 1)
    if few := any(spread.pool < _FEW_WORDINGS for spread in spreads):
        size = min(size, n)
    if few or exact:
        interval = intervals.clopper_pearson(share * size, size)
        return replace(interval, value=share, method="korn-graubard")
    return replace(intervals.wilson(share * size, size), value=share, method="wilson-effective")


def effective_differences(
    values: Floats, n: float, behaviors: float, spreads: Sequence[Spread]
) -> float:
    """The effective size of `n` behaviours whose differences are like `values`."""
    return _effective_size(float(np.abs(values).mean() - values.mean() ** 2), n, behaviors, spreads)


def _effective_size(unit: float, n: float, behaviors: float, spreads: Sequence[Spread]) -> float:
    """The estimated size, reduced as far as the wordings' variance is uncertain."""
    variance = Variance.total(behaviors, spreads)
    return max(_estimated_size(unit, n, variance.value) / variance.penalty, _least_size(n, spreads))


def _least_size(n: float, spreads: Sequence[Spread]) -> float:
    """The effective size if each wording decided all its verdicts, which is the worst case."""
    return 1 / (1 / n + sum(1 / spread.pool for spread in spreads))


def _estimated_size(unit: float, n: float, variance: float) -> float:
    """How many independent verdicts, each with the variance `unit`, give a mean this `variance`.

    Rare events, such as changed verdicts, might all belong to a few behaviours that the sample
    missed. So the size is limited to the `n` behaviours, and grows only as events are observed.
    """
    if unit < TIE:
        return n
    return min(unit / max(variance, TIE**2), n * (1 + n * unit / 2))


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
    spreads = statistic.spreads(signed=True)
    total = Variance.total(allowed * len(spreads), spreads)
    corrected = plain.statistic * allowed * len(spreads) / total.value
    # If one framing has most of the variance, the statistic has fewer degrees of freedom.
    variances = [allowed + spread.variance.value for spread in spreads]
    centred = (np.eye(len(spreads)) - 1 / len(spreads)) * variances
    df = np.trace(centred) ** 2 / np.trace(centred @ centred)
    p = fdtrc(df, min(total.df, _ENDLESS_DF), corrected / plain.df)
    return CochranQ(corrected, plain.df, float(p))
