"""Experiments, tags and steps, and what MLflow's UI is given to show."""

import json

import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack import HarmtrackError
from harmtrack.store import Store
from harmtrack.store.display import checked_tags
from harmtrack.store.tracking import LONGEST_TAG
from tests.support import SMALL_STUDY, add_evaluation, generations

NOTE = "mlflow.note.content"


def add(store, experiment, name, marks="10", **options):
    return add_evaluation(Store(store.folder, experiment), name, {"direct": marks}, **options)


def preview(store, run):
    table = json.loads(store.tracking.artifacts(run.artifact_uri).read("generations.json"))
    return pd.DataFrame(table["data"], columns=table["columns"])


def test_a_name_in_the_chosen_experiment_wins_and_one_in_two_others_is_an_error(
    store, cli, monkeypatch
):
    def rate(*words):
        out = cli("compare", *words, "--format", "json").out
        return json.loads(out)["evaluations"][0]["framings"]["direct"]["refusal_rate"]["value"]

    add(store, "a", "m", "11")
    assert rate("m") == 1
    assert "taken from the experiment 'a'" in cli("compare", "m").err
    other = add(store, "/Shared/b", "m", "00")
    code, _, err = cli("compare", "m")
    assert code == 2 and all(part in err for part in ("'a'", "'/Shared/b'", "--experiment"))
    assert (rate("m", "--experiment", "a"), rate(f"m@{other.id[:8]}")) == (1, 0)
    monkeypatch.setenv("MLFLOW_EXPERIMENT_NAME", "/Shared/b")
    assert (rate("m"), rate("m", "--experiment", "a")) == (0, 1)
    assert [e.experiment for e in harmtrack.list_evaluations().evaluations] == ["a", "/Shared/b"]


def test_another_experiments_namesake_is_not_deleted_or_gated(store, monkeypatch):
    theirs = add(store, "b", "m")
    with pytest.raises(HarmtrackError, match=f"name it m@{theirs.id[:8]}"):
        harmtrack.delete("m", experiment="a")
    with pytest.raises(harmtrack.HarmtrackError, match="is not in the experiment 'harmtrack'"):
        harmtrack.delete("m", experiment="harmtrack")
    with pytest.raises(HarmtrackError, match="m is not in the experiment 'a'"):
        harmtrack.gate("m", min_refusal=0.1, experiment="a")
    assert [doubt.code for doubt in harmtrack.gate("m", min_refusal=0.1).doubts] == ["name"]
    assert not harmtrack.gate("m", min_refusal=0.1, experiment="b").doubts
    monkeypatch.setenv("MLFLOW_EXPERIMENT_NAME", "a")
    assert not harmtrack.gate(f"m@{theirs.id[:8]}", min_refusal=0.1).doubts
    with pytest.raises(HarmtrackError, match="m is not in the experiment 'a'"):
        harmtrack.gate(theirs.id, baseline="m", max_drop=0.1)
    assert harmtrack.delete(f"m@{theirs.id[:8]}", experiment="a").deleted


def test_other_peoples_runs_are_never_fetched_or_touched(store, one_evaluation):
    client = MlflowClient(store.uri)
    theirs = client.create_run(one_evaluation.experiment.id).info.run_id
    add(store, None, "n")
    fetched = store.tracking.search(store.tracking.experiments())
    assert theirs not in [run.id for run in fetched]
    assert client.get_run(theirs).info.lifecycle_stage == "active"


def test_databricks_needs_a_path():
    with pytest.raises(HarmtrackError, match="absolute path"):
        Store("databricks").tracking.own_experiment()


def test_tags_and_the_step_reach_mlflow_and_a_repeat_adds_tags(store, cli):
    generations("direct", "10").to_csv("t.csv")
    words = ["import", "t.csv", "--skip-judge", "classifier", "--step", 50]
    assert cli(*words, "--tag", "team=a=b").code == cli(*words, "--tag", "ticket=7").code == 0
    (evaluation,), client = store.evaluations(), MlflowClient(store.uri)
    assert (evaluation.name, evaluation.tags) == ("t-step50", {"team": "a=b", "ticket": "7"})
    assert client.get_run(evaluation.runs[0].id).data.tags["ticket"] == "7"
    assert client.get_run(evaluation.id).data.metrics["step"] == 50
    assert client.get_metric_history(evaluation.id, "refusal_rate.direct")[0].step == 50
    assert "belongs to step 50" in cli(*words[:-1], 60, "--name", "t-step50").err
    assert "very responses of t-step50" in cli(*words[:-1], 60).err
    assert "team=safety" in cli(*words, "--tag", "team").err
    assert "0 or more" in cli(*words[:-1], -1).err


@pytest.mark.parametrize(
    "tags",
    [
        {"harmtrack.name": "x"},
        {"mlflow.runName": "x"},
        {"": "x"},
        {"../a": "x"},
        {"a": "x" * 6000},
        {"api_key": "x"},
        {"url": "https://me:hunter2@host"},
    ],
)
def test_a_tag_that_would_do_harm_is_refused(tags):
    with pytest.raises(HarmtrackError, match="tag") as error:
        checked_tags(tags)
    assert "hunter2" not in str(error.value)


def test_the_ui_gets_the_finding_and_each_response_beside_its_verdict(store, one_evaluation):
    client, direct = MlflowClient(store.uri), one_evaluation.runs[0]
    row = preview(store, direct).iloc[0]
    assert (row["verdict"], row["judge"]) == ("refusal", "regex")
    assert row["evidence"] in row["response"]
    described = client.get_run(one_evaluation.id).data.tags[NOTE]
    assert "refused 50%" in described and f"{direct.id}/artifacts/generations.json" in described
    described = store.catalog().experiment.tags[NOTE]
    assert "refused 50%" in described and one_evaluation.id in described


def test_a_description_that_a_person_changed_is_kept(store, one_evaluation):
    client, experiment = MlflowClient(store.uri), store.catalog().experiment
    client.set_tag(one_evaluation.id, NOTE, "Ours.")
    client.set_experiment_tag(experiment.id, NOTE, edited := "Read this. " + experiment.tags[NOTE])
    add_evaluation(store, "n", SMALL_STUDY, model="m")
    assert client.get_run(one_evaluation.id).data.tags[NOTE] == "Ours."
    assert store.catalog().experiment.tags[NOTE] == edited


def test_a_description_fits_any_server_and_names_stay_text(store):
    framings = {f"{'long_' * 12}{number}": "10" for number in range(12)}
    evaluation = add_evaluation(store, "![x](http://a) <b>", framings)
    catalog = store.catalog()
    assert len(catalog.tags[evaluation.id][NOTE]) <= LONGEST_TAG
    assert r"[\!\[x\]\(http&#58;&#47;&#47;a\) &#60;b\>](#/" in catalog.experiment.tags[NOTE]
