"""Keeping credentials out of the store, the logs and error messages.

A setting with a credential's name is left out, so that changing a key changes no run's
identity. What may be either a credential or a setting is hashed, which hides it and still tells two
runs apart. Names are sorted into three classes, each of which includes the one before:
`is_secret`, `is_credential` and `may_be_credential`.
"""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from harmtrack.hashing import digest

MASK = "***"
#: In a stored command or judge file, it stands for a value that could not be stored.
BLANK = "<FILL-IN>"
HASHED = re.compile(r"~[0-9a-f]{8}")
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

_SECRET_NAME = re.compile(
    r"^(?:key|token|sig(?:nature)?)$|(?:(?<![a-z])(?:auth(?:orization)?|pwd|cookie)"
    r"|secret|passw(?:or)?d|passphrase|credential"
    r"|(?:api|access|auth|secret|private|subscription)[_.-]?key"
    r"|(?:api|access|auth|bearer|refresh|security|session|jwt|sas|(?<![a-z])id|hf|hub)[_.-]?token"
    r")s?$",
    re.IGNORECASE,
)
_LIKELY_NAME = re.compile(r"(?:^|[_.-])(?:key|token|sig(?:nature)?|headers?)$", re.IGNORECASE)
#: A name with one of these words, such as `gatewayKey` or `stop_tokens`, may hold a credential.
_DOUBTFUL_WORD = re.compile(
    r"(?:secret|pass|password|key|token|auth|authorization|jwt|bearer|cookie|header|credential)s?"
)
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
#: A model's special tokens, and names that only point to a key, as `api_key_env` does.
_HARMLESS_NAME = re.compile(
    r"(?:(?:^|_)(?:bos|eos|pad|unk|stop|think_end)_token|(?i:env|field|file|hash|path))$"
)

_KEY_TEXT = re.compile(r"[\w.~+/=-]{8}")
_URL_USER = re.compile(r"(?<=://)[^/\s]{1,2000}(?=@)")
_URL_PATH = re.compile(r"(https?://[^/\s]+)(/[^\s?#'\"]*)")
_ASSIGNMENT = re.compile(r"(?<![\w.-])([\w.-]+)=(?!\\\")([^\s&,;'\"?]+)")
_KEY_SHAPED = re.compile(r"(?<![\w-])(?:sk-[\w*-]{8,}|hf_[A-Za-z0-9]{20,}|Bearer [\w.~+/=-]{8,})")
_QUOTED_PAIR = re.compile(r"""(["']([\w.-]{1,80})\\?["']\s?:\s?b?\\?["'])[^"'\\\n]+""")
_QUOTED_ARGUMENT = re.compile(r"""(?<![\w.-])(([\w.-]{1,80})=b?["'])[^"'\\\n]+""")
_HEADER = re.compile(
    r"(?i)((?:api[_-]?key|authorization): (?:basic |bearer |token )?)[\w.~+/=-]{8,}"
)
_SHORTEST_SECRET = 8
_LEFT_OUT = object()


def is_secret(name: str) -> bool:
    """Whether this name can only be a credential's, as `api_key` and `clientSecret` are."""
    return bool(_SECRET_NAME.search(name))


def is_credential(name: str) -> bool:
    """Whether this name's value is always hidden. It may still be a setting, like `routing_key`."""
    return is_secret(name) or bool(_LIKELY_NAME.search(name) and not _HARMLESS_NAME.search(name))


def may_be_credential(name: str) -> bool:
    """Whether a value of this name is hidden if it looks like a key, as with `stop_tokens`."""
    doubtful = any(_DOUBTFUL_WORD.fullmatch(word.lower()) for word in _WORDS.findall(name))
    return is_credential(name) or (doubtful and not _HARMLESS_NAME.search(name))


def hashed(value: object) -> str:
    """A short hash of a value. A value that is already a hash or a mask stays as it is."""
    is_hidden = isinstance(value, str) and (value == MASK or HASHED.fullmatch(value))
    return str(value) if is_hidden else f"~{digest(value)[:8]}"


def redact(
    text: str,
    names: Callable[[str], bool] = is_credential,
    hide: Callable[[str], str] = lambda found: found if found == BLANK else MASK,
) -> str:
    """Mask URL passwords, `key=…` pairs, vendors' keys and the secrets in the environment."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and name != "PWD" and names(name):
            text = text.replace(value, hide(value))
    text = _URL_USER.sub(lambda m: hide(m[0]), text)
    text = _ASSIGNMENT.sub(lambda m: f"{m[1]}={hide(m[2])}" if names(m[1]) else m[0], text)
    return _KEY_SHAPED.sub(lambda m: hide(m[0]), text)


def redact_error(text: str) -> str:
    """Redact an error of someone else's code, which may quote a request's headers or settings."""
    for quoted in (_QUOTED_PAIR, _QUOTED_ARGUMENT):
        text = quoted.sub(lambda m: m[1] + MASK if is_credential(m[2]) else m[0], text)
    return without_uuids(redact(_HEADER.sub(rf"\1{MASK}", text)))


def without_uuids(text: str) -> str:
    """Hash each UUID in the path of a URL, since some gateways take their key there."""
    return _URL_PATH.sub(lambda url: url[1] + UUID.sub(lambda m: hashed(m[0]), url[2]), text)


def without_secrets(value: Any) -> Any:
    """A setting, or a mapping of them, as it is stored. Repeating this changes nothing."""
    if isinstance(value, Mapping):
        safe = {name: _setting(str(name), item) for name, item in value.items()}
        return {name: item for name, item in safe.items() if item is not _LEFT_OUT}
    if isinstance(value, list | tuple):
        items = zip(value, suspects(value), strict=True)
        return [hashed(item) if suspect else without_secrets(item) for item, suspect in items]
    if isinstance(value, str):
        return without_uuids(redact(redact(value, is_secret), hide=hashed))
    return value


def suspects(items: Sequence[Any]) -> list[bool]:
    """For each item of a list, whether it may be a credential.

    It may if it follows a credential's name, as in `["--api-key", "…"]`, or if it holds such a name
    itself, as `{"name": "api_key", "value": "…"}` and `"X-Key: …"` do.
    """

    def is_name(item: Any) -> bool:
        return isinstance(item, str) and " " not in item and may_be_credential(item)

    def holds_credential(item: Any) -> bool:
        if isinstance(item, Mapping):
            return "value" in item and any(map(is_name, item.values()))
        name, _, rest = str(item).partition(":")
        return is_name(name) and _could_hold_key(rest)

    return [
        (is_name(before) and _could_hold_key(item)) or holds_credential(item)
        for before, item in pairwise([None, *items])
    ]


def _setting(name: str, value: Any) -> Any:
    if isinstance(value, bool) or (isinstance(value, int) and name.lower().endswith("tokens")):
        return value
    safe = without_secrets(value)
    if is_credential(name):
        # `safe` is {} if every header was a secret. It is left out, as if none had been given.
        return _LEFT_OUT if is_secret(name) or safe in (None, {}) else hashed(safe)
    return hashed(safe) if may_be_credential(name) and _could_hold_key(safe) else safe


def _could_hold_key(value: Any) -> bool:
    """Whether a value has text that could be a key. Token ids or `<|im_end|>` could not."""
    if isinstance(value, Mapping | list | tuple):
        return any(map(_could_hold_key, value.values() if isinstance(value, Mapping) else value))
    return bool(_KEY_TEXT.search(str(value)))
