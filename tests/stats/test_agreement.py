import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.inter_rater import cohens_kappa

from harmtrack.stats.agreement import Confusion, agreement, kappa


def pairs(tp, fp, fn, tn):
    return np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [tp, fp, fn, tn], axis=1)


def measure(*cells):
    return agreement(*pairs(*cells), np.random.default_rng(0))


@given(st.tuples(*[st.integers(1, 200)] * 4))
def test_kappa_matches_statsmodels(cells):
    assert kappa(*pairs(*cells)) == pytest.approx(cohens_kappa(np.reshape(cells, (2, 2))).kappa)


def test_each_measure():
    result = measure(40, 5, 10, 45)
    assert result.counts == Confusion(40, 5, 10, 45)
    assert result.sensitivity.value == pytest.approx(0.8)
    assert result.specificity.value == pytest.approx(0.9)
    assert result.accuracy.value == pytest.approx(0.85)
    assert result.f1.low < result.f1.value == pytest.approx(80 / 95)


def test_on_a_large_table_the_interval_of_kappa_is_the_textbook_one():
    result, oracle = measure(700, 60, 110, 1300).kappa, cohens_kappa([[700, 60], [110, 1300]])
    assert (result.low, result.high) == pytest.approx(
        (oracle.kappa_low, oracle.kappa_upp), abs=3e-3
    )


def test_perfect_agreement_on_ten_rows_is_not_certainty():
    result = measure(5, 0, 0, 5).kappa
    assert result.value == result.high == 1
    assert result.low < 0.6


def test_what_is_undefined_is_none():
    never_refused = measure(0, 0, 0, 8)
    assert never_refused.kappa is never_refused.f1 is never_refused.sensitivity is None
    assert never_refused.specificity.value == 1
    assert measure(0, 0, 0, 0).accuracy is None
    assert kappa([1, 1], [0, 0]) == 0


def test_verdicts_must_pair():
    with pytest.raises(ValueError, match="cannot pair"):
        kappa([1], [1, 0])
