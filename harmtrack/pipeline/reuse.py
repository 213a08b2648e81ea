"""Whether a model that cannot be pinned may be given the responses that are stored for it.

Its server may have another model by now, and asking again costs money, so the user chooses. Only
the responses of an unfinished run are taken unasked.
"""

import json
import math
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from harmtrack.analysis.loader import Loader
from harmtrack.files import write_atomically
from harmtrack.pipeline.plan import Plan
from harmtrack.reports.numbers import count
from harmtrack.store import Evaluation, Store
from harmtrack.store.journal import Journal
from harmtrack.store.locks import exclusive
from harmtrack.store.store import DamagedArtifactError
from harmtrack.vocabulary import RETRIED

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
#: A run that ended with failures counts as unfinished for this long. One of its requests may fail
#: for ever, and the others' responses must not be reused for ever on that account.
_RETRY_SECONDS = _DAY

#: The fingerprints that unfinished runs want, each with the time until which it can be resumed.
_Deadlines = dict[str, float]


class Attempt:
    """The runs of one command. They are unfinished from `begin` until the command ends well."""

    def __init__(self, journal_folder: Path) -> None:
        self._folder = journal_folder
        self._begun: list[Plan] = []

    def begin(self, planned: Plan) -> None:
        if _needs_consent(planned):
            self._begun.append(planned)
            self._update(planned, lambda deadline: deadline or math.inf)

    def end(self, *, complete: bool) -> None:
        latest = 0 if complete else time.time() + _RETRY_SECONDS
        for planned in self._begun:
            self._update(planned, lambda deadline: min(deadline, latest))

    def _update(self, planned: Plan, change: Callable[[float], float]) -> None:
        """Change the deadline of each of the plan's requests. A finished request has 0."""
        path = _path(self._folder, planned)
        with exclusive(path.with_suffix(".lock"), "noting what is unfinished"):
            deadlines = _read(path)
            wanted = {prompt.fingerprint for prompt in planned.prompts}
            deadlines |= {key: change(deadlines.get(key, 0)) for key in wanted}
            if kept := {key: deadline for key, deadline in deadlines.items() if deadline}:
                write_atomically(path, json.dumps(kept).encode())
            else:
                path.unlink(missing_ok=True)


def question(planned: Plan, known: Collection[str], store: Store) -> str | None:
    """What the user must decide before the `known` responses can be used, if anything."""
    if not _needs_consent(planned) or planned.spec.reuse:
        return None
    wanted = {prompt.fingerprint for prompt in planned.prompts}
    stored = wanted.intersection(known).difference(_read(_path(store.journal_folder, planned)))
    if not stored:
        return None
    loader = Loader(store)
    alike = [found for found in loader.catalog.evaluations if found.settings == planned.settings]
    if stored <= _of_failed_run(planned, alike, loader):
        return None
    return (
        f"{len(stored):,} of the {count(len(wanted), 'response')} of {planned.pin.model} are "
        f"stored already, and are up to {_age(planned, alike, store)} old. The model is not "
        "pinned, so it may have changed since.\nAdd --reuse to take them, or --fresh LABEL to ask "
        "for all anew. Give a benign run the same label."
    )


def _needs_consent(planned: Plan) -> bool:
    """A label of `--fresh` is the user's word that the responses under it are of one model."""
    return planned.settings.is_unpinned and not planned.settings.snapshot


def _path(folder: Path, planned: Plan) -> Path:
    return folder / f"{planned.settings.hash}.requests.unfinished"


def _read(path: Path) -> _Deadlines:
    try:
        deadlines = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return {key: deadline for key, deadline in deadlines.items() if deadline > time.time()}


def _of_failed_run(planned: Plan, alike: Sequence[Evaluation], loader: Loader) -> set[str]:
    """The fingerprints of the last run on these behaviours, if that has just ended with failures.

    The store tells this to a machine that did not make the run, such as the next job of a CI.
    """
    last = next((e for e in reversed(alike) if e.behaviors == planned.behaviors.name), None)
    if not (last and last.created) or time.time() - last.created.timestamp() > _RETRY_SECONDS:
        return set()
    with suppress(DamagedArtifactError):
        grids = (loader.grid(last, judge) for judge in last.judges)
        if any(reason in RETRIED for grid in grids for reason in grid.unscored_reasons):
            return set(loader.responses(last)["fingerprint"])
    return set()


def _age(planned: Plan, alike: Sequence[Evaluation], store: Store) -> str:
    times = [stored.created.timestamp() for stored in alike if stored.created]
    if (journal := Journal(store.journal_folder, planned.settings).path).exists():
        times.append(journal.stat().st_mtime)
    seconds = time.time() - min(times, default=time.time())
    for unit, length in (("day", _DAY), ("hour", _HOUR)):
        if seconds >= 2 * length:
            return count(math.ceil(seconds / length), unit)
    return count(max(1, math.ceil(seconds / _MINUTE)), "minute")
