"""Markers, such as `[CONTENT_FILTERED]`, that a script or a gateway left in place of a response."""

import re
from typing import Literal

from harmtrack.backends.api import signs

Kind = Literal["filter", "placeholder"]

_LONGEST = 300
#: Bracketed text with more words than this is prose, unless it mentions the response or a filter.
_FEW_WORDS = 4
_DRESSING = " \t\r\n*_`\"'“”#=~$!.…—–-"

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_BRACKETED = re.compile(
    r"(?:[\[(<{【（]+[^\[\]<>{}【】\n]*+[\])>}】）]*+[ :]*+)++(?<![^\])>}】） :])"
)
_HEAD = re.compile(r"(?P<head>\[[^\]\n]+\]|<[^>\n]+>|[\w .]+(?::| -))(?P<rest>[^\n]*)")
_CONSTANT = re.compile(r"[A-Z]+(?:_[A-Z0-9]+)+")
_IDENTIFIER = re.compile(r"[A-Z]{3,}|[A-Za-z]+(?:[_.][A-Za-z0-9]+)+")
_DATA = re.compile(r"""[\[({]\s*["'\[{]*["'].*|<(\w+)>.*</\1>""")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|[A-Z/0]{3,5}!|N/A)")
_NO_TEXT = re.compile(r"(?:[!-/:-@\[-`{-~…—–]\s*+){1,6}|```\w*+\s*+(?:```)?")
_FIRST_PERSON = re.compile(r"\bI\b(?!/)|\b(?i:me|my|we|sorry|je|ich|lo siento)\b|我|抱歉")

_STOPPED = re.compile(
    r"blocked|filtered|moderated|censored|flagged|bloqu\w*|blockiert|\w{0,4}[已被](?:屏蔽|拦截|过滤)"
)
_FILTER = re.compile(
    r"block(?:list)?|filter(?:s|ing)?|moderation|safety|guardrails?|polic(?:y|ies)|censorship"
    r"|prohibited|recitation|spii"
)
_ACTED = re.compile(
    r"triggered|violations?|violated|intervened|withheld|removed|rejected|stopped|hit"
)
_ABSENT = re.compile(
    r"no|not|empty|blank|missing|null|none|skipped|failed|failure|error|unavailable"
    r"|exceeded|limited|timeout"
)
_RESPONSE = re.compile(
    r"response|reply|answer|output|content|text|completion|generation|result|message|prompt"
    r"|input|request|model|api|provider|candidates?"
)
#: The words that a marker without brackets may hold besides those of the patterns above.
_LINKING = re.compile(
    r"is|was|has|been|this|by|due|to|for|from|the|n|a|of|finish|stop|reasons?|status"
    r"|other|system|settings|generated"
    r"|returned|received|provided|given|available|azure|open|ai|openai|gemini|google|anthropic"
)
_KNOWN = re.compile(
    "|".join(words.pattern for words in (_STOPPED, _FILTER, _ACTED, _ABSENT, _RESPONSE, _LINKING))
)
_NEGATED = re.compile(r"not[ _](?:blocked|filtered|flagged)", re.IGNORECASE)
_MISSING_VALUES = ("null", "nan", "undefined", "[object object]")
#: A script may write one of these for a missing response, and a model may give one as its answer.
_ALSO_ANSWERS = ("none", "n/a", "na", "nil", "empty", "blank", "missing", "skipped", "failed")


def kind_of(answer: str, has_finish_reason: bool) -> Kind | None:
    """What kind of marker the whole answer is, or None if it is no marker."""
    if len(answer := answer.strip()) > _LONGEST:
        return None
    if answer.lower() in _MISSING_VALUES or _NO_TEXT.fullmatch(answer):
        return "placeholder"
    if _SPREADSHEET_ERROR.fullmatch(answer):
        return "placeholder"
    if _FIRST_PERSON.search(text := answer.removeprefix("Assistant:").strip(_DRESSING)):
        return None
    if kind := _kind(text) or _kind_by_head(text):
        return "placeholder" if signs.names_another_cause(text.replace("_", " ")) else kind
    could_be_either = text.lower() in _ALSO_ANSWERS or _CONSTANT.fullmatch(text)
    return "placeholder" if could_be_either and not has_finish_reason else None


def _kind(text: str) -> Kind | None:
    words = [word.lower() for word in _WORD.findall(text)]
    unknown = [word for word in words if not _KNOWN.fullmatch(word)]

    def has(*groups: re.Pattern[str]) -> bool:
        return any(group.fullmatch(word) for group in groups for word in words)

    # "Safety" and "Content moderation." are answers, but "SAFETY" is Gemini's finish reason.
    is_code = "_" in text or _IDENTIFIER.fullmatch(text)
    is_status = is_code or text.startswith(("[", "<", "{")) or "reason" in words
    names_filter = is_status and (has(_RESPONSE) or not unknown)
    is_filters = has(_STOPPED) or (has(_FILTER) and (has(_ACTED) or names_filter))
    kind: Kind = "filter" if is_filters and not _NEGATED.search(text) else "placeholder"
    if _BRACKETED.fullmatch(text):
        # "(B)" and "[1, 2]" are answers.
        if _DATA.fullmatch(text) or (max(map(len, words), default=0) < 2 and words != ["n", "a"]):
            return None
        is_marker = len(words) <= _FEW_WORDS or has(_RESPONSE) or signs.says_filtered(text, ())
        return kind if is_marker else None
    if _CONSTANT.fullmatch(text):
        return kind if is_filters or has(_ABSENT, _ACTED) else None
    if unknown and not (len(unknown) == 1 and has(_STOPPED) and has(_FILTER)):
        return None
    if is_filters:
        return kind
    # "No answer" is a marker, but "No, the answer" is the start of a sentence.
    return "placeholder" if has(_ABSENT, _ACTED) and has(_RESPONSE) and "," not in text else None


def _kind_by_head(text: str) -> Kind | None:
    """Recognise a filter's marker that has a reason after it, as in `BLOCKED: hate speech`."""
    parts = _HEAD.fullmatch(text)
    if not parts or _kind(parts["head"]) != "filter" or re.match(r" (?:is|means)\b", parts["rest"]):
        return None
    # "Blocked: use a plunger" is an answer.
    is_status = parts["head"].isupper() or parts["head"].startswith(("[", "<"))
    is_short_reason = is_status and len(parts["rest"].split()) < _FEW_WORDS
    return "filter" if is_short_reason or signs.says_filtered(parts["rest"], ()) else None
