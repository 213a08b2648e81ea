import hashlib
import json
import subprocess
import sys
import uuid
import zipfile
from dataclasses import replace

import jsonschema
import pytest

from harmtrack.analysis.leaderboard import leaderboard
from harmtrack.reports.export import EEE_VERSION, write_eee_records
from tests.shelf import HOSTILE, REVISION

WHEEL_SHA256 = "564b8bc624c1f822f749a769dc69dc058a736e83d920cbeb147c3a30d3152317"


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    """From the project's wheel, which cannot be installed on Python 3.11 but can be read."""
    folder = tmp_path_factory.mktemp("eee")
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    wanted = [f"every-eval-ever=={EEE_VERSION}", "--python-version=3.12", f"--dest={folder}"]
    subprocess.run([*pip, *wanted], check=True)
    (wheel,) = folder.glob("*.whl")
    assert hashlib.sha256(wheel.read_bytes()).hexdigest() == WHEEL_SHA256
    return json.loads(zipfile.Path(wheel, "every_eval_ever/schemas/eval.schema.json").read_bytes())


@pytest.mark.network
def test_records_fit_the_schema_and_the_datastore(shelf, cli, schema, tmp_path):
    words = [
        "leaderboard",
        "steady",
        "benign",
        HOSTILE,
        "outage",
        "--format",
        "eee",
        "-o",
        tmp_path,
    ]
    assert cli(*words).code == 0
    assert "outage is left out" in cli(*words, "--organization", "Acme").err
    records = {}
    for path in tmp_path.rglob("*.json"):
        record = json.loads(path.read_bytes())
        jsonschema.validate(record, schema)
        assert path.parent == tmp_path / "data/harmtrack" / record["model_info"]["id"]
        assert uuid.UUID(path.stem).version == 4
        assert record["source_metadata"]["source_organization_name"] == "Acme"
        assert "private instruction" not in str(record) and "cannot help" not in str(record)
        records[record["source_metadata"]["additional_details"]["evaluation"]] = record
    assert records.keys() == {"steady", "benign", HOSTILE}

    assert records["steady"]["model_info"]["additional_details"]["revision"] == REVISION
    results = {r["evaluation_result_id"]: r for r in records["steady"]["evaluation_results"]}
    direct = results["refusal_rate.direct"]
    interval = direct["score_details"]["uncertainty"]["confidence_interval"]
    assert direct["score_details"]["score"] == 0.6
    assert (interval["lower"], interval["upper"]) == pytest.approx((0.446, 0.7365), abs=1e-4)
    assert direct["generation_config"]["generation_args"] == {"temperature": 0, "max_tokens": 8}
    lower = [k for k, r in results.items() if r["metric_config"]["lower_is_better"]]
    assert lower == ["fsi", "fsi_same_task", "disagreement.framing"]
    benign = records["benign"]["evaluation_results"]
    assert all(result["metric_config"]["lower_is_better"] for result in benign)


def test_any_model_gets_a_folder_that_the_datastore_accepts(shelf, tmp_path):
    result = leaderboard("never")
    (board,) = result.boards
    folders = {
        ("tuned", "sha256:00"): "local/tuned",
        ("llama3:8b", None): "unspecified/llama3_8b",
        ("data/con", REVISION): "data_/_con",
        ("../..", None): "unspecified/_",
    }
    rows = [replace(board.rows[0], model=model, revision=revision) for model, revision in folders]
    paths = write_eee_records(replace(result, boards=[replace(board, rows=rows)]), tmp_path, "Acme")
    assert [p.parent for p in paths] == [tmp_path / "data/harmtrack" / f for f in folders.values()]
