"""What a plan still has to do in a store, and under which name."""

from typing import NamedTuple

from harmtrack.backends.journaled import Responses
from harmtrack.pipeline import greedy_check, reuse
from harmtrack.pipeline.generate import missing, reusable
from harmtrack.pipeline.naming import check_name, holder
from harmtrack.pipeline.plan import Plan, Prompt
from harmtrack.pipeline.spec import RunSpec
from harmtrack.store import Store
from harmtrack.store.catalog import Catalog
from harmtrack.store.names import SHORT_HASH
from harmtrack.store.records import GreedyCheck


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
    stored_check = greedy_check.stored_check(planned, catalog)
    wants_more = planned.spec.greedy_check > RunSpec.greedy_check
    repeats = {} if stored_check and not wants_more else greedy_check.repeats(planned)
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
