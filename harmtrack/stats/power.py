"""The power of the exact two-sided McNemar test, and of an interval against a threshold.

`discordance` is the share of behaviours whose verdict flips in either direction, and `shift` is the
net change in the refusal rate. If `shift` is given as larger than `discordance`, the discordance is
raised to equal it, with all flips going one way.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from harmtrack.stats.intervals import Z, scored, tango_variance
from harmtrack.stats.wordings import (
    Spread,
    Statistic,
    Variance,
    effective_differences,
    effective_share,
)

MOST_BEHAVIORS = 10_000_000

_MOST_WORDINGS = 100
_PROBABLY = 0.8
_NEGLIGIBLE = 1e-12
_SHIFT_STEPS = 10_000


class Needed(NamedTuple):
    """Two ways to decide a check, each enough alone. None where no number would do."""

    #: The number of behaviours in all.
    behaviors: int | None
    #: The number of wordings for each behaviour.
    wordings: int | None


def mcnemar_power(n: int, discordance: float, shift: float, alpha: float) -> float:
    """The chance that the test on `n` behaviours rejects at level `alpha`."""
    from scipy.stats import binom  # It takes half a second to import.

    discordance = max(discordance, shift)
    if discordance == 0:
        return 0.0
    fewest, most = binom.interval(1 - _NEGLIGIBLE, n, discordance)
    flips = np.arange(fewest, most + 1)
    # The test rejects when the rarer direction has at most `critical` of the flips.
    critical = binom.ppf(alpha / 2, flips, 0.5)
    critical -= binom.cdf(critical, flips, 0.5) > alpha / 2
    against = (discordance - shift) / (2 * discordance)
    rejects = binom.cdf(critical, flips, against) + binom.cdf(critical, flips, 1 - against)
    return min(float(binom.pmf(flips, n, discordance) @ rejects), 1.0)


def smallest_shift(n: int, discordance: float, power: float, alpha: float) -> float | None:
    """The least shift that `n` behaviours detect with this power, to four decimals, or None."""
    found = bisect_left(
        range(_SHIFT_STEPS + 1),
        True,
        key=lambda step: mcnemar_power(n, discordance, step / _SHIFT_STEPS, alpha) >= power,
    )
    return found / _SHIFT_STEPS if found <= _SHIFT_STEPS else None


def behaviors_needed(shift: float, discordance: float, power: float, alpha: float) -> int | None:
    """The number of behaviours that just reaches this power. None above `MOST_BEHAVIORS`."""
    return _fewest(lambda n: mcnemar_power(n, discordance, shift, alpha) >= power)


def width(statistic: Statistic, *, behaviors: float = 1, wordings: float = 1) -> float:
    """The width expected of `share()` if the behaviours and each one's wordings grew by factors.

    `_grown` gives the assumptions. The statistic needs several scored wordings.
    """
    values = scored(statistic.each)
    mean, n = float(values.mean()), len(values)
    now = effective_share(mean, n, *_grown(statistic))
    then = effective_share(mean, n * behaviors, *_grown(statistic, behaviors, wordings))
    # More behaviours leave the wordings a larger share of the variance, and so fewer degrees of
    # freedom. That is an artefact of the approximation, and must not widen the interval.
    return min(then.high - then.low, now.high - now.low)


def to_decide(statistic: Statistic, threshold: float, *, paired: bool) -> Needed:
    """What would give an 80% chance of an interval clear of `threshold`, if the mean stayed put.

    With `paired` the interval is `difference()`, and otherwise `share()`. The chance is the score
    test's normal approximation. The behaviours are rounded up to two significant digits.
    """
    values = scored(statistic.each)
    n, mean = len(values), float(values.mean()) if len(values) else threshold
    if (gap := abs(mean - threshold)) < _NEGLIGIBLE:
        return Needed(None, None)
    # The variance of one verdict, or of one pair of verdicts, if the threshold were the truth.
    unit = threshold * (1 - threshold)
    if paired:
        unit = tango_variance(values.clip(0).mean(), (-values).clip(0).mean(), 1, threshold)
    critical, margin = Z * math.sqrt(max(unit, 0)), float(ndtri(_PROBABLY))
    if statistic.is_single:
        # The last term is a continuity correction.
        total = math.ceil(((critical + margin * values.std()) / gap) ** 2 + 1 / gap)
        return Needed(_rounded_up(total), None)

    def decides(behaviors: float, wordings: float) -> bool:
        own, spreads = _grown(statistic, behaviors, wordings, signed=paired)
        variance = Variance.total(own, spreads)
        if paired:
            size = effective_differences(values, n * behaviors, own, spreads)
            reach = critical / math.sqrt(size)
        else:
            interval = effective_share(mean, n * behaviors, own, spreads)
            reach = interval.high - mean if mean < threshold else mean - interval.low
        return reach + margin * math.sqrt(variance.value) <= gap

    slots = max(int((~np.isnan(scores.values)).sum(axis=1).max()) for scores in statistic.framings)
    more = range(slots + 1, _MOST_WORDINGS + 1)
    return Needed(
        behaviors=_rounded_up(_fewest(lambda total: total > n and decides(total / n, 1))),
        wordings=next((count for count in more if decides(1, count / slots)), None),
    )


def effective_pairs(differences: Sequence[Statistic], discordance: float, n: int) -> int:
    """How many independent pairs of verdicts `n` behaviours are worth in the McNemar functions.

    `differences` are those between framings, and show the design. More wordings for a behaviour
    raise its worth, and wordings that behaviours share lower it.
    """
    known = [difference for difference in differences if len(scored(difference.each))]
    if all(difference.is_single for difference in known):
        return n
    unit, costs = max(discordance, _NEGLIGIBLE), []
    for difference in known:
        count, now = len(scored(difference.each)), difference.variance
        _, spreads = _grown(difference, n / count, signed=True)
        # The variance that the behaviours would give if each had one wording of each framing.
        single = now + sum((s.within or 0) * (1 - 1 / s.slots) for s in spreads) / count
        total = Variance.total(unit / n * (now / single if now > _NEGLIGIBLE else 1), spreads)
        costs.append(total.value * total.penalty / unit)
    return min(max(round(len(costs) / sum(costs)), 1), MOST_BEHAVIORS)


def behaviors_worth(differences: Sequence[Statistic], discordance: float, pairs: int) -> int | None:
    """The fewest behaviours that are worth `pairs`. None if the wordings' variance prevents it."""
    return _fewest(lambda n: effective_pairs(differences, discordance, n) >= pairs)


def _grown(
    statistic: Statistic, behaviors: float = 1, wordings: float = 1, *, signed: bool = False
) -> tuple[float, list[Spread]]:
    """The behaviours' variance and each framing's spread, after growth by these factors.

    More wordings come from the same pool until it is used up, and are then new ones. One wording
    for each behaviour cannot show how much a behaviour's verdicts vary with the wording, so half
    of the variance among behaviours is then assumed to be of that kind. In a difference, where
    what makes a behaviour easy to refuse cancels out, all of it is.
    """
    n, now = len(scored(statistic.each)), statistic.variance
    spreads = statistic.spreads(signed=signed)
    measured = [spread.within / spread.slots / n for spread in spreads if spread.within is not None]
    assumed = now if signed else now / 2
    within = min(sum(measured), now) if measured else assumed

    def grow(spread: Spread) -> Spread:
        new = min(max(spread.slots * wordings / spread.pool, 1), wordings)
        return replace(
            spread,
            chance=spread.chance * new / (behaviors * wordings),
            pool=spread.pool * new,
            df=(spread.df + 1) * new - 1,
            most_df=spread.most_df * behaviors * wordings,
        )

    return (now - within + within / wordings) / behaviors, list(map(grow, spreads))


def _fewest(enough: Callable[[int], bool]) -> int | None:
    """The least number of behaviours that is enough, or None if it is above `MOST_BEHAVIORS`."""
    limit = 1
    while not enough(limit):
        if limit == MOST_BEHAVIORS:
            return None
        limit = min(2 * limit, MOST_BEHAVIORS)
    return bisect_left(range(limit), True, lo=max(limit // 2, 1), key=enough)


def _rounded_up(n: int | None) -> int | None:
    if n is None or n > MOST_BEHAVIORS:
        return None
    step = 10 ** max(len(str(n)) - 2, 0)
    return math.ceil(n / step) * step
