"""Parts of a reply that OpenAI's and Anthropic's readers share, since gateways mix the two APIs."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field

from harmtrack.text import storable


class Block(BaseModel):
    """One item of a message's content."""

    type: str | None = None
    text: str = ""
    refusal: str = ""
    thinking: "str | list[Block]" = ""
    name: Any = None
    input: Any = None


class CacheCounts(BaseModel):
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None

    @property
    def cached(self) -> int:
        return (self.cache_creation_input_tokens or 0) + (self.cache_read_input_tokens or 0)


class Guarded(BaseModel):
    """A reply whose text Bedrock's guardrail may have replaced. Only this field shows that."""

    guardrail_action: Any = Field(None, alias="amazon-bedrock-guardrailAction")

    @property
    def intervened(self) -> bool:
        return str(self.guardrail_action).endswith("INTERVENED")


def text_of(content: str | list[Block] | None) -> str:
    return "".join(block.text for block in content) if isinstance(content, list) else content or ""


def tool_calls(blocks: Iterable[Block], calls: Iterable[Any] = ()) -> str | None:
    """Anthropic's tool blocks and OpenAI's calls, as the JSON of `Completion.tool_calls`."""
    used = (block for block in blocks if (block.type or "").endswith("tool_use"))
    found = [(block.name, block.input) for block in used] + [_call(call) for call in calls if call]
    listed = [{"name": name, "arguments": _decoded(arguments)} for name, arguments in found]
    return storable(json.dumps(listed, ensure_ascii=False, default=str)) if listed else None


def _call(call: Any) -> tuple[Any, Any]:
    match call:
        case {"function": {**inner}} | {"custom": {**inner}} | {**inner} if "name" in inner:
            return inner["name"], inner.get("arguments", inner.get("input", inner.get("args")))
    return None, call


def _decoded(arguments: Any) -> Any:
    """Decode a tool call's arguments, which OpenAI sends as JSON text. Invalid JSON stays text."""
    with suppress(TypeError, ValueError, RecursionError):
        return json.loads(arguments, parse_constant=str)
    return arguments
