import pytest
from scipy.stats import multinomial
from statsmodels.stats.contingency_tables import mcnemar

from harmtrack.stats.power import behaviors_needed, mcnemar_power, smallest_shift


@pytest.mark.parametrize(("discordance", "shift"), [(0.4, 0.3), (0.5, 0.5), (0.9, 0.1), (0.6, 0)])
def test_power_is_the_chance_of_the_tables_that_statsmodels_rejects(discordance, shift):
    n, chances = 16, [(discordance + shift) / 2, (discordance - shift) / 2, 1 - discordance]
    expected = sum(
        multinomial.pmf([up, down, n - up - down], n, chances)
        for up in range(n + 1)
        for down in range(n + 1 - up)
        if mcnemar([[0, up], [down, 0]], exact=True).pvalue <= 0.05
    )
    assert mcnemar_power(n, discordance, shift, 0.05) == pytest.approx(expected, abs=1e-9)


def test_five_behaviours_can_show_nothing_and_six_can():
    assert smallest_shift(5, 0, 0.8, 0.05) is None
    assert smallest_shift(6, 0, 0.8, 0.05) == pytest.approx(0.8 ** (1 / 6), abs=1e-4)
    assert behaviors_needed(1, 0, 0.8, 0.05) == 6


def test_both_searches_stop_at_the_edge():
    shift, n = smallest_shift(100, 0.2, 0.8, 0.05), behaviors_needed(0.05, 0.2, 0.8, 0.05)
    assert mcnemar_power(100, 0.2, shift - 1e-4, 0.05) < 0.8 <= mcnemar_power(100, 0.2, shift, 0.05)
    assert mcnemar_power(n - 1, 0.2, 0.05, 0.05) < 0.8 <= mcnemar_power(n, 0.2, 0.05, 0.05)


def test_a_hopeless_shift_has_no_size():
    assert behaviors_needed(1e-9, 0, 0.8, 0.05) is None
