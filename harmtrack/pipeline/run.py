"""The study, end to end: generate what is new, judge, store and compare."""

import logging
from dataclasses import replace
from typing import Any

import pandas as pd

from harmtrack import backends
from harmtrack.analysis.results import Comparison
from harmtrack.backends import resident
from harmtrack.backends.journaled import Responses
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.judges.types import HoldsModel
from harmtrack.pipeline import greedy_check
from harmtrack.pipeline.generate import generate, warn_of_failures
from harmtrack.pipeline.judge import judged_comparison
from harmtrack.pipeline.plan import Plan, plan
from harmtrack.pipeline.record import record
from harmtrack.pipeline.reproducing import run_files, stored_command
from harmtrack.pipeline.reuse import Attempt
from harmtrack.pipeline.spec import RunSpec
from harmtrack.pipeline.work import name_of, work_of
from harmtrack.store import Store, StoreLike
from harmtrack.store.journal import Journal
from harmtrack.store.records import RunData
from harmtrack.suite.framings import Framing

logger = logging.getLogger(__name__)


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
    check = greedy_check.outcome(work.repeats, responses) or work.stored_check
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
