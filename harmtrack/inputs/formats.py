"""Finding the header and the rows of a CSV, TSV, xlsx, Parquet or JSON file."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits
from harmtrack.inputs.columns import (
    CellStream,
    Columns,
    MissingColumnError,
    RawTable,
    is_blank,
    plain_name,
    quoted_names,
)
from harmtrack.inputs.files import JSON_LINES, DataFile, reading

_LINE = re.compile(r".*\n|.+")
_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w\n"])', re.IGNORECASE)
_NO_SEPARATOR = "\uffff"
_QUOTING = 'Put a cell that holds a separator or line break in "…", and double any " inside it.'
#: Excel writes a control character as its code, such as `_x000D_`.
_CONTROL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
#: A JSON object may give these keys once, for all the rows of a list inside it.
_SHARED_KEYS = ["model", "modelname", "modelid", "framing"]
_SHARED_KEYS += ["temperature", "maxtokens", "maxnewtokens", "seed", "systemprompt"]
_DEEPEST_LIST = 3
_ROWS_SEEN = 20


def raw_table(file: DataFile, columns: Columns) -> RawTable:
    """The table in a file. `columns` helps to tell its header from a title, or from other data."""
    if file.is_zip:
        return _xlsx(file, columns)
    if file.is_parquet:
        return _parquet(file)
    return _json(file, columns) if file.is_json else _delimited(file, columns)


def _header(
    top: Iterable[tuple[int, Sequence[object]]], file: DataFile, columns: Columns
) -> tuple[int, list[str]]:
    """The line number and cells of the row that looks most like a header; in a tie, the first."""
    if not (filled := [(line, row) for line, row in top if not is_blank(row)]):
        needed = quoted_names(columns.required or columns.optional)
        raise MissingColumnError(f"{file.path} is empty. It needs a header that names {needed}.")
    line, row = max(filled, key=lambda numbered: columns.score(numbered[1]))
    return line, ["" if cell is None else str(cell) for cell in row]


def _delimited(file: DataFile, columns: Columns) -> RawTable:
    top = list(islice(_lines(file), limits.MAX_TITLE_ROWS + 1))
    declared = _EXCEL_SEPARATOR.match(file.text)
    # Raise the csv module's limit on a cell's length. It is process-wide, so never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_CHARACTERS))
    headers = {
        separator: _header(_split_each(top, separator, file), file, columns)
        for separator in (declared[1] if declared else ",\t;|")
    }
    separator = max(headers, key=lambda s: (columns.score(headers[s][1]), len(headers[s][1])))
    start, header = headers[separator]
    named = max(i for i, name in enumerate(header) if name.strip()) + 1

    def cells(positions: Sequence[int]) -> CellStream:
        reader = csv.reader(
            islice(_lines(file), start, None),
            # In a table of one column, a comma is part of the text.
            delimiter=separator if len(header) > 1 else _NO_SEPARATOR,
            skipinitialspace=top[start - 1].count(f"{separator} ") == len(header) - 1 > 0,
            strict=True,
        )
        line = start + 1
        try:
            for count, row in enumerate(reader, 1):
                limits.check_rows(file.path, count)
                # Files that were joined end to end repeat their header.
                if not is_blank(row) and [row[0].lstrip("\ufeff"), *row[1:]] != header:
                    if len(row) < named or not is_blank(row[len(header) :]):
                        raise HarmtrackError(
                            f"{file.cite(line)}: {len(row)} cell(s), but the header has {named}. "
                            f"Check that the file is whole. {_QUOTING}"
                        )
                    yield line, [row[i] if i < len(row) else "" for i in positions]
                line = start + reader.line_num + 1
        except csv.Error as error:
            raise HarmtrackError(
                f"{file.cite(line)}: a quoted cell is not closed, or text follows its closing "
                f"quote. Check that the file is whole. {_QUOTING}"
            ) from error

    return RawTable(file, header, cells, start)


def _lines(file: DataFile) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(file.text), 1):
        if line.end() - line.start() > limits.MAX_ROW_CHARACTERS:
            raise limits.row_too_long(file.cite(number))
        yield line[0]


def _split_each(lines: list[str], separator: str, file: DataFile) -> CellStream:
    """Split each line by itself, so that a stray quote in a title cannot swallow the header."""
    for number, line in enumerate(lines, 1):
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if number == 1:
            limits.check_columns(file.path, len(row))
        if len(row) <= limits.MAX_COLUMNS:  # A wider line may be part of a cell of several lines.
            yield number, row


def _xlsx(file: DataFile, columns: Columns) -> RawTable:
    file.archive()  # This refuses a workbook that unpacks to too much.
    with reading(file.path, "an xlsx workbook"):
        tops = {
            sheet: list(islice(_sheet_rows(file, sheet), limits.MAX_TITLE_ROWS + 1))
            for sheet in _workbook(file).worksheets
            if sheet.sheet_state == "visible"
        }
    filled = {sheet: top for sheet, top in tops.items() if not all(is_blank(r) for _, r in top)}
    if not filled:
        raise MissingColumnError(f"{file.path} has no rows. Check that it was saved whole.")
    headers = {sheet: _header(top, file, columns) for sheet, top in filled.items()}
    fitting = [sheet for sheet, (_, header) in headers.items() if columns.fit(header)]
    if len(fitting) > 1:
        raise HarmtrackError(
            f"{file.path}: the sheets {fitting[0].title!r} and {fitting[1].title!r} both hold a "
            "table. Hide or delete all but one."
        )
    chosen = max(fitting or headers, key=lambda sheet: columns.score(headers[sheet][1]))
    start, header = headers[chosen]

    def cells(positions: Sequence[int]) -> CellStream:
        with reading(file.path, "an xlsx workbook"):
            for line, row in islice(_sheet_rows(file, chosen), start, None):
                if not is_blank(row):
                    yield line, [row[i] if i < len(row) else "" for i in positions]

    return RawTable(file, header, cells, start)


def _workbook(file: DataFile, *, computed: bool = False) -> Any:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(file.content), read_only=True, data_only=computed, keep_links=False
    )
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs declare a size that leaves rows out.
    return book


def _sheet_rows(file: DataFile, sheet: Any) -> CellStream:
    @cache
    def computed_rows() -> Iterator[Any]:
        return enumerate(_workbook(file, computed=True)[sheet.title].iter_rows(), 1)

    for line, cells in enumerate(sheet.iter_rows(), 1):
        limits.check_rows(file.path, line)
        limits.check_columns(file.path, len(cells))
        if any(cell.data_type == "f" for cell in cells):
            results = next(row for number, row in computed_rows() if number == line)
            cells = list(map(_result_or_text, cells, results))
        yield line, list(map(_as_shown, cells))


def _result_or_text(cell: Any, result: Any) -> Any:
    """A formula's result. If it failed or was never computed, the cell's own text, with its "="."""
    is_text = result.data_type == "e" or (result.value is None and result.data_type == "n")
    return cell if is_text else result


def _as_shown(cell: Any) -> object:
    """A cell as the spreadsheet shows it: 7 in the format 000 is 007."""
    if isinstance(cell.value, str):
        return _CONTROL_ESCAPE.sub(lambda code: chr(int(code[1], 16)), cell.value)
    if type(cell.value) is int and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def _parquet(file: DataFile) -> RawTable:
    """Read Parquet, checking sizes before unpacking, since a small file can repeat a long text."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    path, packed = file.path, len(file.content)
    with reading(path, "a Parquet file"):
        schema = pq.ParquetFile(pa.BufferReader(file.content)).schema
        in_lists = [leaf.path for leaf in schema if leaf.max_repetition_level]
        parquet = pq.ParquetFile(pa.BufferReader(file.content), read_dictionary=in_lists)
        header = parquet.schema_arrow.names
        groups = list(map(parquet.metadata.row_group, range(parquet.num_row_groups)))
    sizes = [group.total_byte_size for group in groups]
    limits.check_rows(path, parquet.metadata.num_rows)
    limits.check_unpacked(path, packed, sum(sizes))
    # At worst one value fills its row group, and every row of a batch repeats it.
    batch_rows = min(limits.unpacked_allowance(packed) // max([1, *sizes]), 1024)

    def rows(names: list[str]) -> Iterator[dict[str, object]]:
        for number, group in enumerate(groups):
            counts = [group.column(i).num_values for i in range(group.num_columns)]
            limits.check_unpacked(path, packed, 8 * (max(counts) - group.num_rows))
            for batch in parquet.iter_batches(batch_rows, [number], names, use_threads=False):
                limits.check_unpacked(path, packed, sum(map(_bytes_in_lists, batch.columns)))
                yield from batch.to_pylist()

    def cells(positions: Sequence[int]) -> CellStream:
        names = [header[i] for i in positions]
        with reading(path, "a Parquet file"):
            for number, row in enumerate(rows(sorted(set(names))), 1):
                if not is_blank(list(row.values())):
                    yield number, [row[name] for name in names]

    return RawTable(file, header, cells)


def _bytes_in_lists(array: Any, in_list: bool = False) -> int:
    """The size that the texts inside an Arrow array's lists will have once they are unpacked."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_struct(array.type):
        return sum(_bytes_in_lists(part, in_list) for part in array.flatten())
    if pa.types.is_nested(array.type):
        return _bytes_in_lists(array.values, in_list=True)
    if in_list and pa.types.is_dictionary(array.type):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    return 0


def _json(file: DataFile, columns: Columns) -> RawTable:
    records = _rows_within(file, columns) if file.is_one_object else file.records
    limits.check_rows(file.path, len(records))
    rows = []
    keys: dict[str, None] = {}
    for number, row in enumerate(map(_as_row, records), 1):
        if not isinstance(row, dict):
            raise MissingColumnError(f"{file.cite(number)}: a row is neither an object nor a text.")
        keys |= dict.fromkeys(row)
        limits.check_columns(file.path, len(keys))
        if not is_blank(list(row.values())):
            rows.append((number, row))
    if not rows:
        raise MissingColumnError(f"{file.path} has no rows. Check that it was saved whole.")
    header = list(keys)

    def cells(positions: Sequence[int]) -> CellStream:
        return ((number, [row.get(header[i]) for i in positions]) for number, row in rows)

    return RawTable(file, header, cells)


def _rows_within(file: DataFile, columns: Columns) -> list[Any]:
    """The rows of a file that is one JSON object. If it holds none, it is itself the only row."""
    whole = file.first
    parts, fits = list(whole.values()), columns.fit(list(whole))
    if fits and file.path.suffix.lower() in JSON_LINES:
        return [whole]
    if all(map(_is_pandas_column, parts)) and len(set(map(len, parts))) == 1:
        return [{name: cells.get(n) for name, cells in whole.items()} for n in parts[0]]
    if fits and not any(_is_table(part, columns) for part in parts):
        return _zipped(whole, columns) or [whole]
    lists = dict(_lists(whole))
    tables = [name for name, items in lists.items() if _is_table(items, columns)]
    are_alike = len(parts) > 1 and len(set(map(type, parts))) == 1
    if are_alike and isinstance(parts[0], list | dict) and len(tables) != 1:
        return _keyed(whole)
    if len(tables) > 1:
        names = quoted_names(tables)
        raise HarmtrackError(f"{file.path}: {names} each hold a table. Save one by itself.")
    if not lists:
        return _keyed(whole) if len(parts) == 1 and isinstance(parts[0], dict) else [whole]
    if not tables and sum(map(_is_flat_list, lists.values())) > 1:
        return [whole]  # The error about the missing column then asks which list is meant.
    rows = lists[tables[0]] if tables else max(lists.values(), key=len)
    chosen = [plain_name(name.partition(".")[0]) for name in (columns.chosen or {}).values()]
    shared = {key: cell for key, cell in whole.items() if plain_name(key) in _SHARED_KEYS + chosen}
    return [shared | row if isinstance(row, dict) else row for row in map(_as_row, rows)]


def _zipped(whole: dict[str, Any], columns: Columns) -> list[Any]:
    """Zip an object's lists of equal length into rows.

    A single list is used only with `--column`, since it could also be the turns of one row.
    """
    by_length: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for name, part in whole.items():
        if _is_flat_list(part):
            by_length[len(part)][name] = part
    for lists in by_length.values():
        if columns.fit(list(lists)) and (len(lists) > 1 or columns.chosen):
            return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return []


def _lists(whole: dict[str, Any], depth: int = 1) -> Iterator[tuple[str, list[Any]]]:
    """Each list inside an object, with its dotted name. An object of objects counts as a list."""
    for key, part in whole.items():
        if isinstance(part, list) and part:
            yield key, part
        elif isinstance(part, dict) and depth < _DEEPEST_LIST:
            if len(part) > 1 and all(isinstance(row, dict) for row in part.values()):
                yield key, _keyed(part)
            yield from ((f"{key}.{name}", items) for name, items in _lists(part, depth + 1))


def _keyed(whole: dict[str, Any]) -> list[Any]:
    """The rows of an object that maps each key to a row or a list of rows."""
    return [
        {"key": key} | row if isinstance(row, dict) else row
        for key, part in whole.items()
        for row in map(_as_row, part if isinstance(part, list) else [part])
    ]


def _as_row(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


def _is_table(part: object, columns: Columns) -> bool:
    """Whether this is a list of objects that have the required fields."""
    rows = part[:_ROWS_SEEN] if isinstance(part, list) else []
    return columns.fit(list({key: None for row in rows if isinstance(row, dict) for key in row}))


def _is_flat_list(part: object) -> bool:
    return isinstance(part, list) and not any(isinstance(item, list | dict) for item in part)


def _is_pandas_column(part: object) -> bool:
    """Whether this maps row numbers to cells, which is how pandas writes a column by default."""
    if not isinstance(part, dict) or not part:
        return False
    return all(key.isdigit() and not isinstance(cell, dict) for key, cell in part.items())
