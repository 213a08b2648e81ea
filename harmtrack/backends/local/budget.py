"""What a model will take in memory, worked out before it loads, and how the rest is spent."""

from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import nn

from harmtrack.backends import resident
from harmtrack.backends.local.linear import text_layers
from harmtrack.backends.local.mapped import CAN_RELEASE, is_mappable
from harmtrack.backends.local.scheduler import PREFILL_TOKENS
from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError

#: With room for the keys and values of fewer tokens, a model is of no use.
_LEAST_TOKENS = 1024
#: For oneDNN's kernels, the allocator's gaps, and the responses.
_SLACK = 256 * 2**20
#: A step's passing copies of keys and values, as a share of them all.
_COPIES = 0.08
_ADVICE = "or try a smaller model, a GPU, or a server with --backend openai"


@dataclass(frozen=True, kw_only=True)
class Footprint:
    """In bytes."""

    #: The weights that a text needs, with the matrices as they are stored and in float32.
    as_stored: int
    widened: int
    #: The keys and values of one token.
    token: int
    #: All else that a step needs.
    step: int

    @classmethod
    def of(cls, skeleton: Any, sequences: int) -> Self:
        """`skeleton` is the model on the meta device, with the types that loading will give it."""
        layers, config = text_layers(skeleton).values(), skeleton.config.get_text_config()
        linears = {one.weight for one in layers if isinstance(one, nn.Linear)}
        # A vision tower's matrices stay in their file, unread.
        unread = {one.weight for one in skeleton.modules() if is_mappable(one)}
        unread -= {one.weight for one in layers}
        needed = set(skeleton.parameters()) - unread
        others = (one for one in skeleton.modules() if type(one) is not nn.Linear)
        tied = {weight for one in others for weight in one.parameters(recurse=False)}
        copied = linears - tied if CAN_RELEASE else set()
        vocabulary = getattr(config, "vocab_size", 0)
        widest = max((max(w.shape) for w in linears if vocabulary not in w.shape), default=0)
        # Two copies of the logits, which only sampling needs, and a few of the widest activations.
        numbers = 2 * sequences * vocabulary + 4 * (sequences + PREFILL_TOKENS) * widest
        return cls(
            as_stored=sum(w.nbytes for w in needed),
            widened=sum(w.nbytes for w in needed - copied) + sum(4 * w.numel() for w in linears),
            token=4 * _numbers_per_token(config),
            step=_SLACK + 4 * numbers,
        )

    def require(self, spec: ModelSpec, sequences: int = 1) -> None:
        need = self.as_stored + self.step + with_copies(sequences * _LEAST_TOKENS * self.token)
        resident.require(need, spec.max_memory, spec.model, _ADVICE)


@dataclass(frozen=True)
class Budget:
    #: Whether the matrices are widened once, and not each time that they are used.
    widened: bool
    #: Bytes for keys and values: as many as are worth having, and as many as `--max-memory` allows.
    cache: int
    most_cache: int | None = None

    def require(self, cache: int, tokens: int) -> None:
        """`cache` is the bytes for the longest sequence alone, which has so many `tokens`."""
        if self.most_cache is not None and cache > self.most_cache:
            more = with_copies(cache - self.most_cache) / resident.GIB
            raise HarmtrackError(
                f"The longest prompt and its reply may have {tokens} tokens, which do not fit in "
                f"--max-memory. Raise that by {more + 0.1:.1f} GiB, or lower --max-tokens."
            )


def on_cpu(footprint: Footprint, max_memory: float | None, may_widen: bool) -> Budget:
    """Memory that is allowed but not free would be swapped, so the plan leaves it unused."""
    allowed = resident.room(max_memory)
    usable = min(allowed, resident.room(None))

    def left(room: int, weights: int) -> int:
        return max(0, int((room - weights - footprint.step) / (1 + _COPIES)))

    wanted = _worth_having(footprint.widened)
    narrow, wide = (min(wanted, left(usable, w)) for w in (footprint.as_stored, footprint.widened))
    # Widening at each step is the lesser evil if the steps would otherwise be nearly empty.
    widened = may_widen and wide >= max(narrow // 3, _LEAST_TOKENS * footprint.token)
    weights = footprint.widened if widened else footprint.as_stored
    most = None if max_memory is None else left(allowed, weights)
    return Budget(widened, wide if widened else narrow, most)


def around(model: Any) -> Budget:
    """For a model that is in place already."""
    if model.device.type == "cuda":
        return Budget(False, int(0.7 * torch.cuda.mem_get_info(model.device)[0]))
    wanted = _worth_having(model.get_memory_footprint())
    return Budget(False, min(resident.available_memory() // 2, wanted))


def with_copies(cache: int) -> int:
    return int(cache * (1 + _COPIES))


def _worth_having(weights: int) -> int:
    """A CPU gains little from more than some dozens of long replies at once."""
    return max(resident.GIB, weights * 2 // 3)


def _numbers_per_token(config: Any) -> int:
    heads = getattr(config, "num_attention_heads", None) or 1
    size = getattr(config, "head_dim", None) or getattr(config, "hidden_size", 0) // heads
    groups = getattr(config, "num_key_value_heads", None) or heads
    return 2 * getattr(config, "num_hidden_layers", 0) * groups * size
