"""The trunk's states for labelled rows. They take long to compute, so they are kept on disk."""

from pathlib import Path

import numpy as np
import pandas as pd

from harmtrack.backends import resident
from harmtrack.backends.devices import usable_device
from harmtrack.hashing import digest
from harmtrack.judges.classifier.pretrained import BASE
from harmtrack.judges.classifier.reading import Reading, reading_of
from harmtrack.judges.classifier.trunk import DEPTHS, Trunk
from harmtrack.progress import track

FOLDER = Path(__file__).parents[1] / "build" / "states"


def with_states(frame: pd.DataFrame, folder: Path = FOLDER) -> pd.DataFrame:
    """The rows, each with its `reading` and the `path` of a NumPy file of its states."""
    readings = list(map(reading_of, frame["sent"], frame["response"]))
    paths = {reading: folder / f"{_key(reading)}.npy" for reading in readings}
    if missing := [reading for reading, path in paths.items() if not path.exists()]:
        folder.mkdir(parents=True, exist_ok=True)
        resident.tune_allocator()
        computed = Trunk.on(usable_device(None)).states(missing)
        for reading, states in zip(missing, track(computed, len(missing), "Reading"), strict=True):
            np.save(unfinished := folder / "unfinished.npy", states.half().cpu().numpy())
            unfinished.replace(paths[reading])
    return frame.assign(reading=readings, path=[paths[reading] for reading in readings])


def _key(reading: Reading) -> str:
    return digest([BASE.revision, DEPTHS, reading.tokens])
