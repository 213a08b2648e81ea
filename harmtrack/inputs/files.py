"""A user's file or DataFrame, read as bytes, as text, as JSON or as a zip archive."""

import io
import json
import os
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from charset_normalizer import from_bytes

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits

_UNICODE = ("utf_8", "utf_16", "utf_32")
_NAME_ENCODING = (
    "Save it again as UTF-8 (in Excel: CSV UTF-8), or name its encoding with --encoding."
)
_NOT_SPACE = re.compile(r"[^\s\ufeff]")
#: The start of an object, of a list of objects, or of a list of texts.
_LOOKS_LIKE_JSON = re.compile(
    r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"(?:[^"\\\n]|\\.)*+"\s*[,\]]\s*(?:"|\Z)'
)
_OPENS_OBJECT = re.compile(r"[\s\ufeff]*\{")
JSON_LINES = (".jsonl", ".ndjson")
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected workbook. Save it as plain xlsx or CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}


class EncodingError(HarmtrackError):
    """The bytes are not text in the encoding that was named, or in any that could be found."""


@dataclass(frozen=True)
class HeldTable:
    """A DataFrame written out as JSON Lines, so that it is read just as a file is."""

    content: bytes = field(repr=False)
    name = "dataframe.jsonl"
    suffix = ".jsonl"

    def __str__(self) -> str:
        return "the DataFrame"


TableLike: TypeAlias = str | Path | pd.DataFrame
TableSource: TypeAlias = Path | HeldTable


def source_of(table: TableLike | HeldTable) -> TableSource:
    if isinstance(table, str | os.PathLike | HeldTable):
        return table if isinstance(table, HeldTable) else Path(table).expanduser()
    if not isinstance(table, pd.DataFrame):
        raise HarmtrackError(f"A table is a path or a DataFrame, not a {type(table).__name__}.")
    named = [name for name in table.index.names if name and name not in table.columns]
    flat = table.reset_index(named) if named else table
    exactly = {"date_format": "iso", "double_precision": 15, "default_handler": str}
    try:
        return HeldTable(flat.to_json(orient="records", lines=True, **exactly).encode())
    except (ValueError, OverflowError) as error:
        raise HarmtrackError(f"The DataFrame cannot be read as a table: {error}") from error


@dataclass(frozen=True)
class DataFile:
    """A table or a log. Its content decides its format, since files are often misnamed."""

    path: TableSource
    #: The encoding that `--encoding` named.
    encoding: str | None = None

    def __post_init__(self) -> None:
        check_encoding(self.encoding)

    @cached_property
    def content(self) -> bytes:
        if isinstance(self.path, HeldTable):
            return self.path.content
        content = read_bytes(self.path, limits.MAX_FILE_BYTES)
        for signature, what in _UNREADABLE.items():
            if content.startswith(signature):
                raise HarmtrackError(f"{self.path} is {what}.")
        return content

    @property
    def is_zip(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")

    @property
    def is_parquet(self) -> bool:
        return self.content.startswith(b"PAR1")

    @cached_property
    def is_json(self) -> bool:
        if self.is_zip or self.is_parquet:
            return False
        is_named = self.path.suffix.lower() in (".json", *JSON_LINES)
        return is_named or bool(_LOOKS_LIKE_JSON.match(self.text))

    @property
    def is_one_object(self) -> bool:
        return len(self.records) == 1 and bool(_OPENS_OBJECT.match(self.text))

    @property
    def unit(self) -> str:
        """What a row's number counts: "line" in CSV and xlsx, and "record" in other formats."""
        has_records = self.is_json or self.is_parquet or self.path.suffix == ".eval"
        return "record" if has_records else "line"

    def cite(self, row: int) -> str:
        return f"{self.path}, {self.unit} {row}"

    @cached_property
    def text(self) -> str:
        return plain_line_ends(table_text(self.content, Path(str(self.path)), self.encoding))

    @cached_property
    def records(self) -> list[Any]:
        """The items of a JSON list or the values of JSON Lines, with numbers as text.

        A file that is one JSON object has one record, and a file that is not JSON has none.
        """
        return _json_records(self.text, self.path) if self.is_json else []

    @property
    def first(self) -> Any:
        """The first record, by which a tool's log is recognised."""
        return self.records[0] if self.records else None

    def archive(self) -> zipfile.ZipFile:
        """The file as a zip archive, provided that it unpacks to no more than the limit."""
        with reading(self.path, "an xlsx workbook or an Inspect log"):
            archive = zipfile.ZipFile(io.BytesIO(self.content))
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_unpacked(self.path, len(self.content), unpacked)
        return archive


@contextmanager
def reading(path: TableSource, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into one error, and hide its warnings."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except (HarmtrackError, MemoryError):
        raise
    except Exception as error:
        raise HarmtrackError(
            f"{path} cannot be read as {kind} ({error}). "
            "It is cut short, damaged or of another kind: save it again."
        ) from error


def read_bytes(path: Path, limit: int) -> bytes:
    content = bytearray()
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            # A pipe has no size until it has been read.
            while size <= limit and (chunk := file.read(2**20)):
                content += chunk
                size = max(size, len(content))
    except OSError as error:
        raise HarmtrackError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if size > limit:
        raise limits.exceeded(path, limit, "bytes", "Check that it is the right file, or split it.")
    return bytes(content)


def check_encoding(name: str | None) -> None:
    try:
        "".encode("utf-8" if name is None else name)
    except (LookupError, ValueError):
        raise HarmtrackError(
            f"--encoding {name!r} is not known. Give a name such as utf-8, cp1252 or gb18030."
        ) from None


def table_text(content: bytes, path: Path, encoding: str | None = None) -> str:
    """Decode a table. If `encoding` is None, guess it, and note a doubt unless it is Unicode."""
    if not (used := encoding or _guess_encoding(content)):
        raise EncodingError(
            f"{path} is cut short, damaged or in an encoding that cannot be told. {_NAME_ENCODING}"
        )
    if not encoding and not used.startswith(_UNICODE):
        guessed = f"{path.name} was read as {used}, which is a guess."
        doubts.note("encoding", f"{guessed} {_NAME_ENCODING}")
    try:
        return content.decode(used).removeprefix("\ufeff")
    except UnicodeError as error:
        raise EncodingError(
            f"{path} is cut short, damaged or not in {used} ({error}). Check --encoding."
        ) from None


def config_text(path: Path) -> str:
    """Decode a config. It must be Unicode, since no flag names its encoding."""
    content = read_bytes(path, limits.MAX_CONFIG_BYTES)
    if not (encoding := _guess_encoding(content)).startswith(_UNICODE):
        raise EncodingError(f"{path} is not Unicode, or is cut short. Save it as UTF-8.")
    return table_text(content, path, encoding)


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _guess_encoding(content: bytes) -> str:
    """The name of the likeliest encoding, or "" if none fits."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        # UTF-8 that fails only at its last non-ASCII character is damaged, not in a code page.
        if content[error.end :].isascii() and not content[: error.end - 1].isascii():
            return ""
    else:
        # charset_normalizer mistakes some valid UTF-8 for a code page. So it sees valid UTF-8 only
        # if the first bytes include a NUL, as in UTF-16 and UTF-32.
        if b"\0" not in content[:4]:
            return "utf_8"
    guess = from_bytes(content).best()
    return guess.encoding if guess else ""


def _json_records(text: str, path: TableSource) -> list[Any]:
    # Numbers stay as text. But 7.0 becomes 7 and NaN becomes null, to undo what pandas writes.
    decoder = json.JSONDecoder(
        object_pairs_hook=_without_repeats,
        parse_int=str,
        parse_float=lambda number: number.removesuffix(".0"),
        parse_constant=lambda word: None if word == "NaN" else word,
    )
    values: list[Any] = []
    end = 0
    while start := _NOT_SPACE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            fault = "nested too deeply" if isinstance(error, RecursionError) else error
            where = f"{path}, record {len(values) + 1}" if values else path
            fix = "Check that the file is whole."
            raise HarmtrackError(f"{where}: not valid JSON ({fault}). {fix}") from None
        values.append(value)
        # A value that is the whole file may hold all the rows, so it may be of any length.
        is_long = end - start.start() > limits.MAX_ROW_CHARACTERS
        if is_long and (len(values) > 1 or _NOT_SPACE.search(text, end)):
            raise limits.row_too_long(f"{path}, record {len(values)}")
        limits.check_rows(path, len(values))
    records = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    limits.check_rows(path, len(records))
    return records


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(value := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} appears twice in one object")
    return value
