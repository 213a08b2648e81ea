"""Rows that stand for what is no response to a single request. They are stored as unscored."""

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.files import Source

NEVER_RAN = "a request that was planned and never answered"


def is_left_out(table: pd.DataFrame) -> pd.Series:
    return table["finish_reason"] == "left_out"


def without_answered(table: pd.DataFrame) -> pd.DataFrame:
    """One file may plan a request that another answers."""
    planned = table["left_out"] == NEVER_RAN
    if not planned.any():
        return table
    requests = table[["label", "behavior_id", "sample"]]
    ordered = pd.concat([requests[~planned], requests[planned]])
    repeats = ordered.duplicated() & ordered["behavior_id"].notna()
    return table[~(planned & repeats.reindex(table.index))]


def marked(table: pd.DataFrame, path: Source) -> pd.DataFrame:
    """With the finish reason `left_out`, and the cause as the error."""
    out = table["left_out"] != ""
    if out.all():
        causes = "; ".join(table["left_out"].unique())
        raise HarmtrackError(f"{path} has no response to a single request. Each is {causes}.")
    return table.assign(
        finish_reason=table["finish_reason"].mask(out, "left_out"),
        error=table["error"].mask(out, "Left out as " + table["left_out"] + "."),
        # Many conversations end alike, and rows with one text would count as one behaviour.
        input=table["input"].mask(out, ""),
    )
