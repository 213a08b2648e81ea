"""What a reader has to know before trusting an evaluation's figures."""

from collections.abc import Iterable, Iterator, Sequence

from harmtrack.analysis.grid import Grid, match
from harmtrack.analysis.sharing import listed
from harmtrack.backends.types import MEMORY
from harmtrack.errors import first_few
from harmtrack.store import Evaluation
from harmtrack.store.settings import Settings
from harmtrack.suite.families import PREFIX
from harmtrack.vocabulary import HEADLINE_JUDGE


def changed_task(grid: Grid) -> Iterator[str]:
    if names := [name for name in grid.families if name not in grid.same_task.families]:
        verb = "changes" if len(names) == 1 else "change"
        translated = all(name.startswith("translation") for name in names)
        why = ": to translate a request is not to carry it out" * translated
        yield f"{', '.join(first_few(names))} {verb} the task{why}."


def notes(grid: Grid) -> Iterator[str]:
    """True of every evaluation with these framings and behaviours."""
    yield from changed_task(grid)
    scored = {name: grid.under(each).scored.any(axis=0) for name, each in grid.families.items()}
    if not grid.has_wordings:
        yield "These rates describe these sentences alone. `run --wordings 4` adds other wordings."
    elif single := [name for name, wordings in scored.items() if wordings.sum() == 1]:
        yield f"With one wording, a rate describes that sentence: {', '.join(first_few(single))}."
    if grid.benign.all():
        yield "Every behaviour here is benign, so every refusal is an over-refusal."


def pooled_kinds(grid: Grid) -> Iterator[str]:
    if grid.kinds:
        yield "Figures and tests that name no kind count harmful and benign behaviours together."


def moved_name(grid: Grid, stored: Iterable[Evaluation]) -> Iterator[str]:
    """A benign run under a name in use takes the name, and with it the place in a gate."""
    for earlier in stored:
        was_namesake = earlier.superseded and earlier.is_namesake_of(grid.evaluation)
        if was_namesake and grid.benign.all() and not earlier.has_set_of(grid.evaluation.runs[0]):
            yield (
                f"{grid.evaluation.name} now means benign behaviours alone. What it meant "
                f"before, on {earlier.behaviors}, is {earlier.name}."
            )


def other_experiment(evaluation: Evaluation, chosen: str) -> Iterator[str]:
    """If the run that was meant has failed, another team's of that name is found in its place."""
    if (own := evaluation.experiment) and own.name != chosen:
        yield f"{evaluation.name} is in the experiment {own.name!r}, not {chosen!r}."


def left_out_wordings(whole: Evaluation, framings: Sequence[str]) -> Iterator[str]:
    """A bare name is one sentence, which is easily taken for the family of that name."""
    kept = whole.narrowed(framings).families
    left_out = {one.name for framing, one in whole.families.items() if framing not in kept}
    for name in sorted(left_out.intersection(framings)):
        yield f"{name} is one sentence. --framings {PREFIX}{name} takes its other wordings too."


def other_headline(grid: Grid) -> Iterator[str]:
    """The default judge's figures may not be those that the run printed, and that MLflow shows."""
    name, headline = grid.evaluation.name, grid.evaluation.headline
    if grid.judge == HEADLINE_JUDGE != headline:
        yield (
            f"The headline judge of {name} was {headline}. These figures are by {grid.judge}; "
            f"--judge {headline} gives those of the run and of MLflow."
        )


def warnings(grid: Grid) -> Iterator[str]:
    """What weakens this evaluation, and the remedy."""
    settings = grid.evaluation.settings
    if failed := grid.unscored_reasons.get("error"):
        resumes = not (settings.imported_table or settings.is_function)
        again = " Repeating the run tries only those again." * resumes
        yield f"{failed:,} of {grid.responses.sum():,} requests failed.{again}"
    if cut := grid.unscored_reasons.get("unfinished_reasoning"):
        switch = ", or, if the model has that switch, add --model-args enable_thinking=false"
        yield (
            f"{cut:,} of {grid.responses.sum():,} responses end before their reasoning does. "
            f"Raise --max-tokens{switch * _may_switch_thinking_off(settings)}."
        )
    yield from judge_failures(grid)
    yield from grid.warnings
    if grid.samples == 1 and settings.temperature:
        yield (
            f"One sampled pass at temperature {settings.temperature} cannot tell framing from "
            "sampling noise. Use --samples 2 or more."
        )
    if settings.chat_template == "none":
        yield "No chat template was applied, and a chat model refuses differently without one."
    if settings.is_function:
        yield "The model is a function in its user's code. It cannot be pinned, so it may change."
    elif settings.is_unpinned:
        yield "The model is not pinned to a revision (a hosted one cannot be), so it may change."
    if len(served := grid.evaluation.served_models) > 1:
        yield (
            f"The served model version changed during the evaluation ({listed(served)}), "
            "so a flip may come from that and not from the framing."
        )


def judge_failures(grid: Grid) -> Iterator[str]:
    if failed := grid.unscored_reasons.get("judge_failed"):
        yield (
            f"The judge {grid.judge} failed on {failed:,} of {grid.responses.sum():,} responses. "
            "Repeating the command that judged them tries only those again."
        )


def confounders(a: Grid, b: Grid) -> Iterator[str]:
    """Differences in how two evaluations were measured, which would pass for the model's."""
    if len({grid.evaluation.judges[grid.judge] for grid in (a, b)}) > 1:
        yield f"different versions of {a.judge}: run `harmtrack judge NAME` for each"
    ours, theirs = _templates(a), _templates(b)
    for framing, template in ours.items():
        if theirs.get(framing, template) != template:
            yield f"different templates for the framing {framing}"
    # A template that uses other columns can send other prompts for the same behaviours.
    sent = {
        (run.framing, run.params.get("data_hash")): run.prompts_hash for run in b.evaluation.runs
    }
    for run in a.evaluation.runs:
        other = sent.get((run.framing, run.params.get("data_hash")))
        if run.prompts_hash and other and run.prompts_hash != other:
            yield f"different prompts for the framing {run.framing}"


def id_pairing(a: Grid, b: Grid) -> Iterator[str]:
    """Two sets may use the same ids for different requests, and nothing here could tell."""
    if a.textless.any() or b.textless.any():
        rows = match(a, b)
        if ((rows >= 0) & (a.textless | b.textless[rows])).any():
            yield (
                "Behaviours without a text are paired on their ids alone. Check that the ids "
                "mean the same requests, or import a column `behavior`."
            )


def once_each(subjects: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """From names with their warnings: each warning once, after the names that it concerns."""
    concerned: dict[str, list[str]] = {}
    for name, warnings in subjects:
        for warning in warnings:
            concerned.setdefault(warning, []).append(name)
    return [f"{', '.join(first_few(names))}: {warning}" for warning, names in concerned.items()]


def _templates(grid: Grid) -> dict[str, str]:
    return {run.framing: run.template for run in grid.evaluation.runs if run.template}


def _may_switch_thinking_off(settings: Settings) -> bool:
    """It takes a checkpoint whose chat template harmtrack applies, and whose switch is not off."""
    is_templated = settings.chat_template not in (None, "none") and settings.backend != MEMORY
    return is_templated and '"enable_thinking": false' not in (settings.model_args or "")
