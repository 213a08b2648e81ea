"""How to serve a store's MLflow UI."""

import os
import sys

from harmtrack.store import sqlite
from harmtrack.store.store import Store


def command(store: Store, port: int) -> tuple[list[str], dict[str, str]]:
    """The arguments and environment of a one-worker MLflow server on loopback."""
    argv = [sys.executable, "-m", "mlflow", "server", "--host", "127.0.0.1", "--port", str(port)]
    argv += ["--workers", "1", "--default-artifact-root", sqlite.RELATIVE]
    if store.folder:
        argv += ["--artifacts-destination", str(store.folder / "artifacts")]
    # The URI may hold a password, which an argument would show to every user of the machine.
    settings = {
        "MLFLOW_BACKEND_STORE_URI": store.uri,
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    return argv, {**os.environ, **settings}
