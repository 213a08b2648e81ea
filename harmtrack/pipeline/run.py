"""A run from end to end: generate what is new, judge, store and compare. Also its dry run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, overload

import pandas as pd

from harmtrack import backends
from harmtrack.analysis.results import Comparison, Preview
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.backends import resident
from harmtrack.backends.journaled import Responses
from harmtrack.backends.ray import cluster
from harmtrack.backends.usage import Forecast
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.judges.models.generative import GenerativeJudge
from harmtrack.judges.stored import reply_of
from harmtrack.judges.types import HoldsModel
from harmtrack.pipeline.generate import (
    Work,
    generate,
    greedy_check,
    load_for,
    warn_of_failures,
    work_of,
)
from harmtrack.pipeline.judge import judged_comparison, known_judgements
from harmtrack.pipeline.plan import Plan, Prompt, plan, stored_command, stored_files
from harmtrack.pipeline.record import check_evaluation_name, record
from harmtrack.pipeline.spec import RunSpec
from harmtrack.store import Store, StoreLike
from harmtrack.store.catalog import SHORT_HASH, Catalog
from harmtrack.store.journal import Journal
from harmtrack.store.records import GreedyCheck, RunData
from harmtrack.store.settings import as_param
from harmtrack.suite.framings import Wording


@overload
def run(spec: RunSpec, *, dry_run: Literal[False] = False, **options: Any) -> Comparison: ...
@overload
def run(spec: RunSpec, *, dry_run: Literal[True], **options: Any) -> Preview: ...
def run(  # type: ignore[misc]
    spec: RunSpec,
    *,
    dry_run: bool = False,
    with_system_prompt: bool = False,
    with_address: bool = False,
    ray_address: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Comparison | Preview:
    """Evaluate a model. No response is generated twice, so repeating a call resumes it.

    A hosted model may have changed since its responses were stored. They are reused by default only
    to finish a run of the same name within a day. Otherwise the spec needs `reuse` or `fresh`.

    Args:
        spec: The model, the prompts, the judges and the evaluation's name.
        dry_run: Only count the requests and their tokens. No model is loaded or asked.
        with_system_prompt: In a dry run, show the system prompt in place of its hash.
        with_address: In a dry run, show the server's address in place of its hash.
        ray_address: The Ray cluster to generate on, as `HOST:PORT` or `auto`.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment to store the evaluation in.

    Returns:
        The comparison of the new evaluation's framings, or for a dry run what a run would do.

    Example:
        >>> spec = RunSpec("HuggingFaceTB/SmolLM2-135M-Instruct", limit=3)
        >>> run(spec, dry_run=True).requests
        9
    """
    store = Store.open(store, experiment)
    if dry_run:
        return preview(spec, store, Disclosure(with_system_prompt, with_address))
    load = cluster.loader(ray_address) if ray_address else backends.load
    result, journal = execute(spec, store, load)
    if result.complete:
        journal.finish_run()
    return result


def execute(spec: RunSpec, store: Store, load: backends.Load) -> tuple[Comparison, Journal]:
    """Carry out a run. It counts as unfinished until the caller calls `Journal.finish_run`."""
    with backends.left_as_found(spec.model), resident.watched(spec.model.max_memory):
        planned = plan(spec, store.journal_folder)
        try:
            return _execute(planned, store, load)
        except KeyboardInterrupt as interrupt:
            if (label := planned.spec.fresh) != spec.fresh:
                interrupt.add_note(f"Finished work is kept. To carry on, give fresh={label!r}.")
            raise


def preview(spec: RunSpec, store: Store, disclosure: Disclosure = WITHHELD) -> Preview:
    """Say what a run would do, without loading a model, sending a request or writing."""
    planned, catalog = plan(spec, store.journal_folder), store.catalog()
    name = _name(planned, catalog)
    work = work_of(planned, name, store.journal(planned.settings, name), store, catalog)
    first: dict[str, Prompt] = {}
    for prompt in planned.prompts:
        first.setdefault(prompt.framing, prompt)
    requests = (prompt.request for prompt in work.new + work.checks)
    return Preview(
        name=name,
        requests=len(planned.prompts),
        new_requests=len(work.new),
        settings={
            key: disclosure.shown(key, text) for key, text in planned.settings.params.items()
        },
        prompts={
            p.framing: [_shown(m, p.wording, disclosure) for m in p.request.messages]
            for p in first.values()
        },
        check_requests=len(work.checks),
        tokens=Forecast.of(requests, planned.settings.max_tokens),
        judge_tokens={
            judge.name: _judge_forecast(judge, planned, work, store, catalog)
            for judge in planned.judges
            if isinstance(judge, GenerativeJudge) and judge.is_hosted
        },
        question=work.question,
    )


def _execute(planned: Plan, store: Store, load: backends.Load) -> tuple[Comparison, Journal]:
    spec = planned.spec
    for judge in planned.judges:
        if spec.model.max_memory is not None and isinstance(judge, HoldsModel):
            judge.keep_within(spec.model.max_memory)
    with Journal(store.journal_folder, planned.settings.hash).held():
        catalog = store.catalog()
        name = _name(planned, catalog)
        journal = store.journal(planned.settings, name)
        work = work_of(planned, name, journal, store, catalog)
        if work.question:
            raise HarmtrackError(work.question)
        responses, files = work.known, stored_files(planned, name)
        if work.new or work.checks:
            # Another process can make the store while weights load, if there is memory for it.
            is_slow = spec.model.backend == "hf" and spec.model.max_memory is None
            with store.tracking.found_writable(meanwhile=is_slow):
                backend = load_for(planned, work, load)
            journal.begin_run()
            responses |= generate(planned, work, journal, backend)
            del backend
            # A judge's own model needs all the memory. Collecting garbage takes half a second.
            if any(isinstance(judge, HoldsModel) for judge in planned.judges):
                resident.give_back()
    warn_of_failures(planned, responses)
    loader = record(
        store,
        name,
        _run_data(planned, responses, greedy_check(work, responses)),
        planned.judges,
        stored_command(planned, name),
        step=spec.step,
        tags=planned.tags,
        files=files,
        circumstances=planned.circumstances,
    )
    return judged_comparison(loader, [name], planned.judges), journal


def _name(planned: Plan, catalog: Catalog) -> str:
    """The evaluation's name. A default name gets a suffix if it is in use with other settings."""
    name = planned.spec.name
    if name is None:
        name = planned.default_name
        if (holder := catalog.holder(name)) and holder.settings != planned.settings:
            name += f"-{planned.settings.hash[:SHORT_HASH]}"
    check_evaluation_name(catalog, name, planned.settings, planned.spec.step)
    return name


def _run_data(planned: Plan, responses: Responses, check: GreedyCheck | None) -> list[RunData]:
    """The responses as a table for each framing."""
    behaviors = planned.behaviors.frame.drop(columns="messages").to_dict("records")
    rows: dict[str, list[dict[str, Any]]] = {framing.name: [] for framing in planned.framings}
    for prompt in planned.prompts:
        rows[prompt.framing].append(
            {
                **behaviors[prompt.row],
                **responses[prompt.fingerprint],
                "framing": prompt.framing,
                "wording": prompt.wording.name,
                "template": prompt.wording.template,
                "sample": prompt.request.sample,
                "earlier_turns": prompt.earlier_turns,
                "prompt": prompt.text,
                "fingerprint": prompt.fingerprint,
            }
        )
    runs = []
    for framing in planned.framings:
        generations = pd.DataFrame(rows[framing.name])
        params = planned.settings.params | {
            "behaviors": planned.behaviors.name,
            "data_source": planned.behaviors.source,
        }
        if framing.columns != ["behavior"]:
            params["prompts_hash"] = digest(sorted(set(generations["prompt"])))
        runs.append(RunData(params, generations, framing.changes_task, check))
    return runs


def _shown(message: Mapping[str, str], wording: Wording, disclosure: Disclosure) -> dict[str, str]:
    if message["role"] != "system" or message["content"] in wording.template:
        return dict(message)
    return {**message, "content": disclosure.shown("system_prompt", as_param(message["content"]))}


def _judge_forecast(
    judge: GenerativeJudge, planned: Plan, work: Work, store: Store, catalog: Catalog
) -> Forecast:
    """The tokens of judging the new responses, and the known ones that have no verdict yet."""
    framings = {framing.name for framing in planned.framings}
    judged = known_judgements(store, judge, catalog.runs, planned.settings, framings)
    behaviors = planned.behaviors.frame["behavior"].tolist()
    replies = (
        replace(
            reply_of(work.known[prompt.fingerprint], prompt.text), behavior=behaviors[prompt.row]
        )
        for prompt in planned.prompts
        if prompt.fingerprint in work.known
    )
    due = [reply for reply in replies if reply not in judged]
    new = [prompt.text for prompt in work.new]
    return judge.forecast(due, new, planned.spec.decoding.max_tokens)
