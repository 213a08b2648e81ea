"""The changes between two evaluations as one flat table, for CSV."""

from operator import attrgetter

from harmtrack.analysis.diff import Diff
from harmtrack.reports.blocks import Table

_OF_A_SIDE = ("refused", "verdict", "rule", "evidence", "prompt", "response")
_FIELDS = [
    *("behavior_id", "framing", "direction", "benign", "category", "behavior"),
    *(f"{side}.{field}" for side in ("old", "new") for field in _OF_A_SIDE),
]


def changes_table(diff: Diff) -> Table:
    columns = [field.replace(".", "_") for field in _FIELDS]
    return Table(columns, list(map(attrgetter(*_FIELDS), diff.changes)))
