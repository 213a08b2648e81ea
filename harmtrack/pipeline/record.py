"""Storing responses as an evaluation and naming it: the last step of both `run` and `import`."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from typing import Any

import pandas as pd

from harmtrack.analysis.loader import Loader
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.inputs.tables import validate
from harmtrack.judges.types import Judge
from harmtrack.pipeline.display import update_display
from harmtrack.pipeline.judge import (
    add_given_verdicts,
    add_verdicts,
    headline_of,
    judge_files,
    key_of,
)
from harmtrack.pipeline.spec import at_step
from harmtrack.redaction import redact
from harmtrack.store import Evaluation, Run, Store
from harmtrack.store.catalog import ALIAS, Catalog
from harmtrack.store.records import FURTHER_CONTENT, ORDINARY, RESPONSE, Circumstances, RunData
from harmtrack.store.settings import Settings, as_param, describe_differences, differences
from harmtrack.store.store import DamagedArtifactError
from harmtrack.vocabulary import GIVEN

logger = logging.getLogger(__name__)

_LONGEST_NAME = 150
_PACKAGES = ("harmtrack", "lm_eval", "mlflow", "pandera", "scipy", "torch", "transformers")
#: Two runs are the same if their framing, settings, template and these columns are all equal.
_CONTENT = ["behavior_key", "sample", "wording", "behavior_id", "category", "benign"]
_CONTENT += ["prompt", "response", "finish_reason"]


def record(
    store: Store,
    name: str,
    runs: Sequence[RunData],
    judges: Sequence[Judge],
    command: str | None = None,
    *,
    step: int | None = None,
    tags: Mapping[str, str] = {},
    files: Mapping[str, bytes] = {},
    circumstances: Circumstances = ORDINARY,
) -> Loader:
    """Store and judge whatever is new, and return a loader that sees the result.

    The name is written last, so that an interrupted command leaves no incomplete evaluation.
    """
    headline = GIVEN if "refusal" in runs[0].verdicts else headline_of(judges)
    runs = [_completed(data, judges) for data in runs]
    with store.writing() as catalog:
        check_evaluation_name(catalog, name, runs[0].settings, step)
        stored = [_store_run(store, catalog, name, data) for data in runs]
    for run, data in zip(stored, runs, strict=True):
        if data.changes_task is not None and data.changes_task != run.changes_task:
            store.set_changes_task(run, data.changes_task)
        if data.greedy_check and data.greedy_check != run.greedy_check:
            store.set_greedy_check(run, data.greedy_check)
        add_given_verdicts(store, run, data)
    add_verdicts(store, stored, judges, catalog.runs)
    with store.writing() as catalog:
        command = command and redact(command)
        _give_name(store, catalog, name, stored, headline, command, step, circumstances)
    loader = Loader(store)
    store.put_user_files(loader.find(name), {**files, **judge_files(judges)})
    update_display(loader, loader.find(name), tags)
    return loader


def check_evaluation_name(
    catalog: Catalog, name: str, settings: Settings, step: int | None
) -> None:
    """Refuse an invalid name, an alias, or a name in use with other settings or training step.

    A name may be reused with other behaviours, other framings or another `--fresh` label.
    """
    if not name.strip() or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise HarmtrackError(f"--name needs 1 to {_LONGEST_NAME} printable characters: {name!r}")
    if catalog.experiment and ALIAS + name in catalog.experiment.tags:
        raise HarmtrackError(f"{name!r} is an alias. Choose another --name, or remove the alias.")
    if (holder := catalog.holder(name)) is None:
        return
    if None not in (step, holder.step) and step != holder.step:
        raise HarmtrackError(
            f"The name {name!r} belongs to step {holder.step}. Give each checkpoint its own, as in "
            f"--name {at_step(name, step)}"
        )
    different = differences(holder.settings.params, settings.params)
    if different.keys() - {"snapshot"}:
        raise HarmtrackError(
            f"The name {name!r} belongs to an evaluation that differs in "
            f"{describe_differences(different)}. Choose another with --name."
        )


def _completed(data: RunData, judges: Sequence[Judge]) -> RunData:
    """The run with its table checked, and with the params that describe the table."""
    generations = validate(data.generations, "generations").reset_index(drop=True)
    keys = sorted(set(generations["behavior_key"]))
    params: dict[Any, str] = {
        **_package_versions(),
        **data.params,
        "framing": generations["framing"][0],
        "wordings": str(generations["wording"].nunique()),
        "n": str(len(keys)),
        "samples": str(generations["sample"].nunique()),
        "benign": str(generations["behavior_key"][generations["benign"]].nunique()),
        "data_hash": digest(keys),
        **{f"judge.{key_of(judge)}": judge.version for judge in judges},
    }
    if params["wordings"] == "1":
        params |= generations.loc[0, ["wording", "template"]].dropna().to_dict()
    if served := sorted(set(generations["served_model"].dropna())):
        params["served_models"] = json.dumps(served[:20])
    params = {key: as_param(value) for key, value in params.items()}
    return replace(data, params=params, generations=generations)


@cache
def _package_versions() -> dict[str, str]:
    return {f"version.{package}": version(package) for package in _PACKAGES}


def _store_run(store: Store, catalog: Catalog, name: str, data: RunData) -> Run:
    """Add a run, or return the stored run that has the same content."""
    filled = [name for name in FURTHER_CONTENT if data.generations[name].notna().any()]
    table = data.generations[_CONTENT + filled]
    for question, given in data.verdicts.items():
        # Evaluations share equal runs, so other verdicts on the same responses need another run.
        table = table.merge(
            given, on=["behavior_key", "wording", "sample"], suffixes=("", question)
        )
    rows = table.astype("string").fillna("").to_numpy().tolist()
    content = digest([data.settings.params, data.params.get("template"), sorted(map(digest, rows))])
    if (run := catalog.run_with(data.params["framing"], content)) is None:
        # The framing comes first, because MLflow's UI cuts off the end of a long name.
        run_name = f"{data.params['framing']}: {name}"
        return store.add_run(run_name, data.params, content, data.generations)
    try:
        stored_errors = _errors(store.generations(run))
    except DamagedArtifactError:
        logger.warning("The generations of run %s were damaged, and are written anew.", run.id)
    else:
        # The content hash omits errors. They decide what is scored, so changed ones are stored.
        if not data.tells_errors or _errors(data.generations) == stored_errors:
            return run
    store.put_generations(run, data.generations)
    return run


def _errors(generations: pd.DataFrame) -> set[tuple[object, ...]]:
    return set(generations[[*RESPONSE, "error"]].dropna().itertuples(index=False, name=None))


def _give_name(
    store: Store,
    catalog: Catalog,
    name: str,
    runs: Sequence[Run],
    judge: str,
    command: str | None,
    step: int | None,
    circumstances: Circumstances,
) -> None:
    """Add the evaluation of these runs under this name, or update it if it exists."""
    check_evaluation_name(catalog, name, runs[0].settings, step)
    holder, run_ids = catalog.holder(name), [run.id for run in runs]
    if holder and step is None:
        step = holder.step
    with_these_runs = [other for other in catalog.own if [r.id for r in other.runs] == run_ids]
    existing = next((other for other in with_these_runs if other.given_name == name), None)
    if existing:
        store.update_evaluation(existing, judge, command, step, circumstances)
    else:
        store.add_evaluation(name, runs, _shared_params(runs), judge, command, step, circumstances)
    if holder and holder is not existing:
        _say_superseded(holder, runs[0])
    for other in with_these_runs:
        if None not in (step, other.step) and step != other.step:
            logger.warning(
                f"{name} has the very responses of {other.name}. If a server now has other weights "
                "under the same name, give each step a --fresh label of its own."
            )


def _shared_params(runs: Sequence[Run]) -> dict[str, str]:
    first = runs[0].params
    shared = {k: v for k, v in first.items() if all(run.params.get(k) == v for run in runs)}
    return shared | {"framings": as_param(",".join(run.framing for run in runs))}


def _say_superseded(earlier: Evaluation, run: Run) -> None:
    kept = f"The earlier {earlier.name!r} is kept as {earlier.name}@{str(earlier.id)[:8]}"
    if earlier.has_set_of(run):
        logger.info(kept)
    else:
        logger.warning(
            f"The name {earlier.name!r} now means another set of behaviours "
            f"({run.params.get('behaviors')}, not {earlier.behaviors}), and `gate` and `compare` "
            f"will read that. Give each set a --name of its own. {kept}"
        )
