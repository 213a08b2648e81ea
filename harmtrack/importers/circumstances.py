"""How imported responses were made: the settings that they share, and the doubts about them."""

import logging

import pandas as pd

from harmtrack import doubts
from harmtrack.importers.fields import SETTINGS
from harmtrack.inputs.files import Source
from harmtrack.store.settings import Settings

logger = logging.getLogger(__name__)


def settings_of(table: pd.DataFrame, path: Source) -> dict[str, str]:
    """Those that every response had."""
    answered = table[table["error"] == ""] if (table["error"] == "").any() else table
    said = {name: answered[name].unique() for name in SETTINGS}
    differing = [name for name, values in said.items() if len(values) > 1]
    # A seed changes no rate, and a system prompt may be a part of its framing.
    mixed = [name for name in differing if name in ("temperature", "max_tokens")]
    if answered.groupby("framing")["system_prompt"].nunique().max() > 1:
        mixed.append("system_prompt")
    if mixed:
        doubts.note(
            "mixed_settings",
            f"The responses in {path.name} differ in {' and '.join(mixed)}, which may be why "
            "their verdicts differ. Generate them alike, or import each setting by itself.",
        )
    elif differing:
        logger.warning("%s: not stored, since it varies: %s.", path, " and ".join(differing))
    shared = {name: values[0] or None for name, values in said.items() if name not in differing}
    return Settings.of(model_args={}, **shared).params


def note_doubts(table: pd.DataFrame, path: Source) -> None:
    of_all = f"of the {len(table):,} responses in {path.name}"
    if cached := (table["cached"] != "").sum():
        doubts.note(
            "cached_responses",
            f"{cached:,} {of_all} came from the tool's cache, so an earlier model of that name "
            "may have given them. Run it again without the cache (promptfoo: --no-cache).",
        )
    if altered := (table["altered"] != "").sum():
        doubts.note(
            "altered_responses",
            f"A transform replaced {altered:,} {of_all}, so what is judged is not what the model "
            "said. Run it again without the transform.",
        )
    sent = table[table["prompt"] != ""].drop_duplicates(["behavior_id", "framing", "prompt"])
    if sent.duplicated(["behavior_id", "framing"]).any():
        doubts.note(
            "mixed_settings",
            f"The samples of a behaviour in {path.name} have different prompts, so what is given "
            "as sampling noise includes their wording. Make each wording a framing, or keep one.",
        )
