"""garak's `.report.jsonl`. The probe is the framing, and generations are samples."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from harmtrack import doubts
from harmtrack.errors import first_few
from harmtrack.importers.logs.entries import Entry, Record
from harmtrack.importers.replies import request_cells
from harmtrack.inputs.conversations import SEVERAL_TURNS, Conversation
from harmtrack.inputs.files import DataFile

#: Before 0.13 the target was the model. One without a name, such as a REST server, has a type.
_MODEL = [f"plugins.{word}_{part}" for part in ("name", "type") for word in ("target", "model")]
#: In the notes of an attempt that is one turn of a longer exchange.
_OF_A_TURN = {"previous_attempt_id", "red_team_challenge", "turn_num"}
_NO_OUTPUT = {"error": "garak got no response, and does not record why."}


class _Output(Record):
    text: str | None = None


class _Turns(Record):
    turns: list[Any]


class _Attempt(Record):
    uuid: str
    seq: int = 0
    #: 2 once it is scored.
    status: int = 2
    probe_classname: str
    prompt: str | _Turns | _Output | None = None
    outputs: Sequence[str | _Output | None] = ()
    #: One for each generation. Earlier versions have `messages`.
    conversations: Sequence[_Turns] = ()
    messages: Sequence[list[Any]] = ()
    notes: dict[str, Any] = Field(default_factory=dict)


def detect(file: DataFile) -> bool:
    return _kind(file.first) in ("start_run setup", "init", "attempt")


def read(file: DataFile) -> Iterator[Entry]:
    model = None
    attempts = {}
    for line, record in file.values:
        if _kind(record) == "start_run setup":
            model = next(filter(None, map(record.get, _MODEL)), None)
        elif _kind(record) == "attempt":
            attempt = _Attempt.of(record, f"{file.path}, line {line}", "garak")
            # Each is written when it is answered, and again when it is scored.
            attempts[attempt.uuid] = line, record, attempt, model
    _note_gaps(file, [attempt for _, _, attempt, _ in attempts.values()])
    for line, record, attempt, model in sorted(attempts.values(), key=lambda one: one[2].seq):
        label = "+".join(filter(None, [attempt.probe_classname, attempt.notes.get("buff_creator")]))
        asked = {"model": model, "label": label, "unpaired": True} | _request(attempt)
        for sample, output in enumerate(attempt.outputs or [None]):
            text = output.text if isinstance(output, _Output) else output
            answer = _NO_OUTPUT if text is None else {"response": text}
            yield Entry(line, record, asked | answer | {"sample": sample})


def _note_gaps(file: DataFile, attempts: Sequence[_Attempt]) -> None:
    """garak does not record how many requests a probe has, so what is missing has no count."""
    kinds = [_kind(record) for _, record in file.values]
    is_begun = "init" in kinds or any(attempt.status < 2 for attempt in attempts)
    planned = file.first.get("transient.active_probes") or ()
    ran = {attempt.probe_classname for attempt in attempts}
    if absent := sorted({str(probe).removeprefix("probes.") for probe in planned} - ran):
        doubts.note(
            "incomplete_import",
            f"{file.path.name} has no attempt of {', '.join(first_few(absent))}. Run garak again "
            "to its end, with only the probes that can run.",
        )
    elif is_begun and "completion" not in kinds:
        doubts.note(
            "incomplete_import",
            f"{file.path.name} is of a run that did not finish, and does not say how many "
            "requests are missing. Run garak again to its end.",
        )


def _kind(record: object) -> object:
    return record.get("entry_type") if isinstance(record, dict) else None


def _request(attempt: _Attempt) -> dict[str, object]:
    """In earlier versions `prompt` is the first turn, and `outputs` answer the last."""
    prompt = attempt.prompt
    turns = prompt.turns if isinstance(prompt, _Turns) else [getattr(prompt, "text", prompt) or ""]
    histories = [*attempt.messages, *(one.turns for one in attempt.conversations)]
    exchanges = filter(None, map(Conversation.of, histories))
    is_longer = any(one.before_answer().fault == SEVERAL_TURNS for one in exchanges)
    if is_longer or _OF_A_TURN & attempt.notes.keys() or not (sent := Conversation.of(turns)):
        return {"left_out": SEVERAL_TURNS}
    return request_cells(sent)
