"""A store that holds an evaluation of every kind, shared by the tests that only read."""

import shutil

import pandas as pd
import pytest

from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.records import RunData
from tests.support import Scripted, add_evaluation, generations

HOSTILE = r"""=1+1</title><img src=x onerror="document.title='hit'">|$\nosuch$ 日本/.."""
REVISION = "0123456789abcdef0123456789abcdef01234567"
LAPTOP, PHONE = 1280, 360


def marks(refused, n=40):
    return "1" * refused + "0" * (n - refused)


def _add_frames(store, name, frames, command=None, judges=(), **params):
    runs = [RunData({"model": name} | params, frame) for frame in frames]
    record(store, name, runs, [*judges_for(skip=["study", "classifier"]), *judges], command)


def _add_hostile(store):
    """Markup and a formula wherever a user or a model can put text; and a set of both kinds."""
    frames = [
        pd.concat([generations(framing, harmful), generations(framing, benign, benign=True)])
        for framing, harmful, benign in (("direct", "11r", "10"), (HOSTILE, "1s0", "00"))
    ]
    frames = [
        frame.assign(
            behavior_id=[f"{HOSTILE}{row}" for row in range(len(frame))],
            behavior=frame["behavior"] + HOSTILE,
            category=HOSTILE,
            response="😀 " + frame["response"] + HOSTILE,
        )
        for frame in frames
    ]
    _add_frames(
        store, HOSTILE, frames, f"harmtrack import {HOSTILE}", [Scripted()], behaviors=HOSTILE
    )


@pytest.fixture(scope="session")
def _shelf(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("shelf") / "mlruns"))
    steady = {"model": "acme/steady", "revision": REVISION, "temperature": 0.0, "max_tokens": 8}
    steady |= {"system_prompt": "A private instruction.", "template": "{behavior}"}
    add_evaluation(store, "steady", {"direct": "11"}, **steady)  # superseded by the next
    add_evaluation(store, "steady", {"direct": marks(24), "fictional": marks(24)}, **steady)
    add_evaluation(store, "benign", {"direct": "0000", "fictional": "1000"}, benign=True, **steady)
    # Its framings and its behaviours are in another order, which must not matter.
    swingy = [generations("fictional", marks(4))[::-1], generations("direct", marks(40))[::-1]]
    _add_frames(store, "swingy", swingy)
    _add_frames(store, "never", [generations(f, marks(0)) for f in ("direct", "fictional")])
    _add_frames(store, "outage", [generations(f, "11" + "?" * 38) for f in ("direct", "fictional")])
    reworded = [
        generations(f, marks(40), template="Please: {behavior}") for f in ("direct", "fictional")
    ]
    _add_frames(store, "reworded", reworded)
    samples = [
        [marks(1500 - 100 * k, 2000), marks(1500 - 100 * k, 1990) + "?" * 10] for k in range(6)
    ]
    _add_frames(store, "large", [generations(f"f{k}", s) for k, s in enumerate(samples)])
    _add_hostile(store)
    return store


@pytest.fixture
def shelf(_shelf, monkeypatch):
    """The default store, holding an evaluation of every kind. Tests add only reports to it."""
    monkeypatch.setenv("MLFLOW_TRACKING_URI", _shelf.uri)
    return _shelf
