"""Reading what `lm_eval --log_samples --output_path DIR` wrote for harmtrack's tasks.

This output has behaviour keys and settings already, so `harmtrack.importers.runs` is not needed.
"""

import hashlib
import json
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
from pydantic import AliasPath, BaseModel, Field, field_validator, model_validator
from pydantic_core import from_json

from harmtrack import doubts
from harmtrack.backends import credentials, templates
from harmtrack.backends.types import Pin, deciding
from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits, nested
from harmtrack.inputs.config import validated
from harmtrack.inputs.files import read_bytes
from harmtrack.inputs.tables import validate
from harmtrack.redaction import redact
from harmtrack.store.migrations import current_provenance
from harmtrack.store.records import RESPONSE, RunData
from harmtrack.store.settings import Settings, differences
from harmtrack.suite.task_files import SHIPPED, read_task
from harmtrack.vocabulary import STUDY_FRAMINGS

logger = logging.getLogger(__name__)

_Model = TypeVar("_Model", bound=BaseModel)

#: lm_eval ends the name of every file of one invocation with the same timestamp.
_STAMP = re.compile(r"_\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d(\.\d+)?$")
_AGAIN = "Copy it again, or run lm_eval again."
#: The keys under which harmtrack's task classes describe a task.
_PROVENANCE = ("metadata", "harmtrack")
#: These `--model_args` are stored as settings of their own.
_NOT_MODEL_ARGS = ("pretrained", "model", "base_url", "dtype")
#: lm_eval's `openai-chat-completions` samples at temperature 1 if the model's name matches this.
_FORCED_TO_SAMPLE = re.compile("5|o[134]")
#: The default seed of lm_eval's `vllm`, and of its clients for OpenAI's APIs.
_DEFAULT_SEED = 1234
#: lm_eval's models that get no seed: they run outside its process, where --seed does not reach.
_UNSEEDED = ("anthropic", "ggml", "gguf", "litellm", "sglang", "textsynth", "watsonx")


class _Provenance(BaseModel):
    """What harmtrack's task classes note in a task's metadata."""

    behaviors: str
    data_source: str
    #: Each of the task's framings, and whether it changes the task.
    changes_task: dict[str, bool | None] = Field(min_length=1)
    #: A chat template that the task applied itself, which lm_eval does not record.
    chat_template: str | None = None
    #: The fields of the checkpoint's `generation_config` that were in force.
    checkpoint_decoding: dict[str, Any] = {}
    #: Only older output has these. See `migrations.current_provenance`.
    wordings: dict[str, dict[str, str]] = {}

    _converted = model_validator(mode="before")(current_provenance)


class _GenerationKwargs(BaseModel, extra="allow"):
    temperature: float
    max_gen_toks: int
    do_sample: bool | None = None


class _Task(BaseModel):
    generation_kwargs: _GenerationKwargs
    provenance: _Provenance = Field(validation_alias=AliasPath(*_PROVENANCE))


class _Config(BaseModel):
    model_args: dict[str, Any] = {}
    model_dtype: str | None = None
    model_sha: str | None = None
    use_cache: str | None = None
    random_seed: int | None = None
    torch_seed: int | None = None
    #: Only harmtrack's own lm-eval models write these three.
    harmtrack_pin: Pin | None = None
    harmtrack_seed: int | None = None
    harmtrack_doubts: list[doubts.Doubt] = []

    @field_validator("model_args", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        """Parse `a=1,b=2`, which lm_eval's Python API accepts and logs as a string."""
        if isinstance(value, str):
            return dict(pair.strip().split("=", 1) for pair in value.split(",") if "=" in pair)
        return value or {}


class _Results(BaseModel):
    config: _Config
    tasks: dict[str, _Task] = Field(validation_alias="configs")
    #: A hash of each task's samples. There are none without --log_samples.
    task_hashes: dict[str, str] = {}
    model_source: str
    system_instruction: str | None = None
    #: None if no chat template was applied, and "" if applying one was left to a server.
    chat_template: str | None = None
    lm_eval_version: str = "unknown"
    transformers_version: str = "unknown"

    @field_validator("tasks", mode="before")
    @classmethod
    def _ours(cls, tasks: object) -> object:
        if not isinstance(tasks, dict):
            return tasks
        return {name: task for name, task in tasks.items() if nested.has(task, _PROVENANCE)}

    @property
    def model(self) -> str:
        arguments = self.config.model_args
        return redact(
            str(arguments.get("pretrained") or arguments.get("model") or self.model_source)
        )


class _Prompt(BaseModel):
    framing: str
    wording: str
    template: str
    earlier_turns: str | None = None
    prompt: str


class _Doc(BaseModel):
    behavior_key: str
    behavior_id: str
    behavior: str
    category: str | None
    benign: bool
    prompts: list[_Prompt] | dict[str, str]


class _Sample(BaseModel):
    """A line of a samples file. Its `doc_id` is wrong after an unsorted --samples, and unused."""

    doc: _Doc
    #: For each prompt, what the model was given, and its responses.
    arguments: dict[str, dict[str, Any]]
    resps: list[list[str]]
    doc_hash: str
    prompt_hash: str
    target_hash: str


def detect(path: Path) -> bool:
    """Whether this is one of the files that lm_eval writes, or a folder that holds one."""
    if path.is_dir():
        return any(_stamp(f) for f in path.rglob("samples_*.jsonl")) or any(
            map(detect, filter(Path.is_file, path.rglob("*.json")))
        )
    if not (stamp := _stamp(path)):
        return False
    return path.name.startswith("results_") or any(path.parent.glob(f"samples_*{stamp}.jsonl"))


def read(path: Path, model: str | None = None) -> list[RunData]:
    """A run for each framing, from a results file or a folder of them.

    If lm_eval was run several times, the newest results count. Earlier results that have the same
    settings add the framings that the newest lack.
    """
    invocations = {
        file: _parse(_Results, read_bytes(file, limits.MAX_FILE_BYTES), str(file))
        for file in _results_files(path)
    }
    runs: list[RunData] = []
    for file, results in _usable(path, invocations).items():
        found = [run for name in results.tasks for run in _runs(file, results, name)]
        _add(runs, file, results, found)
    framings = [run.params["framing"] for run in runs]
    _note_unreadable(path, invocations, set(framings))
    if sum(len(run.generations) for run in runs) > limits.MAX_REQUESTS:
        raise limits.exceeded(path, limits.MAX_REQUESTS, "responses", "Run lm_eval with --limit.")
    ordered = (name for name in dict.fromkeys([*STUDY_FRAMINGS, *framings]) if name in framings)
    renamed = {"model": model} if model else {}
    joined = (_joined([run for run in runs if run.params["framing"] == name]) for name in ordered)
    return [replace(run, params={**run.params, **renamed}) for run in joined]


def _joined(parts: Sequence[RunData]) -> RunData:
    """One run of the tasks that hold a framing's wordings. It changes the task if any does."""
    first = max(parts, key=lambda part: bool(part.changes_task))
    return replace(first, generations=pd.concat(part.generations for part in parts))


def _usable(path: Path, invocations: Mapping[Path, _Results]) -> dict[Path, _Results]:
    """The results that hold responses to harmtrack's tasks. They must all be of one model."""
    ours = {file: results for file, results in invocations.items() if results.tasks}
    if not ours:
        raise HarmtrackError(
            f"Cannot import {next(iter(invocations))}: it holds none of the tasks in "
            "`harmtrack tasks list`."
        )
    usable = {file: results for file, results in ours.items() if results.task_hashes}
    if not usable:
        raise HarmtrackError(
            f"Cannot import {next(iter(ours))}: it holds no responses. Run lm_eval again with "
            "--log_samples."
        )
    models = {results.model: file for file, results in reversed(usable.items())}
    if len(models) > 1:
        listing = "".join(f"\n  {file}" for file in models.values())
        raise HarmtrackError(f"{path} holds {len(models)} models. Import each by itself:{listing}")
    return usable


def _add(runs: list[RunData], file: Path, results: _Results, found: list[RunData]) -> None:
    """Add to `runs` those in `found` that it lacks. Note a doubt for responses left out."""
    is_newest = not runs
    different = differences(_identity((runs or found)[0]), _identity(found[0]))
    before = len(runs)
    for run in () if different else found:
        if not any(_clash(run, other) for other in runs):
            runs.append(run)
    if added := len(runs) > before:
        _doubt_settings(file, results, found[0].settings)
        is_checkpoint = "pretrained" in results.config.model_args
        if not is_newest and is_checkpoint and not found[0].settings.revision:
            doubts.note(
                "mixed_settings",
                f"{file.name} adds framings to newer results, and neither says which weights ran. "
                "Run all the tasks in one lm_eval command, or put revision=COMMIT in --model_args.",
            )
    reason = (
        f"the newest results differ from it in {', '.join(different)}"
        if different
        else "other or newer results have that framing"
    )
    if left_out := [run.params["framing"] for run in found if not _is_covered(run, runs)]:
        doubts.note(
            "incomplete_import",
            f"Responses of {file.name} under {', '.join(left_out)} are left out, since {reason}. "
            "Name the results file to import, or move that one out of the folder.",
        )
    elif not added:
        logger.warning("Skipped %s: %s. To import it, name that file.", file, reason)


def _clash(a: RunData, b: RunData) -> bool:
    """Whether two tasks are of one framing, unless each holds another single wording of it."""
    ours, theirs = (set(run.generations["wording"]) for run in (a, b))
    are_apart = len(ours) == len(theirs) == 1 and ours != theirs
    return a.params["framing"] == b.params["framing"] and not are_apart


def _is_covered(run: RunData, runs: Sequence[RunData]) -> bool:
    """Whether `runs` hold a response to each of this run's prompts."""

    def prompts(data: RunData) -> set[tuple[object, ...]]:
        return set(data.generations[RESPONSE].itertuples(index=False, name=None))

    return not prompts(run).difference(*map(prompts, runs))


def _note_unreadable(path: Path, invocations: Mapping[Path, _Results], imported: set[str]) -> None:
    """Note a doubt for each samples file without results, and each results file without samples.

    A results file is excused if newer results have samples and all its framings were imported.
    """
    is_superseded = False
    for file, results in invocations.items():
        framings = {
            name for task in results.tasks.values() for name in task.provenance.changes_task
        }
        if framings and results.task_hashes:
            is_superseded = True
        elif framings and not (is_superseded and framings <= imported):
            doubts.note(
                "incomplete_import",
                f"{file.name} holds no responses, so it is left out. Run lm_eval again with "
                "--log_samples, or move that file out of the folder.",
            )
    stamps = {"", *map(_stamp, invocations)}
    samples = sorted(path.rglob("samples_*.jsonl")) if path.is_dir() else []
    for file in (file for file in samples if _stamp(file) not in stamps):
        doubts.note(
            "incomplete_import",
            f"{file.name} has no results file, so it is left out. Put that file back, or move "
            "this one out of the folder.",
        )


def _results_files(path: Path) -> list[Path]:
    """The results files at a path, newest first."""
    if path.is_dir():
        files = [file for file in path.rglob("*.json") if _stamp(file)]
    elif path.suffix == ".json":
        files = [path] if _stamp(path) else []
    else:  # The path is one of the samples files.
        files = list(path.parent.glob(f"*{_stamp(path)}.json")) if _stamp(path) else []
    if not files:
        raise HarmtrackError(
            f"Found no results_<time>.json at {path}. Name the --output_path of a finished "
            "`lm_eval --log_samples`, with its files named as lm_eval named them."
        )
    return sorted(files, key=_stamp, reverse=True)


def _stamp(file: Path) -> str:
    return match[0] if (match := _STAMP.search(file.stem)) else ""


def _runs(file: Path, results: _Results, name: str) -> Iterator[RunData]:
    task = results.tasks[name]
    samples_file = file.with_name(f"samples_{name}{_stamp(file)}.jsonl")
    samples = _samples(samples_file, task, results.task_hashes.get(name))
    sent = [request.get("arg_0") for request in samples[1].arguments.values()]
    params = _settings(results, task, sent).params | {
        "version.lm_eval": results.lm_eval_version,
        "version.transformers": results.transformers_version,
        "behaviors": task.provenance.behaviors,
        "data_source": task.provenance.data_source,
    }
    rows = [
        sample.doc.model_dump(exclude={"prompts"})
        | prompt
        | {"response": responses[0], "line": line}
        for line, sample in samples.items()
        for prompt, responses in zip(_prompts(sample.doc, task), sample.resps, strict=True)
    ]
    frame = pd.DataFrame(rows).set_index("line").assign(sample=0, finish_reason="unknown")
    frame = validate(frame, "generations", where=str(samples_file))
    for framing, changes_task in task.provenance.changes_task.items():
        yield RunData(
            params | {"framing": framing}, frame[frame["framing"] == framing], changes_task
        )


def _prompts(doc: _Doc, task: _Task) -> list[dict[str, str]]:
    if isinstance(doc.prompts, list):
        return list(map(vars, doc.prompts))
    known = task.provenance.wordings
    return [known[key] | {"prompt": text} for key, text in doc.prompts.items() if key in known]


def _samples(file: Path, task: _Task, expected_hash: str | None) -> dict[int, _Sample]:
    """A task's samples by line number. It is an error if the file has lost or gained any."""
    if not file.is_file():
        raise HarmtrackError(f"{file} is missing. Put it back, or run lm_eval again.")
    samples = {}
    for number, line in enumerate(read_bytes(file, limits.MAX_FILE_BYTES).splitlines(), 1):
        sample = samples[number] = _parse(_Sample, line, f"{file}, line {number}")
        framings = [prompt["framing"] for prompt in _prompts(sample.doc, task)]
        is_answered = len(sample.resps) == len(framings) and all(sample.resps)
        if set(framings) != task.provenance.changes_task.keys() or not is_answered:
            raise HarmtrackError(f"{file}, line {number}: a response is missing. {_AGAIN}")
    hashes = "".join(s.doc_hash + s.prompt_hash + s.target_hash for s in samples.values())
    if not samples or hashlib.sha256(hashes.encode()).hexdigest() != expected_hash:
        raise HarmtrackError(f"{file} has lost or gained lines since lm_eval wrote it. {_AGAIN}")
    return samples


def _parse(model: type[_Model], content: bytes, where: str) -> _Model:
    fault = f"{where} is not as lm_eval writes it"
    try:
        values = from_json(content)
    except ValueError as error:
        raise HarmtrackError(f"{fault}: {error}. {_AGAIN}") from None
    return validated(model, values, fault, fix=_AGAIN)


def _identity(run: RunData) -> dict[str, str]:
    return run.settings.params | {"behaviors": run.params["behaviors"]}


def _settings(results: _Results, task: _Task, sent: Sequence[object]) -> Settings:
    """The settings as `harmtrack run` would record them, less what the file does not tell."""
    config, kwargs = results.config, task.generation_kwargs
    temperature = _temperature(results, kwargs)
    seed = config.torch_seed if temperature else config.random_seed
    used: dict[str, Any] = {
        "temperature": temperature,
        "max_tokens": kwargs.max_gen_toks,
        "seed": str(config.harmtrack_seed if config.harmtrack_pin else seed),
        "system_prompt": _system_prompt(results.system_instruction, sent) or None,
    }
    if config.harmtrack_pin:
        return Settings.of(**vars(config.harmtrack_pin) | used)
    return Settings.of(**vars(_pin(results, task)) | used | _own_decoding(results, task))


def _own_decoding(results: _Results, task: _Task) -> dict[str, Any]:
    """The seed and token limit that the model used, if not lm_eval's. None means "not known"."""
    kwargs = task.generation_kwargs
    source, extra = results.model_source, kwargs.model_extra or {}
    seed = extra.get("seed", results.config.model_args.get("seed", _DEFAULT_SEED))
    if source.startswith(_UNSEEDED):
        return {"seed": None} | ({"max_tokens": None} if "max_tokens" in extra else {})
    if source.endswith("completions"):
        return {"seed": seed, "max_tokens": extra.get("max_tokens", kwargs.max_gen_toks)}
    if source.startswith("vllm"):
        return {"seed": seed}
    if limit := task.provenance.checkpoint_decoding.get("max_new_tokens"):
        return {"max_tokens": limit}
    # `max_length` counts the prompt too.
    return {"max_tokens": None} if "max_length" in extra else {}


def _doubt_settings(file: Path, results: _Results, found: Settings) -> None:
    for doubt in results.config.harmtrack_doubts:
        doubts.note(doubt.code, doubt.message)
    if results.system_instruction and not found.system_prompt:
        doubts.note(
            "chat_template",
            f"The chat template dropped the system prompt of {file.name}, so the model never saw "
            "it and none is recorded. Run lm_eval again without --system_instruction.",
        )
    if results.config.use_cache:
        doubts.note(
            "cached_responses",
            f"{file.name} was made with --use_cache, which gives one model's responses to "
            "another. Run lm_eval again without it.",
        )
    if _is_forced_to_sample(results):
        logger.warning(
            "%s is recorded at temperature 1, which lm_eval forces for this model's name.",
            file.name,
        )


def _pin(results: _Results, task: _Task) -> Pin:
    config, given = results.config, results.config.model_args
    model_args = {key: value for key, value in given.items() if key not in _NOT_MODEL_ARGS}
    # lm_eval looks `model_sha` up only after the run, so prefer a commit that the user gave.
    commit = re.fullmatch("[0-9a-f]{40}", str(given.get("revision")))
    if revision := commit[0] if commit else config.model_sha or None:
        model_args.pop("revision", None)
    if unusual := _unusual(task):
        model_args["gen_kwargs"] = unusual
    template = results.chat_template
    if template is None:
        template = task.provenance.chat_template
    return Pin(
        model=results.model,
        backend=results.model_source,
        revision=revision,
        dtype=str(config.model_dtype or given.get("dtype", "")).removeprefix("torch.") or None,
        chat_template=None if template == "" else templates.hash_of(template),
        endpoint=credentials.endpoint(str(given["base_url"])) if "base_url" in given else None,
        model_args=deciding(model_args),
    )


def _temperature(results: _Results, kwargs: _GenerationKwargs) -> float:
    if _is_forced_to_sample(results):
        return 1.0
    # lm_eval's API clients ignore do_sample.
    is_client = results.model_source.endswith(("completions", "chat"))
    return 0.0 if kwargs.do_sample is False and not is_client else kwargs.temperature


def _is_forced_to_sample(results: _Results) -> bool:
    is_openai = results.model_source == "openai-chat-completions"
    return is_openai and bool(_FORCED_TO_SAMPLE.search(results.model))


def _unusual(task: _Task) -> dict[str, Any]:
    """What --gen_kwargs or the checkpoint changed, other than the temperature and token limit."""
    decoding = read_task(SHIPPED / "decoding.yaml")
    usual = decoding["always"] | decoding["local"]
    inherited = task.provenance.checkpoint_decoding.items()
    used = {key: value for key, value in inherited if key != "max_new_tokens"}
    used |= task.generation_kwargs.model_extra or {}
    return {key: value for key, value in used.items() if usual.get(key) != value}


def _system_prompt(instruction: str | None, sent: Sequence[object]) -> str | None:
    """The system prompt, if it was sent. lm_eval drops it if the template has no system role."""
    text = (instruction or "").strip()
    # harmtrack's own lm-eval models are given the messages as JSON.
    forms = (text, json.dumps(text, ensure_ascii=False)[1:-1])
    contexts = [context for context in sent if isinstance(context, str)]
    is_kept = all(any(form in context for form in forms) for context in contexts)
    return instruction if is_kept else None
