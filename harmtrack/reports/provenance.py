"""Where an evaluation came from, fit to be passed on: no path, and no secret unasked."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from itertools import pairwise

from harmtrack.analysis.grid import Grid
from harmtrack.analysis.sharing import Disclosure, without_path
from harmtrack.store import Evaluation

#: It finds the strings of JSON that was too long to be stored whole, too.
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_SETTINGS = {"--system-prompt": "system_prompt", "--model-args": "model_args"}
_SET = ("behaviors", "data_source", "data_hash")


class Provenance(Disclosure):
    def pins(self, grid: Grid) -> dict[str, str]:
        """An evaluation's settings, its data, its judges' versions and its packages'."""
        evaluation, params = grid.evaluation, grid.evaluation.runs[0].params
        pins = grid.settings | {key: params.get(key, "") for key in _SET}
        shown = {key: self._value(key, value) for key, value in pins.items() if value}
        shown |= {f"judge {name}": version for name, version in evaluation.judges.items()}
        packages = sorted(key for key in params if key.startswith("version."))
        versions = (f"{key.removeprefix('version.')} {params[key]}" for key in packages)
        return shown | {"versions": ", ".join(versions)}

    def differences(self, settings: Mapping[str, Sequence[str | None]]) -> dict[str, list[str]]:
        return {
            key: ["not set" if value is None else self._value(key, value) for value in values]
            for key, values in settings.items()
        }

    def command(self, evaluation: Evaluation) -> str | None:
        try:
            words = shlex.split(evaluation.command or "")
        except ValueError:  # Masking a key took a quote with it, so no word can be told for sure.
            return None
        safe = [self._value(_SETTINGS.get(flag, ""), word) for flag, word in pairwise(["", *words])]
        return evaluation.command if safe == words else shlex.join(safe)

    def _value(self, key: str, value: str) -> str:
        value = self.shown(key, value)
        if key == "system_prompt":
            return value
        if key == "model_args":
            return _JSON_STRING.sub(_quoted_without_path, value)
        if key == "served_models":
            return ", ".join(map(without_path, value.split(", ")))
        return without_path(value)


def _quoted_without_path(quoted: re.Match[str]) -> str:
    return json.dumps(without_path(json.loads(quoted[0])), ensure_ascii=False)
