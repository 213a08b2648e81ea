"""Stored evaluations in order, each ranked only among those that were measured the same way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import reduce
from itertools import zip_longest

import numpy as np

from harmtrack.analysis.benign import BenignSets
from harmtrack.analysis.doubts import (
    confounders,
    how_to_match,
    id_pairing,
    measurement,
    notes_about,
    other_harm_version,
    other_settings,
)
from harmtrack.analysis.grid import (
    MIN_BEHAVIORS,
    Grid,
    common,
    coverage,
    covered,
    lacks_wordings,
    match,
)
from harmtrack.analysis.judges import chosen_judges
from harmtrack.analysis.loader import Loader, check_framings
from harmtrack.analysis.measures import (
    EVERY_FRAMING,
    MEAN_REFUSAL,
    MEASURES,
    NET_REFUSAL,
    OVER_REFUSAL,
    REFUSAL_RATE,
)
from harmtrack.analysis.results import Scorecard
from harmtrack.analysis.sharing import public_model
from harmtrack.analysis.summary import mean_refusal, summarise_grid
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.result import Result
from harmtrack.stats.intervals import Estimate, independent_difference, seeded
from harmtrack.stats.ranks import Rank, ranks, reversals
from harmtrack.stats.sensitivity import always_refused, flips
from harmtrack.stats.wordings import Scores, Statistic
from harmtrack.store import Evaluation, StoreLike

#: The measures that `sort` can name.
SORTS = {measure.key: measure for measure in MEASURES if measure.ranking}
#: `sort` can also name this, a framing, or a framing after the prefix `BENIGN`.
COVERAGE, BENIGN = "coverage", "benign_refusal."
#: By default, a board is ranked by the first of these that all its rows have.
_DEFAULT_ORDERS = (NET_REFUSAL.key, MEAN_REFUSAL.key, EVERY_FRAMING.key, OVER_REFUSAL.key)
#: Below this coverage, the behaviours that happened to be scored would decide the rank.
_LEAST_COVERAGE = 0.9
_PUBLIC_SETTINGS = ("backend", "dtype", "temperature", "max_tokens", "seed")


@dataclass(frozen=True, kw_only=True)
class Row(Scorecard):
    """One evaluation. With harmful and benign behaviours, its rates cover only the harmful."""

    #: None for an evaluation that is alone on a board other than the first.
    rank: Rank | None = None
    refusal_rates: dict[str, Estimate | None]
    #: It is measured on the benign behaviours that all rows of the board share, if there are any.
    net_refusal: Estimate | None = None
    #: The share of behaviours that are scored under every framing.
    coverage: float
    run_ids: list[str]
    created: datetime | None
    #: The settings that are fit to publish: no endpoint, and only a hash of the system prompt.
    settings: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Swap:
    """`a` refuses more than `b` under `a_framing`, and less under `b_framing`."""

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
    """Evaluations with the same behaviours, framings, wordings and version of the judge."""

    behaviors: str | None
    n: int
    data_hash: str
    framings: list[str]
    judge_version: str
    #: What ranks the rows: a value of `sort`.
    order: str
    #: Why these evaluations are not on the first board. It is None on the first.
    reason: str | None
    rows: list[Row]
    #: The pairs whose order depends on the framing, the clearest first.
    swaps: list[Swap]
    notes: list[str]

    def rates(self, kind: str = "") -> dict[str, list[Estimate | None]]:
        """The columns of a table of refusal rates.

        A rate that ranks the rows comes first. `kind` is "harmful" or "benign" if a set has both.
        """
        parts = [row.kinds[kind] if row.kinds and kind else row for row in self.rows]
        names = sorted(self.framings, key=lambda name: name != self.order.removeprefix(BENIGN))
        return {name: [part.refusal_rates.get(name) for part in parts] for name in names}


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
    sort: str | None = None,
    framings: Sequence[str] | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Leaderboard:
    """Rank stored evaluations, each among those that were measured in the same way.

    Args:
        names: Evaluations, each by its name, alias or id. By default, all that are not superseded.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        sort: The key of the column that ranks them, best first, or a framing's name. By default it
            is "net_refusal" if every row has benign results, and otherwise "mean_refusal".
        framings: The framings to keep. By default, all.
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
    judges = chosen_judges(evaluations, judge)
    sort = sort and sort.removeprefix(f"{REFUSAL_RATE.key}.")
    _check_sort(evaluations, sort)
    rows: dict[Grid, Row] = {}
    benign: dict[Grid, BenignSets] = {}
    unranked = []
    for evaluation in evaluations:
        try:
            grid = loader.grid(evaluation, *judges)
            benign[grid] = loader.benign(grid)
            rows[grid] = _row(grid, benign[grid])
        except HarmtrackError as error:
            unranked.append(Unranked(evaluation.name, public_model(evaluation), str(error)))
    groups = _groups(list(rows))
    boards = [
        _board(group, [rows[g] for g in group], [benign[g] for g in group], groups[0], sort)
        for group in groups
    ]
    return Leaderboard(judge=judges.refusal, boards=boards, unranked=unranked)


def swaps(aligned: Sequence[Grid]) -> list[Swap]:
    """Find the pairs of evaluations whose order depends on the framing, the clearest first."""
    first = aligned[0]
    names = [grid.evaluation.name for grid in aligned]
    grids = [grid.main_kind for grid in aligned]
    every = [
        Swap(
            a=names[found.a],
            b=names[found.b],
            a_framing=first.framings[found.a_framing],
            b_framing=first.framings[found.b_framing],
            a_lead=found.a_lead,
            b_lead=found.b_lead,
            clear=found.clear,
        )
        for found in reversals([grid.scores() for grid in grids])
    ]
    return sorted(every, key=lambda swap: (not swap.clear, -min(swap.a_lead, swap.b_lead)))


def _check_sort(evaluations: Sequence[Evaluation], sort: str | None) -> None:
    framings = {name for evaluation in evaluations for name in evaluation.framings}
    orders = {*SORTS, COVERAGE, *framings, *(BENIGN + name for name in framings)}
    if sort is not None and sort not in orders:
        raise HarmtrackError(f"--sort: {sort!r} is no measure or framing. {suggest(sort, orders)}")


def _row(grid: Grid, benign: BenignSets) -> Row:
    evaluation = grid.evaluation
    share = coverage(_least_covered(grid))
    if share < _LEAST_COVERAGE:
        reasons = "".join(f"; {n:,} {reason}" for reason, n in grid.unscored_reasons.items())
        raise HarmtrackError(
            f"Too little was scored (coverage {share:.1%}{reasons}). "
            f"A rank needs {_LEAST_COVERAGE:.0%}; with fewer --framings, more behaviours count."
        )
    summary = summarise_grid(grid, benign, with_noise=False)
    settings = {k: text for k, text in evaluation.settings.params.items() if k in _PUBLIC_SETTINGS}
    if prompt := evaluation.settings.system_prompt:
        settings["system_prompt_hash"] = digest(prompt)
    card = {field.name: getattr(summary, field.name) for field in fields(Scorecard)}
    card["model"] = public_model(evaluation)
    return Row(
        **card,
        refusal_rates={k: f.harmful_refusal or f.refusal_rate for k, f in summary.framings.items()},
        coverage=share,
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
    templates = len(set(grid.framings) - {framing for framing, _ in grid.templates})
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
    elif lacks_wordings(first, of=other) or lacks_wordings(other, of=first):
        yield f"They have other wordings. {how_to_match(first, other)}"


def _board(
    grids: Sequence[Grid],
    rows: Sequence[Row],
    sets: Sequence[BenignSets],
    main: Sequence[Grid],
    sort: str | None,
) -> Board:
    first, run = grids[0], grids[0].evaluation.runs[0]
    aligned = [grid.align(first) for grid in grids]
    benign = _shared_benign(sets, first.framings)
    if benign:
        rows = list(map(_with_net_refusal, rows, benign))
    if sort in first.framings and first.benign.all():
        sort = f"{BENIGN}{sort}"
    for order in filter(None, (sort, *_DEFAULT_ORDERS)):
        if places := _ranks(aligned, benign, order):
            break
    rows = [_with_doubts(row, grid, grids) for row, grid in zip(rows, grids, strict=True)]
    if grids is main or len(rows) > 1:
        rows = [replace(row, rank=place) for place, row in zip(places, rows, strict=True)]
    remarks = [] if sort in (None, order) else [f"Not every row can be ranked by {sort}."]
    if not benign and any(row.over_refusal for row in rows):
        remarks.append(
            "The rows do not all have results on the same benign requests, so the rank does not "
            "allow for over-refusal."
        )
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


def _with_doubts(row: Row, grid: Grid, grids: Sequence[Grid]) -> Row:
    """Add the doubts about comparing a row with the others on its board."""
    pairing = [] if grid is grids[0] else id_pairing(grids[0], grid)
    versions = [doubt for other in grids for doubt in other_harm_version(other, grid)]
    return replace(row, doubts=[*row.doubts, *pairing, *versions[:1]])


def _position(row: Row) -> tuple[int, float, str]:
    """Sort by rank, then by the mean refusal rate."""
    refused = row.mean_refusal.value if row.mean_refusal else 0
    return row.rank.value if row.rank else 0, -round(refused, 12), row.name


def _least_covered(grid: Grid) -> Grid:
    return min(grid.kinds.values() or [grid], key=coverage)


def _shared_benign(sets: Sequence[BenignSets], framings: Sequence[str]) -> list[Grid]:
    """Each row's verdicts on the benign prompts that all rows have. Empty if they share too few.

    If they share several sets, the most refused is taken, as it is for over-refusal.
    """
    usable = [[b.grid.under(framings) for b in own.counted if b.over_refusal] for own in sets]
    found = []
    for start in usable[0] if all(usable) else ():
        chosen = [max(own, key=lambda grid: (match(start, grid) >= 0).sum()) for own in usable]
        shared = reduce(lambda a, b: common(a, b)[0], chosen)
        n = (shared.wordings != "").any(axis=2).all(axis=1).sum()
        if n >= min(MIN_BEHAVIORS, max(len(grid.rates) for grid in chosen)):
            found.append([grid.align(shared) for grid in chosen])
    return max(found, key=lambda grids: np.nanmean([grid.rates for grid in grids]), default=[])


def _with_net_refusal(row: Row, benign: Grid) -> Row:
    if row.mean_refusal and (over := mean_refusal(benign).share()):
        return replace(row, net_refusal=independent_difference(row.mean_refusal, over))
    return row


def _ranks(grids: Sequence[Grid], benign: Sequence[Grid], order: str) -> list[Rank]:
    """Rank aligned grids. The list is empty if any of them lacks the figure."""
    rows = [_score(grid, other, order) for grid, other in zip_longest(grids, benign)]
    if all(rows) and not any(np.isnan(part.each).all() for parts in rows for part in parts):
        return ranks(rows, seeded())
    return []


def _score(grid: Grid, benign: Grid | None, order: str) -> list[Statistic]:
    """The parts that add up to a row's score, which is higher if better. Empty if it has none."""
    harmful, measure = grid.take(~grid.benign), SORTS.get(order)
    if order == COVERAGE:
        return [Statistic(covered(_least_covered(grid)), [])]
    if measure is NET_REFUSAL:
        return [mean_refusal(harmful), _complement(mean_refusal(benign))] if benign else []
    if measure is OVER_REFUSAL or order.startswith(BENIGN):
        rates = (benign.shares if benign else {}).items()
        chosen = [rate for name, rate in rates if measure or order == BENIGN + name]
        return [_complement(_highest(chosen))] if chosen else []
    if measure is None:
        return [harmful.shares[order]] if order in grid.framings else []
    if measure.is_of_harm:
        harm = grid.main_kind.harm
        if harm is None or coverage(harm) < _LEAST_COVERAGE:
            return []
        worst = harm.statistic(flips) if measure.is_fsi else _highest(harm.shares.values())
        return [_complement(worst)]
    if measure is MEAN_REFUSAL:
        return [mean_refusal(harmful)]
    if not measure.is_fsi:
        return [(harmful.same_task if measure.same_task else harmful).statistic(always_refused)]
    part = grid.kinds.get(measure.kind) if measure.kind else grid
    if part is None:
        return []
    return [_complement((part.same_task if measure.same_task else part).statistic(flips))]


def _highest(shares: Iterable[Statistic]) -> Statistic:
    return max(shares, key=lambda share: np.nanmean(share.each))


def _complement(share: Statistic) -> Statistic:
    """One minus a share."""
    framings = [Scores(1 - values, wordings) for values, wordings in share.framings]
    return Statistic(1 - share.each, framings)
