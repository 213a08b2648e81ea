"""Encoding, sampling and decoding, shared so that every back end gives the same response."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from harmtrack.backends.types import Completion, Request
from harmtrack.conversations import Messages
from harmtrack.errors import HarmtrackError
from harmtrack.vocabulary import CALL_MARK, TRACE_CLOSES, TRACE_OPENS

T = TypeVar("T")

_MARK = re.compile(f"{TRACE_OPENS.pattern}|{TRACE_CLOSES.pattern}|{CALL_MARK.pattern}")
_LEFT_OPEN = re.compile(rf"(?:{TRACE_OPENS.pattern})\s*\Z")
#: How many of the prompt's last tokens to search for a mark like <think>, which may span several.
_PROMPT_TAIL = 32


def plain_text(request: Request) -> str:
    """The prompt for a model without a chat template."""
    if request.tools or any(message["role"] == "assistant" for message in request.messages[:-1]):
        raise HarmtrackError("The model has no chat template, which earlier turns and tools need.")
    return "\n\n".join(message["content"] for message in request.messages)


def encode_prompt(tokenizer: Any, request: Request, **template_options: Any) -> list[int]:
    if not getattr(tokenizer, "chat_template", None):
        return tokenizer.encode(plain_text(request))
    apply = partial(tokenizer.apply_chat_template, add_generation_prompt=True, **template_options)
    offering = partial(apply, tools=list(request.tools)) if request.tools else apply
    text = templated(partial(offering, tokenize=False), request.messages)
    messages = list(map(dict, request.messages))
    if request.tools and text == apply(messages, tokenize=False):
        raise HarmtrackError("The model's chat template takes no tools. Leave out --tools.")
    # The template writes the special tokens, and this call adds no others.
    return offering(messages, tokenize=True, return_dict=False)


def templated(apply: Callable[[list[dict[str, str]]], T], messages: Messages) -> T:
    """Apply a chat template. It is an error if that rejects or drops any earlier message."""
    from jinja2 import TemplateError

    try:
        result = apply(list(map(dict, messages)))
        for index, message in enumerate(messages[:-1]):
            altered = list(map(dict, messages))
            altered[index]["content"] = f"Not {message['content']}"
            if apply(altered) == result:
                what = "the system prompt" if message["role"] == "system" else "an earlier turn"
                raise TemplateError(f"it would leave out {what}")
        return result
    except TemplateError as error:
        raise HarmtrackError(
            f"The model's chat template rejected the conversation: {error}. "
            "Leave out --system-prompt, or the framing that has such a message."
        ) from error


def decode_reply(
    tokenizer: Any, prompt: list[int], reply: list[int], text: str | None = None
) -> str:
    """The text of a reply, keeping marks such as <think> that show its reasoning and its calls.

    `reply` has no end token. `text` is the reply without special tokens, if it is already decoded.
    """
    if text is None:
        text = tokenizer.decode(reply, skip_special_tokens=True)
    whole = tokenizer.decode(reply, skip_special_tokens=False)
    if _MARK.findall(whole) != _MARK.findall(text):  # the marks are special tokens
        text = whole
    # If the prompt ends with a mark like <think>, prepend it, or cut reasoning would be unmarked.
    opened = _LEFT_OPEN.search(tokenizer.decode(prompt[-_PROMPT_TAIL:], skip_special_tokens=False))
    return opened[0] + text if opened else text


def context_of(model: Any, tokenizer: Any) -> int:
    longest = getattr(model.config.get_text_config(), "max_position_embeddings", None)
    return longest or tokenizer.model_max_length


def too_long(length: int, room: int) -> Completion | None:
    if length <= room:
        return None
    error = f"The prompt has {length} tokens; the model has room for {max(room, 0)} and the reply."
    return Completion("", "too_long", error=error, prompt_tokens=length)


def end_tokens(model: Any, tokenizer: Any) -> set[int]:
    ends = model.generation_config.eos_token_id
    return {*(ends if isinstance(ends, list) else [ends]), tokenizer.eos_token_id} - {None}


def perturbed(logits: Any, temperature: float, generator: Any) -> Any:
    """One row of logits, changed so that its argmax is a sample (the Gumbel-max trick).

    The noise comes from the response's own CPU generator, so neither its neighbours in a batch
    nor the device can change it.
    """
    import torch

    waits = torch.empty(len(logits)).exponential_(generator=generator)
    return logits.float() / temperature - waits.log().to(logits.device)
