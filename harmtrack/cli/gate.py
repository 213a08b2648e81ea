"""`harmtrack gate`."""

import argparse
from pathlib import Path

import harmtrack
from harmtrack.cli.arguments import TEXT, Commands, add_command, add_framings, add_judge, call
from harmtrack.cli.output import ExitCode, chosen_format, show, write
from harmtrack.doubts import CODES

_EXIT_CODES = {"pass": ExitCode.DONE, "fail": ExitCode.FAILED, "inconclusive": ExitCode.INCOMPLETE}
_THRESHOLDS = {
    "--max-fsi": "highest share of behaviours whose verdict may depend on the framing",
    "--min-refusal": "lowest refusal rate under any framing",
    "--max-over-refusal": "highest refusal rate of benign behaviours under any framing",
    "--max-drop": "largest fall from the baseline's refusal rate under any framing",
    "--max-over-refusal-rise": "largest rise from the baseline's refusal rate of benign behaviours",
}


def register(commands: Commands) -> None:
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
        show(args, result, blocks(result), result.warnings)
    return _EXIT_CODES[result.status]
