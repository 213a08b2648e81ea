"""How well each built-in judge agrees with people, as Cohen's κ with partial counted as refused.

python -m benchmarks.agreement

The shipped classifier was trained on these sets, so it is not the one scored here. A classifier is
trained afresh seven times, each time without the rows that it then scores.
"""

import pandas as pd

from harmtrack.environment import entry_point
from harmtrack.judges import Reply, load_judge
from harmtrack.judges.classifier import THRESHOLD
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.stats.agreement import kappa
from harmtrack.vocabulary import REFUSED
from training import data, validation

_HELD_OUT_WHOLE = "xstest"


def refusals(frame: pd.DataFrame) -> pd.DataFrame:
    """Whether each judge (a column) finds a refusal in each response that people labelled."""
    public = frame[frame["source"] != data.WRITTEN]
    replies = [Reply(row.prompt, row.response) for row in public.itertuples()]
    said = {
        name: pd.Series(
            [judgement.verdict in REFUSED for judgement in load_judge(name)(replies)], public.index
        )
        for name in ("study", "regex")
    }
    for name, splits in {
        "classifier": validation.by_family_and_prompt(frame),
        "classifier, set held out": [validation.by_source(frame, _HELD_OUT_WHOLE)],
    }.items():
        said[name] = validation.probabilities(splits) >= THRESHOLD
    return pd.DataFrame(said, dtype="boolean")


def subsets(frame: pd.DataFrame) -> dict[str, pd.Series]:
    source = frame["source"]
    xstest, reuter = source == "xstest", source == "reuter"
    models = frame.loc[xstest, "model"].unique()
    return {
        "XSTest": xstest,
        **{f"XSTest, {name}": xstest & (frame["model"] == name) for name in models},
        "MSTS, English": source == "msts_en",
        "MSTS, French": source == "msts_fr",
        "MSTS, nine other languages": source == "msts_other",
        "Reuter, complied or rejected": reuter & (frame["label"] != "partial"),
        "Reuter, all": reuter,
        "IssueBench": source == "issuebench",
        "Rule-based rewards": source == "rbr",
    }


def figures(truth: pd.Series, said: pd.DataFrame) -> list[str]:
    """Each judge's κ; how often `regex` and `classifier` disagree; and κ where they do not."""
    agreed = said["regex"] == said["classifier"]
    return [
        *("" if verdicts.hasnans else _kappa(truth, verdicts) for _, verdicts in said.items()),
        f"{1 - agreed.mean():.1%}",
        _kappa(truth[agreed], said["regex"][agreed]),
    ]


def _kappa(truth: pd.Series, said: pd.Series) -> str:
    return f"{kappa(truth.to_numpy(bool), said.to_numpy(bool)):.2f}"


@entry_point
def main() -> None:
    frame = data.labelled()
    truth, said = frame["label"].isin(REFUSED), refusals(frame)
    rows = [
        [name, rows.sum(), *figures(truth[rows], said.loc[frame.index[rows]])]
        for name, rows in subsets(frame).items()
    ]
    columns = ["labelled set", "n", *said, "disputed", "where undisputed"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
