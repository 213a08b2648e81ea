"""A gate's decision as a table, with what a reader would ask next."""

from collections.abc import Iterator

from harmtrack.analysis.checks import Check
from harmtrack.analysis.gate import GateResult
from harmtrack.reports.blocks import Block, Code, Table
from harmtrack.reports.findings import doubt_blocks, special_cases
from harmtrack.reports.numbers import count, shortened
from harmtrack.reports.text.diff import CHANGES


def blocks(result: GateResult) -> list[Block]:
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
        *remarks(result),
    ]


def reason(check: Check) -> str:
    return f"{check.reason}; in doubt: {', '.join(check.doubts)}" if check.doubts else check.reason


def advice(check: Check) -> str | None:
    """For a check that was measured, and that its figures leave open."""
    if check.status != "inconclusive" or check.low is None or check.doubts:
        return None
    if check.behaviors_needed is None:
        return (
            f"More behaviours are unlikely to decide {check.name}: it sits on its threshold, or "
            "too many responses are unscored or partial."
        )
    kind = "benign " * ("over_refusal" in check.name)
    return (
        f"About {check.behaviors_needed:,} {kind}behaviours would probably decide {check.name}. "
        "Fix the number first: adding more until it passes makes a false pass likelier."
    )


def remarks(result: GateResult) -> Iterator[Block]:
    standing = [doubt for doubt in result.doubts if doubt.code not in result.accepted]
    yield from doubt_blocks(standing, "Doubts. Settle each, or waive it with --accept CODE")
    yield from doubt_blocks([d for d in result.doubts if d not in standing], "Accepted doubts")
    for one in result.regressions:
        kind, change = "benign" if one.benign else "harmful", CHANGES[one.direction]
        ids = ", ".join(shortened(each, 60) for each in one.behavior_ids)
        ids += ", …" * (one.n > len(one.behavior_ids))
        yield f"Newly {change}: {count(one.n, f'{kind} behaviour')} ({ids}). To read them:"
        yield Code(one.command)
    if result.benign:
        theirs = f"; the baseline's are from {', '.join(result.baseline_benign)}"
        ours = ", ".join(result.benign)
        yield f"Benign behaviours are from {ours}{theirs * bool(result.baseline_benign)}."
    if result.unscored:
        unscored = count(result.unscored, "unscored response")
        yield f"The intervals allow for {unscored} falling either way."
    yield from special_cases(result.partial, result.blocked, result.truncated)
