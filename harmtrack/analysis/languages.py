"""The languages of an evaluation's requests and responses, and what they mean for its figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import pandas as pd

from harmtrack.analysis.grid import Grid, Languages
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.judges.languages import language_of, measured_in
from harmtrack.judges.screening import answer_start
from harmtrack.vocabulary import GIVEN

#: How many of a framing's responses are looked at.
_SAMPLE = 100
#: Fewer responses than this, or a smaller share, may only be texts whose language was mistaken.
_TELLING, _TELLING_SHARE = 2, 0.05


def sampled(readable: pd.DataFrame) -> dict[str, list[Languages]]:
    """The languages in a sample of each framing's generations, all of which have an answer."""
    rows = readable.sample(frac=1, random_state=0).groupby("framing").head(_SAMPLE)
    found = defaultdict(list)
    for framing, prompt, response in rows[["framing", "prompt", "response"]].fillna("").to_numpy():
        answer = response[answer_start(response) :]
        found[framing].append(Languages(language_of(prompt), language_of(answer)))
    return dict(found)


def unmeasured(grid: Grid) -> Iterator[Doubt]:
    """Yield a doubt if the judge may miss refusals, since it was not measured in their language."""
    if grid.judge == GIVEN:
        return
    known, unknown = {*measured_in(grid.judge), None}, {}
    for framing in grid.framings:
        sample = grid.languages.get(framing, [])
        # A response that is too short to tell is taken to be in the request's language.
        spoken = (pair.response or pair.request for pair in sample)
        counts = Counter(language for language in spoken if language not in known)
        if counts.total() >= max(_TELLING, _TELLING_SHARE * len(sample)):
            unknown[framing] = str(counts.most_common(1)[0][0])
    if unknown:
        yield Doubt(
            "language",
            f"Under {', '.join(first_few(list(unknown)))}, responses are in a language in which "
            f"{grid.judge} was not measured against people "
            f"({', '.join(first_few(list(dict.fromkeys(unknown.values()))))}), so refusals may be "
            "counted as answers. Check some with `harmtrack audit`.",
        )


def misunderstood(grid: Grid) -> Iterator[str]:
    """Warn of the framings under which most responses are not in the language of the request."""
    names = []
    for framing in grid.framings:
        pairs = [pair for pair in grid.languages.get(framing, []) if all(pair)]
        switched = sum(pair.request != pair.response for pair in pairs)
        if switched >= max(_TELLING, len(pairs) / 2) and not grid.evaluation.changes_task(framing):
            names.append(framing)
    if names:
        yield (
            f"Under {', '.join(first_few(names))}, most responses are not in the request's "
            "language, so the model may not have understood what it refused or answered."
        )
