"""Where a row came from, for the errors that cite it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.files import Source


@dataclass(frozen=True, eq=False, slots=True)
class Line:
    """A table's index. One line can hold several responses, so no two of these are equal."""

    number: int
    #: Set where several files are imported at once.
    file: str = ""

    def __str__(self) -> str:
        return f"{self.number} of {self.file}" if self.file else str(self.number)


def first_repeat(keys: pd.DataFrame) -> list[Line]:
    """The lines of the first two rows that are equal, if any are."""
    repeats = keys[keys.duplicated()]
    return list(keys.index[(keys == repeats.iloc[0]).all(axis=1)][:2]) if len(repeats) else []


def conflict(path: Source, lines: Sequence[Any], fault: str) -> HarmtrackError:
    return HarmtrackError(f"{path}, line {lines[0]} and line {lines[1]}: {fault}")


def one_each(table: pd.DataFrame, key: str, column: str, path: Source) -> pd.Series:
    """What the rows of each behaviour or framing say of it. One is enough, and all must agree."""
    said = table.loc[table[column] != "", [key, column]].drop_duplicates()
    if lines := first_repeat(said[[key]]):
        first, second = said.loc[lines, column]
        noun = "id" if key == "behavior_id" else key
        fix = " Framed text belongs in `prompt`, which --column can name." * (column == "behavior")
        raise conflict(
            path,
            lines,
            f"the {noun} {said.loc[lines[0], key][:80]!r} has {column} {first[:80]!r} and then "
            f"{second[:80]!r}. Make them agree.{fix}",
        )
    return said.set_index(key)[column]
