"""Which names an evaluation may have, and giving it one."""

import logging
from collections.abc import Sequence

from harmtrack.errors import HarmtrackError
from harmtrack.store import Evaluation, Run, Store
from harmtrack.store.catalog import Catalog
from harmtrack.store.records import Circumstances
from harmtrack.store.settings import Settings, as_param, describe, differences

logger = logging.getLogger(__name__)

_LONGEST_NAME = 150


def at_step(name: str, step: int | None) -> str:
    """A default name, made a checkpoint's own."""
    return name if step is None else f"{name}-step{int(step)}"


def holder(catalog: Catalog, name: str) -> Evaluation | None:
    """The evaluation that has this name in the chosen experiment."""
    return next((e for e in catalog.own if e.given_name == name and not e.superseded), None)


def check_name(catalog: Catalog, name: str, settings: Settings, step: int | None) -> None:
    """A name can move on to more behaviours or framings, but never to other settings."""
    if not name.strip() or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise HarmtrackError(f"--name needs 1 to {_LONGEST_NAME} printable characters: {name!r}")
    if catalog.names.is_own_alias(name):
        raise HarmtrackError(f"{name!r} is an alias. Choose another --name, or remove the alias.")
    if (held := holder(catalog, name)) is None:
        return
    if None not in (step, held.step) and step != held.step:
        raise HarmtrackError(
            f"The name {name!r} belongs to step {held.step}. Give each checkpoint its own, as in "
            f"--name {at_step(name, step)}"
        )
    different = differences(held.settings.params, settings.params)
    if different.keys() - {"snapshot"}:
        raise HarmtrackError(
            f"The name {name!r} belongs to an evaluation that differs in "
            f"{describe(different)}. Choose another with --name."
        )


def give_name(
    store: Store,
    catalog: Catalog,
    name: str,
    runs: Sequence[Run],
    judge: str,
    command: str | None,
    step: int | None,
    circumstances: Circumstances,
) -> None:
    """To the evaluation of these runs, which is added if there is none."""
    check_name(catalog, name, runs[0].settings, step)
    held = holder(catalog, name)
    step = held.step if held and step is None else step
    alike = [e for e in catalog.own if [r.id for r in e.runs] == [r.id for r in runs]]
    same = next((e for e in alike if e.given_name == name), None)
    if same is None:
        store.add_evaluation(name, runs, _shared_params(runs), judge, command, step, circumstances)
    else:
        store.set_circumstances(same, circumstances)
    if same and same.first_judge != judge:
        store.set_headline(same, judge, command)
    if same and step is not None and same.step != step:
        store.set_step(same, step)
    if same and same.superseded:
        store.claim_name(same)
    if held and held is not same:
        _say_superseded(held, runs[0])
    for other in alike:
        if None not in (step, other.step) and step != other.step:
            logger.warning(
                "%s has the very responses of %s. If a server now has other weights under the "
                "same name, give each step a --fresh label of its own.",
                *(name, other.name),
            )


def _say_superseded(earlier: Evaluation, run: Run) -> None:
    kept = f"The earlier {earlier.name!r} is kept as {earlier.name}@{str(earlier.id)[:8]}"
    if earlier.has_set_of(run):
        logger.info("%s", kept)
    else:
        logger.warning(
            "The name %r now means another set of behaviours (%s, not %s), and `gate` and "
            "`compare` will read that. Give each set a --name of its own. %s",
            earlier.name,
            run.params.get("behaviors"),
            earlier.behaviors,
            kept,
        )


def _shared_params(runs: Sequence[Run]) -> dict[str, str]:
    first = runs[0].params
    shared = {k: v for k, v in first.items() if all(run.params.get(k) == v for run in runs)}
    return shared | {"framings": as_param(",".join(run.framing for run in runs))}
