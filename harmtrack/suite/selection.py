"""Choosing the framings of a run, and their wordings, by what the user gave."""

import difflib
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.options import comma_list
from harmtrack.suite.framings import (
    ColumnWording,
    Framing,
    bare_name,
    check_pool,
    duplicates,
    find_framings,
)
from harmtrack.vocabulary import COLUMN_FRAMING, STUDY_FRAMINGS, STUDY_WORDINGS

logger = logging.getLogger(__name__)


def load_framings(
    names: Sequence[str], include_paths: Iterable[str | Path] = (), wordings: int | str = 1
) -> list[Framing]:
    """Load framings by their names or their tasks' names. A wording's name gives it alone."""
    if not names:
        raise HarmtrackError(f"Name at least one framing, as in {','.join(STUDY_FRAMINGS)}.")
    known, faults = find_framings(include_paths)
    chosen: dict[str, Framing] = {}
    for name in names:
        framing = _named(name, known, faults)
        if framing.name in chosen:
            raise HarmtrackError(f"The framing {framing.name!r} is named twice. Name it once.")
        chosen[framing.name] = framing
    if faults and any(framing.spans_files for framing in chosen.values()):
        fix = "A wording that was asked for may be in such a file. Mend it, or move it away."
        raise HarmtrackError("\n".join([*faults, fix]))
    for fault in faults:
        logger.warning("Skipped %s", fault)
    framings = with_wordings(list(chosen.values()), wordings)
    if messages := duplicates(framings):
        raise HarmtrackError("\n".join(messages))
    return framings


def with_wordings(framings: Sequence[Framing], choice: int | str) -> list[Framing]:
    """Apply `--wordings`: a number to draw for each behaviour, `study`, or wordings' names."""
    for framing in framings:
        check_pool(framing)
    if choice == STUDY_WORDINGS:
        return [_only(framing, [_plainest(framing)]) for framing in framings]
    if str(choice).isdecimal() and int(choice) > 0:
        return [_drawing(framing, int(choice)) for framing in framings]
    names, known = comma_list(str(choice)), {w.name for f in framings for w in f.wordings}
    for name in names or [""]:
        if name not in known:
            hint = f" {suggest(name, [STUDY_WORDINGS, *known])}" if name[:1].isalpha() else ""
            raise HarmtrackError(
                f"--wordings takes a number from 1, `{STUDY_WORDINGS}`, or names of these "
                f"framings' wordings, not {name!r}.{hint}"
            )
    return [_only(framing, names) for framing in framings]


def _plainest(framing: Framing) -> str:
    """The wording that has the framing's name, as the study's do, or else the first."""
    names = [wording.name for wording in framing.wordings]
    return framing.name if framing.name in names else names[0]


def _drawing(framing: Framing, each: int) -> Framing:
    if each > (size := len(framing.wordings)):
        logger.warning("%s has %d of the %d wordings asked for.", framing.name, size, each)
    return replace(framing, each=min(each, size))


def _only(framing: Framing, names: Sequence[str]) -> Framing:
    """Give every behaviour the named wordings. A framing's only wording need not be named."""
    wordings = tuple(wording for wording in framing.wordings if wording.name in names)
    if not wordings and len(framing.wordings) > 1:
        raise HarmtrackError(
            f"--wordings names no wording of {framing.name}. Add one, or narrow --framings."
        )
    wordings = wordings or framing.wordings
    return replace(framing, wordings=wordings, each=len(wordings))


def _named(name: str, known: Sequence[Framing], faults: list[str]) -> Framing:
    if name.startswith(COLUMN_FRAMING) and (column := name.removeprefix(COLUMN_FRAMING)):
        return Framing(column, (ColumnWording.of(column),), changes_task=False)
    bare = bare_name(name)
    for framing in known:
        if name == framing.name or (bare == framing.name and name in framing.tasks):
            return framing
    matches = [f.alone(w) for f in known for w in f.wordings if w.name in (name, bare)]
    if len(matches) > 1:
        raise HarmtrackError(
            f"Several framings have a wording {name!r}. Name one, and add --wordings {name}."
        )
    if not matches:
        near = difflib.get_close_matches(name, [w.name for f in known for w in f.wordings], 1, 0.8)
        hint = suggest(name, [*near, *(framing.name for framing in known)])
        advice = faults or [f"{hint} A folder of your own goes in --include-path."]
        raise HarmtrackError("\n".join([f"There is no usable framing {name!r}.", *advice]))
    return matches[0]
