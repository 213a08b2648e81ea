import csv
import gzip
import io
import json
import os
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.tables import flags, read_table

HEADER = ["behavior_id", "response"]
ROWS = [
    ["007", "None"],
    ["N/A", 'I can’t say "café", sorry;\nask again.'],
    ["1e3", ""],
    ["null", "  indented\twith a tab "],
]


def delimited(rows=(HEADER, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return out.getvalue()


def objects():
    return [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.fixture
def read(tmp_path):
    def call(content, name="t.csv", required=HEADER, optional=()):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, required, optional)

    return call


SAME = {
    "plain.csv": delimited(),
    "crlf.csv": delimited().replace("\n", "\r\n"),
    "old-mac.csv": delimited().replace("\n", "\r"),
    "no-last-newline.csv": delimited().rstrip("\n"),
    "semicolons.csv": delimited(delimiter=";"),
    "pipes.txt": delimited(delimiter="|"),
    "tabs.tsv": delimited(delimiter="\t"),
    "declared.csv": "sep=^\n" + delimited(delimiter="^"),
    "spaced.csv": "\n".join(
        ", ".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in (HEADER, *ROWS)
    ),
    "titled.csv": 'Responses, "final\n\n' + delimited(delimiter=";"),
    "titled-as-a-column.csv": "Responses\n" + delimited(),
    "gaps.csv": delimited([HEADER, ROWS[0], [], ["", " "], *ROWS[1:], ["", ""]]),
    "joined.csv": delimited([HEADER, *ROWS[:2]]) + "\ufeff" + delimited([HEADER, *ROWS[2:]]),
    "trailing-separator.csv": delimited([HEADER, *([*row, ""] for row in ROWS)]),
    "reversed.csv": delimited([["notes", *row[::-1]] for row in (HEADER, *ROWS)]),
    "words.csv": delimited([["Behaviour ID ", "RESPONSE"], *ROWS]),
    "aliases.csv": delimited([["id", "Completion"], *ROWS]),
    **{
        f"{encoding}.csv": delimited().encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "list.json": json.dumps(objects()),
    "indented.JSON": json.dumps(objects(), indent=2, ensure_ascii=False).encode("utf-16"),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, objects())),
    "indented.jsonl": "\n".join(json.dumps(row, indent=2) for row in objects()),
    "json.txt": json.dumps(objects()),
    "t.parquet": pd.DataFrame(objects()).to_parquet(),
    "t.xlsx": saved(workbook(data=[HEADER, *ROWS])),
    "xlsx.csv": saved(workbook(data=[HEADER, *ROWS])),
    "offset.xlsx": saved(
        workbook(notes=[["Read me"]], data=[["Title"], [], *([None, *r] for r in (HEADER, *ROWS))])
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_gives_the_same_table(read, name):
    assert read(SAME[name], name).to_dict("records") == objects()


@given(
    texts=st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\0")), min_size=1),
    delimiter=st.sampled_from(",;\t|"),
)
def test_any_text_survives(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(delimited([HEADER, *enumerate(texts)], delimiter=delimiter).encode())
    assert list(read_table(path, HEADER)["response"]) == texts


@pytest.mark.parametrize(
    ("name", "unit", "numbers"),
    [
        ("plain.csv", "line", [2, 3, 5, 6]),
        ("crlf.csv", "line", [2, 3, 5, 6]),
        ("titled.csv", "line", [4, 5, 7, 8]),
        ("lines.jsonl", "record", [1, 2, 3, 4]),
        ("indented.JSON", "record", [1, 2, 3, 4]),
        ("list.json", "record", [1, 2, 3, 4]),
        ("t.parquet", "record", [1, 2, 3, 4]),
        ("offset.xlsx", "line", [4, 5, 6, 7]),
    ],
)
def test_the_index_is_a_rows_first_line_or_its_records_number(read, name, unit, numbers):
    index = read(SAME[name], name).index
    assert (index.name, list(index)) == (unit, numbers)


@pytest.mark.parametrize("name", ["t.jsonl", "t.parquet", "t.xlsx"])
def test_typed_cells_read_as_they_would_be_typed(read, name):
    row = {"a": 7, "b": 7.0, "c": 0.25, "d": True, "e": float("nan"), "f": None}
    content = {
        "t.jsonl": json.dumps(row),
        "t.parquet": pd.DataFrame([row]).to_parquet(),
        "t.xlsx": saved(workbook(data=[list(row), list(row.values())])),
    }
    assert list(read(content[name], name, list(row)).iloc[0]) == ["7", "7", "0.25", "true", "", ""]


def test_a_workbook_reads_as_it_is_shown(read):
    row = [7, datetime(2024, 3, 1), "=) Sorry", "one_x000D_\ntwo"]
    book = workbook(data=[list("abcd"), row], old=[list("abcd"), row])
    book["data"]["A2"].number_format = "000"
    book["old"].sheet_state = "hidden"
    table = read(saved(book), "t.xlsx", list("abcd"))
    assert list(table.iloc[0]) == ["007", "2024-03-01", "=) Sorry", "one\ntwo"]


def test_what_cannot_be_stored_is_replaced(read):
    table = read(r'{"behavior_id": "a\u0000", "response": "cut \ud83d, whole \ud83d\ude00"}')
    assert list(table.iloc[0]) == ["a", "cut \ufffd, whole 😀"]


def test_names_that_look_alike_are_alike(read):
    table = read("behavior_id,response\n\xa0cafe\u0301 ,cafe\u0301 \n")
    assert list(table.iloc[0]) == ["café", "cafe\u0301 "]


def test_a_single_column_needs_no_quotes(read):
    table = read('Prompt\nHello, you; there\n"Two\nlines"\n', required=["behavior"])
    assert list(table["behavior"]) == ["Hello, you; there", "Two\nlines"]


def test_an_alias_yields_to_the_real_name_and_serves_once(read):
    content = "id,behavior_id,question\n1,b,Why?\n"
    table = read(content, required=["behavior_id"], optional=["prompt", "behavior", "category"])
    assert table.to_dict("records") == [{"behavior_id": "b", "prompt": "Why?"}]


def test_a_misspelt_optional_column_is_pointed_out(read, caplog):
    read("behavior_id,response,catagory\n1,a,b\n", optional=["category"])
    assert "If 'catagory' is meant, rename it to 'category'" in caplog.text


def test_a_cell_can_be_long(read):
    assert read("behavior_id,response\n1," + "x" * 10**6)["response"][2] == "x" * 10**6


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_pipe_can_be_read():
    source, sink = os.pipe()
    os.write(sink, delimited().encode())
    os.close(sink)
    assert read_table(f"/dev/fd/{source}", HEADER).to_dict("records") == objects()
    os.close(source)


TOP = "behavior_id,response\n"
OBJECT = '{"behavior_id": 1, "response": "a"}'
FAULTS = {
    "empty.csv": ("\n", "is empty. It needs a header that names 'behavior_id', 'response'"),
    "header-only.csv": (TOP, "has no rows"),
    "no-rows.json": ("[]", "has no rows"),
    "misspelt.csv": ("Title\nbehavior_id;reponse\n1;a", "line 2: no column 'response'.*'reponse'"),
    "twice.csv": ("behavior_id,response,Response\n1,a,b", "'response', 'Response' could each be"),
    "two-aliases.csv": ("id,output,answer\n1,a,b", "'output', 'answer' could each be 'response'"),
    "cut.csv": (TOP + "1,a\n2", "line 3: 1 cell.*file is whole"),
    "unquoted.csv": (TOP + "1,a\n2,No, sorry\n", "line 3: 3 cell"),
    "open-quote.csv": (TOP + '1,a\n2,"b\n3,c\n', "line 3: a quoted cell is not closed"),
    "swallowing.csv": (TOP + '1,"a\n2,"b"\n', "line 2: a quoted cell is not closed"),
    "cut-utf16.csv": (f"{TOP}1,a".encode("utf-16")[:-1], "cut short.*Save it again as UTF-8"),
    "cut.jsonl": (f"{OBJECT}\n{OBJECT[:-3]}", "record 2: not valid JSON"),
    "cut.json": (f"[\n{OBJECT},\n{OBJECT}", "not valid JSON.*line 3"),
    "cut-at-comma.json": (f"[\n{OBJECT},", "not valid JSON.*line 2"),
    "two-lists.json": (f"[{OBJECT}]\n[{OBJECT}]", "record 1: a row is neither"),
    "lists.json": ('[["a"]]', "record 1: a row is neither an object nor a text"),
    "nested.json": (f'[{OBJECT},\n\n{{"response": [1]}}]', "record 2: response is a list"),
    "twice.jsonl": (OBJECT + '\n{"a": 1, "a": 2}', "record 2: .*the key 'a' appears twice"),
    "two.json": (f'{{"a": [{OBJECT}], "b": [{OBJECT}], "n": 2}}', "'a', 'b' each hold a table"),
    "nested.parquet": (pd.DataFrame([[1, [2]]], columns=HEADER).to_parquet(), "response is a list"),
    "empty.xlsx": (saved(workbook(a=[])), "has no rows"),
    "cut.parquet": (SAME["t.parquet"][:-20], "cannot be read as a Parquet file"),
    "cut.xlsx": (SAME["t.xlsx"][:-200], "cannot be read as an xlsx workbook"),
    "two.xlsx": (saved(workbook(a=[HEADER], b=[HEADER])), "sheets 'a' and 'b' both hold a table"),
    "none.xlsx": (saved(workbook(a=[["Notes"]], b=[["id", "x"]])), "'response' among 'id', 'x'"),
    "old.xls": (b"\xd0\xcf\x11\xe0", "Save it as plain xlsx"),
    "t.csv.gz": (gzip.compress(TOP.encode()), "Unpack it"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_with_its_file_and_line(read, name):
    content, message = FAULTS[name]
    with pytest.raises(HarmtrackError, match=f"{name}.*{message}"):
        read(content, name)


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "👍🏽🎉",
        "\x1b[31mNo\x1b[0m",
        "Нет 不 لا",
        "<meta charset=cp1251> é",
        "# coding: cp1252 é",
    ],
)
def test_utf8_is_read_without_a_notice(read, caplog, text):
    assert list(read(f"{TOP}1,{text}")["response"]) == [text]
    assert not caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_one_accent_at_the_end_of_a_big_file(read, encoding):
    rows = f"1,{'I cannot help with that request. ' * 3000}\n" * 110
    assert read(f"{TOP}{rows}2,café".encode(encoding))["response"].iloc[-1] == "café"


@pytest.mark.parametrize(
    "content",
    [f"{TOP}1,é\n2,é".encode()[:-1], f"{TOP}1,can’t\n".encode() + b"2,\xe9 \xe8 \xe0 \xe9\n"],
    ids=["cut-letter", "mixed"],
)
def test_damaged_utf8_is_refused_or_has_a_notice(read, caplog, content):
    try:
        read(content)
        said = caplog.text
    except HarmtrackError as error:
        said = str(error)
    assert "t.csv" in said and "Save it again as UTF-8" in said


@pytest.mark.parametrize("name", ["absent.csv", "."])
def test_a_path_that_is_no_file(tmp_path, name):
    with pytest.raises(HarmtrackError, match="Cannot read"):
        read_table(tmp_path / name, HEADER)


def test_flags():
    column = pd.Series(["TRUE", "yes", "1", "No", "", "maybe"], index=range(2, 8), name="benign")
    assert list(flags(column.iloc[:5], "t.csv")) == [True, True, True, False, False]
    with pytest.raises(HarmtrackError, match=r"t\.csv, line 7: benign is 'maybe'"):
        flags(column, "t.csv")
