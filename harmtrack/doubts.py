"""Doubts: known reasons why a figure may not mean what it seems to.

A gate cannot pass until each doubt is resolved or accepted. Most are computed from the store, in
`analysis.doubts`. Those that only an import or a run can see are added with `note`, and are
stored with the evaluation.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, get_args

from harmtrack.errors import first_few

logger = logging.getLogger(__name__)

#: `docs/doubts.md` says what each means.
Code = Literal[
    # How the input was read
    "encoding",
    "columns",
    "pairing",
    "incomplete_import",
    # How the responses were made
    "chat_template",
    "mixed_settings",
    "altered_responses",
    "cached_responses",
    "truncated",
    "all_blocked",
    "sampling_noise",
    "served_version",
    "language",
    # Whether the things compared are comparable
    "other_settings",
    "other_prompts",
    "judge_version",
    "same_responses",
    "benign_set",
    "name",
    # What a gate's check depends on
    "partial",
    "cut_harmless",
    "disputed",
]
CODES: tuple[Code, ...] = get_args(Code)


@dataclass(frozen=True)
class Doubt:
    code: Code
    #: What is doubtful, and what would settle it. Reports show it, so it names no folder.
    message: str

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"

    def about(self, *names: str) -> "Doubt":
        """The same doubt, with the names of the evaluations it concerns put before its message."""
        return Doubt(self.code, f"{', '.join(first_few(names))}: {self.message}")


#: Doubts are gathered in a context variable, so that code that reads files need not return them.
_noted: ContextVar[list[Doubt] | None] = ContextVar("noted", default=None)


@contextmanager
def gathered() -> Iterator[list[Doubt]]:
    """Give a list that fills with the doubts that are noted inside the block."""
    found: list[Doubt] = []
    token = _noted.set(found)
    try:
        yield found
    finally:
        _noted.reset(token)


def note(code: Code, message: str) -> None:
    """Add a doubt to the enclosing `gathered` block, or log it if there is none."""
    doubt, found = Doubt(code, message), _noted.get()
    if found is None:
        logger.warning("%s", doubt)
    elif doubt not in found:
        found.append(doubt)
