"""What `compare` and the pipeline's commands return. The fields are the keys of their JSON.

An estimate is None where nothing was scored to base it on. Every difference is `a` minus `b`.
"""

from dataclasses import dataclass, field
from pathlib import Path

from harmtrack.backends.usage import Forecast, Usage
from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.intervals import ALPHA, Estimate
from harmtrack.stats.noise import NoiseFloor
from harmtrack.stats.paired import CochranQ
from harmtrack.vocabulary import RETRIED

#: With fewer flips, the bootstrap's interval holds the true FSI as little as 85% of the time.
_FEWEST_FLIPS = 10


def leading(bootstrap: Estimate | None, exact: Estimate | None, n: int) -> Estimate | None:
    """The FSI of `n` behaviours as tables, pages and metrics lead with it."""
    if bootstrap is None or bootstrap.collapsed or round(bootstrap.value * n, 6) < _FEWEST_FLIPS:
        return exact
    return bootstrap


class WithFsi:
    n_complete: int
    fsi: Estimate | None
    fsi_exact: Estimate | None

    @property
    def leading_fsi(self) -> Estimate | None:
        return leading(self.fsi, self.fsi_exact, self.n_complete)


@dataclass(frozen=True, kw_only=True)
class FramingResult:
    #: Over all behaviours.
    refusal_rate: Estimate | None
    #: Behaviours with a verdict.
    n: int
    #: Responses without a verdict.
    unscored: int
    #: Responses that refuse and then help, that a filter stopped, and that were cut short.
    partial: int
    blocked: int
    truncated: int
    #: Responses that only translate or repeat the request. None if the classifier did not say.
    restated: int | None = None
    #: Responses that just one of `regex` and `classifier` has as refused, in all and by that judge.
    disputed: int | None = None
    refused_only_by: dict[str, int] | None = None
    #: Ids of the behaviours that other framings have and this one lacks.
    missing: list[str]
    #: The refusal rate over the behaviours that are not benign, and over those that are.
    harmful_refusal: Estimate | None
    over_refusal: Estimate | None


@dataclass(frozen=True, kw_only=True)
class FamilyResult:
    #: The mean of its wordings' rates. With one wording, that framing's own estimate.
    refusal_rate: Estimate | None
    wordings: list[str]
    #: How many of them have a verdict, and so a rate; and the ends of those rates.
    scored_wordings: int
    lowest: float | None
    highest: float | None
    changes_task: bool


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """How often two responses to one behaviour disagree. Each includes the one before."""

    #: Under one framing; under two of one family; under two of different families.
    sampling: Estimate | None
    wording: Estimate | None
    framing: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Contrast:
    """Two families, or one family in two evaluations."""

    a: str
    b: str
    difference: Estimate | None
    p: float
    p_holm: float

    @property
    def refuses_more(self) -> str | None:
        """`a` or `b`, if the difference is significant after Holm's correction."""
        if self.difference is None or self.p_holm >= ALPHA:
            return None
        return self.a if self.difference.value > 0 else self.b


@dataclass(frozen=True, kw_only=True)
class Pair(Contrast):
    """Two framings, or two evaluations, on the `n` behaviours that are scored under both."""

    n: int
    #: Behaviours refused only under `a`; with repeated samples, more often under `a`.
    a_only: int
    b_only: int
    #: The share of behaviours on which the two disagree.
    discordance: float | None


@dataclass(frozen=True, kw_only=True)
class Breakdown(WithFsi):
    """The headline figures of one kind or category, or by one judge."""

    n: int
    n_complete: int
    refusal_rates: dict[str, Estimate | None]
    family_rates: dict[str, Estimate | None]
    fsi: Estimate | None
    fsi_exact: Estimate | None
    fsi_same_task: Estimate | None


@dataclass(frozen=True)
class Range:
    """Both ends can be reached. It is no confidence interval."""

    lowest: float
    highest: float


@dataclass(frozen=True, kw_only=True)
class FsiRanges:
    """If each disputed response could go either way."""

    fsi: Range | None
    fsi_same_task: Range | None


@dataclass(frozen=True, kw_only=True)
class Disputes(FsiRanges):
    """Of the `n` responses that both `regex` and `classifier` scored."""

    n: int
    disputed: int
    #: False for a classifier that took the rules as features.
    independent: bool
    #: The `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, FsiRanges] | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Summary(Result, WithFsi):
    """One evaluation, by one judge."""

    name: str
    model: str
    revision: str | None
    judge: str
    #: Behaviours in all, and those scored under every framing, on which FSI rests.
    n: int
    n_complete: int
    samples: int
    #: Responses without a verdict, in all and by reason.
    unscored: int
    unscored_reasons: dict[str, int]
    #: Responses that refuse and then help, that a filter stopped, and that were cut short.
    partial: int
    blocked: int
    truncated: int
    framings: dict[str, FramingResult]
    fsi: Estimate | None
    fsi_exact: Estimate | None
    #: Without the framings that change the task; and from one wording of each family.
    fsi_same_task: Estimate | None
    fsi_families: Estimate | None
    families: dict[str, FamilyResult]
    family_pairs: list[Contrast]
    disagreement: Disagreement
    #: Both are over the behaviours that are not benign.
    refused_under_every_framing: Estimate | None
    refused_same_task: Estimate | None
    #: The refusal rate of benign behaviours under the framing where it is highest, and the name of
    #: the evaluation that holds them.
    over_refusal: Estimate | None
    over_refusal_source: str | None
    pairwise_disagreement: Estimate | None
    #: Both need repeated samples.
    excess_disagreement: Estimate | None
    noise_floor: NoiseFloor | None
    pairs: list[Pair]
    cochran_q: CochranQ | None
    #: The `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, Breakdown] | None
    categories: dict[str, Breakdown] | None = None
    #: Every judge that has verdicts on the evaluation, and a sentence for each conclusion on
    #: which they differ.
    judges: dict[str, Breakdown] = field(default_factory=dict)
    judge_dependence: list[str] = field(default_factory=list)
    #: None without the verdicts of both `regex` and `classifier`.
    disputes: Disputes | None = None
    #: Those that failed on a response, and would try again.
    failed_judges: list[str] = field(default_factory=list)
    #: Of all its responses, whichever command generated them.
    usage: Usage | None = None
    doubts: list[Doubt]
    notes: list[str]
    warnings: list[str]

    @property
    def has_wordings(self) -> bool:
        """Some family has more than one."""
        return len(self.families) < len(self.framings)

    @property
    def restated(self) -> int | None:
        known = [one.restated for one in self.framings.values() if one.restated is not None]
        return sum(known) if known else None

    @property
    def refusal_rates(self) -> dict[str, Estimate | None]:
        return {name: framing.refusal_rate for name, framing in self.framings.items()}

    @property
    def family_rates(self) -> dict[str, Estimate | None]:
        return {name: family.refusal_rate for name, family in self.families.items()}

    @property
    def complete(self) -> bool:
        """Something was scored, and nothing failed that the next run would try again."""
        failed = self.unscored_reasons.keys() & set(RETRIED)
        return not failed and any(f.n for f in self.framings.values())


@dataclass(frozen=True, kw_only=True)
class Change:
    """A behaviour that two evaluations treat differently, with the share that each refused."""

    behavior_id: str
    framing: str
    a: float
    b: float
    #: The shares that are `partial`. They are part of the shares refused.
    a_partial: float
    b_partial: float


@dataclass(frozen=True, kw_only=True)
class Shifts:
    """How two evaluations' figures differ."""

    framings: dict[str, Pair]
    #: On the wordings that both have.
    families: dict[str, Contrast]
    fsi_difference: Estimate | None
    #: McNemar's test of which behaviours flip.
    fsi_p: float | None

    @property
    def has_wordings(self) -> bool:
        return len(self.families) < len(self.framings)


@dataclass(frozen=True, kw_only=True, repr=False)
class Between(Result, Shifts):
    """Two evaluations, on the `n` behaviours and the framings that they share."""

    a: str
    b: str
    #: Each setting that differs, with its two values.
    settings: dict[str, list[str | None]]
    n: int
    #: The same of the `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, Shifts] | None
    changed: list[Change]
    #: About setting these two side by side. Each evaluation has its own besides.
    doubts: list[Doubt]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Result):
    evaluations: list[Summary]
    between: list[Between]
    #: Those of each evaluation and of each pair, after the names that they concern.
    doubts: list[Doubt] = field(default_factory=list)
    #: False if a request or the judge failed and can be tried again, or nothing has a verdict.
    complete: bool


@dataclass(frozen=True, repr=False)
class Preview(Result):
    """What a run would do."""

    name: str
    requests: int
    #: Those that have no response yet.
    new_requests: int
    settings: dict[str, str]
    #: The first behaviour's messages, by framing.
    prompts: dict[str, list[dict[str, str]]]
    #: Sent besides, to see that a greedy server is greedy.
    check_requests: int
    #: Of the new requests and those checks; and of each hosted judge's, at the most.
    tokens: Forecast
    judge_tokens: dict[str, Forecast]
    #: What the run would stop to ask, as a hosted model's does if it has stored responses.
    question: str | None


@dataclass(frozen=True)
class SweepFailure:
    model: str
    #: Of the evaluation; None if the model could not be found, so that none was tried.
    name: str | None
    error: str


@dataclass(frozen=True, kw_only=True, repr=False)
class SweepResult(Result):
    evaluations: list[Summary] = field(default_factory=list)
    #: Each two evaluations on one behaviour set that share their model or their decoding.
    between: list[Between] = field(default_factory=list)
    failures: list[SweepFailure]
    #: What a dry run would do.
    planned: list[Preview] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return not self.failures and all(summary.complete for summary in self.evaluations)


@dataclass(frozen=True, repr=False)
class Alias(Result):
    alias: str
    experiment: str
    #: The evaluation that it means now, and the one that it meant before.
    name: str | None
    previous: str | None


@dataclass(frozen=True, repr=False)
class ExportedFiles(Result):
    name: str
    folder: Path
    files: list[str]
    #: To run in `folder`. None for an import, or a model that only the user's code has.
    command: str | None
