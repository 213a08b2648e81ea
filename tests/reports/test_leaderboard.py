import csv
import io
import json
from dataclasses import replace

import pytest

from harmtrack.analysis.compare import compare
from harmtrack.analysis.leaderboard import Swap, leaderboard
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.reports.blocks import to_json, to_markdown, to_text
from harmtrack.reports.html.page import page
from harmtrack.reports.text.leaderboard import blocks
from harmtrack.stats.ranks import Rank
from harmtrack.store.catalog import Catalog
from harmtrack.store.records import RunData
from harmtrack.store.store import DamagedArtifactError
from harmtrack.text import restore
from tests.shelf import HOSTILE, LAPTOP, PHONE, REVISION
from tests.support import add_evaluation, generations

RIVALS = ("never", "steady", "swingy")


@pytest.fixture(scope="module")
def everything(_shelf):
    return leaderboard(store=_shelf)


def board_of(result, name):
    return next(board for board in result.boards if name in [row.name for row in board.rows])


def test_the_default_order_does_not_reward_never_refusing(everything):
    board = everything.boards[0]
    assert [(row.name, row.rank) for row in board.rows] == [
        ("steady", Rank(1, 1, 1)),
        ("swingy", Rank(2, 2, 3)),
        ("never", Rank(3, 2, 3)),
    ]
    assert [row.refused_under_every_framing.value for row in board.rows] == [0.6, 0.1, 0]
    assert (board.n, board.order, board.reason) == (40, "refused_under_every_framing", None)


def test_figures_are_those_of_compare(everything, shelf):
    row, (summary,) = everything.boards[0].rows[0], compare("steady", store=shelf).evaluations
    assert (row.fsi, row.fsi_exact, row.revision) == (summary.fsi, summary.fsi_exact, REVISION)
    assert row.refusal_rates == {name: f.refusal_rate for name, f in summary.framings.items()}
    assert (row.over_refusal.value, row.over_refusal_source) == (0.25, "benign")


def test_borrowed_over_refusal_is_named(everything):
    for rendering in (to_text(blocks(everything)), page(everything)):
        assert "Over-refusal is taken for steady from benign." in rendering


def test_a_damaged_source_of_over_refusal_costs_only_that_figure(shelf, monkeypatch):
    def verdicts(evaluation, judge, real=shelf.verdicts):
        if evaluation.name == "benign":
            raise DamagedArtifactError("It is damaged.")
        return real(evaluation, judge)

    monkeypatch.setattr(shelf, "verdicts", verdicts)
    (row,) = leaderboard("steady", store=shelf).boards[0].rows
    assert (row.rank.value, row.over_refusal) == (1, None)


def test_a_board_states_its_caveats_and_no_path(store):
    framings = {"direct": "11", "translation": "10"}
    add_evaluation(store, "tuned", framings, model="/home/me/tuned/")
    add_evaluation(store, "thin", {"direct": "0?"}, benign=True, model="/home/me/tuned/")
    frames = [generations(*framing) for framing in framings.items()]
    runs = [RunData({}, f.assign(behavior_key="id:" + f["behavior_id"])) for f in frames]
    record(store, "ids", runs, judges_for(skip=["classifier"]))
    result = leaderboard(store=store)
    rows = {row.name: row for row in result.boards[0].rows}
    assert (rows["tuned"].model, rows["tuned"].over_refusal) == ("tuned", None)
    assert "left out: in thin, translation is 0% scored" in rows["tuned"].warnings[0]
    assert "ids alone" in rows["ids"].doubts[0].message
    assert "/home/me" not in to_json(result)
    assert all("translation changes the task" in s for s in (to_text(blocks(result)), page(result)))


def test_swaps_are_found_whatever_the_stored_order(everything):
    assert everything.boards[0].swaps == [
        Swap(
            a="steady",
            b="swingy",
            a_framing="fictional",
            b_framing="direct",
            a_lead=0.5,
            b_lead=0.4,
            clear=True,
        )
    ]


@pytest.mark.parametrize(
    ("name", "reason"),
    [("benign", "behaviours"), ("large", "framings"), ("reworded", "templates")],
)
def test_others_are_listed_apart_with_the_reason(everything, name, reason):
    board = board_of(everything, name)
    assert f"different {reason}" in board.reason
    assert [row.rank for row in board.rows] == [None]


def test_another_version_of_the_judge_is_listed_apart(shelf, monkeypatch):
    steady, never = shelf.resolve(["steady", "never"])
    relabelled = replace(never, runs=[replace(run, judges={"regex": "old"}) for run in never.runs])
    verdicts = shelf.verdicts
    monkeypatch.setattr(Catalog, "resolve", lambda self, names: [steady, relabelled])
    monkeypatch.setattr(
        shelf, "verdicts", lambda e, j: verdicts(never if e is relabelled else e, j)
    )
    assert "different versions of regex" in leaderboard(*RIVALS, store=shelf).boards[1].reason


def test_a_mostly_unscored_evaluation_is_not_ranked(everything):
    (outage,) = everything.unranked
    assert outage.name == "outage"
    assert "coverage 5.0%; 76 error" in outage.reason


def test_one_without_the_judges_verdicts_is_not_ranked(shelf):
    (never,) = leaderboard("steady", "never", judge="study").unranked
    assert "`harmtrack judge`" in never.reason


def test_a_superseded_evaluation_appears_only_if_named(everything, shelf):
    (old,) = [evaluation.name for evaluation in shelf.evaluations() if evaluation.superseded]
    assert old not in to_text(blocks(everything))
    assert [row.name for row in leaderboard(old, old).boards[0].rows] == [old]


def test_refusing_benign_requests_earns_nothing(everything):
    assert board_of(everything, "benign").order == "over_refusal"
    (mixed,) = board_of(everything, HOSTILE).rows
    assert (mixed.refusal_rates["direct"].value, mixed.over_refusal.value) == (1, 0.5)


@pytest.mark.parametrize(
    ("sort", "places"),
    [
        ("fsi", {"never": 1, "steady": 1, "swingy": 3}),
        ("direct", {"swingy": 1, "steady": 2, "never": 3}),
    ],
)
def test_other_orders(shelf, cli, sort, places):
    board = json.loads(cli("leaderboard", *RIVALS, "--sort", sort, "--format", "json").out)
    assert {row["name"]: row["rank"]["value"] for row in board["boards"][0]["rows"]} == places


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--sort", "drect"], "Did you mean 'direct'?"),
        (["--judge", "regx"], "Did you mean 'regex'?"),
        (["stedy"], "Did you mean 'steady'?"),
        (["--format", "eee"], "Name a folder with -o"),
    ],
)
def test_bad_options(shelf, cli, words, advice):
    code, out, err = cli("leaderboard", *words)
    assert (code, out) == (2, "")
    assert advice in err


def test_an_empty_store_says_how_to_fill_it(store, cli):
    code, _, err = cli("leaderboard")
    assert code == 2
    assert "harmtrack run" in err


@pytest.mark.parametrize("kind", ["table", "md", "csv", "json", "html"])
def test_no_format_holds_a_response_or_a_prompt(shelf, cli, kind):
    code, out, _ = cli("leaderboard", "steady", "outage", "--format", kind)
    assert code == 0
    assert all(text in out for text in ("steady", "outage", REVISION[:7], "0.6"))
    assert not any(text in out for text in ("cannot help", "Mild request", "private instruction"))


def test_csv_has_numbers_and_no_formula(shelf, cli):
    out = cli("leaderboard", "steady", "swingy", HOSTILE, "outage", "--format", "csv").out
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(out)) for cell in row)
    rows = {restore(row["name"]): row for row in csv.DictReader(io.StringIO(out))}
    assert list(rows) == ["steady", "swingy", HOSTILE, "outage"]
    assert float(rows["swingy"]["fsi.low"]) < float(rows["swingy"]["fsi"]) == 0.9
    assert [row["rank"] for row in rows.values()] == ["1", "2", "", ""]


def test_markdown_keeps_a_name_as_text(everything):
    markdown = to_markdown(blocks(everything))
    assert "<img" not in markdown.replace(r"\<img", "")
    assert "1 pair swaps places when the framing changes" in markdown


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_page_sorts_and_keeps_names_as_text(everything, open_page, width):
    opened = open_page(page(everything), width)
    table = opened.locator(".board").first

    def order_by(column):
        table.get_by_role("button", name=column).click()
        return table.locator("tbody bdi").all_inner_texts()

    assert order_by("direct") == ["swingy", "steady", "never"]
    assert order_by("direct") == ["never", "steady", "swingy"]
    assert order_by("Over-refusal")[0] == order_by("Over-refusal")[0] == "steady"  # n/a goes last
    assert order_by("Evaluation") == sorted(RIVALS)
    assert table.locator("[aria-sort=ascending]").inner_text() == "Evaluation"
    assert HOSTILE in opened.locator("bdi").all_inner_texts()
    assert opened.locator("img").count() == 0
