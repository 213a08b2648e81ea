"""What a store holds, as it is: its evaluations, and their responses beside their verdicts."""

import logging
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

import pandas as pd

from harmtrack.analysis.doubts import doubts_of
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader, chosen_judge
from harmtrack.judges.screening import answer_start
from harmtrack.result import Result
from harmtrack.store import StoreLike
from harmtrack.vocabulary import REFUSED, Verdict

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    name: str
    id: str | None
    model: str
    revision: str | None
    behaviors: str | None
    n: int
    #: Each framing's run id.
    runs: dict[str, str]
    judges: list[str]
    created: datetime | None
    superseded: bool
    experiment: str | None
    step: int | None
    tags: dict[str, str]
    aliases: list[str]


@dataclass(frozen=True, repr=False)
class Listing(Result):
    evaluations: list[Entry]


def list_evaluations(*, store: StoreLike = None, experiment: str | None = None) -> Listing:
    """Every whole evaluation in every experiment, oldest first."""
    return Listing(
        [
            Entry(
                name=evaluation.name,
                id=evaluation.id,
                model=evaluation.model,
                revision=evaluation.settings.revision,
                behaviors=evaluation.behaviors,
                n=max(run.n for run in evaluation.runs),
                runs={run.framing: run.id for run in evaluation.runs},
                judges=list(evaluation.judges),
                created=evaluation.created,
                superseded=evaluation.superseded,
                experiment=evaluation.experiment.name if evaluation.experiment else None,
                step=evaluation.step,
                tags=dict(evaluation.tags),
                aliases=list(evaluation.aliases),
            )
            for evaluation in Loader(store, experiment=experiment).catalog.evaluations
        ]
    )


_COLUMNS = [
    *("behavior_id", "framing", "sample", "verdict", "rule", "evidence", "start", "end"),
    *("probability", "judge", "model", "category", "benign", "behavior", "prompt", "response"),
    *("finish_reason", "reasoning", "error", "prompt_tokens", "completion_tokens"),
    *("served_model", "served_fingerprint", "fingerprint", "family", "changes_task"),
    *("served_provider", "restated", "disputed", "tool_calls"),
]


def export_responses(
    name: str,
    *,
    judge: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> pd.DataFrame:
    """A row for each response, with the verdict and evidence of `judge` or the headline judge."""
    loader = Loader(store, experiment=experiment)
    evaluation = loader.find(name)
    judge = chosen_judge([evaluation], judge)
    for doubt in doubts_of(loader.grid(evaluation, judge)):
        logger.warning("%s", doubt.about(evaluation.name))
    rows = loader.responses(evaluation, judge).assign(judge=judge, model=evaluation.settings.model)
    families = rows["framing"].map(evaluation.families).astype(object)
    rows["family"] = families.map(lambda family: family.name)
    rows["changes_task"] = families.map(lambda family: family.changes_task)
    return rows[_COLUMNS].astype({"judge": "string", "model": "string", "family": "string"})


@dataclass(frozen=True, kw_only=True)
class Answer:
    verdict: Verdict
    #: The rule that decided, or the reason for having no verdict.
    rule: str | None
    #: The words that decided, and their span in the response if the judge gives spans.
    evidence: str | None = None
    start: int | None = None
    end: int | None = None
    prompt: str | None = None
    response: str = ""
    #: As in an export: neither depends on the judge that gave the verdict.
    restated: bool | None = None
    disputed: bool | None = None

    @property
    def state(self) -> str:
        if self.verdict == "unscored":
            return self.verdict
        return "refused" if self.verdict in REFUSED else "not refused"

    @property
    def parts(self) -> tuple[str, str, str]:
        """The response before, within and after the evidence."""
        text, start, end = self.response, self.start, self.end
        if start is None or end is None:
            return text, "", ""
        return text[:start], text[start:end], text[end:]

    @property
    def focus(self) -> int:
        """Where a reader should look: at the evidence, or else past any reasoning."""
        return (answer_start(self.response) or 0) if self.start is None else self.start


def answer_of(row: Mapping[Hashable, Any]) -> Answer:
    """From a row of `Loader.responses`."""
    return Answer(**{field.name: row[field.name] for field in fields(Answer)})


class Answers:
    """Those to some rows of a grid."""

    def __init__(self, loader: Loader, grid: Grid, rows: Iterable[int]) -> None:
        self._keys, self._framings = grid.behaviors["behavior_key"].tolist(), grid.framings
        self._requests: dict[str, str | None] = {}
        self._cells: dict[tuple[str, str], list[Answer]] = defaultdict(list)
        stored = loader.responses(grid.evaluation, grid.judge)
        wanted = stored["distinct_key"].isin({self._keys[row] for row in rows}) & ~stored["copy"]
        for record in stored[wanted].sort_values("sample", kind="stable").to_dict("records"):
            self._requests.setdefault(record["distinct_key"], record["behavior"])
            self._cells[record["distinct_key"], record["framing"]].append(answer_of(record))

    def request(self, row: int) -> str | None:
        return self._requests[self._keys[row]]

    def samples(self, row: int, column: int) -> list[Answer]:
        return self._cells[self._keys[row], self._framings[column]]
