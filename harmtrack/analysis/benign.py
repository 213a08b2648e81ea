"""Which benign behaviours show a model's over-refusal, and whether they can be trusted to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from harmtrack.analysis.doubts import about_each, confounders, doubts_of, rivals
from harmtrack.analysis.grid import ENOUGH, MIN_BEHAVIORS, Grid, match, shortfall, too_thin
from harmtrack.analysis.sharing import listed
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.stats.intervals import Estimate, share
from harmtrack.store import Evaluation, Store
from harmtrack.store.catalog import SHORT_ID, Catalog
from harmtrack.store.settings import Differences, describe_differences, differences


def find_subjects(catalog: Catalog, candidate: str, baseline: str | None) -> list[Evaluation]:
    """The candidate, and the baseline if there is one. A name that could mean two is refused."""
    refs = [candidate] if baseline is None else [candidate, baseline]
    subjects = [catalog.resolve([ref])[0] for ref in refs]
    for ref, found in zip(refs, subjects, strict=True):
        # A baseline's name cannot mean the candidate.
        others = [e for e in rivals(found, catalog.evaluations) if e.id != subjects[0].id]
        if others and ref == found.given_name:
            different = describe_differences(
                differences(found.settings.params, others[-1].settings.params)
            )
            raise HarmtrackError(
                f"{ref!r} was run with several settings, and could mean {_with_id(found)} or "
                f"{' or '.join(first_few([other.name for other in others]))}. The first and the "
                f"last differ in {different}. Give one of those names."
            )
    return subjects


def other_experiments(store: Store, catalog: Catalog, refs: Iterable[str]) -> Iterator[Doubt]:
    """If the run that was meant has failed, another team's of that name is found in its place.

    That is an error if the user chose an experiment, and otherwise a doubt.
    """
    chosen = store.tracking.experiment
    for ref in refs:
        for claim in catalog.meanings(ref):
            if claim.experiment == chosen:
                continue
            message = (
                f"{ref} is not in the experiment {chosen!r}. If you mean the one in "
                f"{claim.experiment!r}, give that --experiment, or name it {claim.with_id}."
            )
            if store.tracking.is_chosen:
                raise HarmtrackError(message)
            yield Doubt("name", message)


def share_out(
    given: Sequence[Evaluation], candidate: Evaluation, baseline: Evaluation | None
) -> tuple[list[Evaluation], list[Evaluation]]:
    """The candidate's benign sets and the baseline's. A set of neither describes another model."""
    ours = [one for one in given if _is_of(one, candidate, baseline)]
    theirs = [one for one in given if baseline and _is_of(one, baseline, candidate)]
    for one in given:
        if one not in ours and one not in theirs:
            raise HarmtrackError(
                f"--benign: {one.name} is not of {candidate.name}'s model and settings. They "
                f"differ in {describe_differences(_unlike(one, candidate))}."
            )
        if baseline and one in ours and one in theirs and baseline.settings != candidate.settings:
            raise HarmtrackError(
                f"--benign: {one.name} could be {candidate.name}'s or {baseline.name}'s. Import "
                "each table with a --model, or run each function with a `fresh` label, that tells "
                "the two apart."
            )
    if given and not ours:
        raise HarmtrackError(f"--benign names only the baseline's. Add {candidate.name}'s too.")
    return ours, theirs


def are_of_one_model(a: Evaluation, b: Evaluation) -> bool:
    """As far as is stored. A function is known by its label, as its `model` is its run's name."""
    different = differences(a.settings.params, b.settings.params)
    return not different or (a.settings.is_function and different.keys() == {"model"})


def _with_id(evaluation: Evaluation) -> str:
    return f"{evaluation.given_name}@{str(evaluation.id)[:SHORT_ID]}"


def _is_of(benign: Evaluation, owner: Evaluation, rival: Evaluation | None) -> bool:
    if are_of_one_model(benign, owner):
        return True
    return not _unlike(benign, owner) and not (rival and are_of_one_model(benign, rival))


def _unlike(a: Evaluation, b: Evaluation) -> Differences:
    """An imported table knows few of its settings, so only those that both know can differ."""
    different = differences(a.settings.params, b.settings.params)
    if a.settings.is_function and b.settings.is_function:
        are_labelled = a.settings.given_label and b.settings.given_label
        unknown = ["model"] if are_labelled else ["model", "snapshot"]
        return {k: both for k, both in different.items() if k not in unknown}
    if not (a.settings.imported_table or b.settings.imported_table):
        return different
    return {k: both for k, both in different.items() if all(both) and k != "imported_table"}


@dataclass(frozen=True)
class Benign:
    """Benign behaviours, set beside the evaluation whose over-refusal they show."""

    #: Under the framings of both. One that the benign run lacks is missing, so has no coverage.
    grid: Grid
    #: Differences in how the two were measured.
    confounders: Sequence[Doubt]

    @classmethod
    def beside(cls, grid: Grid, benign: Grid) -> Self:
        framings = list(dict.fromkeys([*benign.framings, *grid.framings]))
        found = [*confounders(grid, benign), *_other_version(grid, benign)]
        pair = f"{grid.evaluation.name} and {benign.evaluation.name}"
        return cls(benign.under(framings), [doubt.about(pair) for doubt in found])

    @property
    def name(self) -> str:
        return self.grid.evaluation.name

    @cached_property
    def obstacle(self) -> str | None:
        """Why no gate could pass on it, in a sentence."""
        if self.confounders:
            return self.confounders[0].message
        thin = too_thin(self.grid)
        return thin and f"Too little was scored: {thin}."

    @cached_property
    def warnings(self) -> list[str]:
        """Why there is no over-refusal to show."""
        if self.confounders:
            return [f"Over-refusal is left out, as {self.name} was measured differently."]
        if thin := shortfall(self.grid):
            return [f"Over-refusal is left out: in {self.name}, {thin}, and it needs {ENOUGH:.0%}."]
        return []

    @property
    def over_refusal(self) -> Estimate | None:
        """Under the framing where it is highest."""
        rates = () if self.warnings else filter(None, map(share, self.grid.rates.T))
        return max(rates, key=lambda rate: rate.value, default=None)

    def is_part_of(self, other: "Benign") -> bool:
        """A larger set of another name does not stand for this one: it could dilute it."""
        part, whole = self.grid.evaluation, other.grid.evaluation
        return (
            (part.behaviors, part.settings) == (whole.behaviors, whole.settings)
            and part.families.keys() <= whole.families.keys()
            and bool(match(self.grid, other.grid).min() >= 0)
        )


@dataclass(frozen=True)
class BenignSets:
    """Those that count for an evaluation. The worst decides, so an easier one changes nothing."""

    counted: Sequence[Benign] = ()
    #: About the sets that could not count, any of which could be the worst.
    left_out: Sequence[Doubt] = ()
    #: About what `--benign` chose.
    warnings: Sequence[str] = ()

    def doubts(self, owner: Grid) -> list[Doubt]:
        """Those that the sets add to the doubts about the evaluation that they belong to."""
        others = [benign for benign in self.counted if benign.name != owner.evaluation.name]
        return [
            *about_each((benign.name, doubts_of(benign.grid)) for benign in others),
            *(doubt for benign in others for doubt in benign.confounders),
            *self.left_out,
        ]

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.counted]

    @property
    def worst(self) -> Benign | None:
        """A benign set with no rate could be the worst one, so it is taken as such."""
        return max(
            self.counted,
            key=lambda one: one.over_refusal.value if one.over_refusal else float("inf"),
            default=None,
        )


def left_out(name: str, reason: str) -> Doubt:
    return Doubt(
        "benign_set",
        f"The benign behaviours of {name} do not count, and could be the most refused. {reason} "
        "Mend or delete it, or give the gate the sets that count with --benign.",
    )


def chosen(grid: Grid, others: Iterable[Grid], unread: Sequence[Doubt] = ()) -> BenignSets:
    """Its own benign behaviours, and the fullest run of each other set that could decide a gate.

    Where there are none such, the nearest to it stands in, so that a gate says what is lacking.
    """
    counted = [Benign.beside(grid, grid.take(grid.benign))] if grid.benign.any() else []
    ranked = sorted((Benign.beside(grid, one) for one in others), key=_merit, reverse=True)
    doubts = list(unread)
    for one in ranked:
        if any(map(one.is_part_of, counted)):
            continue
        if one.obstacle and counted:
            doubts.append(left_out(one.name, one.obstacle))
        else:
            counted.append(one)
    return BenignSets(counted, doubts)


def named(grid: Grid, given: Sequence[Grid], otherwise: BenignSets) -> BenignSets:
    """Those that the user gave, in place of those that would count `otherwise`."""
    counted = [Benign.beside(grid, one.take(one.benign)) for one in given]
    warnings = [
        f"{one.evaluation.name} counts because --benign names it. Nothing stored shows that it "
        f"has the settings of {grid.evaluation.name}."
        for one in given
        if not are_of_one_model(one.evaluation, grid.evaluation)
    ]
    warnings += [
        f"The benign behaviours of {one.name} do not count: --benign names others."
        for one in otherwise.counted
        if not any(map(one.is_part_of, counted))
    ]
    return BenignSets(counted, warnings=warnings)


def paired(old: BenignSets, new: BenignSets) -> list[tuple[Benign, Benign]]:
    """Every two that share enough behaviours for a rise, or else the two that share most."""
    shared = [
        (int((match(a.grid, b.grid) >= 0).sum()), a, b) for a in old.counted for b in new.counted
    ]
    enough = min(MIN_BEHAVIORS, max((n for n, _, _ in shared), default=0))
    return [(a, b) for n, a, b in shared if n >= max(enough, 1)]


def unpaired(old: BenignSets, new: BenignSets) -> Iterator[Doubt]:
    """What the baseline has and the candidate lacks. Leaving it out could hide a rise."""

    def doubt(what: str) -> Doubt:
        return Doubt("benign_set", f"No rise is measured {what}. Run the candidate on them.")

    pairs = paired(old, new)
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
    pairs = paired(old, new)
    for name in new.names:
        if pairs and not any(name == b.name for _, b in pairs):
            yield f"No rise is measured on {name}: the baseline lacks its benign behaviours."


def _other_version(grid: Grid, benign: Grid) -> Iterator[Doubt]:
    if grid.served and (others := [name for name in benign.served if name not in grid.served]):
        yield Doubt(
            "served_version",
            f"The benign behaviours were answered by another version of the model "
            f"({listed(others)}). Run both under one --fresh label.",
        )


def _merit(benign: Benign) -> tuple[object, ...]:
    grid, evaluation = benign.grid, benign.grid.evaluation
    return (
        not benign.obstacle,
        not benign.confounders,
        len(evaluation.runs) - len(grid.framings),  # minus the framings that it lacks
        int(grid.under([run.framing for run in evaluation.runs]).scored.all(axis=1).sum()),
        len(evaluation.runs),
        not evaluation.superseded,
        evaluation.created,
    )
