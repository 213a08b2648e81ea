"""A result as blocks, and its rendering as terminal text, Markdown, CSV or JSON.

All text is taken literally: nothing in a name or a response becomes markup or a formula.
"""

import dataclasses
import json
import math
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath
from typing import Any, NamedTuple

from harmtrack.text import csv_text, defuse, visible

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_MARKDOWN = re.compile(r"[\\`*|<>&~$]|\](?=[(\[:])|(?<![^\W_])_|_(?![^\W_])|^[#+]|^-(?= )")


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str | None = None

    @classmethod
    def of(cls, columns: Mapping[str, Sequence[object]], title: str | None = None) -> "Table":
        return cls(list(columns), list(zip(*columns.values(), strict=True)), title)


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Code:
    """A command to copy. It is never wrapped, and only its first line is indented."""

    text: str


@dataclass(frozen=True)
class Items:
    title: str
    items: Sequence[str]


class Quote(NamedTuple):
    label: str
    remark: str
    text: str


@dataclass(frozen=True)
class Quotes:
    """Other people's text, such as a request and its responses."""

    title: str
    quotes: Sequence[Quote]


class Link(NamedTuple):
    text: str
    #: One that harmtrack made, and never a user's.
    address: str
    remark: str = ""


@dataclass(frozen=True)
class Links:
    title: str
    links: Sequence[Link]


#: A string is a paragraph.
Block = str | Table | Heading | Code | Items | Quotes | Link | Links


def to_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_text_block, blocks)) + "\n"


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown_block, blocks)) + "\n"


def to_csv(table: Table) -> str:
    rows = [table.columns, *table.rows]
    return csv_text([defuse(c) if isinstance(c, str) else c for c in row] for row in rows)


def to_json(result: object) -> str:
    return json.dumps(plain(result), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def plain(value: Any) -> Any:
    """Dataclasses, arrays and the like as JSON values. NaN becomes null."""
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return str(value) if isinstance(value, PurePath) else value


def unlinked(block: Link | Links) -> str | Items:
    """For a rendering that has no links."""
    if isinstance(block, Link):
        return " ".join(block)
    return Items(block.title, [" ".join(link) for link in block.links])


def _line(value: object) -> str:
    return "" if value is None else _CONTROL.sub(" ", str(value))


def _text_block(block: Block) -> str:
    match block:
        case Table():
            return _text_table(block)
        case Heading(text):
            return f"{_line(text)}\n{'=' * len(text)}"
        case Code(text):
            return f"  {visible(text)}"
        case Items(title, items):
            return "\n".join([_line(title), *(_wrap(item, "- ") for item in items)])
        case Quotes(title, quotes):
            return "\n".join([_line(title), *map(_text_quote, quotes)])
        case Link() | Links():
            return _text_block(unlinked(block))
        case _:
            return _wrap(block)


def _text_quote(quote: Quote) -> str:
    parts = [part for part in (quote.remark, quote.text) if part.strip()]
    labels = [f"  {label:9}" for label in (quote.label, "")]
    return "\n".join(map(_wrap, parts, labels))


def _wrap(paragraph: str, label: str = "") -> str:
    return textwrap.fill(
        _line(paragraph),
        99,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _markdown_block(block: Block) -> str:
    match block:
        case Table():
            return _markdown_table(block)
        case Heading(text):
            return f"## {_markdown(text)}"
        case Code(text):
            return _fenced(text)
        case Items(title, items):
            return "\n".join([_bold(title), "", *(f"- {_markdown(item)}" for item in items)])
        case Quotes(title, quotes):
            return "\n\n".join([_bold(title), *map(_markdown_quote, quotes)])
        case Links(title, links):
            return "\n".join([_bold(title), "", *(f"- {_markdown_link(one)}" for one in links)])
        case Link():
            return _markdown_link(block)
        case _:
            return _markdown(block)


def _markdown_link(link: Link) -> str:
    text = re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", _line(link.text))
    return f"[{text}]({link.address}) {_markdown(link.remark)}".rstrip()


def _markdown_quote(quote: Quote) -> str:
    caption = _markdown(f"{quote.label}: {quote.remark}".strip())
    return f"{caption}\n\n{_fenced(quote.text)}" if quote.text else caption


def _fenced(text: str) -> str:
    """Within a fence, not even an address or an @name becomes a link."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{visible(text)}\n{fence}"


def _bold(text: str) -> str:
    return f"**{_markdown(text)}**"


def _markdown(value: object) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _line(value))


def _text_table(table: Table) -> str:
    from rich.cells import cell_len, set_cell_size

    rows = [[_line(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]
    return "\n".join([_line(table.title), *lines] if table.title else lines)


def _markdown_table(table: Table) -> str:
    rows = [[_markdown(cell) for cell in row] for row in (table.columns, *table.rows)]
    rows.insert(1, ["---"] * len(table.columns))
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([_bold(table.title), "", *lines] if table.title else lines)
