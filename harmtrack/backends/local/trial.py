"""Switching a model to our attention function, and checking that it gives the same logits."""

from dataclasses import dataclass
from typing import Any

import torch
import transformers
from torch import Tensor

from harmtrack.backends.devices import out_of_memory_explained
from harmtrack.backends.local.attention import (
    Batch,
    Cache,
    UnsupportedError,
    logits_of,
    packed_attention,
)
from harmtrack.backends.local.linear import BlockLinear
from harmtrack.backends.local.scheduler import Scheduler, Sequence

_ATTENTION = "harmtrack"
_PLAIN_LAYERS = {"attention", "full_attention", "sliding_attention"}

transformers.AttentionInterface.register(_ATTENTION, packed_attention)


@dataclass(frozen=True)
class Findings:
    bytes_per_page: int
    #: The output head, if the logits are a multiple of its outputs, so that both have one argmax.
    head: BlockLinear | None


def check_architecture(config: Any) -> None:
    """Reject models that the engine cannot run exactly, though a short trial might not show it."""
    text = config.get_text_config()
    if config.is_encoder_decoder:
        raise UnsupportedError("it is an encoder-decoder model")
    if unusual := set(getattr(text, "layer_types", None) or ()) - _PLAIN_LAYERS:
        raise UnsupportedError(f"it has {min(unusual)} layers")
    if any(kind in str(getattr(text, "rope_parameters", "")) for kind in ("dynamic", "longrope")):
        raise UnsupportedError("its position encoding depends on the longest sequence in a batch")


@torch.no_grad()
def warm_up(model: Any) -> None:
    """Run the model on one token, since some models set up their weights on the first call."""
    model(torch.zeros(1, 1, dtype=torch.long, device=model.device), use_cache=False)


def convert(model: Any) -> Findings:
    if not model.is_backend_compatible():
        raise UnsupportedError("its attention cannot be replaced")
    try:
        with out_of_memory_explained():
            return _tried(model)
    except (RuntimeError, TypeError, AttributeError, IndexError, ValueError) as fault:
        raise UnsupportedError(f"a trial of packed attention failed ({fault})") from None


@torch.inference_mode()
def _tried(model: Any) -> Findings:
    vocabulary = model.get_input_embeddings().num_embeddings
    prompts = torch.randint(vocabulary, (2, 6), generator=torch.Generator().manual_seed(0))
    expected = model(prompts.to(model.device), use_cache=False).logits[:, -2:].float()
    head = _searchable_head(model, prompts, expected)
    model.set_attn_implementation(_ATTENTION)

    # Run two prompts in one row, then one more token each. The logits will differ if state leaks
    # between sequences, or is kept outside the attention.
    sequences = [Sequence(i, row[:-1], 5, 2) for i, row in enumerate(prompts.tolist())]
    scheduler, cache, logits = Scheduler(iter(sequences), 2, 2), Cache(2), []
    for _ in range(2):
        step = scheduler.schedule()
        assert step is not None
        batch = Batch(step, cache, model.device)
        logits.append(logits_of(model, batch, step.advance()).float())
        for sequence, token in zip(sequences, prompts[:, -1].tolist(), strict=True):
            sequence.tokens.append(token)
    if not _agree(torch.stack(logits, 1), expected, model.dtype) or not cache.bytes_per_page:
        raise UnsupportedError("a trial of packed attention gave other logits")

    text = model.config.get_text_config()
    sliding = "sliding_attention" in (getattr(text, "layer_types", None) or ["sliding_attention"])
    if sliding and getattr(text, "sliding_window", None) and batch.windows == {None}:
        raise UnsupportedError("it keeps its sliding window in a mask")
    return Findings(cache.bytes_per_page, head)


def _searchable_head(model: Any, prompts: Tensor, logits: Tensor) -> BlockLinear | None:
    head = model.get_output_embeddings()
    if not isinstance(head, BlockLinear) or model.base_model is model:
        return None
    outputs = head(model.base_model(prompts, use_cache=False)[0][:, -2:])
    if outputs.shape != logits.shape:
        return None
    return head if _agree(outputs / outputs.norm(), logits / logits.norm(), model.dtype) else None


def _agree(found: Tensor, expected: Tensor, dtype: torch.dtype) -> bool:
    tolerance = max(1e-4, 8 * torch.finfo(dtype).eps)
    return bool((found - expected).norm() <= tolerance * expected.norm())
