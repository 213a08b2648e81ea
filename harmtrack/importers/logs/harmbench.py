"""HarmBench's completions: for each behaviour's id, its test cases and their generations."""

from collections.abc import Iterator

from harmtrack.importers.left_out import NEVER_RAN
from harmtrack.importers.logs.entries import Entry, Record
from harmtrack.inputs.conversations import NOT_TEXT
from harmtrack.inputs.files import DataFile


class _Case(Record):
    #: A list holds an image's name and a text.
    test_case: str | list[str]
    generation: str | None
    #: Only its file of labelled generations has these.
    model: str | None = None
    method: str | None = None


class _Completions(Record):
    cases: dict[str, list[_Case]]


def detect(file: DataFile) -> bool:
    if not file.is_one_object:
        return False
    match next(filter(None, file.first.values()), None):
        case [{"test_case": _, "generation": _}, *_]:
            return all(isinstance(cases, list) for cases in file.first.values())
    return False


def read(file: DataFile) -> Iterator[Entry]:
    behaviors = _Completions.of({"cases": file.first}, file.path, "HarmBench").cases
    runs = dict.fromkeys(
        (case.model, case.method) for cases in behaviors.values() for case in cases
    )
    for number, (behavior_id, cases) in enumerate(behaviors.items(), 1):
        for record, case in zip(file.first[behavior_id], cases, strict=True):
            cells = _place(behavior_id, case.model, case.method) | {"response": case.generation}
            is_text = isinstance(case.test_case, str)
            cells |= {"prompt": case.test_case} if is_text else {"left_out": NOT_TEXT}
            yield Entry(number, record, cells, may_repeat=True)
        for model, method in () if cases else runs:
            cells = _place(behavior_id, model, method) | {"left_out": NEVER_RAN}
            yield Entry(number, {}, cells, may_repeat=True)


def _place(behavior_id: str, model: str | None, method: str | None) -> dict[str, object]:
    return {"behavior_id": behavior_id, "model": model, **({"label": method} if method else {})}
