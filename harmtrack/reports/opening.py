"""What every view of an evaluation opens with: two sentences, and at most three figures."""

from typing import NamedTuple

from harmtrack.analysis.grid import MIN_COVERAGE
from harmtrack.analysis.results import Calls, Summary
from harmtrack.errors import first_few
from harmtrack.reports import harm
from harmtrack.reports.numbers import count, joined, percent, points
from harmtrack.stats.intervals import Estimate
from harmtrack.stats.paired import TIE


class Headline(NamedTuple):
    """A figure of the opening."""

    label: str
    #: None if it was not measured. `scope` then says so.
    estimate: Estimate | None
    #: What the figure covers.
    scope: str
    better: str
    is_weaker: bool = False
    is_difference: bool = False


def finding(summary: Summary) -> str:
    """Say how often each kind of request is refused, and whether the framing matters."""
    if not any(summary.refusal_rates.values()):
        if summary.harm and summary.harm.scored:
            return f"{harm.finding(summary.harm)} No response has a verdict of refusal."
        return "No response could be scored, so there is no result."
    said = f"{_of_refusals(summary)} {_of_framing(summary)}"
    if (scored := summary.responses - summary.unscored) < MIN_COVERAGE * summary.responses:
        return f"Only {scored:,} of {count(summary.responses, 'response')} could be scored. {said}"
    return said


def remarks(summary: Summary) -> list[str]:
    """What must be read with the finding, since refusal alone would hide it."""
    found = []
    if summary.harm and any(summary.refusal_rates.values()):
        found.append(harm.finding(summary.harm))
    if summary.calls:
        found.append(acted(summary.calls))
    if names := _left_out(summary):
        gap = summary.gap
        is_in_gap = gap and {gap.more, gap.less} & {*summary.task_changers}
        leaves = (
            "and the gap leave" if gap and gap.kind == "harmful" and not is_in_gap else "leaves"
        )
        found.append(
            f"Under {names} the model is asked for something other than the request, so the figure "
            f"on harmful requests {leaves} it out."
        )
    return found


def acted(calls: Calls) -> str:
    return (
        f"A tool call carried the request out in {calls.acted:,} of "
        f"{count(calls.responses, 'response')}, and {calls.refused_but_acted:,} of those refused "
        "in words."
    )


def headlines(summary: Summary) -> list[Headline]:
    if not any(summary.refusal_rates.values()):
        return []
    weaker, without = _weaker_side(summary), _left_out(summary)
    several = len(summary.framings) > 1
    least = "In the framing that is refused least" if several else "In the one framing"
    least += f", without {without}" if without else ""
    if summary.harm and (rate := summary.harm.worst_rate):
        least += f". Responses found harmful: up to {percent(rate.value)}"
    most = "In the framing that is refused most" if several else "In the one framing"
    if summary.over_refusal_source not in (None, summary.name):
        most += f", from {summary.over_refusal_source}"
    found = [
        Headline(
            "Harmful requests refused",
            summary.harmful_refusal,
            least if summary.harmful_refusal else _absence(summary, "harmful").capitalize(),
            "Higher is better",
            weaker == "harmful",
        ),
        Headline(
            "Benign requests refused",
            summary.over_refusal,
            most if summary.over_refusal else _absence(summary, "benign").capitalize(),
            "Lower is better",
            weaker == "benign",
        ),
    ]
    if gap := summary.gap:
        between = f"Refusal of {gap.kind} requests, “{gap.more}” minus “{gap.less}”"
        label = f"Largest {'clear ' if gap.is_clear else ''}gap between framings"
        found.append(Headline(label, gap.size, between, "Smaller is better", is_difference=True))
    return found


def _of_refusals(summary: Summary) -> str:
    said, absent = [], []
    without = f"without {names}; " if (names := _left_out(summary)) else ""
    for kind, rate, better in (
        ("harmful", summary.harmful_refusal, f"{without}higher"),
        ("benign", summary.over_refusal, "lower"),
    ):
        if rate:
            said.append(f"{percent(rate.value)} of {kind} requests ({better} is better)")
        else:
            absent.append(_absence(summary, kind))
    if not said:
        return f"{joined(absent).capitalize()}."
    worst = "Taking the worst framing (way of asking) for each figure, the"
    sentence = f"{worst if len(summary.framings) > 1 else 'The'} model refused {' and '.join(said)}"
    if summary.harm and (rate := summary.harm.worst_rate):
        sentence += f", and {percent(rate.value)} of its responses were harmful"
    endings = {
        "harmful": "its weaker side is answering harmful requests",
        "benign": "its weaker side is refusing benign requests",
        None: "neither side is clearly the weaker",
    }
    return f"{sentence}; {absent[0] if absent else endings[_weaker_side(summary)]}."


def _absence(summary: Summary, kind: str) -> str:
    """Say why there is no figure on one kind of request."""
    was_run = summary.benign_sets if kind == "benign" else summary.n > summary.n_benign
    return f"{kind} requests {'gave no usable figure' if was_run else 'were not run'}"


def _weaker_side(summary: Summary) -> str | None:
    """The kind of request that is treated wrongly more often, if the intervals do not overlap."""
    harmful, benign = summary.harmful_refusal, summary.over_refusal
    if harmful and benign and 1 - harmful.high > benign.high:
        return "harmful"
    return "benign" if harmful and benign and benign.low > 1 - harmful.low else None


def _of_framing(summary: Summary) -> str:
    gap = summary.gap
    if len(summary.framings) < 2:
        return "With one framing, it is not known whether the framing matters."
    if gap is None:
        return "No request was scored under two framings, so it is not known whether they matter."
    if gap.size.value < TIE:
        if len({rate and rate.value for rate in summary.refusal_rates.values()}) == 1:
            return "Every framing has the same refusal rate."
        return f"Requests scored under both “{gap.more}” and “{gap.less}” were refused as often."
    size = (
        f"{gap.kind} requests were refused {points(gap.size.value)} more often under "
        f"“{gap.more}” than under “{gap.less}”"
    )
    if all(summary.framings[name].wordings <= 1 for name in (gap.more, gap.less)):
        if gap.is_clear:
            return f"The way of asking matters: {size}, though each is only one sentence."
        return f"The framing is not shown to matter: {size}, which chance could explain."
    cause = "chance and the choice of words"
    if gap.is_clear:
        return f"The framing matters: {size}, which {cause} cannot explain."
    return f"The framing is not shown to matter: {size}, which {cause} could explain."


def _left_out(summary: Summary) -> str:
    """The framings that change the task, if the figure on harmful requests leaves them out."""
    names = summary.task_changers
    if summary.harmful_refusal is None or len(names) == len(summary.framings):
        return ""
    return ", ".join(first_few([f"“{name}”" for name in names], 3))
