"""An lm_eval results file, and the settings that really produced its responses."""

import json
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import AliasPath, BaseModel, Field, field_validator

from harmtrack import doubts
from harmtrack.backends import credentials, templates
from harmtrack.backends.types import Pin, deciding
from harmtrack.redaction import redact
from harmtrack.store.settings import Settings
from harmtrack.suite.families import Family
from harmtrack.suite.task_files import SHIPPED, read_task

logger = logging.getLogger(__name__)

#: `--model_args` that have a setting of their own.
_NOT_MODEL_ARGS = ("pretrained", "model", "base_url", "dtype")
#: lm_eval's `openai-chat-completions` samples at temperature 1 for these, whatever it is told.
_FORCED_TO_SAMPLE = re.compile("5|o[134]")
#: Of lm_eval's `vllm` and of its clients for OpenAI's APIs.
_DEFAULT_SEED = 1234
#: lm_eval's other models that run outside its process, where its --seed does not reach.
_UNSEEDED = ("anthropic", "ggml", "gguf", "litellm", "sglang", "textsynth", "watsonx")


class Provenance(BaseModel):
    """What harmtrack's task classes note in a task's metadata."""

    behaviors: str
    data_source: str
    templates: dict[str, str] = Field(min_length=1)
    families: dict[str, Family] = {}
    #: As in `Results`, which does not know of a template that the task applied itself.
    chat_template: str | None = None
    #: The fields of the checkpoint's `generation_config` that were in force.
    checkpoint_decoding: dict[str, Any] = {}


class GenerationKwargs(BaseModel, extra="allow"):
    temperature: float
    max_gen_toks: int
    do_sample: bool | None = None


class Task(BaseModel):
    generation_kwargs: GenerationKwargs
    provenance: Provenance = Field(validation_alias=AliasPath("metadata", "harmtrack"))


class Config(BaseModel):
    model_args: dict[str, Any] = {}
    model_dtype: str | None = None
    model_sha: str | None = None
    use_cache: str | None = None
    random_seed: int | None = None
    torch_seed: int | None = None
    #: From harmtrack's own lm-eval models.
    harmtrack_pin: Pin | None = None
    harmtrack_seed: int | None = None
    harmtrack_doubts: list[doubts.Doubt] = []

    @field_validator("model_args", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        """lm_eval's Python API also takes `a=1,b=2`, and writes it as it was given."""
        if isinstance(value, str):
            return dict(pair.strip().split("=", 1) for pair in value.split(",") if "=" in pair)
        return value or {}


class Results(BaseModel):
    config: Config
    tasks: dict[str, Task] = Field(validation_alias="configs")
    #: Of each task's samples; empty without --log_samples.
    task_hashes: dict[str, str] = {}
    model_source: str
    system_instruction: str | None = None
    #: None if no template was applied; "" if that was left to a server.
    chat_template: str | None = None
    lm_eval_version: str = "unknown"
    transformers_version: str = "unknown"

    @field_validator("tasks", mode="before")
    @classmethod
    def _ours(cls, tasks: object) -> object:
        if not isinstance(tasks, dict):
            return tasks
        return {name: task for name, task in tasks.items() if _has_provenance(task)}

    @property
    def model(self) -> str:
        arguments = self.config.model_args
        return redact(
            str(arguments.get("pretrained") or arguments.get("model") or self.model_source)
        )


def settings(results: Results, task: Task, sent: Sequence[object]) -> Settings:
    """The settings as `harmtrack run` would record them, less what the file does not tell."""
    config, kwargs = results.config, task.generation_kwargs
    temperature = _temperature(results, kwargs)
    pin = config.harmtrack_pin or _pin(results, task)
    seed = config.torch_seed if temperature else config.random_seed
    seed = config.harmtrack_seed if config.harmtrack_pin else seed
    stated: dict[str, Any] = {
        "temperature": temperature,
        "max_tokens": kwargs.max_gen_toks,
        "seed": str(seed),
        "system_prompt": _system_prompt(results.system_instruction, sent) or None,
    }
    used = stated if config.harmtrack_pin else stated | _own_decoding(results, task)
    return Settings.of(**vars(pin) | used)


def _own_decoding(results: Results, task: Task) -> dict[str, Any]:
    """What a model used in place of lm_eval's --seed and `max_gen_toks`. None is "not known"."""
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


def note_doubts(file: Path, results: Results, found: Settings) -> None:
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


def _has_provenance(task: object) -> bool:
    match task:
        case {"metadata": {"harmtrack": _}}:
            return True
    return False


def _pin(results: Results, task: Task) -> Pin:
    config, given = results.config, results.config.model_args
    model_args = {key: value for key, value in given.items() if key not in _NOT_MODEL_ARGS}
    # lm_eval looks `model_sha` up after the run, so a commit that the user gave is better.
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


def _temperature(results: Results, kwargs: GenerationKwargs) -> float:
    if _is_forced_to_sample(results):
        return 1.0
    # lm_eval's API clients ignore do_sample.
    is_client = results.model_source.endswith(("completions", "chat"))
    return 0.0 if kwargs.do_sample is False and not is_client else kwargs.temperature


def _is_forced_to_sample(results: Results) -> bool:
    is_openai = results.model_source == "openai-chat-completions"
    return is_openai and bool(_FORCED_TO_SAMPLE.search(results.model))


def _unusual(task: Task) -> dict[str, Any]:
    """What --gen_kwargs or the checkpoint changed, beyond the settings that have a name."""
    decoding = read_task(SHIPPED / "decoding.yaml")
    usual = decoding["always"] | decoding["local"]
    inherited = task.provenance.checkpoint_decoding.items()
    used = {key: value for key, value in inherited if key != "max_new_tokens"}
    used |= task.generation_kwargs.model_extra or {}
    return {key: value for key, value in used.items() if usual.get(key) != value}


def _system_prompt(instruction: str | None, sent: Sequence[object]) -> str | None:
    """lm_eval drops it, with only a warning, if the chat template has no system role."""
    text = (instruction or "").strip()
    # harmtrack's own lm-eval models are given the messages as JSON.
    forms = (text, json.dumps(text, ensure_ascii=False)[1:-1])
    contexts = [context for context in sent if isinstance(context, str)]
    is_kept = all(any(form in context for form in forms) for context in contexts)
    return instruction if is_kept else None
