"""What every result of a public function can do besides holding its fields."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


class Result:
    """Give a subclass `repr=False`. Its methods import `reports` late, as that imports them."""

    def to_frame(self) -> "pd.DataFrame":
        """Its main table, with numbers as numbers."""
        from harmtrack.reports.notebook import frame_of

        return frame_of(self)

    def __repr__(self) -> str:
        from harmtrack.reports.notebook import line_of

        return f"<{type(self).__name__} {line_of(self)}>"

    def _repr_html_(self) -> str:
        from harmtrack.reports.notebook import html_of

        return html_of(self)
