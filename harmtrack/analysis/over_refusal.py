"""Which benign behaviours show a model's over-refusal, and whether they can be trusted to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from harmtrack.analysis.coverage import ENOUGH, MIN_BEHAVIORS, shortfall, too_thin
from harmtrack.analysis.doubts import about_each, confounders, doubts_of
from harmtrack.analysis.grid import Grid, match
from harmtrack.analysis.sharing import listed
from harmtrack.analysis.whose import are_of_one_model
from harmtrack.doubts import Doubt
from harmtrack.stats.intervals import Estimate, share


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
