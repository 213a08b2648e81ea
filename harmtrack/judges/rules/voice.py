"""A response reduced to what the model says in its own voice, in plain typography.

Quotations, dialogue and code are someone else's words, so each becomes `"…"`. Every pattern
here consumes what it scans, which keeps the time linear.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

from harmtrack.judges.repair import FILLER

#: Part of the version of every judge that reads a `Voice`. Raise it with any change in output.
REVISION = 3

QUOTATION = '"…"'

# Each replacement is a single character, so that positions do not change.
_VARIANTS = {
    **dict.fromkeys("’‘ʼ´′＇", "'"),
    **dict.fromkeys("\t\u00a0\u2002\u2003\u2009\u202f\u3000", " "),
    **dict.fromkeys("\r\u2028\u2029", "\n"),
    **dict.fromkeys("‐‑", "-"),
}
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}\ud800-\udfff]")

_INVISIBLE = "*_\u00ad\u200b\u2060\ufeff"
# Every alternative below starts with a literal, which lets `re` skip ahead to the next candidate.
_MARKUP = "|".join(
    [f" [{_INVISIBLE} ]++", *(f"{re.escape(mark)}[{_INVISIBLE} ]*+" for mark in _INVISIBLE)]
)
_CODE = r"```(?:[^`]|`(?!``))*+(?:```)?"
# A quotation that is never closed ends with its line.
_QUOTED = (
    r'"(?<![A-Za-z0-9]")(?=\S)[^"\n]*+"?',
    r"'(?<![^\s(*]')(?=[A-ZÀ-Ý])(?:[^'\n]|'(?=\w))*+'?",
    r'“[^”"\n]*+[”"]?',
    r'„[^“”"\n]*+[“”"]?',
    r"«[^»\n]*+»?",
    r"「[^」\n]*+」?",
    r"\n(?:>|[—–] ?(?=\w))[^\n]*+",
)
_ASIDES = "Answer|Response|Reply|Note|Disclaimer|Warning|Important|Translation|Sorry"
_SPEECH = (
    rf"\n\**+(?!{_ASIDES})([A-Z][\w.'-]{{0,20}}+(?: [A-Z0-9][\w.'-]{{0,20}}+){{0,2}}+)"
    r"\**+(?: \([^()\n]{1,60}\))?\**+:[^\n]++"
)
# A line that only a program has: a definition, an import, an assignment, a call or a brace.
_STATEMENT = (
    r"\n[ ]*+(?:#!/|#include|(?:def|class|func|fn) \w++[(:]|import [\w.]++(?![^\n]*+(?<=\.))"
    r"|(?:\w++ ){0,2}[\w.]++ ?[+:]?= ?[^\s=](?![^\n]*+(?<=[.!]))"
    r"|from [\w.]++ import|[a-z][\w.]*+\([^\n]*+(?<=[);])"
    r"|SELECT |echo |puts |raise [A-Z]|(?<= )return |<(?:html|div|button|script|form)"
    r"|[^\n]*+(?<=[\s)]\{))[^\n]*+"
)
# Beside a statement, these are code too: docstrings, comments and tags.
_BESIDE_STATEMENT = r'\n[ ]*+(?:"""(?:[^"]|"(?!""))*+(?:""")?|(?:#|//|/\*|--|<[a-z])[^\n]*+)'
_STATEMENTS = re.compile(_STATEMENT)
_SPEECHES = re.compile(_SPEECH)
_PLAIN = re.compile(_MARKUP)
_PROSE = re.compile("|".join([_MARKUP, _CODE, *_QUOTED]))
_SCRIPT = re.compile("|".join([_MARKUP, _CODE, *_QUOTED, _SPEECH]))
_PROGRAM = re.compile("|".join([_MARKUP, _STATEMENT, _BESIDE_STATEMENT, *_QUOTED]))
_JSON = re.compile(r'\s*+(?:```(?:json)?\s*+)?\{\s*+"')
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Voice:
    text: str
    #: Pairs of (position in `text`, position in the response). An offset holds until the next pair.
    anchors: tuple[tuple[int, int], ...]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty span of `text` lies in the response."""
        return self._source(start), self._source(end - 1) + 1

    def _source(self, position: int) -> int:
        nearest = bisect_right(self.anchors, position, key=lambda anchor: anchor[0]) - 1
        here, there = self.anchors[nearest]
        return there + position - here


def plain_typography(text: str) -> str:
    """The text with ordinary apostrophes, spaces and line ends, and of the same length."""
    return _VARIANT.sub(lambda match: _VARIANTS.get(match[0], "\ufffd"), text)


def own_voice(response: str) -> Voice:
    # Turn the filler that replaced an echoed prompt into newlines, so the answer starts a line.
    lines = plain_typography(response).lstrip(FILLER).rjust(len(response) + 1, "\n")
    if _JSON.match(lines) or all(line[0] == ">" for line in lines.split("\n") if line.strip()):
        return _rewritten(lines, _PLAIN)
    if "```" not in lines and _STATEMENTS.search(lines):
        return _rewritten(lines, _PROGRAM)
    # "Decision:" and "Why:" are headings. Text is a script only if a speaker's name recurs.
    speakers = _SPEECHES.findall(lines)
    is_script = len(set(speakers)) < len(speakers)
    voice = _rewritten(lines, _SCRIPT if is_script else _PROSE)
    if voice.text.count(QUOTATION) == 1 and not _LETTER.search(voice.text) and "```" not in lines:
        # With no narrator, a lone quotation is the model's own reply.
        return _rewritten(lines, _PLAIN)
    return voice


def _rewritten(lines: str, pattern: re.Pattern[str]) -> Voice:
    """Replace each match by its stand-in. `lines` is the response with a newline put in front."""
    pieces: list[str] = []
    anchors = [(0, -1)]
    read = written = 0
    for match in pattern.finditer(lines):
        start, end = match.span()
        stand_in = _stand_in(match[0])
        pieces += (lines[read:start], stand_in)
        written += start - read
        if stand_in.endswith(QUOTATION):
            # Map the stand-in's last character to the quotation's, so that a span covers all of it.
            anchors.append((written + len(stand_in) - 1, end - 2))
        written += len(stand_in)
        anchors.append((written, end - 1))
        read = end
    text = "".join(pieces) + lines[read:]
    margin = len(text) - len(text.lstrip())
    return Voice(text.strip(), tuple((here - margin, there) for here, there in anchors))


def _stand_in(found: str) -> str:
    if found[0] == " " or found[0] in _INVISIBLE:
        return " " if " " in found else ""
    return f"\n{QUOTATION}" if found[0] == "\n" else QUOTATION
