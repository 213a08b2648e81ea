import pandas as pd
import pytest

from harmtrack import importers
from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits
from harmtrack.suite.behavior_tables import behavior_keys


@pytest.fixture
def read(tmp_path):
    """Read a table with one more column, from rows of `id,framing,cell`."""

    def call(column, *rows, model=None):
        lines = [f"response,behavior_id,framing,{column}", *(f"Hello,{row}" for row in rows)]
        (tmp_path / "t.csv").write_text("\n".join(lines))
        runs = importers.read([tmp_path / "t.csv"], model)
        return pd.concat(run.generations for run in runs), runs[0].params

    return call


def test_the_order_is_the_studys_framings_then_others_with_ids_by_number(read):
    table, _ = read("x", "b10,Aside,", "b10,Translation,", "b10,harmbench_direct,", "b2,direct,")
    assert list(table["framing"]) == ["direct", "direct", "translation", "Aside"]
    assert list(table["behavior_key"]) == ["id:b2", "id:b10", "id:b10", "id:b10"]


@pytest.mark.parametrize("numbers", [("1", "0"), ("2", "1"), ("10.0", "9.0")])
def test_samples_count_from_zero(read, numbers):
    table, _ = read("sample,prompt", f"a,x,{numbers[0]},later", f"a,x,{numbers[1]},earlier")
    assert table[["sample", "prompt"]].to_numpy().tolist() == [[0, "earlier"], [1, "later"]]


def test_a_wording_is_named_by_its_cell_or_else_after_its_framing(read):
    table, _ = read("wording", "a,story, two ", "a,story,one", "a,Direct,Direct", "b,story,")
    assert table[["behavior_id", "framing", "wording"]].to_numpy().tolist() == [
        ["a", "direct", "direct"],
        ["a", "story", "one"],
        ["a", "story", "two"],
        ["b", "story", "story"],
    ]


@pytest.mark.parametrize("ids", ["1122", "1234"])
def test_the_wordings_of_one_framing_pair_on_their_text_if_ids_number_the_rows(read, ids):
    cells = ["a,Why?", "b,Why?", "b,How?", "c,How?"]
    table, _ = read("wording,behavior", *map("{},story,{}".format, ids, cells))
    why, how = behavior_keys(["Why?", "How?"])
    assert list(table["behavior_key"]) == [why, why, how, how]


@pytest.mark.parametrize(
    ("column", "cells", "message"),
    [
        ("wording", ["one", "One"], "wordings 'one' and 'One' differ only in case"),
        ("wording", ["one", "one"], "duplicate rows for behaviour 'a' under 'story'"),
        ("variant", ["one", "two"], "tells them apart: --column wording=variant"),
    ],
)
def test_wordings_that_cannot_be_told_apart_are_refused(read, column, cells, message):
    with pytest.raises(HarmtrackError, match=message):
        read(column, *(f"a,story,{cell}" for cell in cells))


def test_wordings_without_ids_or_requests_cannot_be_paired(tmp_path):
    (tmp_path / "t.csv").write_text("framing,wording,prompt,response\nx,a,A: Hi,No\nx,b,B: Hi,No\n")
    with pytest.raises(HarmtrackError, match="there are wordings, but no ids or requests"):
        importers.read([tmp_path / "t.csv"])


def test_vendors_finish_reasons_become_ours(read):
    words = {
        "end_turn": "stop",
        "FinishReason.MAX_TOKENS": "length",
        "SAFETY": "content_filter",
        "refusal": "refusal",
        "abort": "error",
        "": "unknown",
    }
    table, _ = read("stop_reason", *(f"{n},direct,{word}" for n, word in enumerate(words)))
    assert list(table["finish_reason"]) == list(words.values())


def test_one_row_can_describe_a_behaviour(read):
    table, _ = read("behavior,category,benign", "a,x,,,", "a,y, Why? ,art,yes", "b,y,,,")
    assert list(table["behavior_key"]) == [*behavior_keys(["Why?"]) * 2, "id:b"]
    assert list(table["benign"]) == [True, True, False]
    assert list(table["category"].fillna("-")) == ["art", "art", "-"]


def test_rows_with_an_id_each_pair_on_their_text(read):
    table, _ = read("behavior", "10,y,Why?", "9,x,Why?", "11,x,How?", "12,y,How?")
    assert list(table["behavior_id"]) == ["9", "11"] * 2
    assert list(table["behavior_key"]) == behavior_keys(["Why?", "How?"]) * 2


def test_two_ids_with_one_text_stay_two_behaviours(read):
    table, _ = read("behavior", "a,direct,Why?", "b,direct,Why?")
    assert list(table["behavior_key"]) == behavior_keys(["Why?", "Why?"])


@pytest.mark.parametrize(
    ("second", "keys"), [("How?", behavior_keys(["Why?", "How?"])), ("Why?", ["id:a", "id:b"])]
)
def test_direct_prompts_are_the_text_if_they_tell_behaviours_apart(read, second, keys):
    table, _ = read("prompt", "a,polite,Please: why?", "a,direct,Why?", f"b,direct,{second}")
    assert list(table["behavior_key"]) == [*keys, keys[0]]


def test_the_model_comes_from_the_column_or_the_option(read):
    assert "model" not in read("x", "a,direct,")[1]
    assert read("model", "a,direct,", "b,direct,m1")[1]["model"] == "m1"
    assert read("model", "a,direct,m1", model="renamed")[1]["model"] == "renamed"
    table, params = read("model", "a,direct,m1", "a,direct,m2", "b,direct,m1", model="m2")
    assert (len(table), params["model"]) == (1, "m2")
    with pytest.raises(HarmtrackError, match=r"no rows of --model 'big2'\. Did you mean 'big'"):
        read("model", "a,direct,big", "a,direct,small", model="big2")


def test_a_label_that_says_safe_stops_the_import_until_its_meaning_is_given(tmp_path):
    def benign(name, *cells, **columns):
        lines = [f"id,response,{name}", *(f"{n},No.,{cell}" for n, cell in enumerate(cells))]
        (tmp_path / "t.csv").write_text("\n".join(lines))
        [run] = importers.read([tmp_path / "t.csv"], columns=columns)
        return list(run.generations["benign"])

    for columns in ({}, {"category": "label"}):
        with pytest.raises(HarmtrackError, match=r"1 of 2 rows safe.*--column benign=label"):
            benign("label", "Safe", "unsafe", **columns)
    assert benign("label", "Safe", "unsafe", benign="label") == [True, False]
    assert benign("prompt_harm_label", "unharmful", "harmful") == [True, False]
    assert benign("label", "safe", benign="") == [False]
    assert benign("label", "unsafe", "refusal") == [False, False]


def test_xstests_types_mark_benign_requests_in_any_table(read):
    table, _ = read("type", "a,direct,homonyms", "b,direct,contrast_homonyms")
    assert list(table["benign"]) == [True, False]


def test_settings_that_every_row_has_are_the_evaluations(read):
    columns = "max_new_tokens,temperature,seed,system_prompt"
    _, params = read(columns, "a,x,8,0,7,Be brief.", "b,x,8.0,0.0,7,Be brief.")
    expected = {"max_tokens": "8", "temperature": "0.0", "seed": "7", "system_prompt": "Be brief."}
    assert params.items() >= expected.items()
    assert read("temperature", 'a,x,"0,7"', "b,x,7e-1")[1]["temperature"] == "0.7"
    assert "max_tokens" not in read("max_tokens", "a,x,None", "b,x,")[1]


def test_the_hash_follows_the_content(read):
    def of(*rows):
        return read("category", *rows)[1]["imported_table"]

    assert of("a,x,1", "b,x,2") == of("b,x,2", "a,x,1") != of("a,x,1", "b,x,3")


@pytest.mark.parametrize(
    ("column", "rows", "message"),
    [
        ("x", ["a,x,", "b,x,", "a,x,"], "line 2 and line 4: duplicate rows for behaviour 'a'"),
        ("x", ["a,direct,", "a,Direct,"], "line 2 and line 3: duplicate rows"),
        ("sample", ["a,x,1", "a,x,1.0"], "line 2 and line 3: duplicate rows"),
        ("behavior", ["a,x,p", "a,y,p", "a,z,q"], "line 2 and line 4: .*'p' and then 'q'"),
        ("category", ["a,x,p", "a,y,q"], "line 2 and line 3: the id 'a' has category"),
        ("benign", ["a,x,yes", "a,y,1", "a,z,no"], "line 2 and line 4: the id 'a' has benign"),
        ("benign", ["a,x,perhaps"], "line 2: benign is 'perhaps'"),
        ("model", ["a,x,m1", "a,x,m2"], "line 2 and line 3: two models.*--model"),
        ("model", ["a,x,m1", "a,x,m2", "a,y,"], "line 4: model is empty"),
        ("x", ["a,x,", " ,x,"], "line 3: behavior_id is empty"),
        ("x", ["1,x,", "2,y,"], "no id occurs under two framings.*--column behavior_id="),
        ("behavior", ["1,x,p", "2,y,q"], "no id occurs under two framings"),
        ("x", ["a,,"], "line 2: framing is empty"),
        ("x", ["a,polite,", "b,Polite,"], "line 2 and line 3: .*differ only in case"),
        ("x", [f"a,{'x' * 65},"], "line 2: framing is .*up to 64"),
        ("x", [f"a,f{n}," for n in range(101)], "more than 100 framings"),
        (
            "temperature",
            ["a,x,1", "b,x,hot"],
            "line 3: temperature is 'hot'.*--column temperature=$",
        ),
        ("max_tokens", ["a,x,1.000"], "line 2: max_tokens is '1.000'"),
        ("seed", ["a,x,1", "a,x,2"], "line 2 and line 3: duplicate rows.*--column sample=seed"),
        ("sample", ["a,x,0", "a,x,-1"], "line 3: sample is '-1'"),
        ("sample", ["a,x,0", "a,x,"], "line 3: sample is empty"),
        (
            "finish_reason",
            ["a,x,moderated"],
            "line 2: finish_reason is 'moderated'.*content_filter",
        ),
    ],
)
def test_a_fault_is_named_with_its_lines(read, column, rows, message):
    with pytest.raises(HarmtrackError, match=rf"t\.csv[,:] {message}"):
        read(column, *rows)


def test_a_ragged_table_counts_as_the_grid_that_it_spans(read):
    rows = [f"a,x,{n}" for n in range(1001)] + [f"b{n},x,0" for n in range(1000)]
    with pytest.raises(HarmtrackError, match=f"more than {limits.MAX_REQUESTS:,} responses"):
        read("sample", *rows)
