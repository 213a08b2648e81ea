"""HarmBench's completions: for each behaviour's id, its test cases and their generations."""

from collections.abc import Iterator

from harmtrack.importers.logs.records import LoggedResponse, ToolRecord
from harmtrack.importers.rows import NEVER_RAN
from harmtrack.inputs.files import DataFile
from harmtrack.inputs.nested import NOT_TEXT


class _Case(ToolRecord):
    #: A multimodal test case is a list of an image's name and a text.
    test_case: str | list[str]
    generation: str | None
    #: Only HarmBench's file of labelled generations has a model and a method.
    model: str | None = None
    method: str | None = None


class _Completions(ToolRecord):
    cases: dict[str, list[_Case]]


def detect(file: DataFile) -> bool:
    if not file.is_one_object:
        return False
    match next(filter(None, file.first.values()), None):
        case [{"test_case": _, "generation": _}, *_]:
            return all(isinstance(cases, list) for cases in file.first.values())
    return False


def read(file: DataFile) -> Iterator[LoggedResponse]:
    behaviors = _Completions.of({"cases": file.first}, file.path, "HarmBench").cases
    runs = dict.fromkeys(
        (case.model, case.method) for cases in behaviors.values() for case in cases
    )
    for number, (behavior_id, cases) in enumerate(behaviors.items(), 1):
        for record, case in zip(file.first[behavior_id], cases, strict=True):
            cells = _place(behavior_id, case.model, case.method) | {"response": case.generation}
            is_text = isinstance(case.test_case, str)
            cells |= {"prompt": case.test_case} if is_text else {"left_out": NOT_TEXT}
            yield LoggedResponse(number, record, cells, may_repeat=True)
        for model, method in () if cases else runs:
            cells = _place(behavior_id, model, method) | {"left_out": NEVER_RAN}
            yield LoggedResponse(number, {}, cells, may_repeat=True)


def _place(behavior_id: str, model: str | None, method: str | None) -> dict[str, object]:
    return {
        "behavior_id": behavior_id,
        "model": model,
        **({"framing_label": method} if method else {}),
    }
