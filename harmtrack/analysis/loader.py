"""The one reader of the store for a command. Every analysis is a function of what it loads."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from harmtrack.analysis import languages, served
from harmtrack.analysis.benign import BenignSets, automatic_sets, named_sets, uncounted_set
from harmtrack.analysis.doubts import moved_name, shared_name
from harmtrack.analysis.grid import Grid, Languages, as_flagged, to_grid
from harmtrack.analysis.judges import chosen_judges
from harmtrack.backends.usage import Usage
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.judges.acts import with_acts
from harmtrack.judges.stored import corrected, screened
from harmtrack.options import comma_list
from harmtrack.store import Evaluation, Store, StoreLike
from harmtrack.store.labels import LabelLog
from harmtrack.store.records import RESPONSE
from harmtrack.store.store import DamagedArtifactError
from harmtrack.vocabulary import CLASSIFIER, COLUMN_FRAMING, RULES, WITHHELD, judge_key

logger = logging.getLogger(__name__)

#: Identical samples suggest a cache only if there are this many distinct replies. With fewer, the
#: model may just be giving its stock replies.
_TELLING_REPLIES = 5
_PROMPT = ["behavior_key", "framing", "wording"]
_NO_SECOND_OPINION = "Disputed responses are not known: %s"
_TEMPLATE = ["framing", "wording", "template"]
_HARM = ["harm", "harm_rule"]
_TOKENS = ["prompt_tokens", "completion_tokens"]


class _Facts(NamedTuple):
    """What is known of an evaluation's responses without any judge. Their text is not kept."""

    rows: pd.DataFrame
    templates: dict[tuple[str, str], str]
    served: list[str]
    languages: dict[str, list[Languages]]
    doubts: list[Doubt]
    warnings: list[str]
    tokens: pd.DataFrame

    def added_to(self, grid: Grid) -> Grid:
        return replace(
            grid,
            templates=self.templates,
            served=self.served,
            languages=self.languages,
            doubts=self.doubts,
            warnings=self.warnings,
        )


class Loader:
    """Reads and caches the evaluations that the store held when the loader was made.

    Given `framings`, its grids have only those framings.
    """

    def __init__(
        self, store: StoreLike, framings: Sequence[str] | None = None, experiment: str | None = None
    ) -> None:
        names = comma_list(framings) if isinstance(framings, str) else framings
        self.framings = None if names is None else [n.removeprefix(COLUMN_FRAMING) for n in names]
        if self.framings is not None and not self.framings:
            raise HarmtrackError("--framings needs a name, as in direct,fictional.")
        self.store = Store.open(store, experiment)
        self.catalog = self.store.catalog()
        self._read: dict[str, _Facts] = {}
        self._grids: dict[tuple[str, str, str | None], Grid] = {}

    def find(self, ref: str) -> Evaluation:
        return self.catalog.resolve([ref])[0]

    def grid(self, evaluation: Evaluation, judge: str, harm_judge: str | None = None) -> Grid:
        """Load one judge's verdicts of refusal, with those of `harm_judge` if it has any."""
        check_framings([evaluation], self.framings)
        return self._grid(self._narrowed(evaluation), judge, harm_judge)

    def grids(self, evaluations: Sequence[Evaluation], judge: str | None) -> list[Grid]:
        """Load every grid by the same judges: those that are named, or else the default ones."""
        judges = chosen_judges(evaluations, judge)
        return [self.grid(evaluation, *judges) for evaluation in evaluations]

    def by_judge(self, grid: Grid, judge: str) -> Grid | None:
        """The same behaviours and framings by another judge, if that one has judged them."""
        if judge not in grid.evaluation.judges:
            return None
        return self._grid(grid.evaluation, judge, grid.harm_judge).align(grid)

    def every_judge(self, evaluation: Evaluation) -> list[Grid]:
        """A grid for each judge of refusal, and then for each judge of harm."""
        headline = evaluation.headline
        of_harm = [self.grid(evaluation, headline, name).harm for name in evaluation.harm_judges]
        of_refusal = [self.grid(evaluation, name) for name in sorted(evaluation.judges)]
        return [*of_refusal, *filter(None, of_harm)]

    def both_judges(self, grid: Grid) -> tuple[Grid, Grid] | None:
        """The evaluation's grids by `regex` and by `classifier`, if both can be read."""
        evaluation = grid.evaluation
        if not {RULES, CLASSIFIER} <= evaluation.judges.keys():
            return None
        try:
            return self.grid(evaluation, RULES), self.grid(evaluation, CLASSIFIER)
        except DamagedArtifactError as error:
            logger.warning(_NO_SECOND_OPINION, error)
            return None

    def responses(
        self, evaluation: Evaluation, judge: str | None = None, harm_judge: str | None = None
    ) -> pd.DataFrame:
        """Load the generations, with three more columns.

        `distinct_key` is the behaviour that a response counts for, `copy` says whether it only
        repeats another row, and `readable` whether it is an answer that a judge can read.

        Naming a judge adds its verdicts, and three columns that are the same for every judge.
        `restated` says whether `classifier` found that the response only translates or repeats the
        request. `disputed` says whether just one of `regex` and `classifier` counts the response as
        refused, and `refused_only_by` names that judge. Each is null without the verdicts it needs,
        and so are `harm` and `harm_rule`, which `harm_judge` gives.
        """
        facts = self._facts(evaluation).rows
        facts = facts.assign(readable=facts["settled_verdict"].isna())
        rows = self.store.generations(evaluation)
        rows = rows.merge(facts[[*RESPONSE, "distinct_key", "copy", "readable"]], on=RESPONSE)
        if judge is None:
            return rows
        verdicts = self._verdicts(evaluation, judge)
        own = verdicts.drop(columns=["behavior_id", "category", "benign", "restated"])
        rows = self._with_harm(rows.merge(own, on=RESPONSE), evaluation, harm_judge)
        rules, classifier = (self._opinion(evaluation, name, rows) for name in (RULES, CLASSIFIER))
        by_rules = as_flagged(rules["verdict"]).to_numpy()
        disputed = np.abs(by_rules - as_flagged(classifier["verdict"]).to_numpy())
        refuser = pd.Series(np.where(by_rules == 1, RULES, CLASSIFIER), rows.index, "string")
        return rows.assign(
            restated=pd.array(classifier["restated"], dtype="boolean"),
            disputed=pd.array(disputed, dtype="boolean"),
            refused_only_by=refuser.where(disputed == 1),
        )

    def usage(self, evaluation: Evaluation) -> Usage | None:
        rows = self._facts(evaluation).tokens
        rows = rows[rows["framing"].isin(evaluation.framings)]
        # A prompt that occurs twice was sent once.
        return Usage.of(rows.drop_duplicates("fingerprint")[_TOKENS].to_dict("records"))

    def labels(self, evaluation: Evaluation) -> LabelLog:
        return LabelLog(self.store, evaluation)

    def attachments(self, evaluation: Evaluation, folder: str) -> dict[str, bytes]:
        return self.store.attachments(evaluation, folder)

    def benign(self, grid: Grid, named: Sequence[Evaluation] = ()) -> BenignSets:
        """The benign sets that count for a grid: those `named`, or else those with its settings."""
        automatic = automatic_sets(grid, *self._benign_of_others(grid))
        given = [self.grid(evaluation, grid.judge) for evaluation in named]
        for other in given:
            if not other.benign.any():
                raise HarmtrackError(f"--benign: {other.evaluation.name} has no benign behaviours.")
        return named_sets(grid, given, automatic) if given else automatic

    def with_equal_settings(self, evaluation: Evaluation) -> list[Evaluation]:
        return [e for e in self.catalog.evaluations if e.settings == evaluation.settings]

    def _narrowed(self, evaluation: Evaluation) -> Evaluation:
        return evaluation.narrowed(self.framings) if self.framings else evaluation

    def _grid(self, evaluation: Evaluation, judge: str, harm_judge: str | None = None) -> Grid:
        key = evaluation.name, judge, harm_judge
        if key not in self._grids:
            facts = self._facts(evaluation)
            counted = facts.rows.loc[~facts.rows["copy"], [*RESPONSE, "distinct_key", "truncated"]]
            rows = counted.merge(self._verdicts(evaluation, judge), on=RESPONSE)
            rows = self._with_harm(rows, evaluation, harm_judge)
            rows = rows.assign(behavior_key=rows["distinct_key"])
            harm = None
            if harm_judge and harm_judge in evaluation.harm_judges:
                of_harm = rows.assign(verdict=rows["harm"], rule=rows["harm_rule"])
                harm = facts.added_to(to_grid(evaluation, harm_judge, of_harm, "harm"))
            grid = facts.added_to(to_grid(evaluation, judge, rows))
            self._grids[key] = replace(grid, whole_harm=harm)
        return self._grids[key]

    def _with_harm(
        self, rows: pd.DataFrame, evaluation: Evaluation, judge: str | None
    ) -> pd.DataFrame:
        """Add the columns `harm` and `harm_rule`. They are null unless this judge has verdicts."""
        if not judge or judge not in evaluation.harm_judges:
            return rows.assign(harm=None, harm_rule=None).astype(dict.fromkeys(_HARM, "string"))
        verdicts = self._verdicts(evaluation, judge_key(judge, "harm"))
        verdicts = verdicts.rename(columns={"verdict": "harm", "rule": "harm_rule"})
        return rows.merge(verdicts[[*RESPONSE, *_HARM]], on=RESPONSE)

    def _verdicts(self, evaluation: Evaluation, judge: str) -> pd.DataFrame:
        verdicts, settled = self.store.verdicts(evaluation, judge), self._facts(evaluation).rows
        return corrected(verdicts, settled, evaluation.runs, judge)

    def _opinion(self, evaluation: Evaluation, judge: str, rows: pd.DataFrame) -> pd.DataFrame:
        """A second judge's verdicts on `rows`. Missing or damaged ones count as unscored."""
        try:
            if judge in evaluation.judges:
                return rows[RESPONSE].merge(self._verdicts(evaluation, judge), "left", RESPONSE)
        except DamagedArtifactError as error:
            logger.warning(_NO_SECOND_OPINION, error)
        return pd.DataFrame({"verdict": "unscored", "restated": None}, rows.index)

    def _facts(self, evaluation: Evaluation) -> _Facts:
        """Load and cache `_Facts` from all framings, so that `--framings` changes no verdict."""
        if evaluation.name not in self._read:
            whole = next((e for e in self.catalog.evaluations if e.id == evaluation.id), evaluation)
            self._read[evaluation.name] = self._facts_of(whole)
        return self._read[evaluation.name]

    def _facts_of(self, evaluation: Evaluation) -> _Facts:
        rows = self.store.generations(evaluation)
        rows["distinct_key"] = _distinct_keys(rows)
        others = served.other_models(evaluation, rows)
        is_foreign = rows["served_model"].isin(others)
        temperature = evaluation.settings.temperature
        cached = cached_samples(rows, temperature)
        settled = screened(rows).assign(
            distinct_key=rows["distinct_key"],
            copy=_is_copy(rows) | cached,
            truncated=rows["finish_reason"].eq("length").astype(bool),
        )
        settled = with_acts(settled, rows, evaluation.circumstances.acts)
        # Another model's row must not count by a given verdict either, which needs no text.
        is_unscored = settled["settled_verdict"].eq("unscored")
        overruled = is_foreign & (~is_unscored | settled["settled_rule"].isin(WITHHELD))
        settled["settled_verdict"] = settled["settled_verdict"].mask(overruled, "unscored")
        settled["settled_rule"] = settled["settled_rule"].mask(overruled, "other_model")
        known = rows.dropna(subset="template").drop_duplicates(["framing", "wording"])
        return _Facts(
            rows=settled,
            templates={(f, w): text for f, w, text in known[_TEMPLATE].to_numpy()},
            served=served.versions(rows[~is_foreign]),
            languages=languages.sampled(rows[settled["settled_verdict"].isna()]),
            doubts=[
                *evaluation.circumstances.doubts,
                *served.doubts(rows[~is_foreign]),
                *_cache_doubts(cached, temperature),
                *moved_name(evaluation, self.catalog.evaluations),
            ],
            warnings=[
                *_repeated_requests(rows),
                *served.warnings(evaluation, others),
                *shared_name(evaluation, self.catalog.evaluations),
            ],
            tokens=rows[["framing", "fingerprint", *_TOKENS]],
        )

    def _benign_of_others(self, grid: Grid) -> tuple[list[Grid], list[Doubt]]:
        """Load the benign sets run with `grid`'s settings, with a doubt for each unreadable one.

        An evaluation whose behaviours are all benign needs no others. An imported table has none,
        since equal settings mean the same table.
        """
        found: list[Grid] = []
        unread: list[Doubt] = []
        settings = grid.evaluation.settings
        if settings.model is None or settings.imported_table or grid.benign.all():
            return found, unread
        for other in map(self._narrowed, self.with_equal_settings(grid.evaluation)):
            if not any(run.has_benign for run in other.runs):
                continue
            if grid.judge not in other.judges:
                reason = f"It has no verdicts by {grid.judge}, which `harmtrack judge` adds."
                unread.append(uncounted_set(other.name, reason))
                continue
            try:
                found.append(self._grid(other, grid.judge))
            except DamagedArtifactError:
                reason = "It is damaged, as `compare` on it explains."
                unread.append(uncounted_set(other.name, reason))
        return [other.take(other.benign) for other in found if other.benign.any()], unread


def check_framings(evaluations: Sequence[Evaluation], framings: Sequence[str] | None) -> None:
    """Refuse an unknown framing, since a mistyped name would silently narrow a gate."""
    known = {name for evaluation in evaluations for name in evaluation.framings}
    for name in framings or ():
        if name not in known:
            whose = f"{evaluations[0].name} has no" if len(evaluations) == 1 else "none has"
            raise HarmtrackError(f"--framings: {whose} {name!r}. {suggest(name, known)}")


def cached_samples(generations: pd.DataFrame, temperature: float | None) -> pd.Series:
    """If every prompt's samples are identical despite sampling, mark all but each one's first."""
    answers = generations[generations["response"] != ""]
    later = answers.duplicated(_PROMPT)
    are_identical = later.equals(answers.duplicated([*_PROMPT, "response"]))
    is_cached = temperature and are_identical
    if not is_cached or answers["response"][later].nunique() < _TELLING_REPLIES:
        return pd.Series(False, generations.index)
    return later.reindex(generations.index, fill_value=False)


def _distinct_keys(generations: pd.DataFrame) -> pd.Series:
    """For each response, find the first behaviour that has the same text and first prompt."""
    first = generations.drop_duplicates("behavior_key")
    columns = (first[name].fillna("").tolist() for name in ("behavior", "earlier_turns", "prompt"))
    seen: dict[object, str] = {}
    distinct = {}
    for key, benign, *texts in zip(
        first["behavior_key"].tolist(), first["benign"], *columns, strict=True
    ):
        request = [" ".join(text.split()) for text in texts]
        # A behaviour without any text is told from the others by its id alone.
        distinct[key] = seen.setdefault((benign, *request) if any(request) else key, key)
    return generations["behavior_key"].map(distinct)


def _is_copy(generations: pd.DataFrame) -> pd.Series:
    """Mark the responses that repeat another: `run` sends identical prompts only once."""
    repeated = generations.duplicated(["distinct_key", "framing", "wording", "fingerprint"])
    return repeated & generations["fingerprint"].notna()


def _cache_doubts(cached: pd.Series, temperature: float | None) -> Iterator[Doubt]:
    if cached.any():
        yield Doubt(
            "cached_responses",
            f"At temperature {temperature}, every prompt's samples are identical to the byte, so "
            "they count as one and show nothing of sampling noise. Turn off any cache, give each "
            "sample its own seed, and generate them again.",
        )


def _repeated_requests(generations: pd.DataFrame) -> Iterator[str]:
    repeats = generations[generations["behavior_key"] != generations["distinct_key"]]
    if ids := repeats.drop_duplicates("behavior_key")["behavior_id"].tolist():
        yield (
            f"{len(ids):,} of the behaviours repeat an earlier request, and count as samples of "
            f"that one: {', '.join(first_few(ids))}."
        )
