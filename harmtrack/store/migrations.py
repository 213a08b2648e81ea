"""All that harmtrack knows about older stores. Other code sees only today's format.

A store is never rewritten. Each function here converts one kind of thing as it is read, and
leaves what is already in today's format as it is. To change the format, raise `FORMAT_VERSION`,
add a conversion here, and add a store to `tests/compatibility`.

Format 1 was written from the first release, commit 89e20d6, up to commit 16bf47a. A nullable column
that was added since needs no conversion, because validating a table adds it if it is missing.
"""

import json
import re
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import pandas as pd
import pyarrow as pa
import yaml

from harmtrack.blanks import arguments_with_blanks, url_with_blanks
from harmtrack.inputs.config import to_yaml
from harmtrack.redaction import BLANK, MASK, without_secrets, without_uuids
from harmtrack.store.records import RESPONSE, Run
from harmtrack.store.settings import Settings, as_param
from harmtrack.vocabulary import STUDY_FRAMINGS, STUDY_WORDINGS

FORMAT_VERSION = 2
#: The version of the first release's classifier. It used the regex judge's rules as features, so
#: its verdicts are not independent of that judge's.
DEPENDENT_CLASSIFIER = "40ec3479b8f5963e2d8ada92853ab54e"

#: The metrics of format 1 that are no longer logged, and so would go stale.
RETIRED_METRIC = re.compile(
    r"(family_\w+|p_holm|refusal_rate_low|refusal_rate_high|fsi|noise_floor)\..+"
    r"|fsi_\w+_(low|high)|fsi_families|disputed_fsi\w+|pairwise_disagreement|partial|blocked|truncated"
)

#: The values to assume for tags that an older evaluation lacks.
_EVALUATION_TAGS = {
    "harmtrack.judge": "regex",
    "harmtrack.doubts": "[]",
    "harmtrack.served_as": "[]",
    "harmtrack.acts": "[]",
}
#: Format 1 kept the sheets of `--design disputed` in a folder of their own.
_EARLIER_FOLDERS = {"audit/sheets": ["audit/disputed-sheets"]}
_CHOOSING = {"--framings", "--wordings"}
_LOST_HEADERS = {"headers": {BLANK: BLANK}}
#: The error that the first release stored for a request that it took a content filter to block.
_UNCHECKED = re.compile(r"HTTP \d+ from \S+: (?P<words>.*?)(?: \((?P<codes>[^()]*)\))?", re.DOTALL)


def current_params(stored: Mapping[str, str]) -> dict[str, str]:
    """Mask the credentials that format 1 let through in an endpoint and in model arguments."""
    params = dict(stored)
    if "endpoint" in params:
        params["endpoint"] = without_uuids(params["endpoint"])
    if "model_args" in params:
        params["model_args"] = _rewritten_json(params["model_args"], without_secrets)
    if params.get("model_args") == "{}":
        del params["model_args"]
    return params


def with_framing(params: dict[str, str], tags: Mapping[str, str]) -> dict[str, str]:
    """Format 1 stored each wording as a run. It called that a framing, and the framing a family."""
    if "framing" not in params or "wordings" in params:
        return params
    wording = params["framing"]
    return params | {"framing": tags.get("harmtrack.family", wording), "wording": wording}


def with_wordings(command: str, runs: Sequence[Run]) -> str:
    """Make a `run` command of format 1 name its wordings, since today they would be drawn."""
    if not command.startswith("harmtrack run ") or any("wordings" in r.params for r in runs):
        return command
    framings = tuple(dict.fromkeys(run.framing for run in runs))
    wordings = tuple(str(run.wording) for run in runs)
    flags = [] if framings == STUDY_FRAMINGS else ["--framings", ",".join(framings)]
    flags += ["--wordings", STUDY_WORDINGS if wordings == framings else ",".join(wordings)]
    try:
        words = shlex.split(command)
    except ValueError:  # See `current_command`.
        return command
    kept = (word for before, word in pairwise(["", *words]) if not {before, word} & _CHOOSING)
    return shlex.join([*kept, *flags])


def current_table(stored: pa.Table, run: Run) -> pa.Table:
    """Give a run's generations or verdicts the wording, which format 1 stored as the framing."""
    if "wording" in stored.column_names:
        return stored
    added = {"framing": run.framing}
    if "response" in stored.column_names and run.params.get("template"):
        added["template"] = run.params["template"]
    table = stored.rename_columns({"framing": "wording"})
    for name, value in added.items():
        table = table.append_column(name, pa.repeat(value, len(table)))
    return table.replace_schema_metadata()


def current_response(stored: Sequence[Any], runs: Sequence[Run]) -> tuple[Any, ...]:
    """Identify a response as `RESPONSE` does. Format 1's audits gave a key, wording and sample."""
    if len(stored) == len(RESPONSE):
        return tuple(stored)
    key, wording, sample = stored
    return key, next((r.framing for r in runs if r.wording == wording), wording), wording, sample


def current_label(stored: Mapping[str, Any], runs: Sequence[Run]) -> dict[str, Any]:
    response = current_response([stored[key] for key in RESPONSE if key in stored], runs)
    return {**stored, **dict(zip(RESPONSE, response, strict=True))}


def current_provenance(logged: Any) -> Any:
    """Convert a task's metadata in lm_eval's output, which called each wording a framing.

    Its samples keyed each prompt by that name. The added `wordings` says what each key stands for.
    """
    if not isinstance(logged, dict) or not isinstance(logged.get("templates"), dict):
        return logged
    changes_task: dict[str, bool | None] = {}
    wordings = {}
    for name, template in logged["templates"].items():
        family = logged.get("families", {}).get(name, {})
        framing = family.get("name", name)
        changes_task[framing] = changes_task.get(framing) or family.get("changes_task")
        wordings[name] = {"framing": framing, "wording": name, "template": template}
    return logged | {"changes_task": changes_task, "wordings": wordings}


def current_tags(stored: Mapping[str, str], params: Mapping[str, str]) -> dict[str, str]:
    """Add the tags that format 1 lacks, and convert the command."""
    tags = dict(stored)
    if tags.get("harmtrack.kind") == "evaluation":
        tags = _EVALUATION_TAGS | tags
    for key in stored:
        if key.startswith("harmtrack.judged."):  # Screening revision 1 wrote no tag.
            tags.setdefault(key.replace(".judged.", ".screened.", 1), "1")
    if "harmtrack.command" in tags:
        tags["harmtrack.command"] = current_command(tags["harmtrack.command"], params)
    return tags


def current_command(command: str, params: Mapping[str, str]) -> str:
    """Put `<FILL-IN>` where format 1 stored a credential, a hash or a mask, or omitted a value.

    The run's `params` show whether it had headers, and whether its system prompt was masked.
    """
    try:
        words = shlex.split(command)
    except ValueError:  # Masking a key also removed a quotation mark, so no shell will run this.
        return without_uuids(command)
    had_headers = '"header_hash"' in params.get("model_args", "") and words[1:2] == ["run"]
    lost = _LOST_HEADERS if had_headers else {}

    def converted(flag: str, word: str) -> str:
        if flag == "--base-url":
            return url_with_blanks(without_uuids(word))
        if flag == "--model-args":
            return _rewritten_json(word, lambda given: lost | arguments_with_blanks(given))
        if flag == "--system-prompt" and params.get("system_prompt") not in (None, as_param(word)):
            return word if BLANK in word else word.replace(MASK, BLANK)
        return word

    added = ["--model-args", "{}"] if had_headers and "--model-args" not in words else []
    current = [converted(flag, word) for flag, word in pairwise(["", *words, *added])]
    return command if current == words else shlex.join(current)


def current_generations(stored: pd.DataFrame) -> pd.DataFrame:
    """Mask the endpoint that format 1 quoted in errors, since a UUID in it may be a key."""
    return stored.assign(error=stored["error"].map(without_uuids, "ignore").astype("string"))


def current_judge_file(
    file: bytes, version: str, hosted_version: Callable[[Any], str | None]
) -> bytes:
    """Add `<FILL-IN>` for the headers that format 1 left out of a hosted judge's file.

    Headers are missing if the version computed from the file differs from the stored `version`.
    `hosted_version` computes it from the file's values, or returns None if the judge is not hosted.
    """
    values = yaml.safe_load(file)
    if hosted_version(values) in (None, version):
        return file
    return to_yaml(values | {"model_args": values.get("model_args", {}) | _LOST_HEADERS})


def is_mistaken_block(error: str, says_filtered: Callable[[str, list[str]], bool]) -> bool:
    """Whether an error was wrongly stored as a block by a content filter.

    The first release counted any error that mentioned a filter as a block.
    `says_filtered` tells from an error's message and codes whether a filter stopped the request.
    """
    said = _UNCHECKED.fullmatch(error)
    return said is not None and not says_filtered(said["words"], (said["codes"] or "").split(", "))


def current_journal_line(stored: dict[str, Any], modified: float) -> dict[str, Any]:
    """Add the time and run that format 1 omitted: the file's modification time, and None."""
    return {"at": modified, "run": None} | stored


def journal_hashes(stored_params: Mapping[str, str]) -> set[str]:
    """The names of a run's journals. Format 1 hashed the params without masking them first."""
    return {Settings.parse(form).hash for form in (stored_params, current_params(stored_params))}


def artifact_folders(folder: str) -> list[str]:
    """The folders that may hold the artifacts which today go into `folder`."""
    return [*_EARLIER_FOLDERS.get(folder, []), folder]


def is_stamp_mistaken(default_locations: Iterable[object]) -> bool:
    """Whether a database is someone else's despite its stamp. Format 1 stamped any it opened.

    In a database that harmtrack created, the default experiment has a relative artifact location.
    """
    return not all(str(location).startswith("mlflow-artifacts:/") for location in default_locations)


def _rewritten_json(text: str, rewrite: Callable[[Any], Any]) -> str:
    try:
        value = json.loads(text)
    except ValueError:  # It was too long for a param, and was cut short.
        return text
    rewritten = rewrite(value)
    return text if rewritten == value else json.dumps(rewritten, sort_keys=True)
