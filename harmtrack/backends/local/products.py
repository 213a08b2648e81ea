"""Thousands of products of a few rows with a small matrix, as attention over pages needs them."""

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


class SmallProducts:
    """`a @ b`. It keeps what calls with the same shapes have in common."""

    def __init__(self) -> None:
        self._bags: dict[torch.Size, tuple[Tensor, Tensor]] = {}

    def __call__(self, a: Tensor, b: Tensor) -> Tensor:
        if a.device.type != "cpu" or a.dtype != torch.float32:
            return a @ b
        # BLAS spends longer starting each product than on it. A row of the result is a weighted
        # sum of rows of `b`, and `embedding_bag` makes such sums about as fast as it can read.
        if a.shape not in self._bags:
            self._bags[a.shape] = _bags(a.shape)
        rows, starts = self._bags[a.shape]
        table = b.flatten(end_dim=-2)
        sums = embedding_bag(rows, table, starts, mode="sum", per_sample_weights=a.flatten())
        return sums.view(*a.shape[:-1], -1)


def _bags(shape: torch.Size) -> tuple[Tensor, Tensor]:
    """For each element of `a`, the row of `b` that it weighs; and where each row of `a` starts."""
    *batch, _, inner = shape
    rows = torch.arange(shape[:-2].numel() * inner, dtype=torch.int32).view(*batch, 1, inner)
    return rows.expand(shape).flatten(), torch.arange(0, shape.numel(), inner, dtype=torch.int32)
