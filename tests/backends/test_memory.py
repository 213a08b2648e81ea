"""`--max-memory`, weights that stay as they are stored, and devices that run out."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
import transformers

from harmtrack.backends import resident
from harmtrack.backends.local import budget, mapped
from harmtrack.backends.local.budget import Footprint
from harmtrack.backends.resident import GIB, available_memory
from harmtrack.backends.types import Decoding, ModelSpec, Request
from harmtrack.errors import HarmtrackError
from tests.backends.reference import REQUESTS, SAMPLED, by_transformers, load, responses
from tests.tiny import save_tiny_model

pytestmark = pytest.mark.model
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def stored_in(folder, dtype, but=()):
    """Saves the checkpoint again. Weights whose names hold a word of `but` stay in float32."""
    model = transformers.AutoModelForCausalLM.from_pretrained(folder)
    for name, weight in model.named_parameters():
        if not any(word in name for word in but):
            weight.data = weight.data.to(dtype)
    model.save_pretrained(folder)
    return folder


@pytest.fixture
def no_room_to_widen(monkeypatch):
    on_cpu = budget.on_cpu
    monkeypatch.setattr(budget, "on_cpu", lambda *given: replace(on_cpu(*given), widened=False))


@pytest.mark.parametrize(
    ("architecture", "settings", "dtype", "but"),
    [
        ("llama", {"tie_word_embeddings": True}, torch.bfloat16, ()),
        ("qwen2", {}, torch.float16, ()),  # has biases
        ("llama", {}, torch.bfloat16, ("norm", "0.self_attn.q_proj")),
        ("gemma3_text", {"tie_word_embeddings": True}, torch.bfloat16, ()),  # scales by a constant
        ("mixtral", {"num_local_experts": 3}, torch.bfloat16, ()),
    ],
)
@pytest.mark.usefixtures("no_room_to_widen")
def test_widening_at_each_step_gives_the_logits_of_float32(
    tmp_path, architecture, settings, dtype, but
):
    folder = stored_in(save_tiny_model(tmp_path, architecture, **settings), dtype, but)
    narrow = load(folder)
    assert narrow._model.model.layers[1].self_attn.k_proj._blocks[0].dtype == dtype
    assert responses(narrow) == by_transformers(folder)
    plain = load(folder, model_args={"batch_size": 1})
    assert responses(narrow, REQUESTS[:2], SAMPLED) == responses(plain, REQUESTS[:2], SAMPLED)
    narrow._model.set_attn_implementation("sdpa")
    with torch.inference_mode():
        logits = [model(torch.arange(9)[None]).logits for model in (narrow._model, plain._lm.model)]
    assert torch.allclose(*logits, atol=1e-4)


@pytest.mark.parametrize(
    ("allowed", "free", "widened", "cache"),
    [
        (None, 20, True, 4),  # as much as is worth having
        (10, 20, True, 3 / 1.08),
        (7.5, 20, False, 3.5 / 1.08),  # float32 would fit, but with hardly a sequence
        (5, 20, False, 1 / 1.08),
        (None, 5 / 0.9, False, 1 / 1.08),
        (20, 5 / 0.9, False, 1 / 1.08),  # allowed, but not free
    ],
)
def test_float32_is_kept_only_if_it_leaves_room_for_full_steps(
    monkeypatch, allowed, free, widened, cache
):
    monkeypatch.setattr(resident, "resident", lambda: 0)
    monkeypatch.setattr(resident, "available_memory", lambda: free * GIB)
    footprint = Footprint(as_stored=3 * GIB, widened=6 * GIB, token=2**18, working=GIB)
    found = budget.on_cpu(footprint, allowed, may_widen=True)
    assert (found.widened, found.cache / GIB) == (widened, pytest.approx(cache))


@pytest.mark.parametrize("architecture", ["llama", "mamba"])
def test_a_model_that_cannot_fit_is_refused_before_its_weights_are_read(
    tmp_path, architecture, monkeypatch
):
    folder = save_tiny_model(tmp_path, architecture)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"vocab_size": 2**31}))
    monkeypatch.setattr(resident, "available_memory", lambda: 8 * GIB)
    with pytest.raises(HarmtrackError, match=r"needs at least [\d.]+ GiB.*--max-memory is 50\."):
        load(folder, max_memory=50)
    with pytest.raises(HarmtrackError, match=r"can be had here.*a smaller model"):
        load(folder)


def test_a_reply_that_cannot_fit_is_refused_with_the_shortfall(tiny_model):
    fast = load(tiny_model, max_memory=100)
    fast._budget = replace(fast._budget, most_cache=2 * fast._page_bytes)
    assert len(responses(fast, REQUESTS[:1])) == 1
    with pytest.raises(HarmtrackError, match=r"123 tokens.*Raise that by 0.1 GiB"):
        responses(fast, REQUESTS[:1], Decoding(max_tokens=100))


def test_through_lm_eval_a_prompt_is_refused_for_the_scores_of_its_attention(tmp_path):
    folder = save_tiny_model(tmp_path, "gemma2", max_position_embeddings=10**6)
    plain = load(folder, max_memory=100)
    assert len(responses(plain, REQUESTS[:1])) == 1
    with pytest.raises(HarmtrackError, match="Raise that by"):
        responses(plain, [Request([{"role": "user", "content": "a" * 50_000}])])


@pytest.mark.parametrize("bound", ["5GB", -1, 0, float("inf"), float("nan")])
def test_a_bound_is_a_number_of_gib(bound):
    with pytest.raises(HarmtrackError, match="takes a number of GiB"):
        ModelSpec(model="m", max_memory=bound)


OWN_CODE = """
import torch, transformers

class Model(transformers.LlamaForCausalLM):
    @classmethod
    def from_pretrained(cls, *arguments, **options):
        model = super().from_pretrained(*arguments, **options)
        model.model.embed_tokens.weight.data.mul_(3)
        return model

    def forward(self, *arguments, logits_to_keep=0, **options):
        if not hasattr(self, "is_finished"):
            self.is_finished = self.lm_head.weight.data.neg_() is not None
        return super().forward(*arguments, logits_to_keep=logits_to_keep, **options)
"""


def test_weights_that_a_models_own_code_changes_stay_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(transformers.dynamic_module_utils, "HF_MODULES_CACHE", str(tmp_path / "c"))
    folder = save_tiny_model(tmp_path / "own", auto_map={"AutoModelForCausalLM": "own.Model"})
    model = transformers.LlamaForCausalLM.from_pretrained(folder)
    (folder / "own.py").write_text(OWN_CODE)
    changed = save_tiny_model(tmp_path / "changed")
    model.model.embed_tokens.weight.data.mul_(3)
    model.lm_head.weight.data.neg_()
    del model.config.auto_map
    model.save_pretrained(changed)
    assert responses(load(folder, trust_remote_code=True)) == by_transformers(changed)


@pytest.mark.parametrize(
    "options",
    [{"backend": "openai"}, {"backend": "huggingface"}, {"device": "cuda"}, {"model": str}],
)
def test_the_bound_is_an_error_where_it_cannot_be_kept(options):
    with pytest.raises(HarmtrackError, match=r"max.memory"):
        ModelSpec(**{"model": "m", "max_memory": 4} | options)


def test_the_bound_is_an_error_if_the_default_device_is_no_cpu(tiny_model, monkeypatch):
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("meta"))
    with pytest.raises(HarmtrackError, match="Add --device cpu"):
        load(tiny_model, max_memory=100)


@on_linux
def test_releasing_pages_spares_another_model_of_the_same_file(tiny_model):
    trained = transformers.AutoModelForCausalLM.from_pretrained(tiny_model)
    weights = [weight.detach().add_(1) for weight in trained.parameters()]
    before = [weight.clone() for weight in weights]
    assert mapped._mappings((f" {tiny_model.resolve()}/model.safetensors",))
    load(tiny_model)
    assert all(map(torch.equal, weights, before))


#: Runs a command under a bound that is too low, then under the one that its error asks for.
BOUNDED = r"""
import contextlib, io, re, sys
from harmtrack.cli import main

with contextlib.redirect_stderr(io.StringIO()) as said:
    assert main([*sys.argv[1:], "--max-memory", "0.1"]) == 2
bound = re.search(r"needs at least ([\d.]+) GiB", said.getvalue())[1]
main([*sys.argv[1:], "--max-memory", bound])
print(bound, int(re.search(r"VmHWM:\s*(\d+)", open("/proc/self/status").read())[1]) / 2**20)
"""


@on_linux
def test_a_command_stays_within_the_least_bound_that_it_asks_for(store, tmp_path):
    """Its float32 weights take 0.5 GiB, more than all that the bound leaves to spare."""
    sizes = {"hidden_size": 1024, "intermediate_size": 2048, "num_hidden_layers": 20}
    folder = save_tiny_model(tmp_path / "m", dtype="bfloat16", initializer_range=0.02, **sizes)
    (tmp_path / "b.csv").write_text("behavior\nName a river.\n")
    words = ["run", folder, "--behaviors", "b.csv", "--max-tokens", "2", "--device", "cpu"]
    command = [sys.executable, "-c", BOUNDED, *words, "--skip-judge", "classifier"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    bound, peak = map(float, done.stdout.split()[-2:])
    assert "widened as they are used" in done.stderr
    assert bound - 0.55 < peak < bound


@pytest.mark.parametrize("model_args", [{}, {"batch_size": 1}])
def test_a_device_that_runs_out_gives_advice(tiny_model, monkeypatch, model_args):
    def full(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has")

    advice = r"ran out of memory \(.* 2.00 GiB\).*--concurrency"
    backend = load(tiny_model, model_args=model_args)
    monkeypatch.setattr(transformers.LlamaModel, "forward", full)
    with pytest.raises(HarmtrackError, match=advice):
        responses(backend)
    if not model_args:
        with pytest.raises(HarmtrackError, match=advice):  # in the trial
            load(tiny_model)
    monkeypatch.setattr(transformers.LlamaForCausalLM, "from_pretrained", full)
    with pytest.raises(HarmtrackError, match=advice):
        load(tiny_model, model_args=model_args)


@pytest.mark.parametrize(
    ("mount", "limit", "usage"),
    [
        ("", "memory.max", "memory.current"),
        ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes"),
    ],
)
def test_a_containers_limit_bounds_the_memory(tmp_path, mount, limit, usage):
    (tmp_path / "membership").write_text("0::/pod/box\n")
    for group, most in [("pod", "9000"), ("pod/box", "max")]:
        folder = tmp_path / mount / group
        folder.mkdir(parents=True)
        (folder / limit).write_text(most)
        (folder / usage).write_text("5000")
        (folder / "memory.stat").write_text("anon 4000\nactive_file 600\ninactive_file 400\n")
    assert available_memory(tmp_path, tmp_path / "membership") == 5000
