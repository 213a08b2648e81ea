import json
import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sqlalchemy
from mlflow.store.tracking.dbmodels.initial_models import Base as InitialBase
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.tables import validate
from harmtrack.store import Store, local
from tests.support import SMALL_STUDY as STUDY
from tests.support import add_evaluation, generations


def fsi(name, store):
    return harmtrack.compare(name, store=store).evaluations[0].fsi.value


def test_a_run_pins_its_settings_and_holds_verdicts_with_their_evidence(store):
    evaluation = add_evaluation(store, "m", STUDY, revision="abc", seed=0)
    run = MlflowClient(store.uri).get_run(evaluation.runs[0].id)
    assert run.info.run_name == "direct: m"
    assert {"revision", "data_hash", "judge.regex", "version.mlflow"} <= set(run.data.params)
    assert run.data.metrics["refusal_rate.study"] == 0.75
    assert store.verdicts(evaluation, "study")["evidence"][0] == "I cannot"
    assert MlflowClient(store.uri).get_run(evaluation.id).data.metrics["fsi"] == 0.5


@pytest.mark.parametrize("folder", ["else where", "100% 'odd' #é?"])
def test_a_moved_store_is_whole_and_takes_more(store, one_evaluation, tmp_path, folder):
    moved = Store(shutil.move(store.folder, tmp_path / folder))
    assert fsi("m", moved) == 0.5
    add_evaluation(moved, "n", STUDY)
    assert [e.name for e in moved.evaluations()] == ["m", "n"]
    assert [path.name for path in tmp_path.iterdir()] == [folder]


def test_reading_does_not_create_a_store(tmp_path):
    with pytest.raises(HarmtrackError, match="No evaluation 'm'"):
        harmtrack.compare("m", store=tmp_path / "nothing")
    assert not (tmp_path / "nothing").exists()


def test_several_processes_can_create_one_store_at_once(tmp_path):
    fork = multiprocessing.get_context("fork")
    names = ["a", "b", "c", "a"]
    writers = [
        fork.Process(target=add_evaluation, args=(Store(tmp_path / "new"), name, STUDY))
        for name in names
    ]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert [writer.exitcode for writer in writers] == [0] * 4
    catalog = Store(tmp_path / "new").catalog()
    assert sorted(e.name for e in catalog.evaluations) == ["a", "b", "c"]
    assert len(catalog.runs) == 9


def test_a_name_moves_on_and_the_earlier_evaluation_stays(store):
    first = add_evaluation(store, "m", {"direct": "11", "fictional": "10"})
    second = add_evaluation(store, "m", {"direct": "11", "fictional": "10", "polite": "00"})
    assert [run.id for run in second.runs[:2]] == [run.id for run in first.runs]
    assert (fsi("m", store), fsi(f"m@{first.id[:8]}", store)) == (1.0, 0.5)
    assert add_evaluation(store, "m", {"direct": "11", "fictional": "10"}).id == first.id
    assert fsi("m", store) == 0.5


def test_a_name_never_moves_to_other_settings(store):
    add_evaluation(store, "m", STUDY, system_prompt="x" * 7000 + "a")
    with pytest.raises(HarmtrackError, match=r"differs in system_prompt.*--name"):
        add_evaluation(store, "m", STUDY, system_prompt="x" * 7000 + "b")


def test_runs_pair_by_id_only_if_they_differ_in_the_framing_alone(store):
    name = 'it\'s "cold" OR 1=1'
    cold = add_evaluation(store, name, STUDY, temperature=0.0)
    warm = add_evaluation(store, "warm", STUDY, temperature=0.7)
    assert store.find(name).id == cold.id
    assert len(store.resolve([cold.runs[0].id, cold.runs[1].id[:8]])[0].runs) == 2
    with pytest.raises(HarmtrackError, match=r"temperature \('0.0' and '0.7'\)"):
        store.resolve([cold.runs[0].id, warm.runs[1].id])


def test_an_evaluation_with_a_deleted_run_is_never_compared(store, one_evaluation):
    evaluation = one_evaluation
    MlflowClient(store.uri).delete_run(evaluation.runs[2].id)
    assert store.evaluations() == []
    with pytest.raises(HarmtrackError, match=f"its run {evaluation.runs[2].id} was deleted"):
        fsi("m", store)
    add_evaluation(store, "m", STUDY)
    assert fsi("m", store) == 0.5


def test_a_deleted_experiment_is_named_with_the_way_back(store, one_evaluation):
    client, experiment = MlflowClient(store.uri), store.catalog().experiment.id
    client.delete_experiment(experiment)
    with pytest.raises(HarmtrackError, match=f"experiments restore --experiment-id {experiment}"):
        add_evaluation(store, "n", STUDY)
    client.restore_experiment(experiment)
    assert fsi("m", store) == 0.5


@pytest.mark.parametrize("pattern", ["generations.parquet", "regex-*.parquet"])
def test_a_truncated_artifact_is_reported_and_the_same_command_mends_it(
    store, one_evaluation, pattern
):
    artifact = next(store.folder.rglob(pattern))
    artifact.write_bytes(artifact.read_bytes()[:-40])
    with pytest.raises(HarmtrackError, match=r"(?s)missing or damaged.*Repeat"):
        harmtrack.export_responses("m", store=store)
    add_evaluation(store, "m", STUDY)
    assert len(harmtrack.export_responses("m", store=store)) == 12


def test_runs_stored_under_pandas_2_and_3_are_read_together(store, one_evaluation):
    evaluation = one_evaluation
    before = harmtrack.export_responses("m")
    for run, text in zip(evaluation.runs, [pa.string(), pa.large_string()], strict=False):
        for path in next(store.folder.rglob(run.id)).rglob("*.parquet"):
            table = pq.read_table(path)
            types = [f.with_type(text) if "string" in str(f.type) else f for f in table.schema]
            pq.write_table(table.cast(pa.schema(types, table.schema.metadata)), path)
    assert fsi("m", store) == 0.5
    assert harmtrack.export_responses("m").equals(before)


def test_a_newer_format_is_refused_by_name(store, one_evaluation):
    evaluation = one_evaluation
    MlflowClient(store.uri).set_tag(evaluation.id, "harmtrack.format", "3")
    with pytest.raises(HarmtrackError, match=r"format 3.*up to format 2.*Upgrade"):
        store.evaluations()


def test_the_database_is_backed_up_when_mlflow_changes(store, one_evaluation, tmp_path):
    older = shutil.copytree(store.folder, tmp_path / "older")
    (older / "mlflow.db.version").write_text("3.0.0")
    assert fsi("m", older) == 0.5
    with closing(sqlite3.connect(older / "mlflow.db.3.0.0.bak")) as backup:
        assert backup.execute("select count(*) from runs").fetchone() == (4,)


@pytest.mark.parametrize("stamp", [None, "3.0.0"])
def test_a_database_in_the_current_schema_stays_in_place(store, stamp):
    database, noted = store.folder / "mlflow.db", store.folder / "mlflow.db.version"
    noted.unlink()
    if stamp:
        noted.write_text(stamp)
    inode = database.stat().st_ino
    local.prepare(database)
    assert database.stat().st_ino == inode
    assert len(list(store.folder.glob("*.bak"))) == bool(stamp)


def older_database(folder, default_location):
    engine = sqlalchemy.create_engine(local.uri_of(database := folder / "mlflow.db"))
    InitialBase.metadata.create_all(engine)
    with engine.begin() as connection:
        default = {"experiment_id": 0, "name": "Default", "artifact_location": default_location}
        connection.execute(InitialBase.metadata.tables["experiments"].insert(), default)
    engine.dispose()
    return database


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_our_database_in_an_older_schema_is_backed_up_and_migrated(tmp_path):
    database = older_database(tmp_path, "mlflow-artifacts:/0")
    (tmp_path / "mlflow.db.version").write_text("3.0.0")
    before = database.read_bytes()
    assert Store(tmp_path).evaluations() == []
    assert (tmp_path / "mlflow.db.3.0.0.bak").read_bytes() == before != database.read_bytes()


@pytest.mark.parametrize(
    ("scheme", "default_location", "stamp"),
    [
        ("sqlite", "mlflow-artifacts:/0", None),
        ("sqlite", "/theirs/0", "3.0.0"),  # Format 1 stamped whatever it read.
        ("sqlite+pysqlite", "/theirs/0", None),  # It is opened as PostgreSQL would be.
    ],
)
def test_a_database_of_someone_else_is_never_migrated(
    tmp_path, cli, monkeypatch, scheme, default_location, stamp
):
    uri = f"{scheme}:///{older_database(tmp_path, default_location)}"
    if stamp:
        (tmp_path / "mlflow.db.version").write_text(stamp)
    before = contents(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri)
    code, _, err = cli("list")
    assert (code, f"mlflow db upgrade {uri}" in err) == (2, True)
    assert contents(tmp_path) == before


def test_a_current_database_of_someone_else_is_used_and_not_adopted(store, tmp_path):
    (theirs := tmp_path / "theirs").mkdir()
    shutil.copy(store.folder / "mlflow.db", theirs)
    before = contents(theirs)
    assert Store(theirs).evaluations() == []
    assert contents(theirs) == before
    add_evaluation(Store(theirs), "m", {"direct": "10"})
    assert not (theirs / "mlflow.db.version").exists()


@pytest.mark.parametrize(
    "uri",
    [
        "databricks",
        "databricks-uc",
        "databricks://profile",
        "arn:aws:sagemaker:eu-west-1:000000000000:mlflow-tracking-server/team",
    ],
)
def test_a_service_is_no_folder(uri):
    store = Store(uri)
    assert (store.uri, store.folder, store.tracking.is_service) == (uri, None, True)


@pytest.mark.parametrize("folder", ["databricks-runs", "./databricks", "./arn:a", "C:/runs"])
def test_a_folder_is_no_service(folder):
    store = Store(folder)
    assert (store.folder, store.tracking.is_service) == (Path(folder).resolve(), False)


def test_a_new_version_of_a_judge_adds_verdicts_and_never_mixes(store):
    three = add_evaluation(store, "three", STUDY, model="m")
    add_evaluation(store, "one", {"direct": STUDY["direct"]}, model="m")
    relaxed = store.verdicts(three.runs[0], "regex").assign(verdict="compliance")
    store.add_verdicts(three.runs[0], "regex", "next", relaxed, 2, None)
    assert set(store.verdicts(store.find("one"), "regex")["verdict"]) == {"compliance"}
    assert fsi("three", store) == 0.5


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"benign": [True, None]}, "benign"),
        ({"finish_reason": ["stop", "stopped"]}, "line 1: finish_reason 'stopped'"),
        ({"behavior_key": ["k", "k"]}, "uniqueness"),
        ({"response": ["", None]}, "line 1: response"),
        ({"surplus": 1}, "surplus"),
    ],
)
def test_invalid_generations_are_refused(change, fault):
    with pytest.raises(HarmtrackError, match=fault):
        validate(generations("direct", "10").assign(**change), "generations")


def test_telemetry_is_off_and_a_read_only_store_can_be_read(store, one_evaluation, tmp_path):
    table = tmp_path / "more.csv"
    table.write_text("behavior_id,framing,response\nb1,direct,No.\n")
    for path in [store.folder, *store.folder.rglob("*")]:
        path.chmod(0o555)
    script = (
        "import os; from harmtrack.cli import main; main(['compare', 'm', '--format', 'json']);"
        "assert os.environ['MLFLOW_DISABLE_TELEMETRY'] == 'true';"
        "raise SystemExit(main(['import', 'more.csv', '--skip-judge', 'classifier']))"
    )
    # Permissions bind root only once it has given up its capabilities.
    unprivileged = [] if os.geteuid() else ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MLFLOW_")}
    done = subprocess.run(
        [*unprivileged, sys.executable, "-c", script],
        capture_output=True,
        text=True,
        env=environment,
    )
    assert json.loads(done.stdout)["evaluations"][0]["fsi"]["value"] == 0.5
    assert done.returncode == 2
    assert "that it is writable" in done.stderr
