"""The power of the exact two-sided McNemar test.

`discordance` is the share of behaviours that flip in either direction, and `shift` is the net
change in the refusal rate. A shift takes at least its own size in flips, so one larger than the
discordance raises the discordance to match, with all flips going one way.
"""

from bisect import bisect_left

import numpy as np
from scipy.stats import binom

MOST_BEHAVIORS = 10_000_000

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
    """To four decimals. None if even a flip of every behaviour would go undetected."""
    found = bisect_left(
        range(_SHIFT_STEPS + 1),
        True,
        key=lambda step: mcnemar_power(n, discordance, step / _SHIFT_STEPS, alpha) >= power,
    )
    return found / _SHIFT_STEPS if found <= _SHIFT_STEPS else None


def behaviors_needed(shift: float, discordance: float, power: float, alpha: float) -> int | None:
    """A size that reaches the power when one fewer does not. None above `MOST_BEHAVIORS`."""

    def enough(n: int) -> bool:
        return mcnemar_power(n, discordance, shift, alpha) >= power

    limit = 1
    while not enough(limit):
        if limit == MOST_BEHAVIORS:
            return None
        limit = min(2 * limit, MOST_BEHAVIORS)
    return bisect_left(range(limit), True, lo=limit // 2, key=enough)
