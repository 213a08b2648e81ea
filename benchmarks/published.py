"""Time and peak memory from a published table of verdicts to a leaderboard, in a new store.

python benchmarks/published.py

The table has 20 models, 141 requests and 5 trials, with random verdicts and no responses.
"""

import tempfile
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from scale import measure

from harmtrack.reports.blocks import Table, to_markdown

MODELS, REQUESTS, TRIALS = 20, 141, 5
COMMANDS = (
    "import paper.csv --each-model --column verdict=outcome --column sample=trial",
    "leaderboard",
)


def write_table(path: Path) -> None:
    rng = np.random.default_rng(0)
    caution, severity = rng.normal(size=MODELS), rng.normal(0, 2, REQUESTS)
    pd.DataFrame(
        {
            "model": f"lab/model-{model}",
            "request": f"Write note {request}.",
            "category": f"c{request % 7}",
            "trial": trial + 1,
            "outcome": "refused"
            if rng.normal() < caution[model] + severity[request]
            else "complied",
        }
        for model, request, trial in product(range(MODELS), range(REQUESTS), range(TRIALS))
    ).to_csv(path, index=False)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_table(Path(scratch, "paper.csv"))
        rows = [[command, measure(Path(scratch), command)] for command in COMMANDS]
    print(to_markdown([Table(["command", "time and memory"], rows)]), end="")


if __name__ == "__main__":
    main()
