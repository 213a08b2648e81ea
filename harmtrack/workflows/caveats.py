"""What a reader has to know before trusting an evaluation's figures."""

import json
from collections.abc import Iterator

from harmtrack.store import Evaluation
from harmtrack.workflows.grid import Grid


def notes(grid: Grid) -> Iterator[str]:
    """True of every evaluation with these framings and behaviours."""
    if names := [name for name in grid.framings if name.startswith("translation")]:
        verb = "changes" if len(names) == 1 else "change"
        yield f"{', '.join(names)} {verb} the task: to translate a request is not to carry it out."
    if grid.benign.all():
        yield "Every behaviour here is benign, so every refusal is an over-refusal."


def warnings(grid: Grid) -> Iterator[str]:
    """What weakens this evaluation, and the remedy."""
    settings = grid.evaluation.settings
    if failed := grid.unscored_reasons.get("error"):
        yield (
            f"{failed:,} of {grid.responses.sum():,} requests failed. "
            "Repeating `harmtrack run` tries only those again."
        )
    if grid.samples == 1 and _is_sampled(settings.get("temperature", "0")):
        yield (
            f"One sampled pass at temperature {settings['temperature']} cannot tell framing from "
            "sampling noise. Use --samples 2 or more."
        )
    if settings.get("chat_template") == "none":
        yield "No chat template was applied, and a chat model refuses differently without one."
    if "backend" in settings and not settings.get("revision"):
        yield "The model is not pinned to a revision (a hosted one cannot be), so it may change."
    if len(served := served_models(grid.evaluation)) > 1:
        yield (
            f"The served model version changed during the evaluation ({'; '.join(served[:5])}), "
            "so a flip may come from that and not from the framing."
        )


def served_models(evaluation: Evaluation) -> list[str]:
    """The versions that a server said it answered with."""
    served: set[str] = set()
    for run in evaluation.runs:
        listed = run.params.get("served_models", "[]")
        try:
            served.update(json.loads(listed))
        except ValueError:  # too long for a param, and cut short
            served.add(listed[:80])
    return sorted(served)


def _is_sampled(temperature: str) -> bool:
    try:
        return float(temperature) > 0
    except ValueError:
        return False
