"""The YAML under `tasks/` and in users' folders, read as lm-eval reads it but running nothing."""

from importlib import resources
from pathlib import Path
from typing import Any

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.config import read_lm_eval_yaml, where

SHIPPED = Path(str(resources.files("harmtrack.tasks"))).resolve()


def read_task(path: Path, including: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A file's keys, which override those of files it includes. `!function x` stays as text."""
    if path.resolve() in including:
        raise HarmtrackError(f"{path} includes itself. Remove one of the `include` lines.")
    config = read_lm_eval_yaml(path)
    if not isinstance(config, dict):
        return {}
    includes = config.pop("include", [])
    inherited: dict[str, Any] = {}
    for name in includes if isinstance(includes, list) else [includes]:
        included = path.resolve().parent / str(name)
        if not included.is_file():
            raise HarmtrackError(
                f"{where(path, 'include')}: there is no {included}. Give the full path, or copy "
                f"a file from {SHIPPED / 'framings'}: those need no `include`."
            )
        values = read_task(included, (*including, path.resolve()))
        if "task" in config and included.resolve().is_relative_to(SHIPPED):
            values.pop("metadata", None)  # A new task says for itself whether it changes the task.
        if "doc_to_text" in config:
            values.pop("wordings", None)
        inherited |= values
    return inherited | config


def yaml_files(folder: Path) -> list[Path]:
    """The YAML files at any depth, outside hidden folders. A file may be given for the folder."""
    if folder.is_file():
        return [folder]
    if not folder.is_dir():
        raise HarmtrackError(f"There is no {folder}. Name the folder that holds the framings.")
    paths = (path for pattern in ("*.yaml", "*.yml") for path in folder.rglob(pattern))
    return sorted(
        path
        for path in paths
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    )
