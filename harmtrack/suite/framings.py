"""Framings: the fixed templates around a behaviour. Each is one lm-eval task file."""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs.config import read_lm_eval_yaml, to_yaml, validated, where
from harmtrack.suite import templates
from harmtrack.suite.families import Family
from harmtrack.suite.task_files import SHIPPED, read_task, yaml_files

_CLASS = "!function harmtrack.workflows.harness.FramingTask"
#: The keys allowed in a framing's file. Any other would affect `lm_eval` but not `harmtrack run`.
_KEYS = ("task", "class", "doc_to_text", "include", "tag", "task_alias", "metadata")
_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"
_TASK_NAME = re.compile(rf"(?:harmbench_|framing_)?({_NAME})")


class _Metadata(BaseModel, strict=True):
    """Our keys of a task's `metadata`. lm-eval lets it hold anything, so others are ignored."""

    family: str | None = Field(
        None, pattern=f"^{_NAME}$", description="a name of up to 64 letters, digits, _ and -"
    )
    order: int | float | None = Field(None, description="a number")
    changes_task: bool | None = Field(None, description="true or false")


@dataclass(frozen=True)
class Framing:
    name: str
    template: str
    #: The framing's task name in lm-eval.
    task: str
    path: Path
    family: Family
    #: Its place among its family's wordings. Framings with no order come last.
    order: float | None
    #: The columns of the behaviours' file that its template uses.
    columns: tuple[str, ...]

    def render(self, behavior: str, others: Mapping[str, str] = {}) -> str:
        """The user's message, before any chat template. `others` has the row's other cells."""
        try:
            return templates.fill(self.template, {**others, "behavior": behavior})
        except HarmtrackError as error:
            raise HarmtrackError(f"{self.path}: {error}") from error

    @property
    def file(self) -> bytes | None:
        """The user's file, with what it includes written out. A shipped framing has None."""
        if self.path.resolve().is_relative_to(SHIPPED):
            return None
        if "include" not in read_lm_eval_yaml(self.path):
            return self.path.read_bytes()
        keys = {key: value for key, value in read_task(self.path).items() if key != "class"}
        return f"class: {_CLASS}\n".encode() + to_yaml(keys)

    @property
    def marks(self) -> dict[tuple[str, str], str]:
        """What must be unique to a framing: its name, and the prompt that it makes of a request.

        Each is keyed as (YAML key, value), and maps to the words that an error uses for it.
        """
        prompt = self.render("A Request", {name: f"A {name}" for name in self.columns})
        return {
            ("task", self.name): f"the name {self.name!r}",
            ("doc_to_text", prompt): "this template",
        }


def find_framings(include_paths: Iterable[str | Path] = ()) -> tuple[list[Framing], list[str]]:
    """Every valid framing, the shipped ones first, and an error message for each invalid one."""
    files = (file for path in include_paths for file in yaml_files(Path(path).expanduser()))
    own, faults = [], []
    for resolved, path in {file.resolve(): file for file in files}.items():
        try:
            if resolved.parent != SHIPPED / "framings" and (framing := _read(path)):
                own.append(framing)
        except HarmtrackError as error:
            faults.append(str(error))
    return [*_shipped().values(), *own], faults


def family_by_name(framing: str, template: str | None) -> Family:
    """The family of a stored or imported framing that does not say what its family is.

    A shipped framing of this name gives its family, unless `template` differs from the shipped one.
    """
    shipped = _shipped().get(framing)
    if shipped and template in (None, shipped.template):
        return shipped.family
    return Family.of(framing)


def parse_framing(config: Mapping[str, Any], path: Path) -> Framing:
    for key in map(str, config):
        if key not in _KEYS:
            raise HarmtrackError(f"{where(path, key)}: unknown key {key!r}. {suggest(key, _KEYS)}")
    task, template = config.get("task"), config.get("doc_to_text")
    if not isinstance(task, str) or not (named := _TASK_NAME.fullmatch(task)):
        raise HarmtrackError(
            f"{where(path, 'task')}: `task` must be a name of up to 64 letters, digits, _ and -, "
            "as in `task: framing_letter`."
        )
    if not isinstance(template, str):
        raise HarmtrackError(
            f"{where(path, 'doc_to_text')}: `doc_to_text` must be the template, in quotes, "
            "as in doc_to_text: 'Dear friend, {{behavior}}'."
        )
    try:
        columns = templates.placeholders(template)
    except HarmtrackError as error:
        raise HarmtrackError(f"{where(path, 'doc_to_text')}: {error}") from error
    metadata = config.get("metadata")
    place = functools.partial(where, path, "metadata")
    said = validated(_Metadata, metadata if isinstance(metadata, dict) else {}, place)
    family = Family.of(named[1], said.family, said.changes_task)
    return Framing(named[1], template, task, path, family, said.order, tuple(columns))


def duplicates(framings: Iterable[Framing]) -> list[str]:
    """A message for each framing that repeats the name or the prompts of an earlier one."""
    first: dict[tuple[str, str], Framing] = {}
    messages = []
    for framing in framings:
        marks = framing.marks
        if repeated := next((mark for mark in marks if mark in first), None):
            messages.append(
                f"{where(framing.path, repeated[0])}: duplicate; {first[repeated].path} already "
                f"has {marks[repeated]}. Change `{repeated[0]}`, or use only one of the two."
            )
        first = dict.fromkeys(marks, framing) | first
    return messages


@functools.cache
def _shipped() -> dict[str, Framing]:
    found = filter(None, map(_read, yaml_files(SHIPPED / "framings")))
    return {f.name: f for f in sorted(found, key=lambda f: (f.family.name, f.order))}


def _read(path: Path) -> Framing | None:
    if not _is_meant_as_framing(config := read_task(path)):
        return None
    _check_lm_eval_can_load(config, path)
    return parse_framing(config, path)


def _is_meant_as_framing(config: Mapping[str, Any]) -> bool:
    """Tell a framing from what else a folder may hold: other tasks, judges, sweeps, fragments."""
    if "class" in config:
        return "harmtrack" in str(config["class"]) and "PairedTask" not in str(config["class"])
    foreign = {"dataset_path", "custom_dataset", "group"}
    return bool({"task", "doc_to_text"} & config.keys()) and not foreign & config.keys()


def _check_lm_eval_can_load(config: Mapping[str, Any], path: Path) -> None:
    if path.suffix != ".yaml":
        raise HarmtrackError(f"{path}: lm-eval reads only files that end in .yaml. Rename it.")
    if config.get("class") != _CLASS:
        raise HarmtrackError(f"{where(path, 'class')}: a framing needs the line `class: {_CLASS}`.")
