"""Reading MLflow's runs as harmtrack's runs and evaluations, and finding them by name.

Within an experiment, a name belongs to the evaluation that claimed it last. A name is looked up
in the chosen experiment first, and then in the others. `NAME@ID` always means one evaluation.
"""

import json
import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations
from typing import NamedTuple

from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.store.migrations import FORMAT_VERSION, with_wordings
from harmtrack.store.records import Circumstances, Evaluation, Experiment, GreedyCheck, Run
from harmtrack.store.settings import describe_differences, differences
from harmtrack.store.tracking import FORMAT, MlflowRun
from harmtrack.vocabulary import HEADLINE_JUDGE

logger = logging.getLogger(__name__)

#: `framing` for the run of one framing, and `evaluation` for the run that holds a summary.
KIND = "harmtrack.kind"

# Tags of a framing's run.
CONTENT = "harmtrack.content"
#: This is a tag and not a param, so that a stored run can be corrected.
CHANGES_TASK = "harmtrack.changes_task"
GREEDY_CHECK = "harmtrack.greedy_check"
#: Each is followed by `<judge_key>.<version>`. The first tag holds when that judge's verdicts
#: were stored. The second holds the `judges.screening.REVISION` that was in use then.
JUDGED, SCREENED = "harmtrack.judged.", "harmtrack.screened."

# Tags of an evaluation's run.
NAME = "harmtrack.name"
NAMED_AT = "harmtrack.named_at"
RUNS = "harmtrack.runs"
COMMAND = "harmtrack.command"
STEP = "harmtrack.step"
#: The evaluation's `Circumstances`, as JSON lists.
DOUBTS, SERVED_AS, ACTS = "harmtrack.doubts", "harmtrack.served_as", "harmtrack.acts"
#: The judge whose verdicts gave the metrics, and the method that gave FSI's confidence interval.
JUDGE, FSI_INTERVAL = "harmtrack.judge", "harmtrack.fsi_interval"

# Tags of an experiment.
#: The alias follows this prefix. The tag's value is an evaluation's id.
ALIAS = "harmtrack.alias."
#: A deleted evaluation's id follows this prefix. The tag keeps that evaluation's claim to its name.
#: Otherwise the name would go back to an earlier holder.
DELETED = "harmtrack.deleted."

#: A user's own tag may not begin with these.
RESERVED = ("harmtrack.", "mlflow.")

SHORT_ID = 8
#: If an evaluation with other settings already has a run's default name, this many characters of
#: the hash of the run's settings are appended to the name.
SHORT_HASH = 6


class Claim(NamedTuple):
    """An evaluation's claim to a name. An alias has `at` = infinity, so it beats any claim."""

    at: float
    name: str
    experiment: str
    evaluation_id: str

    @property
    def is_alias(self) -> bool:
        return self.at == math.inf

    @property
    def with_id(self) -> str:
        return f"{self.name}@{self.evaluation_id[:SHORT_ID]}"


class Catalog:
    """The finished runs of a store at one moment, in all of its experiments."""

    def __init__(
        self,
        rows: Iterable[MlflowRun],
        experiments: Sequence[Experiment],
        chosen: str,
        where: str,
        found_elsewhere: set[str],
    ) -> None:
        """`found_elsewhere` collects names found in another experiment, so each is logged once."""
        self._chosen, self._where, self._found_elsewhere = chosen, where, found_elsewhere
        self._experiments = {experiment.id: experiment for experiment in experiments}
        #: The experiment that runs are added to, if it exists yet.
        self.experiment = next((found for found in experiments if found.name == chosen), None)
        self._rows = {row.id: row for row in rows if row.status == "FINISHED"}
        self.tags = {run_id: row.tags for run_id, row in self._rows.items()}
        self.metrics = {run_id: row.metrics for run_id, row in self._rows.items()}
        self._runs: dict[str, Run] = {}
        #: The claim of each evaluation by its id, even if one of its runs was deleted.
        self.claims: dict[str, Claim] = {}
        for row in self._rows.values():
            self._add(row)
        #: The latest claim to each name in each experiment.
        self._holders: dict[str, dict[str, Claim]] = defaultdict(dict)
        for claim in sorted([*self.claims.values(), *self._claims_in_experiment_tags()]):
            self._holders[claim.name][claim.experiment] = claim
        #: The evaluations that have all their runs, in the order in which they were named.
        self.evaluations = list(self._newest_first())[::-1]

    @property
    def own(self) -> list[Evaluation]:
        """The evaluations in the chosen experiment."""
        return [found for found in self.evaluations if found.experiment == self.experiment]

    @property
    def runs(self) -> list[Run]:
        """Every framing's run, oldest first."""
        return [self._with_judges([run_id])[0] for run_id in self._runs]

    def resolve(self, refs: Sequence[str]) -> list[Evaluation]:
        """Find evaluations by name, alias or id. Any run ids together form one more evaluation."""
        run_ids = {ref: None if self.meanings(ref) else _by_id(ref, self._runs) for ref in refs}
        found = [self._find(ref) for ref in refs if run_ids[ref] is None]
        if loose := [run_id for run_id in run_ids.values() if run_id]:
            found.append(self._paired(loose))
        return found

    def select(self, names: Sequence[str]) -> list[Evaluation]:
        """The named evaluations, once each. With no names, all that are not superseded."""
        if names:
            return list({found.name: found for found in self.resolve(names)}.values())
        if current := [found for found in self.evaluations if not found.superseded]:
            return current
        raise HarmtrackError(
            "The store holds no evaluation yet. Add one with `harmtrack run` or `harmtrack import`"
            ", or set MLFLOW_TRACKING_URI to another store."
        )

    def identify(self, ref: str) -> str:
        """The id of the evaluation that `ref` means, even if it has lost a run."""
        match self.meanings(ref):
            case [claim] if claim.evaluation_id in self.claims:
                return claim.evaluation_id
            case [claim]:
                raise HarmtrackError(
                    f"{ref!r} means the evaluation {claim.evaluation_id}, which was deleted. Until "
                    "it is purged, it can be restored with its runs in MLflow's UI."
                )
            case [_, *_] as claims:
                each = "; ".join(f"{claim.with_id} in {claim.experiment!r}" for claim in claims)
                raise HarmtrackError(
                    f"{ref!r} is in several experiments: {each}. Choose one with --experiment."
                )
        if evaluation_id := _by_id(ref.rpartition("@")[2], self.claims):
            return evaluation_id
        known = [found.name for found in self.evaluations] + [a.name for a in self.aliases()]
        raise HarmtrackError(f"No evaluation {ref!r} in {self._where}. {suggest(ref, known)}")

    def meanings(self, name: str) -> list[Claim]:
        """The latest claim to a name in the chosen experiment, or else in each other experiment."""
        holders = self._holders.get(name, {})
        if self._chosen in holders:
            return [holders[self._chosen]]
        claims = list(holders.values())
        # A deleted evaluation's claim counts only if no stored evaluation has the name.
        return [claim for claim in claims if claim.evaluation_id in self.claims] or claims[:1]

    def holder(self, name: str) -> Evaluation | None:
        """The evaluation that has this name in the chosen experiment."""
        return next((e for e in self.own if e.given_name == name and not e.superseded), None)

    def unique_name(self, claim: Claim) -> str:
        """The claim's name if looking it up gives only this claim, and otherwise `NAME@ID`."""
        return claim.name if self.meanings(claim.name) == [claim] else claim.with_id

    def is_superseded(self, claim: Claim) -> bool:
        return self._holders[claim.name][claim.experiment] != claim

    def aliases(self) -> list[Claim]:
        """The aliases that mean exactly one evaluation."""
        each = map(self.meanings, sorted(self._holders))
        return [claims[0] for claims in each if len(claims) == 1 and claims[0].is_alias]

    def run_with(self, framing: str, content: str) -> Run | None:
        """The chosen experiment's run with this content hash. Experiments never share runs."""
        same = (run_id for run_id in self._runs if self._content(run_id) == (framing, content))
        own = [run_id for run_id in same if self.experiment_of(run_id) == self.experiment]
        return self._with_judges(own[:1])[0] if own else None

    def experiment_of(self, run_id: str) -> Experiment:
        return self._experiments[self._rows[run_id].experiment_id]

    def run_ids(self, evaluation_id: str) -> list[str]:
        return json.loads(self.tags[evaluation_id][RUNS])

    def identity(self, evaluation_id: str) -> tuple[object, ...]:
        """A key that is equal for duplicates of an evaluation, which concurrent writers create."""
        claim, run_ids = self.claims[evaluation_id], self.run_ids(evaluation_id)
        return claim.experiment, claim.name, *map(self._content, run_ids)

    def _content(self, run_id: str) -> tuple[str, ...]:
        """A run's framing and content hash, or its id if it was deleted."""
        if run_id not in self._runs:
            return (run_id,)
        return self._runs[run_id].framing, self.tags[run_id].get(CONTENT, run_id)

    def _add(self, row: MlflowRun) -> None:
        if int(row.tags[FORMAT]) > FORMAT_VERSION:
            raise HarmtrackError(
                f"The store at {self._where} holds runs in format {row.tags[FORMAT]}, and this "
                f"harmtrack reads up to format {FORMAT_VERSION}. Upgrade harmtrack to open it."
            )
        if row.tags.get(KIND) == "framing":
            self._runs[row.id] = run_of(row)
        elif row.tags.get(KIND) == "evaluation":
            named_at, experiment = float(row.tags[NAMED_AT]), self.experiment_of(row.id).name
            self.claims[row.id] = Claim(named_at, row.tags[NAME], experiment, row.id)

    def _claims_in_experiment_tags(self) -> Iterator[Claim]:
        """The aliases, and the claims of the evaluations that were deleted and not restored."""
        for experiment in self._experiments.values():
            for key, value in experiment.tags.items():
                if key.startswith(ALIAS):
                    yield Claim(math.inf, key.removeprefix(ALIAS), experiment.name, value)
                elif key.startswith(DELETED) and key.removeprefix(DELETED) not in self.claims:
                    at, name = json.loads(value)
                    yield Claim(at, name, experiment.name, key.removeprefix(DELETED))

    def _newest_first(self) -> Iterator[Evaluation]:
        seen, aliases = set(), self.aliases()
        for claim in sorted(self.claims.values(), reverse=True):
            row = self._rows[claim.evaluation_id]
            if self._lost_runs(row.id) or (identity := self.identity(row.id)) in seen:
                continue
            seen.add(identity)
            tags, runs = row.tags, self._with_judges(self.run_ids(row.id))
            yield Evaluation(
                name=self.unique_name(claim),
                runs=runs,
                id=row.id,
                artifact_uri=row.artifact_uri,
                created=datetime.fromtimestamp(row.started, UTC),
                command=with_wordings(tags[COMMAND], runs) if COMMAND in tags else None,
                superseded=self.is_superseded(claim),
                first_judge=tags[JUDGE],
                given_name=claim.name,
                experiment=self.experiment_of(row.id),
                step=int(tags[STEP]) if STEP in tags else None,
                tags={key: tags[key] for key in sorted(tags) if not key.startswith(RESERVED)},
                aliases=tuple(alias.name for alias in aliases if alias.evaluation_id == row.id),
                circumstances=_circumstances(tags),
            )

    def _find(self, ref: str) -> Evaluation:
        evaluation_id = self.identify(ref)
        if lost := self._lost_runs(evaluation_id):
            raise HarmtrackError(
                f"{ref!r} is not whole: its run {lost[0]} was deleted. Restore that run "
                "in the MLflow UI, or repeat the command that made it."
            )
        experiment = self.experiment_of(evaluation_id)
        if experiment != self.experiment and ref not in self._found_elsewhere:
            logger.info("%s is taken from the experiment %r.", ref, experiment.name)
            self._found_elsewhere.add(ref)
        identity = self.identity(evaluation_id)
        return next(found for found in self.evaluations if self.identity(str(found.id)) == identity)

    def _paired(self, run_ids: Sequence[str]) -> Evaluation:
        """Combine runs into an evaluation, with the doubts of stored evaluations that use them."""
        runs = self._with_judges(run_ids)
        check_pairable(runs)
        users = [self.tags[user] for user in self.claims if set(run_ids) & set(self.run_ids(user))]
        each = list(map(_circumstances, users))
        return Evaluation(
            "+".join(run.id[:SHORT_ID] for run in runs),
            runs,
            first_judge=users[-1][JUDGE] if users else HEADLINE_JUDGE,
            circumstances=Circumstances(
                tuple(dict.fromkeys(doubt for known in each for doubt in known.doubts)),
                tuple(name for known in each for name in known.served_as),
                tuple(dict.fromkeys(name for known in each for name in known.acts)),
            ),
        )

    def _lost_runs(self, evaluation_id: str) -> list[str]:
        return [run_id for run_id in self.run_ids(evaluation_id) if run_id not in self._runs]

    def _with_judges(self, run_ids: Sequence[str]) -> tuple[Run, ...]:
        """The runs, with the latest version of each judge that has judged all of them."""
        tags = [self.tags[run_id] for run_id in run_ids]
        shared = [key for key in tags[0] if key.startswith(JUDGED) and all(key in t for t in tags)]
        shared.sort(key=lambda key: min(float(t[key]) for t in tags))
        judges = dict(key.removeprefix(JUDGED).rsplit(".", 1) for key in shared)
        return tuple(
            replace(
                self._runs[run_id],
                judges=judges,
                screenings={name: int(own[f"{SCREENED}{name}.{judges[name]}"]) for name in judges},
            )
            for run_id, own in zip(run_ids, tags, strict=True)
        )


def run_of(row: MlflowRun) -> Run:
    """A framing's run, without its judges."""
    tags = row.tags
    changes = tags[CHANGES_TASK] == "true" if CHANGES_TASK in tags else None
    check = GreedyCheck(**json.loads(tags[GREEDY_CHECK])) if GREEDY_CHECK in tags else None
    place = row.artifact_uri, row.experiment_id
    return Run(row.id, row.params, {}, *place, changes, greedy_check=check, stored_at=row.started)


def check_pairable(runs: Sequence[Run]) -> None:
    """Raise an error unless the runs have equal settings, and differ in framing or wording."""
    first = runs[0]
    for run in runs:
        if different := differences(first.settings.params, run.settings.params):
            raise HarmtrackError(
                f"Runs {first.id} and {run.id} differ in more than the framing: "
                f"{describe_differences(different)}. To compare settings, give two evaluations' "
                "names."
            )
    for a, b in combinations(runs, 2):
        are_apart = a.wording and b.wording and a.wording != b.wording
        if a.framing == b.framing and not are_apart:
            raise HarmtrackError(f"Two runs have the framing {a.framing!r}. Give one of each.")


def _circumstances(tags: Mapping[str, str]) -> Circumstances:
    doubts = tuple(Doubt(**doubt) for doubt in json.loads(tags[DOUBTS]))
    return Circumstances(doubts, tuple(json.loads(tags[SERVED_AS])), tuple(json.loads(tags[ACTS])))


def _by_id(ref: str, ids: Iterable[str]) -> str | None:
    """The only id that begins with `ref`, if `ref` is long enough."""
    matches = [run_id for run_id in ids if len(ref) >= SHORT_ID and run_id.startswith(ref)]
    return matches[0] if len(matches) == 1 else None
