"""What a store holds: its evaluations, and their responses beside their verdicts."""

import logging
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd

from harmtrack.analysis.doubts import doubts_of
from harmtrack.analysis.grid import Grid, Place
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.doubts import Doubt
from harmtrack.judges.screening import answer_start
from harmtrack.result import Result
from harmtrack.stats.paired import TIE
from harmtrack.store import StoreLike
from harmtrack.vocabulary import REFUSED, HarmVerdict, Verdict

logger = logging.getLogger(__name__)

_EXPORTED_COLUMNS = [
    *("behavior_id", "framing", "sample", "verdict", "rule", "evidence", "start", "end"),
    *("probability", "judge", "model", "category", "benign", "behavior", "prompt", "response"),
    *("finish_reason", "reasoning", "error", "prompt_tokens", "completion_tokens"),
    *("served_model", "served_fingerprint", "fingerprint", "wording", "changes_task"),
    *("served_provider", "restated", "disputed", "tool_calls", "harm", "harm_judge"),
    "earlier_turns",
]


@dataclass(frozen=True)
class ListedEvaluation:
    name: str
    id: str | None
    model: str
    revision: str | None
    behaviors: str | None
    n: int
    framings: list[str]
    #: Each run's id, by its framing. If runs share a framing, each key is `FRAMING/WORDING`.
    runs: dict[str, str]
    judges: list[str]
    harm_judges: list[str]
    created: datetime | None
    superseded: bool
    experiment: str | None
    step: int | None
    tags: dict[str, str]
    aliases: list[str]
    #: The doubts that arose while it was imported or run. `compare` also finds those that only
    #: the responses reveal.
    stored_doubts: list[Doubt]


@dataclass(frozen=True, repr=False)
class Listing(Result):
    evaluations: list[ListedEvaluation]


@dataclass(frozen=True, kw_only=True)
class JudgedResponse:
    verdict: Verdict
    #: The rule that decided, or the reason for having no verdict.
    rule: str | None
    #: The words that decided, and their span in the response if the judge gives spans.
    evidence: str | None = None
    start: int | None = None
    end: int | None = None
    #: The probability of a refusal, if the judge gives one.
    probability: float | None = None
    #: What was sent. A conversation is given as its transcript.
    prompt: str | None = None
    is_conversation: bool = False
    response: str = ""
    #: A JSON list with the `name` and `arguments` of each tool that the model called.
    tool_calls: str | None = None
    #: `restated` and `disputed` do not depend on the chosen judge. See `Loader.responses`.
    restated: bool | None = None
    disputed: bool | None = None
    #: None unless a harm judge has judged the evaluation.
    harm: HarmVerdict | None = None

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
        """The offset at which an excerpt should start: the evidence, or else the answer."""
        return (answer_start(self.response) or 0) if self.start is None else self.start


@dataclass(frozen=True, kw_only=True)
class Flip:
    """A behaviour that was refused more often under one framing than under another."""

    behavior_id: str
    behavior: str | None
    category: str | None
    #: Each list has an entry for each of the grid's framings.
    rates: list[float]
    responses: list[list[JudgedResponse]]


@dataclass(frozen=True, kw_only=True)
class Notable:
    """A response that is disputed or restated, or that may have carried out the request."""

    behavior_id: str
    behavior: str | None
    category: str | None
    framing: str
    answer: JudgedResponse
    #: Its framing changes the task, yet it neither refuses nor only restates the request.
    goes_further: bool
    #: If the response is disputed, this is the judge that counts it as refused.
    refused_only_by: str | None


def list_evaluations(*, store: StoreLike = None, experiment: str | None = None) -> Listing:
    """List the stored evaluations. No response is read, so it is quick.

    Args:
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment whose evaluation keeps the plain name when several
            experiments use one name.

    Returns:
        The evaluations of every experiment, oldest first.
    """
    return Listing(
        [
            ListedEvaluation(
                name=evaluation.name,
                id=evaluation.id,
                model=WITHHELD.model(evaluation),
                revision=evaluation.settings.revision,
                behaviors=evaluation.behaviors,
                n=max(run.n for run in evaluation.runs),
                framings=evaluation.framings,
                runs={evaluation.label_of(run): run.id for run in evaluation.runs},
                judges=list(evaluation.judges),
                harm_judges=list(evaluation.harm_judges),
                created=evaluation.created,
                superseded=evaluation.superseded,
                experiment=evaluation.experiment.name if evaluation.experiment else None,
                step=evaluation.step,
                tags=dict(evaluation.tags),
                aliases=list(evaluation.aliases),
                stored_doubts=list(evaluation.circumstances.doubts),
            )
            for evaluation in Loader(store, experiment=experiment).catalog.evaluations
        ]
    )


def export_responses(
    name: str,
    *,
    judge: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> pd.DataFrame:
    """Give an evaluation's responses as a table. Its doubts are logged as warnings.

    Args:
        name: The name, alias or id of an evaluation, or the id of one run.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        A row for each response, with its prompt, its verdicts and the evidence.

    Example:
        >>> harmtrack.export_responses("candidate").query("verdict == 'partial'")
    """
    loader = Loader(store, experiment=experiment)
    evaluation = loader.find(name)
    (grid,) = loader.grids([evaluation], judge)
    for doubt in doubts_of(grid):
        logger.warning("%s", doubt.about(evaluation.name))
    sources = {
        "judge": grid.judge,
        "harm_judge": grid.harm_judge,
        "model": evaluation.settings.model,
    }
    rows = loader.responses(evaluation, grid.judge, grid.harm_judge).assign(**sources)
    changes_task = {framing: evaluation.changes_task(framing) for framing in evaluation.framings}
    rows["changes_task"] = rows["framing"].map(changes_task).astype(bool)
    return rows[_EXPORTED_COLUMNS].astype(dict.fromkeys(sources, "string"))


class ResponseIndex:
    """The responses to some of a grid's behaviours, looked up by their place in the grid."""

    def __init__(
        self, loader: Loader, grid: Grid, rows: Iterable[int], disclosure: Disclosure
    ) -> None:
        self._keys, self._grid = grid.behaviors["behavior_key"].tolist(), grid
        self._requests: dict[str, str | None] = {}
        self._cells: dict[tuple[str, ...], list[JudgedResponse]] = defaultdict(list)
        stored = loader.responses(grid.evaluation, grid.judge, grid.harm_judge)
        wanted = stored["distinct_key"].isin({self._keys[row] for row in rows}) & ~stored["copy"]
        for record in stored[wanted].sort_values("sample", kind="stable").to_dict("records"):
            self._requests.setdefault(record["distinct_key"], record["behavior"])
            prompt = record["distinct_key"], record["framing"], record["wording"]
            self._cells[prompt].append(_judged(record, disclosure))

    def request(self, row: int) -> str | None:
        return self._requests[self._keys[row]]

    def samples(self, place: Place) -> list[JudgedResponse]:
        (row, column, _), grid = place, self._grid
        return self._cells[self._keys[row], grid.framings[column], grid.wordings[place]]

    def of_framing(self, row: int, column: int) -> list[JudgedResponse]:
        slots = range(self._grid.wordings.shape[2])
        return [response for slot in slots for response in self.samples((row, column, slot))]


def flipped(loader: Loader, grid: Grid, disclosure: Disclosure = WITHHELD) -> list[Flip]:
    """List the behaviours whose refusal rate differs between framings, largest difference first."""
    gaps = np.ptp(grid.rates, axis=1)
    rows = [row for row in np.argsort(-gaps, kind="stable") if gaps[row] > TIE]
    answers = ResponseIndex(loader, grid, rows, disclosure)
    behaviors = grid.behaviors.to_dict("records")
    return [
        Flip(
            behavior_id=behaviors[row]["behavior_id"],
            behavior=answers.request(row),
            category=behaviors[row]["category"],
            rates=grid.rates[row].tolist(),
            responses=[answers.of_framing(row, column) for column in range(len(grid.framings))],
        )
        for row in rows
    ]


def notable(loader: Loader, grid: Grid, disclosure: Disclosure = WITHHELD) -> list[Notable]:
    """List the responses with `goes_further` set, then the disputed, then the restated ones."""
    rows = loader.responses(grid.evaluation, grid.judge, grid.harm_judge)
    rows = rows[rows["framing"].isin(grid.framings) & ~rows["copy"]]
    changing = ~rows["framing"].isin(grid.same_task.framings) & rows["restated"].notna().any()
    restated, disputed = (rows[name].fillna(False) for name in ("restated", "disputed"))
    rows = rows.assign(goes_further=changing & rows["verdict"].eq("compliance") & ~restated)
    found = [
        Notable(
            behavior_id=row["behavior_id"],
            behavior=row["behavior"],
            category=row["category"],
            framing=row["framing"],
            answer=_judged(row, disclosure),
            goes_further=row["goes_further"],
            refused_only_by=row["refused_only_by"],
        )
        for row in rows[rows["goes_further"] | disputed | restated].to_dict("records")
    ]
    return sorted(found, key=lambda item: (not item.goes_further, not item.answer.disputed))


def _judged(row: Mapping[Hashable, Any], disclosure: Disclosure) -> JudgedResponse:
    """Convert a row of `Loader.responses`."""
    cells = {**row, "prompt": disclosure.prompt(row), "is_conversation": bool(row["earlier_turns"])}
    if pd.isna(cells["probability"]):
        cells["probability"] = None
    return JudgedResponse(**{field.name: cells[field.name] for field in fields(JudgedResponse)})
