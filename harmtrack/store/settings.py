"""A run's settings: all that decides a response apart from its prompt."""

import json
import math
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Self

from harmtrack.hashing import digest

#: Each key on which two sets of params disagree, with both values.
Differences = dict[str, list[str | None]]

LONGEST_PARAM, _KEPT = 6000, 5900

_NUMBERS = {"temperature": float, "max_tokens": int, "seed": int}
_PRIVATE = ("system_prompt", "endpoint")
_MADE_UP = re.compile(r"\d{8}T\d{6}-[0-9a-f]{6}")


@dataclass(frozen=True)
class Settings:
    """Runs can share responses or an evaluation only if all these agree. None means unknown."""

    #: The fields below as MLflow's params. They are hashed, so they keep their exact spelling.
    params: dict[str, str]
    model: str | None = None
    revision: str | None = None
    backend: str | None = None
    endpoint: str | None = None
    model_args: str | None = None
    dtype: str | None = None
    chat_template: str | None = None
    system_prompt: str | None = None
    #: The names and the hash of the tools that were offered.
    tools: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    seed: int | None = None
    #: The label of `--fresh`.
    snapshot: str | None = None
    #: The hash of an imported table's responses.
    imported_table: str | None = None

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> Self:
        """The settings among a run's params."""
        texts = {f.name: params[f.name] for f in fields(cls)[1:] if f.name in params}
        numbers: Any = {name: _number(kind, texts.get(name, "")) for name, kind in _NUMBERS.items()}
        return cls(texts, **texts | numbers)

    @classmethod
    def of(
        cls, *, model_args: Mapping[str, Any], temperature: float | None = None, **values: object
    ) -> Self:
        """Build settings from their values, such as the fields of a `Pin` and a `Decoding`."""
        values["model_args"] = json.dumps(dict(model_args), sort_keys=True) if model_args else None
        values["temperature"] = None if temperature is None else float(temperature)
        return cls.parse({k: as_param(str(v)) for k, v in values.items() if v is not None})

    @property
    def hash(self) -> str:
        return digest(self.params)

    @property
    def is_unpinned(self) -> bool:
        """Whether the model's weights can change under its name, as a hosted model's can."""
        return self.backend is not None and not self.revision

    @property
    def is_function(self) -> bool:
        return self.backend == "function"

    @property
    def given_label(self) -> str | None:
        """The label that the user gave to `--fresh`. None if harmtrack generated the label."""
        return None if _MADE_UP.fullmatch(self.snapshot or "") else self.snapshot

    @property
    def is_folder(self) -> bool:
        return (self.revision or "").startswith("sha256:")


def made_up_label() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"


def differences(a: Mapping[str, str], b: Mapping[str, str]) -> Differences:
    return {key: [a.get(key), b.get(key)] for key in {**a, **b} if a.get(key) != b.get(key)}


def describe_differences(different: Differences) -> str:
    """List differences for a message. Private values are left out, as messages end up in logs."""

    def shown(value: str | None) -> str:
        if value is None:
            return "not set"
        return "address withheld" if "://" in value else repr(value[:80])

    return ", ".join(
        key if key in _PRIVATE else f"{key} ({shown(a)} and {shown(b)})"
        for key, (a, b) in different.items()
    )


def as_param(text: str) -> str:
    """Shorten a long text and add its hash. MLflow would only cut it, and so hide differences."""
    return text if len(text) <= LONGEST_PARAM else f"{text[:_KEPT]}… {digest(text)}"


def was_cut(param: str) -> bool:
    """Whether `as_param` shortened this param."""
    return len(param) == len(as_param(" " * (LONGEST_PARAM + 1))) and param[_KEPT] == "…"


def _number(kind: type, text: str) -> Any:
    """The number in `text`, or None if it holds none. lm_eval records some seeds as "None"."""
    try:
        return kind(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None
