"""Whether there are enough behaviours: the smallest shift they can show, and the number needed."""

from dataclasses import dataclass
from itertools import combinations

from harmtrack.analysis.doubts import doubts_of
from harmtrack.analysis.grid import Grid
from harmtrack.analysis.loader import Loader
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError
from harmtrack.result import Result
from harmtrack.stats.intervals import ALPHA
from harmtrack.stats.power import (
    MOST_BEHAVIORS,
    behaviors_needed,
    behaviors_worth,
    effective_pairs,
    mcnemar_power,
    smallest_shift,
    width,
)
from harmtrack.stats.sensitivity import pairwise_disagreement
from harmtrack.stats.wordings import Statistic
from harmtrack.store import StoreLike

#: The default share of behaviours on which two framings disagree. In the published study, that
#: share is 0.13 to 0.21.
_USUAL_DISCORDANCE = 0.2


@dataclass(frozen=True, kw_only=True)
class Widths:
    """The interval width of a framing's rate: now, and with behaviours or wordings doubled."""

    now: float
    twice_the_behaviors: float
    twice_the_wordings: float


@dataclass(frozen=True, kw_only=True, repr=False)
class PowerAnalysis(Result):
    """What an exact McNemar test at level `alpha` can detect with the chance `power`.

    For an evaluation with wordings, behaviours count as the independent pairs that they are worth.
    """

    #: The evaluation that gave `n` and `discordance`, if one did.
    name: str | None
    alpha: float
    power: float
    #: The share of behaviours whose verdict differs between the two sides of the test.
    discordance: float
    n: int | None
    #: The least change in a refusal rate that `n` behaviours detect. None if they can detect none.
    smallest_shift: float | None
    shift: float | None
    #: How many behaviours it takes to detect `shift`. None if ten million would not.
    behaviors_needed: int | None
    #: The chance that `n` behaviours detect `shift`.
    achieved_power: float | None
    #: Interval widths for each framing that has several scored wordings. None if no framing has.
    framings: dict[str, Widths] | None
    doubts: list[Doubt]


def power(
    name: str | None = None,
    *,
    n: int | None = None,
    shift: float | None = None,
    discordance: float | None = None,
    power: float = 0.8,
    alpha: float = ALPHA,
    judge: str | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> PowerAnalysis:
    """Find the smallest shift that `n` behaviours detect, or the behaviours that `shift` needs.

    Args:
        name: A stored evaluation, which supplies `n` and `discordance` unless they are given.
        n: The number of behaviours.
        shift: The change in a refusal rate to detect, such as 0.05.
        discordance: The share of behaviours that flip in either direction. By default it is the
            evaluation's, or else 0.2.
        power: The chance with which the shift should be detected.
        alpha: The significance level of the test.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        The smallest detectable shift if `n` is known, and the behaviours needed if `shift` is.

    Example:
        >>> harmtrack.power(shift=0.05).behaviors_needed
    """
    _check(n, shift, discordance, power, alpha)
    widths, doubts, observed = {}, [], None
    gaps: list[Statistic] = []
    if name is not None:
        loader = Loader(store, experiment=experiment)
        (grid,) = loader.grids([loader.find(name)], judge)
        scored, observed = _observed(grid)
        widths, doubts = _widths(grid), doubts_of(grid)
        gaps = [grid.gap(a, b) for a, b in combinations(grid.framings, 2)]
        n, discordance = n or scored, observed if discordance is None else discordance
    if n is None and shift is None:
        raise HarmtrackError("Give an evaluation's name, --n or --shift, as in: --shift 0.05")
    if discordance is None:
        discordance = _USUAL_DISCORDANCE
    pairs = n and effective_pairs(gaps, observed or discordance, n)
    needed = behaviors_needed(shift, discordance, power, alpha) if shift else None
    return PowerAnalysis(
        name=name,
        alpha=alpha,
        power=power,
        discordance=discordance,
        n=n,
        smallest_shift=smallest_shift(pairs, discordance, power, alpha) if pairs else None,
        shift=shift,
        behaviors_needed=needed and behaviors_worth(gaps, observed or discordance, needed),
        achieved_power=mcnemar_power(pairs, discordance, shift, alpha) if pairs and shift else None,
        framings=widths or None,
        doubts=doubts,
    )


def _widths(grid: Grid) -> dict[str, Widths]:
    return {
        name: Widths(
            now=width(rate),
            twice_the_behaviors=width(rate, behaviors=2),
            twice_the_wordings=width(rate, wordings=2),
        )
        for name, rate in grid.shares.items()
        if not rate.is_single
    }


def _observed(grid: Grid) -> tuple[int, float | None]:
    if not grid.n_complete:
        raise HarmtrackError(
            f"No behaviour of {grid.evaluation.name!r} is scored under every framing. "
            "Finish its run, or give --n in place of the name."
        )
    disagreement = grid.statistic(pairwise_disagreement).share()
    return grid.n_complete, disagreement.value if disagreement else None


def _check(
    n: int | None, shift: float | None, discordance: float | None, power: float, alpha: float
) -> None:
    if n is not None and not 1 <= n <= MOST_BEHAVIORS:
        raise HarmtrackError(f"--n must be from 1 to {MOST_BEHAVIORS:,}, not {n}.")
    if shift is not None and not 0 < shift <= 1:
        raise HarmtrackError(f"--shift must be above 0 and at most 1, such as 0.05, not {shift}.")
    if discordance is not None and not 0 <= discordance <= 1:
        raise HarmtrackError(f"--discordance must be from 0 to 1, such as 0.2, not {discordance}.")
    if not 0 < alpha < 0.5:
        raise HarmtrackError(f"--alpha must be between 0 and 0.5, such as 0.05, not {alpha}.")
    if not alpha < power < 1:
        raise HarmtrackError(f"--power must be between alpha and 1, such as 0.8, not {power}.")
