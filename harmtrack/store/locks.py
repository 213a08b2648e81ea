"""One process at a time."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

logger = logging.getLogger(__name__)


@contextmanager
def exclusive(path: Path, activity: str) -> Iterator[None]:
    """Hold the lock file `path`. The system releases it if the process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path, is_singleton=True)
    try:
        lock.acquire(timeout=2)
    except Timeout:
        logger.info("Waiting for another harmtrack process that is %s.", activity)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
