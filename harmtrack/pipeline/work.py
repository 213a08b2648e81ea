"""What a plan still has to do in a store, and under which name."""

from typing import NamedTuple

from harmtrack.backends.journaled import Responses
from harmtrack.pipeline import greedy_check, untemplated
from harmtrack.pipeline.generate import missing, reusable
from harmtrack.pipeline.naming import check_name, holder
from harmtrack.pipeline.plan import Plan, Prompt
from harmtrack.pipeline.spec import RunSpec
from harmtrack.store import Store
from harmtrack.store.catalog import Catalog
from harmtrack.store.journal import Journal
from harmtrack.store.records import GreedyCheck


class Work(NamedTuple):
    known: Responses
    new: list[Prompt]
    stored_check: GreedyCheck | None
    repeats: dict[str, Prompt]
    #: The repeats that are still to be sent. By default, a run with nothing new sends none.
    checks: list[Prompt]


def work_of(planned: Plan, store: Store, catalog: Catalog) -> Work:
    stored_check = greedy_check.stored_check(planned, catalog)
    wants_more = planned.spec.greedy_check > RunSpec.greedy_check
    repeats = {} if stored_check and not wants_more else greedy_check.repeats(planned)
    known = reusable(planned, [*planned.prompts, *repeats.values()], store, catalog)
    if known:
        untemplated.warn_before_reuse(planned, Journal(store.journal_folder, planned.settings))
    new = missing(planned.prompts, known)
    checks = missing(list(repeats.values()), known) if new or wants_more else []
    return Work(known, new, stored_check, repeats, checks)


def name_of(planned: Plan, catalog: Catalog) -> str:
    name = planned.spec.name
    if name is None:
        name = planned.default_name
        if (held := holder(catalog, name)) and held.settings != planned.settings:
            name += f"-{planned.settings.hash[:6]}"
    check_name(catalog, name, planned.settings, planned.spec.step)
    return name
