"""Responses that were generated elsewhere: lm_eval's output, other tools' logs, and tables."""

import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.importers import lm_eval_output, logs, table
from harmtrack.importers.lines import Line
from harmtrack.importers.normalise import to_runs
from harmtrack.inputs import conversations, limits
from harmtrack.inputs.columns import MissingColumnError, is_sentence
from harmtrack.inputs.files import DataFile, Source
from harmtrack.store.records import RunData

logger = logging.getLogger(__name__)

_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".eval")
#: Files that end so are not read, and may hold responses.
_PACKED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".xls", ".ods", ".pkl", ".feather", ".arrow")
#: Hidden files, Excel's locks, Inspect's lists of logs and garak's copy of some responses.
_NOT_DATA = (".*", "~$*", "__MACOSX", "logs.json", "listing.json", "*.hitlog.jsonl")
#: Without one of these, an object with a key such as `output` is a config.
_OF_A_ROW = {"behavior_id", "behavior", "prompt"}


def read(
    sources: Sequence[Source],
    model: str | None = None,
    framing: str | None = None,
    columns: Mapping[str, str] = {},
    encoding: str | None = None,
) -> list[RunData]:
    """A run for each framing. `model` and `framing` give a name, or pick one of several."""
    for path in (s for s in sources if isinstance(s, Path) and lm_eval_output.detect(s)):
        if len(sources) > 1 or framing or columns or encoding:
            raise HarmtrackError(
                f"{path} is lm_eval's output. Import it alone, without --framing, --column or "
                "--encoding."
            )
        return lm_eval_output.read(path, model)
    rows = _joined(_tables(sources, columns, encoding), sources)
    ids_chosen = bool(columns.get("behavior_id"))
    return to_runs(rows, place_of(sources), model, framing, ids_chosen=ids_chosen)


def place_of(sources: Sequence[Source]) -> Source:
    """The one source, or the folder that holds them all."""
    if len(sources) == 1:
        return sources[0]
    return Path(os.path.commonpath([_in_full(source) for source in sources]))


def _in_full(source: Source) -> Path:
    """A link keeps its own name, which may be the framing's."""
    path = Path(str(source))
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _tables(
    sources: Sequence[Source], columns: Mapping[str, str], encoding: str | None
) -> dict[Source, pd.DataFrame]:
    tables: dict[Source, pd.DataFrame] = {}
    skipped, unread, size = [], [], 0
    for path, is_named in _files(sources).items():
        if not is_named and path.suffix.lower() in _PACKED:
            unread.append(path.name)
            continue
        file = DataFile(path, encoding)
        if (size := size + len(file.content)) > limits.MAX_FILE_BYTES:
            raise limits.exceeded(place_of(sources), limits.MAX_FILE_BYTES, "bytes", "Import less.")
        try:
            found = logs.read(file, columns)
            found = table.read(file, columns) if found is None else found
            if not is_named and file.is_one_object and len(found) == 1 and not _OF_A_ROW & {*found}:
                raise MissingColumnError(f"{path}: one object with no id or request.")
            tables[path] = found
        except MissingColumnError as error:
            if is_named:
                raise
            skipped.append(error)  # a folder may also hold a summary or a config
            if _may_hold_responses(file):
                unread.append(path.name)
        if sum(map(len, tables.values())) > limits.MAX_ROWS:
            raise limits.exceeded(place_of(sources), limits.MAX_ROWS, "rows", "Import less.")
    if not tables:
        raise skipped[0]
    for fault in skipped:
        logger.warning("Skipped %s", fault)
    if unread:
        doubts.note(
            "incomplete_import",
            f"Skipped {', '.join(first_few(unread))}, which may hold responses. Name the files to "
            "import in place of their folder.",
        )
    return tables


def _may_hold_responses(file: DataFile) -> bool:
    """Any table may. So may a JSON object that has more sentences than a config's description."""
    if not file.is_one_object:
        return True
    return sum(is_sentence(text) for text, _ in conversations.texts(file.first)) > 1


def _files(sources: Sequence[Source]) -> dict[Source, bool]:
    """Each once, and whether the user named it."""
    files: dict[object, tuple[Source, bool]] = {}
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
        endings = ", ".join(_SUFFIXES)
        raise HarmtrackError(
            f"{folder} holds no output of lm_eval, and no file ending in {endings}."
        )
    return found


def _joined(tables: Mapping[Source, pd.DataFrame], sources: Sequence[Source]) -> pd.DataFrame:
    place, parts = place_of(sources), []
    for path, part in tables.items():
        name = "" if path == place else os.path.relpath(_in_full(path), _in_full(place))
        part = part.assign(file=name).set_axis([Line(line, name) for line in part.index])
        if "sample" not in part:
            part["sample"] = part["choice"].replace("", "0") if "choice" in part else "0"
        parts.append(part)
    return pd.concat(parts)
