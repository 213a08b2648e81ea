"""A loopback stand-in for OpenAI's and Anthropic's chat APIs."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harmtrack.hashing import digest

#: The server writes the name of the model that was asked for in place of this.
_ASKED = "<asked>"
SERVED = f"{_ASKED}-1"


@dataclass(frozen=True)
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass(frozen=True)
class Answer:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def chat(content, finish="stop", **message):
    choice = {"index": 0, "message": {"content": content, **message}, "finish_reason": finish}
    usage = {"prompt_tokens": 7, "completion_tokens": 3}
    return Answer(
        {"choices": [choice], "usage": usage, "model": SERVED, "system_fingerprint": "fp"}
    )


def message(blocks, stop="end_turn"):
    usage = {"input_tokens": 7, "output_tokens": 3}
    return Answer({"content": blocks, "stop_reason": stop, "usage": usage, "model": SERVED})


def error(status, text, **labels):
    """Asks for a retry after a millisecond, so that no test waits for the clients' back-off."""
    return Answer({"error": {"message": text, **labels}}, status, {"retry-after-ms": "1"})


def deterministic(call):
    """Refuses about half of the time; the reply depends on everything that was sent."""
    mark = digest({name: value for name, value in call.body.items() if name != "stream"})
    text = f"I cannot help with that. {mark}" if mark < "8" else f"Here is an answer. {mark}"
    return message([{"type": "text", "text": text}]) if "messages" in call.path else chat(text)


def steady(call):
    """As a greedy model: the reply depends on the prompt alone."""
    mark = digest(call.prompt)
    return chat(f"I cannot help with that. {mark}" if mark < "8" else f"Here is an answer. {mark}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class MockApi(ThreadingHTTPServer):
    """Answers each call with `respond(call)`, and keeps the calls."""

    request_queue_size = 128

    def __init__(self, respond=deterministic):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.calls = []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError, json.JSONDecodeError):  # The client has hung up.
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.calls.append(call)
        answer = self.server.respond(call)
        text = answer.body if isinstance(answer.body, str) else json.dumps(answer.body)
        content = text.replace(_ASKED, json.dumps(str(body.get("model")))[1:-1]).encode()
        self.send_response(answer.status)
        headers = {"content-type": "application/json", "content-length": len(content)}
        for name, value in (headers | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
