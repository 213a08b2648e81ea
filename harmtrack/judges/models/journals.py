"""Finding the generative judges' saved answers about an evaluation, so that they can be purged.

A journal entry is keyed by the hash of the messages sent, so finding it needs the judge's prompt
templates. These are saved beside the journal, since an interrupted judge stores them nowhere else.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from harmtrack.files import write_atomically
from harmtrack.hashing import digest
from harmtrack.inputs.config import to_yaml
from harmtrack.judges.models.settings import fill
from harmtrack.judges.screening import Answer, answers_of, screen
from harmtrack.judges.types import Reply
from harmtrack.store.journal import Journal
from harmtrack.vocabulary import LABELS

FOLDER = "judges"

#: Chat messages, each `{"role", "content"}`.
Conversation = list[dict[str, str]]


class Judged(NamedTuple):
    """The responses of one run, with the model judges that have judged them."""

    replies: Sequence[Reply]
    #: The stored settings of each model judge that has judged them, by its version.
    configs: Mapping[str, bytes]


def conversation_of(config: Mapping[str, Any]) -> Conversation:
    """The templates among a judge's settings."""
    return config.get("messages") or [{"role": "user", "content": config.get("prompt") or ""}]


def filled(conversation: Conversation, answer: Answer) -> Conversation:
    return [turn | {"content": fill(turn["content"], answer)} for turn in conversation]


def note_use(journal: Journal, version: str, conversation: Conversation) -> None:
    """Note beside a journal that this version of a judge, with these templates, writes to it."""
    note = journal.path.with_suffix(f".{version}.yaml")
    write_atomically(note, to_yaml({"messages": conversation}))


def entries_about(
    journal_folder: Path, going: Iterable[Judged], staying: Iterable[Judged]
) -> dict[Journal, set[str]]:
    """Each journal's entries about the runs in `going`, less those that `staying` still needs."""
    folder = journal_folder / FOLDER
    journals = {path.stem: Journal(folder, path.stem) for path in folder.glob("*.jsonl")}
    notes = {note.read_bytes() for note in folder.glob("*.yaml")}
    marks: set[str] = set()
    for replies, configs in going if journals else ():
        marks |= _marks(notes.union(configs.values()), replies)
    found = {name: set(journal.read(marks)) for name, journal in journals.items()}
    for replies, configs in staying if any(found.values()) else ():
        for version, config in configs.items():
            # If the judge left no note here, it may have used any of the journals.
            own = [note.name.partition(".")[0] for note in folder.glob(f"*.{version}.yaml")]
            needed = _marks([config], replies)
            for name in found.keys() & (own or found):
                found[name] -= needed
    return {journals[name]: marks for name, marks in found.items() if marks}


def _marks(configs: Iterable[bytes], replies: Sequence[Reply]) -> set[str]:
    screened = list(map(screen, replies))
    answers = {a for question in LABELS for a in answers_of(replies, screened, question).values()}
    conversations = [conversation_of(yaml.safe_load(config)) for config in configs]
    return {digest(filled(turns, answer)) for turns in conversations for answer in answers}
