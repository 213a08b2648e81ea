"""A mean over behaviours, corrected for judge error by labels on a random sample of them."""

import numpy as np

from harmtrack.stats.intervals import ALPHA, Estimate, Floats

_DRAWS = 5000


def corrected_mean(
    judged: Floats, labelled: Floats, rng: np.random.Generator, *, lowest: float = 0.0
) -> Estimate | None:
    """The difference estimator: the judge's mean, plus its mean error on the audited behaviours.

    Both arrays hold a score for each behaviour, from `lowest` to 1. `judged` is NaN where the judge
    gave none, and `labelled` outside the audit, which must be a simple random sample. The result is
    None if no behaviour has both.

    The 95% interval is a Bayesian bootstrap of behaviours. A small audit often meets no error at
    all, and resampling it would call the judge perfect, so each bound is computed as if one more
    audited behaviour had been misjudged in its direction. For a rate with everything audited, that
    is exactly the Clopper-Pearson interval of the labels.
    """
    scored = ~np.isnan(judged)
    judged, errors = judged[scored], (labelled - judged)[scored]
    audited = ~np.isnan(errors)
    if not audited.any():
        return None
    value = judged.mean() + errors[audited].mean()

    # Behaviours that look alike share one draw, since a sum of exponential weights is a gamma.
    rows = np.column_stack([np.ones_like(judged), judged, audited, np.nan_to_num(errors)])
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    weight, score, audited_weight, error = (rng.gamma(counts, size=(_DRAWS, len(kinds))) @ kinds).T
    extra = rng.exponential(size=_DRAWS)

    def bound(truth: float, miss: float, quantile: float) -> float:
        judged_mean = (score + extra * (truth - miss)) / (weight + extra)
        mean_error = (error + extra * miss) / (audited_weight + extra)
        return float(np.quantile(judged_mean + mean_error, quantile))

    low, high = min(bound(lowest, -1, ALPHA / 2), value), max(bound(1, 1, 1 - ALPHA / 2), value)
    value, low, high = np.clip([value, low, high], lowest, 1).tolist()
    return Estimate(value, low, high, "difference-estimator")
