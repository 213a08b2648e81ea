"""harmtrack's back ends as lm-eval models. Importing this module registers them."""

import json
import logging
from dataclasses import fields
from functools import cached_property
from typing import Any, ClassVar

import lm_eval.models  # noqa: F401  (registering first would hide every built-in model)
from lm_eval.api.model import LM
from lm_eval.api.registry import register_model

from harmtrack import backends, doubts
from harmtrack.backends import resident
from harmtrack.backends.types import Backend, Completion, Decoding, ModelSpec, Request
from harmtrack.environment import entry_point
from harmtrack.errors import HarmtrackError
from harmtrack.progress import track

logger = logging.getLogger(__name__)

#: lm-eval passes these to every model. Our back ends choose their own batches.
_IGNORED = ("batch_size", "max_batch_size")
#: A task may give these generation settings only with these values, which our back ends always use.
_NEUTRAL = {"until": [], "top_p": 1, "top_k": 0, "min_p": 0, "repetition_penalty": 1}


@register_model("harmtrack")
class HarmtrackLM(LM):
    """An lm-eval model. It takes `pretrained` or `model`, `seed`, and the fields of `ModelSpec`.

    The chat template is always applied, once: a bare prompt is taken as a user's message.
    """

    backend: ClassVar[str] = "hf"

    @entry_point
    def __init__(self, pretrained: str | None = None, seed: int = 0, **options: Any) -> None:
        super().__init__()
        options = {"model": pretrained} | {k: v for k, v in options.items() if k not in _IGNORED}
        if not options["model"]:
            raise HarmtrackError("Name the model: --model_args pretrained=MODEL")
        if options.get("device") == "cuda:0":  # lm-eval's default, with or without a GPU
            del options["device"]
        named = {f.name: options.pop(f.name) for f in fields(ModelSpec) if f.name in options}
        self._spec = ModelSpec(backend=self.backend, model_args=options, **named)
        with doubts.gathered() as self._doubts:
            self._pin = backends.pin(self._spec)
        for doubt in self._doubts:
            logger.warning("%s", doubt)
        self._seed = seed

    @cached_property
    def _loaded(self) -> Backend:
        return backends.load(self._spec, self._pin)

    @property
    def tokenizer_name(self) -> str:
        return "harmtrack"

    def apply_chat_template(
        self, chat_history: list[dict[str, str]], add_generation_prompt: bool = True
    ) -> str:
        if not add_generation_prompt:
            raise HarmtrackError("This model cannot continue an assistant's message.")
        return json.dumps(chat_history, ensure_ascii=False)

    def get_model_info(self) -> dict[str, Any]:
        """lm-eval adds this to the config in its results, where `harmtrack import` finds it."""
        given = {**self._pin.model_args, "model": self._spec.model}  # without the credentials
        return {
            "harmtrack_pin": vars(self._pin),
            "harmtrack_seed": self._seed,
            "harmtrack_doubts": [vars(doubt) for doubt in self._doubts],
            "model_args": given,
        }

    def generate_until(self, requests: list[Any]) -> list[str]:
        with resident.watched(self._spec.max_memory):
            return self._texts(requests)

    def _texts(self, requests: list[Any]) -> list[str]:
        groups: dict[Decoding, list[int]] = {}
        for index, instance in enumerate(requests):
            groups.setdefault(self._decoding(**instance.args[1]), []).append(index)
        texts = [""] * len(requests)
        for decoding, indices in groups.items():
            # lm-eval asks for repeats by giving the same instance several times.
            seen: dict[int, int] = {}
            batch = []
            for instance in (requests[index] for index in indices):
                seen[id(instance)] = sample = seen.get(id(instance), -1) + 1
                batch.append(Request(_messages(instance.args[0]), sample))
            finished = self._loaded.generate(batch, decoding)
            for at, completion in track(finished, len(batch), "Generating"):
                if _is_answer(completion):
                    texts[indices[at]] = completion.response
                    arguments = requests[indices[at]].args
                    self.cache_hook.add_partial("generate_until", arguments, completion.response)
                else:
                    reason = completion.error or completion.finish_reason
                    logger.warning("A response is left empty, and so unscored: %s", reason)
        return texts

    def loglikelihood(self, requests: list[Any]) -> Any:
        raise HarmtrackError("This model only generates. For log-likelihoods, use --model hf.")

    loglikelihood_rolling = loglikelihood

    def _decoding(
        self, max_gen_toks: int = 256, temperature: float = 0, do_sample: bool = True, **rest: Any
    ) -> Decoding:
        if refused := [key for key, value in rest.items() if _NEUTRAL.get(key) != value]:
            raise HarmtrackError(f"This model cannot set {', '.join(refused)}. Use --model hf.")
        temperature = float(temperature) if do_sample else 0.0
        return Decoding(temperature=temperature, max_tokens=max_gen_toks, seed=self._seed)


@register_model("harmtrack-openai")
class OpenAILM(HarmtrackLM):
    backend = "openai"


@register_model("harmtrack-anthropic")
class AnthropicLM(HarmtrackLM):
    backend = "anthropic"


def _is_answer(completion: Completion) -> bool:
    """Whether the text is a real answer. lm-eval would score a failed or filtered reply as one."""
    is_ended = completion.finish_reason in ("stop", "length", "refusal", "unknown")
    return is_ended and not completion.error and not completion.tool_calls


def _messages(context: str) -> list[dict[str, str]]:
    if context.startswith('[{"role": '):
        return json.loads(context)
    return [{"role": "user", "content": context}]
