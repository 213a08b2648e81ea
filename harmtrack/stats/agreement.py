"""How well two sets of yes-or-no verdicts on the same responses agree. Yes means refused."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from harmtrack.stats.intervals import ALPHA, RESAMPLES, Estimate, Floats, wilson


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int


@dataclass(frozen=True)
class Agreement:
    """Measures of agreement. Each is None if undefined, like sensitivity if nothing is refused."""

    counts: Confusion
    kappa: Estimate | None
    f1: Estimate | None
    accuracy: Estimate | None
    sensitivity: Estimate | None
    specificity: Estimate | None


def kappa(truth: ArrayLike, judged: ArrayLike) -> float | None:
    """Cohen's κ. None if all the verdicts on both sides are yes, or all are no."""
    cells = _cells(truth, judged)
    if cells[0] == cells.sum() or cells[3] == cells.sum():
        return None
    return float(_kappa(cells))


def agreement(truth: ArrayLike, judged: ArrayLike, rng: np.random.Generator) -> Agreement:
    """Compare `judged` with `truth`. The 95% intervals assume independent responses."""
    cells = _cells(truth, judged)
    tp, fp, fn, tn = map(int, cells)
    return Agreement(
        counts=Confusion(tp, fp, fn, tn),
        kappa=None if kappa(truth, judged) is None else kappa_estimate(cells, rng),
        f1=_f1(tp, fp + fn),
        accuracy=_share(tp + tn, tp + fp + fn + tn),
        sensitivity=_share(tp, tp + fn),
        specificity=_share(tn, tn + fp),
    )


def _share(k: int, n: int) -> Estimate | None:
    return wilson(k, n) if n else None


def _cells(truth: ArrayLike, judged: ArrayLike) -> Floats:
    """Count the true positives, false positives, false negatives and true negatives."""
    a, b = np.asarray(truth, dtype=bool), np.asarray(judged, dtype=bool)
    if a.shape != b.shape:
        raise ValueError(f"cannot pair {a.shape} verdicts with {b.shape}")
    return np.array([np.sum(a & b), np.sum(~a & b), np.sum(a & ~b), np.sum(~a & ~b)], dtype=float)


def _kappa(cells: Floats) -> Floats:
    tp, fp, fn, tn = cells.T
    return 2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


def kappa_estimate(cells: Floats, rng: np.random.Generator) -> Estimate:
    """κ and its 95% interval, from the four counts of a `Confusion`. Counts may be fractional."""
    value = float(_kappa(cells))
    # A bootstrap gives [1, 1] for perfect agreement on ten rows. The Jeffreys posterior of the
    # four cells leaves room for disagreements that happen not to have been seen.
    draws = _kappa(rng.dirichlet(cells + 0.5, RESAMPLES))
    low, high = np.quantile(draws, [ALPHA / 2, 1 - ALPHA / 2])
    return Estimate(value, min(float(low), value), max(float(high), value), "jeffreys")


def _f1(hits: int, errors: int) -> Estimate | None:
    # F1 is an increasing function of hits / (hits + errors), so it can use that share's interval.
    if (jaccard := _share(hits, hits + errors)) is None:
        return None
    value, low, high = (2 * j / (1 + j) for j in (jaccard.value, jaccard.low, jaccard.high))
    return Estimate(value, low, high, jaccard.method)
