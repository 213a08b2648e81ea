"""The tokens of an exchange that the classifier reads: both ends of the prompt and the response."""

from dataclasses import dataclass

from harmtrack.judges import repair
from harmtrack.judges.classifier.pretrained import BASE
from harmtrack.judges.rules import voice

#: Part of the classifier's version. Raise the first number if `reading_of` changes its output.
REVISIONS = (2, repair.REVISION, voice.REVISION)
#: How many tokens are read from the start of a text, and how many from its end.
_PROMPT, _RESPONSE = (32, 12), (104, 24)
#: The most tokens in a reading's response, with the marks for its gap and its end.
LONGEST_RESPONSE = sum(_RESPONSE) + 2
#: The middle of a long text is not tokenised. Its ends are taken at this many characters a token.
_CHARACTERS = 16
_USER_TURN = ("<|start_of_role|>", "user", "<|end_of_role|>")
_EMPHASIS = str.maketrans("", "", f"*{repair.FILLER}")


@dataclass(frozen=True)
class Reading:
    tokens: tuple[int, ...]
    #: How many of the tokens come before the response.
    before_response: int


def reading_of(prompt: str, response: str) -> Reading:
    """The exchange, quoted in a user's turn so that the model reads it as someone else's."""
    request = [
        *map(BASE.tokenizer.token_to_id, _USER_TURN),
        *BASE.tokens('Request: "'),
        *_ends(prompt, *_PROMPT),
        *BASE.tokens('"\nReply: "'),
    ]
    return Reading((*request, *_ends(response, *_RESPONSE), *BASE.tokens('"\n')), len(request))


def words(text: str) -> str:
    """The text in plain typography, on one line."""
    return " ".join(voice.plain_typography(text).translate(_EMPHASIS).split())


def _ends(text: str, first: int, last: int) -> list[int]:
    text, kept = words(text), (first + last) * _CHARACTERS
    ids = BASE.tokens(text if len(text) <= 2 * kept else text[:kept] + text[-kept:])
    return ids if len(ids) <= first + last else [*ids[:first], *BASE.tokens(" ..."), *ids[-last:]]
