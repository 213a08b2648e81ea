"""A user's data, read and parsed once however many formats look at it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.archives import Archive
from harmtrack.inputs.encodings import check_encoding, decode
from harmtrack.inputs.json_values import json_values
from harmtrack.inputs.sources import Source, content_of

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
