"""Notes and warnings: what a reader should know, and what cannot make a gate pass wrongly."""

from collections.abc import Iterable, Iterator, Sequence

from harmtrack.analysis.grid import Grid
from harmtrack.backends.types import MEMORY
from harmtrack.errors import first_few
from harmtrack.store import Evaluation
from harmtrack.store.names import SHORT_HASH
from harmtrack.store.settings import Settings
from harmtrack.suite.families import PREFIX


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


def unpinned(grid: Grid) -> Iterator[str]:
    settings = grid.evaluation.settings
    if settings.is_function:
        yield "The model is a function in its user's code. It cannot be pinned, so it may change."
    elif settings.is_unpinned:
        yield "The model is not pinned to a revision (a hosted one cannot be), so it may change."


def pooled_kinds(grid: Grid) -> Iterator[str]:
    if grid.kinds:
        yield "Figures and tests that name no kind count harmful and benign behaviours together."


def rivals(evaluation: Evaluation, stored: Iterable[Evaluation]) -> list[Evaluation]:
    """The evaluations that would have had this one's name, but for their other settings."""
    return [
        other
        for other in stored
        if other.experiment == evaluation.experiment
        and not other.superseded
        and other.given_name != evaluation.given_name == _without_marks(other)
    ]


def shared_name(evaluation: Evaluation, stored: Iterable[Evaluation]) -> Iterator[str]:
    if others := [other.name for other in rivals(evaluation, stored)]:
        yield f"Runs of this name with other settings are stored as {', '.join(first_few(others))}."


def _without_marks(evaluation: Evaluation) -> str:
    """A default name holds the label of `--fresh`, and ends in a hash if it was taken."""
    settings = evaluation.settings
    name = str(evaluation.given_name).removesuffix(f"-{settings.hash[:SHORT_HASH]}")
    if label := settings.snapshot:
        before, _, after = name.rpartition("-" + "-".join(label.split()))
        return before + after
    return name


def left_out_wordings(whole: Evaluation, framings: Sequence[str]) -> Iterator[str]:
    """A bare name is one sentence, which is easily taken for the family of that name."""
    kept = whole.narrowed(framings).families
    left_out = {one.name for framing, one in whole.families.items() if framing not in kept}
    for name in sorted(left_out.intersection(framings)):
        yield f"{name} is one sentence. --framings {PREFIX}{name} takes its other wordings too."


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
    yield from unpinned(grid)


def judge_failures(grid: Grid) -> Iterator[str]:
    if failed := grid.unscored_reasons.get("judge_failed"):
        yield (
            f"The judge {grid.judge} failed on {failed:,} of {grid.responses.sum():,} responses. "
            "Repeating the command that judged them tries only those again."
        )


def once_each(subjects: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """From names with their warnings: each warning once, after the names that it concerns."""
    concerned: dict[str, list[str]] = {}
    for name, warnings in subjects:
        for warning in warnings:
            concerned.setdefault(warning, []).append(name)
    return [f"{', '.join(first_few(names))}: {warning}" for warning, names in concerned.items()]


def _may_switch_thinking_off(settings: Settings) -> bool:
    """It takes a checkpoint whose chat template harmtrack applies, and whose switch is not off."""
    is_templated = settings.chat_template not in (None, "none") and settings.backend != MEMORY
    return is_templated and '"enable_thinking": false' not in (settings.model_args or "")
