"""Many requests in flight behind a plain iterator, given up together if the server is down."""

import asyncio
import logging
import queue
import random
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, suppress

from harmtrack.backends.types import Completion, Request

_logger = logging.getLogger(__name__)

Send = Callable[[Request], Awaitable[Completion]]

DEFAULT_CONCURRENCY = 8
#: The server is down once so many requests have failed, retries and all, with no answer between.
_FAILURES = 10
#: A prompt may provoke an HTTP 500, but hardly silence, so silence weighs more.
_UNREACHABLE_WEIGHT = 5


class Failure(Exception):
    """A request that failed through all its retries, by the fault of the server."""

    def __init__(self, message: str, *, unreachable: bool = False) -> None:
        super().__init__(message)
        self.weight = _UNREACHABLE_WEIGHT if unreachable else 1


def abandon(indices: set[int], reason: str | None) -> Iterator[tuple[int, Completion]]:
    """Mark what was never answered as failed, which the next run tries again."""
    if indices:
        _logger.warning("Gave up on the remaining %d requests. %s", len(indices), reason)
    for index in sorted(indices):
        yield index, Completion("", "error", error=f"Given up after other failures. {reason}")


def dispatch(
    connection: AbstractAsyncContextManager[Send], requests: Sequence[Request], concurrency: int
) -> Iterator[tuple[int, Completion]]:
    """Yield completions as they finish. Closing the iterator cancels what is in flight."""
    flight = _Flight(requests)
    # A loop on its own thread keeps sending while the caller writes, and works inside a notebook.
    loop = asyncio.new_event_loop()
    task = loop.create_task(flight.run(connection, concurrency))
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
    def __init__(self, requests: Sequence[Request]) -> None:
        self.events: queue.SimpleQueue[tuple[int, Completion] | Exception] = queue.SimpleQueue()
        # Shuffled, so that a run of similar prompts that all fail does not look like an outage.
        self._waiting = list(enumerate(requests))
        random.Random(0).shuffle(self._waiting)
        self._answers = 0
        self._failures = 0

    async def run(self, connection: AbstractAsyncContextManager[Send], concurrency: int) -> None:
        try:
            async with connection as send, asyncio.TaskGroup() as group:
                for _ in range(min(concurrency, len(self._waiting))):
                    group.create_task(self._work(send))
        except Exception as error:
            self.events.put(error.exceptions[0] if isinstance(error, ExceptionGroup) else error)

    async def _work(self, send: Send) -> None:
        while self._waiting:
            index, request = self._waiting.pop()
            answers_before = self._answers
            try:
                self.events.put((index, await send(request)))
            except Failure as failure:
                self.events.put((index, Completion("", "error", error=str(failure))))
                if self._answers == answers_before:
                    self._failures += failure.weight
                if self._failures >= _FAILURES:
                    raise
            else:
                self._answers += 1
                self._failures = 0
