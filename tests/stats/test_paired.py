from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from statsmodels.stats import contingency_tables
from statsmodels.stats.multitest import multipletests

from harmtrack.stats.paired import cochran_q, holm, mcnemar, sign_flip_test
from harmtrack.stats.sensitivity import flip_bounds, flips, pairwise_disagreement


def grids(*values, behaviors=30):
    shapes = st.tuples(st.integers(1, behaviors), st.integers(2, 4))
    return arrays(float, shapes, elements=st.sampled_from(values), fill=st.nothing())


@given(st.integers(0, 400), st.integers(0, 400))
@example(0, 0)
@example(1, 0)
@example(0, 100)
@example(30, 30)
def test_mcnemar_agrees_with_statsmodels(a_only, b_only):
    expected = contingency_tables.mcnemar([[5, a_only], [b_only, 5]], exact=True).pvalue
    assert mcnemar(a_only, b_only) == pytest.approx(expected, rel=1e-9)
    differences = np.repeat([1.0, -1.0, 0.0], [a_only, b_only, 5])
    assert sign_flip_test(differences, np.random.default_rng(0)) == mcnemar(a_only, b_only)


def test_the_sign_flip_test_agrees_with_enumeration():
    differences = np.array([1, 0.6, 0.6, 0.4, -0.2, 0.2, 0.8, -0.4, 0])
    totals = np.array(list(product([1, -1], repeat=9))) @ differences
    expected = (np.abs(totals) >= differences.sum() - 1e-9).mean()
    assert sign_flip_test(differences, np.random.default_rng(0)) == pytest.approx(
        expected, abs=0.01
    )


@pytest.mark.parametrize("seed", range(4))  # statsmodels collects garbage on every call
def test_holm_agrees_with_statsmodels(seed):
    p = np.random.default_rng(seed).choice([0, 0.001, 0.01, 0.02, 0.3, 1], 3 * seed + 1).tolist()
    assert holm(p) == pytest.approx(multipletests(p, method="holm")[1])


@given(grids(0, 1))
@example(np.ones((5, 3)))
@example(np.array([[1.0, 0, 0]]))
@example(np.tile([1.0, 0], (20, 1)))
def test_cochran_q_agrees_with_statsmodels(rates):
    result = cochran_q(rates)
    if flips(rates).any():
        expected = contingency_tables.cochrans_q(rates)
        assert (result.statistic, result.df, result.p) == pytest.approx(
            (expected.statistic, expected.df, expected.pvalue)
        )
    else:
        assert (result.statistic, result.p) == (0, 1)


def test_cochran_q_needs_a_complete_row_and_two_framings():
    assert cochran_q(np.array([[1, np.nan]])) is None
    assert cochran_q(np.ones((4, 1))) is None


@given(grids(0, 0.25, 0.5, 1, behaviors=3))
def test_flips_is_the_chance_that_one_draw_per_framing_disagrees(rates):
    for row, flip in zip(rates, flips(rates), strict=True):
        outcomes = [o for o in product([0, 1], repeat=len(row)) if len(set(o)) > 1]
        assert flip == pytest.approx(sum(np.where(o, row, 1 - row).prod() for o in outcomes))


@given(grids(0, 0.5, 1, np.nan, behaviors=5))
def test_disagreement_is_the_mean_over_scored_pairs(rates):
    for row, value in zip(rates, pairwise_disagreement(rates), strict=True):
        pairs = [a * (1 - b) + b * (1 - a) for a, b in combinations(row[~np.isnan(row)], 2)]
        assert value == pytest.approx(np.mean(pairs) if pairs else np.nan, nan_ok=True)


@pytest.mark.parametrize("row", list(product([0, 1, np.nan], repeat=3)), ids=str)
def test_flip_bounds_are_the_extremes_of_every_way_the_unscored_can_fall(row):
    rates = np.array([row])
    least, most = flip_bounds(np.nan_to_num(rates, nan=0), np.nan_to_num(rates, nan=1))
    ways = flips(np.array(list(product(*([0, 1] if np.isnan(v) else [v] for v in row)))))
    assert (least[0], most[0]) == (ways.min(), ways.max())
