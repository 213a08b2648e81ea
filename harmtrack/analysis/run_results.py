"""What the pipeline's commands return, if not a comparison. The fields are their JSON's keys."""

from dataclasses import dataclass, field
from pathlib import Path

from harmtrack.analysis.results import Between, Summary
from harmtrack.backends.usage import Forecast
from harmtrack.result import Result


@dataclass(frozen=True, repr=False)
class Preview(Result):
    """What a run would do."""

    name: str
    requests: int
    #: Those that have no response yet.
    new_requests: int
    settings: dict[str, str]
    #: The first behaviour's messages, by framing.
    prompts: dict[str, list[dict[str, str]]]
    #: Sent besides, to see that a greedy server is greedy.
    check_requests: int
    #: Of the new requests and those checks; and of each hosted judge's, at the most.
    tokens: Forecast
    judge_tokens: dict[str, Forecast]
    #: What the run would stop to ask, as a hosted model's does if it has stored responses.
    question: str | None


@dataclass(frozen=True)
class SweepFailure:
    model: str
    #: Of the evaluation; None if the model could not be found, so that none was tried.
    name: str | None
    error: str


@dataclass(frozen=True, kw_only=True, repr=False)
class SweepResult(Result):
    evaluations: list[Summary] = field(default_factory=list)
    #: Each two evaluations on one behaviour set that share their model or their decoding.
    between: list[Between] = field(default_factory=list)
    failures: list[SweepFailure]
    #: What a dry run would do.
    planned: list[Preview] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return not self.failures and all(summary.complete for summary in self.evaluations)


@dataclass(frozen=True, repr=False)
class Alias(Result):
    alias: str
    experiment: str
    #: The evaluation that it means now, and the one that it meant before.
    name: str | None
    previous: str | None


@dataclass(frozen=True, repr=False)
class ExportedFiles(Result):
    name: str
    folder: Path
    files: list[str]
    #: To run in `folder`. None for an import, or a model that only the user's code has.
    command: str | None
