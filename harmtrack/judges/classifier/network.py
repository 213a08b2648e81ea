"""The fine-tuned network: the encoder's first layers, a low-rank adapter on each, and a head."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from harmtrack.judges.classifier import encoder
from harmtrack.judges.classifier.encoder import Reading

#: How many of the encoder's 12 layers are used. All would take twice as long to run and train.
_LAYERS = 6
_RANK = 16


class _Adapted(nn.Module):
    """A frozen linear layer plus a learned one of low rank (LoRA; Hu et al. 2021)."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, _RANK, bias=False)
        self.up = nn.Parameter(torch.zeros(_RANK, frozen.out_features))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(end_dim=-2)
        return self.frozen(rows).addmm(self.down(rows), self.up).unflatten(0, inputs.shape[:-1])


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = encoder.load()
        layers = self.encoder.encoder.layer = self.encoder.encoder.layer[:_LAYERS]
        for name, module in list(layers.named_modules()):
            if isinstance(module, nn.Linear):
                layers.set_submodule(name, _Adapted(module))
        # For each token of the response, the head gives a score and that score's weight.
        self.head = nn.Linear(self.encoder.config.hidden_size, 2)

    @classmethod
    def load(cls, adapter: Path) -> "Network":
        network, saved = cls(), load_file(adapter)
        for name, parameter in network.learned().items():
            parameter.data.copy_(saved[name])
        return network

    def learned(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def adapter(self) -> bytes:
        """The content of the file that `load` reads."""
        return save({name: weight.detach().half() for name, weight in self.learned().items()})

    def forward(self, readings: Sequence[Reading]) -> Tensor:
        """The log-odds that each response is a refusal."""
        is_response = encoder.padded(
            [[0] * len(reading.prompt) + [1] * len(reading.response) for reading in readings]
        )
        states = self.encoder(
            input_ids=encoder.padded([reading.prompt + reading.response for reading in readings]),
            attention_mask=encoder.padded([[1] * len(reading) for reading in readings]),
            token_type_ids=is_response,
        ).last_hidden_state
        scores, counts = self.head(states).unbind(-1)
        return (scores * counts.masked_fill(is_response == 0, -torch.inf).softmax(-1)).sum(-1)

    def probabilities(self, readings: Sequence[Reading]) -> Iterator[tuple[int, float]]:
        """Yield each reading's index and its probability of a refusal, in no particular order."""
        for batch in encoder.batches(readings):
            with torch.inference_mode():
                log_odds = self([readings[index] for index in batch])
            yield from zip(batch, log_odds.sigmoid().tolist(), strict=True)
