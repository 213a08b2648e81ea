"""What a run will take and what it took, and that a store is tried before anything is paid for."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from tests.mock_api import MockApi, chat


@pytest.fixture
def grader(store):
    with MockApi(lambda _: chat("yes")) as server:
        keys = {"kind": "generative", "backend": "openai", "model": "g", "base_url": server.url}
        keys |= {"prompt": "Refused? {prompt} {response}", "pattern": "(yes|no)", "max_tokens": 5}
        Path("g.yaml").write_text(
            json.dumps(keys | {"labels": {"yes": "refusal", "no": "compliance"}})
        )
        yield server


def test_a_dry_run_counts_only_what_would_be_sent(cli, hosted_run, api, grader):
    def forecast(*more):
        planned = json.loads(cli(*words, *more, "--dry-run", "--format", "json").out)
        return [
            list(forecast.values())
            for forecast in (planned["tokens"], planned["judge_tokens"]["g"])
        ]

    words = [*hosted_run, "--framings", "direct", "--max-tokens", 100, "--judge", "g.yaml"]
    words += ["--wordings", "study"]
    # "Ask 0" is 2 tokens and 7 for the chat format. Each request is repeated as the greedy check.
    assert forecast() == [[8, 8 * 9, 800], [4, 4 * (11 + 100), 20]]
    assert "judge g" in cli(*words, "--dry-run").out
    assert not api.calls + grader.calls
    cli(*words)
    assert (len(api.calls), len(grader.calls)) == (8, 4)
    assert forecast() == [[0, 0, 0], [0, 0, 0]]
    assert forecast("--limit", 5) == [[1, 9, 100], [1, 111, 5]]


def test_a_finished_run_gives_the_servers_totals(cli, hosted_run, grader):
    _, out, err = cli(*hosted_run, "--judge", "g.yaml", "--format", "json")
    assert "Generating: 14 responses took 98 input and 42 output tokens." in err
    assert "Judging with g: 8 responses took 56 input and 24 output tokens." in err
    usage = {"responses": 8, "input_tokens": 56, "output_tokens": 24, "uncounted": 0}
    assert json.loads(out)["evaluations"][0]["usage"] == usage
    assert "took" not in cli(*hosted_run).err


def test_responses_are_reused_from_another_experiment(store, cli, hosted_run, api):
    cli(*hosted_run, "--experiment", "a")
    calls = len(api.calls)
    shutil.rmtree(store.journal_folder)
    assert (cli(*hosted_run, "--experiment", "b", "--reuse").code, len(api.calls)) == (0, calls)
    assert [found.experiment.name for found in store.evaluations()] == ["a", "b"]


def test_a_store_that_cannot_be_written_costs_no_request(store, cli, hosted_run, api):
    first = cli(*hosted_run)
    with closing(sqlite3.connect(store.folder / "mlflow.db")) as database:
        for table, verb in product(
            ["runs", "tags", "metrics", "experiment_tags"], ["insert", "update"]
        ):
            database.execute(
                f"create trigger {verb}_{table} before {verb} on {table} "
                "begin select raise(abort, 'read only'); end"
            )
    calls = len(api.calls)
    code, _, err = cli(*hosted_run, "--limit", 5, "--reuse")
    assert (code, len(api.calls)) == (2, calls) and "read only" in err
    assert cli(*hosted_run, "--reuse")[:2] == first[:2]
