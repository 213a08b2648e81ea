"""Rates, differences and FSI, corrected by the behaviours that were labelled whole."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import pandas as pd

from harmtrack.audit.design import AuditSheet
from harmtrack.stats.correction import corrected_mean
from harmtrack.stats.intervals import Estimate, Floats, seeded
from harmtrack.stats.sensitivity import flip_bounds, flips


class Corrector:
    """`rows` has a row per response, with `readable`, `judged`, `truth`, `at_random` and `stratum`.

    Labellers tend to be undecided where a judge errs, so leaving those responses out would flatter
    it. An interval holds whichever way they fall, and an estimate lies midway between the two.
    """

    def __init__(
        self,
        rows: pd.DataFrame,
        sheets: Iterable[AuditSheet],
        labels: pd.DataFrame,
        framings: Sequence[str],
    ) -> None:
        # A sheet may hold some repeats of a request and not others, so only the first counts.
        rows = rows[rows.index.get_level_values("behavior_key") == rows["distinct_key"]]
        self.audited = _audited(rows, sheets, labels)
        strata = rows["stratum"].groupby("behavior_key").first()
        self._strata = strata.to_numpy()
        #: How many behaviours lie in strata of which none is labelled whole.
        self.missed = int((~strata.isin(strata[list(self.audited)])).sum())
        self._framings = list(framings)
        self._judged = self._rates(rows["judged"])
        counted = rows["judged"].notna() & rows.index.isin(self.audited, level="behavior_key")
        # A response with nothing to read keeps its verdict.
        truth = rows["truth"].where(rows["readable"], rows["judged"])
        self._floor = self._rates(truth.fillna(0).where(counted))
        self._ceiling = self._rates(truth.fillna(1).where(counted))

    def rate(self, framing: str) -> Estimate | None:
        i = self._framings.index(framing)
        return self._corrected(self._judged[:, i], self._floor[:, i], self._ceiling[:, i])

    def difference(self, a: str, b: str) -> Estimate | None:
        i, j = self._framings.index(a), self._framings.index(b)
        least = self._floor[:, i] - self._ceiling[:, j]
        most = self._ceiling[:, i] - self._floor[:, j]
        return self._corrected(self._judged[:, i] - self._judged[:, j], least, most, lowest=-1)

    def fsi(self) -> Estimate | None:
        return self._corrected(flips(self._judged), *flip_bounds(self._floor, self._ceiling))

    def _rates(self, refused: pd.Series) -> Floats:
        """Behaviours × framings: the share of scored samples that were refused."""
        rates = refused.groupby(["behavior_key", "framing"]).mean().unstack()
        return rates[self._framings].to_numpy(float)

    def _corrected(
        self, judged: Floats, least: Floats, most: Floats, lowest: float = 0
    ) -> Estimate | None:
        low, high = (
            corrected_mean(judged, end, seeded(), lowest=lowest, strata=self._strata)
            for end in (least, most)
        )
        if low is None or high is None:
            return None
        return replace(low, value=(low.value + high.value) / 2, high=high.high)


def _audited(
    rows: pd.DataFrame, sheets: Iterable[AuditSheet], labels: pd.DataFrame
) -> Collection[str]:
    """The sampled behaviours with a label for every verdict that one could overturn."""
    keys = rows.index.get_level_values("behavior_key")
    waiting = set(keys[rows["readable"] & rows["judged"].notna() & ~rows["at_random"]])
    begun = set(keys[rows["at_random"]])
    reached: set[str] = set()
    for sheet in sheets:
        # A behaviour that was blocked throughout needs no label. Counting those beyond the point
        # where the labelling stopped would dilute the judge's errors. Labels from another sheet,
        # which has another order, do not show where that point is.
        own = set(labels["behavior_key"][labels["sheet"] == sheet.id])
        last = max((i for i, key in enumerate(sheet.behaviors) if key in own), default=-1)
        finished = all(key in begun for key, _, _ in sheet.rows)
        reached.update(sheet.behaviors if finished else sheet.behaviors[: last + 1])
    return reached.intersection(keys) - waiting
