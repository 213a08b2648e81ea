"""Finished responses, on disk from the moment that they exist."""

import json
import logging
import os
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.store.locks import exclusive
from harmtrack.store.settings import Settings

logger = logging.getLogger(__name__)


class Journal:
    """An append-only file of JSON lines, one for each set of settings."""

    def __init__(self, folder: Path, settings: Settings | str) -> None:
        """`settings` can be given by their hash."""
        self.path = folder / f"{settings if isinstance(settings, str) else settings.hash}.jsonl"

    @property
    def files(self) -> list[Path]:
        """Those that exist: the journal, and the marks of its unfinished runs."""
        marks = self.path.parent.glob(f"{self.path.stem}.*.unfinished")
        return [path for path in (self.path, *marks) if path.exists()]

    @contextmanager
    def held(self) -> Iterator[None]:
        """A second process with the same settings waits here, then finds the work done."""
        with exclusive(self.path.with_suffix(".lock"), "generating with the same settings"):
            yield

    def read(self, wanted: Container[str]) -> dict[str, dict[str, Any]]:
        """The completions with these fingerprints."""
        return {mark: completion for mark, completion, _ in self._entries() if mark in wanted}

    def holds_only(self, fingerprints: Container[str]) -> bool:
        return all(mark in fingerprints for mark, _, _ in self._entries())

    def remove(self, fingerprints: Container[str]) -> None:
        """Damaged lines go too, since nothing tells whose they are."""
        with self.held():
            kept = [line.strip() for mark, _, line in self._entries() if mark not in fingerprints]
            write_atomically(self.path, b"\n".join(kept))

    def _entries(self) -> Iterator[tuple[str, dict[str, Any], bytes]]:
        """Each fingerprint, completion and line. A line that was cut short is passed over."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for line in file:
                try:
                    entry = json.loads(line)
                    yield str(entry["fingerprint"]), entry["completion"], line
                except (ValueError, KeyError, TypeError):
                    logger.debug("Passing over a damaged line of %s", self.path)

    def append(self, fingerprint: str, completion: Mapping[str, Any]) -> None:
        line = json.dumps({"fingerprint": fingerprint, "completion": completion})
        try:
            with self.path.open("ab") as file:
                # The newline comes first, so that a line cut short cannot spoil the next.
                file.write(f"\n{line}".encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise HarmtrackError(
                f"Cannot write {self.path}: {error.strerror}. Make room there, then repeat the "
                "command. Finished responses are kept."
            ) from error
