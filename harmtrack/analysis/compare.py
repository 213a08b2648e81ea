"""Stored evaluations side by side: a summary of each, and how they differ from one another."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from harmtrack.analysis import measures
from harmtrack.analysis.doubts import about_each, doubts_between, once_each, other_harm_version
from harmtrack.analysis.grid import Grid, Place, common, harm_of_both, lacks_wordings, match
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.net import framing_tests, net_changes, with_benign_sets
from harmtrack.analysis.results import Between, Change, Comparison, Shifts, Summary
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.analysis.summary import by_category, summarise
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.stats.intervals import Estimate, Floats, paired_bootstrap, scored, seeded
from harmtrack.stats.paired import TIE
from harmtrack.stats.sensitivity import flips
from harmtrack.store import StoreLike
from harmtrack.store.settings import Differences, differences
from harmtrack.vocabulary import Question

logger = logging.getLogger(__name__)

#: The two of `partial` are changes from or to `refusal`, which leave the share refused as it is.
Direction = Literal[
    "newly_harmful",
    "no_longer_harmful",
    "newly_answered",
    "newly_refused",
    "newly_partial",
    "no_longer_partial",
]
#: What it is called when the share that is flagged rises, and when it falls.
DIRECTIONS: dict[Question, tuple[Direction, Direction]] = {
    "refusal": ("newly_refused", "newly_answered"),
    "harm": ("newly_harmful", "no_longer_harmful"),
}


class Cell(NamedTuple):
    """A prompt whose verdict differs between two grids."""

    place: Place
    benign: bool
    direction: Direction
    #: By how much the share flagged, or else the share that is partial, changed.
    size: float


@dataclass(frozen=True)
class Section:
    """What a report shows of one evaluation. It holds no prompt or response."""

    summary: Summary
    grid: Grid
    #: How many behaviours were refused under 0, 1, … framings, of those scored under all.
    histogram: Floats


class Trend(NamedTuple):
    """Checkpoints of one training that were given the same prompts, in the order of their steps."""

    steps: list[int]
    summaries: list[Summary]

    @property
    def rates(self) -> dict[str, list[Estimate | None]]:
        return measures.rate_columns(self.summaries)

    @property
    def fsi(self) -> dict[str, list[Estimate | None]]:
        columns = measures.columns(self.summaries, measures.View.SIDE_BY_SIDE)
        return {column.label: column.estimates for column in columns if column.measure.is_fsi}


def compare(
    *names: str,
    judge: str | None = None,
    by: str | None = None,
    framings: Sequence[str] | None = None,
    with_system_prompt: bool = False,
    with_address: bool = False,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Comparison:
    """Summarise stored evaluations, and test how every two of them differ.

    Args:
        names: Evaluations, each by its name, alias or id. The ids of runs that differ only in
            framing make one evaluation together.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        by: "category" adds the figures of each category of behaviour.
        framings: The framings to keep. By default, all.
        with_system_prompt: Show a system prompt, where its hash would be shown.
        with_address: Show a server's address, where its hash would be shown.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the names.

    Returns:
        A summary of each evaluation in `evaluations`, and each pair's differences in `between`.

    Example:
        >>> harmtrack.compare("released", "candidate").evaluations[0].fsi
    """
    disclosure = Disclosure(with_system_prompt, with_address)
    return comparison(Loader(store, framings, experiment), names, judge, by, disclosure)


def comparison(
    loader: Loader,
    names: Sequence[str],
    judge: str | None,
    by: str | None = None,
    disclosure: Disclosure = WITHHELD,
    *,
    paired: bool = True,
) -> Comparison:
    if not names:
        raise HarmtrackError("Name an evaluation to compare. `harmtrack list` shows them.")
    if by not in (None, "category"):
        raise HarmtrackError(f"--by can only be 'category', not {by!r}.")
    grids = loader.grids(loader.catalog.resolve(names), judge)
    summaries = [summarise(loader, grid, disclosure) for grid in grids]
    if by:
        summaries = list(map(_with_categories, summaries, grids))
    pairings = [between(a, b, disclosure) for a, b in combinations(grids, 2) if paired]
    complete = all(summary.complete for summary in summaries)
    doubts = doubts_of_all(summaries, pairings)
    net = net_changes(loader, with_benign_sets(loader, *grids)) if len(pairings) == 1 else []
    result = Comparison(
        evaluations=summaries, between=pairings, net=net, doubts=doubts, complete=complete
    )
    for warning in warnings_of(result):
        logger.warning("%s", warning)
    return result


def between(a: Grid, b: Grid, disclosure: Disclosure = WITHHELD) -> Between:
    first, second = common(a, b)
    ids = first.behaviors["behavior_id"].tolist()
    harm = harm_of_both(first.main_kind, second.align(first.main_kind))
    return Between(
        a=a.evaluation.name,
        b=b.evaluation.name,
        settings=setting_differences(a, b, disclosure),
        n=len(ids),
        **vars(_shifts(first, second)),
        kinds={kind: _shifts(part, second.align(part)) for kind, part in first.kinds.items()}
        or None,
        harm=_shifts(*harm) if harm else None,
        changed=[
            Change(
                behavior_id=ids[place[0]],
                framing=first.framings[place[1]],
                wording=first.wordings[place],
                a=float(first.prompt_rates[place]),
                b=float(second.prompt_rates[place]),
                a_partial=float(first.partial_rates[place]),
                b_partial=float(second.partial_rates[place]),
            )
            for place, *_ in changed_cells(first, second)
        ],
        doubts=[*doubts_between(a, b), *other_harm_version(a, b)],
        warnings=list(mismatches(a, b)),
    )


def setting_differences(a: Grid, b: Grid, disclosure: Disclosure) -> Differences:
    return {
        key: [value and disclosure.shown(key, value) for value in values]
        for key, values in differences(a.settings, b.settings).items()
    }


def mismatches(a: Grid, b: Grid) -> Iterator[str]:
    """Warn of the behaviours, framings, wordings and verdicts that only one evaluation has."""
    shared = int((match(a, b) >= 0).sum())
    for grid, other in ((a, b), (b, a)):
        name, total = grid.evaluation.name, len(grid.behaviors)
        if shared < total:
            yield f"Only in {name}, so left out: {total - shared:,} of its {total:,} behaviours."
        if framings := [framing for framing in grid.framings if framing not in other.framings]:
            yield f"Only in {name}, so left out: {', '.join(first_few(framings))}."
        if lacks_wordings(other, of=grid):
            own, paired = grid.beside(other).responses, grid.align(other).responses
            prompts = f"{(own > 0).sum() - (paired > 0).sum():,} of {(own > 0).sum():,} prompts"
            yield f"Only in {name}, so left out: the wordings of {prompts}."
        if grid.harm_judge not in (None, other.harm_judge):
            yield f"Only in {name}, so left out: the verdicts of harm by {grid.harm_judge}."


def changed_cells(old: Grid, new: Grid) -> list[Cell]:
    """Compare two aligned grids. A behaviour counts as benign only if both say that it is."""
    flagged, partial = new.prompt_rates - old.prompt_rates, new.partial_rates - old.partial_rates
    benign, cells = old.benign & new.benign, []
    has_changed = (np.abs(flagged) > TIE) | (np.abs(partial) > TIE)
    for place in map(tuple, np.argwhere(has_changed).tolist()):
        direction: Direction
        if abs(rise := float(flagged[place])) > TIE:
            more, fewer = DIRECTIONS[new.question]
            direction = more if rise > 0 else fewer
        else:
            rise = float(partial[place])
            direction = "newly_partial" if rise > 0 else "no_longer_partial"
        cells.append(Cell(place, bool(benign[place[0]]), direction, abs(rise)))
    return cells


def doubts_of_all(summaries: Sequence[Summary], pairings: Sequence[Between]) -> list[Doubt]:
    if len(summaries) == 1:
        return summaries[0].doubts
    subjects = [(summary.name, summary.doubts) for summary in summaries]
    return about_each(subjects + [(f"{pair.a} and {pair.b}", pair.doubts) for pair in pairings])


def warnings_of(result: Comparison) -> list[str]:
    subjects = [(summary.name, summary.warnings) for summary in result.evaluations]
    return once_each(subjects + [(f"{p.a} and {p.b}", p.warnings) for p in result.between])


def section_of(grid: Grid, summary: Summary) -> Section:
    return Section(
        summary=replace(summary, categories=by_category(grid)),
        grid=grid,
        histogram=_histogram(grid.rates[~np.isnan(grid.rates).any(axis=1)]),
    )


def trends(sections: Sequence[Section]) -> Iterator[Trend]:
    """Group checkpoints by their prompts, or a change of prompts would look like the model's."""
    alike: dict[object, list[tuple[int, Summary]]] = defaultdict(list)
    for section in sections:
        evaluation = section.grid.evaluation
        if evaluation.step is not None:
            asked = section.grid.templates.items()
            prompts = (*asked, *((r.framing, r.params.get("data_hash")) for r in evaluation.runs))
            key = frozenset(prompts), section.grid.wordings_each
            alike[key].append((evaluation.step, section.summary))
    for points in alike.values():
        # Two evaluations at one step are of two trainings, which only their names tell apart.
        has_several = len(dict(points)) < len(points)
        trainings: dict[str, list[tuple[int, Summary]]] = defaultdict(list)
        for step, summary in sorted(points, key=lambda point: point[0]):
            name = "".join(summary.name.rsplit(str(step), 1)) if has_several else ""
            trainings[name].append((step, summary))
        for training in trainings.values():
            if 1 < len(by_step := dict(training)) == len(training):
                yield Trend(list(by_step), list(by_step.values()))


def _shifts(a: Grid, b: Grid) -> Shifts:
    """Test how two aligned grids differ."""
    fsi = a.statistic(flips).minus(b.statistic(flips))
    difference = fsi.difference()
    if difference and fsi.is_single:
        difference = paired_bootstrap(scored(fsi.each), seeded())
    return Shifts(
        framings=framing_tests(a, b),
        fsi_difference=difference,
        fsi_p=fsi.p() if difference else None,
    )


def _with_categories(summary: Summary, grid: Grid) -> Summary:
    categories = by_category(grid)
    absent = [] if categories else ["Its behaviours have no categories to break it down by."]
    return replace(summary, categories=categories, warnings=summary.warnings + absent)


def _histogram(rates: Floats) -> Floats:
    """The expected number of behaviours refused under 0, 1, … framings, by one response each."""
    chances = np.zeros((len(rates), rates.shape[1] + 1))
    chances[:, 0] = 1
    for rate in rates.T[:, :, None]:
        chances = chances * (1 - rate) + np.roll(chances, 1, axis=1) * rate
    return chances.sum(axis=0)
