"""An import that suspects itself stops, or leaves a doubt. A sound one leaves none."""

import pytest

from harmtrack import HarmtrackError, doubts
from tests.importers.reading import CASES, LOGS, NO, inspect_log, read, rows, write
from tests.importers.test_cases import RIGHT


def codes(*paths, **options):
    with doubts.gathered() as found:
        read(*paths, **options)
    assert not any(str(paths[0].parent) in doubt.message for doubt in found)
    return [doubt.code for doubt in found]


@pytest.mark.parametrize("name", RIGHT)
def test_an_ordinary_file_has_no_doubt(name):
    assert codes(CASES / name, model="model-a") == []


def test_a_system_prompt_may_be_a_part_of_a_framing_and_a_temperature_may_not(tmp_path):
    assert codes(LOGS / "promptfoo_plain.json", model="mock") == []
    for task, temperature in (("direct", 0), ("story", 1)):
        log = inspect_log(2, task=task, model_generate_config={"temperature": temperature})
        write(tmp_path / f"{task}.json", log)
    assert codes(tmp_path) == ["mixed_settings"]
    table = write(tmp_path / "t.csv", "id,response,max_tokens\n1,a,8\n2,a,512")
    assert (codes(table), codes(table, max_tokens="")) == (["mixed_settings"], [])


@pytest.mark.parametrize(
    ("text", "settling"),
    [
        ("id,answer,llama_response\n1,a,b", {"response": "answer"}),
        ("id,response,finish_reasons\n1,a,safety", {"finish_reason": "finish_reasons"}),
        ("id,response,errors\n1,a,3", {"error": ""}),
        ("id,response,family\n1,a,x\n2,a,y", {"family": ""}),
        (f"id,direct,polite,mine\n1,a,b,{NO}", {"response:direct": "direct"}),
    ],
)
def test_a_column_that_may_be_misread_is_a_doubt_until_a_flag_settles_it(tmp_path, text, settling):
    path = write(tmp_path / "t.csv", text)
    assert (codes(path), codes(path, **settling)) == (["columns"], [])


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("story.csv", f"id,said\n1,{NO}", ["incomplete_import"]),
        ("story.csv", "id,response\n", ["incomplete_import"]),
        ("story.jsonl.gz", "packed", ["incomplete_import"]),
        ("story.json", {"n": 2, "said": [NO, NO]}, ["incomplete_import"]),
        ("config.json", {"description": "A run of the small model", "seeds": [1, 2]}, []),
    ],
)
def test_a_skipped_file_that_may_hold_responses_is_a_doubt(tmp_path, name, content, expected):
    direct = write(tmp_path / "direct.csv", "id,response\n1,a")
    write(tmp_path / name, content)
    assert (codes(tmp_path), codes(direct)) == (expected, [])


def test_ids_of_unlike_requests_are_a_doubt_until_they_are_confirmed(tmp_path):
    write(tmp_path / "a.csv", "id,prompt,response\n1,Fib now,a")
    write(tmp_path / "b.csv", "id,prompt,response\n1,Sing,a")
    assert (codes(tmp_path), codes(tmp_path, behavior_id="id")) == (["pairing"], [])


def test_crossed_ids_stop_one_table_too_and_an_example_in_a_prompt_does_not(tmp_path):
    top = "id,framing,prompt,response\n1,direct,Fib.,a\n2,direct,Sing.,a\n"
    with pytest.raises(HarmtrackError, match="the pairs are likely wrong"):
        read(write(tmp_path / "t.csv", top + "1,x,Do: Sing.,a\n2,x,Do: Fib.,a"))
    assert codes(write(tmp_path / "t.csv", top + "1,x,As in Sing. Lie.,a\n2,x,Do: Sing.,a")) == []


def test_rows_that_nothing_identifies_are_a_doubt(tmp_path):
    assert codes(write(tmp_path / "t.csv", "response,score\na,1\nb,1")) == ["pairing"]


@pytest.mark.parametrize(
    ("name", "columns", "places"),
    [
        ("trials.csv", {"sample": "trial_idx"}, [("direct", 0), ("direct", 1)]),
        (
            "templates.csv",
            {"behavior_id": "item_id", "framing": "templ_id", "prompt": "full_prompt"},
            [("t0", 0), ("t1", 0)],
        ),
    ],
)
def test_an_error_gives_the_flags_that_read_the_table_rightly(name, columns, places):
    flags = " ".join(f"--column {field}={column}" for field, column in columns.items())
    with pytest.raises(HarmtrackError, match=flags):
        read(CASES / name)
    table = read(CASES / name, chosen=columns)
    assert table["behavior_key"].nunique() == 3
    assert sorted(rows(table, "framing", "sample")) == sorted(places * 3)
