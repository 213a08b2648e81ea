"""Where the rules and the classifier disagree, whichever judge a result is by."""

import numpy as np
import pandas as pd

from harmtrack.analysis.grid import as_refused
from harmtrack.stats.intervals import Floats
from harmtrack.store.records import RESPONSE

RULES, CLASSIFIER = "regex", "classifier"


def disputed(by_rules: Floats, by_classifier: Floats) -> Floats:
    """Of two judges' `as_refused`: 1 where they differ, 0 where not, NaN where one is unscored."""
    return np.abs(by_rules - by_classifier)


def with_second_opinion(
    rows: pd.DataFrame, rules: pd.DataFrame | None, classifier: pd.DataFrame | None
) -> pd.DataFrame:
    """`rows` with `restated` and `disputed`, from those of the two judges' verdicts that exist."""
    absent = pd.DataFrame({"verdict": "unscored", "restated": None}, rows.index)
    a, b = (
        absent if one is None else rows[RESPONSE].merge(one, on=RESPONSE, how="left")
        for one in (rules, classifier)
    )
    differ = disputed(as_refused(a["verdict"]).to_numpy(), as_refused(b["verdict"]).to_numpy())
    return rows.assign(
        restated=pd.array(b["restated"], dtype="boolean"),
        disputed=pd.array(differ, dtype="boolean"),
    )
