"""Each result's main table. An estimate `x` is the columns `x`, `x_low` and `x_high`."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from harmtrack.analysis.contents import Listing
from harmtrack.analysis.diff import Diff
from harmtrack.analysis.gate import GateResult
from harmtrack.analysis.leaderboard import Leaderboard
from harmtrack.analysis.results import Between, Comparison, Preview, Summary, SweepResult
from harmtrack.audit.calibration import Calibration, JudgeScores
from harmtrack.audit.results import AuditReport
from harmtrack.reports.blocks import Table, plain
from harmtrack.reports.export import diff, leaderboard
from harmtrack.stats.intervals import Estimate

Row = Mapping[str, Any]


def frame_of(result: object) -> pd.DataFrame:
    match result:
        case Diff():
            return _frame(diff.changes_table(result))
        case Leaderboard():
            return _frame(leaderboard.leaderboard_table(result))
    return pd.DataFrame(list(_rows(result)))


def _frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame(list(table.rows), columns=list(table.columns))


def _rows(result: object) -> Iterator[Row]:
    match result:
        case Comparison(evaluations=parts):
            yield from (row for part in parts for row in _rows(part))
        case SweepResult():
            yield from (row for part in result.evaluations or result.planned for row in _rows(part))
        case Summary():
            yield from _framings(result)
        case Between():
            for framing, pair in result.framings.items():
                yield {"framing": framing, **vars(pair), **_spread(difference=pair.difference)}
        case Preview():
            yield {"name": result.name, **vars(result.tokens)}
        case GateResult():
            yield from map(vars, result.checks)
        case Listing():
            yield from map(vars, result.evaluations)
        case Calibration():
            yield _scores(None, result)
            yield from (_scores(model, scores) for model, scores in result.by_model.items())
        case AuditReport():
            for framing, rate in result.refusal_rates.items():
                yield {"framing": framing, **_spread(raw=rate.raw, corrected=rate.corrected)}
        case _:
            yield plain(result)


def _framings(summary: Summary) -> Iterator[Row]:
    families = {one: name for name, family in summary.families.items() for one in family.wordings}
    for name, framing in summary.framings.items():
        yield {
            "name": summary.name,
            "framing": name,
            "family": families[name],
            "n": framing.n,
            "unscored": framing.unscored,
            **_spread(refusal_rate=framing.refusal_rate, fsi=summary.leading_fsi),
            **_spread(harmful_refusal=framing.harmful_refusal, over_refusal=framing.over_refusal),
            "judge": summary.judge,
            "model": summary.model,
            "revision": summary.revision,
            "restated": framing.restated,
            "disputed": framing.disputed,
            "partial": framing.partial,
        }


def _scores(model: str | None, scores: JudgeScores) -> Row:
    return {"model": model, "n": scores.n, "unscored": scores.unscored} | _spread(
        **scores.intervals
    )


def _spread(**estimates: Estimate | None) -> dict[str, Any]:
    return {
        name + ending: getattr(estimate, part, float("nan"))
        for name, estimate in estimates.items()
        for ending, part in (("", "value"), ("_low", "low"), ("_high", "high"))
    }
