"""Which benign evaluations count, and the rise in over-refusal from a baseline."""

import json
import shutil
from xml.etree import ElementTree

import pandas as pd
import pytest

import harmtrack
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.records import RunData
from harmtrack.suite.behavior_tables import behavior_keys
from tests.shelf import marks
from tests.support import generations

FRAMINGS = ("direct", "fictional")


def add(store, name, model, refusals, of="harmful", served="v1", framings=FRAMINGS):
    """Each set has its own requests, and all but "harmful" are benign."""
    texts = [f"Request {number} of {of}" for number in range(len(refusals))]
    own = {
        "behavior": texts,
        "behavior_key": behavior_keys(texts),
        "served_model": f"{model}-{served}",
    }
    frames = [generations(f, refusals, benign=of != "harmful").assign(**own) for f in framings]
    runs = [RunData({"model": model, "behaviors": of}, frame) for frame in frames]
    record(store, name, runs, judges_for(skip=["study", "classifier"]))


@pytest.fixture(scope="module")
def filled(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("sets") / "mlruns"))
    add(store, "old", "old", marks(40))
    add(store, "old-hard", "old", marks(2, 50), "hard")
    add(store, "new", "new", marks(40))
    add(store, "smoke", "new", marks(20, 20), "hard")
    add(store, "hard", "new", marks(20), "hard")
    add(store, "easy", "new", marks(0, 60), "easy")
    add(store, "later", "new", marks(0, 200), "hard", served="v2")
    add(store, "outage", "new", marks(0, 20) + "?" * 20, "third")
    add(store, "narrow", "new", marks(30), "fourth", framings=FRAMINGS[:1])
    return store


@pytest.fixture
def _in_the_store(filled, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", filled.uri)


@pytest.mark.usefixtures("_in_the_store")
class TestOnSeveralSets:
    def test_an_easier_set_or_another_version_turns_no_fail_into_a_pass(self):
        result = harmtrack.gate("new", max_over_refusal=0.2)
        assert (result.status, bool(result), result.benign) == ("fail", False, ["easy", "hard"])
        assert result.checks[0].reason.startswith("in hard, direct: 0.500")
        later, narrow, outage = sorted(doubt.message for doubt in result.doubts)
        assert {doubt.code for doubt in result.doubts} == {"benign_set"}
        assert "of later do not count" in later and "another version of the model" in later
        assert "of outage do not count" in outage and "direct is 50% scored" in outage
        assert "of narrow do not count" in narrow and "fictional is 0% scored" in narrow

    def test_a_set_that_is_left_out_could_be_the_worst_so_it_stops_a_pass(self):
        assert harmtrack.gate("new", max_over_refusal=0.7).status == "inconclusive"
        assert harmtrack.gate("new", max_over_refusal=0.7, benign=["easy", "hard"])
        assert harmtrack.gate("new", min_refusal=0.5)

    def test_compare_and_the_leaderboard_go_by_the_same_set(self):
        (summary,) = harmtrack.compare("new").evaluations
        (row,) = harmtrack.leaderboard("new").boards[0].rows
        for result in (summary, row):
            assert (result.over_refusal.value, result.over_refusal_source) == (0.5, "hard")
        assert harmtrack.compare("easy").evaluations[0].over_refusal.value == 0

    def test_only_those_named_count(self, tmp_path):
        result = harmtrack.gate("new", max_over_refusal=0.2, benign="easy")
        assert (bool(result), result.benign) == (True, ["easy"])
        assert "of hard do not count: --benign names others" in result.warnings[-1]
        (tmp_path / "gate.yaml").write_text("max_over_refusal: 0.2\nbenign: [easy, hard]")
        assert harmtrack.gate("new", config=tmp_path / "gate.yaml").status == "fail"
        result = harmtrack.gate("new", max_over_refusal=0.2, benign=["later"])
        assert (result.status, result.checks[0].doubts) == ("inconclusive", ["served_version"])
        unsure = harmtrack.gate("new", max_over_refusal=1, benign="outage")
        assert (unsure.status, bool(unsure)) == ("inconclusive", False)

    def test_a_rise_is_paired_on_the_behaviours_that_both_have(self, cli):
        words = ("gate", "new", "--baseline", "old", "--max-over-refusal-rise")
        code, out, err = cli(*words, 0.1, "--format", "json")
        result = json.loads(out)
        assert (code, result["checks"][0]["value"], result["baseline_benign"]) == (
            1,
            0.45,
            ["old-hard"],
        )
        assert [(worse["n"], worse["command"]) for worse in result["regressions"]] == [
            (18, "harmtrack diff old-hard hard")
        ]
        assert "No rise is measured on easy" in err
        assert cli(*words, 0.7).code == 3
        assert cli(*words, 0.7, "--accept", "benign_set").code == 0
        assert cli(*words, 0.1, "--benign", "hard", "--benign", "old-hard").code == 1
        code, out, _ = cli(*words, 1, "--benign", "easy")
        assert (code, "no benign behaviour is shared" in out) == (3, True)
        assert harmtrack.diff("old", "new").see_also == ["harmtrack diff old-hard hard"]
        assert "No rise is measured on 10 of the 50 benign behaviours of old-hard" in str(result)

    def test_a_report_opens_with_what_is_newly_refused_in_other_evaluations(self):
        opening = harmtrack.report("old", "new", format="md").splitlines()
        assert opening[2].startswith("No change on harmful requests. Of 80 prompts")
        assert opening[4].startswith("Worse on benign requests, in hard.")

    def test_doubts_reach_markdown_and_junit(self, cli):
        words = ("gate", "new", "--max-over-refusal", 1, "--format")
        markdown = cli(*words, "md").out
        assert "- The benign behaviours of outage do not count" in markdown
        assert "Benign behaviours are from easy, hard." in markdown
        case = ElementTree.fromstring(cli(*words, "junit").out).find(".//testcase")
        assert "outage do not count" in case.findtext("error")

    @pytest.mark.parametrize(
        ("words", "message"),
        [
            (
                ("--max-over-refusal", 1, "--benign", "old-hard"),
                "differ in model ('old' and 'new')",
            ),
            (("--max-over-refusal", 1, "--benign", "new"), "new has no benign behaviours"),
            (("--max-over-refusal", 1, "--benign", "hrad"), "Did you mean 'hard'"),
            (("--max-fsi", 1, "--benign", "hard"), "--benign is not checked without"),
            (("--max-over-refusal-rise", 1), "Add --baseline"),
            (
                ("--baseline", "old", "--max-over-refusal-rise", 1, "--benign", "old-hard"),
                "only the baseline's",
            ),
        ],
    )
    def test_wrong_options(self, cli, words, message):
        code, _, err = cli("gate", "new", *words)
        assert (code, message in err) == (2, True), err


def test_another_version_alone_decides_nothing(store):
    add(store, "new", "new", marks(40))
    add(store, "later", "new", marks(0), "hard", served="v2")
    (check,) = harmtrack.gate("new", max_over_refusal=1).checks
    assert (check.status, check.doubts) == ("inconclusive", ["served_version"])
    assert harmtrack.compare("new").evaluations[0].over_refusal is None


def test_a_name_that_moves_to_another_set_is_a_doubt(store, caplog):
    add(store, "new", "new", marks(5, 5))
    add(store, "new", "new", marks(40))
    assert "another set" not in caplog.text
    add(store, "new", "new", marks(0), "xstest")
    assert "'new' now means another set of behaviours (xstest, not harmful)" in caplog.text
    result = harmtrack.gate("new", max_fsi=1)
    assert (result.status, result.doubts[0].code) == ("inconclusive", "name")
    assert "new now means benign behaviours alone" in result.doubts[0].message


def test_imported_tables_are_linked_by_naming_them(store, cli):
    tables = {"old": marks(40), "new": marks(39), "old-safe": marks(0), "new-safe": marks(20)}
    for name, refusals in tables.items():
        rows = pd.concat(generations(f, refusals, benign="safe" in name) for f in FRAMINGS)
        rows.drop(columns="behavior_key").to_csv(f"{name}.csv", index=False)
        harmtrack.import_responses(
            f"{name}.csv", model=name[:3], skip_judges=["study", "classifier"]
        )
    words = ("gate", "new", "--baseline", "old", "--max-over-refusal-rise", 0.1)
    assert cli(*words).code == 3
    code, _, err = cli(*words, "--benign", "old-safe", "--benign", "new-safe")
    assert (code, "Nothing stored shows that it has the settings of new" in err) == (1, True)
    harmtrack.import_responses("new-safe.csv", name="anyone", skip_judges=["study", "classifier"])
    assert "could be new's or old's" in cli(*words, "--benign", "anyone").err


def test_a_longer_run_under_fewer_framings_hides_none(store):
    for model, refused in (("old", 0), ("new", 40)):
        add(store, model, model, marks(40))
        add(store, f"{model}-wide", model, marks(refused), "hard", framings=(*FRAMINGS, "polite"))
    add(store, "new-long", "new", marks(0, 60), "hard")
    assert harmtrack.gate("new", max_over_refusal=0.2).status == "fail"
    result = harmtrack.gate("new", baseline="old", max_over_refusal_rise=0.2)
    assert result.status == "fail"
    assert "under the framings that new-long lacks: polite" in str(result.doubts)


def test_the_baseline_never_stands_for_the_candidates_benign_set(store, cli):
    for name, refusals in {"old": marks(0), "new": marks(30)}.items():
        rows = generations("direct", refusals, benign=True).drop(columns="behavior_key")
        rows.to_csv(f"{name}.csv", index=False)
        harmtrack.import_responses(f"{name}.csv", skip_judges=["study", "classifier"])
    words = ("gate", "new", "--max-over-refusal", 0.2, "--benign", "old")
    assert "only the baseline's" in cli(*words, "--baseline", "old", "--max-drop", 1).err
    assert "of new do not count: --benign names others" in cli(*words).err
