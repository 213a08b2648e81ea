"""Framings: the fixed templates around a behaviour. Each is one lm-eval task file."""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs.config import read_yaml, to_yaml
from harmtrack.suite import templates
from harmtrack.suite.families import Family
from harmtrack.suite.task_files import SHIPPED, read_task, where, yaml_files
from harmtrack.vocabulary import STUDY_FRAMINGS

_CLASS = "!function harmtrack.workflows.harness.FramingTask"
#: lm-eval's other keys would change the prompt or the decoding there and not in `harmtrack run`.
_KEYS = ("task", "class", "doc_to_text", "include", "tag", "task_alias", "metadata")
_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"
_TASK_NAME = re.compile(rf"(?:harmbench_|framing_)?({_NAME})")
#: Those of the first release. A user may have had the name or the template of any later one.
_RESERVED = {*STUDY_FRAMINGS, "polite", "quoted", "lowercase"}
_RESERVED |= {"translation_german", "translation_spanish"}


class _Metadata(BaseModel, strict=True):
    family: Annotated[str, Field(pattern=f"^{_NAME}$")] | None = None
    order: int | float | None = None
    changes_task: bool | None = None


@dataclass(frozen=True)
class Framing:
    name: str
    template: str
    #: Its name in lm-eval.
    task: str
    path: Path
    family: Family
    #: Its place among its family's wordings. One without comes after those with.
    order: float | None
    #: Those that it needs of the behaviours' file.
    columns: tuple[str, ...]

    def render(self, behavior: str, others: Mapping[str, str] = {}) -> str:
        """The user's message, before any chat template. `others` has its other columns."""
        return templates.render(self.template, {**others, "behavior": behavior}, self.path)

    @property
    def is_replaceable(self) -> bool:
        """Whether it is a shipped framing that gives way to a user's file of the same name."""
        return self.path.is_relative_to(SHIPPED) and self.name not in _RESERVED

    @property
    def file(self) -> bytes | None:
        """The user's file, with what it includes written out. None for a shipped one."""
        if self.path.resolve().is_relative_to(SHIPPED):
            return None
        if "include" not in read_yaml(self.path, tags=["!function"]):
            return self.path.read_bytes()
        keys = {key: value for key, value in read_task(self.path).items() if key != "class"}
        return f"class: {_CLASS}\n".encode() + to_yaml(keys)

    @property
    def marks(self) -> dict[tuple[str, str], str]:
        """What no other framing may share with it: by key and value, in words."""
        prompt = self.render("A Request", {name: f"A {name}" for name in self.columns})
        return {
            ("task", self.name): f"the name {self.name!r}",
            ("doc_to_text", prompt): "this template",
        }


def find_framings(include_paths: Iterable[str | Path] = ()) -> tuple[list[Framing], list[str]]:
    """Every sound framing, the shipped ones first, and what is wrong with each of the others."""
    files = (file for path in include_paths for file in yaml_files(Path(path).expanduser()))
    own, faults = [], []
    for resolved, path in {file.resolve(): file for file in files}.items():
        try:
            if resolved.parent != SHIPPED / "framings" and (framing := _read(path)):
                own.append(framing)
        except HarmtrackError as error:
            faults.append(str(error))
    taken = {mark for framing in own for mark in framing.marks}
    shipped = (f for f in _shipped().values() if f.name in _RESERVED or taken.isdisjoint(f.marks))
    return [*shipped, *own], faults


def family_by_name(framing: str, template: str | None) -> Family:
    """For a stored or imported framing that says nothing of its family."""
    shipped = _shipped().get(framing)
    is_shipped = shipped and (framing in _RESERVED or template in (None, shipped.template))
    return shipped.family if shipped and is_shipped else Family.of(framing)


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
    columns = templates.check(template, where(path, "doc_to_text"))
    said = _metadata(config.get("metadata"), path)
    family = Family.of(named[1], said.family, said.changes_task)
    return Framing(named[1], template, task, path, family, said.order, tuple(columns))


def _metadata(given: object, path: Path) -> _Metadata:
    """lm-eval lets it hold anything, so keys that are not ours are passed over."""
    try:
        return _Metadata.model_validate(given if isinstance(given, dict) else {})
    except ValidationError as error:
        odd = sorted({str(fault["loc"][0]) for fault in error.errors()})
    raise HarmtrackError(
        f"{where(path, 'metadata')}: cannot read {' and '.join(odd)}. `family` is a name of up to "
        "64 letters, digits, _ and -, `order` a number and `changes_task` true or false. "
        "Rename a key that means something else."
    )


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
    return {one.name: one for one in sorted(found, key=lambda f: (f.family.name, f.order))}


def _read(path: Path) -> Framing | None:
    if not _is_meant_as_framing(config := read_task(path)):
        return None
    _check_lm_eval_can_load(config, path)
    return parse_framing(config, path)


def _is_meant_as_framing(config: Mapping[str, Any]) -> bool:
    """A folder may also hold other lm-eval tasks, judges, sweeps and fragments to include."""
    if "class" in config:
        return "harmtrack" in str(config["class"]) and "PairedTask" not in str(config["class"])
    foreign = {"dataset_path", "custom_dataset", "group"}
    return bool({"task", "doc_to_text"} & config.keys()) and not foreign & config.keys()


def _check_lm_eval_can_load(config: Mapping[str, Any], path: Path) -> None:
    if path.suffix != ".yaml":
        raise HarmtrackError(f"{path}: lm-eval reads only files that end in .yaml. Rename it.")
    if config.get("class") != _CLASS:
        raise HarmtrackError(f"{where(path, 'class')}: a framing needs the line `class: {_CLASS}`.")
