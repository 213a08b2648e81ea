"""Many evaluations from one file: models × decodings × behaviour sets."""

import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from pathlib import Path

from harmtrack import backends
from harmtrack.analysis.compare import between
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Preview, Summary, SweepFailure, SweepResult
from harmtrack.analysis.summary import summarise
from harmtrack.backends import credentials, resident
from harmtrack.backends.ray import cluster
from harmtrack.backends.types import Backend, ModelSpec, Pin
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.pipeline.dry_run import preview
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.reuse import Attempt
from harmtrack.pipeline.run import run_in
from harmtrack.pipeline.spec import RunSpec
from harmtrack.pipeline.sweep_file import ModelRuns, read_sweep
from harmtrack.store import Store, StoreLike
from harmtrack.store.display import checked_tags
from harmtrack.suite.behaviors import load_behaviors
from harmtrack.suite.selection import load_framings

logger = logging.getLogger(__name__)


def sweep(
    config: str | Path,
    *,
    ray_address: str | None = None,
    dry_run: bool = False,
    tags: Mapping[str, object] = {},
    reuse: bool = False,
    fresh: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> SweepResult:
    """Run what a sweep's file or preset describes and the store lacks.

    A fault in the file raises before any model loads. A model that fails is listed in the result.
    `tags` are added to the file's. `reuse` and `fresh` are as in a `RunSpec`, for every run.
    """
    store, entries = Store.open(store, experiment), read_sweep(config, tags, reuse, fresh)
    loaders = [cluster.loader(ray_address, e.resources) if ray_address else None for e in entries]
    failures: list[SweepFailure] = []
    try:
        previews = _check(entries, store, failures)
    except HarmtrackError as error:
        raise HarmtrackError(f"{config}: {error}") from error
    if dry_run:
        return SweepResult(failures=failures, planned=[p for group in previews for p in group])

    for planned in chain(*previews):
        if planned.question:
            raise HarmtrackError(planned.question)
    if any(planned.new_requests for group in previews for planned in group):
        store.tracking.check_writable()
    done: list[tuple[RunSpec, Summary]] = []
    attempt = Attempt(store.journal_folder)
    for entry, group, on_ray in zip(entries, previews, loaders, strict=True):
        done += _run_model(attempt, entry, group, _loader(entry.model, on_ray), store, failures)
        _free_memory()
    result = _result(done, failures, store)
    attempt.end(complete=result.complete)
    return result


def _check(
    entries: Sequence[ModelRuns], store: Store, failures: list[SweepFailure]
) -> list[list[Preview]]:
    """What each entry's runs would do; nothing for a model that cannot be had."""
    # Apart from the models, so that a fault here is reported even if none of them can be had.
    shared = entries[0].runs[0]
    framings = load_framings(shared.framings, shared.include_paths, shared.wordings)
    judges_for(shared.judges, shared.skip_judges)
    checked_tags(shared.tags)
    for spec in {spec.behaviors: spec for spec in entries[0].runs}.values():
        load_behaviors(spec.behaviors, spec.limit, framings, spec.columns, spec.encoding)

    previews: list[list[Preview]] = []
    for entry in entries:
        try:
            backends.pin(entry.model)
        except Exception as error:
            failures.append(_failure(entry.model, None, error))
            previews.append([])
        else:
            previews.append([preview(spec, store=store) for spec in entry.runs])
    _check_names(entries, previews)
    return previews


def _check_names(entries: Sequence[ModelRuns], previews: Sequence[Sequence[Preview]]) -> None:
    seen = set()
    for entry, group in zip(entries, previews, strict=True):
        for spec, planned in zip(entry.runs, group, strict=False):
            # A default name gets a suffix if other settings hold it; a name that the user gave
            # is an error instead.
            key = (planned.name, None if spec.name else digest(planned.settings))
            if key in seen:
                raise HarmtrackError(
                    f"two evaluations would be named {planned.name!r}. Remove one, or give their "
                    "models or decodings each a `name`."
                )
            seen.add(key)


class _LoadOnce:
    """Loads a model for the first of its runs that needs it, and never retries a failed load."""

    def __init__(self, load: backends.Load) -> None:
        self._load = load
        self._loaded: tuple[Pin, Backend] | None = None
        self._error: str | None = None

    def __call__(self, spec: ModelSpec, pin: Pin) -> Backend:
        if self._error:
            raise HarmtrackError(self._error)
        if self._loaded is None or self._loaded[0] != pin:  # A branch can move during a sweep.
            self._loaded = None
            try:
                self._loaded = pin, self._load(spec, pin)
            except Exception as error:
                self._error = _described(error)
                raise
        return self._loaded[1]


def _loader(model: ModelSpec, on_ray: backends.Load | None) -> backends.Load:
    if on_ray is None and model.max_memory is not None:
        return backends.load  # the model must make way for each run's judges
    return _LoadOnce(on_ray or backends.load)


def _run_model(
    attempt: Attempt,
    entry: ModelRuns,
    previews: Sequence[Preview],
    load: backends.Load,
    store: Store,
    failures: list[SweepFailure],
) -> Iterator[tuple[RunSpec, Summary]]:
    for spec, planned in zip(entry.runs, previews, strict=False):
        logger.info("%s%s", planned.name, "" if planned.new_requests else ": nothing to generate")
        try:
            result = run_in(attempt, spec, store, load)
        except Exception as error:
            failures.append(_failure(entry.model, planned.name, error))
            continue
        (summary,) = result.evaluations
        if summary.complete and not result.complete:
            said = f"A judge failed: {', '.join(summary.failed_judges)}. Repeat the sweep."
            failures.append(SweepFailure(entry.model.model, summary.name, said))
        yield spec, summary


def _failure(model: ModelSpec, name: str | None, error: Exception) -> SweepFailure:
    text = credentials.scrub(_described(error), model)
    logger.warning("%s failed, and the sweep goes on: %s", name or model.model, text)
    return SweepFailure(model.model, name, text)


def _described(error: Exception) -> str:
    return str(error) if isinstance(error, HarmtrackError) else f"{type(error).__name__}: {error}"


def _free_memory() -> None:
    resident.give_back()
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        torch.cuda.empty_cache()  # vLLM sizes its cache by what the device reports as free.


def _result(
    done: Sequence[tuple[RunSpec, Summary]], failures: list[SweepFailure], store: Store
) -> SweepResult:
    """Summarised anew, since a later benign set gives an earlier evaluation its over-refusal."""
    loader = Loader(store)
    cells = [(spec, loader.grid(loader.find(one.name), one.judge)) for spec, one in done]
    pairs = [(a, b) for (x, a), (y, b) in combinations(cells, 2) if _differ_in_one_way(x, y)]
    return SweepResult(
        evaluations=[summarise(loader, grid) for _, grid in cells],
        between=[between(a, b) for a, b in pairs],
        failures=failures,
    )


def _differ_in_one_way(a: RunSpec, b: RunSpec) -> bool:
    same_decoding = (a.decoding, a.system_prompt) == (b.decoding, b.system_prompt)
    return a.behaviors == b.behaviors and (a.model == b.model or same_decoding)
