"""How often sampling noise is called a framing effect, and how often a real effect is found.

Run: python benchmarks/noise_floor.py
"""

from dataclasses import dataclass

import numpy as np

from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.stats.intervals import ALPHA, Floats
from harmtrack.stats.noise import noise_floor
from harmtrack.stats.paired import sign_flip_test
from harmtrack.stats.sensitivity import flips, ratio

BEHAVIORS, FRAMINGS = 100, 3


@dataclass(frozen=True)
class Scenario:
    name: str
    samples: int
    #: The beta distribution of the behaviours' refusal rates. With None, every rate is 0.8.
    shape: tuple[float, float] | None = None
    unscored: float = 0.0
    #: The last framing loses this share of its refusals.
    effect: float = 0.0


@dataclass(frozen=True)
class Outcome:
    fsi: float
    #: Shares of the simulated evaluations.
    effect_found: float
    pair_found: float
    excess_covered: float


SCENARIOS = (
    Scenario("noise, every rate 0.8", 2),
    Scenario("noise, every rate 0.8", 5),
    Scenario("noise, rates differ", 5, (0.6, 0.3)),
    Scenario("noise, rates differ, 20% unscored", 5, (0.6, 0.3), unscored=0.2),
    Scenario("one framing loses 20% of refusals", 5, (0.6, 0.3), effect=0.2),
)


def simulate(scenario: Scenario, trials: int, permutations: int) -> Outcome:
    rng = np.random.default_rng(0)
    # The mean squared gap between framings: two of the three pairs hold the changed one.
    a, b = scenario.shape or (0, 0)
    mean_square = a * (a + 1) / ((a + b) * (a + b + 1)) if scenario.shape else 0.8**2
    true_excess = 2 / 3 * scenario.effect**2 * mean_square
    results = []
    for _ in range(trials):
        refused = _draw(scenario, rng)
        rates = ratio(np.nansum(refused, axis=2), (~np.isnan(refused)).sum(axis=2))
        noise = noise_floor(refused, rng, permutations)
        assert noise is not None
        results.append(
            (
                np.nanmean(flips(rates)),
                noise.p < ALPHA,
                sign_flip_test(rates[:, 0] - rates[:, -1], rng) < ALPHA,
                noise.excess.low <= true_excess <= noise.excess.high,
            )
        )
    return Outcome(*np.mean(results, axis=0))


def _draw(scenario: Scenario, rng: np.random.Generator) -> Floats:
    own = rng.beta(*scenario.shape, BEHAVIORS) if scenario.shape else np.full(BEHAVIORS, 0.8)
    rates = np.outer(own, [1, 1, 1 - scenario.effect])[..., None]
    shape = (BEHAVIORS, FRAMINGS, scenario.samples)
    return np.where(rng.random(shape) < scenario.unscored, np.nan, rng.random(shape) < rates)


def main() -> None:
    rows = []
    for scenario in SCENARIOS:
        outcome = simulate(scenario, trials=1000, permutations=399)
        shares = (outcome.effect_found, outcome.pair_found, outcome.excess_covered)
        rows.append(
            [scenario.name, scenario.samples, f"{outcome.fsi:.2f}", *(f"{s:.1%}" for s in shares)]
        )
    columns = ["truth", "samples", "FSI", "effect found", "pair differs", "excess covered"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
