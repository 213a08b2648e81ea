"""Measure how much a language model's refusals depend on the framing of a request.

`__init__.pyi` lists the public API. Each name is imported when first used, so that the command
line starts at once.
"""

import inspect

import lazy_loader

from harmtrack.environment import entry_point
from harmtrack.result import Presenter, Result

_imported, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if inspect.isfunction(value := _imported(name)):
        value = entry_point(value)
        value.__module__ = __name__  # where pickle will look for it
    globals()[name] = value
    return value


def _notebook() -> Presenter:
    from harmtrack.reports import notebook

    return notebook


# Set on the class, so that nested and unpickled results can also be displayed in a notebook.
Result.presenter = staticmethod(_notebook)
