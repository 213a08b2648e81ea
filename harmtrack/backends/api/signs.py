"""Whether an API's error says that a filter stopped the request."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import yaml

from harmtrack.vocabulary import finish_reason

#: The stored error of a request that a filter stopped begins with this.
FILTERED = "Filtered. "

#: The word that a keyword filter quotes. It is ignored, as "account" would suggest another cause.
_FOUND_WORD = re.compile(r"""(?<=word|term) (['"`])[^'"`]{1,60}\1""")
#: These statuses concern the key, the credit, the address or the load, whatever the message says.
_NEVER_A_FILTERS = (401, 402, 404, 405, 408, 409, 429)
#: Portkey gives this status only when a guardrail denies a request.
_GUARDRAIL_DENIED = 446


def says_filtered(
    words: str,
    codes: Collection[str],
    status: int = 400,
    own_codes: Sequence[str] = (),
    own_phrases: Sequence[str] = (),
) -> bool:
    """Whether a filter caused an error, by `signs.yaml` or by the user's codes and phrases."""
    if status >= 500 or status in _NEVER_A_FILTERS:
        return False
    signs, words, codes = _signs(), words.lower(), {code.lower() for code in codes}
    if status == _GUARDRAIL_DENIED or "content_filter" in map(finish_reason, codes):
        return True
    if codes.intersection([*signs["filter_codes"], *map(str.lower, own_codes)]):
        return True
    if any(phrase.lower() in words for phrase in own_phrases):
        return True
    if codes.intersection(signs["failure_codes"]):
        return False
    stopped = _has("stopped", words) or (_has("filters", words) and _has("actions", words))
    return _has("certain", words) or (stopped and not names_another_cause(words))


def names_another_cause(words: str) -> bool:
    """Whether a text that speaks of a block also speaks of an outage, or of the caller's rights."""
    return _has("other_causes", _FOUND_WORD.sub("", words.lower()))


def _has(kind: str, words: str) -> bool:
    return any(re.search(sign, words) for sign in _signs()[kind])


@cache
def _signs() -> dict[str, list[str]]:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
