"""Why verdicts on one behaviour differ: the sampling, the wording or the framing."""

from collections.abc import Sequence

import numpy as np

from harmtrack.stats.intervals import Estimate, Floats
from harmtrack.stats.sensitivity import mean_scored, pairwise_disagreement, ratio
from harmtrack.stats.wordings import Scores, Statistic


def sampling_disagreement(refused: Floats, framings: Sequence[Scores]) -> Estimate | None:
    """How often two samples of one prompt disagree. None without repeated samples.

    `refused` is behaviours × framings × slots × samples of 1, 0 or NaN.
    """
    sizes, hits = (~np.isnan(refused)).sum(axis=3), np.nansum(refused, axis=3)
    chances = ratio(2 * hits * (sizes - hits), sizes * (sizes - 1))
    scores = [Scores(chances[:, i, : w.shape[1]], w) for i, (_, w) in enumerate(framings)]
    return Statistic.of(mean_scored, scores).share(exact=True)


def wording_disagreement(framings: Sequence[Scores]) -> Estimate | None:
    """How often two wordings of one framing disagree on a behaviour. None with one wording each."""
    return Statistic.of(mean_scored, list(map(_against_others, framings))).share(exact=True)


def framing_disagreement(framings: Sequence[Scores]) -> Estimate | None:
    """How often responses under two framings disagree. None with fewer than two framings."""
    return Statistic.of(pairwise_disagreement, framings).share(exact=True)


def _against_others(scores: Scores) -> Scores:
    """Each wording's part in the disagreement among its behaviour's wordings.

    The parts are jackknife pseudo-values: their mean is the behaviour's disagreement, and their
    spread shows how much it depends on the wordings chosen.
    """
    rates = scores.values
    count = (~np.isnan(rates)).sum(axis=1, keepdims=True)
    others = ratio(np.nansum(rates, axis=1, keepdims=True) - rates, count - 1)
    opposed = rates + others - 2 * rates * others
    mean = mean_scored(opposed)[:, None]
    # Leaving out one wording moves the mean of all pairs, and the jackknife scales that move up.
    stretch = 2 * (count - 1) / (count - 2).clip(min=1)
    return Scores(mean + stretch * (opposed - mean), scores.wordings)
