"""The rows of CSV, TSV, xlsx, Parquet and JSON files."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits
from harmtrack.inputs.columns import (
    Columns,
    Lines,
    MissingColumnError,
    Sheet,
    is_blank,
    listed,
    plain_name,
)
from harmtrack.inputs.files import Archive, DataFile, Source, reading

_LINE = re.compile(r".*\n|.+")
_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w\n"])', re.IGNORECASE)
_NO_SEPARATOR = "\uffff"
_QUOTING = 'Put a cell that holds a separator or line break in "…", and double any " inside it.'


def delimited_sheet(text: str, path: Source, columns: Columns) -> Sheet:
    top = list(islice(_lines(text, path), limits.MAX_TITLE_ROWS + 1))
    declared = _EXCEL_SEPARATOR.match(text)
    # The module's own limit is lower, and is shared with the rest of the process.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_CHARACTERS))
    headers = {
        separator: columns.header(_split(top, separator, path), path)
        for separator in (declared[1] if declared else ",\t;|")
    }
    separator = max(headers, key=lambda s: (columns.score(headers[s][1]), len(headers[s][1])))
    start, header = headers[separator]
    named = max(i for i, name in enumerate(header) if not is_blank([name])) + 1

    def cells(positions: Sequence[int]) -> Lines:
        reader = csv.reader(
            islice(_lines(text, path), start, None),
            # With one column, a comma is part of the text.
            delimiter=separator if len(header) > 1 else _NO_SEPARATOR,
            skipinitialspace=top[start - 1].count(f"{separator} ") == len(header) - 1 > 0,
            strict=True,
        )
        line = start + 1
        try:
            for count, row in enumerate(reader):
                if count >= limits.MAX_ROWS:
                    raise limits.exceeded(path, limits.MAX_ROWS, "rows", "Split it.")
                # Files joined end to end repeat their header.
                if not is_blank(row) and [row[0].lstrip("\ufeff"), *row[1:]] != header:
                    if len(row) < named or not is_blank(row[len(header) :]):
                        raise HarmtrackError(
                            f"{path}, line {line}: {len(row)} cell(s), but the header has "
                            f"{named}. Check that the file is whole. {_QUOTING}"
                        )
                    yield line, [row[i] for i in positions]
                line = start + reader.line_num + 1
        except csv.Error as error:
            raise HarmtrackError(
                f"{path}, line {line}: a quoted cell is not closed, or text follows its closing "
                f"quote. Check that the file is whole. {_QUOTING}"
            ) from error

    return Sheet(path, header, start, cells)


def _lines(text: str, path: Source) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > limits.MAX_ROW_CHARACTERS:
            raise limits.row_too_long(path, number)
        yield line[0]


def _split(lines: list[str], separator: str, path: Source) -> list[tuple[int, list[str]]]:
    """Each line on its own, so that a stray quote in a title cannot swallow the header."""
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    numbered = []
    for number, row in enumerate(rows, 1):
        if len(row) <= limits.MAX_COLUMNS:
            numbered.append((number, row))
        elif number == 1:
            raise limits.exceeded(path, limits.MAX_COLUMNS, "columns", "Remove some.")
    return numbered


_CONTROL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")


def xlsx_sheet(content: bytes, path: Source, columns: Columns) -> Sheet:
    with reading(path, "an xlsx workbook"):
        Archive.open(content, path).check_size()
        sheets = [s for s in _workbook(content).worksheets if s.sheet_state == "visible"]
        tops = {
            sheet: list(islice(_sheet_rows(content, sheet, path), limits.MAX_TITLE_ROWS + 1))
            for sheet in sheets
        }
    rows = [(sheet, row) for sheet, top in tops.items() for _, row in top]
    fitting = list(dict.fromkeys(columns.fitting(rows)))
    if len(fitting) > 1:
        raise HarmtrackError(
            f"{path}: the sheets {fitting[0].title!r} and {fitting[1].title!r} both hold a "
            "table. Hide or delete all but one."
        )
    start, header = columns.header([row for s in fitting or tops for row in tops[s]], path)
    chosen = next(sheet for sheet, row in rows if row is header)

    def cells(positions: Sequence[int]) -> Lines:
        with reading(path, "an xlsx workbook"):
            for line, row in islice(_sheet_rows(content, chosen, path), start, None):
                if not is_blank(row):
                    yield line, [row[i] if i < len(row) else "" for i in positions]

    return Sheet(path, header, start, cells)


def _workbook(content: bytes, *, computed: bool = False) -> Any:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=computed, keep_links=False
    )
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs declare a size that leaves rows out.
    return book


def _sheet_rows(content: bytes, sheet: Any, path: Source) -> Iterator[tuple[int, list[object]]]:
    @cache
    def results() -> Iterator[Any]:
        return enumerate(_workbook(content, computed=True)[sheet.title].iter_rows(), 1)

    for line, cells in enumerate(sheet.iter_rows(), 1):
        if line > limits.MAX_ROWS:
            raise limits.exceeded(path, limits.MAX_ROWS, "rows", "Split it.")
        if len(cells) > limits.MAX_COLUMNS:
            raise limits.exceeded(path, limits.MAX_COLUMNS, "columns", "Delete the unused ones.")
        if any(cell.data_type == "f" for cell in cells):
            # A formula without a result is a text that began with "=".
            computed = next(row for number, row in results() if number == line)
            cells = [
                cell if result.data_type == "e" or _never_computed(result) else result
                for cell, result in zip(cells, computed, strict=True)
            ]
        yield line, [_shown(cell) for cell in cells]


def _never_computed(result: Any) -> bool:
    return result.value is None and result.data_type == "n"


def _shown(cell: Any) -> object:
    """A cell as the spreadsheet shows it: 7 in the format 000 is 007."""
    if isinstance(cell.value, str):
        return _CONTROL_ESCAPE.sub(lambda code: chr(int(code[1], 16)), cell.value)
    if type(cell.value) is int and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def parquet_sheet(content: bytes, path: Source) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with reading(path, "a Parquet file"):
        file = pq.ParquetFile(pa.BufferReader(content))
        header = file.schema_arrow.names
        sizes = [file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups)]
    if file.metadata.num_rows > limits.MAX_ROWS:
        raise limits.exceeded(path, limits.MAX_ROWS, "rows", "Split it.")
    limits.check_unpacked(path, len(content), sum(sizes))

    def cells(positions: Sequence[int]) -> Lines:
        names = [header[i] for i in positions]
        with reading(path, "a Parquet file"):
            # At worst one value fills its row group, and every row of a batch repeats it.
            safe_rows = limits.unpacked_allowance(len(content)) // max([1, *sizes])
            rows = _parquet_rows(file, content, path, names, min(safe_rows, 1024))
            for number, row in enumerate(rows, 1):
                if not is_blank(list(row.values())):
                    yield number, [row[name] for name in names]

    return Sheet(path, header, 1, cells)


def _parquet_rows(
    file: Any, content: bytes, path: Source, names: Sequence[str], batch_rows: int
) -> Iterator[dict[str, object]]:
    """A list can repeat one long text for free, so it is measured before it is unpacked."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    leaves = [leaf.path for leaf in file.schema if leaf.max_repetition_level]
    file = pq.ParquetFile(pa.BufferReader(content), read_dictionary=leaves)
    for number in range(file.num_row_groups):
        group = file.metadata.row_group(number)
        counts = [group.column(i).num_values for i in range(group.num_columns)]
        limits.check_unpacked(path, len(content), 8 * (max(counts) - group.num_rows))
        for batch in file.iter_batches(batch_rows, [number], sorted({*names}), use_threads=False):
            limits.check_unpacked(path, len(content), sum(map(_repeated_bytes, batch.columns)))
            yield from batch.to_pylist()


def _repeated_bytes(array: Any, in_list: bool = False) -> int:
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_struct(array.type):
        return sum(_repeated_bytes(part, in_list) for part in array.flatten())
    if pa.types.is_nested(array.type):
        return _repeated_bytes(array.values, in_list=True)
    if in_list and pa.types.is_dictionary(array.type):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    return 0


#: What an object may say once, for all the rows of a list inside it.
_SHARED = ("model", "modelname", "modelid", "framing")
_DEEPEST_LIST = 3
_ROWS_SEEN = 20


def json_sheet(file: DataFile, columns: Columns) -> Sheet:
    path, values = file.path, file.values
    if file.is_one_object and (inner := _rows_within(file, columns)) is not None:
        if len(inner) > limits.MAX_ROWS:
            raise limits.exceeded(path, limits.MAX_ROWS, "rows", "Split it.")
        values = list(enumerate(inner, 1))
    rows = []
    keys: dict[str, None] = {}
    for line, value in values:
        if not isinstance(row := _as_row(value), dict):
            raise MissingColumnError(f"{path}, line {line}: a row is neither an object nor a text.")
        keys |= dict.fromkeys(row)
        if len(keys) > limits.MAX_COLUMNS:
            raise limits.exceeded(path, limits.MAX_COLUMNS, "keys", "Remove some.")
        if not is_blank(list(row.values())):
            rows.append((line, row))
    if not rows:
        raise MissingColumnError(f"{path} has no rows. Check that it was saved whole.")
    header = list(keys)

    def cells(positions: Sequence[int]) -> Lines:
        return ((line, [row.get(header[i]) for i in positions]) for line, row in rows)

    return Sheet(path, header, rows[0][0], cells)


def _rows_within(file: DataFile, columns: Columns) -> list[Any] | None:
    """None if the object is itself the only row."""
    whole, path = file.first, file.path
    parts, fits = list(whole.values()), columns.fitting([(None, list(whole))])
    if fits and file.is_named_as_lines:
        return None
    if all(map(_is_column, parts)) and len(set(map(len, parts))) == 1:
        return [{name: cells.get(n) for name, cells in whole.items()} for n in parts[0]]
    if fits and not _hold_a_table(parts, columns):
        return _zipped(whole, columns)
    lists = dict(_lists(whole))
    fitting = [name for name, items in lists.items() if _hold_a_table([items], columns)]
    is_keyed = len(parts) > 1 and len({type(part) for part in parts}) == 1
    if is_keyed and isinstance(parts[0], list | dict) and len(fitting) != 1:
        return list(_keyed(whole))
    if len(fitting) > 1:
        raise HarmtrackError(f"{path}: {listed(fitting)} each hold a table. Save one by itself.")
    if not lists:
        return list(_keyed(whole)) if len(parts) == 1 and isinstance(parts[0], dict) else None
    if not fitting and sum(map(_is_of_cells, lists.values())) > 1:
        return None  # and the error asks which
    name = fitting[0] if fitting else max(lists, key=lambda name: len(lists[name]))
    heads = [*_SHARED, *(plain_name(n.partition(".")[0]) for n in (columns.chosen or {}).values())]
    shared = {key: value for key, value in whole.items() if plain_name(key) in heads}
    return [shared | row if isinstance(row := _as_row(one), dict) else one for one in lists[name]]


def _zipped(whole: dict[str, Any], columns: Columns) -> list[Any] | None:
    """Lists of one length as columns. One list by itself may as well be a row's turns."""
    by_length: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for name, part in whole.items():
        if _is_of_cells(part):
            by_length[len(part)][name] = part
    for lists in columns.fitting([(lists, list(lists)) for lists in by_length.values()]):
        if len(lists) > 1 or columns.chosen:
            return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return None


def _is_of_cells(part: object) -> bool:
    return isinstance(part, list) and not any(isinstance(item, list | dict) for item in part)


def _as_row(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


def _hold_a_table(parts: Sequence[Any], columns: Columns) -> bool:
    """Whether one of these is a list of rows with the wanted columns."""
    for items in (part for part in parts if isinstance(part, list)):
        # Where there is a choice, a list of texts may as well be tags or turns.
        rows = [item for item in items[:_ROWS_SEEN] if isinstance(item, dict)]
        if columns.fitting([(None, list({key: None for row in rows for key in row}))]):
            return True
    return False


def _lists(whole: dict[str, Any], depth: int = 1) -> Iterator[tuple[str, list[Any]]]:
    for key, part in whole.items():
        if isinstance(part, list) and part:
            yield key, part
        elif isinstance(part, dict) and depth < _DEEPEST_LIST:
            if len(part) > 1 and all(isinstance(row, dict) for row in part.values()):
                yield key, list(_keyed(part))
            yield from ((f"{key}.{name}", items) for name, items in _lists(part, depth + 1))


def _keyed(whole: dict[str, Any]) -> Iterator[object]:
    for key, part in whole.items():
        for row in map(_as_row, part if isinstance(part, list) else [part]):
            yield {"key": key} | row if isinstance(row, dict) else row


def _is_column(part: object) -> bool:
    """As pandas writes one by default: each row's number, and its cell."""
    if not isinstance(part, dict) or not part:
        return False
    return all(key.isdigit() and not isinstance(cell, dict) for key, cell in part.items())
