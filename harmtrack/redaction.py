"""Keeping credentials out of the store, the logs and error messages."""

import os
import re
from collections.abc import Mapping
from typing import Any

MASK = "***"

_SECRET_NAME = re.compile(
    r"(?:^|[_.-])(?:(?:api|access|secret)?key|(?:access|auth)?token|secret|passw(?:or)?d|pwd"
    r"|credentials?|auth(?:orization)?|sig(?:nature)?|headers?|cookie)$",
    re.IGNORECASE,
)
_NOT_SECRET = re.compile(r"(?:^|_)(?:bos|eos|pad|unk|think_end)_token$")
_URL_USER = re.compile(r"(?<=://)[^/\s]{1,2000}@")
_ASSIGNMENT = re.compile(r"(?<![\w.-])([\w.-]+)=([^\s&,;'\"?]+)")
_KEY_SHAPED = re.compile(r"(?<![\w-])(?:sk-[\w*-]{8,}|hf_[A-Za-z0-9]{20,}|Bearer [\w.~+/=-]{8,})")
_SHORTEST_SECRET = 8


def is_secret(name: str) -> bool:
    """Whether an option or environment variable of this name holds a credential."""
    return bool(_SECRET_NAME.search(name)) and not _NOT_SECRET.search(name)


def redact(text: str) -> str:
    """Mask URL passwords, `key=…` pairs, vendors' keys and the secrets in the environment."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and name != "PWD" and is_secret(name):
            text = text.replace(value, MASK)
    text = _URL_USER.sub(f"{MASK}@", text)
    text = _ASSIGNMENT.sub(lambda m: f"{m[1]}={MASK}" if is_secret(m[1]) else m[0], text)
    return _KEY_SHAPED.sub(MASK, text)


def without_secrets(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are safe to store. Changing a credential does not change the result."""

    def safe(value: Any) -> Any:
        if isinstance(value, Mapping):
            return without_secrets(value)
        return redact(value) if isinstance(value, str) else value

    return {name: safe(value) for name, value in options.items() if not is_secret(name)}
