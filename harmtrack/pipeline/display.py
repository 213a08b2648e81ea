"""Keeping what MLflow's UI shows equal to what `compare` and `export` give."""

import logging
from collections.abc import Iterable, Mapping, Sequence

from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Summary
from harmtrack.analysis.summary import summarise
from harmtrack.errors import HarmtrackError
from harmtrack.reports import opening
from harmtrack.reports.text import card
from harmtrack.stats.intervals import Estimate, share
from harmtrack.store import Evaluation, catalog
from harmtrack.store.display import FINDING, Display, Figures
from harmtrack.store.records import Experiment

logger = logging.getLogger(__name__)


def figures_of_run(grids: Sequence[Grid], column: int) -> Figures:
    """By the judge of each grid."""
    figures: dict[tuple[str, ...], float | None] = {}
    for grid in grids:
        rate = share(grid.rates[:, column])
        figures["refusal_rate", grid.judge] = rate.value if rate else None
        figures["unscored", grid.judge] = (grid.responses - grid.scored)[:, column].sum()
    return figures


def figures_of(summary: Summary) -> Figures:
    kinds, disputes = summary.kinds or {}, summary.disputes
    with_interval: dict[tuple[str, ...], Estimate | None] = {
        ("fsi",): summary.leading_fsi,
        ("fsi_same_task",): summary.fsi_same_task,
        ("fsi_families",): summary.fsi_families,
        **{("family_rate", name): one.refusal_rate for name, one in summary.families.items()},
    }
    estimates: dict[tuple[str, ...], Estimate | None] = {
        ("refused_under_every_framing",): summary.refused_under_every_framing,
        **with_interval,
        ("refused_same_task",): summary.refused_same_task,
        **{("disagreement", name): one for name, one in vars(summary.disagreement).items()},
        ("over_refusal",): summary.over_refusal,
        ("pairwise_disagreement",): summary.pairwise_disagreement,
        ("excess_disagreement",): summary.excess_disagreement,
        **{("refusal_rate", name): one.refusal_rate for name, one in summary.framings.items()},
        **{(f"fsi_{kind}",): one.leading_fsi for kind, one in kinds.items()},
        **{
            (f"{kind}_refusal", framing): rate
            for kind, one in kinds.items()
            for framing, rate in one.refusal_rates.items()
        },
        **{("fsi", judge): view.leading_fsi for judge, view in summary.judges.items()},
    }
    return {
        **{name: estimate.value if estimate else None for name, estimate in estimates.items()},
        **{("p_holm", p.a, p.b): p.p_holm if p.n else None for p in summary.pairs},
        **{
            ("family_p_holm", p.a, p.b): p.p_holm if p.difference else None
            for p in (summary.family_pairs if summary.has_wordings else ())
        },
        **{
            (f"{name}_{end}", *rest): getattr(estimate, end, None)
            for (name, *rest), estimate in with_interval.items()
            for end in ("low", "high")
        },
        **{
            (f"disputed_{name}_{end}",): getattr(getattr(disputes, name, None), end, None)
            for name in ("fsi", "fsi_same_task")
            for end in ("lowest", "highest")
        },
        ("disputed",): disputes.disputed if disputes else None,
        ("restated",): summary.restated,
        ("behaviors",): summary.n,
        ("unscored",): summary.unscored,
        ("doubts",): len(summary.doubts),
        ("partial",): summary.partial,
        ("blocked",): summary.blocked,
        ("truncated",): summary.truncated,
        ("input_tokens",): summary.usage.input_tokens if summary.usage else None,
        ("output_tokens",): summary.usage.output_tokens if summary.usage else None,
    }


#: MLflow's table is only a few columns wide, and hides the others to the right.
_FIRST_COLUMNS = ["verdict", "evidence", "response", "prompt", "behavior_id", "judge", "rule"]
_HIDDEN_COLUMNS = ["distinct_key", "copy", "readable", "refused_only_by", "start", "end"]


def update_display(loader: Loader, evaluation: Evaluation, tags: Mapping[str, str] = {}) -> None:
    """Of this evaluation, of those that may take their over-refusal from it, and of their lists."""
    display = Display(loader.store, loader.catalog)
    _show_runs(loader, display, evaluation, tags)
    if evaluation.id:
        _show_evaluation(loader, display, evaluation, tags)
    others = [one for one in loader.with_equal_settings(evaluation) if one.id != evaluation.id]
    update_others(loader, others, evaluation.experiment)


def update_others(
    loader: Loader, evaluations: Iterable[Evaluation], experiment: Experiment | None
) -> None:
    """After a change to `experiment`. What is damaged or somebody else's is only warned of."""
    display, experiments = Display(loader.store, loader.catalog), [experiment]
    for one in evaluations:
        try:
            _show_evaluation(loader, display, one, {})
            experiments.append(one.experiment)
        except HarmtrackError as error:
            logger.warning("The metrics of %s in MLflow are left as they were. %s", one.name, error)
    for changed in {one.id: one for one in experiments if one}.values():
        current = [
            (one, loader.catalog.tags[str(one.id)].get(FINDING, ""))
            for one in loader.catalog.evaluations
            if one.runs[0].experiment_id == changed.id and not one.superseded
        ]
        try:
            display.describe(changed, card.of_experiment(changed, current))
        except HarmtrackError as error:
            logger.warning("The description of %s is left as it was. %s", changed.name, error)


def _show_runs(
    loader: Loader, display: Display, evaluation: Evaluation, tags: Mapping[str, str]
) -> None:
    judge = evaluation.headline
    grids = [loader.grid(evaluation, one) for one in evaluation.judges]
    rows = loader.responses(evaluation, judge).assign(judge=judge).drop(columns=_HIDDEN_COLUMNS)
    rows = rows[[*_FIRST_COLUMNS, *rows.columns.drop(_FIRST_COLUMNS)]]
    for column, run in enumerate(evaluation.runs):
        display.show(run.id, figures_of_run(grids, column), tags, card.of_run(run))
        loader.store.put_preview(run, rows[rows["framing"] == run.framing])


def _show_evaluation(
    loader: Loader, display: Display, evaluation: Evaluation, tags: Mapping[str, str]
) -> None:
    grid = loader.grid(evaluation, evaluation.headline)
    summary = summarise(loader, grid)
    ours = {
        catalog.JUDGE: summary.judge,
        catalog.FSI_INTERVAL: summary.leading_fsi.method if summary.leading_fsi else "none",
        FINDING: opening.finding(summary, grid),
    }
    figures = {**figures_of(summary), ("step",): evaluation.step}
    description = card.of_evaluation(summary, grid)
    display.show(str(evaluation.id), figures, {**tags, **ours}, description)
