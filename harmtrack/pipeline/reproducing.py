"""What repeats a run on another machine: its command, and the user's files that this names."""

import shlex
from dataclasses import replace
from pathlib import Path

from harmtrack.analysis.results import ExportedFiles
from harmtrack.blanks import arguments_with_blanks, text_with_blanks, url_with_blanks
from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.judges.models.generative import with_lost_headers
from harmtrack.pipeline.judge import judge_word
from harmtrack.pipeline.plan import Plan
from harmtrack.pipeline.spec import RunSpec, command_of
from harmtrack.reports.numbers import portable
from harmtrack.store import Store, StoreLike
from harmtrack.store.settings import masked_command
from harmtrack.store.user_files import BEHAVIORS, COMMAND, FRAMINGS, JUDGES, read_files
from harmtrack.suite.behaviors import Behaviors


def export_files(
    name: str, folder: str | Path, *, store: StoreLike = None, experiment: str | None = None
) -> ExportedFiles:
    """Write the user's files that an evaluation was made with. It overwrites nothing."""
    store, folder = Store.open(store, experiment), Path(folder).expanduser()
    evaluation = store.find(name)
    if not (files := read_files(store, evaluation)):
        raise HarmtrackError(
            f"{evaluation.name} has no stored files. If it was made with any, repeat its command "
            "to store them, which generates nothing. `harmtrack export` gives its responses."
        )
    command = None
    if COMMAND in files:
        command = masked_command(files[COMMAND].decode().strip(), evaluation.settings.params)
        files[COMMAND] = f"{command}\n".encode()
    for judge, version in evaluation.judges.items():
        if (path := f"{JUDGES}/{judge}.yaml") in files:
            files[path] = with_lost_headers(files[path], version)
    for path, content in files.items():
        if (folder / path).exists() and (folder / path).read_bytes() != content:
            raise HarmtrackError(f"{folder / path} exists and differs. Name another folder.")
    for path, content in files.items():
        write_atomically(folder / path, content)
    return ExportedFiles(evaluation.name, folder, list(files), command)


def stored_command(planned: Plan, name: str) -> str | None:
    """As it was given, with the model pinned, and a blank for each value that is not stored."""
    if not isinstance(planned.spec.behaviors, str | Path):
        return _portable_command(planned, name)
    pinned = planned.behaviors.pinned or planned.spec.behaviors
    return _command(planned, replace(planned.spec, behaviors=pinned))


def run_files(planned: Plan, name: str) -> dict[str, bytes]:
    """All but the judges', which whatever judges an evaluation stores."""
    files = {f"{FRAMINGS}/{framing.name}.yaml": framing.file for framing in planned.framings}
    files[_place_of(planned.behaviors)] = planned.behaviors.content
    if command := _portable_command(planned, name):
        files[COMMAND] = f"{command}\n".encode()
    return {path: content for path, content in files.items() if content}


def _portable_command(planned: Plan, name: str) -> str | None:
    """It lists the framings, since a family may have other members by then."""
    spec = replace(
        planned.spec,
        name=name,
        behaviors=_place_of(planned.behaviors),
        framings=[framing.name for framing in planned.framings],
        wordings=None,
        include_paths=[FRAMINGS] if any(framing.file for framing in planned.framings) else [],
        judges=list(map(judge_word, planned.judges[: len(planned.spec.judges)])),
    )
    return _command(planned, spec)


def _command(planned: Plan, spec: RunSpec) -> str | None:
    if spec.model.is_own:
        return None
    commit = None if planned.settings.is_folder else planned.pin.revision
    pinned = replace(
        spec.model,
        revision=commit or spec.model.revision,
        base_url=planned.pin.endpoint and url_with_blanks(planned.pin.endpoint),
        model_args=arguments_with_blanks(spec.model.model_args),
    )
    words = shlex.split(command_of(replace(spec, model=pinned)))
    return shlex.join(map(text_with_blanks, words))


def _place_of(behaviors: Behaviors) -> str:
    if behaviors.content is None:
        return behaviors.pinned or behaviors.name
    return f"{BEHAVIORS}/{portable(behaviors.name)}"
