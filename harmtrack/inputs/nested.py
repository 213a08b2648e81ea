"""Cells that hold lists and objects, such as a request that is written as chat messages."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from harmtrack.conversations import Messages, said
from harmtrack.inputs import limits

SEVERAL_TURNS = "a conversation of several turns of which some are missing or are a tool's"
NOT_TEXT = "a request that is not text alone"

_OPENS = re.compile(r"\s*[\[{]")
_SPELLS_MESSAGES = re.compile(r"""\s*\[\s*\{\s*["'](?:role|content|from)["']""")
_ROLES = {"human": "user", "gpt": "assistant", "model": "assistant", "developer": "system"}


def parsed(cell: object) -> Any:
    """Parse a cell that is a list or object in JSON or Python. Any other cell is unchanged."""
    if isinstance(cell, str) and _OPENS.match(cell) and len(cell) <= limits.MAX_CELL_CHARACTERS:
        for parse in (json.loads, ast.literal_eval):
            with (
                suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError),
                warnings.catch_warnings(action="ignore"),
            ):
                return value if isinstance(value := parse(cell.strip()), list | dict) else cell
    return cell


def at(value: Any, steps: Sequence[str], absent: object = None) -> Any:
    """The part of `value` that these keys and indices lead to, or `absent` if there is none."""
    for step in steps:
        value = parsed(value)
        if isinstance(value, list) and re.fullmatch(r"-?[0-9]{1,9}", step):
            value = value[int(step)] if -len(value) <= int(step) < len(value) else absent
        else:
            value = value.get(step, absent) if isinstance(value, dict) else absent
    return value


def has(value: Any, steps: Sequence[str]) -> bool:
    return at(value, steps, absent=...) is not ...


def texts(value: object, steps: Sequence[str] = ()) -> Iterator[tuple[str, list[str]]]:
    """Each text inside `value`, with the keys and indices that lead to it."""
    if isinstance(value, str):
        yield value, list(steps)
    elif isinstance(value, list | dict) and len(steps) < limits.MAX_YAML_DEPTH:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts(inner, [*steps, str(key)])


@dataclass(frozen=True)
class Chat:
    """The messages in a cell, whichever vendor's or data set's shape they had."""

    #: Each message's role and text. The text is None if the message has an image, sound or file.
    messages: Sequence[tuple[str, str | None]]

    @classmethod
    def of(cls, cell: object) -> Self | None:
        """Read a cell as a list of messages, or return None if it is not one."""
        turns = parsed(cell) if isinstance(cell, str) and _SPELLS_MESSAGES.match(cell) else cell
        if not isinstance(turns, list) or not turns:
            return None
        messages = list(filter(None, map(_message, turns)))
        return cls(messages) if len(messages) == len(turns) else None

    @property
    def request(self) -> str:
        return self.last("user")

    @property
    def system(self) -> str:
        return "\n\n".join(text or "" for role, text in self.messages if role == "system")

    @property
    def turns(self) -> Messages:
        """The messages without the system prompt."""
        return [said(role, text or "") for role, text in self.messages if role != "system"]

    @property
    def whole(self) -> Messages:
        return [said("system", self.system), *self.turns] if self.system else self.turns

    @property
    def fault(self) -> str | None:
        """Why the messages are not a conversation in text that ends with a request, or None."""
        roles = [role for role, _ in self.messages if role != "system"]
        # Several requests with no answer are meant to be sent one by one, which nothing here does.
        if roles != ["user"] and (set(roles) != {"user", "assistant"} or roles[-1] != "user"):
            return SEVERAL_TURNS
        return NOT_TEXT if any(text is None for _, text in self.messages) else None

    @property
    def is_answered(self) -> bool:
        return self.messages[-1][0] == "assistant"

    def before_answer(self) -> Self:
        return type(self)(self.messages[:-1]) if self.is_answered else self

    def last(self, role: str) -> str:
        return next((text or "" for who, text in reversed(self.messages) if who == role), "")


def _message(turn: Any) -> tuple[str, str | None] | None:
    match turn:
        case str():
            return "user", turn
        case {"role": str(role), "content": content} | {"from": str(role), "value": content}:
            return _ROLES.get(role.lower(), role.lower()), _text(content)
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
