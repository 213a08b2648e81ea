"""Choosing the device, and what to say when its memory runs out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from harmtrack.errors import HarmtrackError

if TYPE_CHECKING:
    import torch

AUTO = "auto"
_TO_GENERATE = (
    "a repeat with a lower --concurrency or with --device cpu carries on. --dtype bfloat16 halves "
    "the weights, but starts anew, as it changes responses"
)


def device_name(asked: str | None) -> str:
    if asked and asked != AUTO:
        return asked

    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator.type if accelerator else "cpu"


def usable_device(asked: str | None) -> "torch.device":
    import torch

    try:
        return torch.empty(0, device=device_name(asked)).device
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise HarmtrackError(f"--device {asked} cannot be used here: {reason}") from error


@contextmanager
def out_of_memory_explained(remedy: str = _TO_GENERATE) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # Only CUDA's allocator has an exception class for this. Its driver and MPS have a message.
        if "out of memory" not in str(error):
            raise
        reason = ". ".join(str(error).partition("\n")[0].split(". ")[:2]).rstrip(".")
        raise HarmtrackError(
            f"The device ran out of memory ({reason}). Finished responses are kept, and {remedy}."
        ) from error
