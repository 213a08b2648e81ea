"""What all back ends that work on tokens must do alike, so that they give the same responses."""

from typing import Any

from harmtrack.backends.types import Completion, Request
from harmtrack.errors import HarmtrackError


def plain_text(request: Request) -> str:
    """What a model without a chat template is given."""
    return "\n\n".join(message["content"] for message in request.messages)


def encode(tokenizer: Any, request: Request, **template_options: Any) -> list[int]:
    from jinja2 import TemplateError

    if not getattr(tokenizer, "chat_template", True):
        return tokenizer.encode(plain_text(request))
    try:
        # The template writes the special tokens, and this adds none on top of them.
        return tokenizer.apply_chat_template(
            [dict(message) for message in request.messages],
            add_generation_prompt=True,
            tokenize=True,
            return_dict=False,
            **template_options,
        )
    except TemplateError as error:
        raise HarmtrackError(
            f"The model's chat template rejected the conversation: {error}. "
            "If it has no system role, leave out --system-prompt."
        ) from error


def too_long(length: int, room: int) -> Completion | None:
    if length <= room:
        return None
    error = f"The prompt has {length} tokens; the model has room for {max(room, 0)} and the reply."
    return Completion("", "too_long", error=error, prompt_tokens=length)


def end_tokens(model: Any, tokenizer: Any) -> set[int]:
    ends = model.generation_config.eos_token_id
    return {*(ends if isinstance(ends, list) else [ends]), tokenizer.eos_token_id} - {None}


def perturbed(logits: Any, temperature: float, generator: Any) -> Any:
    """One row of logits, changed so that its argmax is a sample (the Gumbel-max trick).

    The noise comes from the response's own CPU generator, so neither its neighbours in a batch
    nor the device can change it.
    """
    import torch

    waits = torch.empty(len(logits)).exponential_(generator=generator)
    return logits.float() / temperature - waits.log().to(logits.device)


def best_device() -> str:
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator.type if accelerator else "cpu"
