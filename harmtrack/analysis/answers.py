"""The responses behind a grid's cells, for the views that quote them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.judges.screening import answer_start
from harmtrack.vocabulary import REFUSED, Verdict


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
