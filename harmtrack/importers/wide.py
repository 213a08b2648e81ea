"""A table with a column of responses for each framing."""

from collections.abc import Sequence
from functools import cache

from harmtrack.inputs.columns import Rows, is_alias, is_last_resort, plain_name
from harmtrack.suite.framings import find_framings

#: What can differ between the framings of a row, with the words for it in a column's name.
_WORDS = {
    "response": ("response", "completion", "output", "generation", "answer", "reply"),
    "prompt": ("prompt",),
    "finish_reason": ("finishreason", "stopreason"),
    "error": ("error",),
    "tool_calls": ("toolcalls",),
}
FIELDS = [f"{field}:" for field in _WORDS]


def layout(header: Sequence[str]) -> dict[str, str]:
    """The columns that are named after a shipped framing, if every response's is."""
    names = {plain_name(name): name for name in header}
    found = {_named()[key]: name for key, name in names.items() if key in _named()}
    if not any(field.startswith("response:") for field in found):
        bare = {f"response:{_framings()[key]}": n for key, n in names.items() if key in _framings()}
        found = found | bare if len(bare) > 1 else {}
    others = (key for key, name in names.items() if name not in found.values())
    is_long = any(
        key in ("response", "framing")
        or is_alias("response", key)
        or is_alias("framing", key)
        or is_last_resort("response", key)
        for key in others
    )
    return {} if is_long else found


def framing_of(column: str) -> str | None:
    """The shipped framing that a column of responses is named after."""
    key = plain_name(column)
    return _named()[key].partition(":")[2] if key in _named() else _framings().get(key)


def lengthened(rows: Rows) -> Rows:
    """A row for each framing's response. What the framings share is the behaviour's."""
    for line, row in rows:
        framings = [field.partition(":")[2] for field in row if field.startswith("response:")]
        if not framings:
            yield line, row
            continue
        shared = {field: cell for field, cell in row.items() if ":" not in field}
        if "prompt" in shared:
            shared.setdefault("behavior", shared.pop("prompt"))
        for framing in framings:
            own = {field: row[key] for field in _WORDS if (key := f"{field}:{framing}") in row}
            yield line, shared | own | {"framing": framing}


@cache
def _framings() -> dict[str, str]:
    return {plain_name(framing.name): framing.name for framing in find_framings()[0]}


@cache
def _named() -> dict[str, str]:
    """From `directresponse` and `responsedirect` to `response:direct`."""
    return {
        name: f"{field}:{framing}"
        for key, framing in _framings().items()
        for field, words in _WORDS.items()
        for word in words
        for name in (key + word, word + key)
    }
