"""The power of the exact two-sided McNemar test, and of an interval against a threshold.

`discordance` is the share of behaviours whose verdict flips in either direction, and `shift` is the
net change in the refusal rate. If `shift` is given as larger than `discordance`, the discordance is
raised to equal it, with all flips going one way.
"""

import math
from bisect import bisect_left

import numpy as np
from scipy.special import ndtri
from scipy.stats import binom

from harmtrack.stats.intervals import Floats, Z, tango_variance

MOST_BEHAVIORS = 10_000_000

_PROBABLY = 0.8
_NEGLIGIBLE = 1e-12
_SHIFT_STEPS = 10_000


def mcnemar_power(n: int, discordance: float, shift: float, alpha: float) -> float:
    """The chance that the test on `n` behaviours rejects at level `alpha`."""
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

    def enough(n: int) -> bool:
        return mcnemar_power(n, discordance, shift, alpha) >= power

    limit = 1
    while not enough(limit):
        if limit == MOST_BEHAVIORS:
            return None
        limit = min(2 * limit, MOST_BEHAVIORS)
    return bisect_left(range(limit), True, lo=limit // 2, key=enough)


def behaviors_to_decide(values: Floats, threshold: float, *, paired: bool) -> int | None:
    """How many behaviours like `values` would put the interval of their mean clear of `threshold`.

    That number gives 80% power, by the score test's normal approximation with a continuity
    correction. It is rounded up to two significant digits. With `paired`, `values` are differences.
    """
    if (gap := abs(values.mean() - threshold)) < _NEGLIGIBLE:
        return None
    variance = threshold * (1 - threshold)
    if paired:
        variance = tango_variance(values.clip(0).mean(), (-values).clip(0).mean(), 1, threshold)
    reach = Z * math.sqrt(max(variance, 0)) + ndtri(_PROBABLY) * values.std()
    n = math.ceil((reach / gap) ** 2 + 1 / gap)
    step = 10 ** max(len(str(n)) - 2, 0)
    return math.ceil(n / step) * step if n <= MOST_BEHAVIORS else None
