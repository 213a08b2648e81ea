"""Anthropic's Messages API."""

from collections.abc import Mapping
from typing import Any

from harmtrack.backends.api import hosted, parts
from harmtrack.backends.types import Completion, Decoding, Request
from harmtrack.vocabulary import FinishReason


class _Usage(parts.CacheCounts):
    #: This count leaves out the tokens that were written to the cache or read from it.
    input_tokens: int | None = None
    output_tokens: int | None = None


class _Reply(parts.Guarded):
    content: list[parts.Block] | None
    stop_reason: str | None = None
    usage: _Usage | None = None
    model: str | None = None


def _write(request: Request, decoding: Decoding) -> dict[str, Any]:
    # The API has no seed, and rejects top_p beside a temperature.
    system = [message["content"] for message in request.messages if message["role"] == "system"]
    return {
        "system": "\n\n".join(system) or None,
        "messages": [dict(message) for message in request.messages if message["role"] != "system"],
        "tools": [_tool(tool["function"]) for tool in request.tools] or None,
        "temperature": decoding.temperature,
    }


def _tool(function: Mapping[str, Any]) -> dict[str, Any]:
    """A tool in OpenAI's form, as Anthropic spells it."""
    tool = {key: function[key] for key in ("name", "description") if key in function}
    return tool | {"input_schema": function.get("parameters") or {"type": "object"}}


def read_reply(payload: Any, own_words: Mapping[str, FinishReason]) -> Completion:
    reply = _Reply.model_validate(payload)
    blocks, usage = reply.content or [], reply.usage or _Usage()
    thoughts = (parts.text_of(block.thinking) for block in blocks)
    return Completion.ended_by(
        "content_filter" if reply.intervened else reply.stop_reason,
        None if reply.content is None else parts.text_of(blocks),
        # Anthropic's `refusal` says that its classifiers stopped the reply.
        {"refusal": "content_filter", **own_words},
        tool_calls=parts.tool_calls(blocks),
        reasoning="\n\n".join(filter(None, thoughts)) or None,
        prompt_tokens=None if usage.input_tokens is None else usage.input_tokens + usage.cached,
        completion_tokens=usage.output_tokens,
        served_model=reply.model,
    )


_API = hosted.Api(
    name="anthropic",
    client="AsyncAnthropic",
    path="/v1/messages",
    write=_write,
    read=read_reply,
)
pin, load = _API.pin, _API.load
