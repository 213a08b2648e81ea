"""Removing an evaluation by MLflow's own deletion, which can be undone until it is purged."""

import json
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact
from harmtrack.result import Result
from harmtrack.store.artifacts import LocalArtifacts
from harmtrack.store.catalog import KIND, NAME, RUNS, Catalog
from harmtrack.store.journal import Journal, run_key, unfinished_journals
from harmtrack.store.names import deletion_tag
from harmtrack.store.records import Run
from harmtrack.store.settings import Settings, differences, masked
from harmtrack.store.store import DamagedArtifactError, Store
from harmtrack.store.tracking import EXPERIMENT, Tracking

#: Runs that differ in no other setting can hold the same responses.
_OCCASION = {"snapshot", "imported_table"}


@dataclass(frozen=True, kw_only=True, repr=False)
class Deletion(Result):
    name: str
    experiment: str
    #: False if it was declined.
    deleted: bool = False
    #: The ids of the runs that go, the evaluation's own last.
    runs: list[str]
    #: The ids of what interrupted commands and earlier deletions left of it, which go too.
    leftovers: list[str]
    #: The ids of its runs that stay, each with the evaluations that use it.
    kept: dict[str, list[str]]
    #: They now mean nothing.
    aliases: list[str]
    #: Other evaluations with its settings.
    same_settings: list[str]
    #: Other evaluations that hold some of its responses, which thus outlast the purge.
    sharing: list[str]
    #: Earlier evaluations that had its name, as `NAME@ID`. They stay, with their responses.
    superseded: list[str]
    #: This machine's files that hold its responses, or only what a model judge said of them.
    journals: list[Path]
    #: Commands that undo the deletion of one run, and that make it final for all. A service such
    #: as Databricks has none for the latter, as it purges by itself.
    restore: str
    purge: str | None


def deletion_of(store: Store, catalog: Catalog, ref: str) -> tuple[Deletion, list[Run]]:
    """What deleting would do, and all the framings' runs that would go.

    An evaluation that has lost a run can be deleted too.
    """
    target = _identify(store, catalog, ref)
    identity = catalog.identity(target)
    copies = [other for other in catalog.claims if catalog.identity(other) == identity]
    own = {run for copy in copies for run in catalog.run_ids(copy)}
    users = {run: _users(catalog, run, copies) for run in sorted(own) if run in catalog.tags}
    gone = [run for run in users if not users[run]] + copies

    rows = {row.info.run_id: row for row in store.tracking.search_everywhere()}
    related = _Related(store, rows, target, own)
    leftovers = [
        run
        for run in related.leftovers(catalog)
        if run not in gone and not _users(catalog, run, copies)
    ]
    going = [related.runs[run] for run in gone + leftovers if run in related.runs]
    # The first release named a journal after settings that had not been masked.
    stored = [rows[run.id].data.params for run in going]
    settings = [Settings.parse(form) for params in stored for form in (params, masked(params))]
    claim, folder = catalog.claims[target], store.journal_folder
    journals = [Journal(folder, each.hash) for each in settings]
    journals += unfinished_journals(folder, run_key(claim.experiment, claim.name))
    others = [other for other in catalog.evaluations if other.id not in copies]
    deletion = Deletion(
        name=catalog.names.shown(claim),
        experiment=claim.experiment,
        runs=gone,
        leftovers=leftovers,
        kept={run: names for run, names in users.items() if names},
        aliases=[alias.name for alias in catalog.names.aliases() if alias.evaluation_id in copies],
        same_settings=[other.name for other in others if other.settings == related.settings],
        sharing=[other.name for other in others if any(related.shares(r.id) for r in other.runs)],
        superseded=[
            catalog.names.shown(other)
            for other in catalog.claims.values()
            if (other.experiment, other.name) == (claim.experiment, claim.name)
            and other.evaluation_id not in copies
            and catalog.names.is_superseded(other)
        ],
        journals=sorted({path for journal in journals for path in journal.files}),
        restore=store.tracking.mlflow_command("runs restore --run-id ID"),
        purge=_purge(store.tracking, {r: rows[r].info.artifact_uri for r in gone + leftovers}),
    )
    return deletion, going


def carry_out(store: Store, catalog: Catalog, deletion: Deletion) -> None:
    """In an order that lets a repeated command finish what an interrupted one began."""
    client = store.tracking.client
    with store.tracking.explained():
        for run_id in deletion.leftovers:
            if client.get_run(run_id).info.lifecycle_stage != "deleted":
                client.delete_run(run_id)
        for claim in filter(None, map(catalog.claims.get, deletion.runs)):
            experiment = catalog.experiment_of(claim.evaluation_id)
            store.tracking.tag_experiment(experiment.id, *deletion_tag(claim))
        for run_id in deletion.runs:
            client.delete_run(run_id)


class _Related:
    """The runs, finished or not and deleted or not, that may hold an evaluation's responses."""

    def __init__(self, store: Store, rows: dict[str, Any], target: str, own: set[str]) -> None:
        self._store, self._target, self._own = store, rows[target], own
        self.settings = _run(self._target).settings
        self._rows = {
            run_id: row
            for run_id, row in rows.items()
            if differences(_run(row).settings.params, self.settings.params).keys() <= _OCCASION
        }
        self.runs = {
            run_id: _run(row)
            for run_id, row in self._rows.items()
            if row.data.tags.get(KIND) == "framing"
        }
        self._responses = cache(self._read)
        self._own_responses = set().union(*map(self._responses, own))

    def shares(self, run_id: str) -> bool:
        return run_id in self._own or not self._own_responses.isdisjoint(self._responses(run_id))

    def leftovers(self, catalog: Catalog) -> list[str]:
        """A deleted evaluation with another name and other responses can still be restored."""
        found, named = [], set()
        for run_id, row in self._rows.items():
            if run_id not in self.runs and row.info.status == "FINISHED":
                named.update(members := json.loads(row.data.tags[RUNS]))
                is_earlier = _name(row) == _name(self._target) or any(map(self.shares, members))
                if is_earlier and run_id not in catalog.claims:
                    found += [*members, run_id]
        found += [
            run.id
            for run in self.runs.values()
            if self.shares(run.id) or (run.id not in named and run.settings == self.settings)
        ]
        return [run for run in dict.fromkeys(found) if run in self._rows and self._has_files(run)]

    def _has_files(self, run_id: str) -> bool:
        """A local purge removes a deleted run's folder, and leaves its row."""
        info = self._rows[run_id].info
        files = self._store.tracking.artifacts(info.artifact_uri)
        is_purged = isinstance(files, LocalArtifacts) and not files.folder.exists()
        return not is_purged or info.lifecycle_stage != "deleted"

    def _read(self, run_id: str) -> set[tuple[str, str]]:
        if run_id not in self.runs:
            return set()
        try:
            rows = self._store.generations(self.runs[run_id])
        except DamagedArtifactError:
            return set()
        return set(zip(rows["behavior_key"], rows["response"], strict=True))


def _identify(store: Store, catalog: Catalog, ref: str) -> str:
    try:
        target = catalog.identify(ref)
    except HarmtrackError:
        _explain_unfinished(store, catalog, ref)
        raise
    claim, chosen = catalog.claims[target], store.tracking.experiment
    if any(meaning.is_alias for meaning in catalog.names.meanings(ref)):
        raise HarmtrackError(
            f"{ref!r} is an alias of {catalog.names.shown(claim)}. Delete the evaluation by that "
            f"name, or only the alias with: harmtrack alias {ref} --remove"
        )
    if ref == claim.name and chosen not in (claim.experiment, EXPERIMENT):
        raise HarmtrackError(
            f"{ref!r} is not in the experiment {chosen!r}. To delete the one in "
            f"{claim.experiment!r}, name it {claim.with_id}."
        )
    return target


def _explain_unfinished(store: Store, catalog: Catalog, name: str) -> None:
    """If a run of this name stopped before it was stored, raise an error that says how to purge."""
    journals = unfinished_journals(store.journal_folder, run_key(store.tracking.experiment, name))
    if not journals or catalog.holder(name):
        return
    hashes = {journal.path.stem for journal in journals}
    named = {run_id for claim in catalog.claims for run_id in catalog.run_ids(claim)}
    if any(run.id not in named and run.settings.hash in hashes for run in catalog.runs):
        raise HarmtrackError(
            f"The run {name!r} stopped while it was being stored, so it is no evaluation yet. "
            "Repeat its command, with --reuse for a hosted model, and then delete it."
        )
    files = [str(path) for journal in journals for path in journal.files]
    raise HarmtrackError(
        f"The run {name!r} never finished, and no evaluation has its name. Its responses are in "
        "this machine's journal, which no stored evaluation needs. To purge it, run:\n"
        f"  {shlex.join(['rm', *files])}"
    )


def _run(row: Any) -> Run:
    info = row.info
    return Run(info.run_id, masked(row.data.params), {}, info.artifact_uri, info.experiment_id)


def _name(row: Any) -> tuple[str, str]:
    return row.info.experiment_id, row.data.tags[NAME]


def _purge(tracking: Tracking, artifact_uris: dict[str, str]) -> str | None:
    """`mlflow gc` finds a local store's relative folders only through a server."""
    if tracking.is_service:
        return None
    places = {run_id: tracking.artifacts(uri) for run_id, uri in artifact_uris.items()}
    local = {run: str(at.folder) for run, at in places.items() if isinstance(at, LocalArtifacts)}
    commands = [shlex.join(["rm", "-rf", *local.values()])] if local else []
    if others := ",".join(run for run in places if run not in local):
        uri = "THE_SERVERS_DATABASE_URI" if tracking.is_server else redact(tracking.uri)
        words = ("gc --backend-store-uri", shlex.quote(uri), "--run-ids", others)
        commands.append(tracking.mlflow_command(*words))
    return " && ".join(commands)


def _users(catalog: Catalog, run_id: str, leaving: list[str]) -> list[str]:
    staying = (claim for other, claim in catalog.claims.items() if other not in leaving)
    return [catalog.names.shown(c) for c in staying if run_id in catalog.run_ids(c.evaluation_id)]
