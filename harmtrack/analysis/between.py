"""Two evaluations side by side: two models, revisions, temperatures or system prompts."""

from collections.abc import Iterator

from harmtrack.analysis.changes import changed
from harmtrack.analysis.doubts import doubts_between
from harmtrack.analysis.grid import Grid, common, match
from harmtrack.analysis.pairs import contrast, pair, with_holm
from harmtrack.analysis.results import Between, Change, Shifts
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.errors import first_few
from harmtrack.stats.intervals import paired_bootstrap, scored, seeded
from harmtrack.stats.paired import sign_flip_test
from harmtrack.stats.sensitivity import flips
from harmtrack.store.settings import Differences, differences


def between(a: Grid, b: Grid, disclosure: Disclosure = WITHHELD) -> Between:
    first, second = common(a, b)
    ids = first.behaviors["behavior_id"].tolist()
    return Between(
        a=a.evaluation.name,
        b=b.evaluation.name,
        settings=setting_differences(a, b, disclosure),
        n=len(ids),
        **vars(_shifts(first, second)),
        kinds={kind: _shifts(one, b.align(one)) for kind, one in first.kinds.items()} or None,
        changed=[
            Change(
                behavior_id=ids[row],
                framing=first.framings[column],
                a=float(first.rates[row, column]),
                b=float(second.rates[row, column]),
                a_partial=float(first.partial_rates[row, column]),
                b_partial=float(second.partial_rates[row, column]),
            )
            for row, column, *_ in changed(first, second)
        ],
        doubts=doubts_between(a, b),
        warnings=list(mismatches(a, b)),
    )


def setting_differences(a: Grid, b: Grid, disclosure: Disclosure) -> Differences:
    return {
        key: [value and disclosure.shown(key, value) for value in values]
        for key, values in differences(a.settings, b.settings).items()
    }


def mismatches(a: Grid, b: Grid) -> Iterator[str]:
    """What only one of them has."""
    shared = int((match(a, b) >= 0).sum())
    for grid, other in ((a, b), (b, a)):
        name, total = grid.evaluation.name, len(grid.behaviors)
        if shared < total:
            yield f"Only in {name}, so left out: {total - shared:,} of its {total:,} behaviours."
        if framings := [framing for framing in grid.framings if framing not in other.framings]:
            yield f"Only in {name}, so left out: {', '.join(first_few(framings))}."


def _shifts(a: Grid, b: Grid) -> Shifts:
    """Of aligned grids."""
    names = a.evaluation.name, b.evaluation.name
    families = [
        contrast(*names, a.under(each).rates, b.under(each).rates, same_wordings=True)
        for each in a.families.values()
    ]
    pairs = [pair(*names, x, y) for x, y in zip(a.rates.T, b.rates.T, strict=True)]
    shifts = scored(flips(a.rates) - flips(b.rates))
    return Shifts(
        framings=dict(zip(a.framings, with_holm(pairs), strict=True)),
        families=dict(zip(a.families, with_holm(families), strict=True)),
        fsi_difference=paired_bootstrap(shifts, seeded()) if len(shifts) else None,
        fsi_p=sign_flip_test(shifts, seeded()) if len(shifts) else None,
    )
