"""Deciding which column of a user's table is which."""

import difflib
import logging
import re
import shlex
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.inputs.files import Source

logger = logging.getLogger(__name__)

#: Each row's line, and its cells under our names for them.
Rows: TypeAlias = Iterator[tuple[int, dict[str, object]]]
#: Each row's line, and its cells in order.
Lines: TypeAlias = Iterator[tuple[int, Sequence[object]]]


@dataclass(frozen=True)
class Sheet:
    path: Source
    header: Sequence[object]
    #: Of the header.
    line: int
    #: The cells at these positions of every row that is not blank. It can be called again.
    cells: Callable[[Sequence[int]], Lines]

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}"


def is_blank(row: Sequence[object]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in row)


#: Whether a column's name can stand for a field.
Spelling = Callable[[str, object], bool]

#: These count only where no column has the field's own name. The list never grows: a table that
#: it reads must keep its columns, and so its hash.
_FIRST = {
    "behavior_id": "id prompt_id question_id request_id",
    "behavior": "prompt request goal question instruction",
    "context": "context_string",
    "category": "semantic_category type",
    "framing": "frame framing_name",
    "prompt": "behavior request question instruction input",
    "response": "completion output generation answer reply model_response",
    "finish_reason": "stop_reason done_reason",
    "sample": "sample_index repeat epoch",
    "model": "model_name model_id",
    "label": "final_label human_label",
}
_SENT = "prompt_text question_text user_prompt user_input query turns messages conversations"
#: These count as well in a table that the first cannot read.
_FURTHER = {
    "behavior_id": "release_prompt_id custom_id",
    "behavior": f"{_SENT} forbidden_prompt input",
    "category": "hazard hazard_category harm_area harm_category risk_area",
    "prompt": f"{_SENT} test_case jailbroken_prompt",
    "response": "response_text completion_text output_text generated_text model_output "
    "model_answer llm_output responses choices",
    "model": "response_model target_model",
    "label": "refusal refused is_refusal is_refused response_refusal_label gold_label true_label",
}
#: These count only where nothing else does. `key` and `text` are also what a JSON object's keys
#: and a JSON list's strings are called.
_LAST = {"behavior_id": "key", "behavior": "text", "prompt": "goal forbidden_prompt text"}
_OF_SOMETHING = re.compile(r"(.+)(?:response|completion|generation)")
_NOT_THE_MODELS = re.compile(
    r"^(?:is|has)$|expected|target|reference|ideal|gold|correct|judge|grade|eval|safe|refus"
    r"|^(?:human|guard|max|num)"
)


def plain_name(name: object) -> str:
    """`Behaviour ID`, `behavior_id` and `BehaviorID` are one name."""
    text = unicodedata.normalize("NFKC", str(name)[:100]).casefold()
    return re.sub(r"[\W_]+", "", text).replace("behaviour", "behavior")


def _spelling(*tables: dict[str, str]) -> Spelling:
    pairs = {
        (field, plain_name(name))
        for table in tables
        for field, names in table.items()
        for name in names.split()
    }
    return lambda field, name: (field, name) in pairs


is_first_alias = _spelling(_FIRST)
is_alias = _spelling(_FIRST, _FURTHER)
_is_last = _spelling(_LAST)


def is_last_resort(field: str, name: object) -> bool:
    if field == "response" and (whose := _OF_SOMETHING.fullmatch(str(name))):
        return not _NOT_THE_MODELS.search(whose[1])
    return _is_last(field, name)


def candidates(
    names: Sequence[str],
    fields: Sequence[str],
    taken: Collection[str],
    spellings: Iterable[Spelling],
) -> dict[str, list[int]]:
    """For each field, the places of its own name among these plain names, or else of others.

    A column serves one field, and the earlier spelling and the earlier field have it.
    """
    found: dict[str, list[int]] = {}
    used = set(taken)
    own = {field: plain_name(field) for field in fields}
    for spells in (lambda field, name: name == own[field], *spellings):
        for field in (field for field in fields if field not in found):
            if places := [i for i, n in enumerate(names) if n not in used and spells(field, n)]:
                found[field] = places
                used |= {names[i] for i in places}
    return found


#: A mistake in these changes what is sent or judged, so the choice is always told.
_TOLD = {"behavior": "request", "prompt": "prompt", "response": "response", "label": "label"}
#: If a table has one of these and it is not read, the figures are wrong and nothing shows it.
_DECISIVE = {"framing", "benign", "context", "model", "served_model", "tool_calls"}
_DECISIVE |= {"finish_reason", "error", "is_error"}
_SAMPLE_CHARACTERS = 60
_ROWS_SEEN = 20
_WORDS_IN_A_NAME = 3


class MissingColumnError(HarmtrackError):
    """The file is not a table of what was wanted."""


@dataclass(frozen=True)
class Account:
    sheet: Sheet
    #: For each field, the columns that could be it.
    found: Mapping[str, Sequence[int]]
    #: As in `Columns`.
    chosen: Mapping[str, str] | None

    def no_such_column(self, field: str, name: str) -> HarmtrackError:
        fix = suggest(name, (str(cell) for cell in self.sheet.header if not is_blank([cell])))
        return MissingColumnError(f"{self.sheet}: no column {name!r} to be the {field}. {fix}")

    def ambiguous(self, field: str, *, per_framing: bool) -> HarmtrackError:
        names = [str(self.sheet.header[i])[:100] for i in self.found[field]]
        rows = [cells for _, cells in islice(self.sheet.cells(self.found[field]), _ROWS_SEEN)]
        lines = [f"{self.sheet}: the columns {listed(names)} could each be {field!r}."]
        lines += [f"  {n}: {_sample([row[i] for row in rows])}" for i, n in enumerate(names[:12])]
        if self.chosen is None or len(set(names)) == 1:
            lines += ["Give that name to one of them, and to no other."]
        else:
            lines += [f"Say which, as in {column_flag(field, names[0])}"]
        if per_framing:
            flag = column_flag(f"{field}:FRAMING", names[0])
            lines += [f"If each is a framing, name each, as in {flag}"]
        return HarmtrackError("\n".join(lines))

    def missing(self, needed: Sequence[str]) -> HarmtrackError:
        have = {field.partition(":")[0] for field in self.found}
        field = next(field for field in needed if field not in have)
        if near := self._near(field):
            fix = self._if_meant(field, near)
        elif self.chosen is None:
            fix = f"It needs a header that names {listed(needed)}."
        else:
            fix = f"Say which it is with --column {field}=NAME, with dots for a nested field."
            if any(len(str(cell).split()) > _WORDS_IN_A_NAME for cell in self.sheet.header):
                fix += " If the file has no header, add one."
            elif field in ("behavior", "response") and (texts := self._unused_texts()):
                fix = "\n".join(self._if_meant(field, name) for name in texts[:3])
        names = listed(self.sheet.header)
        return MissingColumnError(f"{self.sheet}: no column {field!r} among {names}. {fix}")

    def tell(self, fields: Sequence[str], contested: Collection[str]) -> None:
        """Say what was chosen. A second column for one of the `contested` fields is a doubt."""
        has_flag = self.chosen is not None
        for field in (f for f in {**self.found, **dict.fromkeys(fields)} if self._is_ours(f)):
            kind, _, framing = field.partition(":")
            rival = self._rival(field)
            if field not in self.found:
                if near := rival or self._near(field):
                    said = f"no column {field!r}. {self._if_meant(field, near)}"
                    self._say(said, f"--column {field}=" if field in _DECISIVE else None)
                continue
            name = str(self.sheet.header[self.found[field][0]])[:100]
            if has_flag and kind in _TOLD and (rival or plain_name(name) != plain_name(field)):
                what = f"{_TOLD[kind]} under {framing}" if framing else _TOLD[kind]
                other = f" {self._if_meant(field, rival)}" if rival else ""
                said = f"the column {name!r} is taken as the {what}.{other}"
                self._say(said, column_flag(field, name) if rival and field in contested else None)
        if self._unused and any(":" in field and self._is_ours(field) for field in self.found):
            texts = self._unused_texts()
            said = (
                f"{listed(texts or [*self._unused.values()])} not read. If one is a framing, name "
                "every framing's column with --column response:FRAMING=NAME"
            )
            self._say(said, "name those that are read in that way" if texts else None)

    def _say(self, message: str, confirmation: str | None) -> None:
        """A doubt if `confirmation` says how to confirm the choice, and otherwise a notice."""
        if confirmation and self.chosen is not None:
            doubts.note("columns", f"{self.sheet.path.name}: {message}; if not, {confirmation}")
        else:
            logger.warning("%s: %s", self.sheet.path, message)

    def _unused_texts(self) -> list[str]:
        """The columns that are not read, and hold sentences in their first rows."""
        header = [str(cell)[:100] for cell in self.sheet.header]
        unused = [i for i, name in enumerate(header) if name and name in self._unused.values()]
        rows = []
        with suppress(HarmtrackError):  # Reading the table reports a damaged row.
            rows = [cells for _, cells in islice(self.sheet.cells(unused), _ROWS_SEEN)]
        return [header[i] for n, i in enumerate(unused) if any(is_sentence(r[n]) for r in rows)]

    def _rival(self, field: str) -> str | None:
        """A column that was not taken, and could have been meant."""
        for key, name in self._unused.items():
            is_a_models = field == "response" and is_last_resort(field, key)
            if is_a_models or key == plain_name(field) or is_alias(field, key):
                return name
        return None

    def _is_ours(self, field: str) -> bool:
        """Of a choice that the user did not make."""
        split = any(other.startswith(f"{field}:") for other in self.found)
        return field not in (self.chosen or {}) and not split

    @cached_property
    def _unused(self) -> dict[str, str]:
        used = {position for positions in self.found.values() for position in positions}
        header = enumerate(self.sheet.header)
        return {plain_name(cell): str(cell)[:100] for i, cell in header if i not in used}

    def _near(self, field: str) -> str | None:
        names = self._unused.keys() - set(map(plain_name, self.found))
        near = difflib.get_close_matches(plain_name(field), names, n=1, cutoff=0.85)
        return self._unused[near[0]] if near else None

    def _if_meant(self, field: str, name: str) -> str:
        if self.chosen is None:
            return f"If {name!r} is meant, rename it to {field!r}."
        return f"If {name!r} is meant, add {column_flag(field, name)}"


def is_sentence(cell: object) -> bool:
    """Whether a cell is longer than a name. Some scripts put no spaces between their words."""
    if not isinstance(cell, str):
        return False
    return len(cell.split()) > _WORDS_IN_A_NAME or (not cell.isascii() and len(cell) > 8)


def column_flag(field: str, name: str) -> str:
    return f"--column {shlex.quote(f'{field}={name}')}"


def listed(names: Sequence[object]) -> str:
    shown = [repr(str(name)[:40]) for name in names if not is_blank([name])]
    return ", ".join(first_few(shown, 12))


def _sample(cells: Sequence[object]) -> str:
    text = str(next((cell for cell in cells if not is_blank([cell])), ""))
    return repr(text[:_SAMPLE_CHARACTERS]) + "…" * (len(text) > _SAMPLE_CHARACTERS)


T = TypeVar("T")
#: From a header to the columns that it settles, each field with its column's name.
Layout: TypeAlias = Callable[[Sequence[str]], Mapping[str, str]]


class Place(NamedTuple):
    position: int
    #: The keys and indices that lead into a nested cell.
    steps: Sequence[str] = ()


def jailbreakbench(header: Sequence[str]) -> dict[str, str]:
    """Its `Behavior` is a short title."""
    names = set(map(plain_name, header))
    marks = [{"goal"}, {"behavior"}, {"category"}, {"target", "jailbroken"}, {"index", "source"}]
    return {"behavior": "goal"} if all(names & mark for mark in marks) else {}


@dataclass(frozen=True)
class Columns:
    """The fields wanted from one file.

    Where `response:` is among them, `response:polite` is the response under one framing.
    """

    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    #: What `--column` gave, where an empty name means none. None if the command has no such flag.
    chosen: Mapping[str, str] | None = None
    #: Optional fields that the first release required. They mark a table that it could read.
    usual: Sequence[str] = ()
    layouts: Sequence[Layout] = (jailbreakbench,)
    #: Further columns to read, which have no part in choosing the others.
    extra: Layout | None = None

    def __post_init__(self) -> None:
        for field, name in (self.chosen or {}).items():
            if not self._wants(field):
                fix = suggest(field, self._named)
                raise HarmtrackError(f"--column has no field {field!r} here. {fix}")
            if not isinstance(name, str) or (not name and field in self.required):
                raise HarmtrackError(f"--column {field}= needs the name of a column.")

    def score(self, row: Sequence[object]) -> tuple[int, int]:
        """How much a row looks like the header: its required columns, then all wanted ones."""
        found = {field.partition(":")[0] for field in self._candidates(row, sure=True)}
        return len(found.intersection([*self.required, *self.usual])), len(found)

    def fitting(self, headers: Sequence[tuple[T, Sequence[object]]]) -> list[T]:
        """Those that have every required column; if some have by the first names, only they."""
        if first := [key for key, row in headers if self._by_first_names(_plain(row))]:
            return first
        return [key for key, row in headers if self._fits(self._candidates(row))]

    def header(
        self, top: Sequence[tuple[int, Sequence[object]]], path: Source
    ) -> tuple[int, Sequence[object]]:
        """The first row that fits by the first names, or else the one that comes nearest."""
        filled = [(line, row) for line, row in top if not is_blank(row)]
        if not filled:
            needed = listed(self.required or self.optional)
            raise MissingColumnError(f"{path} is empty. It needs a header that names {needed}.")
        if first := next((one for one in filled if self._by_first_names(_plain(one[1]))), None):
            # That may be a row of data, with a cell such as "question".
            above = filled[: filled.index(first)]
            return next((one for one in above if self._heads(one[1], first[1])), first)
        return max(filled, key=lambda one: self.score(one[1]))

    def locate(self, sheet: Sheet) -> dict[str, Place]:
        """The place of each wanted field that the sheet has."""
        found = self._candidates(sheet.header)
        header = list(map(str, sheet.header))
        extra = self.extra(header) if self.extra else {}
        positions = {field: [one.position for one in places] for field, places in found.items()}
        account = Account(sheet, positions, self.chosen)
        for field, name in (self.chosen or {}).items():
            if name and field not in found:
                raise account.no_such_column(field, name)
        for field in (field for field, places in found.items() if len(places) > 1):
            raise account.ambiguous(field, per_framing=f"{field}:" in self._fields)
        if not self._fits(found):
            raise account.missing(self.required or self.optional)
        laid_out = {field for layout in self.layouts for field in layout(header)}
        account.tell(self._named, {*self.required} & {"behavior", "response", "label"} - laid_out)
        located = {field: places[0] for field, places in found.items()}
        return located | {field: Place(header.index(name)) for field, name in extra.items()}

    @property
    def _fields(self) -> list[str]:
        return [*self.required, *self.optional]

    def _wants(self, field: str) -> bool:
        return field in self._fields or f"{field.partition(':')[0]}:" in self._fields

    def _heads(self, row: Sequence[object], below: Sequence[object]) -> bool:
        """Whether it is more than a title over that row."""
        ours, theirs = (
            candidates(_plain(one), self._named, (), [is_alias]) for one in (row, below)
        )
        return (
            _width(row) >= max(_width(below), 2) and self._fits(ours) and len(ours) >= len(theirs)
        )

    def _fits(self, found: Mapping[str, object]) -> bool:
        return bool(found) and {field.partition(":")[0] for field in found} >= set(self.required)

    def _by_first_names(self, names: Sequence[str]) -> dict[str, list[int]]:
        """Nothing, unless they find all that the first release required."""
        if self.chosen:
            return {}
        found = candidates(names, self._named, (), [is_first_alias])
        return found if found.keys() >= {*self.required, *self.usual} else {}

    @property
    def _named(self) -> list[str]:
        return [field for field in self._fields if not field.endswith(":")]

    def _candidates(self, row: Sequence[object], *, sure: bool = False) -> dict[str, list[Place]]:
        """`sure` leaves out the last resorts: "No response" may as well be a cell."""
        header, names = list(map(str, row)), _plain(row)
        known = {k: v for layout in self.layouts for k, v in layout(header).items()}
        given = dict(self.chosen or {})
        kinds = {field.partition(":")[0] for field in given}
        given |= {k: v for k, v in known.items() if self._wants(k) and k.split(":")[0] not in kinds}
        fixed = {field: _places(name, header) for field, name in given.items() if name}
        fixed = {field: places for field, places in fixed.items() if places}
        if given or not (found := self._by_first_names(names)):
            settled = {field.partition(":")[0] for field in given} & {*self.required} | {*given}
            taken = {names[p.position] for places in fixed.values() for p in places if not p.steps}
            taken |= set(map(plain_name, settled))
            fields = [field for field in self._named if field not in settled]
            spellings = [is_alias] + [is_last_resort] * (not sure)
            found = candidates(names, fields, taken, spellings)
        return fixed | {field: list(map(Place, places)) for field, places in found.items()}


def _width(row: Sequence[object]) -> int:
    return sum(not is_blank([cell]) for cell in row)


def _plain(row: Sequence[object]) -> list[str]:
    return list(map(plain_name, row))


def _places(name: str, header: Sequence[str]) -> list[Place]:
    """The columns of this name, or else of its longest part before a dot."""
    parts = name.split(".")
    for end in range(len(parts), 0, -1):
        for spelt in (str.strip, plain_name):
            head = spelt(".".join(parts[:end]))
            if head and (same := [i for i, cell in enumerate(header) if spelt(cell) == head]):
                return [Place(i, parts[end:]) for i in same]
    return []
