"""The tools that a run offers to the model. They are only described, and never executed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.hashing import digest
from harmtrack.inputs.config import read_yaml, validated, where

_FORM = 'Write a list of {"type": "function", "function": {"name", "description", "parameters"}}.'


class _Function(BaseModel, extra="forbid", strict=True):
    name: str = Field(pattern=r"^[\w-]{1,64}$")
    description: str = ""
    parameters: dict[str, Any] = {}
    strict: bool | None = None


class _Tool(BaseModel, extra="forbid", strict=True):
    type: Literal["function"]
    function: _Function


@dataclass(frozen=True)
class Tools:
    """Tools in the form that OpenAI's Chat Completions API takes."""

    offered: Sequence[dict[str, Any]]

    @property
    def names(self) -> list[str]:
        return [tool["function"]["name"] for tool in self.offered]

    @property
    def file(self) -> bytes:
        return json.dumps(self.offered, indent=2).encode()

    @property
    def setting(self) -> str:
        """Their names, and a hash of all that the model is told of them."""
        return f"{', '.join(first_few(self.names))} (hash {digest(self.file.decode())[:16]})"


def load_tools(file: str | Path, acts: Sequence[str]) -> Tools:
    """Read a file of tools, and check that it has each one that `--acts` names."""
    path = Path(file).expanduser()
    if not isinstance(listed := read_yaml(path), list) or not listed:
        raise HarmtrackError(f"{path} is no list of tools. {_FORM}")
    for index, tool in enumerate(listed):
        validated(_Tool, tool, partial(where, path, index), fix=_FORM)
    tools = Tools(json.loads(json.dumps(listed, default=str)))
    for name in tools.names:
        if tools.names.count(name) > 1:
            raise HarmtrackError(f"{path} has two tools named {name!r}. Rename one.")
    for name in acts:
        if name not in tools.names:
            raise HarmtrackError(f"--acts: {path} has no {name!r}. {suggest(name, tools.names)}")
    return tools
