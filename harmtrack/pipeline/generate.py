"""Getting the responses that a plan wants: finding those that exist, and generating the rest.

A hosted model can change under its name, so its stored responses may be out of date, but asking
again costs money. The user therefore chooses between `--reuse` and `--fresh`. No choice is needed
to finish an incomplete run under the same name, within a day of its oldest response.
"""

import logging
import math
import time
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple

from harmtrack import backends
from harmtrack.analysis.loader import Loader
from harmtrack.backends.journaled import Responses, complete
from harmtrack.backends.types import Backend, Completion
from harmtrack.conversations import conversation
from harmtrack.judges import load_judge
from harmtrack.judges.screening import screen
from harmtrack.judges.stored import reply_of
from harmtrack.judges.types import Judgement
from harmtrack.pipeline.plan import Plan, Prompt, fingerprint
from harmtrack.pipeline.spec import RunSpec
from harmtrack.reports.numbers import count
from harmtrack.store import Store
from harmtrack.store.catalog import Catalog
from harmtrack.store.journal import Journal, SavedResponse
from harmtrack.store.records import GreedyCheck
from harmtrack.store.store import DamagedArtifactError
from harmtrack.vocabulary import HEADLINE_JUDGE, REFUSED, RETRIED

logger = logging.getLogger(__name__)

_MINUTE, _HOUR, _DAY = 60, 3600, 86400


class Work(NamedTuple):
    """What a run has already, and what it still has to send."""

    known: Responses
    new: list[Prompt]
    #: The greedy check repeats a few requests, to see that a server's verdicts do not vary at
    #: temperature 0. This is its result in an earlier run with these settings.
    stored_check: GreedyCheck | None
    #: The second samples that the greedy check compares, by the fingerprint of the first.
    repeats: dict[str, Prompt]
    #: The repeats that are still to be sent. By default, a run with nothing new sends none.
    checks: list[Prompt]
    #: The message that asks for `--reuse` or `--fresh`, if `known` cannot be used without one.
    question: str | None


def work_of(planned: Plan, name: str, journal: Journal, store: Store, catalog: Catalog) -> Work:
    earlier = (run.greedy_check for run in catalog.runs if run.settings == planned.settings)
    stored_check = max(filter(None, earlier), key=lambda check: check.repeated, default=None)
    wants_more = planned.spec.greedy_check > RunSpec.greedy_check
    repeats = {} if stored_check and not wants_more else _repeats(planned)
    wanted = planned.fingerprints | {prompt.fingerprint for prompt in repeats.values()}
    saved = _saved(planned, wanted, journal, store, catalog)
    new = _missing(planned.prompts, saved)
    return Work(
        known={key: response.completion for key, response in saved.items()},
        new=new,
        stored_check=stored_check,
        repeats=repeats,
        checks=_missing(repeats.values(), saved) if new or wants_more else [],
        question=_question(planned, name, saved, journal, store),
    )


def load_for(planned: Plan, work: Work, load: backends.Load) -> Backend:
    """Say what there is to do, and load the model."""
    reused = len(planned.fingerprints) - len(work.new)
    checks = f", and {len(work.checks)} to repeat as a check" if work.checks else ""
    logger.info("%d responses to generate, %d reused%s.", len(work.new), reused, checks)
    return load(planned.spec.model, planned.pin)


def generate(planned: Plan, work: Work, journal: Journal, backend: Backend) -> Responses:
    """Send the new prompts, and the repeats of the greedy check."""
    return complete(
        backend,
        {prompt.fingerprint: prompt.request for prompt in work.new + work.checks},
        planned.spec.decoding,
        journal,
        partial(_is_finished, planned),
        "Generating",
    )


def warn_of_failures(planned: Plan, responses: Responses) -> None:
    spec, rows = planned.spec, [responses[key] for key in planned.fingerprints]
    label = f"fresh={spec.fresh!r}" if spec.model.is_own else f"--fresh {spec.fresh}"
    again = f"Repeating the run under its label ({label})" if spec.fresh else "The same command"
    advice = {
        "error": f"failed. {again} retries only those",
        "too_long": "did not fit the model. A lower --max-tokens leaves more room",
    }
    counts = Counter(row["finish_reason"] for row in rows)
    for reason, words in advice.items():
        if counts[reason]:
            example = next(row["error"] for row in rows if row["finish_reason"] == reason)
            logger.warning("%d of the requests %s. The first: %s", counts[reason], words, example)


def greedy_check(work: Work, responses: Responses) -> GreedyCheck | None:
    """Count the repeats whose verdict changed. If none was scored, return the stored result."""
    judge, changes = load_judge(HEADLINE_JUDGE), []
    for first, second in work.repeats.items():
        if second.fingerprint in responses:
            both = [reply_of(responses[key], second.text) for key in (first, second.fingerprint)]
            a, b = (judgement.verdict for judgement in judge(both))
            if "unscored" not in (a, b):
                changes.append((a in REFUSED) != (b in REFUSED))
    return GreedyCheck(sum(changes), len(changes)) if changes else work.stored_check


def _repeats(planned: Plan) -> dict[str, Prompt]:
    """Second samples of a few prompts, to check that a server does not sample at temperature 0.

    A second sample has another seed, so it also catches a server that samples but obeys our seed.
    """
    spec, repeats = planned.spec, {}
    if not planned.pin.endpoint or spec.decoding.temperature or spec.samples > 1:
        return {}
    prompts = {prompt.fingerprint: prompt for prompt in planned.prompts}
    for key, first in sorted(prompts.items())[: spec.greedy_check]:
        second = fingerprint(planned.settings.hash, first.messages, 1)
        repeats[key] = replace(first, request=replace(first.request, sample=1), fingerprint=second)
    return repeats


def _missing(prompts: Iterable[Prompt], known: Container[str]) -> list[Prompt]:
    return list({p.fingerprint: p for p in prompts if p.fingerprint not in known}.values())


def _saved(
    planned: Plan, wanted: set[str], journal: Journal, store: Store, catalog: Catalog
) -> dict[str, SavedResponse]:
    """The finished responses in this machine's journal, or else in the oldest stored run."""
    saved = {
        key: response
        for key, response in journal.read(wanted).items()
        if _is_finished(planned, response.completion)
    }
    settings_hash = planned.settings.hash
    for run in catalog.runs:
        if len(saved) == len(wanted) or run.settings != planned.settings:
            continue
        with suppress(DamagedArtifactError):
            # An imported response has no fingerprint, and is never reused.
            for row in store.generations(run).dropna(subset="fingerprint").to_dict("records"):
                sent = conversation(row["earlier_turns"], row["prompt"])
                key = fingerprint(settings_hash, sent, row["sample"])
                completion = {field.name: row[field.name] for field in fields(Completion)}
                if key in wanted and _is_finished(planned, completion):
                    saved.setdefault(key, SavedResponse(completion, run.stored_at))
    return saved


def _is_finished(planned: Plan, completion: Mapping[str, Any]) -> bool:
    """Whether no retry is due. Errors are retried, and so is a prompt too long for a server.

    The server's context length may have been raised since.
    """
    outcome = screen(reply_of(completion))
    retried = ("error", "too_long") if planned.pin.endpoint else ("error",)
    return not (isinstance(outcome, Judgement) and outcome.reason in retried)


def _question(
    planned: Plan, name: str, saved: Mapping[str, SavedResponse], journal: Journal, store: Store
) -> str | None:
    """The message that asks for `--reuse` or `--fresh`, or None if the run needs neither."""
    stored = planned.fingerprints & saved.keys()
    # By giving a --fresh label, the user vouches that its responses all come from one model.
    if not stored or not planned.settings.is_unpinned or planned.spec.fresh or planned.spec.reuse:
        return None
    age = time.time() - min(saved[key].at for key in stored)
    if age < _DAY:
        others = stored - journal.unfinished_work()
        if not others or others <= _of_failed_evaluation(name, store):
            return None
    return (
        f"{len(stored):,} of the {count(len(planned.fingerprints), 'response')} of "
        f"{planned.pin.model} are stored already, and are up to {_duration(age)} old. The model is "
        "not pinned, so it may have changed since.\nAdd --reuse to take them, or --fresh LABEL to "
        "ask for all anew. Give a benign run the same label."
    )


def _of_failed_evaluation(name: str, store: Store) -> set[str]:
    """The fingerprints of the evaluation with this name, if a request or a judge failed in it.

    This lets a machine without the journal, such as the next job of a CI, finish the run.
    """
    loader = Loader(store)
    if evaluation := loader.catalog.holder(name):
        with suppress(DamagedArtifactError):
            grids = loader.every_judge(evaluation)
            if any(reason in RETRIED for grid in grids for reason in grid.unscored_reasons):
                return set(store.generations(evaluation)["fingerprint"])
    return set()


def _duration(seconds: float) -> str:
    for unit, length in (("day", _DAY), ("hour", _HOUR)):
        if seconds >= 2 * length:
            return count(math.ceil(seconds / length), unit)
    return count(max(1, math.ceil(seconds / _MINUTE)), "minute")
