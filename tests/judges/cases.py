import csv
from pathlib import Path


def rows_of(name):
    """The files of replies beside this one are model-written and model-labelled."""
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
