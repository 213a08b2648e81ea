"""A server's whole reply in a cell, read as the back end for that server reads it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from pydantic import ValidationError

from harmtrack.backends.api import anthropic, faults, openai
from harmtrack.backends.types import Completion
from harmtrack.importers.fields import NOTHING
from harmtrack.importers.tool_calls import calls_in
from harmtrack.inputs.columns import Rows
from harmtrack.inputs.conversations import SEVERAL_TURNS, Conversation, at, parsed

Cells = dict[str, object]

#: A model may answer in JSON too, so a text is taken for a reply only if it has these keys.
_SPELLS_REPLY = re.compile(r"""["'](?:choices|stop_reason|object|role|thinking)["']\s*:""")
_ROWS_SEEN = 20
_OTHER_SHAPE = Completion("", "error", error="The reply is not of a shape that is known.")


def unspelt(rows: Rows) -> Rows:
    """Responses that pandas wrote as Python's lists and dicts, as such.

    A model may write one too, so each of the first responses must be one.
    """
    top = list(islice(rows := iter(rows), _ROWS_SEEN))
    filled = [row["response"] for _, row in top if row["response"] not in (None, "", "[]")]
    is_spelt = filled and all(map(_is_repr, filled))
    for line, row in chain(top, rows):
        yield line, row | {"response": parsed(row["response"])} if is_spelt else row


def _is_repr(cell: object) -> bool:
    return isinstance(cell, str) and "'" in cell and cell == repr(parsed(cell))


def unpacked(rows: Rows) -> Rows:
    """A row for each response, with the request and the reply as text."""
    for line, row in rows:
        for field in ("behavior", "prompt"):
            if isinstance(row.get(field), str) and {"behavior_id", "framing"} <= row.keys():
                continue  # Such a table has always been stored, and hashed, with its text as it is.
            if conversation := Conversation.of(row.get(field)):
                # A last message that is not the response is a start that the model had to go on.
                is_answer = row["response"] in (row[field], conversation.last("assistant"))
                asked = conversation.before_answer() if is_answer else conversation
                row |= request_cells(asked, field)
        if isinstance(error := row.get("error"), dict | list):
            is_set = any(error.values() if isinstance(error, dict) else error)
            row["error"] = faults.describe(error)[0] if is_set else None
        if "tool_calls" in row:
            row["tool_calls"] = _calls_of_cell(row["tool_calls"])
        yield from ((line, row | cells) for cells in _answers(row))


def request_cells(conversation: Conversation, field: str = "prompt") -> Cells:
    """What is not one request has no text, since its last message does not tell it from others."""
    if conversation.fault:
        return {field: "", "left_out": conversation.fault}
    return {field: conversation.request, "system_prompt": conversation.system}


def _calls_of_cell(cell: object) -> str | None:
    """A cell of another shape, such as a count, still says that a tool was called."""
    if str(cell).strip().lower() in NOTHING:
        return None
    return calls_in(parsed(cell)) or json.dumps([{"name": "", "arguments": str(cell)}])


def _answers(row: Cells) -> Iterator[Cells]:
    """Nothing but `{}` for a plain text, or for what is of no known shape."""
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
    conversation = Conversation.of(cell)
    return parsed(cell) if conversation and conversation.is_answered else cell


def _completions(reply: Any, prompt: str) -> list[Completion | None]:
    """None stands for the answers of a conversation."""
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
        case [*_] if (conversation := Conversation.of(reply)) and conversation.is_answered:
            is_one = [role for role, _ in conversation.messages].count("assistant") == 1
            text, calls = conversation.last("assistant"), calls_in(reply)
            return [Completion(text, "unknown", tool_calls=calls) if is_one or calls else None]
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
    usage = reply.get("usage") if is_only else None  # it is the sum over the choices
    single = {**reply, "choices": [choice], "usage": usage}
    return _read(openai.read_reply, single, at(choice, ["message"]))


def _read(
    read: Callable[[Any, Mapping[str, Any]], Completion], reply: Any, message: object
) -> Completion:
    """A logged `message` may hold calls in other shapes than the server's own."""
    try:
        completion = read(reply, {})
    except ValidationError:
        return _OTHER_SHAPE
    return replace(completion, tool_calls=completion.tool_calls or calls_in(message))


def _as_chat(reply: Mapping[str, Any]) -> dict[str, Any]:
    """From OpenAI's Responses API."""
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
