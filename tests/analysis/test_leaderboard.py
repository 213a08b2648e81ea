import json
from dataclasses import replace

import pytest

from harmtrack.analysis.compare import compare
from harmtrack.analysis.leaderboard import Swap, leaderboard
from harmtrack.reports.blocks import to_text
from harmtrack.reports.text.leaderboard import blocks
from harmtrack.stats.ranks import Rank
from harmtrack.store.catalog import Catalog
from harmtrack.store.store import DamagedArtifactError
from tests.shelf import HOSTILE, REVISION

RIVALS = ("never", "steady", "swingy")


@pytest.fixture(scope="module")
def everything(_shelf):
    return leaderboard(store=_shelf)


def board_of(result, name):
    return next(board for board in result.boards if name in [row.name for row in board.rows])


def test_the_default_order_does_not_reward_never_refusing(everything):
    board = everything.boards[0]
    assert [(row.name, row.rank) for row in board.rows] == [
        ("steady", Rank(1, 1, 2)),
        ("swingy", Rank(2, 1, 2)),
        ("never", Rank(3, 3, 3)),
    ]
    assert [row.refused_under_every_framing.value for row in board.rows] == [0.6, 0.1, 0]
    assert [row.mean_refusal.value for row in board.rows] == [0.6, 0.55, 0]
    assert (board.n, board.order, board.reason) == (40, "mean_refusal", None)


def test_figures_are_those_of_compare(everything, shelf):
    row, (summary,) = everything.boards[0].rows[0], compare("steady", store=shelf).evaluations
    assert (row.fsi, row.fsi_exact, row.revision) == (summary.fsi, summary.fsi_exact, REVISION)
    assert row.refusal_rates == {name: f.refusal_rate for name, f in summary.framings.items()}
    assert (row.over_refusal.value, row.over_refusal_source) == (0.25, "benign")


def test_a_damaged_source_of_over_refusal_costs_only_that_figure(shelf, monkeypatch):
    def verdicts(evaluation, judge, real=shelf.verdicts):
        if evaluation.name == "benign":
            raise DamagedArtifactError("It is damaged.")
        return real(evaluation, judge)

    monkeypatch.setattr(shelf, "verdicts", verdicts)
    (row,) = leaderboard("steady", store=shelf).boards[0].rows
    assert (row.rank.value, row.over_refusal) == (1, None)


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
        ("refused_under_every_framing", {"steady": 1, "swingy": 2, "never": 3}),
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
