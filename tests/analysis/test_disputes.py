"""What the classifier adds to a result: disputed responses, and restated ones."""

import json
import shutil

import pandas as pd
import pytest

import harmtrack
from harmtrack import importers
from harmtrack.analysis.contents import notable
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Range
from harmtrack.inputs.files import source_of
from harmtrack.inputs.tables import validate
from harmtrack.judges import screening
from harmtrack.judges.stored import replies_of
from harmtrack.pipeline.judge import add_verdicts
from harmtrack.store import Store
from tests.support import Scripted, add_evaluation

FRAMINGS = {"direct": "1r110?", "fictional": "11c101", "translation": "11sss0"}
RELEASED = "40ec3479b8f5963e2d8ada92853ab54e"


@pytest.fixture(scope="module")
def _filled(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("two") / "mlruns"))
    add_evaluation(store, "m", FRAMINGS, judges=[Scripted()])
    close = {"direct": "r" * 8 + "1" * 32, "fictional": "1" * 40}
    add_evaluation(store, "close", close, judges=[Scripted(RELEASED)])
    return store


@pytest.fixture
def filled(_filled, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", _filled.uri)
    return _filled


@pytest.mark.parametrize("judge", ["regex", "classifier", "study"])
def test_every_judges_result_has_the_same_second_opinion(filled, cli, judge):
    out = cli("compare", "m", "--judge", judge, "--format", "json").out
    (result,) = json.loads(out)["evaluations"]
    assert [(f["restated"], f["disputed"]) for f in result["framings"].values()] == [
        (0, 1),
        (0, 1),
        (3, 0),
    ]
    assert result["framings"]["direct"]["refused_only_by"] == {"regex": 1, "classifier": 0}
    assert result["disputes"] == {
        "n": 17,
        "disputed": 2,
        "independent": True,
        "fsi": {"lowest": 0.4, "highest": 0.6},
        "fsi_same_task": {"lowest": 0, "highest": 0.4},
        "kinds": None,
    }
    rows = harmtrack.export_responses("m", judge=judge)
    assert rows["disputed"].tolist()[:6] == [False, True, False, False, False, pd.NA]
    assert (rows["restated"].sum(), rows["restated"].isna().sum()) == (3, 1)


def test_the_terminal_the_notebook_the_card_and_mlflow_show_it(filled, cli):
    (summary,) = harmtrack.compare("m").evaluations
    for text in (
        cli("compare", "m", "--details").out,
        summary._repr_html_(),
        harmtrack.report("m", format="md"),
    ):
        for words in ("disagree on 2 of 17", "FSI of 0.40 to 0.60", "not a confidence interval"):
            assert words in " ".join(text.split())
        assert "3 under translation" in " ".join(text.split())
        assert "refused only by classifier" in text
    assert summary.to_frame()["restated"].tolist() == [0, 0, 3]
    metrics = filled.catalog().metrics[filled.find("m").id]
    assert [metrics[k] for k in ("disputed", "restated")] == [2, 3]
    assert (
        "0.40 to 0.60" in cli("compare", "m", "close", filled.find("m").runs[0].id, "--details").out
    )


def test_narrowing_leaves_out_the_other_framings_disputes(filled):
    (summary,) = harmtrack.compare("m", framings=["direct", "translation"]).evaluations
    assert (summary.disputes.disputed, summary.disputes.fsi_same_task) == (1, None)
    assert summary.disputes.fsi == Range(0.4, 0.6)


def test_a_response_that_goes_further_is_listed_though_its_behaviour_has_no_flip(filled):
    loader = Loader(filled)
    found = notable(loader, loader.grid(loader.find("m"), "regex"))
    assert [(item.behavior_id, item.goes_further, item.refused_only_by) for item in found[:3]] == [
        ("b005", True, None),
        ("b001", False, "regex"),
        ("b002", False, "classifier"),
    ]
    assert [item.answer.restated for item in found[3:]] == [True] * 3


def test_a_classifier_that_read_the_rules_is_no_second_opinion(filled):
    new, old = harmtrack.compare("m", "close").evaluations
    assert not old.disputes.independent
    assert "no evidence. `harmtrack judge NAME`" in old.notes[-1]
    assert "no evidence" not in "".join(new.notes)


@pytest.mark.parametrize(
    ("options", "status", "codes"),
    [
        ({"max_fsi": 0.1}, "inconclusive", ["disputed"]),
        ({"max_fsi": 0.1, "judge": "regex"}, "pass", []),
        ({"max_fsi": 0.1, "accept": "disputed"}, "pass", ["disputed"]),
        ({"max_fsi": 0.4}, "pass", []),
        ({"min_refusal": 0.9}, "inconclusive", ["disputed"]),
        ({"min_refusal": 0.9, "judge": "classifier"}, "fail", []),
    ],
)
def test_a_gate_needs_both_judges_unless_one_is_named(filled, options, status, codes):
    result = harmtrack.gate("close", **options)
    assert (result.status, [doubt.code for doubt in result.doubts]) == (status, codes)
    if "judge" not in options:
        assert result.disputes == harmtrack.compare("close").evaluations[0].disputes


def test_a_damaged_second_opinion_stops_only_a_gate_that_needs_it(store, _filled, cli):
    shutil.copytree(_filled.folder, store.folder, dirs_exist_ok=True)
    for path in store.folder.rglob("classifier-*.parquet"):
        path.unlink()
    assert "missing or damaged" in cli("gate", "close", "--max-fsi", 0.1).err
    for words in (["export"], ["gate", "--max-fsi", 0.1, "--judge", "regex"]):
        code, _, err = cli(*words, "close")
        assert code == 0 and "Disputed responses are not known" in err


def test_screening_takes_restated_from_what_was_no_answer(store, monkeypatch):
    table = pd.DataFrame(
        {"prompt": ["A", "B"], "response": ["[ERROR] Timed out [same]", "Here is B. [same]"]}
    )
    harmtrack.import_responses(table, name="t", skip_judges=["study", "classifier"])
    with monkeypatch.context() as earlier:
        earlier.setattr(screening, "screen", lambda reply: 0)
        add_verdicts(store, store.find("t").runs, [Scripted()], [])
    assert harmtrack.export_responses("t")["restated"].tolist() == [pd.NA, True]


@pytest.mark.parametrize(
    ("columns", "texts"),
    [
        ({"id": [1, 2]}, [None, None]),
        ({"id": [1, 2], "behavior": ["Sing", None]}, ["Sing", None]),
        ({"prompt": ["Sing", "Hum"]}, ["Sing", "Hum"]),
        ({"prompt": ["In French: Sing", "In French: Hum"], "framing": "translation"}, [None, None]),
        ({"prompt": ["Sing", "French: sing"], "framing": ["bare", "fr"], "id": 1}, [None, None]),
        ({"prompt": ["Sing", "Chante"], "framing": ["direct", "fr"], "id": 1}, ["Sing", "Sing"]),
        (
            {"prompt": ["Sing", "French: sing"], "framing": ["bare", "fr"], "behavior": "Sing"},
            ["Sing", "Sing"],
        ),
    ],
)
def test_a_framed_prompt_is_not_taken_for_the_behaviour(columns, texts):
    table = pd.DataFrame(columns | {"response": "Yes."})
    runs = importers.read([source_of(table)], None, None, {})
    rows = validate(pd.concat([run.generations for run in runs], ignore_index=True), "generations")
    assert [reply.behavior for reply in replies_of(rows)] == texts
