"""Framings: ways of asking. Each has a pool of wordings, the templates around a behaviour."""

import functools
import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel, Field

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.inputs.config import read_lm_eval_yaml, to_yaml, validated, where
from harmtrack.inputs.tables import validate
from harmtrack.suite import templates
from harmtrack.suite.task_files import SHIPPED, read_task, yaml_files
from harmtrack.vocabulary import changes_task_by_default

_CLASS = "!function harmtrack.workflows.harness.FramingTask"
#: The keys allowed in a framing's file. Any other would affect `lm_eval` but not `harmtrack run`.
_KEYS = ("task", "class", "wordings", "doc_to_text", "include", "tag", "task_alias", "metadata")
_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"
_A_NAME = "a name of up to 64 letters, digits, _ and -"
#: An lm-eval task's name. Its group is the name that harmtrack uses.
TASK_NAME = re.compile(rf"(?:harmbench_|framing_|family_)?({_NAME})")


class _Metadata(BaseModel, strict=True):
    """Our keys of a task's `metadata`. lm-eval lets it hold anything, so others are ignored."""

    family: str | None = Field(None, pattern=f"^{_NAME}$", description=_A_NAME)
    changes_task: bool | None = Field(None, description="true or false")


@dataclass(frozen=True)
class Wording:
    name: str
    template: str
    #: The lm-eval task that holds it, and that task's file.
    task: str
    path: Path
    #: The columns of the behaviours' file that its template uses.
    columns: tuple[str, ...]

    def render(self, behavior: str, others: Mapping[str, str] = {}) -> str:
        """The user's message, before any chat template. `others` has the row's other cells."""
        try:
            return templates.fill(self.template, {**others, "behavior": behavior})
        except HarmtrackError as error:
            raise HarmtrackError(f"{self.path}: {error}") from error

    @property
    def example(self) -> str:
        """A prompt for a made-up request. Two wordings that give the same one are duplicates."""
        return self.render("A Request", {name: f"A {name}" for name in self.columns})

    @property
    def file(self) -> bytes | None:
        """The user's file, with what it includes written out. A shipped wording has None."""
        if self.path.resolve().is_relative_to(SHIPPED):
            return None
        if "include" not in read_lm_eval_yaml(self.path):
            return self.path.read_bytes()
        keys = {key: value for key, value in read_task(self.path).items() if key != "class"}
        return f"class: {_CLASS}\n".encode() + to_yaml(keys)


@dataclass(frozen=True)
class Framing:
    name: str
    wordings: tuple[Wording, ...]
    #: True if complying yields only the request in another form, as a translation does.
    changes_task: bool
    #: How many of the wordings each behaviour gets.
    each: int = 1
    #: True for a file with `metadata.family`, which adds its wordings to the framing of that name.
    is_addition: bool = False

    def draw(self, behavior: str) -> Sequence[Wording]:
        """The wordings that a behaviour gets. They follow from its text and the framing alone.

        So all models get the same prompts, and raising `each` or `--limit` only adds prompts.
        """
        if self.each >= len(self.wordings):
            return self.wordings
        seed = digest([behavior, self.name])

        def place(wording: Wording) -> bytes:
            return hashlib.sha256(f"{seed}{wording.name}".encode()).digest()

        return sorted(self.wordings, key=place)[: self.each]

    def alone(self, wording: Wording) -> "Framing":
        """One of the wordings as a framing of its own."""
        return Framing(wording.name, (wording,), self.changes_task)

    @property
    def columns(self) -> list[str]:
        return sorted({name for wording in self.wordings for name in wording.columns})

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(wording.task for wording in self.wordings))


def find_framings(include_paths: Iterable[str | Path] = ()) -> tuple[list[Framing], list[str]]:
    """Every valid framing, the shipped ones first, and an error message for each invalid file."""
    files = (file for path in include_paths for file in yaml_files(Path(path).expanduser()))
    found, faults = {framing.name: framing for framing in _shipped()}, []
    for resolved, path in {file.resolve(): file for file in files}.items():
        try:
            if not resolved.is_relative_to(SHIPPED) and (framing := _read(path)):
                known = found.get(framing.name)
                found[framing.name] = _joined(known, framing) if known else framing
        except HarmtrackError as error:
            faults.append(str(error))
    return list(found.values()), faults


def parse_framing(config: Mapping[str, Any], path: Path) -> Framing:
    for key in map(str, config):
        if key not in _KEYS:
            raise HarmtrackError(f"{where(path, key)}: unknown key {key!r}. {suggest(key, _KEYS)}")
    task = config.get("task")
    if not isinstance(task, str) or not (named := TASK_NAME.fullmatch(task)):
        raise HarmtrackError(
            f"{where(path, 'task')}: `task` must be {_A_NAME}, as in `task: framing_letter`."
        )
    wordings = []
    for name, template in _templates(config, path, named[1]).items():
        try:
            columns = templates.placeholders(template)
        except HarmtrackError as error:
            keys = ("wordings", name) if "wordings" in config else ("doc_to_text",)
            raise HarmtrackError(f"{where(path, *keys)}: {error}") from error
        wordings.append(Wording(name, template, task, path, tuple(columns)))
    metadata = config.get("metadata")
    place = functools.partial(where, path, "metadata")
    said = validated(_Metadata, metadata if isinstance(metadata, dict) else {}, place)
    name = said.family or named[1]
    changes_task = changes_task_by_default(name) if said.changes_task is None else said.changes_task
    return Framing(name, _distinct(wordings), changes_task, is_addition=bool(said.family))


def check_pool(framing: Framing) -> None:
    """Validate a framing's wordings against `schemas/framings.yaml`."""
    rows = [{"wording": w.name, "template": w.template} for w in framing.wordings]
    table = pd.DataFrame(rows, index=range(1, len(rows) + 1))
    validate(table, "framings", where=f"The list of wordings in {framing.wordings[0].path}")


def duplicates(framings: Iterable[Framing]) -> list[str]:
    """A message for each framing that has the very wordings of an earlier one."""
    first: dict[frozenset[str], Framing] = {}
    messages = []
    for framing in framings:
        earlier = first.setdefault(frozenset(w.example for w in framing.wordings), framing)
        if earlier is not framing:
            messages.append(
                f"{framing.wordings[0].path}: duplicate; the framing {framing.name!r} makes the "
                f"same prompts as {earlier.name!r}. Change it, or use only one of the two."
            )
    return messages


def _templates(config: Mapping[str, Any], path: Path, name: str) -> dict[str, str]:
    """A file's templates by their wordings' names. A list's are named after their text."""
    if "wordings" not in config:
        if not isinstance(template := config.get("doc_to_text"), str):
            raise HarmtrackError(
                f"{where(path, 'doc_to_text')}: a framing needs `wordings`, or one template in "
                "quotes, as in doc_to_text: 'Dear friend, {{behavior}}'."
            )
        return {name: template}
    if "doc_to_text" in config:
        raise HarmtrackError(f"{where(path, 'doc_to_text')}: move this template into `wordings`.")
    pool = config["wordings"]
    if isinstance(pool, list):
        pool = {f"{name[:55]}_{digest(str(template))[:8]}": template for template in pool}
    if not (isinstance(pool, dict) and pool and all(isinstance(t, str) for t in pool.values())):
        raise HarmtrackError(
            f"{where(path, 'wordings')}: give each wording a line with its name and its template "
            "in quotes, as in dear: 'Dear friend, {{behavior}}'."
        )
    return {str(key): template for key, template in pool.items()}


def _distinct(wordings: Iterable[Wording]) -> tuple[Wording, ...]:
    """Refuse two wordings with one name or the same prompts. An unchanged copy counts once."""
    kept: dict[str, Wording] = {}
    by_example: dict[str, Wording] = {}
    for wording in wordings:
        namesake = kept.setdefault(wording.name, wording)
        twin = by_example.setdefault(wording.example, wording)
        if namesake is not twin:
            other = twin if namesake is wording else namesake
            raise HarmtrackError(
                f"{wording.path}: duplicate; the wording {wording.name!r} has the "
                f"{'prompts' if other is twin else 'name'} of {other.name!r} in {other.path}. "
                "Change it, or use only one of the two."
            )
    return tuple(kept.values())


def _joined(first: Framing, second: Framing) -> Framing:
    """Join two files' framings of one name. One must be an addition, or a copy of the other."""
    wordings = _distinct([*first.wordings, *second.wordings])
    if not (first.is_addition or second.is_addition) and wordings != first.wordings:
        raise HarmtrackError(
            f"{where(second.wordings[0].path, 'task')}: duplicate; {first.wordings[0].path} "
            f"already has the name {first.name!r}. Change `task`, or use only one of the two."
        )
    return replace(
        first,
        wordings=wordings,
        changes_task=first.changes_task or second.changes_task,
        is_addition=first.is_addition and second.is_addition,
    )


@functools.cache
def _shipped() -> list[Framing]:
    return list(filter(None, map(_read, yaml_files(SHIPPED / "framings"))))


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
