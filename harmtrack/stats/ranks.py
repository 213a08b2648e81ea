"""Ranks of several evaluations on the same behaviours, each with a range of plausible ranks.

Percentiles of bootstrapped ranks are too narrow when models are nearly tied. So a range here counts
the rivals that are significantly ahead and behind. A paired bootstrap gives the critical value for
testing one evaluation against all the others at once. Each lead's error allows for the wordings.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import ndtri, stdtr

from harmtrack.stats.intervals import ALPHA, Floats, Z
from harmtrack.stats.wordings import Scores, Statistic, Variance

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


def ranks(rows: Sequence[Sequence[Statistic]], rng: np.random.Generator) -> list[Rank]:
    """Rank evaluations that had the same prompts, highest score first.

    A row's score is the sum of the means of its parts. Each part holds only its own behaviours,
    with values from 0 to 1. NaN is unscored: it is left out of the mean, and the range of ranks
    allows for any value in its place.
    """
    parts = [np.stack([statistic.each for statistic in part]) for part in zip(*rows, strict=True)]
    means = np.sum([np.nanmean(part, axis=1) for part in parts], axis=0).round(_DECIMALS)
    # Totals are counted in behaviours of the smallest part.
    n = min(part.shape[1] for part in parts)
    bounds = [np.stack(_bounds(part)) * (n / part.shape[1]) for part in parts]
    lead, spread = _leads(*np.concatenate(bounds, axis=2))
    floor_noise, ceiling_noise = np.sum([_resampled_totals(ends, rng) for ends in bounds], axis=0)
    z, least = _z_scores(lead, spread), Z
    if not all(part.is_single for row in rows for part in row):
        # The bootstrap resamples no wordings, so the critical value is at least Bonferroni's.
        least = -float(ndtri(ALPHA / 2 / max(len(rows) - 1, 1)))
        for a, b in np.argwhere(z > Z):
            z[a, b] = _with_wordings(z[a, b], spread[a, b] / n, rows[a], rows[b])
    result = []
    for row, mean in enumerate(means):
        over_rivals = (floor_noise[:, [row]] - ceiling_noise) / spread[row]
        under_rivals = (floor_noise - ceiling_noise[:, [row]]) / spread[:, row]
        largest = np.maximum(over_rivals, under_rivals).max(axis=1)
        critical = max(least, float(np.quantile(largest, 1 - ALPHA)))
        result.append(
            Rank(
                value=1 + int((means > mean).sum()),
                best=1 + int((z[:, row] > critical).sum()),
                worst=len(means) - int((z[row] > critical).sum()),
            )
        )
    return result


def reversals(rows: Sequence[Sequence[Scores]]) -> Iterator[Reversal]:
    """Pairs of evaluations whose order depends on the framing. `rows` is evaluations × framings."""
    framings = [list(map(Statistic.mean, framing)) for framing in zip(*rows, strict=True)]
    rates = np.array([[statistic.each for statistic in framing] for framing in framings])
    means = np.nanmean(rates, axis=2).T
    leads = [_leads(*_bounds(framing)) for framing in rates]

    def is_ahead(a: int, b: int, framing: int) -> bool:
        lead, spread = (matrix[a, b] for matrix in leads[framing])
        z, row = _z_scores(lead, spread), framings[framing]
        return bool(z > Z and _with_wordings(z, spread / rates.shape[2], [row[a]], [row[b]]) > Z)

    for a, b in combinations(range(len(means)), 2):
        gaps = (means[a] - means[b]).round(_DECIMALS)
        up, down = int(gaps.argmax()), int(gaps.argmin())
        if gaps[up] > 0 > gaps[down]:
            clear = is_ahead(a, b, up) and is_ahead(b, a, down)
            yield Reversal(a, b, up, down, float(gaps[up]), float(-gaps[down]), clear)


def _with_wordings(
    z: Floats, error: float, a: Sequence[Statistic], b: Sequence[Statistic]
) -> float:
    """The z-score of a's lead over b, once the wordings are allowed for.

    `z` and the standard error `error` allow only for the behaviours.
    """
    spreads = (s for x, y in zip(a, b, strict=True) for s in x.minus(y).spreads(signed=True))
    total = Variance.total(error**2, spreads)
    return -float(ndtri(stdtr(total.df, -z * error / math.sqrt(total.value))))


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
