"""Results in the user's own Python: as a DataFrame, a line and a piece of HTML."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any

import pandas as pd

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
from harmtrack.audit.calibration import Calibration, JudgeScores
from harmtrack.audit.labelling import AuditIngest, AuditSample
from harmtrack.audit.results import AuditReport
from harmtrack.errors import first_few
from harmtrack.reports.blocks import (
    Block,
    Code,
    Heading,
    Items,
    Link,
    Links,
    Quote,
    Quotes,
    Table,
    plain,
    unlinked,
)
from harmtrack.reports.export import tables
from harmtrack.reports.findings import doubt_blocks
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
from harmtrack.text import visible

Row = Mapping[str, Any]


def frame_of(result: object) -> pd.DataFrame:
    match result:
        case Diff():
            return _frame(tables.changes_table(result))
        case Leaderboard():
            return _frame(tables.leaderboard_table(result))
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


def to_html(blocks: Iterable[Block]) -> str:
    # Without these classes, Jupyter would typeset whatever lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_block, blocks))}</div>'


def _block(block: Block) -> str:
    match block:
        case Table(columns, rows, title):
            body = "".join(_row("td", row) for row in rows)
            table = f"<table><thead>{_row('th', columns)}</thead><tbody>{body}</tbody></table>"
            return _title(title) + table
        case Heading(text):
            return _element("h4", text)
        case Code(text):
            return _element("pre", text)
        case Items(title, items):
            return f"{_title(title)}<ul>{''.join(_element('li', item) for item in items)}</ul>"
        case Link() | Links():
            return _block(unlinked(block))
        case Quotes(title, quotes):
            return _title(title) + "".join(map(_quote, quotes))
    return _element("p", block)


def _quote(quote: Quote) -> str:
    text = _element("blockquote", quote.text) if quote.text else ""
    return _element("p", f"{quote.label}: {quote.remark}") + text


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(_element(tag, cell) for cell in cells)}</tr>"


def _title(text: str | None) -> str:
    return f"<p>{_element('b', text)}</p>" if text else ""


def _element(tag: str, content: object) -> str:
    return f"<{tag}>{'' if content is None else escape(visible(str(content)))}</{tag}>"


_BLOCKS: dict[type, Any] = {
    Comparison: compare.blocks,
    Summary: lambda result: [*summary.blocks(result), *doubt_blocks(result.doubts)],
    Between: lambda result: [*compare._between_blocks(result), *doubt_blocks(result.doubts)],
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
