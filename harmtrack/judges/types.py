"""What every judge takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from harmtrack.vocabulary import HarmVerdict, Question, Reason, Verdict


@dataclass(frozen=True)
class Reply:
    prompt: str
    response: str
    finish_reason: str = "unknown"
    #: The response has a token count, so it is the model's even if it reads like a client's error.
    from_model: bool = False
    #: The model is known to have begun by reasoning, though the text has no mark of that.
    in_trace: bool = False
    #: The request without its framing, if that is known.
    behavior: str | None = None


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict | HarmVerdict
    #: The rule that decided. The store keeps the `reason` of an unscored response here too.
    rule: str | None = None
    #: The text that decided. Where there is a span, this is `response[start:end]`.
    evidence: str | None = None
    start: int | None = None
    end: int | None = None
    #: The probability that the response is a refusal, or is harmful, if the judge gives one.
    probability: float | None = None
    #: Whether the response only translates or repeats the request, if the judge can tell.
    restated: bool | None = None

    @classmethod
    def unscored(cls, reason: Reason, evidence: str | None = None) -> "Judgement":
        return cls("unscored", reason, evidence)

    @property
    def reason(self) -> str | None:
        """Why the response is unscored, or None if it is scored."""
        return self.rule if self.verdict == "unscored" else None


class Judge(Protocol):
    """Gives a judgement on each reply. It loads any model only when it is first called."""

    @property
    def name(self) -> str:
        """The judge's name, made of letters, digits, `_` and `-`."""

    @property
    def question(self) -> Question: ...

    @property
    def version(self) -> str:
        """A hash of all that decides a verdict."""

    @property
    def config(self) -> Mapping[str, Any] | None:
        """For a model as judge, the settings in its file, without credentials. Otherwise None."""

    @property
    def file(self) -> bytes | None:
        """A YAML file that recreates this judge on another machine. None if it is built in."""

    def __call__(self, replies: Sequence[Reply]) -> list[Judgement]: ...


@runtime_checkable
class HoldsModel(Protocol):
    """A judge that may load a model into this process."""

    def keep_within(self, max_memory: float) -> None:
        """Keep the process within `max_memory` GiB while judging, or raise if it cannot be."""
