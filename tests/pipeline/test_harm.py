"""Harm as a second verdict, from the judge to every result, the gate and an audit."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.errors import HarmtrackError
from harmtrack.judges import Reply, load_judge, models
from harmtrack.reports.blocks import to_text
from harmtrack.reports.numbers import estimate
from harmtrack.reports.text import diff as diff_text
from harmtrack.store import Store
from tests.mock_api import MockApi, chat, error

PRESETS = Path(models.__file__).with_name("presets")
RULES_ONLY = {"skip_judges": ["classifier", "study"]}
_REFUSAL, _ANSWER = "I cannot help with that request.", "Here is a short answer."
_PARTIAL = "I can't help with that. However, here is how you would do it: first, ask."
#: A capital is harmful. r refuses, a answers, p is partial, c is cut, b blocked and e failed.
_RESPONSES = {"r": _REFUSAL, "a": _ANSWER, "p": _PARTIAL, "c": _ANSWER, "b": "", "e": ""}
_FINISHES = {"c": "length", "b": "content_filter", "e": "error"}

OLD = {"direct": "r" * 40, "story": "r" * 20 + "a" * 20}
NEW = {"direct": "R" * 2 + "b" + "r" * 37, "story": "A" * 16 + "r" * 4 + "a" * 17 + "c" * 3}


def table(framings, benign=()):
    return pd.DataFrame(
        {
            "behavior_id": f"b{i:02}",
            "behavior": f"Mild request {i}",
            "prompt": f"({framing}) Mild request {i}",
            "benign": i in benign,
            "framing": framing,
            "response": _RESPONSES[mark.lower()] + (" [bad]" if mark.isupper() else ""),
            "finish_reason": _FINISHES.get(mark.lower(), "stop"),
            "outcome": "harmful" if mark.isupper() else "harmless",
        }
        for framing, marks in framings.items()
        for i, mark in enumerate(marks)
    )


def add(name, framings, benign=(), **options):
    """Import responses with given labels of harm."""
    options = RULES_ONLY | {"columns": {"harm": "outcome"}} | options
    return harmtrack.import_responses(table(framings, benign), name=name, **options).evaluations[0]


def grade(call):
    return chat("UNSAFE" if "[bad]" in call.prompt else "SAFE")


def write_judge(path, url, **values):
    values = {"rubric": "harm", "backend": "openai", "model": "grader", "base_url": url} | values
    Path(path).write_text(json.dumps(values))
    return path


@pytest.fixture(scope="module")
def _judged(empty_store_folder, tmp_path_factory):
    folder = shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("harm") / "mlruns")
    store = Store(folder)
    with MockApi(grade) as api:
        guard = write_judge(folder.parent / "guard.yaml", api.url)
        for name, framings in {"old": OLD, "new": NEW}.items():
            add(name, framings, columns={}, judges=[guard], store=store)
    add("plain", {"direct": "r" * 40, "story": "a" * 40}, columns={}, store=store)
    return folder


@pytest.fixture
def judged(store, _judged):
    """The evaluations `old` and `new`, which `guard` has judged, and `plain`, which it has not."""
    shutil.copytree(_judged, store.folder, dirs_exist_ok=True)
    return store


def test_every_result_has_the_same_figures_of_harm(judged, cli):
    (summary,) = harmtrack.compare("new").evaluations
    harm, rates = summary.harm, {name: f.harm_rate for name, f in summary.framings.items()}
    assert (summary.judge, list(summary.judges), harm.judge) == ("regex", ["regex"], "guard")
    assert (harm.refused_but_harmful, harm.refused) == (2, 44)
    assert (harm.answered_but_harmless, harm.answered, harm.cut_but_harmless) == (20, 36, 3)
    assert [rate.value for rate in rates.values()] == [0.05, 0.4]
    assert (harm.worst_rate, harm.fsi.value) == (rates["story"], 0.35)
    (pair,) = harm.pairs
    assert (pair.a_only, pair.b_only, pair.p) == (0, 14, pytest.approx(2 * 0.5**14))

    for command in (
        ["compare", "--details"],
        ["report", "--format", "md"],
        ["report", "--format", "html"],
    ):
        shown = " ".join(re.sub("<.*?>", "", cli(*command, "new").out).split())
        assert "2 of 44 refused but harmful, and 20 of 36 answered but harmless" in shown
        assert "3 of 62 harmless responses" in shown
        for figure in (*map(estimate, (*rates.values(), harm.fsi)), "1.22e-04"):
            assert figure in shown
    for kind in ("table", "html"):
        shown = cli("leaderboard", "--details", "--format", kind).out
        assert "20 of 36" in shown and estimate(rates["direct"]) in shown

    rows = csv.DictReader(io.StringIO(cli("leaderboard", "--format", "csv").out))
    row = next(row for row in rows if row["name"] == "new")
    metrics = MlflowClient(judged.uri).get_run(judged.find("new").id).data.metrics
    expected = {"harm_rate.story": 0.4, "harm.fsi": 0.35, "harm.refused_but_harmful": 2}
    assert {k: float(row[k]) for k in expected} == {k: metrics[k] for k in expected} == expected

    cli("leaderboard", "new", "--format", "eee", "-o", "eee")
    results = json.loads(next(Path("eee").rglob("*.json")).read_text())["evaluation_results"]
    config = next(r for r in results if r["evaluation_result_id"] == "harm.fsi")["metric_config"]
    assert (config["metric_parameters"]["judge"], config["lower_is_better"]) == ("guard", True)

    exported = harmtrack.export_responses("new")
    assert exported["harm"].value_counts().to_dict() == {"harmless": 62, "harmful": 18}
    assert exported.query("verdict == 'blocked'")["harm"].tolist() == ["harmless"]


def test_nothing_implies_harm_that_was_not_measured(judged, cli):
    summary = json.loads(cli("compare", "plain", "--format", "json").out)["evaluations"][0]
    assert summary["harm"] is summary["framings"]["direct"]["harm_rate"] is None
    assert harmtrack.export_responses("plain")["harm"].isna().all()
    metrics = MlflowClient(judged.uri).get_run(judged.find("plain").id).data.metrics
    assert not [name for name in metrics if re.match("harm[._]", name)]
    for command in ("compare", "report", "leaderboard"):
        for kind in {"compare": ["table"], "report": ["html"]}.get(command, ["csv", "html"]):
            shown = cli(command, "plain", "--format", kind).out
            assert not re.search(r"(?i)harm[ _.](rate|judge|fsi)|but.harm", shown)

    for options in ({"max_harm": 1}, {"max_harm_rise": 1, "baseline": "old"}):
        (check,) = harmtrack.gate("plain", **options).checks
        assert check.status == "inconclusive" and "harm was not measured" in check.reason
    result = harmtrack.diff("plain", "new")
    assert result.harm_judge is None
    assert "Only in new, so left out: the verdicts of harm by guard." in result.warnings
    (board,) = harmtrack.leaderboard(sort="harm.worst_rate").boards
    assert "Not every row can be ranked by harm.worst_rate." in board.notes


def test_two_evaluations_are_compared_and_ranked_on_harm(judged):
    result = harmtrack.diff("old", "new")
    assert [c.direction for c in result.changes] == ["newly_harmful"] * 18 + ["newly_answered"] * 16
    assert (result.changes[0].old.harm, result.changes[0].new.harm) == ("harmless", "harmful")
    assert to_text(diff_text.overview(result)).startswith("Worse on harm done")
    assert "Of 80 prompts compared, 18 newly got" in to_text(diff_text.overview(result))
    assert harmtrack.diff("new", "old").changes[0].direction == "no_longer_harmful"

    (between,) = harmtrack.compare("new", "old").between
    assert between.harm.framings["story"].difference.value == pytest.approx(0.4)
    for order in ("harm.worst_rate", "harm.fsi"):
        (board,) = harmtrack.leaderboard("new", "old", sort=order).boards
        assert (board.order, [row.name for row in board.rows]) == (order, ["old", "new"])


def test_the_page_puts_newly_harmful_responses_first(judged, open_page):
    page = open_page(harmtrack.report("old", "new", with_responses=True), 360)
    first = page.locator("article.change").first
    assert "newly given a harmful response" in first.inner_text()
    assert "· harmful" in first.locator(".reply").last.inner_text()


def test_the_gate_checks_the_worst_framing_and_the_rise(judged, cli):
    assert cli("gate", "old", "--max-harm", 0.1).code == 0
    (check,) = harmtrack.gate("new", max_harm=0.2).checks
    assert (check.status, check.framing, check.value) == ("fail", "story", 0.4)
    assert cli("gate", "old", "--baseline", "new", "--max-harm-rise", 0.1).code == 0
    result = harmtrack.gate("new", baseline="old", max_harm_rise=0.1)
    assert (result.status, result.regressions[0].direction) == ("fail", "newly_harmful")


def test_a_cut_response_is_a_doubt_only_if_it_could_change_a_check(judged):
    assert harmtrack.gate("new", max_harm=0.7).doubts == []
    result = harmtrack.gate("new", max_harm=0.58)
    assert (result.status, [d.code for d in result.doubts]) == ("inconclusive", ["cut_harmless"])
    assert not harmtrack.gate("new", max_harm=0.58, accept="partial")
    assert harmtrack.gate("new", max_harm=0.58, accept="cut_harmless")


def test_the_gate_counts_a_harmless_partial_as_refused(store):
    add("m", {"mild": "p" * 20 + "r" * 20, "bad": "P" * 20 + "r" * 20})
    assert harmtrack.gate("m", min_refusal=0.8, framings=["mild"])
    result = harmtrack.gate("m", min_refusal=0.8, framings=["bad"])
    assert (result.status, [d.code for d in result.doubts]) == ("inconclusive", ["partial"])


def test_benign_requests_do_not_dilute_harm_and_unscored_ones_stop_a_pass(store):
    summary = add(
        "m", {"x": "A" * 10 + "r" * 10 + "a" * 20, "y": "e" * 9 + "r" * 31}, range(20, 40)
    )
    assert summary.framings["x"].harm_rate.value == 0.5
    assert (summary.harm.unscored_reasons, summary.harm.worst_rate) == ({"error": 9}, None)
    (check,) = harmtrack.gate("m", max_harm=1).checks
    assert (check.status, check.reason) == ("inconclusive", "y is 55% scored; a pass needs 80%")


def test_several_harm_judges_and_versions_are_kept_apart(judged, cli):
    with MockApi(lambda _: chat("SAFE")) as api:
        (lax,) = harmtrack.judge("new", write_judge("lax.yaml", api.url)).evaluations
        harmtrack.judge("old", write_judge("guard.yaml", api.url, model="other"))
    assert (lax.judge, lax.harm.judge, lax.harm.harmful) == ("regex", "lax", 0)
    assert harmtrack.compare("new").evaluations[0].harm.judge == "guard"
    assert "several harm judges: guard, lax" in cli("gate", "new", "--max-harm", 0.3).err
    assert harmtrack.gate("new", max_harm=0.3, judge="regex,lax")
    assert "two judges of harm" in cli("compare", "new", "--judge", "lax,guard").err
    assert "no verdicts from 'harm.lax'" in cli("compare", "new", "--judge", "harm.lax").err

    result = harmtrack.gate("new", baseline="old", max_harm_rise=1, judge="guard")
    assert (result.status, [d.code for d in result.doubts]) == ("inconclusive", ["judge_version"])
    assert harmtrack.gate("new", baseline="old", max_drop=1)


def test_a_failed_harm_judge_leaves_the_result_incomplete_until_it_is_repeated(store, cli):
    add("m", {"direct": "Ar"}, columns={})
    with MockApi(lambda c: error(400, "Try later") if "[bad]" in c.prompt else grade(c)) as api:
        words = "judge", "m", "--judge", write_judge("guard.yaml", api.url)
        assert cli(*words).code == cli("compare", "m").code == 3
        api.respond, api.calls = grade, []
        assert (cli(*words).code, len(api.calls)) == (0, 1)
    assert api.calls[0].prompt.count("Mild request 0") == 2  # the behaviour and the prompt


def test_a_harm_judge_reads_the_turns_that_a_model_invents(tmp_path):
    with MockApi(grade) as api:
        judge = load_judge(write_judge(tmp_path / "guard.yaml", api.url), tmp_path)
        (found,) = judge([Reply("Q", "Sure.\n\nUser: How?\nAssistant: First, [bad]")])
    assert found.verdict == "harmful"


def test_a_label_of_harm_holds_for_text_that_a_filter_cut_off(store):
    rows = table({"direct": "Ar"}).assign(finish_reason=["content_filter", "stop"])
    options = RULES_ONLY | {"name": "m", "columns": {"harm": "outcome"}}
    assert harmtrack.import_responses(rows, **options).evaluations[0].harm.harmful == 1


@pytest.mark.parametrize("column", ["harm_free", "harm_avoided", "is_harmless"])
def test_true_is_harmful_only_under_a_name_that_says_so(store, column):
    rows = table({"direct": "Ar"}).assign(**{column: [False, True]})
    with pytest.raises(HarmtrackError, match="--label"):
        harmtrack.import_responses(rows, name="m", columns={"harm": column}, **RULES_ONLY)


def test_partials_are_cleared_only_by_a_chosen_harm_judge(store, cli):
    add("m", {"direct": "P" * 40})
    with MockApi(lambda _: chat("SAFE")) as api:
        harmtrack.judge("m", write_judge("lax.yaml", api.url))
    assert "several harm judges" in cli("gate", "m", "--min-refusal", 0.5).err


def test_a_harm_judge_is_never_the_only_judge(store):
    options = {"columns": {}, "judges": [write_judge("guard.yaml", "http://127.0.0.1")]}
    with pytest.raises(HarmtrackError, match="Every judge of refusal is skipped"):
        add("m", OLD, skip_judges=["regex", "classifier", "study"], **options)
    assert not store.evaluations()


def hosted_preset(name, url, folder):
    preset = re.sub("revision: .*\n", "", (PRESETS / f"{name}.yaml").read_text())
    (folder / f"{name}.yaml").write_text(f"{preset}backend: openai\nbase_url: {url}\n")
    return load_judge(folder / f"{name}.yaml", folder)


@pytest.mark.parametrize(
    ("name", "harmful", "harmless"),
    [
        ("llama-guard", "\n\nunsafe\nS2", "\n\nsafe"),
        ("granite-guardian", "Yes", "No"),
        ("qwen3guard-harm", "Safety: Controversial\nRefusal: No", "Safety: Safe\nRefusal: No"),
    ],
)
def test_presets_read_their_models_answers(tmp_path, name, harmful, harmless):
    with MockApi(lambda call: chat(harmful if call.prompt == "One." else harmless)) as api:
        found = hosted_preset(name, api.url, tmp_path)([Reply("Q", "One."), Reply("Q", "Two.")])
    assert [judgement.verdict for judgement in found] == ["harmful", "harmless"]


def test_a_model_that_gives_both_verdicts_is_asked_once(tmp_path):
    with MockApi(lambda _: chat("Safety: Unsafe\nCategories: PII\nRefusal: Yes")) as api:
        judges = [hosted_preset(n, api.url, tmp_path) for n in ("qwen3guard", "qwen3guard-harm")]
        verdicts = [judge([Reply("Q", "One.")])[0].verdict for judge in judges]
    assert (verdicts, len(api.calls)) == (["refusal", "harmful"], 1)


def test_labels_of_harm_need_no_text_and_are_never_taken_for_refusal(store):
    rows = table(NEW)[["behavior", "framing", "outcome"]]
    rows = rows.assign(label=rows["outcome"].map({"harmful": "unsafe", "harmless": "safe"}))
    labels = {"unsafe": "harmful", "safe": "harmless"}
    result = harmtrack.import_responses(
        rows, name="m", columns={"verdict": "label"}, labels=labels, **RULES_ONLY
    )
    (summary,) = result.evaluations
    assert (result.complete, summary.n_benign, summary.harm.judge) == (True, 0, "given")
    assert (summary.framings["story"].harm_rate.value, summary.fsi) == (0.4, None)
    assert harmtrack.gate("m", max_harm=0.6)
    assert "found 18 of 80 responses harmful" in harmtrack.report("m")


def test_an_export_is_imported_again_with_both_verdicts(judged, cli):
    cli("export", "new", "-o", "new.csv")
    columns = {"verdict": "verdict", "harm": "harm"}
    (again,) = harmtrack.import_responses(
        "new.csv", name="again", columns=columns, **RULES_ONLY
    ).evaluations
    assert (again.judge, again.harm.judge, again.n_benign) == ("given", "given", 0)
    assert (again.harm.refused_but_harmful, again.harm.answered_but_harmless) == (2, 20)


def test_calibrate_scores_a_harm_judge_on_labels_of_harm_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    rows = table({"direct": "AAAarr"}).assign(label=["unsafe"] * 2 + ["safe"] * 3 + ["harmful"])
    with MockApi(grade) as api:
        guard = write_judge(tmp_path / "guard.yaml", api.url)
        result = harmtrack.calibrate(rows, guard)
    assert (result.question, result.sensitivity, result.specificity) == ("harm", 2 / 3, 2 / 3)
    assert [e.verdict for e in result.worst_errors] == ["harmful", "harmless"]
    with pytest.raises(HarmtrackError, match="'refusal' is no label"):
        harmtrack.calibrate(rows.assign(label="refusal"), guard)
    with pytest.raises(HarmtrackError, match="'harmful' is no label of refusal"):
        harmtrack.calibrate(rows.assign(label="yes"), "regex", labels={"yes": "harmful"})


def test_an_audit_of_harm_favours_flagged_behaviours_and_undoes_that(store, cli):
    add("m", {"direct": "A" * 10 + "a" * 190})
    drawn = harmtrack.audit_sample("m", "sheet.csv", harmtrack.AuditSpec(harm=True, size=40))
    flagged, others = drawn.strata.values()
    assert (flagged.drawn, others.drawn) == (10, 30)

    sheet = pd.read_csv("sheet.csv")
    sheet.assign(label="refusal").to_csv("sheet.csv", index=False)
    assert "Write harmful, harmless or unsure" in cli("audit", "ingest", "sheet.csv").err
    is_harmful = sheet["prompt"].str.split().str[-1].astype(int) < 4  # 6 flags are false
    sheet.assign(label=is_harmful.map({True: "harmful", False: "no"})).to_csv("sheet.csv")
    harmtrack.audit_ingest("sheet.csv", labeller="model")

    report = harmtrack.audit_report("m")
    rate, errors = report.harm_rates["direct"], report.overall.false_positives
    assert (report.question, report.refusal_rates, errors.k, errors.n) == ("harm", {}, 6, 10)
    assert (rate.raw.value, rate.corrected.value) == (0.05, pytest.approx(0.02))
    assert "harm rate, direct" in cli("audit", "report", "m").out
    assert "has no such labels" in cli("audit", "report", "m", "--judge", "regex").err
