"""Untrusted text, made safe for a terminal, a database and a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

#: Without the byte-order mark, Excel reads UTF-8 as a local code page.
CSV_FILE_ENCODING = "utf-8-sig"

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r\n]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def visible(text: str) -> str:
    """Spell out control characters, so that they can neither steer a terminal nor hide text."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def storable(text: str) -> str:
    """Drop NULs and replace halves of surrogate pairs, which Parquet and SQL cannot hold."""
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text.replace("\0", "")


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. `restore` undoes it exactly."""
    return f"'{text}" if _FORMULA.match(text) else text


def restore(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. All text is quoted, or a spreadsheet splitting at `;` could find a formula."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue()
