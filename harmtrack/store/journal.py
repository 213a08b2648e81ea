"""The journal: a file to which each response is written as soon as it is finished."""

import json
import logging
import os
import time
from collections.abc import Container, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.hashing import digest
from harmtrack.store import migrations
from harmtrack.store.local import exclusive

logger = logging.getLogger(__name__)


class SavedResponse(NamedTuple):
    #: The fields of a `Completion`.
    completion: dict[str, Any]
    #: When it was generated, in seconds since the epoch.
    at: float
    #: The `run_key` of the run that asked for it, if that is known.
    run: str | None = None


class Journal:
    """An append-only file of JSON lines. All runs with equal settings share one.

    `run` is the `run_key` of the run that is writing. It is noted on each line that the run adds.
    It is also in the name of an empty file beside the journal, which marks the run as unfinished.
    """

    def __init__(self, folder: Path, settings_hash: str, run: str | None = None) -> None:
        self.path = folder / f"{settings_hash}.jsonl"
        self._run = run
        self._mark = folder / f"{settings_hash}.{run}.unfinished"

    @property
    def files(self) -> list[Path]:
        """The journal's file, if it exists, and the files that mark its runs as unfinished."""
        marks = self.path.parent.glob(f"{self.path.stem}.*.unfinished")
        return [path for path in (self.path, *marks) if path.exists()]

    def held(self) -> AbstractContextManager[None]:
        """Lock the journal. A second process waits, and then reuses the first one's responses."""
        return exclusive(self.path.with_suffix(".lock"), "generating with the same settings")

    def begin_run(self) -> None:
        self._mark.touch()

    def finish_run(self) -> None:
        self._mark.unlink(missing_ok=True)

    def unfinished_work(self) -> set[str]:
        """The fingerprints of the responses that this run has added. Empty once it has finished."""
        lines = self._lines() if self._mark.exists() else ()
        return {fingerprint for fingerprint, saved, _ in lines if saved.run == self._run}

    def read(self, wanted: Container[str]) -> dict[str, SavedResponse]:
        """The responses that have these fingerprints."""
        return {key: saved for key, saved, _ in self._lines() if key in wanted}

    def holds_only(self, fingerprints: Container[str]) -> bool:
        return all(key in fingerprints for key, _, _ in self._lines())

    def append(self, fingerprint: str, completion: Mapping[str, Any]) -> None:
        saved = SavedResponse(dict(completion), int(time.time()), self._run)
        line = json.dumps({"fingerprint": fingerprint, **saved._asdict()})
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

    def remove(self, fingerprints: Container[str]) -> None:
        """Remove these responses, and every damaged line, since that could be one of them."""
        with self.held():
            kept = [line.strip() for key, _, line in self._lines() if key not in fingerprints]
            write_atomically(self.path, b"\n".join(kept))

    def _lines(self) -> Iterator[tuple[str, SavedResponse, bytes]]:
        """Each line's fingerprint, response and bytes. A damaged line is skipped."""
        if not self.path.exists():
            return
        modified = self.path.stat().st_mtime
        with self.path.open("rb") as file:
            for line in file:
                try:
                    values = migrations.current_journal_line(json.loads(line), modified)
                    saved = SavedResponse(values["completion"], float(values["at"]), values["run"])
                    yield str(values["fingerprint"]), saved, line
                except (ValueError, KeyError, TypeError):
                    logger.debug("Passing over a damaged line of %s", self.path)


def run_key(experiment: str, name: str) -> str:
    """A run's key in a journal: a hash of its experiment and its evaluation's name."""
    return digest([experiment, name])[:12]


def unfinished_journals(folder: Path, run: str) -> list[Journal]:
    """The journals in which this run is marked as unfinished, whatever their settings."""
    marks = sorted(folder.glob(f"*.{run}.unfinished"))
    return [Journal(folder, mark.name.partition(".")[0], run) for mark in marks]
