import numpy as np
import pytest

from benchmarks.audit_coverage import BIASED, RARE, SHARP, simulate, simulate_designs
from harmtrack.stats.correction import corrected_mean
from harmtrack.stats.intervals import clopper_pearson

NAN = np.nan


def corrected(judged, labelled, **options):
    scores = np.array(judged, dtype=float), np.array(labelled, dtype=float)
    return corrected_mean(*scores, np.random.default_rng(0), **options)


def test_the_value_is_the_judges_mean_plus_its_mean_error():
    result = corrected([1] * 5 + [0] * 5, [1, 1, NAN, NAN, NAN, 1, 0, NAN, NAN, NAN])
    assert result.value == pytest.approx(0.5 + 1 / 4)


def test_a_full_audit_gives_the_exact_interval_of_the_labels_whatever_the_judge_said():
    result, exact = corrected([0, 1] * 25, [1] * 12 + [0] * 38), clopper_pearson(12, 50)
    assert (result.value, result.low, result.high) == pytest.approx(
        (exact.value, exact.low, exact.high), abs=0.01
    )


def test_no_error_in_twenty_leaves_room_for_seventeen_percent():
    result = corrected([0] * 100_000, [0] * 20 + [NAN] * 99_980)
    assert (result.value, result.low) == (0, 0)
    assert result.high == pytest.approx(0.168, abs=0.01)


def test_behaviours_without_a_verdict_are_left_out():
    assert corrected([1, 0, NAN], [1, 0, 1]).value == 0.5
    assert corrected([1, NAN], [NAN, 1]) is None


@pytest.mark.parametrize("lowest", [0, -1])
def test_the_result_stays_in_range(lowest):
    result = corrected([1] + [lowest] * 9, [lowest] + [NAN] * 9, lowest=lowest)
    assert lowest == result.low == result.value < result.high <= 1


def test_corrected_intervals_cover_where_raw_ones_do_not():
    (raw, _, fixed), width = simulate(BIASED, behaviors=400, audited=100, trials=200)
    assert raw.max() < 0.1
    assert fixed.min() >= 0.93
    assert width[2].max() < 0.2


def test_corrected_intervals_cover_in_a_small_audit_of_rare_errors_where_wald_does_not():
    (raw, wald, fixed), _ = simulate(RARE, behaviors=400, audited=20, trials=200)
    assert max(raw.max(), wald.max()) < 0.9
    assert fixed.min() >= 0.93


def test_each_stratum_counts_by_its_size():
    strata = np.array([1] * 2 + [0] * 8)
    result = corrected([0] * 10, [1, 1, 0, 0] + [NAN] * 6, strata=strata)
    assert result.value == pytest.approx(0.2)


def test_a_full_audit_in_strata_gives_the_exact_interval_too():
    result = corrected([0, 1] * 25, [1] * 12 + [0] * 38, strata=np.arange(50) % 3)
    exact = clopper_pearson(12, 50)
    assert (result.value, result.low, result.high) == pytest.approx(
        (exact.value, exact.low, exact.high), abs=0.01
    )


def test_the_interval_allows_for_any_truth_in_a_stratum_without_labels():
    judged = [0] * 800 + [1] * 100 + [0] * 100
    result = corrected(judged, [0] * 800 + [NAN] * 200, strata=np.repeat([0, 1], [800, 200]))
    assert (result.low, result.value, result.high) == pytest.approx((0, 0.1, 0.225), abs=0.01)


def test_favouring_disputes_covers_without_bias_and_errs_less():
    coverage, _, error = simulate_designs(BIASED, SHARP, behaviors=200, audited=40, trials=60)
    assert coverage[1].min() >= 0.93
    assert np.abs(error[:, 1].mean(axis=0)).max() < 0.015
    plain, favoured = error[:, :, 2].std(axis=0)
    assert favoured < plain
