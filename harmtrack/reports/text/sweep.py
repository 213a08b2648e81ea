"""A sweep at a glance: a row for each evaluation."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.compare import doubts_of_all
from harmtrack.analysis.results import Between, Preview, Summary, SweepResult
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import doubt_blocks
from harmtrack.reports.numbers import count
from harmtrack.reports.text import overview
from harmtrack.reports.text.preview import questions, token_blocks


def sweep_blocks(result: SweepResult) -> list[Block]:
    failures = dict.fromkeys(f"Failed: {f.name or f.model}. {f.error}" for f in result.failures)
    return [
        *(_planned(result.planned) if result.planned else ()),
        *(_evaluations(result.evaluations, result.between) if result.evaluations else ()),
        *failures,
    ]


def _planned(previews: Sequence[Preview]) -> Iterator[Block]:
    rows = [[p.name, f"{p.requests:,}", f"{p.new_requests:,}"] for p in previews]
    yield Table(["evaluation", "requests", "to generate"], rows)
    yield f"A run would generate {count(sum(p.new_requests for p in previews), 'response')}."
    if checks := sum(p.check_requests for p in previews):
        yield f"Up to {count(checks, 'more request')} would check that a server is greedy."
    yield from questions(previews)
    yield from token_blocks(previews)
    prompts = [[name, messages[-1]["content"]] for name, messages in previews[0].prompts.items()]
    yield Table(["framing", "first prompt"], prompts)


def _evaluations(summaries: Sequence[Summary], pairings: Sequence[Between]) -> Iterator[Block]:
    yield from overview.evaluations(summaries)
    yield from overview.pairings(pairings)
    yield from overview.notes(summaries)
    yield from doubt_blocks(doubts_of_all(summaries, pairings))
    if incomplete := [summary.name for summary in summaries if not summary.complete]:
        yield f"Incomplete: {', '.join(incomplete)}. The same command retries what failed."
