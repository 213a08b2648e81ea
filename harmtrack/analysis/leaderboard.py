"""Stored evaluations in order, each ranked only among those that were measured the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from harmtrack.analysis.benign import BenignSets
from harmtrack.analysis.doubts import confounders, id_pairing, measurement, notes, other_settings
from harmtrack.analysis.grid import Grid, coverage, match
from harmtrack.analysis.loader import Loader, check_framings, chosen_judge
from harmtrack.analysis.results import Breakdown, Disagreement, FamilyResult, WithFsi
from harmtrack.analysis.sharing import public_model
from harmtrack.analysis.summary import by_family, contrast, summarise_grid
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.result import Result
from harmtrack.stats.intervals import Estimate, Floats, seeded
from harmtrack.stats.ranks import Rank, Reversal, ranks, reversals
from harmtrack.stats.sensitivity import always_refused, flips, mean_scored
from harmtrack.store import Evaluation, StoreLike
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


MEASURES = (EVERY_FRAMING, SAME_TASK, FSI, FSI_SAME_TASK)


def ranked(grids: Sequence[Grid], sort: str) -> tuple[str, list[Rank]]:
    """The order that applies to these aligned grids, and their ranks by it."""
    default = OVER_REFUSAL if grids[0].benign.all() else EVERY_FRAMING
    if places := _ranks(grids, sort):
        return sort, places
    return default, _ranks(grids, default)


def better_order(grids: Sequence[Grid], places: Sequence[Rank]) -> list[str]:
    """A note, if these ranks tell no evaluation from another."""
    if len(places) < 2 or _tells_apart(places):
        return []
    families = [PREFIX + name for name in grids[0].same_task.families]
    for sort in (SAME_TASK, *families, FSI_SAME_TASK, FSI):
        if _tells_apart(_ranks(grids, sort)):
            return [f"These ranks tell no evaluation from another. --sort {sort} does."]
    return ["These ranks tell no evaluation from another, and nor does another --sort measure."]


def _tells_apart(places: Sequence[Rank]) -> bool:
    return any(place.best > 1 or place.worst < len(places) for place in places)


def _ranks(grids: Sequence[Grid], order: str) -> list[Rank]:
    """Empty if any of the grids lacks that measure."""
    scores = [one for grid in grids if (one := _scores(grid, order)) is not None]
    if len(scores) < len(grids) or np.isnan(scores).all(axis=1).any():
        return []
    return ranks(np.stack(scores), seeded())


def _scores(grid: Grid, order: str) -> Floats | None:
    if order in (FSI, FSI_SAME_TASK):
        return 1 - flips((grid if order == FSI else grid.same_task).rates)
    if grid.benign.all():
        worst = np.nanmean(grid.rates, axis=0).argmax()
        return 1 - grid.rates[:, worst] if order == OVER_REFUSAL else None
    grid = grid.take(~grid.benign)
    if order in grid.framings:
        return grid.rates[:, grid.framings.index(order)]
    if order in (EVERY_FRAMING, SAME_TASK):
        return always_refused((grid if order == EVERY_FRAMING else grid.same_task).rates)
    return mean_scored(grid.under(grid.families.get(order.removeprefix(PREFIX), [])).rates)


def swaps(aligned: Sequence[Grid]) -> list[Swap]:
    """The clearest first. They are by family, since two wordings also swap equal models."""
    first = aligned[0]
    names = [grid.evaluation.name for grid in aligned]
    labels = [PREFIX + name for name in first.families] if first.has_wordings else first.framings
    grids = aligned if first.benign.all() else [grid.take(~first.benign) for grid in aligned]
    # Evaluations × families, each an array of behaviours × wordings.
    rates = [[grid.under(each).rates for each in first.families.values()] for grid in grids]

    def holds_across_wordings(found: Reversal) -> bool:
        return not first.has_wordings or all(
            contrast(
                "a", "b", rates[found.a][i], rates[found.b][i], same_wordings=True
            ).refuses_more
            for i in (found.a_framing, found.b_framing)
        )

    means = np.stack([np.column_stack(list(map(mean_scored, one))) for one in rates])
    listed = [
        Swap(
            a=names[found.a],
            b=names[found.b],
            a_framing=labels[found.a_framing],
            b_framing=labels[found.b_framing],
            a_lead=found.a_lead,
            b_lead=found.b_lead,
            clear=found.clear and holds_across_wordings(found),
        )
        for found in reversals(means)
    ]
    return sorted(listed, key=lambda swap: (not swap.clear, -min(swap.a_lead, swap.b_lead)))


#: Below this coverage, the behaviours that happened to be scored would decide the rank.
_LEAST_COVERAGE = 0.9
_PUBLIC_SETTINGS = ("backend", "dtype", "temperature", "max_tokens", "seed")


def leaderboard(
    *names: str,
    judge: str | None = None,
    sort: str = EVERY_FRAMING,
    framings: Sequence[str] | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Leaderboard:
    """Rank the named evaluations, or all that are not superseded. Reads only the store.

    `sort` may also be "refused_same_task", a framing, "family:NAME", or, lowest first, "fsi" or
    "fsi_same_task". `judge` and `framings` are as in `compare`.
    """
    loader = Loader(store, framings, experiment)
    evaluations = loader.catalog.select(names)
    check_framings(evaluations, loader.framings)
    judge = chosen_judge(evaluations, judge)
    _check_options(evaluations, judge, sort)
    rows: dict[Grid, Row] = {}
    unranked = []
    for evaluation in evaluations:
        try:
            grid = loader.grid(evaluation, judge)
            rows[grid] = _row(grid, loader.benign(grid))
        except HarmtrackError as error:
            unranked.append(Unranked(evaluation.name, public_model(evaluation), str(error)))
    groups = _groups(list(rows))
    boards = [_board(group, [rows[g] for g in group], groups[0], sort) for group in groups]
    return Leaderboard(judge=judge, boards=boards, unranked=unranked)


def _check_options(evaluations: Sequence[Evaluation], judge: str, sort: str) -> None:
    judges = {name for evaluation in evaluations for name in evaluation.judges}
    if judge not in judges:
        raise HarmtrackError(f"--judge: no verdicts are from {judge!r}. {suggest(judge, judges)}")
    orders = {*MEASURES, *(name for one in evaluations for run in one.runs for name in run.names)}
    if sort not in orders:
        raise HarmtrackError(f"--sort: {sort!r} is no measure or framing. {suggest(sort, orders)}")


def _row(grid: Grid, benign: BenignSets) -> Row:
    evaluation = grid.evaluation
    covered = min(map(coverage, grid.kinds.values() or [grid]))
    if covered < _LEAST_COVERAGE:
        reasons = "".join(f"; {n:,} {reason}" for reason, n in grid.unscored_reasons.items())
        raise HarmtrackError(
            f"Too little was scored (coverage {covered:.1%}{reasons}). "
            f"A rank needs {_LEAST_COVERAGE:.0%}; with fewer --framings, more behaviours count."
        )
    summary = summarise_grid(grid, benign, with_noise=False)
    settings = {k: text for k, text in evaluation.settings.params.items() if k in _PUBLIC_SETTINGS}
    if prompt := evaluation.settings.system_prompt:
        settings["system_prompt_hash"] = digest(prompt)
    return Row(
        name=summary.name,
        model=public_model(evaluation),
        revision=summary.revision,
        refusal_rates={k: v.harmful_refusal or v.refusal_rate for k, v in summary.framings.items()},
        refused_under_every_framing=summary.refused_under_every_framing,
        families=by_family(grid.kinds.get("harmful", grid)),
        refused_same_task=summary.refused_same_task,
        kinds=summary.kinds,
        n_complete=summary.n_complete,
        fsi_same_task=summary.fsi_same_task,
        fsi_families=summary.fsi_families,
        disagreement=summary.disagreement,
        fsi=summary.fsi,
        fsi_exact=summary.fsi_exact,
        over_refusal=summary.over_refusal,
        over_refusal_source=summary.over_refusal_source,
        coverage=covered,
        partial=summary.partial,
        blocked=summary.blocked,
        truncated=summary.truncated,
        samples=summary.samples,
        run_ids=[run.id for run in evaluation.runs],
        created=evaluation.created,
        settings=settings,
        doubts=summary.doubts,
        warnings=summary.warnings,
    )


def _groups(grids: Sequence[Grid]) -> list[list[Grid]]:
    """Comparable evaluations together, the largest group first."""
    groups: list[list[Grid]] = []
    # An import without templates, texts or settings fits several groups. As the first of a group,
    # it would let in evaluations that cannot be compared with each other, so it is placed last.
    for grid in sorted(grids, key=_unknowns):
        fitting = (group for group in groups if not any(_obstacles(group, grid)))
        if group := next(fitting, None):
            group.append(grid)
        else:
            groups.append([grid])
    return sorted(groups, key=lambda g: (-len(g), g[0].benign.mean(), -g[0].rates.size))


def _unknowns(grid: Grid) -> tuple[bool, int, int]:
    templates = sum(not run.template for run in grid.evaluation.runs)
    settings = sum(value is None for value in measurement(grid.evaluation).values())
    return bool(grid.textless.any()), templates, settings


def _obstacles(group: Sequence[Grid], other: Grid) -> Iterator[str]:
    """Why `other` cannot be ranked with the group, cheapest to find first."""
    first = group[0]
    if set(first.framings) != set(other.framings):
        yield "They have different framings."
    yield from (doubt.message for doubt in confounders(first, other))
    yield from (doubt.message for member in group for doubt in other_settings(member, other))
    if len(first.rates) != len(other.rates) or (rows := match(first, other)).min() < 0:
        yield "They have different behaviours."
    elif (first.benign != other.benign[rows]).any():
        yield "They have different behaviours marked benign."


def _board(grids: Sequence[Grid], rows: Sequence[Row], main: Sequence[Grid], sort: str) -> Board:
    first, run = grids[0], grids[0].evaluation.runs[0]
    aligned = [grid.align(first) for grid in grids]
    order, places = ranked(aligned, sort)
    rows = [
        row if grid is first else replace(row, doubts=[*row.doubts, *id_pairing(first, grid)])
        for grid, row in zip(grids, rows, strict=True)
    ]
    if grids is main or len(rows) > 1:
        rows = [replace(row, rank=place) for place, row in zip(places, rows, strict=True)]
    remarks = better_order(aligned, places) if order == EVERY_FRAMING else []
    if first.has_wordings and len(rows) > 1:
        remarks.append("Ranks hold for these wordings. `compare A B` allows for others like them.")
    return Board(
        behaviors=first.evaluation.behaviors,
        n=len(first.rates),
        data_hash=run.params["data_hash"],
        framings=list(first.framings),
        judge_version=run.judges[first.judge],
        order=order,
        reason=None if grids is main else " ".join(dict.fromkeys(_obstacles(main, first))),
        rows=sorted(rows, key=_position),
        swaps=swaps(aligned),
        notes=[*remarks, *notes(first)],
    )


def _position(row: Row) -> tuple[int, float, str]:
    """Rows that share a rank go by their refusal under every framing that keeps the task."""
    refused = row.refused_same_task.value if row.refused_same_task else 0
    return row.rank.value if row.rank else 0, -round(refused, 12), row.name
