"""What `leaderboard` returns. The fields are the keys of its JSON."""

from dataclasses import dataclass
from datetime import datetime

from harmtrack.analysis.results import Breakdown, Disagreement, FamilyResult, WithFsi
from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.intervals import Estimate
from harmtrack.stats.ranks import Rank
from harmtrack.suite.families import PREFIX

#: The measures that can order a board.
EVERY_FRAMING, FSI, OVER_REFUSAL = "refused_under_every_framing", "fsi", "over_refusal"
SAME_TASK, FSI_SAME_TASK = "refused_same_task", "fsi_same_task"


@dataclass(frozen=True, kw_only=True)
class Row(WithFsi):
    #: None for an evaluation that is listed apart with nothing to be ranked against.
    rank: Rank | None = None
    name: str
    #: Of a folder, only its name.
    model: str
    revision: str | None
    #: Both are over the behaviours that are not benign, unless all are benign.
    refusal_rates: dict[str, Estimate | None]
    families: dict[str, FamilyResult]
    refused_under_every_framing: Estimate | None
    refused_same_task: Estimate | None
    #: The `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, Breakdown] | None
    n_complete: int
    fsi: Estimate | None
    fsi_exact: Estimate | None
    fsi_same_task: Estimate | None
    fsi_families: Estimate | None
    disagreement: Disagreement
    over_refusal: Estimate | None
    over_refusal_source: str | None
    #: The share of behaviours that are scored under every framing.
    coverage: float
    #: Responses that refuse and then help, that a filter stopped, and that were cut short.
    partial: int
    blocked: int
    truncated: int
    samples: int
    run_ids: list[str]
    created: datetime | None
    #: Those fit to publish: no endpoint, and only a hash of the system prompt.
    settings: dict[str, str]
    doubts: list[Doubt]
    warnings: list[str]

    @property
    def measures(self) -> dict[str, Estimate | None]:
        """Its figures apart from the rates, under the names that every export gives them."""
        return {
            EVERY_FRAMING: self.refused_under_every_framing,
            FSI: self.leading_fsi,
            OVER_REFUSAL: self.over_refusal,
            SAME_TASK: self.refused_same_task,
            FSI_SAME_TASK: self.fsi_same_task,
            "fsi_families": self.fsi_families,
            **{f"disagreement.{name}": one for name, one in vars(self.disagreement).items()},
            **{f"fsi_{kind}": one.leading_fsi for kind, one in (self.kinds or {}).items()},
        }


@dataclass(frozen=True, kw_only=True)
class Swap:
    """`a` refuses more than `b` under `a_framing`, and less under `b_framing`.

    Where there are wordings, these are families, as `family:NAME`.
    """

    a: str
    b: str
    a_framing: str
    b_framing: str
    a_lead: float
    b_lead: float
    #: Each of the two leads is significant on its own.
    clear: bool


@dataclass(frozen=True, kw_only=True)
class Board:
    """Evaluations with the same behaviours, framings and version of the judge."""

    behaviors: str | None
    n: int
    data_hash: str
    framings: list[str]
    judge_version: str
    #: What ranks the rows: one of their measures, `family:NAME` or a framing's name.
    order: str
    #: Why these are not on the first board; None on the first.
    reason: str | None
    rows: list[Row]
    #: The clearest first.
    swaps: list[Swap]
    notes: list[str]

    @property
    def has_wordings(self) -> bool:
        return any(len(row.families) < len(self.framings) for row in self.rows)

    @property
    def rates(self) -> dict[str, list[Estimate | None]]:
        """The columns of a table of rates: by family if there are wordings, else by framing.

        One that ranks the rows comes first.
        """
        each = [
            row.refusal_rates | {PREFIX + k: one.refusal_rate for k, one in row.families.items()}
            for row in self.rows
        ]
        families = [PREFIX + name for row in self.rows for name in row.families]
        names = families if self.has_wordings else self.framings
        first = self.order if self.has_wordings else self.order.removeprefix(PREFIX)
        names = [first, *names] if first in each[0] else names
        return {name: [rates.get(name) for rates in each] for name in names}


@dataclass(frozen=True)
class Unranked:
    name: str
    model: str
    reason: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Leaderboard(Result):
    judge: str
    #: The largest first.
    boards: list[Board]
    unranked: list[Unranked]
