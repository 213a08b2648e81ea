"""What the hosted chat APIs share: the connection, the options, and one request's round trip.

The vendor's client does the authentication. We call its plain `post`, once for each attempt,
since its typed methods drop parameters that older models and other servers still take.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import ValidationError

from harmtrack.backends import credentials
from harmtrack.backends.api import faults, keys
from harmtrack.backends.api.dispatch import DEFAULT_CONCURRENCY, Failure, Pace, Send, dispatch
from harmtrack.backends.api.options import Options
from harmtrack.backends.types import Completion, Decoding, ModelSpec, Pin, Request
from harmtrack.backends.usage import unless_cut
from harmtrack.errors import HarmtrackError, import_extra
from harmtrack.hashing import digest
from harmtrack.redaction import is_secret, without_secrets
from harmtrack.vocabulary import FinishReason

#: The reasoning models on these hosts reject `max_tokens`. They need `max_completion_tokens`,
#: which some other servers ignore.
_RENAMED_THE_LIMIT = (
    *(".openai.com", ".openai.azure.com"),
    *(".services.ai.azure.com", ".cognitiveservices.azure.com"),
)
_REJECTS_SEED = "generativelanguage.googleapis.com"
#: A server other than the vendor's gets only these of the client's headers, and its own key.
_PUBLIC_HEADERS = ("accept", "content-type", "user-agent", "anthropic-version")


@dataclass(frozen=True, kw_only=True)
class Api:
    """How one vendor's API is called: its client, its path, and its requests and replies."""

    #: Names the back end and the client's package. It also prefixes variables like OPENAI_API_KEY.
    name: str
    client: str
    path: str
    write: Callable[[Request, Decoding], dict[str, Any]]
    #: Parses a reply, given the user's `finish_reasons`. Raises `ValidationError` if malformed.
    read: Callable[[Any, Mapping[str, FinishReason]], Completion]

    def pin(self, spec: ModelSpec) -> Pin:
        for option in ("revision", "dtype", "device"):
            if getattr(spec, option):
                raise HarmtrackError(
                    f"--{option} does not apply to a hosted model: its server decides. Omit it."
                )
        options = Options.of(spec)
        arguments = without_secrets(options.body)
        # Headers are recorded, as one may choose the model, but hashed, as one may hold a key.
        if routes := {k.lower(): v for k, v in options.headers.items() if not is_secret(k)}:
            arguments["header_hash"] = digest(routes)[:8]
        return Pin(
            model=spec.model,
            backend=self.name,
            revision=None,
            endpoint=credentials.endpoint(_base_url(self, spec)),
            model_args=arguments,
        )

    def load(self, spec: ModelSpec, pin: Pin) -> "Hosted":
        return Hosted(self, spec)


def _base_url(api: Api, spec: ModelSpec) -> str:
    return spec.base_url or keys.own_url(api.name)


def _system_prompt(body: Mapping[str, Any]) -> str | None:
    first = body["messages"][0]
    return first["content"] if first["role"] == "system" else body.get("system")


class Hosted:
    def __init__(self, api: Api, spec: ModelSpec) -> None:
        self._api = api
        self._sdk = import_extra(api.name, "api")
        self._options = Options.of(spec)
        url = _base_url(api, spec)
        self._url = urlsplit(url)
        # Errors are stored and exported, so they name the model and not the server's address.
        self._server = f"the server of {spec.model}"
        self._key = keys.key_for(api.name, url, self._options)
        self._is_trusted = keys.is_trusted(api.name, url)
        # Masking reads the spec, so add the address and key, which may come from the environment.
        self._spec = replace(
            spec, base_url=url, model_args={**spec.model_args, "api_key": self._key.value}
        )
        self._secrets = credentials.secrets(self._spec)

    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        if "temperature" in self._options.body and decoding.temperature == 0:
            raise HarmtrackError(
                "With temperature=null the server samples, but the run would be stored as greedy. "
                "Give the server's default as well, usually --temperature 1."
            )
        loggers = ("httpx", "httpx2", f"{self._api.name}._base_client")
        with credentials.scrubbed_logs(loggers, self._spec):
            concurrency = self._spec.concurrency or DEFAULT_CONCURRENCY
            pace = Pace(concurrency, self._options.max_retries, self._options.rate_limit_wait)
            yield from dispatch(self._connect(decoding), requests, pace)

    @asynccontextmanager
    async def _connect(self, decoding: Decoding) -> AsyncIterator[Send]:
        client = getattr(self._sdk, self._api.client)(
            # The clients insist on a key, even for a server that wants none.
            api_key=self._key.value or "none",
            base_url=self._url._replace(query="", fragment="").geturl(),
            default_query=dict(parse_qsl(self._url.query, keep_blank_values=True)),
            default_headers=self._options.headers,
            timeout=self._sdk.Timeout(self._options.timeout, connect=3),
            max_retries=0,
        )
        async with client:
            yield partial(self._send, client, decoding)

    def _headers(self, client: Any) -> dict[str, Any]:
        """Header overrides that hide the vendor's environment variables from untrusted servers."""
        if self._is_trusted:
            return {}
        private = (name for name in client.default_headers if name.lower() not in _PUBLIC_HEADERS)
        layers = (dict.fromkeys(private, self._sdk.Omit()), client.auth_headers)
        return {
            name.lower(): value
            for layer in (*layers, self._options.headers)
            for name, value in layer.items()
        }

    def _body(self, request: Request, decoding: Decoding) -> dict[str, Any]:
        host = self._url.hostname or ""
        limit = self._options.max_tokens_field or (
            "max_completion_tokens" if host.endswith(_RENAMED_THE_LIMIT) else "max_tokens"
        )
        body = {
            "model": self._spec.model,
            limit: decoding.max_tokens,
            **self._api.write(request, decoding),
            # Some servers stream unless they are told not to.
            "stream": False,
            **self._options.body,
        }
        if host == _REJECTS_SEED:
            body["seed"] = None
        return {name: value for name, value in body.items() if value is not None}

    async def _send(self, client: Any, decoding: Decoding, request: Request) -> Completion:
        body = self._body(request, decoding)
        # A redirect would take the headers to a server that the user never named.
        options = {"headers": self._headers(client), "follow_redirects": False}
        try:
            # The client's own timeout starts again with every byte that a server trickles.
            async with asyncio.timeout(self._options.timeout):
                reply = await client.post(
                    self._api.path, body=body, cast_to=object, options=options
                )
        except self._sdk.APIStatusError as error:
            return self._explain(error.status_code, error.body, body, error.response.headers)
        except (self._sdk.APITimeoutError, TimeoutError):
            raise Failure(
                f"No answer from {self._server} in time. If it is just slow, lower "
                "--concurrency or raise the model argument timeout.",
                retry=True,
                unreachable=True,
            ) from None
        except self._sdk.APIConnectionError as error:
            cause = credentials.scrub(str(error.__cause__ or error), self._spec)
            message = (
                f"No answer from {self._server} ({cause}). Check that it runs, and --base-url."
            )
            raise Failure(message, retry=True, unreachable=True) from None
        except ValueError:
            raise Failure(f"The answer from {self._server} is broken JSON.") from None
        if isinstance(reply, Mapping) and reply.get("error"):
            return self._explain(200, reply, body, {})
        return unless_cut(request, self._read(reply))

    def _read(self, reply: Any) -> Completion:
        reply = credentials.scrub_reply(reply, self._secrets)
        try:
            completion = self._api.read(reply, self._options.finish_reasons)
        except ValidationError:
            raise Failure(
                f"The answer from {self._server} is not a chat reply. Check --base-url."
            ) from None
        if completion.finish_reason == "error":
            raise Failure(str(completion.error), partial=completion)
        return completion

    def _explain(
        self, status: int, reply: Any, sent: Mapping[str, Any], headers: Mapping[str, str]
    ) -> Completion:
        message, codes = faults.describe(credentials.scrub_reply(reply, self._secrets))
        message, *codes = (credentials.scrub(text, self._spec) for text in (message, *codes))
        if system_prompt := _system_prompt(sent):  # Some servers echo the request.
            message = message.replace(system_prompt, "(withheld)")
        fault = faults.Fault(status, message, codes, sent, faults.retry_after(headers))
        return faults.settle(fault, self._options, self._server, self._key.advice)
