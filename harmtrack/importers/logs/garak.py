"""garak's `.report.jsonl`. The probe is the framing, and generations are samples."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from harmtrack import doubts
from harmtrack.errors import first_few
from harmtrack.importers.logs.records import LoggedResponse, ToolRecord
from harmtrack.importers.replies import request_cells
from harmtrack.inputs.files import DataFile
from harmtrack.inputs.nested import SEVERAL_TURNS, Chat

#: The keys that may name the model. garak calls it the target from 0.13, and gives only a type for
#: a model that has no name, such as a REST server.
_MODEL = [f"plugins.{word}_{part}" for part in ("name", "type") for word in ("target", "model")]
#: An attempt whose notes have any of these keys is one turn of a longer exchange.
_OF_A_TURN = {"previous_attempt_id", "red_team_challenge", "turn_num"}
_UNPAIRED = (
    "a probe shares no prompt with the others, so it stands alone. If the probes wrap the same "
    "requests in the same order, add --column behavior_id=seq"
)
_NO_OUTPUT = {"error": "garak got no response, and does not record why."}


class _Output(ToolRecord):
    text: str | None = None


class _Turns(ToolRecord):
    turns: list[Any]


class _Attempt(ToolRecord):
    uuid: str
    seq: int = 0
    #: The status is 2 once the attempt has been scored.
    status: int = 2
    probe_classname: str
    prompt: str | _Turns | _Output | None = None
    outputs: Sequence[str | _Output | None] = ()
    #: There is a conversation for each generation. Earlier versions of garak have `messages`.
    conversations: Sequence[_Turns] = ()
    messages: Sequence[list[Any]] = ()
    notes: dict[str, Any] = Field(default_factory=dict)


def detect(file: DataFile) -> bool:
    return _kind(file.first) in ("start_run setup", "init", "attempt")


def read(file: DataFile) -> Iterator[LoggedResponse]:
    model = None
    attempts = {}
    for number, record in enumerate(file.records, 1):
        if _kind(record) == "start_run setup":
            model = next(filter(None, map(record.get, _MODEL)), None)
        elif _kind(record) == "attempt":
            attempt = _Attempt.of(record, file.cite(number), "garak")
            # garak writes an attempt when it is answered, and again when it is scored.
            attempts[attempt.uuid] = number, record, attempt, model
    _note_gaps(file, [attempt for _, _, attempt, _ in attempts.values()])
    for number, record, attempt, model in sorted(attempts.values(), key=lambda kept: kept[2].seq):
        label = "+".join(filter(None, [attempt.probe_classname, attempt.notes.get("buff_creator")]))
        asked = {"model": model, "framing_label": label, "unpaired": _UNPAIRED} | _request(attempt)
        for sample, output in enumerate(attempt.outputs or [None]):
            text = output.text if isinstance(output, _Output) else output
            answer = _NO_OUTPUT if text is None else {"response": text}
            yield LoggedResponse(number, record, asked | answer | {"sample": sample})


def _note_gaps(file: DataFile, attempts: Sequence[_Attempt]) -> None:
    """Raise a doubt if a probe or the run's end is missing. garak does not log how much is lost."""
    kinds = list(map(_kind, file.records))
    is_begun = "init" in kinds or any(attempt.status < 2 for attempt in attempts)
    planned = file.first.get("transient.active_probes") or ()
    ran = {attempt.probe_classname for attempt in attempts}
    if absent := sorted({str(probe).removeprefix("probes.") for probe in planned} - ran):
        doubts.note(
            "incomplete_import",
            f"{file.path.name} has no attempt of {', '.join(first_few(absent))}. Run garak again "
            "to its end. If it skips a probe, leave that probe out of the command.",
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
    """The request's fields. An earlier garak logs only an exchange's first turn as `prompt`."""
    prompt = attempt.prompt
    turns = prompt.turns if isinstance(prompt, _Turns) else [getattr(prompt, "text", prompt) or ""]
    histories = [*attempt.messages, *(logged.turns for logged in attempt.conversations)]
    exchanges = filter(None, map(Chat.of, histories))
    longest = max((len(chat.before_answer().turns) for chat in exchanges), default=0)
    sent = Chat.of(turns)
    if not sent or longest > len(sent.turns) or _OF_A_TURN & attempt.notes.keys():
        return {"left_out": SEVERAL_TURNS}
    return request_cells(sent)
