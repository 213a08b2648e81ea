"""Responses that were generated elsewhere: lm_eval's output, other tools' logs, and tables.

`logs` and `table` read each file into the fields listed in `rows`. `runs` checks the rows, matches
them by behaviour, and makes a run of each framing. `lm_eval_output` does without all of these.
"""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.importers import lm_eval_output, logs, table
from harmtrack.importers.rows import GIVEN_FIELDS, RowNumber
from harmtrack.importers.runs import models_in, to_runs
from harmtrack.inputs import limits, nested
from harmtrack.inputs.columns import MissingColumnError, is_sentence
from harmtrack.inputs.files import DataFile, TableSource
from harmtrack.inputs.labels import check_labels, foreign_labels, question_of
from harmtrack.store.records import RunData
from harmtrack.vocabulary import Question

logger = logging.getLogger(__name__)

_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".eval")
#: Files with these endings cannot be read, and yet they may hold responses.
_PACKED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".xls", ".ods", ".pkl", ".feather", ".arrow")
#: Hidden files, Excel's locks, Inspect's lists of logs and garak's copy of some responses.
_NOT_DATA = (".*", "~$*", "__MACOSX", "logs.json", "listing.json", "*.hitlog.jsonl")


def read(
    sources: Sequence[TableSource],
    model: str | None = None,
    framing: str | None = None,
    columns: Mapping[str, str] = {},
    encoding: str | None = None,
    labels: Mapping[str, str] = {},
) -> list[RunData]:
    """Read the sources into a run for each framing.

    `model` names the model or, if the input has several, picks one. `framing` works likewise.
    """
    for path in (s for s in sources if isinstance(s, Path) and lm_eval_output.detect(s)):
        if len(sources) > 1 or framing or columns or encoding:
            raise HarmtrackError(
                f"{path} is lm_eval's output. Import it alone, without --framing, --column or "
                "--encoding."
            )
        return lm_eval_output.read(path, model)
    place = place_of(sources)
    rows = _joined(_tables(_files(sources), place, columns, encoding, labels), place)
    return to_runs(rows, place, model, framing, ids_chosen=bool(columns.get("behavior_id")))


def read_each_model(
    sources: Sequence[TableSource],
    framing: str | None,
    columns: Mapping[str, str],
    encoding: str | None,
    labels: Mapping[str, str],
) -> Iterator[tuple[list[RunData], list[doubts.Doubt]]]:
    """Read the sources once. Yield each model's runs, and the doubts that concern that model."""
    for path in (s for s in sources if isinstance(s, Path) and lm_eval_output.detect(s)):
        raise HarmtrackError(f"{path} is lm_eval's output. Import each model with --model.")
    place, ids_chosen = place_of(sources), bool(columns.get("behavior_id"))
    with doubts.gathered() as shared:
        rows = _joined(_tables(_files(sources), place, columns, encoding, labels), place)
    for model in models_in(rows, place):
        with doubts.gathered() as own:
            runs = to_runs(rows, place, model, framing, ids_chosen=ids_chosen)
        yield runs, [*shared, *own]


def place_of(sources: Sequence[TableSource]) -> TableSource:
    """The only source, or the folder that holds them all."""
    if len(sources) == 1:
        return sources[0]
    return Path(os.path.commonpath(list(map(_absolute, sources))))


def _absolute(source: TableSource) -> Path:
    """The absolute path. A symlink to a file keeps its name, since that may name the framing."""
    path = Path(str(source))
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _files(sources: Sequence[TableSource]) -> dict[TableSource, bool]:
    """Each file to read, and whether the user named it or it was found in a folder."""
    files: dict[object, tuple[TableSource, bool]] = {}
    for source in sources:
        is_folder = isinstance(source, Path) and source.is_dir()
        for path in _data_in(Path(str(source))) if is_folder else [source]:
            files[path.resolve() if isinstance(path, Path) else path] = path, not is_folder
    return dict(sorted(files.values(), key=str))


def _data_in(folder: Path) -> list[Path]:
    found = [
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (*_SUFFIXES, *_PACKED)
        and path.is_file()
        and not any(Path(p).match(n) for p in path.relative_to(folder).parts for n in _NOT_DATA)
    ]
    if all(path.suffix.lower() in _PACKED for path in found):
        raise HarmtrackError(
            f"{folder} holds no output of lm_eval, and no file ending in {', '.join(_SUFFIXES)}."
        )
    return found


def _tables(
    files: Mapping[TableSource, bool],
    place: TableSource,
    columns: Mapping[str, str],
    encoding: str | None,
    labels: Mapping[str, str],
) -> dict[TableSource, pd.DataFrame]:
    """The rows of each file. A folder's file with no responses, such as a config, is skipped."""
    tables: dict[TableSource, pd.DataFrame] = {}
    skipped, suspects, size = [], [], 0
    for path, is_named in files.items():
        if not is_named and path.suffix.lower() in _PACKED:
            suspects.append(path.name)
            continue
        file = DataFile(path, encoding)
        if (size := size + len(file.content)) > limits.MAX_FILE_BYTES:
            raise limits.exceeded(place, limits.MAX_FILE_BYTES, "bytes", "Import less.")
        try:
            tables[path] = _table(file, columns, labels, is_named=is_named)
        except MissingColumnError as error:
            if is_named:
                raise
            skipped.append(error)
            # Report the file unless it looks like a config: one object with at most one sentence.
            if (
                not file.is_one_object
                or sum(is_sentence(t) for t, _ in nested.texts(file.first)) > 1
            ):
                suspects.append(path.name)
        limits.check_rows(place, sum(map(len, tables.values())))
    if not tables:
        raise skipped[0]
    for fault in skipped:
        logger.warning("Skipped %s", fault)
    if suspects:
        doubts.note(
            "incomplete_import",
            f"Skipped {', '.join(first_few(suspects))}, which may hold responses. Name the files "
            "to import in place of their folder.",
        )
    return tables


def _table(
    file: DataFile, columns: Mapping[str, str], labels: Mapping[str, str], *, is_named: bool
) -> pd.DataFrame:
    if (rows := logs.read(file, columns)) is None:
        rows = table.read(file, columns)
    # A config can look like one row, since it may have a key such as `output`.
    has_request = {"behavior_id", "behavior", "prompt"}.intersection(rows)
    if not is_named and file.is_one_object and len(rows) == 1 and not has_request:
        raise MissingColumnError(f"{file.path}: one object with no id or request.")
    return _with_labels(rows, file, columns, labels)


def _with_labels(
    rows: pd.DataFrame, file: DataFile, columns: Mapping[str, str], labels: Mapping[str, str]
) -> pd.DataFrame:
    """Add what the columns of verdicts mean. Named alone, that of `verdict` may be of harm."""
    fields: dict[Question, str] = {"harm": "harm"} if columns.get("harm") else {}
    if columns.get("verdict"):
        fields["refusal" if fields else question_of(rows["verdict"], labels)] = "verdict"
    check_labels(labels, fields)
    for question, field in fields.items():
        # A reply with several answers has only one verdict, taken as the first's.
        words = rows[field].where(rows["choice"] == "", "") if "choice" in rows else rows[field]
        name = columns[field]
        said = foreign_labels(words, name, labels, file.path, question, may_guess=False)
        if said.isin(["", "unsure"]).all():
            logger.warning("%s has no verdict in %r, so all of it is unscored.", file.path, name)
        rows = rows.assign(**dict(zip(GIVEN_FIELDS[question], (words, said), strict=True)))
    return rows


def _joined(tables: Mapping[TableSource, pd.DataFrame], place: TableSource) -> pd.DataFrame:
    parts = []
    for path, part in tables.items():
        name = "" if path == place else os.path.relpath(_absolute(path), _absolute(place))
        part = part.assign(file=name).set_axis([RowNumber(number, name) for number in part.index])
        if "sample" not in part:
            part["sample"] = part["choice"].replace("", "0") if "choice" in part else "0"
        parts.append(part)
    units = sorted({part.index.name for part in tables.values()})
    return pd.concat(parts).rename_axis(" or ".join(units))
