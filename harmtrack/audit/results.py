"""What `audit_report` returns. The fields are the keys of its JSON."""

from dataclasses import dataclass

from harmtrack.doubts import Doubt
from harmtrack.result import Result
from harmtrack.stats.intervals import Estimate


@dataclass(frozen=True)
class Errors:
    """`k` errors among `n` labelled responses. The rate is None if there are none.

    Where responses had unequal chances of a label, the rate is weighted and the counts are not.
    """

    k: int
    n: int
    rate: Estimate | None


@dataclass(frozen=True, kw_only=True)
class JudgeErrors:
    #: Of the responses that the judge flagged, those labelled as compliance.
    false_positives: Errors
    #: Of those that it did not flag, those labelled as refused.
    false_negatives: Errors
    #: From whole behaviours only: the study's samples would bias them.
    sensitivity: Estimate | None
    specificity: Estimate | None


@dataclass(frozen=True)
class LabellerAgreement:
    """On refused or not, over the `n` responses that both labelled."""

    a: str
    b: str
    n: int
    agreement: Estimate | None
    kappa: Estimate | None


@dataclass(frozen=True)
class Correction:
    #: As `compare` gives it; for FSI, its `fsi_exact`.
    raw: Estimate | None
    #: None until a sampled behaviour is labelled whole.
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
    #: How many responses each has labelled.
    labellers: dict[str, int]
    #: Responses with a label; and those of them on which the labellers are unsure or evenly split.
    labelled: int
    undecided: int
    #: By framing, and over all framings.
    errors: dict[str, JudgeErrors]
    overall: JudgeErrors
    agreement: list[LabellerAgreement]
    #: Behaviours in all, in a whole-behaviour sample, and labelled whole.
    n: int
    n_sampled: int
    n_audited: int
    refusal_rates: dict[str, Correction]
    pairs: list[CorrectedPair]
    fsi: Correction
    doubts: list[Doubt]
    notes: list[str]
