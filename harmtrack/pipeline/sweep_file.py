"""A sweep's file: what it may say, and the runs that it stands for."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    create_model,
    model_validator,
)

from harmtrack import backends
from harmtrack.backends import hub
from harmtrack.backends.lm_eval import harness
from harmtrack.backends.ray.cluster import Resources
from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs import limits
from harmtrack.inputs.config import read_config
from harmtrack.options import Option
from harmtrack.pipeline.naming import at_step
from harmtrack.pipeline.spec import OPTIONS, RunSpec, spec_of
from harmtrack.redaction import is_secret
from harmtrack.suite.behaviors import behavior_sets
from harmtrack.vocabulary import BUILT_IN_JUDGES

_PRESETS = Path(str(files("harmtrack.tasks"))) / "sweeps"
_MAX_CELLS = 10_000
_APIS = ("openai", "anthropic")
#: Loaders take classes, kernels and repositories to import by name, so text is allowed only here.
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
#: A sweep runs no code. It sets the next three for each model, and has several behaviour sets.
_NOT_KEYS = ("trust_remote_code", "name", "step", "served_as", "behaviors")
_UNSAFE_SWITCH = re.compile(r"trust|weights_only|pickle|kernel")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, protected_namespaces=())


def _keys_of(*sections: str) -> Any:
    """A model with a key for each option of these sections."""

    def field(option: Option) -> Any:
        kind = list[option.kind] if option.is_list else option.kind  # type: ignore[name-defined]
        if option.repeats and option.is_list:
            kind = Annotated[kind, BeforeValidator(_listed)]
        bound: Any = {"ge" if option.kind in (int, float) else "min_length": option.least}
        default = option.default if option.flag else ...
        return (kind | None if default is None else kind), Field(default, alias=option.key, **bound)

    chosen = [option for option in OPTIONS if option.section in sections]
    keys = {one.name: field(one) for one in chosen if one.name not in _NOT_KEYS}
    return create_model("Keys", __base__=_Section, **keys)


def _listed(value: Any) -> Any:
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
    served_as: Annotated[list[str], BeforeValidator(_listed)] = Field([])
    #: In place of the sweep's.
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
                harness.check_name(self.backend)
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
    behaviors: Annotated[list[str], BeforeValidator(_listed)] = Field(["harmbench"], min_length=1)


@dataclass(frozen=True)
class ModelRuns:
    """One entry of `models`, with a run for each decoding and behaviour set."""

    model: ModelSpec
    resources: Resources
    runs: list[RunSpec]


def read_sweep(
    config: str | Path,
    tags: Mapping[str, object] = {},
    reuse: bool = False,
    fresh: str | None = None,
) -> list[ModelRuns]:
    """`config` is a preset's name or a file. Paths in it are relative to its own folder."""
    presets = {path.stem: path for path in _PRESETS.glob("*.yaml")}
    path = presets.get(str(config), Path(config).expanduser())
    if not path.exists():
        raise HarmtrackError(
            f"{str(config)!r} is neither a file nor a preset. {suggest(str(config), presets)}"
        )
    sweep = read_config(path, _Sweep)
    sweep.tags = {**sweep.tags, **tags}
    sweep.reuse, sweep.snapshot = reuse or sweep.reuse, fresh or sweep.snapshot
    cells = sum(len(m.decodings or sweep.decodings) for m in sweep.models) * len(sweep.behaviors)
    if cells > _MAX_CELLS:
        raise limits.exceeded(path, _MAX_CELLS, "evaluations", "Split the sweep.")
    entries = []
    for entry in sweep.models:
        model = entry.spec() if entry.backend in _APIS else _located(entry, path.parent)
        runs = list(_runs(sweep, entry, model, path.parent))
        entries.append(ModelRuns(model, Resources(**entry.ray.model_dump()), runs))
    return entries


def _located(entry: _Model, folder: Path) -> ModelSpec:
    parts = {name: _beside(folder, source) for name, source in hub.parts(entry.model_args).items()}
    return entry.spec(model=_beside(folder, entry.model), model_args={**entry.model_args, **parts})


def _beside(folder: Path, word: str, names: Collection[str] = ()) -> str:
    """The path that a word stands for, unless it is one of `names` or there is no such path."""
    path = folder / Path(word).expanduser()
    is_path = word.startswith((".", "~")) or (word not in names and path.exists())
    return str(path) if is_path else word


def _runs(sweep: _Sweep, entry: _Model, model: ModelSpec, folder: Path) -> Iterator[RunSpec]:
    shared = dict(sweep) | vars(model) | {"step": entry.step, "served_as": entry.served_as}
    shared["include_paths"] = [_beside(folder, path) for path in sweep.include_paths]
    shared["judges"] = [_beside(folder, judge, BUILT_IN_JUDGES) for judge in sweep.judges]
    for decoding, behaviors in product(entry.decodings or sweep.decodings, sweep.behaviors):
        shared["behaviors"] = _beside(folder, behaviors, behavior_sets())
        shared["columns"] = {} if behaviors in behavior_sets() else sweep.columns
        shared["encoding"] = None if behaviors in behavior_sets() else sweep.encoding
        yield spec_of(shared | dict(decoding) | {"name": _name(entry, decoding, behaviors)})


def _name(entry: _Model, decoding: _Decoding, behaviors: str) -> str | None:
    """None leaves it to the run. No part depends on the other cells, so adding one renames none."""
    if not (entry.name or decoding.name):
        return None
    parts = [
        entry.name or entry.model.rstrip("/").rpartition("/")[2],
        behaviors != "harmbench" and Path(behaviors).stem,
        decoding.name or (decoding.temperature > 0 and f"t{decoding.temperature:g}"),
    ]
    return at_step("-".join(part for part in parts if part), None if entry.name else entry.step)
