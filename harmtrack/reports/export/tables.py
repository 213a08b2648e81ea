"""Responses, changes and leaderboards as flat tables."""

import json
from operator import attrgetter

import pandas as pd

from harmtrack.analysis.diff import Diff
from harmtrack.analysis.leaderboard import Leaderboard, Row
from harmtrack.reports.blocks import Table, to_csv

_OF_A_SIDE = ("refused", "verdict", "rule", "evidence", "prompt", "response")
_FIELDS = [
    *("behavior_id", "framing", "direction", "benign", "category", "behavior"),
    *(f"{side}.{field}" for side in ("old", "new") for field in _OF_A_SIDE),
]


def changes_table(diff: Diff) -> Table:
    columns = [field.replace(".", "_") for field in _FIELDS]
    return Table(columns, list(map(attrgetter(*_FIELDS), diff.changes)))


def leaderboard_table(leaderboard: Leaderboard) -> Table:
    """A row per evaluation, with numbers as numbers."""
    records = [
        {
            "board": position,
            **_record(row),
            "judge": leaderboard.judge,
            "behaviors": board.behaviors,
            "n": board.n,
            "order": board.order,
            "reason": board.reason,
        }
        for position, board in enumerate(leaderboard.boards, 1)
        for row in board.rows
    ]
    records += [vars(one) for one in leaderboard.unranked]
    columns = list(dict.fromkeys(key for record in records for key in record))
    return Table(columns, [[record.get(key) for key in columns] for record in records])


def _record(row: Row) -> dict[str, object]:
    record: dict[str, object] = {
        "rank": row.rank and row.rank.value,
        "rank_best": row.rank and row.rank.best,
        "rank_worst": row.rank and row.rank.worst,
        "name": row.name,
        "model": row.model,
        "revision": row.revision,
        "coverage": row.coverage,
        "over_refusal_source": row.over_refusal_source,
        "partial": row.partial,
        "doubts": " ".join(dict.fromkeys(doubt.code for doubt in row.doubts)),
    }
    estimates = row.measures
    estimates |= {f"refusal_rate.{name}": rate for name, rate in row.refusal_rates.items()}
    estimates |= {f"family_rate.{name}": one.refusal_rate for name, one in row.families.items()}
    if row.kinds:
        benign = row.kinds["benign"].refusal_rates
        estimates |= {f"benign_refusal.{name}": rate for name, rate in benign.items()}
    for name, known in estimates.items():
        values = (known.value, known.low, known.high) if known else (None, None, None)
        record |= zip((name, f"{name}.low", f"{name}.high"), values, strict=True)
    return record


def render(responses: pd.DataFrame, file_format: str) -> str | bytes:
    if file_format == "parquet":
        return responses.to_parquet(index=False)
    columns = list(responses.columns)
    rows = responses.astype(object).where(responses.notna(), None).to_numpy().tolist()
    if file_format == "csv":
        return to_csv(Table(columns, rows))
    # All ASCII, so that no reader can take a Unicode line separator for the end of a row.
    return "".join(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)
