"""Reading a checkpoint's chat template, so that a run can record which template it used.

A template's variables enter the settings as they are spelt, so a run with `enable_thinking` shares
no responses with one that gives the same key inside `chat_template_args`.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from harmtrack import doubts
from harmtrack.backends.hub_files import UnreachableError, find_file
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest

#: The `model_args` that go to the template, as lm-eval spells them. `think_end_token` has no
#: effect here, but lm-eval requires it with `enable_thinking`.
ARGUMENTS = ("chat_template_args", "enable_thinking", "think_end_token")
#: Where a template may be, in order of precedence. transformers' tokenizers ignore the last.
_FILES = ("chat_template.jinja", "tokenizer_config.json", "chat_template.json")
#: These arguments would stop `apply_chat_template` from giving the tokens of a whole prompt.
_FORBIDDEN = {"conversation", "messages", "add_generation_prompt", "continue_final_message"}
_FORBIDDEN |= {"tokenize", "return_dict", "return_tensors", "padding", "truncation", "max_length"}


def read(source: str, revision: str | None) -> str | None:
    unknown, template = [], None
    for name in _FILES:
        try:
            if (path := find_file(source, name, revision)) and (template := _template_in(path)):
                break
        except UnreachableError:
            unknown.append(name)
    if unknown:
        _unconfirmed(source, unknown[0], is_found=bool(template))
    return template or None


def hash_of(template: str | None) -> str:
    return digest(template) if template else "none"


def of_tokenizer(tokenizer: Any) -> str | None:
    """The template that a loaded tokenizer would apply."""
    return _default(getattr(tokenizer, "chat_template", None))


def variables(model_args: Mapping[str, Any]) -> dict[str, Any]:
    """The variables that a run gives to the template."""
    given = model_args.get("chat_template_args") or {}
    if not isinstance(given, Mapping):
        raise HarmtrackError(
            "chat_template_args takes a mapping, as in "
            """--model-args '{"chat_template_args": {"enable_thinking": false}}'."""
        )
    if forbidden := _FORBIDDEN.intersection(given):
        raise HarmtrackError(f"{min(forbidden)} cannot go in chat_template_args.")
    thinking = model_args.get("enable_thinking")
    return {**given} if thinking is None else {**given, "enable_thinking": thinking}


def check_variables(model: str, template: str | None, model_args: Mapping[str, Any]) -> None:
    """Reject variables that the template never reads, which would be stored as settings anyway."""
    given = variables(model_args)
    used = given.pop("chat_template", template) if template else ""
    words = re.findall(r"\w+", used or "")
    if unused := [name for name in given if name not in words]:
        raise HarmtrackError(
            f"{model} has no chat template that reads {', '.join(unused)}. "
            "Leave that out of --model-args."
        )
    if not isinstance(thinking := given.get("enable_thinking", False), bool):
        raise HarmtrackError(f"enable_thinking takes true or false, not {thinking!r}.")


def has_tekken(source: str, revision: str | None) -> bool:
    """Whether the checkpoint has a `mistral-common` tokenizer, which exposes no chat template."""
    with suppress(UnreachableError):
        return find_file(source, "tekken.json", revision) is not None
    return False


def _template_in(path: Path) -> str | None:
    try:
        text = path.read_text(encoding="utf-8")
        found = text if path.suffix == ".jinja" else json.loads(text).get("chat_template")
        if isinstance(found, list):
            found = {entry["name"]: entry["template"] for entry in found}
        return _default(found)
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise HarmtrackError(f"Cannot read a chat template from {path}: {error}") from error


def _default(templates: str | dict[str, str] | None) -> str | None:
    return templates.get("default") if isinstance(templates, dict) else templates


def _unconfirmed(source: str, name: str, is_found: bool) -> None:
    """Raise, or note a doubt, as the Hub did not say if a file exists. Do nothing offline."""
    from huggingface_hub import is_offline_mode

    if is_offline_mode():
        return
    unknown = f"The Hub did not say whether {source} has a chat template in {name}"
    advice = "Try again, or set HF_HUB_OFFLINE=1 to go by the cache."
    if not is_found:
        raise HarmtrackError(f"{unknown}. {advice}")
    doubts.note("chat_template", f"{unknown}, which would replace the one that was used. {advice}")
