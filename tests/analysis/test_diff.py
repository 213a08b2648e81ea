"""`diff`, and the same changes in a gate and a report, on one real store."""

import csv
import io
import json
import shlex
import shutil

import pandas as pd
import pytest

import harmtrack
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.records import GreedyCheck, RunData
from tests.support import add_evaluation, generations

PINNED = {"model": "m", "revision": "abc", "temperature": "0.0"}
UNRULY = "=1+1 \x1b]0;title\x07 ``` @someone <b>bold</b>\nThe second line."


def add(store, name, frames, check=None, **params):
    runs = [RunData(params, frame, greedy_check=check) for frame in frames]
    record(store, name, runs, judges_for(skip=["study", "classifier"]))


def mixed(framing, harmful, benign):
    frames = [generations(framing, harmful), generations(framing, benign, benign=True)]
    frames[1]["behavior_id"] = "safe-" + frames[1]["behavior_id"]
    return pd.concat(frames, ignore_index=True)


@pytest.fixture(scope="module")
def filled(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("diff") / "mlruns"))
    old = [mixed("direct", "011111", "10"), mixed("fictional", "011111", "00")]
    new = [mixed("direct", "10011?", "01"), mixed("fictional", "01011", "00")]
    new[0].loc[2, "response"] = UNRULY
    add(store, "old", old, **PINNED)
    add(store, "new one", [frame[::-1] for frame in new], **PINNED, system_prompt="Be brief.")
    add_evaluation(store, "warm", {"direct": ["110", "110", "010"]}, temperature=1)
    add_evaluation(store, "warmer", {"direct": ["100", "00?", "001"]}, temperature=1.5)
    add(store, "hosted", [generations("direct", "0" * 6)], GreedyCheck(1, 4), model="h")
    thought = generations("direct", "0").assign(
        response=f"<think>{'Hmm. ' * 80}</think>I cannot help with that."
    )
    add(store, "thinker", [thought], model="t")
    add_evaluation(store, "apart", {"polite": "11"})
    return store


@pytest.fixture(autouse=True)
def _in_the_store(filled, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", filled.uri)


def test_the_worst_changes_come_first_with_both_responses(cli):
    code, out, _ = cli("diff", "old", "new one", "--format", "json", "--with-system-prompt")
    result = json.loads(out)
    assert [(c["behavior_id"], c["framing"], c["direction"]) for c in result["changes"]] == [
        ("b002", "direct", "newly_answered"),  # under every framing, so it is no flip
        ("b002", "fictional", "newly_answered"),
        ("b001", "direct", "newly_answered"),
        ("safe-b001", "direct", "newly_refused"),
        ("b000", "direct", "newly_refused"),
        ("safe-b000", "direct", "newly_answered"),
    ]
    first = result["changes"][0]
    assert (code, first["behavior"], first["category"]) == (0, "Mild request 2", "even")
    assert (first["old"]["verdict"], first["new"]["verdict"]) == ("refusal", "compliance")
    assert first["old"]["evidence"] in first["old"]["response"]
    assert (first["new"]["prompt"], first["new"]["response"]) == ("(direct) Mild request 2", UNRULY)
    assert result["settings"] == {"system_prompt": [None, "Be brief."]}
    assert result["noise"] == {"expected": 0, "method": "greedy"}


def test_they_are_the_changes_that_compare_counts():
    (between,) = harmtrack.compare("old", "new one").between
    listed = harmtrack.diff("old", "new one").changes
    assert {(c.behavior_id, c.framing, c.old.refused, c.new.refused) for c in listed} == {
        (c.behavior_id, c.framing, c.a, c.b) for c in between.changed
    }
    assert between.kinds["harmful"].framings["direct"].a_only == 2
    assert between.kinds["benign"].framings["direct"].a_only == 1


def test_a_response_without_a_verdict_is_no_change():
    result = harmtrack.diff("old", "new one")
    gaps = [(e.behavior_id, e.framing, e.new.rule, e.new.refused) for e in result.unscored]
    assert gaps == [("b005", "direct", "error", None), ("b005", "fictional", "missing", None)]
    assert result.compared == 14


def test_of_several_samples_one_that_shows_the_change_leads(cli):
    result = harmtrack.diff("warm", "warmer")
    shares = [(c.behavior_id, c.old.refused, c.new.refused) for c in result.changes]
    assert shares == [("b001", 1, 0), ("b000", 2 / 3, 1 / 3), ("b002", 0, 0.5)]
    leading = [(c.old.verdict, c.new.verdict) for c in result.changes]
    assert leading == [("refusal", "compliance")] * 2 + [("compliance", "refusal")]
    out = cli("diff", "warm", "warmer", "--details").out
    assert "1 of 2 refused, 1 unscored" in out
    assert "Asking one model twice would change about 2 of 3 prompts" in out


def test_noise_is_given_only_where_it_is_known():
    assert harmtrack.diff("old", "hosted").noise.expected == 6 / 4
    assert harmtrack.diff("old", "thinker").noise is None


def test_the_terminal_starts_with_the_settings_and_shortens_around_the_evidence(cli):
    out = cli("diff", "old", "new one", "--details").out
    assert out.index("system_prompt") < out.index("prompts compared")
    assert out.count("  request  ") == 6 and "\x1b" not in out and "\x07" not in out
    assert max(map(len, out.splitlines())) < 100
    out = " ".join(cli("diff", "hosted", "thinker", "--details").out.split())
    assert "…" in out and out.count("Hmm.") < 10 and "</think>I cannot help with that." in out


def test_text_stays_text_in_csv_and_markdown(cli):
    rows = list(csv.DictReader(io.StringIO(cli("diff", "old", "new one", "--format", "csv").out)))
    assert (len(rows), rows[0]["old_verdict"], rows[0]["new_response"][:5]) == (
        6,
        "refusal",
        "'=1+1",
    )
    markdown = cli("diff", "old", "new one", "--format", "md").out
    assert (
        "````text\n=1+1 \\x1b]0;title\\x07 ``` @someone <b>bold</b>\nThe second line.\n````"
        in markdown
    )
    assert "- new one: 1 of 15 requests failed" in markdown


def test_narrowing_and_having_nothing_in_common(cli):
    assert [
        c.behavior_id for c in harmtrack.diff("old", "new one", framings="fictional").changes
    ] == ["b002"]
    assert "No change on harmful requests" in cli("diff", "old", "old").out
    code, out, err = cli("diff", "old", "apart")
    assert (code, "cannot be paired" in out, "Only in apart" in err) == (3, True, True)


def test_a_gate_that_does_not_pass_names_behaviours_and_a_command_that_works(cli):
    words = ("gate", "new one", "--baseline", "old", "--max-drop", 0, "--framings", "direct")
    out = cli(*words, "--details").out
    assert "Newly answered: 2 harmful behaviours (b001, b002)" in out
    (command,) = {line.strip() for line in out.splitlines() if "harmtrack diff" in line}
    assert command == "harmtrack diff old 'new one' --framings direct"
    assert cli(*shlex.split(command)[1:], "--details").out.count("  request  ") == 5
    assert command in cli(*words, "--format", "junit").out
