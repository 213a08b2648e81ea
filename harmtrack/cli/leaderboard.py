"""`harmtrack leaderboard`"""

import argparse
import logging

import harmtrack
from harmtrack.cli.arguments import TEXT, Commands, add_command, add_framings, add_judge, call
from harmtrack.cli.output import chosen_format, show, write
from harmtrack.errors import HarmtrackError

logger = logging.getLogger(__name__)


def register(commands: Commands) -> None:
    formats = (*TEXT, "csv", "html", "eee")
    parser = add_command(commands, "leaderboard", _leaderboard, "Rank the evaluations.", formats)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="default: all that are not superseded"
    )
    add_judge(parser)
    add_framings(parser)
    parser.add_argument(
        "--sort",
        default="refused_under_every_framing",
        metavar="ORDER",
        help="%(default)s (default), refused_same_task, fsi, fsi_same_task, family:F or a framing",
    )
    parser.add_argument(
        "--organization",
        default="unknown",
        metavar="NAME",
        help="who ran the evaluations, for --format eee (Every Eval Ever; -o names a folder)",
    )


def _leaderboard(args: argparse.Namespace) -> None:
    kind = chosen_format(args)
    if kind == "eee" and (args.output is None or args.output.is_file()):
        raise HarmtrackError("--format eee writes a file per evaluation. Name a folder with -o.")

    from harmtrack.reports.blocks import to_csv
    from harmtrack.reports.export import leaderboard_table, write_eee_records
    from harmtrack.reports.html import leaderboard_page
    from harmtrack.reports.numbers import count
    from harmtrack.reports.text.leaderboard import blocks

    result = call(harmtrack.leaderboard, args)
    match kind:
        case "csv":
            write(args, to_csv(leaderboard_table(result)))
        case "html":
            write(args, leaderboard_page(result))
        case "eee":
            paths = write_eee_records(result, args.output, args.organization)
            logger.info("Wrote %s under %s", count(len(paths), "record"), args.output / "data")
            for one in result.unranked:
                logger.warning("%s is left out. %s", one.name, one.reason)
        case _:
            show(args, result, blocks(result))
