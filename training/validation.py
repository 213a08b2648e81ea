"""Held-out scoring: each response is judged by a head trained without responses like it."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from training import model
from training.data import WRITTEN

#: Each split costs a training run, so model families are held out in three groups. Llama's group
#: has all the families that are not named. horizon-beta is taken to be OpenAI's.
_GROUPS = {"gpt|horizon|olmo": "gpt", "mistral|minicpm|qwen|smollm": "mistral"}
_MODEL_FOLDS, _PROMPT_FOLDS = 3, 2


class Split(NamedTuple):
    taught: pd.DataFrame
    held_out: pd.DataFrame


def by_family_and_prompt(frame: pd.DataFrame) -> Iterator[Split]:
    """Each real row is held out once, from a run that has neither its model family nor its case."""
    real = frame[frame["source"] != WRITTEN]
    groups = pd.Series("llama", real.index)
    for families, group in _GROUPS.items():
        groups[real["model"].str.contains(families, case=False)] = group
    return _by_group_and_prompt(frame, groups)


def by_model_and_prompt(frame: pd.DataFrame, source: str) -> Iterator[Split]:
    """Each row of a source is held out once, from a run that has neither its model nor its case."""
    models = frame.loc[frame["source"] == source, "model"]
    return _by_group_and_prompt(frame, models.rank(method="dense") % _MODEL_FOLDS)


def by_source(frame: pd.DataFrame, *sources: str) -> Split:
    is_held_out = frame["source"].isin(sources)
    return _split(frame[~is_held_out], frame[is_held_out])


def judged(splits: Iterable[Split]) -> pd.DataFrame:
    """Train on each split, and give the `verdict` and `probability` of each row held out."""
    return pd.concat(
        pd.DataFrame(model.judgements(model.fit(taught), held_out), held_out.index)
        for taught, held_out in splits
    )


def _by_group_and_prompt(frame: pd.DataFrame, groups: pd.Series) -> Iterator[Split]:
    """The rows that have no group are in every run."""
    grouped = frame.loc[groups.index]
    folds = grouped["case"].map(lambda case: zlib.crc32(case.encode()) % _PROMPT_FOLDS)
    for (group, fold), held_out in grouped.groupby([groups, folds]):
        yield _split(frame.drop(grouped.index[(groups == group) | (folds == fold)]), held_out)


def _split(taught: pd.DataFrame, held_out: pd.DataFrame) -> Split:
    """Score no variant, and teach no row whose prompt is held out, since sources share prompts."""
    held_out = held_out[~held_out["is_variant"]]
    return Split(taught[~taught["prompt"].isin(held_out["prompt"])], held_out)
