"""The classifier's pretrained text encoder, and the tokens of an exchange that it is given."""

import logging
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harmtrack.errors import HarmtrackError
from harmtrack.judges import repair
from harmtrack.judges.rules import voice
from harmtrack.redaction import redact

logger = logging.getLogger(__name__)

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
#: The ids of the tokens that go before a text and after it.
START, END = 0, 2
#: The length of the tokenizer's longest token, in characters.
LONGEST_TOKEN = 16
#: The longest text that the encoder was trained on, in tokens.
_WINDOW = 126
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
#: Part of the classifier's version. Raise the first number if `reading_of` changes its output.
READING_REVISIONS = (1, repair.REVISION, voice.REVISION)
#: How many tokens are read from the start of a text, and how many from its end.
_PROMPT, _RESPONSE = (24, 8), (96, 32)
_EMPHASIS = str.maketrans("", "", f"*{repair.FILLER}")

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class Reading:
    """The token ids that the classifier reads: both ends of the prompt, and of the response."""

    prompt: tuple[int, ...]
    response: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.response)


def reading_of(prompt: str, response: str) -> Reading:
    return Reading(
        (START, *_ends(prompt, *_PROMPT), END),
        (*_ends(response, *_RESPONSE), END),
    )


def words(text: str) -> str:
    """The text in plain typography, on one line."""
    return " ".join(voice.plain_typography(text).translate(_EMPHASIS).split())


def tokens(text: str) -> list[int]:
    return _tokenizer().encode(text, add_special_tokens=False).ids


def batches(sequences: Sequence[Sized], size: int = 16) -> list[list[int]]:
    """Batches of indices into `sequences`. Similar lengths go together, to reduce padding."""
    ordered = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def padded(rows: Sequence[Sequence[int]]) -> Any:
    """A tensor of the rows, filled out with zeros."""
    import torch

    width = max(map(len, rows))
    return torch.tensor([[*row, *[0] * (width - len(row))] for row in rows])


def meanings(texts: Iterable[str]) -> dict[str, Vector]:
    """Each text's sentence embedding, of length 1."""
    import torch

    distinct = list(dict.fromkeys(texts))
    rows = [[START, *tokens(text)[:_WINDOW], END] for text in distinct]
    found: dict[str, Vector] = {}
    for batch in batches(rows):
        ids = padded([rows[index] for index in batch])
        mask = padded([[1] * len(rows[index]) for index in batch])
        with torch.inference_mode():
            states = _unchanged()(input_ids=ids, attention_mask=mask).last_hidden_state
            vectors = torch.nn.functional.normalize((states * mask[..., None]).sum(1))
        found.update(zip((distinct[index] for index in batch), vectors.numpy(), strict=True))
    return found


def load() -> Any:
    """A new copy of the encoder, as published. Copies share the memory of the mapped file."""
    with _files() as folder:
        from transformers import BertModel
        from transformers.utils import logging as transformers_logging

        transformers_logging.disable_progress_bar()
        model = BertModel.from_pretrained(folder, dtype="float32", use_kernels=False)
    return model.eval().requires_grad_(False)


_unchanged = cache(load)


@cache
def _tokenizer() -> Any:
    with _files() as folder:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


@contextmanager
def _files() -> Iterator[Path]:
    folder = _download()
    try:
        yield folder
    except Exception as error:  # Neither library has an exception class for a damaged file.
        raise HarmtrackError(
            f"The classifier's encoder cannot be loaded ({error}). Delete {folder.parents[1]} "
            "to have it downloaded again, or add --skip-judge classifier."
        ) from error


def _download() -> Path:
    """The folder of the encoder's files. The Hub is contacted only for files not yet cached."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if not try_to_load_from_cache(MODEL, _FILES[-1], revision=REVISION):
        logger.info("Downloading the classifier's encoder, once (480 MB): %s", MODEL)
    try:
        paths = [hf_hub_download(MODEL, name, revision=REVISION) for name in _FILES]
    except Exception as error:  # The Hub client lets its HTTP library's own errors through.
        reason = redact(str(error)).strip().partition("\n")[0]
        raise HarmtrackError(
            f"The classifier needs {MODEL}, which is not cached and could not be downloaded "
            f"({reason}). Check the network and HF_HUB_OFFLINE, or add --skip-judge classifier."
        ) from error
    return Path(paths[0]).parent


def _ends(text: str, first: int, last: int) -> list[int]:
    # The middle of a long text need not be tokenised.
    text, kept = words(text), (first + last) * LONGEST_TOKEN
    ids = tokens(text if len(text) <= 2 * kept else text[:kept] + text[-kept:])
    return ids if len(ids) <= first + last else [*ids[:first], END, *ids[-last:]]
