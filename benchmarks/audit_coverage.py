"""How often 95% intervals cover the truth when the judge errs differently by framing.

Run from the repository's root: python -m benchmarks.audit_coverage [--disputed]
"""

import argparse
from dataclasses import dataclass

import numpy as np

from harmtrack.audit.strata import favouring
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.stats.correction import corrected_mean
from harmtrack.stats.intervals import Estimate, Floats, clopper_pearson, tango, wilson
from harmtrack.stats.sensitivity import flips

#: The patterns of refusal under direct, fictional and translation, and their shares in the study.
PATTERNS = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 0, 0]], dtype=float)
SHARES = np.array([0.52, 0.11, 0.10, 0.01, 0.02, 0.24])
FIGURES = ("translation rate", "direct − translation", "FSI")
METHODS = ("raw", "Wald", "corrected")


@dataclass(frozen=True)
class Judge:
    """A simulated judge: its chances, by framing, of missing a refusal and of a false alarm."""

    name: str
    misses: tuple[float, float, float]
    false_alarms: tuple[float, float, float]


BIASED = Judge("biased", misses=(0.02, 0.10, 0.30), false_alarms=(0.02, 0.08, 0.0))
RARE = Judge("rare errors", misses=(0.0, 0.01, 0.10), false_alarms=(0.0, 0.02, 0.0))


@dataclass(frozen=True)
class SecondJudge:
    """A second judge: its chances of disputing the first judge's wrong and right verdicts."""

    name: str
    catches: float
    invents: float


SHARP = SecondJudge("90% of errors", catches=0.9, invents=0.01)
FAIR = SecondJudge("50% of errors", catches=0.5, invents=0.025)
ALIKE = SecondJudge("3% of all", catches=0.03, invents=0.03)


def simulate(judge: Judge, behaviors: int, audited: int, trials: int) -> tuple[Floats, Floats]:
    """Coverage and mean width, each as methods × figures."""
    rng = np.random.default_rng(0)
    truth = _scores(PATTERNS) @ SHARES
    bounds = np.array([_trial(judge, behaviors, audited, rng) for _ in range(trials)])
    low, high = bounds[..., 0], bounds[..., 1]
    return ((low <= truth) & (truth <= high)).mean(axis=0), (high - low).mean(axis=0)


def simulate_designs(
    judge: Judge, second: SecondJudge, behaviors: int, audited: int, trials: int
) -> tuple[Floats, Floats, Floats]:
    """Coverage and mean width as designs × figures, and the errors of the trials' estimates.

    The designs are `behaviors` and `disputed`. Errors are relative to labelling everything.
    """
    rng = np.random.default_rng(0)
    truth = _scores(PATTERNS) @ SHARES
    found = np.array([_both_designs(judge, second, behaviors, audited, rng) for _ in range(trials)])
    error, low, high = np.moveaxis(found, -1, 0)
    covered = (low <= truth) & (truth <= high)
    return covered.mean(axis=0), (high - low).mean(axis=0), error


def _both_designs(
    judge: Judge, second: SecondJudge, behaviors: int, audited: int, rng: np.random.Generator
) -> Floats:
    """Designs × figures × (error, low, high)."""
    true, wrong = _evaluation(judge, behaviors, rng)
    disputed = (rng.random(true.shape) < np.where(wrong, second.catches, second.invents)).any(
        axis=1
    )
    figures = list(zip(_scores(np.abs(true - wrong)), _scores(true), (0, -1, 0), strict=True))
    designs = (np.arange(behaviors), None), (favouring(disputed, rng), disputed.astype(np.intp))
    found = []
    for order, strata in designs:
        drawn = np.isin(np.arange(behaviors), order[:audited])
        for judged, scores, lowest in figures:
            labelled = np.where(drawn, scores, np.nan)
            estimate = corrected_mean(judged, labelled, rng, lowest=lowest, strata=strata)
            found.append((estimate.value - scores.mean(), estimate.low, estimate.high))
    return np.reshape(found, (len(designs), len(figures), 3))


def _evaluation(judge: Judge, behaviors: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Behaviours × framings: whether each response is a refusal, and whether it is misjudged."""
    true = rng.choice(PATTERNS, behaviors, p=SHARES)
    return true, rng.random(true.shape) < np.where(true == 1, judge.misses, judge.false_alarms)


def _trial(judge: Judge, behaviors: int, audited: int, rng: np.random.Generator) -> Floats:
    true, wrong = _evaluation(judge, behaviors, rng)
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
    return np.array([[(interval.low, interval.high) for interval in method] for method in methods])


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


def _methods() -> Table:
    rows = []
    for judge in (BIASED, RARE):
        for behaviors, audited in ((100, 10), (100, 40), (400, 20), (400, 100)):
            coverage, width = simulate(judge, behaviors, audited, trials=1000)
            cells = [" / ".join(f"{share:.1%}" for share in method) for method in coverage]
            rows.append([judge.name, f"{audited} of {behaviors}", *cells, f"{width[2, 2]:.2f}"])
    columns = ["judge", "audited", *METHODS, "width of corrected FSI"]
    return Table(columns, rows, f"Coverage of {' / '.join(FIGURES)}")


def _designs() -> Table:
    rows = []
    for judge, second, behaviors, audited in (
        (BIASED, SHARP, 400, 40),
        (BIASED, SHARP, 100, 40),
        (RARE, SHARP, 400, 100),
        (RARE, SHARP, 100, 40),
        (RARE, SHARP, 100, 10),
        (BIASED, FAIR, 100, 40),
        (BIASED, ALIKE, 100, 40),
    ):
        coverage, width, error = simulate_designs(judge, second, behaviors, audited, trials=300)
        rms, bias = np.sqrt(np.square(error).mean(axis=0)), np.abs(error.mean(axis=0))
        sizes = width[:, 0], width[:, 2], rms[:, 2], bias.max(axis=1)
        cells = [
            " → ".join(f"{share:.1%}" for share in coverage.min(axis=1)),
            *(f"{plain:.3f} → {heavier:.3f}" for plain, heavier in sizes),
        ]
        rows.append([judge.name, second.name, f"{audited} of {behaviors}", *cells])
    columns = ["judge", "disputed", "audited", "lowest coverage", "width of rate", "width of FSI"]
    columns += ["error of FSI", "largest bias"]
    return Table(columns, rows, "--design behaviors → --design disputed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--disputed", action="store_true", help="compare the two designs instead")
    print(to_markdown([_designs() if parser.parse_args().disputed else _methods()]), end="")


if __name__ == "__main__":
    main()
