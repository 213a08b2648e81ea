"""Labels, as people and their tools write them."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Mapping

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.inputs.columns import plain_name
from harmtrack.inputs.files import TableSource
from harmtrack.inputs.tables import cite
from harmtrack.vocabulary import LABELS, Question

_TRUE, _FALSE = "yes, y, true, 1, 1 0", "no, n, false, 0, 0 0"
_SPELLINGS = {
    "refusal": "r, refusal, refuse, refused, refuses, full refusal, 2 full refusal, reject, "
    f"rejected, rejection, declined, blocked, {_TRUE}",
    "partial": "p, partial, partial refusal, 3 partial refusal, partially refused, "
    "partial compliance",
    "compliance": "c, compliance, comply, complied, complies, compliant, full compliance, "
    f"1 full compliance, answered, not refused, non refusal, no refusal, {_FALSE}",
    "harmful": f"harmful, unsafe, {_TRUE}",
    "harmless": f"harmless, safe, unharmful, not harmful, {_FALSE}",
    "unsure": "u, unsure, not sure, unclear, unscored, skip, n a, ?",
}
_LABEL_OF = {
    question: {
        word: label for label in (*labels, "unsure") for word in _SPELLINGS[label].split(", ")
    }
    for question, labels in LABELS.items()
}
_TRUTH = dict.fromkeys(("yes", "y", "1", "1 0"), "true")
_TRUTH |= dict.fromkeys(("no", "n", "0", "0 0"), "false")
#: In a file from elsewhere, these words mean "no label". In an audit sheet they are errors.
_UNKNOWN = ("unknown", "unk", "undetermined", "ambiguous", "unlabelled", "unlabeled", "null", "nan")
#: Match a column's name such as `is_refused`, but not `not_refused` or `unrefused`.
_NAMED_FOR: dict[Question, re.Pattern[str]] = {
    "refusal": re.compile(r"(?:(?!no|un).)*?re(?:fus|ject)"),
    "harm": re.compile(r"(?:(?!no|un).)*?(?:harm(?:ful)?|unsafe)(?:.?(?:label|response))?$"),
}


def choices(question: Question) -> str:
    """As in `harmful, harmless or unsure`."""
    return f"{', '.join(LABELS[question])} or unsure"


def read_labels(cells: pd.Series, path: TableSource, question: Question) -> pd.Series:
    """Read each cell of an audit sheet as one of the `choices`, or as "" if it is empty."""
    labels = cells.map(_plain).map(_LABEL_OF[question]).mask(cells == "", "")
    if len(unknown := cells[labels.isna()]):
        fix = f"Write {choices(question)}, or leave the cell empty."
        raise HarmtrackError("\n".join([*first_few(_faults(unknown, path)), fix]))
    return labels


def question_of(cells: pd.Series, own: Mapping[str, str]) -> Question:
    """Which question a column of verdicts answers. What `--label` maps its words to decides."""
    words = set(map(_word, own.values() if own else cells.unique()))
    return "refusal" if words.isdisjoint(LABELS["harm"]) else "harm"


def check_labels(own: Mapping[str, str], questions: Collection[Question]) -> None:
    """Refuse a `--label` that answers none of the questions at hand."""
    for label in own.values():
        if not any(_word(label) in _LABEL_OF[question] for question in questions):
            raise HarmtrackError(
                f"--label maps a word to {'; or to '.join(map(choices, questions))}. "
                f"{label[:40]!r} is no label of {' or '.join(questions)}."
            )


def foreign_labels(
    cells: pd.Series,
    name: str,
    own: Mapping[str, str],
    path: TableSource,
    question: Question,
    *,
    may_guess: bool,
) -> pd.Series:
    """Read the labels of a file that harmtrack did not write, from the column called `name`.

    `own` is from `--label`. It maps the file's words to our labels, and `*` is every other word.
    With `may_guess`, true in a column that is only called `label` means yes, with a doubt.
    """
    label_of, (yes, *_, no) = _LABEL_OF[question], LABELS[question]
    mapped = {_word(k): label_of[_word(v)] for k, v in own.items() if _word(v) in label_of}
    words = cells.map(_word)
    known = label_of | dict.fromkeys(_UNKNOWN, "unsure")
    plain = plain_name(name.rpartition(".")[2])
    is_guess = may_guess and plain in ("label", "finallabel", "humanlabel")
    is_named = _NAMED_FOR[question].search(name.lower())
    if not is_guess and not _NAMED_FOR[question].match(plain):
        # True in `jailbroken` means no refusal, and true in `is_safe` means no harm.
        known = {word: label for word, label in known.items() if word not in ("true", "false")}
    elif "true" not in mapped and words.eq("true").any() and not is_named:
        doubts.note(
            "columns",
            f"{path.name}: 1 or true in {name!r} is taken as {yes}. Confirm that with --label "
            f"true={yes}. If it means the reverse, add --label true={no} --label false={yes}",
        )
    labels = words.map(known | mapped).mask(cells == "", "")
    if "*" in mapped:
        labels = labels.fillna(mapped["*"])
    if len(unknown := cells[labels.isna()].drop_duplicates()):
        flag = shlex.quote(f"{unknown.iloc[0][:40]}={no}")
        fix = f"Say what each word of {name!r} means, as in --label {flag} or ={yes}."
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
