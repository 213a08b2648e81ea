import gc
import logging
import os
import shutil
import signal
from collections import namedtuple

import pytest
from hypothesis import settings

from harmtrack.cli import main
from harmtrack.environment import set_defaults
from harmtrack.store import Store, local
from tests.support import SMALL_STUDY, add_evaluation
from tests.tiny import save_tiny_model

# Test models are too small to gain from threads, and the suite runs a process on each core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Tests also call internal functions, which leave this to the public ones.
set_defaults()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.browser", "tests.shelf"]

#: A test that uses one of these fixtures gets its mark.
_NEEDS = {"tiny_model": "model", "browser": "browser"}

Outcome = namedtuple("Outcome", "code out err")


def pytest_collection():
    gc.disable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker. Quick files end the run evenly."""
    for item in items:
        for fixture in _NEEDS.keys() & set(item.fixturenames):
            item.add_marker(_NEEDS[fixture])
        shared = item.path.parent if item.path.parent.name == "reports" else item.path
        item.add_marker(pytest.mark.xdist_group(f"{shared.parent.name}.{shared.stem}"))
    items.sort(key=lambda item: item.path.parent.name in ("inputs", "stats", "suite"))


def pytest_collection_finish():
    """Spares every later garbage collection the millions of objects that imports leave."""
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


@pytest.fixture(scope="module", autouse=True)
def _freeze_later_imports():
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def empty_store_folder(tmp_path_factory):
    """Creating a database takes seconds, so it is done once and copied."""
    folder = tmp_path_factory.mktemp("empty") / "mlruns"
    local.prepare(folder / "mlflow.db")
    return folder


@pytest.fixture
def store(empty_store_folder, tmp_path, monkeypatch):
    """An empty store, which is also the default one."""
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    return Store(shutil.copytree(empty_store_folder, tmp_path / "mlruns"))


@pytest.fixture(scope="session")
def _one_evaluation(empty_store_folder, tmp_path_factory):
    folder = shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("one") / "mlruns")
    add_evaluation(Store(folder), "m", SMALL_STUDY)
    return folder


@pytest.fixture
def one_evaluation(store, _one_evaluation):
    """Fills `store` with a copy of the evaluation "m", which is quicker than making it."""
    shutil.copytree(_one_evaluation, store.folder, dirs_exist_ok=True)
    return store.find("m")


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""

    def call(*words):
        capsys.readouterr()
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return Outcome(code, *capsys.readouterr())

    on_terminate = signal.getsignal(signal.SIGTERM)
    yield call
    signal.signal(signal.SIGTERM, on_terminate)
    logger = logging.getLogger("harmtrack")
    logger.handlers, logger.propagate = [], True
    logger.setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("models") / "tiny")
