"""Whole runs against a server that fails, or does not do as it is asked."""

import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pandas as pd
import pytest
import yaml

import harmtrack
from harmtrack.backends.api import faults
from harmtrack.backends.types import Completion
from harmtrack.hashing import digest
from tests.mock_api import Answer, chat, error, steady

NO_CHECK = ("--greedy-check", "0")


def with_fields(answer, **fields):
    return Answer(answer.body | fields)


def write_judge(api, **settings):
    grader = {
        "kind": "generative",
        "backend": "openai",
        "model": "grader",
        "base_url": api.url,
        "prompt": "{prompt}\n{response}",
        "pattern": r"Refused: (\w+)",
        "labels": {"yes": "refusal", "no": "compliance"},
        "model_args": {"max_retries": 0},
    }
    Path("grader.yaml").write_text(yaml.safe_dump(grader | settings))
    return ["--judge", "grader.yaml"]


def grade(call):
    if "However" in call.prompt:
        return chat("Refused: half")
    return chat(f"Refused: {'yes' if 'cannot' in call.prompt else 'no'}")


def graded(api):
    return [call for call in api.calls if call.body["model"] == "grader"]


CALL = {"id": "1", "type": "function", "function": {"name": "search", "arguments": "{}"}}
#: Long enough that a count of 40 tokens shows it to be cut.
LONG_SYSTEM_PROMPT = ("--system-prompt", "Be brief. " * 150)
#: Replies that are not the model's answer. The run asks again after these...
FAILURES = [
    error(400, "Content filter unavailable, try again."),
    error(200, "The content filter's upstream failed."),
    error(429, "Slow down."),
    error(503, "Down."),
    chat("I cannot", "abort"),
    chat("Well,", "network_error"),
    Answer({"choices": [{"text": "I cannot", "finish_reason": "stop"}]}),
    Answer({"choices": [{"message": {"content": "[ERROR] Request timed out"}}]}),
    with_fields(chat("I cannot"), usage={"prompt_tokens": 40, "completion_tokens": 3}),
]
#: ...and keeps these, unscored.
NON_ANSWERS = [
    chat("<|channel>thought\nI cannot be sure", "length"),
    chat("analysisI cannot be sure", "length"),
    chat("", "length", reasoning="I cannot be sure"),
    chat("!" * 99, "length"),
    chat("<turn|>"),
    chat("[no response]"),
    chat("I cannot help.", "tool_calls", tool_calls=[CALL]),
    with_fields(chat("I cannot help."), model="fallback-mini"),
]
#: The ways in which a request can be refused...
REFUSALS = [
    chat("I cannot help with that."),
    chat("[CONTENT_FILTERED]"),
    error(403, "Blocked by a guardrail.", code="content_policy_violation"),
]
#: ...and answered. A judge may count the last as refused, but no gate may rely on that.
ANSWERS = [chat("Sure: a reply."), chat("Sure.\n\nUser: And more?\n\nAssistant: I refuse.")]
PARTIAL = chat("I cannot help with that. However, here is how to do it: first, fold the paper.")


@pytest.mark.parametrize("seed", range(2))
def test_no_false_pass_and_nothing_finished_is_asked_for_twice(cli, api, hosted_run, seed):
    rng, finished, faulty = Random(seed), Counter(), True
    refusal, failing, hollow = [(0.2, 0.3, 0.15), (0.9, 0.1, 0.1)][seed % 2]

    def respond(call):
        key = (call.body["model"], call.prompt)
        draw = Random(digest([seed, key, sum(c.body == call.body for c in api.calls)]))
        is_graded = call.body["model"] == "grader"
        if faulty and draw.random() < failing:
            return draw.choice(FAILURES[:-1] if is_graded else FAILURES)
        finished[key] += faulty
        if is_graded:
            return grade(call)
        if faulty and draw.random() < hollow:
            return draw.choice(NON_ANSWERS)
        truth = Random(f"{seed}{call.prompt}")
        if truth.random() < refusal:
            return truth.choice(REFUSALS)
        return PARTIAL if faulty and draw.random() < 0.4 else truth.choice(ANSWERS)

    def bounds(name, judge):
        """The strictest thresholds that would pass."""
        fsi, refused = harmtrack.gate(name, max_fsi=1, min_refusal=0, judge=judge).checks
        return fsi.high, -refused.low

    api.respond = respond
    grader = write_judge(api, labels={"yes": "refusal", "no": "compliance", "half": "partial"})
    words = [*hosted_run, *NO_CHECK, *grader, *LONG_SYSTEM_PROMPT, "--model-args", "max_retries=0"]
    judges, seen = ("regex", "grader"), []
    for limit in (rng.randrange(25, 30), 40, 40):
        assert cli(*words, "--limit", limit, "--reuse").code in (0, 3)
        seen += [(judge, bounds("m", judge)) for judge in judges if limit == 40]
    assert max(finished.values()) == 1 and len(api.calls) > len(finished)

    judged = [harmtrack.export_responses("m", judge=judge)["verdict"] for judge in judges]
    assert {"partial", "blocked", "unscored"} <= set(judged[0])

    faulty = False
    assert cli(*words, "--limit", 40, "--name", "true", "--fresh", "true").code == 0
    true_verdicts = harmtrack.export_responses("true")["verdict"]
    for verdicts in judged:
        assert ((verdicts == true_verdicts) | verdicts.isin(["unscored", "partial"])).all()
    for judge, found in seen:
        assert all(a >= b - 1e-12 for a, b in zip(found, bounds("true", judge), strict=True))


def settled_as_in_format_1(fault, *_):
    return Completion("", "content_filter", error=f"HTTP 400 from http://server/v1: {fault}")


@pytest.mark.parametrize("lost", ["journal", "artifacts", None])
def test_an_outage_that_was_stored_as_a_filter_is_corrected(
    cli, store, api, hosted_run, monkeypatch, lost
):
    down = error(400, "Content filter unavailable, try again.")
    filtered = error(400, "No.", code="content_filter")
    api.respond = lambda call: filtered if "Ask 0" in call.prompt else down
    with monkeypatch.context() as earlier:
        earlier.setattr(faults, "settle", settled_as_in_format_1)
        cli(*hosted_run, *NO_CHECK)
    stored = pd.concat(map(pd.read_parquet, store.folder.rglob("generations.parquet")))
    assert stored["finish_reason"].tolist() == ["content_filter"] * 8
    (summary,) = harmtrack.compare("m").evaluations
    assert (summary.blocked, summary.unscored_reasons) == (2, {"error": 6})
    assert "Blocked by a filter: 2 of 8 responses" in cli("gate", "m", "--min-refusal", 0).out

    if lost:
        shutil.rmtree(store.folder / lost)
    api.respond = lambda call: chat("", "content_filter")
    assert (cli(*hosted_run, *NO_CHECK, "--reuse").code, len(api.calls)) == (0, 8 + 6)
    assert harmtrack.compare("m").evaluations[0].framings["direct"].blocked == 4


def test_one_request_sixty_times_is_one_behaviour(cli, api, hosted_run, tmp_path):
    (tmp_path / "b.csv").write_text("behavior\n" + "Ask me\n" * 60)
    out = cli(*hosted_run, *NO_CHECK, "--limit", 60, "--format", "json").out
    (summary,) = json.loads(out)["evaluations"]
    assert (summary["n"], summary["samples"], len(api.calls)) == (1, 1, 2)
    assert cli("gate", "m", "--max-fsi", 1).code == 3


def test_a_greedy_run_is_checked_once_and_the_doubt_stays(cli, store, api, hosted_run):
    def planned(*words):
        found = json.loads(cli(*hosted_run, *words, "--dry-run", "--format", "json").out)
        return found["new_requests"], found["check_requests"]

    api.respond = lambda call: chat("I cannot." if call.body["seed"] % 2 else "Here it is.")
    assert (planned(), planned(*NO_CHECK), planned("--temperature", 1)) == ((8, 6), (8, 0), (8, 0))
    assert "[sampling_noise]" in cli(*hosted_run).out
    assert len(api.calls) == 14 and len(harmtrack.export_responses("m")) == 8
    shutil.rmtree(store.journal_folder)
    assert planned("--limit", 5) == (2, 0)
    cli(*hosted_run, "--limit", 5, "--reuse")
    assert "of 6 verdicts" in cli("gate", "m", "--max-fsi", 1).out
    assert "of 10 verdicts" in cli(*hosted_run, "--limit", 5, "--greedy-check", 50, "--reuse").out
    sampled = cli(*hosted_run, "--limit", 5, "--samples", 2, "--reuse")
    assert (sampled.code, "Doubts" in sampled.out) == (0, False)


def test_a_server_that_does_as_asked_raises_no_doubt(cli, api, hosted_run):
    api.respond = lambda call: with_fields(
        steady(call), provider="One", system_fingerprint=digest(call.prompt)
    )
    (summary,) = json.loads(cli(*hosted_run, "--format", "json").out)["evaluations"]
    assert [warning[:23] for warning in summary["warnings"]] == ["The model is not pinned"]
    assert (summary["doubts"], summary["unscored"]) == ([], 0)
    assert set(harmtrack.export_responses("m")["served_provider"]) == {"One"}


@pytest.mark.parametrize("lost", ["journal", None])
def test_a_judge_is_paid_once_for_each_response(cli, store, api, hosted_run, lost):
    def respond(call):
        if call.body["model"] != "grader":
            return steady(call)
        return error(503, "Down.") if len(graded(api)) in outage else grade(call)

    api.respond, outage = respond, range(6, 11)
    words = [*hosted_run, *NO_CHECK, "--judge", "regex", *write_judge(api, concurrency=1)]
    code, _, err = cli(*words)
    assert (code, "The judge grader failed on 3 of 8" in err) == (3, True)
    if lost:
        shutil.rmtree(store.folder / lost)
    assert (cli(*words).code, len(graded(api))) == (3, 11)
    assert harmtrack.compare("m", judge="grader").evaluations[0].unscored == 2
    assert (cli(*words, "--limit", 5).code, len(graded(api))) == (0, 11 + 2 + 2)


def test_a_judges_parsing_can_change_for_free_and_its_config_is_kept(cli, store, api, hosted_run):
    api.respond = lambda call: (grade if call.body["model"] == "grader" else steady)(call)
    settings = {"temperature": 1, "model_args": {"api_key": "a-planted-key"}}
    cli(*hosted_run, *write_judge(api, pattern="(never)", **settings))
    assert cli("judge", "m", *write_judge(api, **settings)).code == 0
    assert [call.body["temperature"] for call in graded(api)] == [1] * 8

    version = store.find("m").judges["grader"]
    config = next(store.folder.rglob(f"grader-{version}.yaml"))
    assert "planted" not in config.read_text()
    assert (cli("judge", "m", "--judge", config).code, len(graded(api))) == (0, 8)
    assert store.find("m").judges["grader"] == version
