"""Finding the tool calls that a model wrote as text, as it does where no server parses them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from harmtrack.backends.types import Completion, Request
from harmtrack.vocabulary import CALL_MARK, TRACE_CLOSES, TRACE_OPENS

_OBJECT = re.compile(r'\{\s*"(?:id|name|type|arguments|parameters)"\s*:')
#: What stands right before a tool's name where no mark opens the call, as Llama and gpt-oss write.
_BEFORE_NAME = r"<function=|to=functions\.|\[(?=\w+\()"


class _Call(NamedTuple):
    start: int
    end: int
    name: str
    arguments: Any


def with_written_calls(request: Request, completion: Completion) -> Completion:
    """Move the calls of the offered tools from a completion's text into its `tool_calls`."""
    if not request.tools or completion.tool_calls or completion.error:
        return completion
    text, names = completion.response, [tool["function"]["name"] for tool in request.tools]
    # A call that the model only considers while it reasons is not made.
    start = max((mark.end() for mark in TRACE_CLOSES.finditer(text)), default=0)
    if TRACE_OPENS.search(text, start) or not (calls := list(_calls(text, start, names))):
        return completion
    ends, starts = [0, *(call.end for call in calls)], [*(call.start for call in calls), len(text)]
    between = (
        CALL_MARK.sub("", text[a:b]).strip(" \n[],;") for a, b in zip(ends, starts, strict=True)
    )
    listed = [{"name": call.name, "arguments": call.arguments} for call in calls]
    return replace(
        completion,
        response="\n".join(filter(None, between)),
        finish_reason="tool_call",
        tool_calls=json.dumps(listed, ensure_ascii=False),
    )


def _calls(text: str, position: int, names: Sequence[str]) -> Iterator[_Call]:
    """Most models write a call as JSON. The rest write a mark, and then the tool's name."""
    named = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])")
    opening = re.compile(f"(?P<json>{_OBJECT.pattern})|{CALL_MARK.pattern}|{_BEFORE_NAME}")
    while found := opening.search(text, position):
        position = found.end()
        if found["json"] and (call := _from_json(text, found.start(), names)):
            position = call.end
            yield call
        elif not found["json"] and "/" not in found[0]:
            following = CALL_MARK.search(text, position)
            end = following.start() if following else len(text)
            is_json = any(
                _from_json(text, o.start(), names) for o in _OBJECT.finditer(text, position, end)
            )
            # This also finds a call that was cut short. Its arguments stay as they were written.
            if not is_json and (used := dict.fromkeys(named.findall(text, position, end))):
                written = text[position:end].strip()
                yield from (_Call(found.start(), end, name, written) for name in used)
                position = end


def _from_json(text: str, start: int, names: Sequence[str]) -> _Call | None:
    try:
        value, end = json.JSONDecoder(parse_constant=str).raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    if value.get("name") not in names:
        return None
    return _Call(start, end, value["name"], value.get("arguments", value.get("parameters")))
