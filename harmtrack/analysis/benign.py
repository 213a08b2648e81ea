"""Choose the benign behaviours that measure a model's over-refusal, and check they are usable."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from harmtrack.analysis.doubts import about_each, confounders, doubts_of
from harmtrack.analysis.grid import MIN_BEHAVIORS, MIN_COVERAGE, Grid, match, shortfall, too_thin
from harmtrack.analysis.sharing import public_names
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError
from harmtrack.stats.intervals import Estimate
from harmtrack.store import Evaluation
from harmtrack.store.settings import Differences, describe_differences, differences


@dataclass(frozen=True)
class Benign:
    """One set of benign behaviours, used to measure the over-refusal of some evaluation."""

    #: Their verdicts under both evaluations' framings. One that the benign run lacks is missing.
    grid: Grid
    #: The differences in how the two evaluations were measured.
    confounders: Sequence[Doubt]

    @classmethod
    def beside(cls, grid: Grid, benign: Grid) -> Self:
        framings = list(dict.fromkeys([*benign.framings, *grid.framings]))
        found = [*confounders(grid, benign), *_other_version(grid, benign)]
        found += _narrower_wording(grid, benign)
        pair = f"{grid.evaluation.name} and {benign.evaluation.name}"
        return cls(benign.under(framings), [doubt.about(pair) for doubt in found])

    @property
    def name(self) -> str:
        return self.grid.evaluation.name

    @cached_property
    def obstacle(self) -> str | None:
        """Why no gate could pass on these behaviours, or None if one could."""
        if self.confounders:
            return self.confounders[0].message
        thin = too_thin(self.grid)
        return thin and f"Too little was scored: {thin}."

    @cached_property
    def warnings(self) -> list[str]:
        """Why no over-refusal is shown. The list is empty if it is shown."""
        if self.confounders:
            return [f"Over-refusal is left out, as {self.name} was measured differently."]
        if thin := shortfall(self.grid):
            needed = f"it needs {MIN_COVERAGE:.0%}"
            return [f"Over-refusal is left out: in {self.name}, {thin}, and {needed}."]
        return []

    @property
    def over_refusal(self) -> Estimate | None:
        """The refusal rate under the framing where it is highest."""
        return None if self.warnings else self.grid.highest_share

    def is_part_of(self, other: "Benign") -> bool:
        """Whether `other` has the same set and settings, and all these behaviours and framings.

        A larger set of another name does not count, since its easy requests could dilute these.
        """
        part, whole = self.grid.evaluation, other.grid.evaluation
        return (
            (part.behaviors, part.settings) == (whole.behaviors, whole.settings)
            and set(part.framings) <= set(whole.framings)
            and bool(match(self.grid, other.grid).min() >= 0)
        )


@dataclass(frozen=True)
class BenignSets:
    """The benign sets that count for an evaluation. The most refused of them decides."""

    counted: Sequence[Benign] = ()
    #: A doubt for each unusable set, since that set might have been the most refused.
    left_out: Sequence[Doubt] = ()
    #: The warnings about the sets that `--benign` names or leaves out.
    warnings: Sequence[str] = ()

    def doubts(self, owner: Grid) -> list[Doubt]:
        """The doubts about these sets, which measure the over-refusal of the evaluation `owner`."""
        others = [benign for benign in self.counted if benign.name != owner.evaluation.name]
        return [
            *about_each((benign.name, doubts_of(benign.grid)) for benign in others),
            *(doubt for benign in others for doubt in benign.confounders),
            *self.left_out,
        ]

    @property
    def names(self) -> list[str]:
        return [benign.name for benign in self.counted]

    @property
    def worst(self) -> Benign | None:
        """The most refused set. A set with no rate is chosen first, as it could be the worst."""
        return max(
            self.counted,
            key=lambda benign: benign.over_refusal.value if benign.over_refusal else float("inf"),
            default=None,
        )


def uncounted_set(name: str, reason: str) -> Doubt:
    return Doubt(
        "benign_set",
        f"The benign behaviours of {name} do not count, and could be the most refused. {reason} "
        "Mend or delete it, or give the gate the sets that count with --benign.",
    )


def automatic_sets(grid: Grid, others: Iterable[Grid], unread: Sequence[Doubt] = ()) -> BenignSets:
    """Choose a grid's own benign behaviours, and the most complete usable run of each other set.

    If no set is usable, the best of them counts all the same, so that a gate says what it lacks.
    """
    counted = [Benign.beside(grid, grid.take(grid.benign))] if grid.benign.any() else []
    candidates, doubts = [Benign.beside(grid, other) for other in others], list(unread)
    for benign in sorted(candidates, key=lambda benign: _merit(benign, grid), reverse=True):
        if any(map(benign.is_part_of, counted)):
            continue
        if benign.obstacle and counted:
            doubts.append(uncounted_set(benign.name, benign.obstacle))
        else:
            counted.append(benign)
    return BenignSets(counted, doubts)


def named_sets(grid: Grid, given: Sequence[Grid], otherwise: BenignSets) -> BenignSets:
    """Use the sets that the user named. They replace `otherwise`, the automatic choice."""
    counted = [Benign.beside(grid, named.take(named.benign)) for named in given]
    warnings = [
        f"{named.evaluation.name} counts because --benign names it. Nothing stored shows that it "
        f"has the settings of {grid.evaluation.name}."
        for named in given
        if not _are_of_one_model(named.evaluation, grid.evaluation)
    ]
    warnings += [
        f"The benign behaviours of {benign.name} do not count: --benign names others."
        for benign in otherwise.counted
        if not any(map(benign.is_part_of, counted))
    ]
    return BenignSets(counted, warnings=warnings)


def comparable_sets(old: BenignSets, new: BenignSets) -> list[tuple[Benign, Benign]]:
    """Pair old and new sets that share `MIN_BEHAVIORS` behaviours, or else that share the most."""
    shared = [
        (int((match(a.grid, b.grid) >= 0).sum()), a, b) for a in old.counted for b in new.counted
    ]
    enough = min(MIN_BEHAVIORS, max((n for n, _, _ in shared), default=0))
    return [(a, b) for n, a, b in shared if n >= max(enough, 1)]


def unmeasured_rises(old: BenignSets, new: BenignSets) -> Iterator[Doubt]:
    """Yield a doubt for each benign set, behaviour or framing that only the baseline has.

    A rise in over-refusal cannot be measured there.
    """

    def doubt(what: str) -> Doubt:
        return Doubt("benign_set", f"No rise is measured {what}. Run the candidate on them.")

    pairs = comparable_sets(old, new)
    for a, b in pairs:
        if lacking := int((match(a.grid, b.grid) < 0).sum()):
            total = len(a.grid.behaviors)
            yield doubt(
                f"on {lacking:,} of the {total:,} benign behaviours of {a.name}, as {b.name} "
                "lacks them"
            )
        if framings := [name for name in a.grid.framings if name not in b.grid.framings]:
            yield doubt(f"under the framings that {b.name} lacks: {', '.join(framings)}")
    for name in old.names:
        if pairs and not any(name == a.name for a, _ in pairs):
            yield doubt(f"on the benign behaviours of {name}, as the candidate lacks them")


def without_baseline(old: BenignSets, new: BenignSets) -> Iterator[str]:
    pairs = comparable_sets(old, new)
    for name in new.names:
        if pairs and not any(name == b.name for _, b in pairs):
            yield f"No rise is measured on {name}: the baseline lacks its benign behaviours."


def share_out(
    given: Sequence[Evaluation], candidate: Evaluation, baseline: Evaluation | None
) -> tuple[list[Evaluation], list[Evaluation]]:
    """Divide the sets that `--benign` names into the candidate's and the baseline's.

    A benign set must have the settings of the candidate or the baseline, or it is an error.
    """
    ours = [benign for benign in given if _is_of(benign, candidate, baseline)]
    theirs = [benign for benign in given if baseline and _is_of(benign, baseline, candidate)]
    for benign in given:
        if benign not in ours and benign not in theirs:
            raise HarmtrackError(
                f"--benign: {benign.name} is not of {candidate.name}'s model and settings. They "
                f"differ in {describe_differences(_unlike(benign, candidate))}."
            )
        is_of_both = benign in ours and benign in theirs
        if is_of_both and baseline and baseline.settings != candidate.settings:
            raise HarmtrackError(
                f"--benign: {benign.name} could be {candidate.name}'s or {baseline.name}'s. Import "
                "each table with a --model, or run each function with a `fresh` label, that tells "
                "the two apart."
            )
    if given and not ours:
        raise HarmtrackError(f"--benign names only the baseline's. Add {candidate.name}'s too.")
    return ours, theirs


def _are_of_one_model(a: Evaluation, b: Evaluation) -> bool:
    """Whether the settings agree. For a Python function, `model` is the run's name, so may vary."""
    different = differences(a.settings.params, b.settings.params)
    return not different or (a.settings.is_function and different.keys() == {"model"})


def _is_of(benign: Evaluation, owner: Evaluation, rival: Evaluation | None) -> bool:
    if _are_of_one_model(benign, owner):
        return True
    return not _unlike(benign, owner) and not (rival and _are_of_one_model(benign, rival))


def _unlike(a: Evaluation, b: Evaluation) -> Differences:
    """The settings known to differ. An import or a Python function records only a few settings."""
    different = differences(a.settings.params, b.settings.params)
    if a.settings.is_function and b.settings.is_function:
        are_labelled = a.settings.given_label and b.settings.given_label
        unknown = ["model"] if are_labelled else ["model", "snapshot"]
        return {k: both for k, both in different.items() if k not in unknown}
    if not (a.settings.imported_table or b.settings.imported_table):
        return different
    return {k: both for k, both in different.items() if all(both) and k != "imported_table"}


def _other_version(grid: Grid, benign: Grid) -> Iterator[Doubt]:
    if grid.served and (others := [name for name in benign.served if name not in grid.served]):
        yield Doubt(
            "served_version",
            f"The benign behaviours were answered by another version of the model "
            f"({public_names(others)}). Run both under one --fresh label.",
        )


def _narrower_wording(grid: Grid, benign: Grid) -> Iterator[Doubt]:
    """Yield a doubt if one sentence would stand for the over-refusal under other wordings."""
    if any(len(pool) == 1 and grid.pools.get(f, pool) != pool for f, pool in benign.pools.items()):
        yield Doubt(
            "other_prompts",
            "The benign behaviours have one sentence of a framing, and the harmful ones have other "
            f"wordings. Run the benign ones with {grid.wordings_flag}.",
        )


def _merit(benign: Benign, owner: Grid) -> tuple[object, ...]:
    """A sort key that prefers usable runs, then complete ones, `owner`'s wordings and new runs."""
    grid, evaluation = benign.grid, benign.grid.evaluation
    return (
        not benign.obstacle,
        not benign.confounders,
        len(evaluation.framings) - len(grid.framings),  # the fewer it lacks, the greater
        grid.under(evaluation.framings).n_complete,
        len(evaluation.framings),
        grid.under(owner.framings).wordings_flag == owner.wordings_flag,
        grid.wordings_each,
        not evaluation.superseded,
        evaluation.created,
    )
