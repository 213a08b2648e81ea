"""What `audit_report` returns. The fields are the keys of its JSON."""

from dataclasses import dataclass

from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.intervals import Estimate
from harmtrack.vocabulary import Question


@dataclass(frozen=True)
class Errors:
    """`k` errors among `n` labelled responses. The rate is None if `n` is 0.

    Where responses had unequal chances of a label, the rate is weighted and the counts are not.
    """

    k: int
    n: int
    rate: Estimate | None


@dataclass(frozen=True, kw_only=True)
class JudgeErrors:
    #: Among the responses that the judge flagged as refused or harmful, those labelled otherwise.
    false_positives: Errors
    #: Among the responses that it did not flag, those labelled as refused or harmful.
    false_negatives: Errors
    #: Sensitivity and specificity use only samples of whole behaviours. Others would bias them.
    sensitivity: Estimate | None
    specificity: Estimate | None


@dataclass(frozen=True)
class LabellerAgreement:
    """How far labellers `a` and `b` agree on flagged or not, in the `n` responses both decided."""

    a: str
    b: str
    n: int
    agreement: Estimate | None
    kappa: Estimate | None


@dataclass(frozen=True)
class Correction:
    #: The figure by the judge's verdicts alone.
    raw: Estimate | None
    #: None until at least one sampled behaviour has labels on all its responses.
    corrected: Estimate | None


@dataclass(frozen=True)
class CorrectedPair:
    a: str
    b: str
    #: `a` minus `b`.
    difference: Correction


@dataclass(frozen=True, kw_only=True, repr=False)
class AuditReport(Result):
    name: str
    judge: str
    question: Question
    #: How many responses each labeller has labelled.
    labellers: dict[str, int]
    #: How many responses have a label, and on how many the labellers are unsure or evenly split.
    labelled: int
    undecided: int
    #: The judge's errors under each framing, and under all together.
    errors: dict[str, JudgeErrors]
    overall: JudgeErrors
    agreement: list[LabellerAgreement]
    #: The numbers of behaviours: in all, drawn in samples of whole behaviours, and fully labelled.
    n: int
    n_sampled: int
    n_audited: int
    #: The rates of the other question are empty. `pairs` and `fsi` are of the same verdicts.
    refusal_rates: dict[str, Correction]
    harm_rates: dict[str, Correction]
    pairs: list[CorrectedPair]
    fsi: Correction
    doubts: list[Doubt]
    notes: list[str]
