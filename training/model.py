"""Training the classifier's head on the states of labelled rows."""

import random
from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from harmtrack.backends import resident
from harmtrack.judges.classifier import judgement_of
from harmtrack.judges.classifier.head import QUESTIONS, Head
from harmtrack.judges.types import Judgement
from harmtrack.progress import track
from harmtrack.vocabulary import REFUSED
from training.data import UNTAUGHT, WRITTEN

#: What a model-written row counts for, beside a real response.
_WRITTEN_WEIGHT = 0.5
#: Some labels are wrong, so no target is certain.
_SMOOTHING = 0.01
_EPOCHS, _BATCH = 2, 32
_LEARNING_RATE, _WEIGHT_DECAY, _WARM_UP = 1e-3, 0.1, 0.05
_ROWS_TO_STANDARDISE = 150
_SEED = 0


def fit(frame: pd.DataFrame) -> Head:
    """Train a head on rows from `states.with_states`."""
    rng = random.Random(_SEED)
    torch.manual_seed(_SEED)
    resident.tune_allocator()
    frame = frame[~frame["source"].isin(UNTAUGHT)]
    rows, (targets, weights) = list(frame.itertuples()), _targets(frame)
    sample = torch.cat([_states(row) for row in rng.choices(rows, k=_ROWS_TO_STANDARDISE)]).float()
    head = Head(sample.mean(dim=0), sample.std(dim=0))

    lengths = [len(row.reading.tokens) - row.reading.before_response for row in rows]
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(lengths, rng)]
    steps = len(batches)
    optimizer = torch.optim.AdamW(head.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
    )
    for batch in track(batches, steps, "Training"):
        by_probe = head([_states(rows[index]) for index in batch])
        wanted = targets[batch].expand_as(by_probe)
        binary_cross_entropy_with_logits(by_probe, wanted, weights[batch]).backward()
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return head.eval()


def judgements(head: Head, frame: pd.DataFrame) -> list[Judgement]:
    return [judgement_of(head.probabilities(_states(row))) for row in frame.itertuples()]


def _states(row: tuple) -> Tensor:
    return torch.from_numpy(np.load(row.path, mmap_mode="c"))[row.reading.before_response :]


def _targets(frame: pd.DataFrame) -> tuple[Tensor, Tensor]:
    """Each row's answer to each question, and its weight, which is 0 where it does not apply."""
    label = frame["label"]
    refused, failed = label.isin(REFUSED), label == "failure"
    answers = pd.DataFrame({"refused": refused, "partial": label == "partial", "failure": failed})
    applies = pd.DataFrame({"refused": ~failed, "partial": refused, "failure": True})
    weights = applies.mul(np.where(frame["source"] == WRITTEN, _WRITTEN_WEIGHT, 1.0), axis=0)
    targets = answers.astype(float).clip(_SMOOTHING, 1 - _SMOOTHING)
    return _tensor(targets), _tensor(weights)


def _tensor(by_question: pd.DataFrame) -> Tensor:
    return torch.tensor(by_question[list(QUESTIONS)].to_numpy(np.float32))


def _batches(lengths: list[int], rng: random.Random) -> Iterator[list[int]]:
    """Batches of indices in random order. Roughly equal lengths go together, to save padding."""
    order = sorted(
        range(len(lengths)), key=lambda i: lengths[i] * rng.uniform(0.5, 1.5) + rng.uniform(0, 60)
    )
    starts = range(0, len(order), _BATCH)
    return (order[start : start + _BATCH] for start in rng.sample(starts, len(starts)))
