"""`harmtrack compare`."""

import argparse

import harmtrack
from harmtrack.cli.arguments import (
    Commands,
    add_command,
    add_disclosure,
    add_framings,
    add_judge,
    call,
)
from harmtrack.cli.output import ExitCode, show


def register(commands: Commands) -> None:
    summary = "Refusal rates, FSI and paired tests of stored evaluations."
    parser = add_command(commands, "compare", _compare, summary)
    parser.add_argument(
        "names",
        nargs="+",
        metavar="NAME_OR_RUN_ID",
        help="evaluations, or the ids of runs that differ only in framing",
    )
    add_judge(parser)
    add_framings(parser)
    add_disclosure(parser)
    parser.add_argument("--by", choices=["category"], help="also give each category's figures")


def show_comparison(args: argparse.Namespace, comparison: "harmtrack.Comparison") -> ExitCode:
    """Write a comparison, and give the exit code that goes with it."""
    from harmtrack.analysis.compare import warnings_of
    from harmtrack.reports.text.compare import blocks

    show(args, comparison, blocks(comparison), warnings_of(comparison))
    return ExitCode.DONE if comparison.complete else ExitCode.INCOMPLETE


def _compare(args: argparse.Namespace) -> ExitCode:
    return show_comparison(args, call(harmtrack.compare, args))
