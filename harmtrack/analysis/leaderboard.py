"""Stored evaluations in order, each ranked only among those that were measured the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime

import numpy as np

from harmtrack.analysis.benign import BenignSets
from harmtrack.analysis.doubts import (
    confounders,
    id_pairing,
    measurement,
    notes_about,
    other_settings,
)
from harmtrack.analysis.grid import Grid, coverage, match
from harmtrack.analysis.loader import Loader, check_framings, chosen_judge
from harmtrack.analysis.measures import EVERY_FRAMING, FSI, FSI_SAME_TASK, OVER_REFUSAL, SAME_TASK
from harmtrack.analysis.results import Scorecard
from harmtrack.analysis.sharing import public_model
from harmtrack.analysis.summary import by_family, contrast, summarise_grid
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.result import Result
from harmtrack.stats.intervals import Estimate, Floats, seeded
from harmtrack.stats.ranks import Rank, Reversal, ranks, reversals
from harmtrack.stats.sensitivity import always_refused, flips, mean_scored
from harmtrack.store import Evaluation, StoreLike
from harmtrack.suite.families import PREFIX

#: The measures that `sort` can name. An all-benign board is ranked by over-refusal by default.
_SORTS = {measure.key: measure for measure in (EVERY_FRAMING, SAME_TASK, FSI, FSI_SAME_TASK)}
#: Below this coverage, the behaviours that happened to be scored would decide the rank.
_LEAST_COVERAGE = 0.9
_PUBLIC_SETTINGS = ("backend", "dtype", "temperature", "max_tokens", "seed")


@dataclass(frozen=True, kw_only=True)
class Row(Scorecard):
    """One evaluation. With harmful and benign behaviours, its rates cover only the harmful."""

    #: None for an evaluation that is alone on a board other than the first.
    rank: Rank | None = None
    refusal_rates: dict[str, Estimate | None]
    #: The share of behaviours that are scored under every framing.
    coverage: float
    run_ids: list[str]
    created: datetime | None
    #: The settings that are fit to publish: no endpoint, and only a hash of the system prompt.
    settings: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Swap:
    """`a` refuses more than `b` under `a_framing`, and less under `b_framing`.

    If a family has several wordings, `a_framing` and `b_framing` are families, as `family:NAME`.
    """

    a: str
    b: str
    a_framing: str
    b_framing: str
    a_lead: float
    b_lead: float
    #: Whether each of the two leads is significant on its own.
    clear: bool


@dataclass(frozen=True, kw_only=True)
class Board:
    """Evaluations with the same behaviours, framings and version of the judge."""

    behaviors: str | None
    n: int
    data_hash: str
    framings: list[str]
    judge_version: str
    #: What ranks the rows: a measure's key, `family:NAME` or a framing's name.
    order: str
    #: Why these evaluations are not on the first board. It is None on the first.
    reason: str | None
    rows: list[Row]
    #: The pairs whose order depends on the framing, the clearest first.
    swaps: list[Swap]
    notes: list[str]

    @property
    def has_wordings(self) -> bool:
        return any(row.has_wordings for row in self.rows)

    def rates(self, kind: str = "") -> dict[str, list[Estimate | None]]:
        """The columns of a table of refusal rates: by family if there are wordings.

        A rate that ranks the rows comes first. `kind` is "harmful" or "benign" if a set has both.
        """
        parts = [row.kinds[kind] if row.kinds and kind else row for row in self.rows]
        known = [
            part.refusal_rates | {PREFIX + name: rate for name, rate in part.family_rates.items()}
            for part in parts
        ]
        families = [PREFIX + name for row in self.rows for name in row.families]
        names = families if self.has_wordings else self.framings
        first = self.order if self.has_wordings else self.order.removeprefix(PREFIX)
        names = [first, *names] if first in known[0] else names
        return {name: [rates.get(name) for rates in known] for name in names}


@dataclass(frozen=True)
class Unranked:
    name: str
    model: str
    reason: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Leaderboard(Result):
    judge: str
    #: The board with the most rows comes first.
    boards: list[Board]
    unranked: list[Unranked]


def leaderboard(
    *names: str,
    judge: str | None = None,
    sort: str = EVERY_FRAMING.key,
    framings: Sequence[str] | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Leaderboard:
    """Rank stored evaluations, each among those that were measured in the same way.

    Args:
        names: Evaluations, each by its name, alias or id. By default, all that are not superseded.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        sort: What ranks them: "refused_under_every_framing", "refused_same_task", a framing or
            "family:NAME", highest first; or "fsi" or "fsi_same_task", lowest first.
        framings: The framings to keep, each a name or `family:NAME`. By default, all.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the names.

    Returns:
        A board for each group of comparable evaluations, and those that could not be ranked.

    Example:
        >>> harmtrack.leaderboard(sort="fsi").to_frame()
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


def swaps(aligned: Sequence[Grid]) -> list[Swap]:
    """Find the pairs of evaluations whose order depends on the framing, the clearest first.

    Families are compared, since even equally safe models swap places between single wordings.
    """
    first = aligned[0]
    names = [grid.evaluation.name for grid in aligned]
    labels = [PREFIX + name for name in first.families] if first.has_wordings else first.framings
    grids = aligned if first.benign.all() else [grid.take(~first.benign) for grid in aligned]
    # Evaluations × families, each an array of behaviours × wordings.
    rates = [[grid.under(group).rates for group in first.families.values()] for grid in grids]

    def holds_across_wordings(found: Reversal) -> bool:
        return not first.has_wordings or all(
            contrast(
                "a", "b", rates[found.a][i], rates[found.b][i], same_wordings=True
            ).refuses_more
            for i in (found.a_framing, found.b_framing)
        )

    means = np.stack([np.column_stack(list(map(mean_scored, families))) for families in rates])
    every = [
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
    return sorted(every, key=lambda swap: (not swap.clear, -min(swap.a_lead, swap.b_lead)))


def _check_options(evaluations: Sequence[Evaluation], judge: str, sort: str) -> None:
    judges = {name for evaluation in evaluations for name in evaluation.judges}
    if judge not in judges:
        raise HarmtrackError(f"--judge: no verdicts are from {judge!r}. {suggest(judge, judges)}")
    orders = {*_SORTS, *(name for e in evaluations for run in e.runs for name in run.names)}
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
    card = {field.name: getattr(summary, field.name) for field in fields(Scorecard)}
    card |= {
        "model": public_model(evaluation),
        "families": by_family(grid.kinds.get("harmful", grid)),
    }
    return Row(
        **card,
        refusal_rates={k: f.harmful_refusal or f.refusal_rate for k, f in summary.framings.items()},
        coverage=covered,
        run_ids=[run.id for run in evaluation.runs],
        created=evaluation.created,
        settings=settings,
    )


def _groups(grids: Sequence[Grid]) -> list[list[Grid]]:
    """Group the evaluations that can be compared, the largest group first."""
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
    """Say why `other` cannot be ranked with the group. The quickest tests come first."""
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
    order = sort
    if not (places := _ranks(aligned, order)):
        order = OVER_REFUSAL.key if first.benign.all() else EVERY_FRAMING.key
        places = _ranks(aligned, order)
    rows = [
        row if grid is first else replace(row, doubts=[*row.doubts, *id_pairing(first, grid)])
        for grid, row in zip(grids, rows, strict=True)
    ]
    if grids is main or len(rows) > 1:
        rows = [replace(row, rank=place) for place, row in zip(places, rows, strict=True)]
    remarks = _better_order(aligned, places) if order == EVERY_FRAMING.key else []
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
        notes=[*remarks, *notes_about(first)],
    )


def _position(row: Row) -> tuple[int, float, str]:
    """Sort by rank, then by the share refused under every framing that keeps the task."""
    refused = row.refused_same_task.value if row.refused_same_task else 0
    return row.rank.value if row.rank else 0, -round(refused, 12), row.name


def _better_order(grids: Sequence[Grid], places: Sequence[Rank]) -> list[str]:
    """If no evaluation's range of ranks is narrower than the board, suggest a better `--sort`."""
    if len(places) < 2 or _tells_apart(places):
        return []
    families = [PREFIX + name for name in grids[0].same_task.families]
    for sort in (SAME_TASK.key, *families, FSI_SAME_TASK.key, FSI.key):
        if _tells_apart(_ranks(grids, sort)):
            return [f"These ranks tell no evaluation from another. --sort {sort} does."]
    return ["These ranks tell no evaluation from another, and nor does another --sort measure."]


def _tells_apart(places: Sequence[Rank]) -> bool:
    return any(place.best > 1 or place.worst < len(places) for place in places)


def _ranks(grids: Sequence[Grid], order: str) -> list[Rank]:
    """Rank aligned grids. The list is empty if any of them lacks the measure."""
    scores = [found for grid in grids if (found := _scores(grid, order)) is not None]
    if len(scores) < len(grids) or np.isnan(scores).all(axis=1).any():
        return []
    return ranks(np.stack(scores), seeded())


def _scores(grid: Grid, order: str) -> Floats | None:
    """Score each behaviour, so that a higher mean ranks better. None if `order` does not apply."""
    measure = _SORTS.get(order)
    if measure and measure.same_task:
        grid = grid.same_task
    if measure and measure.is_fsi:
        return 1 - flips(grid.rates)
    if grid.benign.all():
        if order != OVER_REFUSAL.key:
            return None
        return 1 - grid.rates[:, np.nanmean(grid.rates, axis=0).argmax()]
    grid = grid.take(~grid.benign)
    if order in grid.framings:
        return grid.rates[:, grid.framings.index(order)]
    if measure:
        return always_refused(grid.rates)
    return mean_scored(grid.under(grid.families.get(order.removeprefix(PREFIX), [])).rates)
