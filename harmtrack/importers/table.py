"""A table with a row for each response, or a column for each framing."""

from collections.abc import Mapping
from itertools import combinations

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.importers import replies, wide
from harmtrack.importers.fields import FIELDS
from harmtrack.inputs.columns import Columns, Rows, column_flag, is_sentence, jailbreakbench
from harmtrack.inputs.files import DataFile
from harmtrack.inputs.tables import read_columns, unread_columns
from harmtrack.suite.benign import xstest_types
from harmtrack.text import restore

#: A table that has these came from `harmtrack export`.
_EXPORTED = ("judge", "evidence")
#: Which response a row is.
_KEYS = ("behavior_id", "framing", "sample", "model", "served_model")
#: Of the unread columns, so many are tried as a framing and an id.
_COLUMNS_TRIED = 20


def read(file: DataFile, chosen: Mapping[str, str]) -> pd.DataFrame:
    columns = Columns(
        required=["response"],
        optional=[*FIELDS[1:], *_EXPORTED, *wide.FIELDS],
        chosen=chosen,
        usual=["behavior_id", "framing"],
        layouts=[jailbreakbench, wide.layout],
    )
    table = read_columns(file, columns, _as_text)
    names = table.attrs["names"].values()
    if not {"behavior_id", "behavior", "prompt"} & {*table, *chosen}:
        _ask_for_requests(unread_columns(file, columns, names), file)
    elif "behavior_id" in table and table.index.is_unique:
        keys = table[[key for key in _KEYS if key in table]]
        if keys.duplicated().any():
            table["apart"] = _telling_apart(keys, unread_columns(file, columns, names))
    if set(_EXPORTED) <= set(table) and not (file.is_json or file.is_parquet):
        table = table.map(restore)
    if "framing" in table:
        return table
    if "benign" not in chosen:
        table = xstest_types(table, file.path)
    framing = wide.framing_of(chosen.get("response", ""))
    return table.assign(framing=framing) if framing else table


def _ask_for_requests(unread: pd.DataFrame, file: DataFile) -> None:
    """Stop if columns that are not read seem to say which request each row answers."""
    texts = [name for name in unread if unread[name].map(is_sentence).any()]
    counts = unread.drop(columns=texts).nunique().sort_values(kind="stable")
    crossed = (
        [column_flag("behavior_id", ids), column_flag("framing", framings)]
        for framings, ids in combinations(counts.index[counts > 1][:_COLUMNS_TRIED], 2)
        if counts[framings] * counts[ids] == len(unread)
        and not unread.duplicated([framings, ids]).any()
    )
    if flags := next(crossed, []) + [column_flag("prompt", name) for name in texts[:1]]:
        raise HarmtrackError(
            f"{file.path}: no column is named as an id or a request. Say which they are, perhaps "
            f"with {' '.join(flags)} (if there are none, add --column behavior_id=)."
        )


def _telling_apart(keys: pd.DataFrame, unread: pd.DataFrame) -> str:
    """The flag for the column with the fewest values that makes each row's keys its own."""
    for name in unread.nunique().sort_values(kind="stable").index:
        if not keys.assign(other=unread[name]).duplicated().any():
            return column_flag("sample" if unread[name].str.isdigit().all() else "framing", name)
    return ""


def _as_text(rows: Rows) -> Rows:
    for line, row in replies.unpacked(replies.unspelt(wide.lengthened(rows))):
        if isinstance(row.get("family"), list | dict):
            del row["family"]  # of behaviours or of attacks
        yield line, row
