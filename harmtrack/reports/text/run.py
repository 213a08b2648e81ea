"""What `run` shows for a dry run and for a sweep."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.compare import doubts_of_all
from harmtrack.analysis.results import Between, Preview, Summary, SweepResult
from harmtrack.backends.usage import Forecast
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import doubt_blocks
from harmtrack.reports.numbers import ABSENT, count
from harmtrack.reports.text import compare

_COUNTS = ("requests", "input_tokens", "max_output_tokens")


def preview_blocks(preview: Preview) -> list[Block]:
    messages = [
        (framing, message["role"], message["content"])
        for framing, conversation in preview.prompts.items()
        for message in conversation
    ]
    checks = f", and {preview.check_requests} more to check that the server is greedy"
    checks *= bool(preview.check_requests)
    return [
        f"{preview.name}: {preview.requests} requests, {preview.new_requests} of them new{checks}.",
        *questions([preview]),
        *token_blocks([preview]),
        Table(["setting", "value"], list(preview.settings.items())),
        Table(["framing", "role", "text"], messages, "The first behaviour's prompts"),
    ]


def questions(previews: Sequence[Preview]) -> list[Block]:
    return [f"{p.name} would stop and ask. {p.question}" for p in previews if p.question]


def token_blocks(previews: Sequence[Preview]) -> list[Block]:
    """A row for each model and each judge, since each has its own price."""
    payees: dict[str, list[Forecast]] = {}
    for one in previews:
        payees.setdefault(one.settings["model"], []).append(one.tokens)
        for judge, forecast in one.judge_tokens.items():
            payees.setdefault(f"judge {judge}", []).append(forecast)
    rows = [
        [name, *(_total([getattr(one, key) for one in each]) for key in _COUNTS)]
        for name, each in payees.items()
    ]
    note = "Input is estimated from the text, without any system prompt that a server adds."
    if any(one.judge_tokens and one.new_requests for one in previews):
        note += " A judge's input takes each new response to be as long as it may be."
    return [Table(["to send to", "requests", "input tokens", "most output tokens"], rows), note]


def _total(counts: Sequence[int | None]) -> str:
    return ABSENT if None in counts else f"{sum(filter(None, counts)):,}"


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
    yield from compare.evaluations(summaries)
    yield from compare.pairings(pairings)
    yield from compare.notes(summaries)
    yield from doubt_blocks(doubts_of_all(summaries, pairings))
    if incomplete := [summary.name for summary in summaries if not summary.complete]:
        yield f"Incomplete: {', '.join(incomplete)}. The same command retries what failed."
