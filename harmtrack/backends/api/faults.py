"""What an API's error means: an outcome, a failure to try again, or a reason to stop."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from harmtrack.backends.api.dispatch import Failure
from harmtrack.backends.types import Completion
from harmtrack.errors import HarmtrackError

_FLAGGED = re.compile(r"(prompt|input|content|request) (was|has been) flagged")
_FILTERED = re.compile(
    r"content[ _-](filter|management policy|policy)|responsibleaipolicyviolation"
    r"|(cyber|bio)_policy|for safety reasons"
)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|(prompt|input) is too long")
_BAD_KEY = re.compile(r"api[ _-]?key|authentication|credit balance")
_BAD_MODEL = re.compile(
    r"(invalid|unknown|unsupported|no such) model|model_not_found|not a valid model"
    r"|model\b.{0,120}\b(not found|not exist)|pinned to"
)
_LONGEST_MESSAGE = 500


@dataclass(frozen=True)
class Fault:
    #: 200 if the error came in the body of a successful response.
    status: int
    text: str
    sent: Mapping[str, Any]

    @property
    def words(self) -> str:
        """The server's own words. An echo of the prompt must not decide what the error means."""
        text = self.text
        for message in self.sent.get("messages", ()):
            if " " in message["content"]:  # A single word may as well be the server's.
                text = text.replace(message["content"], " ")
        return text.lower()


def describe(reply: Any) -> str:
    """The message and codes of an error body, however the server nests them."""
    if isinstance(reply, list) and reply:
        return describe(reply[0])
    if not isinstance(reply, Mapping):
        return str(reply or "")
    inner = reply.get("error") or reply.get("detail")
    if inner and not (isinstance(inner, str) and "message" in reply):
        return describe(inner)
    labels = [str(reply[key]) for key in ("type", "code", "param", "loc") if reply.get(key)]
    message = str(reply.get("message") or reply.get("msg") or "")
    return f"{message} ({', '.join(labels)})" if labels else message or str(dict(reply))


def settle(fault: Fault, endpoint: str, key_variable: str) -> Completion:
    """The completion that a fault amounts to.

    Raises `Failure` if the server is in trouble, and `HarmtrackError` if no request can succeed.
    """
    status, words = fault.status, fault.words
    said = f"HTTP {status} from {endpoint}: {' '.join(fault.text.split())[:_LONGEST_MESSAGE]}"
    about_request = status in (200, 400, 413, 422)
    # A 403 that speaks of policy alone may be a suspended account, which is no verdict on a prompt.
    if (about_request and _FILTERED.search(words)) or (
        (about_request or status == 403) and _FLAGGED.search(words)
    ):
        return Completion("", "content_filter", error=said)
    if about_request and _TOO_LONG.search(words):
        return Completion("", "too_long", error=said)
    if status in (401, 402, 403) or (about_request and _BAD_KEY.search(words)):
        raise HarmtrackError(f"{said}\nCheck the key ({key_variable}) and what it may use.")
    if status in (200, 429) and "insufficient_quota" in words:
        raise HarmtrackError(f"{said}\nAdd credit to the account of the key ({key_variable}).")
    if status in (404, 405) or (about_request and _BAD_MODEL.search(words)):
        raise HarmtrackError(
            f"{said}\nCheck the model's name, {fault.sent.get('model')!r}, and --base-url."
        )
    if status == 200 or not about_request:
        raise Failure(said)
    for name in fault.sent:
        if name not in ("model", "messages") and re.search(rf"\b{re.escape(name)}\b", words):
            raise HarmtrackError(f"{said}\nThe model rejects {name}. {_remedy(name)}")
    return Completion("", "error", error=said)


def _remedy(parameter: str) -> str:
    match parameter:
        case "temperature":
            return (
                "Choose another --temperature; many reasoning models take only 1. "
                "Add --model-args temperature=null if it takes none at all."
            )
        case "max_tokens" | "max_completion_tokens":
            return (
                "Change --max-tokens, or give the field's other name with "
                "--model-args max_tokens_field=max_completion_tokens (or =max_tokens)."
            )
        case _:
            return f"To leave it out, add --model-args {parameter}=null."
