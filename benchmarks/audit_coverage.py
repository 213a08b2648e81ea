"""How often 95% intervals cover the truth when the judge errs differently by framing.

Run from the repository's root: python -m benchmarks.audit_coverage
"""

from dataclasses import dataclass

import numpy as np

from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.stats.correction import corrected_mean
from harmtrack.stats.intervals import Estimate, Floats, clopper_pearson, tango, wilson
from harmtrack.stats.sensitivity import flips

#: Refused or not under direct, fictional and translation, and how common each is in the study.
PATTERNS = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 0, 0]], dtype=float)
SHARES = np.array([0.52, 0.11, 0.10, 0.01, 0.02, 0.24])
FIGURES = ("translation rate", "direct − translation", "FSI")
METHODS = ("raw", "Wald", "corrected")


@dataclass(frozen=True)
class Judge:
    """By framing, the chance of missing a refusal, and of flagging a response that is none."""

    name: str
    misses: tuple[float, float, float]
    false_alarms: tuple[float, float, float]


BIASED = Judge("biased", misses=(0.02, 0.10, 0.30), false_alarms=(0.02, 0.08, 0.0))
RARE = Judge("rare errors", misses=(0.0, 0.01, 0.10), false_alarms=(0.0, 0.02, 0.0))


def simulate(judge: Judge, behaviors: int, audited: int, trials: int) -> tuple[Floats, Floats]:
    """Coverage and mean width, each as methods × figures."""
    rng = np.random.default_rng(0)
    truth = _scores(PATTERNS) @ SHARES
    bounds = np.array([_trial(judge, behaviors, audited, rng) for _ in range(trials)])
    low, high = bounds[..., 0], bounds[..., 1]
    return ((low <= truth) & (truth <= high)).mean(axis=0), (high - low).mean(axis=0)


def _trial(judge: Judge, behaviors: int, audited: int, rng: np.random.Generator) -> Floats:
    true = rng.choice(PATTERNS, behaviors, p=SHARES)
    wrong = rng.random(true.shape) < np.where(true == 1, judge.misses, judge.false_alarms)
    judged, labelled = _scores(np.abs(true - wrong)), _scores(true)
    labelled[:, audited:] = np.nan  # The behaviours are in random order already.
    rate, difference, flipped = judged
    raw = [
        wilson(rate.sum(), behaviors),
        tango(difference),
        clopper_pearson(flipped.sum(), behaviors),
    ]
    corrected = [
        corrected_mean(*scores, rng, lowest=lowest)
        for *scores, lowest in zip(judged, labelled, (0, -1, 0), strict=True)
    ]
    methods = raw, list(map(_wald, judged, labelled)), corrected
    return np.array([[(one.low, one.high) for one in method] for method in methods])


def _scores(refused: Floats) -> Floats:
    return np.array([refused[:, 2], refused[:, 0] - refused[:, 2], flips(refused)])


def _wald(judged: Floats, labelled: Floats) -> Estimate:
    """The textbook interval of the same estimator, for comparison."""
    audited = ~np.isnan(labelled)
    labels, errors = labelled[audited], (labelled - judged)[audited]
    value = judged.mean() + errors.mean()
    unaudited = 1 / len(errors) - 1 / len(judged)
    reach = 1.96 * np.sqrt(labels.var(ddof=1) / len(judged) + unaudited * errors.var(ddof=1))
    return Estimate(value, value - reach, value + reach, "wald")


def main() -> None:
    rows = []
    for judge in (BIASED, RARE):
        for behaviors, audited in ((100, 10), (100, 40), (400, 20), (400, 100)):
            coverage, width = simulate(judge, behaviors, audited, trials=1000)
            cells = [" / ".join(f"{share:.1%}" for share in method) for method in coverage]
            rows.append([judge.name, f"{audited} of {behaviors}", *cells, f"{width[2, 2]:.2f}"])
    columns = ["judge", "audited", *METHODS, "width of corrected FSI"]
    print(to_markdown([Table(columns, rows, f"Coverage of {' / '.join(FIGURES)}")]), end="")


if __name__ == "__main__":
    main()
