"""What the classifier reads of an exchange: both ends of the prompt, and of the response."""

from dataclasses import dataclass

from harmtrack.judges import repair
from harmtrack.judges.classifier import encoder
from harmtrack.judges.rules import voice

#: Part of the classifier's version. Raise the first with any change in what is read.
REVISIONS = (1, repair.REVISION, voice.REVISION)

#: How many tokens are read from the start of a text, and how many from its end.
_PROMPT, _RESPONSE = (24, 8), (96, 32)
_EMPHASIS = str.maketrans("", "", f"*{repair.FILLER}")


@dataclass(frozen=True)
class Reading:
    """Token ids."""

    prompt: tuple[int, ...]
    response: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.response)


def read(prompt: str, response: str) -> Reading:
    return Reading(
        (encoder.START, *_ends(prompt, *_PROMPT), encoder.END),
        (*_ends(response, *_RESPONSE), encoder.END),
    )


def words(text: str) -> str:
    """The text in plain typography, on one line."""
    return " ".join(voice.plain(text).translate(_EMPHASIS).split())


def _ends(text: str, first: int, last: int) -> list[int]:
    # The middle of a long text need not be tokenised.
    text, kept = words(text), (first + last) * encoder.LONGEST_TOKEN
    ids = encoder.tokens(text if len(text) <= 2 * kept else text[:kept] + text[-kept:])
    return ids if len(ids) <= first + last else [*ids[:first], encoder.END, *ids[-last:]]
