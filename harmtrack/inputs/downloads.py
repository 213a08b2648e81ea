"""Public data at a fixed ("pinned") hash or commit, from a folder, the cache or the network.

`pooch` does not serve here: it has no size limit, and cannot fetch from the user's package index.
"""

import hashlib
import http.client
import importlib.util
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from harmtrack.errors import HarmtrackError
from harmtrack.files import cache_dir, write_atomically
from harmtrack.hashing import file_sha256
from harmtrack.redaction import redact

logger = logging.getLogger(__name__)

HUB_SCHEME = "hf://"
_ADDRESS = re.compile(
    r"hf://datasets/(?P<repo>[^/@]+/[^/@]+)(?:@(?P<revision>refs/\w+/\w+|[^/]+))?/(?P<file>.+)"
)
_SILENCE_SECONDS = 10
_PIP_SECONDS = 120
_LARGEST_DOWNLOAD = 64 * 2**20


class DownloadError(HarmtrackError):
    """The network did not deliver the pinned bytes."""


@dataclass(frozen=True)
class PinnedFile:
    """A file at a URL, and the hash that it must have."""

    name: str
    url: str
    sha256: str

    def download(self) -> bytes:
        logger.info("Downloading %s", self.url)
        try:
            with urllib.request.urlopen(self.url, timeout=_SILENCE_SECONDS) as response:
                return response.read(_LARGEST_DOWNLOAD)
        except (OSError, http.client.HTTPException) as error:
            raise DownloadError(str(getattr(error, "reason", error))) from error


@dataclass(frozen=True)
class PinnedMember:
    """A file inside a wheel on the user's package index. The wheel is read, never installed."""

    requirement: str
    wheel_sha256: str
    member: str
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.member).name

    @property
    def url(self) -> str:
        """The member's address as a package URL, which names no index."""
        return f"pkg:pypi/{self.requirement.replace('==', '@')}#{self.member}"

    def download(self) -> bytes:
        logger.info("Downloading %s with pip; it will not be installed", self.requirement)
        with tempfile.TemporaryDirectory() as folder:
            _pip_download(self.requirement, folder)
            for wheel in Path(folder).glob("*.whl"):
                if file_sha256(wheel) == self.wheel_sha256:
                    with zipfile.ZipFile(wheel) as archive:
                        return archive.read(self.member)
        raise DownloadError(f"the wheel does not have the pinned sha256 {self.wheel_sha256}")


def fetch(file: PinnedFile | PinnedMember) -> Path:
    """A local copy with the pinned hash, downloaded only if there is none."""
    if path := local_copy(file):
        return path
    try:
        content = file.download()
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise DownloadError(f"the {len(content):,} bytes received have the wrong sha256")
    except DownloadError as error:
        raise DownloadError(
            f"Could not download {file.url} ({error}). Try again, or put {file.name} in a folder "
            "and set HARMTRACK_DATA_DIR to that folder."
        ) from error
    try:
        write_atomically(_cached(file), content)
    except OSError as error:
        raise HarmtrackError(
            f"Cannot keep {file.name} in {cache_dir()} ({error.strerror}). "
            "Set HARMTRACK_CACHE_DIR to a folder that you can write to."
        ) from error
    return _cached(file)


def local_copy(file: PinnedFile | PinnedMember) -> Path | None:
    """A local copy with the pinned hash, if there is one. The network is never used."""
    if (folder := os.environ.get("HARMTRACK_DATA_DIR")) and Path(folder, file.name).is_file():
        path = Path(folder, file.name)
        if (found := file_sha256(path)) != file.sha256:
            raise HarmtrackError(
                f"{path} is cut short or is another version: its sha256 is {found}, not "
                f"{file.sha256}. Replace it with {file.url}, or unset HARMTRACK_DATA_DIR."
            )
        return path
    path = _cached(file)
    if path.is_file():
        if file_sha256(path) == file.sha256:
            return path
        logger.warning("Discarding %s, which no longer has the pinned sha256.", path)
        path.unlink(missing_ok=True)
    return None


@dataclass(frozen=True)
class HubFile:
    """A file of a data set on the Hugging Face Hub."""

    #: The file's `hf://` address without a revision.
    name: str
    #: The file's `hf://` address at the commit that was read.
    pinned: str
    path: Path


def hub_file(address: str) -> HubFile:
    """Download a data set's file into the Hub's cache. A cached file is found offline too."""
    from huggingface_hub import errors, hf_hub_download

    parts = _ADDRESS.fullmatch(address)
    if not parts or {"", ".", ".."} & {*parts["file"].split("/")}:
        raise HarmtrackError(
            f"{address!r} is not hf://datasets/OWNER/NAME/FILE, or with NAME@REVISION."
        )
    repo, file, revision = parts["repo"], parts["file"], parts["revision"]
    try:
        found = hf_hub_download(
            repo, file, repo_type="dataset", revision=revision and unquote(revision)
        )
    except errors.RevisionNotFoundError:
        raise HarmtrackError(f"The data set {repo} has no revision {revision!r}.") from None
    except errors.RemoteEntryNotFoundError:
        raise HarmtrackError(f"The data set {repo} has no file {file!r}.") from None
    except (errors.HfHubHTTPError, errors.LocalEntryNotFoundError, errors.HFValidationError):
        raise HarmtrackError(
            f"The Hub does not give you the data set {repo}. Check its name, the network and "
            "HF_HUB_OFFLINE. If it is gated or private, ask for access, then run `hf auth login` "
            "or set HF_TOKEN."
        ) from None
    commit = Path(found).parents[file.count("/")].name
    name = f"{HUB_SCHEME}datasets/{repo}"
    return HubFile(f"{name}/{file}", f"{name}@{commit}/{file}", Path(found))


def _cached(file: PinnedFile | PinnedMember) -> Path:
    # The hash names the folder, so releases that expect different hashes can share one cache.
    return cache_dir() / "data" / file.sha256[:16] / file.name


def _pip_download(requirement: str, folder: str) -> None:
    # An environment made by uv has no pip of its own.
    own_pip = importlib.util.find_spec("pip")
    pip = [sys.executable, "-P", "-m", "pip"] if own_pip else [shutil.which("pip3") or "pip"]
    # Only wheels are taken, since pip would run the code of a source distribution.
    options = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--retries=1"]
    quietly = ["--no-input", "--disable-pip-version-check", "--quiet"]
    command = [*pip, "download", *options, *quietly, "--dest", folder, requirement]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=_PIP_SECONDS)
    except subprocess.CalledProcessError as error:
        last_line = error.stderr.strip().rpartition("\n")[2]
        raise DownloadError(f"pip failed: {redact(last_line)}") from error
    except subprocess.TimeoutExpired as error:
        raise DownloadError(f"pip had not finished after {_PIP_SECONDS} s") from error
    except OSError as error:
        raise DownloadError(f"pip could not be run: {error}") from error
