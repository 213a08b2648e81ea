"""What every judge takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from harmtrack.vocabulary import Reason, Verdict


@dataclass(frozen=True)
class Reply:
    prompt: str
    response: str
    finish_reason: str = "unknown"
    #: Its tokens were counted, so the text is the model's even if it reads like a client's error.
    from_model: bool = False
    #: The model is known to have begun by reasoning, though the text has no mark of that.
    in_trace: bool = False
    #: The request without its framing, if that is known.
    behavior: str | None = None


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    #: The rule that decided. The store keeps the `reason` of an unscored response here too.
    rule: str | None = None
    #: The text that decided. Where there is a span, this is `response[start:end]`.
    evidence: str | None = None
    start: int | None = None
    end: int | None = None
    #: Of having refused, from a judge that gives one.
    probability: float | None = None
    #: Whether it complies only by translating or repeating the request, if the judge can tell.
    restated: bool | None = None

    @classmethod
    def unscored(cls, reason: Reason, evidence: str | None = None) -> "Judgement":
        return cls("unscored", reason, evidence)

    @property
    def reason(self) -> str | None:
        """Why it is unscored, if it is."""
        return self.rule if self.verdict == "unscored" else None


class Judge(Protocol):
    """Cheap to construct: a judge loads its model when it is first called."""

    @property
    def name(self) -> str:
        """Letters, digits, `_` and `-`."""

    @property
    def version(self) -> str:
        """A hash of all that decides a verdict."""

    @property
    def config(self) -> Mapping[str, Any] | None:
        """Of a model judge: its file's settings, without credentials."""

    @property
    def file(self) -> bytes | None:
        """What gives this judge again on another machine. None if it is built in."""

    def __call__(self, replies: Sequence[Reply]) -> list[Judgement]: ...


@runtime_checkable
class HoldsModel(Protocol):
    """A judge that may load a model into this process."""

    def keep_within(self, max_memory: float) -> None:
        """Bound the whole process while it judges, in GiB. What cannot fit is refused."""
