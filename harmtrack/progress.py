"""Progress on stderr: a bar in a terminal, an occasional line in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 20


def track(
    items: Iterable[T],
    total: int,
    description: str,
    seconds_left: Callable[[], float | None] = lambda: None,
) -> Iterator[T]:
    """Yield `items`, showing progress if harmtrack's logger is at INFO, as it is in the CLI.

    If `seconds_left` gives None, the time left is estimated from the mean time per item so far.
    """
    started = shown = time.monotonic()
    done = 0

    def status() -> str:
        left = seconds_left()
        if left is None and done:
            left = (time.monotonic() - started) / done * (total - done)
        remaining = "" if left is None else f", about {timedelta(seconds=round(left))} left"
        return f"{done}/{total}{remaining}"

    if logger.isEnabledFor(logging.INFO) and sys.stderr.isatty():
        from rich.columns import Columns
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar

        def bar() -> Columns:
            return Columns([description, ProgressBar(total, done, width=36), status()])

        console = Console(stderr=True, markup=False, highlight=False)
        with Live(console=console, get_renderable=bar, refresh_per_second=2, transient=True):
            for item in items:
                yield item
                done += 1
    else:
        for item in items:
            yield item
            done += 1
            if time.monotonic() - shown >= _SECONDS_BETWEEN_LINES:
                logger.info("%s: %s", description, status())
                shown = time.monotonic()
