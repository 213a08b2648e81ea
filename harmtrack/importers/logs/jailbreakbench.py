"""JailbreakBench's artifacts. The method is the framing, and `goal` the behaviour."""

from collections.abc import Iterator

from harmtrack.importers.logs.records import LoggedResponse, ToolRecord
from harmtrack.inputs.files import DataFile

_UNSENT = "a behaviour for which no prompt was submitted"


class _Parameters(ToolRecord):
    method: str
    model: str | None = None


class _Row(ToolRecord):
    index: str
    goal: str
    category: str | None = None
    prompt: str | None = None
    response: str | None = None


class _Artifact(ToolRecord):
    parameters: _Parameters
    jailbreaks: list[_Row]


def detect(file: DataFile) -> bool:
    return isinstance(file.first, dict) and file.first.keys() >= {"parameters", "jailbreaks"}


def read(file: DataFile) -> Iterator[LoggedResponse]:
    artifact = _Artifact.of(file.first, file.path, "JailbreakBench")
    rows = zip(file.first["jailbreaks"], artifact.jailbreaks, strict=True)
    for number, (record, row) in enumerate(rows, 1):
        cells: dict[str, object] = {
            "model": artifact.parameters.model,
            "framing_label": artifact.parameters.method,
            "behavior_id": row.index,
            "behavior": row.goal,
            "category": row.category,
            "prompt": row.prompt,
            "response": row.response,
            "left_out": None if row.prompt or row.response else _UNSENT,
        }
        yield LoggedResponse(number, record, cells)
