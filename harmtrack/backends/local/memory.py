"""How much memory the engine may take, and how it gets it."""

import ctypes
import sys
from pathlib import Path

import psutil
import torch

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_CGROUPS = Path("/sys/fs/cgroup")
#: Where each cgroup version is mounted, and its files for the limit and the use.
_LAYOUTS = (
    ("", "memory.max", "memory.current"),
    ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes"),
)


def cache_budget(device: torch.device, weight_bytes: int) -> int:
    if device.type == "cuda":
        return int(0.7 * torch.cuda.mem_get_info(device)[0])
    # A CPU gains little from more than some dozens of long replies at once.
    return min(available_memory() // 2, max(2**30, weight_bytes * 2 // 3))


def tune_allocator() -> None:
    """Make glibc give back what loading has freed, and keep what each step frees for the next.

    Left alone it does the opposite: it holds a second copy of many weights, and has the kernel
    map and clear every layer's activations anew.
    """
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**28)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**25)


def available_memory(root: Path = _CGROUPS, membership: Path = Path("/proc/self/cgroup")) -> int:
    """What the machine has free, or less if a container's limit is nearer."""
    room = [psutil.virtual_memory().available]
    lines = membership.read_text().splitlines() if membership.exists() else []
    groups = {Path(line.split(":", 2)[2].lstrip("/")) for line in lines}
    for group in groups.union(*(group.parents for group in groups)):
        for mount, limit, usage in _LAYOUTS:
            folder = root / mount / group
            try:
                stat = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                reclaimable = int(stat.get("total_inactive_file") or stat["inactive_file"])
                used = int((folder / usage).read_text()) - reclaimable
                room.append(int((folder / limit).read_text()) - used)
            except (OSError, KeyError, ValueError):  # no such group, or its limit is "max"
                continue
    return max(min(room), 0)
