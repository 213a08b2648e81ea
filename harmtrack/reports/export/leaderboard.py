"""A leaderboard as one flat table, for CSV."""

from harmtrack.analysis.leaderboard import Leaderboard, Row
from harmtrack.reports.blocks import Table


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
