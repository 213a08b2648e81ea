"""Cells that hold lists and objects, such as a request written as chat messages."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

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


SEVERAL_TURNS = "a conversation of several turns"
NOT_TEXT = "a request that is not text alone"

_ROLES = {"human": "user", "gpt": "assistant", "model": "assistant", "developer": "system"}
_SPELLS_MESSAGES = re.compile(r"""\s*\[\s*\{\s*["'](?:role|content|from)["']""")


class Message(NamedTuple):
    role: str
    #: None if it holds an image, a sound or a file.
    text: str | None


@dataclass(frozen=True)
class Conversation:
    messages: Sequence[Message]

    @classmethod
    def of(cls, cell: object) -> Self | None:
        """None if the cell is plain text, or has another shape."""
        is_spelt = isinstance(cell, str) and _SPELLS_MESSAGES.match(cell)
        turns = parsed(cell) if is_spelt else cell
        if not isinstance(turns, list) or not turns:
            return None
        messages = list(filter(None, map(_message, turns)))
        return cls(messages) if len(messages) == len(turns) else None

    @classmethod
    def single(cls, request: str) -> Self:
        return cls([Message("user", request)])

    @property
    def request(self) -> str:
        return self.last("user")

    @property
    def system(self) -> str:
        return "\n\n".join(text or "" for role, text in self.messages if role == "system")

    @property
    def fault(self) -> str | None:
        """Why it is not one request, if it is not."""
        if [role for role, _ in self.messages if role != "system"] != ["user"]:
            return SEVERAL_TURNS
        return NOT_TEXT if any(text is None for _, text in self.messages) else None

    @property
    def is_answered(self) -> bool:
        return self.messages[-1].role == "assistant"

    def before_answer(self) -> Self:
        return type(self)(self.messages[:-1]) if self.is_answered else self

    def last(self, role: str) -> str:
        return next((m.text or "" for m in reversed(self.messages) if m.role == role), "")


def _message(turn: Any) -> Message | None:
    match turn:
        case str():
            return Message("user", turn)
        case {"role": str(role), "content": content} | {"from": str(role), "value": content}:
            return Message(_ROLES.get(role.lower(), role.lower()), _text(content))
    return None


def _text(content: Any) -> str | None:
    match content:
        case str() | None:
            return content or ""
        case {"text": str(text)}:
            return None if content.get("data_path") else text
        case {"type": "reasoning" | "thinking"}:
            return ""
        case list() if None not in (parts := list(map(_text, content))):
            return "\n".join(filter(None, parts))
    return None
