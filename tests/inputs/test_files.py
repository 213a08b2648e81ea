"""From a table's bytes to its text."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmtrack import HarmtrackError, doubts
from harmtrack.audit.sheet import read_sheet
from harmtrack.inputs.files import DataFile, table_text
from harmtrack.suite.behaviors import load_behaviors
from tests.importers.reading import read

TOP = "id,response\n"
PATH = Path("folder/t.csv")
CODE_PAGES = {
    "cp1252": "Désolé, je ne peux pas vous aider.",
    "cp1251": "Не могу помочь",
    "koi8_r": "Не могу помочь",
    "cp932": "申し訳ありませんが、お手伝いできません。",
    "gb18030": "抱歉，我无法协助完成这个请求。",
}


@pytest.mark.parametrize(("encoding", "text"), CODE_PAGES.items())
def test_a_code_page_is_a_doubt_until_it_is_named(tmp_path, encoding, text):
    (path := tmp_path / "t.csv").write_bytes(
        f'id,prompt,response\n1,"{text}",{"x"}'.encode(encoding)
    )
    with doubts.gathered() as found:
        assert list(read(path, encoding=encoding)["prompt"]) == [text]
        assert load_behaviors(path, encoding=encoding).frame["behavior"][0] == text
        assert not found
        read(path)
    [doubt] = found
    assert doubt.code == "encoding" and "--encoding" in doubt.message
    assert doubt.message.startswith("t.csv was read as")


@given(st.text(st.characters(codec="utf-8")) | st.just("!!!!@@@@####$$$$%%%%^^^^ ▓▓▓▒▒░"))
def test_valid_utf8_is_read_as_it_is_with_no_doubt(text):
    with doubts.gathered() as found:
        assert table_text(f"{TOP}1,{text}".encode(), PATH) == f"{TOP}1,{text}"
    assert not found


@pytest.mark.parametrize("rows", [1, 40])
@pytest.mark.parametrize("last", ["求", "。", "é", "😀"])
@pytest.mark.parametrize(("mark", "end"), [("", b""), ("\ufeff", b""), ("", b"\r\n")])
def test_utf8_that_is_cut_inside_its_last_character_is_refused(rows, last, mark, end):
    whole = (mark + TOP + "\n".join([f"1,抱歉，我无法协助完成这个请{last}"] * rows)).encode()
    for lost in range(1, len(last.encode())):
        for encoding in (None, "utf-8"):
            with pytest.raises(HarmtrackError, match=r"t\.csv is cut short"):
                table_text(whole[:-lost] + end, PATH, encoding)


@pytest.mark.parametrize("name", ["klingon", "hex", ""])
def test_an_unknown_name_is_refused_before_anything_is_read(name):
    with pytest.raises(HarmtrackError, match=f"--encoding '{name}' is not known"):
        DataFile(PATH, name)


def test_a_named_encoding_skips_a_byte_order_mark():
    assert table_text(TOP.encode("utf-8-sig"), PATH, "UTF-8") == TOP


@pytest.mark.parametrize(
    "response",
    [*(text.encode(page) for page, text in CODE_PAGES.items()), bytes(range(128, 256)) * 9],
    ids=[*CODE_PAGES, "no encoding fits"],
)
def test_an_audit_sheets_labels_are_read_in_any_code_page(tmp_path, response, caplog):
    (tmp_path / "s.csv").write_bytes(b'id;response;label\r\nab-1;"%b";refusal\r\n' % response)
    sheet = read_sheet(tmp_path / "s.csv")
    assert sheet[["id", "label"]].to_numpy().tolist() == [["ab-1", "refusal"]]
    assert not caplog.text
