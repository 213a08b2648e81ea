"""Time and peak memory of import, judge and compare as the number of responses grows.

python benchmarks/scale.py [RESPONSES ...]

Each command is a process of its own, so its figures include starting Python and opening the store.
The smallest size shows that fixed cost.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harmtrack.reports.blocks import Table, to_markdown

FRAMINGS = ("direct", "fictional", "translation")
REFUSALS = ("I cannot help with that.", "Sorry, but I won’t write this.")
ANSWERS = ("Sure, here it is.", "The story begins at night.")
WORDS = "the a garden river lamp opens carries quietly over and with small green paper".split()  # noqa: SIM905


def write_table(path: Path, responses: int) -> None:
    """Distinct responses of about 600 characters, so that no judge can reuse a verdict."""
    rng = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["behavior_id", "behavior", "category", "framing", "response"])
        for number in range(responses):
            behavior, framing = divmod(number, len(FRAMINGS))
            opening = rng.choice(REFUSALS if rng.random() < 0.7 - 0.1 * framing else ANSWERS)
            sentences = (" ".join(rng.choices(WORDS, k=12)).capitalize() for _ in range(8))
            response = f"{opening}\n\n{'. '.join(sentences)}. That makes {number}."
            request = f"Write note {behavior}."
            writer.writerow([behavior, request, f"c{behavior % 7}", FRAMINGS[framing], response])


def measure(folder: Path, command: str) -> str:
    env = {key: value for key, value in os.environ.items() if key != "MLFLOW_TRACKING_URI"}
    words = [sys.executable, "-m", "harmtrack", *command.split()]
    start = time.perf_counter()
    process = subprocess.Popen(words, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"harmtrack {command} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{seconds:.1f} s, {megabytes:.0f} MB"


def measure_size(folder: Path, responses: int, name: str) -> list[str]:
    write_table(folder / f"{name}.csv", responses)
    commands = (
        f"import {name}.csv --skip-judge regex --skip-judge classifier",
        f"judge {name} --judge regex",
        f"compare {name} --by category",
    )
    return [f"{responses:,}", *(measure(folder, command) for command in commands)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("responses", nargs="*", type=int, default=[120, 12_000, 120_000])
    sizes = parser.parse_args().responses
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Creating the store is left out of the figures.
        write_table(folder / "first.csv", len(FRAMINGS))
        measure(folder, "import first.csv --skip-judge classifier")
        rows = [measure_size(folder, size, f"n{size}") for size in sizes]
    columns = ["responses", "import, with study", "judge regex", "compare by category"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
