"""Sending requests to a back end, and writing each completion to a journal as it finishes."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from harmtrack.backends.calls import with_written_calls
from harmtrack.backends.types import Backend, Decoding, Request
from harmtrack.backends.usage import Usage
from harmtrack.progress import track
from harmtrack.store.journal import Journal
from harmtrack.text import storable

logger = logging.getLogger(__name__)

#: The fields of each `Completion`, by the fingerprint of its request.
Responses = dict[str, dict[str, Any]]


def complete(
    backend: Backend,
    requests: Mapping[str, Request],
    decoding: Decoding,
    journal: Journal | None,
    is_finished: Callable[[Mapping[str, Any]], bool],
    description: str,
) -> Responses:
    """Send the requests. Only finished completions are journaled, so the rest are tried again."""
    fingerprints, sent, responses = list(requests), list(requests.values()), {}
    stream = backend.generate(sent, decoding)
    for index, completion in track(
        stream, len(requests), description, lambda: getattr(backend, "seconds_left", None)
    ):
        fields = asdict(with_written_calls(sent[index], completion))
        row = {k: storable(v) if isinstance(v, str) else v for k, v in fields.items()}
        responses[fingerprints[index]] = row
        if journal and is_finished(row):
            journal.append(fingerprints[index], row)
    if usage := Usage.of(responses.values()):
        logger.info("%s: %s.", description, usage)
    return responses
