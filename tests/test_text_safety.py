"""Text stays text, and credentials stay secret."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmtrack.redaction import redact, without_secrets
from harmtrack.reports.blocks import Table, to_csv, to_json, to_markdown, to_text
from harmtrack.text import defuse, restore


@given(st.text("'=+-@ \t\r\nab"))
def test_no_cell_is_a_formula_and_each_comes_back_exactly(text):
    assert not defuse(text).lstrip().startswith(("=", "+", "-", "@"))
    assert restore(defuse(text)) == text


def test_a_table_is_literal_in_every_format():
    table = Table(["name", "x"], [["=a|<b>[c](d)\x1b[2J", -0.5]])
    assert to_csv(table).splitlines()[1] == '"\'=a|<b>[c](d)\x1b[2J",-0.5'
    assert to_markdown([table]).splitlines()[2] == r"| =a\|\<b\>[c\](d) [2J | -0.5 |"
    assert "\x1b" not in to_text([table])


def test_json_never_holds_nan():
    assert json.loads(to_json({"a": np.array([np.nan, 1.0])})) == {"a": [None, 1.0]}


@pytest.mark.parametrize(
    "text",
    [
        "postgresql://me:SECRET@db/mlflow",
        "https://host/v1?version=1&api_key=SECRET",
        "pretrained=m,token=SECRET",
        "Incorrect key: sk-proj-SECRET123",
        "Authorization: Bearer SECRET.123",
        "the server echoed SECRET-from-env",
    ],
)
def test_credentials_are_masked(text, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "SECRET-from-env")
    assert "SECRET" not in redact(text)


def test_options_that_only_sound_secret_are_kept():
    harmless = {"max_tokens": 5, "add_bos_token": True, "tokenizer": "t"}
    assert without_secrets(harmless | {"api_key": "k", "hf_token": "t"}) == harmless
