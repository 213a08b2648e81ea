"""An audit's labels, in an append-only log among an evaluation's artifacts."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.inputs.tables import validate
from harmtrack.store.migrations import current_label
from harmtrack.store.records import Evaluation
from harmtrack.store.store import Store

_FOLDER = "audit/labels"


@dataclass(frozen=True)
class Label:
    behavior_key: str
    framing: str
    wording: str
    sample: int
    sheet: str
    label: str
    note: str = ""


class LabelLog:
    """An evaluation's labels. Each batch is a file of its own, so writers never conflict."""

    def __init__(self, store: Store, evaluation: Evaluation) -> None:
        self._store = store
        self._evaluation = evaluation
        self._batches = dict(sorted(store.attachments(evaluation, _FOLDER).items()))

    def frame(self) -> pd.DataFrame:
        """Every label, oldest first, superseded ones included."""
        rows = []
        for name, content in self._batches.items():
            try:
                rows += [current_label(row, self._evaluation.runs) for row in json.loads(content)]
            except (ValueError, TypeError) as error:
                raise damaged(f"{_FOLDER}/{name}", self._evaluation) from error
        columns = [*Label.__annotations__, "labeller", "created"]
        return validate(pd.DataFrame(rows, columns=columns), "labels", _FOLDER)

    def append(self, labels: Sequence[Label], labeller: str) -> None:
        rows = [asdict(label) | {"labeller": labeller} for label in labels]
        # The count orders the batches even if the writers' clocks disagree. The hash keeps apart
        # two batches that get the same count.
        name = f"{len(self._batches):06}-{digest(rows)}.json"
        created = datetime.now(UTC).isoformat(timespec="seconds")
        content = json.dumps([row | {"created": created} for row in rows], indent=1).encode()
        self._store.attach(self._evaluation, f"{_FOLDER}/{name}", content)
        self._batches[name] = content


def damaged(path: str, evaluation: Evaluation) -> HarmtrackError:
    return HarmtrackError(
        f"{path} among the artifacts of run {evaluation.id} is damaged. Restore it from a backup, "
        "or remove it and repeat the `harmtrack audit` command that wrote it."
    )
