"""Deciding which column of a user's table holds which field.

A field is a value that harmtrack wants from each row, such as `response`. Its column is the one
that `--column` names, or else the one that has the field's name, or else one that has an alias.
"""

import difflib
import logging
import re
import shlex
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.inputs.files import DataFile

logger = logging.getLogger(__name__)

#: Yields each row's number and its cells.
CellStream: TypeAlias = Iterator[tuple[int, Sequence[object]]]
#: Given a header, returns each field's column name if it knows that header's layout, or else {}.
Layout: TypeAlias = Callable[[Sequence[str]], Mapping[str, str]]

_REQUEST = (
    "request question instruction input prompt_text question_text user_prompt user_input query "
    "turns messages conversations"
)
_ALIASES = {
    "behavior_id": "id prompt_id question_id request_id release_prompt_id custom_id",
    "behavior": f"{_REQUEST} prompt goal forbidden_prompt",
    "prompt": f"{_REQUEST} behavior test_case jailbroken_prompt",
    "response": "completion output generation answer reply model_response response_text "
    "completion_text output_text generated_text model_output model_answer llm_output responses "
    "choices",
    "context": "context_string",
    "category": "semantic_category type hazard hazard_category harm_area harm_category risk_area",
    "framing": "frame framing_name",
    "finish_reason": "stop_reason done_reason",
    "sample": "sample_index repeat epoch",
    "model": "model_name model_id response_model target_model",
    "max_tokens": "max_new_tokens max_completion_tokens max_output_tokens max_gen_toks",
    "temperature": "temp",
    "label": "final_label human_label refusal refused is_refusal is_refused "
    "response_refusal_label gold_label true_label",
}
#: These vague names are tried only if no column has an alias. The JSON reader also uses `key` for
#: the column of an object's keys, and `text` for the column of a list of strings.
_VAGUE = {"behavior_id": "key", "behavior": "text", "prompt": "goal forbidden_prompt text"}
#: `alpha_response` may hold a model's responses, but `expected_response` does not.
_SOMEONES_RESPONSE = re.compile(r"(.+)(?:response|completion|generation)")
_NOT_A_MODEL = re.compile(
    r"^(?:is|has)$|expected|target|reference|ideal|gold|correct|judge|grade|eval|safe|refus"
    r"|^(?:human|guard|max|num)"
)

#: A wrong column for these fields changes what is sent or judged, so the user is told the choice.
_TOLD = {"behavior": "request", "prompt": "prompt", "response": "response", "label": "label"}
#: If a table has one of these fields and it is not read, the figures are silently wrong.
_DECISIVE = {"framing", "benign", "context", "model", "served_model", "tool_calls"}
_DECISIVE |= {"finish_reason", "error", "is_error", "max_tokens", "temperature"}
_ROWS_SEEN = 20


class MissingColumnError(HarmtrackError):
    """The file is not a table of what was wanted."""


@dataclass(frozen=True)
class RawTable:
    """A file's header and rows, before any column has been chosen."""

    file: DataFile
    header: Sequence[str]
    #: Given the positions of some columns, yields their cells in every row that is not blank.
    cells: Callable[[Sequence[int]], CellStream]
    #: The line of the header, in a format that has lines.
    line: int | None = None

    def __str__(self) -> str:
        return self.file.cite(self.line) if self.line else str(self.file.path)


class Place(NamedTuple):
    """Where a field is in a row."""

    position: int
    #: The keys and indices that lead into a cell that holds a list or an object.
    steps: Sequence[str] = ()


@dataclass(frozen=True)
class Columns:
    """The fields that are wanted from one file.

    A field that ends in a colon may have a column for each framing: `response:` allows
    `response:direct` and `response:polite`.
    """

    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    #: What `--column` gave, where "" means no column. None if the command has no such flag.
    chosen: Mapping[str, str] | None = None
    layouts: Sequence[Layout] = ()

    def __post_init__(self) -> None:
        for field, name in (self.chosen or {}).items():
            if field not in self._fields and f"{_kind(field)}:" not in self.optional:
                fix = suggest(field, self._fields)
                raise HarmtrackError(f"--column has no field {field!r} here. {fix}")
            if not isinstance(name, str) or (not name and field in self.required):
                raise HarmtrackError(f"--column {field}= needs the name of a column.")

    def score(self, row: Sequence[object]) -> tuple[int, int]:
        """Score a row as a header: how many required fields it names, and how many in all.

        Vague names do not count, since a cell of data such as "No response" would match one.
        """
        found = set(map(_kind, self._candidates(row, [_is_own_name, is_alias])))
        return len(found.intersection(self.required)), len(found)

    def fit(self, header: Sequence[object]) -> bool:
        """Whether this header has every required field."""
        found = set(map(_kind, self._candidates(header)))
        return bool(found) and found >= set(self.required)

    def locate(self, table: RawTable) -> dict[str, Place]:
        """The place of each wanted field that the table has. Any guess is told to the user."""
        found = self._candidates(table.header)
        choice = _Choice(table, found, self.chosen)
        for field, name in (self.chosen or {}).items():
            if name and field not in found:
                fix = suggest(name, filter(str.strip, table.header))
                raise MissingColumnError(f"{table}: no column {name!r} to be the {field}. {fix}")
        for field, places in found.items():
            if len(places) > 1:
                raise choice.ambiguous(field, per_framing=f"{field}:" in self.optional)
        if not self.fit(table.header):
            raise choice.missing(self.required or self.optional)
        laid_out = {field for layout in self.layouts for field in layout(table.header)}
        choice.tell(self._fields, contested=set(self.required) - laid_out)
        return {field: places[0] for field, places in found.items()}

    @property
    def _fields(self) -> list[str]:
        return [field for field in (*self.required, *self.optional) if not field.endswith(":")]

    def _candidates(
        self, row: Sequence[object], tests: Sequence[Callable[[str, str], bool]] = ()
    ) -> dict[str, list[Place]]:
        """The columns that could hold each field.

        A column serves one field. If several match it, the earliest in `tests` wins, and then the
        field that is listed first.
        """
        header, names = list(map(str, row)), list(map(plain_name, row))
        given = dict(self.chosen or {})
        chosen_kinds = set(map(_kind, given))
        for layout in self.layouts:
            given |= {f: name for f, name in layout(header).items() if _kind(f) not in chosen_kinds}
        found = {f: places for f, name in given.items() if (places := _places_of(name, header))}
        settled = given.keys() | set(map(_kind, given)).intersection(self.required)
        taken = {names[p.position] for places in found.values() for p in places if not p.steps}
        taken.update(map(plain_name, settled))
        for test in tests or (_is_own_name, is_alias, is_vague_name):
            for field in [f for f in self._fields if f not in settled and f not in found]:
                if hits := [i for i, n in enumerate(names) if n not in taken and test(field, n)]:
                    found[field] = list(map(Place, hits))
                    taken.update(names[i] for i in hits)
        return found


def plain_name(name: object) -> str:
    """One spelling for `Behaviour ID`, `behavior_id` and `BehaviorID`."""
    text = unicodedata.normalize("NFKC", str(name)[:100]).casefold()
    return re.sub(r"[\W_]+", "", text).replace("behaviour", "behavior")


def is_alias(field: str, plain: str) -> bool:
    return plain in _plain_names(_ALIASES.get(field, ""))


def is_vague_name(field: str, plain: str) -> bool:
    if field == "response" and (owner := _SOMEONES_RESPONSE.fullmatch(plain)):
        return not _NOT_A_MODEL.search(owner[1])
    return plain in _plain_names(_VAGUE.get(field, ""))


def is_blank(row: Sequence[object]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in row)


def is_sentence(cell: object) -> bool:
    """Whether a cell is too long to be a name. Length counts too, as Chinese has no spaces."""
    if not isinstance(cell, str):
        return False
    return len(cell.split()) > 3 or (not cell.isascii() and len(cell) > 8)


def column_flag(field: str, name: str) -> str:
    return f"--column {shlex.quote(f'{field}={name}')}"


def quoted_names(names: Sequence[str]) -> str:
    return ", ".join(first_few([repr(name[:40]) for name in names if name.strip()], 12))


def _is_own_name(field: str, plain: str) -> bool:
    return plain in _plain_names(field)


@cache
def _plain_names(names: str) -> set[str]:
    return set(map(plain_name, names.split()))


def _kind(field: str) -> str:
    """A field without its framing: `response` for `response:polite`."""
    return field.partition(":")[0]


def _places_of(name: str, header: Sequence[str]) -> list[Place]:
    """The columns that have this name. If `a` is a column, `a.b.c` is a path into its cells."""
    parts = name.split(".")
    for end in range(len(parts), 0, -1):
        for spelt in (str.strip, plain_name):
            head = spelt(".".join(parts[:end]))
            if head and (same := [i for i, cell in enumerate(header) if spelt(cell) == head]):
                return [Place(i, parts[end:]) for i in same]
    return []


class _Choice:
    """Explains the columns that were found, in an error, a doubt or a notice."""

    def __init__(
        self, table: RawTable, found: Mapping[str, list[Place]], chosen: Mapping[str, str] | None
    ) -> None:
        self._table, self._found, self._chosen = table, found, chosen
        self._names = [name[:100] for name in table.header]
        used = {place.position for places in found.values() for place in places}
        self._unused = [i for i, name in enumerate(self._names) if name and i not in used]

    def ambiguous(self, field: str, *, per_framing: bool) -> HarmtrackError:
        positions = [place.position for place in self._found[field]]
        names = [self._names[i] for i in positions]
        lines = [f"{self._table}: the columns {quoted_names(names)} could each be {field!r}."]
        for position, cells in self._first_cells(positions[:12]).items():
            sample = str(next((cell for cell in cells if not is_blank([cell])), ""))
            lines += [f"  {self._names[position]}: {sample[:60]!r}{'…' if sample[60:] else ''}"]
        if self._chosen is None or len(set(names)) == 1:
            lines += ["Give that name to one of them, and to no other."]
        else:
            lines += [f"Say which, as in {column_flag(field, names[0])}"]
        if per_framing:
            flag = column_flag(f"{field}:FRAMING", names[0])
            lines += [f"If each is a framing, name each, as in {flag}"]
        return HarmtrackError("\n".join(lines))

    def missing(self, needed: Sequence[str]) -> HarmtrackError:
        field = next(field for field in needed if field not in map(_kind, self._found))
        fix = f"Say which it is with --column {field}=NAME, with dots for a nested field."
        if near := self._misspelt(field):
            fix = self._if_meant(field, near)
        elif self._chosen is None:
            fix = f"It needs a header that names {quoted_names(needed)}."
        elif any(len(name.split()) > 3 for name in self._names):
            fix += " If the file has no header, add one."
        elif field in ("behavior", "response") and (texts := self._unused_texts()):
            fix = "\n".join(self._if_meant(field, name) for name in texts[:3])
        if field == "response" and "verdict" in (self._chosen or {}):
            fix += f"\nIf the table has only verdicts, add {column_flag('verdict', 'NAME')}"
        names = quoted_names(self._names)
        return MissingColumnError(f"{self._table}: no column {field!r} among {names}. {fix}")

    def tell(self, fields: Sequence[str], contested: Collection[str]) -> None:
        """Report guessed columns. Note a doubt if a `contested` field had a second candidate."""
        by_framing = {_kind(field) for field in self._found if ":" in field}
        decided = {*by_framing, *(self._chosen or {})}
        guessed = [field for field in self._found if field not in decided]
        for field in guessed:
            kind, _, framing = field.partition(":")
            name, rival = self._names[self._found[field][0].position], self._rival(field)
            is_plain = not rival and plain_name(name) == plain_name(field)
            if kind in _TOLD and self._chosen is not None and not is_plain:
                what = f"{_TOLD[kind]} under {framing}" if framing else _TOLD[kind]
                other = f" {self._if_meant(field, rival)}" if rival else ""
                said = f"the column {name!r} is taken as the {what}.{other}"
                self._say(said, column_flag(field, name) if rival and field in contested else None)
        for field in fields:
            if field not in {*self._found, *decided} and (near := self._misspelt(field)):
                said = f"no column {field!r}. {self._if_meant(field, near)}"
                self._say(said, f"--column {field}=" if field in _DECISIVE else None)
        if self._unused and any(":" in field for field in guessed):
            texts = self._unused_texts()
            said = (
                f"{quoted_names(texts or [self._names[i] for i in self._unused])} not read. If one "
                "is a framing, name every framing's column with --column response:FRAMING=NAME"
            )
            self._say(said, "name those that are read in that way" if texts else None)

    def _say(self, message: str, remedy: str | None) -> None:
        """Note `message` as a doubt if the user can act on a `remedy`, and otherwise log it."""
        path = self._table.file.path
        if remedy and self._chosen is not None:
            doubts.note("columns", f"{path.name}: {message}; if not, {remedy}")
        else:
            logger.warning("%s: %s", path, message)

    def _rival(self, field: str) -> str | None:
        """An unused column whose name would also have done for this field."""
        tests = [_is_own_name, is_alias, *([is_vague_name] if field == "response" else [])]
        names = (self._names[i] for i in self._unused)
        return next((n for n in names if any(test(field, plain_name(n)) for test in tests)), None)

    def _misspelt(self, field: str) -> str | None:
        """An unused column whose name is nearly the field's."""
        names = {plain_name(self._names[i]): self._names[i] for i in self._unused}
        free = names.keys() - set(map(plain_name, self._found))
        near = difflib.get_close_matches(plain_name(field), free, n=1, cutoff=0.85)
        return names[near[0]] if near else None

    def _unused_texts(self) -> list[str]:
        """The unused columns that hold sentences in their first rows."""
        columns = self._first_cells(self._unused)
        return [self._names[i] for i, cells in columns.items() if any(map(is_sentence, cells))]

    def _first_cells(self, positions: Sequence[int]) -> dict[int, list[object]]:
        rows = []
        with suppress(HarmtrackError):  # A damaged row is reported when the table is read.
            rows = [cells for _, cells in islice(self._table.cells(positions), _ROWS_SEEN)]
        return {position: [row[n] for row in rows] for n, position in enumerate(positions)}

    def _if_meant(self, field: str, name: str) -> str:
        if self._chosen is None:
            return f"If {name!r} is meant, rename it to {field!r}."
        return f"If {name!r} is meant, add {column_flag(field, name)}"
