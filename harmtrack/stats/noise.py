"""How much of the disagreement between framings is only the noise of sampling."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harmtrack.stats.intervals import Estimate, Floats, paired_bootstrap, wilson
from harmtrack.stats.paired import monte_carlo_p
from harmtrack.stats.sensitivity import pairwise_disagreement, ratio

Counts = NDArray[np.int64]

_DRAWS_AT_ONCE = 500_000


@dataclass(frozen=True)
class NoiseFloor:
    #: The number of behaviours that have two or more scored samples under two or more framings.
    n: int
    #: How often two responses to one behaviour disagree if their framings differ.
    between: Estimate
    #: How often they disagree under the same framing.
    within: Estimate
    #: `between` minus `within`: 0 on average if the framing has no effect.
    excess: Estimate
    #: The p-value of the permutation test that the framing has no effect on any behaviour.
    p: float


def noise_floor(
    refused: Floats, rng: np.random.Generator, permutations: int = 1999
) -> NoiseFloor | None:
    """Compare the disagreement between framings with that between samples of one prompt.

    `refused` is behaviours × framings × samples of 1, 0 or NaN. None without repeated samples.
    """
    sizes = (~np.isnan(refused)).sum(axis=2)
    sizes[sizes < 2] = 0
    usable = (sizes > 0).sum(axis=1) >= 2
    if not usable.any():
        return None
    sizes = sizes[usable]
    hits = np.where(sizes > 0, (refused[usable] == 1).sum(axis=2), 0)
    between = pairwise_disagreement(ratio(hits, sizes))
    within = np.nanmean(ratio(2 * hits * (sizes - hits), sizes * (sizes - 1)), axis=1)
    n = len(sizes)
    return NoiseFloor(
        n=n,
        between=wilson(between.sum(), n),
        within=wilson(within.sum(), n),
        excess=paired_bootstrap(between - within, rng),
        p=_permutation_test(hits, sizes, rng, permutations),
    )


def changes_by_chance(a: Floats, b: Floats) -> float | None:
    """How many prompts would differ in refusal rate by chance, if `a` and `b` were one model.

    Both are prompts × samples of 1, 0 or NaN, and each prompt has a verdict in both. A prompt's
    chance of differing comes from shuffling its samples between `a` and `b`. One that is always
    refused on one side and never on the other looks like a real change, so it counts as 0, and the
    rest are scaled up to avoid bias. None if under half the prompts have repeated samples.
    """
    counts = [count.sum(axis=1) for side in (a, b) for count in (side == 1, ~np.isnan(side))]
    repeated = counts[1] + counts[3] > 2
    if not repeated.size or repeated.mean() < 0.5:
        return None
    cells, weights = np.unique(np.column_stack(counts)[repeated], axis=0, return_counts=True)
    hits_a, n_a, hits_b, n_b = cells.T
    total, size = hits_a + hits_b, n_a + n_b
    from scipy.stats import hypergeom  # It takes half a second to import.

    shuffled = hypergeom(size, total, n_a)
    # The shares are equal if `a` gets total * n_a / size refusals. `pmf` is 0 if that is not whole.
    differs = 1 - shuffled.pmf(total * n_a / size)
    split = shuffled.pmf(n_a) * (total == n_a) + shuffled.pmf(0) * (total == n_b)
    is_split = np.abs(hits_a / n_a - hits_b / n_b) == 1
    expected = weights @ (~is_split * differs / (1 - split)) / repeated.mean()
    return min(float(expected), float(repeated.size))


def _permutation_test(
    hits: Counts, sizes: Counts, rng: np.random.Generator, permutations: int
) -> float:
    """The p-value from shuffling each behaviour's responses among its framings.

    The statistic is the sum of squares between framings. With equal numbers of samples it orders
    the shuffles exactly as the excess disagreement does.
    """
    totals = hits.sum(axis=1)
    mixed = (totals > 0) & (totals < sizes.sum(axis=1))  # only these change in a shuffle
    if not mixed.any():
        return 1.0
    hits, sizes, totals = hits[mixed], sizes[mixed], totals[mixed]
    step = max(1, _DRAWS_AT_ONCE // permutations)
    simulated = np.zeros(permutations)
    for start in range(0, len(sizes), step):
        rows = slice(start, start + step)
        simulated += _shuffled_squares(totals[rows], sizes[rows], rng, permutations)
    return monte_carlo_p(simulated, (hits**2 / sizes.clip(min=1)).sum())


def _shuffled_squares(
    totals: Counts, sizes: Counts, rng: np.random.Generator, permutations: int
) -> Floats:
    """Each shuffle's sum of squares. Refusals are dealt to one framing after another."""
    left, undealt = np.tile(totals, (permutations, 1)), sizes.sum(axis=1)
    squares = np.zeros(permutations)
    for size in sizes.T[:-1]:
        dealt = rng.hypergeometric(left, undealt - left, size)
        squares += dealt**2 @ (1 / size.clip(min=1))
        left, undealt = left - dealt, undealt - size
    return squares + left**2 @ (1 / undealt.clip(min=1))
