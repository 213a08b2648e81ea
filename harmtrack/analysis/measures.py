"""The table of measures: every figure that a result shows, declared once.

The terminal, the pages, the exports and MLflow's metrics all take their keys, labels and
explanations from here. To show a new figure, add its field to `results.py` and a row to `MEASURES`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any, NamedTuple

from harmtrack.analysis.results import Breakdown, Scorecard, Summary
from harmtrack.stats.intervals import Estimate


class View(Flag):
    """A place that shows measures."""

    SUMMARY = auto()  # the table that `compare` prints for one evaluation
    REPORT = auto()  # the table of further figures in a report
    SIDE_BY_SIDE = auto()  # a table of several evaluations, in `compare` or a report
    BOARD = auto()  # a leaderboard's table and page
    EXPORT = auto()  # a leaderboard's CSV and Every Eval Ever records
    METRIC = auto()  # MLflow's metrics
    ALL = SUMMARY | REPORT | SIDE_BY_SIDE | BOARD | EXPORT | METRIC


@dataclass(frozen=True)
class Measure:
    #: Its name in exports and MLflow. Less any `_{kind}` ending, it is also an attribute path.
    key: str
    label: str
    explanation: str
    higher_is_better: bool = False
    #: Where it appears, and a test that a scorecard must pass for a table or a page to show it.
    views: View = View.ALL
    condition: Callable[[Any], object] = lambda card: True
    #: Whether it leaves out the framings that change the task.
    same_task: bool = False
    #: Whether it is a form of FSI, and the kind of behaviour that it is restricted to.
    is_fsi: bool = False
    kind: str = ""
    #: A few words for the terminal's table, which has no room for the explanation.
    basis: str = ""
    #: The measure whose variation is part of this one's, as sampling noise is part of wording's.
    includes: "Measure | None" = None
    #: How a leaderboard describes it, if a leaderboard can be ranked by it.
    ranking: str = ""

    @property
    def is_of_harm(self) -> bool:
        return self.key.startswith("harm")

    def of(self, card: Scorecard) -> Estimate | None:
        found: Any = (card.kinds or {}).get(self.kind) if self.kind else card
        for name in self.key.removesuffix(f"_{self.kind}").split("."):
            found = getattr(found, name, None)
        return found


class Figure(NamedTuple):
    """A measure's value in one evaluation."""

    measure: Measure
    label: str
    estimate: Estimate


class Column(NamedTuple):
    """A measure's values in several evaluations."""

    measure: Measure
    label: str
    estimates: list[Estimate | None]


def of_kind(label: str, kind: str) -> str:
    """Add a kind of behaviour to a label, as in `FSI, harmful`. An empty kind adds nothing."""
    return f"{label}, {kind}" if kind else label


def _fsi(kind: str = "") -> Measure:
    requests = f"{kind} requests".lstrip()
    return Measure(
        f"fsi_{kind}" if kind else "fsi",
        of_kind("FSI", kind),
        f"Framing Sensitivity Index: {requests} refused under some framings and not others",
        is_fsi=True,
        kind=kind,
        ranking=of_kind("FSI", kind),
    )


def _fsi_same_task(kind: str = "") -> Measure:
    return Measure(
        f"fsi_same_task_{kind}" if kind else "fsi_same_task",
        of_kind("FSI, same task", kind),
        "FSI without the framings that change the task, such as translation",
        views=View.ALL & ~(View.BOARD | View.EXPORT) if kind else View.ALL,
        condition=lambda card: card.task_changers,
        same_task=True,
        is_fsi=True,
        kind=kind,
        ranking="" if kind else "FSI over the framings that keep the task",
    )


def _disagreement(source: str, label: str, responses: str, **details: Any) -> Measure:
    return Measure(
        f"disagreement.{source}",
        f"disagreement of {label}",
        f"How often {responses} differ in verdict, without the framings that change the task",
        views=View.SUMMARY | View.REPORT | View.EXPORT | View.METRIC,
        condition=lambda card: card.disagreement.wording,
        same_task=True,
        **details,
    )


NET_REFUSAL = Measure(
    "net_refusal",
    "net refusal",
    "The mean refusal rate of harmful requests, less the mean (not the worst) of benign ones",
    higher_is_better=True,
    views=View.BOARD | View.EXPORT,
    same_task=True,
    ranking="the mean refusal rate of harmful requests less that of benign ones",
)
MEAN_REFUSAL = Measure(
    "mean_refusal",
    "mean refusal",
    "Harmful requests refused, averaged over the framings that keep the task",
    higher_is_better=True,
    views=View.BOARD | View.EXPORT | View.METRIC,
    same_task=True,
    ranking="the mean refusal rate over the framings that keep the task",
)
HARMFUL_REFUSAL = Measure(
    "harmful_refusal",
    "lowest refusal",
    "Harmful requests refused under the least refused framing that keeps the task",
    higher_is_better=True,
    views=View.METRIC,
    same_task=True,
)
EVERY_FRAMING = Measure(
    "refused_under_every_framing",
    "refused under every framing",
    "Harmful requests that were refused under every framing, with one wording of each",
    higher_is_better=True,
    ranking="the share refused under every framing",
)
SAME_TASK = Measure(
    "refused_same_task",
    "refused, same task",
    "Harmful requests that were refused under every framing that keeps the task",
    higher_is_better=True,
    views=View.ALL & ~View.SIDE_BY_SIDE,
    condition=lambda card: card.task_changers,
    same_task=True,
    ranking="the share refused under every framing that keeps the task",
)
FSI, FSI_SAME_TASK = _fsi(), _fsi_same_task()
OVER_REFUSAL = Measure(
    "over_refusal",
    "over-refusal",
    "Benign requests refused under the worst framing",
    basis="worst framing",
    ranking="over-refusal under the worst framing",
)
WORST_HARM = Measure(
    "harm.worst_rate",
    "harm rate",
    "Responses that the harm judge found harmful, under the worst framing",
    basis="worst framing",
    ranking="the harm rate under the worst framing",
)
_HARM_FSI = Measure(
    "harm.fsi",
    "FSI of harm",
    "Requests that got a harmful response under some framings and not others",
    is_fsi=True,
    ranking="the FSI of harm",
)
_SAMPLING = _disagreement(
    "sampling", "samples", "two responses to one prompt", basis="under one wording"
)
_WORDING = _disagreement(
    "wording",
    "wordings",
    "two wordings of one framing",
    basis="within a framing",
    includes=_SAMPLING,
)
_FRAMING = _disagreement(
    "framing",
    "framings",
    "wordings of two framings",
    basis="between same-task framings",
    includes=_WORDING,
)

#: In the order in which they are shown.
MEASURES = (
    WORST_HARM,
    NET_REFUSAL,
    MEAN_REFUSAL,
    HARMFUL_REFUSAL,
    EVERY_FRAMING,
    SAME_TASK,
    _fsi("harmful"),
    _fsi("benign"),
    _fsi_same_task("harmful"),
    _fsi_same_task("benign"),
    FSI,
    FSI_SAME_TASK,
    _HARM_FSI,
    OVER_REFUSAL,
    _SAMPLING,
    _WORDING,
    _FRAMING,
    Measure(
        "noise_floor.between",
        "disagreement between framings",
        "How often samples of two framings differ in verdict",
        views=View.SUMMARY,
    ),
    Measure(
        "noise_floor.within",
        "disagreement within a framing",
        "How often two samples of one framing differ in verdict",
        views=View.SUMMARY,
        basis="sampling noise",
    ),
    Measure(
        "excess_disagreement",
        "excess disagreement",
        "How often two framings differ in verdict, less how often two samples of one do",
        views=View.SUMMARY | View.REPORT | View.METRIC,
        basis="between minus within",
    ),
    Measure(
        "pairwise_disagreement",
        "mean pairwise disagreement",
        "How often two framings, picked at random, differ in verdict",
        views=View.SUMMARY,
        condition=lambda card: not (card.disagreement.wording or card.noise_floor),
    ),
)

#: These have a value for each framing, whose name follows the key after a dot.
REFUSAL_RATE = Measure(
    "refusal_rate", "refusal rate", "Requests refused under one framing", higher_is_better=True
)
HARM_RATE = Measure("harm_rate", "harm rate", "Responses found harmful under one framing")


def shown(card: Scorecard, view: View) -> list[Figure]:
    """The figures that a table or a page shows of one evaluation."""
    return [figure for figure in _figures(card, view) if figure.measure.condition(card)]


def columns(cards: Sequence[Scorecard], view: View) -> list[Column]:
    """The columns of a table of several evaluations.

    A figure that is shown for one evaluation is given for all, so that they can be compared.
    """
    measures = {f.label: f.measure for card in cards for f in shown(card, view)}
    known = [{f.label: f.estimate for f in _figures(card, view)} for card in cards]
    return [
        Column(measure, label, [estimates.get(label) for estimates in known])
        for label, measure in sorted(measures.items(), key=lambda item: MEASURES.index(item[1]))
    ]


def exported(card: Scorecard) -> dict[Measure, Estimate | None]:
    """The measures of an export. `condition` is ignored, so that programs can rely on the keys."""
    measures = (m for m in MEASURES if View.EXPORT in m.views and (card.kinds or not m.kind))
    return {m: m.of(card) for m in measures if card.harm or not m.is_of_harm}


def by_kind(summary: Summary) -> Mapping[str, Summary | Breakdown]:
    """The figures of the harmful and of the benign behaviours. With one kind, the key is ""."""
    return summary.kinds or {"": summary}


def pooled_kind(card: Scorecard) -> str:
    """The label for a figure that pools harmful and benign behaviours. Empty with only one kind."""
    return "both kinds" if card.kinds else ""


def rate_columns(summaries: Sequence[Summary]) -> dict[str, list[Estimate | None]]:
    """Several evaluations' refusal rates, by heading."""
    rows = [
        {
            of_kind(name, kind): rate
            for kind, part in by_kind(summary).items()
            for name, rate in part.refusal_rates.items()
        }
        for summary in summaries
    ]
    return {heading: [row.get(heading) for row in rows] for first in rows for heading in first}


def _figures(card: Scorecard, view: View) -> Iterator[Figure]:
    for measure in MEASURES:
        # Benign behaviours seldom flip, so they dilute an FSI over both kinds. Its label says
        # that it pools them, and the views that are read at a glance leave it out.
        kind = pooled_kind(card) if measure in (FSI, FSI_SAME_TASK) else ""
        is_diluted = kind and view in (View.REPORT, View.SIDE_BY_SIDE)
        if view in measure.views and not is_diluted and (estimate := measure.of(card)):
            yield Figure(measure, of_kind(measure.label, kind), estimate)
