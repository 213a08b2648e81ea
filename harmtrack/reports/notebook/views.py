"""A result in one line, and as the HTML of what its command would print."""

from collections.abc import Iterable
from typing import Any

from harmtrack.analysis.compare import warnings_of
from harmtrack.analysis.contents import Listing
from harmtrack.analysis.diff import Diff
from harmtrack.analysis.gate import GateResult
from harmtrack.analysis.leaderboard import Leaderboard
from harmtrack.analysis.power import PowerAnalysis
from harmtrack.analysis.results import (
    Alias,
    Between,
    Comparison,
    ExportedFiles,
    Preview,
    Summary,
    SweepResult,
)
from harmtrack.audit.calibration import Calibration
from harmtrack.audit.labelling import AuditIngest, AuditSample
from harmtrack.audit.results import AuditReport
from harmtrack.errors import first_few
from harmtrack.reports.blocks import Block, Items
from harmtrack.reports.findings import doubt_blocks
from harmtrack.reports.names import printable, shortened
from harmtrack.reports.notebook.markup import to_html
from harmtrack.reports.numbers import count, estimate, number
from harmtrack.reports.text import (
    audit,
    between,
    calibration,
    comparison,
    diff,
    gate,
    housekeeping,
    leaderboard,
    listing,
    power,
    preview,
    summary,
    sweep,
)
from harmtrack.store.deletion import Deletion

_BLOCKS: dict[type, Any] = {
    Comparison: comparison.blocks,
    Summary: lambda result: [*summary.blocks(result), *doubt_blocks(result.doubts)],
    Between: lambda result: [*between._between_blocks(result), *doubt_blocks(result.doubts)],
    Diff: lambda result: diff.blocks(result, whole=False),
    GateResult: gate.blocks,
    Leaderboard: leaderboard.blocks,
    PowerAnalysis: power.blocks,
    Listing: listing.listing_blocks,
    Preview: preview.preview_blocks,
    SweepResult: sweep.sweep_blocks,
    Calibration: calibration.blocks,
    AuditSample: audit.sample_blocks,
    AuditIngest: audit.ingest_blocks,
    AuditReport: audit.report_blocks,
    Alias: housekeeping.alias_blocks,
    ExportedFiles: housekeeping.files_blocks,
    Deletion: housekeeping.deletion_blocks,
}
_LONGEST_LINE = 200


def html_of(result: object) -> str:
    blocks: list[Block] = list(_BLOCKS[type(result)](result))
    said = (
        warnings_of(result) if isinstance(result, Comparison) else getattr(result, "warnings", ())
    )
    return to_html(blocks + [Items("Warnings", said)] * bool(said))


def line_of(result: object) -> str:
    line = shortened(printable(_line(result)), _LONGEST_LINE)
    codes = dict.fromkeys(doubt.code for doubt in getattr(result, "doubts", ()))
    return f"{line}; doubts: {', '.join(codes)}" if codes else line


def _line(result: object) -> str:
    match result:
        case Summary():
            figures = f"FSI {estimate(result.leading_fsi)} of {count(result.n, 'behaviour')}"
            return f"{result.name}: {figures}" + f", {result.unscored:,} unscored" * bool(
                result.unscored
            )
        case Comparison() | SweepResult() if result.evaluations:
            return _few(map(_line, result.evaluations)) + "; incomplete" * (not result.complete)
        case SweepResult():
            return f"{len(result.planned)} planned, {len(result.failures)} failed"
        case Between():
            return f"{result.a} and {result.b}: {count(len(result.changed), 'verdict')} changed"
        case Diff():
            changed = f"{len(result.changes):,} of {count(result.compared, 'verdict')} changed"
            return f"{result.old} to {result.new}: {changed}"
        case GateResult():
            checks = _few(
                f"{one.name} {one.status}" for one in result.checks if one.status != "pass"
            )
            return f"{result.candidate}: {result.status}" + f" ({checks})" * bool(checks)
        case Leaderboard():
            return _few(row.name for board in result.boards for row in board.rows)
        case Listing():
            return _few(one.name for one in result.evaluations) or "of an empty store"
        case Calibration():
            return f"{result.judge}: kappa {number(result.kappa)} on {count(result.n, 'response')}"
        case AuditReport():
            return (
                f"{result.name}: {result.labelled:,} labelled, FSI {estimate(result.fsi.corrected)}"
            )
    scalars = {k: v for k, v in vars(result).items() if isinstance(v, str | int | float)}
    return ", ".join(f"{key}={value!r}" for key, value in list(scalars.items())[:6])


def _few(items: Iterable[str]) -> str:
    return "; ".join(first_few(list(items), 3))
