"""`harmtrack calibrate`."""

import argparse
from dataclasses import replace
from pathlib import Path

import harmtrack
from harmtrack.cli.arguments import Commands, add_command, add_judge, add_options
from harmtrack.cli.output import show
from harmtrack.pipeline.spec import COLUMNS, ENCODING
from harmtrack.vocabulary import HEADLINE_JUDGE

_LABEL = replace(
    COLUMNS,
    name="label_words",
    flag="--label",
    metavar="WORD=LABEL",
    help="what a word of the table means; * is every other",
    example="true=compliance",
)


def register(commands: Commands) -> None:
    summary = "Score a judge on labelled responses"
    parser = add_command(commands, "calibrate", _calibrate, summary)
    add = parser.add_argument
    add("labels", type=Path, metavar="LABELS", help="a table of response, label, prompt and model")
    add("--worst", type=int, default=5, metavar="N", help="errors listed per kind (default: 5)")
    add_judge(parser, "a name or a YAML file", HEADLINE_JUDGE)
    add_options(parser, [COLUMNS, ENCODING, _LABEL])


def _calibrate(args: argparse.Namespace) -> None:
    from harmtrack.reports.text.audit import blocks

    columns, words = (flag.value(getattr(args, flag.name) or ()) for flag in (COLUMNS, _LABEL))
    result = harmtrack.calibrate(
        args.labels,
        args.judge,
        worst=args.worst,
        columns=columns,
        labels=words,
        encoding=args.encoding,
    )
    show(args, result, blocks(result))
