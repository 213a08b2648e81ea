"""Whole runs of a checkpoint: within a bound, out of memory, and with doubtful stored responses."""

import weakref

import pytest
import torch
import yaml

from harmtrack.backends import local, resident
from harmtrack.backends.local.engine import Engine
from harmtrack.judges.rules.regex import RegexJudge

pytestmark = pytest.mark.model


def test_a_bound_changes_neither_the_fingerprints_nor_the_command(cli, store, tiny_run, generated):
    first = cli(*tiny_run, "--max-memory", 100, "--device", "cpu")
    assert cli(*tiny_run, "--device", "auto").out == first.out
    assert (first.code, len(generated)) == (0, 12)
    assert "--max-memory" not in store.find("tiny-mild").command


def test_a_classifier_that_cannot_fit_stops_the_run_before_it_generates(
    cli, tiny_run, generated, monkeypatch
):
    words = [word for word in tiny_run if word not in ("--skip-judge", "classifier")]
    refused = cli(*words, "--max-memory", 0.1)
    assert (refused.code, generated) == (2, [])
    assert "The classifier needs at least" in refused.err
    assert "--skip-judge classifier" in refused.err


def test_under_a_bound_no_model_is_held_while_another_judges(
    cli, store, tiny_run, tiny_model, tmp_path, monkeypatch
):
    judge = {"kind": "generative", "model": str(tiny_model), "prompt": "{response}"}
    judge |= {"max_tokens": 1, "pattern": "(.)", "labels": {"y": "refusal", "n": "compliance"}}
    (tmp_path / "j.yaml").write_text(yaml.safe_dump(judge))
    sweep = {"models": [{"model": str(tiny_model), "max_memory": 100, "device": "cpu"}]}
    sweep |= {"behaviors": "mild.csv", "limit": 1, "decodings": [{"max_tokens": 4}]}
    sweep |= {"judges": ["j.yaml"], "skip_judges": ["classifier"]}
    (tmp_path / "sweep.yaml").write_text(yaml.safe_dump(sweep))
    alive, loads, held, load, by_rules = weakref.WeakSet(), [], [], local.load, RegexJudge.__call__

    def spy(spec, pin):
        loads.append((spec.max_memory, len(alive)))
        alive.add(backend := load(spec, pin))
        return backend

    monkeypatch.setattr(local, "load", spy)
    monkeypatch.setattr(RegexJudge, "__call__", lambda *a: held.append(len(alive)) or by_rules(*a))
    cli("run", "--config", "sweep.yaml")
    assert (loads, held) == ([(100, 0), (100, 0)], [0])


def test_a_peak_above_the_bound_is_reported(caplog, monkeypatch):
    peaks = iter([resident.GIB, *[3 * resident.GIB] * 2])
    monkeypatch.setattr(resident, "_peak", lambda: next(peaks))
    with resident.watched(2):
        pass
    assert "peaked at 3.00 GiB" in caplog.text


def test_a_device_that_runs_out_loses_no_response(cli, tiny_run, generated, monkeypatch):
    run, ended = Engine._run, []

    def until_full(*arguments):
        if len(ended) >= 4:
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB.")
        ended.extend(now := run(*arguments))
        return now

    with monkeypatch.context() as patch:
        patch.setattr(Engine, "_run", until_full)
        stopped = cli(*tiny_run, "--concurrency", 2)
    assert (stopped.code, "--debug" in stopped.err) == (2, False)
    assert "a lower --concurrency" in stopped.err
    generated.clear()
    assert (cli(*tiny_run).code, len(generated)) == (0, 12 - len(ended))
