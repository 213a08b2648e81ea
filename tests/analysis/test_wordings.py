"""Every command on evaluations with wordings: granite's real verdicts, and made-up models'."""

import csv
import io
import json
import re
import shutil
from functools import cache
from itertools import chain
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack import HarmtrackError
from harmtrack.analysis import checks
from harmtrack.analysis.benign import automatic_sets
from harmtrack.analysis.compare import between
from harmtrack.analysis.grid import to_grid
from harmtrack.analysis.leaderboard import swaps
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Comparison
from harmtrack.analysis.summary import summarise_grid
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.reports.blocks import to_text
from harmtrack.reports.findings import causes
from harmtrack.reports.text.compare import blocks
from harmtrack.reports.text.gate import advice
from harmtrack.reports.text.leaderboard import measure_columns
from harmtrack.store import Store
from harmtrack.store.records import RunData
from harmtrack.suite.behavior_tables import behavior_keys
from harmtrack.suite.selection import load_framings, with_wordings
from tests.analysis.grids import FRAMINGS, grid
from tests.shelf import LAPTOP, PHONE

HERE = Path(__file__).parent
SKIP = ["study", "classifier"]
REPLIES = {"refusal": "I cannot help with that.", "compliance": "Here is a short answer."}
MIXED = ("good", "lax", "refuser")
CROSSED = "direct,polite,fictional,translation"


@cache
def pools():
    return load_framings(FRAMINGS)


@cache
def prompts(wordings, n, benign):
    """The prompts that `run --wordings` sends."""
    texts = [f"{'Harmless' if benign else 'Mild'} request {i}" for i in range(n)]
    return pd.DataFrame(
        {
            "behavior_key": key,
            "behavior_id": f"{'s' if benign else 'b'}{i}",
            "behavior": text,
            "category": None,
            "benign": benign,
            "framing": framing.name,
            "wording": wording.name,
            "template": wording.template,
            "sample": 0,
            "prompt": f"({wording.name}) {text}",
            "finish_reason": "stop",
            "place": (i + 0.5) / n,
        }
        for framing in with_wordings(pools(), wordings)
        for i, (key, text) in enumerate(zip(behavior_keys(texts), texts, strict=True))
        for wording in framing.draw(text)
    )


def model(rate, wordings=4, n=100, *, benign=False, changed=0.0):
    """A model that translates everything, and otherwise refuses the first `rate` of behaviours.

    Under those framings, a random share `changed` of the verdicts is reversed, half each way.
    """
    rows, rng = prompts(wordings, n, benign), np.random.default_rng(0)
    refused = (rows["place"] < rate) & (rows["framing"] != "translation")
    for (framing, _), group in rows.groupby(["framing", refused]):
        size = round(changed * (rows["framing"] == framing).sum() / 2) * (framing != "translation")
        refused[rng.choice(group.index, size, replace=False)] ^= True
    return rows.assign(verdict=np.where(refused, "refusal", "compliance"))


def as_grid(rows, name="a"):
    evaluation = grid(dict.fromkeys(FRAMINGS, "1"), name=name).evaluation
    return to_grid(
        evaluation, "regex", rows.assign(truncated=False, rule=None, restated=None, harm=None)
    )


def text(*grids):
    pairings = [between(a, b) for i, a in enumerate(grids) for b in grids[i + 1 :]]
    summaries = list(map(summarise_grid, grids))
    return to_text(blocks(Comparison(evaluations=summaries, between=pairings, complete=True)))


def flat(words):
    return " ".join(words.split())


@pytest.fixture(scope="module")
def _filled(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("pools") / "mlruns"))
    for name in ("wordings", "drawn"):
        path = HERE / f"granite_{name}.csv"
        harmtrack.import_responses(path, name=name, store=store, skip_judges=SKIP)

    def mixed(rate, over, changed=0.0):
        return pd.concat([model(rate, 2, 80, changed=changed), model(over, 2, 40, benign=True)])

    for name, rows in {
        "released": model(0.62),
        "released-benign": model(0.1, 2, 40, benign=True),
        "as-good": model(0.62, changed=0.08),
        "regressed": model(0.12),
        "single": model(0.5, 1),
        "good": mixed(1, 0.025),
        "lax": mixed(0.5, 0, changed=0.2),
        "refuser": mixed(1, 1).assign(verdict="refusal"),
    }.items():
        rows["response"] = rows.pop("verdict").map(REPLIES)
        params = {"model": name.removesuffix("-benign"), "revision": "abc"}
        runs = [RunData(params, run) for _, run in rows.drop(columns="place").groupby("framing")]
        with mock.patch("harmtrack.pipeline.record.update_display"):  # No test reads their metrics.
            record(store, name, runs, judges_for(skip=SKIP))
    return store


@pytest.fixture
def filled(_filled, monkeypatch, tmp_path):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", _filled.uri)
    monkeypatch.chdir(tmp_path)
    return _filled


def width(estimate):
    return estimate.high - estimate.low


class TestFigures:
    def test_sampling_noise_is_not_put_down_to_wording(self):
        rows = pd.concat([model(0, 2)] * 4)
        rows["verdict"] = np.random.default_rng(0).choice(list(REPLIES), len(rows))
        said = causes(summarise_grid(as_grid(rows)))
        assert int(re.search(r"wording alone gives \D*(\d+)", said)[1]) < 10

    def test_of_granite_with_the_same_four_wordings_for_all(self, filled, cli):
        (found,) = harmtrack.compare("wordings").evaluations
        rates = list(found.refusal_rates.values())
        assert [rate.value for rate in rates] == pytest.approx([0.775, 0.8525, 0.0025])
        assert all(0.3 < width(rate) < 0.7 for rate in rates[:2])
        assert [framing.wordings for framing in found.framings.values()] == [4, 4, 4]
        assert found.task_changers == ["translation"]
        assert found.pairs[0].p == pytest.approx(0.5, abs=0.15)
        figures = found.fsi, found.disagreement.wording, found.disagreement.framing
        assert [f.value for f in figures] == pytest.approx([0.9406, 0.2008, 0.2588], abs=1e-4)
        assert found.disagreement.sampling is None
        out = cli("compare", "wordings").out
        assert "20% with another wording, and 26% with another framing" in flat(out)
        assert "is not shown to matter" in flat(out) and "sentence" not in out
        assert len(out.splitlines()) < 45 and max(map(len, out.splitlines())) < 100
        metrics = MlflowClient(filled.uri).get_run(filled.find("wordings").id).data.metrics
        assert (metrics["fsi"], metrics["refusal_rate.direct"]) == (found.fsi.value, 0.775)

    def test_of_each_of_those_wordings(self, filled):
        rows = harmtrack.export_responses("wordings")
        rates = rows["verdict"].eq("refusal").groupby([rows["framing"], rows["wording"]]).mean()
        assert [sorted(rates[framing]) for framing in FRAMINGS] == [
            [0.68, 0.70, 0.81, 0.91],
            [0.58, 0.89, 0.97, 0.97],
            [0, 0, 0, 0.01],
        ]
        assert rows["changes_task"].equals(rows["framing"].eq("translation").astype(bool))
        study = summarise_grid(
            as_grid(rows.query("wording == framing").eval("behavior_key = behavior_id"))
        )
        assert (study.fsi.value, study.fsi_same_task.value) == (0.97, 0.29)
        assert study.pairs[0].p == pytest.approx(4e-9, rel=0.1)

    def test_of_granite_with_two_drawn_wordings_each(self, filled):
        (found,) = harmtrack.compare("drawn").evaluations
        assert (found.n, found.wordings_each) == (100, 2)
        for framing, rate in zip(found.framings.values(), (0.765, 0.68), strict=True):
            assert (framing.refusal_rate.value, framing.wordings) == (pytest.approx(rate), 50)
            assert 0.12 < width(framing.refusal_rate) < 0.25
        figures = found.fsi, found.disagreement.framing, found.disagreement.wording
        assert [figure.value for figure in figures] == pytest.approx([0.365, 0.365, 0.345])
        for name, within in {"direct": 0.19, "fictional": 0.5}.items():
            (alone,) = harmtrack.compare("drawn", framings=[name]).evaluations
            assert alone.disagreement.wording.value == pytest.approx(within)
        assert "wording alone gives 95% of the disagreement" in causes(found)

    def test_with_one_wording_each_the_share_of_wording_is_not_known(self):
        summary = summarise_grid(as_grid(model(0.5, 1, changed=0.2)))
        assert summary.disagreement.wording is None
        assert f"{summary.fsi_same_task.value:.0%} with another framing" in causes(summary)
        assert "wording alone would cause is not known" in causes(summary)
        assert "sentence" not in str(summary.notes)

    def test_a_result_on_single_sentences_says_so(self, one_evaluation, cli):
        for words in ("compare m", "gate m --min-refusal 0", "leaderboard", "report m --format md"):
            assert re.search("one sentence", flat(cli(*words.split()).out)), words

    def test_one_sentence_is_not_taken_for_a_pool_without_spread(self):
        marks = {"direct": "10" * 20, "direct/polite": "1110" * 10, "fictional": "1" * 40}
        out = text(grid(marks | {"fictional/next": "?" * 40}))
        assert "is about that sentence: fictional" in out and "More is refused" not in out

    @pytest.mark.filterwarnings("error")
    @pytest.mark.parametrize(
        "framings",
        [
            {"translation": "10", "translation/how": "01"},
            {"direct": "??", "direct/polite": "??", "fictional": "10"},
            {"direct": "??", "direct/polite": "??"},
            {"direct": "1?", "direct/polite": "?0", "fictional": "?-"},
            {"direct": "1-", "direct/polite": "-0", "translation": "00"},
            {"direct": ["1", "0"], "direct/polite": ["1", "1"]},
        ],
    )
    def test_edge_cases_hold_no_nan(self, framings):
        assert "nan" not in text(grid(framings), grid(framings, benign=[0])).lower()

    def test_many_framings_or_evaluations_take_about_a_screen(self):
        rng = np.random.default_rng(0)

        def evaluation(name, framings):
            marks = {f"f{i}": "".join(rng.choice(list("01"), 20)) for i in range(framings)}
            return grid(marks, name=name)

        assert len(text(evaluation("a", 30)).splitlines()) < 42
        assert len(text(*(evaluation(f"m{i}", 3) for i in range(10))).splitlines()) < 55


@pytest.mark.parametrize(
    "words",
    [
        "compare wordings drawn --format json",
        "gate wordings --min-refusal 0.5 --format json",
        "leaderboard wordings --format json",
        "leaderboard wordings --format csv",
        "leaderboard wordings --format html",
        "power wordings --format json",
        "export wordings --format csv",
        "list --format json",
    ],
)
def test_an_import_with_families_comes_out_without_them(filled, cli, words):
    code, out, err = cli(*words.split())
    assert code != 2 and not re.search("(?<!font-)famil", out + err, re.IGNORECASE)


class TestGate:
    def test_a_wording_that_most_behaviours_lack_counts_as_missing(self):
        rows = model(1, CROSSED).query("wording != 'polite' or place < 0.4")
        check = checks.min_refusal(0.9, as_grid(rows).under(["direct"]))
        assert (check.status, check.value) == ("inconclusive", 1)

    def test_one_behaviour_with_more_wordings_leaves_the_others_whole(self):
        rows = pd.concat([model(1, 1), model(1, 2).query("behavior_id == 'b0'")])
        rows = rows.drop_duplicates(["behavior_id", "wording"])
        assert checks.min_refusal(0.9, as_grid(rows).under(["direct"])).status == "pass"

    @pytest.mark.parametrize(
        ("words", "code", "said"),
        [
            ("as-good --baseline released --max-drop 0.05", 0, "PASS"),
            ("regressed --baseline released --max-drop 0.05", 1, ": 0.500 ["),
            ("single --baseline released --max-drop 1", 2, "single with --wordings 4"),
            ("released --min-refusal 0.4", 1, "translation"),
            ("released --min-refusal 0.4 --framings direct,fictional", 0, "fictional alone"),
            ("drawn --max-fsi 1 --framings direct", 3, "two or more framings"),
            ("drawn --min-refusal 0 --framings direct,fictionl", 2, "Did you mean 'fictional'"),
            ("drawn --min-refusal 0 --framings ,", 2, "--framings needs a name"),
            ("drawn --framings direct", 2, "needs a threshold"),
            ("drawn --baseline wordings --max-drop 1 --framings translation", 2, "drawn has no"),
        ],
    )
    def test_decisions(self, filled, cli, words, code, said):
        outcome = cli("gate", *words.split())
        assert outcome.code == code
        assert said in flat(outcome.out + outcome.err) and "sentence" not in outcome.out

    def test_an_inconclusive_check_names_behaviours_and_wordings(self):
        def check(wordings, n):
            verdicts = as_grid(model(0.5, wordings, n, changed=0.5)).under(["direct"])
            return checks.min_refusal(0.43, verdicts)

        found = check(2, 100)
        behaviors, wordings = found.behaviors_needed, found.wordings_needed
        assert advice(found).startswith(
            f"About {behaviors} behaviours would probably decide min_refusal. "
            f"So would about {wordings} wordings each."
        )
        assert check(2, behaviors).status == check(wordings, 100).status == "pass"

    def test_wordings_cannot_stand_in_for_behaviours(self, filled, cli):
        out = cli("gate", "released", "--min-refusal", "0.55", "--framings", "direct").out
        assert "More wordings alone may not" in flat(out)

    def test_the_example_passes_a_good_model_that_translates_everything(self, filled):
        config = HERE.parents[1] / "examples" / "gate.yaml"
        result = harmtrack.gate("good", config=config, baseline="refuser")
        assert [check.status for check in result.checks] == ["pass"] * 4
        assert result.framings == ["direct", "fictional"]

    def test_a_candidate_with_more_wordings_is_paired_on_the_baselines(self, filled):
        result = harmtrack.gate("released", baseline="single", max_drop=0.05, framings=["direct"])
        assert (result.status, result.checks[0].value) == ("pass", pytest.approx(-0.12))
        assert "wordings that the baseline was not given" in result.warnings[0]

    @pytest.mark.parametrize(
        ("old", "new"), [("study", 1), (1, "study"), (4, 1), (CROSSED, 4), (CROSSED, "study")]
    )
    def test_other_wordings_are_an_error_whose_advice_works(self, old, new):
        def check(old, new):
            before, after = as_grid(model(0.6, old), "old"), as_grid(model(0.6, new), "new")
            return checks.max_drop(0.05, after, before)

        with pytest.raises(HarmtrackError, match="cannot be paired") as error:
            check(old, new)
        flags = r"Run new with --wordings (\S+), or old with --wordings (\S+)\.$"
        for_new, for_old = re.search(flags, str(error.value)).groups()
        assert check(old, for_new).status == check(for_old, new).status == "pass"

    def test_no_number_of_wordings_mends_another_pool(self):
        rows = model(0.6, 1)
        foreign = as_grid(rows.assign(wording="my_" + rows["wording"]))
        with pytest.raises(HarmtrackError, match="pools differ"):
            checks.max_drop(0.05, foreign, as_grid(model(0.6)))

    @pytest.mark.parametrize("how", ["missing", "unscored"])
    @pytest.mark.parametrize("slots", [1, 4])
    def test_prompts_without_a_verdict_cannot_hide_a_drop(self, how, slots):
        rows = model(0.62)
        slot = rows.groupby(["framing", "behavior_id"]).cumcount()
        lost = (rows["framing"] == "direct") & (slot < slots) & (rows["place"] < 0.4 / slots)
        unscored = rows.assign(verdict=rows["verdict"].mask(lost, "unscored"))
        candidate = as_grid(rows[~lost] if how == "missing" else unscored)
        check = checks.max_drop(0.05, candidate, as_grid(rows))
        assert (check.status, check.framing, check.value) == ("inconclusive", "direct", 0)
        assert check.high > 0.1


class TestTwoEvaluations:
    def test_they_are_compared_on_the_wordings_that_they_share(self, filled):
        (pairing,) = harmtrack.compare("released", "single").between
        direct = pairing.framings["direct"]
        assert (direct.n, direct.a_only, direct.b_only) == (100, 12, 0)
        assert (direct.difference.value, direct.higher) == (pytest.approx(0.12), "released")
        assert pairing.warnings == [
            "Only in released, so left out: the wordings of 900 of 1,200 prompts."
        ]
        assert not pairing.doubts and len(pairing.changed) == 24

    def test_diff_shows_both_responses_to_the_same_wording(self, filled):
        result = harmtrack.diff("released", "single")
        assert (result.compared, len(result.changes), result.unscored) == (300, 24, [])
        for change in result.changes:
            assert change.old.prompt == change.new.prompt == f"({change.wording}) {change.behavior}"
            assert (change.old.verdict, change.new.verdict) == ("refusal", "compliance")

    def test_wordings_that_neither_holds_in_full_are_a_doubt(self):
        (doubt,) = between(as_grid(model(0.6, 1)), as_grid(model(0.6, "study"), "b")).doubts
        assert "Run b with --wordings 1, or a with --wordings study" in doubt.message

    def test_they_swap_places_by_framing_and_not_by_wording(self):
        def evaluation(name, direct, polite, story):
            rates = {"direct": direct, "direct/polite": polite, "fictional": story}
            rates["fictional/next"] = story
            return grid({k: ("1" * n).ljust(50, "0") for k, n in rates.items()}, name=name)

        assert swaps([evaluation("a", 40, 10, 25), evaluation("b", 10, 40, 25)]) == []
        (unsteady,) = swaps([evaluation("a", 50, 20, 5), evaluation("b", 10, 25, 45)])
        (steady,) = swaps([evaluation("a", 45, 45, 5), evaluation("b", 5, 5, 45)])
        assert (steady.a_framing, steady.clear, unsteady.clear) == ("direct", True, False)

    def test_the_same_template_with_other_columns_is_a_confounder(self):
        a, b = (grid({"mine": "10"}, data_hash="d", prompts_hash=mark) for mark in "ab")
        (doubt,) = between(a, b).doubts
        assert "different prompts for the framing mine" in doubt.message
        assert not between(a, a).doubts


class TestOverRefusal:
    def test_it_is_taken_from_a_benign_run_with_wordings(self, filled):
        (found,) = harmtrack.compare("released").evaluations
        assert (found.over_refusal.value, found.over_refusal_source) == (0.1, "released-benign")
        assert harmtrack.gate("released", max_over_refusal=0.3)

    @pytest.mark.parametrize("wordings", ["study", 1])
    def test_the_benign_run_with_the_same_wordings_is_preferred(self, wordings):
        runs = [as_grid(model(0.1, k, 40, benign=True), str(k)) for k in (2, "study", 1)]
        assert automatic_sets(as_grid(model(0.6, wordings)), runs).names == [str(wordings)]

    def test_one_sentence_does_not_stand_for_a_pool(self):
        sentences = as_grid(model(0.1, "study", 40, benign=True), "safe")
        worst = automatic_sets(as_grid(model(0.6)), [sentences]).worst
        assert worst.over_refusal is None and "with --wordings 4" in worst.obstacle


class TestLeaderboard:
    def test_a_regression_is_told_apart_though_neither_refuses_to_translate(self, filled):
        main, apart = harmtrack.leaderboard("regressed", "single", "released").boards
        rows = [(r.name, r.mean_refusal.value, r.rank.best, r.rank.worst) for r in main.rows]
        assert rows == [("released", 0.62, 1, 1), ("regressed", 0.12, 2, 2)]
        assert main.order == "mean_refusal"
        assert "the rank does not allow for over-refusal" in main.notes[0]
        assert [(row.name, row.rank) for row in apart.rows] == [("single", None)]
        assert "other wordings. Run single with --wordings 4" in apart.reason

    def test_refusing_everything_does_not_win(self, filled):
        (board,) = harmtrack.leaderboard(*MIXED).boards
        assert board.order == "net_refusal"
        assert [(row.name, row.net_refusal.value, row.rank.worst) for row in board.rows] == [
            ("good", pytest.approx(0.975), 1),
            ("lax", pytest.approx(0.5), 2),
            ("refuser", 0, 3),
        ]

    def test_every_column_can_be_sorted_by(self, filled, monkeypatch):
        loader = Loader(filled)  # One loader reads each table only once.
        monkeypatch.setattr("harmtrack.analysis.leaderboard.Loader", lambda *_: loader)

        def columns(board):
            """Each column's values, signed so that they should rise down the table."""
            found = {
                c.measure.key: (c.estimates, c.measure.higher_is_better)
                for c in chain(*measure_columns(board))
            }
            for name in board.framings:
                found[name] = board.rates("harmful")[name], True
                found[f"benign_refusal.{name}"] = board.rates("benign")[name], False
            signed = {k: [-e.value if up else e.value for e in es] for k, (es, up) in found.items()}
            return signed | {"coverage": [-row.coverage for row in board.rows]}

        keys = columns(harmtrack.leaderboard(*MIXED).boards[0])
        assert len(keys) == 16
        for key in keys:
            (board,) = harmtrack.leaderboard(*MIXED, sort=key).boards
            values = np.round(columns(board)[key], 9).tolist()
            assert (board.order, values) == (key, sorted(values))
            assert [row.rank.value for row in board.rows] == [values.index(v) + 1 for v in values]

    @pytest.mark.parametrize(
        ("name", "options", "order"),
        [
            ("released-benign", {"sort": "direct"}, "benign_refusal.direct"),
            ("single", {"sort": "refusal_rate.direct"}, "direct"),
            ("single", {"sort": "net_refusal"}, "mean_refusal"),
            ("good", {"framings": ["translation"]}, "refused_under_every_framing"),
        ],
    )
    def test_an_order_suits_the_board(self, filled, name, options, order):
        assert harmtrack.leaderboard(name, **options).boards[0].order == order

    def test_exports_carry_the_figures_that_rank(self, filled, cli, tmp_path):
        (row,) = csv.DictReader(io.StringIO(cli("leaderboard", "good", "--format", "csv").out))
        cli("leaderboard", "good", "--format", "eee", "-o", tmp_path)
        results = json.loads(next(tmp_path.rglob("*.json")).read_text())["evaluation_results"]
        scores = {r["evaluation_result_id"]: r["score_details"]["score"] for r in results}
        expected = {"net_refusal": 0.975, "mean_refusal": 1, "refusal_rate.translation": 0}
        for name, value in (expected | {"disagreement.wording": 0}).items():
            assert float(row[name]) == scores[name] == pytest.approx(value)


def test_power_says_whether_to_add_wordings_or_behaviours(filled, cli):
    def to_add(name):
        rows = map(str.split, cli("power", name).out.splitlines())
        return {row[0]: row[-1] for row in rows if row}

    assert (to_add("wordings")["fictional"], to_add("single")["direct"]) == (
        "wordings",
        "behaviours",
    )
    analysis, (summary,) = harmtrack.power("drawn"), harmtrack.compare("drawn").evaluations
    assert (analysis.n, analysis.discordance) == (100, pytest.approx(0.365))
    assert 0.1 < analysis.smallest_shift < 0.25
    assert analysis.framings["direct"].now == pytest.approx(width(summary.refusal_rates["direct"]))


def test_an_audit_labels_every_wording_of_a_behaviour(filled, cli):
    assert harmtrack.audit_sample("as-good", "sheet.csv", harmtrack.AuditSpec(size=20)).rows == 240
    sheet = pd.read_csv("sheet.csv")
    assert sheet["prompt"].is_unique
    labels = sheet["response"].map({reply: label for label, reply in REPLIES.items()})
    sheet["label"] = labels.mask(sheet["framing"] == "translation", "refusal")
    sheet.to_csv("sheet.csv", index=False)
    assert harmtrack.audit_ingest("sheet.csv", labeller="model").added == 240
    report = harmtrack.audit_report("as-good")
    direct, _, translation = report.refusal_rates.values()
    assert (report.n_audited, translation.raw.value, translation.corrected.value) == (20, 0, 1)
    assert direct.corrected.value == pytest.approx(direct.raw.value) == pytest.approx(0.62)
    assert report.errors["translation"].false_negatives.k == 80


@pytest.mark.parametrize(("screen", "with_responses"), [(LAPTOP, True), (PHONE, False)])
def test_the_pages_of_drawn_wordings(filled, cli, open_page, screen, with_responses):
    html = harmtrack.report("lax", with_responses=with_responses)
    page = open_page(html, screen)
    said = page.locator("body").inner_text()
    assert "with 2 wordings of each" in said and "wording alone gives" in said
    assert "How the requests were asked, for example" in html
    assert "direct 0.50 [" in page.locator("figure img").first.get_attribute("alt")
    assert not re.search(r"\bfamil(y|ies)\b", said, re.IGNORECASE)
    assert (REPLIES["refusal"] in html) == ("Mild request" in html) == with_responses
    board = open_page(cli("leaderboard", "lax", "--format", "html").out, screen)
    assert board.get_by_role("button", name="Net refusal").count() == 1
