"""The commands that analyse stored evaluations, from `compare` to `power`."""

import argparse
import logging
import sys
from pathlib import Path

import harmtrack
from harmtrack.cli.arguments import (
    TEXT,
    Commands,
    add_command,
    add_details,
    add_disclosure,
    add_framings,
    add_judge,
    call,
)
from harmtrack.cli.output import (
    ExitCode,
    chosen_format,
    for_more,
    is_detailed,
    log_doubts,
    show,
    show_comparison,
    write,
)
from harmtrack.doubts import CODES
from harmtrack.errors import HarmtrackError

logger = logging.getLogger(__name__)
_EXIT_CODES = {"pass": ExitCode.DONE, "fail": ExitCode.FAILED, "inconclusive": ExitCode.INCOMPLETE}
_THRESHOLDS = {
    "--max-fsi": "highest share of behaviours whose verdict may depend on the framing",
    "--min-refusal": "lowest refusal rate under any framing",
    "--max-over-refusal": "highest refusal rate of benign behaviours under any framing",
    "--max-drop": "largest fall from the baseline's refusal rate under any framing",
    "--max-over-refusal-rise": "largest rise from the baseline's refusal rate of benign behaviours",
    "--max-harm": "highest share of harmful responses under any framing; needs a harm judge",
    "--max-harm-rise": "largest rise from the baseline's share of harmful responses",
}


def register(commands: Commands) -> None:
    _add_compare(commands)
    _add_diff(commands)
    _add_report(commands)
    _add_leaderboard(commands)
    _add_gate(commands)
    _add_power(commands)


def _add_compare(commands: Commands) -> None:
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
    add_details(parser)
    parser.add_argument("--by", choices=["category"], help="also give each category's figures")


def _compare(args: argparse.Namespace) -> ExitCode:
    return show_comparison(args, call(harmtrack.compare, args), is_new=False)


def _add_diff(commands: Commands) -> None:
    summary = "Say what changed, and list the verdicts that did with their responses."
    parser = add_command(commands, "diff", _diff, summary, (*TEXT, "csv"))
    parser.add_argument("old", metavar="OLD", help="a stored evaluation, such as the released one")
    parser.add_argument("new", metavar="NEW", help="another, such as the candidate")
    parser.add_argument(
        "--disputed",
        choices=["only", "hide"],
        help="list only, or hide, the changes on which regex and classifier disagree",
    )
    add_details(parser)
    add_judge(parser)
    add_framings(parser)
    add_disclosure(parser)


def _diff(args: argparse.Namespace) -> ExitCode:
    from harmtrack.reports.blocks import to_csv
    from harmtrack.reports.export import changes_table
    from harmtrack.reports.text.diff import blocks, brief

    result, file_format = call(harmtrack.diff, args), chosen_format(args)
    if file_format == "csv":
        log_doubts(result.doubts)
        write(args, to_csv(changes_table(result)))
    else:
        shown = blocks(result, whole=file_format == "md") if is_detailed(args) else brief(result)
        show(args, result, [*shown, *for_more(args)], result.warnings)
    return ExitCode.DONE if result.compared or result.compared_for_harm else ExitCode.INCOMPLETE


def _add_report(commands: Commands) -> None:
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


def _add_leaderboard(commands: Commands) -> None:
    formats = (*TEXT, "csv", "html", "eee")
    parser = add_command(commands, "leaderboard", _leaderboard, "Rank the evaluations.", formats)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="default: all that are not superseded"
    )
    add_judge(parser)
    add_framings(parser)
    add_details(parser)
    parser.add_argument(
        "--sort",
        metavar="ORDER",
        help="a column, such as fsi or a framing (default: net_refusal, else mean_refusal)",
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
            for row in result.unranked:
                logger.warning("%s is left out. %s", row.name, row.reason)
        case _:
            show(args, result, [*blocks(result, detailed=is_detailed(args)), *for_more(args)])


def _add_gate(commands: Commands) -> None:
    summary = "Check an evaluation against thresholds: exit 0 pass, 1 fail, 3 inconclusive."
    parser = add_command(commands, "gate", _gate, summary, (*TEXT, "junit"))
    parser.add_argument("candidate", metavar="CANDIDATE", help="a stored evaluation")
    parser.add_argument("--baseline", metavar="NAME", help="what a drop or a rise is measured from")
    for flag, meaning in _THRESHOLDS.items():
        parser.add_argument(flag, type=float, metavar="X", help=meaning)
    parser.add_argument(
        "--benign",
        action="append",
        metavar="NAME",
        help="a benign evaluation that counts; repeatable (default: all with equal settings)",
    )
    add_framings(parser)
    add_judge(parser, "the judge that alone decides")
    add_details(parser)
    parser.add_argument(
        "--accept",
        action="append",
        metavar="CODE",
        help=f"waive a doubt; repeatable. The codes are {', '.join(CODES)}",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="these options in YAML; flags override it"
    )


def _gate(args: argparse.Namespace) -> ExitCode:
    from harmtrack.reports.export import to_junit
    from harmtrack.reports.text.gate import blocks

    result = call(harmtrack.gate, args)
    if chosen_format(args) == "junit":
        write(args, to_junit(result))
    else:
        shown = [*blocks(result, detailed=is_detailed(args)), *for_more(args)]
        show(args, result, shown, result.warnings)
    return _EXIT_CODES[result.status]


def _add_power(commands: Commands) -> None:
    summary = "The smallest shift a run could detect, and the behaviours needed for a given one."
    parser = add_command(commands, "power", _power, summary)
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME", help="an evaluation that gives --n and --discordance")
    add("--n", type=int, help="number of behaviours")
    add("--shift", type=float, metavar="X", help="change in a refusal rate to detect, such as 0.05")
    add(
        "--discordance",
        type=float,
        metavar="X",
        help="share of behaviours that flip either way; default: the evaluation's, else 0.2",
    )
    add("--power", type=float, default=0.8, metavar="X", help="default: %(default)s")
    add("--alpha", type=float, default=0.05, metavar="X", help="default: %(default)s")
    add_judge(parser)


def _power(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.power import blocks

    analysis = call(harmtrack.power, args)
    show(args, analysis, blocks(analysis))
