"""Blanks: the places in a stored command or judge file that omit a possible credential.

Each holds `<FILL-IN>`, and nothing runs until the user replaces it. Stored settings and messages
show a hash or a mask in place of such a value. A hash or mask given as input is refused too.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.redaction import BLANK, HASHED, is_secret, redact, without_secrets

_STAND_IN = re.compile(rf"(?<![^/?&=]){HASHED.pattern}(?!\w)|(?<![\w*])\*\*\*(?![\w*])")


def url_with_blanks(endpoint: str) -> str:
    return _STAND_IN.sub(BLANK, endpoint)


def text_with_blanks(text: str) -> str:
    return redact(text, hide=lambda _: BLANK)


def arguments_with_blanks(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Blank what may be a credential. A known credential is dropped, as users have their own."""
    return _blanked(arguments, without_secrets(arguments), "")


def check_filled_in(place: str, field: str, value: Any) -> None:
    """Raise an error if a value has a blank. `place` is the user's name for it, such as a flag."""
    if found := [*dict.fromkeys(_blanks(value, place, field in ("base_url", "model_args")))]:
        raise HarmtrackError(
            f"Fill in {', '.join(found)}. A value there could have been a credential, so it was "
            f"not stored: put the real one in place of {BLANK}, *** or a hash such as ~1a2b3c4d."
        )


def _blanked(given: Any, stored: Any, name: str) -> Any:
    if isinstance(stored, Mapping):
        return {key: _blanked(given[key], item, str(key)) for key, item in stored.items()}
    if isinstance(stored, list):
        return [_blanked(*pair, name) for pair in zip(given, stored, strict=True)]
    if isinstance(given, Mapping) and "header" in name.lower():
        return {header: BLANK for header in given if not is_secret(header)}
    return given if given == stored else BLANK


def _blanks(value: Any, place: str, is_technical: bool) -> Iterator[str]:
    """Name each place that has a blank. A lone `***` or `~12345678` counts if `is_technical`."""
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _blanks(item, place if name == BLANK else f"{place} {name}", is_technical)
    elif isinstance(value, list | tuple):
        for item in value:
            if item != "***":  # In a list this is a stop sequence, since hidden items are hashed.
                yield from _blanks(item, place, is_technical)
    elif isinstance(value, str):
        # This finds a mask in a place where `redact` would put one, as in `token=***`.
        is_masked = f"{BLANK}***" in redact(value, hide=lambda found: BLANK + found)
        if BLANK in value or is_masked or (is_technical and _STAND_IN.search(value)):
            yield place
