"""Back ends: conversations in, completions out."""

import importlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from types import ModuleType

from harmtrack.backends.types import MEMORY, Backend, ModelSpec, Pin
from harmtrack.environment import without_hub_kernels
from harmtrack.errors import HarmtrackError

Load = Callable[[ModelSpec, Pin], Backend]

#: Each back end's module, which has a `pin` and a `load`. Other back ends are lm-eval's models.
_MODULES = {"hf": "local", "openai": "api.openai", "anthropic": "api.anthropic"}
_TAKE_TOOLS = (*_MODULES, "vllm", MEMORY)


def pin(spec: ModelSpec) -> Pin:
    """Identify a model without loading it."""
    return _module(spec).pin(spec)


def load(spec: ModelSpec, pin: Pin) -> Backend:
    with nullcontext() if spec.is_own else without_hub_kernels():
        return _module(spec).load(spec, pin)


def check_takes_tools(spec: ModelSpec) -> None:
    if spec.is_function:
        raise HarmtrackError(
            "A function is given only the messages. Offer the tools inside it, return the message "
            "that has the calls, and give only `acts`."
        )
    if spec.backend not in _TAKE_TOOLS:
        raise HarmtrackError(
            f"The back end {spec.backend!r} cannot offer tools. Use hf, vllm, openai or anthropic."
        )
    if "tools" in spec.model_args:
        raise HarmtrackError("Give the tools either with --tools or in --model-args.")


def left_as_found(spec: ModelSpec) -> AbstractContextManager[None]:
    """A context that, on leaving, undoes what a run changed in a model that the user holds."""
    return _module(spec).left_as_found(spec) if spec.is_held else nullcontext()


def _module(spec: ModelSpec) -> ModuleType:
    if spec.is_own:
        return importlib.import_module(f"{__name__}.own.{spec.backend}")
    return importlib.import_module(f"{__name__}.{_MODULES.get(spec.backend, 'lm_eval.harness')}")
