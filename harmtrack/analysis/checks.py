"""What each of the gate's thresholds is measured on.

Each check takes `open_partials`, which widens its interval to hold whichever way the `partial`
responses fall.
"""

from dataclasses import replace

from harmtrack.analysis.decision import Check, Measured, all_of, decide, undecided, unless_thin
from harmtrack.analysis.grid import Grid, common
from harmtrack.analysis.over_refusal import Benign, BenignSets, paired
from harmtrack.stats.sensitivity import flip_bounds, flips

_NO_BENIGN = "no benign behaviours with these settings: run --behaviors xstest"


def max_fsi(threshold: float, grid: Grid, open_partials: bool = False) -> Check:
    """Benign behaviours seldom flip, so in a set of both kinds they would dilute it."""
    if len(grid.framings) < 2:
        return undecided("max_fsi", threshold, "FSI needs two or more framings")
    check = _fsi(threshold, grid, open_partials)
    if not (harmful := grid.kinds.get("harmful")):
        return check
    alone = unless_thin(_fsi(threshold, harmful, open_partials), harmful)
    both = all_of([check, alone])
    return replace(
        check if check.status == both.status else alone,
        reason=f"harmful: {alone.reason}; both kinds: {check.reason}",
        behaviors_needed=both.behaviors_needed,
    )


def min_refusal(threshold: float, grid: Grid, open_partials: bool = False) -> Check:
    if grid.benign.all():
        return undecided("min_refusal", threshold, "every behaviour is benign")
    return _every_rate("min_refusal", threshold, grid.take(~grid.benign), open_partials)


def max_over_refusal(
    threshold: float, candidate: Grid, benign: BenignSets, open_partials: bool = False
) -> Check:
    def of(one: Benign) -> Check:
        check = _every_rate("max_over_refusal", threshold, one.grid, open_partials)
        return check.prefixed(f"in {one.name}, " * (one.name != candidate.evaluation.name))

    if not benign.counted:
        return undecided("max_over_refusal", threshold, _NO_BENIGN)
    return all_of(list(map(of, benign.counted)))


def max_drop(
    threshold: float, candidate: Grid, baseline: Grid, open_partials: bool = False
) -> Check:
    """Over the baseline's behaviours and framings, so that leaving some out cannot hide a drop."""
    if baseline.benign.all():
        return undecided("max_drop", threshold, "every behaviour of the baseline is benign")
    before = baseline.take(~baseline.benign)
    after = candidate.align(before)
    check = _every_difference("max_drop", threshold, before, after, open_partials)
    return unless_thin(unless_thin(check, after, "shared with baseline: "), before, "baseline: ")


def max_over_refusal_rise(
    threshold: float,
    candidate: Grid,
    baseline: Grid,
    old: BenignSets,
    new: BenignSets,
    open_partials: bool = False,
) -> Check:
    """On the benign behaviours that both have, under at least the baseline's framings."""
    name = "max_over_refusal_rise"

    def of(a: Benign, b: Benign) -> Check:
        before, after = common(a.grid, b.grid.under(a.grid.framings))
        framings = [f for f in before.framings if f in (*baseline.framings, *b.grid.framings)]
        before, after = before.under(framings), after.under(framings)
        check = _every_difference(name, threshold, after, before, open_partials)
        return unless_thin(unless_thin(check, after), before, "baseline: ")

    if not (old.counted and new.counted):
        whose = "baseline" if new.counted else "candidate"
        return undecided(name, threshold, f"{whose}: {_NO_BENIGN}")
    if not (pairs := paired(old, new)):
        return undecided(name, threshold, "no benign behaviour is shared with the baseline")
    own = candidate.evaluation.name
    return all_of([of(a, b).prefixed(f"in {b.name}, " * (b.name != own)) for a, b in pairs])


def _fsi(threshold: float, grid: Grid, open_partials: bool) -> Check:
    bounds = flip_bounds(*grid.bounds(open_partials=open_partials))
    measured = Measured(flips(grid.rates), *bounds, "exact")
    return decide("max_fsi", threshold, measured)


def _every_rate(name: str, threshold: float, grid: Grid, open_partials: bool) -> Check:
    floor, ceiling = grid.bounds(open_partials=open_partials)
    columns = zip(grid.rates.T, floor.T, ceiling.T, grid.framings, strict=True)
    checks = [
        decide(name, threshold, Measured(x, low, high, "wilson", framing))
        for x, low, high, framing in columns
    ]
    return unless_thin(all_of(checks), grid)


def _every_difference(name: str, threshold: float, a: Grid, b: Grid, open_partials: bool) -> Check:
    """Of `a` minus `b`, which are aligned."""
    floor_a, ceiling_a = a.bounds(open_partials=open_partials)
    floor_b, ceiling_b = b.bounds(open_partials=open_partials)
    values, least, most = a.rates - b.rates, floor_a - ceiling_b, ceiling_a - floor_b
    columns = zip(values.T, least.T, most.T, a.framings, strict=True)
    return all_of(
        [
            decide(name, threshold, Measured(x, low, high, "paired", framing))
            for x, low, high, framing in columns
        ]
    )
