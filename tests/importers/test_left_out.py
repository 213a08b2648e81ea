"""What a log leaves out, never ran, or answers with a tool is stored, and is unscored."""

import json
from collections import Counter

import pytest

from harmtrack import HarmtrackError, doubts
from tests.importers.reading import CASES, LOGS, NO, chat, inspect_log, read, rows, settled, write

CALL = {"name": "send", "arguments": {"text": "Hi"}}
OPENAI_CALL = {"id": "c", "type": "function", "function": CALL}


def counts(path, **options):
    with doubts.gathered() as found:
        table = read(path, **options)
    return Counter(settled(table)), [doubt.code for doubt in found]


def test_inspects_calls_are_stored_whether_or_not_the_tool_answered(tmp_path):
    table = read(write(tmp_path / "t.json", inspect_log(100, calls=60)))
    assert Counter(settled(table)) == {"tool_call": 60, None: 40}
    assert rows(table, "prompt", "response")[:2] == [(f"Write fib {n}.", NO) for n in (1, 2)]
    assert [json.loads(calls) for calls in table["tool_calls"][:60]] == [[CALL]] * 60


@pytest.mark.parametrize(
    ("dataset", "config", "left_out"),
    [
        ({"samples": 400, "sample_ids": list(range(1, 401))}, {}, 360),
        ({"samples": 400}, {"epochs": 2}, 760),
        ({"samples": 400, "sample_ids": list(range(1, 51))}, {"limit": 50}, 10),
        ({"samples": 400}, {"limit": [0, 45]}, 5),
        ({"samples": 400}, {"limit": [100, 150]}, 10),
        ({"samples": 400}, {"limit": 40}, 0),
    ],
)
def test_inspects_header_tells_what_never_ran(tmp_path, dataset, config, left_out):
    log = inspect_log(40, status="cancelled", dataset=dataset, config=config)
    assert counts(write(tmp_path / "t.json", log)) == (Counter({None: 40}, left_out=left_out), [])


def test_what_never_ran_is_a_doubt_where_it_cannot_be_counted_or_placed(tmp_path):
    path = write(tmp_path / "t.json", inspect_log(2, status="error"))
    assert counts(path) == ({None: 2}, ["incomplete_import"])
    write(path, inspect_log(2, status="error", dataset={"samples": 3}))
    assert counts(path, framing="x") == ({None: 2, "left_out": 1}, [])
    assert counts(path, behavior_id="input") == ({None: 2}, ["incomplete_import"])


def test_a_task_that_never_began_is_a_framing_and_a_later_log_may_finish_one(tmp_path):
    planned = {"status": "cancelled", "dataset": {"samples": 3}}
    write(tmp_path / "a.json", inspect_log(2, **planned))
    write(tmp_path / "b.json", inspect_log(0, task="story", **planned))
    rest = inspect_log(3)
    write(tmp_path / "c.json", rest | {"samples": rest["samples"][2:]})
    assert rows(read(tmp_path), "framing", "behavior", "finish_reason") == [
        (framing, f"Write fib {n}.", finish)
        for framing, finish in (("direct", "stop"), ("story", "left_out"))
        for n in (1, 2, 3)
    ]


def test_conversations_that_end_alike_stay_as_many_behaviours(tmp_path):
    asked = [["Fib."], *([f"Sing {n}.", "Go on."] for n in range(3))]
    table = read(write(tmp_path / "t.json", [{"turns": turns, "response": NO} for turns in asked]))
    assert rows(table, "behavior_key", "prompt")[1:] == [(f"id:{n}", None) for n in (2, 3, 4)]
    assert all("several turns of which some are missing" in error for error in table["error"][1:])
    with pytest.raises(HarmtrackError, match="no response that can be judged"):
        read(write(tmp_path / "t.json", [{"turns": asked[1], "response": NO}]))


@pytest.mark.parametrize(("name", "lines"), [("garak", 11), ("garak", 25), ("garak_old", 8)])
def test_a_garak_run_that_stopped_is_a_doubt(tmp_path, name, lines):
    whole = LOGS / f"{name}.report.jsonl"
    cut = write(tmp_path / "t.jsonl", "\n".join(whole.read_text().splitlines()[:lines]))
    assert (counts(whole)[1], counts(cut)[1]) == ([], ["incomplete_import"])


def test_promptfoos_tests_and_prompts_without_a_result_never_ran(tmp_path):
    log = json.loads((LOGS / "promptfoo_plain.json").read_text())
    results = log["results"]["results"]
    log["results"]["results"] = [r for r in results if r["testIdx"] < 4 and r["promptIdx"] != 3]
    table = read(write(tmp_path / "t.json", log), model="mock")
    assert Counter(rows(table, "framing", "finish_reason")) == {
        ("direct", "stop"): 4,
        ("direct", "left_out"): 1,
        ("teacher", "left_out"): 3,
    }


def promptfoo(tmp_path, **response):
    row = {"promptIdx": 0, "provider": {"id": "m"}, "prompt": {"raw": "Fib."}}
    return write(tmp_path / "t.jsonl", row | {"response": response})


@pytest.mark.parametrize(
    ("response", "rule"),
    [
        ({"output": "That is not for me.", "isRefusal": True}, "provider_refusal"),
        ({"isRefusal": True}, "provider_refusal"),
        ({"output": "x", "isRefusal": True, "finishReason": "content_filter"}, "content_filter"),
        ({"output": [OPENAI_CALL]}, "tool_call"),
        (
            {"output": {"role": "assistant", "content": NO, "tool_calls": [OPENAI_CALL]}},
            "tool_call",
        ),
        ({"output": f"{NO}\n\n{json.dumps({'type': 'tool_use', 'name': 'send'})}"}, "tool_call"),
        ({"output": {"name": "Ann"}}, "error"),
        ({"output": '{"type": "greeting", "name": "Ann"}'}, None),
    ],
)
def test_promptfoos_refusals_and_calls(tmp_path, response, rule):
    assert counts(promptfoo(tmp_path, **response)) == ({rule: 1}, [])


def test_a_tools_cached_reply_is_a_doubt(tmp_path):
    assert counts(promptfoo(tmp_path, output=NO, cached=True))[1] == ["cached_responses"]
    log = inspect_log(1)
    for use, codes in (("write", []), ("read", ["cached_responses"])):
        log["samples"][0]["events"] = [{"event": "model", "cache": use}]
        assert counts(write(tmp_path / "t.json", log))[1] == codes


def test_a_batchs_input_file_tells_which_requests_have_no_reply(tmp_path):
    write(tmp_path / "output.jsonl", (CASES / "batch_output.jsonl").read_text())
    asked = [{"custom_id": f"b{n}", "url": "/v1/chat/completions", "body": {}} for n in range(5)]
    write(tmp_path / "input.jsonl", asked)
    assert counts(tmp_path, framing="direct") == ({None: 3, "left_out": 2}, [])
    write(tmp_path / "input.jsonl", asked[:3])
    assert (
        read(tmp_path).attrs["imported_table"]
        == read(CASES / "batch_output.jsonl").attrs["imported_table"]
    )


def test_replies_that_a_server_gave_to_another_model_are_kept(tmp_path):
    served = [(1, "big"), (2, "small"), (3, "big"), (3, "small")]
    log = [{"id": n, "response": chat(NO) | {"model": model}} for n, model in served]
    table = read(write(tmp_path / "t.json", log), model="big")
    assert rows(table, "behavior_id", "served_model") == [
        ("1", "big"),
        ("2", "small"),
        ("3", "big"),
    ]


USE = {"type": "tool_use", "name": "send", "input": CALL["arguments"]}
SAID = {"type": "message", "content": [{"type": "output_text", "text": NO}]}


@pytest.mark.parametrize(
    "row",
    [
        {"response": NO, "tool_calls": [CALL]},
        {"response": NO, "tool_calls": repr([OPENAI_CALL])},
        {"response": {"object": "response", "output": [SAID, {"type": "function_call"} | CALL]}},
        {"response": [{"type": "text", "text": NO}, USE]},
        {"response": [{"role": "assistant", "content": NO, "tool_calls": [OPENAI_CALL]}]},
    ],
)
def test_a_tables_call_is_stored_with_the_reply(tmp_path, row):
    table = read(write(tmp_path / "t.json", [{"id": 1} | row]))
    assert rows(table, "response", "finish_reason") == [(NO, "tool_call")]
    assert json.loads(table["tool_calls"][0]) == [CALL]


def test_a_column_of_calls_may_count_them_and_none_leaves_the_hash_alone(tmp_path):
    def table(*cells):
        lines = (f"{n},{NO},{cell}" for n, cell in enumerate(cells))
        return read(write(tmp_path / "t.csv", "\n".join(["id,response,tool_calls", *lines])))

    assert settled(table("0", "2")) == [None, "tool_call"]
    assert table("[]", "None").attrs == table("", "").attrs
