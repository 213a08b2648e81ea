"""Sending many requests at once, with retries and rate limits, behind a plain iterator."""

import asyncio
import logging
import queue
import random
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass

from harmtrack.backends.types import Completion, Request

_logger = logging.getLogger(__name__)

Send = Callable[[Request], Awaitable[Completion]]

DEFAULT_CONCURRENCY = 8
#: The server counts as down once this many requests fail despite retries, with no answer between.
_FAILURES = 10
#: A timeout or a failed connection counts as this many failures. An HTTP 500 may be the fault of
#: one prompt, but these seldom are.
_UNREACHABLE_WEIGHT = 5
#: Seconds to wait before the first retry, and the longest wait before any retry.
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 60


@dataclass(eq=False)
class Failure(Exception):
    """An attempt that failed by the fault of the server."""

    message: str
    retry: bool = False
    #: Seconds that the server asked us to wait.
    after: float | None = None
    unreachable: bool = False
    #: What the server sent before it broke off.
    partial: Completion | None = None

    def __str__(self) -> str:
        return self.message


class RateLimited(Failure):
    pass


@dataclass(frozen=True)
class Pace:
    concurrency: int
    #: How often a failed request is tried again. A rate-limited attempt does not count.
    retries: int
    #: Seconds for which a rate limit is waited out while nothing is answered.
    patience: float


def abandon(indices: set[int], reason: str | None) -> Iterator[tuple[int, Completion]]:
    """Yield an error for each of these unanswered requests, so that the next run retries them."""
    if indices:
        _logger.warning("Gave up on the remaining %d requests. %s", len(indices), reason)
    for index in sorted(indices):
        yield index, Completion("", "error", error=f"Given up after other failures. {reason}")


def dispatch(
    connection: AbstractAsyncContextManager[Send], requests: Sequence[Request], pace: Pace
) -> Iterator[tuple[int, Completion]]:
    """Yield completions as they finish. Closing the iterator cancels what is in flight."""
    flight = _Flight(requests, pace)
    # A loop on its own thread keeps sending while the caller writes, and works inside a notebook.
    loop = asyncio.new_event_loop()
    task = loop.create_task(flight.run(connection))
    thread = threading.Thread(target=_drive, args=(loop, task), daemon=True)
    thread.start()
    pending = set(range(len(requests)))
    try:
        while pending:
            event = flight.events.get()
            if isinstance(event, Failure):
                yield from abandon(pending, str(event))
                return
            if isinstance(event, Exception):
                raise event
            pending.remove(event[0])
            yield event
    finally:
        if pending:
            with suppress(RuntimeError):  # The loop has already closed.
                loop.call_soon_threadsafe(task.cancel)
        thread.join(timeout=1)


def _drive(loop: asyncio.AbstractEventLoop, task: asyncio.Task[None]) -> None:
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(task)
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


class _Flight:
    def __init__(self, requests: Sequence[Request], pace: Pace) -> None:
        self.events: queue.SimpleQueue[tuple[int, Completion] | Exception] = queue.SimpleQueue()
        self._pace = pace
        # Shuffled, so that a run of similar prompts that all fail does not look like an outage.
        self._waiting = deque(random.Random(0).sample(list(enumerate(requests)), len(requests)))
        #: How many requests may be in flight. A rate limit halves it, and answers slowly raise it.
        self._width = float(pace.concurrency)
        self._answers = 0
        self._failures = 0
        self._limited_since: float | None = None
        self._ended = asyncio.Event()
        self._cause: Exception | None = None

    async def run(self, connection: AbstractAsyncContextManager[Send]) -> None:
        """Send every request. After a fatal error, wait for those in flight: they are paid for."""
        try:
            async with connection as send, asyncio.TaskGroup() as group:
                flying: set[asyncio.Task[None]] = set()
                while (self._waiting or flying) and not self._cause:
                    while self._waiting and len(flying) + 1 <= self._width:
                        flying.add(group.create_task(self._ask(send, *self._waiting.pop())))
                    _, flying = await asyncio.wait(flying, return_when=asyncio.FIRST_COMPLETED)
        except Exception as error:
            self._end(error)
        if self._cause:
            self.events.put(self._cause)

    async def _ask(self, send: Send, index: int, request: Request) -> None:
        answers_before = self._answers
        try:
            self.events.put((index, await self._with_retries(send, request)))
        except RateLimited as limit:
            await self._wait_out(limit)
            self._waiting.appendleft((index, request))
        except Failure as failure:
            self.events.put((index, failure.partial or Completion("", "error", error=str(failure))))
            if self._answers == answers_before:
                self._failures += _UNREACHABLE_WEIGHT if failure.unreachable else 1
            if self._failures >= _FAILURES:
                self._end(failure)
        except Exception as error:
            self._end(error)
        else:
            self._answers += 1
            self._failures, self._limited_since = 0, None
            self._width = min(self._width + 1 / self._width, self._pace.concurrency)

    async def _with_retries(self, send: Send, request: Request) -> Completion:
        for attempt in range(self._pace.retries):
            try:
                return await send(request)
            except Failure as failure:
                if failure.retry:
                    backoff = _FIRST_WAIT * 2 ** min(attempt, 4) * random.uniform(0.75, 1)
                    await self._pause(min(failure.after or backoff, _LONGEST_WAIT))
                if not failure.retry or self._cause:
                    raise
        return await send(request)

    async def _wait_out(self, limit: RateLimited) -> None:
        if self._width == self._pace.concurrency and self._limited_since is None:
            _logger.info("Slowing down for a rate limit. %s", limit)
        self._width = max(self._width / 2, 1)
        self._limited_since = self._limited_since or time.monotonic()
        waited = time.monotonic() - self._limited_since
        if waited >= self._pace.patience:
            self._end(Failure(f"The rate limit held for {waited:.0f} s with no answer. {limit}"))
        wait = max(limit.after or _FIRST_WAIT, min(waited, _LONGEST_WAIT) / 4)
        await self._pause(min(wait, self._pace.patience - waited))

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._ended.wait(), seconds)

    def _end(self, cause: Exception) -> None:
        if not self._cause and self._pace.concurrency > 1:
            _logger.info("Stopping, once any requests in flight have landed.")
        self._cause = self._cause or cause
        self._ended.set()
