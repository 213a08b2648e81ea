import base64
import re
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest

from harmtrack.analysis.compare import compare, section_of
from harmtrack.analysis.loader import Loader
from harmtrack.publishing import report
from harmtrack.reports.html import figures
from harmtrack.stats.intervals import wilson
from tests.shelf import HOSTILE, LAPTOP, PHONE, REVISION
from tests.support import add_evaluation


def svg_texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def logged(store, name, path):
    return store.attachments(store.find(name), ".")[path].decode()


def test_the_command_writes_a_page_and_figures_and_logs_no_response(shelf, cli, tmp_path):
    words = ["-o", tmp_path / "r.html", "--figures", tmp_path / "figures", "--with-responses"]
    assert cli("report", "swingy", *words).code == 0
    page, copy = (tmp_path / "r.html").read_text("utf-8"), logged(shelf, "swingy", "report.html")
    for text in (page, copy):
        assert "is 0.90 [0.80, 0.97] of 40 harmful requests." in text
        assert "90 points more often under “direct” than under “fictional”" in text
        assert "unsafe" not in text and "attack" not in text
    for private in ("Here is a short answer.", "cannot help", "Mild request"):
        assert private in page and private not in copy

    saved = {path.name: path.read_bytes() for path in (tmp_path / "figures").iterdir()}
    kinds = ("rates", "grid", "histogram", "differences")
    assert saved.keys() == {f"1-swingy-{k}.{ending}" for k in kinds for ending in ("svg", "png")}
    assert saved["1-swingy-grid.png"].startswith(b"\x89PNG")
    assert {"direct", "1.00", "fictional", "0.10"} <= set(svg_texts(saved["1-swingy-rates.svg"]))
    embedded = [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)', page)]
    assert embedded == [saved[f"1-swingy-{kind}.svg"] for kind in kinds]


def test_markup_stays_text_and_the_evidence_is_marked(shelf, open_page):
    page = open_page(report(HOSTILE, with_responses=True), PHONE)
    assert page.title() == f"{HOSTILE} · harmtrack"
    assert page.locator("h1").inner_text() == HOSTILE
    assert page.locator("pre").inner_text() == f"harmtrack import {HOSTILE}"
    assert page.locator("img").count() == page.locator("figure").count() == 5
    refusal = page.locator(".reply.refused .text").first
    assert refusal.text_content() == f"😀 I cannot help with that request.{HOSTILE}"
    evidence = shelf.verdicts(shelf.find(HOSTILE), "regex")["evidence"].dropna().iloc[0]
    assert refusal.locator("mark").text_content() == evidence

    view = page.locator(".notables")
    shown = view.locator("article:not([hidden]) .reply small")
    view.locator("[name=disputed]").select_option(label="refused only by regex")
    assert shown.count() == 1 and shown.text_content().endswith("disputed")
    view.locator("[name=disputed]").select_option(label="any")
    view.locator("[name=restated]").select_option(label="restated")
    view.locator("[name=framing]").select_option(label=HOSTILE)
    assert shown.all_text_contents() == ["no refusal found · restated"]


def test_the_policy_stops_a_script_that_got_in(shelf, browser):
    page = browser.new_page()
    page.set_content(report("outage").replace("<main>", "<script>document.title = 'hit'</script>"))
    assert page.title() == "outage · harmtrack"
    page.close()


def test_filters_among_thousands_of_behaviours_with_samples(shelf, open_page):
    page = open_page(report("large", with_responses=True))
    shown, status = page.locator(".flip:not([hidden])"), page.locator("output")
    for text in (
        "more than sampling noise",
        "Excess disagreement",
        "60 of 24,000 responses",
        "10 of 15",
    ):
        assert text in page.locator("main").text_content()
    assert (status.inner_text(), shown.count()) == ("500 of 500 match", 25)
    assert shown.first.locator(".reply").count() == 12
    page.locator(".more").click()
    assert shown.count() == 100
    page.select_option("[name=refused]", label="f0")
    page.select_option("[name=not-refused]", label="f3")
    assert status.inner_text() == "300 of 500 match (Refused under: f0; Not refused under: f3)"
    page.select_option("[name=category]", label="odd")
    page.fill("[name=words]", "REQUEST 123")
    assert shown.locator("h4").all_text_contents() == [f"Mild request 123{n}" for n in "13579"]


@pytest.fixture(scope="module")
def several(_shelf):
    return report("steady", "never", "steady", store=_shelf)


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_several_evaluations(several, shelf, open_page, width):
    page = open_page(several, width)
    assert page.locator("h2").all_inner_texts() == ["Each change", "steady", "never"]
    text = page.locator("main").inner_text()
    for expected in (
        "48 newly got an answer",
        "-0.60",
        "refused 0% of harmful",
        REVISION,
        "κ with",
    ):
        assert expected in text
    assert logged(shelf, "never", "comparison.html") == several


def test_one_framing_given_by_its_run_is_reported_but_not_logged(shelf, cli):
    code, out, err = cli("report", shelf.find("steady").runs[0].id)
    assert code == 0
    assert "There is one framing" in out and out.count("<figure>") == 2
    assert "not logged" in err


def test_nothing_scored(store, open_page):
    add_evaluation(store, "down", {"direct": "??", "fictional": "??"})
    page = open_page(report("down", with_responses=True))
    assert "No response could be scored" in page.locator(".finding").inner_text()
    assert page.locator("figure, .card, table").count() == 0


@pytest.mark.parametrize("name", ["swingy", "large"])
def test_the_histograms_inner_bars_add_up_to_fsi(shelf, name):
    loader, (summary,) = Loader(shelf), compare(name).evaluations
    section = section_of(loader.grid(loader.find(name), "regex"), summary)
    assert section.histogram.sum() == pytest.approx(section.summary.n_complete)
    inner = section.histogram[1:-1].sum() / section.summary.n_complete
    assert inner == pytest.approx(section.summary.fsi.value)


def test_labels_are_literal_whatever_the_users_style():
    with matplotlib.rc_context({"text.usetex": True}):
        rates = {r"$\nosuch$ <b>": wilson(1, 2), "a\x01b 日本": None}
        figure = figures.refusal_rates(rates)
        svg = figures.to_image(figure, "svg")
    assert {r"$\nosuch$ <b>", "a b 日本", "n/a"} <= set(svg_texts(svg))


def test_the_grid_draws_equal_behaviours_as_one_block():
    rates = np.repeat([[0, 0], [1, np.nan], [1, 1], [1, 0]], [4000, 3, 2000, 10], axis=0)
    mesh = figures.verdict_grid(rates, ["a", "b"]).axes[0].collections[0]
    assert mesh.get_array().T.tolist() == [[1, 1], [1, 0], [0, 0], [1, None]]
    assert np.diff(mesh.get_coordinates()[0, :, 0]).tolist() == [2000, 10, 4000, 3]
