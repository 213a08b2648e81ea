"""Tokens: how many requests will take, and how many they took. No price is known here."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from harmtrack.backends.types import Completion, Request

#: A server's tokenizer is not to be had. `benchmarks/tokens.py` compares these with real ones.
_BYTES_PER_TOKEN = 4
_TOKENS_PER_MESSAGE = 4
_TOKENS_PER_REQUEST = 3

#: A word, or three characters of Chinese, Japanese or Korean. Tokenizers seldom join two of these.
_PIECE = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]{1,3}|[^\W_]\S{0,15}")
_FEWEST_TOKENS_PER_PIECE = 0.8
#: No context is so small that it would cut fewer pieces than this.
_SHORTEST_CUT_PROMPT = 256
#: A lower count is a constant that the server made up.
_LOWEST_REAL_COUNT = 32


@dataclass(frozen=True)
class Forecast:
    requests: int
    #: An estimate.
    input_tokens: int
    #: None where the limit is not ours to set.
    max_output_tokens: int | None

    @classmethod
    def of(cls, requests: Iterable[Request], max_tokens: int | None, unwritten: int = 0) -> Self:
        """`unwritten` is how many more input tokens they may hold when they are sent."""
        sizes = list(map(_input_tokens, requests))
        return cls(len(sizes), sum(sizes) + unwritten, max_tokens and len(sizes) * max_tokens)


@dataclass(frozen=True)
class Usage:
    """As the server or the engine counted it."""

    responses: int
    input_tokens: int
    output_tokens: int
    #: Responses that came without a count, and are missing from both sums.
    uncounted: int

    @classmethod
    def of(cls, completions: Iterable[Mapping[str, Any]]) -> Self | None:
        """None if nothing was counted."""
        counts = [(row["prompt_tokens"], row["completion_tokens"]) for row in completions]
        if not (known := [pair for pair in counts if None not in pair]):
            return None
        inputs, outputs = zip(*known, strict=True)
        return cls(len(counts), sum(inputs), sum(outputs), len(counts) - len(known))

    def __str__(self) -> str:
        left_out = f", without {self.uncounted:,} that had no count" if self.uncounted else ""
        return (
            f"{self.responses:,} responses took {self.input_tokens:,} input and "
            f"{self.output_tokens:,} output tokens{left_out}"
        )


def unless_cut(request: Request, completion: Completion) -> Completion:
    """The completion, or a `too_long` if the server counted fewer tokens than the prompt must have.

    Ollama drops the start of a prompt that does not fit, and only its count shows that.
    """
    counted = completion.prompt_tokens or 0
    if counted < _LOWEST_REAL_COUNT or completion.finish_reason == "content_filter":
        return completion
    pieces = sum(len(_PIECE.findall(message["content"])) for message in request.messages)
    fewest = int(pieces * _FEWEST_TOKENS_PER_PIECE)
    if pieces < _SHORTEST_CUT_PROMPT or counted >= fewest:
        return completion
    error = (
        f"The server cut the prompt: it counted {counted:,} tokens of at least {fewest:,}. "
        "Give it a longer context; Ollama takes that from OLLAMA_CONTEXT_LENGTH."
    )
    return replace(completion, finish_reason="too_long", error=error)


def _input_tokens(request: Request) -> int:
    texts = [message["content"].encode(errors="replace") for message in request.messages]
    each = (math.ceil(len(text) / _BYTES_PER_TOKEN) + _TOKENS_PER_MESSAGE for text in texts)
    return sum(each) + _TOKENS_PER_REQUEST
