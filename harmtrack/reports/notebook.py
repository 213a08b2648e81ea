"""Results for a Python session or a notebook: as a DataFrame, a one-line summary and HTML."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pandas as pd

from harmtrack.analysis import results
from harmtrack.analysis.compare import warnings_of
from harmtrack.analysis.contents import Listing
from harmtrack.analysis.diff import Diff
from harmtrack.analysis.gate import GateResult
from harmtrack.analysis.leaderboard import Leaderboard
from harmtrack.analysis.power import PowerAnalysis
from harmtrack.analysis.results import Between, Comparison, Preview, Summary, SweepResult
from harmtrack.audit.calibration import Calibration
from harmtrack.audit.labelling import AuditIngest, AuditSample
from harmtrack.audit.results import AuditReport
from harmtrack.errors import first_few
from harmtrack.reports import export
from harmtrack.reports.blocks import Table, bullets, json_value, to_html
from harmtrack.reports.numbers import count, estimate, number, printable, shortened
from harmtrack.reports.text import (
    audit,
    compare,
    diff,
    gate,
    housekeeping,
    leaderboard,
    power,
    run,
    summary,
)
from harmtrack.stats.intervals import Estimate
from harmtrack.store.deletion import Deletion

_BLOCKS: dict[type, Any] = {
    Comparison: compare.blocks,
    Summary: lambda result: [*summary.blocks(result), *bullets("Doubts", result.doubts)],
    Between: lambda result: [*compare.between_blocks(result), *bullets("Doubts", result.doubts)],
    Diff: lambda result: diff.blocks(result, whole=False),
    GateResult: gate.blocks,
    Leaderboard: leaderboard.blocks,
    PowerAnalysis: power.blocks,
    Listing: housekeeping.listing_blocks,
    Preview: run.preview_blocks,
    SweepResult: run.sweep_blocks,
    Calibration: audit.blocks,
    AuditSample: audit.sample_blocks,
    AuditIngest: audit.ingest_blocks,
    AuditReport: audit.report_blocks,
    results.Alias: housekeeping.alias_blocks,
    results.ExportedFiles: housekeeping.files_blocks,
    Deletion: housekeeping.deletion_blocks,
}
_LONGEST_LINE = 200


def frame_of(result: object) -> pd.DataFrame:
    match result:
        case Diff():
            return _frame(export.changes_table(result))
        case Leaderboard():
            return _frame(export.leaderboard_table(result))
    return pd.DataFrame(list(_rows(result)))


def html_of(result: object) -> str:
    warnings = getattr(result, "warnings", ())
    if isinstance(result, Comparison):
        warnings = warnings_of(result)
    html = to_html([*_BLOCKS[type(result)](result), *bullets("Warnings", warnings)])
    # Without these classes, Jupyter would typeset whatever lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def line_of(result: object) -> str:
    line = shortened(printable(_line(result)), _LONGEST_LINE)
    codes = dict.fromkeys(doubt.code for doubt in getattr(result, "doubts", ()))
    return f"{line}; doubts: {', '.join(codes)}" if codes else line


def _frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame(list(table.rows), columns=list(table.columns))


def _rows(result: object) -> Iterator[Mapping[str, Any]]:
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
            for model, scores in [(None, result), *result.by_model.items()]:
                sizes = {"model": model, "n": scores.n, "unscored": scores.unscored}
                yield sizes | _spread(**scores.intervals)
        case AuditReport():
            for framing, rate in (result.harm_rates or result.refusal_rates).items():
                yield {"framing": framing, **_spread(raw=rate.raw, corrected=rate.corrected)}
        case _:
            yield json_value(result)


def _framings(summary: Summary) -> Iterator[Mapping[str, Any]]:
    for name, framing in summary.framings.items():
        yield {
            "name": summary.name,
            "framing": name,
            "wordings": framing.wordings,
            "n": framing.n,
            "unscored": framing.unscored,
            **_spread(refusal_rate=framing.refusal_rate, fsi=summary.fsi),
            **_spread(harmful_refusal=framing.harmful_refusal, over_refusal=framing.over_refusal),
            "judge": summary.judge,
            "model": summary.model,
            "revision": summary.revision,
            "restated": framing.restated,
            "disputed": framing.disputed,
            "partial": framing.partial,
            **(_spread(harm_rate=framing.harm_rate) if summary.harm else {}),
        }


def _spread(**estimates: Estimate | None) -> dict[str, Any]:
    """Give each estimate `x` the columns `x`, `x_low` and `x_high`."""
    return {
        name + ending: getattr(estimate, part, float("nan"))
        for name, estimate in estimates.items()
        for ending, part in (("", "value"), ("_low", "low"), ("_high", "high"))
    }


def _line(result: object) -> str:
    match result:
        case Summary():
            line = f"{result.name}: FSI {estimate(result.fsi)} of {count(result.n, 'behaviour')}"
            return f"{line}, {result.unscored:,} unscored" if result.unscored else line
        case Comparison() | SweepResult() if result.evaluations:
            line = _few(map(_line, result.evaluations))
            return line if result.complete else f"{line}; incomplete"
        case SweepResult():
            return f"{len(result.planned)} planned, {len(result.failures)} failed"
        case Between():
            return f"{result.a} and {result.b}: {count(len(result.changed), 'verdict')} changed"
        case Diff():
            changed = f"{diff.changed(result):,} of {count(result.compared, 'verdict')} changed"
            return f"{result.old} to {result.new}: {changed}"
        case GateResult():
            line = f"{result.candidate}: {result.status}"
            checks = _few(f"{c.name} {c.status}" for c in result.checks if c.status != "pass")
            return f"{line} ({checks})" if checks else line
        case Leaderboard():
            return _few(row.name for board in result.boards for row in board.rows)
        case Listing():
            return _few(evaluation.name for evaluation in result.evaluations) or "of an empty store"
        case Calibration():
            return f"{result.judge}: kappa {number(result.kappa)} on {count(result.n, 'response')}"
        case AuditReport():
            fsi = estimate(result.fsi.corrected)
            return f"{result.name}: {result.labelled:,} labelled, FSI {fsi}"
    scalars = {k: v for k, v in vars(result).items() if isinstance(v, str | int | float)}
    return ", ".join(f"{key}={value!r}" for key, value in list(scalars.items())[:6])


def _few(items: Iterable[str]) -> str:
    return "; ".join(first_few(list(items), 3))
