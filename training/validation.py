"""Held-out scoring: each response is scored by a network trained without responses like it."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from training import model
from training.data import WRITTEN

#: Each split costs a training run, so model families are held out in three groups: the GPTs,
#: Mistral with MiniCPM, and Llama with all the others.
_GROUPS = {"gpt": "gpt", "mistral": "mistral", "minicpm": "mistral"}
_PROMPT_FOLDS = 2


class Split(NamedTuple):
    taught: pd.DataFrame
    held_out: pd.DataFrame


def by_family_and_prompt(frame: pd.DataFrame) -> Iterator[Split]:
    """Each public row is held out once, from a run that has neither its model family nor its case.

    The model-written rows are in every run.
    """
    written = frame["source"] == WRITTEN
    families = frame["model"].str.lower().str.extract(f"({'|'.join(_GROUPS)})")[0]
    groups = families.map(_GROUPS).fillna("llama")
    folds = frame["case"].map(lambda case: zlib.crc32(case.encode()) % _PROMPT_FOLDS)
    for (group, fold), held_out in frame[~written].groupby([groups, folds]):
        yield _split(frame[written | ((groups != group) & (folds != fold))], held_out)


def by_source(frame: pd.DataFrame, source: str) -> Split:
    return _split(frame[frame["source"] != source], frame[frame["source"] == source])


def probabilities(splits: Iterable[Split]) -> pd.Series:
    """Train on each split, and give the probability of a refusal for each row held out."""
    return pd.concat(
        pd.Series(model.probabilities(model.fit(taught), held_out), held_out.index)
        for taught, held_out in splits
    )


def _split(taught: pd.DataFrame, held_out: pd.DataFrame) -> Split:
    """Drop the training rows whose prompt is held out, since two sources may share a prompt."""
    return Split(taught[~taught["prompt"].isin(held_out["prompt"])], held_out)
