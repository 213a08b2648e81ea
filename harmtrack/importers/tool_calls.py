"""The calls of tools in a logged reply, in whichever shape its vendor or tool writes them."""

import json
from collections.abc import Iterator
from typing import Any


def calls_in(logged: object) -> str | None:
    """As the column `tool_calls` holds them, from a message, its parts, or a list of calls."""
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
