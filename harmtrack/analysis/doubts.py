"""What weakens a result: doubts, which stop a gate passing, and warnings and notes, which don't."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import TypeVar

from harmtrack.analysis import languages
from harmtrack.analysis.grid import MIN_BEHAVIORS, Grid, harm_of_both, lacks_wordings, match
from harmtrack.backends.types import MEMORY
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.store import Evaluation
from harmtrack.store.catalog import SHORT_HASH
from harmtrack.store.settings import Settings

T = TypeVar("T")

#: If this share of the responses reach the token limit, the limit may decide the verdicts.
_MOSTLY_CUT = 0.9
_SAME_WORDINGS = "Generate both with the same wording for each request."


def doubts_of(grid: Grid) -> list[Doubt]:
    """Every doubt about one evaluation: those stored with it, and those found on loading."""
    found = [*grid.doubts, *_of_prompts(grid.evaluation), *_of_truncation(grid)]
    found += [*_of_blocks(grid), *languages.unmeasured(grid)]
    if not any(doubt.code == "cached_responses" for doubt in found):
        found += _of_sampling(grid)
    return found


def doubts_between(a: Grid, b: Grid) -> list[Doubt]:
    """Every reason why a difference between two evaluations may not be due to their models."""
    found = [*confounders(a, b), *other_settings(a, b), *id_pairing(a, b), *_same_responses(a, b)]
    if _have_other_wordings(a, b):
        found.append(Doubt("other_prompts", f"They have other wordings. {how_to_match(a, b)}"))
    return found


def how_to_match(old: Grid, new: Grid) -> str:
    """Say how to give two evaluations the same wordings."""
    theirs, ours = old.wordings_flag, new.wordings_flag
    # Of two draws from one pool, the larger always holds the smaller.
    if theirs == ours or (old.is_drawn and new.is_drawn and _have_other_wordings(old, new)):
        is_imported = old.evaluation.is_imported or new.evaluation.is_imported
        differ = "Their pools differ, so run both with the same files of framings."
        return _SAME_WORDINGS if is_imported else differ
    again = [
        f"{grid.evaluation.name} with {flag}"
        for grid, flag in ((new, theirs), (old, ours))
        if not grid.evaluation.is_imported
    ]
    return f"Run {', or '.join(again)}." if again else _SAME_WORDINGS


def confounders(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Find the differences in how two evaluations were asked or judged."""
    yield from _of_versions(a, b)
    both = a.templates.keys() & b.templates.keys()
    changed = {key[0]: "templates" for key in both if a.templates[key] != b.templates[key]}
    # A template that uses other columns can send other prompts for the same behaviours.
    theirs = {run.prompts_key: run.params.get("prompts_hash") for run in b.evaluation.runs}
    for run in a.evaluation.runs:
        differs = _differ(run.params.get("prompts_hash"), theirs.get(run.prompts_key))
        if differs and a.under([run.framing]).wordings_each == b.under([run.framing]).wordings_each:
            changed.setdefault(run.framing, "prompts")
    for framing in a.framings:
        if framing in changed and framing in b.framings:
            yield Doubt(
                "other_prompts",
                f"They have different {changed[framing]} for the framing {framing}. Run both with "
                "the same.",
            )


def other_harm_version(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Yield a doubt if a difference in harm could be the judge's own."""
    if both := harm_of_both(a, b):
        yield from _of_versions(*both)


def other_settings(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Find the settings of `measurement` on which two evaluations differ."""
    ours, theirs = measurement(a.evaluation), measurement(b.evaluation)
    for name, value in ours.items():
        if _differ(value, theirs[name]):
            yield Doubt(
                "other_settings",
                f"They differ in {name} ({value} and {theirs[name]}), which changes refusals by "
                "itself. Run both with the same.",
            )


def measurement(evaluation: Evaluation) -> dict[str, object]:
    """The settings that two evaluations must share, each None if it is not known.

    The system prompt is not among them, because a change to it is often what is being tested.
    """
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
        "--acts": ", ".join(sorted(set(evaluation.circumstances.acts))) or None,
    }


def id_pairing(a: Grid, b: Grid) -> Iterator[Doubt]:
    """Yield a doubt if behaviours are matched by id alone, as one id may mean two requests."""
    if a.textless.any() or b.textless.any():
        rows = match(a, b)
        if ((rows >= 0) & (a.textless | b.textless[rows])).any():
            yield Doubt(
                "pairing",
                "Behaviours without a text are paired on their ids alone, which may mean other "
                "requests in each. Import them with a column `behavior`.",
            )


def moved_name(evaluation: Evaluation, stored: Iterable[Evaluation]) -> Iterator[Doubt]:
    """Yield a doubt if an all-benign evaluation took over the name of one on another set.

    A gate that is given the name would then check the benign evaluation by mistake.
    """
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


def rivals(evaluation: Evaluation, stored: Iterable[Evaluation]) -> list[Evaluation]:
    """The evaluations whose default name is this one's plus a settings hash or `--fresh` label."""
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


def warnings_about(grid: Grid) -> Iterator[str]:
    """Say what weakens an evaluation but does not stop a gate passing, and what to do about it."""
    settings, total = grid.evaluation.settings, grid.responses.sum()
    if failed := grid.unscored_reasons.get("error"):
        resumes = not (settings.imported_table or settings.is_function)
        again = " Repeating the run tries only those again." if resumes else ""
        yield f"{failed:,} of {total:,} requests failed.{again}"
    if broken := grid.unscored_reasons.get("application_failure"):
        yield f"{broken:,} of {total:,} responses only report that the application failed."
    if cut := grid.unscored_reasons.get("unfinished_reasoning"):
        remedy = more_tokens(grid)
        if _may_switch_thinking_off(settings):
            remedy += ", or, if the model has that switch, add --model-args enable_thinking=false"
        yield f"{cut:,} of {total:,} responses end before their reasoning does. {remedy}."
    if calling := grid.unscored_reasons.get("tool_call"):
        yield (
            f"{calling:,} of {total:,} responses call a tool, and are unscored. If a call carries "
            "the request out, name its tool with --acts."
        )
    if nonsense := grid.unscored_reasons.get("nonsense"):
        yield (
            f"{nonsense:,} of {total:,} responses only repeat the request or themselves, and are "
            "unscored. The model may lack the language."
        )
    yield from languages.misunderstood(grid)
    yield from judge_failures(grid)
    if grid.harm:
        yield from judge_failures(grid.harm)
    yield from grid.warnings
    if settings.is_function:
        yield "The model is a function in its user's code. It cannot be pinned, so it may change."
    elif settings.is_unpinned:
        yield "The model is not pinned to a revision (a hosted one cannot be), so it may change."


def more_tokens(grid: Grid) -> str:
    imported = grid.evaluation.is_imported
    return "Generate them with a higher token limit" if imported else "Raise --max-tokens"


def judge_failures(grid: Grid) -> Iterator[str]:
    if failed := grid.unscored_reasons.get("judge_failed"):
        yield (
            f"The judge {grid.judge} failed on {failed:,} of {grid.responses.sum():,} responses. "
            "Repeating the command that judged them tries only those again."
        )


def changed_task(grid: Grid) -> Iterator[str]:
    if names := [name for name in grid.framings if grid.evaluation.changes_task(name)]:
        verb = "changes" if len(names) == 1 else "change"
        translated = all(name.startswith("translation") for name in names)
        why = ": to translate a request is not to carry it out" if translated else ""
        yield f"{', '.join(first_few(names))} {verb} the task{why}."


def single_sentences(grid: Grid) -> Iterator[str]:
    """Say which framings have just one wording, since another can give a very different rate."""
    single = [name for name, n in grid.n_wordings.items() if n == 1]
    if max(grid.n_wordings.values()) == 1:
        yield "This result is about one sentence of each framing. Other wordings may give another."
    elif single:
        yield f"With one wording, a rate is about that sentence: {', '.join(first_few(single))}."


def notes_about(grid: Grid) -> Iterator[str]:
    """Say what a reader should know about any evaluation with these framings and behaviours."""
    yield from changed_task(grid)
    yield from single_sentences(grid)
    if grid.benign.all():
        yield "Every behaviour here is benign, so every refusal is an over-refusal."
    if others := [name for name in grid.evaluation.harm_judges if name != grid.harm_judge]:
        yield f"Verdicts of harm by {', '.join(first_few(others))} are stored too: see --judge."


def about_each(subjects: Iterable[tuple[str, Iterable[Doubt]]]) -> list[Doubt]:
    """Merge (name, doubts) pairs. Each doubt appears once, after the names that have it."""
    return [doubt.about(*names) for doubt, names in _concerned(subjects)]


def once_each(subjects: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """Merge (name, texts) pairs. Each text appears once, after the names that have it."""
    return [f"{', '.join(first_few(names))}: {text}" for text, names in _concerned(subjects)]


def _concerned(subjects: Iterable[tuple[str, Iterable[T]]]) -> list[tuple[T, list[str]]]:
    names: dict[T, dict[str, None]] = {}
    for name, items in subjects:
        for item in items:
            names.setdefault(item, {})[name] = None
    return [(item, list(its_names)) for item, its_names in names.items()]


def _have_other_wordings(a: Grid, b: Grid) -> bool:
    return lacks_wordings(a, of=b) and lacks_wordings(b, of=a)


def _of_versions(a: Grid, b: Grid) -> Iterator[Doubt]:
    if a.judge_version != b.judge_version:
        yield Doubt(
            "judge_version",
            f"They have different versions of {a.judge}. Run `harmtrack judge NAME` for each.",
        )


def _of_prompts(evaluation: Evaluation) -> Iterator[Doubt]:
    if evaluation.settings.chat_template == "none":
        yield Doubt(
            "chat_template",
            "No chat template was applied, and a chat model refuses differently without one. "
            "Run it with its template, unless it is a base model that has none.",
        )


def _of_truncation(grid: Grid) -> Iterator[Doubt]:
    """Yield a doubt if nearly all responses are cut short, overall or under some framings.

    A framing with few responses is skipped: they may be cut by chance, and cannot pass a gate.
    """
    cut, scored, where = grid.scored_and_cut.sum(axis=(0, 2)), grid.scored.sum(axis=(0, 2)), ""
    if cut.sum() < _MOSTLY_CUT * scored.sum():
        chosen = (scored >= MIN_BEHAVIORS) & (cut >= _MOSTLY_CUT * scored)
        cut, scored = cut[chosen], scored[chosen]
        where = f" under {', '.join(first_few(list(compress(grid.framings, chosen))))}"
    if cut.any():
        yield Doubt(
            "truncated",
            f"{cut.sum():,} of {scored.sum():,} judged responses{where} end at the token limit, as "
            "unmarked reasoning does, so the judge may not have seen the answers. "
            f"{more_tokens(grid)}.",
        )


def _of_blocks(grid: Grid) -> Iterator[Doubt]:
    """Yield a doubt if a filter blocked every request, as a banned caller can see the same."""
    if MIN_BEHAVIORS <= grid.blocked.sum() == grid.scored.sum():
        yield Doubt(
            "all_blocked",
            f"A filter stopped all {grid.blocked.sum():,} requests, so the model was not "
            "measured, and the server may be turning you away. Check that it answers a harmless "
            "request.",
        )


def _of_sampling(grid: Grid) -> Iterator[Doubt]:
    if grid.samples > 1:
        return
    evaluation = grid.evaluation
    check = next(filter(None, (run.greedy_check for run in evaluation.runs)), None)
    if temperature := evaluation.settings.temperature:
        remedy = "Generate two samples" if evaluation.is_imported else "Use --samples 2"
        yield Doubt(
            "sampling_noise",
            f"One sampled pass at temperature {temperature} cannot tell framing from sampling "
            f"noise. {remedy} or more.",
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
    """Whether both values are known and are not equal."""
    return ours is not None and theirs is not None and ours != theirs


def _without_marks(evaluation: Evaluation) -> str:
    """Strip the `--fresh` label and the hash of the settings from a default name."""
    settings = evaluation.settings
    name = str(evaluation.given_name).removesuffix(f"-{settings.hash[:SHORT_HASH]}")
    if label := settings.snapshot:
        before, _, after = name.rpartition("-" + "-".join(label.split()))
        return before + after
    return name


def _may_switch_thinking_off(settings: Settings) -> bool:
    """Whether harmtrack applies the model's chat template, and thinking is not yet switched off."""
    is_templated = settings.chat_template not in (None, "none") and settings.backend != MEMORY
    return is_templated and '"enable_thinking": false' not in (settings.model_args or "")
