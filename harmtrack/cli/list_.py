"""`harmtrack list`."""

import argparse

from harmtrack.cli.common import Commands, add_command, add_output, show


def register(commands: Commands) -> None:
    add_output(add_command(commands, "list", _list, "list the stored evaluations"))


def _list(args: argparse.Namespace) -> None:
    from harmtrack.reports.listing import blocks
    from harmtrack.workflows.listing import list_evaluations

    listing = list_evaluations()
    show(args, listing, blocks(listing))
