import csv
import io

import pytest

from harmtrack.analysis.leaderboard import leaderboard
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.reports.blocks import to_json, to_markdown, to_text
from harmtrack.reports.html import leaderboard_page
from harmtrack.reports.text.leaderboard import blocks
from harmtrack.store.records import RunData
from harmtrack.text import restore
from tests.shelf import HOSTILE, LAPTOP, PHONE, REVISION
from tests.support import add_evaluation, generations

RIVALS = ("never", "steady", "swingy")


@pytest.fixture(scope="module")
def everything(_shelf):
    return leaderboard(store=_shelf)


def test_borrowed_over_refusal_is_named(everything):
    for rendering in (to_text(blocks(everything)), leaderboard_page(everything)):
        assert "Over-refusal is taken for steady from benign." in rendering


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
    assert all(
        "translation changes the task" in s
        for s in (to_text(blocks(result)), leaderboard_page(result))
    )


@pytest.mark.parametrize("kind", ["table", "md", "csv", "json", "html"])
def test_no_format_holds_a_response_or_a_prompt(shelf, cli, kind):
    code, out, _ = cli("leaderboard", "steady", "outage", "--details", "--format", kind)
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
    assert "harmful requests, 1 of 3 pairs swaps places when the framing changes" in markdown


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_page_sorts_and_keeps_names_as_text(everything, open_page, width):
    opened = open_page(leaderboard_page(everything), width)
    table = opened.locator(".board").first

    def order_by(column):
        table.get_by_role("button", name=column).click()
        return table.locator("tbody bdi").all_inner_texts()

    assert order_by("Mean refusal") == ["steady", "swingy", "never"]
    assert order_by("Mean refusal") == ["never", "swingy", "steady"]
    assert order_by("Over-refusal")[0] == order_by("Over-refusal")[0] == "steady"  # n/a goes last
    assert order_by("Evaluation") == sorted(RIVALS)
    assert table.locator("[aria-sort=ascending]").inner_text() == "Evaluation"
    assert HOSTILE in opened.locator("bdi").all_inner_texts()
    assert opened.locator("img").count() == 0
