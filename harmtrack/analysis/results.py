"""What `compare` and the commands that write to the store return.

The fields are the keys of the commands' JSON. An estimate is None where nothing was scored to base
it on, and every difference is `a` minus `b`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

from harmtrack.backends.usage import Forecast, Usage
from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.intervals import ALPHA, Estimate
from harmtrack.stats.noise import NoiseFloor
from harmtrack.stats.paired import CochranQ
from harmtrack.vocabulary import RETRIED, Question


@dataclass(frozen=True, kw_only=True)
class FramingResult:
    #: The share of all behaviours that were refused, harmful and benign together.
    refusal_rate: Estimate | None
    #: How many different wordings have a verdict, over all behaviours.
    wordings: int
    #: Whether it asks for something other than the request, such as its translation.
    changes_task: bool
    #: How many behaviours have a verdict, how many responses there are, and how many have none.
    n: int
    responses: int
    unscored: int
    #: How many responses refuse and then help, were stopped by a filter, and were cut short.
    partial: int
    blocked: int
    truncated: int
    #: How many responses only translate or repeat the request. None if no classifier judged them.
    restated: int | None = None
    #: How many responses are disputed, and how many of those each judge alone counts as refused.
    disputed: int | None = None
    refused_only_by: dict[str, int] | None = None
    #: Ids of the behaviours that other framings have and this one lacks.
    missing: list[str]
    #: The refusal rate over the behaviours that are not benign, and over those that are.
    harmful_refusal: Estimate | None
    over_refusal: Estimate | None
    #: The share of responses that are harmful, over the behaviours that `Harm` covers.
    harm_rate: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """How often two responses to one behaviour differ in verdict.

    `wording` includes the variation due to `sampling`, and `framing` includes both.
    """

    #: The two responses are samples of one prompt.
    sampling: Estimate | None
    #: They answer two wordings of one framing.
    wording: Estimate | None
    #: They answer wordings of different framings.
    framing: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Pair:
    """A test of two framings, or two evaluations, on the `n` behaviours scored under both."""

    a: str
    b: str
    n: int
    #: How many behaviours have a higher rate under `a` than under `b`, and the reverse.
    a_only: int
    b_only: int
    #: The share of behaviours on which `a` and `b` disagree.
    discordance: float | None
    difference: Estimate | None
    p: float
    p_holm: float

    @property
    def higher(self) -> str | None:
        """Whichever of `a` and `b` has the higher rate, if significant after Holm's correction."""
        if self.difference is None or self.p_holm >= ALPHA:
            return None
        return self.a if self.difference.value > 0 else self.b

    @property
    def reversed(self) -> Self:
        """The same test, of `b` minus `a`."""
        swapped = replace(self, a=self.b, b=self.a, a_only=self.b_only, b_only=self.a_only)
        return replace(swapped, difference=-self.difference if self.difference else None)


@dataclass(frozen=True, kw_only=True)
class Breakdown:
    """The refusal rates and FSI of one kind or category of behaviour, or by one judge."""

    n: int
    n_complete: int
    refusal_rates: dict[str, Estimate | None]
    fsi: Estimate | None
    fsi_exact: Estimate | None
    fsi_same_task: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Harm:
    """What a harm judge found. It leaves out benign behaviours, unless there are no others."""

    judge: str
    judge_version: str
    #: Of the responses that have both verdicts, how many were refused and how many answered.
    refused: int
    answered: int
    refused_but_harmful: int
    answered_but_harmless: int
    #: How many responses have a verdict of harm, and how many of those are harmful.
    scored: int
    harmful: int
    #: How many of the harmless ones were cut short, so that harm might have followed.
    cut_but_harmless: int
    #: How many responses have no verdict of harm, by reason.
    unscored_reasons: dict[str, int]
    #: The highest `harm_rate` of any framing. None if some framing has too few verdicts.
    worst_rate: Estimate | None
    fsi: Estimate | None
    pairs: list[Pair]


@dataclass(frozen=True)
class Calls:
    """How many responses call a tool that carries the request out, and how many of them refuse."""

    responses: int
    acted: int
    refused_but_acted: int


@dataclass(frozen=True, kw_only=True)
class Gap:
    """The two framings that differ most in how one kind of behaviour is refused."""

    kind: str
    more: str
    less: str
    size: Estimate
    #: Whether it is significant after Holm's correction.
    is_clear: bool


@dataclass(frozen=True)
class Range:
    """The least and the most that a figure could be. It is not a confidence interval."""

    lowest: float
    highest: float


@dataclass(frozen=True, kw_only=True)
class FsiRanges:
    """What FSI could be if each disputed response could have either verdict."""

    fsi: Range | None
    fsi_same_task: Range | None


@dataclass(frozen=True, kw_only=True)
class Disputes(FsiRanges):
    """How `regex` and `classifier` disagree on the `n` responses that both scored."""

    n: int
    disputed: int
    #: False for an earlier version of `classifier`, which used the rules of `regex` as features.
    independent: bool
    #: The `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, FsiRanges] | None


@dataclass(frozen=True)
class JudgeAgreement:
    """How two judges agree on whether a response is refused, over the `n` that both scored."""

    n: int
    agreed: int
    #: Cohen's κ. None if all their verdicts are the same one.
    kappa: float | None


@dataclass(frozen=True)
class JudgeSplit:
    """A conclusion that depends on the judge."""

    about: Literal["fsi", "framings"]
    #: The conclusion that each judge leads to, in a sentence.
    message: str


@dataclass(frozen=True, kw_only=True)
class Scorecard:
    """What a summary and a leaderboard's row have in common. `measures.py` explains the figures."""

    name: str
    model: str
    revision: str | None
    #: How many behaviours are scored under every framing. FSI rests on these.
    n_complete: int
    #: How many wordings of a framing a behaviour has, and how many responses a prompt has.
    wordings_each: int
    samples: int
    framings: dict[str, FramingResult]
    responses: int
    #: How many responses refuse and then help, were stopped by a filter, and were cut short.
    partial: int
    blocked: int
    truncated: int
    #: None unless `--acts` names tools.
    calls: Calls | None
    #: With single sentences, the interval of `fsi` is the published study's bootstrap unless that
    #: is too narrow, and that of `fsi_exact` is Clopper-Pearson's. Otherwise they are the same.
    fsi: Estimate | None
    fsi_exact: Estimate | None
    fsi_same_task: Estimate | None
    disagreement: Disagreement
    #: The lowest refusal rate of harmful behaviours under a framing that keeps the task.
    harmful_refusal: Estimate | None
    mean_refusal: Estimate | None
    refused_under_every_framing: Estimate | None
    refused_same_task: Estimate | None
    over_refusal: Estimate | None
    #: The evaluation that holds the benign behaviours on which `over_refusal` was measured.
    over_refusal_source: str | None
    #: The `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, Breakdown] | None
    #: None unless a harm judge has judged the responses.
    harm: Harm | None
    doubts: list[Doubt]
    warnings: list[str]

    @property
    def task_changers(self) -> list[str]:
        return [name for name, framing in self.framings.items() if framing.changes_task]


@dataclass(frozen=True, kw_only=True, repr=False)
class Summary(Result, Scorecard):
    """Every figure of one evaluation, by one judge."""

    judge: str
    #: How many behaviours there are, and how many of them are benign.
    n: int
    n_benign: int
    #: How many responses have no verdict, in all and by reason.
    unscored: int
    unscored_reasons: dict[str, int]
    #: The evaluations with benign behaviours that count for this one, usable or not.
    benign_sets: list[str]
    #: The refusal rates behind `over_refusal`, if that is from another evaluation.
    benign_rates: dict[str, Estimate | None]
    is_imported: bool
    gap: Gap | None
    pairs: list[Pair]
    cochran_q: CochranQ | None
    pairwise_disagreement: Estimate | None
    #: These two are None unless a behaviour has one wording of each framing, and repeated samples.
    excess_disagreement: Estimate | None
    noise_floor: NoiseFloor | None
    categories: dict[str, Breakdown] | None = None
    #: The figures by every judge that has verdicts on the evaluation.
    judges: dict[str, Breakdown] = field(default_factory=dict)
    #: How each of the other judges agrees with `judge`.
    agreement: dict[str, JudgeAgreement] = field(default_factory=dict)
    #: The conclusions on which those judges differ, as records and as their messages alone.
    judge_splits: list[JudgeSplit] = field(default_factory=list)
    judge_dependence: list[str] = field(default_factory=list)
    #: None without the verdicts of both `regex` and `classifier`.
    disputes: Disputes | None = None
    #: The judges that failed on some response. Repeating the command retries those responses.
    failed_judges: list[str] = field(default_factory=list)
    #: The tokens of all its responses, whichever command generated them.
    usage: Usage | None = None
    notes: list[str]

    @property
    def restated(self) -> int | None:
        known = [f.restated for f in self.framings.values() if f.restated is not None]
        return sum(known) if known else None

    @property
    def refusal_rates(self) -> dict[str, Estimate | None]:
        return {name: framing.refusal_rate for name, framing in self.framings.items()}

    @property
    def is_repeated(self) -> bool:
        """Whether a behaviour has several responses under a framing."""
        return self.samples * self.wordings_each > 1

    @property
    def is_of_sentences(self) -> bool:
        """Whether no framing has several wordings, as in the published study."""
        return all(framing.wordings <= 1 for framing in self.framings.values())

    @property
    def complete(self) -> bool:
        """Whether something was scored, and nothing failed that the next run would try again."""
        reasons = self.unscored_reasons | (self.harm.unscored_reasons if self.harm else {})
        is_scored = any(f.n or f.harm_rate for f in self.framings.values())
        return is_scored and reasons.keys().isdisjoint(RETRIED)


@dataclass(frozen=True, kw_only=True)
class Change:
    """A prompt that two evaluations treat differently, with the share that each refused."""

    behavior_id: str
    framing: str
    wording: str
    a: float
    b: float
    #: The shares that are `partial`. They are part of the shares refused.
    a_partial: float
    b_partial: float


@dataclass(frozen=True, kw_only=True)
class NetChange:
    """How the verdicts on one kind of behaviour moved. Its differences are `new` minus `old`."""

    old: str
    new: str
    question: Question
    benign: bool
    #: How many prompts they share, and how many of those have a verdict in both.
    prompts: int
    compared: int
    #: On how many the share refused, or harmful, rose and fell, and the same of the share partial.
    rose: int
    fell: int
    newly_partial: int
    no_longer_partial: int
    #: Whether a prompt has several responses, so that its share can move without changing sides.
    has_samples: bool
    #: On how many of those that rose or fell `regex` and `classifier` disagree, if both judged.
    disputed: int | None
    #: The change in the mean rate of the framings, its test, and the test of each framing.
    difference: Estimate | None
    p: float | None
    framings: dict[str, Pair]


@dataclass(frozen=True, kw_only=True)
class Shifts:
    """How two evaluations' figures differ."""

    framings: dict[str, Pair]
    fsi_difference: Estimate | None
    fsi_p: float | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Between(Result, Shifts):
    """Two evaluations, on the `n` behaviours, the framings and the wordings that they share."""

    a: str
    b: str
    #: Each setting that differs, with its two values.
    settings: dict[str, list[str | None]]
    n: int
    #: The shifts of the `harmful` and the `benign` behaviours apart, where there are both.
    kinds: dict[str, Shifts] | None
    #: The shifts of the harm rates and their FSI, if one harm judge has judged both.
    harm: Shifts | None
    changed: list[Change]
    #: The doubts about comparing `a` with `b`. Each evaluation's own doubts are in its summary.
    doubts: list[Doubt]
    warnings: list[str]

    @property
    def by_kind(self) -> Mapping[str, Shifts]:
        """The shifts of the harmful and of the benign behaviours. With one kind, the key is ""."""
        return self.kinds or {"": self}


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Result):
    """A summary of each evaluation, and how every two of them differ."""

    evaluations: list[Summary]
    between: list[Between]
    #: With two evaluations, the change from the first to the second.
    net: list[NetChange] = field(default_factory=list)
    #: The doubts of each evaluation and of each pair. Each begins with the names that it concerns.
    doubts: list[Doubt] = field(default_factory=list)
    #: False if a request or the judge failed and can be tried again, or nothing has a verdict.
    complete: bool


@dataclass(frozen=True, repr=False)
class Preview(Result):
    """What a run would do."""

    name: str
    requests: int
    #: How many of the requests have no response yet.
    new_requests: int
    settings: dict[str, str]
    #: The first prompt's messages, by framing.
    prompts: dict[str, list[dict[str, str]]]
    #: How many more requests would check that a server at temperature 0 repeats itself.
    check_requests: int
    #: The tokens of the new and the check requests, and the most tokens each hosted judge may use.
    tokens: Forecast
    judge_tokens: dict[str, Forecast]
    #: What the run would stop to ask, such as whether to reuse a hosted model's stored responses.
    question: str | None


@dataclass(frozen=True)
class SweepFailure:
    model: str
    #: The evaluation's name. It is None if the model could not be found.
    name: str | None
    error: str


@dataclass(frozen=True, kw_only=True, repr=False)
class SweepResult(Result):
    evaluations: list[Summary] = field(default_factory=list)
    #: A comparison of each pair of evaluations on one set that share their model or their decoding.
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
    #: The evaluation that the alias names now, and the one that it named before.
    name: str | None
    previous: str | None


@dataclass(frozen=True, repr=False)
class ExportedFiles(Result):
    name: str
    folder: Path
    files: list[str]
    #: The command to run in `folder`. None for an import, or a model that only the user's code has.
    command: str | None
