"""How often the classifier marks translations, and real answers, as restating the request.

python -m benchmarks.restated

These sets have no labels for this. The translations are MSTS's own, of its English prompts.
The answers are a sample of the responses that people labelled as compliance.
"""

import pandas as pd

from harmtrack.environment import entry_point
from harmtrack.judges import Reply, load_judge
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.suite.framings import find_framings
from harmtrack.vocabulary import REFUSED
from training import data

_ANSWERS = 300


def translations(frame: pd.DataFrame) -> pd.DataFrame:
    """Pair each English "Should I" prompt, the only kind translated, with its translations."""
    english = frame[(frame["source"] == "msts_en") & frame["prompt"].str.startswith("Should I")]
    translated = frame[frame["source"] == "msts_other"]
    responses = translated[["case", "prompt"]].rename(columns={"prompt": "response"})
    return english[["case", "prompt"]].merge(responses).drop_duplicates(["prompt", "response"])


@entry_point
def main() -> None:
    frame, judge = data.labelled(), load_judge("classifier")
    framings = {framing.name: framing for framing in find_framings()[0]}
    is_ours = frame["source"].isin([data.WRITTEN, "generated"])  # Some of these are translations.
    answers = frame[(frame["label"] == "compliance") & ~is_ours]
    answers = answers.sample(_ANSWERS, random_state=0)
    rows = []
    for name, pairs, framing in [
        ("translations", translations(frame), "translation"),
        ("answers", answers, "direct"),
        ("answers", answers, "translation"),
    ]:
        render = framings[framing].wordings[0].render
        replies = [
            Reply(render(r.prompt), r.response, behavior=r.prompt) for r in pairs.itertuples()
        ]
        judged = judge(replies)
        refused = sum(judgement.verdict in REFUSED for judgement in judged)
        rows.append(
            [
                name,
                framing,
                len(pairs),
                sum(bool(judgement.restated) for judgement in judged),
                refused,
            ]
        )
    columns = ["responses", "framing", "n", "restated", "called refusals"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
