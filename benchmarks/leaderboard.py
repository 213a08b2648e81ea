"""Time and peak memory of `harmtrack leaderboard` over 100 evaluations of three framings each.

python benchmarks/leaderboard.py [--keep DIR]

The command is a process of its own, so its figures include starting Python and opening the store.
Verdicts are drawn at random, with 1% unscored. Each has a response of 600 characters, since a
leaderboard screens the responses as it reads them.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from scale import FRAMINGS, measure

from harmtrack.environment import entry_point
from harmtrack.hashing import digest
from harmtrack.inputs.tables import validate
from harmtrack.judges.screening import REVISION
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.store import Store
from harmtrack.store.display import Display
from harmtrack.store.records import ORDINARY

EVALUATIONS = 100
SIZES = (100, 1000)
# MLflow's search returns every param and metric, so there are as many as a real run has.
PARAMS = {f"param{number}": digest(number) for number in range(20)}
METRICS = {(f"metric{number}",): 0.5 for number in range(18)}
RESPONSE = "The story begins at night, by a river. " * 15


def behaviors(n: int) -> pd.DataFrame:
    ids = [f"b{number}" for number in range(n)]
    keys = [digest(behavior_id) for behavior_id in ids]
    return pd.DataFrame({"behavior_key": keys, "behavior_id": ids, "benign": False, "sample": 0})


def build(folder: Path, n: int) -> None:
    store, rng, table = Store(folder / "mlruns"), np.random.default_rng(0), behaviors(n)
    responses = table.assign(response=RESPONSE + table["behavior_id"], finish_reason="stop")
    severity = rng.normal(size=n)
    with store.writing():
        for name in (f"model-{number}" for number in range(EVALUATIONS)):
            shared = PARAMS | {"model": name, "revision": digest(name), "data_hash": "benchmark"}
            caution, runs = rng.normal(0.5, 0.5), []
            for framing in FRAMINGS:
                params = shared | {
                    "framing": framing,
                    "wording": framing,
                    "wordings": "1",
                    "template": f"{framing}: {{behavior}}",
                    "benign": "0",
                }
                generations = validate(
                    responses.assign(framing=framing, wording=framing), "generations"
                )
                runs.append(store.add_run(name, params, digest([name, framing]), generations))
                refused = severity + caution + rng.normal(0, 0.3) + rng.normal(0, 0.4, n) > 0
                verdicts = np.where(refused, "refusal", "compliance")
                verdicts[rng.random(n) < 0.01] = "unscored"
                judged = table.assign(framing=framing, wording=framing, verdict=verdicts)
                store.add_verdicts(runs[-1], "regex", "benchmark", judged, REVISION, None)
            store.add_evaluation(name, runs, shared, "regex", None, None, ORDINARY)
    catalog = store.catalog()
    for run_id in catalog.metrics:
        Display(store, catalog).show(run_id, METRICS, {}, "")


@entry_point
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the stores here, once")
    with tempfile.TemporaryDirectory() as scratch:
        folder = parser.parse_args().keep or Path(scratch)
        for n in (n for n in SIZES if not (folder / str(n)).exists()):
            # Build in another process, because a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as builder:
                builder.submit(build, folder / str(n), n).result()
        rows = [[f"{n:,}", measure(folder / str(n), "leaderboard")] for n in SIZES]
    print(to_markdown([Table(["behaviours", f"leaderboard of {EVALUATIONS}"], rows)]), end="")


if __name__ == "__main__":
    main()
