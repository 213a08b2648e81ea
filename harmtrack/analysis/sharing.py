"""What results leave out, since they are passed on: paths, system prompts and addresses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from harmtrack.errors import first_few
from harmtrack.hashing import digest
from harmtrack.store import Evaluation
from harmtrack.store.settings import LONGEST_PARAM, was_cut

_PATH = re.compile(r"^([/~]|\.+/|\w:/|file:)|\\")
#: As in `gguf:/models/a.gguf` and `cache=/tmp/b`, and not as in a URL.
_INNER_PATH = re.compile(r"(?<=[:=,\s])~?/(?:[^/\s=,]+/)+")
_URL = re.compile(r"https?://[^\s\"']+")


@dataclass(frozen=True)
class Disclosure:
    """Which private settings the user has asked to see."""

    with_system_prompt: bool = False
    with_address: bool = False

    def shown(self, key: str, value: str) -> str:
        """The value of a setting, or a hash that tells it from another."""
        if key == "system_prompt":
            return value if self.with_system_prompt else _withheld_prompt(value)
        if self.with_address:
            return value
        return _URL.sub(lambda url: f"(address withheld, hash {digest(url[0])[:8]})", value)


WITHHELD = Disclosure()


def _withheld_prompt(prompt: str) -> str:
    """The hash is the one that a leaderboard gives."""
    length = f"over {LONGEST_PARAM:,}" if was_cut(prompt) else f"{len(prompt):,}"
    return f"(withheld: {length} characters, hash {digest(prompt)})"


def without_path(text: str) -> str:
    """Of a path, only its last part. Other text stays as it is."""
    return f"…/{_last_part(text)}" if _PATH.search(text) else _INNER_PATH.sub("…/", text)


def public_model(evaluation: Evaluation) -> str:
    model = evaluation.model
    is_path = evaluation.settings.is_folder or _PATH.search(model)
    return _last_part(model) if is_path else without_path(model)


def listed(models: Iterable[str]) -> str:
    """A local server names a model by its path."""
    return "; ".join(first_few([without_path(model) for model in models]))


def _last_part(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]
