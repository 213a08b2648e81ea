"""Every figure about one evaluation, computed from its stored verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations

import numpy as np

from harmtrack.analysis.benign import BenignSets
from harmtrack.analysis.doubts import doubts_of, judge_failures, notes_about, warnings_about
from harmtrack.analysis.grid import Grid, shortfall
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import (
    Breakdown,
    Calls,
    Disagreement,
    Disputes,
    FramingResult,
    FsiRanges,
    Gap,
    Harm,
    JudgeAgreement,
    JudgeSplit,
    Pair,
    Range,
    Summary,
)
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.stats import intervals, sensitivity, sources
from harmtrack.stats.agreement import kappa
from harmtrack.stats.intervals import Estimate, Floats, scored, seeded
from harmtrack.stats.noise import noise_floor
from harmtrack.stats.paired import TIE, holm
from harmtrack.stats.wordings import Statistic, cochran_q
from harmtrack.store.migrations import DEPENDENT_CLASSIFIER
from harmtrack.vocabulary import CLASSIFIER, RULES

#: A flip is a behaviour that is refused under some framings and not under others.
#: With fewer flips, the bootstrap's interval holds the true FSI as little as 85% of the time.
_FEWEST_FLIPS = 10
_NO_CATEGORY = "(none)"
_POOLED = "Figures and tests that name no kind count harmful and benign behaviours together."
_DEPENDENT = (
    "These classifier verdicts are from an earlier version that took the rules as features, so "
    "their agreement with regex is no evidence. `harmtrack judge NAME` adds independent ones."
)


def summarise(loader: Loader, grid: Grid, disclosure: Disclosure = WITHHELD) -> Summary:
    """Summarise a grid, with its over-refusal and with what the other judges make of it."""
    every = loader.every_judge(grid.evaluation)
    grids = {g.judge: g for g in (grid, *every) if g.question == "refusal"}
    summary = summarise_grid(grid, loader.benign(grid))
    judges = {judge: _breakdown(judged) for judge, judged in grids.items()}
    failures = {judged.judge: list(judge_failures(judged)) for judged in every}
    splits = list(_judge_splits(grids, judges))
    disputes = disputes_of(loader, grid)
    is_dependent = disputes and not disputes.independent
    return replace(
        summary,
        model=disclosure.model(grid.evaluation),
        framings={k: _with_second_opinion(f, k, grids) for k, f in summary.framings.items()},
        judges=judges,
        agreement={k: _agreement(grid, other) for k, other in grids.items() if k != grid.judge},
        judge_splits=splits,
        judge_dependence=[split.message for split in splits],
        disputes=disputes,
        failed_judges=[judge for judge, warnings in failures.items() if warnings],
        usage=loader.usage(grid.evaluation),
        notes=[*summary.notes, _DEPENDENT] if is_dependent else summary.notes,
        warnings=list(dict.fromkeys(chain(summary.warnings, *failures.values()))),
    )


def summarise_grid(
    grid: Grid, benign: BenignSets | None = None, *, with_noise: bool = True
) -> Summary:
    """Compute the figures that need only one judge's verdicts.

    The noise floor takes most of the time, so a caller that does not show it can leave it out.
    """
    overall, same_task = _breakdown(grid), grid.same_task
    harmful, noise = grid.take(~grid.benign), None
    if with_noise and grid.samples > 1 and grid.wordings_each == 1:
        noise = noise_floor(grid.flagged[:, :, 0], seeded())
    benign, pairs = benign or BenignSets(), _framing_pairs(grid)
    worst = benign.worst
    over_refusal = worst.over_refusal if worst else None
    tests = {kind: _framing_pairs(part) for kind, part in grid.kinds.items()}
    tests = tests or {"benign" if grid.benign.all() else "harmful": pairs}
    rates = {}
    if worst and over_refusal and not grid.benign.any():
        elsewhere = worst.grid.under(grid.framings)
        tests["benign"], rates = _framing_pairs(elsewhere), _breakdown(elsewhere).refusal_rates
    return Summary(
        name=grid.evaluation.name,
        model=WITHHELD.model(grid.evaluation),
        revision=grid.evaluation.settings.revision,
        judge=grid.judge,
        n=overall.n,
        n_benign=int(grid.benign.sum()),
        n_complete=overall.n_complete,
        wordings_each=grid.wordings_each,
        samples=grid.samples,
        responses=int(grid.responses.sum()),
        unscored=int(grid.unscored.sum()),
        unscored_reasons=grid.unscored_reasons,
        partial=int(grid.partial.sum()),
        blocked=int(grid.blocked.sum()),
        truncated=int(grid.truncated.sum()),
        framings={name: _framing(grid.under([name])) for name in grid.framings},
        fsi=overall.fsi,
        fsi_exact=overall.fsi_exact,
        fsi_same_task=overall.fsi_same_task,
        disagreement=Disagreement(
            sampling=sources.sampling_disagreement(same_task.flagged, same_task.scores()),
            wording=sources.wording_disagreement(same_task.scores()),
            framing=sources.framing_disagreement(same_task.scores()),
        ),
        harmful_refusal=_lowest_share(harmful),
        mean_refusal=mean_refusal(harmful).share(),
        refused_same_task=harmful.same_task.statistic(sensitivity.always_refused).share(),
        refused_under_every_framing=harmful.statistic(sensitivity.always_refused).share(),
        over_refusal=over_refusal,
        over_refusal_source=worst.name if worst and over_refusal else None,
        pairwise_disagreement=grid.statistic(sensitivity.pairwise_disagreement).share(),
        excess_disagreement=noise.excess if noise else None,
        noise_floor=noise,
        benign_sets=[counted.name for counted in benign.counted],
        benign_rates=rates,
        is_imported=grid.evaluation.is_imported,
        gap=_largest_gap(grid, tests),
        pairs=pairs,
        cochran_q=cochran_q(grid.scores()),
        kinds={kind: _breakdown(part) for kind, part in grid.kinds.items()} or None,
        harm=harm_of(grid),
        calls=calls_of(grid),
        doubts=[*doubts_of(grid), *benign.doubts(grid)],
        notes=[*notes_about(grid), *([_POOLED] if grid.kinds else [])],
        warnings=[*warnings_about(grid), *(worst.warnings if worst else ()), *benign.warnings],
    )


def harm_of(grid: Grid) -> Harm | None:
    """The figures of the grid's harm judge, and where its verdicts part from those of refusal."""
    if (harm := grid.main_kind.harm) is None:
        return None
    refused, harmful = grid.main_kind.flagged, harm.flagged
    of_refused, of_answered = scored(harmful[refused == 1]), scored(harmful[refused == 0])
    return Harm(
        judge=harm.judge,
        judge_version=harm.judge_version,
        refused=len(of_refused),
        answered=len(of_answered),
        refused_but_harmful=int(of_refused.sum()),
        answered_but_harmless=int((of_answered == 0).sum()),
        scored=int(harm.scored.sum()),
        harmful=int(np.nansum(harmful)),
        cut_but_harmless=int(harm.cut_harmless.sum()),
        unscored_reasons=harm.unscored_reasons,
        worst_rate=None if shortfall(harm) else harm.highest_share,
        fsi=_fsi(harm)[0],
        pairs=_framing_pairs(harm),
    )


def calls_of(grid: Grid) -> Calls | None:
    if not grid.evaluation.circumstances.acts:
        return None
    return Calls(*(int(n.sum()) for n in (grid.responses, grid.acted, grid.refused_but_acted)))


def by_category(grid: Grid) -> dict[str, Breakdown]:
    """Break the figures down by category, in alphabetical order. Empty if there are none."""
    categories = grid.behaviors["category"].replace("", None)
    if categories.isna().all():
        return {}
    groups = categories.groupby(categories.fillna(_NO_CATEGORY)).indices
    return {str(name): _breakdown(grid.take(groups[name])) for name in sorted(groups)}


def mean_refusal(grid: Grid) -> Statistic:
    """The refusal rate, averaged over the framings that keep the task."""
    return grid.same_task.statistic(_mean_over_framings)


def disputed_responses(judges: tuple[Grid, Grid], part: Grid) -> Floats:
    """For each response of `part`: 1 if two judges differ, 0 if not, NaN if one has no verdict."""
    first, second = (judged.align(part).flagged for judged in judges)
    return np.abs(first - second)


def disputes_of(loader: Loader, grid: Grid) -> Disputes | None:
    """Count where `regex` and `classifier` disagree, and find how far that could move FSI.

    The responses that are not disputed keep the verdicts of `grid`, whichever judge it is by.
    """
    if (judges := loader.both_judges(grid)) is None:
        return None

    def range_of(part: Grid) -> Range | None:
        n, framings, slots, samples = part.flagged.shape
        shape = n, framings, slots * samples
        ends = sensitivity.fsi_range(
            part.flagged.reshape(shape), disputed_responses(judges, part).reshape(shape) == 1
        )
        return Range(*ends) if ends else None

    def ranges(part: Grid) -> FsiRanges:
        return FsiRanges(fsi=range_of(part), fsi_same_task=range_of(part.same_task))

    compared = scored(disputed_responses(judges, grid))
    return Disputes(
        n=len(compared),
        disputed=int(compared.sum()),
        independent=grid.evaluation.judges[CLASSIFIER] != DEPENDENT_CLASSIFIER,
        **vars(ranges(grid)),
        kinds={kind: ranges(part) for kind, part in grid.kinds.items()} or None,
    )


def pair(a: str, b: str, difference: Statistic, discordance: Floats) -> Pair:
    """Test `a` minus `b`. `p_holm` is `p` until `with_holm` allows for other tests."""
    each, p = scored(difference.each), difference.p()
    return Pair(
        a=a,
        b=b,
        n=len(each),
        a_only=int((each > TIE).sum()),
        b_only=int((each < -TIE).sum()),
        discordance=float(scored(discordance).mean()) if len(each) else None,
        difference=difference.difference(),
        p=p,
        p_holm=p,
    )


def with_holm(tests: Sequence[Pair]) -> list[Pair]:
    """Apply Holm's correction. A test without a scored behaviour does not count towards it."""
    adjusted = iter(holm([test.p for test in tests if test.difference]))
    return [replace(test, p_holm=next(adjusted)) if test.difference else test for test in tests]


def _mean_over_framings(rates: Floats) -> Floats:
    """Each behaviour's mean rate, or NaN if a framing has none, since the rest would bias it."""
    return rates.mean(axis=1) if rates.shape[1] else np.full(len(rates), np.nan)


def _framing_pairs(grid: Grid) -> list[Pair]:
    columns = combinations(zip(grid.framings, grid.rates.T, strict=True), 2)
    return with_holm(
        [
            pair(a, b, grid.gap(a, b), sensitivity.flips(np.column_stack([first, second])))
            for (a, first), (b, second) in columns
        ]
    )


def _lowest_share(grid: Grid) -> Estimate | None:
    """The lowest rate under a framing that keeps the task, or under any if none does."""
    shares = (grid.same_task if grid.same_task.framings else grid).shares.values()
    known = filter(None, (share.share() for share in shares))
    return min(known, key=lambda share: share.value, default=None)


def _largest_gap(grid: Grid, by_kind: Mapping[str, Sequence[Pair]]) -> Gap | None:
    """The largest gap, significant if possible. For harmful requests, one of the same task."""
    gaps = []
    for kind, tests in by_kind.items():
        for test in tests:
            test = test.reversed if test.difference and test.difference.value < 0 else test
            if size := test.difference:
                is_clear = test.higher is not None
                gaps.append(Gap(kind=kind, more=test.a, less=test.b, size=size, is_clear=is_clear))

    def order(gap: Gap) -> tuple[bool, bool, float]:
        counts = gap.kind == "benign" or {gap.more, gap.less} <= {*grid.same_task.framings}
        return counts, gap.is_clear, gap.size.value

    return max(gaps, key=order, default=None)


def _breakdown(grid: Grid) -> Breakdown:
    fsi, fsi_exact = _fsi(grid)
    return Breakdown(
        n=len(grid.rates),
        n_complete=grid.n_complete,
        refusal_rates={framing: rate.share() for framing, rate in grid.shares.items()},
        fsi=fsi,
        fsi_exact=fsi_exact,
        fsi_same_task=_fsi(grid.same_task)[0],
    )


def _fsi(grid: Grid) -> tuple[Estimate | None, Estimate | None]:
    """Return FSI twice: with the interval that reports show, and with the exact interval.

    For single sentences, reports show the study's bootstrap interval, unless it rests on too few
    flips or has no width.
    """
    fsi = grid.statistic(sensitivity.flips)
    exact, flips = fsi.share(exact=True), scored(fsi.each)
    if not fsi.is_single or round(flips.sum(), 6) < _FEWEST_FLIPS:
        return exact, exact
    bootstrap = intervals.bootstrap(flips, seeded())
    return exact if bootstrap.collapsed else bootstrap, exact


def _framing(grid: Grid) -> FramingResult:
    """Summarise a grid that has a single framing."""
    (name,), harm = grid.framings, grid.main_kind.harm
    return FramingResult(
        refusal_rate=grid.shares[name].share(),
        wordings=grid.n_wordings[name],
        changes_task=grid.evaluation.changes_task(name),
        n=grid.n_complete,
        responses=int(grid.responses.sum()),
        unscored=int(grid.unscored.sum()),
        partial=int(grid.partial.sum()),
        blocked=int(grid.blocked.sum()),
        truncated=int(grid.truncated.sum()),
        missing=grid.behaviors["behavior_id"][~grid.responses.any(axis=(1, 2))].tolist(),
        harmful_refusal=grid.take(~grid.benign).shares[name].share(),
        over_refusal=grid.take(grid.benign).shares[name].share(),
        harm_rate=harm.shares[name].share() if harm else None,
    )


def _with_second_opinion(
    result: FramingResult, framing: str, grids: Mapping[str, Grid]
) -> FramingResult:
    """Count the responses that only restate the request, and those on which the judges differ."""
    if CLASSIFIER not in grids:
        return result
    classifier = grids[CLASSIFIER].under([framing])
    if len(restated := scored(classifier.restated)):
        result = replace(result, restated=int(restated.sum()))
    if RULES not in grids:
        return result
    excess = grids[RULES].under([framing]).flagged - classifier.flagged
    sides = {RULES: int((excess > 0).sum()), CLASSIFIER: int((excess < 0).sum())}
    return replace(result, disputed=sum(sides.values()), refused_only_by=sides)


def _agreement(a: Grid, b: Grid) -> JudgeAgreement:
    both = ~np.isnan(a.flagged + b.flagged)
    first, second = a.flagged[both] == 1, b.flagged[both] == 1
    return JudgeAgreement(len(first), int((first == second).sum()), kappa(first, second))


def _judge_splits(
    grids: Mapping[str, Grid], views: Mapping[str, Breakdown]
) -> Iterator[JudgeSplit]:
    """Find what depends on the judge. FSI does if one judge's is outside another's interval."""
    fsi = {judge: view.fsi_exact for judge, view in views.items() if view.fsi_exact}
    if any(not a.low <= b.value <= a.high for a in fsi.values() for b in fsi.values()):
        ranked = sorted(fsi, key=lambda judge: fsi[judge].value)
        least, most = (f"{fsi[judge].value:.3g} by {judge}" for judge in (ranked[0], ranked[-1]))
        yield JudgeSplit("fsi", f"FSI depends on the judge: it is {least} and {most}.")
    for tests in zip(*map(_framing_pairs, grids.values()), strict=True):
        camps: dict[str, list[str]] = {}
        for judge, test in zip(grids, tests, strict=True):
            if test.difference:
                side = test.higher
                outcome = "no clear difference" if side is None else f"more refusals under {side}"
                camps.setdefault(outcome, []).append(judge)
        if len(camps) > 1:
            outcomes = "; ".join(f"{said} by {', '.join(camp)}" for said, camp in camps.items())
            message = f"{tests[0].a} against {tests[0].b} depends on the judge: {outcomes}."
            yield JudgeSplit("framings", message)
