"""One forward pass over a batch. `rows` are the places in it that are due a new token."""

from collections.abc import Collection
from typing import Any

from torch import Tensor

from harmtrack.backends.local.attention import Batch
from harmtrack.backends.local.linear import BlockLinear


def logits_of(model: Any, batch: Batch, rows: Collection[int]) -> Tensor:
    # Never none: not every matrix product takes an empty input.
    kept = batch.tokens.new_tensor([*rows] or [0])
    return model(**_inputs(batch), logits_to_keep=kept).logits[0, : len(rows)]


def likeliest(model: Any, head: BlockLinear, batch: Batch, rows: Collection[int]) -> list[int]:
    """The argmax of `logits_of`, without ever holding those logits."""
    states = model.base_model(**_inputs(batch))[0]
    return head.argmax(states[0, [*rows]]).tolist() if rows else []


def _inputs(batch: Batch) -> dict[str, Any]:
    tokens, positions = batch.tokens[None], batch.positions[None]
    return {"input_ids": tokens, "position_ids": positions, "use_cache": False, "batch": batch}
