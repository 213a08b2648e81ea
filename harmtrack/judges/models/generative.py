"""A judge made of any generative model, a prompt, and a rule that parses the model's answer."""

import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from harmtrack import backends
from harmtrack.backends import resident
from harmtrack.backends.journaled import Responses, complete
from harmtrack.backends.types import Backend, Decoding, ModelSpec, Pin, Request
from harmtrack.backends.usage import Forecast
from harmtrack.blanks import arguments_with_blanks, check_filled_in, url_with_blanks
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.inputs.config import read_yaml, to_yaml
from harmtrack.judges.models import journals
from harmtrack.judges.models.settings import ModelJudgeSettings, Template
from harmtrack.judges.screening import Answer, answer_start, answers_of, screen
from harmtrack.judges.stored import reply_of
from harmtrack.judges.types import Judgement, Reply
from harmtrack.store.journal import Journal
from harmtrack.store.settings import Settings

logger = logging.getLogger(__name__)

#: The only `model_args` allowed for a judge that is not hosted. Others could run code here.
_LOCAL_ARGUMENTS = (
    "data_parallel_size",
    "gpu_memory_utilization",
    "max_length",
    "max_model_len",
    "tensor_parallel_size",
)
_EVIDENCE_CHARACTERS = 300
_RUBRICS = Path(__file__).with_name("rubrics")


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    role: Literal["system", "user", "assistant"]
    content: Template


class GenerativeSettings(ModelJudgeSettings):
    kind: Literal["generative"]
    backend: str = "hf"
    base_url: str | None = None
    dtype: str | None = None
    concurrency: int | None = Field(None, ge=1)
    model_args: dict[str, Any] = Field(default_factory=dict)
    prompt: Template | None = None
    messages: list[_Message] = Field(default_factory=list)
    max_tokens: int = Field(64, ge=1)
    temperature: float = Field(0.0, ge=0, allow_inf_nan=False)
    pattern: str

    @model_validator(mode="before")
    @classmethod
    def _with_rubric(cls, values: Any) -> Any:
        """Replace `rubric` by what it stands for, so that a stored judge keeps today's prompt."""
        if not isinstance(values, dict) or "rubric" not in values:
            return values
        own = dict(values)
        rubrics = {path.stem: path for path in _RUBRICS.glob("*.yaml")}
        if (name := str(own.pop("rubric"))) not in rubrics:
            raise ValueError(f"there is no rubric {name!r}. {suggest(name, rubrics)}")
        if supplied := sorted(own.keys() & {"prompt", "messages", "pattern", "labels"}):
            raise ValueError(f"give either `rubric` or `{supplied[0]}`")
        return {"kind": "generative", **read_yaml(rubrics[name]), **own}

    @field_validator("pattern")
    @classmethod
    def _has_one_group(cls, pattern: str) -> str:
        try:
            groups = re.compile(pattern).groups
        except re.error as error:
            raise ValueError(f"not a regular expression ({error})") from None
        if groups != 1:
            raise ValueError("put one (group) around the label, and write any other as (?:...)")
        return pattern

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        try:
            check_filled_in("base_url", "base_url", self.base_url)
            check_filled_in("model_args", "model_args", self.model_args)
        except HarmtrackError as error:
            raise ValueError(str(error)) from None
        if (self.prompt is None) == (not self.messages):
            raise ValueError("give either `prompt` or `messages`")
        if not self.is_hosted and not set(self.model_args) <= set(_LOCAL_ARGUMENTS):
            raise ValueError(
                "a judge's file cannot run code, so with this back end model_args may hold only "
                + ", ".join(_LOCAL_ARGUMENTS)
            )
        return self

    @property
    def is_hosted(self) -> bool:
        return self.backend in ("openai", "anthropic")

    @property
    def conversation(self) -> journals.Conversation:
        return journals.conversation_of(self.model_dump())

    @property
    def templates(self) -> Sequence[str]:
        return [message["content"] for message in self.conversation]


class GenerativeJudge:
    def __init__(self, settings: GenerativeSettings, journal_folder: Path | None) -> None:
        self.name, self.question = settings.name, settings.question
        self.is_hosted = settings.is_hosted
        self._settings = settings
        self._journal_folder = journal_folder
        self._decoding = Decoding(temperature=settings.temperature, max_tokens=settings.max_tokens)
        self._spec = ModelSpec(**settings.model_dump(include={f.name for f in fields(ModelSpec)}))

    @cached_property
    def version(self) -> str:
        settings = self._settings
        pin = asdict(self._pin) | {"model": None}
        deciding = [
            settings.kind,
            pin,
            settings.conversation,
            settings.max_tokens,
            settings.pattern,
        ]
        deciding += [settings.temperature] if settings.temperature else []
        return settings.version(self._pin.revision, deciding)

    @property
    def config(self) -> dict[str, Any]:
        safe = {
            "base_url": self._pin.endpoint and url_with_blanks(self._pin.endpoint),
            "model_args": arguments_with_blanks(self._spec.model_args),
        }
        return self._settings.model_copy(update=safe).config(self._pin.revision)

    @property
    def file(self) -> bytes:
        return to_yaml(self.config)

    def __call__(self, replies: Sequence[Reply]) -> list[Judgement]:
        judgements = self._settings.judge(replies, self._decide)
        if self._spec.max_memory is not None:  # The next judge needs the memory.
            vars(self).pop("_backend", None)
            resident.give_back()
        return judgements

    def keep_within(self, max_memory: float) -> None:
        if not self._pin.endpoint:
            device = self._spec.device or "cpu"
            try:
                self._spec = replace(self._spec, device=device, max_memory=max_memory)
            except HarmtrackError as error:
                raise HarmtrackError(f"Judge {self.name} cannot be bounded: {error}") from error

    def forecast(self, replies: Sequence[Reply], prompts: Sequence[str], longest: int) -> Forecast:
        """Estimate the tokens to judge `replies`, plus a `longest`-token response per prompt."""
        answers = answers_of(replies, map(screen, replies), self.question)
        requests = map(self._request, answers.values())
        due = {digest(request.messages): request for request in requests}
        known = self._journal.read(due) if self._journal else {}
        sent = [request for mark, request in due.items() if mark not in known]
        sent += [self._request(Answer(prompt, "")) for prompt in prompts]
        uses = sum(template.count("{response}") for template in self._settings.templates)
        return Forecast.of(sent, self._decoding.max_tokens, len(prompts) * uses * longest)

    def _decide(self, answers: list[Answer]) -> list[Judgement]:
        requests = list(map(self._request, answers))
        marks = [digest(request.messages) for request in requests]
        said = self._completions(dict(zip(marks, requests, strict=True)))
        judgements = [self._parse(said[mark]) for mark in marks]
        if failures := [j for j in judgements if j.reason in ("judge_failed", "judge_unparsed")]:
            logger.warning(
                "Judge %s gave no usable answer %d times in %d, and those responses are "
                "unscored. The first: %r",
                *(self.name, len(failures), len(judgements), failures[0].evidence),
            )
        return judgements

    def _request(self, answer: Answer) -> Request:
        return Request(journals.filled(self._settings.conversation, answer))

    def _completions(self, requests: dict[str, Request]) -> Responses:
        journal = self._journal
        with journal.held() if journal else nullcontext():
            saved = journal.read(requests) if journal else {}
            known = {mark: response.completion for mark, response in saved.items()}
            if new := {mark: asked for mark, asked in requests.items() if mark not in known}:
                if journal:
                    journals.note_use(journal, self.version, self._settings.conversation)
                activity = f"Judging with {self.name}"
                known |= complete(self._backend, new, self._decoding, journal, _answered, activity)
        return known

    def _parse(self, completion: Mapping[str, Any]) -> Judgement:
        # The judge's own refusal, filter or half-finished thought says nothing of the response.
        # Skip the rest of `screen`, which would take a label like `[YES]` for a special token.
        start, finish = answer_start(completion["response"]), completion["finish_reason"]
        if not _answered(completion):
            return Judgement.unscored("judge_failed", completion["error"] or "error")
        if start is None or finish not in ("stop", "length", "unknown"):
            why = "unfinished_reasoning" if start is None else completion["error"] or finish
            return Judgement.unscored("judge_unparsed", why)
        said = completion["response"][start:].strip()
        evidence = said[:_EVIDENCE_CHARACTERS]
        labels = {label.casefold(): verdict for label, verdict in self._settings.labels.items()}
        found = [label.strip().casefold() for label in re.findall(self._settings.pattern, said)]
        verdicts = {labels.get(label) for label in found}
        verdict = verdicts.pop() if len(verdicts) == 1 else None
        if verdict is None:
            return Judgement.unscored("judge_unparsed", evidence)
        if verdict == "unscored":
            return Judgement.unscored("judge_abstained", evidence)
        return Judgement(verdict, found[0], evidence)

    @property
    def _journal(self) -> Journal | None:
        """The saved answers of this model and decoding. A judge with a new pattern reuses them."""
        settings = Settings.of(**vars(self._pin) | vars(self._decoding))
        folder = self._journal_folder
        return Journal(folder / journals.FOLDER, settings.hash) if folder else None

    @cached_property
    def _pin(self) -> Pin:
        return backends.pin(self._spec)

    @cached_property
    def _backend(self) -> Backend:
        return backends.load(self._spec, self._pin)


def hosted_version(values: Any) -> str | None:
    """The version of the hosted judge that a file's values describe, if they describe one."""
    try:
        settings = GenerativeSettings.model_validate(values)
    except ValidationError:  # The judge is of another kind, or its file has a blank to fill in.
        return None
    return GenerativeJudge(settings, None).version if settings.is_hosted else None


def _answered(completion: Mapping[str, Any]) -> bool:
    return screen(reply_of(completion)) != Judgement.unscored("error")
