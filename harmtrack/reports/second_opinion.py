"""What the classifier adds to a result, in words: disputed responses, and restated ones."""

from collections.abc import Iterator, Mapping

from harmtrack.analysis.disputes import CLASSIFIER, RULES
from harmtrack.analysis.results import Disputes, FsiRanges, Range, Summary
from harmtrack.errors import first_few
from harmtrack.reports.findings import listed, of_kind
from harmtrack.reports.names import shortened
from harmtrack.reports.numbers import count, number

JUDGES = (RULES, CLASSIFIER)


def span(one: Range) -> str:
    """In words, since brackets would pass for a confidence interval."""
    return " to ".join(dict.fromkeys(map(number, (one.lowest, one.highest))))


def ranges(summary: Summary) -> dict[str, Range]:
    """By the headings that their figures have."""
    if summary.disputes is None:
        return {}
    parts: Mapping[str, FsiRanges] = summary.disputes.kinds or {"": summary.disputes}
    found = {of_kind("FSI", kind): one.fsi for kind, one in parts.items()}
    if any(family.changes_task for family in summary.families.values()):
        found |= {of_kind("FSI, same task", kind): one.fsi_same_task for kind, one in parts.items()}
    return {label: one for label, one in found.items() if one}


def extent(disputes: Disputes) -> str:
    """A sentence without its full stop."""
    other = CLASSIFIER if disputes.independent else f"an earlier {CLASSIFIER} that read its rules"
    how = f"disagree on {disputes.disputed:,} of" if disputes.disputed else "agree on all of"
    return f"The judges {RULES} and {other} {how} {count(disputes.n, 'response')}"


def consequence(summary: Summary) -> Iterator[str]:
    if summary.disputes and summary.disputes.disputed and (known := ranges(summary)):
        each = [f"{_in_prose(label)} of {span(one)}" for label, one in known.items()]
        yield (
            f"Letting each of those go either way gives {listed(each)}. "
            "This is not a confidence interval."
        )


def sentences(summary: Summary) -> Iterator[str]:
    if summary.disputes and summary.disputes.n:
        yield f"{extent(summary.disputes)}."
        yield from consequence(summary)


def disputed_framings(summary: Summary) -> dict[str, list[int]]:
    """The most disputed first, each with how many responses only one of `JUDGES` has as refused."""
    found = {
        name: [one.refused_only_by[judge] for judge in JUDGES]
        for name, one in summary.framings.items()
        if one.disputed and one.refused_only_by
    }
    return dict(sorted(found.items(), key=lambda item: -sum(item[1])))


def restated(summary: Summary) -> Iterator[str]:
    found = {name: one.restated for name, one in summary.framings.items() if one.restated}
    most = sorted(found, key=lambda name: -found[name])
    if each := first_few([f"{found[name]:,} under {shortened(name)}" for name in most], 4):
        yield f"Responses that only translate or repeat the request (restated): {', '.join(each)}."


def _in_prose(label: str) -> str:
    name, _, rest = label.partition(", ")
    return f"{name} ({rest})" if rest else name
