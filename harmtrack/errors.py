"""The one exception that harmtrack raises on purpose, and helpers for wording it."""

import difflib
import importlib
from collections.abc import Iterable, Sequence
from types import ModuleType


class HarmtrackError(Exception):
    """Something the user can fix. The message names the cause and what to do about it."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    choices = sorted(set(known))
    if near := difflib.get_close_matches(word, choices, n=1):
        return f"Did you mean {near[0]!r}?"
    if not choices:
        return "There are none yet."
    return f"Choose from: {', '.join(first_few(choices, 20))}."


def first_few(items: Sequence[str], most: int = 5) -> list[str]:
    """The first `most` items, followed by "and N more" if any are left out."""
    return [*items[:most], *([f"and {len(items) - most:,} more"] if len(items) > most else [])]


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the extra that provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise HarmtrackError(
            f"This needs the package {module!r}, from harmtrack's {extra!r} extra. "
            f"In a clone of harmtrack, run: pip install '.[{extra}]'"
        ) from error
