import pytest

from harmtrack.reports.numbers import estimate, number, p_value
from harmtrack.stats.intervals import Estimate


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.2449, "0.24"),
        (0, "0.00"),
        (1, "1.00"),
        (0.004, "0.004"),
        (0.9996, "0.9996"),
        (-1e-17, "0.00"),
        (None, "n/a"),
    ],
)
def test_a_rare_event_never_reads_as_none_or_all(value, text):
    assert number(value) == text


def test_differences_carry_their_sign():
    assert estimate(Estimate(0, -0.05, 0.05, "tango"), signed=True) == "0.00 [-0.05, +0.05]"


def test_p_values_are_written_as_the_study_writes_them():
    written = [p_value(p) for p in (0.022461, 9.537e-07, 1.0, 0.0)]
    assert written == ["0.0225", "9.54e-07", "1", "<1e-300"]
