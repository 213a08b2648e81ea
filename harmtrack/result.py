"""The base class of what the public functions return, so that a notebook can show a result."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Protocol

if TYPE_CHECKING:
    import pandas as pd


class Presenter(Protocol):
    def frame_of(self, result: "Result") -> "pd.DataFrame": ...
    def line_of(self, result: "Result") -> str: ...
    def html_of(self, result: "Result") -> str: ...


class Result:
    """A dataclass that inherits from this needs `repr=False`, or it overrides `__repr__`."""

    #: Returns the module that renders results. That module imports the result classes, so they
    #: cannot import it. `harmtrack/__init__.py` sets this attribute instead.
    presenter: ClassVar[Callable[[], Presenter]]

    def to_frame(self) -> "pd.DataFrame":
        """Return the result's main table, with numbers as numbers."""
        return Result.presenter().frame_of(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {Result.presenter().line_of(self)}>"

    def _repr_html_(self) -> str:
        return Result.presenter().html_of(self)
