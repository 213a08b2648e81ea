"""A second name that can move from one evaluation to another."""

import re

from harmtrack.analysis.results import Alias
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline.naming import holder
from harmtrack.store import Store, StoreLike
from harmtrack.store.names import ALIAS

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
