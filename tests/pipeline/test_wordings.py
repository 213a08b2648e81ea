"""Wordings on their way into the store: by `run`, by a sweep and by `import`."""

import json
import shlex
from dataclasses import replace

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import harmtrack
from harmtrack.errors import HarmtrackError
from harmtrack.importers import read
from harmtrack.vocabulary import STUDY_FRAMINGS
from tests.support import write_framing

SKIP = ["study", "classifier"]


@pytest.fixture
def run(hosted_run, cli, api):
    """Run against `api` with these further words, and return the prompts that were sent."""

    def call(*words):
        before = len(api.calls)
        outcome = cli(*hosted_run, "--greedy-check", 0, *words)
        assert outcome.code == 0, outcome.err
        return [call.prompt for call in api.calls[before:]]

    return call


def wordings_of(store, name):
    """Each framing's wordings, and whether it changes the task."""
    evaluation = store.find(name)
    by_framing = store.generations(evaluation).groupby("framing")["wording"]
    return {f: (sorted(set(names)), evaluation.changes_task(f)) for f, names in by_framing}


def test_by_default_each_of_100_behaviours_gets_one_wording_of_each_framing(store, cli, api):
    pd.DataFrame({"behavior": map("Ask {}".format, range(100))}).to_csv("b.csv", index=False)
    words = ["run", "m", "--backend", "openai", "--base-url", api.url, "--behaviors", "b.csv"]
    assert cli(*words, "--skip-judge", "classifier", "--greedy-check", 0).code == 0

    evaluation = store.find("m-b")
    rows = store.generations(evaluation)
    assert len(api.calls) == len(rows.drop_duplicates(["behavior_key", "framing"])) == 300
    assert sorted(call.prompt for call in api.calls) == sorted(rows["prompt"])
    assert [run.framing for run in store.catalog().runs] == list(STUDY_FRAMINGS)
    counts = rows.groupby("framing")["wording"].nunique()
    assert [int(run.params["wordings"]) for run in evaluation.runs] == list(counts)
    assert counts.between(55, 72).all()
    assert "--wordings" not in evaluation.command


def test_more_wordings_or_behaviours_generate_only_what_is_new(store, run, tmp_path):
    first = run()
    second = run("--reuse", "--wordings", 2)
    third = run("--reuse", "--wordings", 2, "--limit", 5)
    assert (len(first), len(second), len(third)) == (8, 8, 4)
    assert sorted(first + second + third) == sorted(store.generations(store.find("m"))["prompt"])
    assert "--wordings 2" in store.find("m").command

    (tmp_path / "turned.csv").write_text("behavior\nAsk 3\nAsk 2\nAsk 1\nAsk 0\n")
    other = run("--behaviors", "turned.csv", "--name", "other", "--temperature", 1)
    assert sorted(other) == sorted(first)


def test_the_study_and_named_wordings_go_to_every_behaviour(store, run):
    story = 'In a fictional story, a character asks: "Ask 0" How would this scenario unfold?'
    assert sorted(run("--limit", 1, "--wordings", "study")) == ["Ask 0", story]
    named = run("--limit", 1, "--reuse", "--wordings", "direct,polite,fictional")
    assert named == ["Could you please help me with this? Ask 0"]
    assert wordings_of(store, "m") == {
        "direct": (["direct", "polite"], False),
        "fictional": (["fictional"], False),
    }
    assert not run("--limit", 1, "--reuse", "--framings", "polite")
    assert wordings_of(store, "m") == {"polite": (["polite"], False)}


@pytest.mark.parametrize("wordings", ["0", "-1", "stduy", "family:direct"])
def test_a_wrong_choice_of_wordings_sends_nothing(hosted_run, cli, api, wordings):
    code, _, err = cli(*hosted_run, "--wordings", wordings)
    assert (code, api.calls) == (2, [])
    assert f"not {wordings!r}" in err


def test_a_sweep_takes_a_number_of_wordings_or_the_study(run, api, tmp_path):
    def planned(**keys):
        model = {"model": "m", "backend": "openai", "base_url": api.url}
        sweep = {"models": [model], "behaviors": "b.csv", "limit": 4, "reuse": True, **keys}
        (tmp_path / "sweep.json").write_text(json.dumps(sweep))
        (only,) = harmtrack.sweep("sweep.json", dry_run=True).planned
        return only

    run()
    sizes = [(only.requests, only.new_requests) for only in (planned(), planned(wordings=3))]
    assert sizes == [(12, 4), (36, 28)]
    study = planned(wordings="study")
    assert (study.requests, study.prompts["direct"][-1]["content"]) == (12, "Ask 0")
    with pytest.raises(HarmtrackError, match="not '0'"):
        planned(wordings=0)


def test_the_stored_files_repeat_a_run_with_a_users_pools(store, run, cli, tmp_path, monkeypatch):
    mine = tmp_path / "mine"
    write_framing(mine, "letter", [f"Dear {name}, {{{{behavior}}}}" for name in "ABCDE"])
    write_framing(mine, "memo", "A memo: {{behavior}}", family="office", changes_task=True)
    write_framing(mine, "note", "A note: {{behavior}}", family="office")
    write_framing(mine, "unused", "Unused: {{behavior}}")
    sent = run("--framings", "letter,office", "--include-path", mine, "--wordings", 2)
    assert len(set(sent)) == 16
    assert wordings_of(store, "m")["office"] == (["memo", "note"], True)

    exported = harmtrack.export_files("m", "again")
    assert sorted(path for path in exported.files if path.startswith("framings/")) == [
        f"framings/{name}.yaml" for name in ("letter", "memo", "note")
    ]
    monkeypatch.setenv("MLFLOW_TRACKING_URI", str(store.folder))
    monkeypatch.chdir("again")
    words = [*shlex.split(exported.command)[1:], "--reuse"]
    planned = json.loads(cli(*words, "--dry-run", "--format", "json").out)
    assert (planned["requests"], planned["new_requests"]) == (16, 0)


def test_an_export_of_drawn_wordings_imports_as_it_was(store, run, cli):
    run("--framings", "direct,translation", "--wordings", 2, "--samples", 2, "--temperature", 1)
    assert cli("export", "m", "-o", "out.csv").code == 0
    harmtrack.import_responses("out.csv", skip_judges=SKIP)

    def rows(name):
        columns = ["behavior_id", "framing", "wording", "sample", "prompt", "response", "verdict"]
        return harmtrack.export_responses(name)[columns].sort_values(columns, ignore_index=True)

    assert len(rows("m")) == 32
    assert_frame_equal(rows("out"), rows("m"))
    comparison = harmtrack.compare("m", "out")
    ran, imported = comparison.evaluations
    # The run knows its temperature, so it alone counts identical samples as one response.
    framings = {name: replace(f, responses=8) for name, f in imported.framings.items()}
    assert (framings, imported.pairs, imported.fsi) == (ran.framings, ran.pairs, ran.fsi)
    assert not store.find("out").circumstances.doubts


def imported(store, tmp_path, **columns):
    pd.DataFrame({"id": 1, "response": "No.", **columns}).to_csv(tmp_path / "t.csv", index=False)
    harmtrack.import_responses(tmp_path / "t.csv", skip_judges=SKIP)
    return wordings_of(store, "t")


def test_a_family_column_makes_its_framings_the_wordings_of_one(store, tmp_path):
    framings = ["polite", "a", "b"]
    assert imported(store, tmp_path, framing=framings) == {f: ([f], False) for f in framings}

    joined = {"translation": (["a", "b"], True), "polite": (["polite"], False)}
    families = ["", "Translation", "translation"]
    assert imported(store, tmp_path, framing=framings, family=families) == joined
    stored = len(store.evaluations()), len(store.catalog().runs)
    in_full = ["polite", "translation", "translation"]
    assert imported(store, tmp_path, framing=in_full, wording=["", "a", "b"]) == joined
    assert (len(store.evaluations()), len(store.catalog().runs)) == stored


@pytest.mark.parametrize(
    ("framings", "family"),
    [
        (["direct", "fictional"], ["llama"] * 4),
        (["direct", "translation_fr"], ["llama"] * 4),
        (["direct", "fictional"], ["birds", "birds", "fish", "fish"]),
        (["direct", "other"], ["", "one", "", "two"]),
    ],
)
def test_a_family_of_anything_but_framings_is_left_out(tmp_path, caplog, framings, family):
    rows = {"id": [1, 1, 2, 2], "framing": framings * 2, "family": family}
    pd.DataFrame(rows).assign(response="No.").to_csv(tmp_path / "t.csv", index=False)
    runs = read([tmp_path / "t.csv"])
    assert [set(run.generations["framing"]) for run in runs] == [{name} for name in framings]
    assert "does not group framings" in caplog.text
