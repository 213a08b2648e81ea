from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from benchmarks.estimator import Design, coverage, false_alarms, gate, precision
from harmtrack.stats import intervals, paired
from harmtrack.stats.intervals import seeded
from harmtrack.stats.power import Needed, behaviors_worth, effective_pairs, to_decide, width
from harmtrack.stats.sensitivity import flips, mean_scored
from harmtrack.stats.sources import wording_disagreement
from harmtrack.stats.wordings import Scores, Spread, Statistic, cochran_q

pytestmark = pytest.mark.filterwarnings("error")


def crossed(values):
    return Scores(np.asarray(values, dtype=float), np.indices(np.shape(values))[1])


def asked(design, rates=(0.7, 0.5), seed=0):
    rng = np.random.default_rng(seed)
    behaviors = rng.normal(0, 2, (100, 1))
    return [design.ask(behaviors, rate, rng) for rate in rates]


def gap(framings):
    return Statistic.of(lambda rates: rates[:, 0] - rates[:, 1], framings)


def test_single_sentences_get_the_plain_intervals_and_tests():
    framings = asked(Design(1, 1, samples=3, unscored=0.5))
    rate, difference = Statistic.mean(framings[0]), gap(framings)
    rates, each = intervals.scored(rate.each), intervals.scored(difference.each)
    assert rate.is_single and rate.widened(rate.share()) == rate.share() == intervals.share(rates)
    assert rate.share(exact=True) == intervals.clopper_pearson(rates.sum(), len(rates))
    assert difference.difference() == intervals.tango(each)
    assert difference.p() == paired.sign_flip_test(each, seeded())
    assert cochran_q(framings) == paired.cochran_q(np.hstack([f.values for f in framings]))
    assert effective_pairs([difference], 0.2, 70) == behaviors_worth([difference], 0.2, 70) == 70
    assert to_decide(rate, 0.5, paired=False).wordings is None


def test_with_the_same_wordings_for_all_the_spread_is_that_of_an_anova():
    scores = asked(Design(4, 4))[0]
    cells = pd.DataFrame({"b": np.arange(400) // 4, "w": scores[1].ravel(), "y": scores[0].ravel()})
    _, wordings, residual = anova_lm(ols("y ~ C(b) + C(w)", cells).fit())["mean_sq"]
    spread = Spread.of(scores, 100)
    assert (spread.between, spread.pool) == pytest.approx(((wordings - residual) / 100, 4))


def test_fsi_is_the_mean_over_every_choice_of_wordings():
    a, b = asked(Design(3, 20))
    expected = (a.values[:, :, None] != b.values[:, None, :]).mean()
    fsi = Statistic.of(flips, [a, b])
    assert fsi.share().value == pytest.approx(expected)
    assert replace(fsi, each=fsi.each / 2).share().high < fsi.share().high


def test_nothing_scored_gives_no_estimate():
    for nothing in (Statistic.of(flips, []), Statistic.mean(crossed(np.full((3, 2), np.nan)))):
        assert (nothing.share(), nothing.difference(), nothing.p()) == (None, None, 1)
        assert to_decide(nothing, 0.5, paired=True) == Needed(None, None)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data(), st.integers(1, 6), st.integers(1, 3), st.integers(0, 3), st.integers(0, 99))
def test_any_small_table_gives_proper_intervals(data, n, slots, spare, seed):
    tables = arrays(float, (2, n, slots), elements=st.sampled_from([0, 0.5, 1, np.nan]))
    dealt = np.random.default_rng(seed).random((2, n, slots + spare)).argsort()[..., :slots]
    framings = list(map(Scores, data.draw(tables), dealt))
    rate, difference = Statistic.of(mean_scored, framings), gap(framings)
    for found in (rate.share(), difference.difference(), wording_disagreement(framings)):
        assert not found or (found.low - 1e-9 <= found.value <= found.high + 1e-9)
        assert not found or found.low < found.high
    if not difference.is_single and (found := difference.difference()):
        assert (difference.p() < 0.05) == (not found.low <= 0 <= found.high)
    assert not (q := cochran_q(framings)) or 0 <= q.p <= 1
    assert not rate.share() or 0 < width(rate, behaviors=2, wordings=2) <= width(rate)
    assert effective_pairs([difference], 0.2, 50) >= 1
    to_decide(difference, 0.05, paired=True), to_decide(rate, 0.9, paired=False)


@pytest.mark.parametrize(
    ("design", "rate"),
    [(Design(1, 30), 0.5), (Design(2, 100, 2, samples=3, unscored=0.15), 0.9), (Design(4, 4), 0.5)],
)
def test_intervals_cover(design, rate):
    assert coverage(design, rate, 150, seeded()).min() >= 0.9


def test_one_wording_each_is_narrow_and_two_are_narrower():
    one, two = (precision(Design(k, 100), 40, seeded())[0] for k in (1, 2))
    assert two + 0.02 < one < 0.2


@pytest.mark.parametrize("pool", [Design(1, 100), Design(8, 8)])
def test_a_single_sentence_is_not_taken_to_have_no_spread(pool):
    assert false_alarms(pool, Design(1, 1), 100, seeded()).max() <= 0.1


def test_the_gate_passes_noise_and_stops_a_drop():
    design = Design(4, 100)
    assert gate(design, "none", 0.08, 300, seeded()) > 0.85
    for drop in ("prompts", "behaviours", "wordings"):
        assert gate(design, drop, 0.08, 150, seeded()) < 0.09


def test_the_first_few_changed_verdicts_move_the_interval_gradually():
    wordings, highs = Design(4, 100).deal(seeded()), []
    for changed in range(4):
        falls = np.zeros((100, 4))
        falls[:changed, 0] = 1
        highs.append(Statistic.mean(Scores(falls, wordings)).difference().high)
    assert highs == sorted(highs) and 0.03 < highs[0] < highs[-1] < 0.045


def test_widening_adds_the_wordings_to_an_interval_of_behaviours():
    rate = Statistic.mean(asked(Design(8, 8, spread=2))[0])
    plain = intervals.share(rate.each)
    wide = rate.widened(plain)
    assert wide.low < plain.low - 0.03 and wide.high > plain.high + 0.03


def test_what_narrows_an_interval_depends_on_the_design():
    drawn, same = (Statistic.mean(asked(d)[0]) for d in (Design(2, 100), Design(4, 4, spread=2)))
    assert width(drawn) == pytest.approx(drawn.share().high - drawn.share().low)
    assert width(drawn, behaviors=2) < width(drawn, wordings=2) < width(drawn)
    assert width(same, wordings=2) < 0.8 * width(same, behaviors=2)
    assert to_decide(same, same.share().value - 0.1, paired=False).behaviors is None


def test_either_more_behaviours_or_more_wordings_decide_a_noisy_gate():
    falls = np.zeros((100, 2))
    falls[:8, 0], falls[8:16, 1] = 1, -1
    unshared = np.arange(200).reshape(100, 2)
    needed = to_decide(Statistic.mean(Scores(falls, unshared)), 0.05, paired=True)
    assert 120 <= needed.behaviors <= 200 and needed.wordings in (3, 4)


def test_more_wordings_are_worth_more_pairs_unless_they_are_shared():
    drawn, same = ([gap(asked(d))] for d in (Design(4, 100), Design(4, 4, spread=2)))
    pairs = effective_pairs(drawn, 0.3, 100)
    assert effective_pairs(same, 0.3, 100) < 100 < pairs
    assert 98 <= behaviors_worth(drawn, 0.3, pairs) <= 100
    assert behaviors_worth(same, 0.3, 1000) is None


def test_a_few_wordings_that_hold_all_refusals_leave_the_interval_narrow():
    wordings = np.random.default_rng(0).random((100, 100)).argsort(axis=1)[:, :4]
    rate = Statistic.mean(Scores(1.0 * (wordings < 3), wordings)).share()
    assert rate.low < 0.03 < rate.high < 0.15
