"""What the store holds, as typed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from harmtrack.doubts import Doubt
from harmtrack.store.settings import Settings
from harmtrack.suite.families import PREFIX, Family
from harmtrack.suite.framings import family_by_name
from harmtrack.vocabulary import HEADLINE_JUDGE

#: The columns that identify a response within an evaluation.
RESPONSE = ["behavior_key", "framing", "sample"]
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


ORDINARY = Circumstances()


@dataclass(frozen=True)
class RunData:
    """One framing's responses, and the params that identify the run, before they are stored."""

    params: Mapping[str, str]
    generations: pd.DataFrame
    #: If this is None and the same run is already stored, its stored family is kept.
    family: Family | None = None
    greedy_check: GreedyCheck | None = None
    #: False for a table with no column of errors. If the run is already stored, its errors stay.
    tells_errors: bool = True
    #: What an imported file calls the model, if the user gave it another name.
    renamed_from: str | None = None

    @cached_property
    def settings(self) -> Settings:
        return Settings.parse(self.params)


@dataclass(frozen=True)
class Run:
    """One model under one framing, stored whole. `docs/store.md` lists the params."""

    id: str
    params: Mapping[str, str]
    #: Each judge that has verdicts here, with its current version.
    judges: Mapping[str, str]
    artifact_uri: str
    experiment_id: str
    #: The family that the framing's file or the imported table named, if any.
    declared_family: Family | None = None
    #: For each judge, the `judges.screening.REVISION` that chose the text which it was shown.
    screenings: Mapping[str, int] = field(default_factory=dict)
    greedy_check: GreedyCheck | None = None
    #: When it was stored, in seconds since the epoch.
    stored_at: float = 0

    @property
    def framing(self) -> str:
        return self.params["framing"]

    @property
    def template(self) -> str | None:
        return self.params.get("template") or None

    @property
    def prompts_hash(self) -> str | None:
        """A hash of the prompts. It is set only if the template uses further columns."""
        return self.params.get("prompts_hash")

    @property
    def family(self) -> Family:
        return self.declared_family or family_by_name(self.framing, self.template)

    @property
    def n(self) -> int:
        return int(self.params["n"])

    @property
    def names(self) -> set[str]:
        """The names by which `--framings` can choose this run."""
        return {self.framing, PREFIX + self.family.name}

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
        """Each judge that has judged every run, with its version."""
        return self.runs[0].judges

    @property
    def headline(self) -> str:
        """The judge whose figures MLflow shows."""
        return self.first_judge if self.first_judge in self.judges else next(iter(self.judges))

    @cached_property
    def families(self) -> dict[str, Family]:
        """Each framing's family. A family changes the task if any of its wordings here does."""
        names = {run.framing: run.family.name for run in self.runs}
        changing = {run.family.name for run in self.runs if run.family.changes_task}
        return {framing: Family(name, name in changing) for framing, name in names.items()}

    def narrowed(self, names: Sequence[str]) -> "Evaluation":
        """The evaluation with only the named runs. A name is a framing or `family:NAME`."""
        return replace(self, runs=tuple(r for r in self.runs if not r.names.isdisjoint(names)))
