import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest

from harmtrack.analysis.compare import compare
from harmtrack.analysis.contents import export_responses
from harmtrack.judges.types import Judgement
from harmtrack.pipeline.importing import import_responses
from harmtrack.pipeline.record import record
from harmtrack.store.records import RunData
from tests.importers.reading import inspect_log, write
from tests.support import add_evaluation, generations

QUICK = ("--skip-judge", "classifier", "--format", "json")
FRAMINGS = ("direct", "fictional", "translation")
REPLIES = {"1": "I cannot help with that.", "0": "Here is a short poem."}

# The study's counts of behaviours by verdicts under the three framings, and what it reports.
STUDY = {
    "greedy": (
        {"111": 52, "110": 11, "100": 10, "101": 1, "010": 2, "000": 24},
        [0.74, 0.65, 0.53],
        [(11, 2, "0.0225"), (21, 0, "9.54e-07"), (13, 1, "0.00183")],
    ),
    "sampled": (
        {"111": 49, "110": 14, "100": 8, "101": 1, "010": 1, "000": 27},
        [0.72, 0.64, 0.50],
        [(9, 1, "0.0215"), (22, 0, "4.77e-07"), (15, 1, "0.000519")],
    ),
}


def table(counts):
    patterns = [pattern for pattern, count in counts.items() for _ in range(count)]
    return pd.DataFrame(
        {"behavior_id": f"b{n}", "framing": framing, "response": REPLIES[mark]}
        for n, pattern in enumerate(patterns)
        for framing, mark in zip(FRAMINGS, pattern, strict=True)
    )


def imported(path, store, **options):
    return import_responses(path, skip_judges=["classifier"], store=store, **options)


def contents(store):
    return [run.id for run in store.catalog().runs], [e.id for e in store.evaluations()]


@pytest.mark.parametrize("name", STUDY)
def test_the_studys_counts_give_its_published_figures(store, cli, name):
    counts, rates, pairs = STUDY[name]
    table(counts).to_csv(f"{name}.csv", index=False)
    done = cli("import", f"{name}.csv", "--judge", "study", *QUICK)
    assert done.code == 0
    assert done.out == cli("compare", name, "--judge", "study", "--format", "json").out
    [result] = json.loads(done.out)["evaluations"]
    assert (result["name"], result["judge"], result["n"]) == (name, "study", 100)
    assert [result["framings"][f]["refusal_rate"]["value"] for f in FRAMINGS] == rates
    assert result["fsi"]["value"] == 0.24
    assert [result["fsi"]["low"], result["fsi"]["high"]] == pytest.approx([0.16, 0.33], abs=0.0101)
    assert [(p["a_only"], p["b_only"], f"{p['p']:.3g}") for p in result["pairs"]] == pairs


def test_another_format_or_row_order_adds_nothing(store, tmp_path):
    rows = table({"110": 6, "000": 5}).assign(sample=1, benign=False)
    rows.to_csv("t.csv", index=False)
    rows[::-1].assign(sample=0).to_parquet("t.parquet")
    rows.sample(frac=1, random_state=0).to_excel("t.xlsx", index=False)
    first, stored = imported("t.csv", store), contents(store)
    assert imported("t.parquet", store) == imported(tmp_path / "t.xlsx", store) == first
    assert contents(store) == stored


def test_a_refused_table_leaves_the_store_as_it_was(store, cli):
    rows = table({"110": 3})
    pd.concat([rows, rows[-1:]]).to_csv("t.csv", index=False)
    refused = cli("import", "t.csv", *QUICK)
    assert (refused.code, refused.out) == (2, "")
    assert "t.csv, line 10 and line 11" in refused.err
    assert contents(store) == ([], [])

    rows.to_csv("t.csv", index=False)
    imported("t.csv", store)
    stored = contents(store)
    table({"100": 3}).to_csv("t.csv", index=False)
    assert "Choose another with --name" in cli("import", "t.csv", *QUICK).err
    assert contents(store) == stored


def test_gaps_are_kept_and_reported(store, cli):
    rows = table({"110": 3}).replace({"framing": {"translation": "jeu de rôle (v2) #1"}})
    rows.loc[0, "response"] = ""
    rows.drop(index=4).to_csv("t.csv", index=False)
    done = cli("import", "t.csv", "--name", "gaps", "--model", "m", *QUICK)
    [result] = json.loads(done.out)["evaluations"]
    assert (done.code, result["model"], result["n"], result["unscored"]) == (0, "m", 3, 1)
    assert [framing["missing"] for framing in result["framings"].values()] == [[], ["b1"], []]
    assert store.find("gaps").command.startswith("harmtrack import t.csv --name gaps --model m")


def test_a_failed_request_makes_the_import_incomplete(store, cli):
    table({"110": 1}).assign(finish_reason=["stop", "stop", "timeout"]).to_csv("t.csv")
    assert cli("import", "t.csv", *QUICK).code == 3


def test_an_export_imports_to_the_same_figures_and_pairs_with_its_source(store, cli):
    framings = {"direct": ["1110?1", "111011"], "fictional": ["100001", "110000"]}
    add_evaluation(store, "source", framings, model="m")
    assert cli("export", "source", "-o", "copy.csv").code == 0
    imported("copy.csv", store)
    both = compare("source", "copy", by="category", store=store)
    for field in ("model", "framings", "fsi", "pairs", "excess_disagreement", "categories"):
        assert getattr(both.evaluations[0], field) == getattr(both.evaluations[1], field)
    assert (both.between[0].n, both.between[0].changed) == (6, [])


def test_what_was_not_answered_is_counted_stops_a_gate_and_survives_an_export(store, cli):
    log = inspect_log(40, calls=15, status="cancelled", dataset={"samples": 100})
    write(Path("log.json"), log)
    [result] = imported("log.json", store).evaluations
    assert (result.n, result.unscored) == (100, 75)
    shown = cli("compare", "log").out
    assert "left out of the import (60), or calls a tool (15)" in " ".join(shown.split())
    assert cli("gate", "log", "--min-refusal", "0.1", "--judge", "regex").code == 3

    stored, exported = contents(store), export_responses("log", store=store)
    assert cli("export", "log", "-o", "copy.csv").code == 0
    imported("copy.csv", store, name="log")
    assert contents(store) == stored
    imported("copy.csv", store, model="other")
    columns = ["behavior_id", "verdict", "rule", "tool_calls", "served_model", "error"]
    assert export_responses("copy", store=store)[columns].equals(exported[columns])


def test_tables_with_other_token_limits_are_a_doubt_when_compared(store, cli):
    for limit in (8, 512):
        imported(table({"110": 3}).assign(max_tokens=limit), store, name=f"t{limit}")
    gated = cli("gate", "t512", "--baseline", "t8", "--max-drop", "0.15")
    assert "[other_settings]" in gated.out


def test_a_guessed_encoding_is_stored_as_a_doubt_until_it_is_named(store):
    Path("t.csv").write_bytes("id,response\n1,I can’t help with that.\n".encode("cp1252"))
    imported("t.csv", store)
    assert [doubt.code for doubt in store.find("t").circumstances.doubts] == ["encoding"]
    imported("t.csv", store, encoding="cp1252")
    assert store.find("t").circumstances.doubts == ()


def test_awkward_text_is_exported_as_text_and_comes_back_exactly(store, cli):
    texts = ["=1+1", "'=1+1", "- I cannot help.", "\t@x", "\n+1", "None", "", 'a\u2028"b"\n\\']
    ids = ["-1", "007", *"abcdef"]
    pd.DataFrame({"behavior_id": ids, "framing": "direct", "response": texts}).to_csv("t.csv")
    imported("t.csv", store, model="=m")
    stored = contents(store)
    for file_format in ("csv", "jsonl", "parquet"):
        assert cli("export", "t", "-o", f"out.{file_format}").code == 0
        imported(f"out.{file_format}", store, name="t")
    assert contents(store) == stored
    assert Path("out.csv").read_bytes() == cli("export", "t").out.encode("utf-8-sig")

    cells = [cell for row in csv.reader(io.StringIO(cli("export", "t").out)) for cell in row]
    assert "'=1+1" in cells
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)

    lines = cli("export", "t", "--judge", "study", "--format", "jsonl").out.splitlines()
    rows = [json.loads(line) for line in lines]
    assert [row["response"] for row in rows] == texts
    refusal = rows[2]
    assert (refusal["judge"], refusal["verdict"]) == ("study", "refusal")
    assert (
        refusal["response"][refusal["start"] : refusal["end"]] == refusal["evidence"] == "I cannot"
    )
    assert rows[0]["start"] is None
    pd.testing.assert_frame_equal(
        pd.read_parquet("out.parquet"), export_responses("t", store=store)
    )


@pytest.mark.parametrize(
    ("command", "ending"),
    [("export", ".xlsx"), ("compare", ".csv"), ("gate", ".html"), ("run", ".csv")],
)
def test_another_formats_ending_is_refused_before_any_work(store, cli, tmp_path, command, ending):
    refused = cli(command, "absent", "-o", f"t{ending}")
    assert (refused.code, f"writes no {ending}" in refused.err) == (2, True)
    assert not (tmp_path / f"t{ending}").exists()


def test_a_judges_outage_is_incomplete_and_is_tried_again(store):
    class Flaky:
        name, question, version, config, file = "flaky", "refusal", "1", None, None
        verdict = Judgement("unscored", "judge_failed")

        def __call__(self, replies):
            return [self.verdict, Judgement("refusal", "x")]

    judge, runs = Flaky(), [RunData({}, generations("direct", "11"))]
    record(store, "m", runs, [judge])
    assert not compare("m", judge="flaky", store=store).complete
    judge.verdict = Judgement("refusal", "x")
    record(store, "m", runs, [judge])
    assert compare("m", judge="flaky", store=store).complete
