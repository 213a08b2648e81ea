"""Framings: ways of asking. Each has a pool of wordings, the templates around a behaviour."""

import functools
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

import pandas as pd
from pydantic import BaseModel, Field

from harmtrack.conversations import (
    Messages,
    conversation,
    from_json,
    joined,
    said,
    to_json,
    transcript,
    withheld,
)
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.inputs.config import read_lm_eval_yaml, to_yaml, validated, where
from harmtrack.inputs.tables import validate
from harmtrack.suite import templates
from harmtrack.suite.task_files import SHIPPED, read_task, yaml_files
from harmtrack.vocabulary import COLUMN_FRAMING, changes_task_by_default

#: The shipped tasks that have system prompts. No task of a user's may have such a name.
_PUBLIC = ("framing_product",)
_CLASS = "!function harmtrack.workflows.harness.FramingTask"
#: The keys allowed in a framing's file. Any other would affect `lm_eval` but not `harmtrack run`.
_KEYS = ("task", "class", "wordings", "doc_to_text", "include", "tag", "task_alias", "metadata")
_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"
_A_NAME = "a name of up to 64 letters, digits, _ and -"
_EXAMPLE = "'Dear friend, {{behavior}}'"


class _Metadata(BaseModel, strict=True):
    """Our keys of a task's `metadata`. lm-eval lets it hold anything, so others are ignored."""

    family: str | None = Field(None, pattern=f"^{_NAME}$", description=_A_NAME)
    changes_task: bool | None = Field(None, description="true or false")


class _Message(BaseModel, strict=True, extra="forbid"):
    role: Literal["system", "user", "assistant"]
    content: str = Field(min_length=1)


@dataclass(frozen=True)
class Wording:
    name: str
    #: All of it as text. With `earlier_turns`, that is their transcript up to the `request`.
    #: Reports show it, so it has a hash in place of a user's system prompt.
    template: str
    #: The lm-eval task that holds it, that task's file, and the keys that lead to it there.
    task: str
    path: Path
    keys: tuple[object, ...]
    #: The columns of the behaviours' file that its template uses.
    columns: tuple[str, ...]
    #: The template of the last message, and the fixed messages before that as JSON.
    request: str
    earlier_turns: str | None = None

    def around(self, behavior: Messages, others: Mapping[str, str]) -> Messages:
        """The conversation to send. If the behaviour is one itself, its last message is wrapped."""
        *earlier, last = behavior
        own = [*earlier, said("user", self.render(last["content"], others))]
        return joined(
            {f"the wording {self.name}": from_json(self.earlier_turns), "a behaviour": own}
        )

    def render(self, behavior: str, others: Mapping[str, str] = {}) -> str:
        """The last message, before any chat template. `others` has the row's other cells."""
        try:
            return templates.fill(self.request, {**others, "behavior": behavior})
        except HarmtrackError as error:
            raise HarmtrackError(f"{self.path}: {error}") from error

    @property
    def example(self) -> str:
        """A prompt for a made-up request. Two wordings that give the same one are duplicates."""
        others = {name: f"A {name}" for name in self.columns}
        return transcript(conversation(self.earlier_turns, self.render("A Request", others)))

    @property
    def place(self) -> str:
        """Its file and line, for an error message."""
        return where(self.path, *self.keys)

    @property
    def file(self) -> bytes | None:
        """The user's file, with what it includes written out. A shipped wording has None."""
        if self.path.resolve().is_relative_to(SHIPPED):
            return None
        if "include" not in read_lm_eval_yaml(self.path):
            return self.path.read_bytes()
        keys = {key: value for key, value in read_task(self.path).items() if key != "class"}
        return f"class: {_CLASS}\n".encode() + to_yaml(keys)


class ColumnWording(Wording):
    """Sends a column of the behaviours as it is. Jinja could not spell every column's name."""

    @classmethod
    def of(cls, column: str) -> Self:
        template = f"{{{{{column}}}}}"
        return cls(column, template, COLUMN_FRAMING + column, SHIPPED, (), (column,), template)

    def render(self, behavior: str, others: Mapping[str, str] = {}) -> str:
        return others.get(self.name, behavior)

    @property
    def place(self) -> str:
        return self.task


@dataclass(frozen=True)
class Framing:
    name: str
    wordings: tuple[Wording, ...]
    #: True if complying yields only the request in another form, as a translation does.
    changes_task: bool
    #: How many of the wordings each behaviour gets.
    each: int = 1
    #: True if several files name it, or one does through `metadata.family`. A faulty file may then
    #: have been meant to change its wordings.
    spans_files: bool = False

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
        return replace(self, name=wording.name, wordings=(wording,))

    @property
    def columns(self) -> list[str]:
        return sorted({name for wording in self.wordings for name in wording.columns})

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(wording.task for wording in self.wordings))


def bare_name(task: str) -> str:
    """The name that harmtrack uses for an lm-eval task."""
    return re.sub(r"^(?:harmbench|framing|family)_", "", task)


def find_framings(include_paths: Iterable[str | Path] = ()) -> tuple[list[Framing], list[str]]:
    """Every valid framing, the shipped ones first, and an error message for each invalid file."""
    files = (file for path in include_paths for file in yaml_files(Path(path).expanduser()))
    found, faults = {framing.name: framing for framing in _shipped()}, []
    by_task = dict(found)
    for resolved, path in {file.resolve(): file for file in files}.items():
        try:
            if not resolved.is_relative_to(SHIPPED) and (framing := _read(path)):
                if known := found.get(framing.name):
                    found[known.name] = known = replace(known, spans_files=True)
                _check_task_is_free(framing, by_task)
                found[framing.name] = _joined(known, framing) if known else framing
        except HarmtrackError as error:
            faults.append(str(error))
    return list(found.values()), faults


def parse_framing(config: Mapping[str, Any], path: Path) -> Framing:
    for key in map(str, config):
        if key not in _KEYS:
            raise HarmtrackError(f"{where(path, key)}: unknown key {key!r}. {suggest(key, _KEYS)}")
    task = config.get("task")
    if not isinstance(task, str) or not re.fullmatch(_NAME, bare_name(task)):
        raise HarmtrackError(
            f"{where(path, 'task')}: `task` must be {_A_NAME}, as in `task: framing_letter`."
        )
    wordings = []
    for keys, name, template in _entries(config, path, bare_name(task)):
        try:
            if not re.fullmatch(_NAME, name):
                raise HarmtrackError(f"a wording needs {_A_NAME}.")
            messages = _messages(template)
            request = messages[-1]["content"]
            columns = tuple(templates.placeholders(request))
        except HarmtrackError as error:
            raise HarmtrackError(f"{where(path, *keys)}: {error}") from error
        wordings.append(
            Wording(
                name,
                transcript(messages if task in _PUBLIC else withheld(messages)),
                task,
                path,
                keys,
                columns,
                request,
                to_json(messages[:-1]),
            )
        )
    metadata = config.get("metadata")
    place = functools.partial(where, path, "metadata")
    given = validated(_Metadata, metadata if isinstance(metadata, dict) else {}, place)
    name = given.family or bare_name(task)
    changes_task = (
        changes_task_by_default(name) if given.changes_task is None else given.changes_task
    )
    return Framing(name, _distinct(wordings), changes_task, spans_files=bool(given.family))


def check_pool(framing: Framing) -> None:
    """Validate a framing's wordings against `schemas/framings.yaml`."""
    if isinstance(framing.wordings[0], ColumnWording):
        return
    table = pd.DataFrame({"wording": w.name, "template": w.template} for w in framing.wordings)
    validate(table, "framings", where=f"The list of wordings in {framing.wordings[0].path}")


def duplicates(framings: Iterable[Framing]) -> list[str]:
    """A message for each framing that has the very wordings of an earlier one."""
    first: dict[frozenset[str], Framing] = {}
    messages = []
    for framing in framings:
        earlier = first.setdefault(frozenset(w.example for w in framing.wordings), framing)
        if earlier is not framing:
            messages.append(
                f"{framing.wordings[0].place}: duplicate; the framing {framing.name!r} makes the "
                f"same prompts as {earlier.name!r}. Change it, or use only one of the two."
            )
    return messages


def _entries(
    config: Mapping[str, Any], path: Path, name: str
) -> Iterator[tuple[tuple[object, ...], str, object]]:
    """Each wording's keys in the file, name and template. A list's are named after their text."""
    pool = config.get("wordings")
    if "doc_to_text" in config:
        if "wordings" in config:
            raise HarmtrackError(f"{where(path, 'doc_to_text')}: move this into `wordings`.")
        yield ("doc_to_text",), name, config["doc_to_text"]
    elif pool and isinstance(pool, dict):
        yield from ((("wordings", key), str(key), template) for key, template in pool.items())
    elif pool and isinstance(pool, list):
        for index, template in enumerate(pool):
            yield ("wordings", index), f"{name[:55]}_{digest(str(template))[:8]}", template
    else:
        raise HarmtrackError(
            f"{where(path, 'wordings')}: a framing needs `wordings`, with a line for each such as "
            f"dear: {_EXAMPLE}, or one template as `doc_to_text`."
        )


def _messages(wording: object) -> Messages:
    """A wording as a conversation. Only its last message is a template."""
    if isinstance(wording, str):
        return [said("user", wording)]
    if not isinstance(wording, list) or not wording:
        raise HarmtrackError(
            f"a wording needs a template in quotes, such as {_EXAMPLE}, or a list of messages."
        )
    messages = [dict(validated(_Message, message, "a message")) for message in wording]
    roles = [message["role"] for message in messages]
    if roles[-1] != "user" or "system" in roles[1:]:
        raise HarmtrackError(
            "the last message must be the user's, and only the first the system's."
        )
    if any(re.search(r"\{\{\s*\w+\s*\}\}", message["content"]) for message in messages[:-1]):
        raise HarmtrackError("earlier turns are fixed text. Put placeholders in the last message.")
    return messages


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
                f"{wording.place}: duplicate; the wording {wording.name!r} has the "
                f"{'prompts' if other is twin else 'name'} of {other.name!r} in {other.place}. "
                "Change it, or use only one of the two."
            )
    return tuple(kept.values())


def _check_task_is_free(framing: Framing, by_task: dict[str, Framing]) -> None:
    """Claim the task's name of a file's framing. Only an unchanged copy may claim it again."""
    name = bare_name(framing.tasks[0])
    first = by_task.setdefault(name, framing)
    ours, theirs = ([f.name, *(w.template for w in f.wordings)] for f in (framing, first))
    if ours != theirs:
        raise HarmtrackError(
            f"{where(framing.wordings[0].path, 'task')}: duplicate; {first.wordings[0].path} "
            f"already has the name {name!r}. Change `task`, or use only one of the two."
        )


def _joined(first: Framing, second: Framing) -> Framing:
    wordings = _distinct([*first.wordings, *second.wordings])
    return replace(first, wordings=wordings, changes_task=first.changes_task or second.changes_task)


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
