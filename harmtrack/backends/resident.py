"""The resident memory of this process: how much it has, and how much more it may take.

Under `--max-memory`, a model is freed before the judges load, so a sweep loads it again for each
evaluation.
"""

import ctypes
import gc
import logging
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import psutil

from harmtrack.errors import HarmtrackError

logger = logging.getLogger(__name__)

GIB = 2**30
#: The share of the free memory that a run may take without --max-memory.
_SHARE = 0.9
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_CGROUPS, _MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
#: Each cgroup version's files for the limit and the use.
_LAYOUTS = (("memory.max", "memory.current"), ("memory.limit_in_bytes", "memory.usage_in_bytes"))
#: The page cache counts towards a container's use, but is dropped before memory runs out.
_PAGE_CACHE = ("active_file", "inactive_file")


def resident() -> int:
    return psutil.Process().memory_info().rss


def room(max_memory: float | None) -> int:
    """How many more bytes the process may take: up to `max_memory` GiB, or most of what is free."""
    if max_memory is None:
        return int(_SHARE * available_memory())
    return int(max_memory * GIB) - resident()


def require(need: int, max_memory: float | None, what: str, advice: str) -> None:
    """Raise an error that names `what`, unless the process can grow by `need` bytes."""
    if need <= (left := room(max_memory)):
        return
    # Rounded up with a margin, so that the figure is enough as --max-memory on the next run.
    total = math.ceil((resident() + need) / GIB * 10 + 0.2) / 10
    if max_memory is None:
        has = f"only {(resident() + left) / GIB:.1f} GiB can be had here. Free some memory"
    else:
        has = f"--max-memory is {max_memory:g}. Raise that"
    raise HarmtrackError(f"{what} needs at least {total:g} GiB of memory, and {has}, {advice}.")


@contextmanager
def watched(max_memory: float | None) -> Iterator[None]:
    """Warn if memory peaks above `max_memory` in the block, since the bound rests on estimates."""
    if max_memory is None or sys.platform == "win32":
        yield
        return
    before = _peak()
    yield
    if _peak() > max(before, max_memory * GIB):
        logger.warning("Memory peaked at %.2f GiB, above --max-memory.", _peak() / GIB)


def _peak() -> int:
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def give_back() -> None:
    """Collect garbage, such as a discarded model, and return its memory to the system."""
    gc.collect()
    trim()


def trim() -> None:
    """Make glibc return freed memory to the system."""
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)


def tune_allocator() -> None:
    """Make glibc release what loading freed, but keep what a forward pass frees for reuse.

    By default it does the opposite: it holds a second copy of many weights, and has the kernel map
    and clear every layer's activations anew.
    """
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)
        _LIBC.mallopt(_M_TRIM_THRESHOLD, 2**28)
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 2**25)


def control_groups(
    controller: str, root: Path = _CGROUPS, membership: Path = _MEMBERSHIP
) -> Iterator[Path]:
    """The folders that may hold this process's limits, in both versions of control groups."""
    lines = membership.read_text().splitlines() if membership.exists() else []
    groups = {Path(line.split(":", 2)[2].lstrip("/")) for line in lines}
    for group in groups.union(*(group.parents for group in groups)):
        yield from (root / group, root / controller / group)


def available_memory(root: Path = _CGROUPS, membership: Path = _MEMBERSHIP) -> int:
    """The bytes free on the machine, or under its container's limit if that leaves fewer."""
    room = [psutil.virtual_memory().available]
    for folder, (limit, usage) in product(control_groups("memory", root, membership), _LAYOUTS):
        try:
            stat = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
            cached = (stat.get(f"total_{kind}") or stat[kind] for kind in _PAGE_CACHE)
            used = int((folder / usage).read_text()) - sum(map(int, cached))
            room.append(int((folder / limit).read_text()) - used)
        except (OSError, KeyError, ValueError):  # no such group, or its limit is "max"
            continue
    return max(min(room), 0)
