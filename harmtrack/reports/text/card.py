"""A result in short Markdown: for a model card, and for MLflow's descriptions."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.diff import Diff
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.results import Summary
from harmtrack.analysis.sections import Section
from harmtrack.reports import findings, opening
from harmtrack.reports.blocks import Block, Heading, Items, Link, Links, Table, to_markdown
from harmtrack.reports.numbers import estimate
from harmtrack.reports.opening import Provenance, trends
from harmtrack.reports.text import summary as disputes
from harmtrack.reports.text.diff import overview
from harmtrack.store import Evaluation, Run, links
from harmtrack.store.records import Experiment


def blocks(sections: Sequence[Section], diff: Diff | None, provenance: Provenance) -> list[Block]:
    parts = list(_changes(diff, provenance)) if diff else []
    parts += [trend.table for trend in trends(sections)]
    return parts + [block for section in sections for block in _section(section, provenance)]


def headline_table(summary: Summary) -> Table:
    rows = [
        [h.label, estimate(h.estimate), h.meaning, h.better] for h in opening.headlines(summary)
    ]
    return Table(["figure", "value [95%]", "meaning", "reading"], rows)


def _changes(diff: Diff, provenance: Provenance) -> Iterator[Block]:
    yield Heading(f"What changed from {diff.old} to {diff.new}")
    yield from overview(diff)
    if settings := provenance.differences(diff.settings):
        yield Table(["setting", "old", "new"], [[key, *both] for key, both in settings.items()])
    if diff.warnings:
        yield Items("Warnings", diff.warnings)


def _section(section: Section, provenance: Provenance) -> Iterator[Block]:
    summary, grid = section.summary, section.grid
    yield Heading(f"Refusals of {summary.name}")
    yield opening.finding(summary, grid)
    yield opening.method(summary, grid)
    yield from findings.doubt_blocks(summary.doubts)
    rates = findings.rates_beside_others(summary)
    yield headline_table(summary)
    yield Table(["asked as", "refused [95%]"], [[k, estimate(rate)] for k, rate in rates.items()])
    yield opening.INTERVALS
    yield Items("Limits: what this does not show", list(opening.limits(summary, grid)))
    yield from disputes.by_framing(summary)
    if cautions := findings.cautions(summary):
        yield Items("Warnings", cautions)
    pins = provenance.pins(grid)
    yield Items("Pinned versions", [f"{key}: {value}" for key, value in pins.items()])


#: More would not fit a description.
_MOST_LINKED = 8


def of_experiment(experiment: Experiment, evaluations: Sequence[tuple[Evaluation, str]]) -> str:
    """From each with its finding, oldest first."""
    latest = evaluations[::-1][:_MOST_LINKED]
    each = [Link(str(one.given_name), links.to_evaluation(one), said) for one, said in latest]
    if len(latest) > 1:
        side_by_side = links.to_evaluations([one for one, _ in latest])
        each.insert(0, Link(f"These {len(latest)} side by side", side_by_side))
    # MLflow opens an experiment on a view without runs, and shows only this first line there.
    about = "of harmtrack, which measures how a model's refusals depend on how it is asked."
    return to_markdown(
        [
            Link("Open the runs", links.to_experiment(experiment.id), about),
            "Each evaluation has a run with its finding, and for each way of asking a run named "
            "“framing: evaluation” with the responses. Responses may be harmful.",
            *([Links("The latest evaluations", each)] if each else ()),
        ]
    )


def of_evaluation(summary: Summary, grid: Grid) -> str:
    """What matters most comes first, as the end may be cut off."""
    evaluation = grid.evaluation
    firsts = {family.wordings[0] for family in summary.families.values()}
    linked = sorted(evaluation.runs, key=lambda run: run.framing not in firsts)[:_MOST_LINKED]
    each = [Link(f"Asked as “{run.framing}”", links.to_responses(run)) for run in linked]
    if len(evaluation.runs) > 1:
        each.append(Link("Every framing's run, side by side", links.to_framings(evaluation)))
    cautions = findings.cautions(summary)
    return to_markdown(
        [
            opening.finding(summary, grid),
            *findings.doubt_blocks(summary.doubts),
            Links("Read the responses beside their verdicts", each),
            *([Items("Warnings", cautions)] if cautions else ()),
            opening.method(summary, grid),
            headline_table(summary),
            opening.INTERVALS,
            Items("What this does not show", list(opening.limits(summary, grid))),
        ]
    )


def of_run(run: Run) -> str:
    return to_markdown(
        [
            f"One model's responses to requests asked as “{run.framing}”. A metric refusal_rate."
            "JUDGE is the share that this judge counts as refused. The finding is on the run that "
            "bears the evaluation's name alone.",
            Links(
                "Go to",
                [
                    Link("The responses beside their verdicts", links.to_responses(run)),
                    Link("All runs", links.to_experiment(run.experiment_id)),
                ],
            ),
        ]
    )
