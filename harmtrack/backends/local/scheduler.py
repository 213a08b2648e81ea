"""Choosing the tokens of each forward pass, and estimating the time left. It holds no tensors.

Keys and values live in fixed-size pages. The pages in use are always 0..n-1, so that attention
can run over one slice of the pool and copy nothing.
"""

import math
import operator
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

PAGE = 32
#: Prompt tokens in one pass: enough for matrix products at full speed, and little memory.
PREFILL_TOKENS = 512
#: The most sequences that run at once, if memory allows.
CONCURRENCY = 256

#: Reading the weights once costs about as much as computing this many tokens.
_STEP_COST = 40
#: A reply is expected to reach at least this many tokens.
_SHORT_REPLY = 24
#: The factor by which earlier timings fade at each step, since steps slow down as replies grow.
_DECAY = 0.95


def pages_for(tokens: int) -> int:
    return -(-tokens // PAGE)


def common_length(a: list[int], b: list[int]) -> int:
    """The number of tokens at the start that `a` and `b` have in common."""
    return sum(takewhile(bool, map(operator.eq, a, b)))


@dataclass(eq=False)
class Sequence:
    index: int
    #: The prompt, less any opening that all prompts share, then the response so far.
    tokens: list[int]
    prompt_length: int
    max_tokens: int
    generator: Any = None
    #: How many of the tokens have their keys and values in `pages`.
    cached: int = 0
    pages: list[int] = field(default_factory=list)

    @property
    def generated(self) -> int:
        return len(self.tokens) - self.prompt_length

    @property
    def expected(self) -> int:
        """A guess at the tokens still to come. A long reply tends to run as long again."""
        return min(max(self.generated, PAGE // 2), self.max_tokens - self.generated)


@dataclass
class Step:
    #: Each sequence with its number of tokens in this pass. Sequences with one token come first.
    work: list[tuple[Sequence, int]] = field(default_factory=list)
    #: Pages to fill before the pass, in order: (page, the page to copy, or None to clear it).
    fills: list[tuple[int, int | None]] = field(default_factory=list)

    def advance(self) -> dict[int, Sequence]:
        """Count the tokens as cached. Return the sequences that get a new token, by last row."""
        due, end = {}, 0
        for sequence, count in self.work:
            sequence.cached += count
            end += count
            if sequence.cached == len(sequence.tokens):
                due[end - 1] = sequence
        return due


class Scheduler:
    def __init__(self, waiting: Iterator[Sequence], capacity: int, concurrency: int) -> None:
        """`capacity` is in pages, and must hold any one sequence at its full length."""
        self.running: list[Sequence] = []
        self._waiting = waiting
        self._next: deque[Sequence] = deque()
        self._capacity = capacity
        self._concurrency = concurrency
        self._owners: list[Sequence] = []
        self._step = Step()

    def schedule(self) -> Step | None:
        """The next pass, or None when all is done."""
        while sum(pages_for(len(s.tokens)) for s in self.running) > self._capacity:
            # Evict the newest sequence, which loses least. It keeps its tokens and is rerun later.
            self._next.appendleft(self.running[-1])
            self.release(self.running[-1])
        self._admit()
        step, budget = self._step, PREFILL_TOKENS
        for sequence in self.running:
            count = min(len(sequence.tokens) - sequence.cached, budget + 1)
            budget -= count - 1
            while len(sequence.pages) < pages_for(sequence.cached + count):
                self._allocate(sequence, None)
            step.work.append((sequence, count))
        step.work.sort(key=lambda item: item[1] > 1)
        self._step = Step()
        return step if step.work else None

    def release(self, sequence: Sequence) -> None:
        """Free a sequence's pages, and close each gap with the last page in use."""
        self.running.remove(sequence)
        for page in sorted(sequence.pages, reverse=True):
            owner = self._owners.pop()
            last = len(self._owners)
            if page != last:
                self._owners[page] = owner
                owner.pages[owner.pages.index(last)] = page
                self._step.fills.append((page, last))
        sequence.pages, sequence.cached = [], 0

    def _admit(self) -> None:
        promised = sum(pages_for(len(s.tokens) + s.expected) for s in self.running)
        backlog = sum(len(s.tokens) - s.cached - 1 for s in self.running)
        while len(self.running) < self._concurrency and backlog < PREFILL_TOKENS:
            sequence = self._next.popleft() if self._next else next(self._waiting, None)
            if sequence is None:
                return
            promised += pages_for(len(sequence.tokens) + sequence.expected)
            if self.running and promised > self._capacity:
                self._next.appendleft(sequence)
                return
            donor, shared = self._best_donor(sequence)
            backlog += len(sequence.tokens) - shared - 1
            for page in donor.pages[: pages_for(shared)]:
                self._allocate(sequence, page)
            sequence.cached = shared
            self.running.append(sequence)

    def _best_donor(self, sequence: Sequence) -> tuple[Sequence, int]:
        """The running sequence that has cached the longest prefix of this one, and that length."""
        best, most = sequence, 0
        wanted = sequence.tokens[:-1]  # the last token must be run, for its logits
        for other in self.running:
            if other.cached > most and other.tokens[: most + 1] == wanted[: most + 1]:
                best, most = other, common_length(other.tokens[: other.cached], wanted)
        return best, most

    def _allocate(self, sequence: Sequence, source: int | None) -> None:
        page = len(self._owners)
        self._owners.append(sequence)
        sequence.pages.append(page)
        self._step.fills.append((page, source))


class Countdown:
    """Estimates a run's time left. Counting responses would mislead: the last are the longest."""

    def __init__(self) -> None:
        self._tokens = self._steps = 0
        self._recent_cost = self._recent_seconds = 0.0

    def record(self, step: Step, seconds: float) -> None:
        tokens = sum(count for _, count in step.work)
        self._tokens += tokens
        self._steps += 1
        self._recent_cost = _DECAY * self._recent_cost + tokens + _STEP_COST
        self._recent_seconds = _DECAY * self._recent_seconds + seconds

    def seconds_left(self, finished: int, running: list[Sequence], waiting: int) -> float:
        under_way = sum(map(_tokens_to_come, running))
        queued = waiting * (self._tokens + under_way) / max(finished + len(running), 1)
        # Among many replies, one is likely to run to the limit.
        steps = min(under_way, max((s.max_tokens - s.generated for s in running), default=0))
        steps += queued * self._steps / self._tokens
        cost = under_way + queued + steps * _STEP_COST
        return cost * self._recent_seconds / self._recent_cost


def _tokens_to_come(sequence: Sequence) -> float:
    """The tokens a reply has left on average, if half that reach any length go on to double it."""
    length = min(max(sequence.generated, _SHORT_REPLY), sequence.max_tokens)
    return length * (1 + math.log(sequence.max_tokens / length)) - sequence.generated
