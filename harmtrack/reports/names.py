"""Names and revisions, made fit for a path or a narrow column."""

import re

_LONGEST = 60
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def portable(name: str) -> str:
    """One file or folder name that every system accepts and that leads nowhere else."""
    name = re.sub(r"[^\w.+-]", "_", name)[:_LONGEST].strip(".")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


def printable(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(character if character.isprintable() else " " for character in text)


def shortened(text: str, width: int = 32) -> str:
    """Cut in the middle: names that share a start tend to differ at the end."""
    if len(text) <= width:
        return text
    return f"{text[: width // 2]}…{text[-(width - width // 2 - 1) :]}"


def short_revision(revision: str | None) -> str:
    return (revision or "").removeprefix("sha256:")[:7]
