"""A run's options are the fields of its specs that are annotated with an `Option`.

The flag, the key in a sweep's file, the check of a value and the stored command all follow from
that one declaration. To keep `--help` fast, this module and the specs import nothing heavy.
"""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, MISSING, Field, dataclass, fields, replace
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin

from harmtrack.blanks import check_filled_in
from harmtrack.errors import HarmtrackError


@dataclass(frozen=True)
class Option:
    #: The option's heading in `--help`. A sweep sets `model` options for each model, `decoding`
    #: options for each decoding, and the others once.
    section: Literal["model", "decoding", "prompts", "judges", "storing"]
    metavar: str | None
    help: str
    _: KW_ONLY
    #: By default, the flag is named after the field. A field without a default is positional.
    flag: str = ""
    #: The minimum value of a number, or the minimum length of a text or list.
    least: int | None = None
    choices: Sequence[str] | None = None
    #: What the flag stands for when it is given without a value.
    bare: str | None = None
    #: These convert the flag's text to a value and back. If unset, a list takes a flag per item.
    read: Callable[[str], Any] | None = None
    write: Callable[[Any], str] = str
    #: Whether the value is a mapping, which takes its flag once for each `KEY=VALUE`.
    pairs: bool = False
    example: str = ""
    #: Whether the stored command omits the option, because it does not decide what a model answers.
    operational: bool = False
    #: `options_of` fills these in from the field. `kind` is the type of the value, or of its items.
    name: str = ""
    kind: Any = str
    is_list: bool = False
    default: Any = None

    @property
    def repeats(self) -> bool:
        return self.pairs or (self.is_list and self.read is None)

    def value(self, given: Any) -> Any:
        """The option's value, from what the command line gave."""
        if not self.pairs:
            return self.read(given) if self.read else given
        if not all("=" in pair for pair in given):
            raise HarmtrackError(f"{self.flag} takes two words joined by =, as in {self.example}.")
        return dict(pair.split("=", 1) for pair in given)

    def check(self, value: Any) -> None:
        check_filled_in(self.flag or str(self.metavar), self.name, value)
        if self.kind in (int, float) and value is not None and self.least is not None:
            if not self.least <= value < math.inf:
                raise HarmtrackError(f"{self.flag} must be {self.least} or more, not {value}.")
            if self.kind is int and (value != int(value) or value >= 2**63):
                raise HarmtrackError(f"{self.flag} must be a whole number below 2^63, not {value}.")

    def words(self, value: Any) -> list[str]:
        """The words that give this value on the command line."""
        if (
            self.operational
            or value is None
            or (tuple(value) if self.is_list else value) == self.default
        ):
            return []
        if self.kind is bool:
            return [self.flag]
        value = [f"{key}={item}" for key, item in value.items()] if self.pairs else value
        values = value if self.repeats else [int(value) if self.kind is int else value]
        return [word for item in values for word in self._flagged(self.write(item))]

    def _flagged(self, text: str) -> list[str]:
        if not self.flag:
            return [text]
        looks_like_flag = text.startswith("-") and " " not in text
        return [f"{self.flag}={text}"] if looks_like_flag else [self.flag, text]


def options_of(*specs: Any) -> list[Option]:
    """The options among the fields of these dataclasses."""
    declared = (field for spec in specs for field in fields(spec))
    return [_completed(field) for field in declared if get_origin(field.type) is Annotated]


def comma_list(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(",") if word.strip())


def model_arguments(text: str) -> dict[str, Any]:
    """Parse `--model-args`. An error does not quote the text, which may hold a key."""
    if text.lstrip().startswith("{"):
        try:
            return json.loads(text)
        except ValueError as error:
            raise HarmtrackError(f"--model-args is not valid JSON: {error}") from None
    pairs = [item.partition("=") for item in comma_list(text)]
    if not all(key and equals for key, equals, _ in pairs):
        raise HarmtrackError("--model-args takes name=value,name=value or a JSON object.")
    return {key.strip(): _value(value.strip()) for key, _, value in pairs}


def _completed(field: Field[Any]) -> Option:
    kind, option = get_args(field.type)
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    is_list = get_origin(kind) is Sequence
    kind = get_args(kind)[0] if is_list else kind
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return replace(
        option,
        name=field.name,
        flag="" if default is MISSING else option.flag or "--" + field.name.replace("_", "-"),
        kind=get_args(kind)[0] if isinstance(kind, UnionType) else kind,
        is_list=is_list,
        default=default,
    )


def _value(text: str) -> Any:
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except ValueError:
        return text
