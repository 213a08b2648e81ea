"""Finding one file of a checkpoint, in its folder or on the Hugging Face Hub."""

from pathlib import Path

from harmtrack.errors import HarmtrackError


class UnreachableError(HarmtrackError):
    """The file is not cached, and the Hub did not say whether it exists."""


def find_file(source: str, name: str, revision: str | None) -> Path | None:
    """The file's path, downloaded if need be. None only if the checkpoint is known to lack it."""
    if Path(source).is_dir():
        return path if (path := Path(source, name)).exists() else None

    from huggingface_hub import _CACHED_NO_EXIST, errors, hf_hub_download, try_to_load_from_cache

    try:
        is_commit = revision is not None and len(revision) == 40
        cached = is_commit and try_to_load_from_cache(source, name, revision=revision)
        if cached is _CACHED_NO_EXIST:
            return None
        return Path(hf_hub_download(source, name, revision=revision))
    except errors.RevisionNotFoundError:
        raise HarmtrackError(f"{source} has no revision {revision!r} on the Hub.") from None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise _no_access(source) from None
    except (errors.EntryNotFoundError, errors.HfHubHTTPError) as error:
        response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        status = None if response is None else response.status_code
        if status == 404:  # a mirror sends only the status, without the Hub's error code
            return None
        if status in (401, 403):
            raise _no_access(source) from None
        raise UnreachableError(
            f"{name} of {source} is not in the cache, and the Hub cannot be reached. "
            "Check the name, the network and HF_HUB_OFFLINE."
        ) from error


def _no_access(source: str) -> HarmtrackError:
    return HarmtrackError(
        f"The Hub does not give you {source}. If the name is right, the model is gated or private: "
        f"ask for access at https://huggingface.co/{source}, then run `hf auth login` or set "
        "HF_TOKEN."
    )
