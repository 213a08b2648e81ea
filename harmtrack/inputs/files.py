"""A user's file or DataFrame, as bytes, text and JSON values."""

import copy
import io
import json
import os
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeAlias

import pandas as pd
from charset_normalizer import from_bytes

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits
from harmtrack.inputs.limits import MAX_CONFIG_BYTES, exceeded

_UNICODE = ("utf_8", "utf_16", "utf_32")
_SAVE_AS_UTF8 = "Save it again as UTF-8 (in Excel: CSV UTF-8)"


class EncodingError(HarmtrackError):
    """The bytes are not text in the encoding that was named, or in any that could be found."""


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
        raise exceeded(path, limit, "bytes", "Check that it is the right file, or split it.")
    return bytes(content)


def check_encoding(name: str | None) -> None:
    try:
        "".encode("utf-8" if name is None else name)
    except (LookupError, ValueError):
        raise HarmtrackError(
            f"--encoding {name!r} is not known. Give a name such as utf-8, cp1252 or gb18030."
        ) from None


def decode(content: bytes, path: Path, encoding: str | None = None) -> str:
    """A table's text. Without `encoding` it is guessed, and a guess of a code page is a doubt."""
    if encoding:
        return _decoded(content, path, encoding)
    if not (guess := _encoding_of(content)):
        raise EncodingError(
            f"{path} is cut short, damaged or in an encoding that cannot be told. "
            f"{_SAVE_AS_UTF8}, or name its encoding with --encoding."
        )
    if not guess.startswith(_UNICODE):
        doubts.note(
            "encoding",
            f"{path.name} was read as {guess}, which is a guess. {_SAVE_AS_UTF8}, or name its "
            "encoding with --encoding.",
        )
    return _decoded(content, path, guess)


def config_text(path: Path) -> str:
    """A config has no flag for its encoding, and nowhere to keep a doubt, so it must be Unicode."""
    content = read_bytes(path, MAX_CONFIG_BYTES)
    if not (encoding := _encoding_of(content)).startswith(_UNICODE):
        raise EncodingError(f"{path} is not Unicode, or is cut short. Save it as UTF-8.")
    return _decoded(content, path, encoding)


def _encoding_of(content: bytes) -> str:
    """Empty if none fits."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        # UTF-8 that is sound up to its last character was cut there, whatever else would fit.
        if content[error.end :].isascii() and not content[: error.end - 1].isascii():
            return ""
    else:
        # The library takes some odd but valid UTF-8 for a code page. Text that starts with NULs
        # is UTF-16 or UTF-32.
        if b"\0" not in content[:4]:
            return "utf_8"
    guess = from_bytes(content).best()
    return guess.encoding if guess else ""


def _decoded(content: bytes, path: Path, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise EncodingError(
            f"{path} is cut short, damaged or not in {encoding} ({error}). Check --encoding."
        ) from None


@dataclass(frozen=True)
class HeldTable:
    """A DataFrame as JSON Lines, so that its first row is line 1."""

    content: bytes = field(repr=False)
    name = "dataframe.jsonl"
    suffix = ".jsonl"

    def __str__(self) -> str:
        return "the DataFrame"


Source: TypeAlias = Path | HeldTable
TableLike: TypeAlias = str | Path | pd.DataFrame


def source_of(table: TableLike | HeldTable) -> Source:
    if isinstance(table, str | os.PathLike | HeldTable):
        return table if isinstance(table, HeldTable) else Path(table).expanduser()
    if not isinstance(table, pd.DataFrame):
        raise HarmtrackError(f"A table is a path or a DataFrame, not a {type(table).__name__}.")
    named = [name for name in table.index.names if name and name not in table.columns]
    flat = table.reset_index(named) if named else table
    try:
        text = flat.to_json(
            orient="records",
            lines=True,
            date_format="iso",
            double_precision=15,
            default_handler=str,
        )
    except (ValueError, OverflowError) as error:
        raise HarmtrackError(f"The DataFrame cannot be read as a table: {error}") from error
    return HeldTable(text.encode())


def content_of(source: Source) -> bytes:
    if isinstance(source, HeldTable):
        return source.content
    return read_bytes(source, limits.MAX_FILE_BYTES)


_NOT_SPACE = re.compile(r"[^\s\ufeff]")


def json_values(text: str, path: Source) -> list[tuple[int, Any]]:
    """The items of a JSON list, or a series of JSON values, each with its line.

    `json` parses each value. This only steps between them, as `json` reports no value's place.
    An object that is all of the file may hold the rows, so it is not limited as a row is.
    """

    def after_space(position: int) -> int:
        return found.start() if (found := _NOT_SPACE.search(text, position)) else len(text)

    def invalid(fault: str, position: int) -> HarmtrackError:
        number = text.count("\n", 0, position) + 1
        return HarmtrackError(
            f"{path}, line {number}: not valid JSON ({fault}). Check that the file is whole."
        )

    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(value := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise HarmtrackError(f"{path}, line {line}: the key {key!r} appears twice. Remove one.")
        return value

    # Numbers keep their spelling, except that pandas writes the id 7 as 7.0 and null as NaN.
    decoder = json.JSONDecoder(
        object_pairs_hook=without_repeats,
        parse_int=str,
        parse_float=lambda number: number.removesuffix(".0"),
        parse_constant=lambda word: None if word == "NaN" else word,
    )
    most = limits.MAX_ROW_CHARACTERS
    is_list = text.startswith("[", after_space(0))
    at = after_space(after_space(0) + is_list)
    values: list[tuple[int, Any]] = []
    line, previous, window, offset = 1, 0, "", 0
    while not (text.startswith("]", at) if is_list else at == len(text)):
        line += text.count("\n", previous, at)
        # The decoder sees a window of the file, which bounds what one value can cost.
        if may_be_all := not is_list and not values:
            window = text
        elif window is text or not window or at - offset > most:
            window, offset = text[at : at + 2 * most], at
        try:
            value, end = decoder.raw_decode(window, at - offset)
        except RecursionError:
            raise invalid("nested too deeply", at) from None
        except json.JSONDecodeError as error:
            reached = len(window) if error.msg.startswith("Unterminated") else error.pos
            if offset + reached - at >= most and not may_be_all:
                raise limits.row_too_long(path, line) from error
            sound = text[at : offset + error.pos].rstrip()
            raise invalid(error.msg.removesuffix(" at").lower(), at + len(sound)) from error
        if offset + end - at > most and not (may_be_all and after_space(end) == len(text)):
            raise limits.row_too_long(path, line)
        if len(values) == limits.MAX_ROWS:
            raise limits.exceeded(path, limits.MAX_ROWS, "rows", "Split it.")
        values.append((line, value))
        previous, at = at, after_space(offset + end)
        if is_list and not text.startswith("]", at):
            if not text.startswith(",", at):
                raise invalid("expecting ',' or ']'", at)
            at = after_space(at + 1)
    if is_list and (at := after_space(at + 1)) < len(text):
        raise invalid("text after the end of the list", at)
    return values


_KIND = "an xlsx workbook or an Inspect log"
#: Python's zipfile reads this method only from 3.14.
_ZSTD = 93


@dataclass(frozen=True)
class Archive:
    path: Source
    file: zipfile.ZipFile
    size: int

    @classmethod
    def open(cls, content: bytes, path: Source) -> Self:
        with reading(path, _KIND):
            return cls(path, zipfile.ZipFile(io.BytesIO(content)), len(content))

    @property
    def names(self) -> list[str]:
        """One that occurs twice stands for its later member."""
        return list(dict.fromkeys(self.file.namelist()))

    def check_size(self) -> None:
        unpacked = sum(member.file_size for member in self.file.infolist())
        limits.check_unpacked(self.path, self.size, unpacked)

    def read(self, name: str) -> bytes:
        """No more than the member declares, which is what `check_size` saw."""
        member = self.file.getinfo(name)
        with reading(self.path, _KIND):
            if member.compress_type == _ZSTD:
                return self._zstd(member)
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(f"{name} has compression method {member.compress_type}")
            return self.file.open(member).read(member.file_size)

    def _zstd(self, member: zipfile.ZipInfo) -> bytes:
        import pyarrow as pa

        packed = copy.copy(member)
        packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
        del packed.CRC  # which is of the unpacked bytes
        stream = pa.CompressedInputStream(pa.BufferReader(self.file.open(packed).read()), "zstd")
        if zlib.crc32(content := stream.read(member.file_size)) != member.CRC:
            raise ValueError(f"{member.filename} fails its checksum")
        return content


@contextmanager
def reading(path: Source, kind: str) -> Iterator[None]:
    """The libraries raise almost any exception on a damaged file, and warn of its styling."""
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


_LOOKS_LIKE_JSON = re.compile(
    r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"(?:[^"\\\n]|\\.)*+"\s*[,\]]\s*(?:"|\Z)'
)
_OPENS_OBJECT = re.compile(r"[\s\ufeff]*\{")
_JSON_LINES = (".jsonl", ".ndjson")
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected workbook. Save it as plain xlsx or CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}


@dataclass(frozen=True)
class DataFile:
    """The content decides the format, as files are often misnamed."""

    path: Source
    #: What `--encoding` gave.
    encoding: str | None = None

    def __post_init__(self) -> None:
        check_encoding(self.encoding)

    @cached_property
    def content(self) -> bytes:
        content = content_of(self.path)
        for signature, what in _UNREADABLE.items():
            if content.startswith(signature):
                raise HarmtrackError(f"{self.path} is {what}.")
        return content

    @property
    def is_zip(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")

    @cached_property
    def archive(self) -> Archive:
        return Archive.open(self.content, self.path)

    @property
    def is_parquet(self) -> bool:
        return self.content.startswith(b"PAR1")

    @cached_property
    def text(self) -> str:
        return plain_line_ends(decode(self.content, Path(str(self.path)), self.encoding))

    @cached_property
    def is_json(self) -> bool:
        if self.is_zip or self.is_parquet:
            return False
        is_named = self.path.suffix.lower() in (".json", *_JSON_LINES)
        return is_named or bool(_LOOKS_LIKE_JSON.match(self.text))

    @cached_property
    def values(self) -> list[tuple[int, Any]]:
        """The items of a JSON list or the lines of JSON Lines; in another format, none.

        Each has its line, or its number if they share lines. Numbers are text.
        """
        values = json_values(self.text, self.path) if self.is_json else []
        if len({line for line, _ in values}) < len(values):
            return [(number, value) for number, (_, value) in enumerate(values, 1)]
        return values

    @property
    def is_one_object(self) -> bool:
        return len(self.values) == 1 and bool(_OPENS_OBJECT.match(self.text))

    @property
    def is_named_as_lines(self) -> bool:
        return self.path.suffix.lower() in _JSON_LINES

    @property
    def first(self) -> Any:
        """What a format is recognised by."""
        return self.values[0][1] if self.values else None


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
