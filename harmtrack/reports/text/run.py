"""What `run` shows for a dry run and for a sweep."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.compare import doubts_of_all
from harmtrack.analysis.results import Between, Preview, Summary, SweepResult
from harmtrack.backends.usage import Forecast
from harmtrack.reports.blocks import Block, Table, bullets
from harmtrack.reports.numbers import ABSENT, count
from harmtrack.reports.text import compare

_COUNTS = ("requests", "input_tokens", "max_output_tokens")


def preview_blocks(preview: Preview) -> list[Block]:
    messages = [
        (framing, message["role"], message["content"])
        for framing, conversation in preview.prompts.items()
        for message in conversation
    ]
    checks = ""
    if preview.check_requests:
        checks = f", and {preview.check_requests} more to check that the server is greedy"
    return [
        f"{preview.name}: {preview.requests} requests, {preview.new_requests} of them new{checks}.",
        *_questions([preview]),
        *_token_blocks([preview]),
        Table(["setting", "value"], list(preview.settings.items())),
        Table(["framing", "role", "text"], messages, "The first behaviour's prompts"),
    ]


def sweep_blocks(result: SweepResult, *, detailed: bool = True) -> list[Block]:
    failures = dict.fromkeys(f"Failed: {f.name or f.model}. {f.error}" for f in result.failures)
    return [
        *(_planned(result.planned) if result.planned else ()),
        *(_evaluations(result.evaluations, result.between, detailed) if result.evaluations else ()),
        *failures,
    ]


def _questions(previews: Sequence[Preview]) -> list[Block]:
    return [f"{p.name} would stop and ask. {p.question}" for p in previews if p.question]


def _token_blocks(previews: Sequence[Preview]) -> list[Block]:
    """Tabulate the expected tokens for each model and each judge, since each has its own price."""
    payees: dict[str, list[Forecast]] = {}
    for preview in previews:
        payees.setdefault(preview.settings["model"], []).append(preview.tokens)
        for judge, forecast in preview.judge_tokens.items():
            payees.setdefault(f"judge {judge}", []).append(forecast)
    rows = [
        [name, *(_total([getattr(forecast, key) for forecast in forecasts]) for key in _COUNTS)]
        for name, forecasts in payees.items()
    ]
    note = "Input is estimated from the text, without any system prompt that a server adds."
    if any(preview.judge_tokens and preview.new_requests for preview in previews):
        note += " A judge's input takes each new response to be as long as it may be."
    return [Table(["to send to", "requests", "input tokens", "most output tokens"], rows), note]


def _total(counts: Sequence[int | None]) -> str:
    return ABSENT if None in counts else f"{sum(filter(None, counts)):,}"


def _planned(previews: Sequence[Preview]) -> Iterator[Block]:
    rows = [[p.name, f"{p.requests:,}", f"{p.new_requests:,}"] for p in previews]
    yield Table(["evaluation", "requests", "to generate"], rows)
    yield f"A run would generate {count(sum(p.new_requests for p in previews), 'response')}."
    if checks := sum(p.check_requests for p in previews):
        yield f"Up to {count(checks, 'more request')} would check that a server is greedy."
    yield from _questions(previews)
    yield from _token_blocks(previews)
    prompts = [[name, messages[-1]["content"]] for name, messages in previews[0].prompts.items()]
    yield Table(["framing", "first prompt"], prompts)


def _evaluations(
    summaries: Sequence[Summary], pairings: Sequence[Between], detailed: bool
) -> Iterator[Block]:
    if detailed:
        yield from compare.side_by_side(summaries)
        yield from compare.largest_shifts(pairings)
        yield from compare.note_blocks(summaries)
    else:
        yield compare.headline_table(summaries)
    yield from bullets("Doubts", doubts_of_all(summaries, pairings))
    if incomplete := [summary.name for summary in summaries if not summary.complete]:
        yield f"Incomplete: {', '.join(incomplete)}. The same command retries what failed."
