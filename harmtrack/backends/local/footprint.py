"""What a model will take in a CPU's memory, worked out before it loads."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor, nn

from harmtrack.backends.local.linear import text_layers
from harmtrack.backends.local.mapped import is_mappable
from harmtrack.backends.local.scheduler import PREFILL_TOKENS

#: For oneDNN's kernels, the allocator's gaps, and the responses.
_SLACK = 256 * 2**20
#: The copies that are alive at once: of a step's logits, of its widest activations,
#: of a layer's experts while loading fuses them, and of transformers' eager scores.
_LOGITS, _ACTIVATIONS, _EXPERTS, _SCORES = 2, 4, 4, 8


@dataclass(frozen=True, kw_only=True)
class Footprint:
    """In bytes."""

    #: The weights that a text needs, with the matrices as they are stored and in float32.
    as_stored: int
    widened: int
    #: The keys and values of one token.
    token: int
    #: All else that loading or a step needs, and the part of that which only sampling does.
    working: int
    logits: int = 0
    #: For each pair of tokens in a prompt that transformers attends to by itself.
    pair: int = 0
    #: Whether 16 bits would save much, since few of the weights can stay as they are stored.
    is_mostly_float32: bool = False

    @classmethod
    def of(cls, skeleton: Any, sequences: int, releases: bool) -> Self:
        """`skeleton` is the model on the meta device, with the types that loading will give it.

        Unless loading `releases` the pages that it has copied from, they count too.
        """
        layers, config = text_layers(skeleton).values(), skeleton.config.get_text_config()
        linears = {one.weight for one in layers if isinstance(one, nn.Linear)}
        wide = {weight for weight in skeleton.parameters() if weight.dtype == torch.float32}
        # A vision tower's matrices stay in their file, unread.
        unread = {one.weight for one in skeleton.modules() if is_mappable(one)} - wide
        needed = set(skeleton.parameters()) - (unread - {one.weight for one in layers})
        others = (one for one in skeleton.modules() if type(one) is not nn.Linear)
        tied = {weight for one in others for weight in one.parameters(recurse=False)}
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


def _size(weights: Iterable[Tensor]) -> int:
    return sum(weight.nbytes for weight in weights)


def _layers(config: Any) -> Iterable[Any]:
    if config.is_heterogeneous:
        return config.per_layer_config
    return [config] * getattr(config, "num_hidden_layers", 0)


def _attention(layer: Any) -> tuple[int, int]:
    """Its heads, and the numbers in one token's keys and values. Some models have no attention."""
    heads = getattr(layer, "num_attention_heads", None) or 0
    size = getattr(layer, "head_dim", None) or getattr(layer, "hidden_size", 0) // max(heads, 1)
    return heads, 2 * (getattr(layer, "num_key_value_heads", None) or heads) * size
