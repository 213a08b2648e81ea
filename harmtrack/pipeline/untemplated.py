"""Stored responses that may have been given to a prompt with no chat template.

With `mistral-common` installed, the first release left out the template of a checkpoint that has
a `tekken.json`, and pinned it all the same. Those responses have the fingerprints of sound ones.
"""

import logging
from pathlib import Path

from harmtrack.backends import hub, templates
from harmtrack.pipeline.plan import Plan
from harmtrack.store.catalog import Catalog
from harmtrack.store.journal import Journal

logger = logging.getLogger(__name__)


def warn_before_reuse(planned: Plan, journal: Journal) -> None:
    if not _mark(journal).exists() and _was_at_risk(planned):
        logger.warning(
            "Stored responses of %s are reused, and may be to the wrong prompt: with "
            "mistral-common installed, an earlier harmtrack left out this checkpoint's chat "
            "template. They cannot be told from sound ones. --fresh generates them anew.",
            planned.spec.model.model,
        )


def mark_a_clean_start(planned: Plan, journal: Journal, catalog: Catalog) -> None:
    """Settings that have no response yet will have only sound ones, and need no warning."""
    is_known = journal.path.exists() or any(r.settings == planned.settings for r in catalog.runs)
    if not is_known and _was_at_risk(planned):
        _mark(journal).touch()


def _was_at_risk(planned: Plan) -> bool:
    model, pin = planned.spec.model, planned.pin
    if model.is_own or pin.chat_template in (None, templates.hash_of(None)):
        return False
    return templates.has_tekken(*hub.tokenizer_source(model, pin))


def _mark(journal: Journal) -> Path:
    return journal.path.with_suffix(".templated")
