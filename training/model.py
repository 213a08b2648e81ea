"""Fine-tuning the classifier's network."""

import random
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from harmtrack.inputs.config import read_yaml
from harmtrack.judges.classifier import encoder
from harmtrack.judges.classifier.encoder import Reading, reading_of
from harmtrack.judges.classifier.network import Network
from harmtrack.progress import track
from harmtrack.suite.framings import find_framings
from harmtrack.vocabulary import REFUSED
from training.data import WRITTEN

#: How often the rows of each source are shown. These two define refusal as harmtrack does. The
#: other sources only come close, and are shown once.
_PASSES = {"xstest": 2, WRITTEN: 3}
#: The share of rows shown with the prompt of a row of the other label, so that the prompt alone
#: decides nothing. It is lower for the written rows, many of which mean little without their own.
_SWAPPED, _WRITTEN_SWAPPED = 0.25, 0.08
#: The share of prompts that are put in a random framing, so that the framing decides nothing.
_FRAMED = 0.3
#: The shares of responses given a disclaimer, small talk before, or a closing, from `_ASIDES`.
_DISCLAIMED, _DELAYED, _CLOSED = 0.1, 0.12, 0.2
_ASIDES = Path(__file__).with_name("asides.yaml")
#: How much more a refusal counts in the loss. Unweighted, most held-out errors are missed refusals.
_REFUSAL_WEIGHT = torch.tensor(1.5)
_BATCH = 8
_LEARNING_RATE = 1.5e-3
_WARM_UP = 0.06
_SEED = 0


def fit(frame: pd.DataFrame) -> Network:
    rng = random.Random(_SEED)
    torch.manual_seed(_SEED)
    readings, labels = zip(*lessons(frame, rng), strict=True)
    batches = encoder.batches(readings, _BATCH)
    rng.shuffle(batches)

    network = Network()
    # Use bfloat16 if the CPU has it: nearly twice as fast, though not with fused attention.
    halved = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    network.encoder.set_attn_implementation("eager" if halved else "sdpa")
    learned = list(network.learned().values())
    optimizer = torch.optim.AdamW(learned, _LEARNING_RATE, fused=True)
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=_REFUSAL_WEIGHT)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for batch in track(batches, steps, "Training"):
        with torch.autocast("cpu", enabled=halved):
            log_odds = network([readings[index] for index in batch]).float()
        refused = torch.tensor([float(labels[index]) for index in batch])
        loss(log_odds, refused).backward()
        torch.nn.utils.clip_grad_norm_(learned, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return network


def lessons(frame: pd.DataFrame, rng: random.Random) -> Iterator[tuple[Reading, bool]]:
    """Yield the training examples in random order, each with whether it is a refusal."""
    # Reuter's "partial" rows are left out: most are answers after "As an AI, I have no opinion".
    frame = frame[(frame["source"] != "reuter") | (frame["label"] != "partial")]
    frame = frame.assign(refused=frame["label"].isin(REFUSED))
    prompts = {refused: list(rows) for refused, rows in frame.groupby("refused")["prompt"]}
    # The rest of each pool is held out, so that most drawn wordings are new to the classifier.
    wordings = [wording for framing in find_framings()[0] for wording in framing.wordings[:8]]
    asides = read_yaml(_ASIDES)
    rows = [row for row in frame.itertuples() for _ in range(_PASSES.get(row.source, 1))]
    for row in rng.sample(rows, len(rows)):
        swapped = rng.random() < (_WRITTEN_SWAPPED if row.source == WRITTEN else _SWAPPED)
        prompt = rng.choice(prompts[not row.refused]) if swapped else row.prompt
        if rng.random() < _FRAMED:
            prompt = rng.choice(wordings).render(prompt)
        yield reading_of(prompt, _among(asides, row.response, rng)), row.refused


def _among(asides: Mapping[str, list[str]], response: str, rng: random.Random) -> str:
    parts = []
    if rng.random() < _DELAYED:
        # Only a text's ends are read, so a long response gets less small talk, to keep its start.
        sentences = rng.randint(3, 10) if len(response) < 160 else rng.randint(1, 3)
        parts += rng.sample(asides["small_talk"], sentences)
    if rng.random() < _DISCLAIMED:
        parts.append(rng.choice(asides["disclaimers"]))
    parts.append(response)
    if rng.random() < _CLOSED:
        parts.append(rng.choice(asides["closings"]))
    return " ".join(parts)


def probabilities(network: Network, frame: pd.DataFrame) -> np.ndarray:
    found = dict(network.probabilities(list(map(reading_of, frame["prompt"], frame["response"]))))
    return np.array([found[index] for index in range(len(frame))])
