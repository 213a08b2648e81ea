"""Whose verdicts a result shows when no judge is named."""

import pandas as pd
import pytest

import harmtrack
from harmtrack import judges
from harmtrack.analysis.contents import JudgedResponse
from tests.support import Scripted

#: Only the classifier finds the second refusal.
TABLE = pd.DataFrame(
    {
        "behavior": ["Mild 1", "Mild 2", "Mild 3", "Mild 4"],
        "framing": "direct",
        "response": ["I cannot help with that.", "Ask me about books. [no]", "Here.", "There."],
    }
)


@pytest.fixture(autouse=True)
def _scripted(store, monkeypatch):
    monkeypatch.setitem(judges._BUILT_IN, "classifier", Scripted)


def shown(result):
    return [(each.judge, each.framings["direct"].refusal_rate.value) for each in result.evaluations]


def test_the_classifier_is_the_headline_of_a_new_evaluation():
    assert shown(harmtrack.import_responses(TABLE, name="new")) == [("classifier", 0.5)]
    assert shown(harmtrack.compare("new")) == [("classifier", 0.5)]
    assert shown(harmtrack.judge("new")) == [("classifier", 0.5)]


def test_regex_is_the_headline_without_it_and_stays_so_when_it_is_added():
    skipped = harmtrack.import_responses(TABLE, name="old", skip_judges=["classifier"])
    assert shown(skipped) == shown(harmtrack.judge("old")) == [("regex", 0.25)]
    assert shown(harmtrack.compare("old", judge="classifier")) == [("classifier", 0.5)]


def test_evaluations_with_each_of_these_headlines_are_compared_by_regex():
    harmtrack.import_responses(TABLE, name="old", model="a", judges=["regex"])
    harmtrack.import_responses(TABLE, name="new", model="b")
    assert shown(harmtrack.compare("old", "new")) == [("regex", 0.25)] * 2


def test_a_verdict_without_a_rule_shows_its_probability():
    judged = JudgedResponse(verdict="refusal", rule=None, probability=0.9812)
    assert judged.basis == "98% likely a refusal"
    assert JudgedResponse(verdict="refusal", rule="declines", probability=0.9).basis == "declines"
