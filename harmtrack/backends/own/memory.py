"""A transformers model and tokenizer that the user has in memory, PEFT included, as a back end.

The model is identified by a hash of its current state, and is left as it was found.
"""

import hashlib
import json
import logging
import random
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from transformers import GenerationConfig, PreTrainedConfig

from harmtrack.backends import hub, templates
from harmtrack.backends.lm_eval.tokenised import HuggingFace
from harmtrack.backends.local.attention import UnsupportedError
from harmtrack.backends.local.loading import borrowed_engine
from harmtrack.backends.tokens import context_of, end_tokens
from harmtrack.backends.types import MEMORY, Backend, ModelSpec, Pin
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest

logger = logging.getLogger(__name__)

#: Keys of a configuration that loading, saving and training change, but that affect no answer.
_BOOKKEEPING = {
    *("_name_or_path", "architectures", "dtype", "transformers_version", "use_cache"),
    *("base_model_name_or_path", "inference_mode", "peft_version"),
}
#: The attributes that switch and scale a PEFT layer's adapters. They are not among the weights.
_SWITCHES = ("active_adapters", "disable_adapters", "merged_adapters", "scaling")


def pin(spec: ModelSpec) -> Pin:
    model, tokenizer = _model(spec), _tokenizer(spec)
    if type(tokenizer).__name__ == "MistralCommonBackend":
        raise HarmtrackError(
            "This tokenizer is mistral-common's, which has no chat template to pin. Load it with "
            "AutoTokenizer.from_pretrained(…, mistral_format=False)."
        )
    return Pin(
        model=hub.pinned_name(model.config.name_or_path or model.config.model_type),
        backend=MEMORY,
        revision=_revision_of(model, tokenizer),
        dtype=str(model.dtype).removeprefix("torch."),
        chat_template=templates.hash_of(templates.of_tokenizer(tokenizer)),
    )


@contextmanager
def left_as_found(spec: ModelSpec) -> Iterator[None]:
    """Restore the model and the random generators when the block ends."""
    state = _ModelState(_model(spec))
    try:
        with _random_state_kept():
            yield
    finally:
        state.restore()


def load(spec: ModelSpec, pin: Pin) -> Backend:
    model, tokenizer = _model(spec), _tokenizer(spec)
    for module in model.modules():
        module.training = False  # `eval` may do more, such as swap kernels or merge weights
    before_trial = _ModelState(model)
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
    # Unwrap a compiled model, which would be compiled anew for every shape of batch.
    return getattr(given[0], "_orig_mod", given[0])


def _tokenizer(spec: ModelSpec) -> Any:
    """A copy of the tokenizer, since encoding resets a tokenizer's padding and truncation."""
    return deepcopy(spec.model[1])


def _check_adapters(model: Any) -> None:
    """Allow only plain LoRA. Other adapters may depend on the whole sequence, unseen by a trial."""
    for config in getattr(model, "peft_config", {}).values():
        if config.peft_type != "LORA" or getattr(config, "alora_invocation_tokens", None):
            raise UnsupportedError("its adapter is no plain LoRA")


@dataclass(frozen=True)
class _Generating:
    """Stands in for lm-eval's `hf` model in `HuggingFace`. lm-eval would call `tie_weights`."""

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


class _ModelState:
    """A snapshot of the attributes of a model's modules and configurations. It copies no tensor."""

    def __init__(self, model: torch.nn.Module) -> None:
        holders = [*model.modules(), *(c for module in model.modules() for c in _configs(module))]
        # A module keeps its buffers, hooks and children in dictionaries among its attributes.
        tables = [
            t for holder in holders for t in (vars(holder), *vars(holder).values()) if _is_table(t)
        ]
        self._contents = [(table, dict(table)) for table in tables]

    def restore(self) -> None:
        for table, content in self._contents:
            table.clear()
            table.update(content)


@contextmanager
def _random_state_kept() -> Iterator[None]:
    python, numpy = random.getstate(), np.random.get_state()
    gpus = range(torch.cuda.device_count()) if torch.cuda.is_initialized() else ()
    try:
        with torch.random.fork_rng(gpus):
            yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def _is_table(value: object) -> bool:
    return type(value) in (dict, OrderedDict)


def _configs(holder: object) -> Iterator[Any]:
    for value in vars(holder).values():
        if isinstance(value, PreTrainedConfig | GenerationConfig):
            yield value
            yield from _configs(value)


def _revision_of(model: Any, tokenizer: Any) -> str:
    """A hash of everything in the model and tokenizer that decides their answers."""
    configs = {"": model.config, **getattr(model, "peft_config", {})}
    state = {
        "weights": dict(_weights(model)),
        "configs": {name: _deciding(config.to_dict()) for name, config in configs.items()},
        "adapters": {
            name: [getattr(layer, switch, None) for switch in _SWITCHES]
            for name, layer in model.named_modules()
            if "_disable_adapters" in vars(layer)
        },
        "tokenizer": [tokenizer.get_vocab(), tokenizer.encode("A test, 12.")],
        "ends": end_tokens(model, tokenizer),
    }
    return "sha256:" + digest(json.dumps(state, sort_keys=True, default=_as_json))


def _weights(model: Any) -> Iterator[tuple[str, str]]:
    for name, tensor in model.state_dict().items():
        if not isinstance(tensor, torch.Tensor):
            continue
        try:
            content = tensor.detach().cpu().contiguous().view(-1).view(torch.uint8).numpy()
        except (RuntimeError, TypeError) as error:
            raise HarmtrackError(
                f"The weights {name} cannot be read, as when a model is sharded or offloaded "
                f"({str(error)[:200]}). Save the model, and evaluate its folder."
            ) from error
        yield name, f"{tensor.dtype} {list(tensor.shape)} {hashlib.sha256(content).hexdigest()}"


def _deciding(config: Mapping[Any, Any]) -> dict[str, Any]:
    return {
        str(key): _deciding(value) if isinstance(value, Mapping) else value
        for key, value in config.items()
        if key not in _BOOKKEEPING
    }


def _as_json(value: object) -> object:
    return sorted(map(str, value)) if isinstance(value, set) else str(value)
