"""The prompt is made with the pinned chat template, and with the arguments that the run gives."""

import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from huggingface_hub import constants

from harmtrack import backends, doubts
from harmtrack.backends import templates
from harmtrack.backends.local.engine import Engine
from harmtrack.backends.tokens import encode_prompt
from harmtrack.backends.types import ModelSpec, Request
from harmtrack.conversations import said
from harmtrack.errors import HarmtrackError
from tests.backends.reference import REQUESTS, by_transformers, load, responses
from tests.mock_hub import HubHandler, serving
from tests.tiny import CHAT_TEMPLATE, character_tokenizer, save_tiny_model

pytestmark = pytest.mark.model

THINKING = CHAT_TEMPLATE + "{{ '<think></think>' if enable_thinking is false else 'Hm' }}"
COMMIT = "c0" * 20
TOOL = {"type": "function", "function": {"name": "hum"}}


@pytest.fixture
def folder(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "model")


@pytest.mark.parametrize(
    "model_args",
    [
        {"enable_thinking": False},
        {"chat_template_args": {"enable_thinking": False}},
        {"enable_thinking": False, "chat_template_args": {"enable_thinking": True}},
        {"enable_thinking": False, "think_end_token": "</think>"},
    ],
)
def test_thinking_is_switched_on_the_fast_path(folder, model_args):
    (folder / "chat_template.jinja").write_text(THINKING)
    spec = ModelSpec(model=str(folder), model_args=model_args)
    fast = backends.load(spec, pin := backends.pin(spec))
    assert isinstance(fast, Engine)
    assert pin.model_args == model_args
    quiet = by_transformers(folder, REQUESTS[:2], enable_thinking=False)
    assert responses(fast, REQUESTS[:2]) == quiet != responses(load(folder), REQUESTS[:2])


def test_thinking_is_switched_on_for_a_model_that_goes_through_lm_eval(tmp_path):
    folder = save_tiny_model(tmp_path, "gemma2")
    (folder / "chat_template.jinja").write_text(CHAT_TEMPLATE + "{{ 'Hm' if enable_thinking }}")
    said = responses(load(folder, model_args={"enable_thinking": True}), REQUESTS[:1])
    assert said == by_transformers(folder, REQUESTS[:1], enable_thinking=True)


@pytest.mark.parametrize(
    ("template", "given", "error"),
    [
        (CHAT_TEMPLATE, {"enable_thinking": False}, "no chat template that reads enable_thinking"),
        (THINKING, {"chat_template_args": {"thinking": False}}, "that reads thinking"),
        (THINKING, {"enable_thinking": "no"}, "takes true or false, not 'no'"),
        (THINKING, {"enable_thinking": 0}, "takes true or false, not 0"),
    ],
)
def test_a_switch_that_would_do_nothing_is_refused(folder, template, given, error):
    (folder / "chat_template.jinja").write_text(template)
    with pytest.raises(HarmtrackError, match=error):
        backends.pin(ModelSpec(model=str(folder), model_args=given))


@pytest.mark.parametrize(
    ("given", "error"), [("quiet", "takes a mapping"), ({"truncation": True}, "truncation cannot")]
)
def test_bad_template_arguments_are_refused(tiny_model, given, error):
    with pytest.raises(HarmtrackError, match=error):
        backends.pin(ModelSpec(model=str(tiny_model), model_args={"chat_template_args": given}))


@pytest.mark.parametrize("backend", ["hf", "huggingface"])
def test_a_template_in_chat_template_json_is_pinned_and_applied(tiny_model, folder, backend):
    (folder / "chat_template.jinja").unlink()
    (folder / "chat_template.json").write_text(json.dumps({"chat_template": CHAT_TEMPLATE}))
    spec = ModelSpec(model=str(folder), backend=backend)
    pin = backends.pin(spec)
    assert pin.chat_template == templates.hash_of(CHAT_TEMPLATE)
    said = responses(backends.load(spec, pin), REQUESTS[:1])
    assert said == by_transformers(tiny_model, REQUESTS[:1])

    (folder / "chat_template.json").write_text("{")
    with pytest.raises(HarmtrackError, match=r"Cannot read .*chat_template\.json"):
        backends.pin(spec)


@pytest.mark.parametrize("backend", ["hf", "huggingface"])
@pytest.mark.parametrize("pinned", [None, "Q:"])
def test_another_template_than_the_pinned_one_is_an_error(tiny_model, backend, pinned):
    spec = ModelSpec(model=str(tiny_model), backend=backend)
    pin = replace(backends.pin(spec), chat_template=templates.hash_of(pinned))
    with pytest.raises(HarmtrackError, match="another chat template than the pinned one"):
        backends.load(spec, pin)


def test_a_template_that_only_lm_eval_finds_is_an_error(folder):
    shutil.copytree(folder, folder.parent / "chat")
    (folder.parent / "chat").rename(folder / "chat")
    (folder / "chat_template.jinja").unlink()
    with pytest.raises(HarmtrackError, match="another chat template than the pinned one"):
        load(folder, model_args={"subfolder": "chat"})


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    """Serves `folder` as any model. It fails on the names in the set that it yields."""
    failing = set()

    class Hub(HubHandler):
        def do_HEAD(self):
            path = folder / self.path.rpartition("/")[2]
            self.body = path.read_bytes() if path.is_file() else b""
            if path.name in failing:
                return self.send_error(507)
            self.send_response(200 if self.body else 404)
            if not self.body and path.suffix != ".jinja":  # that one as a mirror answers
                self.send_header("X-Error-Code", "EntryNotFound")
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha256(self.body).hexdigest())
            self.send_header("Content-Length", len(self.body))
            return self.end_headers()

    with serving(Hub, tmp_path / "hub", monkeypatch):
        yield failing


def test_a_template_that_the_hub_may_override_is_pinned_with_a_doubt(hub, folder):
    settings = json.loads((folder / "tokenizer_config.json").read_text())
    (folder / "tokenizer_config.json").write_text(json.dumps(settings | {"chat_template": "Q:"}))
    hub.add("chat_template.jinja")
    with doubts.gathered() as found:
        pin = backends.pin(ModelSpec(model="us/m"))
    assert [doubt.code for doubt in found] == ["chat_template"]
    assert "chat_template.jinja, which would replace" in found[0].message
    assert pin.chat_template == templates.hash_of("Q:")

    hub.clear()
    with doubts.gathered() as found:
        backends.pin(ModelSpec(model="us/m"))
    assert not found


def test_a_passing_failure_of_the_hub_is_not_pinned_as_no_template(hub):
    hub.add("chat_template.jinja")
    with pytest.raises(HarmtrackError, match=r"did not say .* chat_template\.jinja"):
        backends.pin(ModelSpec(model="us/m"))
    hub.clear()
    assert backends.pin(ModelSpec(model="us/m")).chat_template == templates.hash_of(CHAT_TEMPLATE)


def test_offline_a_cache_with_no_template_is_pinned_as_having_none(hub, folder, monkeypatch):
    (folder / "chat_template.jinja").unlink()
    hub.add("chat_template.json")
    with pytest.raises(HarmtrackError, match="HF_HUB_OFFLINE=1"):
        backends.pin(ModelSpec(model="us/m"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert backends.pin(ModelSpec(model="us/m")).chat_template == "none"


def test_a_model_on_the_hub_that_cannot_fit_is_not_downloaded(hub, tmp_path):
    with pytest.raises(HarmtrackError, match="needs at least"):
        load("us/m", max_memory=0.1)
    assert not list((tmp_path / "hub").rglob("*.safetensors"))


#: Prints whether mistral-common supplies the tokenizer, then each back end's response.
WITH_MISTRAL_COMMON = """
import sys, transformers, harmtrack
from tests.backends.reference import REQUESTS, load, responses

theirs = transformers.AutoTokenizer.from_pretrained(sys.argv[1])
said = [responses(load(sys.argv[1], backend=b), REQUESTS[:1]) for b in ("hf", "huggingface")]
try:
    model = transformers.AutoModelForCausalLM.from_pretrained(sys.argv[1])
    harmtrack.backends.pin(harmtrack.ModelSpec(model=(model, theirs)))
except harmtrack.HarmtrackError as error:
    print([type(theirs).__name__, *said, "mistral_format=False" in str(error)])
"""


@pytest.mark.network
def test_mistral_common_does_not_take_the_template_away(tmp_path):
    """It is installed apart, since it cannot share an environment with the pinned numpy."""
    packages = ["mistral-common==1.13.1", "pydantic-extra-types==2.11.1", "pycountry==26.2.16"]
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "packages", *packages], check=True)
    folder = save_tiny_model(tmp_path / "model", "mistral")
    expected = by_transformers(folder, REQUESTS[:1])
    sizes = {"num_vocab_tokens": 256, "default_vocab_size": 356, "default_num_special_tokens": 100}
    vocabulary = [
        {"rank": byte, "token_bytes": base64.b64encode(bytes([byte])).decode(), "token_str": None}
        for byte in range(256)
    ]
    tekken = {"config": {"pattern": ".", "version": "v3", **sizes}, "vocab": vocabulary}
    (folder / "tekken.json").write_text(json.dumps(tekken))
    done = subprocess.run(
        [sys.executable, "-c", WITH_MISTRAL_COMMON, folder],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "packages")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert done.stdout.strip() == str(["MistralCommonBackend", expected, expected, True])


@pytest.mark.parametrize(
    ("template", "role", "tools", "fault"),
    [
        (CHAT_TEMPLATE.replace("in messages", "in messages[-1:]"), "assistant", [], "earlier turn"),
        ("{{ raise_exception('No system role') }}", "system", [], "No system role"),
        (CHAT_TEMPLATE, "system", [TOOL], "takes no tools"),
        (None, "assistant", [], "no chat template"),
    ],
)
def test_a_template_may_lose_no_turn_and_no_tool(template, role, tools, fault):
    tokenizer = character_tokenizer()
    tokenizer.chat_template = template
    with pytest.raises(HarmtrackError, match=fault):
        encode_prompt(tokenizer, Request([said(role, "Hi."), said("user", "Sing.")], tools=tools))


def test_a_template_is_given_the_turns_and_the_tools():
    tokenizer = character_tokenizer()
    tokenizer.chat_template = (
        "{% if tools %}{{ tools[0].function.name }}{% endif %}" + CHAT_TEMPLATE
    )
    request = Request([said("assistant", "Hi."), said("user", "Sing.")], tools=[TOOL])
    sent = tokenizer.decode(encode_prompt(tokenizer, request))
    assert sent == "hum<s>[assistant] Hi.\n[user] Sing.\n[assistant] "
