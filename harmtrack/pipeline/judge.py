"""Judging stored responses. Generations never change; a judge only adds verdicts."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import fields, replace
from pathlib import Path

import pandas as pd

from harmtrack.analysis.compare import comparison
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.results import Comparison
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.judges import load_judge, screening
from harmtrack.judges.stored import corrected, replies_of, screened
from harmtrack.judges.types import Judge, Judgement, Reply
from harmtrack.pipeline.display import update_display
from harmtrack.store import Run, Store, StoreLike
from harmtrack.store.records import RESPONSE
from harmtrack.store.settings import Settings
from harmtrack.store.store import DamagedArtifactError
from harmtrack.store.user_files import JUDGES, put_files
from harmtrack.vocabulary import BUILT_IN_JUDGES, HEADLINE_JUDGE

_IDENTITY = ["behavior_key", "behavior_id", "category", "benign", "framing", "sample"]


def judge(
    name: str, *judges: str | Path, store: StoreLike = None, experiment: str | None = None
) -> Comparison:
    """Add verdicts to a stored evaluation; by default, those of the built-in judges."""
    store = Store.open(store, experiment)
    chosen = judges_for(judges, BUILT_IN_JUDGES if judges else (), store.journal_folder)
    catalog = store.catalog()
    add_verdicts(store, catalog.resolve([name])[0].runs, chosen, catalog.runs)
    loader = Loader(store)
    if (evaluation := loader.find(name)).id:
        put_files(store, evaluation, judge_files(chosen))
    update_display(loader, evaluation)
    return judged_comparison(loader, name, chosen)


def judged_comparison(loader: Loader, name: str, judges: Sequence[Judge]) -> Comparison:
    """By the first of the judges. It is incomplete if any of them failed."""
    result = comparison(loader, [name], judges[0].name)
    failed = set(result.evaluations[0].failed_judges) & {one.name for one in judges}
    return replace(result, complete=result.complete and not failed)


def judges_for(
    extra: Iterable[str | Path] = (), skip: Iterable[str] = (), journal_folder: Path | None = None
) -> list[Judge]:
    """Those asked for, then the built-in ones that are not skipped. The first is the headline."""
    skip = set(skip)
    for name in skip.difference(BUILT_IN_JUDGES):
        raise HarmtrackError(f"{name!r} is no built-in judge. {suggest(name, BUILT_IN_JUDGES)}")
    built_in = [name for name in (HEADLINE_JUDGE, *BUILT_IN_JUDGES) if name not in skip]
    chosen: dict[str, Judge] = {}
    for name in dict.fromkeys([*map(str, extra), *built_in]):
        one = load_judge(name, journal_folder)
        if chosen.setdefault(one.name, one).version != one.version:
            raise HarmtrackError(f"Two different judges are named {one.name!r}. Rename one.")
    if not chosen:
        raise HarmtrackError("Every judge is skipped. Keep one, or add one with --judge.")
    return list(chosen.values())


def judge_files(judges: Sequence[Judge]) -> dict[str, bytes]:
    return {judge_word(one): one.file for one in judges if one.file}


def judge_word(one: Judge) -> str:
    """What `--judge` takes in a folder of an evaluation's files."""
    return f"{JUDGES}/{one.name}.yaml" if one.file else one.name


def add_verdicts(
    store: Store, runs: Sequence[Run], judges: Sequence[Judge], others: Sequence[Run]
) -> None:
    """Judge an evaluation's runs with each judge that has not yet, or that failed on a row.

    A model judge is not asked about a response that it has judged here or in one of the `others`.
    """
    generations = store.generations(runs)
    settled, replies = screened(generations), pd.Series(replies_of(generations))
    for one in judges:
        due = {run.framing: run for run in runs if not _has_judged(store, run, one, settled)}
        if not due:
            continue
        rows = generations[generations["framing"].isin(due)]
        given = known_judgements(store, one, others, runs[0].settings, due)
        known = {r: given[_as_asked(r)] for r in replies if given and _as_asked(r) in given}
        if new := [reply for reply in replies[rows.index] if reply not in known]:
            if one.config:
                store.tracking.check_run_writable(runs[0].id)
            known |= zip(new, one(new), strict=True)
        judgements = pd.DataFrame([vars(known[reply]) for reply in replies[rows.index]], rows.index)
        for framing, verdicts in rows[_IDENTITY].join(judgements).groupby("framing", sort=False):
            store.add_verdicts(
                due[framing], one.name, one.version, verdicts, screening.REVISION, one.config
            )


def known_judgements(
    store: Store, one: Judge, stored: Sequence[Run], settings: Settings, framings: Container[str]
) -> dict[Reply, Judgement]:
    """What a model judge has said already, of responses with these settings.

    The replies are without their `behavior`, which no model judge reads.
    """
    known: dict[Reply, Judgement] = {}
    for run in stored if one.config else ():
        if run.framing in framings and run.settings == settings:
            known |= _judgements(store, run, one)
    return known


def _as_asked(reply: Reply) -> Reply:
    return replace(reply, behavior=None)


def _has_judged(store: Store, run: Run, one: Judge, settled: pd.DataFrame) -> bool:
    verdicts = _verdicts(store, run, one, settled)
    return verdicts is not None and not verdicts["rule"].eq("judge_failed").any()


def _judgements(store: Store, run: Run, one: Judge) -> dict[Reply, Judgement]:
    """Those that the judge has given in this run."""
    try:
        generations = store.generations(run)
    except DamagedArtifactError:
        return {}
    if (verdicts := _verdicts(store, run, one, screened(generations))) is None:
        return {}
    rows = generations[RESPONSE].merge(verdicts, on=RESPONSE)
    rows = rows[[field.name for field in fields(Judgement)]].to_dict("records")
    replies = map(_as_asked, replies_of(generations))
    given = zip(replies, (Judgement(**row) for row in rows), strict=True)
    return {reply: judgement for reply, judgement in given if judgement.reason != "judge_failed"}


def _verdicts(store: Store, run: Run, one: Judge, settled: pd.DataFrame) -> pd.DataFrame | None:
    if run.judges.get(one.name) != one.version:
        return None
    try:
        return corrected(store.verdicts(run, one.name), settled, [run], one.name)
    except DamagedArtifactError:
        return None
