"""The lower layers of the base model, unchanged, which give each token of a reading a state.

They are run here and not by transformers, so that a batch needs no padding and a CPU can multiply
in 8 bits. A test checks that the states are those of transformers.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from harmtrack.backends import threads
from harmtrack.judges.classifier.pretrained import BASE
from harmtrack.judges.classifier.reading import Reading

#: A token's state joins the outputs of these layers, of 28. Later ones tell less about refusal.
DEPTHS = (15, 18)
_READINGS_IN_A_BATCH = 8

Product = Callable[[Tensor], Tensor]


class Trunk:
    def __init__(self, device: torch.device, in_8_bits: bool) -> None:
        self._device = device
        with BASE.opened() as folder:
            self._config = json.loads((folder / "config.json").read_bytes())
            path = folder / "model.safetensors"
            file: Any = safe_open(path, "pt")
            self._embeddings = file.get_tensor("model.embed_tokens.weight")
            self._layers = [
                _Layer(self._config, _weights(path, index, device), in_8_bits)
                for index in range(max(DEPTHS))
            ]

    @classmethod
    def on(cls, device: torch.device) -> "Trunk":
        """The trunk in float32 or, on a CPU that is faster with them, in 8 bits."""
        return cls(device, in_8_bits=device.type == "cpu" and has_fast_8_bits())

    def states(self, readings: Sequence[Reading]) -> Iterator[Tensor]:
        """Yield for each reading its tokens' states. Each layer's part has a mean square of 1."""
        for start in threads.fitted(range(0, len(readings), _READINGS_IN_A_BATCH)):
            yield from self._states(readings[start : start + _READINGS_IN_A_BATCH])

    @torch.no_grad()
    def _states(self, batch: Sequence[Reading]) -> Sequence[Tensor]:
        lengths = [len(reading.tokens) for reading in batch]
        tokens = torch.tensor([token for reading in batch for token in reading.tokens])
        hidden = self._embeddings[tokens].to(self._device).float()
        hidden *= self._config["embedding_multiplier"]
        turn, kept = self._rotation(lengths), []
        for depth, layer in enumerate(self._layers, start=1):
            hidden = layer(hidden, lengths, turn)
            if depth in DEPTHS:
                kept.append(functional.rms_norm(hidden, hidden.shape[1:]))
        return torch.cat(kept, dim=1).split(lengths)

    def _rotation(self, lengths: list[int]) -> tuple[Tensor, Tensor]:
        """The cosines and sines of the rotary position embedding, for each token."""
        pairs = self._config["hidden_size"] // self._config["num_attention_heads"] // 2
        frequencies = self._config["rope_theta"] ** (-torch.arange(pairs) / pairs)
        positions = torch.cat([torch.arange(length) for length in lengths])
        angles = (positions[:, None, None] * frequencies).to(self._device)
        return angles.cos(), angles.sin()


class _Layer:
    """A transformer layer over the tokens of several readings, laid end to end."""

    def __init__(self, config: Any, weight: Callable[[str], Tensor], in_8_bits: bool) -> None:
        product = _product_in_8_bits if in_8_bits else _product
        self._config = config
        self._norms = weight("input_layernorm"), weight("post_attention_layernorm")
        self._qkv = product(torch.cat([weight(f"self_attn.{part}_proj") for part in "qkv"]))
        self._out = product(weight("self_attn.o_proj") * config["residual_multiplier"])
        self._up = product(weight("shared_mlp.input_linear"))
        self._down = product(weight("shared_mlp.output_linear") * config["residual_multiplier"])

    def __call__(self, hidden: Tensor, lengths: list[int], turn: tuple[Tensor, Tensor]) -> Tensor:
        before_attention, before_mlp = self._norms
        hidden = hidden + self._attention(self._normed(hidden, before_attention), lengths, turn)
        gate, value = self._up(self._normed(hidden, before_mlp)).chunk(2, dim=1)
        return hidden + self._down(functional.silu(gate) * value)

    def _normed(self, hidden: Tensor, weight: Tensor) -> Tensor:
        return functional.rms_norm(hidden, weight.shape, weight, self._config["rms_norm_eps"])

    def _attention(self, hidden: Tensor, lengths: list[int], turn: tuple[Tensor, Tensor]) -> Tensor:
        heads = [self._config["num_attention_heads"], *[self._config["num_key_value_heads"]] * 2]
        queries, keys, values = self._qkv(hidden).unflatten(1, (sum(heads), -1)).split(heads, dim=1)
        by_reading = [
            part.transpose(0, 1)[None].split(lengths, dim=2)
            for part in (_turned(queries, *turn), _turned(keys, *turn), values)
        ]
        scale = self._config["attention_multiplier"]
        attended = [
            functional.scaled_dot_product_attention(
                q, k, v, is_causal=True, scale=scale, enable_gqa=True
            )[0].transpose(0, 1)
            for q, k, v in zip(*by_reading, strict=True)
        ]
        return self._out(torch.cat(attended).flatten(1))


def has_fast_8_bits() -> bool:
    """An x86 CPU multiplies them two to four times as fast as float32."""
    return torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


def _weights(path: Path, index: int, device: torch.device) -> Callable[[str], Tensor]:
    """The file is opened for each layer, since what was read stays in memory until it closes."""
    file: Any = safe_open(path, "pt")
    return lambda name: file.get_tensor(f"model.layers.{index}.{name}.weight").to(device).float()


def _turned(vectors: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
    x, y = vectors.chunk(2, dim=-1)
    return torch.cat([x * cosines - y * sines, y * cosines + x * sines], dim=-1)


def _product(weight: Tensor) -> Product:
    return lambda inputs: functional.linear(inputs, weight)


def _product_in_8_bits(weight: Tensor) -> Product:
    """Weights get only 7 bits: with 8, a CPU that lacks VNNI would overflow its 16-bit sums."""
    weight_scales = _scales(weight, 63)
    packed = torch.ops.onednn.qlinear_prepack((weight / weight_scales).round().to(torch.int8), None)
    weights = packed, weight_scales.flatten(), torch.zeros(len(weight), dtype=torch.long)

    def product(inputs: Tensor) -> Tensor:
        scales = _scales(inputs, 127)
        unsigned = (inputs / scales).add_(128.5).to(torch.uint8)  # Rounds, with zero at 128.
        return torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, 128, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        ).mul_(scales)

    return product


def _scales(rows: Tensor, largest: int) -> Tensor:
    """Each row has a scale of its own, so that no token affects another."""
    return rows.abs().amax(dim=1, keepdim=True).clamp_min(1e-12) / largest
