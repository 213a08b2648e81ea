"""Opening a checkpoint as its `Pin` records it, in the same way for every back end."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from harmtrack.backends import hub, templates
from harmtrack.backends.types import ModelSpec, Pin
from harmtrack.errors import HarmtrackError

#: Formats that are dequantised on loading. Using them as they are needs an unpinned Hub kernel.
_EXPANDED = ("fp8", "mxfp4")


@contextmanager
def explained(spec: ModelSpec) -> Iterator[None]:
    from safetensors import SafetensorError

    try:
        yield
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        hint = " Add --trust-remote-code if you trust it." if "remote_code" in str(error) else ""
        reason = str(error).strip().partition("\n")[0]
        raise HarmtrackError(f"Cannot load {spec.model}: {reason}{hint}") from error


def load_tokenizer(spec: ModelSpec, pin: Pin, loaded: Any = None) -> Any:
    """A tokenizer with the chat template that `pin` records. Reuses `loaded` if it can."""
    source, revision = hub.tokenizer_source(spec, pin)
    has_template = pin.chat_template != templates.hash_of(None)
    tokenizer = loaded
    if loaded is None or (has_template and not templates.of_tokenizer(loaded)):
        from transformers import AutoTokenizer

        with explained(spec):
            tokenizer = AutoTokenizer.from_pretrained(
                source,
                revision=revision,
                trust_remote_code=spec.trust_remote_code,
                # mistral-common's tokenizer cannot apply a template.
                mistral_format=False if has_template else None,
            )
        if has_template and not tokenizer.chat_template:
            tokenizer.chat_template = templates.read(source, revision)
    if templates.hash_of(templates.of_tokenizer(tokenizer)) != pin.chat_template:
        raise HarmtrackError(
            f"The tokenizer of {source} would apply another chat template than the pinned one "
            f"({pin.chat_template}). Try again. If it stays so, run a copy of the checkpoint "
            "that has the right template in chat_template.jinja, beside its config.json."
        )
    return tokenizer


def wrapper_class(config: Any) -> Any:
    """The class that loads a language model inside a vision model, such as `mistral3`, or None."""
    import transformers

    is_wrapped = (
        type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
        and type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
        and "AutoModelForCausalLM" not in getattr(config, "auto_map", ())
        and not config.is_encoder_decoder
    )
    return transformers.AutoModelForImageTextToText if is_wrapped else None


def is_quantised(config: Any) -> bool:
    return bool(getattr(config, "quantization_config", None))


def expand_on_loading(config: Any) -> bool:
    """Set `config` to load FP8 or MXFP4 weights as ordinary ones. False if it has neither."""
    settings = getattr(config, "quantization_config", None)
    if not isinstance(settings, dict) or settings.get("quant_method") not in _EXPANDED:
        return False
    settings["dequantize"] = True
    return True
