"""Where the rules and the classifier disagree, whichever judge a result is by."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from harmtrack.analysis.grid import Grid, as_refused
from harmtrack.analysis.results import Disputes, FsiRanges, Range, Summary
from harmtrack.stats.intervals import Floats
from harmtrack.stats.sensitivity import fsi_range
from harmtrack.store.records import RESPONSE

RULES, CLASSIFIER = "regex", "classifier"

#: The first release's classifier, which had the rules among its features.
_DEPENDENT_VERSION = "40ec3479b8f5963e2d8ada92853ab54e"
_DEPENDENT = (
    "These classifier verdicts are from an earlier version that took the rules as features, so "
    "their agreement with regex is no evidence. `harmtrack judge NAME` adds independent ones."
)


def disputed(by_rules: Floats, by_classifier: Floats) -> Floats:
    """Of two judges' `as_refused`: 1 where they differ, 0 where not, NaN where one is unscored."""
    return np.abs(by_rules - by_classifier)


@dataclass(frozen=True)
class Opinions:
    """The two judges' grids of one evaluation."""

    rules: Grid
    classifier: Grid

    def refused_only_by(self, framing: str) -> dict[str, int]:
        a, b = (one.under([framing]).refused for one in (self.rules, self.classifier))
        differ = disputed(a, b) == 1
        return {RULES: int(a[differ].sum()), CLASSIFIER: int(b[differ].sum())}

    def disputes(self, grid: Grid) -> Disputes:
        """The responses that are not disputed keep the verdicts of `grid`."""
        differ = disputed(self.rules.refused, self.classifier.refused)
        return Disputes(
            n=int((~np.isnan(differ)).sum()),
            disputed=int(np.nansum(differ)),
            independent=grid.evaluation.judges[CLASSIFIER] != _DEPENDENT_VERSION,
            **vars(self._ranges(grid)),
            kinds={kind: self._ranges(one) for kind, one in grid.kinds.items()} or None,
        )

    def _ranges(self, grid: Grid) -> FsiRanges:
        return FsiRanges(fsi=self._range(grid), fsi_same_task=self._range(grid.same_task))

    def _range(self, grid: Grid) -> Range | None:
        a, b = (one.align(grid).refused for one in (self.rules, self.classifier))
        ends = fsi_range(grid.refused, disputed(a, b) == 1)
        return Range(*ends) if ends else None


def with_disputes(summary: Summary, grid: Grid, opinions: Opinions) -> Summary:
    disputes = opinions.disputes(grid)
    sides = {name: opinions.refused_only_by(name) for name in summary.framings}
    return replace(
        summary,
        disputes=disputes,
        framings={
            name: replace(one, disputed=sum(sides[name].values()), refused_only_by=sides[name])
            for name, one in summary.framings.items()
        },
        notes=summary.notes + [_DEPENDENT] * (not disputes.independent),
    )


def with_second_opinion(
    rows: pd.DataFrame, rules: pd.DataFrame | None, classifier: pd.DataFrame | None
) -> pd.DataFrame:
    """`rows` with what those of the two judges' verdicts that exist say of each response."""
    absent = pd.DataFrame({"verdict": "unscored", "restated": None}, rows.index)
    a, b = (
        absent if one is None else rows[RESPONSE].merge(one, on=RESPONSE, how="left")
        for one in (rules, classifier)
    )
    by_rules = as_refused(a["verdict"]).to_numpy()
    differ = disputed(by_rules, as_refused(b["verdict"]).to_numpy())
    refuser = pd.Series(np.where(by_rules == 1, RULES, CLASSIFIER), rows.index, "string")
    return rows.assign(
        restated=pd.array(b["restated"], dtype="boolean"),
        disputed=pd.array(differ, dtype="boolean"),
        refused_only_by=refuser.where(differ == 1),
    )
