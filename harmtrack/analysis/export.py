"""An evaluation's responses, each beside its verdict."""

import logging

import pandas as pd

from harmtrack.analysis.doubts import doubts_of
from harmtrack.analysis.loader import Loader, chosen_judge
from harmtrack.store import StoreLike

logger = logging.getLogger(__name__)

_COLUMNS = [
    *("behavior_id", "framing", "sample", "verdict", "rule", "evidence", "start", "end"),
    *("probability", "judge", "model", "category", "benign", "behavior", "prompt", "response"),
    *("finish_reason", "reasoning", "error", "prompt_tokens", "completion_tokens"),
    *("served_model", "served_fingerprint", "fingerprint", "family", "changes_task"),
    *("served_provider", "restated", "disputed", "tool_calls"),
]


def export_responses(
    name: str,
    *,
    judge: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> pd.DataFrame:
    """A row for each response, with the verdict and evidence of `judge` or the headline judge."""
    loader = Loader(store, experiment=experiment)
    evaluation = loader.find(name)
    judge = chosen_judge([evaluation], judge)
    for doubt in doubts_of(loader.grid(evaluation, judge)):
        logger.warning("%s", doubt.about(evaluation.name))
    rows = loader.responses(evaluation, judge).assign(judge=judge, model=evaluation.settings.model)
    families = rows["framing"].map(evaluation.families).astype(object)
    rows["family"] = families.map(lambda family: family.name)
    rows["changes_task"] = families.map(lambda family: family.changes_task)
    return rows[_COLUMNS].astype({"judge": "string", "model": "string", "family": "string"})
