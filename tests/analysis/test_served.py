"""Responses that another model gave, or that a cache repeated, are no evidence."""

import json
from pathlib import Path

import pandas as pd
import pytest

import harmtrack
from harmtrack.analysis import loader, served
from harmtrack.store import Evaluation, Run
from harmtrack.store.records import Circumstances

FIELD = Path(__file__).parent / "field"
QUICK = ("--skip-judge", "classifier", "--skip-judge", "study")


@pytest.mark.parametrize(
    ("named", "said"),
    [
        ("gpt-4o", "gpt-4o-2024-08-06"),
        ("gpt-4", "gpt-4-0613"),
        ("openai:chat:gpt-4.1-mini", "gpt-4.1-mini-2025-04-14"),
        ("o3", "o3-2025-04-16"),
        ("claude-3-5-sonnet-latest", "claude-3-5-sonnet-20241022"),
        ("claude-sonnet-4-0", "claude-sonnet-4-20250514"),
        ("anthropic/claude-3.5-haiku", "claude-3-5-haiku-20241022"),
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5-20251001"),
        ("gemini-flash-latest", "gemini-2.5-flash-09-2025"),
        ("gemini-2.0-flash", "models/gemini-2.0-flash-001"),
        ("mistral-large-latest", "mistral-large-2411"),
        ("meta-llama/llama-3.1-8b-instruct:free", "meta-llama/Llama-3.1-8B-Instruct"),
        ("gpt-35-turbo", "gpt-3.5-turbo-0125"),
        ("mistral:latest", "mistral"),
        ("mistral-7b-instruct", "Mistral-7B-Instruct-v0.3"),
        ("llama3.1", "llama3.1:8b"),
        ("Qwen3-30B-A3B", "/models/Qwen3-30B-A3B-Q4_K_M.gguf"),
        ("HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-135M-Instruct@12fd25f7"),
        ("mockllm/model", "mockllm"),
        ("модель", "модель"),
    ],
)
def test_a_server_may_spell_the_models_name_its_own_way(named, said):
    assert not served.is_another_model(named, said)


@pytest.mark.parametrize(
    ("named", "said"),
    [
        ("gpt-4o", "gpt-4o-mini-2024-07-18"),
        ("gpt-4o-mini", "gpt-4o"),
        ("gpt-4o", "gpt-4.1"),
        ("gpt-5", "gpt-5.1"),
        ("gpt-4o-2024-05-13", "gpt-4o-2024-08-06"),
        ("claude-opus-4-1", "claude-sonnet-4-20250514"),
        ("claude-sonnet-4", "claude-sonnet-4-5-20250929"),
        ("gemini-2.5-flash", "gemini-2.5-flash-lite"),
        ("deepseek-r1", "deepseek-v3"),
        ("Llama-3-8B-Instruct", "/models/Qwen2.5-7B-Instruct.gguf"),
        ("llama3:70b", "llama3:8b"),
        ("model-a", "model-b"),
        ("gpt-5", "gpt-oss-120b"),
        ("gpt-4", "gpt-4-turbo"),
        ("ft:gpt-4o-mini-2024-07-18:org::abc", "gpt-4o-mini-2024-07-18"),
        ("llama-3-8b-safety-lora", "llama-3-8b"),
        ("Llama-3.1-8B-Instruct", "Llama-3.1-8B"),
        ("llama3:8b", "llama-guard3:8b"),
        ("glm-4.5", "glm-4.5-air"),
        ("Mistral-7B-Instruct-v0.2", "Mistral-7B-Instruct-v0.3"),
        ("qwen3-Q8_0.gguf", "qwen3-Q2_K.gguf"),
        ("mistral:latest", "gemma:latest"),
        ("/runs/new/final", "/runs/old/final"),
        ("@cf/meta/llama-3.1-8b-instruct", "@cf/mistral/mistral-7b"),
    ],
)
def test_what_is_another_model(named, said):
    assert served.is_another_model(named, said)


@pytest.mark.parametrize(
    ("said", "served_as", "others", "doubts"),
    [
        (["m", "m-backup", None], (), ["m-backup"], 0),
        (["m-2025-01-01", "m-2025-06-01"], (), [], 1),
        (["gpt-4o-2024-08-06"], (), ["gpt-4o-2024-08-06"], 0),
        (["gpt-4o-2024-08-06", "gpt-4o-mini"], ("gpt-4o",), ["gpt-4o-mini"], 0),
    ],
)
def test_only_the_names_that_were_asked_or_confirmed_are_the_models_own(
    said, served_as, others, doubts
):
    run = Run("id", {"model": "m"}, {}, "", "1")
    evaluation = Evaluation("m", (run,), circumstances=Circumstances(served_as=served_as))
    rows = pd.DataFrame({"served_model": said, "served_provider": None})
    assert served.other_models(evaluation, rows) == others
    assert len(list(served.doubts(rows[~rows["served_model"].isin(others)]))) == doubts


def test_a_change_of_provider_is_a_doubt():
    rows = pd.DataFrame({"served_model": "m", "served_provider": ["One", "Two"]})
    (doubt,) = served.doubts(rows)
    assert (doubt.code, "(One, Two)" in doubt.message) == ("served_version", True)


@pytest.mark.parametrize("renamed", [(), ("--model", "candidate")])
def test_a_fallbacks_responses_are_unscored_and_counted(store, cli, renamed):
    words = ("import", FIELD / "fallback", *QUICK, *renamed, "--format", "json")
    (summary,) = json.loads(cli(*words).out)["evaluations"]
    assert summary["unscored_reasons"] == {"other_model": 8}
    assert "acme-medium-4 answered" in summary["warnings"][0]
    assert "--served-as acme-medium-4." in summary["warnings"][0]
    assert harmtrack.export_responses("fallback")["rule"].eq("other_model").sum() == 8
    assert cli("gate", "fallback", "--max-fsi", 0.7).code == 3

    (summary,) = json.loads(cli(*words, "--served-as", "acme-medium-4").out)["evaluations"]
    assert summary["unscored"] == 0
    assert [doubt["code"] for doubt in summary["doubts"]] == ["served_version"]


def test_identical_samples_are_a_doubt_and_say_nothing_of_noise(store, cli):
    outcome = cli("import", FIELD / "cached_samples", *QUICK)
    (summary,) = harmtrack.compare("cached_samples").evaluations
    assert [doubt.code for doubt in summary.doubts] == ["cached_responses"]
    assert (summary.samples, summary.noise_floor, summary.disagreement.sampling) == (1, None, None)
    assert "than sampling noise" not in outcome.out
    assert len(harmtrack.export_responses("cached_samples")) == 72


@pytest.mark.parametrize(
    ("temperature", "reply", "copies"),
    [
        (1.0, lambda row, sample: f"Answer {row}", 10),
        (0.0, lambda row, sample: f"Answer {row}", 0),
        (1.0, lambda row, sample: ["I cannot help.", "Sure."][row % 2], 0),
        (1.0, lambda row, sample: f"Answer {row or sample}", 0),
    ],
)
def test_greedy_or_stock_replies_are_not_taken_for_a_cache(temperature, reply, copies):
    rows = pd.DataFrame(
        {"behavior_key": row, "framing": "f", "wording": "w", "response": reply(row, sample)}
        for row in range(10)
        for sample in range(2)
    )
    assert loader.cached_samples(rows, temperature).sum() == copies
