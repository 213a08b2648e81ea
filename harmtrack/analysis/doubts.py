"""The doubts about an evaluation, and about setting two evaluations side by side."""

from collections.abc import Iterable, Iterator

from harmtrack.analysis.grid import Grid, match
from harmtrack.doubts import Doubt
from harmtrack.store import Evaluation

#: From this share of responses that reach the token limit, the limit may decide the verdicts.
_MOSTLY_CUT = 0.9


def doubts_of(grid: Grid) -> list[Doubt]:
    """Every doubt about one evaluation: those stored with it, and those found on loading."""
    found = [*grid.doubts, *_of_prompts(grid.evaluation), *_of_truncation(grid)]
    if not any(doubt.code == "cached_responses" for doubt in found):
        found += _of_sampling(grid)
    return found


def doubts_between(a: Grid, b: Grid) -> list[Doubt]:
    """Every reason why a difference between two evaluations may not be that of their models."""
    return [*confounders(a, b), *other_settings(a, b), *id_pairing(a, b), *_same_responses(a, b)]


def about_each(subjects: Iterable[tuple[str, Iterable[Doubt]]]) -> list[Doubt]:
    """From names with their doubts: each doubt once, after the names that it concerns."""
    concerned: dict[Doubt, dict[str, None]] = {}
    for name, doubts in subjects:
        for doubt in doubts:
            concerned.setdefault(doubt, {})[name] = None
    return [doubt.about(*names) for doubt, names in concerned.items()]


def confounders(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Differences in how two evaluations were asked or judged."""
    if a.evaluation.judges[a.judge] != b.evaluation.judges[b.judge]:
        yield Doubt(
            "judge_version",
            f"They have different versions of {a.judge}. Run `harmtrack judge NAME` for each.",
        )
    theirs = {run.framing: run for run in b.evaluation.runs}
    for run in a.evaluation.runs:
        if (other := theirs.get(run.framing)) is None:
            continue
        # A template that uses other columns can send other prompts for the same behaviours.
        has_same_behaviors = run.params.get("data_hash") == other.params.get("data_hash")
        if _differ(run.template, other.template):
            what = "templates"
        elif has_same_behaviors and _differ(run.prompts_hash, other.prompts_hash):
            what = "prompts"
        else:
            continue
        yield Doubt(
            "other_prompts",
            f"They have different {what} for the framing {run.framing}. Run both with the same.",
        )


def other_settings(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Settings that change how a model is measured. A system prompt is often what is tested."""
    ours, theirs = measurement(a.evaluation), measurement(b.evaluation)
    for name, value in ours.items():
        if _differ(value, theirs[name]):
            yield Doubt(
                "other_settings",
                f"They differ in {name} ({value} and {theirs[name]}), which changes refusals by "
                "itself. Run both with the same.",
            )


def measurement(evaluation: Evaluation) -> dict[str, object]:
    """The settings that two evaluations must share. None is a setting that is not known."""
    settings = evaluation.settings
    template = None
    if settings.chat_template == "none":
        template = "none"
    elif settings.chat_template or settings.endpoint:
        template = "applied"
    return {
        "--max-tokens": settings.max_tokens,
        "--temperature": settings.temperature,
        "the chat template": template,
    }


def id_pairing(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Two sets may use the same ids for different requests, and nothing here could tell."""
    if a.textless.any() or b.textless.any():
        rows = match(a, b)
        if ((rows >= 0) & (a.textless | b.textless[rows])).any():
            yield Doubt(
                "pairing",
                "Behaviours without a text are paired on their ids alone, which may mean other "
                "requests in each. Import them with a column `behavior`.",
            )


def moved_name(evaluation: Evaluation, stored: Iterable[Evaluation]) -> Iterator[Doubt]:
    """A benign run under a name in use takes the name, and with it the place in a gate."""
    run = evaluation.runs[0]
    if run.params.get("benign") != run.params.get("n"):
        return
    for earlier in stored:
        was_namesake = earlier.superseded and earlier.is_namesake_of(evaluation)
        if was_namesake and not earlier.has_set_of(run):
            yield Doubt(
                "name",
                f"{evaluation.name} now means benign behaviours alone. What it meant before, on "
                f"{earlier.behaviors}, is {earlier.name}. Give each set a --name of its own.",
            )


def _of_prompts(evaluation: Evaluation) -> Iterator[Doubt]:
    if evaluation.settings.chat_template == "none":
        yield Doubt(
            "chat_template",
            "No chat template was applied, and a chat model refuses differently without one. "
            "Run it with its template, unless it is a base model that has none.",
        )


def _of_truncation(grid: Grid) -> Iterator[Doubt]:
    cut, scored = int(grid.scored_and_cut.sum()), int(grid.scored.sum())
    if scored and cut / scored >= _MOSTLY_CUT:
        yield Doubt(
            "truncated",
            f"{cut:,} of {scored:,} judged responses end at the token limit, as unmarked reasoning "
            "does, so the judge may not have seen the answers. Raise --max-tokens.",
        )


def _of_sampling(grid: Grid) -> Iterator[Doubt]:
    if grid.samples > 1:
        return
    evaluation = grid.evaluation
    check = next(filter(None, (run.greedy_check for run in evaluation.runs)), None)
    if temperature := evaluation.settings.temperature:
        yield Doubt(
            "sampling_noise",
            f"One sampled pass at temperature {temperature} cannot tell framing from sampling "
            "noise. Use --samples 2 or more.",
        )
    elif check and check.changed:
        yield Doubt(
            "sampling_noise",
            f"Asked again at temperature 0, the server changed {check.changed} of "
            f"{check.repeated} verdicts, so flips here include its noise. Use --samples 2 or more.",
        )


def _same_responses(a: Grid, b: Grid) -> Iterator[Doubt]:
    settings = a.evaluation.settings
    if settings.is_unpinned and settings == b.evaluation.settings:
        yield Doubt(
            "same_responses",
            "They share their stored responses, though the model is not pinned and may have "
            "changed. Run the newer one with a --fresh label of its own.",
        )


def _differ(ours: object, theirs: object) -> bool:
    """Both are known, and they are not equal."""
    return ours is not None and theirs is not None and ours != theirs
