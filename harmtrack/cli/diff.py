"""`harmtrack diff`."""

import argparse

import harmtrack
from harmtrack.cli.arguments import (
    TEXT,
    Commands,
    add_command,
    add_disclosure,
    add_framings,
    add_judge,
    call,
)
from harmtrack.cli.output import ExitCode, chosen_format, log_doubts, show, write


def register(commands: Commands) -> None:
    summary = "List every verdict that changed, with its request and both responses."
    parser = add_command(commands, "diff", _diff, summary, (*TEXT, "csv"))
    parser.add_argument("old", metavar="OLD", help="a stored evaluation, such as the released one")
    parser.add_argument("new", metavar="NEW", help="another, such as the candidate")
    add_judge(parser)
    add_framings(parser)
    add_disclosure(parser)


def _diff(args: argparse.Namespace) -> ExitCode:
    from harmtrack.reports.blocks import to_csv
    from harmtrack.reports.export import changes_table
    from harmtrack.reports.text.diff import blocks

    result, file_format = call(harmtrack.diff, args), chosen_format(args)
    if file_format == "csv":
        log_doubts(result.doubts)
        write(args, to_csv(changes_table(result)))
    else:
        show(args, result, blocks(result, whole=file_format == "md"), result.warnings)
    return ExitCode.DONE if result.compared else ExitCode.INCOMPLETE
