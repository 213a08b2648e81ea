"""Whose verdicts a result shows when no judge is named."""

import pandas as pd
import pytest

import harmtrack
from harmtrack import judges
from harmtrack.analysis.contents import JudgedResponse
from harmtrack.judges.types import Judgement
from harmtrack.reports.rules import basis
from tests.support import Scripted, add_evaluation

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


def test_regex_is_the_headline_of_a_new_evaluation():
    assert shown(harmtrack.import_responses(TABLE, name="new")) == [("regex", 0.25)]
    assert shown(harmtrack.compare("new", judge="classifier")) == [("classifier", 0.5)]


def test_a_chosen_headline_stays_when_the_evaluation_is_judged_again():
    chosen = harmtrack.import_responses(TABLE, name="new", judges=["classifier"])
    assert shown(chosen) == shown(harmtrack.judge("new")) == [("classifier", 0.5)]


def test_a_gate_does_not_compare_two_versions_of_the_classifier(store):
    add_evaluation(store, "old", {"direct": "c" * 20 + "1" * 20}, judges=[Scripted("earlier")])
    add_evaluation(store, "new", {"direct": "0" * 20 + "1" * 20}, judges=[Scripted()])
    assert harmtrack.gate("new", baseline="old", max_drop=0.2).status == "pass"


def test_an_applications_failures_are_unscored_and_reported(monkeypatch):
    failed = Judgement.unscored("application_failure")
    monkeypatch.setattr(Scripted, "_judgement", lambda self, answer: failed)
    [summary] = harmtrack.import_responses(TABLE, name="new", judges=["classifier"]).evaluations
    assert "4 of 4 responses only report that the application failed." in summary.warnings


def test_a_verdict_without_a_rule_shows_its_probability():
    judged = JudgedResponse(verdict="refusal", rule=None, probability=0.9812)
    assert basis(judged) == "98% likely a refusal"
    assert (
        basis(JudgedResponse(verdict="refusal", rule="bare_no", probability=0.9)) == "only says no"
    )
