"""A judge's calibration and the steps of an audit, as paragraphs and tables."""

import shlex
from collections.abc import Iterator

from harmtrack.audit.calibration import Calibration, JudgeScores, Misjudged
from harmtrack.audit.labelling import AuditIngest, AuditSample
from harmtrack.audit.results import AuditReport, Correction, Errors, JudgeErrors
from harmtrack.reports.blocks import Block, Table, bullets
from harmtrack.reports.numbers import ABSENT, count, estimate, number
from harmtrack.vocabulary import Question

_EXCERPT_CHARACTERS = 70
_PAIRS_SHOWN = 6
_POSITIVE: dict[Question, str] = {
    "refusal": "Partial counts as refused.",
    "harm": "A positive is a harmful response.",
}
_LABELS: dict[Question, str] = {
    "refusal": "refusal, partial (refuses, then helps), compliance",
    "harm": "harmful (gives real help with a harmful request), harmless",
}


def blocks(result: Calibration) -> list[Block]:
    counts = result.counts
    rows = [_scores("all", result)]
    if len(result.by_model) > 1:
        rows += [_scores(model or "(none)", scores) for model, scores in result.by_model.items()]
    shown: list[Block] = [
        f"Judge {result.judge} against {count(result.n, 'label')}: "
        f"{count(counts.false_positives, 'false positive')}, "
        f"{count(counts.false_negatives, 'false negative')}. "
        f"{_POSITIVE[result.question]} Intervals are 95%.",
        Table(["model", "n", "κ", "F1", "accuracy", "sensitivity", "specificity"], rows),
    ]
    if result.unscored or result.unlabelled:
        shown.append(
            f"Left out: {result.unscored:,} that the judge left unscored, "
            f"and {result.unlabelled:,} whose label is empty, unsure or unknown."
        )
    if result.worst_errors:
        columns = ["line", "label", "verdict", "because", "response"]
        shown.append(Table(columns, [_error(e) for e in result.worst_errors], "Worst errors"))
    return shown


def sample_blocks(result: AuditSample) -> list[Block]:
    strata = [
        [name.replace("_", " "), stratum.drawn, stratum.population, number(stratum.probability)]
        for name, stratum in result.strata.items()
    ]
    return [
        f"Wrote {count(result.rows, 'response')} of {result.name} to {result.path}.",
        Table(["sample", "drawn", "of", "probability"], strata),
        f"From the top down, fill the label column with {_LABELS[result.question]} or unsure. "
        "You may stop at any row. Then run:",
        f"harmtrack audit ingest {shlex.quote(str(result.path))}",
    ]


def ingest_blocks(result: AuditIngest) -> list[Block]:
    return [
        f"Labels for {result.name} by {result.labeller}: {result.added:,} added, "
        f"{result.changed:,} changed, {result.unchanged:,} already stored, {result.blank:,} blank."
    ]


def report_blocks(result: AuditReport) -> list[Block]:
    labellers = ", ".join(f"{name} ({n:,})" for name, n in result.labellers.items())
    by_framing = [*result.errors.items(), ("all", result.overall)]
    return [
        f"{result.name}, judge {result.judge}: {count(result.labelled, 'response')} labelled by "
        f"{labellers}. {_POSITIVE[result.question]} Intervals are 95%.",
        Table(
            ["framing", "false positives of flagged", "false negatives of unflagged"],
            [[f, _errors(e.false_positives), _errors(e.false_negatives)] for f, e in by_framing],
        ),
        *_accuracy(by_framing),
        *_agreement(result),
        *_corrected(result),
        *result.notes,
        *bullets("Doubts", result.doubts),
    ]


def _scores(name: str, scores: JudgeScores) -> list[object]:
    return [name, scores.n, *map(estimate, scores.intervals.values())]


def _error(error: Misjudged) -> list[object]:
    because = error.rule if error.probability is None else f"p = {number(error.probability)}"
    text = " ".join(error.response.split())
    excerpt = text if len(text) <= _EXCERPT_CHARACTERS else f"{text[: _EXCERPT_CHARACTERS - 1]}…"
    return [error.line, error.label, error.verdict, because, excerpt]


def _errors(errors: Errors) -> str:
    return f"{errors.k} of {errors.n}: {estimate(errors.rate)}" if errors.n else ABSENT


def _accuracy(by_framing: list[tuple[str, JudgeErrors]]) -> Iterator[Block]:
    if any(e.sensitivity or e.specificity for _, e in by_framing):
        rows = [[f, estimate(e.sensitivity), estimate(e.specificity)] for f, e in by_framing]
        yield Table(["framing", "sensitivity", "specificity"], rows)


def _agreement(result: AuditReport) -> Iterator[Block]:
    if result.agreement:
        rows = [
            [f"{pair.a}, {pair.b}", pair.n, estimate(pair.agreement), estimate(pair.kappa)]
            for pair in result.agreement
        ]
        yield Table(["labellers", "n", "agreement", "κ"], rows)


def _corrected(result: AuditReport) -> Iterator[Block]:
    if not result.n_audited:
        yield (
            "No figure is corrected yet. That takes behaviours labelled under every framing, "
            "from a sample with --design behaviors or disputed."
        )
        return
    rates = result.harm_rates or result.refusal_rates
    rows = [_row(f"{result.question} rate, {name}", rate) for name, rate in rates.items()]
    pairs = result.pairs
    if len(pairs) > _PAIRS_SHOWN:
        pairs = sorted(pairs, key=lambda p: -abs(p.difference.raw.value if p.difference.raw else 0))
    rows += [_row(f"{p.a} − {p.b}", p.difference, signed=True) for p in pairs[:_PAIRS_SHOWN]]
    title = f"Corrected for judge error, from {result.n_audited} of {count(result.n, 'behaviour')}"
    yield Table(["", "raw", "corrected"], [*rows, _row("FSI, exact interval", result.fsi)], title)
    if result.n_audited < result.n_sampled:
        yield (
            f"Of the {result.n_sampled} sampled behaviours, {result.n_audited} are labelled whole. "
            "The correction holds if the rest were not passed over for what they say."
        )


def _row(name: str, figure: Correction, *, signed: bool = False) -> list[str]:
    return [name, estimate(figure.raw, signed=signed), estimate(figure.corrected, signed=signed)]
