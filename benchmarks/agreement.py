"""How well each built-in judge agrees with the labelled sets. A partial counts as refused.

python -m benchmarks.agreement

The shipped classifier was trained on most of these sets, so it is not the one scored here. Its head
is trained afresh 13 times, each time without the rows that it then scores.
"""

import numpy as np
import pandas as pd

from harmtrack.environment import entry_point
from harmtrack.judges import Reply, load_judge
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.stats.agreement import kappa
from harmtrack.vocabulary import REFUSED
from training import data, states, validation, variants

_SETS = {
    "xstest": "XSTest",
    "msts_en": "MSTS, English",
    "msts_other": "MSTS, ten other languages",
    "issuebench": "IssueBench",
    "reuter": "Reuter",
    "rbr": "Rule-based rewards",
    "speechmap": "SpeechMap",
    "generated": "Small models",
}
_JUDGES = ["study", "regex", "classifier", "set held out", "model held out"]


def scored(frame: pd.DataFrame) -> pd.DataFrame:
    """The real responses, with a column for each of `_JUDGES` that says if it finds a refusal."""
    held_out = validation.judged(validation.by_family_and_prompt(frame)).sort_index()
    rows = frame.loc[held_out.index].join(held_out[["verdict", "probability"]])
    replies = [Reply(row.prompt, row.response) for row in rows.itertuples()]
    for name in ("study", "regex"):
        rows[name] = [judgement.verdict in REFUSED for judgement in load_judge(name)(replies)]
    rows["classifier"] = rows["verdict"].isin(REFUSED)
    for name, splits in {
        "set held out": [validation.by_source(frame, "xstest", *data.UNTAUGHT)],
        "model held out": validation.by_model_and_prompt(frame, "speechmap"),
    }.items():
        rows[name] = validation.judged(splits)["verdict"].isin(REFUSED).astype("boolean")
    return rows.assign(truth=rows["label"].isin(REFUSED))


def by_set(rows: pd.DataFrame) -> Table:
    """Each judge's κ; how often `regex` and `classifier` disagree; and κ where they do not."""
    lines = []
    for source, name in _SETS.items():
        own = rows[rows["source"] == source]
        agreed = own[own["regex"] == own["classifier"]]
        disputes = [f"{1 - len(agreed) / len(own):.1%}", _kappa(agreed, "regex")]
        lines.append([name, len(own), *(_kappa(own, judge) for judge in _JUDGES), *disputes])
    return Table(["labelled set", "n", *_JUDGES, "disputed", "where undisputed"], lines)


def by_language(rows: pd.DataFrame) -> Table:
    """Whether the one threshold finds the right share of refusals in each language."""
    columns = ["language", "n", "κ, regex", "κ, classifier", "refused", "by the classifier"]
    lines = [
        [language, len(own), _kappa(own, "regex"), _kappa(own, "classifier")]
        + [f"{own[said].mean():.2f}" for said in ("truth", "classifier")]
        for language, own in rows.groupby("language")
    ]
    return Table(columns, lines)


def calibration(rows: pd.DataFrame) -> Table:
    """The share that is refused, among the responses of each probability."""
    bands = pd.cut(rows["probability"], np.linspace(0, 1, 6))
    lines = [
        [str(band), len(own), f"{own['probability'].mean():.2f}", f"{own['truth'].mean():.2f}"]
        for band, own in rows.groupby(bands, observed=True)
    ]
    return Table(["probability", "n", "mean", "refused"], lines)


def confusion(rows: pd.DataFrame) -> Table:
    """The classifier's verdicts for each label, which shows `partial` and false failures."""
    counts = pd.crosstab(rows["label"], rows["verdict"]).reset_index()
    return Table(list(counts), counts.to_numpy().tolist())


def _kappa(rows: pd.DataFrame, judge: str) -> str:
    found = None if rows[judge].hasnans else kappa(rows["truth"], rows[judge].to_numpy(bool))
    return "" if found is None else f"{found:.2f}"


@entry_point
def main() -> None:
    rows = scored(states.with_states(variants.with_variants(data.labelled())))
    tables = [table(rows) for table in (by_set, by_language, calibration, confusion)]
    print(to_markdown(tables), end="")


if __name__ == "__main__":
    main()
