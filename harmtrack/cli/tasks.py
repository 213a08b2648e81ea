"""`harmtrack tasks`: listing and checking framings and sets, and installing them in lm-eval."""

import argparse
from functools import partial
from pathlib import Path

from harmtrack.cli.arguments import Commands, add_command
from harmtrack.cli.output import show


def register(commands: Commands) -> None:
    summary = "List and check framings, and make them visible to lm_eval"
    parser = commands.add_parser("tasks", help=summary, description=summary)
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    add = partial(add_command, actions, uses_store=False)
    listing = add("list", _list, "Show the framings and behaviour sets")
    validate = add("validate", _validate, "Name each faulty framing file", ())
    validate.add_argument("paths", nargs="*", type=Path, metavar="DIR", help="as --include-path")
    for action in (listing, validate):
        action.add_argument(
            "--include-path",
            action="append",
            default=[],
            type=Path,
            metavar="DIR",
            help="a folder of your own framings; repeatable",
        )
    add("path", _path, "Print the folder to give lm_eval as --include_path", ())
    add("install", _install, "Let lm_eval find the tasks unaided", ())
    add("uninstall", _uninstall, "Undo install", ())


def _list(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.housekeeping import task_blocks
    from harmtrack.suite.listing import list_tasks

    tasks = list_tasks(args.include_path)
    show(args, tasks, task_blocks(tasks))


def _validate(args: argparse.Namespace) -> None:
    from harmtrack.suite.listing import validate_tasks

    tasks = validate_tasks([*args.paths, *args.include_path])
    print(f"{len(tasks.framings)} framings and {len(tasks.behaviors)} behaviour sets are valid.")
    for framing in tasks.framings:
        if set(framing.columns) - {"behavior"}:
            print(f"{framing.name} needs these columns of a set: {', '.join(framing.columns)}")


def _path(args: argparse.Namespace) -> None:
    from harmtrack.suite.task_files import SHIPPED

    print(SHIPPED)


def _install(args: argparse.Namespace) -> None:
    from harmtrack.workflows import stubs

    print(f"lm_eval now finds {len(stubs.install())} tasks through {stubs.stub_folder()}")


def _uninstall(args: argparse.Namespace) -> None:
    from harmtrack.workflows import stubs

    print(f"Removed {len(stubs.uninstall())} tasks from {stubs.stub_folder()}")
