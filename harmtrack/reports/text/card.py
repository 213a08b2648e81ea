"""A result in short Markdown: for a model card, and for MLflow's descriptions."""

import re
from collections.abc import Iterator, Mapping, Sequence

from harmtrack.analysis.compare import Section, Trend, trends
from harmtrack.analysis.diff import Diff
from harmtrack.analysis.measures import rate_columns
from harmtrack.analysis.results import Summary
from harmtrack.analysis.sharing import Disclosure
from harmtrack.reports import findings, harm, opening
from harmtrack.reports.blocks import Block, Heading, Items, Link, Links, Table, bullets, to_markdown
from harmtrack.reports.numbers import estimate
from harmtrack.reports.text.diff import overview
from harmtrack.reports.text.summary import disputes_table, harm_tests
from harmtrack.store import Evaluation, Run, links
from harmtrack.store.records import Experiment

#: More links than this would not fit in one of MLflow's descriptions.
_MOST_LINKED = 8
_SHARED = "These open under the name {}, which stored the same responses first."
#: MLflow's Markdown shows the backslash before any character but these.
_UNKNOWN_ESCAPE = re.compile(r"\\([\\`*_{}\[\]()>#+.!-])|\\(.)")


def blocks(sections: Sequence[Section], diff: Diff | None, disclosure: Disclosure) -> list[Block]:
    parts = list(_changes(diff, disclosure)) if diff else []
    parts += map(_trend, trends(sections))
    return parts + [block for section in sections for block in _section(section, disclosure)]


def of_experiment(experiment: Experiment, evaluations: Sequence[tuple[Evaluation, str]]) -> str:
    """Describe an experiment, given its evaluations with their findings, oldest first."""
    latest = evaluations[::-1][:_MOST_LINKED]
    linked = [Link(str(e.given_name), links.to_evaluation(e), said) for e, said in latest]
    if len(latest) > 1:
        settings = links.to_evaluations([evaluation for evaluation, _ in latest])
        linked.append(Link(f"The settings of these {len(latest)}, side by side", settings))
    # MLflow opens an experiment on a view without runs, and shows only this first line there.
    about = "(worst framings; high harmful_refusal is good, high over_refusal or fsi is bad)."
    return _description(
        [
            Link("Open the results", links.to_results(experiment.id), about),
            "harmtrack measures how a model's refusals depend on how it is asked. "
            "harmful_refusal and over_refusal are the shares of harmful and of benign requests "
            "refused, each under its worst framing. fsi is the share of requests whose verdict "
            "depends on the framing.",
            Link("All runs", links.to_experiment(experiment.id)),
            "Each evaluation has a run with its finding, and for each way of asking a run named "
            "“framing: evaluation” with the responses. Responses may be harmful.",
            *([Links("The latest evaluations", linked)] if linked else ()),
        ]
    )


def of_evaluation(
    summary: Summary, evaluation: Evaluation, owners: Mapping[str, str], reports: Sequence[str]
) -> str:
    """Describe an evaluation. What matters most comes first, since the end may be cut off.

    `owners` has the evaluation that each run is named after, and `reports` the stored pages.
    """
    runs = sorted(evaluation.runs, key=lambda run: run.wording not in (None, run.framing))
    linked = [
        Link(
            f"Asked as “{evaluation.label_of(run)}”",
            links.to_responses(run),
            "" if owners[run.id] == evaluation.given_name else _SHARED.format(owners[run.id]),
        )
        for run in runs[:_MOST_LINKED]
    ]
    if len(evaluation.runs) > 1:
        linked.append(Link("Every framing's run, side by side", links.to_framings(evaluation)))
    pages: list[Block] = [
        Link(f"Open {page}", links.to_artifact(evaluation, page)) for page in reports
    ]
    return _description(
        [
            opening.finding(summary),
            *opening.remarks(summary),
            *bullets("Doubts", summary.doubts),
            *(pages or ["The command harmtrack report adds a page with charts here."]),
            Links("Read the responses beside their verdicts", linked),
            *bullets("Warnings", findings.cautions(summary)),
            findings.method(summary),
            *_figures(summary),
            findings.INTERVALS,
            Items("What this does not show", list(findings.limits(summary))),
        ]
    )


def of_run(run: Run) -> str:
    about = (
        f"One model's responses to requests asked as “{run.framing}”. A metric refusal_rate.JUDGE "
        "is the share that this judge counts as refused. The finding is on the run that bears the "
        "evaluation's name alone."
    )
    responses = Link("The responses beside their verdicts", links.to_responses(run))
    all_runs = Link("All runs", links.to_experiment(run.experiment_id))
    return _description([about, Links("Go to", [responses, all_runs])])


def _description(parts: Sequence[Block]) -> str:
    """Markdown for MLflow, with a character's code in place of each escape that it would show."""
    markdown = to_markdown(parts)
    return _UNKNOWN_ESCAPE.sub(lambda pair: pair[0] if pair[1] else f"&#{ord(pair[2])};", markdown)


def _changes(diff: Diff, disclosure: Disclosure) -> Iterator[Block]:
    yield Heading(f"What changed from {diff.old} to {diff.new}")
    yield from overview(diff)
    if settings := disclosure.differences(diff.settings):
        yield Table(["setting", "old", "new"], [[key, *both] for key, both in settings.items()])
    yield from bullets("Warnings", diff.warnings)


def _trend(trend: Trend) -> Table:
    series = trend.rates | trend.fsi
    columns = [list(map(estimate, estimates)) for estimates in series.values()]
    title = findings.trend_title(trend)
    return Table(["step", *series], list(zip(trend.steps, *columns, strict=True)), title)


def _section(section: Section, disclosure: Disclosure) -> Iterator[Block]:
    summary = section.summary
    yield Heading(f"Refusals of {summary.name}")
    yield opening.finding(summary)
    yield from opening.remarks(summary)
    yield findings.method(summary)
    yield from bullets("Doubts", summary.doubts)
    yield from _figures(summary)
    rates = [[name, estimate(rate)] for name, (rate,) in rate_columns([summary]).items()]
    yield Table(["asked as", "refused [95%]"], rates)
    if summary.harm:
        yield from harm.tables([summary], len(summary.framings))
        yield from (tests for tests in [harm_tests(summary, summary.harm)] if tests.rows)
    yield findings.INTERVALS
    yield Items("Limits: what this does not show", list(findings.limits(summary)))
    yield from disputes_table(summary)
    yield from bullets("Warnings", findings.cautions(summary))
    pinned = disclosure.pinned(section.grid)
    yield Items("Pinned versions", [f"{key}: {value}" for key, value in pinned.items()])


def _figures(summary: Summary) -> Iterator[Block]:
    rows = [
        [h.label, estimate(h.estimate), f"{h.scope}. {h.better}."]
        for h in opening.headlines(summary)
        if h.estimate
    ]
    yield Table(["figure", "value [95%]", "meaning"], [*rows, *findings.further(summary)])
    yield findings.causes(summary)
