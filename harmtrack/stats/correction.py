"""A mean over behaviours, corrected for judge error by an audit: a labelled random sample."""

import numpy as np
from numpy.typing import NDArray

from harmtrack.stats.intervals import ALPHA, Estimate, Floats

_DRAWS = 5000


def corrected_mean(
    judged: Floats,
    labelled: Floats,
    rng: np.random.Generator,
    *,
    lowest: float = 0.0,
    strata: NDArray[np.intp] | None = None,
) -> Estimate | None:
    """The difference estimator: the judge's mean, plus its mean error on the audited behaviours.

    Both arrays hold a score for each behaviour, from `lowest` to 1. `judged` is NaN where the judge
    gave no score, and `labelled` is NaN outside the audit. The audit must be a simple random sample
    of each of the `strata`, or else of all behaviours. Returns None if no behaviour has both
    scores. Each stratum's mean error is weighted by the stratum's size. A stratum with no audited
    behaviour keeps the judge's scores, and the interval allows for any true scores in it.

    The 95% interval is a Bayesian bootstrap of behaviours. A small audit often finds no error, and
    resampling it would show a perfect judge. So each bound is computed as if one more audited
    behaviour had been misjudged, in the stratum where that moves the bound furthest. For a rate
    with everything audited, this is exactly the Clopper-Pearson interval of the labels.
    """
    scored = ~np.isnan(judged)
    stratum = np.zeros(scored.sum()) if strata is None else strata[scored]
    judged, errors = judged[scored], (labelled - judged)[scored]
    audited = ~np.isnan(errors)
    if not audited.any():
        return None
    sampled = np.unique(stratum[audited])
    value = judged.mean() + sum(
        np.mean(stratum == number) * errors[audited & (stratum == number)].mean()
        for number in sampled
    )

    # Behaviours with equal rows share one random weight, since a sum of exponentials is a gamma.
    rows = np.column_stack([stratum, np.ones_like(judged), judged, audited, np.nan_to_num(errors)])
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    draws = rng.gamma(counts, size=(_DRAWS, len(kinds)))
    extra = rng.exponential(size=_DRAWS)
    # These four sums have a row for each audited stratum and a column for each draw.
    weight, score, audited_weight, error = np.stack(
        [(kinds[:, 1:] * (kinds[:, :1] == number)).T @ draws.T for number in sampled], axis=1
    )
    missed = draws @ ~np.isin(kinds[:, 0], sampled)
    totals = score + weight * error / audited_weight

    def bounds(truth: float, miss: float, quantile: float) -> Floats:
        """The bound that results from adding the misjudged behaviour to each stratum in turn."""
        mean_error = (error + extra * miss) / (audited_weight + extra)
        joined = score + extra * (truth - miss) + (weight + extra) * mean_error
        total = totals.sum(axis=0) - totals + joined + missed * truth
        return np.quantile(total / (weight.sum(axis=0) + missed + extra), quantile, axis=1)

    low, high = min(*bounds(lowest, -1, ALPHA / 2), value), max(*bounds(1, 1, 1 - ALPHA / 2), value)
    value, low, high = np.clip([value, low, high], lowest, 1).tolist()
    return Estimate(value, low, high, "difference-estimator")
