"""Default environment variables for the dependencies. A variable that the user set is kept."""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

#: Unless this is off, transformers on a GPU downloads kernels at no fixed commit, or fails offline.
_KERNELS = "USE_HUB_KERNELS"

DEFAULTS = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "RAY_USAGE_STATS_ENABLED": "0",
    _KERNELS: "NO",
    # MLflow would write to stdout, which holds the result, and retry a dead server for minutes.
    "MLFLOW_LOGGING_LEVEL": "WARNING",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "3",
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
}


def set_defaults() -> None:
    # huggingface_hub reads this variable only on import, which may have happened already.
    hub = sys.modules.get("huggingface_hub.constants")
    if hub and "HF_HUB_DISABLE_TELEMETRY" not in os.environ:
        vars(hub)["HF_HUB_DISABLE_TELEMETRY"] = True
    # Turning kernels off would break `train` and `eval` on a model that was loaded with them on.
    may_hold_models = "transformers.modeling_utils" in sys.modules
    for name, value in DEFAULTS.items():
        if not (name == _KERNELS and may_hold_models):
            os.environ.setdefault(name, value)


def without_hub_kernels() -> AbstractContextManager[None]:
    """Turn the Hub's kernels off while a model loads, in case `set_defaults` left them on."""
    return with_default(_KERNELS, DEFAULTS[_KERNELS])


@contextmanager
def with_default(name: str, value: str) -> Iterator[None]:
    if name in os.environ:
        yield
        return
    os.environ[name] = value
    try:
        yield
    finally:
        os.environ.pop(name, None)


def entry_point(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a command, public function, lm-eval task or model to set the defaults first."""

    @functools.wraps(function)
    def with_defaults(*args: P.args, **kwargs: P.kwargs) -> T:
        set_defaults()
        return function(*args, **kwargs)

    return with_defaults
