"""Deleting an evaluation with MLflow's own deletion, which can be undone until it is purged.

The user does the purging, with commands that cover every place where the responses may be.
"""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact
from harmtrack.result import Result
from harmtrack.store import migrations
from harmtrack.store.catalog import DELETED, KIND, NAME, RUNS, Catalog, run_of
from harmtrack.store.journal import Journal, run_key, unfinished_journals
from harmtrack.store.records import Run
from harmtrack.store.settings import Settings, differences
from harmtrack.store.store import DamagedArtifactError, Store
from harmtrack.store.tracking import LocalArtifacts, MlflowRun, Tracking

#: Runs that differ only in these settings can hold the same responses.
_OCCASION = {"snapshot", "imported_table"}


@dataclass(frozen=True, kw_only=True, repr=False)
class Deletion(Result):
    """What deleting an evaluation removes and what it leaves."""

    name: str
    experiment: str
    #: False if the user declined, or has not been asked yet.
    deleted: bool = False
    #: The ids of the runs to delete. The run that holds the evaluation's summary is last.
    runs: list[str]
    #: The ids of further runs to delete, left by interrupted commands and earlier deletions.
    leftovers: list[str]
    #: The ids of the evaluation's runs that stay, each with the evaluations that use it.
    kept: dict[str, list[str]]
    #: The evaluation's aliases, which stop working once it is deleted.
    aliases: list[str]
    #: Other evaluations with the same settings.
    same_settings: list[str]
    #: Other evaluations that hold some of the same responses, so a purge leaves those copies.
    sharing: list[str]
    #: Earlier evaluations that had the name, as `NAME@ID`. They stay, with their responses.
    superseded: list[str]
    #: Local journals that hold the responses, or hold nothing but a model judge's answers on them.
    journals: list[Path]
    #: The command that restores one run.
    restore: str
    #: The command that purges all the runs. None for a managed service, which purges by itself.
    purge: str | None


def deletion_of(store: Store, catalog: Catalog, ref: str) -> tuple[Deletion, list[Run]]:
    """Work out what deleting would do. Also return every framing's run that would be deleted."""
    target = _identify(store, catalog, ref)
    claim, identity = catalog.claims[target], catalog.identity(target)
    copies = [other for other in catalog.claims if catalog.identity(other) == identity]
    staying = [other for other in catalog.claims.values() if other.evaluation_id not in copies]

    def users(run_id: str) -> list[str]:
        using = (other for other in staying if run_id in catalog.run_ids(other.evaluation_id))
        return list(map(catalog.unique_name, using))

    own = sorted({run_id for copy in copies for run_id in catalog.run_ids(copy)})
    kept = {run_id: users(run_id) for run_id in own if run_id in catalog.tags and users(run_id)}
    gone = [run_id for run_id in own if run_id in catalog.tags and run_id not in kept] + copies
    rows = {row.id: row for row in store.tracking.search_everywhere()}
    related = _Related(store, rows, target, own)
    leftovers = [run for run in related.leftovers(catalog) if run not in gone and not users(run)]
    going = [related.runs[run_id] for run_id in gone + leftovers if run_id in related.runs]

    hashes = {name for run in going for name in migrations.journal_hashes(rows[run.id].raw_params)}
    journals = [Journal(store.journal_folder, name) for name in hashes]
    journals += unfinished_journals(store.journal_folder, run_key(claim.experiment, claim.name))
    others = [other for other in catalog.evaluations if other.id not in copies]
    namesakes = [c for c in staying if (c.experiment, c.name) == (claim.experiment, claim.name)]
    deletion = Deletion(
        name=catalog.unique_name(claim),
        experiment=claim.experiment,
        runs=gone,
        leftovers=leftovers,
        kept=kept,
        aliases=[alias.name for alias in catalog.aliases() if alias.evaluation_id in copies],
        same_settings=[other.name for other in others if other.settings == related.settings],
        sharing=[other.name for other in others if any(related.shares(r.id) for r in other.runs)],
        superseded=[other.with_id for other in namesakes if catalog.is_superseded(other)],
        journals=sorted({path for journal in journals for path in journal.files}),
        restore=store.tracking.mlflow_command("runs restore --run-id ID"),
        purge=_purge_command(store.tracking, [rows[run_id] for run_id in gone + leftovers]),
    )
    return deletion, going


def carry_out(store: Store, catalog: Catalog, deletion: Deletion) -> None:
    """Delete the runs. The summary's run is last, so a retry can still find the evaluation."""
    client = store.tracking.client
    with store.tracking.explained():
        for run_id in deletion.leftovers:
            if client.get_run(run_id).info.lifecycle_stage != "deleted":
                client.delete_run(run_id)
        for at, name, _, run_id in filter(None, map(catalog.claims.get, deletion.runs)):
            experiment_id = catalog.experiment_of(run_id).id
            store.tracking.tag_experiment(experiment_id, DELETED + run_id, json.dumps([at, name]))
        for run_id in deletion.runs:
            client.delete_run(run_id)


class _Related:
    """The runs that may hold an evaluation's responses, even unfinished or deleted ones."""

    def __init__(
        self, store: Store, rows: Mapping[str, MlflowRun], target: str, own: Sequence[str]
    ) -> None:
        self._store, self._target, self._own = store, rows[target], own
        self.settings = Settings.parse(self._target.params)
        self._rows = {
            row.id: row
            for row in rows.values()
            if differences(Settings.parse(row.params).params, self.settings.params).keys()
            <= _OCCASION
        }
        framings = (row for row in self._rows.values() if row.tags.get(KIND) == "framing")
        self.runs = {row.id: run_of(row) for row in framings}
        self._responses = cache(self._read)
        self._own_responses = set().union(*map(self._responses, own))

    def shares(self, run_id: str) -> bool:
        """Whether the run holds any of the evaluation's responses."""
        return run_id in self._own or not self._own_responses.isdisjoint(self._responses(run_id))

    def leftovers(self, catalog: Catalog) -> list[str]:
        """The ids of the runs that a purge has to cover, unless an evaluation still uses them.

        They are the runs of deleted evaluations that share the target's name or any response, the
        runs that share any response, and the runs with its settings that belong to no evaluation.
        """
        found, named = [], set()
        for row in self._rows.values():
            if row.id not in self.runs and row.status == "FINISHED":
                named.update(members := json.loads(row.tags[RUNS]))
                is_earlier = _name(row) == _name(self._target) or any(map(self.shares, members))
                if is_earlier and row.id not in catalog.claims:
                    found += [*members, row.id]
        found += [
            run.id
            for run in self.runs.values()
            if self.shares(run.id) or (run.id not in named and run.settings == self.settings)
        ]
        return [run for run in dict.fromkeys(found) if run in self._rows and not self._purged(run)]

    def _purged(self, run_id: str) -> bool:
        """Whether a deleted run's local folder is gone. A purge leaves its row in the database."""
        row = self._rows[run_id]
        files = self._store.tracking.artifacts(row.artifact_uri)
        return row.is_deleted and isinstance(files, LocalArtifacts) and not files.folder.exists()

    def _read(self, run_id: str) -> set[tuple[str, str]]:
        if run_id not in self.runs:
            return set()
        try:
            rows = self._store.generations(self.runs[run_id])
        except DamagedArtifactError:
            return set()
        return set(zip(rows["behavior_key"], rows["response"], strict=True))


def _identify(store: Store, catalog: Catalog, ref: str) -> str:
    """The id of the evaluation to delete. Refuse an alias, as too vague.

    Also refuse a bare name from another experiment, unless the default experiment is in use.
    """
    try:
        target = catalog.identify(ref)
    except HarmtrackError:
        _explain_unfinished(store, catalog, ref)
        raise
    claim, chosen = catalog.claims[target], store.tracking.experiment
    if any(meaning.is_alias for meaning in catalog.meanings(ref)):
        raise HarmtrackError(
            f"{ref!r} is an alias of {catalog.unique_name(claim)}. Delete the evaluation by that "
            f"name, or only the alias with: harmtrack alias {ref} --remove"
        )
    if ref == claim.name and store.tracking.is_chosen and chosen != claim.experiment:
        raise HarmtrackError(
            f"{ref!r} is not in the experiment {chosen!r}. To delete the one in "
            f"{claim.experiment!r}, name it {claim.with_id}."
        )
    return target


def _explain_unfinished(store: Store, catalog: Catalog, name: str) -> None:
    """If a run of this name never finished, raise an error that says how to purge it."""
    journals = unfinished_journals(store.journal_folder, run_key(store.tracking.experiment, name))
    hashes = {journal.path.stem for journal in journals}
    named = {run_id for claim in catalog.claims for run_id in catalog.run_ids(claim)}
    if any(run.id not in named and run.settings.hash in hashes for run in catalog.runs):
        raise HarmtrackError(
            f"The run {name!r} stopped while it was being stored, so it is no evaluation yet. "
            "Repeat its command, with --reuse for a hosted model, and then delete it."
        )
    if files := [str(path) for journal in journals for path in journal.files]:
        raise HarmtrackError(
            f"The run {name!r} never finished, and no evaluation has its name. Its responses are "
            "in this machine's journal, which no stored evaluation needs. To purge it, run:\n"
            f"  {shlex.join(['rm', *files])}"
        )


def _name(row: MlflowRun) -> tuple[str, str]:
    return row.experiment_id, row.tags[NAME]


def _purge_command(tracking: Tracking, rows: Sequence[MlflowRun]) -> str | None:
    """The command that purges the runs.

    Local folders are removed with `rm`, since `mlflow gc` finds them only through a server.
    """
    if tracking.is_service:
        return None
    places = {row.id: tracking.artifacts(row.artifact_uri) for row in rows}
    local = {run: str(at.folder) for run, at in places.items() if isinstance(at, LocalArtifacts)}
    commands = [shlex.join(["rm", "-rf", *local.values()])] if local else []
    if others := ",".join(run for run in places if run not in local):
        uri = "THE_SERVERS_DATABASE_URI" if tracking.is_server else redact(tracking.uri)
        words = ("gc --backend-store-uri", shlex.quote(uri), "--run-ids", others)
        commands.append(tracking.mlflow_command(*words))
    return " && ".join(commands)
