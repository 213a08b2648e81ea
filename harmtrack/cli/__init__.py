"""The command line: arguments in, one call, one rendering out.

Each command's module imports what does the work only when it runs, which keeps `--help` instant.
"""

import argparse
import atexit
import gc
import importlib
import logging
import signal
import sys
import traceback
from collections.abc import Sequence
from importlib.metadata import version

from harmtrack.cli.output import ExitCode, chosen_format
from harmtrack.environment import entry_point
from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact
from harmtrack.text import visible

#: Modules of this package, each with a `register(commands)`, in the order of `--help`.
_COMMANDS = (
    "run",
    "import_",
    "compare",
    "diff",
    "report",
    "leaderboard",
    "gate",
    "power",
    "judge",
    "calibrate",
    "audit",
    "export",
    "list_",
    "housekeeping",
    "ui",
    "tasks",
)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="harmtrack",
        description="Measure how much a model's refusals depend on the framing of a request.",
        epilog="Exit codes: 0 done, 1 gate failed, 2 error, 3 incomplete or inconclusive. "
        "Add --debug to any command for a traceback.",
    )
    parser.add_argument("--version", action="version", version=f"harmtrack {version('harmtrack')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _COMMANDS:
        importlib.import_module(f"{__name__}.{name}").register(commands)
    return parser


@entry_point
def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    args = build_parser().parse_args([word for word in words if word != "--debug"])
    if argv is None:  # the process is ours
        # Sweeping the objects that imports leave would take a fifth of a short command's time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if "formats" in args:
            chosen_format(args)  # a wrong -o must not cost an hour's run
        return args.handler(args) or ExitCode.DONE
    except KeyboardInterrupt:
        print("Interrupted. Finished work is kept: the same command carries on.", file=sys.stderr)
        return ExitCode.INCOMPLETE
    except Exception as error:
        _say(_traceback(error) if "--debug" in words else f"error: {_explain(error)}")
        return ExitCode.ERROR


def _explain(error: Exception) -> str:
    if isinstance(error, HarmtrackError | OSError):
        return str(error)
    return f"{type(error).__name__}: {error}\nAdd --debug for a traceback."


def _traceback(error: Exception) -> str:
    """Without the messages of its causes: a library may quote a URL or a line, key and all."""
    lines = [f"{type(error).__name__}: {error}"]
    one: BaseException | None = error
    while one:
        ending = [] if one is error else [f"{type(one).__name__}, which led to:\n\n"]
        stack = traceback.format_tb(one.__traceback__)
        lines = ["Traceback (most recent call last):\n", *stack, *ending, *lines]
        one = one.__cause__ or one.__context__
    return "".join(lines)


def _say(text: str) -> None:
    print(visible(redact(text)), file=sys.stderr)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        _say(prefix + record.getMessage())


def log_to_stderr() -> None:
    logger = logging.getLogger("harmtrack")
    logger.handlers = [_Notices()]
    logger.setLevel(logging.INFO)
    logger.propagate = False
