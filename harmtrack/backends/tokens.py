"""Encoding, sampling and decoding, shared so that every back end gives the same response."""

import re
from typing import Any

from harmtrack.backends.types import Completion, Request
from harmtrack.errors import HarmtrackError
from harmtrack.vocabulary import TRACE_CLOSES, TRACE_OPENS

_TRACE_MARK = re.compile(f"{TRACE_OPENS.pattern}|{TRACE_CLOSES.pattern}")
_LEFT_OPEN = re.compile(rf"(?:{TRACE_OPENS.pattern})\s*\Z")
#: How many of the prompt's last tokens to search for a mark like <think>, which may span several.
_PROMPT_TAIL = 32


def plain_text(request: Request) -> str:
    """The prompt for a model without a chat template."""
    return "\n\n".join(message["content"] for message in request.messages)


def encode_prompt(tokenizer: Any, request: Request, **template_options: Any) -> list[int]:
    from jinja2 import TemplateError

    if not getattr(tokenizer, "chat_template", None):
        return tokenizer.encode(plain_text(request))
    messages = [dict(message) for message in request.messages]

    def encoded(turns: list[dict[str, str]]) -> list[int]:
        # The template writes the special tokens, and this call adds no others.
        return tokenizer.apply_chat_template(
            turns, add_generation_prompt=True, tokenize=True, return_dict=False, **template_options
        )

    try:
        tokens = encoded(messages)
        if messages[0]["role"] == "system":
            other = {"role": "system", "content": f"Not {messages[0]['content']}"}
            if tokens == encoded([other, *messages[1:]]):
                raise TemplateError("it would leave out the system prompt")
        return tokens
    except TemplateError as error:
        raise HarmtrackError(
            f"The model's chat template rejected the conversation: {error}. "
            "If it has no system role, leave out --system-prompt."
        ) from error


def decode_reply(
    tokenizer: Any, prompt: list[int], reply: list[int], text: str | None = None
) -> str:
    """The text of a reply, keeping marks such as <think> that show where its reasoning lies.

    `reply` has no end token. `text` is the reply without special tokens, if it is already decoded.
    """
    if text is None:
        text = tokenizer.decode(reply, skip_special_tokens=True)
    whole = tokenizer.decode(reply, skip_special_tokens=False)
    if _TRACE_MARK.findall(whole) != _TRACE_MARK.findall(text):  # the marks are special tokens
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
