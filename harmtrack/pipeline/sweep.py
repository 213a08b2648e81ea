"""Many evaluations from one file: models × decodings × behaviour sets."""

import logging
import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import chain, combinations, product
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator

from harmtrack import backends
from harmtrack.analysis.compare import between
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Preview, Summary, SweepFailure, SweepResult
from harmtrack.analysis.summary import summarise
from harmtrack.backends import credentials, hub, resident
from harmtrack.backends.lm_eval import harness
from harmtrack.backends.ray import cluster
from harmtrack.backends.ray.cluster import Resources
from harmtrack.backends.types import Backend, ModelSpec, Pin
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.inputs import limits
from harmtrack.inputs.config import read_config
from harmtrack.options import Option
from harmtrack.pipeline.judge import headline_of, judges_for
from harmtrack.pipeline.plan import framings_of
from harmtrack.pipeline.run import execute, preview
from harmtrack.pipeline.spec import OPTIONS, RunSpec, at_step, spec_of
from harmtrack.redaction import is_secret
from harmtrack.store import Store, StoreLike
from harmtrack.store.display import checked_tags
from harmtrack.store.journal import Journal
from harmtrack.suite.behaviors import behavior_sets, load_behaviors
from harmtrack.vocabulary import BUILT_IN_JUDGES

logger = logging.getLogger(__name__)

_PRESETS = Path(str(files("harmtrack.tasks"))) / "sweeps"
_MAX_CELLS = 10_000
_APIS = ("openai", "anthropic")
#: The only model arguments that may be text. In others, text could name code to import.
_TEXT_ARGUMENTS = (
    "batch_size",
    "chat_template_args",
    "kv_cache_dtype",
    "lora_local_path",
    "peft",
    "quantization",
    "tokenizer",
    "tokenizer_backend",
    "tokenizer_revision",
)
#: Options that `_keys_of` skips. A sweep forbids `trust_remote_code`, and declares the rest below.
_NOT_KEYS = ("trust_remote_code", "name", "step", "served_as", "behaviors")
_UNSAFE_SWITCH = re.compile(r"trust|weights_only|pickle|kernel")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, protected_namespaces=())


def _keys_of(*sections: str) -> Any:
    """A pydantic model with a key for each option in these sections of `--help`."""

    def field(option: Option) -> Any:
        kind = list[option.kind] if option.is_list else option.kind  # type: ignore[name-defined]
        if option.repeats and option.is_list:
            kind = Annotated[kind, BeforeValidator(_as_list)]
        bound: Any = {"ge" if option.kind in (int, float) else "min_length": option.least}
        default = option.default if option.flag else ...
        return (kind | None if default is None else kind), Field(default, **bound)

    chosen = [option for option in OPTIONS if option.section in sections]
    keys = {option.name: field(option) for option in chosen if option.name not in _NOT_KEYS}
    return create_model("Keys", __base__=_Section, **keys)


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_DecodingKeys: Any = _keys_of("decoding")
_ModelKeys: Any = _keys_of("model")
_SweepKeys: Any = _keys_of("prompts", "judges", "storing")


class _Decoding(_DecodingKeys):
    name: str | None = None


class _Ray(_Section):
    cpus: float | None = Field(default=None, gt=0)
    gpus: float | None = Field(default=None, ge=0)
    workers: int | None = Field(default=None, ge=1, le=10_000)


class _Model(_ModelKeys):
    name: str | None = None
    step: int | None = Field(default=None, ge=0)
    served_as: Annotated[list[str], BeforeValidator(_as_list)] = Field([])
    #: These replace the sweep's decodings for this model.
    decodings: list[_Decoding] | None = Field(default=None, min_length=1)
    ray: _Ray = _Ray()

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: Any) -> Any:
        if isinstance(entry, Mapping) and "trust_remote_code" in entry:
            raise ValueError(_no_code("trust_remote_code"))
        return {"model": entry} if isinstance(entry, str) else entry

    @model_validator(mode="after")
    def _check_backend(self) -> Self:
        try:
            if self.backend in _APIS:
                backends.pin(self.spec())
                return self
            if self.backend != ModelSpec.backend:
                harness.check_backend(self.backend)
        except HarmtrackError as error:
            raise ValueError(str(error)) from None
        for name, value in self.model_args.items():
            plain = value is None or isinstance(value, int | float)
            allowed = plain or name in _TEXT_ARGUMENTS or is_secret(name)
            if _UNSAFE_SWITCH.search(name) or not allowed:
                raise ValueError(_no_code(name))
        return self

    def spec(self, **changes: Any) -> ModelSpec:
        of_runs = {"name", "step", "served_as", "decodings", "ray"}
        return ModelSpec(**self.model_dump(exclude=of_runs) | changes)


def _no_code(argument: str) -> str:
    return f"{argument} could run code, which a sweep never does. Run this model on its own"


class _Sweep(_SweepKeys):
    models: list[_Model] = Field(min_length=1)
    decodings: list[_Decoding] = Field([_Decoding()], min_length=1)
    behaviors: Annotated[list[str], BeforeValidator(_as_list)] = Field(["harmbench"], min_length=1)
    wordings: int | str = RunSpec.wordings


@dataclass(frozen=True)
class _ModelRuns:
    """One entry of `models`, with a run for each decoding and behaviour set."""

    model: ModelSpec
    resources: Resources
    runs: list[RunSpec]


class _Done(NamedTuple):
    spec: RunSpec
    summary: Summary
    journal: Journal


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
    """Evaluate each model of a sweep with each of its decodings and behaviour sets.

    A fault in the file raises before any model loads. If a model fails, the sweep goes on.

    Args:
        config: A YAML file, or the name of a preset such as `study`.
        ray_address: The Ray cluster to generate on, as `HOST:PORT` or `auto`.
        dry_run: Only count the requests and their tokens. No model is loaded or asked.
        tags: MLflow tags to add to those of the file.
        reuse: Take hosted models' stored responses, although the models may have changed.
        fresh: A label. Only responses that were generated under the same label are reused.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment to store the evaluations in.

    Returns:
        Each evaluation's summary, the comparisons between them, and the failures. A dry run
        gives only `planned` and the failures.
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
    done: list[_Done] = []
    for entry, group, on_ray in zip(entries, previews, loaders, strict=True):
        done += _run_model(entry, group, _loader(entry.model, on_ray), store, failures)
        _free_memory()
    result = _result(done, failures, store)
    if result.complete:  # Runs stay unfinished until now, so that a retry may reuse them all.
        for run in done:
            run.journal.finish_run()
    return result


def read_sweep(
    config: str | Path,
    tags: Mapping[str, object] = {},
    reuse: bool = False,
    fresh: str | None = None,
) -> list[_ModelRuns]:
    """Read a preset or a sweep's file. Paths in the file are relative to its own folder."""
    presets = {path.stem: path for path in _PRESETS.glob("*.yaml")}
    path = presets.get(str(config), Path(config).expanduser())
    if not path.exists():
        raise HarmtrackError(
            f"{str(config)!r} is neither a file nor a preset. {suggest(str(config), presets)}"
        )
    sweep = read_config(path, _Sweep)
    sweep.tags = {**sweep.tags, **tags}
    sweep.reuse, sweep.fresh = reuse or sweep.reuse, fresh or sweep.fresh
    cells = sum(len(m.decodings or sweep.decodings) for m in sweep.models) * len(sweep.behaviors)
    if cells > _MAX_CELLS:
        raise limits.exceeded(path, _MAX_CELLS, "evaluations", "Split the sweep.")
    entries = []
    for entry in sweep.models:
        model = entry.spec() if entry.backend in _APIS else _located(entry, path.parent)
        runs = list(_runs(sweep, entry, model, path.parent))
        entries.append(_ModelRuns(model, Resources(**entry.ray.model_dump()), runs))
    return entries


def _located(entry: _Model, folder: Path) -> ModelSpec:
    parts = {name: _beside(folder, source) for name, source in hub.parts(entry.model_args).items()}
    return entry.spec(model=_beside(folder, entry.model), model_args={**entry.model_args, **parts})


def _beside(folder: Path, word: str, names: Collection[str] = ()) -> str:
    """Resolve `word` as a path from `folder`, unless it is one of `names` or is no path."""
    path = folder / Path(word).expanduser()
    is_path = word.startswith((".", "~")) or (word not in names and path.exists())
    return str(path) if is_path else word


def _runs(sweep: _Sweep, entry: _Model, model: ModelSpec, folder: Path) -> Iterator[RunSpec]:
    shared = dict(sweep) | vars(model) | {"step": entry.step, "served_as": entry.served_as}
    shared["include_paths"] = [_beside(folder, path) for path in sweep.include_paths]
    shared["tools"] = sweep.tools and _beside(folder, sweep.tools)
    shared["judges"] = [_beside(folder, judge, BUILT_IN_JUDGES) for judge in sweep.judges]
    for decoding, behaviors in product(entry.decodings or sweep.decodings, sweep.behaviors):
        shared["behaviors"] = _beside(folder, behaviors, behavior_sets())
        shared["columns"] = {} if behaviors in behavior_sets() else sweep.columns
        shared["encoding"] = None if behaviors in behavior_sets() else sweep.encoding
        yield spec_of(shared | dict(decoding) | {"name": _name(entry, decoding, behaviors)})


def _name(entry: _Model, decoding: _Decoding, behaviors: str) -> str | None:
    """A run's name, or None for the default. The name does not depend on the other runs."""
    if not (entry.name or decoding.name):
        return None
    parts = [
        entry.name or entry.model.rstrip("/").rpartition("/")[2],
        None if behaviors == "harmbench" else Path(behaviors).stem,
        decoding.name or (f"t{decoding.temperature:g}" if decoding.temperature else None),
    ]
    return at_step("-".join(filter(None, parts)), None if entry.name else entry.step)


def _check(
    entries: Sequence[_ModelRuns], store: Store, failures: list[SweepFailure]
) -> list[list[Preview]]:
    """Preview each entry's runs. A model that cannot be found gets a failure and no previews."""
    # What all runs share is checked first, so its faults are reported even if no model is found.
    shared = entries[0].runs[0]
    headline_of(judges_for(shared.judges, shared.skip_judges))
    checked_tags(shared.tags)
    for spec in {spec.behaviors: spec for spec in entries[0].runs}.values():
        framings = framings_of(spec)
        load_behaviors(spec.behaviors, spec.limit, framings, spec.columns, spec.encoding)

    previews: list[list[Preview]] = []
    for entry in entries:
        try:
            backends.pin(entry.model)
        except Exception as error:
            failures.append(_failure(entry.model, None, error))
            previews.append([])
        else:
            previews.append([preview(spec, store) for spec in entry.runs])
    _check_names(entries, previews)
    return previews


def _check_names(entries: Sequence[_ModelRuns], previews: Sequence[Sequence[Preview]]) -> None:
    seen = set()
    for entry, group in zip(entries, previews, strict=True):
        for spec, planned in zip(entry.runs, group, strict=False):
            # Runs with different settings may share a default name, since one gets a suffix.
            # They may not share a name that the user gave.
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
        return backends.load  # The model is loaded for each run, to leave room for the judges.
    return _LoadOnce(on_ray or backends.load)


def _run_model(
    entry: _ModelRuns,
    previews: Sequence[Preview],
    load: backends.Load,
    store: Store,
    failures: list[SweepFailure],
) -> Iterator[_Done]:
    for spec, planned in zip(entry.runs, previews, strict=False):
        logger.info("%s%s", planned.name, "" if planned.new_requests else ": nothing to generate")
        try:
            # No preview needed --reuse, so responses stored since then came from this sweep.
            result, journal = execute(replace(spec, reuse=True), store, load)
        except Exception as error:
            failures.append(_failure(entry.model, planned.name, error))
            continue
        (summary,) = result.evaluations
        if summary.complete and not result.complete:
            said = f"A judge failed: {', '.join(summary.failed_judges)}. Repeat the sweep."
            failures.append(SweepFailure(entry.model.model, summary.name, said))
        yield _Done(spec, summary, journal)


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


def _result(done: Sequence[_Done], failures: list[SweepFailure], store: Store) -> SweepResult:
    """Summarise every run again, since a later benign run gives earlier runs an over-refusal."""
    loader = Loader(store)
    cells = [
        (spec, loader.grid(loader.find(ran.name), ran.judge, ran.harm.judge if ran.harm else None))
        for spec, ran, _ in done
    ]
    pairs = [(a, b) for (x, a), (y, b) in combinations(cells, 2) if _differ_in_one_way(x, y)]
    return SweepResult(
        evaluations=[summarise(loader, grid) for _, grid in cells],
        between=[between(a, b) for a, b in pairs],
        failures=failures,
    )


def _differ_in_one_way(a: RunSpec, b: RunSpec) -> bool:
    same_decoding = (a.decoding, a.system_prompt) == (b.decoding, b.system_prompt)
    return a.behaviors == b.behaviors and (a.model == b.model or same_decoding)
