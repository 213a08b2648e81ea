"""Keeping what MLflow's UI shows equal to what `compare` and `export` give."""

import logging
from collections.abc import Iterable, Mapping

from harmtrack.analysis.loader import Loader
from harmtrack.analysis.summary import summarise
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline.metrics import figures_of, figures_of_run
from harmtrack.reports import opening
from harmtrack.reports.text import card
from harmtrack.store import Evaluation, catalog
from harmtrack.store.display import FINDING, Display
from harmtrack.store.records import Experiment

logger = logging.getLogger(__name__)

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
