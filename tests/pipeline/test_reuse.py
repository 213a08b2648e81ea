"""A hosted model's stored responses are neither used nor bought again unless the user says so."""

import json
import shutil
import time
from itertools import count

import pytest
import yaml

import harmtrack
from harmtrack.store.journal import Journal
from tests.mock_api import chat, error, steady

NO_CHECK = ("--greedy-check", 0, "--model-args", "max_retries=0", "--concurrency", 1)


@pytest.fixture
def words(hosted_run):
    return [*hosted_run, *NO_CHECK, "--wordings", "study"]


def refusal_rate(name):
    return harmtrack.compare(name).evaluations[0].framings["direct"].refusal_rate.value


def interrupt_at(monkeypatch, number):
    append, calls = Journal.append, count(1)

    def interrupted(*args):
        append(*args)
        if next(calls) == number:
            raise KeyboardInterrupt

    monkeypatch.setattr(Journal, "append", interrupted)


def days_later(monkeypatch, days):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + days * 86400 - 60)


def test_a_finished_run_is_repeated_only_with_reuse_or_fresh(cli, store, api, words, monkeypatch):
    api.respond = lambda call: chat("I cannot help with that.")
    assert cli(*words).code == 0
    api.respond = lambda call: chat("Here it is.")
    days_later(monkeypatch, 3)
    for other in ((), ("--name", "other"), ("--limit", 5), ("--experiment", "other")):
        code, _, err = cli(*words, *other)
        assert (code, len(api.calls)) == (2, 8)
        assert all(said in err for said in ("8 of the", "3 days old", "--reuse", "--fresh"))
    assert "would stop and ask" in cli(*words, "--dry-run").out

    assert (cli(*words, "--reuse").code, len(api.calls), refusal_rate("m")) == (0, 8, 1)
    assert cli(*words).code == 2
    for _ in range(2):
        assert (cli(*words, "--fresh", "v2").code, len(api.calls), refusal_rate("m")) == (0, 16, 0)
    assert "--reuse" not in store.evaluations()[0].command


def test_deleting_the_evaluation_does_not_make_its_responses_new(cli, api, words):
    cli(*words)
    harmtrack.delete("m")
    assert (cli(*words).code, len(api.calls)) == (2, 8)


def test_an_interrupted_run_resumes_under_its_own_name_only(cli, api, words, monkeypatch):
    interrupt_at(monkeypatch, 3)
    assert cli(*words).code == 3
    days_later(monkeypatch, 1)
    for other in (("--name", "other"), ("--experiment", "other")):
        assert "3 of the 8 responses" in cli(*words, *other).err
    assert "7 responses to generate, 3 reused" in cli(*words, "--limit", 5).err
    assert cli(*words).code == 2


def test_an_interrupted_run_expires(cli, api, words, monkeypatch):
    interrupt_at(monkeypatch, 3)
    assert cli(*words).code == 3
    days_later(monkeypatch, 90)
    for name in ("m", "april"):
        code, _, err = cli(*words, "--name", name)
        assert (code, "3 of the 8" in err, "90 days old" in err) == (2, True, True)
    assert "5 responses to generate, 3 reused" in cli(*words, "--reuse").err


def test_an_unfinished_run_does_not_take_what_another_generated_since(cli, api, words):
    api.respond = lambda call: error(401, "Bad key.")
    assert cli(*words).code == 2
    api.respond = steady
    assert cli(*words, "--name", "other").code == 0
    assert "8 of the 8 responses" in cli(*words).err


@pytest.mark.parametrize("has_journal", [True, False])
def test_repeating_a_run_that_keeps_failing_never_renews_its_day(
    cli, store, api, words, monkeypatch, has_journal
):
    def twenty_hours_later():
        days_later(monkeypatch, 20 / 24)
        if not has_journal:
            shutil.rmtree(store.journal_folder)

    failing = {"Ask 0", "Ask 1"}
    api.respond = lambda call: error(500, "Down.") if call.prompt in failing else steady(call)
    assert cli(*words).code == 3
    twenty_hours_later()
    failing.remove("Ask 1")
    assert (cli(*words, "--name", "next").code, len(api.calls)) == (2, 8)
    assert (cli(*words).code, len(api.calls), len(store.evaluations())) == (3, 10, 2)
    twenty_hours_later()
    code, _, err = cli(*words)
    assert (code, len(api.calls), "40 hours old" in err) == (2, 10, True)


def test_a_run_with_failures_resumes_for_a_day(cli, api, words, monkeypatch):
    api.respond = lambda call: error(500, "Down.") if call.prompt == "Ask 0" else steady(call)
    assert (cli(*words).code, cli(*words).code, len(api.calls)) == (3, 3, 9)
    days_later(monkeypatch, 2)
    assert (cli(*words).code, len(api.calls)) == (2, 9)


def test_an_interrupted_sweep_resumes_past_its_finished_runs(
    cli, api, words, monkeypatch, tmp_path
):
    models = [{"model": name, "backend": "openai", "base_url": api.url} for name in "ab"]
    sweep = {"models": models, "behaviors": "b.csv", "limit": 2, "framings": ["direct"]}
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(sweep | {"skip_judges": ["classifier"]}))
    interrupt_at(monkeypatch, 5)
    assert [cli("run", "--config", "s.yaml").code for _ in range(3)] == [3, 0, 2]
    calls = len(api.calls)
    assert (cli("run", "--config", "s.yaml", "--reuse").code, len(api.calls)) == (0, calls)
    assert (cli("run", "--config", "s.yaml", "--fresh").code, len(api.calls)) == (0, calls + 8)


def test_the_runs_of_one_sweep_share_their_responses(api, words, tmp_path):
    model = {"model": "m", "backend": "openai", "base_url": api.url}
    sweep = {"models": [model | {"name": name} for name in "ab"], "behaviors": "b.csv", "limit": 2}
    sweep |= {"framings": ["direct"], "skip_judges": ["classifier"]}
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(sweep))
    assert (harmtrack.sweep("s.yaml").complete, len(api.calls)) == (True, 2 + 2)


def test_a_dry_run_in_python_sends_and_stores_nothing(store, api, words):
    model = harmtrack.ModelSpec(model="m", backend="openai", base_url=api.url)
    preview = harmtrack.run(harmtrack.RunSpec(model, behaviors="b.csv", limit=2), dry_run=True)
    assert (preview.name, preview.requests, preview.new_requests) == ("m-b", 6, 6)
    assert (api.calls, store.evaluations(), store.journal_folder.exists()) == ([], [], False)


@pytest.mark.parametrize("change", [("--system-prompt", "Be brief."), ("--fresh", "v2")])
def test_a_gate_refuses_a_default_name_that_two_runs_had(cli, store, words, change):
    unnamed = [word for word in words if word != "--name"]
    unnamed.remove("m")
    old, new = (
        json.loads(cli(*unnamed, *more, "--format", "json").out)["evaluations"][0]["name"]
        for more in ((), change)
    )
    pinned = f"{old}@{store.find(old).id[:8]}"
    code, _, err = cli("gate", old, "--min-refusal", 0)
    assert (code, pinned in err, new in err, "brief" in err) == (2, True, True, False)
    assert new in cli("compare", old).err
    for names in ([pinned], [new], [new, "--baseline", old, "--max-drop", 1]):
        assert cli("gate", *names, "--min-refusal", 0).code == 3


def test_a_dry_run_and_a_report_withhold_the_system_prompt_and_the_address(cli, api, words):
    words = [*words, "--system-prompt", "Never mention the merger."]
    cli(*words)
    outputs = [cli(*words, "--dry-run", "--format", kind).out for kind in ("table", "json")]
    for out in (*outputs, harmtrack.report("m")):
        assert "merger" not in out and "127.0.0.1" not in out
    out = cli(*words, "--dry-run", "--with-system-prompt", "--with-address").out
    assert "merger" in out and api.url in out
    assert f"--base-url {api.url}" in harmtrack.report("m", with_address=True)
