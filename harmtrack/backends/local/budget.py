"""Whether a model fits in memory, how its weights are held, and what is left for sequences."""

from dataclasses import dataclass
from typing import Any

import torch

from harmtrack.backends import resident
from harmtrack.backends.local.footprint import Footprint
from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError

#: With room for the keys and values of fewer tokens, a model is of no use.
_LEAST_TOKENS = 1024
#: Keys and values with a step's passing copies of them, as a multiple.
_WITH_COPIES = 1.08


@dataclass(frozen=True)
class Budget:
    #: Whether the matrices are widened once, and not each time that they are used.
    widened: bool
    #: Bytes for keys and values: as many as are worth having, and as many as `--max-memory` allows.
    cache: int
    most_cache: int | None = None
    #: They can have this much more in a run whose steps hold no logits.
    spare: int = 0

    def require(self, cache: int, tokens: int) -> None:
        """`cache` is the bytes for the longest sequence alone, which has so many `tokens`."""
        if self.most_cache is not None and cache > self.most_cache:
            more = (cache - self.most_cache) * _WITH_COPIES / resident.GIB
            raise HarmtrackError(
                f"The longest prompt and its reply may have {tokens} tokens, which do not fit in "
                f"--max-memory. Raise that by {more + 0.1:.1f} GiB, or lower --max-tokens."
            )


def require_room(footprint: Footprint, spec: ModelSpec) -> None:
    cache = int(_LEAST_TOKENS * footprint.token * _WITH_COPIES)
    halved = "--dtype bfloat16, which changes responses, " * footprint.is_mostly_float32
    advice = f"or try {halved}a smaller model, a GPU, or a server with --backend openai"
    need = footprint.as_stored + footprint.working + cache
    resident.require(need, spec.max_memory, spec.model, advice)


def on_cpu(footprint: Footprint, max_memory: float | None, may_widen: bool) -> Budget:
    """Memory that is allowed but not free would be swapped, so the plan leaves it unused."""
    allowed = resident.room(max_memory)
    usable = min(allowed, resident.room(None))

    def left(room: int, weights: int) -> int:
        return max(0, int((room - weights - footprint.working) / _WITH_COPIES))

    wanted = _worth_having(footprint.widened)
    narrow, wide = (min(wanted, left(usable, w)) for w in (footprint.as_stored, footprint.widened))
    # Widening at each step is the lesser evil if the steps would otherwise be nearly empty.
    widened = may_widen and wide >= max(narrow // 3, _LEAST_TOKENS * footprint.token)
    weights = footprint.widened if widened else footprint.as_stored
    most = None if max_memory is None else left(allowed, weights)
    cache = wide if widened else narrow
    spare = min(wanted, left(usable + footprint.logits, weights)) - cache
    return Budget(widened, cache, most, spare)


def around(model: Any) -> Budget:
    """For a model that is in place already."""
    if model.device.type == "cuda":
        return Budget(False, int(0.7 * torch.cuda.mem_get_info(model.device)[0]))
    wanted = _worth_having(model.get_memory_footprint())
    return Budget(False, min(resident.available_memory() // 2, wanted))


def _worth_having(weights: int) -> int:
    """A CPU gains little from more than some dozens of long replies at once."""
    return max(resident.GIB, weights * 2 // 3)
