"""What other people's runs in a store add to `harmtrack list`.

python -m benchmarks.foreign_runs [--server URL --database URI]

Without options it uses a temporary SQLite store. Give only a server that can be thrown away.
"""

import argparse
import statistics
import tempfile
import time
import uuid

import sqlalchemy

import harmtrack
from harmtrack.environment import entry_point
from harmtrack.store import Store
from tests.support import SMALL_STUDY, add_evaluation

RUNS, EXPERIMENTS, ENTRIES = 10_000, 50, 10


def add_foreign_runs(store: Store, database: str) -> None:
    """Add other people's runs, half in harmtrack's experiment. SQL is far faster than MLflow."""
    others = [
        int(store.tracking.client.create_experiment(uuid.uuid4().hex)) for _ in range(EXPERIMENTS)
    ]
    homes = others + [int(store.tracking.own_experiment().id)] * EXPERIMENTS
    ids = [uuid.uuid4().hex for _ in range(RUNS)]
    run = {
        "status": "FINISHED",
        "lifecycle_stage": "active",
        "start_time": 0,
        "name": "theirs",
        "user_id": "",
        "artifact_uri": "",
    }
    entries = [
        {"run_uuid": run_id, "key": f"k{n}", "value": 1} for run_id in ids for n in range(ENTRIES)
    ]
    tables = {
        "runs": [
            run | {"run_uuid": run_id, "experiment_id": homes[n % len(homes)]}
            for n, run_id in enumerate(ids)
        ],
        "params": entries,
        "tags": entries,
        "latest_metrics": [entry | {"step": 0, "is_nan": False} for entry in entries],
    }
    with sqlalchemy.create_engine(database).begin() as connection:
        for name, rows in tables.items():
            table = sqlalchemy.Table(name, sqlalchemy.MetaData(), autoload_with=connection)
            connection.execute(table.insert(), rows)


def seconds_to_list(store: Store) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        harmtrack.list_evaluations(store=store)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@entry_point
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", metavar="URL")
    parser.add_argument("--database", metavar="URI", help="the server's database")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(args.server or folder)
        for number in range(5):
            add_evaluation(store, f"benchmark-{number}", SMALL_STUDY)
        alone = seconds_to_list(store)
        add_foreign_runs(store, args.database or store.uri)
        print(f"alone {alone:.2f} s, beside {RUNS:,} other runs {seconds_to_list(store):.2f} s")


if __name__ == "__main__":
    main()
