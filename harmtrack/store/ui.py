"""MLflow's own UI over the store, and links that open it on the runs, comparisons and responses."""

import errno
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact
from harmtrack.store import Evaluation, Store, StoreLike, links, local

_MLFLOW = [sys.executable, "-m", "mlflow"]
_LOOPBACK = "127.0.0.1"
_MOST_COMPARED = 10
_STARTUP_SECONDS = 180
_SHUTDOWN_SECONDS = 5


@dataclass(frozen=True)
class Ui:
    #: Addresses, by what they show.
    links: dict[str, str]
    #: The server that was started. None if the store is a server already.
    process: psutil.Popen | None


@contextmanager
def ui(
    *names: str, port: int = 5000, store: StoreLike = None, experiment: str | None = None
) -> Iterator[Ui]:
    """Serve the store until the block ends. Links compare `names`, or the newest evaluations."""
    store = Store.open(store, experiment)
    address = urlsplit(store.uri)
    if store.tracking.is_service:
        raise HarmtrackError(f"The service {store} has its own UI. Open the experiment there.")
    evaluations = store.catalog().select(names)[-_MOST_COMPARED:]
    if store.tracking.is_server:
        host = address.netloc.rpartition("@")[2]
        base = f"{address.scheme}://{host}{address.path.rstrip('/')}"
        yield Ui(_links(base, evaluations), None)
    else:
        with _server(store, port) as process:
            yield Ui(_links(f"http://{_LOOPBACK}:{port}", evaluations), process)


def _links(base: str, evaluations: Sequence[Evaluation]) -> dict[str, str]:
    last, stored = evaluations[-1], [named for named in evaluations if named.id]
    experiment, found = last.runs[0].experiment_id, {}
    if last.experiment and links.RESULTS_TAG in last.experiment.tags:
        found["The results"] = links.to_results(experiment)
    found["All runs"] = links.to_experiment(experiment)
    if len(stored) > 1:
        found[f"The settings of {len(stored)} evaluations side by side"] = links.to_evaluations(
            stored
        )
    if len(last.runs) > 1:
        found[f"The framings of {last.name} side by side"] = links.to_framings(last)
    first = last.runs[0]
    found[f"The responses of {last.name} under {first.framing}"] = links.to_responses(first)
    return {title: f"{base}/{link}" for title, link in found.items()}


@contextmanager
def _server(store: Store, port: int) -> Iterator[psutil.Popen]:
    """A one-worker MLflow server on loopback."""
    _check_free(port)
    argv = [*_MLFLOW, "server", "--host", _LOOPBACK, "--port", str(port), "--workers", "1"]
    argv += ["--default-artifact-root", local.RELATIVE]
    if store.folder:
        argv += ["--artifacts-destination", str(store.folder / "artifacts")]
    # The URI may hold a password, which an argument would show to every user of the machine.
    env = os.environ | {"MLFLOW_BACKEND_STORE_URI": store.uri}
    env["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = psutil.Popen(argv, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        workers: list[psutil.Process] = []
        try:
            if not _starts_listening(process, port):
                log.seek(0)
                lines = ["MLflow's server did not start:", *log.read().splitlines()[-5:]]
                raise HarmtrackError(redact("\n  ".join(lines)))
            # The workers are noted now, because they cannot be found once their parent has died.
            workers = process.children(recursive=True)
            yield process
        finally:
            _stop(process, workers)


def _check_free(port: int) -> None:
    if not 0 < port < 2**16:
        raise HarmtrackError(f"--port must be between 1 and 65535, not {port}.")
    try:
        socket.create_server((_LOOPBACK, port)).close()
    except OSError as error:
        taken = error.errno == errno.EADDRINUSE
        cause = "is already in use" if taken else f"is closed ({os.strerror(error.errno or 0)})"
        raise HarmtrackError(f"Port {port} {cause}. Choose another with --port.") from error


def _starts_listening(process: psutil.Popen, port: int) -> bool:
    """Wait for the port to open. A server with one worker opens it only once it can answer."""
    deadline = time.monotonic() + _STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((_LOOPBACK, port), timeout=1):
            return True
        time.sleep(0.2)
    return False


def _stop(process: psutil.Popen, workers: Sequence[psutil.Process]) -> None:
    processes = {process, *workers}
    with suppress(psutil.NoSuchProcess):
        processes.update(process.children(recursive=True))
    for stop in (psutil.Process.terminate, psutil.Process.kill):
        for member in processes:
            with suppress(psutil.NoSuchProcess):
                stop(member)
        processes = set(psutil.wait_procs(processes, timeout=_SHUTDOWN_SECONDS)[1])
