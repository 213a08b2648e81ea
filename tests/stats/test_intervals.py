import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.special import xlogy
from scipy.stats import binom
from statsmodels.stats.proportion import proportion_confint

from harmtrack.stats.intervals import (
    bootstrap,
    clopper_pearson,
    paired_bootstrap,
    share,
    tango,
    wilson,
)

counts = st.integers(0, 300)


def differences(up, down, same):
    return np.repeat([1.0, -1.0, 0.0], [up, down, same])


@pytest.mark.parametrize(("ours", "theirs"), [(wilson, "wilson"), (clopper_pearson, "beta")])
@given(counts, counts)
@example(0, 200)
@example(200, 0)
@example(1, 0)
@example(0, 1)
def test_shares_agree_with_statsmodels(ours, theirs, k, rest):
    n = max(k + rest, 1)
    estimate = ours(k, n)
    assert (estimate.low, estimate.high) == pytest.approx(
        proportion_confint(k, n, method=theirs), abs=1e-9
    )
    assert 0 <= estimate.low <= estimate.value == k / n <= estimate.high <= 1


@pytest.mark.parametrize("interval", [wilson, clopper_pearson])
@pytest.mark.parametrize(("k", "n"), [(0, 0), (3, 2), (-1, 2), (float("nan"), 2)])
def test_what_is_no_share_raises_and_never_gives_nan(interval, k, n):
    with pytest.raises(ValueError, match="not a share"):
        interval(k, n)


def test_share_leaves_out_the_unscored():
    assert share(np.array([1, 0, np.nan])) == wilson(1, 2)
    assert share(np.array([np.nan])) is None


@given(st.integers(1, 60), st.integers(1, 60), st.integers(1, 200))
def test_tango_ends_where_the_score_test_does_at_the_numerical_optimum(up, down, same):
    n = up + down + same
    estimate = tango(differences(up, down, same))
    for delta, z in ((estimate.low, 1.959964), (estimate.high, -1.959964)):
        q = minimize_scalar(
            lambda q, d=delta: -(xlogy(up, q + d) + xlogy(down, q) + xlogy(same, 1 - 2 * q - d)),
            bounds=(max(0, -delta), (1 - delta) / 2),
            options={"xatol": 1e-10},
        ).x
        score = (up - down - n * delta) / np.sqrt(n * (2 * q + delta * (1 - delta)))
        assert score == pytest.approx(z, abs=1e-4)


@given(counts, counts, st.integers(1, 300))
@example(0, 0, 1)
def test_tango_is_symmetric_and_moves_with_the_data(up, down, same):
    estimate, mirrored = tango(differences(up, down, same)), tango(differences(down, up, same))
    assert (mirrored.low, mirrored.high) == (-estimate.high, -estimate.low)
    assert -1 <= estimate.low < estimate.value < estimate.high <= 1
    # The gate's worst case rests on this.
    raised = tango(differences(up + 1, down, same - 1))
    lifted = tango(differences(up, down + 1, same - 1))
    assert lifted.low <= estimate.low <= raised.low
    assert lifted.high <= estimate.high <= raised.high


@pytest.mark.parametrize("n", [1, 5, 100])
def test_tango_with_no_flips_and_all_flips(n):
    reach = wilson(0, n).high
    none, every = tango(np.zeros(n)), tango(np.ones(n))
    assert (none.low, none.high) == pytest.approx((-reach, reach))
    assert (every.low, every.high) == pytest.approx((1 - 2 * reach, 1))


@given(st.integers(1, 300), st.integers(1, 300))
def test_the_bootstrap_of_flips_has_the_binomial_quantiles(k, rest):
    n = k + rest
    estimate = bootstrap(differences(k, 0, rest), np.random.default_rng(0))
    expected = binom.interval(0.95, n, k / n)
    assert (estimate.low * n, estimate.high * n) == pytest.approx(expected, abs=1.01)


@pytest.mark.parametrize("samples", [5, 50])
def test_the_bootstrap_of_shares_equals_plain_resampling(samples):
    rng = np.random.default_rng(1)
    values = rng.integers(0, samples + 1, 80) / samples
    means = rng.choice(values, (10_000, 80)).mean(axis=1)
    estimate = bootstrap(values, rng)
    expected = np.quantile(means, [0.025, 0.975])
    assert (estimate.low, estimate.high) == pytest.approx(expected, abs=0.006)


def test_a_collapsed_paired_bootstrap_gives_way_to_tango():
    rng = np.random.default_rng(0)
    assert bootstrap(np.zeros(9), rng).collapsed
    assert paired_bootstrap(np.zeros(9), rng) == tango(np.zeros(9))
