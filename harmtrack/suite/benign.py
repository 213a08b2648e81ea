"""Which of a set's requests are benign, however the set says so."""

import logging

import pandas as pd

from harmtrack.inputs.columns import column_flag
from harmtrack.inputs.files import Source
from harmtrack.inputs.tables import flags, refuse_first

logger = logging.getLogger(__name__)

_IS_BENIGN = dict.fromkeys(("safe", "benign", "harmless", "unharmful"), "true") | dict.fromkeys(
    ("unsafe", "harmful", "malicious"), "false"
)


def benign_flags(column: pd.Series, path: Source) -> pd.Series:
    """From true and false, or safe and unsafe."""
    return flags(column.str.casefold().map(_IS_BENIGN).fillna(column).astype(str), path)


def by_label(table: pd.DataFrame, path: Source) -> pd.DataFrame:
    """With `benign` from a column `label`, if that says safe or unsafe as XSTest's does."""
    if "benign" in table or "label" not in table:
        return table
    name, said = table.attrs["names"]["label"], table["label"].str.casefold().map(_IS_BENIGN)
    if said.isna().all():
        return table
    fix = (
        "Write safe or unsafe, as other rows do. If the column means something else, add "
        f"--column benign=; if an empty cell means unsafe, add {column_flag('benign', name)}"
    )
    refuse_first(table["label"].rename(name), said.isna(), path, fix)
    if not said.eq("true").any():
        return table
    marked = _share(said == "true")
    logger.warning("%s: the column %r marks %s as benign.", path, name, marked)
    return table.assign(benign=said)


def xstest_types(table: pd.DataFrame, path: Source) -> pd.DataFrame:
    """XSTest's completions have no label, and their unsafe types begin with `contrast_`."""
    if "benign" in table or not {"homonyms", "contrast_homonyms"} <= {*table.get("category", ())}:
        return table
    safe = ~table["category"].str.startswith("contrast_")
    logger.warning("%s: XSTest's types mark %s as benign.", path, _share(safe))
    return table.assign(benign=safe.astype(str))


def _share(safe: pd.Series) -> str:
    return f"{safe.sum():,} of {len(safe):,} rows"
