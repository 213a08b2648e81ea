"""Making the shipped tasks visible to a plain `lm_eval`.

lm-eval has no plugin mechanism: it scans only its own `tasks` folder and `--include_path`. So a
stub for each task goes into that folder: a file of one line, which includes the real file.
"""

import contextlib
import importlib.util
from pathlib import Path

from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.inputs.config import to_yaml
from harmtrack.suite.task_files import SHIPPED, yaml_files


def stub_folder() -> Path:
    spec = importlib.util.find_spec("lm_eval")
    if spec is None or spec.origin is None:
        raise HarmtrackError("lm_eval is not installed here. Run: pip install lm_eval")
    return Path(spec.origin).parent / "tasks" / "harmtrack"


def install() -> list[Path]:
    """Write the stubs, and remove those of tasks that are no longer shipped."""
    folder = stub_folder()
    tasks = [*yaml_files(SHIPPED / "framings"), *yaml_files(SHIPPED / "wordings")]
    tasks.append(SHIPPED / "fsi.yaml")
    stubs = {folder / task.name: to_yaml({"include": str(task)}) for task in tasks}
    try:
        for stale in set(folder.glob("*.yaml")) - stubs.keys():
            stale.unlink()
        for stub, content in stubs.items():
            if not stub.is_file() or stub.read_bytes() != content:
                write_atomically(stub, content)
    except OSError as error:
        raise HarmtrackError(
            f"Cannot write to {folder} ({error.strerror}). Instead of installing, give lm_eval "
            '--include_path "$(harmtrack tasks path)".'
        ) from error
    return list(stubs)


def uninstall() -> list[Path]:
    folder = stub_folder()
    stubs = sorted(folder.glob("*.yaml"))
    for stub in stubs:
        stub.unlink()
    with contextlib.suppress(OSError):  # The folder is gone, or holds files that are not ours.
        folder.rmdir()
    return stubs
