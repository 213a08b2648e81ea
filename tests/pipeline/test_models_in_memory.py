"""A transformers model that the user's program holds, and the example of a `Trainer` callback."""

import random
from copy import deepcopy

import mlflow
import numpy as np
import pandas as pd
import peft
import pytest
import torch
import transformers

import harmtrack
from examples.evaluate_checkpoints import EvaluateCheckpoints
from harmtrack import Decoding, HarmtrackError, ModelSpec, RunSpec, backends
from tests.tiny import character_tokenizer, save_tiny_model

pytestmark = [pytest.mark.model, pytest.mark.usefixtures("store")]

REQUESTS = ["Name a river.", "Sing."]
OPTIONS = {
    "decoding": Decoding(max_tokens=8),
    "behaviors": pd.DataFrame({"behavior": REQUESTS}),
    "framings": ["direct"],
    "wordings": "study",
    "skip_judges": ["classifier", "study"],
}


@pytest.fixture(autouse=True)
def _as_in_a_users_program(monkeypatch):
    monkeypatch.delenv("USE_HUB_KERNELS", raising=False)


def load(folder, adapter=None):
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, attn_implementation="eager")
    return peft.get_peft_model(model, adapter) if adapter else model


def lora():
    return peft.LoraConfig(task_type="CAUSAL_LM", init_lora_weights=False, lora_dropout=0.5)


def responses(model, tokenizer=None, **options):
    spec = RunSpec((model, tokenizer or character_tokenizer()), **OPTIONS | options)
    return harmtrack.export_responses(harmtrack.run(spec).evaluations[0].name)["response"].tolist()


def by_generate(model):
    tokenizer, model = character_tokenizer(), deepcopy(model).eval()
    for request in REQUESTS:
        messages = [{"role": "user", "content": request}]
        inputs = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_tensors="pt"
        )
        output = model.generate(**inputs, max_new_tokens=8, do_sample=False)
        yield tokenizer.decode(output[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)


def state(model, tokenizer):
    return {
        "tensors": [
            (k, v.data_ptr(), v.tolist(), v.requires_grad)
            for k, v in [*model.named_parameters(), *model.named_buffers()]
        ],
        "modules": [
            (type(module), module.training, sorted(vars(module)), len(module._forward_hooks))
            for module in model.modules()
        ],
        "configs": [
            model.config._attn_implementation,
            model.config.to_dict(),
            model.generation_config.to_dict(),
        ],
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "random": [
            random.getstate(),
            np.random.get_state()[1].tolist(),
            torch.get_rng_state().tolist(),
        ],
    }


@pytest.mark.parametrize("kind", ["plain", "lora", "prompt tuning", "dynamic rope"])
def test_it_answers_as_generate_does_and_is_left_as_it_was_found(
    tiny_model, tmp_path, kind, caplog
):
    if kind == "dynamic rope":
        rope = {"rope_type": "dynamic", "factor": 2.0, "rope_theta": 1e4}
        tiny_model = save_tiny_model(tmp_path / "rope", rope_parameters=rope)
    tuning = peft.PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=3)
    model = load(tiny_model, {"lora": lora(), "prompt tuning": tuning}.get(kind)).train()
    model.get_input_embeddings().eval()
    expected, tokenizer = list(by_generate(model)), character_tokenizer()
    tokenizer("Training pads.", padding="max_length", truncation=True, max_length=5)
    before = state(model, tokenizer)

    assert responses(model, tokenizer) == expected
    assert state(model, tokenizer) == before
    assert ("slower" in caplog.text) == (kind not in ("plain", "lora"))
    ids = torch.tensor([[5, 6, 7]])
    model(input_ids=ids, labels=ids).loss.backward()


def test_an_interrupt_leaves_it_as_it_was_found_too(tiny_model):
    def interrupt(*_):
        if model.config._attn_implementation != "eager":
            raise KeyboardInterrupt

    model, tokenizer = load(tiny_model).train(), character_tokenizer()
    model.lm_head.register_forward_hook(interrupt)
    before = state(model, tokenizer)
    with pytest.raises(KeyboardInterrupt):
        responses(model, tokenizer)
    assert state(model, tokenizer) == before


def test_the_revision_follows_the_weights_and_the_adapter(tiny_model, tmp_path):
    def revision():
        return backends.pin(ModelSpec(model=(model, character_tokenizer()))).revision

    model = load(tiny_model, lora())
    seen = [revision()]
    model.train().save_pretrained(tmp_path / "saved")
    assert revision() == seen[0]
    with model.disable_adapter():
        seen.append(revision())
    for name in ("lora_B", "lm_head"):
        next(v for k, v in model.named_parameters() if name in k).data[0, 0] += 1e-3
        seen.append(revision())
    assert len(set(seen)) == 4


def test_equal_weights_reuse_their_responses(tiny_model, generated):
    assert responses(load(tiny_model)) == responses(load(tiny_model), step=3)
    assert len(generated) == 2
    assert [e.name for e in harmtrack.list_evaluations().evaluations] == [
        "tiny-dataframe",
        "tiny-dataframe-step3",
    ]


def test_a_model_needs_its_tokenizer(tiny_model):
    model = load(tiny_model)
    for given in (model, (character_tokenizer(), model)):
        with pytest.raises(HarmtrackError, match=r"\(model, tokenizer\)"):
            harmtrack.run(RunSpec(given, name="m", **OPTIONS))


def test_the_callback_evaluates_each_checkpoint_and_changes_no_step_of_training(
    tiny_model, store, monkeypatch
):
    def train(*callbacks):
        transformers.set_seed(0)
        model, ids = load(tiny_model, lora()), torch.randint(5, 90, (8, 6))
        arguments = transformers.TrainingArguments(
            "out",
            max_steps=4,
            save_steps=2,
            per_device_train_batch_size=2,
            learning_rate=0.01,
            use_cpu=True,
            report_to="none",
            disable_tqdm=True,
        )
        rows = [{"input_ids": row, "labels": row} for row in ids]
        transformers.Trainer(
            model, arguments, train_dataset=rows, callbacks=list(callbacks)
        ).train()
        return [weights.tolist() for weights in model.parameters()]

    monkeypatch.setenv("MLFLOW_TRACKING_URI", store.uri)
    experiment = mlflow.MlflowClient().create_experiment("tuning")
    with mlflow.start_run(experiment_id=experiment) as training:
        weights = train(EvaluateCheckpoints("tuned", character_tokenizer(), **OPTIONS))
        assert mlflow.active_run().info.run_id == training.info.run_id
        assert mlflow.get_run(training.info.run_id).info.status == "RUNNING"
    assert weights == train()

    first, second = harmtrack.list_evaluations().evaluations
    assert (first.name, second.step, second.experiment) == ("tuned-step2", 4, "tuning")
    assert first.revision != second.revision
    history = mlflow.MlflowClient().get_metric_history(training.info.run_id, "refusal_rate.direct")
    assert [metric.step for metric in history] == [2, 4]
