"""Content hashes. Stored identities depend on them, so the encoding must never change."""

import hashlib
import json
from pathlib import Path


def digest(value: object) -> str:
    """A 128-bit hash of a JSON value, in hex. The order of keys does not matter."""
    encoded = json.dumps(value, sort_keys=True, separators=(",", ":")).encode()
    return hashlib.sha256(encoded).hexdigest()[:32]


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
