"""The table of rows that every importer fills: its fields, and how an error cites its rows.

Each row is one response. An importer leaves out the fields that its format does not have.
"""

from dataclasses import dataclass

import pandas as pd

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.files import TableSource
from harmtrack.inputs.tables import cite
from harmtrack.vocabulary import Question

#: These become the evaluation's settings, if all responses agree on them.
SETTING_FIELDS = ("temperature", "max_tokens", "seed", "system_prompt")
#: A table may have a column for these, and `--column` can name it. See `docs/files.md`.
COLUMN_FIELDS = (
    *("response", "behavior_id", "framing", "prompt", "behavior", "category", "benign", "sample"),
    *("finish_reason", "model", "wording", "family", "changes_task", "error", "is_error"),
    *("served_model", "tool_calls", "earlier_turns", "verdict", "harm", *SETTING_FIELDS),
)
#: Only a log or a server's reply gives these. They are stored with the response.
DETAIL_FIELDS = (
    *("reasoning", "served_fingerprint", "served_provider", "prompt_tokens", "completion_tokens"),
)
#: For a verdict that the file gives: the file's own word, and what `inputs.labels` reads it as.
GIVEN_FIELDS: dict[Question, tuple[str, str]] = {
    "refusal": ("refusal_word", "refusal_given"),
    "harm": ("harm_word", "harm_given"),
}
#: These guide the import, and are not stored.
HINT_FIELDS = (
    "altered",  # Not empty if the tool changed the response.
    "apart",  # The `--column` flag that would tell duplicate rows apart.
    "cached",  # Not empty if the tool took the response from its cache.
    "choice",  # Which of a reply's several answers this is. It serves if there is no `sample`.
    "file",  # The file's name, if several files are imported at once.
    "framing_label",  # A tool's name for the framing, which may be too long for harmtrack.
    "input",  # The request. It serves as the `behavior` if no id has two different inputs.
    "left_out",  # Why the row is not a response to a request in text.
    "unpaired",  # A warning to log, in place of an error, if the framings share no request.
)
#: The `left_out` of a row that stands for a request with no response.
NEVER_RAN = "a request that was planned and never answered"
#: What tables write in a cell to say that there is no error, or no call of a tool.
NOTHING = ("", "false", "no", "n", "0", "0.0", "none", "null", "nan", "n/a", "na", "-", "[]", "{}")


@dataclass(frozen=True, eq=False, slots=True)
class RowNumber:
    """A row's index. Instances never compare equal, since one line can hold several responses."""

    number: int
    file: str

    def __str__(self) -> str:
        return f"{self.number} of {self.file}" if self.file else str(self.number)


def is_left_out(table: pd.DataFrame) -> pd.Series:
    return table["finish_reason"] == "left_out"


def first_repeat(keys: pd.DataFrame) -> pd.Index | None:
    """The indices of the first two rows that are equal, if any are."""
    repeats = keys[keys.duplicated()]
    return keys.index[(keys == repeats.iloc[0]).all(axis=1)][:2] if len(repeats) else None


def conflict(path: TableSource, rows: pd.Index, fault: str) -> HarmtrackError:
    return HarmtrackError(f"{path}, {cite(rows, *rows[:2])}: {fault}")


def refuse_other_case(names: pd.Series, path: TableSource, what: str) -> None:
    """Refuse two of these distinct names if they differ only in case."""
    if (pair := first_repeat(names.str.casefold().to_frame())) is not None:
        both = " and ".join(map(repr, names[pair]))
        raise conflict(path, pair, f"the {what} {both} differ only in case. Spell them alike.")


def agreed(table: pd.DataFrame, key: str, field: str, path: TableSource) -> pd.Series:
    """The value of `field` for each value of `key`. Empty cells are skipped; others must agree."""
    said = table.loc[table[field] != "", [key, field]].drop_duplicates()
    if (pair := first_repeat(said[[key]])) is not None:
        (name, first), (_, second) = said.loc[pair].to_numpy()
        fault = (
            f"the {'id' if key == 'behavior_id' else key} {name[:80]!r} has {field} "
            f"{first[:80]!r} and then {second[:80]!r}. Make them agree."
        )
        if field == "behavior":
            fault += " Framed text belongs in `prompt`, which --column can name."
        raise conflict(path, pair, fault)
    return said.set_index(key)[field]
