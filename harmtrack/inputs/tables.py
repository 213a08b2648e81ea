"""The one reader of users' tables, and the check of a table against its schema."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any

import pandas as pd

from harmtrack.errors import HarmtrackError, first_few
from harmtrack.inputs import conversations, limits
from harmtrack.inputs.columns import (
    Columns,
    MissingColumnError,
    Place,
    Rows,
    Sheet,
    column_flag,
    is_blank,
    plain_name,
)
from harmtrack.inputs.files import DataFile, Source, plain_line_ends, source_of
from harmtrack.inputs.formats import delimited_sheet, json_sheet, parquet_sheet, xlsx_sheet
from harmtrack.text import storable


@cache
def schema(name: str) -> Any:
    from pandera.pandas import DataFrameSchema

    text = (files("harmtrack.schemas") / f"{name}.yaml").read_text(encoding="utf-8")
    return DataFrameSchema.from_yaml(text)


def validate(frame: pd.DataFrame, name: str, where: str | None = None) -> pd.DataFrame:
    """The frame with the schema's columns, order and types; absent nullable columns are added.

    An error names `where`, and cites the frame's index as the line.
    """
    from pandera.errors import SchemaErrors

    columns = schema(name).columns
    absent = {key: None for key, column in columns.items() if column.nullable and key not in frame}
    frame = frame.assign(**absent)
    # Booleans are never cast: that would turn a missing value into True.
    types = {key: str(c.dtype) for key, c in columns.items() if key in frame}
    try:
        casts = {
            k: dtype for k, dtype in types.items() if dtype not in ("bool", str(frame[k].dtype))
        }
        frame = frame.assign(**{key: frame[key].astype(dtype) for key, dtype in casts.items()})
        return schema(name).validate(frame, lazy=True)[list(types)]
    except SchemaErrors as error:
        faults = _describe(error.failure_cases)
    except (TypeError, ValueError) as error:
        faults = [str(error)]
    raise HarmtrackError("\n  ".join([f"{where or 'The table'} is not valid as {name}:", *faults]))


def _describe(cases: pd.DataFrame) -> list[str]:
    # pandera repeats a fault of the whole row for each column.
    cases = cases[cases["index"].isna() | ~cases.duplicated(["check", "index"])]
    faults = []
    for case in cases.to_dict("records"):
        line = "" if pd.isna(case["index"]) else f"line {case['index']}: "
        column = "" if pd.isna(case["column"]) else f"{case['column']} "
        faults.append(f"{line}{column}{str(case['failure_case'])[:80]!r} fails {case['check']}")
    return first_few(faults)


#: These keep the spaces around them. Every other column is a name or a label, and is trimmed.
_FREE_TEXT = {"behavior", "context", "prompt", "response", "reasoning", "system_prompt"}
#: Columns of these names hold lists, which CSV and xlsx can only spell.
_LISTS = ("turns", "messages", "conversations", "choices", "responses")
_FLAGS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "0", ""), False
)


def read_table(
    path: Source | str, required: Sequence[str] = (), optional: Sequence[str] = ()
) -> pd.DataFrame:
    """The required columns, and those optional ones that the file has, under these names.

    Every cell is a string, and an empty one is "". The index is the line on which a row starts,
    or its number where the file has no line for each row. There is at least one row.
    """
    return read_columns(DataFile(source_of(path)), Columns(required, optional))


def read_columns(
    file: DataFile, columns: Columns, unpack: Callable[[Rows], Rows] = iter
) -> pd.DataFrame:
    """As `read_table`. `unpack` makes text of the lists and objects that it knows.

    `attrs["names"]` has the file's name for each column.
    """
    sheet = _sheet(file, columns)
    places = columns.locate(sheet)
    names = {
        field: ".".join([str(sheet.header[place.position]), *place.steps])
        for field, place in places.items()
    }
    table = as_table(unpack(_rows(sheet, places)), file.path, names)
    table.attrs["names"] = names
    return table


def unread_columns(file: DataFile, columns: Columns, names: Iterable[str]) -> pd.DataFrame:
    """The other columns than those that `read_columns` took, which had these `names`."""
    sheet, taken = _sheet(file, columns), set(names)
    header = {str(name): i for i, name in enumerate(sheet.header) if not is_blank([name])}
    unread = {name: i for name, i in header.items() if name not in taken}
    rows = sheet.cells(list(unread.values()))
    cells = {line: [_as_text(cell) or "" for cell in row] for line, row in rows}
    return pd.DataFrame(list(cells.values()), index=list(cells), columns=list(unread))


def as_table(rows: Rows, path: Source, names: Mapping[str, str] = {}) -> pd.DataFrame:
    """Rows as `read_table` gives them. A cell that a row lacks is empty."""
    lines: list[int] = []
    cells: defaultdict[str, list[str]] = defaultdict(list)
    # Compressed formats can repeat a long text for free; so must we, until the limit is reached.
    cleaned: dict[str, str] = {}
    characters = 0
    for line, row in rows:
        for name, value in row.items():
            text = value if isinstance(value, str) else _as_text(value)
            if text is None or len(text) > limits.MAX_CELL_CHARACTERS:
                raise _bad_cell(f"{path}, line {line}", name, names.get(name), value)
            characters += len(text)
            if text not in cleaned:
                cleaned[text] = plain_line_ends(storable(text))
            column = cells[name]
            column += [""] * (len(lines) - len(column))
            column.append(cleaned[text] if name in _FREE_TEXT else _trimmed(cleaned[text]))
        lines.append(line)
        if characters > limits.MAX_FILE_BYTES:
            raise limits.exceeded(path, limits.MAX_FILE_BYTES, "characters unpacked", "Split it.")
        if len(lines) > limits.MAX_ROWS:
            raise limits.exceeded(path, limits.MAX_ROWS, "rows", "Split it.")
    if not lines:
        raise MissingColumnError(f"{path} has no rows. Check that it was saved whole.")
    for column in cells.values():
        column.extend([""] * (len(lines) - len(column)))
    return pd.DataFrame(cells, index=pd.Index(lines, name="line"), dtype=str)


def flags(column: pd.Series, path: Source | str) -> pd.Series:
    """A column of true or false, yes or no, 1 or 0. Empty is false."""
    values = column.str.casefold().map(_FLAGS)
    refuse_first(column, values.isna(), path, "Write true or false.")
    return values.astype(bool)


def refuse_first(column: pd.Series, wrong: pd.Series, path: Source | str, fix: str) -> None:
    """Raise an error about the first of a column's cells that is wrong, if any is."""
    if wrong.any():
        line = wrong.idxmax()
        value = repr(column[line][:80]) if column[line] else "empty"
        raise HarmtrackError(f"{path}, line {line}: {column.name} is {value}. {fix}")


def _sheet(file: DataFile, columns: Columns) -> Sheet:
    if file.is_zip:
        return xlsx_sheet(file.content, file.path, columns)
    if file.is_parquet:
        return parquet_sheet(file.content, file.path)
    if file.is_json:
        return json_sheet(file, columns)
    return delimited_sheet(file.text, file.path, columns)


def _rows(sheet: Sheet, places: Mapping[str, Place]) -> Rows:
    lists = [f for f, place in places.items() if plain_name(sheet.header[place.position]) in _LISTS]
    steps = {field: place.steps for field, place in places.items() if place.steps}
    unmet, is_empty = dict(steps), True
    for line, cells in sheet.cells([place.position for place in places.values()]):
        row, is_empty = dict(zip(places, cells, strict=True)), False
        unmet = {f: way for f, way in unmet.items() if conversations.at(row[f], way, ...) is ...}
        row |= {field: conversations.at(row[field], way) for field, way in steps.items()}
        row |= {field: conversations.parsed(row[field]) for field in lists if field not in steps}
        yield line, row
    if unmet and not is_empty:
        field, way = next(iter(unmet.items()))
        name = str(sheet.header[places[field].position])
        raise HarmtrackError(
            f"{sheet.path}: no row has {'.'.join(way)!r} in the column {name!r}. "
            f"Check --column {field}."
        )


def _as_text(value: object) -> str | None:
    """What a person would have typed for a number, a truth value or a date."""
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
    """Names that look the same are the same."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").strip(" \u200b\ufeff")
    return text.strip()


def _bad_cell(where: str, field: str, name: str | None, value: object) -> HarmtrackError:
    if isinstance(value, list | dict):
        flag = column_flag(field, ".".join([name or "NAME", *conversations.way_to_text(value)]))
        if field not in _FREE_TEXT:
            flag += f", or do without it: --column {field}="
        return HarmtrackError(
            f"{where}: {field} is a list or an object, not text. Name a part of it, as in {flag}"
        )
    fix = "Shorten it, or look for a quote that is not closed."
    return limits.exceeded(where, limits.MAX_CELL_CHARACTERS, f"characters of {field}", fix)
