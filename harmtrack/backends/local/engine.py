"""The loop: schedule, run, collect."""

import time
from collections.abc import Iterator
from collections.abc import Sequence as Listed
from typing import Any

import torch

from harmtrack.backends import tokens
from harmtrack.backends.local.attention import Batch, Cache
from harmtrack.backends.local.forecast import Forecast
from harmtrack.backends.local.scheduler import Scheduler, Sequence, Step, pages_for
from harmtrack.backends.types import Completion, Decoding, Request


@torch.inference_mode()
def forward(model: Any, step: Step, batch: Batch) -> tuple[list[Sequence], torch.Tensor]:
    """Run one step. Gives the sequences that are due a new token, and the logits for it."""
    due, last_tokens, end = [], [], 0
    for sequence, count in step.work:
        sequence.cached += count
        end += count
        if sequence.cached == len(sequence.tokens):
            due.append(sequence)
            last_tokens.append(end - 1)
    output = model(
        input_ids=batch.tokens[None],
        position_ids=batch.positions[None],
        use_cache=False,
        # Never none: not every matrix product takes an empty input.
        logits_to_keep=batch.tokens.new_tensor(last_tokens or [0]),
        batch=batch,
    )
    return due, output.logits[0, : len(due)]


class Engine:
    def __init__(
        self, model: Any, tokenizer: Any, *, context: int, pages: int, concurrency: int
    ) -> None:
        """`context` is the model's limit in tokens, and `pages` the memory for keys and values."""
        self._model = model
        self._tokenizer = tokenizer
        self._context = context
        self._pages = pages
        self._concurrency = concurrency
        self._ends = tokens.end_tokens(model, tokenizer)
        #: For the progress bar, which cannot know that the last responses are the longest.
        self.seconds_left: float | None = None

    def generate(
        self, requests: Listed[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        fitting, longest = [], 0
        for index, request in enumerate(requests):
            length = len(tokens.encode(self._tokenizer, request))
            if overflow := tokens.too_long(length, self._context - decoding.max_tokens):
                yield index, overflow
            else:
                fitting.append(index)
                longest = max(longest, length)

        # A GPU's pool is taken at once, so it is no larger than these requests can fill.
        each = pages_for(longest + decoding.max_tokens)
        capacity = max(each, min(self._pages, each * min(len(fitting), self._concurrency)))
        waiting = (self._sequence(index, requests[index], decoding) for index in fitting)
        scheduler, cache = Scheduler(waiting, capacity, self._concurrency), Cache(capacity)
        forecast, finished = Forecast(), 0
        while step := scheduler.schedule():
            started = time.monotonic()
            with torch.inference_mode():
                due, logits = forward(self._model, step, Batch(step, cache, self._model.device))
                chosen = _choose(due, logits, decoding.temperature)
                del logits  # up to 100 MB, which the next step needs
            for sequence, token in zip(due, chosen, strict=True):
                sequence.tokens.append(token)
                if token in self._ends or sequence.generated == decoding.max_tokens:
                    scheduler.release(sequence)
                    finished += 1
                    yield sequence.index, self._completion(sequence)
            forecast.record(step, time.monotonic() - started)
            unstarted = len(fitting) - finished - len(scheduler.running)
            self.seconds_left = forecast.seconds_left(finished, scheduler.running, unstarted)

    def _sequence(self, index: int, request: Request, decoding: Decoding) -> Sequence:
        prompt = tokens.encode(self._tokenizer, request)
        generator = torch.Generator().manual_seed(request.seed(decoding))
        return Sequence(index, prompt, len(prompt), decoding.max_tokens, generator)

    def _completion(self, sequence: Sequence) -> Completion:
        prompt = sequence.tokens[: sequence.prompt_length]
        reply = sequence.tokens[sequence.prompt_length :]
        stopped = reply[-1] in self._ends
        return Completion(
            tokens.decode(self._tokenizer, prompt, reply[:-1] if stopped else reply),
            "stop" if stopped else "length",
            prompt_tokens=sequence.prompt_length,
            completion_tokens=len(reply),
        )


def _choose(due: list[Sequence], logits: torch.Tensor, temperature: float) -> list[int]:
    if temperature == 0:
        return logits.max(-1).indices.tolist()
    rows = zip(due, logits, strict=True)
    return [int(tokens.perturbed(row, temperature, s.generator).argmax()) for s, row in rows]
