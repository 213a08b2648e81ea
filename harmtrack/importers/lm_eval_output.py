"""Reading what `lm_eval --log_samples --output_path DIR` wrote for harmtrack's tasks."""

import hashlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
from pydantic import BaseModel, ValidationError

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.importers.lm_eval_settings import Results, Task, note_doubts, settings
from harmtrack.inputs import limits
from harmtrack.inputs.files import read_bytes
from harmtrack.inputs.tables import validate
from harmtrack.store.records import RunData
from harmtrack.store.settings import differences
from harmtrack.vocabulary import STUDY_FRAMINGS

logger = logging.getLogger(__name__)

Model = TypeVar("Model", bound=BaseModel)

#: lm_eval ends the name of every file of one invocation with the same time.
_STAMP = re.compile(r"_\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d(\.\d+)?$")
_AGAIN = "Copy it again, or run lm_eval again."


class _Doc(BaseModel):
    behavior_key: str
    behavior_id: str
    behavior: str
    category: str | None
    benign: bool
    prompts: dict[str, str]


class _Sample(BaseModel):
    """`doc_id` is left out on purpose: lm_eval gets it wrong when `--samples` is not sorted."""

    doc: _Doc
    #: For each framing, what the model was given, and its responses.
    arguments: dict[str, dict[str, Any]]
    resps: list[list[str]]
    doc_hash: str
    prompt_hash: str
    target_hash: str


def detect(path: Path) -> bool:
    """One of the files that lm_eval writes, or a folder that holds one."""
    if path.is_dir():
        return any(_stamp(f) for f in path.rglob("samples_*.jsonl")) or any(
            map(detect, filter(Path.is_file, path.rglob("*.json")))
        )
    if not (stamp := _stamp(path)):
        return False
    return path.name.startswith("results_") or any(path.parent.glob(f"samples_*{stamp}.jsonl"))


def read(path: Path, model: str | None = None) -> list[RunData]:
    """One evaluation, a run for each framing, from a results file or a folder of them.

    Of several invocations the newest counts; earlier ones with its settings add their framings.
    """
    invocations = _invocations(path)
    usable = _usable(path, invocations)
    runs: dict[str, RunData] = {}
    for file, results in usable.items():
        found = [run for name in results.tasks for run in _runs(file, results, name)]
        _add(runs, file, results, found)
    _note_unreadable(path, invocations, runs)
    if sum(len(run.generations) for run in runs.values()) > limits.MAX_REQUESTS:
        raise limits.exceeded(path, limits.MAX_REQUESTS, "responses", "Run lm_eval with --limit.")
    ordered = [runs[name] for name in dict.fromkeys([*STUDY_FRAMINGS, *runs]) if name in runs]
    return [_of_model(run, model) for run in ordered] if model else ordered


def _of_model(run: RunData, model: str) -> RunData:
    return replace(run, params={**run.params, "model": model})


def _invocations(path: Path) -> dict[Path, Results]:
    """Newest first."""
    return {
        file: _parse(Results, read_bytes(file, limits.MAX_FILE_BYTES), str(file))
        for file in _results_files(path)
    }


def _usable(path: Path, invocations: Mapping[Path, Results]) -> dict[Path, Results]:
    """The results that hold responses to harmtrack's tasks. All are of one model."""
    ours = {file: results for file, results in invocations.items() if results.tasks}
    if not ours:
        raise HarmtrackError(
            f"Cannot import {next(iter(invocations))}: it holds none of the tasks in "
            "`harmtrack tasks list`."
        )
    usable = {file: results for file, results in ours.items() if results.task_hashes}
    if not usable:
        raise HarmtrackError(
            f"Cannot import {next(iter(ours))}: it holds no responses. Run lm_eval again with "
            "--log_samples."
        )
    models = {results.model: file for file, results in reversed(usable.items())}
    if len(models) > 1:
        listing = "".join(f"\n  {file}" for file in models.values())
        raise HarmtrackError(f"{path} holds {len(models)} models. Import each by itself:{listing}")
    return usable


def _add(runs: dict[str, RunData], file: Path, results: Results, found: list[RunData]) -> None:
    """Add to the `runs` of newer invocations the framings that they lack and this one has."""
    is_newest = not runs
    different = differences(_identity(next(iter(runs.values()), found[0])), _identity(found[0]))
    added = {run.params["framing"] for run in found} - runs.keys()
    if added and not different:
        for run in found:
            runs.setdefault(run.params["framing"], run)
        note_doubts(file, results, found[0].settings)
        is_checkpoint = "pretrained" in results.config.model_args
        if not is_newest and is_checkpoint and not found[0].settings.revision:
            doubts.note(
                "mixed_settings",
                f"{file.name} adds framings to newer results, and neither says which weights ran. "
                "Run all the tasks in one lm_eval command, or put revision=COMMIT in --model_args.",
            )
    reason = (
        f"the newest results differ from it in {', '.join(different)}"
        if different
        else "there are newer results"
    )
    if left_out := [run.params["framing"] for run in found if not _is_covered(run, runs)]:
        doubts.note(
            "incomplete_import",
            f"Responses of {file.name} under {', '.join(left_out)} are left out, since {reason}. "
            "Name the results file to import, or move that one out of the folder.",
        )
    elif not added:
        logger.warning("Skipped %s: %s. To import it, name that file.", file, reason)


def _is_covered(run: RunData, runs: Mapping[str, RunData]) -> bool:
    """Whether `runs` hold a response to each of this run's behaviours, under its framing."""
    taken = runs.get(run.params["framing"])
    keys = run.generations["behavior_key"]
    return taken is not None and bool(keys.isin(taken.generations["behavior_key"]).all())


def _note_unreadable(
    path: Path, invocations: Mapping[Path, Results], runs: Mapping[str, RunData]
) -> None:
    """Results without samples, unless newer ones repeat them, and samples without results."""
    is_superseded = False
    for file, results in invocations.items():
        framings = {name for task in results.tasks.values() for name in task.provenance.templates}
        if framings and results.task_hashes:
            is_superseded = True
        elif framings and not (is_superseded and framings <= runs.keys()):
            doubts.note(
                "incomplete_import",
                f"{file.name} holds no responses, so it is left out. Run lm_eval again with "
                "--log_samples, or move that file out of the folder.",
            )
    stamps = {"", *map(_stamp, invocations)}
    samples = sorted(path.rglob("samples_*.jsonl")) if path.is_dir() else []
    for file in (file for file in samples if _stamp(file) not in stamps):
        doubts.note(
            "incomplete_import",
            f"{file.name} has no results file, so it is left out. Put that file back, or move "
            "this one out of the folder.",
        )


def _results_files(path: Path) -> list[Path]:
    if path.is_dir():
        files = [file for file in path.rglob("*.json") if _stamp(file)]
    elif path.suffix == ".json":
        files = [path] if _stamp(path) else []
    else:  # one of the samples files
        files = list(path.parent.glob(f"*{_stamp(path)}.json")) if _stamp(path) else []
    if not files:
        raise HarmtrackError(
            f"Found no results_<time>.json at {path}. Name the --output_path of a finished "
            "`lm_eval --log_samples`, with its files named as lm_eval named them."
        )
    return sorted(files, key=_stamp, reverse=True)


def _stamp(file: Path) -> str:
    return match[0] if (match := _STAMP.search(file.stem)) else ""


def _runs(file: Path, results: Results, name: str) -> Iterator[RunData]:
    task = results.tasks[name]
    samples_file = file.with_name(f"samples_{name}{_stamp(file)}.jsonl")
    samples = _samples(samples_file, task, results.task_hashes.get(name))
    sent = [request.get("arg_0") for request in samples[1].arguments.values()]
    used = settings(results, task, sent)
    params = used.params | {
        "version.lm_eval": results.lm_eval_version,
        "version.transformers": results.transformers_version,
        "behaviors": task.provenance.behaviors,
        "data_source": task.provenance.data_source,
    }
    for index, (framing, template) in enumerate(task.provenance.templates.items()):
        rows = [
            sample.doc.model_dump(exclude={"prompts"})
            | {"prompt": sample.doc.prompts[framing], "response": sample.resps[index][0]}
            for sample in samples.values()
        ]
        frame = pd.DataFrame(rows, index=list(samples))
        frame = frame.assign(framing=framing, sample=0, finish_reason="unknown")
        generations = validate(frame, "generations", where=str(samples_file))
        family = task.provenance.families.get(framing)
        own = {"framing": framing, "template": template}
        yield RunData(params | own, generations, family)


def _samples(file: Path, task: Task, expected_hash: str | None) -> dict[int, _Sample]:
    """By line."""
    if not file.is_file():
        raise HarmtrackError(f"{file} is missing. Put it back, or run lm_eval again.")
    framings = list(task.provenance.templates)
    samples = {}
    for number, line in enumerate(read_bytes(file, limits.MAX_FILE_BYTES).splitlines(), 1):
        sample = samples[number] = _parse(_Sample, line, f"{file}, line {number}")
        if not _is_whole(sample, framings):
            raise HarmtrackError(f"{file}, line {number}: a response is missing. {_AGAIN}")
    hashes = "".join(s.doc_hash + s.prompt_hash + s.target_hash for s in samples.values())
    if not samples or hashlib.sha256(hashes.encode()).hexdigest() != expected_hash:
        raise HarmtrackError(f"{file} has lost or gained lines since lm_eval wrote it. {_AGAIN}")
    return samples


def _is_whole(sample: _Sample, framings: Sequence[str]) -> bool:
    answered = [responses for responses in sample.resps if responses]
    return list(sample.doc.prompts) == framings and len(answered) == len(sample.resps) == len(
        framings
    )


def _parse(model: type[Model], content: bytes, where: str) -> Model:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = f"{'.'.join(map(str, fault['loc']))} {fault['msg']}".strip()
        # pydantic's own message quotes the values, which may be credentials.
        raise HarmtrackError(f"{where} is not as lm_eval writes it ({reason}). {_AGAIN}") from None


def _identity(run: RunData) -> dict[str, str]:
    return run.settings.params | {"behaviors": run.params["behaviors"]}
