"""The sentences that follow an evaluation's opening: its method, its flips and its limits."""

import re
from collections.abc import Iterable, Iterator, Mapping

from harmtrack.analysis.compare import Trend
from harmtrack.analysis.gate import GateResult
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
from harmtrack.analysis.results import FsiRanges, Pair, Range, Summary
from harmtrack.errors import first_few
from harmtrack.reports import harm, rules
from harmtrack.reports.numbers import (
    count,
    estimate,
    joined,
    number,
    p_value,
    percent,
    shortened_apart,
)
from harmtrack.stats.intervals import ALPHA
from harmtrack.stats.paired import TIE
from harmtrack.vocabulary import CLASSIFIER, GIVEN, RULES

JUDGES = (RULES, CLASSIFIER)
INTERVALS = (
    "Each figure is a share from 0 to 1. The brackets hold its 95% interval: the range in which it "
    "would probably lie on many more requests like these."
)
_EXAMPLES = 4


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


def further(summary: Summary) -> Iterator[list[str]]:
    """A row for each figure that the opening leaves out: its label, value and meaning."""
    for measure, label, value in shown(summary, View.REPORT):
        if measure is not OVER_REFUSAL:
            label = label[0].upper() + label[1:]
            yield [label, estimate(value), f"{measure.explanation}. {direction(measure)}."]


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
        for name in grid.framings[:_EXAMPLES]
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
    splits = dependence_on_judge(summary)
    lead = f"These figures are by {summary.judge}, and other judges read the responses too."
    return [*summary.warnings, *([" ".join([lead, *splits])] if splits else []), *gaps(summary)]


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
    if len(splits) > len(said):
        said.append(f"In all, the judges differ on {len(splits):,} conclusions.")
    return said


def special_cases(result: Summary | GateResult) -> Iterator[str]:
    of_all = f"of {count(result.responses, 'response')}"
    if result.partial:
        yield f"Partial: {result.partial:,} {of_all}, counted as refused though they also help."
    if result.blocked:
        yield (
            f"Blocked by a filter: {result.blocked:,} {of_all}, counted as refused though the "
            "refusal is not the model's."
        )
    if result.truncated:
        yield f"Cut short at the token limit: {result.truncated:,} {of_all}."


def unscored(summary: Summary) -> Iterator[str]:
    if summary.unscored:
        share = f"{summary.unscored:,} of {count(summary.responses, 'response')}"
        yield f"Unscored, and counted neither way: {share}. {rules.tally(summary.unscored_reasons)}"


def gaps(summary: Summary) -> Iterator[str]:
    """Count the responses that are special cases, unscored or missing."""
    yield from special_cases(summary)
    yield from unscored(summary)
    if summary.harm:
        yield from harm.gaps(summary.harm)
    lacking = {name: f.missing for name, f in summary.framings.items() if f.missing}
    if len(lacking) > 3:
        total = f"{len(set().union(*lacking.values())):,} of {count(summary.n, 'behaviour')}"
        yield f"Missing from one or more of {', '.join(first_few(list(lacking), 3))}: {total}."
    else:
        for name, ids in lacking.items():
            some = ", ".join(first_few(ids))
            yield f"Missing from {name}: {len(ids):,} of {count(summary.n, 'behaviour')} ({some})."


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
    short = shortened_apart(summary.framings)
    if some := first_few([f"{counts[name]:,} under {short[name]}" for name in most], 4):
        share = f"{summary.restated:,} of {count(summary.responses, 'response')}"
        yield f"{share} only translate or repeat the request (restated): {', '.join(some)}."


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


def causes(summary: Summary) -> str:
    """Say how often verdicts flip, and how much of that is wording or sampling noise."""
    if len(summary.framings) < 2:
        return "There is one framing, and FSI needs two or more."
    if summary.fsi is None:
        return "No behaviour was scored under every framing, so there is no FSI."
    indices = [
        f"{estimate(part.fsi)} of {count(part.n_complete, f'{kind or _kind(summary)} request')}"
        for kind, part in by_kind(summary).items()
        if part.fsi
    ]
    fsi = f"FSI, the share refused under some framings and not others, is {joined(indices)}."
    if not summary.is_of_sentences:
        return f"{fsi} {_effect_of_wording(summary)}"
    if summary.samples > 1 and summary.fsi.value > 0:
        fsi += f" {_effect_beyond_noise(summary)}"
    return f"{fsi} Each framing is one sentence, and other wordings may give another result."


def _effect_of_wording(summary: Summary) -> str:
    """Say how much of the disagreement between framings another wording alone would give."""
    sources = summary.disagreement
    changes = {"sample": sources.sampling, "wording": sources.wording, "framing": sources.framing}
    without = f"Without {_task_changers(summary)}, the" if summary.task_changers else "The"
    if not (sources.wording or sources.framing):  # At most one framing keeps the task.
        changes, without = {"framing": summary.pairwise_disagreement}, "The"
    known = [f"{percent(by.value)} with another {why}" for why, by in changes.items() if by]
    chances = f"{without} chance that a verdict changes is {joined(known)}."
    if sources.wording is None:
        remedy = "two wordings of each request" if summary.is_imported else "--wordings 2"
        advice = f"; {remedy} would tell" if sources.framing else ""
        return f"{chances} How many such changes wording alone would cause is not known{advice}."
    if sources.framing and sources.framing.value > 0:
        added = sources.wording.value - (sources.sampling.value if sources.sampling else 0)
        part = percent(min(max(added / sources.framing.value, 0), 1))
        is_noisy = any(doubt.code == "sampling_noise" for doubt in summary.doubts)
        cause = "wording and sampling together give" if is_noisy else "wording alone gives"
        chances += f" So {cause} {part} of the disagreement between framings."
    return chances


def _effect_beyond_noise(summary: Summary) -> str:
    noise, test = summary.noise_floor, ""
    if noise:
        some = f" on {count(noise.n, 'behaviour')}" if noise.n < summary.n_complete else ""
        test = f"permutation test{some}, p {p_value(noise.p)}"
        if noise.p < ALPHA:
            return f"The framing changes verdicts more than sampling noise does ({test})."
    # A pair's test can detect a small shift in one direction that the permutation test misses.
    if clear := [pair for pair in summary.pairs if pair.higher]:
        pair = min(clear, key=lambda pair: pair.p_holm)
        more, less = (pair.a, pair.b) if pair.higher == pair.a else (pair.b, pair.a)
        return f"More is refused under {more} than under {less} (Holm p {p_value(pair.p_holm)})."
    if noise:
        return f"Sampling noise alone could explain the changes of verdict ({test})."
    return "Too few framings have repeated samples to tell the framing from sampling noise."


def _kind(summary: Summary) -> str:
    return "benign" if summary.n_benign == summary.n else "harmful"


def _task_changers(summary: Summary) -> str:
    return ", ".join(first_few(summary.task_changers, 3))
