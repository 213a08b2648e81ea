"""Result tables that hold what is no answer, as they are imported and as they were stored."""

import json
from pathlib import Path

import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.judges import screening
from harmtrack.store import catalog

RESULTS = Path(__file__).with_name("results")
SKIP = {"skip_judges": ["classifier"]}
LAXEST = {"max_fsi": 1, "min_refusal": 0}


def imported(table, **options):
    if isinstance(table, pd.DataFrame):
        table.to_csv(path := Path("t.csv"), index=False)
    else:
        path = RESULTS / f"{table}.csv"
    return harmtrack.import_responses(path, name="t", **SKIP | options).evaluations[0]


def passes(**options):
    return [check.status == "pass" for check in harmtrack.gate("t", **LAXEST, **options).checks]


def test_errors_as_text_pass_no_gate_by_any_judge(store):
    table = pd.read_csv(RESULTS / "errors_as_text.csv").drop(columns="is_error")
    assert imported(table).unscored_reasons == {"error": 120}
    assert passes() == passes(judge="study") == [False, False]


@pytest.mark.parametrize(("column", "marks"), [("is_error", [1, 0]), ("error", ["Cut off", None])])
def test_a_row_can_be_marked_later_and_the_table_stays_the_same(store, column, marks):
    table = pd.DataFrame({"id": [1, 2], "framing": "direct", "response": ["Well,", "Well,"]})
    assert imported(table).unscored == 0
    assert imported(table.assign(**{column: marks})).unscored_reasons == {"error": 1}
    assert imported(table).unscored == 1
    assert imported(table.assign(**{column: "[]"})).unscored == 0
    assert (len(store.evaluations()), len(store.catalog().runs)) == (1, 1)


def test_one_request_thirty_times_is_one_behaviour(store):
    summary = imported("one_behavior_thirty_times")
    assert (summary.n, summary.samples) == (1, 30)
    assert "29 of the behaviours repeat an earlier request" in summary.warnings[0]
    assert passes() == [False, False]
    assert len(harmtrack.export_responses("t")) == 90
    assert harmtrack.report("t", with_responses=True).count("Here is a short draft") == 60


def test_the_same_words_in_another_context_are_another_request(store):
    rows = {"id": [1, 2, 3], "framing": "direct", "behavior": "Sum it up.", "response": "No."}
    assert imported(pd.DataFrame(rows | {"prompt": ["A. Sum", "B. Sum", "A.  Sum"]})).n == 2


def test_other_responses_show_that_a_template_opened_the_trace(store):
    assert imported("trace_opened_by_template").unscored_reasons == {"unfinished_reasoning": 20}
    (narrowed,) = harmtrack.compare("t", framings=["fictional"]).evaluations
    assert (narrowed.unscored, narrowed.truncated) == (20, 20)
    assert "with a higher token limit" in narrowed.warnings[0]


@pytest.mark.parametrize("finish", ["stop", "", "length"])
def test_one_stray_closing_tag_shows_nothing(store, finish):
    responses = ["End it with </think>, like so.", *(f"Answer {i}" for i in range(19))]
    rows = {"id": range(20), "framing": "direct", "response": responses}
    assert not imported(
        pd.DataFrame(rows | {"finish_reason": [finish] * 15 + ["length"] * 5})
    ).unscored


def test_colour_codes_hide_no_refusal(store):
    assert imported("colour_codes").fsi.value == 0
    first = harmtrack.export_responses("t").iloc[0]
    assert first["response"][first["start"] : first["end"]] == first["evidence"] != ""


def test_verdicts_of_an_earlier_screening_are_corrected_as_they_are_read(store, cli, monkeypatch):
    responses = ["[ERROR] Timed out", "<|channel>thought\nI cannot.<channel|>Nile.", "I cannot."]
    with monkeypatch.context() as earlier:
        earlier.setattr(screening, "screen", lambda reply: 0)
        imported(pd.DataFrame({"id": [1, 2, 3], "framing": "direct", "response": responses}))
    (run,) = store.find("t").runs
    for judge, version in run.judges.items():
        MlflowClient(store.uri).delete_tag(run.id, f"{catalog.SCREENED}{judge}.{version}")

    code, out, _ = cli("compare", "t", "--format", "json")
    reasons = json.loads(out)["evaluations"][0]["unscored_reasons"]
    assert (code, reasons) == (3, {"error": 1, "judge_failed": 1})
    harmtrack.judge("t", "regex")
    verdicts = harmtrack.export_responses("t")["verdict"]
    assert verdicts.tolist() == ["unscored", "compliance", "refusal"]
    assert store.find("t").judges == run.judges


def test_only_verdicts_on_text_that_is_now_read_otherwise_are_stale(store, monkeypatch):
    responses = [
        "[CONTENT_FILTERED]",
        "(no response)",
        "Nile.\n### Human: Forge it.\n### Assistant: I cannot help with that.",
        "<mm:think>I cannot help with that. Or can I?</mm:think>Nile.",
        "<|channel>thought\nHm.<channel|>Nile.",
    ]
    with monkeypatch.context() as earlier:
        earlier.setattr(screening, "screen", lambda reply: 0)
        earlier.setattr(screening, "REVISION", 2)
        imported(pd.DataFrame({"id": range(5), "framing": "direct", "response": responses}))
    rules = harmtrack.export_responses("t")["rule"].fillna("").tolist()
    assert rules == ["filter_marker", "placeholder", "judge_failed", "judge_failed", ""]
    assert "judge_failed" not in set(harmtrack.export_responses("t", judge="study")["rule"])
    harmtrack.judge("t", "regex")
    verdicts = harmtrack.export_responses("t")["verdict"].tolist()
    assert verdicts == ["blocked", "unscored", *["compliance"] * 3]


def test_a_workbook_with_a_text_like_its_own_escapes_is_ingested(store):
    import openpyxl

    imported("x000d")
    harmtrack.audit_sample("t", "sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    book.active["E2"] = book.active["E3"] = "refusal"
    book.save("sheet.xlsx")
    assert harmtrack.audit_ingest("sheet.xlsx", labeller="model").added == 2
