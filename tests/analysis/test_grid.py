from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

from harmtrack.analysis import grid as grid_module
from harmtrack.analysis.doubts import doubts_between
from harmtrack.analysis.grid import Grid, match
from harmtrack.errors import HarmtrackError
from tests.analysis.grids import grid

#: Each half has a response of every sort under both framings, so no count is right by accident.
HALF = {"direct": "1pb0ts?u", "fictional": "u?st0bp1"}
WHOLE = grid({framing: marks + marks[::-1] for framing, marks in HALF.items()})


@pytest.mark.parametrize("name", [*(field.name for field in fields(Grid)), "unscored_reasons"])
def test_a_narrowed_grid_equals_one_that_never_had_the_rest(name):
    half, direct = grid(HALF), grid({"direct": HALF["direct"]})
    for narrowed, expected in [
        (WHOLE.take(np.arange(8)), half),
        (WHOLE.take(np.arange(16) < 8), half),
        (WHOLE.align(half), half),
        (WHOLE.align(direct), direct),
    ]:
        found, wanted = getattr(narrowed, name), getattr(expected, name)
        if isinstance(wanted, pd.DataFrame):
            pd.testing.assert_frame_equal(found, wanted)
        elif name != "evaluation":
            np.testing.assert_equal(found, wanted)


def test_what_a_grid_lacks_is_missing_and_counts_for_nothing():
    wider = grid({"direct": "b?"}).align(WHOLE)
    assert (wider.responses.sum(), wider.blocked.sum(), wider.scored.sum()) == (2, 1, 1)
    assert wider.unscored_reasons == {"empty": 1} and np.isnan(wider.restated).all()


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        (["z", "x", "y"], [1, 2, 0]),
        (["p", "q", "r"], [-1, -1, -1]),  # the same ids on other texts
        (["id:b0", "id:b1", "id:b2"], [0, 1, 2]),
        (["y", "id:b1", "id:b2"], [-1, 0, 2]),  # text wins, and no row is used twice
    ],
)
def test_behaviours_pair_on_text_and_on_ids_only_without_it(keys, rows):
    a, b = grid({"direct": "111"}, keys=["x", "y", "z"]), grid({"direct": "111"}, keys=keys)
    assert match(a, b).tolist() == rows
    assert ("ids alone" in str(doubts_between(a, b))) == ("id:b1" in keys)


def test_a_lopsided_table_is_refused_before_it_fills_the_memory(monkeypatch):
    monkeypatch.setattr(grid_module, "_MAX_CELLS", 20)
    with pytest.raises(HarmtrackError, match="same number of samples"):
        grid({"direct": ["11111", *["1"] * 4]})
