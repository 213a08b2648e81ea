"""Fitting torch's number of threads to the cores that the process really gets.

The threads of a matrix product wait for each other, so one that has lost its core stalls them all.
Beside one busy process on two cores, two threads are far slower than one.
"""

import math
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from harmtrack.backends.resident import control_groups

T = TypeVar("T")

#: With one of these set, the user has chosen the number of threads.
_CHOSEN_BY = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")
#: The least seconds between two looks. The system counts time in hundredths of a second.
_WINDOW = 0.3
#: A core still counts as free if other work takes at most this share of it.
_TOLERATED = 0.3


class _Reading(NamedTuple):
    at: float
    #: How many cores this process may use, and how many seconds other processes have used them.
    cores: int
    others: float


def fitted(steps: Iterable[T]) -> Iterator[T]:
    """Yield the results of steps that torch computes, with as many threads as there are free cores.

    torch's own number of threads is the upper limit, and is restored at the end.
    """
    import torch

    if any(name in os.environ for name in _CHOSEN_BY):
        yield from steps
        return
    before = torch.get_num_threads()
    most, last = min(before, quota()), _reading()
    try:
        torch.set_num_threads(_threads(most, 0.0, last.cores))
        for step in steps:
            if time.monotonic() - last.at >= _WINDOW:
                now = _reading()
                taken, last = (now.others - last.others) / (now.at - last.at), now
                torch.set_num_threads(_threads(most, taken, now.cores))
            yield step
    finally:
        torch.set_num_threads(before)


def quota(groups: Iterable[Path] | None = None) -> float:
    """How many cores' worth of time a container may use, by either version of control groups."""
    limits = [math.inf]
    for folder in control_groups("cpu") if groups is None else groups:
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):  # There is no such file, or the limit is "max".
                allowed, period = " ".join((folder / name).read_text() for name in names).split()
                limits += [int(allowed) / int(period)] if int(allowed) > 0 else []
    return min(limits)


def _threads(most: float, taken: float, cores: int) -> int:
    return max(1, int(min(most, cores - taken) + _TOLERATED))


def _reading() -> _Reading:
    times = psutil.cpu_times(percpu=True)
    if hasattr(os, "sched_getaffinity"):
        allowed = os.sched_getaffinity(0)
        times = [core for number, core in enumerate(times) if number in allowed] or times
    # Work of a lower priority gives way, unless this process has been given one too.
    is_nice = hasattr(os, "nice") and os.nice(0) > 0
    busy = sum(core.user + core.system + (core.nice if is_nice else 0) for core in times)
    return _Reading(time.monotonic(), len(times), busy - time.process_time())
