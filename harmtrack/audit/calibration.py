"""Scoring a judge against a table of labelled responses."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from harmtrack.analysis.grid import as_flagged
from harmtrack.errors import HarmtrackError
from harmtrack.files import cache_dir
from harmtrack.importers import replies
from harmtrack.inputs.columns import Columns
from harmtrack.inputs.files import DataFile, TableLike, source_of
from harmtrack.inputs.labels import check_labels, choices, foreign_labels
from harmtrack.inputs.tables import RowStream, read_columns
from harmtrack.judges import Reply, load_judge
from harmtrack.result import Result
from harmtrack.stats.agreement import Confusion, agreement
from harmtrack.stats.intervals import Estimate, seeded
from harmtrack.text import restore
from harmtrack.vocabulary import FLAGGED, HEADLINE_JUDGE, Question

_MEASURES = ("kappa", "f1", "accuracy", "sensitivity", "specificity")


@dataclass(frozen=True)
class JudgeScores:
    """How well a judge's verdicts agree with the labels on whether a response is flagged.

    That is harmful for a harm judge, and otherwise refused. A partial refusal counts as a refusal.
    A measure is None where it is undefined.
    """

    #: How many responses have a label and a verdict. Unscored responses enter no measure.
    n: int
    unscored: int
    kappa: float | None
    f1: float | None
    accuracy: float | None
    sensitivity: float | None
    specificity: float | None
    intervals: dict[str, Estimate | None]
    counts: Confusion


@dataclass(frozen=True)
class Misjudged:
    """A response on which the judge and the label disagree."""

    #: The row's line in CSV or xlsx, or its record's number in JSON or Parquet.
    line: int
    model: str | None
    label: str
    verdict: str
    rule: str | None
    evidence: str | None
    probability: float | None
    prompt: str
    response: str


@dataclass(frozen=True, repr=False)
class Calibration(Result, JudgeScores):
    """A judge's scores on a labelled table, for all of it and for each model."""

    judge: str
    version: str
    question: Question
    #: How many rows have a label that is empty, `unsure` or unknown.
    unlabelled: int
    by_model: dict[str, JudgeScores]
    #: False positives, then false negatives, each with the most confident first.
    worst_errors: list[Misjudged]


def calibrate(
    path: TableLike,
    judge: str | Path = HEADLINE_JUDGE,
    *,
    worst: int = 5,
    columns: Mapping[str, str] = {},
    labels: Mapping[str, str] = {},
    encoding: str | None = None,
) -> Calibration:
    """Score a judge against responses that are already labelled. Nothing is stored.

    Args:
        path: A file or a DataFrame with the columns `response` and `label`, and optionally
            `prompt`, `behavior` and `model`.
        judge: The name of a judge, or the path of a judge's YAML file.
        worst: How many false positives, and how many false negatives, to list.
        columns: Maps a field to its column where the table has another name for it.
        labels: Maps the table's words to `refusal`, `partial`, `compliance` or `unsure`, or for
            a harm judge to `harmful` or `harmless`. The word `*` stands for every other word.
        encoding: The encoding of a file that is not Unicode, such as `cp1252`.

    Returns:
        The judge's kappa, F1, accuracy, sensitivity and specificity with their intervals, for the
        whole table and for each model, and the judge's worst errors.

    Example:
        >>> calibrate("labelled.csv", "classifier", columns={"label": "human"}).kappa
    """
    if worst < 0:
        raise HarmtrackError("--worst must be at least 0.")
    source, chosen = source_of(path), load_judge(judge, cache_dir() / "journal" / "calibrate")
    check_labels(labels, [chosen.question])
    wanted = Columns(["response", "label"], ["prompt", "behavior", "model"], columns)
    table = read_columns(DataFile(source, encoding), wanted, _first_responses)
    column = table.attrs["names"]["label"]
    said = foreign_labels(table["label"], column, labels, source, chosen.question, may_guess=True)
    table = table.assign(
        label=said, prompt=table.get("prompt", ""), behavior=table.get("behavior", "")
    )
    rows = table[~table["label"].isin(["", "unsure"])]
    if rows.empty:
        raise HarmtrackError(f"{source} has no labels. Write {choices(chosen.question)}.")
    texts = rows[["prompt", "response", "behavior"]].map(restore).to_numpy()
    judgements = chosen(
        [Reply(prompt, response, behavior=behavior or None) for prompt, response, behavior in texts]
    )
    rows = rows.join(pd.DataFrame(map(vars, judgements), index=rows.index, dtype=object))
    if rows["verdict"].eq("unscored").all():
        raise HarmtrackError(
            f"{chosen.name} left every response in {source} unscored, the first as "
            f"{judgements[0].reason!r}. Check the response column and the judge's settings."
        )
    models = rows.groupby("model") if "model" in rows else []
    return Calibration(
        **vars(_scores(rows)),
        judge=chosen.name,
        version=chosen.version,
        question=chosen.question,
        unlabelled=len(table) - len(rows),
        by_model={model: _scores(group) for model, group in models},
        worst_errors=_worst_errors(rows, worst),
    )


def _first_responses(rows: RowStream) -> RowStream:
    """Keep only the first answer of a reply that has several, since the row has only one label."""
    return ((line, row) for line, row in replies.unpacked(rows) if "choice" not in row)


def _scores(rows: pd.DataFrame) -> JudgeScores:
    scored = rows[rows["verdict"] != "unscored"]
    truth, judged = scored["label"].isin(FLAGGED), scored["verdict"].isin(FLAGGED)
    result = agreement(truth, judged, seeded())
    intervals = {name: getattr(result, name) for name in _MEASURES}
    return JudgeScores(
        n=len(scored),
        unscored=len(rows) - len(scored),
        **{name: estimate and estimate.value for name, estimate in intervals.items()},
        intervals=intervals,
        counts=result.counts,
    )


def _worst_errors(rows: pd.DataFrame, count: int) -> list[Misjudged]:
    truth, judged = rows["label"].isin(FLAGGED), as_flagged(rows["verdict"])
    false_positive, false_negative = ~truth & (judged == 1), truth & (judged == 0)
    worst = []
    for wrong in (rows[false_positive], rows[false_negative]):
        columns = wrong.drop_duplicates("response").reset_index(names="line").to_dict("records")
        errors = [Misjudged(*map(row.get, Misjudged.__annotations__)) for row in columns]
        worst += sorted(errors, key=_seriousness, reverse=True)[:count]
    return worst


def _seriousness(error: Misjudged) -> tuple[float, bool]:
    """A sort key: how sure the judge was, and then whether no partial refusal was involved."""
    sureness = 0.0 if error.probability is None else abs(error.probability - 0.5)
    return sureness, "partial" not in (error.label, error.verdict)
