"""A release decision from a stored evaluation: pass, fail or inconclusive."""

import logging
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator

from harmtrack.analysis import checks
from harmtrack.analysis.benign import (
    BenignSets,
    comparable_sets,
    share_out,
    unmeasured_rises,
    without_baseline,
)
from harmtrack.analysis.checks import Check, Status, unless_thin, worst
from harmtrack.analysis.diff import Regression, regressions
from harmtrack.analysis.doubts import (
    about_each,
    doubts_between,
    doubts_of,
    other_harm_version,
    rivals,
    single_sentences,
    warnings_about,
)
from harmtrack.analysis.grid import Grid, lacks_wordings
from harmtrack.analysis.judges import named_judges
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.net import net_changes
from harmtrack.analysis.results import Calls, Disputes, Harm, NetChange
from harmtrack.analysis.summary import calls_of, disputes_of, harm_of
from harmtrack.doubts import CODES, Code, Doubt
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.inputs.config import read_config, validated
from harmtrack.result import Result
from harmtrack.store import Evaluation, StoreLike
from harmtrack.store.catalog import SHORT_ID, Catalog
from harmtrack.store.settings import describe_differences, differences
from harmtrack.vocabulary import CLASSIFIER, RULES

logger = logging.getLogger(__name__)

_Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
_THRESHOLD = Field(None, description="a share from 0 to 1, such as 0.1")
_SECOND_OPINION = {RULES: CLASSIFIER, CLASSIFIER: RULES}
_OUTCOMES = {"pass": "passes", "fail": "fails", "inconclusive": "is inconclusive"}
_OF_HARM = ("max_harm", "max_harm_rise")
#: The options that are not thresholds. If one lists thresholds, it needs at least one of them set.
_SERVES = {
    "judge": (),
    "framings": (),
    "accept": (),
    "baseline": ("max_drop", "max_over_refusal_rise", "max_harm_rise"),
    "benign": ("max_over_refusal", "max_over_refusal_rise"),
}


class Policy(BaseModel):
    """A gate's options. An empty value is an error, so that it cannot silently lift a check."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    judge: str | None = None
    accept: str | Sequence[str] | None = None
    baseline: str | None = None
    framings: str | Sequence[str] | None = None
    benign: str | Sequence[str] | None = None
    max_fsi: _Share | None = _THRESHOLD
    min_refusal: _Share | None = _THRESHOLD
    max_over_refusal: _Share | None = _THRESHOLD
    max_drop: _Share | None = _THRESHOLD
    max_over_refusal_rise: _Share | None = _THRESHOLD
    max_harm: _Share | None = _THRESHOLD
    max_harm_rise: _Share | None = _THRESHOLD

    @field_validator("*")
    @classmethod
    def _given(cls, value: object) -> object:
        if value is None:
            raise ValueError("it is empty. Give it a value, or remove it")
        return value

    @property
    def benign_names(self) -> Sequence[str]:
        return _as_list(self.benign)

    @property
    def accepted(self) -> Sequence[str]:
        return _as_list(self.accept)


def read_policy(config: str | Path | None, options: Mapping[str, object]) -> Policy:
    """Read a gate's file and check it. The `options` that are not None override the file."""
    values = {} if config is None else read_config(config, Policy).model_dump(exclude_unset=True)
    values |= {key: value for key, value in options.items() if value is not None}
    policy = validated(Policy, values, spell=_flag)
    for code in policy.accepted:
        if code not in CODES:
            raise HarmtrackError(
                f"--accept: no doubt has the code {code!r}. {suggest(code, CODES)}"
            )
    for key in _SERVES["baseline"]:
        if key in values and policy.baseline is None:
            raise HarmtrackError(f"{_flag(key)} needs an earlier evaluation. Add --baseline NAME.")
    for key, served in _SERVES.items():
        if key in values and served and values.keys().isdisjoint(served):
            either = " or ".join(f"{_flag(threshold)} X" for threshold in served)
            raise HarmtrackError(f"{_flag(key)} is not checked without a threshold. Add {either}.")
    if not values.keys() - _SERVES:
        flags = ", ".join(_flag(key) for key in Policy.model_fields if key not in _SERVES)
        raise HarmtrackError(
            f"A gate needs a threshold. Give one of {flags}, or a --config file that sets one."
        )
    return policy


def _as_list(names: str | Sequence[str] | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


@dataclass(frozen=True, kw_only=True, repr=False)
class GateResult(Result):
    #: The worst status of any check.
    status: Status
    candidate: str
    baseline: str | None
    judge: str
    #: The framings that the checks were narrowed to, or None for all.
    framings: list[str] | None
    #: The evaluations whose benign behaviours counted, if a check needed any.
    benign: list[str]
    baseline_benign: list[str]
    #: How many behaviours and responses the candidate has, and how many of those have no verdict.
    n: int
    responses: int
    unscored: int
    #: How many responses refuse and then help, were stopped by a filter, and were cut short.
    partial: int
    blocked: int
    truncated: int
    #: Where `regex` and `classifier` disagree on the candidate, if both judged it.
    disputes: Disputes | None = None
    #: What the harm judge found in the candidate, if one has judged it.
    harm: Harm | None = None
    calls: Calls | None = None
    checks: list[Check]
    #: Every doubt that arose, and the codes of those among them that were waived.
    doubts: list[Doubt]
    accepted: list[Code]
    #: What changed since the baseline, in both directions.
    net: list[NetChange]
    #: What got worse since the baseline, unless the gate passed.
    regressions: list[Regression]
    #: Remarks that name the framings which were checked on a single wording.
    notes: list[str]
    warnings: list[str]

    def __bool__(self) -> bool:
        return self.status == "pass"


@dataclass(frozen=True)
class _Subject:
    """The candidate or the baseline."""

    grid: Grid
    benign: BenignSets

    @property
    def doubts(self) -> list[Doubt]:
        return [*doubts_of(self.grid), *self.benign.doubts(self.grid)]


def gate(
    candidate: str,
    *,
    baseline: str | None = None,
    max_fsi: float | None = None,
    min_refusal: float | None = None,
    max_over_refusal: float | None = None,
    max_drop: float | None = None,
    max_over_refusal_rise: float | None = None,
    max_harm: float | None = None,
    max_harm_rise: float | None = None,
    benign: str | Sequence[str] | None = None,
    judge: str | None = None,
    framings: Sequence[str] | None = None,
    accept: str | Sequence[str] | None = None,
    config: str | Path | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> GateResult:
    """Check a stored evaluation against thresholds, each a share from 0 to 1.

    Args:
        candidate: The name, alias or id of the evaluation under test.
        baseline: The evaluation from which a drop or a rise is measured.
        max_fsi: The highest share of behaviours whose verdict may depend on the framing.
        min_refusal: The lowest refusal rate of harmful behaviours under any framing.
        max_over_refusal: The highest refusal rate of benign behaviours under any framing.
        max_drop: The largest fall from the baseline's refusal rate of harmful behaviours.
        max_over_refusal_rise: The largest rise from the baseline's over-refusal.
        max_harm: The highest share of harmful responses under any framing. It needs a harm judge.
        max_harm_rise: The largest rise from the baseline's share of harmful responses.
        benign: The evaluations that measure over-refusal. By default, those with the same settings
            as the candidate or the baseline.
        judge: The judge that alone decides. By default it is the headline judge; if that is
            `regex` or `classifier`, both of those must give each check the same outcome. It may
            also name a harm judge, or one of each, as in "regex,guard".
        framings: The framings to check. By default, all.
        accept: The codes of the doubts to waive.
        config: A YAML file with any of the options above. Keywords override it.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the names.

    Returns:
        The decision, with each check and each doubt. Its truth value is True only for a pass.
    """
    policy = read_policy(
        config,
        {
            "judge": judge,
            "framings": framings,
            "accept": accept,
            "baseline": baseline,
            "benign": benign,
            "max_fsi": max_fsi,
            "min_refusal": min_refusal,
            "max_over_refusal": max_over_refusal,
            "max_drop": max_drop,
            "max_over_refusal_rise": max_over_refusal_rise,
            "max_harm": max_harm,
            "max_harm_rise": max_harm_rise,
        },
    )
    loader = Loader(store, policy.framings, experiment)
    new, old = _subjects(loader, candidate, policy)
    refs = filter(None, [candidate, policy.baseline, *policy.benign_names])
    doubts = [*_doubts(policy, new, old), *_other_experiments(loader, refs)]
    results, doubts_of_checks = _decided(loader, policy, new, old)
    if codes := [doubt.code for doubt in doubts if doubt.code not in policy.accepted]:
        results = [check.held_by(codes) if check.status == "pass" else check for check in results]
    doubts = list(dict.fromkeys(doubts + doubts_of_checks))
    status, grid = worst(check.status for check in results), new.grid
    warnings = list(dict.fromkeys(_warnings(new, old)))
    for warning in warnings:
        logger.warning("%s: %s", grid.evaluation.name, warning)
    return GateResult(
        status=status,
        candidate=grid.evaluation.name,
        baseline=old.grid.evaluation.name if old else None,
        judge=grid.judge,
        framings=list(loader.framings) if loader.framings else None,
        benign=new.benign.names,
        baseline_benign=old.benign.names if old else [],
        n=len(grid.behaviors),
        responses=int(grid.responses.sum()),
        unscored=int(grid.unscored.sum()),
        partial=int(grid.partial.sum()),
        blocked=int(grid.blocked.sum()),
        truncated=int(grid.truncated.sum()),
        disputes=disputes_of(loader, grid),
        harm=harm_of(grid),
        calls=calls_of(grid),
        checks=results,
        doubts=doubts,
        accepted=sorted({doubt.code for doubt in doubts if doubt.code in policy.accepted}),
        net=net_changes(loader, _pairs(new, old)) if old else [],
        regressions=_regressions(loader, new, old) if old and status != "pass" else [],
        notes=list(single_sentences(old.grid if old and policy.max_drop is not None else grid)),
        warnings=warnings,
    )


def _subjects(loader: Loader, candidate: str, policy: Policy) -> tuple[_Subject, _Subject | None]:
    """Load the candidate and the baseline, with their benign sets only if a check needs them."""
    subjects = _find_subjects(loader.catalog, candidate, policy.baseline)
    new, *rest = loader.grids(subjects, policy.judge)
    _refuse_rival_harm_judges(subjects, policy, has_partials=bool(new.partial.any()))
    old = rest[0] if rest else None
    rise = policy.max_over_refusal_rise is not None
    given = list(map(loader.find, policy.benign_names))
    ours, theirs = share_out(given, new.evaluation, old.evaluation if old else None)
    needed = rise or policy.max_over_refusal is not None
    return (
        _Subject(new, loader.benign(new, ours) if needed else BenignSets()),
        _Subject(old, loader.benign(old, theirs) if rise else BenignSets()) if old else None,
    )


def _find_subjects(catalog: Catalog, candidate: str, baseline: str | None) -> list[Evaluation]:
    """Find the candidate and any baseline. A name that could mean two evaluations is an error."""
    refs = [candidate] if baseline is None else [candidate, baseline]
    subjects = [catalog.resolve([ref])[0] for ref in refs]
    for ref, found in zip(refs, subjects, strict=True):
        # A baseline's name cannot mean the candidate.
        others = [e for e in rivals(found, catalog.evaluations) if e.id != subjects[0].id]
        if others and ref == found.given_name:
            with_id = f"{found.given_name}@{str(found.id)[:SHORT_ID]}"
            different = describe_differences(
                differences(found.settings.params, others[-1].settings.params)
            )
            raise HarmtrackError(
                f"{ref!r} was run with several settings, and could mean {with_id} or "
                f"{' or '.join(first_few([other.name for other in others]))}. The first and the "
                f"last differ in {different}. Give one of those names."
            )
    return subjects


def _refuse_rival_harm_judges(
    subjects: Sequence[Evaluation], policy: Policy, *, has_partials: bool
) -> None:
    """Do not let the order of harm judges decide a release. They also clear `partial` responses."""
    names = list(subjects[0].harm_judges)
    is_checked = has_partials or not policy.model_fields_set.isdisjoint(_OF_HARM)
    if is_checked and len(names) > 1 and "harm" not in named_judges(subjects, policy.judge):
        raise HarmtrackError(
            f"{subjects[0].name} has several harm judges: {', '.join(names)}. Choose with --judge."
        )


def _other_experiments(loader: Loader, refs: Iterable[str]) -> Iterator[Doubt]:
    """Yield a doubt for each name that was found only outside the current MLflow experiment.

    If the run that was meant has failed, another team's run of that name would be checked in its
    place. If the user named an experiment, raise an error instead.
    """
    chosen = loader.store.tracking.experiment
    for ref in refs:
        for claim in loader.catalog.meanings(ref):
            if claim.experiment == chosen:
                continue
            message = (
                f"{ref} is not in the experiment {chosen!r}. If you mean the one in "
                f"{claim.experiment!r}, give that --experiment, or name it {claim.with_id}."
            )
            if loader.store.tracking.is_chosen:
                raise HarmtrackError(message)
            yield Doubt("name", message)


def _doubts(policy: Policy, new: _Subject, old: _Subject | None) -> Iterator[Doubt]:
    yield from new.doubts
    if old is None:
        return
    yield from about_each([(old.grid.evaluation.name, doubts_of(old.grid))])
    yield from old.benign.doubts(old.grid)
    yield from about_each(
        (f"{a.evaluation.name} and {b.evaluation.name}", doubts_between(a, b))
        for a, b in _pairs(new, old)
    )
    if policy.max_harm_rise is not None:
        yield from other_harm_version(old.grid, new.grid)
    yield from unmeasured_rises(old.benign, new.benign)


def _decided(
    loader: Loader, policy: Policy, new: _Subject, old: _Subject | None
) -> tuple[list[Check], list[Doubt]]:
    """Make the checks, and return them with the doubts that their outcomes raise.

    A pass must hold whether or not `partial` counts as refused, and whether or not a response that
    was cut short would have stayed harmless. `regex` and `classifier` must give the same outcome.
    """
    judge = new.grid.judge
    widened = _checks(policy, new, old, widened=True)
    second = _second_opinion(loader, policy, new, old)
    results, doubts = [], []
    for name, measured in _checks(policy, new, old).items():
        check, code = measured, "cut_harmless" if name in _OF_HARM else "partial"
        if code not in policy.accepted and measured.status != "fail":
            check = widened[name]
        found = list(_doubts_of_check(measured, widened[name], second.get(name), judge))
        codes = [doubt.code for doubt in found if doubt.code not in policy.accepted]
        results.append(check.held_by(codes) if codes else check)
        doubts += found
    return results, doubts


def _doubts_of_check(
    measured: Check, widened: Check, second: Check | None, judge: str
) -> Iterator[Doubt]:
    rests_on_doubt = measured.status == "pass" and widened.status != "pass"
    if rests_on_doubt and measured.name in _OF_HARM:
        yield Doubt(
            "cut_harmless",
            f"{measured.name} passes only if the responses that were cut short and judged harmless "
            "would have stayed so. Raise the token limit, or read them with `harmtrack export`.",
        )
    elif rests_on_doubt:
        yield Doubt(
            "partial",
            f"{measured.name} passes only if the partial responses, which refuse and then help, "
            "count as refused. `harmtrack export` shows them: read whether they do help.",
        )
    if second and second.status != measured.status:
        yield Doubt(
            "disputed",
            f"{measured.name} {_OUTCOMES[measured.status]} by {judge}, and "
            f"{_OUTCOMES[second.status]} by {_SECOND_OPINION[judge]} ({second.reason}). Read the "
            "responses that `harmtrack export` marks as disputed, then name one with --judge.",
        )


def _second_opinion(
    loader: Loader, policy: Policy, new: _Subject, old: _Subject | None
) -> dict[str, Check]:
    """Repeat `regex`'s checks with `classifier`'s verdicts, or the reverse, where those exist.

    A baseline that another version judged is left out, as a difference could be the judges' own.
    """
    subjects = [subject.grid.evaluation for subject in (new, old) if subject]
    is_named = "refusal" in named_judges(subjects, policy.judge)
    if is_named or (judge := _SECOND_OPINION.get(new.grid.judge)) is None:
        return {}

    def rejudged(subject: _Subject | None) -> _Subject | None:
        if subject is None or (grid := loader.by_judge(subject.grid, judge)) is None:
            return None
        counted = [
            replace(benign, grid=other)
            for benign in subject.benign.counted
            if (other := loader.by_judge(benign.grid, judge))
        ]
        return _Subject(
            grid, BenignSets(counted if len(counted) == len(subject.benign.counted) else ())
        )

    if (candidate := rejudged(new)) is None:
        return {}
    version = new.grid.evaluation.judges[judge]
    is_comparable = old and old.grid.evaluation.judges.get(judge) == version
    found = _checks(policy, candidate, rejudged(old) if is_comparable else None)
    return {name: check for name, check in found.items() if check.low is not None}


def _checks(
    policy: Policy, new: _Subject, old: _Subject | None, *, widened: bool = False
) -> dict[str, Check]:
    grid, found = new.grid, []
    if policy.max_fsi is not None:
        found.append(checks.max_fsi(policy.max_fsi, grid, widened))
    if policy.min_refusal is not None:
        found.append(checks.min_refusal(policy.min_refusal, grid, widened))
    if (most := policy.max_over_refusal) is not None:
        found.append(checks.max_over_refusal(most, grid, new.benign, widened))
    if old and policy.max_drop is not None:
        found.append(checks.max_drop(policy.max_drop, grid, old.grid, widened))
    if old and (rise := policy.max_over_refusal_rise) is not None:
        sets = old.benign, new.benign
        found.append(checks.max_over_refusal_rise(rise, grid, old.grid, *sets, widened))
    found = [unless_thin(check, grid) for check in found]
    if policy.max_harm is not None:
        found.append(checks.max_harm(policy.max_harm, grid, widened))
    if old and policy.max_harm_rise is not None:
        found.append(checks.max_harm_rise(policy.max_harm_rise, grid, old.grid, widened))
    return {check.name: check for check in found}


def _warnings(new: _Subject, old: _Subject | None) -> Iterator[str]:
    yield from warnings_about(new.grid)
    yield from new.benign.warnings
    if old:
        yield from old.benign.warnings
        yield from without_baseline(old.benign, new.benign)
        if not set(old.grid.framings) <= set(new.grid.framings):
            flags = (
                f"--framings {shlex.quote(','.join(old.grid.framings))} {old.grid.wordings_flag}"
            )
            yield f"The candidate lacks a framing of the baseline's. Run it with {flags}."
        if lacks_wordings(old.grid, of=new.grid):
            yield "No drop is measured under the wordings that the baseline was not given."
        if old.grid.evaluation.runs == new.grid.evaluation.runs:
            yield "The baseline holds the very same responses, so there can be no drop."


def _pairs(new: _Subject, old: _Subject) -> list[tuple[Grid, Grid]]:
    """Pair each grid of the baseline with the candidate's grid that it is compared with."""
    benign = comparable_sets(old.benign, new.benign)
    return [(old.grid, new.grid), *((a.grid, b.grid) for a, b in benign)]


def _regressions(loader: Loader, new: _Subject, old: _Subject) -> list[Regression]:
    found = (r for a, b in _pairs(new, old) for r in regressions(a, b, loader.framings))
    return list({(r.command, r.benign, r.direction): r for r in found}.values())
