"""Linear layers with their weights laid out for oneDNN once, and not on every call."""

from typing import Any

import torch
from torch import Tensor, nn


class PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), 64)
        self.bias = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")


def pack_linears(model: Any) -> None:
    """Where torch's private operators are missing or wrong, the public ones stay."""
    if model.device.type != "cpu" or model.dtype != torch.float32 or not _packing_works():
        return
    # By name, so that each original is freed as soon as it is replaced.
    for name in [name for name, module in model.named_modules() if type(module) is nn.Linear]:
        model.set_submodule(name, PackedLinear(model.get_submodule(name)))
    _shrink(model.get_input_embeddings())


def _shrink(table: nn.Module) -> None:
    """Packing has copied a table that the head shared. Win half of it back, if no bit is lost."""
    if type(table) is nn.Embedding:
        rows = table.weight.detach()
        if all(torch.equal(part.bfloat16().float(), part) for part in rows.split(4096)):
            table.weight = nn.Parameter(rows.bfloat16(), requires_grad=False)
            table.register_forward_hook(lambda _, ids, vectors: vectors.float())


@torch.no_grad()
def _packing_works() -> bool:
    linear, inputs = nn.Linear(8, 8), torch.ones(1, 2, 8)
    try:
        return torch.allclose(PackedLinear(linear)(inputs), linear(inputs), atol=1e-5)
    except (AttributeError, RuntimeError):
        return False
