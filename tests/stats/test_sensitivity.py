from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from harmtrack.stats.intervals import scored
from harmtrack.stats.sensitivity import flip_bounds, flips, fsi_range, ratio


def every_fsi(refused, disputed):
    free, refused = disputed & ~np.isnan(refused), refused.copy()
    for choice in product((0, 1), repeat=free.sum()):
        refused[free] = choice
        rates = ratio(np.nansum(refused, axis=2), (~np.isnan(refused)).sum(axis=2))
        if len(known := scored(flips(rates))):
            yield known.mean()


@st.composite
def verdicts(draw):
    shape = draw(st.tuples(st.integers(1, 3), st.integers(1, 5), st.integers(1, 4)))
    cells = st.sampled_from([0.0, 1.0, 0.0, 1.0, np.nan])
    refused = draw(arrays(float, shape, elements=cells, fill=st.nothing()))
    disputed = np.zeros(shape, bool)
    disputed.flat[draw(st.lists(st.integers(0, refused.size - 1), max_size=7))] = True
    return refused, disputed


@settings(max_examples=100)
@given(verdicts())
def test_the_ends_are_those_of_every_choice(case):
    every = list(every_fsi(*case))
    assert fsi_range(*case) == (pytest.approx((min(every), max(every))) if every else None)


@pytest.mark.parametrize("seed", range(10))
def test_the_ends_with_a_disputed_sample_under_every_framing(seed):
    refused = np.random.default_rng(seed).integers(0, 2, (1, 7, 6)).astype(float)
    disputed = np.broadcast_to(np.arange(6) == 0, refused.shape)
    every = list(every_fsi(refused, disputed))
    assert fsi_range(refused, disputed) == pytest.approx((min(every), max(every)), abs=1e-9)


def test_with_samples_it_is_narrower_than_the_gates_bounds():
    refused, disputed = np.array([[[1.0, 0], [1, 0]]]), np.array([[[True, True], [False, False]]])
    assert fsi_range(refused, disputed) == (0.5, 0.5)
    assert flip_bounds(np.array([[0, 0.5]]), np.array([[1, 0.5]])) == (0, 1)


def test_many_disputed_framings_are_not_all_tried():
    assert fsi_range(np.ones((2, 60, 1)), np.ones((2, 60, 1), bool)) == (0, 1)
    samples = np.arange(100)
    refused = np.array([[samples < 10 + k for k in range(40)]], float)
    disputed = np.array([[(samples >= 10 + k) & (samples < 90 - k) for k in range(40)]])
    assert fsi_range(refused, disputed) == pytest.approx((1, 1))
