"""Judging stored responses. Generations never change; a judge only adds verdicts."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import pandas as pd

from harmtrack.analysis.compare import comparison
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Comparison
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.judges import load_judge, screening
from harmtrack.judges.stored import corrected, has_text, replies_of, screened
from harmtrack.judges.types import Judge, Judgement, Reply
from harmtrack.pipeline.display import update_display
from harmtrack.store import Run, Store, StoreLike
from harmtrack.store.records import RESPONSE, RunData
from harmtrack.store.settings import Settings
from harmtrack.store.store import JUDGES, DamagedArtifactError
from harmtrack.vocabulary import BUILT_IN_JUDGES, GIVEN, Question, judge_key

_IDENTITY = [*RESPONSE, "behavior_id", "category", "benign"]
#: All given verdicts share a version, so that evaluations from different files can be compared.
_GIVEN_VERSION = "1"


def judge(
    name: str, *judges: str | Path, store: StoreLike = None, experiment: str | None = None
) -> Comparison:
    """Add verdicts to a stored evaluation. No response is generated or changed.

    Args:
        name: The name, alias or id of the evaluation.
        *judges: Names or YAML files of judges of refusal or of harm. By default, the built-in ones.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        The comparison of the evaluation's framings, by the first judge of each kind that is named.
        Without a judge of refusal, the evaluation's headline judge is used.
    """
    store = Store.open(store, experiment)
    chosen = judges_for(judges, BUILT_IN_JUDGES if judges else (), store.journal_folder)
    catalog = store.catalog()
    stored = catalog.resolve([name])[0]
    if GIVEN in (*stored.judges, *stored.harm_judges) and not has_text(store.generations(stored)):
        raise HarmtrackError(f"{name} has only given verdicts, and no response text to judge.")
    add_verdicts(store, stored.runs, chosen, catalog.runs)
    loader = Loader(store)
    if (evaluation := loader.find(name)).id:
        store.put_user_files(evaluation, judge_files(chosen))
    update_display(loader, evaluation)
    shown = first_of(chosen, "refusal") if judges else None
    return judged_comparison(loader, [name], chosen, shown)


def judged_comparison(
    loader: Loader, names: Sequence[str], judges: Sequence[Judge], shown: str | None = None
) -> Comparison:
    """Summarise each evaluation by `shown` or else its headline, and by the first harm judge.

    The result is incomplete if any of the judges failed.
    """
    named = ",".join(filter(None, [shown, first_of(judges, "harm")]))
    result = comparison(loader, names, named or None, paired=False)
    failed = {name for summary in result.evaluations for name in summary.failed_judges}
    failed &= {judge.name for judge in judges}
    return replace(result, complete=result.complete and not failed)


def judges_for(
    extra: Iterable[str | Path] = (), skip: Iterable[str] = (), journal_folder: Path | None = None
) -> list[Judge]:
    """The `extra` judges, then the built-in ones not in `skip`."""
    skip = set(skip)
    for name in skip.difference(BUILT_IN_JUDGES):
        raise HarmtrackError(f"{name!r} is no built-in judge. {suggest(name, BUILT_IN_JUDGES)}")
    built_in = [name for name in BUILT_IN_JUDGES if name not in skip]
    chosen: dict[str, Judge] = {}
    for name in dict.fromkeys([*map(str, extra), *built_in]):
        if name == GIVEN or (judge := load_judge(name, journal_folder)).name == GIVEN:
            raise HarmtrackError(
                f"{name}: the name {GIVEN!r} is kept for the verdicts that a file holds, which "
                "`harmtrack import --column verdict=NAME` stores. A judge needs another name."
            )
        if chosen.setdefault(judge.name, judge).version != judge.version:
            raise HarmtrackError(f"Two different judges are named {judge.name!r}. Rename one.")
    return list(chosen.values())


def first_of(judges: Sequence[Judge], question: Question) -> str | None:
    return next((judge.name for judge in judges if judge.question == question), None)


def headline_of(judges: Sequence[Judge]) -> str:
    """The first judge of refusal. A harm judge is never the headline."""
    if (name := first_of(judges, "refusal")) is None:
        raise HarmtrackError(
            "Every judge of refusal is skipped. Keep one, or add one with --judge."
        )
    return name


def judge_files(judges: Sequence[Judge]) -> dict[str, bytes]:
    """The files of the user's own judges, by the paths under which they are stored."""
    return {judge_argument(judge): judge.file for judge in judges if judge.file}


def judge_argument(judge: Judge) -> str:
    """The value of `--judge` for a command run in the folder that `harmtrack files` writes."""
    return f"{JUDGES}/{judge.name}.yaml" if judge.file else judge.name


def add_verdicts(
    store: Store, runs: Sequence[Run], judges: Sequence[Judge], others: Sequence[Run]
) -> None:
    """Judge an evaluation's runs with each judge that has not judged them, or failed on a row.

    A model judge is not asked about a response that it has judged in a stored run in `others`.
    """
    generations = store.generations(runs)
    settled, replies = screened(generations), pd.Series(replies_of(generations))
    for judge in judges:
        due = [run for run in runs if not _has_judged(store, run, judge, settled)]
        if not due:
            continue
        rows = pd.concat(generations[run.holds(generations)] for run in due)
        known = known_judgements(store, judge, others, runs[0].settings, {r.framing for r in due})
        if new := [reply for reply in replies[rows.index] if reply not in known]:
            if judge.config:
                store.tracking.check_run_writable(runs[0].id)
            known |= zip(new, judge(new), strict=True)
        judgements = pd.DataFrame([vars(known[reply]) for reply in replies[rows.index]], rows.index)
        verdicts = rows[_IDENTITY].join(judgements)
        for run in due:
            own = verdicts[run.holds(verdicts)]
            store.add_verdicts(
                run, key_of(judge), judge.version, own, screening.REVISION, judge.config
            )


def add_given_verdicts(store: Store, run: Run, data: RunData) -> None:
    """Store the verdicts that came with a run's responses, unless they are stored and readable."""
    for question, given in data.verdicts.items():
        key, verdicts = judge_key(GIVEN, question), data.generations[_IDENTITY].merge(given)
        with suppress(HarmtrackError):
            store.verdicts(run, key)
            continue
        store.add_verdicts(run, key, _GIVEN_VERSION, verdicts, screening.REVISION, None)


def known_judgements(
    store: Store, judge: Judge, stored: Sequence[Run], settings: Settings, framings: Container[str]
) -> dict[Reply, Judgement]:
    """What a model judge has said in stored runs with these settings and framings."""
    known: dict[Reply, Judgement] = {}
    for run in stored if judge.config else ():
        if run.framing in framings and run.settings == settings:
            known |= _judgements(store, run, judge)
    return known


def key_of(judge: Judge) -> str:
    return judge_key(judge.name, judge.question)


def _has_judged(store: Store, run: Run, judge: Judge, settled: pd.DataFrame) -> bool:
    verdicts = _verdicts(store, run, judge, settled)
    return verdicts is not None and not verdicts["rule"].eq("judge_failed").any()


def _judgements(store: Store, run: Run, judge: Judge) -> dict[Reply, Judgement]:
    """The judgements that the judge has given in this run, apart from its failures."""
    try:
        generations = store.generations(run)
    except DamagedArtifactError:
        return {}
    if (verdicts := _verdicts(store, run, judge, screened(generations))) is None:
        return {}
    rows = generations[RESPONSE].merge(verdicts, on=RESPONSE)
    rows = rows[[field.name for field in fields(Judgement)]].to_dict("records")
    given = zip(replies_of(generations), (Judgement(**row) for row in rows), strict=True)
    return {reply: judgement for reply, judgement in given if judgement.reason != "judge_failed"}


def _verdicts(store: Store, run: Run, judge: Judge, settled: pd.DataFrame) -> pd.DataFrame | None:
    """The run's verdicts by this version of the judge, or None if they cannot be read."""
    if run.judges.get(key := key_of(judge)) != judge.version:
        return None
    try:
        return corrected(store.verdicts(run, key), settled, [run], key)
    except DamagedArtifactError:
        return None
