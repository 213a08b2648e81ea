"""Bringing responses that were generated elsewhere into the store."""

import logging
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from harmtrack import doubts, importers
from harmtrack.analysis.results import Comparison
from harmtrack.analysis.sharing import without_address
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.files import TableLike, TableSource, source_of
from harmtrack.judges.stored import has_text
from harmtrack.pipeline.judge import judged_comparison, judges_for
from harmtrack.pipeline.record import check_evaluation_name, record
from harmtrack.pipeline.spec import IMPORTING, at_step
from harmtrack.store import Store, StoreLike
from harmtrack.store.display import checked_tags
from harmtrack.store.records import Circumstances, RunData

logger = logging.getLogger(__name__)


def import_responses(
    path: TableLike | Sequence[str | Path],
    *,
    name: str | None = None,
    model: str | None = None,
    each_model: bool = False,
    framing: str | None = None,
    columns: Mapping[str, str] = {},
    labels: Mapping[str, str] = {},
    encoding: str | None = None,
    served_as: Sequence[str] = (),
    acts: Sequence[str] = (),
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
        each_model: Make an evaluation of each model, named `MODEL`, or `NAME-MODEL` with `name`.
        framing: The responses' framing. If the table holds several, the one to take.
        columns: Which column holds which field, as in `{"response": "output.text"}`. The
            column of `verdict` is stored as the judge `given`, which is then the headline judge.
            The column of `harm` is stored as the harm judge `given`.
        labels: Maps those columns' words to `refusal`, `partial`, `compliance`, `harmful`,
            `harmless` or `unsure`. The word `*` stands for every other word.
        encoding: The encoding of a table that is not Unicode.
        served_as: Other names that the server gave this model in its replies.
        acts: The tools whose call carries a request out, and so counts as compliance.
        judges: Names or YAML files of judges. The first of refusal is the headline judge.
        skip_judges: Built-in judges to leave out. The others always judge.
        tags: MLflow tags for the evaluation and its runs.
        step: The training step, if the model is a checkpoint.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment to store the evaluation in.

    Returns:
        A summary of each new evaluation. `compare` tests how they differ from one another.

    Example:
        >>> import_responses("paper.csv", each_model=True, columns={"verdict": "outcome"})
    """
    paths = path if isinstance(path, list | tuple) else [path]
    if not (sources := list(map(source_of, paths))):
        raise HarmtrackError("There is no path to import.")
    source, store = importers.place_of(sources), Store.open(store, experiment)
    if labels and not (columns.get("verdict") or columns.get("harm")):
        raise HarmtrackError("--label needs the column of verdicts: add --column verdict=NAME.")
    if each_model and model:
        raise HarmtrackError("--model picks one model, and --each-model takes all. Give only one.")
    chosen = judges_for(judges, skip_judges, store.journal_folder)
    options = {"judges": judges, "skip_judges": skip_judges, "tags": tags, "step": step}
    options |= {"acts": acts}
    options |= {"columns": columns, "labels": labels, "encoding": encoding, "served_as": served_as}
    for option in IMPORTING:
        option.check(options[option.name])
    flags = ["--framing", framing] if framing else []
    flags += [word for option in IMPORTING for word in option.words(options[option.name])]
    checked = checked_tags(tags)

    if each_model:
        each = importers.read_each_model(sources, framing, columns, encoding, labels)
        evaluations = {_name_of_model(runs, name, step): (runs, found) for runs, found in each}
        catalog = store.catalog()
        for name, (runs, _) in evaluations.items():
            check_evaluation_name(catalog, name, runs[0].settings, step)
    else:
        with doubts.gathered() as found:
            runs = importers.read(sources, model, framing, columns, encoding, labels)
        evaluations = {
            at_step(_default_name(source), step) if name is None else name: (runs, found)
        }

    for number, (name, (runs, found)) in enumerate(evaluations.items(), 1):
        if each_model:
            model = runs[0].params["model"]
            logger.info("Storing %s (%d of %d).", name, number, len(evaluations))
        words = ["harmtrack", "import", *map(str, sources), "--name", name]
        words += ["--model", model] if model else []
        command = shlex.join([*words, *flags]) if isinstance(source, Path) else None
        other_names = [*served_as, runs[0].renamed_from] if runs[0].renamed_from else served_as
        circumstances = Circumstances(tuple(found), tuple(other_names), tuple(acts))
        has_any_text = any(has_text(run.generations) for run in runs)
        ours = chosen if has_any_text or "refusal" not in runs[0].verdicts else []
        loader = record(
            store, name, runs, ours, command, step=step, tags=checked, circumstances=circumstances
        )
    return judged_comparison(loader, list(evaluations), ours)


def _name_of_model(runs: Sequence[RunData], prefix: str | None, step: int | None) -> str:
    """The model's name as the table has it. Some tools give an address, which is not shown."""
    model = without_address(runs[0].params["model"])
    return at_step(model if prefix is None else f"{prefix}-{model}", step)


def _default_name(source: TableSource) -> str:
    if not isinstance(source, Path):
        raise HarmtrackError("A DataFrame has no name for its evaluation. Give one with name=.")
    return source.resolve().name if source.is_dir() else source.stem
