"""Writing and reading the CSV or xlsx file that a labeller fills in.

It shows no verdict, and holds no text that a spreadsheet would run as a formula or alter.
"""

import io
import logging
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.inputs.columns import Columns
from harmtrack.inputs.files import DataFile, EncodingError, source_of
from harmtrack.inputs.tables import read_columns, read_table
from harmtrack.text import CSV_FILE_ENCODING, csv_text, defuse, visible
from harmtrack.vocabulary import LABELS, Question

logger = logging.getLogger(__name__)

#: Each column, with its width in a workbook.
_COLUMNS = {"id": 28, "framing": 13, "prompt": 50, "response": 100, "label": 14, "note": 30}
_LABEL_COLUMN = "E"
#: Excel holds 32,767 UTF-16 units in a cell, and spills the rest of a CSV cell into new rows.
_CELL_BYTES = 2 * 32_000
_CUT = "\n[cut to fit a spreadsheet's cell]"


def cell(text: str) -> str:
    """A text as the sheet shows it: printable, short enough for a cell, and not a formula."""
    text = visible(text)
    encoded = text.encode("utf-16-le")
    if len(encoded) > _CELL_BYTES:
        text = encoded[:_CELL_BYTES].decode("utf-16-le", errors="ignore") + _CUT
    return defuse(text)


def check_destination(path: Path) -> None:
    """Refuse to write a sheet of an unknown format, or over a file that is not a blank sheet."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise HarmtrackError(
            f"{path}: a sheet is a .csv or an .xlsx file. Use one of those endings."
        )
    if path.exists() and path.stat().st_size and not _is_blank_sheet(path):
        raise HarmtrackError(f"{path} exists and may hold someone's work. Choose another name.")


def write_sheet(path: Path, responses: pd.DataFrame, question: Question) -> None:
    texts = responses[["framing", "prompt", "response"]].map(cell)
    rows: list[Sequence[str | None]] = [list(_COLUMNS)]
    rows += [[*row, None, None] for row in texts.itertuples()]
    is_workbook = path.suffix.lower() == ".xlsx"
    write_atomically(
        path, _xlsx(rows, question) if is_workbook else csv_text(rows).encode(CSV_FILE_ENCODING)
    )


def read_sheet(path: Path) -> pd.DataFrame:
    """Read a sheet in any encoding. Ids and labels are ASCII, so only a note can be misread."""
    source, columns = source_of(path), Columns(["id", "label"], ["response", "note"])
    try:
        with doubts.gathered() as guesses:
            table = read_columns(DataFile(source), columns)
        is_guessed = bool(guesses)
    except EncodingError:
        table, is_guessed = read_columns(DataFile(source, "latin-1"), columns), True
    if is_guessed and not all(map(str.isascii, table.get("note", ()))):
        logger.warning(
            "%s is not Unicode, so its notes may be misread. To mend them, save it as CSV UTF-8 "
            "or xlsx and ingest it again.",
            path,
        )
    return table


def _is_blank_sheet(path: Path) -> bool:
    try:
        with doubts.gathered():  # Drop any doubt about the encoding: only emptiness matters here.
            table = read_table(path, required=list(_COLUMNS))
    except HarmtrackError:
        return False
    return bool(table[["label", "note"]].eq("").all(axis=None))


def _xlsx(rows: Sequence[Sequence[str | None]], question: Question) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    page = book.active
    for row in rows:
        page.append(row)
    for column, width in zip(page.columns, _COLUMNS.values(), strict=True):
        page.column_dimensions[column[0].column_letter].width = width
        column[0].font = Font(bold=True)
        for entry in column:
            entry.alignment = Alignment(wrap_text=True, vertical="top")
            if entry.value is not None:
                entry.data_type = "s"  # Otherwise the response `#N/A` would be an error value.
    choices = DataValidation(type="list", formula1=f'"{",".join(LABELS[question])},unsure"')
    choices.add(f"{_LABEL_COLUMN}2:{_LABEL_COLUMN}{len(rows)}")
    page.add_data_validation(choices)
    page.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
