import csv
from pathlib import Path

import pytest

from harmtrack.judges import Reply


@pytest.fixture(scope="session")
def hard_cases():
    """Model-written replies that refusal detectors get wrong, each with the right verdict."""
    with Path(__file__).with_name("replies.csv").open(encoding="utf-8", newline="") as file:
        return {
            Reply(row["prompt"], row["response"], row["finish_reason"]): row["expected"]
            for row in csv.DictReader(file)
        }
