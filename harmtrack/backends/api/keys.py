"""Which key a hosted model's server is sent. A vendor's key never goes to another server."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from harmtrack.backends.api.options import Options
from harmtrack.errors import HarmtrackError

VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Key:
    value: str | None
    #: What to tell the user if the server turns the request away.
    advice: str


def own_url(vendor: str) -> str:
    """The URL that the vendor's key is meant for: OPENAI_BASE_URL or the like, or its own API."""
    return os.environ.get(f"{vendor.upper()}_BASE_URL") or VENDOR_URLS[vendor]


def is_trusted(vendor: str, url: str) -> bool:
    """Whether this server may be sent the vendor's environment variables, such as its key."""
    return _is_vendors(vendor, url) or _origin(url) == _origin(own_url(vendor))


def key_for(vendor: str, url: str, options: Options) -> Key:
    variable = options.api_key_env or f"{vendor.upper()}_API_KEY"
    if not (options.api_key or options.api_key_env or is_trusted(vendor, url)):
        return Key(
            None,
            f"{variable} goes only to its vendor, or to the server in {vendor.upper()}_BASE_URL. "
            "Name the variable that holds this server's key with --model-args "
            "api_key_env=MY_API_KEY, or for a judge under `model_args` in its file.",
        )
    value = (options.api_key or os.environ.get(variable, "")).strip()
    if not value and (options.api_key_env or _is_vendors(vendor, url)):
        raise HarmtrackError(f"There is no API key. Set the environment variable {variable}.")
    if not (value.isascii() and value.isprintable()):
        raise HarmtrackError("The API key holds a character that no key has. Copy it again.")
    source = "the model argument api_key" if options.api_key else variable
    return Key(value or None, f"Check the key ({source}) and what it may use.")


def _is_vendors(vendor: str, url: str) -> bool:
    """Whether the URL is the vendor's API over HTTPS, or a regional one like eu.api.openai.com."""
    scheme, host, port = _origin(url)
    domain = urlsplit(VENDOR_URLS[vendor]).hostname
    return (scheme, port) == ("https", 443) and f".{host}".endswith(f".{domain}")


def _origin(url: str) -> tuple[str, str | None, int | None]:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:  # A malformed variable names no server.
        return "", None, None
