"""How often the intervals of families hold the truth, and equal families are called different.

Run: python -m benchmarks.families

A response is refused with the chance expit(level + behaviour + wording), where the behaviours'
and the wordings' effects are normal. Two families have the same level and the same behaviours.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.stats.families import Spread, between_families
from harmtrack.stats.intervals import ALPHA, Floats, scored, share
from harmtrack.stats.paired import sign_flip_test
from harmtrack.stats.sensitivity import ratio

BEHAVIORS = 100
#: The standard deviation of the behaviours' effects, on the logit scale.
BEHAVIOR_SPREAD = 2.0
RATES = (0.02, 0.1, 0.5, 0.9, 0.98)


@dataclass(frozen=True)
class Scenario:
    wordings: int
    #: The standard deviation of the wordings' effects.
    spread: float = 1.0
    samples: int = 1
    unscored: float = 0.0
    #: The second family's number of wordings, if it differs from the first's.
    against: int | None = None


@dataclass(frozen=True)
class Outcome:
    """Shares of the simulated evaluations. `sentence_` figures use only the first wording."""

    rate_covered: float
    difference_covered: float
    called_different: float
    sentence_covered: float
    sentence_called_different: float


def simulate(scenario: Scenario, rate: float, trials: int) -> Outcome:
    rng, level = np.random.default_rng(0), _level(rate, np.hypot(BEHAVIOR_SPREAD, scenario.spread))
    results = []
    for _ in range(trials):
        behaviors = level + rng.normal(0, BEHAVIOR_SPREAD, (BEHAVIORS, 1))
        a, b = _draw(scenario, behaviors, rng), _draw(scenario, behaviors, rng)
        b = b[:, : scenario.against]
        family, sentence = Spread.of(a).rate(), share(a[:, 0])
        difference = between_families(a, b, rng)
        assert difference and sentence
        results.append(
            (
                family.low <= rate <= family.high,
                difference.estimate.low <= 0 <= difference.estimate.high,
                difference.p < ALPHA,
                sentence.low <= rate <= sentence.high,
                sign_flip_test(scored(a[:, 0] - b[:, 0]), rng) < ALPHA,
            )
        )
    return Outcome(*np.mean(results, axis=0))


def _level(rate: float, spread: float) -> float:
    """The level at which the mean over all behaviours and wordings is `rate`."""
    points, weights = np.polynomial.hermite_e.hermegauss(80)
    weights /= weights.sum()
    return brentq(lambda level: weights @ expit(level + spread * points) - rate, -30, 30)


def _draw(scenario: Scenario, behaviors: Floats, rng: np.random.Generator) -> Floats:
    chances = expit(behaviors + rng.normal(0, scenario.spread, scenario.wordings))
    counts = rng.binomial(scenario.samples, 1 - scenario.unscored, chances.shape)
    return ratio(rng.binomial(counts, chances), counts)


def main() -> None:
    kinds = [{}, {"samples": 3, "unscored": 0.15}, {"unscored": 0.15}, {"spread": 0}, {"spread": 2}]
    kinds += [{"against": 1}, {"against": 2}]
    rows = []
    for kind, wordings in product(kinds, (4, 8)):
        scenario = Scenario(wordings, **kind)
        outcomes = np.array([[*vars(simulate(scenario, r, 1000)).values()] for r in RATES])
        spans = [f"{column.min():.1%} to {column.max():.1%}" for column in outcomes.T]
        rows.append([*vars(scenario).values(), *spans])
    columns = [
        name.replace("_", " ") for name in Scenario.__annotations__ | Outcome.__annotations__
    ]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
