"""Declaring a command's arguments, and passing them to the function that does the work."""

import argparse
import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from harmtrack.options import Option, comma_list

T = TypeVar("T")
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Handler = Callable[[argparse.Namespace], int | None]

TEXT = ("table", "json", "md")


def add_command(
    commands: Commands,
    name: str,
    handler: Handler,
    summary: str,
    formats: Sequence[str] = TEXT,
    *,
    uses_store: bool = True,
) -> argparse.ArgumentParser:
    """Declare a command. If it has `formats`, it gets `--format` and `-o`."""
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.set_defaults(handler=handler)
    if uses_store:
        text = "MLflow's, where runs go and names are sought first "
        text += "(default: $MLFLOW_EXPERIMENT_NAME, else harmtrack)"
        parser.add_argument("--experiment", metavar="E", help=text)
    if formats:
        add = parser.add_argument_group("output").add_argument
        add("--format", choices=formats, help=f"default: by the ending of -o, else {formats[0]}")
        add("-o", "--output", type=Path, metavar="FILE", help="default: stdout")
        parser.set_defaults(formats=formats)
    return parser


def add_judge(
    parser: argparse.ArgumentParser,
    meaning: str = "whose verdicts count: a judge of refusal, of harm, or both as A,B",
    default: str | None = None,
) -> None:
    text = f"{meaning} (default: {default or 'the headline judge of the evaluation'})"
    parser.add_argument("--judge", default=default, metavar="J", help=text)


def add_disclosure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--with-system-prompt", action="store_true", help="show system prompts, not hashes")
    add("--with-address", action="store_true", help="show servers' addresses, not hashes")


def add_details(parser: argparse.ArgumentParser) -> None:
    text = "print everything, and not just one screen; a file always gets everything"
    parser.add_argument("--details", action="store_true", help=text)


def add_framings(parser: argparse.ArgumentParser) -> None:
    text = "only these framings (default: all)"
    parser.add_argument("--framings", type=comma_list, metavar="A,B", help=text)


def call(function: Callable[..., T], args: argparse.Namespace, **values: Any) -> T:
    """Call a public function with `values`, and the `args` whose names match its parameters."""
    names = inspect.signature(function).parameters.keys() - {"names"}
    keywords = {name: value for name, value in vars(args).items() if name in names}
    return function(*vars(args).get("names", ()), **keywords | values)


def add_options(parser: argparse.ArgumentParser, declared: Iterable[Option]) -> None:
    """Declare the flags of these options. An option that is not given is parsed as None."""
    sections = cache(parser.add_argument_group)
    for option in declared:
        how: dict[str, Any] = {"metavar": option.metavar, "choices": option.choices}
        text = f"{option.help}; repeatable" if option.repeats else option.help
        if option.flag and option.default:
            text += f" (default: {option.write(option.default)})"
        if option.kind is bool:
            how = {"action": "store_true", "default": None}
        elif option.kind in (int, float):
            how |= {"type": option.kind}
        elif option.repeats:
            how |= {"action": "append"}
        elif option.bare is not None or not option.flag:
            how |= {"nargs": "?", "const": option.bare}
        flags = filter(None, [option.flag])
        sections(option.section).add_argument(*flags, dest=option.name, help=text, **how)


def given(args: argparse.Namespace, declared: Iterable[Option]) -> dict[str, Any]:
    """The values of the options that the user gave, keyed by field name."""
    values = ((option, getattr(args, option.name)) for option in declared)
    return {o.name: o.value(value) for o, value in values if value is not None}
