"""A comparison in about a screen. What does not fit is in the JSON."""

from harmtrack.analysis.results import Comparison
from harmtrack.reports.blocks import Block
from harmtrack.reports.findings import doubt_blocks
from harmtrack.reports.text import between, overview, summary

#: Two evaluations are each shown in full only with as few framings as this.
_FEW_FRAMINGS = 4


def blocks(comparison: Comparison) -> list[Block]:
    summaries, pairings = comparison.evaluations, comparison.between
    small = len(summaries) == 2 and all(len(one.framings) <= _FEW_FRAMINGS for one in summaries)
    if len(summaries) == 1 or small:
        parts = [block for one in summaries for block in summary.blocks(one)]
    else:
        parts = list(overview.evaluations(summaries))
    parts += (
        between._between_blocks(pairings[0]) if len(pairings) == 1 else overview.pairings(pairings)
    )
    return [*parts, *overview.notes(summaries), *doubt_blocks(comparison.doubts)]
