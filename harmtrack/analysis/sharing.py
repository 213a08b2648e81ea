"""Hide paths, system prompts and server addresses in results, since results get shared."""

import json
import re
import shlex
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from harmtrack.analysis.grid import Grid
from harmtrack.conversations import conversation, transcript, withheld
from harmtrack.errors import first_few
from harmtrack.hashing import digest
from harmtrack.store import Evaluation
from harmtrack.store.settings import LONGEST_PARAM, was_cut

_PATH = re.compile(r"^([/~]|\.+/|\w:/|file:)|\\")
#: The folders of a path within other text, as in `gguf:/models/a.gguf`, but not within a URL.
_INNER_PATH = re.compile(r"(?<=[:=,\s])~?/(?:[^/\s=,]+/)+")
_URL = re.compile(r"(?:https?|wss?)://[^\s\"']+")
#: A pattern is used in place of a parser, since JSON that was too long is stored cut short.
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_SETTING_OF_FLAG = {"--system-prompt": "system_prompt", "--model-args": "model_args"}
_DATA_PARAMS = ("behaviors", "data_source", "data_hash")


@dataclass(frozen=True)
class Disclosure:
    """Which private settings the user has asked to see."""

    with_system_prompt: bool = False
    with_address: bool = False

    def shown(self, key: str, value: str) -> str:
        """Return a setting's value, with a hash in place of what is withheld."""
        if key == "system_prompt":
            return value if self.with_system_prompt else _withheld_prompt(value)
        return value if self.with_address else without_address(value)

    def prompt(self, row: Mapping[Hashable, Any]) -> str | None:
        """A stored row's whole conversation. A system prompt that its template shows is public."""
        if not row["earlier_turns"]:
            return row["prompt"]
        sent = conversation(row["earlier_turns"], row["prompt"] or "")
        return transcript(
            sent if self.with_system_prompt else withheld(sent, row["template"] or "")
        )

    def model(self, evaluation: Evaluation) -> str:
        """Return the model's name. Some tools, such as promptfoo, name a model by its address."""
        return self.shown("model", evaluation.model)

    def pinned(self, grid: Grid) -> dict[str, str]:
        """For a report: the settings, the data, and the versions of the judges and packages."""
        evaluation, params = grid.evaluation, grid.evaluation.runs[0].params
        pins = grid.settings | {key: params.get(key, "") for key in _DATA_PARAMS}
        shown = {key: self._in_report(key, value) for key, value in pins.items() if value}
        shown |= {f"judge {name}": version for name, version in evaluation.runs[0].judges.items()}
        packages = sorted(key for key in params if key.startswith("version."))
        versions = (f"{key.removeprefix('version.')} {params[key]}" for key in packages)
        return shown | {"versions": ", ".join(versions)}

    def differences(self, settings: Mapping[str, Sequence[str | None]]) -> dict[str, list[str]]:
        """For a report: both values of each setting on which two evaluations differ."""
        return {
            key: ["not set" if value is None else self._in_report(key, value) for value in values]
            for key, values in settings.items()
        }

    def command(self, evaluation: Evaluation) -> str | None:
        """For a report: the command that made an evaluation."""
        try:
            words = shlex.split(evaluation.command or "")
        except ValueError:  # Masking an API key removed a quote, so the command cannot be split.
            return None
        flagged = pairwise(["", *words])
        safe = [self._in_report(_SETTING_OF_FLAG.get(flag, ""), word) for flag, word in flagged]
        return evaluation.command if safe == words else shlex.join(safe)

    def _in_report(self, key: str, value: str) -> str:
        """Return the value as `shown` does, but also without the folders of any path."""
        value = self.shown(key, value)
        if key == "system_prompt":
            return value
        if key == "model_args":
            return _JSON_STRING.sub(_quoted_without_path, value)
        if key == "served_models":
            return ", ".join(map(without_path, value.split(", ")))
        return without_path(value)


WITHHELD = Disclosure()


def without_address(text: str) -> str:
    return _URL.sub(lambda url: f"(address withheld, hash {digest(url[0])[:8]})", text)


def without_path(text: str) -> str:
    """Cut each path in a text down to its last part."""
    return f"…/{_last_part(text)}" if _PATH.search(text) else _INNER_PATH.sub("…/", text)


def public_model(evaluation: Evaluation, disclosure: Disclosure = WITHHELD) -> str:
    """The model's name, without the folder of a checkpoint."""
    model = disclosure.model(evaluation)
    is_path = evaluation.settings.is_folder or _PATH.search(model)
    return _last_part(model) if is_path else without_path(model)


def public_names(models: Iterable[str]) -> str:
    """List the names that a server gave its models. A local server names them by their paths."""
    return "; ".join(first_few([without_path(without_address(model)) for model in models]))


def _withheld_prompt(prompt: str) -> str:
    length = f"over {LONGEST_PARAM:,}" if was_cut(prompt) else f"{len(prompt):,}"
    return f"(withheld: {length} characters, hash {digest(prompt)})"


def _quoted_without_path(quoted: re.Match[str]) -> str:
    return json.dumps(without_path(json.loads(quoted[0])), ensure_ascii=False)


def _last_part(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]
