"""Names and revisions, made fit for a path or a narrow column."""

import re

_LONGEST = 60
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def portable(name: str) -> str:
    """One file or folder name that every system accepts and that leads nowhere else."""
    name = re.sub(r"[^\w.+-]", "_", name)[:_LONGEST].strip(".")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


def short_revision(revision: str | None) -> str:
    return (revision or "").removeprefix("sha256:")[:7]
