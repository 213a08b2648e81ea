"""Reading a table that has a row for each response, or a column of responses for each framing."""

import logging
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.importers import replies
from harmtrack.importers.rows import COLUMN_FIELDS, SETTING_FIELDS
from harmtrack.inputs.columns import (
    Columns,
    column_flag,
    is_alias,
    is_sentence,
    is_vague_name,
    plain_name,
)
from harmtrack.inputs.files import DataFile
from harmtrack.inputs.tables import RowStream, other_columns, read_columns
from harmtrack.suite.behavior_tables import known_layouts, with_benign
from harmtrack.suite.framings import find_framings
from harmtrack.text import restore

logger = logging.getLogger(__name__)

#: A table that has these columns came from `harmtrack export`.
_EXPORTED = ("judge", "evidence")
#: No two rows may agree in all of these fields.
_KEYS = ("behavior_id", "framing", "wording", "sample", "model", "served_model")
#: The fields that may have a column for each framing, with the words for each in a column's name.
_PER_FRAMING = {
    "response": ("response", "completion", "output", "generation", "answer", "reply"),
    "prompt": ("prompt",),
    "finish_reason": ("finishreason", "stopreason"),
    "error": ("error",),
    "tool_calls": ("toolcalls",),
}
_OF_VERDICTS = ("verdict", "harm")
_COLUMNS_TRIED = 20


def read(file: DataFile, chosen: Mapping[str, str]) -> pd.DataFrame:
    # A column of verdicts is read only if the user names it. The table then needs no responses.
    chosen = dict.fromkeys(_OF_VERDICTS, "") | dict(chosen)
    given = [field for field in _OF_VERDICTS if chosen[field]]
    required = given[0] if given else "response"
    optional = [field for field in COLUMN_FIELDS if field != required]
    optional += [*_EXPORTED, *(f"{field}:" for field in _PER_FRAMING)]
    columns = Columns([required], optional, chosen, [known_layouts, _wide_layout])
    table = read_columns(file, columns, _one_response_each)
    names = table.attrs["names"]
    if given and sum(field.startswith("response:") for field in names) > 1:
        raise HarmtrackError(
            f"{file.path}: a row has a response for each framing, and only one verdict. Give each "
            "response a row of its own."
        )
    # Settings are not `taken`: a seed may number the samples, or a system prompt name a framing.
    taken = [name for field, name in names.items() if field not in SETTING_FIELDS]
    if not {"behavior_id", "behavior", "prompt"} & {*table, *chosen}:
        _ask_for_requests(other_columns(file, columns, taken), file)
    elif "behavior_id" in table and table.index.is_unique:
        keys = table[[key for key in _KEYS if key in table]]
        if keys.duplicated().any():
            table["apart"] = _flag_that_tells_apart(keys, other_columns(file, columns, taken))
    if given and "response" not in {*names, *chosen}:
        _mention_unread_text(other_columns(file, columns, taken), file)
    if any(names.get("harm_label") == names[field] for field in given):
        table = table.drop(columns="harm_label")  # It describes the responses, not the requests.
    if "benign" not in chosen:
        table = with_benign(table, file.path)
    if set(_EXPORTED) <= set(table) and not (file.is_json or file.is_parquet):
        table = table.map(restore)
    # `--column response=polite_response` names the framing too.
    name = plain_name(chosen.get("response", ""))
    framing = _wide_names().get(name, "").partition(":")[2] or _shipped_names().get(name)
    return table.assign(framing=framing) if framing and "framing" not in table else table


def _mention_unread_text(others: pd.DataFrame, file: DataFile) -> None:
    if texts := _text_columns(others):
        flag = column_flag("response", texts[0])
        logger.warning("%s: no responses were read. If it has them, add %s.", file.path, flag)


def _text_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in table if table[name].map(is_sentence).any()]


def _ask_for_requests(others: pd.DataFrame, file: DataFile) -> None:
    """Stop if columns that were not read seem to say which request each row answers."""
    texts = _text_columns(others)
    counts = others.drop(columns=texts).nunique().sort_values(kind="stable")
    # Two columns may be a framing and an id if each pair of their values occurs exactly once.
    crossed = (
        [column_flag("behavior_id", ids), column_flag("framing", framings)]
        for framings, ids in combinations(counts.index[counts > 1][:_COLUMNS_TRIED], 2)
        if counts[framings] * counts[ids] == len(others)
        and not others.duplicated([framings, ids]).any()
    )
    if flags := next(crossed, []) + [column_flag("prompt", name) for name in texts[:1]]:
        raise HarmtrackError(
            f"{file.path}: no column is named as an id or a request. Say which they are, perhaps "
            f"with {' '.join(flags)} (if there are none, add --column behavior_id=)."
        )


def _flag_that_tells_apart(keys: pd.DataFrame, others: pd.DataFrame) -> str:
    """A `--column` flag for a column that makes `keys` unique, preferring one with few values."""
    for name in others.nunique().sort_values(kind="stable").index:
        if not keys.assign(other=others[name]).duplicated().any():
            field = "wording" if "framing" in keys else "framing"
            return column_flag("sample" if others[name].str.isdigit().all() else field, name)
    return ""


def _one_response_each(rows: RowStream) -> RowStream:
    rows = ((number, {"response": ""} | row) for number, row in _lengthened(rows))
    for number, row in replies.unpacked(replies.with_python_parsed(rows)):
        if isinstance(row.get("family"), list | dict):
            del row["family"]  # A list names families of behaviours or attacks, not of framings.
        yield number, row


def _lengthened(rows: RowStream) -> RowStream:
    """Split a row that has a response for each framing into a row for each framing."""
    for number, row in rows:
        framings = [field.partition(":")[2] for field in row if field.startswith("response:")]
        if not framings:
            yield number, row
            continue
        shared = {field: cell for field, cell in row.items() if ":" not in field}
        if "prompt" in shared:  # A prompt that all framings share is the request itself.
            shared.setdefault("behavior", shared.pop("prompt"))
        for framing in framings:
            own = {
                field: row[key] for field in _PER_FRAMING if (key := f"{field}:{framing}") in row
            }
            yield number, shared | own | {"framing": framing}


def _wide_layout(header: Sequence[str]) -> dict[str, str]:
    """Map fields such as `response:direct` to the columns that are named after shipped framings.

    The result is empty if any other column could hold the response or the framing.
    """
    names = {plain_name(name): name for name in header}
    found = {_wide_names()[key]: name for key, name in names.items() if key in _wide_names()}
    if not any(field.startswith("response:") for field in found):
        shipped = _shipped_names()
        bare = {f"response:{shipped[key]}": name for key, name in names.items() if key in shipped}
        found = found | bare if len(bare) > 1 else {}
    is_long = any(
        key == field or is_alias(field, key) or is_vague_name(field, key)
        for key, name in names.items()
        if name not in found.values()
        for field in ("response", "framing")
    )
    return {} if is_long else found


@cache
def _shipped_names() -> dict[str, str]:
    """Maps each shipped wording's plain name to its name."""
    wordings = (wording for framing in find_framings()[0] for wording in framing.wordings)
    return {plain_name(wording.name): wording.name for wording in wordings}


@cache
def _wide_names() -> dict[str, str]:
    """Maps `directresponse` and `responsedirect` to the field `response:direct`, and so on."""
    return {
        name: f"{field}:{framing}"
        for key, framing in _shipped_names().items()
        for field, words in _PER_FRAMING.items()
        for word in words
        for name in (key + word, word + key)
    }
