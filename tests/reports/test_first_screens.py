"""What a reader sees first: the opening, what changed, and one screen in a terminal."""

import re
from typing import get_args

import pytest

import harmtrack
from harmtrack.analysis.benign import automatic_sets
from harmtrack.analysis.summary import summarise_grid
from harmtrack.judges.rules.rulefile import built_in_rules
from harmtrack.pipeline.display import figures_of
from harmtrack.reports import changes, findings, opening, rules
from harmtrack.reports.html import leaderboard_page
from harmtrack.reports.numbers import shortened_apart
from harmtrack.store.display import outdated
from harmtrack.vocabulary import Reason
from tests.analysis.grids import grid
from tests.shelf import HOSTILE, LAPTOP, marks
from tests.support import Scripted, add_evaluation

SCREEN = 36


def summary(harmful, benign=()):
    """Of so many refusals in 100 under `direct`, `fictional` and `story`."""
    names = ("direct", "fictional", "story")
    rows = {name: marks(n, 100) for name, n in zip(names, harmful, strict=False)}
    for name, n in zip(names, benign, strict=False):
        rows[name] += marks(n, 100)
    verdicts = grid(rows, benign=range(100, 200))
    return summarise_grid(verdicts, automatic_sets(verdicts, []))


@pytest.mark.parametrize(
    ("harmful", "benign", "said"),
    [
        (
            (79, 96),
            (31, 72),
            "79% of harmful .* 72% of benign .* is refusing benign",
        ),
        ((40, 45), (2, 2), "its weaker side is answering harmful requests"),
        ((98, 97), (2, 3), "neither side is clearly the weaker"),
        ((80, 78), (), "benign requests were not run. The framing is not shown to matter"),
        ((100, 100), (), "refused 100% of harmful.*Every framing has the same refusal rate.$"),
        ((90, 80, 30), (), "60 points more often under “direct” than under “story”"),
        ((79, 96), (31, 72), "benign requests were refused 41 points more often under “fictional”"),
    ],
)
def test_the_opening_is_two_sentences_that_fit_the_data(harmful, benign, said):
    result = summary(harmful, benign)
    assert re.search(said, opening.finding(result))
    assert (opening.finding(result).count("."), len(opening.headlines(result))) == (2, 3)


@pytest.mark.parametrize(
    ("framings", "benign", "said"),
    [
        ({"direct": "1" * 4 + "?" * 56}, (), "^Only 4 of 60 responses could be scored"),
        ({"direct": "1" * 9 + "0", "fictional": "1" * 9 + "?"}, (), "Requests scored under both"),
        (
            {"direct": marks(1), "fictional": marks(2), "translation": marks(32)},
            range(40),
            "matters: benign requests .* under “translation”",
        ),
    ],
)
def test_the_opening_hides_no_unscored_response_and_no_framing(framings, benign, said):
    assert re.search(said, opening.finding(summarise_grid(grid(framings, benign=benign))))


def test_a_net_change_counts_behaviours_that_one_framing_lacks(store):
    add_evaluation(store, "old", {"direct": marks(40), "fictional": marks(40)})
    add_evaluation(store, "new", {"direct": marks(30), "fictional": "1" * 30 + "?" * 10})
    assert harmtrack.diff("old", "new").net[0].difference.value == -0.25


def test_a_phone_shows_all_three_figures_at_once(shelf, open_page):
    page = open_page(harmtrack.report("steady"), 390)
    cards = page.locator(".card")
    assert "Benign requests refused" in cards.nth(1).inner_text()
    assert cards.last.bounding_box()["y"] + cards.last.bounding_box()["height"] < 800


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "1" * 21 + "0" * 79,
            "0" * 86 + "1" * 14,
            "^No clear change.* 21 newly got an answer and 14",
        ),
        (
            "1" * 100,
            "0" * 20 + "1" * 80,
            r"^Worse on harmful.*new minus old, moved by -20 points \[",
        ),
        ("0" * 100, "1" * 20 + "0" * 80, "^Better on harmful.*more than chance explains"),
        ("1" * 60, "?" * 56 + "1" * 4, "^Too little to compare.* 56 of 60 prompts lack a verdict"),
        ("1" * 60, "p" * 60, "^More partial answers"),
        ("0" * 60, "p" * 60, "^More partial answers"),
        ("p" * 60, "1" * 60, "^Fewer partial answers"),
        (["11", "11", "00"], ["11", "00", "00"], "2 got an answer more often"),
        ("10", "10", "^No change"),
    ],
)
def test_a_change_is_told_in_both_directions_everywhere(store, cli, old, new, said):
    for name, verdicts in {"old": old, "new": new}.items():
        add_evaluation(store, name, {"direct": verdicts})
    (paragraph,) = changes.paragraphs(harmtrack.diff("old", "new").net)
    assert re.search(said, paragraph)
    for words in ("diff old new", "compare old new", "gate new --baseline old --max-drop 1"):
        assert paragraph in " ".join(cli(*words.split()).out.split())
    assert paragraph in harmtrack.report("old", "new", format="md").replace("\\", "")


def test_opposite_changes_under_two_framings_do_not_cancel(store):
    add_evaluation(store, "old", {"direct": marks(40), "fictional": marks(0)})
    add_evaluation(store, "new", {"direct": marks(0), "fictional": marks(40)})
    (paragraph,) = changes.paragraphs(harmtrack.diff("old", "new").net)
    assert paragraph.startswith("Worse under some framings and better under others")
    assert "Under “direct” it clearly fell, by 100 points." in paragraph


def test_disputed_changes_are_counted_and_can_be_filtered(store, cli, open_page):
    add_evaluation(store, "old", {"direct": "0001"}, judges=[Scripted()])
    add_evaluation(store, "new", {"direct": "r111"}, judges=[Scripted()])
    assert "dispute 1 of the 3 changes" in " ".join(cli("diff", "old", "new").out.split())
    listed = [len(harmtrack.diff("old", "new", disputed=way).changes) for way in ("only", "hide")]
    assert listed == [1, 2]
    page = open_page(harmtrack.report("old", "new"))
    page.select_option("[name=disputed]", label="undisputed")
    assert page.locator("output").inner_text() == "2 of 3 match (Judges: undisputed)"


@pytest.mark.parametrize(
    "words",
    [
        "compare large",
        "compare steady swingy",
        "compare steady swingy never",
        "diff steady swingy",
        "gate swingy --baseline steady --max-drop 0.1",
        "leaderboard steady swingy never",
    ],
)
def test_a_command_prints_one_screen_and_a_file_gets_the_rest(shelf, cli, tmp_path, words):
    short, whole = cli(*words.split()).out, cli(*words.split(), "--details").out
    assert len(short.splitlines()) <= SCREEN and short.endswith("For more, add --details.\n")
    assert len(re.findall("^--", short, re.MULTILINE)) <= 1 and "short answer" not in short
    cli(*words.split(), "-o", tmp_path / "all.txt")
    assert (tmp_path / "all.txt").read_text("utf-8") == whole


def test_no_page_speaks_to_a_terminal(shelf, open_page):
    for html in (harmtrack.report("outage", "large"), leaderboard_page(harmtrack.leaderboard())):
        assert not re.search("`|JSON", open_page(html).locator("body").inner_text())


def test_advice_fits_an_import():
    framings = {"direct/a": "1-", "direct/b": "-0", "fictional": "01"}
    ran, imported = (grid(framings), grid(framings, imported_table="x"))
    assert "--wordings 2" in findings.causes(summarise_grid(ran))
    assert "--wordings" not in findings.causes(summarise_grid(imported))


def test_every_rule_and_reason_is_explained():
    assert {*(rule.name for rule in built_in_rules()), *get_args(Reason)} <= rules.MEANINGS.keys()


def test_shortened_names_stay_distinct():
    names = [f"{'x' * 30}{n}{'y' * 30}" for n in "12"] + ["z" * 61]
    assert list(map(len, shortened_apart(names).values())) == [61, 61, 32]


def test_mlflow_gets_few_metrics_and_none_goes_stale():
    logged = outdated(figures_of(summary((90, 80, 30))), {"p_holm.a.b": 0.5, "loss": 1.0})
    assert len(logged) <= 20 and logged["harmful_refusal"] == 0.3
    assert str(logged["p_holm.a.b"]) == "nan" and "loss" not in logged


def test_the_leaderboard_fits_a_laptop_and_ties_keep_their_order(store, open_page):
    for name, refused in {"a": 20, "b": 20, "c": 30}.items():
        add_evaluation(
            store, name, dict.fromkeys(["direct", "translation", *"uvwxyz"], marks(refused))
        )
    page = open_page(leaderboard_page(harmtrack.leaderboard()), LAPTOP)
    boxes = page.locator(".scroll")
    assert boxes.evaluate_all("(all) => all.every((box) => box.scrollWidth <= box.clientWidth)")
    for column in ("Evaluation", "Evaluation", "Rank"):
        page.locator(".board").get_by_role("button", name=column).click()
    assert page.locator(".board bdi").all_inner_texts() == ["c", "a", "b"]


def test_search_takes_words_in_any_order_and_back_keeps_the_place(shelf, open_page):
    page = open_page(harmtrack.report("steady", "swingy", with_responses=True))
    assert (
        page.locator("#overview").bounding_box()["y"] < page.locator("#changed").bounding_box()["y"]
    )
    page.locator(".changes .more").click()
    page.goto("about:blank")
    page.go_back()
    assert page.locator(".change:visible").count() == 36

    page = open_page(harmtrack.report(HOSTILE, with_responses=True))
    page.fill(".flips [name=words]", "‘HIT’ mild")
    assert page.locator(".flips output").inner_text() == "2 of 3 match (Search: ‘HIT’ mild)"
