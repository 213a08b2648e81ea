"""`harmtrack list`."""

import argparse

import harmtrack
from harmtrack.cli.arguments import Commands, add_command
from harmtrack.cli.output import show


def register(commands: Commands) -> None:
    add_command(commands, "list", _list, "List the stored evaluations.")


def _list(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.housekeeping import listing_blocks

    listing = harmtrack.list_evaluations(experiment=args.experiment)
    show(args, listing, listing_blocks(listing))
