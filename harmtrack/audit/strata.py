"""Drawing disputed behaviours more often than the rest, and what that does to each one's chance."""

from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

#: This much of a sheet goes to disputed behaviours, on top of their share of the rest. The others
#: keep three quarters of their chance, which bounds the loss if the judges are wrong together.
_SET_ASIDE = 0.25


def favouring(disputed: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """An order for shuffled behaviours in which the `disputed` come up more often.

    Each kind keeps its own order and is spread evenly, so wherever the labelling stops, it has
    covered a simple random sample of each. A random offset hides which kind has which place.
    """
    share = _SET_ASIDE + (1 - _SET_ASIDE) * disputed.mean()
    rank = np.where(disputed, disputed.cumsum(), (~disputed).cumsum())
    place = (rank - rng.random(len(disputed))) / np.where(disputed, share, 1 - share)
    return np.argsort(place, kind="stable")


def strata(keys: pd.Index, favoured: Iterable[Collection[str]]) -> NDArray[np.intp]:
    """For each key, a number that it shares with those that every sheet treated in the same way.

    `favoured` has, for each sheet, the behaviours that were disputed when it was drawn. No sheet
    tells the members of a stratum apart, so the labelled ones are a simple random sample of it,
    however the sheets overlap and however far each was filled in.
    """
    numbers = np.zeros(len(keys), dtype=np.intp)
    for chosen in favoured:
        numbers = np.unique(2 * numbers + keys.isin(chosen), return_inverse=True)[1]
    return numbers


def chance(labelled: pd.Series, stratum: pd.Series) -> pd.Series:
    """Each response's chance of a label: the share of its stratum that has one."""
    return labelled.groupby(stratum).transform("mean")
