"""Getting labels for an evaluation's responses: on a sheet, or one response at a time."""

import getpass
import logging
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from harmtrack.analysis.loader import Loader
from harmtrack.audit.design import ROW_ID, AuditSpec, Stratum, draw, stored_sheets
from harmtrack.audit.sheet import cell, check_destination, read_sheet, write_sheet
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.labels import read_labels
from harmtrack.result import Result
from harmtrack.store import Evaluation, StoreLike
from harmtrack.store.labels import Label
from harmtrack.store.records import RESPONSE
from harmtrack.vocabulary import Question

logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class AuditSample(Result):
    name: str
    path: Path
    question: Question
    design: str
    seed: int
    rows: int
    strata: dict[str, Stratum]


@dataclass(frozen=True, repr=False)
class AuditIngest(Result):
    name: str
    labeller: str
    #: How many of the file's rows have a new label, a changed one, the stored one, or none.
    added: int
    changed: int
    unchanged: int
    blank: int


def audit_sample(
    name: str,
    path: str | Path,
    spec: AuditSpec | None = None,
    *,
    store: StoreLike = None,
    experiment: str | None = None,
) -> AuditSample:
    """Write a random sample of an evaluation's responses to a sheet, for people to label.

    Args:
        name: The name, alias or id of the evaluation.
        path: The .csv or .xlsx file to write. It shows no verdicts.
        spec: How to sample. By default, all the responses to 40 behaviours.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        The sheet's path and number of rows, and how the sample was drawn.
    """
    path, spec, loader = Path(path), spec or AuditSpec(), Loader(store, experiment=experiment)
    check_destination(path)
    evaluation = loader.find(name)
    sheet, responses = draw(loader, evaluation, spec)
    write_sheet(path, responses, sheet.question)
    return AuditSample(
        evaluation.name, path, sheet.question, spec.design, spec.seed, len(responses), sheet.strata
    )


def audit_ingest(
    path: str | Path,
    *,
    labeller: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> AuditIngest:
    """Store the labels on a filled-in sheet. If any row has an error, none is stored.

    Args:
        path: A sheet from `audit_sample`. Its ids say which evaluation it belongs to.
        labeller: The name to store the labels under. By default, the user's login name.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment to open. The evaluation may also be in another.

    Returns:
        How many labels were added, changed, unchanged and blank.
    """
    path, labeller = Path(path), _labeller_or_user(labeller)
    loader = Loader(store, experiment=experiment)
    table = read_sheet(path)
    table = table.assign(id=table["id"].str.lower())
    evaluation = _evaluation_of(table["id"], loader, path)
    sampled = _sampled(loader, evaluation)
    table = table.assign(label=read_labels(table["label"], path, _question(table, sampled, path)))
    given = _identify(table, sampled, path)

    log = loader.labels(evaluation)
    stored, key = log.frame(), ["sheet", *RESPONSE]
    latest = stored[stored["labeller"] == labeller].drop_duplicates(key, keep="last")
    both = given.merge(latest, on=key, how="left", suffixes=("", "_before"))
    is_new = both["label_before"].isna()
    same = (both["label"] == both["label_before"]) & (both["note"] == both["note_before"])
    due = both[is_new | ~same.fillna(False)]
    if len(due):
        log.append([Label(**row) for row in due[given.columns].to_dict("records")], labeller)
    added = int(is_new.sum())
    if changed := len(due) - added:
        logger.warning(
            "%d of these supersede labels stored as %r. If someone else filled in this sheet, "
            "ingest it with their --labeller, and the earlier sheet again.",
            *(changed, labeller),
        )
    blank = int(table["label"].eq("").sum())
    return AuditIngest(
        evaluation.name, labeller, added, changed, len(table) - len(due) - blank, blank
    )


class Labelling:
    """A sample that is labelled one response at a time. Each label is stored at once."""

    def __init__(
        self,
        name: str,
        spec: AuditSpec,
        labeller: str | None = None,
        store: StoreLike = None,
        experiment: str | None = None,
    ) -> None:
        loader = Loader(store, experiment=experiment)
        evaluation = loader.find(name)
        self.name = evaluation.name
        self.labeller = _labeller_or_user(labeller)
        self._sheet, self.responses = draw(loader, evaluation, spec)
        self.question = self._sheet.question
        self._log = loader.labels(evaluation)
        # Reuse labels from earlier samples with the same `chosen_by`, so that a larger --size
        # resumes the work. All samples of whole behaviours have the same `chosen_by`, None.
        sheets = stored_sheets(loader, evaluation).values()
        alike = [
            sheet.id
            for sheet in sheets
            if (sheet.chosen_by, sheet.question) == (self._sheet.chosen_by, self.question)
        ]
        stored = self._log.frame()
        mine = stored[(stored["labeller"] == self.labeller) & stored["sheet"].isin(alike)]
        labels = dict(zip(map(tuple, mine[RESPONSE].to_numpy()), mine["label"], strict=True))
        #: The label of each response so far, or None.
        self.labels: list[str | None] = [labels.get(row) for row in self._sheet.rows]

    def give(self, position: int, label: str) -> None:
        if label != self.labels[position]:
            row = self._sheet.rows[position]
            self._log.append([Label(*row, self._sheet.id, label)], self.labeller)
            self.labels[position] = label


def _evaluation_of(ids: pd.Series, loader: Loader, path: Path) -> Evaluation:
    prefix = next((match[1] for match in map(ROW_ID.fullmatch, ids) if match), None)
    if prefix is None:
        raise HarmtrackError(
            f"{path} has no ids from `harmtrack audit sample`. Keep the sheet's id column as it "
            "is. For any other table of labels, use `harmtrack calibrate`."
        )
    for evaluation in loader.catalog.evaluations:
        if (evaluation.id or "").startswith(prefix):
            return evaluation
    raise HarmtrackError(
        f"{path} was drawn from the evaluation {prefix}, which is not in {loader.store}. Run this "
        "where the sheet was made, or set MLFLOW_TRACKING_URI to that store."
    )


def _sampled(loader: Loader, evaluation: Evaluation) -> pd.DataFrame:
    """Every row of every sheet of the evaluation, by id."""
    generations = loader.responses(evaluation)
    sheets = stored_sheets(loader, evaluation).values()
    frames = [
        sheet.responses(generations).assign(sheet=sheet.id, question=sheet.question)
        for sheet in sheets
    ]
    return pd.concat(frames) if frames else generations.iloc[:0].assign(sheet="", question="")


def _question(table: pd.DataFrame, sampled: pd.DataFrame, path: Path) -> Question:
    """The question that the file's rows were drawn for."""
    questions = set(sampled["question"][sampled.index.isin(table["id"])])
    if len(questions) > 1:
        raise HarmtrackError(f"{path} mixes sheets of refusal and of harm. Give each its own file.")
    return "harm" if "harm" in questions else "refusal"


def _identify(table: pd.DataFrame, sampled: pd.DataFrame, path: Path) -> pd.DataFrame:
    """Check the sheet's labelled rows against the sample, and give them as `Label`'s fields."""
    table = table[table["label"] != ""]
    shown = sampled["response"].map(cell).map(_ascii_letters)
    known = set(shown) - {""}
    first: dict[str, tuple[int, str]] = {}
    for line, row in table.iterrows():
        where, row_id = f"{path}, line {line}", row["id"]
        if row_id not in shown:
            raise HarmtrackError(
                f"{where}: {row_id[:40]!r} is not the id of a sampled response. Restore the id, "
                "and keep each evaluation's rows in a file of their own."
            )
        earlier, label = first.setdefault(row_id, (line, row["label"]))
        if label != row["label"]:
            raise HarmtrackError(f"{where}: line {earlier} gives {row_id} another label. Keep one.")
        # Spreadsheets may alter a text, so refuse it only if it is now another row's response.
        letters = _ascii_letters(row.get("response", ""))
        if letters != shown[row_id] and letters in known:
            raise HarmtrackError(
                f"{where}: this response belongs to another id, as happens when only some columns "
                "are sorted. Undo the sort, or copy the labels to a fresh sheet."
            )
    table = table.drop_duplicates("id").set_index("id")
    identities = sampled.loc[table.index, [*RESPONSE, "sheet"]]
    return identities.assign(label=table["label"], note=table.get("note", ""))


def _ascii_letters(text: str) -> str:
    """A text's ASCII letters, which survive however a spreadsheet saves it."""
    text = re.sub("_x[0-9A-Fa-f]{4}(?=_)|x005F_", "", text)  # a workbook's escapes
    return "".join(filter(str.isalpha, text.encode("ascii", errors="ignore").decode()))


def _labeller_or_user(name: str | None) -> str:
    try:
        name = " ".join((getpass.getuser() if name is None else name).split())
    except (KeyError, OSError):  # A container's user may have no name.
        name = ""
    if not name:
        raise HarmtrackError("Labels are stored under a name. Give one with --labeller.")
    return name
