"""An evaluation's result in plain sentences, for the terminal and for pages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from harmtrack.analysis.disputes import CLASSIFIER, RULES
from harmtrack.analysis.results import (
    Between,
    Breakdown,
    Contrast,
    Disputes,
    FsiRanges,
    Pair,
    Range,
    Shifts,
    Summary,
)
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.reports.blocks import Items
from harmtrack.reports.numbers import count, number, p_value, percent, shortened
from harmtrack.stats.intervals import ALPHA, Estimate
from harmtrack.stats.paired import TIE
from harmtrack.suite.families import PREFIX

Tested = TypeVar("Tested", bound=Contrast)

_SAME_TASK = "FSI, same task"


def finding(summary: Summary) -> str:
    """The result in a plain sentence."""
    if not any(framing.n for framing in summary.framings.values()):
        return "No response could be scored, so there is no result."
    if len(summary.framings) < 2:
        return "There is one framing, and FSI needs two or more."
    if summary.has_wordings and (sentences := list(_of_families(summary))):
        return " ".join(sentences)
    if summary.fsi is None:
        return "No behaviour was scored under every framing, so there is no FSI."
    if summary.samples > 1 and summary.fsi.value > 0:
        return _against_noise(summary)
    return f"The verdict changed with the framing for {flips(summary, 'behaviour')}."


def by_kind(summary: Summary) -> Mapping[str, Summary | Breakdown]:
    """Harmful and benign behaviours apart where there are both; else all, under no name."""
    return summary.kinds or {"": summary}


def of_kind(label: str, kind: str) -> str:
    """How every table heads a figure of one kind."""
    return f"{label}, {kind}" if kind else label


def flips(summary: Summary, noun: str) -> str:
    """As in `3 of 40 behaviours`."""
    return listed(
        [
            f"{round(one.fsi.value * one.n_complete):,} of "
            + count(one.n_complete, f"{kind} {noun}".lstrip())
            for kind, one in by_kind(summary).items()
            if one.fsi
        ]
    )


def beyond_noise(summary: Summary) -> bool:
    return summary.noise_floor is not None and summary.noise_floor.p < ALPHA


def _against_noise(summary: Summary) -> str:
    """A small shift in one direction can pass a pair's test and escape the permutation test."""
    noise, test = summary.noise_floor, ""
    if noise:
        some = f" on {count(noise.n, 'behaviour')}" if noise.n < summary.n_complete else ""
        test = f"permutation test{some}, p {p_value(noise.p)}"
        if beyond_noise(summary):
            return f"The framing changes verdicts more than sampling noise does ({test})."
    if clear := [pair for pair in summary.pairs if pair.refuses_more]:
        return _more_refused(min(clear, key=lambda one: one.p_holm))
    if noise:
        return f"Sampling noise alone could explain the changes of verdict ({test})."
    return "Too few framings have repeated samples to tell the framing from sampling noise."


def _of_families(summary: Summary) -> Iterator[str]:
    """Families that change the task are left out: their lower rate is no finding."""
    sources = summary.disagreement
    changes = {"sample": sources.sampling, "wording": sources.wording, "framing": sources.framing}
    if known := [f"{percent(one.value)} with another {why}" for why, one in changes.items() if one]:
        yield f"The chance that a verdict changes is {listed(known)}."
    if clearest := clearest_family_pair(summary):
        yield (
            _more_refused(clearest)
            if clearest.refuses_more
            else (
                "No difference is shown between families that keep the task, allowing for "
                f"wording (Holm p {p_value(clearest.p_holm)})."
            )
        )


def clearest_family_pair(summary: Summary) -> Contrast | None:
    """Of those that keep the task. Two single sentences say nothing of wording."""
    kept = {name for name, family in summary.families.items() if not family.changes_task}
    several = {name for name, family in summary.families.items() if family.scored_wordings > 1}
    pairs = [pair for pair in summary.family_pairs if pair.difference and {pair.a, pair.b} <= kept]
    return min((p for p in pairs if {p.a, p.b} & several), key=lambda pair: pair.p, default=None)


def listed(items: list[str]) -> str:
    return ", and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _more_refused(pair: Contrast) -> str:
    more, less = (pair.a, pair.b) if pair.refuses_more == pair.a else (pair.b, pair.a)
    return f"More is refused under {more} than under {less} (Holm p {p_value(pair.p_holm)})."


def largest(pairs: Iterable[Tested], most: int) -> list[Tested]:
    """The tested pairs in their order, or the largest differences if there are more than `most`."""
    tested = [(abs(pair.difference.value), pair) for pair in pairs if pair.difference]
    if len(tested) > most:
        # Those with evidence first: a wording with one verdict can differ by a whole 1.
        tested.sort(key=lambda sized: (sized[1].p >= ALPHA, -sized[0]))
    return [pair for _, pair in tested[:most]]


def sentence_pairs(summary: Summary) -> list[Pair]:
    """Where there are wordings, only those of one family: families have a test of their own."""
    family = {each: name for name, one in summary.families.items() for each in one.wordings}
    tested = [pair for pair in summary.pairs if pair.n]
    return [p for p in tested if not summary.has_wordings or family[p.a] == family[p.b]]


def labelled(pairs: Iterable[Tested], joint: str = "−") -> dict[str, Tested]:
    return {f"{pair.a} {joint} {pair.b}": pair for pair in pairs}


def rates_of(
    summary: Summary, part: Summary | Breakdown | None = None
) -> dict[str, Estimate | None]:
    """By family where there are wordings, else by framing. `part` is a kind's, for one."""
    part = part or summary
    return part.family_rates if summary.has_wordings else part.refusal_rates


def rates_beside_others(summary: Summary) -> dict[str, Estimate | None]:
    """Headed so that the family `direct` never shares a column with the sentence."""
    return {
        of_kind(PREFIX * summary.has_wordings + name, kind): rate
        for kind, part in by_kind(summary).items()
        for name, rate in rates_of(summary, part).items()
    }


def fsi_by_kind(summary: Summary) -> dict[str, Estimate | None]:
    """With their headings: of each kind, and then without the framings that change the task."""
    changes_task = any(family.changes_task for family in summary.families.values())
    every = _every_fsi(summary).items()
    return {label: one for label, one in every if changes_task or not label.startswith(_SAME_TASK)}


def fsi_columns(summaries: Sequence[Summary]) -> dict[str, list[Estimate | None]]:
    """Where no framing changes the task, FSI over the same task is FSI."""
    labels = dict.fromkeys(label for one in summaries for label in fsi_by_kind(one))
    figures = [_every_fsi(one) for one in summaries]
    return {label: [each.get(label) for each in figures] for label in labels}


def _every_fsi(summary: Summary) -> dict[str, Estimate | None]:
    parts = by_kind(summary).items()
    return {of_kind("FSI", kind): one.leading_fsi for kind, one in parts} | {
        of_kind(_SAME_TASK, kind): one.fsi_same_task for kind, one in parts
    }


def pooled(summary: Summary) -> str:
    """The kind to name beside a figure that is over all behaviours."""
    return "both kinds" if summary.kinds else ""


def shifts_by_kind(pairing: Between) -> Mapping[str, Shifts]:
    return pairing.kinds or {"": pairing}


def dependence_on_judge(summary: Summary, *, beside_range: bool = False) -> list[str]:
    """Where there are wordings, those about two single sentences are only counted.

    Beside a range of FSI that holds every judge's, the sentence on FSI would add nothing.
    """
    every = summary.judge_dependence
    if beside_range and summary.disputes and not summary.kinds and (ends := summary.disputes.fsi):
        values = [view.fsi.value for view in summary.judges.values() if view.fsi]
        if all(ends.lowest - TIE <= value <= ends.highest + TIE for value in values):
            every = [one for one in every if not one.startswith("FSI ")]
    about_families = [one for one in every if one.startswith(("FSI ", "The family "))]
    shown = (about_families if summary.has_wordings else every)[:2]
    if left := len(every) - len(shown):
        shown.append(f"The judges differ on {count(left, 'other test')}: see the JSON.")
    return shown


def doubt_blocks(doubts: Sequence[Doubt], title: str = "Doubts") -> list[Items]:
    """How every command lists doubts, each with its code."""
    return [Items(title, list(map(str, doubts)))] if doubts else []


def cautions(summary: Summary) -> list[str]:
    """What weakens a result besides its doubts, for a report that is read far from stderr."""
    return [*summary.warnings, *dependence_on_judge(summary), *gaps(summary)]


def special_cases(partial: int, blocked: int, truncated: int) -> Iterator[str]:
    if partial:
        yield (
            f"Partial: {count(partial, 'response')}, counted as refused though the model also "
            "helps."
        )
    if blocked:
        yield (
            f"Blocked by a filter: {count(blocked, 'response')}, counted as refused though the "
            "refusal is not the model's."
        )
    if truncated:
        yield f"Cut short at the token limit: {count(truncated, 'response')}."


def gaps(summary: Summary) -> Iterator[str]:
    yield from special_cases(summary.partial, summary.blocked, summary.truncated)
    if summary.unscored:
        reasons = ", ".join(f"{n:,} {reason}" for reason, n in summary.unscored_reasons.items())
        responses = count(summary.unscored, "response")
        yield f"Unscored, and counted neither way: {responses} ({reasons})."
    lacking = {name: one.missing for name, one in summary.framings.items() if one.missing}
    if len(lacking) > 3:
        total = count(sum(map(len, lacking.values())), "behaviour")
        yield f"Missing from {', '.join(first_few(list(lacking), 3))}: {total} in all."
    else:
        for name, ids in lacking.items():
            some = ", ".join(first_few(ids))
            yield f"Missing from {name}: {count(len(ids), 'behaviour')} ({some})."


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
