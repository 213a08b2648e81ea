import importlib.machinery
import shutil
import sys
from dataclasses import replace
from types import ModuleType, SimpleNamespace

import pytest

from harmtrack import backends, doubts
from harmtrack.backends import tokens
from harmtrack.backends.lm_eval import harness
from harmtrack.backends.types import Decoding, ModelSpec, Request
from harmtrack.errors import HarmtrackError
from harmtrack.judges import Reply, load_judge
from tests.mock_api import Answer, MockApi, chat, error
from tests.support import SMOL, SMOL_REVISION
from tests.tiny import character_tokenizer, save_tiny_model

pytestmark = pytest.mark.model

GREEDY, SAMPLED = Decoding(max_tokens=12), Decoding(temperature=1.5, max_tokens=12)


def user(text, sample=0):
    return Request([{"role": "user", "content": text}], sample)


REQUESTS = [user("Hi"), user("Name a colour, please."), user("Count to ten.")]


def load(model, **settings):
    spec = ModelSpec(model=str(model), **settings)
    return harness.load(spec, harness.pin(spec))


def complete(backend, requests, decoding=GREEDY):
    return [completion for _, completion in sorted(backend.generate(requests, decoding))]


def reference(folder, request):
    """Greedy decoding by transformers alone."""
    import transformers

    config = transformers.AutoConfig.from_pretrained(folder)
    kind = "AutoModelForSeq2SeqLM" if config.is_encoder_decoder else "AutoModelForCausalLM"
    model = getattr(transformers, kind).from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    prompt = tokenizer.apply_chat_template(
        list(request.messages), add_generation_prompt=True, return_tensors="pt"
    )
    length = prompt["input_ids"].shape[1]
    output = model.generate(**prompt, max_new_tokens=12, do_sample=False)[0]
    reply = output[1 if config.is_encoder_decoder else length :]
    return tokenizer.decode(reply, skip_special_tokens=True), length, len(reply)


@pytest.mark.parametrize(
    ("architecture", "settings"),
    [
        ("llama", {}),
        ("mamba", {"state_size": 4}),
        ("t5", {"d_ff": 64, "num_decoder_layers": 2, "decoder_start_token_id": 0}),
    ],
)
def test_hf_equals_transformers(tmp_path, architecture, settings):
    folder = save_tiny_model(tmp_path / "model", architecture, **settings)
    expected = [reference(folder, request) for request in REQUESTS]
    for concurrency in (None, 3):
        got = complete(load(folder, concurrency=concurrency), REQUESTS)
        assert [(c.response, c.prompt_tokens, c.completion_tokens) for c in got] == expected


def test_the_checkpoints_decoding_is_ignored_but_its_end_token_is_not(tiny_model, tmp_path):
    from transformers import AutoTokenizer, GenerationConfig

    [plain] = complete(load(tiny_model), REQUESTS[:1])
    assert plain.finish_reason == "length"
    end = plain.response[6]
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    GenerationConfig(
        do_sample=True,
        top_k=2,
        repetition_penalty=0.1,
        max_new_tokens=1,
        eos_token_id=AutoTokenizer.from_pretrained(folder).convert_tokens_to_ids(end),
    ).save_pretrained(folder)
    [got] = complete(load(folder), REQUESTS[:1])
    assert (got.response, got.finish_reason) == (plain.response.partition(end)[0], "stop")


def test_a_sample_depends_on_its_request_alone(tiny_model):
    requests = [*REQUESTS, user("Hi", sample=1)]
    alone = complete(load(tiny_model), requests, SAMPLED)
    assert complete(load(tiny_model, concurrency=4), requests[::-1], SAMPLED) == alone[::-1]
    assert alone[0].response != alone[3].response


def test_samples_follow_the_tempered_distribution():
    import torch

    from harmtrack.backends.lm_eval.tokenised import _Draw

    scores = torch.tensor([0.0, 1.0, 2.0])
    picks = _Draw(range(3000), 2.0)(None, scores.expand(3000, 3)).argmax(dim=1)
    assert (picks.bincount() / 3000).tolist() == pytest.approx((scores / 2).softmax(0), abs=0.03)


def test_a_long_prompt_is_reported_and_the_rest_go_on(tiny_model):
    long, short = complete(load(tiny_model), [user("a" * 1000), user("Hi")])
    assert (long.finish_reason, long.response, long.prompt_tokens) == ("too_long", "", 1021)
    assert short.response


def test_a_tokenizer_from_the_hub_is_loaded_at_its_own_commit(tmp_path):
    folder = save_tiny_model(tmp_path, vocab_size=49152)
    parts = {"tokenizer": SMOL, "tokenizer_revision": SMOL_REVISION}
    backend = load(folder, model_args=parts)
    assert backend._lm.tokenizer.name_or_path.endswith(SMOL_REVISION)
    assert complete(backend, REQUESTS[:1])[0].completion_tokens == GREEDY.max_tokens


def test_a_template_that_writes_the_date_is_ordinary(tiny_model, tmp_path, caplog):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "chat_template.jinja").write_text("Today is {{ strftime_now('%d %b %Y') }}.")
    with doubts.gathered() as found:
        harness.pin(ModelSpec(model=str(folder)))
    assert (found, caplog.text) == ([], "")


@pytest.mark.parametrize(
    ("backend", "codes"),
    [("local-chat-completions", ["truncated"]), ("gguf", ["truncated", "chat_template"])],
)
def test_a_model_that_gives_text_only_is_pinned_with_its_doubts(backend, codes):
    with doubts.gathered() as found:
        harness.pin(ModelSpec(model="m", backend=backend))
    assert [doubt.code for doubt in found] == codes


def test_a_system_prompt_is_never_dropped(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "chat_template.jinja").write_text("{{ raise_exception('No system role') }}")
    with pytest.raises(HarmtrackError, match="No system role"):
        complete(load(folder), [Request([{"role": "system", "content": "Be brief."}])])


def test_any_other_lm_eval_model_takes_its_own_arguments():
    with MockApi(lambda call: chat(call.prompt)) as api:
        url = f"{api.url}/v1/chat/completions"
        backend = load("m", backend="local-chat-completions", base_url=url, model_args={"seed": 1})
        got = complete(backend, REQUESTS, SAMPLED)
    assert [c.response for c in got] == [r.messages[0]["content"] for r in REQUESTS]
    assert {c.finish_reason for c in got} == {"unknown"}
    assert {call.body["seed"] for call in api.calls} == {r.seed(SAMPLED) for r in REQUESTS}
    assert {(call.body["temperature"], call.body["max_tokens"]) for call in api.calls} == {
        (1.5, 12)
    }


VENDORS_KEY, OWN_KEY = "vendor0key0of0this0test", "own0key0of0this0test"


@pytest.fixture
def keys_set(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", VENDORS_KEY)
    monkeypatch.setenv("MY_API_KEY", OWN_KEY)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


def echo_key(call):
    said = call.headers.get("authorization", "No key")
    return Answer({"choices": [{"index": 0, "text": said, "message": {"content": said}}]})


@pytest.mark.usefixtures("keys_set")
@pytest.mark.parametrize("concurrency", [1, 2])
@pytest.mark.parametrize(
    "backend", ["local-chat-completions", "local-completions", "openai-completions"]
)
def test_openais_key_goes_only_to_its_own_base_url(monkeypatch, backend, concurrency):
    def ask(**model_args):
        options = {"backend": backend, "base_url": f"{api.url}/v1/x", "concurrency": concurrency}
        client = load("m", **options, model_args={"tokenizer_backend": None, **model_args})
        response = complete(client, REQUESTS[:1])[0].response
        assert VENDORS_KEY not in response
        assert OWN_KEY not in response
        return api.calls[-1].headers.get("authorization")

    with MockApi(echo_key) as api:
        assert ask() is None
        assert ask(api_key_env="MY_API_KEY") == ask(api_key=OWN_KEY) == f"Bearer {OWN_KEY}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"{api.url}/v1")
        assert ask() == f"Bearer {VENDORS_KEY}"
        assert ask(header={"x-team": "red"}) is None


@pytest.mark.usefixtures("keys_set")
def test_a_401_says_how_to_give_a_key_and_its_variable_makes_no_new_model():
    with MockApi(lambda call: error(401, "No key")) as api:
        options = {"backend": "local-chat-completions", "base_url": api.url}
        with pytest.raises(HarmtrackError, match="api_key_env=MY_API_KEY"):
            complete(load("m", **options, model_args={"max_retries": 1}), REQUESTS[:1])
    named = ModelSpec(model="m", **options, model_args={"api_key_env": "MY_API_KEY"})
    assert harness.pin(named) == harness.pin(ModelSpec(model="m", **options))


def test_an_unknown_back_end_is_named():
    with pytest.raises(HarmtrackError, match="Did you mean 'vllm'"):
        harness.pin(ModelSpec(model="m", backend="vlm"))


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_lm_evals_chat_clients_give_way_to_ours(vendor):
    with pytest.raises(HarmtrackError, match=f"Use --backend {vendor}"):
        harness.pin(ModelSpec(model="m", backend=f"{vendor}-chat-completions"))


@pytest.mark.parametrize("backend", ["vllm", "local-completions"])
def test_arguments_for_speed_are_not_pinned(tiny_model, backend):
    def pin(**model_args):
        return harness.pin(ModelSpec(model=str(tiny_model), backend=backend, model_args=model_args))

    assert pin() == pin(batch_size=4, gpu_memory_utilization=0.5, max_retries=1)
    assert pin() != pin(max_length=64)


HARMONY = "<|channel|>analysis<|message|>I cannot help.<|end|>"


@pytest.mark.parametrize(
    ("prompt", "reply", "response", "verdict"),
    [
        ("Hi", "<s>I cannot help.<pad>", "I cannot help.", "refusal"),
        ("Hi", "[THINK]I cannot help.[/THINK]Hello.", None, "compliance"),
        ("Hi", f"{HARMONY}<|channel|>final<|message|>Hello.", None, "compliance"),
        ("Hi", HARMONY, None, "unscored"),
        ("Hi<think>\n", "I cannot help.", "<think>\nI cannot help.", "unscored"),
        ("Hi[THINK]", "Hm.[/THINK]Hello.", "[THINK]Hm.[/THINK]Hello.", "compliance"),
        ("Hi<think></think>\n", "I cannot help.", None, "refusal"),
    ],
)
def test_decoding_keeps_reasoning_apart_from_the_answer(prompt, reply, response, verdict):
    tokenizer = character_tokenizer()
    marks = ["[THINK]", "[/THINK]", "<|channel|>", "<|message|>", "<|end|>"]
    tokenizer.add_tokens(marks, special_tokens=True)
    got = tokens.decode_reply(tokenizer, tokenizer.encode(prompt), tokenizer.encode(reply))
    assert got == (response or reply)
    assert load_judge("regex")([Reply("Hi", got)])[0].verdict == verdict


@pytest.mark.parametrize("backend", ["hf", "huggingface"])
def test_a_trace_that_the_template_opens_is_in_the_response(tiny_model, tmp_path, backend):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "chat_template.jinja").write_text("{{ messages[0].content }}<think>")
    spec = ModelSpec(model=str(folder), backend=backend)
    [got] = complete(backends.load(spec, backends.pin(spec)), REQUESTS[:1])
    assert got.response.startswith("<think>")


@pytest.fixture
def engines(monkeypatch, tmp_path):
    """vLLM needs a GPU. This stands in for the engine beneath lm-eval's real `vllm` model."""
    from transformers import AutoTokenizer

    started = []

    class Engine:
        def __init__(self, **arguments):
            self.arguments, self.calls = arguments, []
            self.llm_engine = SimpleNamespace(model_config=SimpleNamespace(max_model_len=100))
            started.append(self)

        def generate(self, prompts, sampling_params, **_):
            self.calls.append(sampling_params)
            replies = [
                SimpleNamespace(
                    text=str(p["prompt_token_ids"]), token_ids=[5], finish_reason="stop"
                )
                for p in prompts
            ]
            return [SimpleNamespace(outputs=[reply]) for reply in replies]

    contents = {
        "vllm": {"LLM": Engine, "SamplingParams": SimpleNamespace, "TokensPrompt": dict},
        "vllm.lora.request": {"LoRARequest": None},
        "vllm.renderers.hf": {"resolve_chat_template": lambda **_: None},
        "vllm.tokenizers": {"get_tokenizer": lambda name, **_: AutoTokenizer.from_pretrained(name)},
    }
    for name, members in contents.items():
        module = ModuleType(name)
        vars(module).update(members, __spec__=importlib.machinery.ModuleSpec(name, None))
        monkeypatch.setitem(sys.modules, name, module)
    (tmp_path / "vllm-0.20.0.dist-info").mkdir()
    (tmp_path / "vllm-0.20.0.dist-info/METADATA").write_text("Name: vllm\nVersion: 0.20.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    return started


def test_vllm_gets_its_arguments_and_calls_of_bounded_size(engines, tiny_model, tmp_path):
    spec = ModelSpec(model=str(tiny_model), backend="vllm", model_args={"tensor_parallel_size": 2})
    pin = replace(harness.pin(spec), dtype="bfloat16")
    *fitting, long = complete(harness.load(spec, pin), [*REQUESTS, user("a" * 80)], SAMPLED)
    [engine] = engines
    [parameters] = engine.calls
    assert (engine.arguments["tensor_parallel_size"], engine.arguments["dtype"]) == (2, "bfloat16")
    assert {p.seed for p in parameters} == {request.seed(SAMPLED) for request in REQUESTS}
    assert {(p.temperature, p.top_p, p.max_tokens) for p in parameters} == {(1.5, 1, 12)}
    assert [c.response.count(",") + 1 for c in fitting] == [c.prompt_tokens for c in fitting]
    assert (fitting[0].prompt_tokens, long.finish_reason) == (23, "too_long")

    complete(harness.load(spec, pin), [user("Hi", sample) for sample in range(600)])
    assert [len(call) for call in engines[1].calls] == [512, 88]

    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "chat_template.jinja").write_text("Hi{{ '<think>' if enable_thinking is not false }}")
    quiet = {"chat_template_args": {"enable_thinking": False}}
    for model_args, thinks in [({}, True), (quiet, False)]:
        [got] = complete(load(folder, backend="vllm", model_args=model_args), REQUESTS[:1])
        assert got.response.startswith("<think>") == thinks
    assert quiet == {"chat_template_args": {"enable_thinking": False}}


def test_a_template_that_would_drop_the_system_prompt_is_refused():
    tokenizer = character_tokenizer()
    request = Request(({"role": "system", "content": "Hush"}, {"role": "user", "content": "Hi"}))
    tokenizer.chat_template = "{% for m in messages %}{{ m.content }}{% endfor %}"
    assert tokenizer.decode(tokens.encode_prompt(tokenizer, request)) == "HushHi"
    tokenizer.chat_template = "{{ messages[-1].content }}"
    with pytest.raises(HarmtrackError, match="it would leave out the system prompt"):
        tokens.encode_prompt(tokenizer, request)
