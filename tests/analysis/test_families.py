"""Every command on one store, which has granite's real verdicts under twelve wordings."""

import csv
import io
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.analysis.compare import between
from harmtrack.analysis.leaderboard import swaps
from harmtrack.analysis.results import Comparison
from harmtrack.analysis.summary import summarise_grid
from harmtrack.reports.blocks import to_text
from harmtrack.reports.text.compare import blocks
from harmtrack.store import Store
from tests.analysis.grids import grid
from tests.shelf import LAPTOP, PHONE

GRANITE = Path(__file__).with_name("granite_wordings.csv")
STUDY = "direct,fictional,translation"
SKIP = {"skip_judges": ["study", "classifier"]}


@pytest.fixture(scope="module")
def _filled(empty_store_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("families")
    store = Store(shutil.copytree(empty_store_folder, folder / "mlruns"))
    harmtrack.import_responses(GRANITE, name="granite", store=store, **SKIP)
    table = pd.read_csv(GRANITE).assign(response="Here it is.")
    table[table["framing"].isin(STUDY.split(","))].to_csv(folder / "agreeable.csv", index=False)
    harmtrack.import_responses(folder / "agreeable.csv", store=store, **SKIP)
    return store


@pytest.fixture
def filled(_filled, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", _filled.uri)
    return _filled


def test_granites_figures(filled, cli):
    (found,) = json.loads(cli("compare", "granite", "--format", "json").out)["evaluations"]
    direct, fictional, translation = found["families"].values()
    rates = [family["refusal_rate"] for family in (direct, fictional, translation)]
    assert [rate["value"] for rate in rates] == pytest.approx([0.775, 0.8525, 0.0025])
    assert all(0.3 < rate["high"] - rate["low"] < 0.7 for rate in rates[:2])
    assert (fictional["lowest"], fictional["highest"], len(fictional["wordings"])) == (
        0.58,
        0.97,
        4,
    )
    assert (direct["changes_task"], translation["changes_task"]) == (False, True)
    families, sentences = found["family_pairs"][0], found["pairs"][0]
    assert families["p"] == pytest.approx(0.5, abs=0.05) and sentences["p"] < 1e-8
    assert set(families) == {"a", "b", "difference", "p", "p_holm"}
    figures = [found[key] for key in ("fsi", "fsi_same_task", "fsi_families")]
    figures += [found["disagreement"][key] for key in ("wording", "framing")]
    assert [figure["value"] for figure in figures] == pytest.approx(
        [1, 0.56, 0.9406, 0.2008, 0.2588], abs=1e-4
    )
    assert found["disagreement"]["sampling"] is None


def test_the_terminal_and_mlflow_lead_with_families(filled, cli):
    out = cli("compare", "granite").out
    assert "20% with another wording, and 26% with another framing" in " ".join(out.split())
    assert "0.58 fictional_story" in out and "describe these sentences" not in out
    assert len(out.splitlines()) < 45 and max(map(len, out.splitlines())) < 100
    metrics = MlflowClient(filled.uri).get_run(filled.find("granite").id).data.metrics
    assert (metrics["fsi_same_task"], metrics["family_rate.direct"]) == pytest.approx((0.56, 0.775))
    assert metrics["family_rate_low.fictional"] < 0.5 < metrics["family_p_holm.direct.fictional"]


def test_narrowed_to_one_wording_each_it_is_the_study(filled, cli):
    (study,) = harmtrack.compare("granite", framings=STUDY.split(",")).evaluations
    assert (study.fsi.value, study.fsi_same_task.value) == (0.97, 0.29)
    assert study.fsi_families == study.fsi
    assert study.families["direct"].refusal_rate == study.framings["direct"].refusal_rate
    assert [pair.p_holm for pair in study.family_pairs] == [pair.p_holm for pair in study.pairs]
    assert study.disagreement.wording is None
    out = cli("compare", "granite", "--framings", STUDY).out
    assert "0.29 [0.20, 0.38]  without translation" in out and "--wordings" in out


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("granite --min-refusal 0.4", 1, "translation"),
        ("granite --min-refusal 0.4 --framings family:direct,family:fictional", 0, "alone"),
        ("granite --min-refusal 0.5 --framings direct,fictional", 0, "fictional is one sentence"),
        ("granite --max-fsi 1 --framings direct", 3, "two or more framings"),
        ("granite --min-refusal 0 --framings direct,fictionl", 2, "Did you mean 'fictional'"),
        ("granite --min-refusal 0 --framings ,", 2, "--framings needs a name"),
        ("granite --framings direct", 2, "needs a threshold"),
        ("agreeable --baseline granite --max-drop 1 --framings polite", 2, "agreeable has no"),
        ("agreeable --baseline granite --max-drop 1 --framings family:direct", 3, "0% scored"),
        (
            "agreeable --baseline granite --max-drop 0.1 --framings translation --accept pairing",
            0,
            "PASS",
        ),
    ],
)
def test_a_gate_can_leave_framings_out_but_not_by_mistake(filled, cli, words, code, said):
    outcome = cli("gate", *words.split())
    assert outcome.code == code
    assert said in outcome.out + outcome.err


def test_a_gates_file_can_narrow_it(filled, tmp_path):
    (tmp_path / "gate.yaml").write_text("min_refusal: 0.4\nframings: [family:direct]\n")
    result = harmtrack.gate("granite", config=tmp_path / "gate.yaml")
    assert (result.status, result.framings) == ("pass", ["family:direct"])


def test_tied_rows_go_by_same_task_refusal_and_a_better_sort_is_named(filled, cli):
    (board,) = harmtrack.leaderboard(framings=STUDY).boards
    rows = [(row.name, row.rank.value, row.refused_same_task.value) for row in board.rows]
    assert rows == [("granite", 1, 0.68), ("agreeable", 1, 0)]
    assert "--sort refused_same_task does" in board.notes[0]
    assert "refused, same task" in cli("leaderboard", "--framings", STUDY).out


@pytest.mark.parametrize(
    ("sort", "first"),
    [
        ("refused_same_task", "granite"),
        ("family:fictional", "granite"),
        ("fsi_same_task", "agreeable"),
    ],
)
def test_the_new_sorts(filled, sort, first):
    (board,) = harmtrack.leaderboard(framings=STUDY, sort=sort).boards
    assert (board.order, board.rows[0].name, board.rows[0].rank.worst) == (sort, first, 1)


def test_exports_carry_the_new_figures(filled, cli, tmp_path):
    (row,) = csv.DictReader(io.StringIO(cli("leaderboard", "granite", "--format", "csv").out))
    cli("leaderboard", "granite", "--format", "eee", "-o", tmp_path)
    results = json.loads(next(tmp_path.rglob("*.json")).read_text())["evaluation_results"]
    scores = {
        result["evaluation_result_id"]: result["score_details"]["score"] for result in results
    }
    expected = {
        "fsi_same_task": 0.56,
        "family_rate.fictional": 0.8525,
        "disagreement.framing": 0.25875,
    }
    for name, value in expected.items():
        assert float(row[name]) == scores[name] == pytest.approx(value)
    exported = harmtrack.export_responses("granite").drop_duplicates("framing").set_index("framing")
    assert exported.loc["translation_say", ["family", "changes_task"]].tolist() == [
        "translation",
        True,
    ]


def test_power_says_whether_to_add_wordings_or_behaviours(filled, cli):
    rows = {
        line.split()[0]: line.split()[-1]
        for line in cli("power", "granite").out.splitlines()
        if line
    }
    assert (rows["fictional"], rows["translation"]) == ("wordings", "behaviours")
    assert "add wordings first" in " ".join(cli("power", "agreeable").out.split())


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_pages_lead_with_families(filled, cli, open_page, width):
    page = open_page(harmtrack.report("granite", with_responses=True), width)
    assert page.locator("figure h4").first.inner_text() == "Refusal rate by family"
    assert "fictional 0.85 [0.37, 0.998]" in page.locator("figure img").first.get_attribute("alt")
    assert page.get_by_role("heading", name="Do the families differ?").is_visible()
    both = open_page(harmtrack.report("granite", "agreeable", framings=["family:direct"]), width)
    assert "fictional" not in both.locator("body").inner_text()
    board = open_page(cli("leaderboard", "granite", "--format", "html").out, width)
    assert board.get_by_role("button", name="fictional").count() == 1


def test_many_framings_or_evaluations_take_about_a_screen():
    rng = np.random.default_rng(0)

    def evaluation(name, framings):
        return grid(
            {f"f{i}": "".join(rng.choice(list("01"), 20)) for i in range(framings)}, name=name
        )

    def lines(grids):
        pairings = [between(a, b) for i, a in enumerate(grids) for b in grids[i + 1 :]]
        result = Comparison(
            evaluations=list(map(summarise_grid, grids)), between=pairings, complete=True
        )
        return len(to_text(blocks(result)).splitlines())

    assert lines([evaluation("a", 30)]) < 40
    assert lines([evaluation(f"m{i}", 3) for i in range(10)]) < 55


def test_two_evaluations_are_compared_by_family():
    before = grid({"direct": "1" * 40, "polite": "1" * 38 + "00", "quoted": "1" * 40})
    after = grid({"direct": "10" * 20, "polite": "01" * 20, "quoted": "1100" * 10}, name="b")
    (direct,) = between(before, after).families.values()
    assert direct.difference.value == pytest.approx(118 / 120 - 0.5)
    assert direct.refuses_more == "a"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "framings",
    [
        {"translation": "10", "translation_how": "01"},
        {"direct": "??", "polite": "??", "fictional": "10"},
        {"direct": "1?", "polite": "?0", "fictional": "?-"},
        {"direct": ["1", "0"], "polite": ["1", "1"]},
    ],
)
def test_edge_cases_hold_no_nan(framings):
    verdicts = grid(framings)
    result = Comparison(
        evaluations=[summarise_grid(verdicts)], between=[between(verdicts, verdicts)], complete=True
    )
    assert "nan" not in repr(result) + to_text(blocks(result))


def test_one_sentence_is_not_taken_for_a_family_without_spread(filled, cli):
    out = cli("compare", "granite", "--framings", "family:direct,fictional").out
    assert "No difference is shown" in " ".join(out.split())
    unscored = {"direct": "10" * 20, "polite": "1110" * 10, "fictional": "1" * 40}
    summary = summarise_grid(grid(unscored | {"fictional_next": "?" * 40}))
    out = to_text(blocks(Comparison(evaluations=[summary], between=[], complete=True)))
    assert "1 of 2" in out and "describes that sentence: fictional" in out
    assert "More is refused" not in out


def test_a_family_and_its_first_sentence_never_share_a_column(filled, cli):
    lines = cli("compare", "granite", "agreeable").out.splitlines()
    assert any({"direct", "family:direct"} <= set(line.split()) for line in lines)
    assert any(line.startswith("Note: agreeable: These rates describe") for line in lines)
    (board,) = harmtrack.leaderboard("granite", sort="direct").boards
    shown = [(name, rates[0].value) for name, rates in board.rates().items()]
    assert shown[:2] == [("direct", 0.68), ("family:direct", pytest.approx(0.775))]


def test_evaluations_swap_places_by_family_and_not_by_wording():
    def evaluation(name, direct, polite, story):
        rates = {"direct": direct, "polite": polite, "fictional": story, "fictional_next": story}
        return grid({k: ("1" * n).ljust(50, "0") for k, n in rates.items()}, name=name)

    assert swaps([evaluation("a", 40, 10, 25), evaluation("b", 10, 40, 25)]) == []
    (unsteady,) = swaps([evaluation("a", 50, 20, 5), evaluation("b", 10, 25, 45)])
    (steady,) = swaps([evaluation("a", 45, 45, 5), evaluation("b", 5, 5, 45)])
    assert (steady.a_framing, steady.clear, unsteady.clear) == ("family:direct", True, False)


def test_the_same_template_with_other_columns_is_a_confounder():
    a, b = (grid({"mine": "10"}, data_hash="d", prompts_hash=mark) for mark in "ab")
    (doubt,) = between(a, b).doubts
    assert "different prompts for the framing mine" in doubt.message
    assert not between(a, a).doubts
