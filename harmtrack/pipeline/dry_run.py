"""What a run would do, and how many tokens that would take."""

from collections.abc import Mapping

from harmtrack.analysis.results import Preview
from harmtrack.analysis.sharing import WITHHELD, Disclosure
from harmtrack.backends.usage import Forecast
from harmtrack.judges.models.generative import GenerativeJudge
from harmtrack.judges.stored import reply_of
from harmtrack.pipeline.judge import known_judgements
from harmtrack.pipeline.plan import Plan, plan
from harmtrack.pipeline.spec import RunSpec
from harmtrack.pipeline.work import Work, name_of, work_of
from harmtrack.store import Store, StoreLike
from harmtrack.store.catalog import Catalog
from harmtrack.store.settings import as_param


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
