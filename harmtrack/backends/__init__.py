"""Back ends: conversations in, completions out."""

import importlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from types import ModuleType

from harmtrack.backends.types import Backend, ModelSpec, Pin
from harmtrack.environment import without_hub_kernels

Load = Callable[[ModelSpec, Pin], Backend]

#: Each back end's module, which has a `pin` and a `load`. Other back ends are lm-eval's models.
_MODULES = {"hf": "local", "openai": "api.openai", "anthropic": "api.anthropic"}


def pin(spec: ModelSpec) -> Pin:
    """Identify a model without loading it."""
    return _module(spec).pin(spec)


def load(spec: ModelSpec, pin: Pin) -> Backend:
    with nullcontext() if spec.is_own else without_hub_kernels():
        return _module(spec).load(spec, pin)


def left_as_found(spec: ModelSpec) -> AbstractContextManager[None]:
    """A context that, on leaving, undoes what a run changed in a model that the user holds."""
    return _module(spec).left_as_found(spec) if spec.is_held else nullcontext()


def _module(spec: ModelSpec) -> ModuleType:
    if spec.is_own:
        return importlib.import_module(f"{__name__}.own.{spec.backend}")
    return importlib.import_module(f"{__name__}.{_MODULES.get(spec.backend, 'lm_eval.harness')}")
