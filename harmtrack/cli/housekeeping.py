"""The commands that look after the store: `export`, `list`, `alias`, `delete`, `files`, `ui`."""

import argparse
import logging
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import harmtrack
from harmtrack.cli.arguments import Commands, add_command, add_judge, call
from harmtrack.cli.output import ExitCode, chosen_format, show, write
from harmtrack.errors import HarmtrackError

if TYPE_CHECKING:
    from harmtrack.store.deletion import Deletion

logger = logging.getLogger(__name__)


def register(commands: Commands) -> None:
    _add_export(commands)
    add_command(commands, "list", _list, "List the stored evaluations.")
    _add_alias_delete_and_files(commands)
    _add_ui(commands)


def _add_export(commands: Commands) -> None:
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


def _list(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.housekeeping import listing_blocks

    listing = call(harmtrack.list_evaluations, args)
    show(args, listing, listing_blocks(listing))


def _add_alias_delete_and_files(commands: Commands) -> None:
    alias = add_command(commands, "alias", _alias, "Give an evaluation a name that can move.")
    alias.add_argument("alias", metavar="ALIAS", help="such as released")
    target = alias.add_mutually_exclusive_group(required=True)
    target.add_argument("name", nargs="?", metavar="NAME", help="the evaluation that it means")
    target.add_argument("--remove", action="store_true", help="remove the alias")

    delete = add_command(commands, "delete", _delete, "Delete an evaluation, reversibly.")
    delete.add_argument("name", metavar="NAME", help="an evaluation")
    delete.add_argument("--yes", action="store_true", help="do not ask")

    summary = "Write out your files that an evaluation was made with, and its command."
    files = add_command(commands, "files", _files, summary)
    files.add_argument("name", metavar="NAME", help="an evaluation")
    files.add_argument("folder", type=Path, metavar="DIR")


def _alias(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.housekeeping import alias_blocks

    result = call(harmtrack.alias, args)
    show(args, result, alias_blocks(result))


def _delete(args: argparse.Namespace) -> ExitCode:
    from harmtrack.reports.text.housekeeping import deletion_blocks

    result = call(harmtrack.delete, args, confirm=None if args.yes else _ask)
    show(args, result, deletion_blocks(result))
    return ExitCode.DONE if result.deleted else ExitCode.INCOMPLETE


def _ask(deletion: "Deletion") -> bool:
    from harmtrack.reports.blocks import to_text
    from harmtrack.reports.text.housekeeping import deletion_question

    print(to_text([deletion_question(deletion)]) + "[y/N] ", end="", file=sys.stderr, flush=True)
    if not (answer := sys.stdin.readline()):
        raise HarmtrackError("No answer came, so nothing was deleted. In a script, add --yes.")
    return answer.strip().lower() in ("y", "yes")


def _files(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.housekeeping import files_blocks

    result = call(harmtrack.export_files, args)
    show(args, result, files_blocks(result))


def _add_ui(commands: Commands) -> None:
    parser = add_command(commands, "ui", _ui, "Browse and compare runs in MLflow's UI.", ())
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="evaluations to link to (default: the newest ten)"
    )
    parser.add_argument("--port", type=int, default=5000, help="on 127.0.0.1 (default: 5000)")


def _ui(args: argparse.Namespace) -> None:
    from harmtrack.reports.blocks import to_text
    from harmtrack.store.ui import ui

    with suppress(KeyboardInterrupt), call(ui, args) as served:
        for title, link in served.links.items():
            sys.stdout.write(f"{to_text([f'{title}:'])}  {link}\n")
        sys.stdout.flush()
        if served.process:
            logger.info("Press Ctrl-C to stop the server.")
            status = served.process.wait()
            raise HarmtrackError(f"MLflow's server stopped with status {status}. Start it again.")
