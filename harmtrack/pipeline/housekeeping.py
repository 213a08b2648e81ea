"""Looking after stored evaluations: aliases, deletion, and getting the user's files back."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Alias, ExportedFiles
from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.judges.models.generative import hosted_version
from harmtrack.judges.models.journals import Judged, entries_about
from harmtrack.judges.stored import replies_of
from harmtrack.pipeline.display import update_others
from harmtrack.store import Run, Store, StoreLike, migrations
from harmtrack.store.catalog import ALIAS, Catalog
from harmtrack.store.deletion import Deletion, carry_out, deletion_of
from harmtrack.store.journal import Journal
from harmtrack.store.store import COMMAND, JUDGES, DamagedArtifactError

_VALID_ALIAS = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")


def alias(
    alias: str, name: str | None, *, store: StoreLike = None, experiment: str | None = None
) -> Alias:
    """Give an evaluation a second name, which can later be moved to another evaluation.

    Args:
        alias: The second name, such as `released`. It stays with this evaluation even if a later
            evaluation takes `name`.
        name: The evaluation that the alias is to mean. None removes the alias.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that the alias belongs to.

    Returns:
        The evaluation that the alias means now, and the one that it meant before.
    """
    store = Store.open(store, experiment)
    catalog, tracking = store.catalog(), store.tracking
    if not _VALID_ALIAS.fullmatch(alias):
        raise HarmtrackError(f"An alias is up to 100 letters, digits and _.-, not {alias[:120]!r}.")
    own = catalog.experiment
    before = own.tags.get(ALIAS + alias) if own else None
    previous = next((other.name for other in catalog.evaluations if other.id == before), None)
    if name is None:
        if own is None or before is None:
            raise HarmtrackError(f"The experiment {tracking.experiment!r} has no alias {alias!r}.")
        tracking.untag_experiment(own.id, ALIAS + alias)
        return Alias(alias, tracking.experiment, None, previous)
    if catalog.holder(alias):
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
    """Delete an evaluation and the runs that no other uses. It can be restored until it is purged.

    Args:
        name: The name or id of the evaluation.
        confirm: A function that is given the planned deletion, and returns whether to go ahead.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        What was deleted, what stays, and the commands that restore it or purge it for good.
    """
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


def export_files(
    name: str, folder: str | Path, *, store: StoreLike = None, experiment: str | None = None
) -> ExportedFiles:
    """Write out the user's behaviours, framings, tools and judges that an evaluation used.

    Args:
        name: The name, alias or id of the evaluation.
        folder: Where to write the files. It is an error if one exists there with other content.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        The files' paths, and the command that repeats the run in that folder.
    """
    store, folder = Store.open(store, experiment), Path(folder).expanduser()
    evaluation = store.find(name)
    if not (files := store.user_files(evaluation)):
        raise HarmtrackError(
            f"{evaluation.name} has no stored files. If it was made with any, repeat its command "
            "to store them, which generates nothing. `harmtrack export` gives its responses."
        )
    for judge, version in evaluation.judges.items():
        if (path := f"{JUDGES}/{judge}.yaml") in files:
            files[path] = migrations.current_judge_file(files[path], version, hosted_version)
    for path, content in files.items():
        if (folder / path).exists() and (folder / path).read_bytes() != content:
            raise HarmtrackError(f"{folder / path} exists and differs. Name another folder.")
    for path, content in files.items():
        write_atomically(folder / path, content)
    command = files[COMMAND].decode().strip() if COMMAND in files else None
    return ExportedFiles(evaluation.name, folder, list(files), command)


def _planned(store: Store, catalog: Catalog, name: str) -> tuple[Deletion, dict[Journal, set[str]]]:
    """Plan a deletion. Also return the entries to remove from model judges' shared journals.

    The user cannot delete a journal that other runs need, so `delete` removes those entries. The
    verdicts stay in the runs, so restoring the evaluation loses none.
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
