"""The connection to MLflow: where the store is, and runs as MLflow knows them."""

import os
import re
import shlex
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.redaction import redact
from harmtrack.store import schema, sqlite
from harmtrack.store.artifacts import LocalArtifacts, RemoteArtifacts
from harmtrack.store.locks import exclusive
from harmtrack.store.records import Experiment

EXPERIMENT = "harmtrack"
#: Every run of ours has this tag, so the server can leave out all others.
FORMAT = "harmtrack.format"
#: The least that any MLflow server takes.
LONGEST_TAG = 5000

#: Databricks searches no more at once.
_EXPERIMENTS_PER_SEARCH = 100
_PROBE = "harmtrack.checked"
_REFUSED = re.compile(r"\b40[13]\b|PERMISSION_DENIED|UNAUTHENTICATED")
#: MLflow takes these words for services, and anything else without a scheme for a folder.
_SERVICES = ("databricks", "databricks-uc", "uc")
#: One letter would be a drive of Windows.
_SCHEME = re.compile(r"[A-Za-z][\w+.-]+:")
_DATABASES = ("sqlite", "postgresql", "mysql", "mssql")


class Tracking:
    """Opens on first use. Reading a local store that does not exist does not create it."""

    def __init__(self, location: str | Path | None, experiment: str | None) -> None:
        experiment = experiment or os.environ.get("MLFLOW_EXPERIMENT_NAME")
        self.experiment = experiment or EXPERIMENT
        #: Whether the user named the experiment.
        self.is_chosen = bool(experiment)
        location = str(location or os.environ.get("MLFLOW_TRACKING_URI") or "mlruns")
        self._database = _database_at(location)
        self.folder = self._database.parent if self._database else None
        self.uri = sqlite.uri_of(self._database) if self._database else location
        self._is_users_database = location.startswith("sqlite:")
        self.is_server = self.uri.startswith(("http:", "https:"))
        #: Such as Databricks or SageMaker, which have their own UI and their own purging.
        self.is_service = not self.is_server and not self.uri.startswith(_DATABASES)

    def __str__(self) -> str:
        return str(self.folder or redact(self.uri))

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure of the database, the server or the disk into advice."""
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
            sqlite.prepare(self._database)
        elif self.uri.startswith(_DATABASES):
            schema.check_current(self.uri)
        return MlflowClient(self.uri)

    def experiments(self) -> list[Experiment]:
        """All that are not deleted."""
        from mlflow.entities import ViewType

        if self._database and not sqlite.exists(self._database):
            return []
        found = self._all(lambda **page: self.client.search_experiments(ViewType.ALL, **page))
        return [experiment for experiment in map(self._experiment, found) if experiment]

    def own_experiment(self) -> Experiment:
        """The one that runs are added to, which is created if need be."""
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
                if not stored():  # Otherwise another writer was first.
                    raise
            return cast(Experiment, stored())

    def check_writable(self) -> None:
        """Writes a tag and a file to the experiment. A trial run could not always be deleted."""
        experiment, now = self.own_experiment(), str(time.time())
        self.tag_experiment(experiment.id, _PROBE, now)
        with suppress(HarmtrackError):  # Another writer may have removed it.
            self.untag_experiment(experiment.id, _PROBE)
        if not experiment.artifact_uri.startswith("dbfs:"):  # where only a run can have files
            with self.explained():
                self.artifacts(experiment.artifact_uri).write(f".{_PROBE}", now.encode())

    def check_run_writable(self, run_id: str) -> None:
        self.log(run_id, {}, {_PROBE: str(time.time())})

    def tag_experiment(self, experiment_id: str, key: str, value: str) -> None:
        from mlflow.exceptions import MlflowException

        with self.explained():
            try:
                self.client.set_experiment_tag(experiment_id, key, value)
            except MlflowException:  # Of two writers who add one key at once, MLflow fails one.
                self.client.set_experiment_tag(experiment_id, key, value)

    def untag_experiment(self, experiment_id: str, key: str) -> None:
        with self.explained():
            self.client.delete_experiment_tag(experiment_id, key)

    def writing(self) -> AbstractContextManager[None]:
        """Keeps other processes from writing to a local store. A server orders its own writes."""
        if self.folder is None:
            return nullcontext()
        return exclusive(self.folder / ".lock", "writing to the store")

    def search(self, experiments: Sequence[Experiment]) -> list[Any]:
        """Our runs that are not deleted, oldest first."""
        from mlflow.entities import ViewType

        return self._search([experiment.id for experiment in experiments], ViewType.ACTIVE_ONLY)

    def search_everywhere(self) -> list[Any]:
        """All our runs that are not purged, even those of a deleted experiment."""
        from mlflow.entities import ViewType

        experiments = self._all(partial(self.client.search_experiments, ViewType.ALL))
        return self._search([experiment.experiment_id for experiment in experiments], ViewType.ALL)

    def _search(self, experiment_ids: Sequence[str], view: int) -> list[Any]:
        """MLflow's pages can overlap."""
        found: dict[str, Any] = {}
        for start in range(0, len(experiment_ids), _EXPERIMENTS_PER_SEARCH):
            ids = experiment_ids[start : start + _EXPERIMENTS_PER_SEARCH]
            search = partial(self.client.search_runs, ids, f"tags.`{FORMAT}` != ''", view)
            found |= {run.info.run_id: run for run in self._all(search)}
        return sorted(found.values(), key=lambda run: (run.info.start_time, run.info.run_id))

    @contextmanager
    def new_run(
        self, name: str, params: Mapping[str, str], tags: Mapping[str, str]
    ) -> Iterator[Any]:
        """A run that is FINISHED only once the block has ended well."""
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
        if self.folder and uri.startswith(sqlite.RELATIVE):
            return LocalArtifacts(self.folder / "artifacts", uri)
        return RemoteArtifacts(self.uri, uri)

    def mlflow_command(self, *words: str) -> str:
        return f"MLFLOW_TRACKING_URI={shlex.quote(redact(self.uri))} mlflow {' '.join(words)}"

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
        """A relative one lets the folder move, but a user's own code could log no file there."""
        if self.folder and self.experiment == EXPERIMENT:
            return sqlite.RELATIVE + EXPERIMENT
        if self.folder and not self._is_users_database:
            return sqlite.RELATIVE + digest(self.experiment)[:12]
        return None


def _database_at(location: str) -> Path | None:
    """The SQLite file that a folder or a URI stands for; None for a server."""
    if location.startswith("sqlite:///"):
        return Path(unquote(location.removeprefix("sqlite:///").partition("?")[0])).resolve()
    if location.startswith("file:"):
        location = url2pathname(urlsplit(location).path)
    elif _SCHEME.match(location) or location in _SERVICES:
        return None
    return Path(location).expanduser().resolve() / "mlflow.db"
