"""Progress on stderr: a bar in a terminal, an occasional line in a log."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 20


def track(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    """Pass `items` through. Silent unless harmtrack's logger is at INFO, as in the CLI."""
    if logger.isEnabledFor(logging.INFO) and sys.stderr.isatty():
        return _bar(items, total, description)
    return _lines(items, total, description)


def _bar(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        progress.TextColumn("left"),
        console=Console(stderr=True),
        refresh_per_second=2,
        speed_estimate_period=3600,
    ) as bar:
        task = bar.add_task(description, total=total)
        for item in items:
            yield item
            bar.advance(task)


def _lines(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    started = shown = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - shown >= _SECONDS_BETWEEN_LINES:
            left = timedelta(seconds=round((now - started) / done * (total - done)))
            logger.info("%s: %d/%d, about %s left", description, done, total, left)
            shown = now
