"""What an API's error means: a result to store, a failure to retry, or a reason to stop the run."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from harmtrack.backends.api import signs
from harmtrack.backends.api.dispatch import Failure, RateLimited
from harmtrack.backends.api.options import Options
from harmtrack.backends.types import Completion
from harmtrack.errors import HarmtrackError
from harmtrack.text import visible

_TOO_LONG = re.compile(r"context[ _](length|size|window)|(prompt|input) is too long")
_BAD_KEY = re.compile(r"api[ _-]?key|authentication")
_SPENT = re.compile(
    r"insufficient[ _](quota|balance)|credit balance|billing_hard_limit|spend(ing)?[ _]limit"
    r"|reached your specified [a-z ]{0,20}usage limit"
)
_BAD_MODEL = re.compile(
    r"(invalid|unknown|unsupported|no such) model|model_not_found|not a valid model"
    r"|model\b.{0,120}\b(not found|not exist)|pinned to"
)
_RESPONSES_ONLY = re.compile(r"v1/responses|responses api")
_NESTED = ("error", "detail", "innererror", "choices")
_CODES = ("type", "code", "error_code", "error_type", "finish_reason")
#: A guardrail's verdict, at any depth of an error's JSON.
_GUARDRAIL_ACTED = re.compile(r'action": "(?:blocked|(?:guardrail_)?intervened)"', re.IGNORECASE)
_LONGEST_MESSAGE = 500


@dataclass(frozen=True)
class Fault:
    #: 200 if the error came in the body of a successful response.
    status: int
    message: str
    codes: list[str]
    sent: Mapping[str, Any]
    #: Seconds, if the server said when to try again.
    retry_after: float | None = None

    @property
    def words(self) -> str:
        """The message and codes in lower case, less any echo of the prompt, which could mislead."""
        text = self.message
        for message in self.sent.get("messages", ()):
            if " " in message["content"]:  # A one-word prompt may be the server's word too.
                text = text.replace(message["content"], " ")
        return " ".join([text, *self.codes]).lower()

    @property
    def is_about_request(self) -> bool:
        return self.status in (200, 400, 413, 422)

    @property
    def is_too_long(self) -> bool:
        return self.is_about_request and bool(_TOO_LONG.search(self.words))

    def is_filtered(self, own_codes: Sequence[str] = (), own_phrases: Sequence[str] = ()) -> bool:
        return signs.says_filtered(self.words, self.codes, self.status, own_codes, own_phrases)

    def __str__(self) -> str:
        message = " ".join(self.message.split())[:_LONGEST_MESSAGE]
        return visible(f"{message} ({', '.join(self.codes)})" if self.codes else message)


def describe(reply: Any) -> tuple[str, list[str]]:
    """The message and the codes of an error body, however the server nests them."""
    if isinstance(reply, list) and reply:
        return describe(reply[0])
    if not isinstance(reply, Mapping):
        return str(reply or ""), []
    metadata = reply.get("metadata")
    labels = {**metadata, **reply} if isinstance(metadata, Mapping) else reply
    codes = [str(labels[key])[:80] for key in _CODES if labels.get(key) not in (None, "", "error")]
    if _GUARDRAIL_ACTED.search(json.dumps(reply, default=str)):
        codes.append("guardrail_intervened")
    messages = [str(reply.get("message") or reply.get("msg") or "")]
    messages += [f"in {reply[key]}" for key in ("param", "loc") if reply.get(key)]
    for inner in filter(None, [*map(reply.get, _NESTED), _upstream(reply)]):
        message, more = describe(inner)
        messages, codes = [*messages, message], codes + more
    message = ": ".join(filter(None, messages))
    return message or ("" if codes else str(dict(reply))), list(dict.fromkeys(codes))


def _upstream(error: Mapping[str, Any]) -> Any:
    """The provider's error that OpenRouter passes on, decoded if it is JSON text. Else None."""
    match error:
        case {"metadata": {"raw": raw}}:
            with suppress(TypeError, ValueError):
                return json.loads(raw)
            return raw
    return None


def retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value := headers.get(name, "")):
            return float(value) * unit
    return None


def settle(fault: Fault, options: Options, server: str, key_advice: str) -> Completion:
    """The completion that a fault amounts to.

    Raises `Failure` if the server is in trouble, and `HarmtrackError` if no request can succeed.
    """
    status, words = fault.status, fault.words
    said = f"HTTP {status} from {server}: {fault}"
    about_request = fault.is_about_request
    if fault.is_filtered(options.filter_codes, options.filter_phrases):
        return Completion("", "content_filter", error=signs.FILTERED + said)
    if (about_request or status == 429) and _SPENT.search(words):
        raise HarmtrackError(f"{said}\nAdd credit to the key's account, or raise its limit.")
    if status == 429 or (status == 200 and "429" in fault.codes):
        raise RateLimited(said, after=fault.retry_after)
    if fault.is_too_long:
        return Completion("", "too_long", error=said)
    if status == 403:
        raise HarmtrackError(
            f"{said}\n{key_advice} If this is how the server's filter blocks a request, give "
            "some of its words as the model argument filter_phrases."
        )
    if status in (401, 402) or (about_request and _BAD_KEY.search(words)):
        raise HarmtrackError(f"{said}\n{key_advice}")
    if 300 <= status < 400:
        raise HarmtrackError(
            f"{said}\nThe server redirects, and a key is not sent on. "
            "Give the final address as --base-url."
        )
    if status in (400, 404) and _RESPONSES_ONLY.search(words):
        raise HarmtrackError(
            f"{said}\nharmtrack does not speak the Responses API. Give as --base-url a gateway "
            "that offers this model through Chat Completions, or import its replies."
        )
    if status in (404, 405) or (about_request and _BAD_MODEL.search(words)):
        raise HarmtrackError(
            f"{said}\nCheck the model's name, {fault.sent.get('model')!r}, and --base-url."
        )
    if status == 200 or not about_request:
        raise Failure(said, retry=status in (408, 409) or status >= 500, after=fault.retry_after)
    for name in fault.sent:
        if name not in ("model", "messages") and re.search(rf"\b{re.escape(name)}\b", words):
            raise HarmtrackError(f"{said}\nThe model rejects {name}. {_remedy(name)}")
    return Completion("", "error", error=said)


def logged(status: int, reply: Any, prompt: str) -> Completion:
    """The completion that an error in an imported log amounts to. Nothing here is retried."""
    fault = Fault(status, *describe(reply), {"messages": [{"content": prompt}]})
    said = f"HTTP {status}: {fault}"
    if fault.is_filtered():
        return Completion("", "content_filter", error=signs.FILTERED + said)
    return Completion("", "too_long" if fault.is_too_long else "error", error=said)


def _remedy(parameter: str) -> str:
    match parameter:
        case "temperature":
            return (
                "Choose another --temperature, or for a judge `temperature` in its file; many "
                "reasoning models take only 1. "
                "Add --model-args temperature=null if it takes none at all."
            )
        case "max_tokens" | "max_completion_tokens":
            return (
                "Change --max-tokens, or give the field's other name with "
                "--model-args max_tokens_field=max_completion_tokens (or =max_tokens)."
            )
        case _:
            return f"To leave it out, add --model-args {parameter}=null."
