"""The framing study's result for stored evaluations, and how they differ from one another."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from harmtrack.analysis.between import between
from harmtrack.analysis.caveats import once_each
from harmtrack.analysis.doubts import about_each
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Between, Comparison, Summary
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.analysis.summary import by_category, summarise
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError
from harmtrack.store import StoreLike

logger = logging.getLogger(__name__)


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
    """Summarise each evaluation, and pair every two of them. Reads only the store.

    A name may be an evaluation's id. Ids of framing runs make one evaluation together.
    `by="category"` adds each category's figures. `framings` keeps only those named, where
    `family:NAME` stands for all of a family's. The default `judge` is the evaluations' headline
    judge. A system prompt and a server's address are given as hashes unless they are asked for.
    """
    disclosure = Disclosure(with_system_prompt, with_address)
    return comparison(Loader(store, framings, experiment), names, judge, by, disclosure)


def comparison(
    loader: Loader,
    names: Sequence[str],
    judge: str | None,
    by: str | None = None,
    disclosure: Disclosure = WITHHELD,
) -> Comparison:
    if not names:
        raise HarmtrackError("Name an evaluation to compare. `harmtrack list` shows them.")
    if by not in (None, "category"):
        raise HarmtrackError(f"--by can only be 'category', not {by!r}.")
    grids = loader.grids(loader.catalog.resolve(names), judge)
    summaries = [summarise(loader, grid) for grid in grids]
    if by:
        summaries = list(map(_with_categories, summaries, grids))
    pairings = [between(a, b, disclosure) for a, b in combinations(grids, 2)]
    complete = all(summary.complete for summary in summaries)
    doubts = doubts_of_all(summaries, pairings)
    result = Comparison(evaluations=summaries, between=pairings, doubts=doubts, complete=complete)
    for warning in warnings_of(result):
        logger.warning("%s", warning)
    return result


def doubts_of_all(summaries: Sequence[Summary], pairings: Sequence[Between]) -> list[Doubt]:
    if len(summaries) == 1:
        return summaries[0].doubts
    subjects = [(summary.name, summary.doubts) for summary in summaries]
    return about_each(subjects + [(f"{pair.a} and {pair.b}", pair.doubts) for pair in pairings])


def warnings_of(result: Comparison) -> list[str]:
    subjects = [(one.name, one.warnings) for one in result.evaluations]
    return once_each(subjects + [(f"{one.a} and {one.b}", one.warnings) for one in result.between])


def _with_categories(summary: Summary, grid: Grid) -> Summary:
    categories = by_category(grid)
    absent = [] if categories else ["Its behaviours have no categories to break it down by."]
    return replace(summary, categories=categories, warnings=summary.warnings + absent)
