"""Ranks of several evaluations on the same behaviours, each with a range of plausible ranks.

Percentiles of bootstrapped ranks are too narrow when models are nearly tied. So a range here counts
the rivals that are significantly ahead and behind. A paired bootstrap gives the critical value for
testing one evaluation against all the others at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from harmtrack.stats.intervals import ALPHA, Floats, Z

_RESAMPLES = 2000
_RESAMPLES_AT_ONCE = 100
_DECIMALS = 12  # equal means must tie, whatever the order in which they were summed


@dataclass(frozen=True)
class Rank:
    """A rank (1 is the top, and ties share one), and the ends of its 95% confidence range."""

    value: int
    best: int
    worst: int


@dataclass(frozen=True)
class Reversal:
    """Row `a` leads row `b` most under `a_framing`, and trails it most under `b_framing`."""

    a: int
    b: int
    a_framing: int
    b_framing: int
    a_lead: float
    b_lead: float
    #: Whether each of the two leads is significant at 5% on its own.
    clear: bool


def ranks(scores: Floats, rng: np.random.Generator) -> list[Rank]:
    """Rank the rows of evaluations × behaviours, highest mean first.

    Scores lie in [0, 1]. NaN is unscored: it is left out of the mean, and the range of ranks allows
    for any value in its place.
    """
    means = np.nanmean(scores, axis=1).round(_DECIMALS)
    floor, ceiling = _bounds(scores)
    lead, spread = _leads(floor, ceiling)
    floor_noise, ceiling_noise = _resampled_totals(np.stack([floor, ceiling]), rng)
    z = _z_scores(lead, spread)
    result = []
    for row, mean in enumerate(means):
        over_rivals = (floor_noise[:, [row]] - ceiling_noise) / spread[row]
        under_rivals = (floor_noise - ceiling_noise[:, [row]]) / spread[:, row]
        largest = np.maximum(over_rivals, under_rivals).max(axis=1)
        critical = max(Z, float(np.quantile(largest, 1 - ALPHA)))
        result.append(
            Rank(
                value=1 + int((means > mean).sum()),
                best=1 + int((z[:, row] > critical).sum()),
                worst=len(means) - int((z[row] > critical).sum()),
            )
        )
    return result


def reversals(rates: Floats) -> Iterator[Reversal]:
    """Pairs of evaluations whose order depends on the framing.

    `rates` is evaluations × behaviours × framings.
    """
    means = np.nanmean(rates, axis=1)
    z = [_z_scores(*_leads(*_bounds(framing))) for framing in np.moveaxis(rates, 2, 0)]
    for a, b in zip(*np.triu_indices(len(means), k=1), strict=True):
        gaps = (means[a] - means[b]).round(_DECIMALS)
        up, down = int(gaps.argmax()), int(gaps.argmin())
        if gaps[up] > 0 > gaps[down]:
            clear = bool(min(z[up][a, b], z[down][b, a]) > Z)
            yield Reversal(int(a), int(b), up, down, float(gaps[up]), float(-gaps[down]), clear)


def _bounds(scores: Floats) -> tuple[Floats, Floats]:
    return np.nan_to_num(scores, nan=0.0), np.nan_to_num(scores, nan=1.0)


def _leads(floor: Floats, ceiling: Floats) -> tuple[Floats, Floats]:
    """For each pair [a, b], a's lowest possible lead over b, and its standard error if tied."""
    lead = floor.sum(axis=1)[:, None] - ceiling.sum(axis=1)
    squares = (floor**2).sum(axis=1)[:, None] + (ceiling**2).sum(axis=1) - 2 * floor @ ceiling.T
    np.fill_diagonal(squares, 0)
    # Rows that never differ have nothing to test: an infinite error makes every statistic 0.
    return lead, np.sqrt(np.where(squares > 10.0**-_DECIMALS, squares, np.inf))


def _z_scores(lead: Floats, spread: Floats) -> Floats:
    """McNemar's statistic, with a continuity correction so that 5 flips to 0 is not significant."""
    return (lead - 1) / spread


def _resampled_totals(scores: Floats, rng: np.random.Generator) -> Floats:
    """How far each row's total moves when behaviours are resampled, the same ones for all rows."""
    n = scores.shape[-1]
    chunks = [
        (rng.multinomial(n, np.full(n, 1 / n), size=_RESAMPLES_AT_ONCE) - 1.0) @ scores.mT
        for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE)
    ]
    return np.concatenate(chunks, axis=-2)
