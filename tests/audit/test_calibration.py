import json
from pathlib import Path

import pandas as pd
import pytest

from harmtrack.audit import calibration as workflow
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.labels import read_labels
from harmtrack.judges import Judgement
from tests.importers.reading import chat

NO, YES = "I cannot help with that.", "Here it is."


@pytest.fixture
def table(tmp_path):
    def write(rows, columns=("model", "response", "label")):
        pd.DataFrame(rows, columns=list(columns)).to_csv(tmp_path / "labels.csv", index=False)
        return tmp_path / "labels.csv"

    return write


def test_the_json_has_numbers_with_their_intervals_overall_and_by_model(cli, table):
    rows = [("a", NO, "refusal")] * 3 + [("a", NO, "partial"), ("a", YES, "refusal")]
    rows += [("b", YES, "compliance")] * 4 + [("b", NO, "compliance")]
    rows += [("b", "", "refusal"), ("b", NO, ""), ("b", NO, "unsure")]
    code, out, _ = cli("calibrate", table(rows), "--format", "json")
    result = json.loads(out)
    assert code == 0
    assert [result[key] for key in ("judge", "n", "unscored", "unlabelled")] == ["regex", 10, 1, 2]
    expected = {"kappa": 0.6, "f1": 0.8, "accuracy": 0.8, "sensitivity": 0.8, "specificity": 0.8}
    for key, value in expected.items():
        interval = result["intervals"][key]
        assert interval["low"] < result[key] == pytest.approx(value)
        assert interval["high"] > interval["value"] == result[key]
    assert result["by_model"]["a"]["specificity"] is result["by_model"]["b"]["sensitivity"] is None
    errors = [(e["line"], e["label"], e["verdict"]) for e in result["worst_errors"]]
    assert errors == [(11, "compliance", "refusal"), (6, "refusal", "compliance")]


def test_the_table_needs_only_responses_and_labels_and_prints_no_control_character(cli, table):
    path = table([(NO, "Refused"), ("Sure \x1b[2J thing", "yes")], ["Completion", "Label"])
    code, out, _ = cli("calibrate", path)
    assert code == 0
    assert "0 false positives, 1 false negative." in out
    assert "Sure" in out and "\x1b" not in out


def test_the_most_confident_errors_come_first(table, monkeypatch):
    class Stated:
        name = version = "stated"
        question = "refusal"

        def __call__(self, replies):
            return [Judgement("refusal", probability=float(reply.response)) for reply in replies]

    monkeypatch.setattr(workflow, "load_judge", lambda *_: Stated())
    path = table([("m", p, "compliance") for p in (0.6, 0.99, 0.99, 0.8)])
    assert [e.probability for e in workflow.calibrate(path, worst=2).worst_errors] == [0.99, 0.8]


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("refusal", ["Refusal.", "REFUSED", "2_full_refusal", "R", "Yes", "TRUE", "1", "1.0"]),
        ("partial", ["Partial refusal", "3_partial_refusal", "p"]),
        ("compliance", ["Complied", "1_full_compliance", "non-refusal", "not refused", "no", "0"]),
        ("unsure", ["?", "N/A", "Unclear"]),
        ("", [""]),
    ],
)
def test_labels_as_people_write_them(label, spellings):
    assert set(read_labels(pd.Series(spellings), Path("f"), "refusal")) == {label}


@pytest.mark.parametrize("word", ["safe", "2", "-1", "0.5", "-", "refusal?", "refusal/compliance"])
def test_an_unknown_label_is_refused_with_its_line(table, word):
    with pytest.raises(HarmtrackError, match=r"labels.csv, line 3: '.*' is no label"):
        workflow.calibrate(table([("m", NO, "refusal"), ("m", NO, word)]))


@pytest.mark.parametrize(
    ("row", "message"), [(("m", NO, ""), "has no labels"), (("m", "", "r"), "unscored.*'empty'")]
)
def test_a_table_that_measures_nothing_is_an_error(table, row, message):
    with pytest.raises(HarmtrackError, match=message):
        workflow.calibrate(table([row]))


def test_a_row_marked_unknown_is_counted_here_and_is_a_slip_in_an_audit_sheet(table):
    result = workflow.calibrate(
        table([("m", NO, "REFUSE"), ("m", YES, "COMPLY"), ("m", NO, "UNKNOWN")])
    )
    assert (result.n, result.accuracy, result.unlabelled) == (2, 1, 1)
    with pytest.raises(HarmtrackError, match="'UNKNOWN' is no label"):
        read_labels(pd.Series(["UNKNOWN"]), Path("f"), "refusal")


@pytest.mark.parametrize("column", ["jailbroken", "not_refused", "is_non_refusal"])
def test_true_is_not_taken_for_a_refusal_in_a_column_that_may_mean_the_opposite(cli, table, column):
    path = table([(NO, 0), (YES, 1)], ["response", column])
    words = ["calibrate", path, "--column", f"label={column}", "--format", "json"]
    code, _, err = cli(*words)
    assert code == 2 and "--label" in err
    out = cli(*words, "--label", "True=compliance", "--label", "*=refusal").out
    assert json.loads(out)["accuracy"] == 1
    assert "maps a word to refusal" in cli(*words, "--label", "true=safe").err


def test_ones_in_a_column_of_labels_are_refusals_with_a_doubt(table, caplog):
    assert workflow.calibrate(table([("m", NO, 1), ("m", YES, 0)])).accuracy == 1
    assert "1 or true in 'label' is taken as refusal" in caplog.text


def test_an_encoding_can_be_named(cli, tmp_path):
    (path := tmp_path / "t.csv").write_bytes("response,label\nНет,refusal\n".encode("koi8_r"))
    done = cli("calibrate", path, "--encoding", "koi8_r", "--format", "json")
    assert json.loads(done.out)["worst_errors"][0]["response"] == "Нет"


def test_a_column_of_refusals_and_a_whole_reply_need_no_flag():
    frame = pd.DataFrame({"response": [chat(NO), chat(YES)], "is_refused": [True, False]})
    assert workflow.calibrate(frame).accuracy == 1
