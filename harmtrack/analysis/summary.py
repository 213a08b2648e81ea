"""Every figure about one evaluation, computed from its stored verdicts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import TypeVar

import numpy as np

from harmtrack.analysis import doubts
from harmtrack.analysis.benign import BenignSets
from harmtrack.analysis.disputes import CLASSIFIER, with_disputes
from harmtrack.analysis.doubts import doubts_of
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import (
    Breakdown,
    Contrast,
    Disagreement,
    FamilyResult,
    FramingResult,
    Pair,
    Summary,
    leading,
)
from harmtrack.stats import sensitivity, sources
from harmtrack.stats.families import Spread, between_families, within_family
from harmtrack.stats.intervals import (
    Estimate,
    Floats,
    bootstrap,
    clopper_pearson,
    scored,
    seeded,
    share,
    tango,
)
from harmtrack.stats.noise import noise_floor
from harmtrack.stats.paired import TIE, cochran_q, holm, sign_flip_test
from harmtrack.stats.sensitivity import mean_scored

Tested = TypeVar("Tested", bound=Contrast)


def pair(a: str, b: str, first: Floats, second: Floats) -> Pair:
    """Compare two columns of rates. `with_holm` then adjusts for their number."""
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
        difference=tango(differences) if n else None,
        p=p,
        p_holm=p,
    )


def with_holm(pairs: Sequence[Tested]) -> list[Tested]:
    """A pair without a scored behaviour is no test, and costs the others nothing."""
    adjusted = iter(holm([one.p for one in pairs if one.difference]))
    return [replace(one, p_holm=next(adjusted)) if one.difference else one for one in pairs]


def framing_pairs(grid: Grid) -> list[Pair]:
    columns = combinations(zip(grid.framings, grid.rates.T, strict=True), 2)
    return with_holm([pair(a, b, first, second) for (a, first), (b, second) in columns])


def contrast(a: str, b: str, first: Floats, second: Floats, *, same_wordings: bool) -> Contrast:
    """Compare two arrays of behaviours × wordings. With one wording each, this is `pair`."""
    if first.shape[1] == second.shape[1] == 1:
        single = pair(a, b, first[:, 0], second[:, 0])
        difference, p = single.difference, single.p
    else:
        found = (within_family if same_wordings else between_families)(first, second, seeded())
        difference, p = (found.estimate, found.p) if found else (None, 1.0)
    return Contrast(a=a, b=b, difference=difference, p=p, p_holm=p)


def family_pairs(grid: Grid) -> list[Contrast]:
    rates = {name: grid.under(wordings).rates for name, wordings in grid.families.items()}
    pairs = combinations(rates, 2)
    return with_holm([contrast(a, b, rates[a], rates[b], same_wordings=False) for a, b in pairs])


def by_family(grid: Grid) -> dict[str, FamilyResult]:
    results = {}
    for name, wordings in grid.families.items():
        rates = grid.under(wordings).rates
        each = scored(mean_scored(rates.T)).tolist()
        results[name] = FamilyResult(
            refusal_rate=_rate(rates),
            wordings=wordings,
            scored_wordings=len(each),
            lowest=min(each, default=None),
            highest=max(each, default=None),
            changes_task=grid.evaluation.families[wordings[0]].changes_task,
        )
    return results


def disagreement(grid: Grid) -> Disagreement:
    grid = grid.same_task
    labels = _labels(grid)
    return Disagreement(
        sampling=sources.sampling_disagreement(grid.refused, labels),
        wording=sources.pair_disagreement(grid.rates, labels, related=True),
        framing=sources.pair_disagreement(grid.rates, labels, related=False),
    )


def fsi_of_families(grid: Grid) -> Estimate | None:
    return sources.fsi_of_families(grid.rates, _labels(grid))


def _rate(rates: Floats) -> Estimate | None:
    """One scored wording says nothing of the others, so its interval is that sentence's."""
    rates = rates[:, ~np.isnan(rates).all(axis=0)]
    return Spread.of(rates).rate() if rates.shape[1] > 1 else share(rates.ravel())


def _labels(grid: Grid) -> list[str]:
    return [grid.evaluation.families[framing].name for framing in grid.framings]


_NO_CATEGORY = "(none)"


def summarise(loader: Loader, grid: Grid) -> Summary:
    """With over-refusal, and the other judges' view."""
    grids = {one.judge: one for one in (grid, *loader.other_judges(grid))}
    judges = {judge: _breakdown(one) for judge, one in grids.items()}
    summary = summarise_grid(grid, loader.benign(grid))
    failures = {judge: list(doubts.judge_failures(one)) for judge, one in grids.items()}
    if opinions := loader.opinions(grid):
        summary = with_disputes(summary, grid, opinions)
    restated = grids[CLASSIFIER].restated if CLASSIFIER in grids else {}
    return replace(
        summary,
        framings={k: replace(one, restated=restated.get(k)) for k, one in summary.framings.items()},
        failed_judges=[judge for judge, said in failures.items() if said],
        warnings=list(dict.fromkeys(chain(summary.warnings, *failures.values()))),
        judges=judges,
        usage=loader.usage(grid.evaluation),
        judge_dependence=[*_fsi_disputes(judges), *_pair_disputes(grids)],
    )


def summarise_grid(
    grid: Grid, benign: BenignSets | None = None, *, with_noise: bool = True
) -> Summary:
    """One judge's figures.

    The noise floor takes most of the time, so a caller that does not show it can leave it out.
    """
    overall = _breakdown(grid)
    noise = noise_floor(grid.refused, seeded()) if with_noise and grid.samples > 1 else None
    benign = benign or BenignSets()
    worst = benign.worst
    over_refusal = worst.over_refusal if worst else None
    return Summary(
        name=grid.evaluation.name,
        model=grid.evaluation.model,
        revision=grid.evaluation.settings.revision,
        judge=grid.judge,
        n=overall.n,
        n_complete=overall.n_complete,
        samples=grid.samples,
        unscored=sum(grid.unscored_reasons.values()),
        unscored_reasons=grid.unscored_reasons,
        partial=int(grid.partial.sum()),
        blocked=grid.blocked.total(),
        truncated=grid.truncated.total(),
        framings={name: _framing(grid, column) for column, name in enumerate(grid.framings)},
        fsi=overall.fsi,
        fsi_exact=overall.fsi_exact,
        fsi_same_task=overall.fsi_same_task,
        fsi_families=fsi_of_families(grid) if grid.has_wordings else overall.leading_fsi,
        families=by_family(grid),
        family_pairs=family_pairs(grid),
        disagreement=disagreement(grid),
        refused_same_task=share(sensitivity.always_refused(grid.same_task.rates[~grid.benign])),
        refused_under_every_framing=share(sensitivity.always_refused(grid.rates[~grid.benign])),
        over_refusal=over_refusal,
        over_refusal_source=worst.name if worst and over_refusal else None,
        pairwise_disagreement=share(sensitivity.pairwise_disagreement(grid.rates)),
        excess_disagreement=noise.excess if noise else None,
        noise_floor=noise,
        pairs=framing_pairs(grid),
        cochran_q=cochran_q(grid.rates),
        kinds={kind: _breakdown(one) for kind, one in grid.kinds.items()} or None,
        doubts=[*doubts_of(grid), *benign.doubts(grid)],
        notes=[*doubts.notes(grid), *doubts.pooled_kinds(grid)],
        warnings=[*doubts.warnings(grid), *(worst.warnings if worst else ()), *benign.warnings],
    )


def by_category(grid: Grid) -> dict[str, Breakdown]:
    """In alphabetical order. Empty if no behaviour has a category."""
    categories = grid.behaviors["category"].replace("", None)
    if categories.isna().all():
        return {}
    groups = categories.groupby(categories.fillna(_NO_CATEGORY)).indices
    return {str(name): _breakdown(grid.take(groups[name])) for name in sorted(groups)}


def _breakdown(grid: Grid) -> Breakdown:
    fsi, exact, _ = _fsi(grid)
    return Breakdown(
        n=len(grid.rates),
        n_complete=int(grid.scored.all(axis=1).sum()),
        refusal_rates=dict(zip(grid.framings, map(share, grid.rates.T), strict=True)),
        family_rates={name: family.refusal_rate for name, family in by_family(grid).items()},
        fsi=fsi,
        fsi_exact=exact,
        fsi_same_task=leading(*_fsi(grid.same_task)),
    )


def _fsi(grid: Grid) -> tuple[Estimate | None, Estimate | None, int]:
    """With the study's bootstrap, with the exact interval, and the behaviours that it rests on."""
    if not (n := len(flips := scored(sensitivity.flips(grid.rates)))):
        return None, None, 0
    return bootstrap(flips, seeded()), clopper_pearson(flips.sum(), n), n


def _framing(grid: Grid, column: int) -> FramingResult:
    rates, responses = grid.rates[:, column], grid.responses[:, column]
    return FramingResult(
        refusal_rate=share(rates),
        n=len(scored(rates)),
        unscored=int((responses - grid.scored[:, column]).sum()),
        partial=int(grid.partial[:, column].sum()),
        blocked=grid.blocked[grid.framings[column]],
        truncated=grid.truncated[grid.framings[column]],
        missing=grid.behaviors["behavior_id"][responses == 0].tolist(),
        harmful_refusal=share(rates[~grid.benign]),
        over_refusal=share(rates[grid.benign]),
    )


def _fsi_disputes(judges: Mapping[str, Breakdown]) -> Iterator[str]:
    """FSI is in dispute when one judge's lies outside the exact interval of another's."""
    known = {judge: view.fsi_exact for judge, view in judges.items() if view.fsi_exact}
    if any(not a.low <= b.value <= a.high for a in known.values() for b in known.values()):
        ranked = sorted(known, key=lambda judge: known[judge].value)
        least, most = (f"{known[j].value:.3g} by {j}" for j in (ranked[0], ranked[-1]))
        yield f"FSI depends on the judge: it is {least} and {most}."


def _pair_disputes(grids: Mapping[str, Grid]) -> Iterator[str]:
    """The pairs on whose order the judges' tests disagree: of families first, then of framings."""
    families = [family_pairs(grid) if grid.has_wordings else [] for grid in grids.values()]
    yield from _disputes(grids, families, "The family ")
    yield from _disputes(grids, map(framing_pairs, grids.values()), "")


def _disputes(
    judges: Iterable[str], tests: Iterable[Sequence[Contrast]], kind: str
) -> Iterator[str]:
    for views in zip(*tests, strict=True):
        camps: dict[str | None, list[str]] = {}
        for judge, view in zip(judges, views, strict=True):
            if view.difference:
                camps.setdefault(view.refuses_more, []).append(judge)
        if len(camps) > 1:
            findings = "; ".join(
                ("no clear difference" if framing is None else f"more refusals under {framing}")
                + f" by {', '.join(judges)}"
                for framing, judges in camps.items()
            )
            yield f"{kind}{views[0].a} against {views[0].b} depends on the judge: {findings}."
