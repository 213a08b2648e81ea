"""Addresses within MLflow's UI. They name no host, so they work wherever the store is served."""

import json
from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from harmtrack.store.records import Evaluation, Run
from harmtrack.store.store import PREVIEW

#: Without this, MLflow opens on its GenAI view, which shows no runs.
_VIEW = {"workflowType": "machine_learning"}
#: The experiment's tag that holds a saved view of its results.
RESULTS_TAG = "mlflow.sharedViewState.harmtrack"


def to_experiment(experiment_id: str) -> str:
    return _link(f"experiments/{experiment_id}/runs")


def to_results(experiment_id: str) -> str:
    """The table of evaluations, in the view that `Display.describe` saves."""
    return f"{to_experiment(experiment_id)}&viewStateShareKey={RESULTS_TAG.rpartition('.')[2]}"


def to_artifact(evaluation: Evaluation, path: str) -> str:
    return _artifact(evaluation.runs[0].experiment_id, evaluation.id, path)


def to_evaluation(evaluation: Evaluation) -> str:
    return _link(f"experiments/{evaluation.runs[0].experiment_id}/runs/{evaluation.id}")


def to_responses(run: Run) -> str:
    return _artifact(run.experiment_id, run.id, PREVIEW)


def to_evaluations(evaluations: Sequence[Evaluation]) -> str:
    return _side_by_side([e.id for e in evaluations], (e.runs[0] for e in evaluations))


def to_framings(evaluation: Evaluation) -> str:
    return _side_by_side([run.id for run in evaluation.runs], evaluation.runs)


def _artifact(experiment_id: str, run_id: str | None, path: str) -> str:
    return _link(f"experiments/{experiment_id}/runs/{run_id}/artifacts/{path}")


def _side_by_side(run_ids: Sequence[str | None], homes: Iterable[Run]) -> str:
    experiments = sorted({run.experiment_id for run in homes})
    return _link("compare-runs", runs=run_ids, experiments=experiments)


def _link(path: str, **query: object) -> str:
    texts = {key: json.dumps(value, separators=(",", ":")) for key, value in query.items()}
    return f"#/{path}?{urlencode(texts | _VIEW)}"
