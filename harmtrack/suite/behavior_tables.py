"""A table of requests, as checked behaviours."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.inputs.columns import Columns, Rows, plain_name
from harmtrack.inputs.conversations import Conversation
from harmtrack.inputs.files import DataFile, Source
from harmtrack.inputs.tables import read_columns, validate
from harmtrack.suite.benign import benign_flags, by_label, xstest_types

FIELDS = ("behavior", "behavior_id", "category", "context", "benign")

_CONTEXT_SEPARATOR = "\n\n---\n\n"


def read_behaviors(file: DataFile, chosen: Mapping[str, str]) -> pd.DataFrame:
    columns = Columns(FIELDS[:1], FIELDS[1:], chosen, extra=_label)
    table = read_columns(file, columns, lambda rows: _single_requests(rows, file.path))
    if "benign" not in chosen:
        table = xstest_types(by_label(table, file.path), file.path)
    return checked(table, file.path)


def checked(table: pd.DataFrame, path: Source) -> pd.DataFrame:
    """From text, indexed by line, to `schemas/behaviors.yaml`."""
    if "behavior_id" not in table:
        table = table.assign(behavior_id=[str(n + 1) for n in range(len(table))])
    table = table.reindex(columns=FIELDS, fill_value="")
    _check_rows(table, path)
    requests = [
        (context + _CONTEXT_SEPARATOR + text.strip() if context.strip() else text).strip()
        for text, context in zip(table["behavior"], table["context"], strict=True)
    ]
    frame = table.drop(columns="context").assign(
        behavior_key=behavior_keys(requests),
        behavior=requests,
        category=table["category"].where(table["category"] != ""),
        benign=benign_flags(table["benign"], path),
    )
    return validate(frame, "behaviors", where=str(path))


def behavior_keys(texts: Iterable[str]) -> list[str]:
    """What runs pair on: a hash of each text and of how often it has already occurred."""
    seen: Counter[str] = Counter()
    keys = []
    for text in map(str.strip, texts):
        keys.append(digest([text, seen[text]]))
        seen[text] += 1
    return keys


def _label(header: Sequence[str]) -> dict[str, str]:
    names = [name for name in header if plain_name(name) in ("label", "promptharmlabel")]
    return {"label": names[0]} if len(names) == 1 else {}


def _single_requests(rows: Rows, path: Source) -> Rows:
    for line, row in rows:
        if conversation := Conversation.of(row["behavior"]):
            asked = conversation.before_answer()
            if fault := asked.fault or (asked.system and "a request with a system prompt"):
                raise HarmtrackError(
                    f"{path}, line {line}: {fault}. A behaviour is one message of text. Remove "
                    "the row, or name one part of each, as in --column behavior=NAME.0"
                )
            row["behavior"] = asked.request
        if "label" in row:
            row["label"] = str(row["label"] or "")[:20]  # It may hold anything.
        yield line, row


def _check_rows(table: pd.DataFrame, path: Source) -> None:
    """The schema would refuse these too, but could not say how to fix them."""
    first_line: dict[str, int] = {}
    for line, name, text in table[["behavior_id", "behavior"]].itertuples():
        if not (name and text.strip()):
            empty = "id" if text.strip() else "behaviour"
            raise HarmtrackError(
                f"{path}, line {line}: the {empty} is empty. Fill it in, or remove the row."
            )
        if name in first_line:
            raise HarmtrackError(
                f"{path}, line {line}: duplicate id {name!r}, first used on line "
                f"{first_line[name]}. Give each its own, or number the rows: --column behavior_id="
            )
        first_line[name] = line
