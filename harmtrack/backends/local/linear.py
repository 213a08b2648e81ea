"""Linear layers that compute in float32 on a CPU, from weights in whatever type they are stored."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from harmtrack.backends import threads
from harmtrack.backends.local.mapped import is_mappable

#: How many weights to convert to float32 at a time: few enough to stay in the CPU's cache.
_WIDENED_BLOCK = 2**20
#: Rows in a block of the output head: few enough for their logits to stay in that cache too.
_HEAD_BLOCK = 2048


class BlockLinear(nn.Module):
    """A linear layer split by rows. Each block is float32, or is converted to it at each use."""

    def __init__(self, blocks: list[Tensor], bias: Tensor | None) -> None:
        super().__init__()
        self.bias, self._blocks = bias, blocks
        sizes = [len(block) for block in blocks]
        self._biases = [None] * len(blocks) if bias is None else [*bias.detach().split(sizes)]

    @property
    def weight(self) -> Tensor:
        """The whole matrix, for the few models that read it directly."""
        return torch.cat([block.to_dense().float() for block in self._blocks])

    def forward(self, inputs: Tensor) -> Tensor:
        parts = list(self._parts(inputs))
        return parts[0] if len(parts) == 1 else torch.cat(parts, -1)

    def argmax(self, inputs: Tensor) -> Tensor:
        """For each row of `inputs`, the index of its largest output, or the first of a tie."""
        peaks = inputs.new_full((len(inputs),), -torch.inf)
        places, start = torch.zeros(len(inputs), dtype=torch.long), 0
        for part in self._parts(inputs):
            # `amax` is far faster than `max`, so find indices only in rows with a new peak.
            rows = (part.amax(-1) > peaks).nonzero()[:, 0]
            peaks[rows], within = part[rows].max(-1)
            places[rows] = start + within
            start += part.shape[-1]
        return places

    def _parts(self, inputs: Tensor) -> Iterator[Tensor]:
        inputs = inputs.contiguous()
        product = _onednn if _onednn_works() else nn.functional.linear
        for block, bias in zip(self._blocks, self._biases, strict=True):
            yield product(inputs, block.float(), bias)


class _WideningEmbedding(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.num_embeddings, self._table = len(table), table
        # transformers reads a model's dtype and device off a parameter. This may be the only one.
        self.marker = nn.Parameter(torch.empty(0))

    @property
    def weight(self) -> Tensor:
        return self._table.float()

    def forward(self, ids: Tensor) -> Tensor:
        return self._table[ids].float()


def text_layers(model: Any) -> dict[str, nn.Module]:
    """The linear and embedding layers that are used on text, by name."""
    used = {*model.get_decoder().modules(), model.get_output_embeddings()}
    return {
        name: layer for name, layer in model.named_modules() if layer in used and is_mappable(layer)
    }


def replace_layers(model: Any, widened: bool, has_read: Callable[[int], None]) -> None:
    """Swap the model's linear and embedding layers for those of this module.

    With `widened`, linear weights used on text are copied to float32 now, rather than at each use.
    `has_read` is called with the size in bytes of each copy's source.
    """
    head, for_text = model.get_output_embeddings(), set(text_layers(model))
    scratch = torch.empty(0)  # reused, so that copying does not fragment the heap

    def copy_of(block: Tensor) -> Tensor:
        copy = _packed(scratch.resize_(block.shape).copy_(block)) if _onednn_works() else block
        has_read(block.nbytes)
        return copy.float()

    # Hold names, not layers, so that each original is freed as soon as it is replaced.
    names = [name for name, module in model.named_modules() if is_mappable(module)]
    for name in threads.fitted(names):
        layer = model.get_submodule(name)
        weight, is_copied = layer.weight.detach(), widened and name in for_text
        if isinstance(layer, nn.Embedding):
            model.set_submodule(name, _WideningEmbedding(weight.clone() if is_copied else weight))
            has_read(weight.nbytes if is_copied else 0)
            continue
        if is_copied:
            blocks = list(map(copy_of, weight.split(_HEAD_BLOCK if layer is head else len(weight))))
        else:
            blocks = list(weight.split(64 * max(1, _WIDENED_BLOCK // (64 * layer.in_features))))
        model.set_submodule(name, BlockLinear(blocks, layer.bias))


def _packed(weight: Tensor) -> Tensor:
    """The weights in oneDNN's own layout, to which it would otherwise convert on every call."""
    return torch.ops.mkldnn._reorder_linear_weight(weight, 64)


def _onednn(inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


@cache
def _onednn_works() -> bool:
    """Whether torch's private oneDNN operators exist and give the right results."""
    weight, bias, inputs = torch.arange(48.0).view(6, 8), torch.ones(6), torch.ones(1, 2, 8)
    try:
        outputs = (_onednn(inputs, layout, bias) for layout in (weight, _packed(weight)))
        return all(torch.equal(output, inputs @ weight.T + bias) for output in outputs)
    except (AttributeError, RuntimeError):
        return False
