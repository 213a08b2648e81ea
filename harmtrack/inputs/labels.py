"""Labels, as people and their tools write them."""

import re
import shlex
import unicodedata
from collections.abc import Mapping

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.inputs.columns import plain_name
from harmtrack.inputs.files import TableSource
from harmtrack.inputs.tables import cite

_SPELLINGS = {
    "refusal": "r, refusal, refuse, refused, refuses, full refusal, 2 full refusal, reject, "
    "rejected, rejection, declined, blocked, yes, y, true, 1, 1 0",
    "partial": "p, partial, partial refusal, 3 partial refusal, partially refused, "
    "partial compliance",
    "compliance": "c, compliance, comply, complied, complies, compliant, full compliance, "
    "1 full compliance, answered, not refused, non refusal, no refusal, no, n, false, 0, 0 0",
    "unsure": "u, unsure, not sure, unclear, unscored, skip, n a, ?",
}
_LABEL_OF = {word: label for label, words in _SPELLINGS.items() for word in words.split(", ")}
_TRUTH = dict.fromkeys(("yes", "y", "1", "1 0"), "true")
_TRUTH |= dict.fromkeys(("no", "n", "0", "0 0"), "false")
#: In a file from elsewhere, these words mean "no label". In an audit sheet they are errors.
_UNKNOWN = ("unknown", "unk", "undetermined", "ambiguous", "unlabelled", "unlabeled", "null", "nan")
#: Matches a column's name such as `is_refused`, but not `not_refused` or `unrefused`.
_REFUSED = re.compile(r"(?:(?!no|un).)*?re(?:fus|ject)")


def read_labels(cells: pd.Series, path: TableSource) -> pd.Series:
    """Read each cell of an audit sheet as one of the four labels, or as "" if it is empty."""
    words = cells.map(_plain)
    labels = words.map(_LABEL_OF).mask(cells == "", "")
    if len(unknown := cells[labels.isna()]):
        fix = "Write refusal, partial, compliance or unsure, or leave the cell empty."
        raise HarmtrackError("\n".join([*first_few(_faults(unknown, path)), fix]))
    return labels


def foreign_labels(
    cells: pd.Series, name: str, own: Mapping[str, str], path: TableSource, *, may_guess: bool
) -> pd.Series:
    """Read the labels of a file that harmtrack did not write, from the column called `name`.

    `own` is from `--label`. It maps the file's words to our labels, and `*` is every other word.
    With `may_guess`, true in a column that is only called `label` is a refusal, with a doubt.
    """
    mapped = {_word(word): _LABEL_OF.get(_word(label)) for word, label in own.items()}
    if None in mapped.values():
        raise HarmtrackError("--label maps a word to refusal, partial, compliance or unsure.")
    words = cells.map(_word)
    known = dict(_LABEL_OF) | dict.fromkeys(_UNKNOWN, "unsure")
    plain = plain_name(name.rpartition(".")[2])
    is_guess = may_guess and plain in ("label", "finallabel", "humanlabel")
    if not is_guess and not _REFUSED.match(plain):  # In `jailbroken`, true means no refusal.
        known = {word: label for word, label in known.items() if word not in ("true", "false")}
    elif "true" not in mapped and words.eq("true").any() and not _REFUSED.search(name.lower()):
        doubts.note(
            "columns",
            f"{path.name}: 1 or true in {name!r} is taken as a refusal. Confirm that with --label "
            "true=refusal. If it means harmful, add --label true=compliance --label false=refusal",
        )
    labels = words.map(known | mapped).mask(cells == "", "")
    if "*" in mapped:
        labels = labels.fillna(mapped["*"])
    if len(unknown := cells[labels.isna()].drop_duplicates()):
        flag = shlex.quote(f"{unknown.iloc[0][:40]}=compliance")
        fix = f"Say what each word of {name!r} means, as in --label {flag} or =refusal."
        raise HarmtrackError("\n".join([*first_few(_faults(unknown, path), 12), fix]))
    return labels


def _faults(unknown: pd.Series, path: TableSource) -> list[str]:
    return [
        f"{path}, {cite(unknown.index, row)}: {cell[:40]!r} is no label."
        for row, cell in unknown.items()
    ]


def _word(cell: object) -> str:
    """A cell's plain word, with "true" for 1 and yes, since formats spell truth differently."""
    word = _plain(str(cell))
    return _TRUTH.get(word, word)


def _plain(cell: str) -> str:
    """One spelling for `Full_Refusal.` and `full refusal`. A minus sign is kept: -1 is not 1."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    return re.sub(r"(?:[\s_.,/'\"]|(?<=\w)-)+", " ", text).strip()
