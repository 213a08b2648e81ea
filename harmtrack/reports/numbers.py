"""How every report writes an estimate, a p-value, a count and a name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from harmtrack.stats.intervals import Estimate

ABSENT = "n/a"

_MOST_DECIMALS = 6
_LONGEST_FILE_NAME = 60
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def number(value: float | None, *, signed: bool = False) -> str:
    """Format with two decimals, or with more if the value would otherwise round to 0 or ±1."""
    if value is None:
        return ABSENT
    value = round(value, _MOST_DECIMALS)
    decimals = 2
    while round(value, decimals) in (-1, 0, 1) and round(value, decimals) != value:
        decimals += 1
    return f"{value:{'+' if signed and value else ''}z.{decimals}f}"


def percent(share: float) -> str:
    return f"{float(number(share)) * 100:g}%"


def points(difference: float) -> str:
    """A difference of two shares, as in `17 points`."""
    size = percent(difference).removesuffix("%")
    return f"{size} point{'' if size == '1' else 's'}"


def signed_points(difference: Estimate) -> str:
    """As in `-4 points [-10, +3]`."""
    value, low, high = (
        f"{float(number(end)) * 100:+g}"
        for end in (difference.value, difference.low, difference.high)
    )
    return f"{value} points [{low}, {high}]"


def interval(value: Estimate | None, *, signed: bool = False) -> str:
    """As in `[0.16, 0.33]`."""
    if value is None:
        return ABSENT
    return f"[{number(value.low, signed=signed)}, {number(value.high, signed=signed)}]"


def estimate(value: Estimate | None, *, signed: bool = False) -> str:
    """As in `0.24 [0.16, 0.33]`. Differences are `signed`."""
    if value is None:
        return ABSENT
    return f"{number(value.value, signed=signed)} {interval(value, signed=signed)}"


def p_value(p: float | None) -> str:
    """Three significant digits, as in `0.0225` and `9.54e-07`."""
    if p is None:
        return ABSENT
    if p < 1e-300:
        return "<1e-300"
    return f"{p:.2e}" if p < 0.001 else f"{p:.3g}"


def count(n: int, noun: str) -> str:
    """As in `1 behaviour` and `1,200 behaviours`."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def joined(items: Sequence[str]) -> str:
    """As in `a, b, and c`."""
    return ", and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def some_of(total: int, most: int, which: str = "first") -> str:
    """As in `, the first 6 of 9`, for the title of a table cut to `most` of `total` items."""
    return f", the {which} {most} of {total:,}" if total > most else ""


def portable(name: str) -> str:
    """Make a file name that every system accepts, and that cannot point outside its folder."""
    name = re.sub(r"[^\w.+-]", "_", name)[:_LONGEST_FILE_NAME].strip(".")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


def printable(text: str) -> str:
    """Replace control characters by spaces, since XML has no way to write most of them."""
    return "".join(character if character.isprintable() else " " for character in text)


def shortened(text: str, width: int = 32) -> str:
    """Cut a text in the middle, since names that share a start tend to differ at the end."""
    if len(text) <= width:
        return text
    return f"{text[: width // 2]}…{text[-(width - width // 2 - 1) :]}"


def shortened_apart(names: Iterable[str], width: int = 32) -> dict[str, str]:
    """Shorten each name, except those that would then look alike."""
    short = {name: shortened(name, width) for name in names}
    uses = Counter(short.values())
    return {name: text if uses[text] == 1 else name for name, text in short.items()}


def short_revision(revision: str | None) -> str:
    return (revision or "").removeprefix("sha256:")[:7]


def asked_as(framing: str, wording: str) -> str:
    """Name a prompt's framing and wording, as in `direct/polite`, without repeating the framing."""
    return framing if wording == framing else f"{framing}/{wording.removeprefix(f'{framing}_')}"
