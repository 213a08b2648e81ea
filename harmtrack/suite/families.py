"""Families: framings that ask for the same thing in other words."""

from dataclasses import dataclass
from typing import Self

from harmtrack.vocabulary import STUDY_FRAMINGS

#: Where a command takes framings, `family:direct` means the family and `direct` the framing.
PREFIX = "family:"


@dataclass(frozen=True)
class Family:
    name: str
    #: True if complying yields only the request in another form, as a translation does.
    changes_task: bool

    @classmethod
    def of(cls, framing: str, name: str | None = None, changes_task: bool | None = None) -> Self:
        """A framing's family. Without `name`, the family is named after the framing."""
        name = name or framing
        if changes_task is None:
            is_translation = name not in STUDY_FRAMINGS and framing.startswith("translation")
            changes_task = is_translation or name.startswith("translation")
        return cls(name, changes_task)
