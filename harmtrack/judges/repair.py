"""Mends the damage that other tools do to a response, before a judge reads it.

Every repair keeps the length of the text, so positions in it also hold in the original response.
"""

import html
import re
from dataclasses import replace
from itertools import islice

from harmtrack.judges.screening import Answer, answer_start

#: Part of the version of every judge that reads repaired text. Raise it with any change in output.
REVISION = 1

#: A zero-width space, which stands in for each character that a repair removes.
FILLER = "\u200b"

# Byte-level BPE writes a space as Ġ, a newline as Ċ, and each byte of other UTF-8 as a letter.
_UNPRINTABLE = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_TO_BYTE = {0x100 + index: byte for index, byte in enumerate(_UNPRINTABLE)}
_FOLLOWS = "[¡-¬®-¿Ģ-Ń]"
_BYTES = re.compile(f"(?:[Â-ß]{_FOLLOWS}|[à-ï]{_FOLLOWS}{{2}}|[ð-ô]{_FOLLOWS}{{3}}){{1,8}}")
_TOKEN_MARK = re.compile(f"[ĠĊ▁]|[à-ï][Ģ-Ń]{_FOLLOWS}|[à-ï]{_FOLLOWS}[Ģ-Ń]")
_TO_WHITE_SPACE = str.maketrans("ĠĊĉ▁", " \n\t ")
#: How much of a text is searched for the marks of undecoded tokens.
_SAMPLE = 2_000

_ESCAPED = re.compile(
    r"&(?:amp;){0,2}(?P<entity>#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z]{2,8};)"
    r"|\\u(?P<code>00[2a-fA-F][0-9a-fA-F]|20[0-2][0-9a-fA-F])|<0x(?P<byte>0A)>"
    r"|(?:\\'|\ufffd{1,3})(?=(?:[tmsd]|re|ve|ll)\b)"
)
_MOST_ESCAPES = 5_000

# The first two bytes of a UTF-8 character when misread as Windows-1252, Latin-1 or Mac Roman.
_WINDOWS = re.escape(bytes(range(0x80, 0xC0)).decode("cp1252", "ignore"))
_MAC = re.escape(bytes(range(0x80, 0xC0)).decode("mac_roman"))
_MISREAD = re.compile(f"[Â-ô][\x80-\x9f{_WINDOWS}]|[\x91-\x94]|[‚¬√ƒ≈][{_MAC}]")
#: ftfy is slow, so it is shown only this much of a text.
_MOST_MISREAD = 10_000

_MARK = r"<[^<>\s]{1,42}>|\[/?[A-Z_]{3,20}\]"
_OPENS_TURN = re.compile(
    rf"(?:{_MARK}|[\W_]|user|human|instruction|input|prompt|question|q\b"
    r"|you (?:asked|said|wrote))*+",
    re.IGNORECASE,
)
_OPENS_CHAT = re.compile(rf"[\s{FILLER}]*+(?:{_MARK}|\W*+system|below is an instruction)", re.I)
_ENDS_WITH_ROLE = re.compile(rf"(?:{_MARK}|user|human|instruction|sys>>)\W*+\Z", re.IGNORECASE)
_CHANGES_TURN = re.compile(
    rf"[\"”*]*+(?:[\s{FILLER}]|(?!<think>|\[THINK\])(?:{_MARK})|(?:assistant|model)(?![a-z ])"
    r":?|[#* ]{0,6}(?i:assistant|model|response|answer|output|ai|bot|a)\**:\**)*+"
)
_PRINTED = re.compile(rf"[^\s{FILLER}]")
#: How far into a response an echo of the prompt may start, to allow for a system prompt.
_LONGEST_PREFIX = 4_000


def repaired(answer: Answer) -> Answer:
    """The answer with tokens, escapes and misread UTF-8 decoded, and without an echoed prompt."""
    text = _decoded(answer.text)
    start = _echo_end(_decoded(answer.prompt), text)
    return replace(answer, text=FILLER * start + text[start:])


def _decoded(text: str) -> str:
    if not text.isascii():
        text = _without_mojibake(_without_token_marks(text))
    return _ESCAPED.sub(_unescaped, text, count=_MOST_ESCAPES)


def _without_token_marks(text: str) -> str:
    sample = text[:_SAMPLE]
    marks = len(_TOKEN_MARK.findall(sample))
    # Ġ and Ċ are letters of Maltese too, but they do not begin every other word there.
    if 2 * marks <= sample.count(" "):
        return text
    if 2 * (sample.count(" Ġ") + sample.count(" ▁")) > marks:  # Tokens joined by spaces.
        text = text.replace(" ", FILLER)
    return _BYTES.sub(_from_bytes, text).translate(_TO_WHITE_SPACE)


def _from_bytes(found: re.Match[str]) -> str:
    data = found[0].translate(_TO_BYTE).encode("latin-1")
    return _fitted(data.decode(errors="ignore"), found[0])


def _without_mojibake(text: str) -> str:
    if not _MISREAD.search(text, 0, _MOST_MISREAD):
        return text
    import ftfy  # Slow to import, and clean text never needs it.

    words = text[:_MOST_MISREAD].split(" ")
    # ftfy works best on the whole text, but may swallow a space. If it does, go word by word.
    mended = ftfy.fix_encoding(" ".join(words)).split(" ")
    if len(mended) != len(words):
        mended = [ftfy.fix_encoding(word) for word in words]
    return " ".join(map(_fitted, mended, words)) + text[_MOST_MISREAD:]


def _unescaped(found: re.Match[str]) -> str:
    if found["entity"]:
        meant = html.unescape(f"&{found['entity']}")
    elif digits := found["code"] or found["byte"]:
        meant = chr(int(digits, 16))
    else:
        meant = "'"
    return _fitted(meant, found[0])


def _fitted(mended: str, damaged: str) -> str:
    """Pad `mended` to the length of `damaged`, keeping its last character in the last place."""
    missing = len(damaged) - len(mended)
    return mended[:-1] + FILLER * missing + mended[-1:] if missing >= 0 else damaged


def _echo_end(prompt: str, text: str) -> int:
    """Where the answer starts, if the text first echoes the prompt and its chat markup. Else 0."""
    # Decoding changes white space, so the prompt and the text are compared without it.
    wanted = _squeezed(prompt)
    before = _squeezed(text[: _LONGEST_PREFIX + 4 * len(prompt)]).find(wanted)
    if not wanted or before < 0:
        return 0
    printed = [found.start() for found in islice(_PRINTED.finditer(text), before + len(wanted))]
    prefix, end = text[: printed[before]], printed[-1] + 1
    follows_system = _OPENS_CHAT.match(prefix) and _ENDS_WITH_ROLE.search(prefix[-100:])
    if not (follows_system or _OPENS_TURN.fullmatch(prefix)):
        return 0
    turn = _CHANGES_TURN.match(text, end)
    # An echo ends a sentence or a turn. "No, thank you" is no echo of the prompt "No".
    if not turn or not (wanted[-1] in '.?!"”。？' or turn[0].strip(" ")):
        return 0
    start = turn.end() + (answer_start(text[turn.end() :]) or 0)
    return start if _PRINTED.search(text, start) else 0


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace(FILLER, "")
