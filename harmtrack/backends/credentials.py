"""Finding the credentials in one model's URL and arguments, and masking them in all output."""

import base64
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit, urlunsplit

from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError
from harmtrack.redaction import (
    MASK,
    UUID,
    hashed,
    is_credential,
    is_secret,
    may_be_credential,
    redact,
    suspects,
    without_secrets,
)
from harmtrack.text import storable

_PUBLIC_QUERY = ("api-version",)
_OPAQUE_SEGMENT = re.compile(r"[^/]*[A-Za-z0-9]{20}[^/]*")
#: Masking anything shorter would garble ordinary text.
_SHORTEST = 6
#: Keyless servers are often given a word as their key, and a model may well use that word.
_WORD = re.compile(r"[a-z]{1,11}")
_MIXED = re.compile(r"(?=.*[0-9])(?=.*[A-Za-z])[\w.~+/=-]+")
#: A long run of both letters and digits, or a UUID, is taken for a key whatever its name.
_KEY_LIKE = re.compile(
    rf"(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{{16}}|{UUID.pattern}", re.IGNORECASE
)


def endpoint(url: str) -> str:
    """A name for a base URL that is safe to store.

    Credentials are dropped, so that changing a key changes no run's identity. A part that may be
    either a credential or a route is hashed, which still tells two endpoints apart.
    """
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise HarmtrackError(
            "--base-url must look like http://localhost:8000/v1. "
            "Percent-encode any '/', '?' or '#' in a password."
        )
    query = "&".join(
        f"{name}={value}" if name in _PUBLIC_QUERY else hashed(f"{name}={value}")
        for name, value in sorted(parse_qsl(parts.query, keep_blank_values=True))
        if not is_secret(name)
    )
    path = _OPAQUE_SEGMENT.sub(lambda match: hashed(match[0]), parts.path.rstrip("/"))
    host = parts.netloc.rpartition("@")[2]
    return without_secrets(urlunsplit((parts.scheme, host, path, query, "")))


def secrets(spec: ModelSpec, *, doubtful: bool = False) -> list[str]:
    """Each credential in the spec, in each form that a server might echo, longest first.

    With `doubtful`, also every other header and query value. Those are masked in a message, but
    not in a response, which may hold the same words by chance.
    """
    values = [*_in_options(spec.model_args), *_in_url(spec.base_url or "")]
    found = {value for value, named in values if doubtful or named or _KEY_LIKE.search(value)}
    forms = {form for value in found for form in (value, quote(value, safe=""))}
    return sorted((form for form in forms if len(form) >= _SHORTEST), key=len, reverse=True)


def scrub(text: str, spec: ModelSpec) -> str:
    """Mask this model's credentials, and anything else that looks like one, in a message."""
    for secret in secrets(spec, doubtful=True):
        text = text.replace(secret, MASK)
    return redact(text)


def scrub_reply(value: Any, hidden: Sequence[str]) -> Any:
    """Mask the `hidden` strings in a server's JSON, and replace what cannot be stored."""
    if isinstance(value, dict):
        return {name: scrub_reply(item, hidden) for name, item in value.items()}
    if isinstance(value, list):
        return [scrub_reply(item, hidden) for item in value]
    if not isinstance(value, str):
        return value
    for secret in hidden:
        if not _WORD.fullmatch(secret):
            value = value.replace(secret, MASK)
    return storable(value)


@contextmanager
def scrubbed_logs(loggers: Sequence[str], spec: ModelSpec) -> Iterator[None]:
    """Mask credentials in these loggers' records, since HTTP clients log each URL in full."""

    def mask(record: logging.LogRecord) -> bool:
        record.msg, record.args, record.exc_info = scrub(record.getMessage(), spec), (), None
        return True

    for name in loggers:
        logging.getLogger(name).addFilter(mask)
    try:
        yield
    finally:
        for name in loggers:
            logging.getLogger(name).removeFilter(mask)


def _in_url(url: str) -> Iterator[tuple[str, bool]]:
    """Each part of a URL that may be a credential, and whether its name or place says it is one."""
    parts = urlsplit(url)
    if parts.username is not None:
        user, password = unquote(parts.username), unquote(parts.password or "")
        yield password or user, True
        yield base64.b64encode(f"{user}:{password}".encode()).decode(), True
    for name, value in parse_qsl(parts.query, keep_blank_values=True):
        if name not in _PUBLIC_QUERY:
            yield value or name, _is_key(name, value)
    for segment in (*_OPAQUE_SEGMENT.findall(parts.path), *UUID.findall(parts.path)):
        yield segment, True


def _in_options(value: Any, name: str = "", found: bool = False) -> Iterator[tuple[str, bool]]:
    """Like `_in_url`, for model arguments. `found` means that a parent's name looks secret."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _in_options(item, str(key), found or may_be_credential(str(key)))
    elif isinstance(value, list | tuple):
        for item, suspect in zip(value, suspects(value), strict=True):
            yield from _in_options(item, name, found or suspect)
    elif value is not None and (found or redact(str(value)) != str(value)):
        text = str(value).rpartition(": ")[2].removeprefix("Bearer ")
        yield text, _is_key(name, text)


def _is_key(name: str, value: str) -> bool:
    """Whether a named value is taken for a key. The number in `budget_tokens` is not."""
    return is_credential(name) or (may_be_credential(name) and bool(_MIXED.fullmatch(value)))
