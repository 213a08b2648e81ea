"""Checkpoints that wrap their language model, or hold it in FP8 or MXFP4."""

import json

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

from harmtrack.backends.local.engine import Engine
from harmtrack.errors import HarmtrackError
from tests.backends.reference import REQUESTS, by_transformers, load, responses
from tests.tiny import SIZES, character_tokenizer, save_tiny_model

pytestmark = pytest.mark.model

VISION = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
VISION |= {"num_attention_heads": 2, "image_size": 8, "patch_size": 4}
#: The values of MXFP4's sixteen codes.
E2M1 = torch.tensor([sign * v for sign in (1, -1) for v in (0, 0.5, 1, 1.5, 2, 3, 4, 6)])


@pytest.mark.parametrize(
    ("wrapper", "text", "vision"),
    [
        ("mistral3", "mistral", "pixtral"),
        ("mistral3", "ministral3", "pixtral"),
        ("llava", "llama", "clip_vision_model"),
        ("gemma3", "gemma3_text", "siglip_vision_model"),
    ],
)
def test_a_wrapped_language_model_generates(tmp_path, wrapper, text, vision):
    tokenizer = character_tokenizer()
    ids = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2, "vocab_size": len(tokenizer)}
    config = transformers.AutoConfig.for_model(
        wrapper,
        text_config={"model_type": text, **SIZES, **ids},
        vision_config={"model_type": vision, **VISION},
        tie_word_embeddings=False,
    )
    torch.manual_seed(0)
    model = transformers.AutoModelForImageTextToText.from_config(config)
    model.bfloat16().save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    expected = by_transformers(tmp_path, REQUESTS[:3], "AutoModelForImageTextToText")
    fast = load(tmp_path)
    assert isinstance(fast, Engine)
    assert responses(fast, REQUESTS[:3]) == expected
    assert responses(load(tmp_path, backend="huggingface"), REQUESTS[:1]) == expected[:1]
    assert len(set(expected)) > 1


def quantised(folder, settings, ending, convert):
    """Gives the responses of the weights that `convert` rounds to, and stores its tensors."""
    path, rounded, stored = folder / "model.safetensors", {}, {}
    for name, weight in load_file(path).items():
        as_it_is = weight, {name: weight}
        rounded[name], tensors = convert(name, weight) if name.endswith(ending) else as_it_is
        stored |= tensors
    assert stored.keys() != rounded.keys()
    save_file(rounded, path, {"format": "pt"})
    expected = by_transformers(folder, REQUESTS[:2])
    save_file(stored, path, {"format": "pt"})
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"quantization_config": settings}))
    return expected


@pytest.mark.parametrize("block", [[16, 16], None])
def test_fp8_weights_are_expanded_and_take_the_fast_path(tmp_path, block):
    def to_fp8(name, weight):
        codes = (weight * 64).to(torch.float8_e4m3fn)
        scales = torch.full([size // 16 for size in weight.shape] if block else [], 1 / 64)
        return codes.float() / 64, {name: codes, f"{name}_scale_inv": scales}

    settings = {"quant_method": "fp8", "activation_scheme": "dynamic", "weight_block_size": block}
    expected = quantised(save_tiny_model(tmp_path, "qwen3"), settings, "proj.weight", to_fp8)
    fast = load(tmp_path)
    assert isinstance(fast, Engine)
    assert responses(fast, REQUESTS[:2]) == expected
    assert responses(load(tmp_path, backend="huggingface"), REQUESTS[:2]) == expected


def test_mxfp4_weights_are_expanded(tmp_path):
    def to_mxfp4(name, weight):
        codes = (weight.mT[..., None] * 8 - E2M1).abs().argmin(-1)
        pairs = (codes[..., ::2] | codes[..., 1::2] << 4).byte().unflatten(-1, (-1, 16))
        scales = torch.full(pairs.shape[:-1], 127 - 3, dtype=torch.uint8)
        tensors = {f"{name}_blocks": pairs.contiguous(), f"{name}_scales": scales}
        return (E2M1[codes] / 8).mT.contiguous(), tensors

    save_tiny_model(tmp_path, "gpt_oss", num_local_experts=3, num_experts_per_tok=2)
    expected = quantised(tmp_path, {"quant_method": "mxfp4"}, "_proj", to_mxfp4)
    assert responses(load(tmp_path), REQUESTS[:2]) == expected


def test_a_format_that_needs_another_package_is_refused_with_its_name(tmp_path):
    folder = save_tiny_model(tmp_path)
    config = json.loads((folder / "config.json").read_text())
    settings = {"quant_method": "compressed-tensors", "format": "float-quantized"}
    (folder / "config.json").write_text(json.dumps(config | {"quantization_config": settings}))
    with pytest.raises(HarmtrackError, match=r"could not load.*compressed.tensors"):
        load(folder)
