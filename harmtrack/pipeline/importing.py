"""Bringing responses that were generated elsewhere into the store."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from harmtrack import doubts, importers
from harmtrack.analysis.results import Comparison
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.files import TableLike, TableSource, source_of
from harmtrack.pipeline.judge import judged_comparison, judges_for
from harmtrack.pipeline.record import record
from harmtrack.pipeline.spec import IMPORTING, at_step
from harmtrack.store import Store, StoreLike
from harmtrack.store.display import checked_tags
from harmtrack.store.records import Circumstances


def import_responses(
    path: TableLike | Sequence[str | Path],
    *,
    name: str | None = None,
    model: str | None = None,
    framing: str | None = None,
    columns: Mapping[str, str] = {},
    encoding: str | None = None,
    served_as: Sequence[str] = (),
    judges: Sequence[str | Path] = (),
    skip_judges: Sequence[str] = (),
    tags: Mapping[str, object] = {},
    step: int | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> Comparison:
    """Store, judge and compare responses that were generated elsewhere.

    All the input is checked before anything is stored, and importing it again adds nothing.

    Args:
        path: A table, another tool's log, a folder or a list of such files, or a DataFrame.
        name: The evaluation's name. By default, the file's name. A DataFrame needs one.
        model: The model that answered. If the table holds several, the one to take.
        framing: The responses' framing. If the table holds several, the one to take.
        columns: Which column holds which field, as in `{"response": "output.text"}`.
        encoding: The encoding of a table that is not Unicode.
        served_as: Other names that the server gave this model in its replies.
        judges: Names or YAML files of judges. The first is the headline judge.
        skip_judges: Built-in judges to leave out. The others always judge.
        tags: MLflow tags for the evaluation and its runs.
        step: The training step, if the model is a checkpoint.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment to store the evaluation in.

    Returns:
        The comparison of the new evaluation's framings.
    """
    paths = path if isinstance(path, list | tuple) else [path]
    if not (sources := list(map(source_of, paths))):
        raise HarmtrackError("There is no path to import.")
    source, store = importers.place_of(sources), Store.open(store, experiment)
    chosen = judges_for(judges, skip_judges, store.journal_folder)
    options = {"judges": judges, "skip_judges": skip_judges, "tags": tags, "step": step}
    options |= {"columns": columns, "encoding": encoding, "served_as": served_as}
    for option in IMPORTING:
        option.check(options[option.name])
    checked = checked_tags(tags)
    with doubts.gathered() as found:
        runs = importers.read(sources, model, framing, columns, encoding)
    name = at_step(_default_name(source), step) if name is None else name
    words = ["harmtrack", "import", *map(str, sources), "--name", name]
    words += ["--model", model] if model else []
    words += ["--framing", framing] if framing else []
    words += [word for option in IMPORTING for word in option.words(options[option.name])]
    command = shlex.join(words) if isinstance(source, Path) else None
    other_names = [*served_as, runs[0].renamed_from] if runs[0].renamed_from else served_as
    circumstances = Circumstances(tuple(found), tuple(other_names))
    loader = record(
        store, name, runs, chosen, command, step=step, tags=checked, circumstances=circumstances
    )
    return judged_comparison(loader, name, chosen)


def _default_name(source: TableSource) -> str:
    if not isinstance(source, Path):
        raise HarmtrackError("A DataFrame has no name for its evaluation. Give one with name=.")
    return source.resolve().name if source.is_dir() else source.stem
