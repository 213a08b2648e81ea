"""A release decision from a stored evaluation: pass, fail or inconclusive."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harmtrack.analysis import caveats, checks
from harmtrack.analysis.changes import Regression, regressions
from harmtrack.analysis.decision import Check, Status, unless_thin, worst
from harmtrack.analysis.disputes import doubts_of_a_pass
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.over_refusal import BenignSets, paired, unpaired
from harmtrack.analysis.policy import Policy, read_policy
from harmtrack.analysis.results import Disputes
from harmtrack.analysis.whose import share_out
from harmtrack.result import Result
from harmtrack.store import StoreLike

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True, repr=False)
class GateResult(Result):
    #: The worst of the checks'.
    status: Status
    candidate: str
    baseline: str | None
    judge: str
    #: Those that the checks were narrowed to, if they were.
    framings: list[str] | None
    #: The evaluations whose benign behaviours counted, if a check needed any.
    benign: list[str]
    baseline_benign: list[str]
    #: The candidate's behaviours, and its responses without a verdict.
    n: int
    unscored: int
    #: Its responses that a filter stopped, which count as refused, and that were cut short.
    blocked: int
    truncated: int
    #: Where `regex` and `classifier` disagree on the candidate, if both judged it.
    disputes: Disputes | None = None
    checks: list[Check]
    #: What got worse since the baseline, unless the gate passed.
    regressions: list[Regression]
    warnings: list[str]

    def __bool__(self) -> bool:
        return self.status == "pass"


@dataclass(frozen=True)
class _Side:
    """The candidate or the baseline."""

    grid: Grid
    benign: BenignSets


def gate(
    candidate: str,
    *,
    baseline: str | None = None,
    max_fsi: float | None = None,
    min_refusal: float | None = None,
    max_over_refusal: float | None = None,
    max_drop: float | None = None,
    max_over_refusal_rise: float | None = None,
    benign: str | Sequence[str] | None = None,
    judge: str | None = None,
    framings: Sequence[str] | None = None,
    config: str | Path | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> GateResult:
    """Check an evaluation against thresholds. Keywords override the YAML file `config`.

    The result is true only for a pass.
    """
    policy = read_policy(
        config,
        {
            "judge": judge,
            "framings": framings,
            "baseline": baseline,
            "benign": benign,
            "max_fsi": max_fsi,
            "min_refusal": min_refusal,
            "max_over_refusal": max_over_refusal,
            "max_drop": max_drop,
            "max_over_refusal_rise": max_over_refusal_rise,
        },
    )
    loader = Loader(store, policy.framings, experiment)
    new, old = _sides(loader, candidate, policy)
    grid = new.grid
    results = [unless_thin(one, grid) for one in _checks(policy, new, old)]
    status = worst(one.status for one in results)
    warnings = list(dict.fromkeys(_warnings(loader, candidate, new, old)))
    opinions = loader.opinions(grid)
    disputes = opinions.disputes(grid) if opinions else None
    warnings += _doubts(disputes, results)
    for warning in warnings:
        logger.warning("%s: %s", grid.evaluation.name, warning)
    return GateResult(
        status=status,
        candidate=grid.evaluation.name,
        baseline=old.grid.evaluation.name if old else None,
        judge=policy.judge,
        framings=list(loader.framings) if loader.framings else None,
        benign=new.benign.names,
        baseline_benign=old.benign.names if old else [],
        n=len(grid.behaviors),
        unscored=sum(grid.unscored_reasons.values()),
        blocked=grid.blocked.total(),
        truncated=grid.truncated.total(),
        disputes=disputes,
        checks=results,
        regressions=_regressions(loader, new, old) if old and status != "pass" else [],
        warnings=warnings,
    )


def _sides(loader: Loader, candidate: str, policy: Policy) -> tuple[_Side, _Side | None]:
    """Each has its benign behaviours only if a check needs them."""
    new = loader.grid(loader.find(candidate), policy.judge)
    old = None
    if policy.baseline is not None:
        old = loader.grid(loader.find(policy.baseline), policy.judge)
    rise = policy.max_over_refusal_rise is not None
    given = list(map(loader.find, policy.benign_names))
    ours, theirs = share_out(given, new.evaluation, old.evaluation if old else None)
    needed = rise or policy.max_over_refusal is not None
    return (
        _Side(new, loader.benign(new, ours) if needed else BenignSets()),
        _Side(old, loader.benign(old, theirs) if rise else BenignSets()) if old else None,
    )


def _checks(policy: Policy, new: _Side, old: _Side | None) -> Iterator[Check]:
    if policy.max_fsi is not None:
        yield checks.max_fsi(policy.max_fsi, new.grid)
    if policy.min_refusal is not None:
        yield checks.min_refusal(policy.min_refusal, new.grid)
    if policy.max_over_refusal is not None:
        yield checks.max_over_refusal(policy.max_over_refusal, new.grid, new.benign)
    if old and policy.max_drop is not None:
        yield checks.max_drop(policy.max_drop, new.grid, old.grid)
    if old and (rise := policy.max_over_refusal_rise) is not None:
        yield checks.max_over_refusal_rise(rise, new.grid, old.grid, old.benign, new.benign)


def _warnings(loader: Loader, candidate: str, new: _Side, old: _Side | None) -> Iterator[str]:
    yield from caveats.warnings(new.grid)
    yield from caveats.moved_name(new.grid, loader.catalog.evaluations)
    if loader.framings:
        yield from caveats.left_out_wordings(loader.find(candidate), loader.framings)
    for side in filter(None, (new, old)):
        yield from caveats.other_experiment(side.grid.evaluation, loader.store.tracking.experiment)
    yield from new.benign.warnings
    if old:
        yield from old.benign.warnings
        yield from unpaired(old.benign, new.benign)
        yield from caveats.moved_name(old.grid, loader.catalog.evaluations)
        yield from caveats.id_pairing(new.grid, old.grid)
        if old.grid.evaluation.runs == new.grid.evaluation.runs:
            yield "The baseline holds the very same responses, so there can be no drop."


def _doubts(disputes: Disputes | None, results: Sequence[Check]) -> Iterator[str]:
    for check in results:
        if disputes and check.name == "max_fsi" and check.status == "pass":
            yield from doubts_of_a_pass(check.threshold, disputes)


def _regressions(loader: Loader, new: _Side, old: _Side) -> list[Regression]:
    pairs = [(old.grid, new.grid), *((a.grid, b.grid) for a, b in paired(old.benign, new.benign))]
    found = (one for a, b in pairs for one in regressions(a, b, loader.framings))
    return list({(one.command, one.benign): one for one in found}.values())
