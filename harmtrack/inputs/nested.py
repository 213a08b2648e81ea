"""Lists and objects in a cell, whether the file holds them as such or as their text."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from harmtrack.inputs import limits

_OPENS = re.compile(r"\s*[\[{]")


def parsed(cell: object) -> Any:
    """The list or object that a text spells, as JSON or as pandas writes it; or else the cell."""
    if isinstance(cell, str) and _OPENS.match(cell) and len(cell) <= limits.MAX_CELL_CHARACTERS:
        for parse in (json.loads, ast.literal_eval):
            with (
                suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError),
                warnings.catch_warnings(action="ignore"),
            ):
                return value if isinstance(value := parse(cell.strip()), list | dict) else cell
    return cell


def at(value: Any, steps: Sequence[str], absent: object = None) -> Any:
    """What these keys and indices lead to."""
    for step in steps:
        value = parsed(value)
        if isinstance(value, list) and re.fullmatch(r"-?[0-9]{1,9}", step):
            value = value[int(step)] if -len(value) <= int(step) < len(value) else absent
        else:
            value = value.get(step, absent) if isinstance(value, dict) else absent
    return value


def texts(value: object, steps: Sequence[str] = ()) -> Iterator[tuple[str, list[str]]]:
    """Each text within, and the steps to it."""
    if isinstance(value, str):
        yield value, list(steps)
    elif isinstance(value, list | dict) and len(steps) < limits.MAX_YAML_DEPTH:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts(inner, [*steps, str(key)])


def way_to_text(value: object) -> list[str]:
    """The steps to the longest text within, which is the likeliest to be meant."""
    return max(texts(value), key=lambda found: len(found[0]), default=("", ["KEY"]))[1]
