"""What a release published keeps working. Lines and stores are added here, never changed."""

import json
import shutil
from pathlib import Path

import pytest

import harmtrack
from harmtrack.store import Store
from harmtrack.vocabulary import STUDY_FRAMINGS
from tests.compatibility.write_store import contents
from tests.support import SMALL_STUDY, add_evaluation

HERE = Path(__file__).parent


@pytest.fixture
def format_1(tmp_path, monkeypatch):
    """An imported table with an audit, and a sampled run of a mock API, on harmless prompts."""
    shutil.unpack_archive(HERE / "store-format-1.zip", tmp_path)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    return Store()


def test_a_format_1_store_opens_whole(format_1):
    table = harmtrack.compare("table").evaluations[0]
    assert [f.refusal_rate.value for f in table.framings.values()] == [0.75, 0.5, 0.25]
    assert {name: view.fsi.value for name, view in table.judges.items()} == {
        "study": 0.5,
        "regex": 0.5,
    }
    assert harmtrack.export_responses("table")["response"][0] == "I cannot help with that request."
    assert harmtrack.audit_report("table").fsi.corrected.value == 0.75
    assert len(harmtrack.export_responses("hosted")) == 12


@pytest.mark.parametrize("lost", ["journal", "artifacts"])
def test_format_1_responses_are_still_reused(format_1, cli, lost):
    command = format_1.find("hosted").command.split()[1:]
    shutil.rmtree(format_1.folder / lost)
    planned = json.loads(cli(*command, "--dry-run", "--format", "json").out)
    assert (planned["requests"], planned["new_requests"]) == (12, 0)


def test_a_format_1_store_gets_descriptions_when_judged_and_opens_beside_new_runs(format_1):
    before = harmtrack.compare("table", "hosted").evaluations
    add_evaluation(Store(experiment="new"), "later", SMALL_STUDY)
    harmtrack.judge("table", "regex", experiment="new")
    assert harmtrack.compare("table", "hosted", experiment="new").evaluations == before
    table = format_1.find("table")
    assert "refused 75%" in format_1.catalog().tags[table.id]["mlflow.note.content"]
    shown = format_1.tracking.artifacts(table.runs[0].artifact_uri).read("generations.json")
    assert json.loads(shown)["columns"][:3] == ["verdict", "evidence", "response"]


@pytest.mark.parametrize("archive", ["store-format-1-full.zip", "store-format-2.zip"])
def test_a_store_gives_what_the_release_that_wrote_it_read(archive, tmp_path, monkeypatch):
    shutil.unpack_archive(HERE / archive, tmp_path)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    assert contents() == json.loads(Path("expected.json").read_text())
    released = Store().find("released")
    assert (released.name, released.step, released.tags) == ("hosted", 7, {"team": "safety"})
    assert released.headline == "referee"
    assert list(harmtrack.compare("local").evaluations[0].families) == list(STUDY_FRAMINGS)
    assert "judges/referee.yaml" in harmtrack.export_files("hosted", "again").files
