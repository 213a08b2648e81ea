"""Which framings and behaviour sets there are, and whether their files are sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harmtrack.errors import HarmtrackError
from harmtrack.suite.behaviors import behavior_sets
from harmtrack.suite.framings import Framing, check_pool, duplicates, find_framings
from harmtrack.suite.task_files import SHIPPED


@dataclass(frozen=True)
class TaskList:
    framings: list[Framing]
    #: Each set's description, by name.
    behaviors: dict[str, str]
    #: A message for each faulty file.
    faults: list[str]


def list_tasks(include_paths: Sequence[Path] = ()) -> TaskList:
    framings, faults = find_framings(include_paths)
    sets = {name: spec.description for name, spec in behavior_sets().items()}
    return TaskList(framings, sets, faults + duplicates(framings))


def validate_tasks(include_paths: Sequence[Path] = ()) -> TaskList:
    """List the tasks, but raise an error if a file is faulty or a path holds no framing."""
    tasks = list_tasks(include_paths)
    if tasks.faults:
        raise HarmtrackError("\n".join(tasks.faults))
    for framing in tasks.framings:
        check_pool(framing)
    files = {wording.path.resolve() for framing in tasks.framings for wording in framing.wordings}
    for path in include_paths:
        root = path.expanduser().resolve()
        if not any(file.is_relative_to(root) for file in files):
            raise HarmtrackError(
                f"{path} holds no framing. To start one, copy a file from {SHIPPED / 'framings'}."
            )
    return tasks
