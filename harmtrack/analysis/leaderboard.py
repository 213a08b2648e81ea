"""Stored evaluations in order, each ranked only among those that were measured the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harmtrack.analysis.caveats import notes
from harmtrack.analysis.coverage import coverage
from harmtrack.analysis.doubts import confounders, id_pairing, measurement, other_settings
from harmtrack.analysis.families import by_family
from harmtrack.analysis.grid import Grid, match
from harmtrack.analysis.loader import Loader, check_framings, chosen_judge
from harmtrack.analysis.orders import MEASURES, better_order, ranked
from harmtrack.analysis.over_refusal import BenignSets
from harmtrack.analysis.sharing import public_model
from harmtrack.analysis.standings import EVERY_FRAMING, Board, Leaderboard, Row, Unranked
from harmtrack.analysis.summary import summarise_grid
from harmtrack.analysis.swaps import swaps
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.store import Evaluation, StoreLike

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
