"""The study, end to end: generate what is new, judge, store and compare."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from harmtrack import backends
from harmtrack.analysis.results import Comparison, Preview
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.backends import resident
from harmtrack.backends.journaled import Responses
from harmtrack.backends.usage import Forecast
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.judges.models.generative import GenerativeJudge
from harmtrack.judges.stored import reply_of
from harmtrack.judges.types import HoldsModel
from harmtrack.pipeline import reuse
from harmtrack.pipeline.generate import (
    check_outcome,
    check_prompts,
    earlier_check,
    generate,
    missing,
    reusable,
    warn_of_failures,
)
from harmtrack.pipeline.judge import judged_comparison, known_judgements
from harmtrack.pipeline.naming import check_name, holder
from harmtrack.pipeline.plan import Plan, Prompt, plan
from harmtrack.pipeline.record import record
from harmtrack.pipeline.reproducing import run_files, stored_command
from harmtrack.pipeline.reuse import Attempt
from harmtrack.pipeline.spec import RunSpec
from harmtrack.store import Store, StoreLike
from harmtrack.store.catalog import Catalog
from harmtrack.store.journal import Journal
from harmtrack.store.names import SHORT_HASH
from harmtrack.store.records import GreedyCheck, RunData
from harmtrack.store.settings import as_param
from harmtrack.suite.framings import Framing

logger = logging.getLogger(__name__)


class Work(NamedTuple):
    known: Responses
    new: list[Prompt]
    stored_check: GreedyCheck | None
    repeats: dict[str, Prompt]
    #: The repeats that are still to be sent. By default, a run with nothing new sends none.
    checks: list[Prompt]
    #: What the user must decide before the known responses can be used.
    question: str | None


def work_of(planned: Plan, store: Store, catalog: Catalog) -> Work:
    stored_check = earlier_check(planned, catalog)
    wants_more = planned.spec.greedy_check > RunSpec.greedy_check
    repeats = {} if stored_check and not wants_more else check_prompts(planned)
    known = reusable(planned, [*planned.prompts, *repeats.values()], store, catalog)
    new = missing(planned.prompts, known)
    checks = missing(list(repeats.values()), known) if new or wants_more else []
    question = reuse.question(planned, known, store)
    return Work(known, new, stored_check, repeats, checks, question)


def name_of(planned: Plan, catalog: Catalog) -> str:
    name = planned.spec.name
    if name is None:
        name = planned.default_name
        if (held := holder(catalog, name)) and held.settings != planned.settings:
            name += f"-{planned.settings.hash[:SHORT_HASH]}"
    check_name(catalog, name, planned.settings, planned.spec.step)
    return name


def preview(
    spec: RunSpec,
    *,
    disclosure: Disclosure = WITHHELD,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Preview:
    """Loads no model, sends no request and writes nothing."""
    store = Store.open(store, experiment)
    planned, catalog = plan(spec, store.journal_folder), store.catalog()
    work = work_of(planned, store, catalog)
    first = [prompt for prompt in planned.prompts if prompt.row == 0]
    hosted = [one for one in planned.judges if isinstance(one, GenerativeJudge) and one.is_hosted]
    requests = (prompt.request for prompt in work.new + work.checks)
    return Preview(
        name=name_of(planned, catalog),
        requests=len(planned.prompts),
        new_requests=len(work.new),
        settings={
            key: disclosure.shown(key, text) for key, text in planned.settings.params.items()
        },
        prompts={p.framing: [_shown(m, disclosure) for m in p.request.messages] for p in first},
        check_requests=len(work.checks),
        tokens=Forecast.of(requests, planned.settings.max_tokens),
        judge_tokens={one.name: _judging(one, planned, work, store, catalog) for one in hosted},
        question=work.question,
    )


def _shown(message: Mapping[str, str], disclosure: Disclosure) -> dict[str, str]:
    if message["role"] != "system":
        return dict(message)
    return {**message, "content": disclosure.shown("system_prompt", as_param(message["content"]))}


def _judging(
    judge: GenerativeJudge, planned: Plan, work: Work, store: Store, catalog: Catalog
) -> Forecast:
    framings = {one.name for one in planned.framings}
    judged = known_judgements(store, judge, catalog.runs, planned.settings, framings)
    answered = (prompt for prompt in planned.prompts if prompt.fingerprint in work.known)
    replies = (reply_of(work.known[prompt.fingerprint], prompt.text) for prompt in answered)
    due = [reply for reply in replies if reply not in judged]
    return judge.forecast(due, [one.text for one in work.new], planned.spec.decoding.max_tokens)


def run(
    spec: RunSpec,
    *,
    store: StoreLike = None,
    experiment: str | None = None,
    load: backends.Load = backends.load,
) -> Comparison:
    """Evaluate a model. Nothing is generated twice, so repeating a call resumes it.

    Once the run of a hosted model has finished, repeating it takes `reuse` or `fresh` in the spec.
    """
    store = Store.open(store, experiment)
    attempt = Attempt(store.journal_folder)
    result = run_in(attempt, spec, store, load)
    attempt.end(complete=result.complete)
    return result


def run_in(attempt: Attempt, spec: RunSpec, store: Store, load: backends.Load) -> Comparison:
    """A run that stays unfinished until the caller ends the attempt, as a sweep's runs do."""
    with backends.left_as_found(spec.model), resident.watched(spec.model.max_memory):
        planned = plan(spec, store.journal_folder)
        try:
            return _carry_out(attempt, planned, store, load)
        except KeyboardInterrupt as interrupt:
            if (label := planned.spec.snapshot) != spec.snapshot:
                interrupt.add_note(f"Finished work is kept. To carry on, give fresh={label!r}.")
            raise


def _carry_out(attempt: Attempt, planned: Plan, store: Store, load: backends.Load) -> Comparison:
    spec = planned.spec
    for judge in planned.judges:
        if spec.model.max_memory is not None and isinstance(judge, HoldsModel):
            judge.keep_within(spec.model.max_memory)
    journal = Journal(store.journal_folder, planned.settings)
    with journal.held():
        catalog = store.catalog()
        name, work = name_of(planned, catalog), work_of(planned, store, catalog)
        if work.question:
            raise HarmtrackError(work.question)
        attempt.begin(planned)
        responses, files = work.known, run_files(planned, name)
        if work.new or work.checks:
            store.tracking.check_writable()
            reused = len({prompt.fingerprint for prompt in planned.prompts}) - len(work.new)
            checks = f", and {len(work.checks)} to repeat as a check" * bool(work.checks)
            logger.info("%d responses to generate, %d reused%s.", len(work.new), reused, checks)
            responses |= generate(planned, work.new + work.checks, journal, load)
            if not planned.pin.endpoint:
                resident.give_back()  # the model, before a judge loads its own
    wanted = {prompt.fingerprint: responses[prompt.fingerprint] for prompt in planned.prompts}
    warn_of_failures(wanted, spec)
    check = check_outcome(work.repeats, responses) or work.stored_check
    former = planned.former_settings
    runs = [replace(data, greedy_check=check, former=former) for data in _runs(planned, wanted)]
    loader = record(
        store,
        name,
        runs,
        planned.judges,
        stored_command(planned, name),
        step=spec.step,
        tags=planned.tags,
        files=files,
        circumstances=planned.circumstances,
    )
    return judged_comparison(loader, name, planned.judges)


def _runs(planned: Plan, responses: Responses) -> list[RunData]:
    behaviors = planned.behaviors.frame.to_dict("records")
    rows: dict[str, list[dict[str, Any]]] = {framing.name: [] for framing in planned.framings}
    for prompt in planned.prompts:
        rows[prompt.framing].append(
            {
                **behaviors[prompt.row],
                **responses[prompt.fingerprint],
                "framing": prompt.framing,
                "sample": prompt.request.sample,
                "prompt": prompt.text,
                "fingerprint": prompt.fingerprint,
            }
        )
    params = planned.settings.params | {"behaviors": planned.behaviors.name}
    params["data_source"] = planned.behaviors.source
    return [_run(params, one, pd.DataFrame(rows[one.name])) for one in planned.framings]


def _run(params: dict[str, str], framing: Framing, generations: pd.DataFrame) -> RunData:
    params = params | {"template": framing.template}
    if framing.columns != ("behavior",):
        params["prompts_hash"] = digest(sorted(set(generations["prompt"])))
    return RunData(params, generations, framing.family)
