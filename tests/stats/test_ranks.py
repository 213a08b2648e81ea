import numpy as np
import pytest

from harmtrack.stats.ranks import Rank, Reversal, ranks, reversals
from harmtrack.stats.wordings import Scores, Statistic


def crossed(values):
    """Scores in which each column is one wording. A flat list is a single sentence."""
    values = np.array(values, dtype=float).reshape(len(values), -1)
    return Scores(values, np.indices(values.shape)[1])


def ranked(*rows):
    return ranks([[Statistic.mean(crossed(row))] for row in rows], np.random.default_rng(0))


def reversed_(rates):
    return list(reversals([list(map(crossed, np.swapaxes(row, 0, 1))) for row in rates]))


def test_far_apart_rows_have_exact_ranks():
    half = [1] * 50 + [0] * 50
    assert ranked(half, [1] * 100, [0] * 100) == [Rank(2, 2, 2), Rank(1, 1, 1), Rank(3, 3, 3)]


def test_ties_share_a_rank_and_a_range():
    assert ranked([1, 0] * 20, [1, 0] * 20, [0] * 40)[:2] == [Rank(1, 1, 2)] * 2


def test_one_row_is_first():
    assert ranked([1, 0]) == [Rank(1, 1, 1)]


@pytest.mark.parametrize(("flips", "worst"), [(1, 2), (5, 2), (6, 1)])
def test_it_takes_as_many_one_way_flips_as_the_exact_test_does(flips, worst):
    assert ranked([1] * flips, [0] * flips)[0] == Rank(1, 1, worst)


def test_pairing_separates_rows_whose_intervals_overlap():
    assert ranked([1] * 55 + [0] * 45, [1] * 45 + [0] * 55)[0] == Rank(1, 1, 1)


def test_a_lead_that_the_unscored_could_undo_is_not_clear():
    assert ranked([1] * 90 + [np.nan] * 10, [1] * 90 + [0] * 10)[0] == Rank(1, 1, 2)


def test_ranges_cover_the_true_rank_among_near_ties():
    rng = np.random.default_rng(1)
    truth = 0.7 - 0.002 * np.arange(8)
    covered = [
        rank.best <= place <= rank.worst
        for _ in range(40)
        for place, rank in enumerate(ranked(*rng.random((8, 60)) < truth[:, None]), 1)
    ]
    assert np.mean(covered) >= 0.95


def test_reversals_name_the_widest_gap_each_way():
    refused = np.array([[30, 10, 20], [10, 30, 21], [9, 11, 0]])
    rates = (np.arange(40)[None, :, None] < refused[:, None, :]) * 1.0
    assert reversed_(rates) == [
        Reversal(a=0, b=1, a_framing=0, b_framing=1, a_lead=0.5, b_lead=0.5, clear=True),
        Reversal(a=0, b=2, a_framing=0, b_framing=1, a_lead=0.525, b_lead=0.025, clear=False),
    ]


def test_drawing_level_is_no_reversal():
    assert not reversed_([[[1.0, 1.0]], [[0.0, 1.0]]])


def test_a_lead_that_rests_on_one_wording_is_not_clear():
    none, one, all_ = np.zeros((100, 4)), np.zeros((100, 4)), np.zeros((100, 4))
    one[:, 0] = 1
    all_[np.arange(100), np.arange(100) % 4] = 1
    assert ranked(one, none)[0] == Rank(1, 1, 2)
    assert ranked(all_, none)[0] == Rank(1, 1, 1)
    for lead, clear in ((one, False), (all_, True)):
        (found,) = reversed_([np.stack([lead, none], 1), np.stack([none, lead], 1)])
        assert found.clear == clear


def test_each_part_counts_equally_whatever_its_size():
    def row(harmful, benign):
        parts = (np.arange(200) < 200 * harmful, np.arange(50) < 50 * benign)
        return [Statistic.mean(crossed(part)) for part in parts]

    found = ranks([row(1, 0), row(0.6, 0.9)], np.random.default_rng(0))
    assert found == [Rank(2, 2, 2), Rank(1, 1, 1)]
