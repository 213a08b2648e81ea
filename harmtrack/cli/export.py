"""`harmtrack export`."""

import argparse
import sys

import harmtrack
from harmtrack.cli.arguments import Commands, add_command, add_judge, call
from harmtrack.cli.output import chosen_format, write
from harmtrack.errors import HarmtrackError


def register(commands: Commands) -> None:
    summary = "Write every response with its verdict."
    parser = add_command(commands, "export", _export, summary, ("csv", "jsonl", "parquet"))
    parser.add_argument("name", metavar="NAME", help="a stored evaluation, or a run's id")
    add_judge(parser)


def _export(args: argparse.Namespace) -> None:
    from harmtrack.reports.export import responses_file

    file_format = chosen_format(args)
    if file_format == "parquet" and args.output is None and sys.stdout.isatty():
        raise HarmtrackError("Parquet is not for a terminal. Add -o FILE.parquet.")
    write(args, responses_file(call(harmtrack.export_responses, args), file_format))
