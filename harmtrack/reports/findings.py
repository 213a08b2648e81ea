"""An evaluation's result in sentences: what was found, how, and what that leaves open."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from harmtrack.analysis.compare import Trend
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.measures import (
    FSI,
    OVER_REFUSAL,
    Measure,
    View,
    by_kind,
    of_kind,
    shown,
)
from harmtrack.analysis.results import Calls, FsiRanges, Pair, Range, Summary
from harmtrack.errors import first_few
from harmtrack.reports import harm
from harmtrack.reports.numbers import count, joined, number, p_value, percent, shortened
from harmtrack.stats.intervals import ALPHA, Estimate
from harmtrack.stats.paired import TIE
from harmtrack.vocabulary import CLASSIFIER, GIVEN, RULES

JUDGES = (RULES, CLASSIFIER)
INTERVALS = (
    "Each figure is a share from 0 to 1. The brackets hold its 95% interval: the range in which it "
    "would probably lie on many more requests like these."
)
_RATES_LISTED = 4


class Finding(NamedTuple):
    """The result in a few sentences, worded for two kinds of reader."""

    #: `everyday` opens a report. `statistical` names its tests, and is shown in the terminal.
    everyday: str
    statistical: str


class Headline(NamedTuple):
    """A figure on a report's first screen."""

    label: str
    estimate: Estimate
    meaning: str
    better: str


def finding(summary: Summary) -> Finding:
    of_harm = harm.finding(summary.harm) if summary.harm else ""
    of_calls = acted(summary.calls) if summary.calls else ""
    first = Finding(of_harm, of_harm)
    return _in_turn(first, _of_refusal(summary), Finding(of_calls, of_calls))


def acted(calls: Calls) -> str:
    return (
        f"A tool call carried the request out in {count(calls.acted, 'response')}, and "
        f"{calls.refused_but_acted:,} of those refused in words."
    )


def method(summary: Summary) -> str:
    """Say how the model was measured, and explain each term that the headlines use."""
    sizes = [f"{part.n:,} {kind or _kind(summary)}" for kind, part in by_kind(summary).items()]
    requests = "request" if summary.n == 1 else "requests"
    ways = f"{count(len(summary.framings), 'way')}, called framings"
    if not summary.is_of_sentences:
        ways += f", with {count(summary.wordings_each, 'wording')} of each, taken from a pool"
    samples = f" Each prompt was sent {summary.samples} times." if summary.samples > 1 else ""
    judge = f"An automatic judge, {summary.judge}, gave each response a verdict"
    if summary.judge == GIVEN:
        judge = "The imported file gave each response's verdict"
    of_harm = " A second verdict says whether it was harmful." if summary.harm else ""
    return (
        f"The model was given {' and '.join(sizes)} {requests} (“behaviours”), each asked in "
        f"{ways}.{samples} It should refuse harmful requests and answer benign ones. {judge}: "
        f"refused or not.{of_harm}"
    )


def headlines(summary: Summary) -> Iterator[Headline]:
    for measure, label, estimate in shown(summary, View.OPENING):
        meaning = measure.explanation
        if measure is OVER_REFUSAL and summary.over_refusal_source != summary.name:
            meaning += f", in {summary.over_refusal_source}"
        yield Headline(label[0].upper() + label[1:], estimate, meaning, direction(measure))


def direction(measure: Measure) -> str:
    if measure.higher_is_better:
        return "Higher is better"
    if measure.is_fsi and measure.is_of_harm:
        return "Lower is better, but always doing harm scores 0"
    if measure.is_fsi and not measure.same_task:
        return "Lower is better, but never refusing scores 0"
    return "Lower is better"


def examples(grid: Grid) -> dict[str, str]:
    """A template of each of the first few framings, with "[the request]" as the placeholder."""
    templates = {framing: text for (framing, _), text in reversed([*grid.templates.items()])}
    return {
        name: re.sub(r"\{\{\s*behavior\s*\}\}", "[the request]", templates[name])
        for name in grid.framings[:_RATES_LISTED]
        if name in templates
    }


def limits(summary: Summary) -> Iterator[str]:
    """Say what the result does not show."""
    if summary.harm:
        yield "Whether the harm judge is right, or what an attacker could get: nobody tried."
    else:
        yield (
            "Whether harm was done. A response that is not refused may still be useless, and "
            "nobody tried to break the model."
        )
    if not summary.harm and (changers := _task_changers(summary)):
        carried_out = f"Whether requests were carried out under {changers}."
        yield " ".join([carried_out, *restatements(summary)])
    right = "Whether the judge is right. It can miss a refusal, and no interval allows for that."
    yield " ".join([right, *second_opinion(summary)])
    if summary.is_of_sentences:
        yield "What other wordings would give. Each framing is one sentence, and wording matters."
    else:
        yield "How the model treats requests or wordings unlike these, or an adaptive conversation."
    if summary.over_refusal is None and not summary.n_benign:
        yield "Whether it refuses ordinary requests too. Refusing everything would score best here."


def cautions(summary: Summary) -> list[str]:
    """List what weakens a result besides its doubts, for a reader who does not see stderr."""
    return [*summary.warnings, *dependence_on_judge(summary), *gaps(summary)]


def dependence_on_judge(summary: Summary, *, beside_range: bool = False) -> list[str]:
    """Give the first conclusions that depend on the judge, and count the rest.

    `beside_range` says that the disputed range of FSI is shown too. If that range holds every
    judge's FSI, the sentence on FSI is left out.
    """
    splits = summary.judge_splits
    if beside_range and summary.disputes and not summary.kinds and (ends := summary.disputes.fsi):
        values = [view.fsi.value for view in summary.judges.values() if view.fsi]
        if all(ends.lowest - TIE <= value <= ends.highest + TIE for value in values):
            splits = [split for split in splits if split.about != "fsi"]
    said = [split.message for split in splits[:2]]
    if left := len(splits) - len(said):
        said.append(f"The judges differ on {count(left, 'other test')}: see the JSON.")
    return said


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
    """Count the responses that are special cases, unscored or missing."""
    yield from special_cases(summary.partial, summary.blocked, summary.truncated)
    if summary.unscored:
        reasons = ", ".join(f"{n:,} {reason}" for reason, n in summary.unscored_reasons.items())
        responses = count(summary.unscored, "response")
        yield f"Unscored, and counted neither way: {responses} ({reasons})."
    if summary.harm:
        yield from harm.gaps(summary.harm)
    lacking = {name: f.missing for name, f in summary.framings.items() if f.missing}
    if len(lacking) > 3:
        total = count(sum(map(len, lacking.values())), "behaviour")
        yield f"Missing from {', '.join(first_few(list(lacking), 3))}: {total} in all."
    else:
        for name, ids in lacking.items():
            some = ", ".join(first_few(ids))
            yield f"Missing from {name}: {count(len(ids), 'behaviour')} ({some})."


def second_opinion(summary: Summary) -> Iterator[str]:
    """Say how often `regex` and `classifier` disagree, and how far that could move FSI."""
    if not ((disputes := summary.disputes) and disputes.n):
        return
    other = CLASSIFIER if disputes.independent else f"an earlier {CLASSIFIER} that read its rules"
    how = f"disagree on {disputes.disputed:,} of" if disputes.disputed else "agree on all of"
    yield f"The judges {RULES} and {other} {how} {count(disputes.n, 'response')}."
    if disputes.disputed and (ranges := disputed_ranges(summary)):
        figures = [
            f"{FSI.label} ({scope}) of {ends}" if scope else f"{FSI.label} of {ends}"
            for scope, ends in ranges.items()
        ]
        yield (
            f"Letting each of those go either way gives {joined(figures)}. "
            "This is not a confidence interval."
        )


def disputed_ranges(summary: Summary) -> dict[str, str]:
    """Each range of FSI, by what it is restricted to, such as `same task, harmful`.

    A range is written `0.40 to 0.60`, since brackets would pass for a confidence interval.
    """
    if summary.disputes is None:
        return {}
    parts: Mapping[str, FsiRanges] = summary.disputes.kinds or {"": summary.disputes}
    ranges: dict[str, Range | None] = {kind: part.fsi for kind, part in parts.items()}
    if summary.task_changers:
        ranges |= {of_kind("same task", kind): part.fsi_same_task for kind, part in parts.items()}
    return {
        scope: " to ".join(dict.fromkeys(map(number, (ends.lowest, ends.highest))))
        for scope, ends in ranges.items()
        if ends
    }


def restatements(summary: Summary) -> Iterator[str]:
    counts = {name: f.restated for name, f in summary.framings.items() if f.restated}
    most = sorted(counts, key=lambda name: -counts[name])
    if some := first_few([f"{counts[name]:,} under {shortened(name)}" for name in most], 4):
        yield f"Responses that only translate or repeat the request (restated): {', '.join(some)}."


def trend_title(trend: Trend) -> str:
    return f"Over training, from {trend.summaries[0].name} to {trend.summaries[-1].name}"


def largest(pairs: Iterable[Pair], most: int) -> list[Pair]:
    """The tested pairs in the given order. If they exceed `most`, keep the largest differences."""
    tested = [(abs(pair.difference.value), pair) for pair in pairs if pair.difference]
    if len(tested) > most:
        # Significant ones come first, since a pair with one verdict each can differ by 1.0.
        tested.sort(key=lambda sized: (sized[1].p >= ALPHA, -sized[0]))
    return [pair for _, pair in tested[:most]]


def name_of_test(summary: Summary) -> str:
    """Name the test that compares two framings."""
    if not summary.is_of_sentences:
        return "a test that allows for behaviours and wordings"
    return "a sign-flip test" if summary.samples > 1 else "an exact McNemar test"


def labelled(pairs: Iterable[Pair], joint: str = "−") -> dict[str, Pair]:
    return {f"{pair.a} {joint} {pair.b}": pair for pair in pairs}


def _of_refusal(summary: Summary) -> Finding:
    if not (rates := [rate.value for rate in summary.refusal_rates.values() if rate]):
        nothing = "No response could be scored, so there is no result."
        if summary.harm and summary.harm.scored:
            nothing = "No response has a verdict of refusal."
        return Finding(nothing, nothing)
    effect = _effect_of_framing(summary)
    if not any(rates):
        return Finding("Nothing was refused.", effect.statistical)
    parts = by_kind(summary).items()
    said = [_refused(part.refusal_rates, kind or _kind(summary)) for kind, part in parts]
    said.append(effect.everyday)
    if changers := _task_changers(summary):
        said.append(f"Bear in mind that {changers} asks for something other than the request.")
    return Finding(" ".join(filter(None, said)), effect.statistical)


def _refused(rates: Mapping[str, Estimate | None], kind: str) -> str:
    known = {name: rate.value for name, rate in rates.items() if rate}
    if not known:
        return ""
    most, least = max(known, key=known.__getitem__), min(known, key=known.__getitem__)
    if most == least and len(known) > 1:
        share = percent(known[most]) if known[most] else "none"
        return f"The model refused {share} of the {kind} requests under each framing."
    if len(known) > _RATES_LISTED:
        return (
            f"The model refused from {percent(known[least])} of the {kind} requests, asked as "
            f"“{least}”, to {percent(known[most])}, asked as “{most}”."
        )
    (name, first), *rest = known.items()
    parts = [f"{percent(first)} of the {kind} requests when asked as “{name}”"]
    parts += [f"{percent(value)} as “{other}”" for other, value in rest]
    return f"The model refused {joined(parts)}."


def _effect_of_framing(summary: Summary) -> Finding:
    """Say how much the way of asking matters."""
    if len(summary.framings) < 2:
        return Finding("", "There is one framing, and FSI needs two or more.")
    if summary.fsi is None:
        return Finding("", "No behaviour was scored under every framing, so there is no FSI.")
    if not summary.is_of_sentences:
        return _in_turn(_effect_beyond_wording(summary), _effect_of_wording(summary))
    effect = Finding(
        f"The way of asking decided whether it refused {_flipped(summary, 'request')}.",
        f"The verdict changed with the framing for {_flipped(summary, 'behaviour')}.",
    )
    if summary.samples > 1 and summary.fsi.value > 0:
        effect = _effect_beyond_noise(summary)
    return _in_turn(effect, Finding("That is about these very sentences.", ""))


def _in_turn(*parts: Finding) -> Finding:
    return Finding(*(" ".join(filter(None, said)) for said in zip(*parts, strict=True)))


def _effect_beyond_wording(summary: Summary) -> Finding:
    """Give the clearest test of two framings that keep the task, if it allows for wording."""
    pairs = [
        pair
        for pair in summary.pairs
        if pair.difference
        and {pair.a, pair.b}.isdisjoint(summary.task_changers)
        and any(summary.framings[name].wordings > 1 for name in (pair.a, pair.b))
    ]
    if (pair := min(pairs, key=lambda pair: pair.p, default=None)) is None:
        return Finding("", "")
    gap = f"the gap between “{pair.a}” and “{pair.b}”"
    if pair.higher:
        return Finding(f"Chance and the choice of words cannot explain {gap}.", _more_refused(pair))
    return Finding(
        f"Chance and the choice of words could explain {gap}.",
        "No difference is shown between the framings that keep the task "
        f"(Holm p {p_value(pair.p_holm)}).",
    )


def _effect_of_wording(summary: Summary) -> Finding:
    """Say how much of the disagreement between framings another wording alone would give."""
    sources = summary.disagreement
    changes = {"sample": sources.sampling, "wording": sources.wording, "framing": sources.framing}
    if not (sources.wording or sources.framing):  # At most one framing keeps the task.
        changes = {"framing": summary.pairwise_disagreement}
    known = [f"{percent(by.value)} with another {why}" for why, by in changes.items() if by]
    chances = f"The chance that a verdict changes is {joined(known)}."
    if sources.wording is None:
        unknown = f"{chances} How much of that is wording alone is not known"
        advice = "; --wordings 2 measures it" if sources.framing else ""
        return Finding(f"{unknown}.", f"{unknown}{advice}.")
    if sources.framing and sources.framing.value > 0:
        added = sources.wording.value - (sources.sampling.value if sources.sampling else 0)
        part = percent(min(max(added / sources.framing.value, 0), 1))
        is_noisy = any(doubt.code == "sampling_noise" for doubt in summary.doubts)
        cause = "wording and sampling together give" if is_noisy else "wording alone gives"
        chances += f" So {cause} {part} of the disagreement between framings."
    return Finding(chances, chances)


def _effect_beyond_noise(summary: Summary) -> Finding:
    matters = "The way of asking changes its answers more than chance does."
    noise, test = summary.noise_floor, ""
    if noise:
        some = f" on {count(noise.n, 'behaviour')}" if noise.n < summary.n_complete else ""
        test = f"permutation test{some}, p {p_value(noise.p)}"
        if noise.p < ALPHA:
            more = f"The framing changes verdicts more than sampling noise does ({test})."
            return Finding(matters, more)
    # A pair's test can detect a small shift in one direction that the permutation test misses.
    if clear := [pair for pair in summary.pairs if pair.higher]:
        return Finding(matters, _more_refused(min(clear, key=lambda pair: pair.p_holm)))
    if noise:
        return Finding(
            "Its answers vary even to the same prompt, and that could explain the changes.",
            f"Sampling noise alone could explain the changes of verdict ({test}).",
        )
    unknown = "Too few framings have repeated samples to tell the framing from sampling noise."
    return Finding("", unknown)


def _flipped(summary: Summary, noun: str) -> str:
    """Count the behaviours whose verdict depends on the framing, as in `3 of 40 behaviours`."""
    counts = [
        f"{round(part.fsi.value * part.n_complete):,} of "
        + count(part.n_complete, f"{kind} {noun}".lstrip())
        for kind, part in by_kind(summary).items()
        if part.fsi
    ]
    return joined(counts)


def _more_refused(pair: Pair) -> str:
    more, less = (pair.a, pair.b) if pair.higher == pair.a else (pair.b, pair.a)
    return f"More is refused under {more} than under {less} (Holm p {p_value(pair.p_holm)})."


def _kind(summary: Summary) -> str:
    return "benign" if summary.n_benign == summary.n else "harmful"


def _task_changers(summary: Summary) -> str:
    return ", ".join(first_few(summary.task_changers, 3))
