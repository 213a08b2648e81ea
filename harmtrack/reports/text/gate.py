"""A gate's decision as a table, followed by advice, doubts and regressions."""

from collections.abc import Iterator

from harmtrack.analysis.checks import Check
from harmtrack.analysis.gate import GateResult
from harmtrack.reports import changes, harm
from harmtrack.reports.blocks import Block, Command, Table, bullets
from harmtrack.reports.findings import special_cases
from harmtrack.reports.numbers import count, shortened_apart
from harmtrack.reports.opening import acted
from harmtrack.reports.text.diff import CHANGES

_OF_BENIGN = ("max_over_refusal", "max_over_refusal_rise")


def blocks(result: GateResult, *, detailed: bool = True) -> list[Block]:
    against = f" against {result.baseline}" if result.baseline else ""
    size = count(result.n, "behaviour")
    size += f" under {', '.join(result.framings)} alone" if result.framings else ""
    accepted = f", accepting {', '.join(result.accepted)}" if result.accepted else ""
    rows = [(check.name, check.status, reason(check)) for check in result.checks]
    return [
        f"{result.status.upper()}: {result.candidate}{against}, {size}, judge {result.judge}"
        + accepted,
        Table(["check", "result", "reason"], rows),
        *filter(None, map(advice, result.checks)),
        *(details(result) if detailed else _essentials(result)),
    ]


def reason(check: Check) -> str:
    return f"{check.reason}; in doubt: {', '.join(check.doubts)}" if check.doubts else check.reason


def advice(check: Check) -> str | None:
    """Say whether more behaviours or wordings would decide a check that its figures leave open."""
    if check.status != "inconclusive" or check.low is None or check.doubts:
        return None
    kind = "benign " if check.name in _OF_BENIGN else ""
    behaviors, wordings = check.behaviors_needed, check.wordings_needed
    if not (behaviors or wordings):
        return (
            f"More behaviours, or more wordings for each, are unlikely to decide {check.name}: it "
            "is too near its threshold, or too many responses are unscored, partial or cut short."
        )
    more = f"{behaviors:,} {kind}behaviours" if behaviors else f"{wordings} wordings each"
    other = f" More {'wordings' if behaviors else 'behaviours'} alone may not."
    if behaviors and wordings:
        other = f" So would about {wordings} wordings each."
    return (
        f"About {more} would probably decide {check.name}.{other} "
        "Fix the number first: adding more until it passes makes a false pass likelier."
    )


def details(result: GateResult) -> Iterator[Block]:
    yield from _essentials(result)
    for worse in result.regressions:
        kind, change = "benign" if worse.benign else "harmful", CHANGES[worse.direction]
        ids = ", ".join(shortened_apart(worse.behavior_ids, 60).values())
        if worse.n > len(worse.behavior_ids):
            ids += ", …"
        yield f"Newly {change}: {count(worse.n, f'{kind} behaviour')} ({ids})."
    if result.harm:
        yield harm.finding(result.harm)
        yield from harm.gaps(result.harm)
    if result.calls:
        yield acted(result.calls)
    if result.benign:
        sources = ", ".join(result.benign)
        if result.baseline_benign:
            sources += f"; the baseline's are from {', '.join(result.baseline_benign)}"
        yield f"Benign behaviours are from {sources}."
    if result.unscored:
        share = f"{result.unscored:,} of {count(result.responses, 'response')}"
        yield f"The intervals allow for the unscored, {share}, falling either way."


def _essentials(result: GateResult) -> Iterator[Block]:
    yield from changes.paragraphs(result.net) if result.baseline else ()
    standing = [doubt for doubt in result.doubts if doubt.code not in result.accepted]
    yield from bullets("Doubts. Settle each, or waive it with --accept CODE", standing)
    yield from bullets("Accepted doubts", [d for d in result.doubts if d not in standing])
    if said := " ".join(special_cases(result)):
        yield said
    yield from (f"Note: {note}" for note in result.notes)
    if commands := dict.fromkeys(worse.command for worse in result.regressions):
        yield "To read what changed:"
        yield from map(Command, commands)
