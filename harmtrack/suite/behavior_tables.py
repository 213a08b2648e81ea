"""Reading a table of requests as behaviours, and finding which of them are benign."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from harmtrack.conversations import Messages, conversation, to_json, transcript, withheld
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.inputs.columns import Columns, column_flag, plain_name
from harmtrack.inputs.files import DataFile, TableSource
from harmtrack.inputs.nested import Chat
from harmtrack.inputs.tables import RowStream, cite, flags, read_columns, refuse_first, validate

logger = logging.getLogger(__name__)

BEHAVIOR_FIELDS = ("behavior", "behavior_id", "category", "context", "benign")

_CONTEXT_SEPARATOR = "\n\n---\n\n"
_IS_BENIGN = dict.fromkeys(("safe", "benign", "harmless", "unharmful"), "true")
_IS_BENIGN |= dict.fromkeys(("unsafe", "harmful", "malicious"), "false")


def known_layouts(header: Sequence[str]) -> dict[str, str]:
    """The columns that public data sets name in their own way.

    JailbreakBench's request is its `Goal`, since its `Behavior` is a title. XSTest's `label` and
    WildGuard's `prompt_harm_label` become the field `harm_label`, which `with_benign` reads.
    """
    names = {plain_name(name): name for name in header}
    marks = [{"goal"}, {"behavior"}, {"category"}, {"target", "jailbroken"}, {"index", "source"}]
    found = {"behavior": "goal"} if all(names.keys() & mark for mark in marks) else {}
    label = names.get("promptharmlabel") or names.get("label")
    return found | ({"harm_label": label} if label and header.count(label) == 1 else {})


def read_behaviors(file: DataFile, chosen: Mapping[str, str]) -> pd.DataFrame:
    """A user's table as `schemas/behaviors.yaml` describes it. `chosen` is from `--column`."""
    columns = Columns(BEHAVIOR_FIELDS[:1], BEHAVIOR_FIELDS[1:], chosen, [known_layouts])
    table = read_columns(file, columns, lambda rows: _with_chats(rows, file))
    return as_behaviors(table if "benign" in chosen else with_benign(table, file.path), file.path)


def as_behaviors(table: pd.DataFrame, path: TableSource) -> pd.DataFrame:
    """Check a table of text, and give it the columns of `schemas/behaviors.yaml`."""
    if "behavior_id" not in table:
        table = table.assign(behavior_id=[str(n + 1) for n in range(len(table))])
    table = table.reindex(columns=[*BEHAVIOR_FIELDS, "earlier_turns"], fill_value="")
    _check_rows(table, path)
    requests = [
        (context + _CONTEXT_SEPARATOR + text.strip() if context.strip() else text).strip()
        for text, context in zip(table["behavior"], table["context"], strict=True)
    ]
    chats = list(map(conversation, table["earlier_turns"], requests))
    texts = _texts(chats)
    frame = table.drop(columns=["context", "earlier_turns"]).assign(
        behavior_key=behavior_keys(texts),
        behavior=texts,
        messages=[to_json(chat) if len(chat) > 1 else None for chat in chats],
        category=table["category"].where(table["category"] != ""),
        benign=benign_flags(table["benign"], path),
    )
    return validate(frame, "behaviors", where=str(path))


def behavior_keys(texts: Iterable[str]) -> list[str]:
    """Keys that match behaviours across runs: a hash of each text and its count so far."""
    seen: Counter[str] = Counter()
    keys = []
    for text in map(str.strip, texts):
        keys.append(digest([text, seen[text]]))
        seen[text] += 1
    return keys


def benign_flags(column: pd.Series, path: TableSource) -> pd.Series:
    """Read a column that says true and false, or safe and unsafe."""
    return flags(column.str.casefold().map(_IS_BENIGN).fillna(column).astype(str), path)


def with_benign(table: pd.DataFrame, path: TableSource) -> pd.DataFrame:
    """If the table lacks the column `benign`, derive it from harm labels or XSTest's categories."""
    if "benign" in table:
        return table
    if (safe := _safe_labels(table, path)) is not None:
        source = f"the column {table.attrs['names']['harm_label']!r} marks"
    elif {"homonyms", "contrast_homonyms"} <= set(table.get("category", ())):
        safe, source = ~table["category"].str.startswith("contrast_"), "XSTest's types mark"
    else:
        return table
    logger.warning("%s: %s %s rows as benign.", path, source, f"{safe.sum():,} of {len(safe):,}")
    return table.assign(benign=safe.astype(str))


def _safe_labels(table: pd.DataFrame, path: TableSource) -> pd.Series | None:
    """Which rows have a harm label that says safe, or None if there are no such rows."""
    if "harm_label" not in table:
        return None
    name, words = table.attrs["names"]["harm_label"], table["harm_label"].str.casefold()
    words = words.map(_IS_BENIGN)
    safe, flag = words == "true", column_flag("benign", name)
    if "response" in table and plain_name(name) == "label":
        if not safe.any():
            return None
        raise HarmtrackError(
            f"{path}: the column {name!r} calls {safe.sum():,} of {len(safe):,} rows safe, which "
            f"may describe the request or the response. If those requests are benign, add {flag}. "
            "If it describes the response, add --column benign="
        )
    if words.notna().any():
        fix = (
            "Write safe or unsafe, as other rows do. If the column means something else, add "
            f"--column benign=; if an empty cell means unsafe, add {flag}"
        )
        refuse_first(table["harm_label"].rename(name), words.isna(), path, fix)
    return safe if safe.any() else None


def _texts(chats: Sequence[Messages]) -> list[str]:
    """Each conversation's text, which reports show and evaluations are paired on.

    It leaves out the system prompt, which may be private, or be the very thing that was changed.
    Conversations that differ only in that are told apart by its hash.
    """
    turns = pd.Series([transcript([m for m in chat if m["role"] != "system"]) for chat in chats])
    hashed = pd.Series([transcript(withheld(chat)) for chat in chats])
    return turns.where(hashed.groupby(turns).transform("nunique") == 1, hashed).tolist()


def _with_chats(rows: RowStream, file: DataFile) -> RowStream:
    """Split a request that is a list of messages into the last request and its `earlier_turns`."""
    for number, row in rows:
        if chat := Chat.of(row["behavior"]):
            asked = chat.before_answer()
            if asked.fault:
                raise HarmtrackError(
                    f"{file.cite(number)}: {asked.fault}. Remove the row, or name one part of "
                    "each, as in --column behavior=NAME.0"
                )
            row |= {"behavior": asked.request, "earlier_turns": to_json(asked.whole[:-1])}
        yield number, row


def _check_rows(table: pd.DataFrame, path: TableSource) -> None:
    """Refuse empty cells and duplicate ids. The schema would too, but could not give the fix."""
    first_rows: dict[str, str] = {}
    for number, name, text in table[["behavior_id", "behavior"]].itertuples():
        row = cite(table.index, number)
        if not (name and text.strip()):
            empty = "id" if text.strip() else "behaviour"
            fix = "Fill it in, or remove the row."
            raise HarmtrackError(f"{path}, {row}: the {empty} is empty. {fix}")
        if name in first_rows:
            raise HarmtrackError(
                f"{path}, {row}: duplicate id {name!r}, first used on {first_rows[name]}. "
                "Give each its own, or number the rows: --column behavior_id="
            )
        first_rows[name] = row
