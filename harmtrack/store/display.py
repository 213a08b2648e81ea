"""What is stored for people in MLflow's UI: metrics, tags, descriptions. No statistic reads it."""

import json
import math
import re
from collections.abc import Mapping, Sequence

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.redaction import is_credential, redact
from harmtrack.store.catalog import KIND, RESERVED, STEP, Catalog
from harmtrack.store.links import RESULTS_TAG
from harmtrack.store.migrations import RETIRED_METRIC
from harmtrack.store.records import Experiment
from harmtrack.store.store import Store
from harmtrack.store.tracking import LONGEST_TAG

#: Metrics by the parts of their names, as in `("refusal_rate", "direct")`. None means no value.
Figures = Mapping[tuple[str, ...], float | None]

FINDING = "harmtrack.finding"
_DESCRIPTION = "mlflow.note.content"
#: We end a description with this mark and its hash, both hidden by Markdown. If the hash no
#: longer matches, a person has edited the description, and it is left alone.
_SIGNATURE = "\n[harmtrack]: #"
_TAG_KEY = re.compile(r"(?=.{1,250}$)\w[\w.: -]*(?:/\w[\w.: -]*)*")


class Display:
    """Writes metrics, tags and descriptions, but only those that differ from what is stored."""

    def __init__(self, store: Store, catalog: Catalog) -> None:
        self._tracking, self._catalog = store.tracking, catalog

    def show(
        self, run_id: str, figures: Figures, tags: Mapping[str, str], description: str
    ) -> None:
        known = self._catalog.tags[run_id]
        metrics = outdated(figures, self._catalog.metrics[run_id])
        tags = {**tags, **_description_tags(known, description)}
        changed = {key: value for key, value in tags.items() if known.get(key) != value}
        if metrics or changed:
            self._tracking.log(run_id, metrics, changed, int(known.get(STEP, 0)))
            known |= changed

    def describe(self, experiment: Experiment, description: str, metrics: Sequence[str]) -> None:
        """Describe an experiment, and save a view of its evaluations with these `metrics`."""
        view = {RESULTS_TAG: _results_view(metrics)}
        for key, value in (view | _description_tags(experiment.tags, description)).items():
            if experiment.tags.get(key) != value:
                self._tracking.tag_experiment(experiment.id, key, value)


def checked_tags(tags: Mapping[str, object]) -> dict[str, str]:
    """Check a user's tags and return them as text. MLflow would check only after generation."""
    for key, value in tags.items():
        if not isinstance(key, str) or not _TAG_KEY.fullmatch(key) or key.startswith(RESERVED):
            raise HarmtrackError(
                f"A tag cannot be named {str(key)[:80]!r}. Use up to 250 letters, digits, spaces "
                f"and _-.:/, and do not begin with {' or '.join(RESERVED)}"
            )
        if is_credential(key) or redact(str(value)) != str(value):
            raise HarmtrackError(
                f"The tag {key!r} looks like a credential, which is never stored. If it is none, "
                "give it another name or value."
            )
        if len(str(value)) > LONGEST_TAG:
            raise HarmtrackError(f"The tag {key!r} has over {LONGEST_TAG:,} characters.")
    return {key: str(value) for key, value in tags.items()}


def _results_view(metrics: Sequence[str]) -> str:
    """The state of MLflow's table of runs. Its page for comparing runs shows too few metrics."""
    columns = [f"metrics.`{name}`" for name in metrics]
    widths = {column: 30 + 7 * len(name) for column, name in zip(columns, metrics, strict=True)}
    view = {"searchFilter": f"tags.`{KIND}` = 'evaluation'", "selectedColumns": columns}
    return json.dumps(view | {"columnOrder": columns, "columnWidths": widths})


def _description_tags(known: Mapping[str, str], description: str) -> dict[str, str]:
    body, _, mark = (present := known.get(_DESCRIPTION, "")).rpartition(_SIGNATURE)
    if present and mark != digest(body):
        return {}
    room = LONGEST_TAG - len(_SIGNATURE + digest(""))
    if len(description) > room:
        description = description[: room - 1].rpartition("\n")[0] + "\n"
    return {_DESCRIPTION: description + _SIGNATURE + digest(description)}


def outdated(figures: Figures, logged: Mapping[str, float]) -> dict[str, float]:
    """The metrics to log anew. MLflow cannot delete one, so a figure that is gone becomes NaN."""
    named = {".".join(map(_accepted, parts)): value for parts, value in figures.items()}
    named = dict.fromkeys(filter(RETIRED_METRIC.fullmatch, logged)) | named
    shown = {name: value for name, value in logged.items() if not math.isnan(value)}
    return {
        name: math.nan if value is None else float(value)
        for name, value in named.items()
        if value != shown.get(name)
    }


def _accepted(part: str) -> str:
    """A part of a metric's name, in the characters that MLflow accepts."""
    return re.sub(r"[^\w-]", "_", part)[:100]
