"""The families that an imported table gives its framings."""

import pandas as pd

from harmtrack import doubts
from harmtrack.importers.framing_names import check_names
from harmtrack.importers.lines import one_each
from harmtrack.inputs.files import Source
from harmtrack.inputs.tables import flags
from harmtrack.suite.families import Family
from harmtrack.suite.framings import family_by_name
from harmtrack.vocabulary import STUDY_FRAMINGS


def families_of(table: pd.DataFrame, path: Source) -> dict[str, Family]:
    """Of the framings whose rows name one, or say whether they change the task."""
    if not _groups_framings(table[table["family"] != ""]):
        doubts.note(
            "columns",
            f"{path.name}: the column `family` does not group framings, so it is not read. Give "
            "each framing one family or, if the column means something else, add --column family=",
        )
        table = table.assign(family="")
    check_names(table["family"].drop_duplicates(), path)
    spelt = table["family"].str.lower()
    table = table.assign(family=spelt.where(spelt.isin(STUDY_FRAMINGS), table["family"]))
    said = flags(table["changes_task"], path).map({True: "true", False: "false"})
    table = table.assign(changes_task=said.where(table["changes_task"] != "", ""))
    names, changes = (one_each(table, "framing", c, path) for c in ("family", "changes_task"))
    return {
        framing: Family.of(
            framing,
            names.get(framing) or family_by_name(framing, None).name,
            {"true": True, "false": False}.get(changes.get(framing)),
        )
        for framing in names.index.union(changes.index)
    }


def _groups_framings(named: pd.DataFrame) -> bool:
    """Tables also have a `family` of behaviours, of attacks or of models."""
    framings = named[["framing", "family"]].drop_duplicates()
    translating = framings["framing"].str.startswith("translation")
    kinds = framings["framing"].mask(translating, "translation")
    mixed = kinds[kinds.isin(STUDY_FRAMINGS)].groupby(framings["family"]).nunique() > 1
    return framings["framing"].is_unique and not mixed.any()
