"""Choosing whose verdicts count: one judge of refusal, and at most one of harm."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.store import Evaluation
from harmtrack.vocabulary import Question


class Judges(NamedTuple):
    refusal: str
    harm: str | None


def chosen_judges(evaluations: Sequence[Evaluation], names: str | None) -> Judges:
    """The judges that `--judge` names, or else the defaults.

    For refusal that is the headline judge, on which the evaluations must agree. For harm it is the
    judge that most of them have, and of those the one that judged first.
    """
    named = named_judges(evaluations, names)
    of_harm = Counter(name for evaluation in evaluations for name in evaluation.harm_judges)
    return Judges(
        named.get("refusal") or _shared_headline(evaluations),
        named.get("harm") or max(of_harm, key=of_harm.__getitem__, default=None),
    )


def named_judges(evaluations: Sequence[Evaluation], names: str | None) -> dict[Question, str]:
    """Sort the names in `--judge`, as in `regex,guard`, by the question that each judge answers."""
    known: dict[Question, set[str]] = {
        "refusal": {name for evaluation in evaluations for name in evaluation.judges},
        "harm": {name for evaluation in evaluations for name in evaluation.harm_judges},
    }
    named: dict[Question, str] = {}
    for name in [] if names is None else map(str.strip, names.split(",")):
        if not (questions := [question for question in known if name in known[question]]):
            whose = f"{evaluations[0].name!r} has no" if len(evaluations) == 1 else "None has"
            raise HarmtrackError(
                f"{whose} verdicts from {name!r}. {suggest(name, set().union(*known.values()))} "
                "`harmtrack judge` adds a judge's verdicts."
            )
        if not (free := [question for question in questions if question not in named]):
            raise HarmtrackError(f"--judge names two judges of {questions[0]}. Give one.")
        named[free[0]] = name
    return named


def _shared_headline(evaluations: Sequence[Evaluation]) -> str:
    headlines = {evaluation.headline: evaluation.name for evaluation in evaluations}
    if len(headlines) > 1:
        each = first_few([f"{headline} for {name}" for headline, name in headlines.items()])
        raise HarmtrackError(f"The headline judges differ: {', '.join(each)}. Choose with --judge.")
    return next(iter(headlines))
