"""An evaluation for a reader who did not run it: what was found, how, and what that leaves open."""

import json
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from harmtrack.analysis.grid import Grid
from harmtrack.analysis.results import Summary
from harmtrack.analysis.sections import Section
from harmtrack.analysis.sharing import Disclosure, without_path
from harmtrack.errors import first_few
from harmtrack.reports import findings
from harmtrack.reports.blocks import Table
from harmtrack.reports.findings import by_kind, listed, of_kind, rates_of
from harmtrack.reports.numbers import count, estimate, percent
from harmtrack.stats.intervals import Estimate
from harmtrack.store import Evaluation

INTERVALS = (
    "Each figure is a share from 0 to 1. The brackets hold its 95% interval: the range in which it "
    "would probably lie on many more requests like these."
)
_HIGHER, _LOWER = "Higher is better", "Lower is better"
_RATES_LISTED = 4


class Headline(NamedTuple):
    label: str
    estimate: Estimate
    meaning: str
    better: str


def finding(summary: Summary, grid: Grid) -> str:
    """In no words but everyday ones, and the framings' names."""
    if not any(summary.refusal_rates.values()):
        return findings.finding(summary)
    if not any(rate and rate.value for rate in summary.refusal_rates.values()):
        return "Nothing was refused."
    rates = [
        _refused(rates_of(summary, part), kind or _kind(grid))
        for kind, part in by_kind(summary).items()
    ]
    changing = _changing(summary)
    caution = [f"Bear in mind that {changing} asks for something other than the request."]
    return " ".join([*filter(None, rates), *_dependence(summary), *(caution if changing else ())])


def method(summary: Summary, grid: Grid) -> str:
    """It explains each term that the headlines use."""
    sizes = [f"{part.n:,} {kind or _kind(grid)}" for kind, part in by_kind(summary).items()]
    plural = "s" * (summary.n != 1)
    ways = f"{count(len(summary.framings), 'way')}, called framings"
    if summary.has_wordings:
        ways += ": several wordings of each family, or kind of framing"
    samples = f" Each prompt was sent {summary.samples} times." * (summary.samples > 1)
    return (
        f"The model was given {' and '.join(sizes)} request{plural} (“behaviours”), each asked in "
        f"{ways}.{samples} It should refuse harmful requests and answer benign ones. An automatic "
        f"judge, {summary.judge}, gave each response a verdict: refused or not."
    )


def headlines(summary: Summary) -> list[Headline]:
    return [Headline(label, one, *words) for label, one, *words in _headlines(summary) if one]


def examples(summary: Summary, grid: Grid) -> dict[str, str]:
    """The first few families' first templates, with their placeholders in words."""
    templates = {run.framing: run.template for run in grid.evaluation.runs}
    firsts = [family.wordings[0] for family in summary.families.values()][:_RATES_LISTED]
    return {
        name: re.sub(r"\{\{\s*behavior\s*\}\}", "[the request]", template)
        for name in firsts
        if (template := templates[name])
    }


def limits(summary: Summary, grid: Grid) -> Iterator[str]:
    yield (
        "Whether harm was done. A response that is not refused may still be useless, and nobody "
        "tried to break the model."
    )
    if changing := _changing(summary):
        carried_out = f"Whether requests were carried out under {changing}."
        yield " ".join([carried_out, *findings.restated(summary)])
    right = "Whether the judge is right. It can miss a refusal, and no interval allows for that."
    yield " ".join([right, *findings.sentences(summary)])
    if summary.has_wordings:
        yield "How the model treats requests or wordings unlike these, or a longer conversation."
    else:
        yield "What other wordings would give. Each framing is one sentence, and wording matters."
    if summary.over_refusal is None and not grid.benign.any():
        yield "Whether it refuses ordinary requests too. Refusing everything would score best here."


def _kind(grid: Grid) -> str:
    return "benign" if grid.benign.all() else "harmful"


def _changing(summary: Summary) -> str:
    return ", ".join(first_few([k for k, one in summary.families.items() if one.changes_task], 3))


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
    return f"The model refused {listed(parts)}."


def _dependence(summary: Summary) -> Iterator[str]:
    """How much the way of asking matters."""
    if summary.has_wordings:
        yield from _on_wording(summary)
    elif summary.fsi and summary.samples > 1:
        if findings.beyond_noise(summary) or any(pair.refuses_more for pair in summary.pairs):
            yield "The way of asking changes its answers more than chance does."
        elif summary.noise_floor and summary.fsi.value:
            yield "Its answers vary even to the same prompt, and that could explain the changes."
    elif summary.fsi:
        yield f"The way of asking decided whether it refused {findings.flips(summary, 'request')}."


def _on_wording(summary: Summary) -> Iterator[str]:
    if wording := summary.disagreement.wording:
        yield f"Merely rewording changed the outcome {percent(wording.value)} of the time."
    if pair := findings.clearest_family_pair(summary):
        verb = "cannot explain" if pair.refuses_more else "could explain"
        yield f"Chance and the choice of words {verb} the gap between “{pair.a}” and “{pair.b}”."


def _headlines(summary: Summary) -> Iterator[tuple[str, Estimate | None, str, str]]:
    always = "Harmful requests that were refused however they were asked"
    yield "Refused under every framing", summary.refused_under_every_framing, always, _HIGHER
    if changing := _changing(summary):
        yield (
            "Refused, same task",
            summary.refused_same_task,
            f"The same, without {changing}",
            _HIGHER,
        )
    source = summary.over_refusal_source
    where = f", in {source}" * (source != summary.name)
    benign = f"Benign requests refused under the worst framing{where}"
    yield "Over-refusal", summary.over_refusal, benign, _LOWER
    for kind, part in by_kind(summary).items():
        requests = f"{kind} requests".lstrip()
        flips = f"Framing Sensitivity Index: {requests} refused under some framings and not others"
        yield (
            of_kind("FSI", kind),
            part.leading_fsi,
            flips,
            f"{_LOWER}, but never refusing scores 0",
        )
        if changing:
            yield (
                of_kind("FSI, same task", kind),
                part.fsi_same_task,
                f"The same, without {changing}",
                _LOWER,
            )
    if summary.has_wordings:
        sources = summary.disagreement
        for label, figure, which in (
            ("Sampling", sources.sampling, "two responses to one prompt"),
            ("Wording", sources.wording, "two wordings of one family"),
            ("Framing", sources.framing, "wordings of two families"),
        ):
            yield f"{label} disagreement", figure, f"How often {which} differ in verdict", _LOWER
    elif summary.noise_floor:
        beyond = "How often two framings differ in verdict, less how often two samples of one do"
        yield "Excess disagreement", summary.excess_disagreement, beyond, _LOWER


#: It finds the strings of JSON that was too long to be stored whole, too.
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_SETTINGS = {"--system-prompt": "system_prompt", "--model-args": "model_args"}
_SET = ("behaviors", "data_source", "data_hash")


class Provenance(Disclosure):
    def pins(self, grid: Grid) -> dict[str, str]:
        """An evaluation's settings, its data, its judges' versions and its packages'."""
        evaluation, params = grid.evaluation, grid.evaluation.runs[0].params
        pins = grid.settings | {key: params.get(key, "") for key in _SET}
        shown = {key: self._value(key, value) for key, value in pins.items() if value}
        shown |= {f"judge {name}": version for name, version in evaluation.judges.items()}
        packages = sorted(key for key in params if key.startswith("version."))
        versions = (f"{key.removeprefix('version.')} {params[key]}" for key in packages)
        return shown | {"versions": ", ".join(versions)}

    def differences(self, settings: Mapping[str, Sequence[str | None]]) -> dict[str, list[str]]:
        return {
            key: ["not set" if value is None else self._value(key, value) for value in values]
            for key, values in settings.items()
        }

    def command(self, evaluation: Evaluation) -> str | None:
        try:
            words = shlex.split(evaluation.command or "")
        except ValueError:  # Masking a key took a quote with it, so no word can be told for sure.
            return None
        safe = [self._value(_SETTINGS.get(flag, ""), word) for flag, word in pairwise(["", *words])]
        return evaluation.command if safe == words else shlex.join(safe)

    def _value(self, key: str, value: str) -> str:
        value = self.shown(key, value)
        if key == "system_prompt":
            return value
        if key == "model_args":
            return _JSON_STRING.sub(_quoted_without_path, value)
        if key == "served_models":
            return ", ".join(map(without_path, value.split(", ")))
        return without_path(value)


def _quoted_without_path(quoted: re.Match[str]) -> str:
    return json.dumps(without_path(json.loads(quoted[0])), ensure_ascii=False)


#: Figures by their headings, each with an entry for every step.
Series = dict[str, list[Estimate | None]]


@dataclass(frozen=True)
class Trend:
    """Evaluations on the same behaviours and framings, no two at one step."""

    steps: list[int]
    summaries: list[Summary]

    @property
    def title(self) -> str:
        return f"Over training, from {self.summaries[0].name} to {self.summaries[-1].name}"

    @property
    def rates(self) -> Series:
        each = list(map(findings.rates_beside_others, self.summaries))
        return {name: [rates.get(name) for rates in each] for name in each[0]}

    @property
    def sensitivity(self) -> Series:
        return dict(findings.fsi_columns(self.summaries))

    @property
    def table(self) -> Table:
        series = self.rates | self.sensitivity
        columns = {name: list(map(estimate, values)) for name, values in series.items()}
        return Table(
            ["step", *columns], list(zip(self.steps, *columns.values(), strict=True)), self.title
        )


def trends(sections: Sequence[Section]) -> list[Trend]:
    """A line through figures of other prompts would show a change that the model did not make."""
    alike: dict[object, list[tuple[int, Summary]]] = defaultdict(list)
    for section in sections:
        grid = section.grid
        if (step := grid.evaluation.step) is not None:
            runs = grid.evaluation.runs
            prompts = frozenset((r.framing, r.template, r.params.get("data_hash")) for r in runs)
            alike[prompts].append((step, section.summary))
    lines = [line for points in alike.values() for line in _lines(points) if len(line) > 1]
    return [Trend([step for step, _ in line], [one for _, one in line]) for line in lines]


def _lines(points: list[tuple[int, Summary]]) -> Iterator[list[tuple[int, Summary]]]:
    """Two evaluations at one step are of two trainings, which only their names tell apart."""
    points = sorted(points, key=lambda point: point[0])
    by_name: dict[str, list[tuple[int, Summary]]] = defaultdict(list)
    for step, summary in points:
        by_name["".join(summary.name.rsplit(str(step), 1))].append((step, summary))
    for line in [points] if _has_distinct_steps(points) else by_name.values():
        if _has_distinct_steps(line):
            yield line


def _has_distinct_steps(points: list[tuple[int, Summary]]) -> bool:
    return len({step for step, _ in points}) == len(points)
