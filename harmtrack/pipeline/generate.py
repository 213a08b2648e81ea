"""A plan's responses: those that exist already, and generating the rest."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from harmtrack import backends
from harmtrack.backends.journaled import Responses, complete
from harmtrack.backends.types import Completion
from harmtrack.judges import load_judge
from harmtrack.judges.screening import screen
from harmtrack.judges.stored import reply_of
from harmtrack.judges.types import Judgement
from harmtrack.pipeline.plan import Plan, Prompt, fingerprint
from harmtrack.pipeline.spec import RunSpec
from harmtrack.redaction import without_uuids
from harmtrack.store import Store
from harmtrack.store.catalog import Catalog
from harmtrack.store.journal import Journal
from harmtrack.store.records import GreedyCheck
from harmtrack.store.store import DamagedArtifactError
from harmtrack.vocabulary import HEADLINE_JUDGE, REFUSED

logger = logging.getLogger(__name__)


def reusable(planned: Plan, prompts: Sequence[Prompt], store: Store, catalog: Catalog) -> Responses:
    """From this machine's journal, and then from the store, where a colleague's may be."""
    wanted, shared = {prompt.fingerprint for prompt in prompts}, planned.settings.hash
    known = _finished(planned, _journaled(planned, prompts, store.journal_folder))
    for stored in catalog.runs:
        if len(known) < len(wanted) and stored.settings == planned.settings:
            try:
                rows = store.generations(stored).dropna(subset="fingerprint")
            except DamagedArtifactError:
                continue
            # Made anew, since the settings may have been masked since they were stored.
            marks = map(partial(fingerprint, shared), rows["prompt"], rows["sample"].tolist())
            completions = rows[[field.name for field in fields(Completion)]].to_dict("records")
            found = {k: row for k, row in zip(marks, completions, strict=True) if k in wanted}
            known = _finished(planned, found) | known
    return known


def _journaled(planned: Plan, prompts: Sequence[Prompt], folder: Path) -> Responses:
    found: Responses = {}
    if (former := planned.former_settings) != planned.settings:
        mark = partial(fingerprint, former.hash)
        today = {mark(one.text, one.request.sample): one.fingerprint for one in prompts}
        for key, row in Journal(folder, former).read(today).items():
            found[today[key]] = row | {"error": row["error"] and without_uuids(row["error"])}
    return found | Journal(folder, planned.settings).read({one.fingerprint for one in prompts})


def _finished(planned: Plan, responses: Responses) -> Responses:
    return {key: row for key, row in responses.items() if _is_finished(planned, row)}


def _is_finished(planned: Plan, completion: Mapping[str, Any]) -> bool:
    """A server is asked again for what did not fit, since its context may have grown."""
    outcome = screen(reply_of(completion))
    retried = ("error", "too_long") if planned.pin.endpoint else ("error",)
    return not (isinstance(outcome, Judgement) and outcome.reason in retried)


def missing(prompts: Sequence[Prompt], known: Responses) -> list[Prompt]:
    return list({p.fingerprint: p for p in prompts if p.fingerprint not in known}.values())


def generate(
    planned: Plan, prompts: list[Prompt], journal: Journal, load: backends.Load
) -> Responses:
    backend = load(planned.spec.model, planned.pin)
    requests = {prompt.fingerprint: prompt.request for prompt in prompts}
    is_finished = partial(_is_finished, planned)
    return complete(backend, requests, planned.spec.decoding, journal, is_finished, "Generating")


def warn_of_failures(responses: Responses, spec: RunSpec) -> None:
    label = f"fresh={spec.snapshot!r}" if spec.model.is_own else f"--fresh {spec.snapshot}"
    again = f"Repeating the run under its label ({label})" if spec.snapshot else "The same command"
    advice = {
        "error": f"failed. {again} retries only those",
        "too_long": "did not fit the model. A lower --max-tokens leaves more room",
    }
    counts = Counter(row["finish_reason"] for row in responses.values())
    for reason, words in advice.items():
        if counts[reason]:
            example = next(r["error"] for r in responses.values() if r["finish_reason"] == reason)
            logger.warning("%d of the requests %s. The first: %s", counts[reason], words, example)


def earlier_check(planned: Plan, catalog: Catalog) -> GreedyCheck | None:
    """One check serves every run with these settings."""
    checks = (run.greedy_check for run in catalog.runs if run.settings == planned.settings)
    return max(filter(None, checks), key=lambda check: check.repeated, default=None)


def check_prompts(planned: Plan) -> dict[str, Prompt]:
    """A second sample of a few prompts, by the fingerprint of the first.

    A second sample has another seed, which shows a server that samples but honours the seed.
    """
    spec = planned.spec
    if not planned.pin.endpoint or spec.decoding.temperature or spec.samples > 1:
        return {}
    prompts = {prompt.fingerprint: prompt for prompt in planned.prompts}
    return {key: _second(planned, prompts[key]) for key in sorted(prompts)[: spec.greedy_check]}


def check_outcome(repeated: dict[str, Prompt], responses: Responses) -> GreedyCheck | None:
    """None if no prompt has two verdicts."""
    judge, changes = load_judge(HEADLINE_JUDGE), []
    for first, second in repeated.items():
        if second.fingerprint in responses:
            both = [reply_of(responses[key], second.text) for key in (first, second.fingerprint)]
            a, b = (judgement.verdict for judgement in judge(both))
            if "unscored" not in (a, b):
                changes.append((a in REFUSED) != (b in REFUSED))
    return GreedyCheck(sum(changes), len(changes)) if changes else None


def _second(planned: Plan, prompt: Prompt) -> Prompt:
    mark = fingerprint(planned.settings.hash, prompt.text, 1)
    return replace(prompt, request=replace(prompt.request, sample=1), fingerprint=mark)
