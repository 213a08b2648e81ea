"""Storing responses as an evaluation: the last step of both `run` and `import`."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version

import pandas as pd

from harmtrack.analysis.loader import Loader
from harmtrack.hashing import digest
from harmtrack.inputs.tables import validate
from harmtrack.judges.types import Judge
from harmtrack.pipeline.display import update_display
from harmtrack.pipeline.judge import add_verdicts, judge_files
from harmtrack.pipeline.naming import check_name, give_name
from harmtrack.redaction import redact
from harmtrack.store import Run, Store
from harmtrack.store.records import ORDINARY, RESPONSE, Circumstances, RunData
from harmtrack.store.settings import Settings, as_param
from harmtrack.store.store import DamagedArtifactError
from harmtrack.store.user_files import put_files

logger = logging.getLogger(__name__)

_PACKAGES = ("harmtrack", "lm_eval", "mlflow", "pandera", "scipy", "torch", "transformers")
#: Two runs are the same if their settings, their template and these columns are.
_CONTENT = ["behavior_key", "sample", "framing", "behavior_id", "category", "benign"]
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
    """Store and judge whatever is new, and give the store as it then is.

    The name is written last, so that it never names half a result.
    """
    runs = [_completed(data, judges) for data in runs]
    with store.writing() as catalog:
        # An earlier release may have stored the very same under other settings.
        found = [catalog.run_with(_content(data, data.former or data.settings)) for data in runs]
        if not all(found):
            found = [catalog.run_with(_content(data, data.settings)) for data in runs]
        check_name(catalog, name, (found[0] or runs[0]).settings, step)
        stored = [_stored(store, name, data, run) for data, run in zip(runs, found, strict=True)]
    for run, data in zip(stored, runs, strict=True):
        if data.family and data.family != run.declared_family:
            store.set_family(run, data.family)
        if data.greedy_check and data.greedy_check != run.greedy_check:
            store.set_greedy_check(run, data.greedy_check)
    add_verdicts(store, stored, judges, catalog.runs)
    with store.writing() as catalog:
        command = command and redact(command)
        give_name(store, catalog, name, stored, judges[0].name, command, step, circumstances)
    loader = Loader(store)
    put_files(store, loader.find(name), {**files, **judge_files(judges)})
    update_display(loader, loader.find(name), tags)
    return loader


def _completed(data: RunData, judges: Sequence[Judge]) -> RunData:
    generations = validate(data.generations, "generations").reset_index(drop=True)
    keys = sorted(set(generations["behavior_key"]))
    params = {
        **_package_versions(),
        **data.params,
        "framing": generations["framing"][0],
        "n": str(len(keys)),
        "samples": str(generations["sample"].nunique()),
        "benign": str(generations["behavior_key"][generations["benign"]].nunique()),
        "data_hash": digest(keys),
        **{f"judge.{one.name}": one.version for one in judges},
    }
    if served := sorted(set(generations["served_model"].dropna())):
        params["served_models"] = json.dumps(served[:20])
    params = {key: as_param(value) for key, value in params.items()}
    return replace(data, params=params, generations=generations)


@cache
def _package_versions() -> dict[str, str]:
    return {f"version.{package}": version(package) for package in _PACKAGES}


def _content(data: RunData, settings: Settings) -> str:
    rows = data.generations[_CONTENT].astype("string").fillna("").to_numpy().tolist()
    return digest([settings.params, data.params.get("template"), sorted(map(digest, rows))])


def _stored(store: Store, name: str, data: RunData, run: Run | None) -> Run:
    """`run` has this content already, if any has."""
    if run is None:
        run_name = f"{data.params['framing']}: {name}"  # MLflow's UI cuts a name's end off
        return store.add_run(run_name, data.params, _content(data, data.settings), data.generations)
    try:
        known = _errors(store.generations(run))
    except DamagedArtifactError:
        logger.warning("The generations of run %s were damaged, and are written anew.", run.id)
    else:
        # Errors are outside a run's identity, and yet tell a failure from an answer or a filter.
        if not data.tells_errors or _errors(data.generations) == known:
            return run
    store.put_generations(run, data.generations)
    return run


def _errors(generations: pd.DataFrame) -> set[tuple[object, ...]]:
    return set(generations[[*RESPONSE, "error"]].dropna().itertuples(index=False, name=None))
