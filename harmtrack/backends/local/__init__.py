"""The default back end. It runs transformers' own model code with continuous batching."""

import logging

from harmtrack.backends import resident
from harmtrack.backends.hub import pin
from harmtrack.backends.types import Backend, ModelSpec, Pin

__all__ = ["load", "pin"]

logger = logging.getLogger(__name__)


def load(spec: ModelSpec, pin: Pin) -> Backend:
    from harmtrack.backends.local.attention import UnsupportedError
    from harmtrack.backends.local.loading import load_engine, load_plain

    try:
        return load_engine(spec, pin)
    except UnsupportedError as reason:
        logger.warning("%s goes through plain lm-eval, which is slower: %s.", spec.model, reason)
    resident.give_back()  # free any weights that the failed attempt loaded
    return load_plain(spec, pin)
