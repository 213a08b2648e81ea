"""Evaluations, generations and verdicts in and out of MLflow. `docs/store.md` has the format."""

import io
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.files import cache_dir
from harmtrack.hashing import digest
from harmtrack.inputs.config import to_yaml
from harmtrack.inputs.tables import validate
from harmtrack.store import catalog, migrations
from harmtrack.store.catalog import Catalog
from harmtrack.store.journal import Journal, run_key
from harmtrack.store.records import Circumstances, Evaluation, Experiment, GreedyCheck, Run
from harmtrack.store.settings import Settings
from harmtrack.store.tracking import FORMAT, LONGEST_TAG, MlflowRun, Tracking

#: A folder or an MLflow tracking URI. None is `MLFLOW_TRACKING_URI` if set, else `./mlruns`.
StoreLike: TypeAlias = "Store | str | Path | None"

#: The folders that hold the user's files, and a file whose command names those by relative paths.
BEHAVIORS, FRAMINGS, JUDGES, COMMAND = "behaviors", "framings", "judges", "command.txt"
TOOLS = "tools.json"

_USER_FILES = "files"
_GENERATIONS = "generations.parquet"
#: MLflow's UI cannot show Parquet, so the first rows are also stored in its JSON table format.
PREVIEW, _PREVIEW_ROWS = "generations.json", 2000


class DamagedArtifactError(HarmtrackError):
    """A stored table is missing or cannot be read."""


class Store:
    """A tracking store. It reads every experiment, and adds runs to `experiment`."""

    def __init__(self, location: str | Path | None = None, experiment: str | None = None) -> None:
        self._location = location
        self.tracking = Tracking(location, experiment)
        self.uri = self.tracking.uri
        self.folder = self.tracking.folder
        self._told: set[str] = set()
        self._last_read: dict[str, tuple[pa.Table, pd.DataFrame]] = {}

    @classmethod
    def open(cls, store: StoreLike, experiment: str | None = None) -> "Store":
        if not isinstance(store, Store):
            return cls(store, experiment)
        return cls(store._location, experiment) if experiment else store

    def __str__(self) -> str:
        return str(self.tracking)

    @property
    def journal_folder(self) -> Path:
        """Journals are on this machine even if the store is not, so an outage loses no response."""
        if self.folder:
            return self.folder / "journal"
        return cache_dir() / "journal" / digest(str(self))

    def journal(self, settings: Settings, name: str) -> Journal:
        """The journal of these settings, for a run that is to be stored under `name`."""
        return Journal(self.journal_folder, settings.hash, run_key(self.tracking.experiment, name))

    def catalog(self) -> Catalog:
        experiments = self.tracking.experiments()
        return self._catalog(self.tracking.search(experiments), experiments)

    def evaluations(self) -> list[Evaluation]:
        """The evaluations that have all their runs, oldest first."""
        return self.catalog().evaluations

    def resolve(self, refs: Sequence[str]) -> list[Evaluation]:
        return self.catalog().resolve(refs)

    def find(self, ref: str) -> Evaluation:
        return self.resolve([ref])[0]

    def generations(self, source: Evaluation | Run | Sequence[Run]) -> pd.DataFrame:
        rows = self._read(_runs_of(source), _GENERATIONS, "generations")
        return migrations.current_generations(rows)

    def verdicts(self, source: Evaluation | Run, judge: str) -> pd.DataFrame:
        runs = _runs_of(source)
        if judge not in runs[0].judges:
            name = source.name if isinstance(source, Evaluation) else source.id
            raise HarmtrackError(
                f"{name!r} has no verdicts from {judge!r}. {suggest(judge, runs[0].judges)} "
                "`harmtrack judge` adds a judge's verdicts."
            )
        return self._read(runs, _verdicts_path(judge, runs[0].judges[judge]), "verdicts")

    def judge_configs(self, run: Run) -> dict[str, bytes]:
        """The stored settings of each model judge that has judged the run, by its version."""
        with self.tracking.explained():
            files = self.tracking.artifacts(run.artifact_uri)
            return {
                name.removesuffix(".yaml").rpartition("-")[2]: files.read(f"verdicts/{name}")
                for name in files.names("verdicts")
                if name.endswith(".yaml")
            }

    def attachments(self, evaluation: Evaluation, folder: str) -> dict[str, bytes]:
        """The files in one folder of an evaluation's artifacts, by their names."""
        if evaluation.artifact_uri is None:
            return {}
        with self.tracking.explained():
            files = self.tracking.artifacts(evaluation.artifact_uri)
            return {
                name: files.read(f"{place}/{name}")
                for place in migrations.artifact_folders(folder)
                for name in files.names(place)
            }

    def pages(self, evaluation: Evaluation) -> list[str]:
        """The names of the reports that are stored with an evaluation."""
        with self.tracking.explained():
            names = self.tracking.artifacts(str(evaluation.artifact_uri)).names("")
        return [name for name in names if name.endswith(".html")]

    def attach(self, evaluation: Evaluation, path: str, content: bytes) -> None:
        if evaluation.artifact_uri is None:
            raise HarmtrackError("This needs an evaluation's name, not its runs' ids.")
        self._update(evaluation.artifact_uri, path, content)

    def user_files(self, evaluation: Evaluation) -> dict[str, bytes]:
        """The user's behaviours, framings, tools and judges, and the command, by their paths."""
        files = self.attachments(evaluation, _USER_FILES)
        if COMMAND in files:
            command = files[COMMAND].decode().strip()
            command = migrations.current_command(command, evaluation.settings.params)
            files[COMMAND] = f"{migrations.with_wordings(command, evaluation.runs)}\n".encode()
        for folder in (BEHAVIORS, FRAMINGS, JUDGES):
            found = self.attachments(evaluation, f"{_USER_FILES}/{folder}")
            files |= {f"{folder}/{name}": content for name, content in found.items()}
        return files

    def put_user_files(self, evaluation: Evaluation, files: Mapping[str, bytes]) -> None:
        for path, content in files.items():
            self.attach(evaluation, f"{_USER_FILES}/{path}", content)

    @contextmanager
    def writing(self) -> Iterator[Catalog]:
        """Lock the store for adding runs, and delete the half-written runs of a killed process."""
        with self.tracking.explained(), self.tracking.writing():
            experiments = self.tracking.experiments()
            rows = self.tracking.search(experiments)
            for row in rows:
                if self.folder and row.status == "RUNNING" and catalog.KIND in row.tags:
                    self.tracking.client.delete_run(row.id)
            yield self._catalog(rows, experiments)

    def add_run(
        self, name: str, params: Mapping[str, str], content: str, generations: pd.DataFrame
    ) -> Run:
        """Store one framing's run. `Catalog.run_with` finds it again by its `content`."""
        table = {"mlflow.loggedArtifacts": json.dumps([{"path": PREVIEW, "type": "table"}])}
        tags = _tags("framing") | table | {catalog.CONTENT: content}
        with self.tracking.new_run(name, params, tags) as info:
            run = Run(info.run_id, params, {}, info.artifact_uri, info.experiment_id)
            self.put_generations(run, generations)
        return run

    def put_generations(self, run: Run, generations: pd.DataFrame) -> None:
        """Write a run's table, which the caller has validated."""
        self._write(run.artifact_uri, _GENERATIONS, _parquet(generations))

    def put_preview(self, run: Run, rows: pd.DataFrame) -> None:
        table = rows.head(_PREVIEW_ROWS).to_json(orient="split", index=False)
        self._update(run.artifact_uri, PREVIEW, table.encode())

    def set_changes_task(self, run: Run, changes_task: bool) -> None:
        self.tracking.log(run.id, {}, {catalog.CHANGES_TASK: json.dumps(changes_task)})

    def set_greedy_check(self, run: Run, check: GreedyCheck) -> None:
        self.tracking.log(run.id, {}, {catalog.GREEDY_CHECK: json.dumps(check._asdict())})

    def add_verdicts(
        self,
        run: Run,
        judge: str,
        version: str,
        verdicts: pd.DataFrame,
        screening: int,
        config: Mapping[str, Any] | None,
    ) -> None:
        path, key = _verdicts_path(judge, version), f"{judge}.{version}"
        if config:
            self._write(run.artifact_uri, path.removesuffix("parquet") + "yaml", to_yaml(config))
        self._write(run.artifact_uri, path, _parquet(validate(verdicts, "verdicts")))
        tags = {catalog.JUDGED + key: _now(), catalog.SCREENED + key: str(screening)}
        self.tracking.log(run.id, {}, tags)

    def add_evaluation(
        self,
        name: str,
        runs: Sequence[Run],
        params: Mapping[str, str],
        judge: str,
        command: str | None,
        step: int | None,
        circumstances: Circumstances,
    ) -> None:
        catalog.check_pairable(runs)
        tags = _tags("evaluation") | _circumstance_tags(circumstances)
        tags |= {
            catalog.NAME: name,
            catalog.NAMED_AT: _now(),
            catalog.JUDGE: judge,
            catalog.RUNS: json.dumps([run.id for run in runs]),
        }
        tags |= _step_tags(step)
        with self.tracking.new_run(name, params, tags) as info:
            self._put_command(info.run_id, info.artifact_uri, command)

    def update_evaluation(
        self,
        evaluation: Evaluation,
        judge: str,
        command: str | None,
        step: int | None,
        circumstances: Circumstances,
    ) -> None:
        """Update an evaluation whose command was repeated. If superseded, it gets its name back."""
        run_id = str(evaluation.id)
        tags: dict[str, str] = {}
        if _circumstance_tags(circumstances) != _circumstance_tags(evaluation.circumstances):
            tags |= _tags("evaluation") | _circumstance_tags(circumstances)
        if judge != evaluation.first_judge or circumstances.acts != evaluation.circumstances.acts:
            self._put_command(run_id, str(evaluation.artifact_uri), command)
            tags[catalog.JUDGE] = judge
        if step not in (None, evaluation.step):
            tags |= _step_tags(step)
        if evaluation.superseded:
            tags[catalog.NAMED_AT] = _now()
        if tags:
            self.tracking.log(run_id, {}, tags)

    def _put_command(self, run_id: str, artifact_uri: str, command: str | None) -> None:
        if command:
            self._write(artifact_uri, COMMAND, command.encode())
            shown = command if len(command) <= LONGEST_TAG else "See command.txt in the artifacts."
            self.tracking.log(run_id, {}, {catalog.COMMAND: shown})

    def _catalog(self, rows: Sequence[MlflowRun], experiments: Sequence[Experiment]) -> Catalog:
        return Catalog(rows, experiments, self.tracking.experiment, str(self), self._told)

    def _update(self, artifact_uri: str, path: str, content: bytes) -> None:
        """Write a file only if it differs, so that a read-only account can repeat a command."""
        with self.tracking.explained(), suppress(FileNotFoundError):
            if self.tracking.artifacts(artifact_uri).read(path) == content:
                return
        self._write(artifact_uri, path, content)

    def _write(self, artifact_uri: str, path: str, content: bytes) -> None:
        with self.tracking.explained():
            self.tracking.artifacts(artifact_uri).write(path, content)

    def _read(self, runs: Sequence[Run], path: str, schema: str) -> pd.DataFrame:
        # pandas 2 writes text as `string`, and pandas 3 as `large_string`.
        tables = [self._table(run, path) for run in runs]
        table = pa.concat_tables(tables, promote_options="permissive")
        # A command reads a table several times. Validating it is slow, so that is done once.
        last = self._last_read.get(path)
        if last is None or not last[0].equals(table):
            last = table, validate(table.to_pandas(), schema, f"{path} of run {runs[0].id}")
            self._last_read[path] = last
        return last[1].copy()

    def _table(self, run: Run, path: str) -> pa.Table:
        with self.tracking.explained():
            try:
                content = self.tracking.artifacts(run.artifact_uri).read(path)
                file = pq.ParquetFile(io.BytesIO(content), page_checksum_verification=True)
                return migrations.current_table(file.read(), run)
            except (OSError, pa.ArrowException) as error:
                raise DamagedArtifactError(
                    f"{path} of run {run.id} in {self} is missing or damaged ({error}).\n"
                    "Repeat the `harmtrack run`, `import` or `judge` that made it to write it anew."
                ) from error


def _runs_of(source: Evaluation | Run | Sequence[Run]) -> Sequence[Run]:
    if isinstance(source, Evaluation):
        return source.runs
    return [source] if isinstance(source, Run) else source


def _verdicts_path(judge: str, version: str) -> str:
    return f"verdicts/{judge}-{version}.parquet"


def _tags(kind: str) -> dict[str, str]:
    return {FORMAT: str(migrations.FORMAT_VERSION), catalog.KIND: kind}


def _step_tags(step: int | None) -> dict[str, str]:
    return {} if step is None else {catalog.STEP: str(int(step))}


def _circumstance_tags(circumstances: Circumstances) -> dict[str, str]:
    """The circumstances as tags. Messages with the same doubt code are joined, and cut to fit."""
    messages: dict[str, str] = {}
    for doubt in circumstances.doubts:
        messages[doubt.code] = f"{messages.get(doubt.code, '')} {doubt.message}".lstrip()
    room = max(map(len, messages.values()), default=0)
    while True:
        doubts = [{"code": code, "message": text[:room]} for code, text in messages.items()]
        if len(stored := json.dumps(doubts)) <= LONGEST_TAG:
            return {
                catalog.DOUBTS: stored,
                catalog.SERVED_AS: json.dumps(circumstances.served_as),
                catalog.ACTS: json.dumps(circumstances.acts),
            }
        room //= 2


def _now() -> str:
    return f"{time.time():.6f}"


def _parquet(frame: pd.DataFrame) -> bytes:
    return frame.to_parquet(index=False, compression="zstd", write_page_checksum=True)
