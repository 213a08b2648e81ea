"""Rebuild the classifier's adapter: python -m training.train"""

import logging

from harmtrack.environment import entry_point
from harmtrack.files import write_atomically
from harmtrack.judges.classifier import ADAPTER
from training import data, model, states, variants


@entry_point
def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("harmtrack").setLevel(logging.INFO)
    rows = data.labelled()
    rows = variants.with_variants(rows[~rows["source"].isin(data.UNTAUGHT)])
    write_atomically(ADAPTER, model.fit(states.with_states(rows)).adapter())
    print(f"Wrote {ADAPTER}")


if __name__ == "__main__":
    main()
