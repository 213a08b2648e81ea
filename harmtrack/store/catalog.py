"""Reading MLflow's runs as harmtrack's runs and evaluations, and finding them by name."""

import json
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.store.names import SHORT_ID, Claim, Names, claims_of
from harmtrack.store.records import Circumstances, Evaluation, Experiment, GreedyCheck, Run
from harmtrack.store.settings import describe, differences, masked, masked_command
from harmtrack.store.tracking import FORMAT
from harmtrack.suite.families import Family
from harmtrack.vocabulary import HEADLINE_JUDGE

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2

KIND = "harmtrack.kind"
CONTENT = "harmtrack.content"
NAME = "harmtrack.name"
NAMED_AT = "harmtrack.named_at"
RUNS = "harmtrack.runs"
COMMAND = "harmtrack.command"
STEP = "harmtrack.step"
#: An evaluation's `Circumstances`, as two JSON lists.
DOUBTS = "harmtrack.doubts"
SERVED_AS = "harmtrack.served_as"
#: The judge whose figures the metrics are, and the method of their interval of FSI.
JUDGE = "harmtrack.judge"
FSI_INTERVAL = "harmtrack.fsi_interval"
#: Tags and not params, so that a stored run can be given a family later.
FAMILY = "harmtrack.family"
CHANGES_TASK = "harmtrack.changes_task"
#: Followed by `<judge>.<version>`; the value is when those verdicts were last asked for.
JUDGED = "harmtrack.judged."
#: Likewise; the value is the revision of the screening.
SCREENED = "harmtrack.screened."
GREEDY_CHECK = "harmtrack.greedy_check"

#: No tag of the user's begins with these.
RESERVED = ("harmtrack.", "mlflow.")


class Catalog:
    """The finished runs of a store at one moment, in all of its experiments."""

    def __init__(
        self,
        rows: Iterable[Any],
        experiments: Sequence[Experiment],
        chosen: str,
        where: str,
        found_elsewhere: set[str],
    ) -> None:
        """`found_elsewhere` gathers the names that the user was told are of another experiment."""
        self._where = where
        self._found_elsewhere = found_elsewhere
        self._experiments = {one.id: one for one in experiments}
        #: The one that runs are added to, if it exists yet.
        self.experiment = next((one for one in experiments if one.name == chosen), None)
        self._runs: dict[str, Run] = {}
        #: All three by run id.
        self.tags: dict[str, dict[str, str]] = {}
        self.metrics: dict[str, dict[str, float]] = {}
        self._rows: dict[str, Any] = {}
        #: By the id of each evaluation, whole or not.
        self.claims: dict[str, Claim] = {}
        for row in (row for row in rows if row.info.status == "FINISHED"):
            self._add(row)
        others = (claim for one in experiments for claim in claims_of(one, self.claims))
        self.names = Names([*self.claims.values(), *others], self.claims, chosen)
        self.evaluations = list(self._assembled())[::-1]

    @property
    def own(self) -> list[Evaluation]:
        """Those in the chosen experiment."""
        return [one for one in self.evaluations if one.experiment == self.experiment]

    @property
    def runs(self) -> list[Run]:
        return [self._with_judges([run_id])[0] for run_id in self._runs]

    def holder(self, name: str) -> Evaluation | None:
        """The evaluation that has this name in the chosen experiment."""
        return next((e for e in self.own if e.given_name == name and not e.superseded), None)

    def run_with(self, content: str) -> Run | None:
        """In the chosen experiment, which thus depends on no other."""
        same = (run_id for run_id in self._runs if self.tags[run_id].get(CONTENT) == content)
        own = [run_id for run_id in same if self.experiment_of(run_id) == self.experiment]
        return self._with_judges(own[:1])[0] if own else None

    def experiment_of(self, run_id: str) -> Experiment:
        return self._experiments[self._rows[run_id].info.experiment_id]

    def artifact_uri(self, run_id: str) -> str:
        return self._rows[run_id].info.artifact_uri

    def run_ids(self, evaluation_id: str) -> list[str]:
        return json.loads(self.tags[evaluation_id][RUNS])

    def identity(self, evaluation_id: str) -> tuple[object, ...]:
        """Two writers on a server can store the same evaluation at the same moment."""
        claim, run_ids = self.claims[evaluation_id], self.run_ids(evaluation_id)
        contents = (self.tags.get(run_id, {}).get(CONTENT, run_id) for run_id in run_ids)
        return claim.experiment, claim.name, *contents

    def resolve(self, refs: Sequence[str]) -> list[Evaluation]:
        """Evaluations by name, alias or id. The framing runs among `refs` make one more."""
        named = self.names.meanings
        run_ids = {ref: None if named(ref) else _by_id(ref, self._runs) for ref in refs}
        found = [self._find(ref) for ref in refs if run_ids[ref] is None]
        if loose := [run_id for run_id in run_ids.values() if run_id]:
            found.append(self._paired(loose))
        return found

    def select(self, names: Sequence[str]) -> list[Evaluation]:
        """Those named, once each; with no names, all that are not superseded, oldest first."""
        if names:
            return list({one.name: one for one in self.resolve(names)}.values())
        if current := [one for one in self.evaluations if not one.superseded]:
            return current
        raise HarmtrackError(
            "The store holds no evaluation yet. Add one with `harmtrack run` or `harmtrack import`"
            ", or set MLFLOW_TRACKING_URI to another store."
        )

    def identify(self, ref: str) -> str:
        """The id of the evaluation that `ref` means, even if it has lost a run."""
        match self.names.meanings(ref):
            case [claim] if claim.evaluation_id in self.claims:
                return claim.evaluation_id
            case [claim]:
                raise HarmtrackError(
                    f"{ref!r} means the evaluation {claim.evaluation_id}, which was deleted. Until "
                    "it is purged, it can be restored with its runs in MLflow's UI."
                )
            case [_, *_] as claims:
                each = "; ".join(f"{one.with_id} in {one.experiment!r}" for one in claims)
                raise HarmtrackError(
                    f"{ref!r} is in several experiments: {each}. Choose one with --experiment."
                )
        if evaluation_id := _by_id(ref.rpartition("@")[2], self.claims):
            return evaluation_id
        known = [one.name for one in self.evaluations] + [one.name for one in self.names.aliases()]
        raise HarmtrackError(f"No evaluation {ref!r} in {self._where}. {suggest(ref, known)}")

    def _paired(self, run_ids: Sequence[str]) -> Evaluation:
        """Runs that are named by their ids keep what their evaluations say of them."""
        runs = self._with_judges(run_ids)
        check_pairable(runs)
        owners = [self.tags[own] for own in self.claims if set(run_ids) & set(self.run_ids(own))]
        each = list(map(_circumstances, owners))
        return Evaluation(
            "+".join(run.id[:SHORT_ID] for run in runs),
            runs,
            first_judge=(owners[-1] if owners else {}).get(JUDGE, HEADLINE_JUDGE),
            circumstances=Circumstances(
                tuple(dict.fromkeys(doubt for known in each for doubt in known.doubts)),
                tuple(name for known in each for name in known.served_as),
            ),
        )

    def _find(self, ref: str) -> Evaluation:
        evaluation_id = self.identify(ref)
        if lost := self._lost(evaluation_id):
            raise HarmtrackError(
                f"{ref!r} is not whole: its run {lost[0]} was deleted. Restore that run "
                "in the MLflow UI, or repeat the command that made it."
            )
        experiment = self.experiment_of(evaluation_id)
        if experiment != self.experiment and ref not in self._found_elsewhere:
            logger.info("%s is taken from the experiment %r.", ref, experiment.name)
            self._found_elsewhere.add(ref)
        identity = self.identity(evaluation_id)
        return next(one for one in self.evaluations if self.identity(str(one.id)) == identity)

    def _add(self, row: Any) -> None:
        run_id, tags = row.info.run_id, row.data.tags
        if int(tags[FORMAT]) > FORMAT_VERSION:
            raise HarmtrackError(
                f"The store at {self._where} holds runs in format {tags[FORMAT]}, and this "
                f"harmtrack reads up to format {FORMAT_VERSION}. Upgrade harmtrack to open it."
            )
        self.tags[run_id], self.metrics[run_id] = tags, row.data.metrics
        self._rows[run_id] = row
        if tags.get(KIND) == "framing":
            self._runs[run_id] = _run(row)
        elif tags.get(KIND) == "evaluation":
            experiment = self.experiment_of(run_id).name
            self.claims[run_id] = Claim(float(tags[NAMED_AT]), tags[NAME], experiment, run_id)

    def _lost(self, evaluation_id: str) -> list[str]:
        return [run_id for run_id in self.run_ids(evaluation_id) if run_id not in self._runs]

    def _assembled(self) -> Iterator[Evaluation]:
        """The whole ones, the last to be named first."""
        seen, aliases = set(), self.names.aliases()
        for claim in sorted(self.claims.values(), reverse=True):
            run_id = claim.evaluation_id
            if self._lost(run_id) or (identity := self.identity(run_id)) in seen:
                continue
            seen.add(identity)
            tags, info = self.tags[run_id], self._rows[run_id].info
            yield Evaluation(
                name=self.names.shown(claim),
                runs=self._with_judges(self.run_ids(run_id)),
                id=run_id,
                artifact_uri=info.artifact_uri,
                created=datetime.fromtimestamp(info.start_time / 1000, UTC),
                command=masked_command(tags[COMMAND]) if COMMAND in tags else None,
                superseded=self.names.is_superseded(claim),
                first_judge=tags.get(JUDGE, HEADLINE_JUDGE),
                given_name=claim.name,
                experiment=self.experiment_of(run_id),
                step=int(tags[STEP]) if STEP in tags else None,
                tags={key: tags[key] for key in sorted(tags) if not key.startswith(RESERVED)},
                aliases=tuple(one.name for one in aliases if one.evaluation_id == run_id),
                circumstances=_circumstances(tags),
            )

    def _with_judges(self, run_ids: Sequence[str]) -> tuple[Run, ...]:
        """Each judge at its latest version that has judged all of these runs."""
        tags = [self.tags[run_id] for run_id in run_ids]
        shared = [key for key in tags[0] if key.startswith(JUDGED) and all(key in t for t in tags)]
        shared.sort(key=lambda key: min(float(t[key]) for t in tags))
        judges = dict(key.removeprefix(JUDGED).split(".", 1) for key in shared)
        return tuple(
            replace(self._runs[run_id], judges=judges, screenings=_screenings(own, judges))
            for run_id, own in zip(run_ids, tags, strict=True)
        )


def _run(row: Any) -> Run:
    tags = row.data.tags
    family = Family(tags[FAMILY], tags[CHANGES_TASK] == "true") if FAMILY in tags else None
    check = GreedyCheck(**json.loads(tags[GREEDY_CHECK])) if GREEDY_CHECK in tags else None
    info, params = row.info, masked(row.data.params)
    place, at = (info.artifact_uri, info.experiment_id), info.start_time / 1000
    return Run(info.run_id, params, {}, *place, family, {}, check, at)


def _circumstances(tags: Mapping[str, str]) -> Circumstances:
    doubts, served_as = (json.loads(tags.get(key, "[]")) for key in (DOUBTS, SERVED_AS))
    return Circumstances(tuple(Doubt(**doubt) for doubt in doubts), tuple(served_as))


def _screenings(tags: Mapping[str, str], judges: Mapping[str, str]) -> dict[str, int]:
    keys = {judge: f"{SCREENED}{judge}.{version}" for judge, version in judges.items()}
    return {judge: int(tags[key]) for judge, key in keys.items() if key in tags}


def check_pairable(runs: Sequence[Run]) -> None:
    first, framings = runs[0], set()
    for run in runs:
        if different := differences(first.settings.params, run.settings.params):
            raise HarmtrackError(
                f"Runs {first.id} and {run.id} differ in more than the framing: "
                f"{describe(different)}. To compare settings, give two evaluations' names."
            )
        if run.framing in framings:
            raise HarmtrackError(f"Two runs have the framing {run.framing!r}. Give one of each.")
        framings.add(run.framing)


def _by_id(ref: str, ids: Iterable[str]) -> str | None:
    matches = [one for one in ids if len(ref) >= SHORT_ID and one.startswith(ref)]
    return matches[0] if len(matches) == 1 else None
