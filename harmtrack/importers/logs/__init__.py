"""Other tools' logs. Each module has a `detect`, and a `read` that yields the responses."""

from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.importers import replies
from harmtrack.importers.fields import FIELDS
from harmtrack.importers.left_out import NEVER_RAN
from harmtrack.importers.logs import (
    garak,
    harmbench,
    inspect_ai,
    jailbreakbench,
    openai_batch,
    promptfoo,
)
from harmtrack.importers.logs.entries import Entry
from harmtrack.inputs import conversations
from harmtrack.inputs.columns import Rows
from harmtrack.inputs.files import DataFile, Source
from harmtrack.inputs.tables import as_table

_FORMATS = (inspect_ai, garak, promptfoo, jailbreakbench, harmbench, openai_batch)
#: What gives a response its place in an evaluation.
_PLACING = ("behavior_id", "framing", "sample", "model")


def read(file: DataFile, chosen: Mapping[str, str]) -> pd.DataFrame | None:
    """None if the file is no tool's log. `chosen` names fields of the tool's own records."""
    if (tool := next((one for one in _FORMATS if one.detect(file)), None)) is None:
        return None
    for field in chosen.keys() - {*FIELDS}:
        raise HarmtrackError(f"--column has no field {field!r} here. {suggest(field, FIELDS)}")
    return as_table(replies.unpacked(_rows(tool.read(file), chosen, file.path)), file.path, chosen)


def _rows(entries: Iterable[Entry], chosen: Mapping[str, str], path: Source) -> Rows:
    seen: Counter[str] = Counter()
    ways = {field: name.split(".") for field, name in chosen.items() if name}
    unmet, unplaced = dict(ways), 0
    for line, record, cells, is_repeat in entries:
        unmet = {f: way for f, way in unmet.items() if conversations.at(record, way, ...) is ...}
        row = {field: cell for field, cell in cells.items() if field not in chosen}
        row |= {field: conversations.at(record, way) for field, way in ways.items()}
        if cells.get("left_out") == NEVER_RAN and any(
            row[f] is None for f in ways if f in _PLACING
        ):
            unplaced += 1
            continue
        if is_repeat and "sample" not in row:
            key = str(
                [row.get("model"), row.get("framing", row.get("label")), row.get("behavior_id")]
            )
            row["sample"] = seen[key]
            seen[key] += 1
        yield line, {"response": ""} | row
    for field in unmet:
        raise HarmtrackError(f"{path}: no record has {chosen[field]!r}. Check --column {field}.")
    if unplaced:
        doubts.note(
            "incomplete_import",
            f"{unplaced:,} requests of {path.name} never ran, and lack the field that --column "
            "names, so they are not counted. Finish the run, or import it without that --column.",
        )
