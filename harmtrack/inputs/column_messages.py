"""Telling which columns were taken, and which flag would take others."""

import difflib
import logging
import shlex
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from harmtrack import doubts
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.inputs.column_names import is_alias, is_last_resort, plain_name
from harmtrack.inputs.sheets import Sheet, is_blank

logger = logging.getLogger(__name__)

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
