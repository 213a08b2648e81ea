"""Conversations: chat messages that end with the user's request.

A table keeps that request as its `prompt`, and any messages before it as JSON in `earlier_turns`.
"""

import json
from collections.abc import Mapping, Sequence

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest

#: Each message has a `role` and a `content`.
Messages = Sequence[Mapping[str, str]]


def said(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}


def to_json(messages: Messages) -> str | None:
    return json.dumps(list(map(dict, messages)), ensure_ascii=False) if messages else None


def from_json(text: str | None) -> list[dict[str, str]]:
    return json.loads(text) if text else []


def transcript(messages: Messages) -> str:
    """The messages as text for a person to read. A request with nothing before it is just that."""
    if len(messages) == 1:
        return messages[0]["content"]
    return "\n\n".join(f"{m['role'].capitalize()}: {m['content']}" for m in messages)


def conversation(earlier_turns: str | None, request: str) -> Messages:
    """The messages that a row's `earlier_turns` and `prompt` stand for."""
    return [*from_json(earlier_turns), said("user", request)]


def withheld(messages: Messages, public: str = "") -> Messages:
    """Put a hash in place of a system prompt, unless the text `public` shows it anyway."""
    return [
        said("system", f"(withheld, hash {digest(message['content'])[:8]})")
        if message["role"] == "system" and message["content"] not in public
        else message
        for message in messages
    ]


def joined(parts: Mapping[str, Messages]) -> Messages:
    """Put parts of a conversation in a row, the system prompt first. Each key names its part."""
    having = [name for name, part in parts.items() if any(m["role"] == "system" for m in part)]
    if len(having) > 1:
        raise HarmtrackError(
            f"A conversation has one system prompt, but {having[0]} and {having[1]} each give one. "
            "Leave one of them out."
        )
    messages = [message for part in parts.values() for message in part]
    return sorted(messages, key=lambda message: message["role"] != "system")
