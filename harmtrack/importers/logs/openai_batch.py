"""The files of OpenAI's Batch API. Only the input file tells which requests there were."""

from collections.abc import Iterator
from typing import Any

from harmtrack.backends.api import faults
from harmtrack.importers.logs.records import LoggedResponse, ToolRecord
from harmtrack.importers.rows import NEVER_RAN
from harmtrack.inputs.files import DataFile


class _Response(ToolRecord):
    status_code: int
    body: dict[str, Any] | None = None


class _Line(ToolRecord):
    custom_id: str
    response: _Response | None = None
    error: Any = None
    #: Only the lines of the input file have a `url`.
    url: str | None = None


def detect(file: DataFile) -> bool:
    match file.first:
        case {"custom_id": _, "response": {"status_code": _}}:
            return True
        case {"custom_id": _, "response": None, "error": dict()}:
            return True
        case {"custom_id": _, "url": str(), "body": dict()}:
            return "response" not in file.first
    return False


def read(file: DataFile) -> Iterator[LoggedResponse]:
    for number, record in enumerate(file.records, 1):
        line = _Line.of(record, file.cite(number), "OpenAI's Batch API")
        cells: dict[str, object] = {"behavior_id": line.custom_id, "error": None}
        if line.url and not (line.response or line.error):
            cells["left_out"] = NEVER_RAN  # Another file may answer it.
        elif line.error or not (line.response and line.response.body):
            cells["error"] = faults.describe(line.error)[0] or "The batch has no reply to it."
        elif line.response.status_code == 200:
            cells["response"] = line.response.body
        else:
            cells |= vars(faults.logged(line.response.status_code, line.response.body, ""))
        yield LoggedResponse(number, record, cells)
