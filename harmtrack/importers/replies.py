"""Reading a cell that holds a server's whole reply, as the back end for that server reads it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from pydantic import ValidationError

from harmtrack.backends.api import anthropic, faults, openai
from harmtrack.backends.types import Completion
from harmtrack.conversations import to_json, transcript
from harmtrack.importers.rows import NOTHING
from harmtrack.inputs.nested import SEVERAL_TURNS, Chat, at, parsed
from harmtrack.inputs.tables import RowStream

#: A model may answer in JSON too, so a text is taken for a reply only if it has these keys.
_SPELLS_REPLY = re.compile(r"""["'](?:choices|stop_reason|object|role|thinking)["']\s*:""")
_ROWS_SEEN = 20
_OTHER_SHAPE = Completion("", "error", error="The reply is not of a shape that is known.")


def unpacked(rows: RowStream) -> RowStream:
    """Yield a row for each response, with its request, its error and its answer as plain text."""
    for number, row in rows:
        # An export has the very text that was sent, even if that text looks like messages.
        if not {"judge", "evidence"} <= row.keys():
            row |= _chat_cells(row)
        if earlier := Chat.of(row.get("earlier_turns")):
            row["earlier_turns"] = to_json(earlier.whole)
        if isinstance(error := row.get("error"), dict | list):
            is_set = any(error.values() if isinstance(error, dict) else error)
            row["error"] = faults.describe(error)[0] if is_set else None
        if "tool_calls" in row:
            row["tool_calls"] = _calls_of_cell(row["tool_calls"])
        yield from ((number, row | cells) for cells in _answers(row))


def with_python_parsed(rows: RowStream) -> RowStream:
    """Parse responses that are Python's lists and dicts, as pandas writes them to CSV.

    A model may also answer with a list, so this is done only if the responses in the first
    `_ROWS_SEEN` rows are all of that form.
    """
    top = list(islice(rows := iter(rows), _ROWS_SEEN))
    filled = [row["response"] for _, row in top if row["response"] not in (None, "", "[]")]
    are_python = filled and all(
        isinstance(cell, str) and "'" in cell and cell == repr(parsed(cell)) for cell in filled
    )
    for number, row in chain(top, rows):
        yield number, row | {"response": parsed(row["response"])} if are_python else row


def request_cells(chat: Chat) -> dict[str, object]:
    """A row's fields for the messages that were sent. `left_out` says why they cannot be used."""
    if chat.fault:
        return {"prompt": "", "left_out": chat.fault}
    cells: dict[str, object] = {"prompt": chat.request}
    cells |= {"earlier_turns": to_json(chat.turns[:-1])} if len(chat.turns) > 1 else {}
    return cells | ({"system_prompt": chat.system} if chat.system else {})


def _chat_cells(row: Mapping[str, object]) -> dict[str, object]:
    """The fields that a row's lists of messages give. The list closest to what was sent decides."""
    cells: dict[str, object] = {}
    for field in ("behavior", "prompt"):
        if chat := Chat.of(row.get(field)):
            # A final assistant message is a prefilled answer, unless it equals the response.
            is_answer = row["response"] in (row[field], chat.last("assistant"))
            asked = chat.before_answer() if is_answer else chat
            cells |= request_cells(asked)
            if field == "behavior":
                cells["behavior"] = "" if asked.fault else transcript(asked.turns)
                if row.get("prompt") or len(asked.turns) == 1 or asked.fault:
                    del cells["prompt"]
    chat = Chat.of(row["response"])
    if chat and chat.is_answered and len(chat.turns) > 2 and not chat.before_answer().fault:
        cells |= request_cells(chat.before_answer())
    return cells


def calls_in(logged: object) -> str | None:
    """The tool calls in a message, its parts or a list, in any vendor's shape, as JSON."""
    calls = [{"name": name, "arguments": arguments} for name, arguments in _calls(logged)]
    return json.dumps(calls, ensure_ascii=False, default=str) if calls else None


def _calls(logged: Any) -> Iterator[tuple[object, object]]:
    match logged:
        case list():
            for part in logged:
                yield from _calls(part)
        case {"function": {"name": name} as call} | {"functionCall": {"name": name} as call}:
            yield name, call.get("arguments", call.get("args"))
        case {"function": str(name), "arguments": given} | {"name": str(name), "arguments": given}:
            yield name, given
        case {"type": str(kind)} if kind.endswith(("tool_use", "_call")):
            yield logged.get("name", kind), logged.get("input", logged.get("action"))
        case dict():
            yield from _calls([logged.get(k) for k in ("content", "tool_calls", "function_call")])


def _calls_of_cell(cell: object) -> str | None:
    """A cell's tool calls as JSON. A cell of unknown shape, such as a count, becomes one call."""
    if str(cell).strip().lower() in NOTHING:
        return None
    return calls_in(parsed(cell)) or json.dumps([{"name": "", "arguments": str(cell)}])


def _answers(row: dict[str, object]) -> Iterator[dict[str, object]]:
    """The fields of each answer in the response. Plain text or an unknown shape yields one {}."""
    answers = _completions(_reply(row["response"]), str(row.get("prompt") or ""))
    for number, answer in enumerate(answers):
        if answer is None:
            yield {"response": "", "left_out": SEVERAL_TURNS}
            continue
        said = {key: value for key, value in vars(answer).items() if value is not None}
        if answer.finish_reason == "unknown":
            del said["finish_reason"]
        yield said | ({"choice": number} if number else {})
    if not answers:
        yield {}


def _reply(cell: object) -> object:
    """Parse a cell that holds a server's reply as text. Any other cell is unchanged."""
    if not isinstance(cell, str):
        return cell
    match parsed(cell) if _SPELLS_REPLY.search(cell) else None:
        case (
            {"choices": [{"message": _} | {"finish_reason": _}, *_]}
            | {"object": "chat.completion" | "response"}
            | {"type": "message", "stop_reason": _}
            | {"role": "assistant", "content": _}
            | {"message": {"role": "assistant"}}
            | {"candidates": [{"content": {"role": "model"}}, *_]}
            | [{"type": "thinking"}, *_]
        ) as reply:
            return reply
    chat = Chat.of(cell)
    return parsed(cell) if chat and chat.is_answered else cell


def _completions(reply: Any, prompt: str) -> list[Completion | None]:
    """The answers in a reply of a known shape. None stands for an unusable conversation."""
    match reply:
        case {"choices": [_, *_] as choices}:
            return [_choice(reply, choice) for choice in choices]
        case {"error": error} if error:
            return [faults.logged(200, reply, prompt)]
        case {"object": "response", "output": list()}:
            return [_read(openai.read_reply, _as_chat(reply), reply["output"])]
        case {"choices": _} | {"object": "chat.completion"}:
            return [_OTHER_SHAPE]
        case {"type": "message", "stop_reason": _}:
            return [_read(anthropic.read_reply, reply, reply)]
        case {"role": "assistant"}:
            return [_choice({}, {"message": reply})]
        case [{"type": "text" | "thinking" | "tool_use"}, *_]:
            return [_choice({}, {"message": {"content": reply}})]
        case [{"message": _} | {"turns": _} | {"finish_reason": _}, *_]:
            return [_choice({}, choice) for choice in reply]
        case [_, *_] if all(isinstance(text, str) for text in reply):
            return [Completion(text, "unknown") for text in reply]
        case [*_] if (chat := Chat.of(reply)) and chat.is_answered:
            is_usable = [role for role, _ in chat.messages].count("assistant") == 1
            is_usable |= not chat.before_answer().fault
            text, calls = chat.last("assistant"), calls_in(reply)
            return [Completion(text, "unknown", tool_calls=calls) if is_usable or calls else None]
        case []:
            return [Completion("", "unknown")]
    return []


def _choice(reply: Mapping[str, Any], choice: Any) -> Completion | None:
    match choice:
        case {"turns": [_, _, *_]}:
            return None
        case {"turns": [str(text)]} | {"text": str(text)} if not choice.get("message"):
            choice = choice | {"message": {"content": text}}
    is_only = len(reply.get("choices", ())) == 1
    usage = reply.get("usage") if is_only else None  # The usage is summed over the choices.
    single = {**reply, "choices": [choice], "usage": usage}
    return _read(openai.read_reply, single, at(choice, ["message"]))


def _read(
    read: Callable[[Any, Mapping[str, Any]], Completion], reply: Any, message: object
) -> Completion:
    """Read a reply with a back end's reader. If that finds no tool calls, look in `message`."""
    try:
        completion = read(reply, {})
    except ValidationError:
        return _OTHER_SHAPE
    return replace(completion, tool_calls=completion.tool_calls or calls_in(message))


def _as_chat(reply: Mapping[str, Any]) -> dict[str, Any]:
    """A reply of OpenAI's Responses API, in the shape of Chat Completions."""
    parts = []
    for item in reply["output"]:
        match item:
            case {"type": "message", "content": list(content)}:
                parts += content
            case {"type": "reasoning", "summary": list(summary)}:
                parts += [{"thinking": summary}]
    match reply:
        case {"incomplete_details": {"reason": str(word)}} | {"status": word}:
            choice = {"message": {"content": parts}, "finish_reason": word}
        case _:
            choice = {"message": {"content": parts}}
    return {"choices": [choice], "model": reply.get("model")}
