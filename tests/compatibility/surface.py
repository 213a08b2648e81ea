"""Everything that programs can rely on, a line each. To pin additions:

python -m tests.compatibility.surface > tests/compatibility/surface.txt
"""

import argparse
import dataclasses
import inspect
import typing

import harmtrack
from harmtrack.analysis.results import Preview
from harmtrack.cli import build_parser
from harmtrack.workflows import harness


def flags(parser, command):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, child in action.choices.items():
                yield from flags(child, f"{command} {name}")
        elif action.dest != "help":
            for flag in action.option_strings or [f"<{action.dest}>"]:
                for choice in action.choices or [""]:
                    yield f"{command} {flag} {choice}".strip()


def keys(kind):
    """The fields of every dataclass within a type. They are also the keys of the JSON."""
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        for field in dataclasses.fields(kind):
            yield f"{kind.__name__}.{field.name}"
            yield from keys(hints[field.name])
    for argument in typing.get_args(kind):
        yield from keys(argument)


def arguments(name, function):
    for position, one in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if one.kind is one.KEYWORD_ONLY else position
        default = "" if one.default is one.empty or callable(one.default) else f"={one.default!r}"
        yield f"{name}({place}: {one.name}{default})"


def surface():
    yield from flags(build_parser(), "harmtrack")
    yield from keys(Preview)
    for task in (harness.FramingTask, harness.PairedTask):
        yield f"{harness.__name__}.{task.__name__}"
    for name in harmtrack.__all__:
        value = getattr(harmtrack, name)
        yield f"harmtrack.{name}"
        if inspect.isfunction(value):
            yield from arguments(name, value)
            yield from keys(value.__annotations__["return"])
        elif dataclasses.is_dataclass(value):
            yield from keys(value)
            if name.endswith(("Spec", "Decoding")):
                yield from arguments(name, value)


if __name__ == "__main__":
    print(*sorted(set(surface())), sep="\n")
