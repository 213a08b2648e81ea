"""A result as blocks, and its rendering as terminal text, Markdown, HTML, CSV or JSON.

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
#: The characters that could be read as Markdown, within a line or at either end of it.
_MARKDOWN = re.compile(r"[\\`*|<>&~$]|\](?=[(\[:])|(?<![^\W_])_|_(?![^\W_])|^[#+]|^-(?![^ -])|#$")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")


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
class Command:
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
    #: It is not escaped, so it must be an address that harmtrack made and never a user's.
    address: str
    remark: str = ""


@dataclass(frozen=True)
class Links:
    title: str
    links: Sequence[Link]


#: A string is a paragraph.
Block = str | Table | Heading | Command | Items | Quotes | Link | Links


def bullets(title: str, items: Sequence[object]) -> list[Items]:
    """A titled list, or no block at all if there are no items."""
    return [Items(title, list(map(str, items)))] if items else []


def to_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_text_block, blocks)) + "\n"


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown_block, blocks)) + "\n"


def to_html(blocks: Iterable[Block]) -> str:
    """Render the blocks' Markdown as HTML. Raw HTML, links and images are disabled for safety."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["emphasis", "escape", "fence", "heading", "list", "table"])
    return parser.render(to_markdown(blocks))


def to_csv(table: Table) -> str:
    rows = [table.columns, *table.rows]
    return csv_text([defuse(c) if isinstance(c, str) else c for c in row] for row in rows)


def to_json(result: object) -> str:
    return json.dumps(json_value(result), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def json_value(value: Any) -> Any:
    """Convert dataclasses, arrays and the like to JSON values. NaN becomes null."""
    if dataclasses.is_dataclass(value):
        return {f.name: json_value(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(item) for item in value]
    if hasattr(value, "tolist"):
        return json_value(value.tolist())
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return str(value) if isinstance(value, PurePath) else value


def _line(value: object) -> str:
    return "" if value is None else _CONTROL.sub(" ", str(value))


def _text_block(block: Block) -> str:
    match block:
        case Table():
            return _text_table(block)
        case Heading(text):
            return f"{_line(text)}\n{'=' * len(text)}"
        case Command(text):
            return f"  {visible(text)}"
        case Items(title, items):
            return "\n".join([_line(title), *(_wrap(item, "- ") for item in items)])
        case Quotes(title, quotes):
            return "\n".join([_line(title), *map(_text_quote, quotes)])
        case Link():
            return _wrap(" ".join(block))
        case Links(title, links):
            return _text_block(Items(title, [" ".join(link) for link in links]))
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
        case Command(text):
            return _fenced(text)
        case Items(title, items):
            return "\n".join([_bold(title), "", *(f"- {_markdown(item)}" for item in items)])
        case Quotes(title, quotes):
            return "\n\n".join([_bold(title), *map(_markdown_quote, quotes)])
        case Links(title, links):
            return "\n".join([_bold(title), "", *(f"- {_markdown_link(link)}" for link in links)])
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
    """Put text in a code fence, where not even a URL or an @name becomes a link."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{visible(text)}\n{fence}"


def _bold(text: str) -> str:
    return f"**{_markdown(text)}**"


def _markdown(value: object) -> str:
    return _LIST_NUMBER.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", _line(value).strip()))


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
