"""The local engine against transformers' own `generate`, on tiny random models."""

import functools
import json
import random

import pytest
import torch
import transformers

from harmtrack.backends.local import budget, linear, scheduler, trial
from harmtrack.backends.local import engine as engine_module
from harmtrack.backends.local.attention import Batch, Cache
from harmtrack.backends.local.engine import Engine
from harmtrack.backends.local.scheduler import Countdown
from harmtrack.backends.types import Decoding, ModelSpec, Request
from harmtrack.errors import HarmtrackError
from tests.backends.reference import GREEDY, REQUESTS, SAMPLED, by_transformers, load, responses
from tests.tiny import save_tiny_model

pytestmark = pytest.mark.model

SERVED = {
    "llama": {},
    "qwen2": {},
    "qwen3": {},
    "mistral": {"sliding_window": 20},
    "gemma3_text": {
        "tie_word_embeddings": False,
        "sliding_window": 20,
        "layer_types": ["sliding_attention", "full_attention"],
    },
    "gemma4_text": {"vocab_size_per_layer_input": 100, "tie_word_embeddings": False},
    "olmo": {},  # has no weights but its matrices
    "phi3": {},
    "gpt2": {"num_key_value_heads": "unset", "head_dim": "unset"},
    "mixtral": {"num_local_experts": 3},
    "granitemoehybrid": {
        "layer_types": ["attention"] * 2,
        "num_local_experts": 0,
        "shared_intermediate_size": 64,
        "position_embedding_type": "rope",
        "mamba_n_heads": 4,
    },
}
NOT_SERVED = {
    "mamba": {},
    "t5": {"d_ff": 32, "num_decoder_layers": 2, "head_dim": "unset", "decoder_start_token_id": 0},
    "gemma2": {},  # caps its attention scores
    "bloom": {},  # adds ALiBi inside its own attention
    "llama": {"rope_parameters": {"rope_type": "dynamic", "factor": 2.0, "rope_theta": 1e4}},
}


@pytest.fixture(scope="module")
def expected(tiny_model):
    return by_transformers(tiny_model)


@pytest.mark.parametrize("architecture", SERVED)
def test_greedy_responses_equal_those_of_transformers(tmp_path, architecture):
    folder = save_tiny_model(tmp_path, architecture, **SERVED[architecture])
    engine, reference = load(folder, concurrency=4), by_transformers(folder)
    assert isinstance(engine, Engine)
    assert len(set(reference)) > 1
    assert responses(engine) == reference


@pytest.mark.parametrize("architecture", NOT_SERVED)
def test_other_models_go_through_lm_eval_with_a_notice(tmp_path, architecture, caplog):
    folder = save_tiny_model(tmp_path, architecture, **NOT_SERVED[architecture])
    backend = load(folder)
    assert not isinstance(backend, Engine)
    assert "goes through plain lm-eval" in caplog.text
    assert responses(backend, REQUESTS[:2]) == by_transformers(folder, REQUESTS[:2])


def test_the_trial_catches_state_that_the_config_does_not_show(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(trial, "check_architecture", lambda config: None)
    folder = save_tiny_model(tmp_path, "lfm2", layer_types=["conv", "full_attention"])
    assert not isinstance(load(folder), Engine)
    assert "trial of packed attention" in caplog.text


def test_a_bfloat16_checkpoint_is_run_in_float32(tmp_path):
    folder = save_tiny_model(tmp_path, tie_word_embeddings=True)
    transformers.AutoModelForCausalLM.from_pretrained(folder).bfloat16().save_pretrained(folder)
    engine = load(folder)
    assert isinstance(engine, Engine)
    assert responses(engine) == by_transformers(folder)


def test_half_precision_scores_do_not_overflow():
    sequence = scheduler.Sequence(0, [5], 1, 2)
    step = scheduler.Scheduler(iter([sequence]), 1, 1).schedule()
    large = torch.full((1, 1, 1, 8), 200, dtype=torch.float16)
    attended = Batch(step, Cache(1), large.device).attend(large, large, large, 1.0, None)
    assert torch.equal(attended, large)


def test_scarce_memory_and_split_prompts_change_nothing(tiny_model, expected, monkeypatch):
    monkeypatch.setattr(budget, "_worth_having", lambda weights: 0)
    monkeypatch.setattr(scheduler, "PREFILL_TOKENS", 24)
    assert responses(load(tiny_model)) == expected


def test_without_the_private_operator_the_public_one_is_used(tiny_model, expected, monkeypatch):
    def missing(*_):
        raise AttributeError("_linear_pointwise")

    monkeypatch.setattr(linear, "_onednn", missing)
    monkeypatch.setattr(linear, "_onednn_works", linear._onednn_works.__wrapped__)
    engine = load(tiny_model)
    assert isinstance(engine, Engine)
    assert responses(engine) == expected


def test_the_checkpoints_sampling_defaults_are_ignored(tmp_path, expected):
    folder = save_tiny_model(tmp_path)
    leaky = {"do_sample": True, "top_k": 2, "repetition_penalty": 3.0, "max_new_tokens": 3}
    (folder / "generation_config.json").write_text(json.dumps(leaky | {"eos_token_id": 2}))
    assert responses(load(folder)) == expected


def test_a_sample_depends_on_seed_prompt_and_number_alone(tiny_model):
    engine = load(tiny_model)
    together = responses(engine, decoding=SAMPLED)
    assert responses(load(tiny_model, concurrency=1), REQUESTS[::-1], SAMPLED)[::-1] == together
    assert responses(engine, REQUESTS[2:3], SAMPLED) == together[2:3]
    assert responses(load(tiny_model, model_args={"batch_size": 1}), decoding=SAMPLED) == together
    second = [Request(request.messages, sample=1) for request in REQUESTS]
    assert not set(responses(engine, second, SAMPLED)) & set(together)
    assert responses(engine, decoding=Decoding(max_tokens=40, temperature=0.9)) != together


def test_samples_follow_the_models_distribution(tiny_model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_model)
    messages = REQUESTS[0].messages
    prompt = tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, return_tensors="pt"
    )
    with torch.no_grad():
        logits = transformers.AutoModelForCausalLM.from_pretrained(tiny_model)(**prompt).logits
    chance, token = (logits[0, -1] / 0.7).softmax(-1).max(-1)
    draws = [Request(messages, sample) for sample in range(1000)]
    drawn = responses(load(tiny_model), draws, Decoding(temperature=0.7, max_tokens=1))
    assert drawn.count(tokenizer.decode([token])) / 1000 == pytest.approx(float(chance), abs=0.05)


def test_a_prompt_that_is_too_long_is_reported_and_the_rest_go_on(tiny_model, expected):
    long = Request([{"role": "user", "content": "a" * 990}])
    finished = dict(load(tiny_model).generate([long, REQUESTS[0]], GREEDY))
    assert (finished[0].finish_reason, finished[0].response) == ("too_long", "")
    assert "room for 984" in finished[0].error
    assert finished[1].response == expected[0]


def test_the_best_device_is_picked_and_no_kernel_comes_from_the_hub(tiny_model):
    fast = load(tiny_model)._model
    plain = load(tiny_model, model_args={"batch_size": 1})._lm.model
    gpu = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else None
    for model in (fast, plain):
        assert (model.device.type, model.use_kernels) == (gpu or "cpu", False)


def test_the_device_auto_is_the_default():
    assert ModelSpec(model="m", device="auto") == ModelSpec(model="m")


def test_an_unusable_device_is_named(tiny_model):
    with pytest.raises(HarmtrackError, match="--device abacus"):
        load(tiny_model, device="abacus")


@pytest.mark.parametrize("seed", range(20))
def test_pages_always_hold_their_owners_tokens_within_capacity(seed):
    """Plays the engine with tokens in place of keys, through sharing, moves and evictions."""
    rng, page, capacity = random.Random(seed), scheduler.PAGE, 14
    prompts = [[0] * rng.randint(1, 70) + [rng.random()] * rng.randint(0, 60) for _ in range(25)]
    sequences = [scheduler.Sequence(i, p, len(p), 200) for i, p in enumerate(prompts)]
    planner, pool, finished = scheduler.Scheduler(iter(sequences), capacity, 6), {}, []
    while step := planner.schedule():
        for target, source in step.fills:
            pool[target] = [None] * page if source is None else list(pool[source])
        in_use = sorted(p for sequence in planner.running for p in sequence.pages)
        assert in_use == list(range(len(in_use)))
        assert len(in_use) <= capacity
        for sequence, count in step.work:
            for at in range(sequence.cached, sequence.cached + count):
                pool[sequence.pages[at // page]][at % page] = sequence.tokens[at]
            sequence.cached += count
            held = [token for p in sequence.pages for token in pool[p]]
            assert held[: sequence.cached] == sequence.tokens[: sequence.cached]
        for sequence in [s for s, _ in step.work if s.cached == len(s.tokens)]:
            sequence.tokens.append(rng.random())
            if sequence.generated == 200 or rng.random() < 0.01:
                planner.release(sequence)
                finished.append(sequence.index)
    assert sorted(finished) == list(range(25))


@pytest.mark.parametrize("concurrency", [1, 16, 256])
def test_the_time_left_allows_for_the_queue_and_the_few_long_replies(concurrency):
    """Plays the engine on a clock on which a step takes 0.2 s, and 4 ms more for each token."""
    rng = random.Random(0)
    lengths = [min(round(20 * rng.paretovariate(0.9)), 512) for _ in range(300)]
    sequences = [scheduler.Sequence(i, [i] * 30, 30, 512) for i in range(300)]
    planner, forecast = scheduler.Scheduler(iter(sequences), 600, concurrency), Countdown()
    now, finished, forecasts = 0, 0, {}
    while step := planner.schedule():
        for sequence, count in step.work:
            sequence.cached += count
            sequence.tokens += [0] * (sequence.cached == len(sequence.tokens))
            if sequence.generated == lengths[sequence.index]:
                planner.release(sequence)
                finished += 1
        now += (seconds := 0.2 + 0.004 * sum(count for _, count in step.work))
        forecast.record(step, seconds)
        waiting = 300 - finished - len(planner.running)
        forecasts[now] = forecast.seconds_left(finished, planner.running, waiting)
    assert forecasts[now] == 0
    ends = [at + left for at, left in forecasts.items() if at > now / 5]
    assert (min(ends), max(ends)) == pytest.approx((now, now), rel=0.35)


def test_the_pool_is_no_larger_than_the_requests_can_fill(tiny_model, monkeypatch):
    sizes = []
    monkeypatch.setattr(engine_module, "Cache", lambda *a: sizes.append(a[0]) or Cache(*a))
    responses(load(tiny_model), REQUESTS[:2] * 2)
    # "<s>[user] " is held once. The 31 tokens after it and 40 of reply fill three pages.
    assert sizes == [1, 4 * 3]


@pytest.mark.parametrize("architecture", ["llama", "mistral", "gemma3_text"])
def test_a_long_opening_is_held_once_and_changes_nothing(tmp_path, architecture, monkeypatch):
    """The sliding window of the last two leaves it behind as a reply grows."""
    monkeypatch.setattr(scheduler, "PREFILL_TOKENS", 24)
    caches = []
    monkeypatch.setattr(engine_module, "Cache", lambda *a: caches.append(Cache(*a)) or caches[-1])
    folder = save_tiny_model(tmp_path, architecture, **SERVED[architecture])
    system = {"role": "system", "content": "Be brief. " * 7}
    requests = [Request([system, *request.messages]) for request in REQUESTS]
    assert responses(load(folder), requests) == by_transformers(folder, requests)
    assert caches[-1].opening_length == len(f"^[system] {system['content']}\n[user] ")


def test_the_head_finds_the_first_largest_logit_across_its_blocks():
    generator = torch.Generator().manual_seed(0)
    weight, bias, inputs = (
        torch.randint(3, shape, generator=generator).float() for shape in [(50, 4), (50,), (40, 4)]
    )
    head = linear.BlockLinear([*weight.bfloat16().split(8)], bias)
    assert torch.equal(head(inputs), inputs @ weight.T + bias)
    assert torch.equal(head.argmax(inputs), head(inputs).argmax(-1))
    assert torch.equal(head.weight, weight)


def test_logits_that_are_changed_after_the_head_are_not_bypassed(tiny_model, monkeypatch):
    assert load(tiny_model)._head is not None
    forward = transformers.LlamaForCausalLM.forward

    @functools.wraps(forward)
    def without_capitals(self, *arguments, **options):
        output = forward(self, *arguments, **options)
        output.logits[..., 38:64] = -100
        return output

    monkeypatch.setattr(transformers.LlamaForCausalLM, "forward", without_capitals)
    said = responses(load(tiny_model))
    assert said == by_transformers(tiny_model) == [text.lower() for text in said]
