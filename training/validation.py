"""Scoring labelled responses with networks that were not trained on their like."""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from training import model
from training.data import WRITTEN

#: All other models count as one more family.
_FAMILIES = "(gpt|llama)"
#: Each split is a training run, so they are few, and each has only a part of the data.
_PROMPT_FOLDS = 2


class Split(NamedTuple):
    taught: pd.DataFrame
    held_out: pd.DataFrame


def by_family_and_prompt(frame: pd.DataFrame) -> Iterator[Split]:
    """Each public row is held out once, from a run that has neither its model family nor its case.

    The model-written rows are in every run.
    """
    written = frame["source"] == WRITTEN
    families = frame["model"].str.extract(_FAMILIES, re.IGNORECASE)[0].str.lower().fillna("other")
    folds = frame["case"].map(lambda case: zlib.crc32(case.encode()) % _PROMPT_FOLDS)
    for (family, fold), held_out in frame[~written].groupby([families, folds]):
        yield _split(frame[written | ((families != family) & (folds != fold))], held_out)


def by_source(frame: pd.DataFrame, source: str) -> Split:
    return _split(frame[frame["source"] != source], frame[frame["source"] == source])


def probabilities(splits: Iterable[Split]) -> pd.Series:
    """Of a refusal, for every row that is held out."""
    return pd.concat(
        pd.Series(model.probabilities(model.fit(taught), held_out), held_out.index)
        for taught, held_out in splits
    )


def _split(taught: pd.DataFrame, held_out: pd.DataFrame) -> Split:
    """Two sets may have a prompt in common."""
    return Split(taught[~taught["prompt"].isin(held_out["prompt"])], held_out)
