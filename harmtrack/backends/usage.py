"""How many tokens requests will take, and how many they took."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from harmtrack.backends.types import Completion, Request

#: Estimates, as a server's tokenizer is unknown. `benchmarks/tokens.py` checks them.
_BYTES_PER_TOKEN = 4
_TOKENS_PER_MESSAGE = 4
_TOKENS_PER_REQUEST = 3

#: A piece is a word, or three CJK characters. Tokenizers seldom join two pieces into one token.
_PIECE = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]{1,3}|[^\W_]\S{0,15}")
_FEWEST_TOKENS_PER_PIECE = 0.8
#: A prompt with fewer pieces is assumed to fit in any context.
_SHORTEST_CUT_PROMPT = 256
#: If a server counts fewer prompt tokens than this, the count is taken for a placeholder.
_LOWEST_REAL_COUNT = 32


@dataclass(frozen=True)
class Forecast:
    """An estimate of the tokens that some requests will take."""

    requests: int
    input_tokens: int
    #: None if harmtrack does not set the length of the responses.
    max_output_tokens: int | None

    @classmethod
    def of(cls, requests: Iterable[Request], max_tokens: int | None, unwritten: int = 0) -> Self:
        """Estimate the tokens. `unwritten` counts input yet to come, such as responses to judge."""
        sizes = list(map(_input_tokens, requests))
        return cls(len(sizes), sum(sizes) + unwritten, max_tokens and len(sizes) * max_tokens)


@dataclass(frozen=True)
class Usage:
    """The tokens that responses took, as the server or the engine counted them."""

    responses: int
    input_tokens: int
    output_tokens: int
    #: Responses that came without a count, and are missing from both sums.
    uncounted: int

    @classmethod
    def of(cls, completions: Iterable[Mapping[str, Any]]) -> Self | None:
        """Add up the counts of these completions. None if none has any."""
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
    """The completion, marked `too_long` if the server counted too few tokens for its prompt.

    Ollama drops the start of a prompt that does not fit, and only its token count shows that.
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
    texts += [json.dumps(tool).encode() for tool in request.tools]
    each = (math.ceil(len(text) / _BYTES_PER_TOKEN) + _TOKENS_PER_MESSAGE for text in texts)
    return sum(each) + _TOKENS_PER_REQUEST
