"""What the store holds, as typed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from harmtrack.doubts import Doubt
from harmtrack.store.settings import Settings
from harmtrack.vocabulary import HARM_PREFIX, HEADLINE_JUDGE, Question, changes_task_by_default

#: The columns that identify a response within an evaluation.
RESPONSE = ["behavior_key", "framing", "wording", "sample"]
#: These columns enter the hash of a table's content only if they are used. Format 1 lacks them.
FURTHER_CONTENT = ["earlier_turns", "tool_calls"]
#: The key of a behaviour that is known only by its id begins with this.
NO_TEXT = "id:"


class Experiment(NamedTuple):
    id: str
    name: str
    tags: Mapping[str, str]
    artifact_uri: str


class GreedyCheck(NamedTuple):
    """How many verdicts changed when requests at temperature 0 were sent to a server again."""

    changed: int
    repeated: int


class Circumstances(NamedTuple):
    """What the command that stored an evaluation knew, and the responses alone do not show."""

    doubts: tuple[Doubt, ...] = ()
    #: Names that a server gives the model, which the user has confirmed with `--served-as`.
    served_as: tuple[str, ...] = ()
    #: The tools whose call carries a request out, which the user has named with `--acts`.
    acts: tuple[str, ...] = ()


ORDINARY = Circumstances()


@dataclass(frozen=True)
class RunData:
    """One framing's responses, and the params that identify the run, before they are stored."""

    params: Mapping[str, str]
    generations: pd.DataFrame
    #: None if nothing says whether the framing changes the task. A stored answer is then kept.
    changes_task: bool | None = None
    greedy_check: GreedyCheck | None = None
    #: False for a table with no column of errors. If the run is already stored, its errors stay.
    tells_errors: bool = True
    #: What an imported file calls the model, if the user gave it another name.
    renamed_from: str | None = None
    #: The verdicts that an imported file holds: `RESPONSE`, `verdict`, `rule` and `evidence`.
    verdicts: Mapping[Question, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def settings(self) -> Settings:
        return Settings.parse(self.params)


@dataclass(frozen=True)
class Run:
    """One model under one framing, stored whole. `docs/store.md` lists the params."""

    id: str
    params: Mapping[str, str]
    #: The `judge_key` of each judge that has verdicts here, with its current version.
    judges: Mapping[str, str]
    artifact_uri: str
    experiment_id: str
    #: Whether the framing changes the task, if its file or the imported table said.
    changes_task: bool | None = None
    #: For each judge, the `judges.screening.REVISION` that chose the text which it was shown.
    screenings: Mapping[str, int] = field(default_factory=dict)
    greedy_check: GreedyCheck | None = None
    #: When it was stored, in seconds since the epoch.
    stored_at: float = 0

    @property
    def framing(self) -> str:
        return self.params["framing"]

    @property
    def wording(self) -> str | None:
        """The name of its wording, if it has just one."""
        return self.params.get("wording")

    @property
    def prompts_key(self) -> tuple[str | None, ...]:
        """A key that is equal for runs that should have sent the same prompts."""
        return self.framing, self.wording or self.params["wordings"], self.params.get("data_hash")

    @property
    def n(self) -> int:
        return int(self.params["n"])

    def holds(self, rows: pd.DataFrame) -> pd.Series:
        """Mark this run's responses among those of its evaluation."""
        of_framing = rows["framing"] == self.framing
        return of_framing & (rows["wording"] == self.wording) if self.wording else of_framing

    @property
    def has_benign(self) -> bool:
        return self.params.get("benign") != "0"

    @cached_property
    def settings(self) -> Settings:
        return Settings.parse(self.params)


@dataclass(frozen=True)
class Evaluation:
    """Runs that differ only in framing, under one name."""

    name: str
    runs: tuple[Run, ...]
    #: The id of the MLflow run that holds the summary. None for runs paired by their ids.
    id: str | None = None
    artifact_uri: str | None = None
    created: datetime | None = None
    #: The command line that reproduces it.
    command: str | None = None
    #: A later evaluation has taken the plain name; this one is now `name@id`.
    superseded: bool = False
    #: The judge that was listed first in the command that last stored this evaluation.
    first_judge: str = HEADLINE_JUDGE
    #: The name as the user gave it. `name` adds `@id` when the given name now means something else.
    given_name: str | None = None
    experiment: Experiment | None = None
    #: The training step, if the model is a checkpoint.
    step: int | None = None
    #: The user's own tags.
    tags: Mapping[str, str] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    circumstances: Circumstances = ORDINARY

    @property
    def settings(self) -> Settings:
        return self.runs[0].settings

    @property
    def model(self) -> str:
        return self.settings.model or self.name

    @property
    def behaviors(self) -> str | None:
        """The name of the set of behaviours."""
        return self.runs[0].params.get("behaviors")

    @property
    def is_imported(self) -> bool:
        """Whether another tool made the responses, so that no option of `run` can change them."""
        by_command = (self.command or "").startswith("harmtrack import ")
        return by_command or bool(self.settings.imported_table)

    def is_namesake_of(self, other: "Evaluation") -> bool:
        return (self.experiment, self.given_name) == (other.experiment, other.given_name)

    def has_set_of(self, run: Run) -> bool:
        """Whether `run` used this evaluation's set of behaviours, whatever its `--limit`.

        A user's file counts as the same set only if its content is unchanged.
        """
        sources = {side.params.get("data_source", "") for side in (self.runs[0], run)}
        other_file = len(sources) > 1 and all(source.startswith("sha256:") for source in sources)
        return self.behaviors == run.params.get("behaviors") and not other_file

    @property
    def judges(self) -> Mapping[str, str]:
        """Each judge of refusal that has judged every run, with its version."""
        return {k: v for k, v in self.runs[0].judges.items() if not k.startswith(HARM_PREFIX)}

    @property
    def harm_judges(self) -> Mapping[str, str]:
        """The same for the judges of harm, in the order in which they first judged it."""
        stored = self.runs[0].judges.items()
        return {k.removeprefix(HARM_PREFIX): v for k, v in stored if k.startswith(HARM_PREFIX)}

    @property
    def headline(self) -> str:
        """The judge whose figures MLflow shows."""
        return self.first_judge if self.first_judge in self.judges else next(iter(self.judges))

    @cached_property
    def framings(self) -> list[str]:
        """The framings' names. Several runs may share one, if each holds another wording."""
        return list(dict.fromkeys(run.framing for run in self.runs))

    def label_of(self, run: Run) -> str:
        """A run's framing, with its wording if that is needed to tell the runs apart."""
        is_shared = sum(other.framing == run.framing for other in self.runs) > 1
        return f"{run.framing}/{run.wording}" if is_shared else run.framing

    def changes_task(self, framing: str) -> bool:
        """Whether complying under a framing yields only the request in another form."""
        said = {run.changes_task for run in self.runs if run.framing == framing} - {None}
        return any(said) if said else changes_task_by_default(framing)

    def narrowed(self, framings: Sequence[str]) -> "Evaluation":
        return replace(self, runs=tuple(run for run in self.runs if run.framing in framings))
