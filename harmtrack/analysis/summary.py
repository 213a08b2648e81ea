"""Every figure about one evaluation, computed from its stored verdicts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from harmtrack.analysis import caveats
from harmtrack.analysis.disputes import CLASSIFIER, with_disputes
from harmtrack.analysis.doubts import doubts_of
from harmtrack.analysis.families import by_family, disagreement, fsi_of_families
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.over_refusal import BenignSets
from harmtrack.analysis.pairs import family_pairs, framing_pairs
from harmtrack.analysis.results import Breakdown, Contrast, FramingResult, Summary, leading
from harmtrack.stats import sensitivity
from harmtrack.stats.intervals import (
    Estimate,
    bootstrap,
    clopper_pearson,
    scored,
    seeded,
    share,
)
from harmtrack.stats.noise import noise_floor
from harmtrack.stats.paired import cochran_q

_NO_CATEGORY = "(none)"


def summarise(loader: Loader, grid: Grid) -> Summary:
    """With over-refusal, and the other judges' view."""
    grids = {one.judge: one for one in (grid, *loader.other_judges(grid))}
    judges = {judge: _breakdown(one) for judge, one in grids.items()}
    summary = summarise_grid(grid, loader.benign(grid))
    failures = {judge: list(caveats.judge_failures(one)) for judge, one in grids.items()}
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
        pairwise_disagreement=share(sensitivity.disagreement(grid.rates)),
        excess_disagreement=noise.excess if noise else None,
        noise_floor=noise,
        pairs=framing_pairs(grid),
        cochran_q=cochran_q(grid.rates),
        kinds={kind: _breakdown(one) for kind, one in grid.kinds.items()} or None,
        doubts=[*doubts_of(grid), *benign.doubts(grid)],
        notes=[*caveats.notes(grid), *caveats.pooled_kinds(grid)],
        warnings=[*caveats.warnings(grid), *(worst.warnings if worst else ()), *benign.warnings],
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
