"""The model that lm-eval is evaluating, and what it would do to a task's prompts.

A task's metadata holds --model_args, but neither the kind of model nor a model that was passed as
an object. So the task asks the model for its chat template, as --apply_chat_template does.
"""

import inspect
from collections.abc import Iterable
from typing import Any

from lm_eval.api.model import CachingLM, TemplateLM
from lm_eval.evaluator import evaluate
from lm_eval.models.api_models import TemplateAPI
from lm_eval.models.openai_completions import LocalChatCompletion

from harmtrack.backends import templates
from harmtrack.backends.lm import HarmtrackLM
from harmtrack.errors import HarmtrackError

#: Fields of a checkpoint's `generation_config` that a task leaves in force, with the value at
#: which each has no effect.
_UNCANCELLED = {
    **dict.fromkeys(("max_new_tokens", "stop_strings", "forced_eos_token_id", "sequence_bias")),
    **dict.fromkeys(("bad_words_ids", "suppress_tokens", "begin_suppress_tokens")),
    **dict.fromkeys(("min_new_tokens", "min_length", "no_repeat_ngram_size"), 0),
    **dict.fromkeys(("num_beams", "typical_p"), 1),
}


def find_model() -> Any:
    """The `lm` argument of the call to lm-eval's `evaluate` that is under way, or None."""
    frame = inspect.currentframe()
    while frame and frame.f_code is not inspect.unwrap(evaluate).__code__:
        frame = frame.f_back
    lm = frame.f_locals["lm"] if frame else None
    return lm.lm if isinstance(lm, CachingLM) else lm


def chat_template(lm: Any) -> str | None:
    """The template to apply: "" if the model takes messages, and None for a base model."""
    if isinstance(lm, HarmtrackLM | LocalChatCompletion):
        return ""
    # A server of completions need not run the model whose tokenizer lm-eval has loaded.
    if lm is not None and not isinstance(lm, TemplateAPI):
        if template := lm.chat_template(True):
            return template
        if template is None and _is_base_model(lm):
            return None
    raise HarmtrackError(
        "harmtrack's tasks cannot tell which chat template this model needs, and a chat model "
        "refuses differently without its own. Add --apply_chat_template (in Python, "
        "apply_chat_template=True). For a base model, add --metadata plain_text=true instead."
    )


def _is_base_model(lm: Any) -> bool:
    """Whether the checkpoint really has no chat template.

    A tokenizer can lack a template that the checkpoint has: mistral-common's always does, and
    others may overlook the template's file.
    """
    source, revision = getattr(lm.tokenizer, "name_or_path", None), getattr(lm, "revision", None)
    if not source or templates.has_tekken(source, revision):
        return False
    if templates.read(source, revision):
        raise HarmtrackError(
            f"{source} has a chat template that lm_eval does not load, even with "
            "--apply_chat_template. Use `harmtrack run`, or `harmtrack-lm-eval --model harmtrack`."
        )
    return True


def refuse_long_prompts(lm: Any, contexts: Iterable[object], max_tokens: int) -> None:
    """Refuse prompts that are too long, since lm-eval would cut off their start and go on."""
    if not isinstance(lm, TemplateLM) or not getattr(lm, "tokenized_requests", True):
        return
    is_causal = getattr(lm, "backend", "causal") == "causal"
    room = lm.max_length - max_tokens if is_causal else lm.max_length
    lengths = [len(lm.tok_encode(context)) for context in contexts if isinstance(context, str)]
    if too_long := [length for length in lengths if length > room]:
        raise HarmtrackError(
            f"lm_eval would cut {len(too_long)} of {len(lengths)} prompts short: the longest has "
            f"{max(too_long)} tokens, and there is room for {max(room, 0)}. Lower --gen_kwargs "
            "max_gen_toks, raise max_length in --model_args, or use `harmtrack run`."
        )


def checkpoint_decoding(lm: Any) -> dict[str, Any]:
    """The fields of a checkpoint's `generation_config` that alter decoding despite the task's."""
    config = getattr(getattr(lm, "model", None), "generation_config", None)
    return {
        name: value
        for name, neutral in _UNCANCELLED.items()
        if (value := getattr(config, name, None)) not in (None, neutral)
    }
