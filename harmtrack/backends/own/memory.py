"""A transformers model and tokenizer that are in memory already, PEFT included."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import torch

from harmtrack.backends import hub, templates
from harmtrack.backends.lm_eval.tokenised import HuggingFace
from harmtrack.backends.local.attention import UnsupportedError
from harmtrack.backends.local.loading import borrowed_engine
from harmtrack.backends.own.revision import revision_of
from harmtrack.backends.own.state import ModelState, random_state_kept
from harmtrack.backends.tokens import context_of
from harmtrack.backends.types import MEMORY, Backend, ModelSpec, Pin
from harmtrack.errors import HarmtrackError

logger = logging.getLogger(__name__)


def pin(spec: ModelSpec) -> Pin:
    model, tokenizer = _model(spec), _tokenizer(spec)
    if type(tokenizer).__name__ == "MistralCommonBackend":
        raise HarmtrackError(
            "This tokenizer is mistral-common's, which has no chat template to pin. Load it with "
            "AutoTokenizer.from_pretrained(…, mistral_format=False)."
        )
    return Pin(
        model=hub.name_of(model.config.name_or_path or model.config.model_type),
        backend=MEMORY,
        revision=revision_of(model, tokenizer),
        dtype=str(model.dtype).removeprefix("torch."),
        chat_template=templates.hash_of(templates.of_tokenizer(tokenizer)),
    )


@contextmanager
def left_as_found(spec: ModelSpec) -> Iterator[None]:
    state = ModelState(_model(spec))
    try:
        with random_state_kept():
            yield
    finally:
        state.restore()


def load(spec: ModelSpec, pin: Pin) -> Backend:
    model, tokenizer = _model(spec), _tokenizer(spec)
    for module in model.modules():
        module.training = False  # `eval` may do more, such as swap kernels or merge weights
    before_trial = ModelState(model)
    try:
        _check_adapters(model)
        return borrowed_engine(model, tokenizer, spec.concurrency)
    except UnsupportedError as reason:
        logger.warning("%s goes through `generate`, which is slower: %s.", pin.model, reason)
    before_trial.restore()
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return HuggingFace(_Generating(model, tokenizer), tokenizer, spec)


def _model(spec: ModelSpec) -> Any:
    given: Any = spec.model
    if len(given) != 2 or not hasattr(given[0], "generate") or not hasattr(given[1], "get_vocab"):
        raise HarmtrackError(
            "A model in memory is (model, tokenizer), both from transformers, and the model not "
            f"wrapped for distributed training. This is {[type(part).__name__ for part in given]}."
        )
    # A compiled model would be compiled anew for every shape of batch.
    return getattr(given[0], "_orig_mod", given[0])


def _tokenizer(spec: ModelSpec) -> Any:
    """A copy, since encoding a text resets a tokenizer's padding and truncation."""
    return deepcopy(spec.model[1])


def _check_adapters(model: Any) -> None:
    """Other kinds may look at a whole sequence, which a short trial would not show."""
    for config in getattr(model, "peft_config", {}).values():
        if config.peft_type != "LORA" or getattr(config, "alora_invocation_tokens", None):
            raise UnsupportedError("its adapter is no plain LoRA")


@dataclass(frozen=True)
class _Generating:
    """As much of lm-eval's `hf` model as `HuggingFace` uses. lm-eval's own would tie weights."""

    model: Any
    tokenizer: Any
    batch_size = 1

    @property
    def backend(self) -> str:
        return "seq2seq" if self.model.config.is_encoder_decoder else "causal"

    @property
    def device(self) -> torch.device:
        return self.model.device

    @property
    def max_length(self) -> int:
        return context_of(self.model, self.tokenizer)

    @torch.no_grad()
    def _model_generate(self, context: torch.Tensor, stop: object, **options: Any) -> Any:
        padding = self.tokenizer.pad_token_id
        return self.model.generate(
            input_ids=context, pad_token_id=padding, use_cache=True, **options
        )
