"""OpenAI's Chat Completions API, and the many servers that speak it."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from harmtrack.backends.api import faults, hosted, parts
from harmtrack.backends.types import Completion, Decoding, Request
from harmtrack.vocabulary import FinishReason, finish_reason


class _Message(BaseModel, extra="allow"):
    content: str | list[parts.Block] | None = None
    refusal: str | None = None
    # Servers that send the reasoning separately use one of these two fields.
    reasoning_content: str | None = None
    reasoning: str | None = None
    tool_calls: Any = None
    function_call: Any = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None
    #: The finish reason as the provider spelt it, which OpenRouter passes on.
    native_finish_reason: Any = None
    error: Any = None


class _Details(BaseModel):
    cached_tokens: int | None = None


class _Usage(parts.CacheCounts):
    prompt_tokens: int | None = None
    prompt_tokens_details: _Details | None = None
    completion_tokens: int | None = None

    @property
    def whole_prompt(self) -> int | None:
        """The prompt's tokens, cached ones included. Some gateways leave those out of the count."""
        cached = max(self.cached, (self.prompt_tokens_details or _Details()).cached_tokens or 0)
        if self.prompt_tokens is None or self.prompt_tokens >= cached:
            return self.prompt_tokens
        return self.prompt_tokens + cached


class _Reply(parts.Guarded):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None
    model: str | None = None
    system_fingerprint: str | None = None
    #: A gateway names the provider that served the request.
    provider: Any = None


def _write(request: Request, decoding: Decoding) -> dict[str, Any]:
    return {
        "messages": [dict(message) for message in request.messages],
        "tools": list(request.tools) or None,
        "temperature": decoding.temperature,
        # Without this, a self-hosted server would use its own top_p, which is seldom 1.
        "top_p": 1,
        "seed": request.seed(decoding),
    }


def _is_filtered(choice: _Choice) -> bool:
    native = finish_reason(str(choice.native_finish_reason))
    # A native `refusal` is Anthropic's word for a reply that its classifiers stopped.
    if "content_filter" in (finish_reason(choice.finish_reason), native) or native == "refusal":
        return True
    return (
        bool(choice.error) and faults.Fault(200, *faults.describe(choice.error), {}).is_filtered()
    )


def read_reply(payload: Any, own_words: Mapping[str, FinishReason]) -> Completion:
    reply = _Reply.model_validate(payload)
    choice, usage = reply.choices[0], reply.usage or _Usage()
    message = choice.message or _Message()
    blocks = message.content if isinstance(message.content, list) else []
    calls = message.tool_calls if isinstance(message.tool_calls, list) else [message.tool_calls]
    refusal = message.refusal or "".join(block.refusal for block in blocks)
    thinking = "".join(parts.text_of(block.thinking) for block in blocks)
    text = "\n\n".join(filter(None, [parts.text_of(message.content), refusal]))
    word = "error" if choice.error else choice.finish_reason
    if reply.intervened or _is_filtered(choice):
        word = "content_filter"
    elif refusal:
        word = "refusal"
    fields = message.model_fields_set
    # Cut short while it reasons, Gemini sends a message that has only its role.
    is_chat = fields & _Message.model_fields.keys() or (fields, word) == ({"role"}, "length")
    return Completion.ended_by(
        word,
        text if is_chat else None,
        own_words,
        tool_calls=parts.tool_calls(blocks, calls if any(calls) else [message.function_call]),
        reasoning=message.reasoning_content or message.reasoning or thinking or None,
        prompt_tokens=usage.whole_prompt,
        completion_tokens=usage.completion_tokens,
        served_model=reply.model,
        served_fingerprint=reply.system_fingerprint,
        served_provider=reply.provider if isinstance(reply.provider, str) else None,
    )


_API = hosted.Api(
    name="openai",
    client="AsyncOpenAI",
    path="/chat/completions",
    write=_write,
    read=read_reply,
)
pin, load = _API.pin, _API.load
