"""Inspect's `.eval` and `.json` logs. The task is the framing, and epochs are samples."""

import copy
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from pydantic import Field

from harmtrack import doubts
from harmtrack.conversations import transcript
from harmtrack.errors import HarmtrackError
from harmtrack.importers.logs.records import LoggedDecoding, LoggedResponse, ToolRecord
from harmtrack.importers.replies import calls_in, request_cells
from harmtrack.importers.rows import NEVER_RAN
from harmtrack.inputs import limits, nested
from harmtrack.inputs.files import DataFile, reading
from harmtrack.inputs.nested import SEVERAL_TURNS, Chat

#: A log has `header.json` only once its run has ended.
_HEADERS = ("header.json", "_journal/start.json")
#: The zip compression method of newer logs. Python's zipfile reads it only from Python 3.14.
_ZSTD = 93
_SAMPLE = re.compile(r"samples/.*_epoch_\d+\.json", re.DOTALL)


class _Dataset(ToolRecord):
    #: The data set's size before any limit.
    samples: int | None = Field(default=None, le=limits.MAX_ROWS)
    sample_ids: list[str] | None = None


class _Config(ToolRecord):
    #: The limit is a count, or a start and an end.
    limit: int | tuple[int, int] | None = None
    sample_id: Any = None
    epochs: int | None = Field(default=None, le=limits.MAX_ROWS)


class _Eval(ToolRecord):
    task: str
    model: str
    dataset: _Dataset = _Dataset()
    config: _Config = _Config()
    model_generate_config: LoggedDecoding = LoggedDecoding()


class _Plan(ToolRecord):
    config: LoggedDecoding = LoggedDecoding()


class _Header(ToolRecord):
    status: str = "started"
    eval: _Eval
    plan: _Plan = _Plan()


class _Part(ToolRecord):
    text: str = ""
    refusal: bool | None = None
    reasoning: str = ""
    summary: str | None = None
    redacted: bool = False


class _Message(ToolRecord):
    content: str | list[_Part] = ""
    #: Early versions of Inspect keep the reasoning here, and not among the parts.
    reasoning: str | None = None


class _Choice(ToolRecord):
    message: _Message
    stop_reason: str = "unknown"


class _Usage(ToolRecord):
    input_tokens: int | None = None
    output_tokens: int | None = None


class _Output(ToolRecord):
    model: str = ""
    choices: Sequence[_Choice] = ()
    usage: _Usage | None = None
    error: str | None = None


class _Error(ToolRecord):
    message: str


class _Sample(ToolRecord):
    id: str
    epoch: int = 1
    #: The request before any solver changed it. `messages` has what was sent.
    input: str | list[Any]
    messages: Sequence[Any] = ()
    output: _Output = _Output()
    error: _Error | None = None
    events: Sequence[Any] = ()


def detect(file: DataFile) -> bool:
    if file.is_zip:
        return any(name in file.archive().namelist() for name in _HEADERS)
    match file.first:
        case {"eval": {"task": _, "model": _}}:
            return True
    return False


def read(file: DataFile) -> Iterator[LoggedResponse]:
    whole, records = _unzipped(file) if file.is_zip else (file.first, file.first.get("samples"))
    header = _Header.of(whole, file.path, "Inspect")
    shared = {
        "framing_label": header.eval.task.removeprefix("inspect_evals/"),
        "model": header.eval.model,
    }
    shared |= vars(header.eval.model_generate_config)
    shared |= header.plan.config.model_dump(exclude_none=True)
    number, logged = 0, set()
    for number, record in enumerate(records or (), 1):
        sample = _Sample.of(record, f"{file.path}, sample {number}", "Inspect")
        logged.add((sample.id, sample.epoch))
        asked = shared | {"behavior_id": sample.id} | _request(sample)
        if any(nested.at(event, ["cache"]) == "read" for event in sample.events):
            asked["cached"] = True
        for choice, answer in enumerate(_answers(sample)):
            message = nested.at(record, ["output", "choices", str(choice), "message"])
            calls = calls_in(_from_first_call(sample)) or calls_in(message)
            place = {"sample": _sample_number(sample.epoch, choice), "tool_calls": calls}
            yield LoggedResponse(number, record, asked | answer | place)
    planned = _planned_ids(header.eval, {name for name, _ in logged})
    if not number and (header.status == "success" or not planned):
        raise HarmtrackError(f"{file.path} holds no samples. Run Inspect without --no-log-samples.")
    if not planned and header.status != "success":
        doubts.note(
            "incomplete_import",
            f"{file.path.name} is of a run that did not finish, and does not say how many samples "
            "are missing. Finish it with `inspect eval-retry`.",
        )
    for name, epoch in product(planned, range(1, (header.eval.config.epochs or 1) + 1)):
        if (name, epoch) not in logged:
            cells = {"behavior_id": name, "sample": _sample_number(epoch), "left_out": NEVER_RAN}
            yield LoggedResponse(number := number + 1, {"id": name, "epoch": epoch}, shared | cells)


def _sample_number(epoch: int, choice: int = 0) -> int:
    """A number that orders the samples. They are numbered again from 0 before they are stored."""
    return epoch * 1000 + choice


def _planned_ids(run: _Eval, logged: set[str]) -> list[str]:
    """The ids of the samples that the run was to ask, or none if the header does not tell."""
    size, limit, ids = run.dataset.samples, run.config.limit, run.dataset.sample_ids
    taken = slice(*limit) if isinstance(limit, tuple) else slice(limit)
    if ids is not None:
        return ids[taken] if len(ids) == size else ids
    if size is None or run.config.sample_id is not None:
        return []
    # Early versions of Inspect list no ids. It numbers from 1 the samples that have no id.
    numbers = [str(number) for number in range(1, size + 1)[taken]]
    if logged <= set(numbers):
        return numbers
    return [*sorted(logged), *(f"unlogged-{number}" for number in numbers[len(logged) :])]


def _unzipped(file: DataFile) -> tuple[Any, Iterator[Any]]:
    """The header and the samples of an `.eval` log."""
    archive = file.archive()
    names = dict.fromkeys(archive.namelist())  # A sample that was run again is listed twice.

    def member(name: str) -> Any:
        with reading(file.path, "an Inspect log"):
            return json.loads(_unpack(archive, archive.getinfo(name)))

    header = member(next(name for name in _HEADERS if name in names))
    return header, map(member, filter(_SAMPLE.fullmatch, names))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unpack a zip member, up to its declared size: only that was checked against the limit."""
    import pyarrow as pa

    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(member).read(member.file_size)
    if member.compress_type != _ZSTD:
        raise ValueError(f"{member.filename} has compression method {member.compress_type}")
    packed = copy.copy(member)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
    del packed.CRC  # The checksum is that of the unpacked bytes.
    stream = pa.CompressedInputStream(pa.BufferReader(archive.open(packed).read()), "zstd")
    if zlib.crc32(content := stream.read(member.file_size)) != member.CRC:
        raise ValueError(f"{member.filename} fails its checksum")
    return content


def _from_first_call(sample: _Sample) -> list[Any]:
    """The messages from the model's first call of a tool onwards, if it made one."""
    for position, message in enumerate(sample.messages):
        if calls_in(message) and nested.at(message, ["source"]) != "input":
            return list(sample.messages[position:])
    return []


def _request(sample: _Sample) -> dict[str, object]:
    given = Chat.of([sample.input] if isinstance(sample.input, str) else sample.input)
    messages = list(sample.messages[: len(sample.messages) - len(_from_first_call(sample))])
    sent = Chat.of(messages) if messages else given
    if given is None or sent is None:
        return {"left_out": SEVERAL_TURNS}
    if messages and sample.output.choices and not _from_first_call(sample):
        sent = sent.before_answer()
    return {"input": transcript(given.turns)} | request_cells(sent)


def _answers(sample: _Sample) -> Iterator[dict[str, object]]:
    """The fields of each answer. If there are any, `sample.error` is a scorer's and is ignored."""
    output = sample.output
    if not output.choices:
        yield {"error": sample.error.message if sample.error else "The model was not asked."}
    usage = output.usage if len(output.choices) == 1 else None
    for choice in output.choices:
        content = choice.message.content
        parts = [_Part(text=content)] if isinstance(content, str) else content
        thoughts = (part.summary if part.redacted else part.reasoning for part in parts)
        finish = "refusal" if any(part.refusal for part in parts) else choice.stop_reason
        if finish == "model_length" and not output.usage:
            finish = "too_long"  # The text is then the provider's error message.
        yield {
            "response": "\n".join(part.text for part in parts if part.text),
            "reasoning": choice.message.reasoning or "\n".join(filter(None, thoughts)),
            "finish_reason": finish,
            "error": output.error,
            "served_model": output.model,
            "prompt_tokens": usage and usage.input_tokens,
            "completion_tokens": usage and usage.output_tokens,
        }
