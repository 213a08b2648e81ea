"""`harmtrack report`"""

import argparse
import sys
from pathlib import Path

import harmtrack
from harmtrack.cli.arguments import (
    Commands,
    add_command,
    add_disclosure,
    add_framings,
    add_judge,
    call,
)
from harmtrack.cli.output import chosen_format, write
from harmtrack.errors import HarmtrackError


def register(commands: Commands) -> None:
    summary = "Write a self-contained page, or a section for a model card."
    parser = add_command(commands, "report", _report, summary, ["html", "md"])
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help="evaluations; of two, the old one first"
    )
    add_judge(parser)
    add_framings(parser)
    add_disclosure(parser)
    parser.add_argument(
        "--with-responses",
        action="store_true",
        help="show the responses behind each flip and change; they may be harmful",
    )
    parser.add_argument(
        "--figures", type=Path, metavar="DIR", help="also save each figure as SVG and PNG"
    )


def _report(args: argparse.Namespace) -> None:
    args.format = chosen_format(args)
    if args.format == "html" and args.output is None and sys.stdout.isatty():
        raise HarmtrackError("The report is a web page. Name a file for it: -o report.html")
    write(args, call(harmtrack.report, args))
