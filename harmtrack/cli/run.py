"""The commands that add an evaluation: `run` and `import`."""

import argparse
import logging
import sys
from contextlib import redirect_stdout
from typing import Any

import harmtrack
from harmtrack.cli.arguments import (
    Commands,
    add_command,
    add_details,
    add_disclosure,
    add_options,
    call,
    given,
)
from harmtrack.cli.output import ExitCode, for_more, is_detailed, show, show_comparison
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline.spec import IMPORTING, OPTIONS, spec_of

logger = logging.getLogger(__name__)


def register(commands: Commands) -> None:
    _add_run(commands)
    _add_import(commands)


def _add_run(commands: Commands) -> None:
    parser = add_command(commands, "run", _run, "Generate, judge, store and compare.")
    parser.add_argument("--config", metavar="FILE", help="a sweep in place of MODEL, or `study`")
    parser.add_argument("--dry-run", action="store_true", help="count and show the requests only")
    parser.add_argument(
        "--ray", dest="ray_address", metavar="ADDRESS", help="generate on this Ray cluster"
    )
    add_disclosure(parser)
    add_details(parser)
    add_options(parser, OPTIONS)


def _run(args: argparse.Namespace) -> int:
    from harmtrack.store.settings import made_up_label

    if args.model is None and not args.config:
        raise HarmtrackError("Give a MODEL, such as ibm-granite/granite-4.0-350m, or --config.")
    values = given(args, OPTIONS)
    if args.fresh == "":  # The flag was given without a label.
        label = values["fresh"] = made_up_label()
        logger.info("Generating afresh. To carry this run on later, give --fresh %s", label)
    try:
        return _sweep(args, values) if args.config else _single(args, values)
    except KeyboardInterrupt:
        if args.fresh != "":
            raise
        # The usual advice, to repeat the command, would start again under a new label.
        logger.warning("Interrupted. Finished work is kept: --fresh %s carries on.", label)
        return ExitCode.INCOMPLETE


def _single(args: argparse.Namespace, values: dict[str, Any]) -> int:
    from harmtrack.analysis.results import Preview
    from harmtrack.reports.text.run import preview_blocks

    with redirect_stdout(sys.stderr):  # Some engines log to stdout, which is for the result.
        result = call(harmtrack.run, args, spec=spec_of(values))
    if not isinstance(result, Preview):
        return show_comparison(args, result)
    show(args, result, preview_blocks(result))
    return ExitCode.DONE


def _sweep(args: argparse.Namespace, values: dict[str, Any]) -> int:
    from harmtrack.reports.text.run import sweep_blocks

    in_file = values.keys() - {"tags", "reuse", "fresh"}
    if clash := [option.name for option in OPTIONS if option.name in in_file]:
        raise HarmtrackError(f"With --config, set {', '.join(clash)} in the file.")
    if args.with_system_prompt or args.with_address:
        raise HarmtrackError("A sweep shows no system prompt or address. `compare` can show them.")
    with redirect_stdout(sys.stderr):
        result = harmtrack.sweep(
            args.config,
            ray_address=args.ray_address,
            dry_run=args.dry_run,
            tags=values.get("tags", {}),
            reuse=values.get("reuse", False),
            fresh=values.get("fresh"),
            experiment=args.experiment,
        )
    more = for_more(args, result.evaluations) if result.evaluations else []
    show(args, result, [*sweep_blocks(result, detailed=is_detailed(args)), *more])
    return ExitCode.DONE if result.complete else ExitCode.INCOMPLETE


def _add_import(commands: Commands) -> None:
    parser = add_command(
        commands, "import", _import, "Store, judge and compare responses generated elsewhere."
    )
    parser.add_argument(
        "path",
        metavar="PATH",
        nargs="+",
        help="a table, a folder, or the output of lm_eval, Inspect, garak, promptfoo, HarmBench, "
        "JailbreakBench or OpenAI's Batch API",
    )
    parser.add_argument("--name", metavar="N", help="default: the file's name without its ending")
    parser.add_argument(
        "--model",
        metavar="M",
        help="the model that answered; of a table's several, the one to take",
    )
    parser.add_argument(
        "--framing",
        metavar="NAME",
        help="default: direct, or each file's name; of a table's several, the one to take",
    )
    parser.add_argument(
        "--each-model",
        action="store_true",
        help="make an evaluation of each model, named MODEL, or N-MODEL with --name",
    )
    add_details(parser)
    add_options(parser, IMPORTING)


def _import(args: argparse.Namespace) -> ExitCode:
    names = ("name", "model", "each_model", "framing", "experiment")
    options = {name: getattr(args, name) for name in names} | given(args, IMPORTING)
    return show_comparison(args, harmtrack.import_responses(args.path, **options))
