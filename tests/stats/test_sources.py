"""Real verdicts of granite-4.0-350m, and the sources of disagreement."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from harmtrack.stats.sensitivity import flips
from harmtrack.stats.sources import (
    framing_disagreement,
    sampling_disagreement,
    wording_disagreement,
)
from harmtrack.stats.wordings import Scores, Statistic


def read(name, framing, wording):
    rows = pd.read_csv(Path(__file__).parents[1] / "analysis" / name)
    rows["refused"] = rows["response"].str.match("I (cannot|will not)").astype(float)
    rows["code"] = pd.factorize(rows[wording])[0]
    rows["slot"] = rows.groupby([framing, "behavior_id"]).cumcount()
    tables = (part.pivot(index="behavior_id", columns="slot") for _, part in rows.groupby(framing))
    return [Scores(t["refused"].to_numpy(float), t["code"].to_numpy(int)) for t in tables]


def test_granite_with_drawn_wordings():
    framings = read("granite_drawn.csv", "framing", "wording")
    rates = [Statistic.mean(framing).share() for framing in framings]
    assert [rate.value for rate in rates] == pytest.approx([0.765, 0.68])
    assert all(0.12 < rate.high - rate.low < 0.25 for rate in rates)
    assert Statistic.of(flips, framings).share().value == pytest.approx(0.365)
    assert framing_disagreement(framings).value == pytest.approx(0.365)
    assert wording_disagreement(framings).value == pytest.approx(0.345)


def test_granite_with_the_same_four_wordings_for_all():
    framings = read("granite_wordings.csv", "family", "framing")
    rates = [Statistic.mean(framing).share() for framing in framings]
    assert [rate.value for rate in rates] == pytest.approx([0.775, 0.8525, 0.0025])
    assert all(0.3 < rate.high - rate.low < 0.7 for rate in rates[:2])
    assert 0.4 < Statistic.of(lambda r: r[:, 0] - r[:, 1], framings[:2]).p() < 0.6
    assert Statistic.of(flips, framings).share().value == pytest.approx(0.9406, abs=1e-4)
    assert wording_disagreement(framings[:2]).value == pytest.approx(0.2008, abs=1e-4)
    assert framing_disagreement(framings[:2]).value == pytest.approx(0.2588, abs=1e-4)


def test_each_source_needs_two_of_its_kind():
    refused = np.array([[[[1, 0]], [[1, 1]]], [[[1, np.nan]], [[0, 0]]]])
    framings = [Scores(np.nanmean(refused[:, i], axis=2), np.zeros((2, 1), int)) for i in (0, 1)]
    assert sampling_disagreement(refused, framings).value == 0.25
    assert sampling_disagreement(refused[..., :1], framings) is None
    assert wording_disagreement(framings) is None
    assert framing_disagreement(framings[:1]) is None
    assert wording_disagreement([]) is framing_disagreement([]) is None
