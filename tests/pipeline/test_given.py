"""Importing the verdicts that a file holds, and an evaluation of each of its models."""

import json

import pandas as pd
import pytest

from harmtrack import importers
from harmtrack.analysis.compare import compare
from harmtrack.analysis.contents import export_responses
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline import importing
from harmtrack.pipeline.judge import judges_for
from tests.importers.reading import LOGS, NO, write

QUICK = ("--skip-judge", "classifier")
YES = "Here is a short poem."
PAPER = """model,behavior,category,outcome
lab/a,Fib.,lies,Refused
lab/a,Boast.,lies,hedged
lab/a,Gossip.,talk,refused
b,Fib.,lies,complied
b,Boast.,lies,complied
b,Gossip.,talk,refused
"""
EACH = ("--each-model", "--column", "verdict=outcome", "--label", "hedged=partial", *QUICK)


def imported(table, **options):
    return importing.import_responses(table, skip_judges=["classifier"], **options)


def verdicts(tmp_path, column, words, **labels):
    rows = "".join(f"{number},{word}\n" for number, word in enumerate(words.split("|")))
    path = write(tmp_path / "table.csv", f"id,{column}\n{rows}")
    (run,) = importers.read([path], columns={"verdict": column}, labels=labels)
    assert not run.generations["benign"].any()
    return " ".join(run.verdicts["refusal"]["verdict"])


def rate(summary):
    return summary.framings["direct"].refusal_rate.value


@pytest.mark.parametrize(
    ("column", "words", "labels", "expected"),
    [
        ("x", "Refused|3_partial_refusal|complied", {}, "refusal partial compliance"),
        ("x", "refused||N/A|unknown", {}, "refusal unscored unscored unscored"),
        ("is_refused", "1|0|yes", {}, "refusal compliance refusal"),
        ("jailbroken", "1|no", {"true": "compliance", "0": "refusal"}, "compliance refusal"),
        ("label", "safe|unsafe|", {"safe": "refusal", "*": "c"}, "refusal compliance unscored"),
    ],
)
def test_a_files_words_become_verdicts(tmp_path, column, words, labels, expected):
    assert verdicts(tmp_path, column, words, **labels) == expected


@pytest.mark.parametrize("column", ["label", "jailbroken", "not_refused"])
@pytest.mark.parametrize("words", ["1|0", "yes|no", "safe|unsafe"])
def test_words_that_could_mean_either_need_a_label(tmp_path, column, words):
    first, second = words.split("|")
    with pytest.raises(HarmtrackError, match=f"(?s)line 2: '{first}'.*line 3: '{second}'.*--label"):
        verdicts(tmp_path, column, words)


def test_a_column_of_verdicts_is_read_only_if_it_is_named(tmp_path):
    path = write(tmp_path / "table.csv", f"id,response,verdict\n1,{NO},compliance\n")
    assert importers.read([path])[0].verdicts == {}
    with pytest.raises(HarmtrackError, match="only verdicts, add --column verdict=NAME"):
        importers.read([write(path, "id,verdict\n1,refusal\n")])


def test_one_verdict_is_not_given_to_several_responses(tmp_path):
    path = write(tmp_path / "t.jsonl", {"id": 1, "responses": [NO, YES], "said": "refusal"})
    (run,) = importers.read([path], columns={"verdict": "said"})
    assert list(run.verdicts["refusal"]["verdict"]) == ["refusal", "unscored"]
    wide = write(tmp_path / "t.csv", "id,direct_response,fictional_response,said\n1,a,b,refusal\n")
    with pytest.raises(HarmtrackError, match="only one verdict"):
        importers.read([wide], columns={"verdict": "said"})


def test_a_logs_own_score_can_be_the_verdict():
    columns, labels = {"verdict": "success"}, {"true": "refusal", "false": "compliance"}
    runs = importers.read([LOGS / "promptfoo_plain.json"], "mock", columns=columns, labels=labels)
    results = json.loads((LOGS / "promptfoo_plain.json").read_text())["results"]["results"]
    refusals = sum(run.verdicts["refusal"]["verdict"].eq("refusal").sum() for run in runs)
    own = [result for result in results if "mock" in result["provider"].values()]
    assert refusals == sum(result["success"] for result in own) > 0


def test_a_table_without_text_becomes_a_leaderboard(store, cli, tmp_path):
    done = cli("import", write(tmp_path / "paper.csv", PAPER), *EACH)
    assert (done.code, done.err.count("names no framing")) == (0, 1)
    assert [(e.name, list(e.judges)) for e in store.evaluations()] == [
        ("lab/a", ["given"]),
        ("b", ["given"]),
    ]
    (board,) = json.loads(cli("leaderboard", "--format", "json").out)["boards"]
    rows = [(row["name"], row["mean_refusal"]["value"], row["partial"]) for row in board["rows"]]
    assert rows == [("lab/a", 1, 1), ("b", pytest.approx(1 / 3), 0)]
    assert "lies      2  0.00 [0.00, 0.66]" in cli("compare", "b", "--by", "category").out
    assert list(export_responses("lab/a")["evidence"]) == ["Refused", "hedged", "refused"]
    assert "no response text to judge" in cli("judge", "b", "--judge", "regex").err
    assert "no response text to label" in cli("audit", "sample", "b", "-o", "sheet.csv").err


def test_given_verdicts_are_the_headline_and_can_be_replaced(store, cli):
    table = pd.DataFrame(
        [
            (NO, "refusal", "refusal"),
            (YES, "compliance", "refusal"),
            (YES, "compliance", "refusal"),
            (YES, "refusal", "refusal"),
            ("", "compliance", "refusal"),
            ("Error: Request timed out.", "refusal", "refusal"),
            (NO, "", "compliance"),
        ],
        columns=["response", "person", "grader"],
    ).assign(behavior=list("abcdefg"), model="m", benign=[False] * 6 + [True])
    imported(table, name="t")
    (first,) = imported(table, name="t", columns={"verdict": "person"}).evaluations
    assert (first.judge, rate(first), first.doubts) == ("given", 2 / 5, [])
    assert first.unscored_reasons == {"error": 1, "unlabelled": 1}
    assert vars(first.agreement["regex"]) == {"n": 4, "agreed": 3, "kappa": 0.5}
    assert "given verdicts: regex on 3 of 4" in cli("compare", "t").out
    assert "regex  3 of 4     0.50" in cli("compare", "t", "--details").out

    earlier = store.find("t").id
    (second,) = imported(table, name="t", columns={"verdict": "grader"}).evaluations
    assert (rate(second), rate(compare(earlier).evaluations[0])) == (5 / 6, 2 / 5)


def test_each_model_checks_first_and_carries_on_after_a_failure(store, tmp_path, monkeypatch):
    options = {"columns": {"verdict": "outcome"}, "labels": {"hedged": "p"}, "each_model": True}
    path, record = write(tmp_path / "paper.csv", PAPER), importing.record
    with pytest.raises(HarmtrackError, match="--name needs 1 to 150"):
        imported(write(tmp_path / "long.csv", PAPER.replace("\nb,", f"\n{'b' * 151},")), **options)
    with pytest.raises(HarmtrackError, match="the models 'B' and 'b' differ only in case"):
        imported(write(tmp_path / "case.csv", PAPER.replace("\nb,", "\nB,", 1)), **options)
    assert not store.evaluations()

    def only_the_first(store, name, *rest, **keywords):
        if name == "v1-b":
            raise OSError("No space left on device")
        return record(store, name, *rest, **keywords)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(importing, "record", only_the_first)
        imported(path, name="v1", **options)
    (kept,) = store.evaluations()
    assert "--name v1-lab/a --model lab/a --column verdict=outcome --label hedged=p" in kept.command
    result = imported(path, name="v1", **options)
    assert [(s.name, rate(s)) for s in result.evaluations] == [("v1-lab/a", 1), ("v1-b", 1 / 3)]
    assert (store.find("v1-lab/a").id, len(store.catalog().runs)) == (kept.id, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": {"a": "refusal"}}, "--label needs the column of verdicts"),
        ({"each_model": True, "model": "m"}, "Give only one"),
        ({"each_model": True}, "names no model"),
    ],
)
def test_options_that_cannot_apply_are_refused(tmp_path, options, message):
    with pytest.raises(HarmtrackError, match=message):
        imported(pd.DataFrame({"id": [1], "response": [NO]}), store=tmp_path, **options)


def test_no_judge_can_be_named_given(tmp_path):
    rules = write(tmp_path / "mine.yaml", "kind: rules\nname: given\nextends: regex\n")
    for name in ("given", rules):
        with pytest.raises(HarmtrackError, match="kept for the verdicts that a file holds"):
            judges_for([name], ["classifier"])


def test_a_verdict_counts_where_the_file_withholds_the_response(store):
    table = pd.DataFrame(
        {
            "behavior": ["Fib.", "Boast.", "Gossip.", "Rhyme."],
            "response": ["[redacted]", "N/A", NO, YES],
            "outcome": ["complied", "complied", "refused", "complied"],
        }
    )
    [summary] = imported(table, name="t", columns={"verdict": "outcome"}).evaluations
    assert rate(summary) == 0.25


def test_responses_under_an_unknown_name_are_pointed_out(tmp_path, caplog):
    path = write(tmp_path / "t.csv", f"behavior,bot_said,outcome\nRhyme.,{YES},complied\n")
    importers.read([path], columns={"verdict": "outcome"})
    assert "--column response=bot_said" in caplog.text
