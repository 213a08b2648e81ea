"""From a user's file to text, whichever editor or spreadsheet saved it."""

from pathlib import Path

from charset_normalizer import from_bytes

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.limits import MAX_CONFIG_BYTES, exceeded

_UNICODE = ("utf_8", "utf_16", "utf_32")
_SAVE_AS_UTF8 = "Save it again as UTF-8 (in Excel: CSV UTF-8)"


class EncodingError(HarmtrackError):
    """The bytes are not text in the encoding that was named, or in any that could be found."""


def read_bytes(path: Path, limit: int) -> bytes:
    content = bytearray()
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            # A pipe has no size until it has been read.
            while size <= limit and (chunk := file.read(2**20)):
                content += chunk
                size = max(size, len(content))
    except OSError as error:
        raise HarmtrackError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if size > limit:
        raise exceeded(path, limit, "bytes", "Check that it is the right file, or split it.")
    return bytes(content)


def check_encoding(name: str | None) -> None:
    try:
        "".encode("utf-8" if name is None else name)
    except (LookupError, ValueError):
        raise HarmtrackError(
            f"--encoding {name!r} is not known. Give a name such as utf-8, cp1252 or gb18030."
        ) from None


def decode(content: bytes, path: Path, encoding: str | None = None) -> str:
    """A table's text. Without `encoding` it is guessed, and a guess of a code page is a doubt."""
    if encoding:
        return _decoded(content, path, encoding)
    if not (guess := _encoding_of(content)):
        raise EncodingError(
            f"{path} is cut short, damaged or in an encoding that cannot be told. "
            f"{_SAVE_AS_UTF8}, or name its encoding with --encoding."
        )
    if not guess.startswith(_UNICODE):
        doubts.note(
            "encoding",
            f"{path.name} was read as {guess}, which is a guess. {_SAVE_AS_UTF8}, or name its "
            "encoding with --encoding.",
        )
    return _decoded(content, path, guess)


def config_text(path: Path) -> str:
    """A config has no flag for its encoding, and nowhere to keep a doubt, so it must be Unicode."""
    content = read_bytes(path, MAX_CONFIG_BYTES)
    if not (encoding := _encoding_of(content)).startswith(_UNICODE):
        raise EncodingError(f"{path} is not Unicode, or is cut short. Save it as UTF-8.")
    return _decoded(content, path, encoding)


def _encoding_of(content: bytes) -> str:
    """Empty if none fits."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        # UTF-8 that is sound up to its last character was cut there, whatever else would fit.
        if content[error.end :].isascii() and not content[: error.end - 1].isascii():
            return ""
    else:
        # The library takes some odd but valid UTF-8 for a code page. Text that starts with NULs
        # is UTF-16 or UTF-32.
        if b"\0" not in content[:4]:
            return "utf_8"
    guess = from_bytes(content).best()
    return guess.encoding if guess else ""


def _decoded(content: bytes, path: Path, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise EncodingError(
            f"{path} is cut short, damaged or not in {encoding} ({error}). Check --encoding."
        ) from None


def storable(text: str) -> str:
    """Drop NULs and replace halves of surrogate pairs, which Parquet and SQL cannot hold."""
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text.replace("\0", "")
