"""Text in CSV cells that a spreadsheet must not run as a formula."""

import re

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r\n]")


def defuse(text: str) -> str:
    """Put an apostrophe before what would be a formula. `restore` undoes it exactly."""
    return f"'{text}" if _FORMULA.match(text) else text


def restore(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
