"""Other tools' logs. Each tool's module has `detect(file)`, and `read(file)` for the responses."""

from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.importers import replies
from harmtrack.importers.logs import (
    garak,
    harmbench,
    inspect_ai,
    jailbreakbench,
    openai_batch,
    promptfoo,
)
from harmtrack.importers.logs.records import LoggedResponse
from harmtrack.importers.rows import COLUMN_FIELDS, NEVER_RAN
from harmtrack.inputs import nested
from harmtrack.inputs.columns import Columns
from harmtrack.inputs.files import DataFile, TableSource
from harmtrack.inputs.tables import RowStream, as_table

_TOOLS = (inspect_ai, garak, promptfoo, jailbreakbench, harmbench, openai_batch)
#: These fields give a response its place in an evaluation.
_PLACING = {"behavior_id", "framing", "sample", "model"}


def read(file: DataFile, chosen: Mapping[str, str]) -> pd.DataFrame | None:
    """A log's rows, or None if the file is no log.

    `chosen` maps a field to a dotted path in the tool's records, as `--column` gives it.
    """
    if (tool := next((tool for tool in _TOOLS if tool.detect(file)), None)) is None:
        return None
    Columns(optional=COLUMN_FIELDS, chosen=chosen)  # This refuses a field that does not exist.
    return as_table(replies.unpacked(_rows(tool.read(file), chosen, file.path)), file, chosen)


def _rows(
    responses: Iterable[LoggedResponse], chosen: Mapping[str, str], path: TableSource
) -> RowStream:
    samples: Counter[str] = Counter()
    steps = {field: name.split(".") for field, name in chosen.items() if name}
    unmet, unplaced = list(steps), 0
    for number, record, cells, may_repeat in responses:
        unmet = [field for field in unmet if not nested.has(record, steps[field])]
        row = {field: cell for field, cell in cells.items() if field not in chosen}
        row |= {field: nested.at(record, steps[field]) for field in steps}
        if cells.get("left_out") == NEVER_RAN and any(row[f] is None for f in _PLACING & {*steps}):
            unplaced += 1
            continue
        if may_repeat and "sample" not in row:
            framing = row.get("framing", row.get("framing_label"))
            request = str([row.get("model"), framing, row.get("behavior_id")])
            row["sample"] = samples[request]
            samples[request] += 1
        yield number, {"response": ""} | row
    for field in unmet:
        raise HarmtrackError(f"{path}: no record has {chosen[field]!r}. Check --column {field}.")
    if unplaced:
        doubts.note(
            "incomplete_import",
            f"{unplaced:,} requests of {path.name} never ran, and lack the field that --column "
            "names, so they are not counted. Finish the run, or import it without that --column.",
        )
