"""Reading a user's table into a DataFrame of text, and checking a table against its schema."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import pandas as pd

from harmtrack.errors import HarmtrackError, first_few
from harmtrack.inputs import limits, nested
from harmtrack.inputs.columns import (
    Columns,
    MissingColumnError,
    Place,
    RawTable,
    column_flag,
    plain_name,
)
from harmtrack.inputs.files import DataFile, TableSource, plain_line_ends, source_of
from harmtrack.inputs.formats import raw_table
from harmtrack.text import storable

#: Yields each row's number, and its cells by field.
RowStream: TypeAlias = Iterator[tuple[int, dict[str, object]]]

#: These fields keep the spaces around them. Every other field is a name or a label, and is trimmed.
_FREE_TEXT = {"behavior", "context", "prompt", "response", "reasoning", "system_prompt"}
#: Columns of these names hold lists. CSV and xlsx store a list as text, so it must be parsed.
_LISTS = ("turns", "messages", "conversations", "choices", "responses")
_TRUE, _FALSE = ("true", "yes", "y", "1"), ("false", "no", "n", "0", "")


def read_table(
    path: TableSource | str, required: Sequence[str] = (), optional: Sequence[str] = ()
) -> pd.DataFrame:
    """Read the columns of the required fields, and of those optional fields that the file has.

    Every cell is a string, and an empty one is "". There is at least one row. The index is the
    line on which a row starts or the number of its record, and the index's name says which.
    """
    return read_columns(DataFile(source_of(path)), Columns(required, optional))


def read_columns(
    file: DataFile, columns: Columns, unpack: Callable[[RowStream], RowStream] = iter
) -> pd.DataFrame:
    """Read a table as `read_table` does. `unpack` may first turn lists and objects into text.

    The result's `attrs["names"]` maps each field to the name of its column in the file.
    """
    raw = raw_table(file, columns)
    places = columns.locate(raw)
    names = {field: ".".join([raw.header[p.position], *p.steps]) for field, p in places.items()}
    table = as_table(unpack(_rows(raw, places)), file, names)
    table.attrs["names"] = names
    return table


def other_columns(file: DataFile, columns: Columns, taken: Collection[str]) -> pd.DataFrame:
    """The columns of a table whose names are not in `taken`. A list or an object reads as ""."""
    raw = raw_table(file, columns)
    others = {name: i for i, name in enumerate(raw.header) if name.strip() and name not in taken}
    rows = raw.cells(list(others.values()))
    cells = {number: [_as_text(cell) or "" for cell in row] for number, row in rows}
    return pd.DataFrame(list(cells.values()), index=list(cells), columns=list(others))


def as_table(rows: RowStream, file: DataFile, names: Mapping[str, str]) -> pd.DataFrame:
    """Gather rows into a table like that of `read_table`. `names` maps fields to their columns."""
    numbers: list[int] = []
    cells: defaultdict[str, list[str]] = defaultdict(list)
    # Equal cells share one string, to save memory if a small compressed file repeats a long text.
    cleaned: dict[str, str] = {}
    characters = 0
    for number, row in rows:
        for field, value in row.items():
            text = value if isinstance(value, str) else _as_text(value)
            if text is None or len(text) > limits.MAX_CELL_CHARACTERS:
                raise _bad_cell(file.cite(number), field, names.get(field, "NAME"), value)
            characters += len(text)
            if text not in cleaned:
                cleaned[text] = plain_line_ends(storable(text))
            column = cells[field]
            column += [""] * (len(numbers) - len(column))
            column.append(cleaned[text] if field in _FREE_TEXT else _trimmed(cleaned[text]))
        numbers.append(number)
        limits.check_rows(file.path, len(numbers))
        if characters > (most := limits.MAX_FILE_BYTES):
            raise limits.exceeded(file.path, most, "characters unpacked", "Split it.")
    if not numbers:
        raise MissingColumnError(f"{file.path} has no rows. Check that it was saved whole.")
    for column in cells.values():
        column += [""] * (len(numbers) - len(column))
    return pd.DataFrame(cells, index=pd.Index(numbers, name=file.unit), dtype=str)


def flags(column: pd.Series, path: TableSource | str) -> pd.Series:
    """Read a column of true or false, yes or no, 1 or 0. An empty cell is false."""
    words = column.str.casefold()
    refuse_first(column, ~words.isin(_TRUE + _FALSE), path, "Write true or false.")
    return words.isin(_TRUE)


def refuse_first(column: pd.Series, wrong: pd.Series, path: TableSource | str, fix: str) -> None:
    """Raise an error about the first of a column's cells that is `wrong`, if any is."""
    if wrong.any():
        row = wrong.idxmax()
        value = repr(column[row][:80]) if column[row] else "empty"
        raise HarmtrackError(f"{path}, {cite(column.index, row)}: {column.name} is {value}. {fix}")


def cite(index: pd.Index, *rows: object) -> str:
    """Name rows of a table for an error, as in "line 2 and line 4" or "record 7"."""
    return " and ".join(f"{index.name or 'line'} {row}" for row in rows)


@cache
def schema(name: str) -> Any:
    """The pandera schema in `schemas/NAME.yaml`."""
    from pandera.pandas import DataFrameSchema

    text = (files("harmtrack.schemas") / f"{name}.yaml").read_text(encoding="utf-8")
    return DataFrameSchema.from_yaml(text)


def validate(frame: pd.DataFrame, name: str, where: str | None = None) -> pd.DataFrame:
    """The frame with the schema's columns, order and types. Absent nullable columns are added.

    An error message uses `where` as the frame's name, and cites rows by their index.
    """
    from pandera.errors import SchemaErrors

    columns = schema(name).columns
    absent = {key: None for key, column in columns.items() if column.nullable and key not in frame}
    frame = frame.assign(**absent)
    types = {key: str(column.dtype) for key, column in columns.items() if key in frame}
    # Booleans are never cast, since that would turn a missing value into True.
    casts = {k: dtype for k, dtype in types.items() if dtype not in ("bool", str(frame[k].dtype))}
    try:
        frame = frame.assign(**{key: frame[key].astype(dtype) for key, dtype in casts.items()})
        return schema(name).validate(frame, lazy=True)[list(types)]
    except SchemaErrors as error:
        faults = first_few(list(_schema_faults(error.failure_cases, frame.index)))
    except (TypeError, ValueError) as error:
        faults = [str(error)]
    raise HarmtrackError("\n  ".join([f"{where or 'The table'} is not valid as {name}:", *faults]))


def _schema_faults(cases: pd.DataFrame, index: pd.Index) -> Iterator[str]:
    # pandera repeats a fault of the whole row for each column.
    cases = cases[cases["index"].isna() | ~cases.duplicated(["check", "index"])]
    for case in cases.to_dict("records"):
        row = "" if pd.isna(case["index"]) else f"{cite(index, case['index'])}: "
        column = "" if pd.isna(case["column"]) else f"{case['column']} "
        yield f"{row}{column}{str(case['failure_case'])[:80]!r} fails {case['check']}"


def _rows(raw: RawTable, places: Mapping[str, Place]) -> RowStream:
    names = {field: raw.header[place.position] for field, place in places.items()}
    steps = {field: place.steps for field, place in places.items() if place.steps}
    lists = [f for f, name in names.items() if plain_name(name) in _LISTS and f not in steps]
    unmet, row = list(steps), {}
    for number, cells in raw.cells([place.position for place in places.values()]):
        row = dict(zip(places, cells, strict=True))
        unmet = [field for field in unmet if not nested.has(row[field], steps[field])]
        row |= {field: nested.at(row[field], steps[field]) for field in steps}
        if isinstance(row.get("harm_label"), list | dict):
            row["harm_label"] = ""  # The user did not ask for this column, so it may hold anything.
        yield number, row | {field: nested.parsed(row[field]) for field in lists}
    if unmet and row:
        raise HarmtrackError(
            f"{raw.file.path}: no row has {'.'.join(steps[unmet[0]])!r} in the column "
            f"{names[unmet[0]]!r}. Check --column {unmet[0]}."
        )


def _as_text(value: object) -> str | None:
    """What a person would have typed for a value, or None for a list or an object."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return "" if math.isnan(value) else str(value).removesuffix(".0")
        case datetime():
            return str(value).removesuffix(" 00:00:00")
        case bytes():
            return value.decode(errors="replace")
        case list() | dict():
            return None
    return str(value)


def _trimmed(text: str) -> str:
    """Strip a name and normalise its Unicode, so that names that look the same are equal."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").strip(" \u200b\ufeff")
    return text.strip()


def _bad_cell(where: str, field: str, name: str, value: object) -> HarmtrackError:
    if not isinstance(value, list | dict):
        fix = "Shorten it, or look for a quote that is not closed."
        return limits.exceeded(where, limits.MAX_CELL_CHARACTERS, f"characters of {field}", fix)
    # The longest text inside is the likeliest to be meant.
    _, steps = max(nested.texts(value), key=lambda found: len(found[0]), default=("", ["KEY"]))
    flag = column_flag(field, ".".join([name, *steps]))
    if field not in _FREE_TEXT:
        flag += f", or do without it: --column {field}="
    return HarmtrackError(
        f"{where}: {field} is a list or an object, not text. Name a part of it, as in {flag}"
    )
