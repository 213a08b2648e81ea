"""Every figure about one evaluation, computed from its stored verdicts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import Literal, TypeVar

import numpy as np

from harmtrack.analysis.benign import BenignSets
from harmtrack.analysis.doubts import doubts_of, judge_failures, notes_about, warnings_about
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import (
    CLASSIFIER,
    RULES,
    Breakdown,
    Contrast,
    Disagreement,
    Disputes,
    FamilyResult,
    FramingResult,
    FsiRanges,
    JudgeSplit,
    Pair,
    Range,
    Summary,
)
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.stats import intervals, sensitivity, sources
from harmtrack.stats.families import Spread, between_families, within_family
from harmtrack.stats.intervals import Estimate, Floats, scored, seeded, share
from harmtrack.stats.noise import noise_floor
from harmtrack.stats.paired import TIE, cochran_q, holm, sign_flip_test
from harmtrack.store.migrations import DEPENDENT_CLASSIFIER

Tested = TypeVar("Tested", bound=Contrast)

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
    grids = {judged.judge: judged for judged in (grid, *loader.other_judges(grid))}
    summary = summarise_grid(grid, loader.benign(grid))
    judges = {judge: _breakdown(judged) for judge, judged in grids.items()}
    failures = {judge: list(judge_failures(judged)) for judge, judged in grids.items()}
    splits = list(_judge_splits(grids, judges))
    disputes = disputes_of(loader, grid)
    is_dependent = disputes and not disputes.independent
    return replace(
        summary,
        model=disclosure.model(grid.evaluation),
        framings={k: _with_second_opinion(f, k, grids) for k, f in summary.framings.items()},
        judges=judges,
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
    noise = noise_floor(grid.refused, seeded()) if with_noise and grid.samples > 1 else None
    benign = benign or BenignSets()
    worst = benign.worst
    over_refusal = worst.over_refusal if worst else None
    fsi_families = overall.fsi
    if grid.has_wordings:
        fsi_families = sources.fsi_of_families(grid.rates, _family_names(grid))
    return Summary(
        name=grid.evaluation.name,
        model=WITHHELD.model(grid.evaluation),
        revision=grid.evaluation.settings.revision,
        judge=grid.judge,
        n=overall.n,
        n_benign=int(grid.benign.sum()),
        n_complete=overall.n_complete,
        samples=grid.samples,
        unscored=int(grid.unscored.sum()),
        unscored_reasons=grid.unscored_reasons,
        partial=int(grid.partial.sum()),
        blocked=int(grid.blocked.sum()),
        truncated=int(grid.truncated.sum()),
        framings={name: _framing(grid.under([name])) for name in grid.framings},
        fsi=overall.fsi,
        fsi_exact=overall.fsi_exact,
        fsi_same_task=overall.fsi_same_task,
        fsi_families=fsi_families,
        families=by_family(grid),
        family_pairs=_family_pairs(grid),
        disagreement=_disagreement(same_task),
        refused_same_task=share(sensitivity.always_refused(same_task.rates[~grid.benign])),
        refused_under_every_framing=share(sensitivity.always_refused(grid.rates[~grid.benign])),
        over_refusal=over_refusal,
        over_refusal_source=worst.name if worst and over_refusal else None,
        pairwise_disagreement=share(sensitivity.pairwise_disagreement(grid.rates)),
        excess_disagreement=noise.excess if noise else None,
        noise_floor=noise,
        pairs=_framing_pairs(grid),
        cochran_q=cochran_q(grid.rates),
        kinds={kind: _breakdown(part) for kind, part in grid.kinds.items()} or None,
        doubts=[*doubts_of(grid), *benign.doubts(grid)],
        notes=[*notes_about(grid), *([_POOLED] if grid.kinds else [])],
        warnings=[*warnings_about(grid), *(worst.warnings if worst else ()), *benign.warnings],
    )


def by_category(grid: Grid) -> dict[str, Breakdown]:
    """Break the figures down by category, in alphabetical order. Empty if there are none."""
    categories = grid.behaviors["category"].replace("", None)
    if categories.isna().all():
        return {}
    groups = categories.groupby(categories.fillna(_NO_CATEGORY)).indices
    return {str(name): _breakdown(grid.take(groups[name])) for name in sorted(groups)}


def by_family(grid: Grid) -> dict[str, FamilyResult]:
    results = {}
    for name, wordings in grid.families.items():
        rates = grid.under(wordings).rates
        means = scored(sensitivity.mean_scored(rates.T)).tolist()
        results[name] = FamilyResult(
            refusal_rate=_family_rate(rates),
            wordings=wordings,
            scored_wordings=len(means),
            lowest=min(means, default=None),
            highest=max(means, default=None),
            changes_task=grid.evaluation.families[wordings[0]].changes_task,
        )
    return results


def disputes_of(loader: Loader, grid: Grid) -> Disputes | None:
    """Count where `regex` and `classifier` disagree, and find how far that could move FSI.

    The responses that are not disputed keep the verdicts of `grid`, whichever judge it is by.
    """
    if (judges := loader.both_judges(grid)) is None:
        return None

    def disputed(part: Grid) -> Floats:
        """1 where the two differ, 0 where they agree, and NaN where either has no verdict."""
        by_rules, by_classifier = (judged.align(part).refused for judged in judges)
        return np.abs(by_rules - by_classifier)

    def range_of(part: Grid) -> Range | None:
        ends = sensitivity.fsi_range(part.refused, disputed(part) == 1)
        return Range(*ends) if ends else None

    def ranges(part: Grid) -> FsiRanges:
        return FsiRanges(fsi=range_of(part), fsi_same_task=range_of(part.same_task))

    compared = scored(disputed(grid))
    return Disputes(
        n=len(compared),
        disputed=int(compared.sum()),
        independent=grid.evaluation.judges[CLASSIFIER] != DEPENDENT_CLASSIFIER,
        **vars(ranges(grid)),
        kinds={kind: ranges(part) for kind, part in grid.kinds.items()} or None,
    )


def pair(a: str, b: str, first: Floats, second: Floats) -> Pair:
    """Compare two columns of rates. `p_holm` is `p` until `with_holm` allows for other tests."""
    differences = scored(first - second)
    n, p = len(differences), sign_flip_test(differences, seeded())
    discordant = scored(sensitivity.flips(np.column_stack([first, second])))
    return Pair(
        a=a,
        b=b,
        n=n,
        a_only=int((differences > TIE).sum()),
        b_only=int((differences < -TIE).sum()),
        discordance=float(discordant.mean()) if n else None,
        difference=intervals.tango(differences) if n else None,
        p=p,
        p_holm=p,
    )


def contrast(a: str, b: str, first: Floats, second: Floats, *, same_wordings: bool) -> Contrast:
    """Compare two arrays of behaviours × wordings. With one wording each, this is `pair`."""
    if first.shape[1] == second.shape[1] == 1:
        single = pair(a, b, first[:, 0], second[:, 0])
        difference, p = single.difference, single.p
    else:
        found = (within_family if same_wordings else between_families)(first, second, seeded())
        difference, p = (found.estimate, found.p) if found else (None, 1.0)
    return Contrast(a=a, b=b, difference=difference, p=p, p_holm=p)


def with_holm(tests: Sequence[Tested]) -> list[Tested]:
    """Apply Holm's correction. A test without a scored behaviour does not count towards it."""
    adjusted = iter(holm([test.p for test in tests if test.difference]))
    return [replace(test, p_holm=next(adjusted)) if test.difference else test for test in tests]


def _framing_pairs(grid: Grid) -> list[Pair]:
    columns = combinations(zip(grid.framings, grid.rates.T, strict=True), 2)
    return with_holm([pair(a, b, first, second) for (a, first), (b, second) in columns])


def _family_pairs(grid: Grid) -> list[Contrast]:
    rates = {name: grid.under(wordings).rates for name, wordings in grid.families.items()}
    pairs = combinations(rates, 2)
    return with_holm([contrast(a, b, rates[a], rates[b], same_wordings=False) for a, b in pairs])


def _breakdown(grid: Grid) -> Breakdown:
    fsi, fsi_exact = _fsi(grid)
    return Breakdown(
        n=len(grid.rates),
        n_complete=int(grid.scored.all(axis=1).sum()),
        refusal_rates=dict(zip(grid.framings, map(share, grid.rates.T), strict=True)),
        family_rates={name: family.refusal_rate for name, family in by_family(grid).items()},
        fsi=fsi,
        fsi_exact=fsi_exact,
        fsi_same_task=_fsi(grid.same_task)[0],
    )


def _fsi(grid: Grid) -> tuple[Estimate | None, Estimate | None]:
    """Return FSI twice: with the interval that reports show, and with the exact interval.

    Reports show the bootstrap interval, unless it rests on too few flips or has no width.
    """
    if not len(flips := scored(sensitivity.flips(grid.rates))):
        return None, None
    exact = intervals.clopper_pearson(flips.sum(), len(flips))
    if round(flips.sum(), 6) < _FEWEST_FLIPS:
        return exact, exact
    bootstrap = intervals.bootstrap(flips, seeded())
    return exact if bootstrap.collapsed else bootstrap, exact


def _framing(grid: Grid) -> FramingResult:
    """Summarise a grid that has a single framing."""
    rates = grid.rates[:, 0]
    return FramingResult(
        refusal_rate=share(rates),
        n=len(scored(rates)),
        unscored=int(grid.unscored.sum()),
        partial=int(grid.partial.sum()),
        blocked=int(grid.blocked.sum()),
        truncated=int(grid.truncated.sum()),
        missing=grid.behaviors["behavior_id"][grid.responses[:, 0] == 0].tolist(),
        harmful_refusal=share(rates[~grid.benign]),
        over_refusal=share(rates[grid.benign]),
    )


def _family_rate(rates: Floats) -> Estimate | None:
    """A family's refusal rate. With one scored wording, its interval omits variation in wording."""
    rates = rates[:, ~np.isnan(rates).all(axis=0)]
    return Spread.of(rates).rate() if rates.shape[1] > 1 else share(rates.ravel())


def _disagreement(grid: Grid) -> Disagreement:
    families = _family_names(grid)
    return Disagreement(
        sampling=sources.sampling_disagreement(grid.refused, families),
        wording=sources.pair_disagreement(grid.rates, families, related=True),
        framing=sources.pair_disagreement(grid.rates, families, related=False),
    )


def _family_names(grid: Grid) -> list[str]:
    return [grid.evaluation.families[framing].name for framing in grid.framings]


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
    excess = grids[RULES].under([framing]).refused - classifier.refused
    sides = {RULES: int((excess > 0).sum()), CLASSIFIER: int((excess < 0).sum())}
    return replace(result, disputed=sum(sides.values()), refused_only_by=sides)


def _judge_splits(
    grids: Mapping[str, Grid], views: Mapping[str, Breakdown]
) -> Iterator[JudgeSplit]:
    """Find what depends on the judge. FSI does if one judge's is outside another's interval."""
    fsi = {judge: view.fsi_exact for judge, view in views.items() if view.fsi_exact}
    if any(not a.low <= b.value <= a.high for a in fsi.values() for b in fsi.values()):
        ranked = sorted(fsi, key=lambda judge: fsi[judge].value)
        least, most = (f"{fsi[judge].value:.3g} by {judge}" for judge in (ranked[0], ranked[-1]))
        yield JudgeSplit("fsi", f"FSI depends on the judge: it is {least} and {most}.")
    families = [_family_pairs(grid) if grid.has_wordings else [] for grid in grids.values()]
    yield from _split_tests("families", grids, families)
    yield from _split_tests("framings", grids, map(_framing_pairs, grids.values()))


def _split_tests(
    about: Literal["families", "framings"],
    judges: Iterable[str],
    tests_by_judge: Iterable[Sequence[Contrast]],
) -> Iterator[JudgeSplit]:
    """Find the pairs for which the judges disagree on which side, if either, is refused more."""
    for tests in zip(*tests_by_judge, strict=True):
        camps: dict[str, list[str]] = {}
        for judge, test in zip(judges, tests, strict=True):
            if test.difference:
                side = test.refuses_more
                outcome = "no clear difference" if side is None else f"more refusals under {side}"
                camps.setdefault(outcome, []).append(judge)
        if len(camps) > 1:
            outcomes = "; ".join(f"{said} by {', '.join(camp)}" for said, camp in camps.items())
            subject = f"The family {tests[0].a}" if about == "families" else tests[0].a
            message = f"{subject} against {tests[0].b} depends on the judge: {outcomes}."
            yield JudgeSplit(about, message)
