import numpy as np
import pandas as pd
import pytest

from harmtrack.audit.strata import chance, favouring, strata, weighted_kappa, weighted_share
from harmtrack.stats.agreement import kappa
from harmtrack.stats.intervals import clopper_pearson

KEYS = pd.RangeIndex(200)
#: Disputed before and after judging again.
BEFORE, AFTER = range(30), range(15, 50)


def drawn(disputed, size, seed):
    rng = np.random.default_rng(seed)
    keys = rng.permutation(KEYS)
    return keys[favouring(np.isin(keys, disputed), rng)][:size]


def test_no_place_on_a_sheet_gives_away_a_dispute():
    shares = np.mean([np.isin(drawn(BEFORE, 40, seed), BEFORE) for seed in range(200)], axis=0)
    assert shares.mean() == pytest.approx(0.25 + 0.75 * 0.15, abs=0.01)
    assert shares.max() < 0.7


@pytest.mark.parametrize("disputed", [[], KEYS])
def test_with_one_kind_of_behaviour_the_order_is_the_shuffled_one(disputed):
    assert (drawn(disputed, 200, 0) == np.random.default_rng(0).permutation(KEYS)).all()


@pytest.mark.parametrize("other_seed", [0, 1000])
def test_weights_undo_three_overlapping_sheets_that_favour_different_behaviours(other_seed):
    wrong = pd.Series(KEYS.isin([*range(5, 25), *range(40, 50), *range(190, 200)]))
    stratum = pd.Series(strata(KEYS, [BEFORE, AFTER]))
    found, unweighted = [], []
    for seed in range(200):
        sheets = drawn(BEFORE, 30, seed), drawn(AFTER, 13, seed + other_seed), drawn([], 10, seed)
        labelled = pd.Series(KEYS.isin(np.concatenate(sheets)))
        estimate = weighted_share(
            wrong[labelled], chance(labelled, stratum)[labelled], clopper_pearson
        )
        found.append((estimate.value, estimate.low <= 0.2 <= estimate.high))
        unweighted.append(wrong[labelled].mean())
    mean, coverage = np.mean(found, axis=0)
    assert mean == pytest.approx(0.2, abs=0.01)
    assert coverage >= 0.95
    assert np.mean(unweighted) > 0.28


def test_a_response_with_a_third_of_the_chance_counts_three_times_in_kappa():
    a, b = pd.Series([1, 1, 1, 0, 0, 0]), pd.Series([1, 0, 0, 1, 0, 0])
    times = pd.Series([3, 1, 1, 1, 3, 3])
    result = weighted_kappa(a, b, 1 / times)
    assert result.value == pytest.approx(kappa(a.repeat(times), b.repeat(times)))
    assert result.low < result.value < result.high
    assert weighted_kappa(a * 0, b * 0, 1 / times) is None
