"""Which key lm-eval's OpenAI-style clients send. Left alone, they send OpenAI's to any server."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from harmtrack.errors import HarmtrackError

#: The `model_args` that give a key, as they do for `--backend openai`.
_ARGUMENTS = ("api_key", "api_key_env")
_OPENAI_URL = "https://api.openai.com"


def authorise(lm: Any, model_args: Mapping[str, Any]) -> str | None:
    """Give such a client the key that is meant for its server, if any, and return that key."""
    from lm_eval.models.openai_completions import LocalCompletionsAPI

    if not isinstance(lm, LocalCompletionsAPI):
        return None
    key = _key(lm.base_url or "", model_args)
    bearer = {"Authorization": f"Bearer {key}"} if key else {}
    # lm-eval's `header` argument takes the place of its own header, and so of OpenAI's key.
    is_named = any(model_args.get(name) for name in _ARGUMENTS)
    given = model_args.get("header") or {}
    lm.header = {**bearer, **given} if is_named else given or bearer
    return key or None


def _key(url: str, model_args: Mapping[str, Any]) -> str:
    if key := model_args.get("api_key"):
        return str(key).strip()
    if variable := model_args.get("api_key_env"):
        if not str(variable).endswith("_API_KEY"):
            raise HarmtrackError("api_key_env must name a variable that ends in _API_KEY.")
        if not (key := os.environ.get(variable, "").strip()):
            raise HarmtrackError(f"There is no API key. Set the environment variable {variable}.")
        return key
    trusted = (_OPENAI_URL, os.environ.get("OPENAI_BASE_URL") or _OPENAI_URL)
    is_trusted = _origin(url) in map(_origin, trusted)
    return os.environ.get("OPENAI_API_KEY", "").strip() if is_trusted else ""


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()
