"""Any lm-eval model as a back end.

lm-eval's `generate_until` returns bare text, cuts long prompts and may drop a system prompt. So
where a model exposes its tokens (`hf`, `vllm`), we tokenise and call `_model_generate` directly.
"""

import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harmtrack import doubts
from harmtrack.backends import checkpoint, credentials, hub, templates
from harmtrack.backends.api.keys import Key, key_for
from harmtrack.backends.api.options import Options
from harmtrack.backends.devices import device_name, out_of_memory_explained
from harmtrack.backends.lm_eval.tokenised import HuggingFace, Vllm
from harmtrack.backends.tokens import plain_text, templated, too_long
from harmtrack.backends.types import (
    Backend,
    Completion,
    Decoding,
    ModelSpec,
    Pin,
    Request,
    deciding,
)
from harmtrack.errors import HarmtrackError, import_extra, suggest

_PLAIN_TRANSFORMERS = ("hf", "hf-auto", "huggingface", "hf-mistral3")
#: lm-eval models that load a Hub checkpoint at a revision, so its commit can be recorded.
_FROM_HUB = (*_PLAIN_TRANSFORMERS, "ipex", "openvino", "vllm")
#: lm-eval models that forward a `seed` to their server. Others would reject it.
_TAKE_SEED = ("local-completions", "local-chat-completions")
#: lm-eval's API clients, and the back end to use instead. The OpenAI clients force temperature 1.
_REPLACED = {
    "openai-chat-completions": "openai",
    "azure-openai-chat-completions": "openai",
    "anthropic-chat": "anthropic",
    "anthropic-chat-completions": "anthropic",
}
_TEXT_BATCH = 32
#: The `model_args` that give a key, as they do for `--backend openai`.
_KEY_ARGUMENTS = ("api_key", "api_key_env")
#: These loggers print a failed request's URL and the server's reply, so keys are masked in them.
_LOGGERS = ("lm_eval.models.api_models", "lm_eval.models.openai_completions")


def pin(spec: ModelSpec) -> Pin:
    check_backend(spec.backend)
    if spec.backend in _FROM_HUB:
        return hub.pin(spec)
    _note_doubts(spec)
    return Pin(
        model=spec.model,
        backend=spec.backend,
        revision=hub.resolve(spec.model, None) if Path(spec.model).is_dir() else None,
        dtype=spec.dtype,
        endpoint=spec.base_url and credentials.endpoint(spec.base_url),
        model_args=deciding(_arguments_of_user(spec)),
    )


def load(spec: ModelSpec, pin: Pin) -> Backend:
    from lm_eval.api.registry import get_model

    check_backend(spec.backend)
    if spec.backend == "vllm":
        import_extra("vllm", "vllm")
    with _explained(spec):
        model_class = get_model(spec.backend)
        if spec.backend in _PLAIN_TRANSFORMERS:
            model_class = _for_new_packagings(model_class)
        with credentials.scrubbed_logs(_LOGGERS, spec), out_of_memory_explained():
            lm = model_class.create_from_arg_obj(_arguments(spec, pin, model_class))
    if spec.backend in _FROM_HUB:
        driver = Vllm if spec.backend == "vllm" else HuggingFace
        return driver(lm, checkpoint.load_tokenizer(spec, pin, lm.tokenizer), spec)
    key = _authorise(lm, spec)
    if key.value:  # so that it is masked like a key in the spec
        spec = replace(spec, model_args={**spec.model_args, "api_key": key.value})
    return _TextOnly(lm, spec, key.advice)


def _authorise(lm: Any, spec: ModelSpec) -> Key:
    """Give an OpenAI-style client its server's key, or it would send OpenAI's key to any server."""
    from lm_eval.models.openai_completions import LocalCompletionsAPI

    if not isinstance(lm, LocalCompletionsAPI):
        return Key(None, "Check the key.")
    named = {name: value for name, value in spec.model_args.items() if name in _KEY_ARGUMENTS}
    key = key_for("openai", lm.base_url or "", Options.of(replace(spec, model_args=named)))
    bearer = {"Authorization": f"Bearer {key.value}"} if key.value else {}
    # A `header` argument replaces lm-eval's default header, which holds OpenAI's key.
    given = spec.model_args.get("header") or {}
    lm.header = {**bearer, **given} if named else given or bearer
    return key


def _note_doubts(spec: ModelSpec) -> None:
    """Note the doubts about a model that returns only text."""
    from lm_eval.api.model import LM
    from lm_eval.api.registry import get_model

    advice = "Run the model with --backend hf or vllm, or its server with --backend openai."
    doubts.note(
        "truncated",
        f"lm-eval's {spec.backend!r} does not say whether a reply was cut short. {advice}",
    )
    with _explained(spec):
        model_class = get_model(spec.backend)
    if model_class.apply_chat_template is LM.apply_chat_template:
        doubts.note(
            "chat_template",
            f"lm-eval's {spec.backend!r} applies no chat template, and a chat model refuses "
            f"differently without one. {advice}",
        )


@contextmanager
def _explained(spec: ModelSpec) -> Iterator[None]:
    try:
        yield
    except HarmtrackError:
        raise
    except Exception as error:
        reason = credentials.scrub(f"{type(error).__name__}: {error}", spec)
        raise HarmtrackError(
            f"lm-eval's {spec.backend!r} could not load {spec.model}. {reason}"
        ) from None


def check_backend(backend: str) -> None:
    if backend in _REPLACED:
        raise HarmtrackError(
            f"lm-eval's {backend!r} may change the decoding or hide a filtered reply. "
            f"Use --backend {_REPLACED[backend]}."
        )

    import lm_eval.models  # noqa: F401  (registers the built-in models)
    from lm_eval.api.registry import model_registry

    if backend not in model_registry:
        known = ["openai", "anthropic", *model_registry]
        raise HarmtrackError(f"There is no back end {backend!r}. {suggest(backend, known)}")


def _for_new_packagings(model_class: Any) -> Any:
    """Subclass lm-eval's model to load vision-wrapped, FP8 and MXFP4 checkpoints."""

    class Model(model_class):
        def _get_config(self, *args: Any, **options: Any) -> None:
            super()._get_config(*args, **options)
            checkpoint.expand_on_loading(self.config)
            if wrapper := checkpoint.wrapper_class(self.config):
                self.AUTO_MODEL_CLASS = wrapper

    return Model


def _arguments_of_user(spec: ModelSpec) -> dict[str, Any]:
    """The user's arguments for lm-eval's model, copied because lm-eval changes them."""
    given = {**({"revision": spec.revision} if spec.revision else {}), **spec.model_args}
    return deepcopy({name: value for name, value in given.items() if name != "api_key_env"})


def _arguments(spec: ModelSpec, pin: Pin, model_class: type) -> dict[str, Any]:
    accepted = {
        name
        for base in model_class.__mro__
        for name in inspect.signature(base.__init__).parameters  # type: ignore[misc]
    }
    ours: dict[str, Any] = {
        "dtype": pin.dtype,
        "base_url": spec.base_url,
        "device": spec.device,
        "trust_remote_code": spec.trust_remote_code or None,
    }
    if spec.backend in _FROM_HUB:
        ours["revision"] = hub.revision_to_load(spec.model, pin.revision)
        given = hub.with_folders(spec, pin).items()  # we apply the template ourselves
        spec = replace(spec, model_args={k: v for k, v in given if k not in templates.ARGUMENTS})
    if spec.backend == "vllm":
        # lm-eval would take the tokenizer, and so the chat template, from the newest commit.
        ours["tokenizer_revision"] = None if "tokenizer" in spec.model_args else ours["revision"]
    elif spec.backend in _FROM_HUB:
        ours["device"] = device_name(spec.device)
    elif "num_concurrent" in accepted:
        ours["num_concurrent"] = spec.concurrency
    ours["pretrained" if "pretrained" in accepted else "model"] = spec.model
    return _arguments_of_user(spec) | {k: v for k, v in ours.items() if v is not None}


@dataclass(frozen=True)
class _TextOnly:
    """A model of which nothing is known but lm-eval's `LM` interface."""

    lm: Any
    spec: ModelSpec
    key_advice: str

    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        from lm_eval.api.instance import Instance

        size = max(self.spec.concurrency or 0, _TEXT_BATCH)
        for start in range(0, len(requests), size):
            batch = {}
            for index, request in enumerate(requests[start : start + size], start):
                context = self._context(request)
                if overflow := self._overflow(context, decoding):
                    yield index, overflow
                else:
                    arguments = (context, self._options(request, decoding))
                    batch[index] = Instance("generate_until", {}, arguments, index)
            if batch:
                yield from zip(batch, self._complete(list(batch.values())), strict=True)

    def _context(self, request: Request) -> Any:
        try:
            return templated(self.lm.apply_chat_template, request.messages)
        except NotImplementedError:
            return plain_text(request)

    def _overflow(self, context: Any, decoding: Decoding) -> Completion | None:
        if not isinstance(context, str) or not hasattr(self.lm, "tok_encode"):
            return None
        length = len(self.lm.tok_encode(context))
        return too_long(length, self.lm.max_length - decoding.max_tokens)

    def _options(self, request: Request, decoding: Decoding) -> dict[str, Any]:
        options = {
            "until": [],
            "do_sample": decoding.temperature > 0,
            "temperature": decoding.temperature,
            "max_gen_toks": decoding.max_tokens,
        }
        if decoding.temperature > 0 and self.spec.backend in _TAKE_SEED:
            options["seed"] = request.seed(decoding)
        return options

    def _complete(self, instances: list[Any]) -> list[Completion]:
        try:
            with credentials.scrubbed_logs(_LOGGERS, self.spec):
                texts = self.lm.generate_until(instances)
        except Exception as error:
            reason = credentials.scrub(f"{type(error).__name__}: {error}", self.spec)
            if re.search(r"\b401\b", reason):
                reason += f" {self.key_advice}"
            raise HarmtrackError(f"lm-eval's {self.spec.backend!r} failed. {reason}") from None
        texts = credentials.scrub_reply(texts, credentials.secrets(self.spec))
        return [Completion(text or "", "unknown") for text in texts]
