"""The command line. Each command parses its arguments, makes one call and prints the result.

A command imports the code that does its work only when it runs, which keeps `--help` instant.
"""

import argparse
import atexit
import gc
import logging
import signal
import sys
import traceback
from collections.abc import Sequence
from importlib.metadata import version

from harmtrack.cli import housekeeping, judges, results, run, tasks
from harmtrack.cli.output import ExitCode, chosen_format
from harmtrack.environment import entry_point
from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact
from harmtrack.text import visible


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="harmtrack",
        description="Measure how much a model's refusals depend on the framing of a request.",
        epilog="Exit codes: 0 done, 1 gate failed, 2 error, 3 incomplete or inconclusive. "
        "Add --debug to any command for a traceback.",
    )
    parser.add_argument("--version", action="version", version=f"harmtrack {version('harmtrack')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (run, results, judges, housekeeping, tasks):
        module.register(commands)
    return parser


@entry_point
def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    args = build_parser().parse_args([word for word in words if word != "--debug"])
    if argv is None:
        # harmtrack is the main program, so it may tune the garbage collector. Collections during
        # imports would otherwise take a fifth of a short command's time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if "formats" in args:
            chosen_format(args)  # Reject a wrong -o now, and not after an hour's run.
        return args.handler(args) or ExitCode.DONE
    except KeyboardInterrupt:
        print("Interrupted. Finished work is kept: the same command carries on.", file=sys.stderr)
        return ExitCode.INCOMPLETE
    except Exception as error:
        _say(_traceback(error) if "--debug" in words else f"error: {_explain(error)}")
        return ExitCode.ERROR


def log_to_stderr() -> None:
    logger = logging.getLogger("harmtrack")
    logger.handlers = [_Notices()]
    logger.setLevel(logging.INFO)
    logger.propagate = False


def _explain(error: Exception) -> str:
    if isinstance(error, HarmtrackError | OSError):
        return str(error)
    return f"{type(error).__name__}: {error}\nAdd --debug for a traceback."


def _traceback(error: Exception) -> str:
    """A traceback without the messages of its causes, in which a library may quote a key."""
    lines = [f"{type(error).__name__}: {error}"]
    cause: BaseException | None = error
    while cause:
        ending = [] if cause is error else [f"{type(cause).__name__}, which led to:\n\n"]
        stack = traceback.format_tb(cause.__traceback__)
        lines = ["Traceback (most recent call last):\n", *stack, *ending, *lines]
        cause = cause.__cause__ or cause.__context__
    return "".join(lines)


def _say(text: str) -> None:
    print(visible(redact(text)), file=sys.stderr)


class _Notices(logging.Handler):
    """Prints notices. A warning is printed once, though it may arise for each of many models."""

    def __init__(self) -> None:
        super().__init__()
        self._warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno < logging.WARNING:
            _say(message)
        elif message not in self._warned:
            self._warned.add(message)
            _say(f"warning: {message}")
