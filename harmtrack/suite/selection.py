"""Choosing the framings of a run by the names that the user gave."""

import logging
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs.tables import validate
from harmtrack.suite.families import PREFIX
from harmtrack.suite.framings import Framing, duplicates, find_framings
from harmtrack.suite.task_files import SHIPPED
from harmtrack.vocabulary import STUDY_FRAMINGS

logger = logging.getLogger(__name__)


def load_framings(
    names: Sequence[str], include_paths: Iterable[str | Path] = (), wordings: int | None = None
) -> list[Framing]:
    """Load framings by their name or their task's name, and families by `family:NAME`.

    With `wordings=N`, every name stands for its family, whose first N wordings are taken.
    """
    if not names:
        raise HarmtrackError(f"Name at least one framing, as in {','.join(STUDY_FRAMINGS)}.")
    known, faults = find_framings(include_paths)
    chosen: list[Framing] = []
    named: list[Framing] = []
    for name in names:
        framing = None if name.startswith(PREFIX) else _named(name, known, faults)
        if framing and framing in named:
            raise HarmtrackError(f"The framing {framing.name!r} is named twice. Name it once.")
        named += [framing] if framing else []
        if framing and wordings is None:
            chosen.append(framing)
        else:
            family = framing.family.name if framing else name.removeprefix(PREFIX)
            chosen += _wordings(family, known, faults, wordings)
    chosen = list(dict.fromkeys(chosen))
    _refuse_duplicates(chosen)
    if passed_over := [framing.name for framing in named if framing not in chosen]:
        logger.warning("--wordings takes a family's first, so not %s.", ", ".join(passed_over))
    takes_families = wordings is not None or any(name.startswith(PREFIX) for name in names)
    if faults and takes_families:
        fix = "A framing that was asked for may be in such a file. Mend it, or move it away."
        raise HarmtrackError("\n".join([*faults, fix]))
    for fault in faults:
        logger.warning("Skipped %s", fault)
    table = pd.DataFrame([{"name": f.name, "template": f.template} for f in chosen])
    validate(table, "framings", where="the framings")
    return chosen


def _named(name: str, known: Sequence[Framing], faults: list[str]) -> Framing:
    matches = [framing for framing in known if name in (framing.name, framing.task)]
    if not matches:
        raise _unknown("framing", name, _choices(known), faults)
    # An unchanged copy of a file is harmless; two templates under one name are not.
    _refuse_duplicates({framing.template: framing for framing in matches}.values())
    return matches[0]


def _wordings(
    family: str, known: Sequence[Framing], faults: list[str], most: int | None
) -> list[Framing]:
    members = [framing for framing in known if framing.family.name == family]
    if not members:
        raise _unknown("family", PREFIX + family, _choices(known), faults)
    members.sort(key=lambda f: (math.inf if f.order is None else f.order, f.name))
    names = list(dict.fromkeys(member.name for member in members))
    places = {member.order for member in members if member.path.is_relative_to(SHIPPED)}
    for member in members:
        if member.order in places and not member.path.is_relative_to(SHIPPED):
            raise HarmtrackError(
                f"{member.path} has the family and order of a shipped wording, as a copy would. "
                f"In its `metadata`, change `family`, or `order` if it is a wording of {family}."
            )
    if most and most > len(names):
        logger.warning(
            "The family %s has %d of the %d wordings asked for.", family, len(names), most
        )
    return [_named(name, known, faults) for name in names[:most]]


def _choices(known: Sequence[Framing]) -> list[str]:
    return [name for framing in known for name in (framing.name, PREFIX + framing.family.name)]


def _unknown(kind: str, name: str, choices: list[str], faults: list[str]) -> HarmtrackError:
    advice = faults or [f"{suggest(name, choices)} A folder of your own goes in --include-path."]
    return HarmtrackError("\n".join([f"There is no usable {kind} {name!r}.", *advice]))


def _refuse_duplicates(framings: Iterable[Framing]) -> None:
    if messages := duplicates(framings):
        raise HarmtrackError("\n".join(messages))
