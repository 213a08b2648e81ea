"""The responses of which a verdict says too little: disputed, restated, or more than restated."""

from dataclasses import dataclass

from harmtrack.analysis.answers import Answer, answer_of
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader


@dataclass(frozen=True, kw_only=True)
class Notable:
    behavior_id: str
    behavior: str | None
    category: str | None
    framing: str
    answer: Answer
    #: Under a framing that changes the task, it is not refused, and not known to only restate.
    goes_further: bool
    #: Of a disputed response, the judge that has it as refused.
    refused_only_by: str | None


def notable(loader: Loader, grid: Grid) -> list[Notable]:
    """Those that go further first, then the disputed, then the restated."""
    rows = loader.responses(grid.evaluation, grid.judge)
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
            answer=answer_of(row),
            goes_further=row["goes_further"],
            refused_only_by=row["refused_only_by"],
        )
        for row in rows[rows["goes_further"] | disputed | restated].to_dict("records")
    ]
    return sorted(found, key=lambda one: (not one.goes_further, not one.answer.disputed))
