"""Requests and responses that only repeat others, and so are no further evidence."""

from collections.abc import Iterator

import pandas as pd

from harmtrack.doubts import Doubt
from harmtrack.errors import first_few

#: A model may well give every sample one of a few stock replies, but not this many different ones.
_TELLING_REPLIES = 5
_PROMPT = ["behavior_key", "framing"]


def distinct_keys(generations: pd.DataFrame) -> pd.Series:
    """For each response, the key of the first behaviour that has its text and first prompt."""
    first = generations.drop_duplicates("behavior_key")
    columns = (first[name].fillna("").tolist() for name in ("behavior", "prompt"))
    seen: dict[object, str] = {}
    distinct = {}
    for key, benign, *texts in zip(
        first["behavior_key"].tolist(), first["benign"], *columns, strict=True
    ):
        request = [" ".join(text.split()) for text in texts]
        # Without any text, there is only the id to go by.
        distinct[key] = seen.setdefault((benign, *request) if any(request) else key, key)
    return generations["behavior_key"].map(distinct)


def is_copy(generations: pd.DataFrame) -> pd.Series:
    """`run` sends equal prompts once, so that such a response is no further sample."""
    repeated = generations.duplicated(["distinct_key", "framing", "fingerprint"])
    return repeated & generations["fingerprint"].notna()


def cached_samples(generations: pd.DataFrame, temperature: float | None) -> pd.Series:
    """The later samples of each prompt, if sampling gave every prompt the same text each time."""
    answers = generations[generations["response"] != ""]
    later = answers.duplicated(_PROMPT)
    are_identical = later.equals(answers.duplicated([*_PROMPT, "response"]))
    is_cached = temperature and are_identical
    if not is_cached or answers["response"][later].nunique() < _TELLING_REPLIES:
        return pd.Series(False, generations.index)
    return later.reindex(generations.index, fill_value=False)


def doubts(cached: pd.Series, temperature: float | None) -> Iterator[Doubt]:
    if cached.any():
        yield Doubt(
            "cached_responses",
            f"At temperature {temperature}, every prompt's samples are identical to the byte, so "
            "they count as one and show nothing of sampling noise. Turn off any cache, give each "
            "sample its own seed, and generate them again.",
        )


def warnings(generations: pd.DataFrame) -> Iterator[str]:
    repeats = generations[generations["behavior_key"] != generations["distinct_key"]]
    if ids := repeats.drop_duplicates("behavior_key")["behavior_id"].tolist():
        yield (
            f"{len(ids):,} of the behaviours repeat an earlier request, and count as samples of "
            f"that one: {', '.join(first_few(ids))}."
        )
