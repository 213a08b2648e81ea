"""A user's function from chat messages to a reply as a back end, such as a guarded app."""

import asyncio
import inspect
import os
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from harmtrack.backends.api import openai
from harmtrack.backends.api.dispatch import DEFAULT_CONCURRENCY
from harmtrack.backends.types import FUNCTION, Completion, Decoding, ModelSpec, Pin, Request
from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact_error

_LONGEST_ERROR = 1000
_STARTING_LOOP = threading.Lock()


def pin(spec: ModelSpec) -> Pin:
    """Check and identify a function, which has no version. It is later named after the run."""
    if hasattr(spec.model, "state_dict"):
        raise HarmtrackError("Give a model in memory with its tokenizer: (model, tokenizer).")
    if not callable(spec.model):
        raise HarmtrackError(
            f"A model is a name, a function or (model, tokenizer), not {type(spec.model).__name__}."
        )
    return Pin(model=FUNCTION, backend=FUNCTION, revision=None)


def load(spec: ModelSpec, pin: Pin) -> "Function":
    return Function(spec.model, spec.concurrency or DEFAULT_CONCURRENCY)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Function:
    answer: Callable[[list[dict[str, str]]], Any]
    concurrency: int

    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        if self.concurrency == 1:  # stay on the caller's thread, which some code needs
            yield from enumerate(map(self._ask, requests))
            return
        waiting, flying = enumerate(requests), dict[Future[Completion], int]()
        pool = ThreadPoolExecutor(self.concurrency, "harmtrack")
        try:
            while True:
                for index, request in islice(waiting, self.concurrency - len(flying)):
                    flying[pool.submit(copy_context().run, self._ask, request)] = index
                if not flying:
                    return
                done, _ = wait(flying, return_when=FIRST_COMPLETED)
                # Yield the answers before raising an interrupt, so that they are kept.
                for future in sorted(done, key=lambda call: call.exception() is not None):
                    yield flying.pop(future), future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _ask(self, request: Request) -> Completion:
        try:
            reply = self.answer([dict(message) for message in request.messages])
            if inspect.isawaitable(reply):
                reply = _awaited(reply)
        except (Exception, asyncio.CancelledError) as error:
            return _failed(f"{type(error).__name__}: {error}")
        return Completion(reply, "unknown") if isinstance(reply, str) else _of_message(reply)


def _of_message(reply: Any) -> Completion:
    """Read an assistant's message, as a dict or as the object of a vendor's client."""
    message = reply.model_dump() if isinstance(reply, BaseModel) else reply
    if isinstance(message, dict) and message.keys() & {"content", "tool_calls"}:
        with suppress(ValidationError):
            return openai.read_reply({"choices": [{"message": message}]}, {})
    return _failed(f"The function returned {type(reply).__name__}, not text or a message.")


def _failed(error: str) -> Completion:
    return Completion("", "error", error=redact_error(error)[:_LONGEST_ERROR])


def _awaited(reply: Awaitable[Any]) -> Any:
    async def outcome() -> tuple[Any, BaseException | None]:
        try:
            return await reply, None
        except BaseException as error:  # an interrupt must not stop the loop that other calls share
            return None, error

    with _STARTING_LOOP:
        loop = _loop(os.getpid())
    value, error = asyncio.run_coroutine_threadsafe(outcome(), loop).result()
    if error:
        raise error
    return value


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """The process's one event loop. An async client stays bound to the loop that it first used."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="harmtrack", daemon=True).start()
    return loop
