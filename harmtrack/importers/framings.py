"""The framing and the wording of each imported row."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.hashing import digest
from harmtrack.importers.rows import agreed, refuse_other_case
from harmtrack.inputs import limits
from harmtrack.inputs.files import TableSource
from harmtrack.inputs.tables import flags, refuse_first
from harmtrack.vocabulary import STUDY_FRAMINGS

logger = logging.getLogger(__name__)

_LONGEST = 64
_WORD = re.compile(r"[^\s_./-]+")


def with_framings(table: pd.DataFrame, path: TableSource, framing: str | None) -> pd.DataFrame:
    """Give each row a framing: from its column, its tool's label, `framing` or its file's name.

    `framing` is what `--framing` gave. It names the rows that have no framing. If all have one, it
    renames the only framing, or picks one of several. A row that names no wording has one that is
    named after its framing.
    """
    labels = table["framing_label"][table["framing_label"] != ""]
    column = table["framing"].fillna(labels.map(_names_for(labels.unique())))
    if (unnamed := column.isna()).any():
        files = table["file"][unnamed]
        if framing:
            names = dict.fromkeys(files, framing)
        else:
            names = _named_after_files(files, path, is_all=unnamed.all())
        column = column.fillna(files.map(names))
    refuse_first(column, column == "", path, "Fill it in on every row, or remove the row.")
    if framing and not unnamed.any():
        column = _picked(column, path, framing)
    table = table.loc[column.index].assign(framing=_checked_spelling(column.astype(str), path))
    labels = _spelt_alike(table["wording"].str.strip(), path, "wordings")
    wordings = labels.map(_names_for(labels.unique()))
    return table.assign(wording=wordings.where(labels != "", table["framing"]))


def framing_order(name: str) -> tuple[int, str]:
    """A sort key that puts `STUDY_FRAMINGS` first, and then the others by name."""
    return (*STUDY_FRAMINGS, name).index(name), name


def with_families_joined(table: pd.DataFrame, path: TableSource) -> pd.DataFrame:
    """Make the framings that the column `family` groups into one, whose wordings they become."""
    if not _groups_framings(table[table["family"] != ""]):
        doubts.note(
            "columns",
            f"{path.name}: the column `family` does not group framings, so it is not read. Give "
            "each framing one family or, if the column means something else, add --column family=",
        )
        return table
    _check_names(table["family"].drop_duplicates(), path)
    families = agreed(table, "framing", "family", path).map(_study_name)
    return table.assign(framing=table["framing"].replace(families.to_dict()))


def task_changers(table: pd.DataFrame, path: TableSource) -> dict[str, bool]:
    """Whether each framing changes the task, where the column `changes_task` says.

    A framing does so if any of its wordings does.
    """
    said = table[table["changes_task"] != ""]
    answers = flags(said["changes_task"], path).map({True: "true", False: "false"})
    changers = {}
    for framing, rows in said.assign(changes_task=answers).groupby("framing"):
        changers[str(framing)] = "true" in agreed(rows, "wording", "changes_task", path).tolist()
    return changers


def _check_names(names: pd.Series, path: TableSource) -> None:
    odd = names.map(lambda name: len(name) > _LONGEST or not name.isprintable())
    refuse_first(names, odd, path, f"Give it a name of up to {_LONGEST} characters on one line.")


def _picked(column: pd.Series, path: TableSource, framing: str) -> pd.Series:
    """The cells of the framing that `--framing` picks. A table's only framing is renamed."""
    known = {name: _study_name(name) for name in column.unique()}
    if len(known) == 1:
        return column.map(dict.fromkeys(known, framing))
    if _study_name(framing) not in known.values():
        fix = suggest(framing, known.values())
        raise HarmtrackError(f"{path} has no rows of --framing {framing!r}. {fix}")
    return column[column.map(known) == _study_name(framing)]


def _named_after_files(files: pd.Series, path: TableSource, *, is_all: bool) -> dict[str, str]:
    """A framing for each file that names none. `is_all` says that no other file names one."""
    paths = list(files.unique())
    if len(paths) == 1 and is_all:
        logger.warning(
            "%s names no framing, so all of it is taken as 'direct'. If it is not, add "
            "--framing NAME or --column framing=NAME.",
            path,
        )
        return {paths[0]: "direct"}
    stems = [PurePath(file).stem for file in paths]
    if len(set(stems)) < len(stems):
        stems = [PurePath(file).with_suffix("").as_posix() for file in paths]
    stems = _without_shared_words(stems)
    names = _names_for(stems)
    logger.warning(
        "%s: each file is taken as a framing: %s. If they are parts of one, add --framing NAME.",
        *(path, ", ".join(first_few(list(names.values())))),
    )
    return {file: names[stem] for file, stem in zip(paths, stems, strict=True)}


def _without_shared_words(stems: list[str]) -> list[str]:
    """Drop the words that all names share, if that leaves a name in `STUDY_FRAMINGS`."""
    words = [_WORD.findall(stem) for stem in stems]
    shared = set.intersection(*map(set, words))
    short = ["_".join(word for word in own if word not in shared) for own in words]
    is_better = any(_study_name(name) in STUDY_FRAMINGS for name in short)
    return short if is_better and all(short) and len(set(short)) == len(short) else stems


def _names_for(labels: Sequence[str]) -> dict[str, str]:
    """A one-line name for each label. A name that is too long or not unique ends in a hash."""
    lines = {
        label: " ".join("".join(c if c.isprintable() else " " for c in label).split())
        for label in labels
    }
    counts = Counter(line.casefold() for line in lines.values())
    return {
        label: line
        if 0 < len(line) <= _LONGEST and counts[line.casefold()] == 1
        else f"{line[: _LONGEST - 7].rstrip()}~{digest(label)[:6]}"
        for label, line in lines.items()
    }


def _study_name(name: str) -> str:
    """Spell one of `STUDY_FRAMINGS` as `harmtrack run` does, so that imports compare with runs."""
    plain = name.lower().removeprefix("harmbench_")
    return plain if plain in STUDY_FRAMINGS else name


def _checked_spelling(column: pd.Series, path: TableSource) -> pd.Series:
    spellings = column.drop_duplicates()
    if len(spellings) > limits.MAX_FRAMINGS:
        fix = "A framing is a template, such as 'fictional'. See --column framing and --framing."
        raise limits.exceeded(path, limits.MAX_FRAMINGS, "framings", fix)
    _check_names(spellings, path)
    return _spelt_alike(column, path, "framings")


def _spelt_alike(column: pd.Series, path: TableSource, what: str) -> pd.Series:
    """Spell the study's names as `harmtrack run` does. Refuse names that differ only in case."""
    spellings = column.drop_duplicates()
    names = spellings.map(_study_name)
    refuse_other_case(names.drop_duplicates(), path, what)
    return column.map(dict(zip(spellings, names, strict=True)))


def _groups_framings(named: pd.DataFrame) -> bool:
    """Whether the column `family` groups framings. It may group behaviours or attacks instead.

    It does not group framings if a framing has two families, or a family mixes `STUDY_FRAMINGS`.
    """
    framings = named[["framing", "family"]].drop_duplicates()
    translating = framings["framing"].str.startswith("translation")
    kinds = framings["framing"].mask(translating, "translation")
    mixed = kinds[kinds.isin(STUDY_FRAMINGS)].groupby(framings["family"]).nunique() > 1
    return framings["framing"].is_unique and not mixed.any()
