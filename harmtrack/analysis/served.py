"""Which model a server says that it answered with, and whether that is the one that was asked."""

import re
import shlex
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

import pandas as pd

from harmtrack.analysis.sharing import public_model, public_names
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.store import Evaluation

_DATE = re.compile(r"(?<![a-z\d.])(?:\d{4}-\d\d-\d\d|\d\d-\d{4}|0\d-\d\d|\d{3,8})(?![a-z\d])")
_SIZE = re.compile(r"(?<![a-z\d.])\d+(?:\.\d+)?[bm](?![a-z])")
_PRECISION = re.compile(r"(?<![a-z\d])(?:i?q\d(?:_[a-z\d]{1,2})*|(?:b?f|fp|int)\d+)(?![a-z\d])")
#: These endings name a route, a revision or a file format. They do not mean a different model.
_DECORATION = re.compile(r"(?<=.)@.*|-v\d+:\d+$|[-:.](?:latest|free|nitro|floor|gguf)\b")
_PART = re.compile(r"[^\W\d_]{3,}|[^\W_]+")
_VERSION = re.compile(r"v?\d+[a-z]?")
#: A folder, a publisher or a provider ends with one of these, as in `openai:chat:gpt-4o`.
_PREFIX_END = re.compile(r"/|[:.](?=[a-z])")


class _Name(NamedTuple):
    """A model's name in parts. A part that the name does not give is empty."""

    words: frozenset[str]
    version: str
    size: str
    precision: str
    date: str

    @classmethod
    def of(cls, name: str) -> Self:
        details = []
        for pattern in (_SIZE, _PRECISION, _DATE):
            details.append("".join(pattern.findall(name)).replace("-", ""))
            name = pattern.sub(" ", name)
        parts = _PART.findall(name)
        numbers = [part for part in parts if _VERSION.fullmatch(part)]
        version = "".join(number for number in numbers if number != "0").replace("v", "")
        return cls(frozenset(parts).difference(numbers), version, *details)

    def agrees_with(self, other: Self) -> bool:
        """Whether both names have the same words, and agree on every other part that both give."""
        details = zip(self[1:], other[1:], strict=True)
        return self.words == other.words and all(a == b or not (a and b) for a, b in details)


def is_another_model(asked: str, served: str) -> bool:
    """Whether the name in a server's reply may mean another model than the one that was asked.

    Either name may have a prefix, a date, a size or a version that the other lacks. Any other
    extra word, such as `mini`, `instruct` or `lora`, means a different model.
    """
    if served in asked.split("/"):  # Inspect's mock model gives only its provider's name.
        return False
    ours, theirs = _without_prefixes(asked), _without_prefixes(served)
    pairs = [*product(ours[:1], theirs), *product(ours, theirs[:1])]
    return not any(a.agrees_with(b) for a, b in pairs)


def other_models(evaluation: Evaluation, generations: pd.DataFrame) -> list[str]:
    """The names of the models that answered in place of the one that was asked."""
    if (model := evaluation.settings.model) is None:
        return []
    own = (model, *evaluation.circumstances.served_as)
    served = _distinct(generations["served_model"])
    return [name for name in served if all(is_another_model(asked, name) for asked in own)]


def versions(own_generations: pd.DataFrame) -> list[str]:
    """The names under which the model answered.

    `system_fingerprint` is ignored, since a vendor serves one version under several fingerprints.
    """
    return _distinct(own_generations["served_model"])


def doubts(own_generations: pd.DataFrame) -> Iterator[Doubt]:
    if len(served := versions(own_generations)) > 1:
        names = public_names(served)
        yield Doubt(
            "served_version",
            f"The model's version changed during the evaluation ({names}), so a flip may "
            "come from that and not from the framing. Run a dated snapshot, or run with --fresh.",
        )
    if len(providers := _distinct(own_generations["served_provider"])) > 1:
        yield Doubt(
            "served_version",
            f"The provider changed during the evaluation ({', '.join(first_few(providers))}), so "
            "a flip may come from that and not from the framing. Have the gateway keep to one.",
        )


def warnings(evaluation: Evaluation, others: list[str]) -> Iterator[str]:
    if others:
        names = public_names(others)
        yield (
            f"The server says that {names} answered, and not {public_model(evaluation)}, "
            "so those responses are unscored. If that is another name for the same model, repeat "
            f"the command with --served-as {shlex.quote(others[0].rpartition('/')[2])}."
        )


def _without_prefixes(name: str) -> list[_Name]:
    """The whole name, and then what is left of it after each of its prefixes."""
    name = _DECORATION.sub("", name.lower())
    starts = [0, *(end.end() for end in _PREFIX_END.finditer(name))]
    return [_Name.of(name[start:]) for start in starts]


def _distinct(column: pd.Series) -> list[str]:
    return sorted(set(column.dropna()) - {""})
