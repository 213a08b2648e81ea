"""Saving memory by leaving weights in the checkpoint's memory-mapped files."""

import ctypes
import json
import mmap
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import torch
from safetensors import safe_open
from torch import nn
from torch.nn.modules.module import register_module_parameter_registration_hook

from harmtrack.backends import resident
from harmtrack.backends.hub_files import UnreachableError, find_file
from harmtrack.environment import with_default

#: Mapped pages are released only on Linux. Elsewhere they stay until the system needs them.
CAN_RELEASE = sys.platform == "linux"
_RELEASE_EVERY = 2**25
_TYPES = {"BF16": torch.bfloat16, "F16": torch.float16, "F32": torch.float32}

#: A function from the shape of a matrix to its stored type, or to None if that is not known.
StoredType = Callable[[tuple[int, ...]], torch.dtype | None]


def is_mappable(module: nn.Module) -> bool:
    """Whether this is a plain linear or embedding layer. A subclass may work differently."""
    is_table = type(module) is nn.Embedding and module.max_norm is None
    return is_table or type(module) is nn.Linear


def weight_files(model: str, revision: str | None) -> list[Path]:
    """The checkpoint's safetensors files, downloaded if need be. Empty for any other format."""
    with suppress(UnreachableError):  # offline, a sharded checkpoint may raise here
        if whole := find_file(model, "model.safetensors", revision):
            return [whole]
    with suppress(UnreachableError):
        if index := find_file(model, "model.safetensors.index.json", revision):
            names = set(json.loads(index.read_bytes())["weight_map"].values())
            return [path for name in sorted(names) if (path := find_file(model, name, revision))]
    return []


def stored_types(files: Sequence[Path]) -> StoredType:
    """Look up stored types by shape, since transformers renames weights as it loads them."""
    types: dict[tuple[int, ...], torch.dtype | None] = {}
    for path in files:
        with safe_open(path, "pt") as file:
            for tensor in map(file.get_slice, file.keys()):
                shape, kind = tuple(tensor.get_shape()), _TYPES.get(tensor.get_dtype())
                types[shape] = kind if types.get(shape, kind) == kind else None
    return types.get


def left_as_stored(stored_type: StoredType) -> AbstractContextManager[object]:
    """In this block, a new model's matrices get their stored type, so loading copies none.

    Loading the whole model in that type would also round its constants, and change responses.
    """

    def retype(module: nn.Module, name: str, weight: nn.Parameter) -> nn.Parameter | None:
        is_new_matrix = weight.is_meta and name == "weight" and not hasattr(module, name)
        if is_new_matrix and is_mappable(module) and (kind := stored_type(tuple(weight.shape))):
            return nn.Parameter(weight.to(kind))
        return None

    return register_module_parameter_registration_hook(retype)


@contextmanager
def released_as_read(files: Sequence[Path]) -> Iterator[Callable[[int], None]]:
    """In this block, mapped pages of the files leave memory once their weights have been copied.

    transformers' loading is tracked automatically. Other code that copies weights must pass the
    number of bytes to the function that this yields. A page that is needed again is read again.
    """
    names = tuple(f" {path.resolve()}" for path in files)
    # Skip earlier mappings: releasing them would undo another model's changes to its weights.
    others, unreleased = _mappings(names), 0

    def release() -> None:
        for start, end in _mappings(names) - others:
            where = ctypes.c_void_p(start), ctypes.c_size_t(end - start)
            ctypes.CDLL(None).madvise(*where, mmap.MADV_DONTNEED)
        resident.trim()

    def has_read(count: int) -> None:
        nonlocal unreleased
        if (unreleased := unreleased + count) >= _RELEASE_EVERY:
            unreleased = 0
            release()

    def on_loaded(module: nn.Module, name: str, weight: nn.Parameter) -> None:
        has_read(0 if weight.is_meta else weight.nbytes)

    # Load on one thread, or transformers reads ahead and holds experts both singly and fused.
    in_turn = with_default("HF_DEACTIVATE_ASYNC_LOAD", "1")
    with in_turn, register_module_parameter_registration_hook(on_loaded):
        yield has_read
    release()


def _mappings(names: tuple[str, ...]) -> set[tuple[int, int]]:
    lines = Path("/proc/self/maps").read_bytes().splitlines() if CAN_RELEASE and names else []
    spans = (line.split()[0].split(b"-") for line in lines if os.fsdecode(line).endswith(names))
    return {(int(start, 16), int(end, 16)) for start, end in spans}
