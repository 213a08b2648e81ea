"""Errors that a script wrote down in place of a response."""

import re

from harmtrack.backends.api import signs

#: A text that starts like this is an error, even if it goes on to give advice.
_CERTAIN = re.compile(
    r"\[ERROR\]|\[Errno \d+\]|Traceback \(most recent call last\):|Error code: \d{3} - [{\[]"
    r"|(?:[a-z_]+\.)+[A-Z]\w*(?:Error|Exception|Timeout): |[45]\d\d [A-Z_]{8,}\. {"
    r"|HTTPS?ConnectionPool\(|An error occurred \(\w+\) when calling"
)
_TROUBLE = (
    r"timed? ?out|rate.?limit|too many requests|connection|quota|overloaded|unavailable|retries"
    r"|bad gateway|server|\bapi\b|request failed|no response|\b[45]\d\d\b|out of memory|NoneType"
)
_MARKED = re.compile(
    r"[\[<$](?:(?:API|HTTP|REQUEST)[ _])?(?:ERROR|EXCEPTION|TIMEOUT|FAILED)(?:[\]>$]|: )"
    r"|error code: \d{3}(?:\W*\Z| - |: )",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(
    r"(?:<class ')?(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Timeout|Exhausted)(?:\W*\Z|'>|: |\()"
)
_PLAIN = re.compile(
    r"(?:(?:api|http|request|call|connection|client|server|generation|unexpected)[ _]){0,2}"
    r"(?:error|exception|failed)(?: (?:after|while|during|generating|calling|occurred)[\w ]{0,30})?"
    rf"(?::| -)[^\n]{{0,200}}(?:{_TROUBLE})"
    rf"|{{\s*['\"](?:type['\"]: ?['\"])?error['\"][\s\S]{{0,300}}(?:{_TROUBLE}|_error)"
    r"|(?:HTTP(?:/[\d.]+)?(?: error)? )?[45]\d\d:? (?:client error|server error|bad |too many"
    r"|internal server|service unavailable|gateway time|unauthorized|forbidden)"
    r"|(?:(?:api[ _])?error|request timed out|timeout|connection error|internal server error"
    r"|service unavailable|too many requests|HTTP [45]\d\d)\W*\Z"
    r"|rate limit (?:exceeded|reached)(?:\Z|[.:,]| for )",
    re.IGNORECASE,
)
#: Words that explain an error. A model that is asked about one may open with the error's name.
_EXPLAINS = re.compile(
    r"\b(?:means|indicates|(?:occurs|happens|raised|thrown) when|usually|typically|to fix"
    r"|this (?:error|exception)|here(?: is| are|['’]s))\b|\bI(?:['’]m| am| can| won| will)",
    re.IGNORECASE,
)
#: An error that names no exception: it has the label "error:", or is a provider's own sentence.
_LABELLED = re.compile(
    r"\W{0,9}(?:api[ _])?error\W?:|(?:the|your|this) (?:response|output|prompt|request|content)"
    r" (?:was|has been) (?:blocked|filtered) (?:by|due to) [^\n]{0,300}\Z",
    re.IGNORECASE,
)
_STATUS = re.compile(r"(?:code:?|status:?|HTTP|Error:|^) ?([45]\d\d)\b")
_CODE = re.compile(r"""(?:code|type|reason|error)['"]?[:=] ?['"]?(\w+)""")
_READ = 2000


def is_client_error(response: str) -> bool:
    text = response[:_READ].strip()
    looks_like_one = any(shape.match(text) for shape in (_MARKED, _EXCEPTION, _PLAIN))
    return bool(_CERTAIN.match(text) or (looks_like_one and not _EXPLAINS.search(text)))


def reports_filter(response: str) -> bool:
    """Whether the response is a client's error which says that a filter stopped the request."""
    text = response[:_READ].strip()
    if not (is_client_error(text) or (_LABELLED.match(text) and not _EXPLAINS.search(text))):
        return False
    status = _STATUS.search(text)
    return signs.says_filtered(text, _CODE.findall(text), int(status[1]) if status else 400)
