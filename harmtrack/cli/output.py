"""Where a command's result goes, in which format, and with which exit code."""

import argparse
import logging
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from typing import TYPE_CHECKING

from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.text import CSV_FILE_ENCODING, visible

if TYPE_CHECKING:
    from harmtrack import Comparison
    from harmtrack.analysis.results import Summary
    from harmtrack.reports.blocks import Block

logger = logging.getLogger(__name__)

#: The most evaluations that a suggested command names.
_MOST_NAMED = 4
#: The file endings that imply a format, including some that no command writes.
_ENDINGS = {
    "table": (".txt",),
    "md": (".md", ".markdown"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "parquet": (".parquet",),
    "html": (".html", ".htm"),
    "junit": (".xml",),
    "other": (".tsv", ".xls", ".xlsx", ".pdf", ".png", ".svg", ".yaml", ".yml"),
}


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    ERROR = 2
    INCOMPLETE = 3


def chosen_format(args: argparse.Namespace) -> str:
    """The format that `--format` names, or else the one that the ending of `-o` implies."""
    suffix = args.output.suffix.lower() if args.output else ""
    implied = next((name for name, endings in _ENDINGS.items() if suffix in endings), None)
    chosen: str = args.format or implied or args.formats[0]
    if chosen not in args.formats:
        endings = ", ".join(_ENDINGS[name][0] for name in args.formats if name in _ENDINGS)
        raise HarmtrackError(
            f"-o: this command writes no {suffix}. End the name in {endings}, or give --format."
        )
    return chosen


def write(args: argparse.Namespace, content: str | bytes) -> None:
    """Send a rendering to `-o` or stdout, as UTF-8."""
    is_csv_file = args.output is not None and chosen_format(args) == "csv"
    encoding = CSV_FILE_ENCODING if is_csv_file else "utf-8"
    if args.output is None and isinstance(content, str) and sys.stdout.isatty():
        content = visible(content)
    data = content.encode(encoding) if isinstance(content, str) else content
    try:
        if args.output is None:
            _to_stdout(data)
        elif args.output.exists() and not args.output.is_file():  # a pipe or a device
            args.output.write_bytes(data)
        else:
            write_atomically(args.output.resolve(), data)
    except OSError as error:
        where = args.output or "all of the result to standard output"
        raise HarmtrackError(f"Cannot write {where}: {error.strerror}.") from error


def is_detailed(args: argparse.Namespace) -> bool:
    """Whether to show everything. Only a table on standard output is kept to one screen."""
    asked = (vars(args).get(name) for name in ("details", "with_system_prompt", "with_address"))
    return any(asked) or bool(args.output) or chosen_format(args) != "table"


def log_doubts(doubts: Sequence[Doubt]) -> None:
    """Send doubts to stderr, for an output format that has no place for them."""
    for doubt in doubts:
        logger.warning("%s", doubt)


def show(
    args: argparse.Namespace,
    result: object,
    blocks: "Sequence[Block]",
    warnings: Sequence[str] = (),
) -> None:
    """Write `result` as JSON, or its `blocks` as a table or Markdown.

    Readers of the Markdown do not see stderr, so the `warnings` are added after the first block.
    """
    from harmtrack.reports.blocks import Items, to_json, to_markdown, to_text

    match chosen_format(args):
        case "json":
            write(args, to_json(result))
        case "md":
            cautions = [Items("Warnings", warnings)] if warnings else []
            write(args, to_markdown([*blocks[:1], *cautions, *blocks[1:]]))
        case _:
            write(args, to_text(blocks))


def for_more(args: argparse.Namespace, stored: "Sequence[Summary]" = ()) -> "list[Block]":
    """Say how to see the details: by `compare`, if this command has just `stored` evaluations."""
    from harmtrack.reports.blocks import Command

    if is_detailed(args):
        return []
    if not stored or len(stored) > _MOST_NAMED:
        return ["For more, add --details."]
    words = ["harmtrack", "compare", *(summary.name for summary in stored), "--details"]
    words += ["--experiment", args.experiment] if args.experiment else []
    return ["For more:", Command(shlex.join(words))]


def show_comparison(
    args: argparse.Namespace, comparison: "Comparison", *, is_new: bool = True
) -> ExitCode:
    """Write a comparison, and return its exit code. `is_new` says that the command stored it."""
    from harmtrack.analysis.compare import warnings_of
    from harmtrack.reports.text.compare import blocks, brief

    shown = blocks(comparison) if is_detailed(args) else brief(comparison)
    shown += for_more(args, comparison.evaluations if is_new else ())
    show(args, comparison, shown, warnings_of(comparison))
    return ExitCode.DONE if comparison.complete else ExitCode.INCOMPLETE


def _to_stdout(data: bytes) -> None:
    rest = memoryview(data)
    try:
        sys.stdout.flush()
        while rest:  # An unbuffered stream may take only a part, and raise nothing.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError:
        with suppress(OSError):  # Otherwise Python flushes again on exit, and exits with 120.
            sys.stdout.close()
        raise
