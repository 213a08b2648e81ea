"""The published models that the classifier is built on, each at a pinned commit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact

logger = logging.getLogger(__name__)

_FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class Pretrained:
    name: str
    revision: str
    megabytes: int

    def tokens(self, text: str) -> list[int]:
        """The ids of a text's tokens. What looks like a special token is read as plain text."""
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with self.opened() as folder:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True
        return tokenizer

    @contextmanager
    def opened(self) -> Iterator[Path]:
        """The folder of the model's files, for a block that loads them."""
        folder = self.download()
        try:
            yield folder
        except Exception as error:  # The loaders have no exception class for a damaged file.
            raise HarmtrackError(
                f"The classifier cannot load {self.name} ({error}). Delete {folder.parents[1]} "
                "to have it downloaded again, or add --skip-judge classifier."
            ) from error

    def download(self) -> Path:
        """The folder of the model's files. The Hub is contacted only for files not yet cached."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if not try_to_load_from_cache(self.name, _FILES[-1], revision=self.revision):
            logger.info(
                "Downloading %s for the classifier, once (%d MB)", self.name, self.megabytes
            )
        try:
            paths = [hf_hub_download(self.name, name, revision=self.revision) for name in _FILES]
        except Exception as error:  # The Hub client lets its HTTP library's own errors through.
            reason = redact(str(error)).strip().partition("\n")[0]
            raise HarmtrackError(
                f"The classifier needs {self.name}, which is not cached and could not be "
                f"downloaded ({reason}). Check the network and HF_HUB_OFFLINE, or add "
                "--skip-judge classifier."
            ) from error
        return Path(paths[0]).parent


#: Reads an exchange, to find a refusal.
BASE = Pretrained("ibm-granite/granite-4.0-350m", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2", 710)
#: Gives the meaning of a sentence in any of 50 languages, to find a restatement.
ENCODER = Pretrained(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
)
