"""Which model a server says that it answered with, and whether that is the one that was asked."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

import pandas as pd

from harmtrack.analysis.sharing import public_model, public_names
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.store import Evaluation

_DATE = re.compile(r"(?<![a-z\d.])(?:\d{4}-\d\d-\d\d|\d\d-\d{4}|0\d-\d\d|\d{3,8})(?![a-z\d])")
_SIZE = re.compile(r"(?<![a-z\d.])\d+(?:\.\d+)?[bm](?![a-z])")
_VERSION = re.compile(r"\d+[a-z]?")
#: Gateways add these words to a model's name, and they choose no other model.
_ROUTING = frozenset(["latest", "free", "nitro", "floor"])
#: Vendors add these words to a model's name to make the name of another.
_TIERS = frozenset(
    "tiny nano micro mini lite small medium large flash pro max haiku sonnet opus".split()  # noqa: SIM905
)


class _Name(NamedTuple):
    """A model's name in parts. Only `all_words` covers its folder or publisher."""

    words: frozenset[str]
    all_words: frozenset[str]
    version: tuple[str, ...]
    sizes: tuple[str, ...]
    date: str

    @classmethod
    def of(cls, name: str) -> Self:
        folder, _, last = name.lower().partition("@")[0].rstrip("/").rpartition("/")
        parts = re.findall(r"[a-z]{3,}|[a-z\d]+", _DATE.sub(" ", _SIZE.sub(" ", last)))
        numbers = [part for part in parts if _VERSION.fullmatch(part)]
        words = frozenset(parts).difference(numbers, _ROUTING)
        return cls(
            words=words,
            all_words=words.union(re.findall(r"[a-z]{3,}|[a-z\d]+", folder)),
            version=tuple(number for number in numbers if number != "0"),
            sizes=tuple(_SIZE.findall(last)),
            date="".join(_DATE.findall(last)).replace("-", ""),
        )


def is_another_model(named: str, served: str) -> bool:
    """A server may add a folder, a date, a size or a suffix to a name, but may change none."""
    a, b = _Name.of(named), _Name.of(served)
    details = ((a.version, b.version), (a.sizes, b.sizes), (a.date, b.date))
    if any(ours and theirs and ours != theirs for ours, theirs in details):
        return True
    is_extension = a.words <= b.all_words or b.words <= a.all_words
    return not is_extension or bool((a.words ^ b.words) & _TIERS)


def other_models(evaluation: Evaluation, generations: pd.DataFrame) -> list[str]:
    """The models that answered in place of the one that was asked.

    Where several names fit, as `m` and `m-backup` do, only the nearest is that model's.
    """
    served = _distinct(generations["served_model"])
    if (model := evaluation.settings.model) is None:
        return []
    own = set(evaluation.circumstances.served_as)
    for asked in (model, *evaluation.circumstances.served_as):
        fitting = [name for name in served if not is_another_model(asked, name)]
        distance = {name: len(_Name.of(name).words ^ _Name.of(asked).words) for name in fitting}
        own |= {name for name in fitting if distance[name] == min(distance.values())}
    return [name for name in served if name not in own]


def versions(own_generations: pd.DataFrame) -> list[str]:
    """A `system_fingerprint` is no version: a vendor serves one snapshot under several at once."""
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
            "the command with --served-as NAME."
        )


def _distinct(column: pd.Series) -> list[str]:
    return sorted(set(column.dropna()) - {""})
