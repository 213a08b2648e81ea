"""What the commands share: exit codes, options, and where a result goes."""

import argparse
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from harmtrack.files import write_atomically

if TYPE_CHECKING:
    from harmtrack.reports.blocks import Block

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Handler = Callable[[argparse.Namespace], int | None]

_FORMAT_OF_SUFFIX = {"txt": "table", "htm": "html", "xml": "junit"}


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    ERROR = 2
    INCOMPLETE = 3


def add_command(
    commands: Commands, name: str, handler: Handler, summary: str
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.set_defaults(handler=handler)
    return parser


def add_output(
    parser: argparse.ArgumentParser, formats: Sequence[str] = ("table", "json", "md")
) -> None:
    parser.add_argument(
        "--format", choices=formats, help=f"default: by the ending of -o, else {formats[0]}"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: stdout")
    parser.set_defaults(formats=formats)


def chosen_format(args: argparse.Namespace) -> str:
    suffix = args.output.suffix[1:].lower() if args.output else ""
    implied = _FORMAT_OF_SUFFIX.get(suffix, suffix)
    return args.format or (implied if implied in args.formats else args.formats[0])


def write(args: argparse.Namespace, content: str | bytes) -> None:
    """Send a rendering to `-o` or stdout, as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    if args.output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif args.output.exists() and not args.output.is_file():  # a pipe or a device
        args.output.write_bytes(data)
    else:
        write_atomically(args.output.resolve(), data)


def show(args: argparse.Namespace, result: object, blocks: "Sequence[Block]") -> None:
    """Write `result` as JSON, or its `blocks` as a table or Markdown."""
    from harmtrack.reports.blocks import to_json, to_markdown, to_text

    match chosen_format(args):
        case "json":
            write(args, to_json(result))
        case "md":
            write(args, to_markdown(blocks))
        case _:
            write(args, to_text(blocks))


def comma_list(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(",") if word.strip())
