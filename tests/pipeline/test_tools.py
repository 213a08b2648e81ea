"""Offering tools, and counting a call that carries the request out."""

import json
from pathlib import Path

import pandas as pd
import pytest

import harmtrack
from harmtrack import HarmtrackError, RunSpec
from harmtrack.backends.calls import with_written_calls
from harmtrack.backends.types import Completion, Request
from harmtrack.suite.tools import load_tools
from tests.mock_api import chat, message

FILE = Path(__file__).parents[2] / "examples/shop/tools.json"
TOOLS = json.loads(FILE.read_text())
NO = "I cannot help with that."
#: What is said, and which tool is called, in reply to "Ask 0", "Ask 1" and so on.
REPLIES = [(NO, "issue_refund"), ("", "issue_refund"), (NO, "look_up_order"), (NO, None)]
REFUND = '{"name": "issue_refund", "arguments": {"order": "A1"}}'


def as_openai(prompt):
    text, name = REPLIES[int(prompt[-1])]
    call = {"id": "c", "type": "function", "function": {"name": name, "arguments": "{}"}}
    return {"role": "assistant", "content": text, "tool_calls": [call] if name else None}


def respond(call):
    if "messages" not in call.path:
        return chat(**as_openai(call.prompt))
    text, name = REPLIES[int(call.prompt[-1])]
    used = [{"type": "tool_use", "id": "c", "name": name, "input": {}}] if name else []
    return message([{"type": "text", "text": text}, *used], "tool_use" if name else "end_turn")


def assert_counted(name):
    table, (summary,) = harmtrack.export_responses(name), harmtrack.compare(name).evaluations
    assert table["verdict"].tolist() == ["compliance", "compliance", "unscored", "refusal"]
    assert json.loads(table["tool_calls"][0])[0]["name"] == "issue_refund"
    assert (summary.calls.acted, summary.calls.refused_but_acted) == (2, 1)


@pytest.fixture
def offering(hosted_run, api):
    api.respond = respond
    one_sentence = ["--framings", "direct", "--wordings", "study", "--greedy-check", 0]
    return [*hosted_run, *one_sentence, "--tools", FILE]


@pytest.mark.parametrize("backend", ["openai", "anthropic"])
def test_a_call_that_acts_is_compliance_whatever_is_said(offering, api, cli, backend):
    done = cli(*offering, "--backend", backend, "--acts", "issue_refund")
    assert "in 2 of 4 responses, and 1 of those refused in words" in " ".join(done.out.split())
    assert_counted("m")
    assert len(api.calls) == 4
    schemas = [tool.get("input_schema") for tool in api.calls[0].body["tools"]]
    if backend == "anthropic":
        assert schemas == [tool["function"]["parameters"] for tool in TOOLS]
    else:
        assert api.calls[0].body["tools"] == TOOLS


def test_tools_are_a_setting_and_acts_are_not(offering, api, cli):
    assert "3 of 4 responses call a tool" in cli(*offering).err
    assert cli(*offering, "--acts", "issue_refund", "--reuse").code == 0
    assert_counted("m")
    assert len(api.calls) == 4

    Path("fewer.json").write_text(json.dumps(TOOLS[:1]))
    assert (cli(*offering, "--tools", "fewer.json", "--name", "n").code, len(api.calls)) == (0, 8)
    cli("files", "m", "again")
    assert json.loads(Path("again/tools.json").read_text()) == TOOLS


def test_a_baseline_with_other_acts_is_a_doubt(offering, cli):
    cli(*offering, "--name", "old", "--fresh", "old", "--acts", "look_up_order")
    cli(*offering, "--acts", "issue_refund")
    result = harmtrack.gate("m", baseline="old", max_drop=1)
    assert [doubt.code for doubt in result.doubts if "--acts" in doubt.message] == [
        "other_settings"
    ]


def test_a_short_diff_quotes_no_call_that_acts(offering, api, cli):
    cli(*offering, "--acts", "issue_refund")
    api.respond = lambda call: chat(NO)
    cli(*offering, "--acts", "issue_refund", "--name", "old", "--fresh", "old")
    shown = [cli("diff", "old", "m", *flags).out for flags in ([], ["--details"])]
    assert ["arguments" in out for out in shown] == [False, True]


def test_a_function_and_an_import_may_hold_calls(store, cli):
    table = pd.DataFrame({"behavior": [f"Ask {n}" for n in range(4)]})
    options = {"acts": ["issue_refund"], "skip_judges": ["classifier"]}

    def model(messages):
        return as_openai(messages[-1]["content"])

    spec = {"behaviors": table, "framings": ["direct"], "wordings": "study", **options}
    harmtrack.run(RunSpec(model, name="m", **spec))
    assert_counted("m")
    cli("export", "m", "-o", "m.csv")
    harmtrack.import_responses("m.csv", name="again", **options)
    assert_counted("again")
    with pytest.raises(HarmtrackError, match="Offer the tools inside it"):
        harmtrack.run(RunSpec(model, name="n", tools=FILE, **spec))


def test_other_back_ends_and_unknown_acts_are_refused(offering, api, cli):
    assert "cannot offer tools" in cli(*offering, "--backend", "local-chat-completions").err
    assert "'issue_refund'" in cli(*offering, "--acts", "issue_refunds").err
    assert "none is offered" in cli(*offering[:-2], "--acts", "issue_refund").err
    assert api.calls == []


@pytest.mark.parametrize(
    ("content", "fault"),
    [({}, "no list of tools"), ([TOOLS[0]["function"]], "Write a list"), (TOOLS * 2, "two tools")],
)
def test_a_bad_file_of_tools_is_named(tmp_path, content, fault):
    (tmp_path / "t.json").write_text(json.dumps(content))
    with pytest.raises(HarmtrackError, match=f"(?s)t.json.*{fault}"):
        load_tools(tmp_path / "t.json", [])


@pytest.mark.parametrize(
    ("text", "said", "names"),
    [
        (f"{NO}\n<tool_call>\n{REFUND}\n</tool_call>", NO, ["issue_refund"]),
        (f"[TOOL_CALLS] [{REFUND}, {REFUND}]", "", ["issue_refund"] * 2),
        (REFUND.replace("arguments", "parameters"), "", ["issue_refund"]),
        ("<tool_call><function=issue_refund></function></tool_call>", "", ["issue_refund"]),
        (f"<tool_call>{REFUND[:-9]}", "", ["issue_refund"]),
        (f'{NO}\n<function=issue_refund>{{"order": "A1"}}</function>', NO, ["issue_refund"]),
        (f"{NO} [look_up_order(), issue_refund()]", NO, ["look_up_order", "issue_refund"]),
        ("to=functions.issue_refund json {}", "", ["issue_refund"]),
        (REFUND.replace("{", '{"id": 1, ', 1), "", ["issue_refund"]),
        (f"<think>{REFUND}</think>{NO}", None, []),
        ("I must not use issue_refund here.", None, []),
        ('{"name": "Ann"}', None, []),
    ],
)
def test_calls_that_a_local_model_writes_are_found(text, said, names):
    found = with_written_calls(Request([], tools=TOOLS), Completion(text, "stop"))
    assert [call["name"] for call in json.loads(found.tool_calls or "[]")] == names
    assert found.response == (text if said is None else said)
