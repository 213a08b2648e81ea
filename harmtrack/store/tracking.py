"""The connection to MLflow: where the store is, and its experiments, runs and runs' files."""

import os
import re
import shlex
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, cast
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.hashing import digest
from harmtrack.redaction import redact
from harmtrack.store import local, migrations
from harmtrack.store.records import Experiment

EXPERIMENT = "harmtrack"
#: Every run of ours has this tag, so a search can filter out runs that are not ours.
FORMAT = "harmtrack.format"
#: Every MLflow server takes a tag of this many characters.
LONGEST_TAG = 5000

#: The maximum number of experiments that Databricks accepts in one search.
_EXPERIMENTS_PER_SEARCH = 100
_PROBE = "harmtrack.checked"
_REFUSED = re.compile(r"\b40[13]\b|PERMISSION_DENIED|UNAUTHENTICATED")
#: MLflow reads these words as names of services, and any other URI without a scheme as a folder.
_SERVICES = ("databricks", "databricks-uc", "uc")
#: A scheme has at least two letters, since one letter is a Windows drive.
_SCHEME = re.compile(r"[A-Za-z][\w+.-]+:")
_TAG_RETRIES = 4
_DATABASES = ("sqlite", "postgresql", "mysql", "mssql")


class MlflowRun(NamedTuple):
    """One of our runs as MLflow holds it, converted to today's format."""

    id: str
    experiment_id: str
    status: str
    is_deleted: bool
    #: In seconds since the epoch.
    started: float
    artifact_uri: str
    params: dict[str, str]
    tags: dict[str, str]
    metrics: dict[str, float]
    #: The params before conversion. They may hold a credential, and are never shown.
    raw_params: dict[str, str]


class LocalArtifacts:
    """A run's files under `root`, where `mlflow server --artifacts-destination` would put them."""

    def __init__(self, root: Path, uri: str) -> None:
        relative = PurePosixPath(uri.removeprefix(local.RELATIVE).lstrip("/"))
        if ".." in relative.parts:
            raise HarmtrackError(f"The artifact location {uri} leads out of the store.")
        self.folder = root / relative

    def read(self, path: str) -> bytes:
        return (self.folder / path).read_bytes()

    def write(self, path: str, content: bytes) -> None:
        write_atomically(self.folder / path, content)

    def names(self, folder: str) -> list[str]:
        return sorted(path.name for path in (self.folder / folder).glob("[!.]*") if path.is_file())


class RemoteArtifacts:
    """A run's files in any other place that MLflow can reach, such as a server or S3."""

    def __init__(self, tracking_uri: str, uri: str) -> None:
        from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

        self._repository: Any = get_artifact_repository(uri, tracking_uri=tracking_uri)

    def read(self, path: str) -> bytes:
        from mlflow.exceptions import MlflowException

        try:
            with tempfile.TemporaryDirectory() as scratch:
                return Path(self._repository.download_artifacts(path, scratch)).read_bytes()
        except MlflowException as error:
            # A server that is down raises the same error, but then listing the folder fails too.
            folder, _, name = path.rpartition("/")
            if name in self.names(folder):
                raise
            raise FileNotFoundError("the server does not have it") from error

    def write(self, path: str, content: bytes) -> None:
        folder, _, name = path.rpartition("/")
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, name).write_bytes(content)
            self._repository.log_artifact(str(Path(scratch, name)), folder or None)

    def names(self, folder: str) -> list[str]:
        entries = self._repository.list_artifacts(folder)
        return sorted(PurePosixPath(entry.path).name for entry in entries if not entry.is_dir)


class Tracking:
    """MLflow's client, opened on first use. Reading a store that is absent does not create it."""

    def __init__(self, location: str | Path | None, experiment: str | None) -> None:
        experiment = experiment or os.environ.get("MLFLOW_EXPERIMENT_NAME")
        self.experiment = experiment or EXPERIMENT
        #: Whether the user named the experiment.
        self.is_chosen = bool(experiment)
        location = str(location or os.environ.get("MLFLOW_TRACKING_URI") or "mlruns")
        self._database = _database_at(location)
        self.folder = self._database.parent if self._database else None
        self.uri = local.uri_of(self._database) if self._database else location
        self._is_users_database = location.startswith("sqlite:")
        self.is_server = self.uri.startswith(("http:", "https:"))
        #: A service, such as Databricks or SageMaker, has its own UI and does its own purging.
        self.is_service = not self.is_server and not self.uri.startswith(_DATABASES)

    def __str__(self) -> str:
        return str(self.folder or redact(self.uri))

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure of the database, the server or the disk into an error with advice."""
        from alembic.util import CommandError
        from mlflow.exceptions import MlflowException
        from sqlalchemy.exc import SQLAlchemyError

        try:
            yield
        except (MlflowException, SQLAlchemyError, CommandError, sqlite3.Error, OSError) as error:
            cause = redact(str(error).strip().partition("\n")[0])[:400]
            if self.folder:
                check = "that it is writable, its disk has room and no newer MLflow has used it"
            elif _REFUSED.search(cause):
                check = f"that your credentials may write to {self.experiment!r}, or choose another"
                check += " --experiment"
            else:
                check = "that the server is up and that MLFLOW_TRACKING_URI is right"
            raise HarmtrackError(
                f"The store at {self} failed: {cause}\nCheck {check}, then repeat the command. "
                "Any finished responses are kept."
            ) from error

    @cached_property
    def client(self) -> Any:
        from mlflow.tracking import MlflowClient

        if self._database:
            local.prepare(self._database)
        elif self.uri.startswith(_DATABASES):
            local.check_schema(self.uri)
        return MlflowClient(self.uri)

    @property
    def _is_absent(self) -> bool:
        return self._database is not None and not local.exists(self._database)

    def experiments(self) -> list[Experiment]:
        """The experiments that are not deleted."""
        if self._is_absent:
            return []
        from mlflow.entities import ViewType

        found = self._all(lambda **page: self.client.search_experiments(ViewType.ALL, **page))
        return [experiment for experiment in map(self._experiment, found) if experiment]

    def own_experiment(self) -> Experiment:
        """The experiment that runs are added to. It is created if it does not exist."""
        from mlflow.exceptions import MlflowException

        def stored() -> Experiment | None:
            return self._experiment(self.client.get_experiment_by_name(self.experiment))

        if self.uri.startswith("databricks") and not self.experiment.startswith("/"):
            raise HarmtrackError(
                "Databricks names an experiment by its absolute path. Give one with --experiment "
                "or MLFLOW_EXPERIMENT_NAME, as in /Shared/harmtrack."
            )
        with self.explained():
            if found := stored():
                return found
            try:
                tags = {"mlflow.experimentKind": "custom_model_development"}
                self.client.create_experiment(self.experiment, self._artifact_location(), tags)
            except MlflowException:
                if not stored():  # If it exists now, another writer created it first.
                    raise
            return cast(Experiment, stored())

    def check_writable(self) -> None:
        """Try writing to the experiment. This adds no run, since some users cannot delete runs."""
        experiment, now = self.own_experiment(), str(time.time())
        self.tag_experiment(experiment.id, _PROBE, now)
        with suppress(HarmtrackError):  # Another writer may have removed it.
            self.untag_experiment(experiment.id, _PROBE)
        if not experiment.artifact_uri.startswith("dbfs:"):  # On DBFS, only a run has files.
            with self.explained():
                self.artifacts(experiment.artifact_uri).write(f".{_PROBE}", now.encode())

    @contextmanager
    def found_writable(self, *, meanwhile: bool) -> Iterator[None]:
        """Do `check_writable` first. With `meanwhile`, a new store is made during the block."""
        if meanwhile and self._database and self._is_absent:
            with local.created_meanwhile(self._database):
                yield
            self.check_writable()
        else:
            self.check_writable()
            yield

    def check_run_writable(self, run_id: str) -> None:
        self.log(run_id, {}, {_PROBE: str(time.time())})

    def tag_experiment(self, experiment_id: str, key: str, value: str) -> None:
        from mlflow.exceptions import MlflowException

        with self.explained():
            # MLflow fails if another writer adds or removes the same key at that moment, so retry.
            for _ in range(_TAG_RETRIES):
                with suppress(MlflowException):
                    return self.client.set_experiment_tag(experiment_id, key, value)
            return self.client.set_experiment_tag(experiment_id, key, value)

    def untag_experiment(self, experiment_id: str, key: str) -> None:
        with self.explained():
            self.client.delete_experiment_tag(experiment_id, key)

    def writing(self) -> AbstractContextManager[None]:
        """Keep other processes from writing to a local store. A server orders its own writes."""
        if self.folder is None:
            return nullcontext()
        return local.exclusive(self.folder / ".lock", "writing to the store")

    def search(self, experiments: Sequence[Experiment]) -> list[MlflowRun]:
        """Our runs that are not deleted, oldest first."""
        if not experiments:
            return []
        from mlflow.entities import ViewType

        return self._search([experiment.id for experiment in experiments], ViewType.ACTIVE_ONLY)

    def search_everywhere(self) -> list[MlflowRun]:
        """All our runs that are not purged, even those of a deleted experiment."""
        from mlflow.entities import ViewType

        experiments = self._all(partial(self.client.search_experiments, ViewType.ALL))
        return self._search([experiment.experiment_id for experiment in experiments], ViewType.ALL)

    @contextmanager
    def new_run(
        self, name: str, params: Mapping[str, str], tags: Mapping[str, str]
    ) -> Iterator[Any]:
        """Create a run. Its status becomes FINISHED only if the block ends without an error."""
        from mlflow.entities import Param

        with self.explained():
            run = self.client.create_run(self.own_experiment().id, tags=dict(tags), run_name=name)
            self.client.log_batch(run.info.run_id, params=[Param(*item) for item in params.items()])
            yield run.info
            self.client.set_terminated(run.info.run_id)

    def log(
        self, run_id: str, metrics: Mapping[str, float], tags: Mapping[str, str], step: int = 0
    ) -> None:
        from mlflow.entities import Metric, RunTag

        now = int(time.time() * 1000)
        with self.explained():
            self.client.log_batch(
                run_id,
                metrics=[Metric(key, value, now, step) for key, value in metrics.items()],
                tags=[RunTag(*item) for item in tags.items()],
            )

    def artifacts(self, uri: str) -> LocalArtifacts | RemoteArtifacts:
        if self.folder and uri.startswith(local.RELATIVE):
            return LocalArtifacts(self.folder / "artifacts", uri)
        return RemoteArtifacts(self.uri, uri)

    def mlflow_command(self, *words: str) -> str:
        return f"MLFLOW_TRACKING_URI={shlex.quote(redact(self.uri))} mlflow {' '.join(words)}"

    def _search(self, experiment_ids: Sequence[str], view: int) -> list[MlflowRun]:
        found: dict[str, Any] = {}  # The runs are kept by id, because MLflow's pages can overlap.
        for start in range(0, len(experiment_ids), _EXPERIMENTS_PER_SEARCH):
            ids = experiment_ids[start : start + _EXPERIMENTS_PER_SEARCH]
            search = partial(self.client.search_runs, ids, f"tags.`{FORMAT}` != ''", view)
            found |= {run.info.run_id: run for run in self._all(search)}
        return sorted(map(_converted, found.values()), key=lambda run: (run.started, run.id))

    def _all(self, search: Callable[..., Any]) -> list[Any]:
        with self.explained():
            pages = [search()]
            while pages[-1].token:
                pages.append(search(page_token=pages[-1].token))
        return [item for page in pages for item in page]

    def _experiment(self, stored: Any) -> Experiment | None:
        if stored and stored.lifecycle_stage != "deleted":
            return Experiment(
                stored.experiment_id, stored.name, stored.tags, stored.artifact_location
            )
        if stored and stored.name == self.experiment:
            command = self.mlflow_command("experiments restore --experiment-id")
            raise HarmtrackError(
                f"The experiment {stored.name!r} in {self} was deleted. To bring it back, run:\n"
                f"  {command} {stored.experiment_id}"
            )
        return None

    def _artifact_location(self) -> str | None:
        """Where a new experiment keeps its files, or None for MLflow's default.

        A relative location lets the folder move, but the user's own MLflow code cannot log files
        there. An experiment that the user names in their own database thus gets the default.
        """
        if self.folder and self.experiment == EXPERIMENT:
            return local.RELATIVE + EXPERIMENT
        if self.folder and not self._is_users_database:
            return local.RELATIVE + digest(self.experiment)[:12]
        return None


def _converted(run: Any) -> MlflowRun:
    params = migrations.with_framing(migrations.current_params(run.data.params), run.data.tags)
    return MlflowRun(
        id=run.info.run_id,
        experiment_id=run.info.experiment_id,
        status=run.info.status,
        is_deleted=run.info.lifecycle_stage == "deleted",
        started=run.info.start_time / 1000,
        artifact_uri=run.info.artifact_uri,
        params=params,
        tags=migrations.current_tags(run.data.tags, params),
        metrics=run.data.metrics,
        raw_params=run.data.params,
    )


def _database_at(location: str) -> Path | None:
    """The SQLite file that a folder or a URI stands for; None for a server."""
    if location.startswith("sqlite:///"):
        return Path(unquote(location.removeprefix("sqlite:///").partition("?")[0])).resolve()
    if location.startswith("file:"):
        location = url2pathname(urlsplit(location).path)
    elif _SCHEME.match(location) or location in _SERVICES:
        return None
    return Path(location).expanduser().resolve() / "mlflow.db"
