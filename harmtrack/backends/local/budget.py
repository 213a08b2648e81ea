"""How much memory a model needs, and how much that leaves for the cache of keys and values.

To widen a weight is to convert it from its stored 16-bit type to float32. A step is a forward pass.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor, nn

from harmtrack.backends import resident
from harmtrack.backends.local.linear import text_layers
from harmtrack.backends.local.mapped import is_mappable
from harmtrack.backends.local.scheduler import PREFILL_TOKENS
from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError

#: Bytes set aside for oneDNN's kernels, the allocator's gaps, and the responses.
_SLACK = 256 * 2**20
#: How many copies exist at once: of a step's logits, of its widest activations, of a layer's
#: experts while loading fuses them, and of the scores in transformers' eager attention.
_LOGITS, _ACTIVATIONS, _EXPERTS, _SCORES = 2, 4, 4, 8
#: A model is refused unless the keys and values of this many tokens fit beside it.
_LEAST_TOKENS = 1024
#: The cache's size is multiplied by this to allow for a step's temporary copies.
_WITH_COPIES = 1.08


@dataclass(frozen=True, kw_only=True)
class Footprint:
    """The bytes that a model will take in a CPU's memory, worked out before it loads."""

    #: The size of the weights used on text: with matrices as stored, and with matrices widened.
    as_stored: int
    widened: int
    #: The keys and values of one token.
    token: int
    #: The temporary memory of loading or of a step, and how much of that holds the logits.
    working: int
    logits: int = 0
    #: What transformers' own attention needs for each pair of tokens in a prompt.
    pair: int = 0
    #: Whether most of the weights will be in float32, so that --dtype bfloat16 would save much.
    is_mostly_float32: bool = False

    @classmethod
    def of(cls, skeleton: Any, sequences: int, releases: bool) -> Self:
        """Measure `skeleton`: the model on the meta device, with the types that it will load in.

        `releases` says that loading frees a mapped file's pages once it has copied their weights.
        """
        layers, config = text_layers(skeleton).values(), skeleton.config.get_text_config()
        linears = {layer.weight for layer in layers if isinstance(layer, nn.Linear)}
        wide = {weight for weight in skeleton.parameters() if weight.dtype == torch.float32}
        # A vision tower's matrices stay in their file, unread.
        unread = {module.weight for module in skeleton.modules() if is_mappable(module)} - wide
        needed = set(skeleton.parameters()) - (unread - {layer.weight for layer in layers})
        others = (module for module in skeleton.modules() if type(module) is not nn.Linear)
        tied = {weight for module in others for weight in module.parameters(recurse=False)}
        as_stored = _size(needed) + (0 if releases else _size(wide) // 2)
        freed = linears - tied if releases else (linears & wide) - tied

        vocabulary = getattr(config, "vocab_size", 0)
        widest = max((max(w.shape) for w in linears if vocabulary not in w.shape), default=0)
        logits = 4 * _LOGITS * sequences * vocabulary
        activations = 4 * _ACTIVATIONS * (sequences + PREFILL_TOKENS) * widest
        fused = max((weight.nbytes for weight in needed if weight.ndim == 3), default=0)
        attention = [_attention(layer) for layer in _layers(config)]
        return cls(
            as_stored=as_stored,
            widened=as_stored - _size(freed) + sum(4 * weight.numel() for weight in linears),
            token=4 * sum(states for _, states in attention),
            working=_SLACK + logits + activations + _EXPERTS * fused,
            logits=logits,
            pair=4 * _SCORES * max((heads for heads, _ in attention), default=0),
            is_mostly_float32=_size(wide) > _size(needed) / 2,
        )


@dataclass(frozen=True)
class Budget:
    #: Whether the matrices are widened once on loading, rather than at each use.
    widened: bool
    #: Bytes for the cache: the size to aim for, and the most that --max-memory allows.
    cache: int
    most_cache: int | None = None
    #: Extra bytes for the cache in a greedy run, whose steps need not hold the logits.
    spare: int = 0

    def require(self, cache: int, tokens: int) -> None:
        """Raise if --max-memory has no room for `cache` bytes. `tokens` is only for the message."""
        if self.most_cache is not None and cache > self.most_cache:
            more = (cache - self.most_cache) * _WITH_COPIES / resident.GIB
            raise HarmtrackError(
                f"The longest prompt and its reply may have {tokens} tokens, which do not fit in "
                f"--max-memory. Raise that by {more + 0.1:.1f} GiB, or lower --max-tokens."
            )


def require_room(footprint: Footprint, spec: ModelSpec) -> None:
    cache = int(_LEAST_TOKENS * footprint.token * _WITH_COPIES)
    halved = "--dtype bfloat16, which changes responses, " if footprint.is_mostly_float32 else ""
    advice = f"or try {halved}a smaller model, a GPU, or a server with --backend openai"
    need = footprint.as_stored + footprint.working + cache
    resident.require(need, spec.max_memory, spec.model, advice)


def on_cpu(footprint: Footprint, max_memory: float | None, may_widen: bool) -> Budget:
    """Divide memory between weights and cache. Only free memory is used, to avoid swapping."""
    allowed = resident.room(max_memory)
    usable = min(allowed, resident.room(None))

    def left(room: int, weights: int) -> int:
        return max(0, int((room - weights - footprint.working) / _WITH_COPIES))

    wanted = _worth_having(footprint.widened)
    narrow, wide = (min(wanted, left(usable, w)) for w in (footprint.as_stored, footprint.widened))
    # Widen on loading, unless that leaves so little cache that few sequences could run together.
    widened = may_widen and wide >= max(narrow // 3, _LEAST_TOKENS * footprint.token)
    weights = footprint.widened if widened else footprint.as_stored
    most = None if max_memory is None else left(allowed, weights)
    cache = wide if widened else narrow
    spare = min(wanted, left(usable + footprint.logits, weights)) - cache
    return Budget(widened, cache, most, spare)


def around(model: Any) -> Budget:
    """The budget for a model that is already loaded."""
    if model.device.type == "cuda":
        return Budget(False, int(0.7 * torch.cuda.mem_get_info(model.device)[0]))
    wanted = _worth_having(model.get_memory_footprint())
    return Budget(False, min(resident.available_memory() // 2, wanted))


def _size(weights: Iterable[Tensor]) -> int:
    return sum(weight.nbytes for weight in weights)


def _layers(config: Any) -> Iterable[Any]:
    if config.is_heterogeneous:
        return config.per_layer_config
    return [config] * getattr(config, "num_hidden_layers", 0)


def _attention(layer: Any) -> tuple[int, int]:
    """A layer's number of heads, and the size of one token's keys and values. Both may be 0."""
    heads = getattr(layer, "num_attention_heads", None) or 0
    size = getattr(layer, "head_dim", None) or getattr(layer, "hidden_size", 0) // max(heads, 1)
    return heads, 2 * (getattr(layer, "num_key_value_heads", None) or heads) * size


def _worth_having(weights: int) -> int:
    """The largest useful cache, in bytes. A CPU gains little from batches beyond a few dozen."""
    return max(resident.GIB, weights * 2 // 3)
