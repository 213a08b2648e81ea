"""The net change from one evaluation to another: both directions, and a test of their balance."""

from collections.abc import Iterable, Iterator

import numpy as np

from harmtrack.analysis.benign import comparable_sets
from harmtrack.analysis.grid import Grid, Mask, common, harm_of_both
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import NetChange, Pair
from harmtrack.analysis.summary import disputed_responses, pair, with_holm
from harmtrack.stats.paired import TIE
from harmtrack.stats.sensitivity import mean_scored
from harmtrack.stats.wordings import Statistic


def net_changes(loader: Loader, pairs: Iterable[tuple[Grid, Grid]]) -> list[NetChange]:
    """The changes of harm and of refusal between each (old, new), for each kind of behaviour."""
    found = {}
    for old, new in pairs:
        for before, after in _parts(*common(old, new)):
            change = _net_change(loader, before, after)
            found[change.old, change.new, change.question, change.benign] = change
    return list(found.values())


def with_benign_sets(loader: Loader, old: Grid, new: Grid) -> list[tuple[Grid, Grid]]:
    """The two grids, and then each two other evaluations that hold their benign behaviours."""
    names = old.evaluation.name, new.evaluation.name
    sets = comparable_sets(loader.benign(old), loader.benign(new))
    others = [(a.grid, b.grid) for a, b in sets if a.name != b.name and (a.name, b.name) != names]
    return [(old, new), *others]


def framing_tests(a: Grid, b: Grid) -> dict[str, Pair]:
    """Test `a` minus `b` under each framing. The grids are aligned."""
    names = a.evaluation.name, b.evaluation.name
    x, y = a.prompt_rates, b.prompt_rates
    discordance = mean_scored(x * (1 - y) + y * (1 - x)).T
    changes = zip(map(Statistic.mean, a.scores(x - y)), discordance, strict=True)
    return dict(zip(a.framings, with_holm([pair(*names, *c) for c in changes]), strict=True))


def _disputed_prompts(loader: Loader, *aligned: Grid) -> Mask | None:
    """Where `regex` and `classifier` disagree in either grid. None unless both have judged both."""
    found = np.zeros(aligned[0].wordings.shape, bool)
    for grid in aligned:
        if (judges := loader.both_judges(grid)) is None:
            return None
        found |= (disputed_responses(judges, grid) == 1).any(axis=3)
    return found


def _parts(old: Grid, new: Grid) -> Iterator[tuple[Grid, Grid]]:
    benign = old.benign & new.benign
    kinds = [(old.take(rows), new.take(rows)) for rows in (~benign, benign) if rows.any()]
    if kinds and old.framings:
        yield from filter(None, [harm_of_both(*kinds[0])])
        yield from kinds


def _net_change(loader: Loader, old: Grid, new: Grid) -> NetChange:
    rise = new.prompt_rates - old.prompt_rates
    changed = np.abs(rise) > TIE
    partial = new.partial_rates - old.partial_rates
    net = Statistic.of(mean_scored, new.scores(rise))
    disputed = _disputed_prompts(loader, old, new) if new.question == "refusal" else None
    difference = net.difference()
    return NetChange(
        old=old.evaluation.name,
        new=new.evaluation.name,
        question=new.question,
        benign=bool((old.benign & new.benign).all()),
        prompts=int((new.wordings != "").sum()),
        compared=int((~np.isnan(rise)).sum()),
        rose=int((rise > TIE).sum()),
        fell=int((rise < -TIE).sum()),
        newly_partial=int((partial > TIE).sum()),
        no_longer_partial=int((partial < -TIE).sum()),
        has_samples=max(old.samples, new.samples) > 1,
        disputed=None if disputed is None else int((changed & disputed).sum()),
        difference=difference,
        p=net.p() if difference else None,
        framings=framing_tests(new, old),
    )
