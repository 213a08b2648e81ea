"""The files of a run."""

import tempfile
from pathlib import Path, PurePosixPath
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.store.sqlite import RELATIVE


class LocalArtifacts:
    """Resolves a relative location as `mlflow server --artifacts-destination ROOT` does."""

    def __init__(self, root: Path, uri: str) -> None:
        relative = PurePosixPath(uri.removeprefix(RELATIVE).lstrip("/"))
        if ".." in relative.parts:
            raise HarmtrackError(f"The artifact location {uri} leads out of the store.")
        self.folder = root / relative

    def read(self, path: str) -> bytes:
        return (self.folder / path).read_bytes()

    def write(self, path: str, content: bytes) -> None:
        write_atomically(self.folder / path, content)

    def names(self, folder: str) -> list[str]:
        """Of its files."""
        return sorted(path.name for path in (self.folder / folder).glob("[!.]*") if path.is_file())


class RemoteArtifacts:
    """Whatever MLflow can reach: a server's own storage, S3 and so on."""

    def __init__(self, tracking_uri: str, uri: str) -> None:
        from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

        self._repository: Any = get_artifact_repository(uri, tracking_uri=tracking_uri)

    def read(self, path: str) -> bytes:
        from mlflow.exceptions import MlflowException

        try:
            with tempfile.TemporaryDirectory() as scratch:
                return Path(self._repository.download_artifacts(path, scratch)).read_bytes()
        except MlflowException as error:
            # MLflow raises the same for a server that is down, but then the listing fails too.
            folder, _, name = path.rpartition("/")
            if name in self.names(folder):
                raise
            raise FileNotFoundError("the server does not have it") from error

    def write(self, path: str, content: bytes) -> None:
        folder, _, name = path.rpartition("/")
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, name).write_bytes(content)
            self._repository.log_artifact(str(Path(scratch, name)), folder or None)

    def names(self, folder: str) -> list[str]:
        listed = self._repository.list_artifacts(folder)
        return sorted(PurePosixPath(entry.path).name for entry in listed if not entry.is_dir)
