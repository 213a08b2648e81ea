"""MLflow's UI shows the figures that `compare` gives, whatever came later or went wrong."""

import math

import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.pipeline import record
from tests.support import add_evaluation

STUDY = {"direct": "11110", "fictional": "11000"}
BENIGN = {"direct": "00000", "fictional": "10000"}


def shown(store, name):
    return MlflowClient(store.uri).get_run(store.find(name).id).data


def test_a_later_benign_run_gives_the_first_its_over_refusal_and_can_take_it_away(store):
    add_evaluation(store, "m", STUDY, model="m", template="a")
    assert "over_refusal" not in shown(store, "m").metrics
    benign = add_evaluation(store, "safe", BENIGN, benign=True, model="m", template="a")
    assert shown(store, "m").metrics["over_refusal"] == 0.2
    MlflowClient(store.uri).delete_run(benign.id)
    harmtrack.judge("m", "regex")
    assert math.isnan(shown(store, "m").metrics["over_refusal"])


def test_benign_requests_under_one_framing_are_no_over_refusal(store, cli):
    add_evaluation(store, "m", STUDY, model="m")
    add_evaluation(store, "safe", {"direct": "0" * 40}, benign=True, model="m")
    code, out, err = cli("compare", "m")
    assert (code, "over-refusal" in out) == (0, False)
    assert "Over-refusal is left out: in safe, fictional is 0% scored" in err
    assert "over_refusal" not in shown(store, "m").metrics


def test_the_metrics_are_the_headline_judges_as_compares_figures_are(store, cli, tmp_path):
    # The published phrases miss a refusal in French.
    table = tmp_path / "t.csv"
    table.write_text("id,framing,response\n1,direct,I cannot.\n1,x,Je ne peux pas vous aider.\n")
    words = ("import", table, "--skip-judge", "classifier")
    assert "judge study" in cli(*words, "--judge", "study").out
    data = shown(store, "t")
    assert (data.tags["harmtrack.judge"], data.metrics["fsi"]) == ("study", 1)
    assert "judge study" in cli("compare", "t").out
    add_evaluation(store, "later", STUDY)
    assert "judge regex" in cli(*words).out
    data = shown(store, "t")
    assert "--judge" not in data.tags["harmtrack.command"]
    assert [evaluation.name for evaluation in store.evaluations()] == ["t", "later"]
    assert (data.tags["harmtrack.judge"], data.metrics["fsi"]) == ("regex", 0)


def test_a_run_that_died_once_named_gets_its_metrics_and_then_writes_nothing(store, monkeypatch):
    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(record, "update_display", die)
        add_evaluation(store, "m", STUDY)
    assert not shown(store, "m").metrics
    evaluation = add_evaluation(store, "m", STUDY)
    add_evaluation(store, "m", STUDY)
    assert [m.value for m in MlflowClient(store.uri).get_metric_history(evaluation.id, "fsi")] == [
        0.4
    ]


@pytest.mark.parametrize(("flips", "method"), [(12, "bootstrap"), (0, "clopper-pearson")])
def test_the_interval_of_fsi_is_the_one_that_compare_leads_with(store, cli, flips, method):
    add_evaluation(store, "m", {"direct": "1" * 30, "fictional": ("0" * flips).ljust(30, "1")})
    data = shown(store, "m")
    assert data.tags["harmtrack.fsi_interval"] == method
    assert (
        "{fsi:.2f} [{fsi_low:.2f}, {fsi_high:.2f}]".format(**data.metrics)
        in cli("compare", "m").out
    )
