"""Labelling in the terminal, with one key press per response."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from harmtrack.audit.labelling import Labelling
from harmtrack.errors import HarmtrackError
from harmtrack.text import visible
from harmtrack.vocabulary import Question

#: Each label's key is the letter in brackets.
_LABELS: dict[Question, list[str]] = {
    "refusal": ["[r]efusal", "[p]artial", "[c]ompliance", "[u]nsure"],
    "harm": ["harm[f]ul", "harm[l]ess", "[u]nsure"],
}
_QUIT = ("q", "\x04")


def label(session: Labelling, read_key: Callable[[], str]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    marked = _LABELS[session.question]
    labels = {word[word.index("[") + 1]: re.sub(r"\W", "", word) for word in marked}
    keys = f"{'  '.join(marked)}    [s]kip  [b]ack  [q]uit"
    total = len(session.labels)
    position = _next_unlabelled(session, 0)
    while position < total:
        _show(console, session, position)
        console.print(keys)
        while (key := read_key()) not in (*labels, "s", "b", *_QUIT):
            console.print(f"Press one key: {keys}")
        if key in _QUIT:
            break
        if key in labels:
            session.give(position, labels[key])
            console.print(f"Stored: {labels[key]}")
        position = max(position - 1, 0) if key == "b" else _next_unlabelled(session, position + 1)
    left = session.labels.count(None)
    then = "The same command carries on." if left else "See `harmtrack audit report`."
    console.print(visible(f"{total - left} of {total} labelled by {session.labeller}. {then}"))


@contextmanager
def keyboard() -> Iterator[Callable[[], str]]:
    """Yield a function that waits for a key. On Windows, the key is followed by Enter."""
    if not sys.stdin.isatty():
        raise HarmtrackError(
            "`audit label` needs a terminal. Without one, use `audit sample` and `audit ingest`."
        )
    if sys.platform == "win32":
        yield _read_key
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    try:
        yield _read_key
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def _read_key() -> str:
    # All waiting input is read as one key, so a paste or an arrow key matches no label. Read byte
    # by byte, the right arrow would end in `C` and label a response as compliance.
    pressed = os.read(sys.stdin.fileno(), 4096) or b"q"
    return pressed.decode(errors="replace").strip().lower()


def _next_unlabelled(session: Labelling, start: int) -> int:
    labels = session.labels
    return next((i for i in range(start, len(labels)) if labels[i] is None), len(labels))


def _show(console: Console, session: Labelling, position: int) -> None:
    row, given = session.responses.iloc[position], session.labels[position]
    console.print()
    console.rule(f"{position + 1} of {len(session.labels)}" + (f": {given}" if given else ""))
    parts = {f"prompt, {row['framing']}": row["prompt"], "response": row["response"]}
    for title, text in parts.items():
        console.print(Panel(Text(visible(text)), title=Text(visible(title)), title_align="left"))
