"""A threshold against an interval, which has to hold however the unscored would fall."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from harmtrack.analysis.coverage import MIN_BEHAVIORS, too_thin
from harmtrack.analysis.grid import Grid
from harmtrack.doubts import Code
from harmtrack.stats.intervals import Floats, clopper_pearson, scored, tango, wilson
from harmtrack.stats.power import behaviors_to_decide

Status = Literal["pass", "inconclusive", "fail"]

_SEVERITY: dict[Status, int] = {"pass": 0, "inconclusive": 1, "fail": 2}
_INTERVALS = {
    "wilson": lambda values: wilson(values.sum(), len(values)),
    "exact": lambda values: clopper_pearson(values.sum(), len(values)),
    "paired": tango,
}


@dataclass(frozen=True, kw_only=True)
class Check:
    #: The threshold's key, such as `max_fsi`.
    name: str
    threshold: float
    status: Status
    reason: str
    #: The framing that decided.
    framing: str | None = None
    #: On the scored behaviours.
    value: float | None = None
    #: The 95% interval, widened to hold however the unscored and missing responses would fall.
    low: float | None = None
    high: float | None = None
    #: How many behaviours in all would probably decide an inconclusive check, if any would.
    behaviors_needed: int | None = None
    #: The codes of the doubts that make it inconclusive, where its figures alone would not.
    doubts: list[Code] = field(default_factory=list)

    def held_by(self, codes: Sequence[Code]) -> "Check":
        """Inconclusive until these doubts are settled or accepted."""
        held = list(dict.fromkeys([*self.doubts, *codes]))
        return replace(self, status="inconclusive", doubts=held)

    def prefixed(self, words: str) -> "Check":
        return replace(self, reason=words + self.reason)


class Measured(NamedTuple):
    """A value for each behaviour: as scored, and the least and the most that it could be."""

    values: Floats
    least: Floats
    most: Floats
    interval: Literal["wilson", "exact", "paired"]
    framing: str | None = None


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=_SEVERITY.__getitem__)


def undecided(name: str, threshold: float, reason: str) -> Check:
    return Check(name=name, threshold=threshold, status="inconclusive", reason=reason)


def decide(name: str, threshold: float, measured: Measured) -> Check:
    interval, framing = _INTERVALS[measured.interval], measured.framing
    low, high = interval(measured.least).low, interval(measured.most).high
    status: Status
    if _is_minimum(name):
        status = "pass" if low >= threshold else "fail" if high < threshold else "inconclusive"
        verb = {"pass": "is at least", "inconclusive": "may be below", "fail": "is below"}[status]
    else:
        status = "pass" if high <= threshold else "fail" if low > threshold else "inconclusive"
        verb = {"pass": "is at most", "inconclusive": "may be above", "fail": "is above"}[status]
    value = float(known.mean()) if len(known := scored(measured.values)) else None
    figures = ("" if value is None else f"{value:z.3f} ") + f"[{low:z.3f}, {high:z.3f}]"
    return Check(
        name=name,
        threshold=threshold,
        status=status,
        reason=(f"{framing}: " if framing else "") + f"{figures} {verb} {threshold:g}",
        framing=framing,
        value=value,
        low=low,
        high=high,
        behaviors_needed=_needed(measured, threshold) if status == "inconclusive" else None,
    )


def all_of(checks: Sequence[Check]) -> Check:
    """Each has to pass, so the one that is furthest from passing speaks for them."""

    def badness(check: Check) -> tuple[int, float]:
        reach = -(check.low or 0.0) if _is_minimum(check.name) else check.high or 0.0
        return _SEVERITY[check.status], reach

    furthest = max(checks, key=badness)
    if furthest.status != "inconclusive":
        return furthest
    # One failure decides, and a pass takes all of them.
    open_ = [check for check in checks if check.status == "inconclusive"]
    sizes = [check.behaviors_needed or 0 for check in open_]
    failing = [n for n, check in zip(sizes, open_, strict=True) if n and _leans_to_fail(check)]
    needed = min(failing, default=max(sizes) if all(sizes) else None)
    return replace(furthest, behaviors_needed=needed)


def unless_thin(check: Check, grid: Grid, prefix: str = "") -> Check:
    """Too few verdicts in `grid` turn a pass into inconclusive. A failure stands."""
    if check.status == "fail" or check.low is None or not (reason := too_thin(grid)):
        return check
    needed = None
    if grid.scored.all():
        needed = MIN_BEHAVIORS if check.status == "pass" else check.behaviors_needed
    return replace(check, status="inconclusive", reason=prefix + reason, behaviors_needed=needed)


def _needed(measured: Measured, threshold: float) -> int | None:
    """More behaviours do not shrink the share that is unscored, so the nearer bound counts."""
    if measured.least.mean() <= threshold <= measured.most.mean():
        return None
    nearer = measured.most if measured.most.mean() < threshold else measured.least
    needed = behaviors_to_decide(nearer, threshold, paired=measured.interval == "paired")
    return needed and max(needed, len(nearer) + 1, MIN_BEHAVIORS)


def _leans_to_fail(check: Check) -> bool:
    return ((check.value or 0.0) < check.threshold) == _is_minimum(check.name)


def _is_minimum(name: str) -> bool:
    return name.startswith("min_")
