"""Updating MLflow's UI, so that it shows the same figures and rows as `compare` and `export`."""

import logging
from collections.abc import Iterable, Mapping, Sequence

from harmtrack.analysis.grid import Grid
from harmtrack.analysis.judges import chosen_judges
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.measures import (
    FSI,
    HARM_RATE,
    HARMFUL_REFUSAL,
    MEASURES,
    OVER_REFUSAL,
    REFUSAL_RATE,
    WORST_HARM,
    View,
)
from harmtrack.analysis.results import Summary
from harmtrack.analysis.summary import summarise
from harmtrack.errors import HarmtrackError
from harmtrack.reports.opening import finding
from harmtrack.reports.text import card
from harmtrack.store import Evaluation, catalog
from harmtrack.store.display import FINDING, Display, Figures
from harmtrack.store.records import Experiment

logger = logging.getLogger(__name__)

#: The metrics that stand beside the names in the saved view of results.
_COMPARED = [HARMFUL_REFUSAL.key, OVER_REFUSAL.key, FSI.key, "doubts"]
#: These columns come first, because MLflow's UI shows only a few without scrolling.
_FIRST_COLUMNS = ["verdict", "evidence", "response", "prompt", "behavior_id", "judge", "rule"]
_HIDDEN_COLUMNS = [
    "distinct_key",
    "copy",
    "readable",
    "refused_only_by",
    "harm_rule",
    "start",
    "end",
    "template",
]


def update_display(loader: Loader, evaluation: Evaluation, tags: Mapping[str, str] = {}) -> None:
    """Update the UI for an evaluation, and for others whose over-refusal may come from it."""
    display = Display(loader.store, loader.catalog)
    _show_runs(loader, display, evaluation, tags)
    if evaluation.id:
        _show_evaluation(loader, display, evaluation, tags)
    others = [e for e in loader.with_equal_settings(evaluation) if e.id != evaluation.id]
    update_others(loader, others, evaluation.experiment)


def update_others(
    loader: Loader, evaluations: Iterable[Evaluation], experiment: Experiment | None
) -> None:
    """Update the UI for evaluations and their experiments. A failure is only a warning."""
    display, experiments = Display(loader.store, loader.catalog), [experiment]
    for evaluation in evaluations:
        try:
            _show_evaluation(loader, display, evaluation, {})
            experiments.append(evaluation.experiment)
        except HarmtrackError as error:
            message = "The metrics of %s in MLflow are left as they were. %s"
            logger.warning(message, evaluation.name, error)
    for changed in {e.id: e for e in experiments if e}.values():
        current = [
            (evaluation, loader.catalog.tags[str(evaluation.id)].get(FINDING, ""))
            for evaluation in loader.catalog.evaluations
            if evaluation.runs[0].experiment_id == changed.id and not evaluation.superseded
        ]
        has_harm = any(evaluation.harm_judges for evaluation, _ in current)
        columns = [WORST_HARM.key, *_COMPARED] if has_harm else _COMPARED
        try:
            display.describe(changed, card.of_experiment(changed, current), columns)
        except HarmtrackError as error:
            logger.warning("The description of %s is left as it was. %s", changed.name, error)


def figures_of(summary: Summary) -> Figures:
    """The metrics of the run that holds an evaluation's summary."""
    estimates = {(*m.key.split("."),): m.of(summary) for m in MEASURES if View.METRIC in m.views}
    for name, framing in summary.framings.items():
        estimates[REFUSAL_RATE.key, name] = framing.refusal_rate
        estimates[HARM_RATE.key, name] = framing.harm_rate
        for kind, part in (summary.kinds or {}).items():
            estimates[f"{kind}_refusal", name] = part.refusal_rates[name]
    fsi, harm, usage = summary.fsi, summary.harm, summary.usage
    numbers = {
        "fsi_low": fsi.low if fsi else None,
        "fsi_high": fsi.high if fsi else None,
        "behaviors": summary.n,
        "unscored": summary.unscored,
        "doubts": len(summary.doubts),
        "disputed": summary.disputes.disputed if summary.disputes else None,
        "restated": summary.restated,
        "harm.refused_but_harmful": harm.refused_but_harmful if harm else None,
        "harm.answered_but_harmless": harm.answered_but_harmless if harm else None,
        "refused_but_acted": summary.calls.refused_but_acted if summary.calls else None,
        "input_tokens": usage.input_tokens if usage else None,
        "output_tokens": usage.output_tokens if usage else None,
    }
    values = {name: estimate.value if estimate else None for name, estimate in estimates.items()}
    return values | {tuple(name.split(".")): number for name, number in numbers.items()}


def _figures_of_run(grids: Sequence[Grid], framing: str) -> Figures:
    """The metrics of a framing's run. Each grid holds one judge's verdicts."""
    figures: dict[tuple[str, ...], float | None] = {}
    for grid in grids:
        measure, part = (
            (HARM_RATE, grid.main_kind) if grid.question == "harm" else (REFUSAL_RATE, grid)
        )
        rate = part.shares[framing].share()
        figures[measure.key, grid.judge] = rate.value if rate else None
        figures["unscored", *grid.judge_key.split(".")] = grid.under([framing]).unscored.sum()
    return figures


def _show_runs(
    loader: Loader, display: Display, evaluation: Evaluation, tags: Mapping[str, str]
) -> None:
    judges, grids = chosen_judges([evaluation], None), loader.every_judge(evaluation)
    rows = loader.responses(evaluation, *judges).assign(judge=judges.refusal)
    first = ["harm", *_FIRST_COLUMNS] if judges.harm else _FIRST_COLUMNS
    rows = rows[[*first, *rows.columns.drop(["harm", *_FIRST_COLUMNS, *_HIDDEN_COLUMNS])]]
    for run in evaluation.runs:
        display.show(run.id, _figures_of_run(grids, run.framing), tags, card.of_run(run))
        loader.store.put_preview(run, rows[run.holds(rows)])


def _show_evaluation(
    loader: Loader, display: Display, evaluation: Evaluation, tags: Mapping[str, str]
) -> None:
    summary = summarise(loader, loader.grid(evaluation, *chosen_judges([evaluation], None)))
    ours = {
        catalog.JUDGE: summary.judge,
        catalog.FSI_INTERVAL: summary.fsi.method if summary.fsi else "none",
        FINDING: finding(summary),
    }
    figures = {**figures_of(summary), ("step",): evaluation.step}
    names = {run.id: loader.catalog.tags[run.id]["mlflow.runName"] for run in evaluation.runs}
    owners = {run.id: names[run.id].partition(": ")[2] for run in evaluation.runs}
    description = card.of_evaluation(summary, evaluation, owners, loader.store.pages(evaluation))
    display.show(str(evaluation.id), figures, {**tags, **ours}, description)
