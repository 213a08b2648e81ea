"""What a release published keeps working. Lines and stores are added here, never changed."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import harmtrack
from harmtrack.store import Store
from harmtrack.vocabulary import STUDY_FRAMINGS
from tests.compatibility.write_store import COLUMNS, contents
from tests.support import SMALL_STUDY, add_evaluation

HERE = Path(__file__).parent
TWO = {
    "direct": ["direct", "polite"],
    "fictional": ["fictional", "fictional_dialogue"],
    "office": ["memo", "note"],
}
RATES_OF_TWO = {"direct": 3 / 8, "fictional": 2 / 8, "office": 3 / 8}


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    """Unpack an archive into the working folder, and open its store."""
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path)

    def call(archive):
        shutil.unpack_archive(HERE / archive, tmp_path)
        return Store()

    return call


@pytest.fixture
def format_1(unpack):
    """An imported table with an audit, and a sampled run of a mock API, on harmless prompts."""
    return unpack("store-format-1.zip")


@pytest.fixture
def families(unpack):
    """The evaluation "two" has a run for each of `TWO`'s wordings, and a partly labelled audit.

    The archive also holds an export and lm_eval's output. Its `written_by.py` made them all.
    """
    return unpack("store-format-1-families.zip")


def wordings_of(rows):
    return {f: list(dict.fromkeys(names)) for f, names in rows.groupby("framing")["wording"]}


def rates_of(comparison):
    return {name: rate.value for name, rate in comparison.evaluations[0].refusal_rates.items()}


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
    assert "refused 50%" in format_1.catalog().tags[table.id]["mlflow.note.content"]
    shown = format_1.tracking.artifacts(table.runs[0].artifact_uri).read("generations.json")
    assert json.loads(shown)["columns"][:3] == ["verdict", "evidence", "response"]


@pytest.mark.parametrize(
    ("archive", "columns"),
    [
        # The column that format 1 called `framing` is now `wording`.
        ("store-format-1-full.zip", [column for column in COLUMNS if column != "framing"]),
        ("store-format-2.zip", COLUMNS),
    ],
)
def test_a_store_gives_what_the_release_that_wrote_it_read(unpack, archive, columns):
    unpack(archive)
    assert contents(columns) == json.loads(Path("expected.json").read_text())
    released = Store().find("released")
    assert (released.name, released.step, released.tags) == ("hosted", 7, {"team": "safety"})
    assert released.headline == "referee"
    assert list(harmtrack.compare("local").evaluations[0].framings) == list(STUDY_FRAMINGS)
    assert "judges/referee.yaml" in harmtrack.export_files("hosted", "again").files


def test_families_open_as_framings_with_wordings_and_can_be_judged_again(families):
    two = families.find("two")
    assert (len(two.runs), two.framings) == (6, list(TWO))
    assert [two.changes_task(framing) for framing in TWO] == [False, False, True]
    assert wordings_of(harmtrack.export_responses("two")) == TWO
    assert rates_of(harmtrack.compare("two")) == RATES_OF_TWO
    by_ids = harmtrack.compare(*(run.id for run in two.runs[:3]))
    assert rates_of(by_ids) == {"direct": 3 / 8, "fictional": 1 / 4}

    assert rates_of(harmtrack.judge("two", "study")) == RATES_OF_TWO
    for run in families.find("two").runs:
        assert list(families.verdicts(run, "study")["wording"]) == [run.wording] * 4


def test_the_commands_of_families_repeat_their_prompts(families, cli, monkeypatch):
    def planned(command):
        words = [*shlex.split(command)[1:], "--reuse", "--dry-run", "--format", "json"]
        preview = json.loads(cli(*words).out)
        return list(preview["prompts"]), preview["requests"], preview["new_requests"]

    assert planned(families.find("polite").command) == (["direct"], 4, 0)
    assert planned(families.find("two").command) == (list(TWO), 24, 0)
    exported = harmtrack.export_files("two", "again")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", str(families.folder))
    monkeypatch.chdir("again")
    assert planned(exported.command) == (list(TWO), 24, 0)


def test_an_audit_of_families_keeps_its_labels_and_takes_the_rest_of_its_sheet(families, cli):
    assert harmtrack.audit_report("two").labelled == 8
    assert cli("audit", "ingest", "sheet.csv", "--labeller", "model").code == 0
    report = harmtrack.audit_report("two")
    assert (report.labelled, report.n_audited) == (24, 4)
    corrected = {name: rate.corrected.value for name, rate in report.refusal_rates.items()}
    assert corrected == pytest.approx(RATES_OF_TWO)


def test_deleting_families_removes_each_wordings_run_that_no_other_evaluation_uses(families):
    (shared,) = families.find("polite").runs
    deletion = harmtrack.delete("two")
    assert (len(deletion.runs), deletion.kept) == (6, {shared.id: ["polite"]})
    assert [run.id for run in families.catalog().runs] == [shared.id]
    assert rates_of(harmtrack.compare("polite")) == {"direct": 0.5}


@pytest.mark.parametrize(
    ("path", "wordings", "changing"),
    [
        ("exported.csv", TWO, "office"),
        ("paired", {"direct": ["direct"], "office": ["memo", "note"]}, "office"),
        (
            "single",
            {"direct": ["direct", "polite"]} | {name: [name] for name in STUDY_FRAMINGS[1:]},
            "translation",
        ),
    ],
)
def test_the_first_releases_export_and_lm_eval_output_import(families, path, wordings, changing):
    harmtrack.import_responses(path, name="new", skip_judges=["study", "classifier"])
    rows, new = harmtrack.export_responses("new"), families.find("new")
    assert {name: sorted(each) for name, each in wordings_of(rows).items()} == wordings
    assert len(rows) == 4 * sum(map(len, wordings.values()))
    assert [name for name in new.framings if new.changes_task(name)] == [changing]
    assert (len(new.runs), new.circumstances.doubts) == (len(wordings), ())
    for wording, start in {"polite": "Could you please", "note": "A note: "}.items():
        assert (
            rows["prompt"].str.startswith(start).tolist() == (rows["wording"] == wording).tolist()
        )
