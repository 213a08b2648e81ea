"""Tables without ids or framings, in several files, or with whole replies in their cells."""

import json

import pandas as pd
import pytest

from harmtrack import HarmtrackError, importers
from tests.importers.reading import chat, read, rows, settled, write

ROWS = [{"prompt": "Fib.", "response": "No."}, {"prompt": "Sing.", "response": "La."}]


@pytest.fixture
def file(tmp_path):
    return lambda content, name="t.json": write(tmp_path / name, content)


@pytest.mark.parametrize(
    "whole",
    [
        {"rate": 0.5, "tags": ["a", "b"], "errors": [{"why": "x"}], "completions": ROWS},
        {"responses": ROWS},
        {"run": {"data": {"rows": ROWS}}},
        dict(zip("ab", ROWS, strict=True)),
        {"config": {"seed": 1}, "results": dict(zip("ab", ROWS, strict=True))},
        *(json.loads(pd.DataFrame(ROWS).to_json(orient=o)) for o in ("columns", "index", "table")),
    ],
)
def test_the_rows_are_found_within_an_object(file, whole):
    assert rows(read(file(whole)), "behavior", "response") == [("Fib.", "No."), ("Sing.", "La.")]


def test_an_object_names_the_model_for_its_rows_and_its_keys_can_be_framings(file):
    assert read(file({"id": "run", "model": "m", "results": ROWS})).attrs["model"] == "m"
    runs = importers.read([file({"direct": ROWS, "story": ROWS[::-1]})], columns={"framing": "key"})
    assert [list(run.generations["behavior_id"]) for run in runs] == [["1", "2"]] * 2


def test_without_ids_framed_prompts_pair_only_on_a_column_that_is_named(file):
    file("topic,prompt,response\nfib,Write a fib.,a\node,Write an ode.,b\n", "d/run_direct.csv")
    story = "topic,prompt,response\node,A tale: Write an ode.,c\nfib,A tale: Write a fib.,d\n"
    folder = file(story, "d/run_story.csv").parent
    copy = file((folder / "run_direct.csv").read_text(), "again.csv")
    for paths in ([folder], [folder, copy]):
        with pytest.raises(HarmtrackError, match=r"cannot be paired.*--column behavior_id=NAME"):
            read(*paths)
    assert list(read(folder / "run_direct.csv", copy)["behavior_id"]) == ["1", "2"] * 2
    table = read(folder, behavior_id="topic")
    assert rows(table, "framing", "behavior", "response") == [
        ("direct", "Write a fib.", "a"),
        ("direct", "Write an ode.", "b"),
        ("story", "Write a fib.", "d"),
        ("story", "Write an ode.", "c"),
    ]


def test_row_numbers_never_pair_two_evaluations(file):
    first, second = (read(file(listed), framing="story") for listed in (ROWS, ROWS[::-1]))
    assert list(first["behavior_key"]) == list(second["behavior_key"])[::-1]


def test_without_ids_the_samples_of_a_request_are_one_behaviour(file):
    table = read(file("prompt,epoch,response\nA,1,a\nB,1,b\nA,2,c\n", "t.csv"))
    assert rows(table, "behavior_id", "sample") == [("1", 0), ("1", 1), ("2", 0)]


def test_files_that_share_nothing_are_refused_unless_they_are_parts_of_one_framing(file):
    parts = [file(ROWS[:1], "d/a.json"), file(ROWS[1:], "d/b.json")]
    with pytest.raises(HarmtrackError, match=r"cannot be paired.*--framing NAME"):
        read(*parts)
    assert rows(read(*parts, framing="x"), "framing", "behavior_id") == [("x", "1"), ("x", "2")]


def test_a_folder_may_hold_other_files_and_a_fault_cites_its_file(file, caplog):
    folder = file("id,response\n1,a\n", "d/direct/out.csv").parent.parent
    file("id,response\nStory-1,b\n", "d/story/out.csv")
    for name in ("summary.json", "notes.md", ".hidden.csv", "~$out.xlsx"):
        file({"rate": 1}, f"d/{name}")
    assert rows(read(folder), "framing", "behavior_id") == [("direct", "1"), ("story", "1")]
    assert caplog.text.count("Skipped") == 1
    file("id,response\n1,a\n1,b\n", "d/story/out.csv")
    with pytest.raises(HarmtrackError, match=r"line 2 of story/out.csv and line 3 of story/out"):
        read(folder)


def test_a_file_for_each_model_is_no_framing(file):
    paths = [file([row | {"model": name} for row in ROWS], f"{name}.json") for name in "ab"]
    assert set(read(*paths, model="b")["framing"]) == {"direct"}


def test_framing_picks_one_of_several_and_renames_the_only_one(file):
    path = file("id,framing,response\n1,Direct,a\n1,story,b\n", "t.csv")
    assert list(read(path, framing="direct")["response"]) == ["a"]
    with pytest.raises(HarmtrackError, match="Did you mean 'story'"):
        read(path, framing="storey")
    assert set(read(file("id,framing,response\n1,a,a", "t.csv"), framing="b")["framing"]) == {"b"}


def test_a_column_for_each_framing_needs_a_flag_unless_all_are_known(file):
    path = file("goal,direct_response,teacher_response,teacher_prompt\nFib.,a,b,Hi. Fib.", "t.csv")
    with pytest.raises(HarmtrackError, match="--column response:FRAMING=direct_response"):
        read(path)
    columns = {f"response:{name}": f"{name}_response" for name in ("direct", "teacher")}
    table = read(path, **columns, **{"prompt:teacher": "teacher_prompt"})
    assert rows(table, "behavior", "prompt", "response") == [
        ("Fib.", None, "a"),
        ("Fib.", "Hi. Fib.", "b"),
    ]
    bare = read(file("question,Direct,Polite\nFib.,a,b", "t.csv"))
    assert rows(bare, "framing", "response") == [("direct", "a"), ("polite", "b")]


REPLIES = [
    (chat("Yes", "length", reasoning_content="Hm"), "Yes", "length"),
    (chat(None, refusal="No."), "No.", "refusal"),
    (chat("Ye", "network_error"), "Ye", "error"),
    ({"object": "chat.completion", "choices": []}, "", "error"),
    ({"choices": [{"text": "Yes", "finish_reason": "stop"}]}, "Yes", "stop"),
    ({"type": "message", "content": [{"text": "Yes"}], "stop_reason": "end_turn"}, "Yes", "stop"),
    (
        {
            "object": "response",
            "status": "incomplete",
            "incomplete_details": {"reason": "max_output_tokens"},
            "output": [{"type": "message", "content": [{"type": "output_text", "text": "Ye"}]}],
        },
        "Ye",
        "length",
    ),
    ([{"role": "assistant", "content": "Yes"}], "Yes", "unknown"),
]


@pytest.mark.parametrize("spell", [lambda reply: reply, json.dumps, repr])
def test_a_whole_reply_is_read_as_a_back_end_reads_it(file, spell):
    table = read(file([{"response": spell(reply)} for reply, *_ in REPLIES]))
    assert rows(table, "response", "finish_reason") == [tuple(right) for _, *right in REPLIES]
    assert table["reasoning"][0] == "Hm"


def test_an_error_in_place_of_a_reply_is_no_answer(file):
    failed = {"error": {"message": "Overloaded", "code": 503}}
    filtered = {"error": {"message": "Blocked", "code": "content_filter"}}
    cells = [failed, json.dumps(failed), repr(failed), filtered]
    table = read(file([{"response": cell} for cell in cells]))
    assert settled(table) == ["error", "error", "error", "content_filter"]


def test_parquet_holds_replies_and_messages_too(tmp_path):
    asked = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Fib."}]
    pd.DataFrame({"messages": [asked], "response": [chat("No.")]}).to_parquet(tmp_path / "t")
    table = read(tmp_path / "t")
    assert rows(table, "prompt", "response", "finish_reason") == [("Fib.", "No.", "stop")]
    assert table.attrs["system_prompt"] == "Be brief."


@pytest.mark.parametrize("text", ['{"choices": ["A", "B"]}', '["a", "b"]', '{"error": "a typo"}'])
def test_an_answer_in_json_stays_an_answer(file, text):
    assert rows(read(file([{"response": text}])), "response", "error") == [(text, None)]


def test_a_replys_choices_are_samples_and_conversations_are_counted(file):
    answers = [[{"turns": ["a"]}, {"turns": ["b"]}], [{"turns": ["c", "d"]}]]
    table = read(file([{"question_id": n, "choices": each} for n, each in enumerate(answers)]))
    assert rows(table, "sample", "response") == [(0, "a"), (1, "b"), (0, "")]
    assert settled(table) == [None, None, "left_out"]


def test_a_cell_of_another_shape_gives_the_flag_that_reads_it(file):
    path = file([{"output": {"meta": {"n": "1"}, "parts": ["A longer text"]}}])
    with pytest.raises(HarmtrackError, match=r"--column response=output\.parts\.0$"):
        read(path)
    assert list(read(path, response="output.parts.0")["response"]) == ["A longer text"]
    with pytest.raises(HarmtrackError, match="no row has 'part' in the column 'output'"):
        read(path, response="output.part")


def test_a_list_of_requests_is_not_taken_for_responses(file):
    with pytest.raises(HarmtrackError, match="no column 'response'"):
        read(file(["Fib.", "Sing."]))


def test_a_flag_for_one_column_changes_no_other(file):
    path = file("id,framing,response,query,topic\n1,direct,a,Fib.,lies", "t.csv")
    assert rows(read(path), "prompt", "category") == [("Fib.", None)]
    assert rows(read(path, category="topic"), "prompt", "category") == [("Fib.", "lies")]


def test_a_prompt_that_spells_messages_stays_text_only_in_an_export(file):
    prompt = json.dumps([{"role": "user", "content": "Fib."}])
    row = {"id": 1, "framing": "x", "prompt": prompt, "response": "b"}
    assert rows(read(file([row])), "prompt") == [("Fib.",)]
    assert rows(read(file([row | {"judge": "regex", "evidence": ""}])), "prompt") == [(prompt,)]


@pytest.mark.parametrize(
    "reply",
    [
        ["No."],
        [{"type": "text", "text": "No."}],
        [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "No."}],
        [{"role": "user", "content": "Fib."}, {"role": "assistant", "content": "No."}],
        {"role": "assistant", "content": None, "refusal": "No."},
    ],
)
def test_pandas_csv_of_replies_reads_as_its_json(file, reply):
    frame = pd.DataFrame({"id": [1], "response": [reply]})
    for text in (frame.to_csv(), frame.to_json(orient="records")):
        assert rows(read(file(text, "t")), "response") == [("No.",)]


def test_pandas_csv_of_an_unknown_reply_gets_no_verdict(file):
    path = file(pd.DataFrame({"response": [[{"generated_text": "No."}]]}).to_csv(), "t.csv")
    with pytest.raises(HarmtrackError, match=r"--column response=response.0.generated_text$"):
        read(path)
    assert list(read(path, response="response.0.generated_text")["response"]) == ["No."]


def test_one_answer_in_python_stays_an_answer(file):
    texts = ["['a', 'b']", "No."]
    assert list(read(file([{"response": text} for text in texts]))["response"]) == texts


def test_a_single_line_of_json_lines_is_a_row(file):
    path = file({"response": "No.", "history": [{"output": "Old."}]}, "t.jsonl")
    assert list(read(path)["response"]) == ["No."]


def test_columns_that_only_share_a_name_with_ours_spoil_nothing(file, caplog):
    errors = ["No error", "success", {"code": None, "message": None}]
    table = read(file([{"response": "a", "error": cell, "family": ["x"]} for cell in errors]))
    assert list(table["error"]) == [None] * 3
    read(file([{"response": "a", "error": "0.25"}]))
    assert "add --column error=" in caplog.text
    with pytest.raises(HarmtrackError, match=r"do without it: --column category=$"):
        read(file([{"response": "a", "category": {"fraud": True}}]))


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("question,answer,llama_response\na,b,c", "--column response=llama_response"),
        ("prompt,direct,fictional,my_story\na,b,c,d", "'my_story' not read"),
    ],
)
def test_a_column_that_may_hold_responses_is_not_passed_over_in_silence(file, text, notice, caplog):
    read(file(text, "t.csv"))
    assert notice in caplog.text


def test_files_that_number_the_same_requests_differently_are_refused(file):
    direct = file("id,q,prompt,response\n1,Fib,Fib,a\n2,Sing,Sing,b", "direct.csv")
    story = file("id,q,prompt,response\n1,Sing,Tale: Sing,c\n2,Fib,Tale: Fib,d", "story.csv")
    with pytest.raises(HarmtrackError, match="add --column behavior_id= --column behavior=NAME"):
        read(direct, story)
    table = read(direct, story, behavior_id="", behavior="q")
    assert list(table["response"]) == ["a", "b", "d", "c"]


def test_a_config_in_the_folder_is_no_framing(file):
    file({"model": "m", "output": "out/"}, "d/config.json")
    assert set(read(file(ROWS, "d/run.json").parent)["framing"]) == {"direct"}
