"""Deciding which column is which: by the user's word, a known layout, or the columns' names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs import column_names
from harmtrack.inputs.column_messages import Account, MissingColumnError, listed
from harmtrack.inputs.column_names import candidates, plain_name
from harmtrack.inputs.sheets import Sheet, is_blank
from harmtrack.inputs.sources import Source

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
            candidates(_plain(one), self._named, (), [column_names.is_alias])
            for one in (row, below)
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
        found = candidates(names, self._named, (), [column_names.is_first_alias])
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
            spellings = [column_names.is_alias] + [column_names.is_last_resort] * (not sure)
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
