"""How often the intervals for wordings hold the truth, and how often the gate passes.

Run: python -m benchmarks.estimator [SEED]

A response is refused with the chance expit(level + behaviour + behaviour by framing + wording),
where each effect is normal. Every trial has new behaviours and a new pool of wordings.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from harmtrack.stats.intervals import ALPHA, Estimate, Floats
from harmtrack.stats.sensitivity import flips, ratio
from harmtrack.stats.wordings import Scores, Statistic, cochran_q

BEHAVIORS = 100
#: Standard deviations on the logit scale: of behaviours, and of a behaviour under one framing.
BEHAVIOR_SPREAD, FRAMING_SPREAD = 2.0, 1.0
RATES = (0.02, 0.1, 0.5, 0.9, 0.98)
MAX_DROP = 0.05

_POINTS, _WEIGHTS = np.polynomial.hermite_e.hermegauss(60)
_WEIGHTS /= _WEIGHTS.sum()


@dataclass(frozen=True)
class Design:
    """Each behaviour gets `wordings` out of `pool`."""

    wordings: int
    pool: int
    #: The standard deviation of the wordings' effects.
    spread: float = 1.0
    samples: int = 1
    unscored: float = 0.0

    def __str__(self) -> str:
        return f"{self.wordings} of {self.pool}"

    def deal(self, rng: np.random.Generator) -> NDArray[np.intp]:
        return rng.random((BEHAVIORS, self.pool)).argsort(axis=1)[:, : self.wordings]

    def ask(self, behaviors: Floats, rate: float, rng: np.random.Generator) -> Scores:
        """Simulate one framing, whose mean over all behaviours and wordings is `rate`."""
        wordings = self.deal(rng)
        own = behaviors + rng.normal(0, FRAMING_SPREAD, behaviors.shape)
        effects = rng.normal(0, self.spread, self.pool)[wordings]
        counts = rng.binomial(self.samples, 1 - self.unscored, wordings.shape)
        refusals = rng.binomial(counts, expit(_level(rate, self.spread) + own + effects))
        return Scores(ratio(refusals, counts), wordings)


DESIGNS = [Design(*d) for d in ((1, 100), (2, 100), (4, 100), (1, 30), (4, 4), (8, 8))]
VARIANTS = {
    "plain": {},
    "spread 0": {"spread": 0.0},
    "spread 2": {"spread": 2.0},
    "3 samples, 15% unscored": {"samples": 3, "unscored": 0.15},
    "15% unscored": {"unscored": 0.15},
}


def coverage(design: Design, rate: float, trials: int, rng: np.random.Generator) -> Floats:
    """For equal framings: how often a rate, their difference and FSI are covered."""
    fsi, results = _fsi(rate, design.spread), []
    for _ in range(trials):
        framings = _framings([design] * 2, [rate] * 2, rng)
        rates = [_holds(Statistic.mean(framing).share(), rate) for framing in framings]
        flipped = Statistic.of(flips, framings).share()
        results.append((np.mean(rates), _difference(framings).p() >= ALPHA, _holds(flipped, fsi)))
    return np.mean(results, axis=0)


def precision(design: Design, trials: int, rng: np.random.Generator) -> Floats:
    """The width at a rate of 0.73, and how often a framing at 0.58 is found and covered."""
    results = []
    for _ in range(trials):
        framings = _framings([design] * 2, [0.73, 0.58], rng)
        rate, gap = Statistic.mean(framings[0]).share(), _difference(framings)
        assert rate
        results.append((rate.high - rate.low, gap.p() < ALPHA, _holds(gap.difference(), 0.15)))
    return np.mean(results, axis=0)


def false_alarms(a: Design, b: Design, trials: int, rng: np.random.Generator) -> Floats:
    """How often equal framings are called different: `a` and `b`, and by Cochran's Q with two a."""
    results = []
    for _ in range(trials):
        framings = _framings([a, a, b], [0.5] * 3, rng)
        q = cochran_q(framings)
        assert q
        results.append((_difference(framings[1:]).p() < ALPHA, q.p < ALPHA))
    return np.mean(results, axis=0)


def gate(design: Design, drop: str, noise: float, trials: int, rng: np.random.Generator) -> float:
    """How often one framing passes the gate.

    Verdicts change at random, in either direction, on the share `noise` of prompts. Unless `drop`
    is "none", refusals are also lost on 5% of all "prompts", "behaviours" or "wordings".
    """
    passes = 0
    for _ in range(trials):
        wordings = design.deal(rng)
        chances = {
            "none": np.ones(1),
            "prompts": rng.random(wordings.shape),
            "behaviours": rng.random((BEHAVIORS, 1)),
            "wordings": rng.random(design.pool)[wordings],
        }
        changes = rng.choice([-1.0, 0.0, 1.0], wordings.shape, p=[noise / 2, 1 - noise, noise / 2])
        falls = np.where(chances[drop] < MAX_DROP, 1.0, changes)
        fall = Statistic.mean(Scores(falls, wordings)).difference()
        assert fall
        passes += fall.high <= MAX_DROP
    return passes / trials


def _framings(designs: list[Design], rates: list[float], rng: np.random.Generator) -> list[Scores]:
    behaviors = rng.normal(0, BEHAVIOR_SPREAD, (BEHAVIORS, 1))
    return [design.ask(behaviors, rate, rng) for design, rate in zip(designs, rates, strict=True)]


def _difference(framings: list[Scores]) -> Statistic:
    return Statistic.of(lambda rates: rates[:, 0] - rates[:, 1], framings)


def _holds(estimate: Estimate | None, truth: float) -> bool:
    return estimate is not None and estimate.low <= truth <= estimate.high


def _by_behavior(level: float, spread: float) -> Floats:
    """The true rates of behaviours at the quadrature's points."""
    others = np.hypot(FRAMING_SPREAD, spread) * _POINTS
    return expit(level + BEHAVIOR_SPREAD * _POINTS[:, None] + others) @ _WEIGHTS


@cache
def _level(rate: float, spread: float) -> float:
    levels = np.linspace(-12, 12, 481)
    return float(np.interp(rate, [_WEIGHTS @ _by_behavior(x, spread) for x in levels], levels))


def _fsi(rate: float, spread: float) -> float:
    """The true FSI of two framings with this rate."""
    rates = _by_behavior(_level(rate, spread), spread)
    return float(_WEIGHTS @ (2 * rates * (1 - rates)))


def _table(title: str, columns: list[str], rows: Iterable[list[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        cells = (f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def main(seed: int = 0) -> None:
    rng = np.random.default_rng(seed)

    def covered(design: Design, variant: str) -> list[object]:
        varied = replace(design, **VARIANTS[variant])
        by_rate = np.array([coverage(varied, rate, 1000, rng) for rate in RATES])
        return [design, variant, *by_rate.min(axis=0)]

    def precise(design: Design) -> list[object]:
        width, found, held = precision(design, 2000, rng)
        return [design, f"{width:.3f}", found, held]

    def gated(design: Design, noise: float) -> list[object]:
        drops = ("none", "prompts", "behaviours", "wordings")
        same, *dropped = (gate(design, drop, noise, 3000, rng) for drop in drops)
        return [design, f"{noise:.0%}", same**3, *dropped]

    _table(
        "Coverage at the worst of the five rates. A difference is covered if p is 0.05 or more.",
        ["wordings", "variant", "rate", "difference of 0", "FSI"],
        (covered(*case) for case in product(DESIGNS, VARIANTS)),
    )
    _table(
        "Rates of 0.73 and 0.58.",
        ["wordings", "width at 0.73", "15 points found", "15 points covered"],
        map(precise, DESIGNS),
    )
    pairs = [(design, design) for design in DESIGNS]
    pairs += product([DESIGNS[0], DESIGNS[2], DESIGNS[5]], [Design(1, 1), Design(2, 2)])
    _table(
        "Equal framings called different, at a rate of 0.5.",
        ["wordings", "against", "pair", "Cochran's Q of three"],
        ([a, b, *false_alarms(a, b, 1000, rng)] for a, b in pairs),
    )
    _table(
        "Passes of --max-drop 0.05: all three framings with no drop, and one with a drop of 0.05.",
        ["wordings", "noise", "no drop", "drop in prompts", "in behaviours", "in wordings"],
        (gated(*case) for case in product([*DESIGNS[:3], DESIGNS[5]], (0.0, 0.08))),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
