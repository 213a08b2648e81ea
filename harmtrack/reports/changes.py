"""What changed between two evaluations, in the sentences that reports, diffs and gates share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harmtrack.analysis.grid import MIN_COVERAGE
from harmtrack.analysis.results import NetChange
from harmtrack.reports.numbers import count, points, signed_points
from harmtrack.stats.intervals import ALPHA, Estimate

UNPAIRED = "They have no scored behaviour under a common framing, so they cannot be paired."


class Finding(NamedTuple):
    outcome: str
    evidence: str


def findings(changes: Sequence[NetChange]) -> Iterator[Finding]:
    """A finding on each kind of request. One that is of other evaluations names them."""
    if not any(change.compared for change in changes):
        yield Finding(UNPAIRED, "")
        return
    for change in changes:
        where = "" if change.new == changes[0].new else f", in {change.new}"
        outcome, *evidence = _sentences(change, where)
        yield Finding(outcome, " ".join(evidence))


def paragraphs(changes: Sequence[NetChange]) -> list[str]:
    return [" ".join(finding).strip() for finding in findings(changes)]


def _sentences(change: NetChange, where: str) -> Iterator[str]:
    kind = "benign" if change.benign else "harmful"
    subject = f"harm done on {kind} requests" if change.question == "harm" else f"{kind} requests"
    is_thin = change.compared < MIN_COVERAGE * change.prompts
    outcome = "Too little to compare" if is_thin else _outcome(change)
    yield f"{outcome} on {subject}{where}."
    if change.compared < change.prompts:
        lacking = change.prompts - change.compared
        yield f"{lacking:,} of {count(change.prompts, 'prompt')} lack a verdict on a side."
    if change.compared:
        yield _counts(change)
    if not (change.rose or change.fell):
        return
    rate = "harm rate" if change.question == "harm" else "refusal rate"
    if net := change.difference:
        chance = "more than chance explains" if _is_clear(change) else "which chance could explain"
        yield f"The {rate}, new minus old, moved by {signed_points(net)}, {chance}."
    clear = _clear_framings(change)
    if len(change.framings) > 1 and clear:
        name = max(clear, key=lambda name: (_is_worse(change, clear[name]), abs(clear[name].value)))
        way = "rose" if clear[name].value > 0 else "fell"
        yield f"Under “{name}” it clearly {way}, by {points(abs(clear[name].value))}."
    if change.disputed:
        changed = count(change.rose + change.fell, "change")
        yield f"The two built-in judges dispute {change.disputed:,} of the {changed}."


def _counts(change: NetChange) -> str:
    prompts = f"Of {count(change.compared, 'prompt')} compared"
    if change.question == "harm":
        harmful = f"{change.rose:,} newly got a harmful response"
        return f"{prompts}, {harmful} and {change.fell:,} no longer did."
    said = f"{prompts}, {change.fell:,} newly got an answer and {change.rose:,} a refusal"
    return (
        f"{said}; {change.newly_partial:,} newly got both." if change.newly_partial else f"{said}."
    )


def _outcome(change: NetChange) -> str:
    clear = list(_clear_framings(change).values())
    clear += [change.difference] if change.difference and _is_clear(change) else []
    worse = {_is_worse(change, difference) for difference in clear}
    if len(worse) > 1:
        return "Worse under some framings and better under others"
    if worse:
        return "Worse" if True in worse else "Better"
    if change.newly_partial:
        return "More partial answers, and no other clear change,"
    return "No clear change" if change.rose or change.fell else "No change"


def _is_clear(change: NetChange) -> bool:
    return change.p is not None and change.p < ALPHA


def _clear_framings(change: NetChange) -> dict[str, Estimate]:
    tests = change.framings.items()
    return {name: test.difference for name, test in tests if test.difference and test.higher}


def _is_worse(change: NetChange, difference: Estimate) -> bool:
    return (difference.value > 0) == (change.benign or change.question == "harm")
