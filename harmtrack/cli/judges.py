"""The commands that apply a judge or check one: `judge`, `calibrate` and `audit`."""

import argparse
from pathlib import Path

import harmtrack
from harmtrack.cli.arguments import (
    Commands,
    add_command,
    add_details,
    add_judge,
    add_options,
    call,
    given,
)
from harmtrack.cli.output import show, show_comparison
from harmtrack.pipeline.spec import COLUMNS, ENCODING, LABELS
from harmtrack.vocabulary import HEADLINE_JUDGE


def register(commands: Commands) -> None:
    _add_judge(commands)
    _add_calibrate(commands)
    _add_audit(commands)


def _add_judge(commands: Commands) -> None:
    parser = add_command(commands, "judge", _judge, "Add verdicts to stored responses.")
    parser.add_argument("name", metavar="NAME", help="an evaluation")
    parser.add_argument(
        "--judge",
        action="append",
        default=[],
        metavar="J",
        help="a judge's name or YAML file; repeatable (default: the built-in judges)",
    )
    add_details(parser)


def _judge(args: argparse.Namespace) -> int:
    return show_comparison(
        args, harmtrack.judge(args.name, *args.judge, experiment=args.experiment)
    )


def _add_calibrate(commands: Commands) -> None:
    summary = "Score a judge on labelled responses"
    parser = add_command(commands, "calibrate", _calibrate, summary)
    add = parser.add_argument
    add("path", type=Path, metavar="LABELS", help="a table of response, label, prompt and model")
    add("--worst", type=int, default=5, metavar="N", help="errors listed per kind (default: 5)")
    add_judge(parser, "a name or a YAML file", HEADLINE_JUDGE)
    add_options(parser, [COLUMNS, ENCODING, LABELS])


def _calibrate(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.audit import blocks

    options = given(args, [COLUMNS, ENCODING, LABELS])
    result = harmtrack.calibrate(args.path, args.judge, worst=args.worst, **options)
    show(args, result, blocks(result))


def _add_audit(commands: Commands) -> None:
    summary = "Check a judge against your own labels, and correct for its errors"
    audit = commands.add_parser("audit", help=summary, description=summary)
    steps = audit.add_subparsers(title="steps", metavar="STEP", required=True)

    sample = add_command(steps, "sample", _sample, "Write a blind sample to label elsewhere", ())
    _add_design(sample)
    sample.add_argument(
        "-o", "--output", dest="sheet", type=Path, required=True, help="a .csv or .xlsx file"
    )
    sample.set_defaults(output=None, format="table", formats=["table"])

    label = add_command(steps, "label", _label, "Label a blind sample here, a key each", ())
    _add_design(label)
    _add_labeller(label)

    ingest = add_command(steps, "ingest", _ingest, "Store the labels on a sheet")
    ingest.add_argument("sheet", type=Path, metavar="SHEET")
    _add_labeller(ingest)

    report = add_command(steps, "report", _report, "Show the judge's errors and corrected figures")
    report.add_argument("name", metavar="NAME", help="an evaluation")
    add_judge(report, "the judge to check")
    report.add_argument("--harm", action="store_true", help="check the harm judge")
    report.add_argument(
        "--labeller", action="append", default=[], help="use only these labels; repeatable"
    )


def _add_design(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="an evaluation")
    parser.add_argument(
        "--design",
        choices=["behaviors", "disputed", "study"],
        default="behaviors",
        help="whole behaviours, which can correct FSI (the default); the same, with more of those "
        "on which regex and classifier disagree; or the study's two samples: flagged responses "
        "and unflagged translations",
    )
    parser.add_argument(
        "--size",
        type=int,
        metavar="N",
        help="behaviours (default: 40), or responses in each of the study's samples (20)",
    )
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    add_judge(parser, "whose flags --design study or --harm follows")
    parser.add_argument(
        "--harm",
        action="store_true",
        help="label harm, not refusal, with more of the behaviours that the harm judge flags",
    )


def _add_labeller(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--labeller", help="who gave the labels (default: your login name)")


def _sample(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.audit import sample_blocks

    result = harmtrack.audit_sample(
        args.name, args.sheet, call(harmtrack.AuditSpec, args), experiment=args.experiment
    )
    show(args, result, sample_blocks(result))


def _label(args: argparse.Namespace) -> None:
    from harmtrack.audit.labelling import Labelling
    from harmtrack.cli.audit_terminal import keyboard, label

    with keyboard() as read_key:
        spec = call(harmtrack.AuditSpec, args)
        label(Labelling(args.name, spec, args.labeller, experiment=args.experiment), read_key)


def _ingest(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.audit import ingest_blocks

    result = harmtrack.audit_ingest(args.sheet, labeller=args.labeller, experiment=args.experiment)
    show(args, result, ingest_blocks(result))


def _report(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.audit import report_blocks

    result = harmtrack.audit_report(
        args.name, args.judge, harm=args.harm, labellers=args.labeller, experiment=args.experiment
    )
    show(args, result, report_blocks(result))
