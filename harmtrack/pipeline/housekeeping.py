"""Looking after stored evaluations: aliases and deletion."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Alias
from harmtrack.errors import HarmtrackError
from harmtrack.judges.models.journals import Judged, entries_about
from harmtrack.judges.stored import replies_of
from harmtrack.pipeline.display import update_others
from harmtrack.pipeline.naming import holder
from harmtrack.store import Run, Store, StoreLike
from harmtrack.store.catalog import Catalog
from harmtrack.store.deletion import Deletion, carry_out, deletion_of
from harmtrack.store.journal import Journal
from harmtrack.store.names import ALIAS
from harmtrack.store.store import DamagedArtifactError

_VALID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")


def alias(
    alias: str, name: str | None, *, store: StoreLike = None, experiment: str | None = None
) -> Alias:
    """Let `alias` mean the evaluation that `name` means now, or with None, remove it."""
    store = Store.open(store, experiment)
    catalog, tracking = store.catalog(), store.tracking
    if not _VALID.fullmatch(alias):
        raise HarmtrackError(f"An alias is up to 100 letters, digits and _.-, not {alias[:120]!r}.")
    own = catalog.experiment
    before = own.tags.get(ALIAS + alias) if own else None
    previous = next((one.name for one in catalog.evaluations if one.id == before), None)
    if name is None:
        if own is None or before is None:
            raise HarmtrackError(f"The experiment {tracking.experiment!r} has no alias {alias!r}.")
        tracking.untag_experiment(own.id, ALIAS + alias)
        return Alias(alias, tracking.experiment, None, previous)
    if holder(catalog, alias):
        raise HarmtrackError(f"{alias!r} is an evaluation's name. The order is: alias ALIAS NAME")
    evaluation = catalog.resolve([name])[0]
    if evaluation.id is None:
        raise HarmtrackError("An alias needs an evaluation's name, not a run's id.")
    tracking.tag_experiment(tracking.own_experiment().id, ALIAS + alias, evaluation.id)
    return Alias(alias, tracking.experiment, evaluation.name, previous)


def delete(
    name: str,
    *,
    confirm: Callable[[Deletion], bool] | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Deletion:
    """Delete an evaluation and the runs that no other uses, if `confirm` agrees or is not given."""
    store = Store.open(store, experiment)
    asked, _ = _planned(store, store.catalog(), name)
    if confirm and not confirm(asked):
        return asked
    with store.writing() as catalog:
        deletion, shared_entries = _planned(store, catalog, name)
        if deletion.runs != asked.runs or not set(deletion.leftovers) <= set(asked.leftovers):
            raise HarmtrackError(f"{name!r} changed meanwhile, so nothing was deleted. Try again.")
        for journal, fingerprints in shared_entries.items():
            journal.remove(fingerprints)
        carry_out(store, catalog, deletion)
    loader = Loader(store)
    alike = [other for other in loader.catalog.evaluations if other.name in deletion.same_settings]
    update_others(loader, alike, catalog.experiment_of(deletion.runs[-1]))
    return replace(deletion, deleted=True)


def _planned(store: Store, catalog: Catalog, name: str) -> tuple[Deletion, dict[Journal, set[str]]]:
    """The deletion, and its entries in the judges' journals that hold others too.

    Those entries are removed at once. The verdicts stay in the runs, so restoring loses none.
    """
    deletion, going = deletion_of(store, catalog, name)
    leaving = {run.id for run in going}
    staying = (run for run in catalog.runs if run.id not in leaving and store.judge_configs(run))
    entries = entries_about(store.journal_folder, _judged(store, going), _judged(store, staying))
    whole = [journal for journal, marks in entries.items() if journal.holds_only(marks)]
    journals = deletion.journals + sorted(journal.path for journal in whole)
    shared = {journal: marks for journal, marks in entries.items() if journal not in whole}
    return replace(deletion, journals=journals), shared


def _judged(store: Store, runs: Iterable[Run]) -> Iterator[Judged]:
    for run in runs:
        with suppress(DamagedArtifactError):
            yield Judged(replies_of(store.generations(run)), store.judge_configs(run))
