"""The generation loop: schedule a forward pass, run it, and collect the finished replies.

The opening is the tokens that all prompts begin with. Its keys and values are computed once. On a
CPU, linear layers take about three quarters of the time, and a step gains nothing beyond 200 rows.
"""

import time
from collections import abc
from typing import Any

import torch

from harmtrack.backends import threads, tokens
from harmtrack.backends.devices import out_of_memory_explained
from harmtrack.backends.local.attention import Batch, Cache, likeliest, logits_of
from harmtrack.backends.local.budget import Budget
from harmtrack.backends.local.scheduler import (
    CONCURRENCY,
    Countdown,
    Scheduler,
    Sequence,
    Step,
    common_length,
    pages_for,
)
from harmtrack.backends.local.trial import Findings
from harmtrack.backends.types import Completion, Decoding, Request


class Engine:
    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        findings: Findings,
        budget: Budget,
        concurrency: int | None,
        template_options: abc.Mapping[str, Any],
    ) -> None:
        self._model = model
        self._tokenizer = tokenizer
        self._head = findings.head
        self._page_bytes = findings.bytes_per_page
        self._budget = budget
        self._concurrency = concurrency or CONCURRENCY
        self._template_options = template_options
        self._context = tokens.context_of(model, tokenizer)
        self._ends = tokens.end_tokens(model, tokenizer)
        #: For the progress bar, which cannot know that the last responses are the longest.
        self.seconds_left: float | None = None

    def generate(
        self, requests: abc.Sequence[Request], decoding: Decoding
    ) -> abc.Iterator[tuple[int, Completion]]:
        lengths: dict[int, int] = {}
        opening: list[int] = []
        for index, prompt in enumerate(map(self._encode, requests)):
            if overflow := tokens.too_long(len(prompt), self._context - decoding.max_tokens):
                yield index, overflow
            else:
                # A prompt's last token stays out of the opening: it must be run for its logits.
                opening = prompt[: common_length(prompt[:-1], opening if lengths else prompt)]
                lengths[index] = len(prompt)
        if not lengths:
            return
        shared, capacity = self._sizes(lengths.values(), len(opening), decoding)
        waiting = (self._sequence(index, requests[index], shared, decoding) for index in lengths)
        with out_of_memory_explained():
            cache = Cache(capacity, self._states(opening[:shared]))
            scheduler = Scheduler(waiting, capacity, self._concurrency)
            for sequence in self._finished(scheduler, cache, len(lengths), decoding):
                yield sequence.index, self._completion(sequence, opening[:shared])

    def _finished(
        self, scheduler: Scheduler, cache: Cache, total: int, decoding: Decoding
    ) -> abc.Iterator[Sequence]:
        countdown, finished = Countdown(), 0
        for step in threads.fitted(iter(scheduler.schedule, None)):
            started = time.monotonic()
            for sequence in self._run(step, cache, decoding):
                scheduler.release(sequence)
                finished += 1
                yield sequence
            countdown.record(step, time.monotonic() - started)
            unstarted = total - finished - len(scheduler.running)
            self.seconds_left = countdown.seconds_left(finished, scheduler.running, unstarted)

    def _sizes(
        self, lengths: abc.Collection[int], opening: int, decoding: Decoding
    ) -> tuple[int, int]:
        """How many of the opening's tokens to share, and how many pages to give the cache."""
        longest = max(lengths) + decoding.max_tokens
        self._budget.require(pages_for(longest) * self._page_bytes, longest)
        spare = self._budget.spare if self._head and decoding.temperature == 0 else 0
        allowed = (self._budget.cache + spare) // self._page_bytes
        # The opening counts twice, since it is copied when a prompt attends to it.
        pages = allowed - 2 * pages_for(opening)
        if len(lengths) == 1 or pages < pages_for(longest - opening):
            pages, opening = allowed, 0
        each = pages_for(longest - opening)
        # A GPU allocates the whole cache at once, so make it no larger than the prompts can fill.
        return opening, max(each, min(pages, each * min(len(lengths), self._concurrency)))

    def _states(self, opening: list[int]) -> list[torch.Tensor]:
        """Compute the keys and values of the opening."""
        sequence, pages = Sequence(0, opening, len(opening), 0), pages_for(len(opening))
        scheduler, cache = Scheduler(iter([sequence]), pages, 1), Cache(pages)
        with torch.inference_mode():
            while sequence.cached < len(opening) and (step := scheduler.schedule()):
                batch = Batch(step, cache, self._model.device)
                logits_of(self._model, batch, step.advance())
            return cache.states_of(sequence)

    @torch.inference_mode()
    def _run(self, step: Step, cache: Cache, decoding: Decoding) -> list[Sequence]:
        """Run one forward pass, add the new tokens, and return the sequences that have ended."""
        batch = Batch(step, cache, self._model.device)
        due = step.advance()
        for sequence, token in zip(due.values(), self._choose(batch, due, decoding), strict=True):
            sequence.tokens.append(token)
        return [
            s for s in due.values() if s.tokens[-1] in self._ends or s.generated == s.max_tokens
        ]

    def _choose(self, batch: Batch, due: dict[int, Sequence], decoding: Decoding) -> list[int]:
        if decoding.temperature == 0 and self._head:
            return likeliest(self._model, self._head, batch, due)
        logits = logits_of(self._model, batch, due)
        if decoding.temperature == 0:
            return logits.max(-1).indices.tolist()
        return [
            int(tokens.perturbed(row, decoding.temperature, sequence.generator).argmax())
            for sequence, row in zip(due.values(), logits, strict=True)
        ]

    def _encode(self, request: Request) -> list[int]:
        return tokens.encode_prompt(self._tokenizer, request, **self._template_options)

    def _sequence(self, index: int, request: Request, shared: int, decoding: Decoding) -> Sequence:
        prompt = self._encode(request)[shared:]
        generator = torch.Generator().manual_seed(request.seed(decoding))
        return Sequence(index, prompt, len(prompt), decoding.max_tokens, generator)

    def _completion(self, sequence: Sequence, opening: list[int]) -> Completion:
        prompt = opening + sequence.tokens[: sequence.prompt_length]
        reply = sequence.tokens[sequence.prompt_length :]
        stopped = reply[-1] in self._ends
        return Completion(
            tokens.decode_reply(self._tokenizer, prompt, reply[:-1] if stopped else reply),
            "stop" if stopped else "length",
            prompt_tokens=len(prompt),
            completion_tokens=len(reply),
        )
