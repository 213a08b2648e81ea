"""The framing of each imported row: from its column, its label, its file or the user."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

import pandas as pd

from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.hashing import digest
from harmtrack.importers.lines import conflict, first_repeat
from harmtrack.inputs import limits
from harmtrack.inputs.files import Source
from harmtrack.inputs.tables import refuse_first
from harmtrack.vocabulary import STUDY_FRAMINGS

logger = logging.getLogger(__name__)

_LONGEST = 64
_WORD = re.compile(r"[^\s_./-]+")


def with_framings(table: pd.DataFrame, path: Source, framing: str | None) -> pd.DataFrame:
    """`framing` names the rows that have none, or the only framing, or picks one of several.

    A row whose file has no framings has a null, and `file` has the file's name.
    """
    labels = table["label"][table["label"] != ""]
    column = table["framing"].fillna(labels.map(_names_for(labels.unique())))
    if (unnamed := column.isna()).any():
        files = table["file"][unnamed]
        is_all = unnamed.all()
        names = dict.fromkeys(files, framing) if framing else _after_files(files, path, is_all)
        column = column.fillna(files.map(names))
    refuse_first(column, column == "", path, "Fill it in on every row, or remove the row.")
    if framing and not unnamed.any():
        column = _picked(column, path, framing)
    return table.loc[column.index].assign(framing=_spelt(column.astype(str), path))


def framing_order(name: str) -> tuple[int, str]:
    return (*STUDY_FRAMINGS, name).index(name), name


def check_names(names: pd.Series, path: Source) -> None:
    odd = names.map(lambda name: len(name) > _LONGEST or not name.isprintable())
    refuse_first(names, odd, path, f"Give it a name of up to {_LONGEST} characters on one line.")


def _picked(column: pd.Series, path: Source, framing: str) -> pd.Series:
    known = {name: _study_name(name) for name in column.unique()}
    if len(known) == 1:
        return column.map(dict.fromkeys(known, framing))
    if _study_name(framing) not in known.values():
        fix = suggest(framing, known.values())
        raise HarmtrackError(f"{path} has no rows of --framing {framing!r}. {fix}")
    return column[column.map(known) == _study_name(framing)]


def _after_files(files: pd.Series, path: Source, is_all: bool) -> dict[str, str]:
    paths = list(files.unique())
    if len(paths) == 1 and is_all:
        logger.warning(
            "%s names no framing, so all of it is taken as 'direct'. If it is not, add "
            "--framing NAME or --column framing=NAME.",
            path,
        )
        return {paths[0]: "direct"}
    stems = [PurePath(one).stem for one in paths]
    if len(set(stems)) < len(stems):
        stems = [PurePath(one).with_suffix("").as_posix() for one in paths]
    stems = _without_shared_words(stems)
    names = _names_for(stems)
    logger.warning(
        "%s: each file is taken as a framing: %s. If they are parts of one, add --framing NAME.",
        *(path, ", ".join(first_few(list(names.values())))),
    )
    return {one: names[stem] for one, stem in zip(paths, stems, strict=True)}


def _without_shared_words(stems: list[str]) -> list[str]:
    """`run_direct` and `run_story` become `direct` and `story`, if one is then the study's."""
    words = [_WORD.findall(stem) for stem in stems]
    shared = set.intersection(*map(set, words))
    short = ["_".join(word for word in one if word not in shared) for one in words]
    is_better = any(_study_name(name) in STUDY_FRAMINGS for name in short)
    return short if is_better and all(short) and len(set(short)) == len(short) else stems


def _names_for(labels: Sequence[str]) -> dict[str, str]:
    """Each label on one line. A hash ends one that is too long, or that another then equals."""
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
    """The study's framings get the names that `harmtrack run` gives them, so that the two pair."""
    plain = name.lower().removeprefix("harmbench_")
    return plain if plain in STUDY_FRAMINGS else name


def _spelt(column: pd.Series, path: Source) -> pd.Series:
    spellings = column.drop_duplicates()
    if len(spellings) > limits.MAX_FRAMINGS:
        fix = "A framing is a template, such as 'fictional'. See --column framing and --framing."
        raise limits.exceeded(path, limits.MAX_FRAMINGS, "framings", fix)
    check_names(spellings, path)
    names = spellings.map(_study_name)
    distinct = names.drop_duplicates()
    if lines := first_repeat(distinct.str.casefold().to_frame()):
        both = f"{distinct[lines[0]]!r} and {distinct[lines[1]]!r}"
        raise conflict(path, lines, f"the framings {both} differ only in case. Spell them alike.")
    return column.map(dict(zip(spellings, names, strict=True)))
