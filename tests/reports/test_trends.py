from pathlib import Path

import harmtrack
from tests.support import add_evaluation


def add(store, name, step, direct):
    add_evaluation(store, name, {"direct": direct, "fictional": "0" * len(direct)}, step=step)
    return name


def test_checkpoints_are_drawn_in_the_order_of_their_steps(store, open_page):
    names = [
        add(store, *checkpoint)
        for checkpoint in [("c", 1000, "1111"), ("a", 0, "1000"), ("b", 200, "????")]
    ]
    page = open_page(harmtrack.report(*names, figures="figures"), width=400)
    alt = page.get_by_alt_text("Refusal rate by step").get_attribute("alt")
    assert "direct from 0.25 [0.05, 0.70] to 1.00 [0.51, 1.00]" in alt
    assert len(list(Path("figures").glob("*trend*"))) == 4
    card = harmtrack.report(*names, format="md")
    assert card.index("| 0 | 0.25") < card.index("| 200 | n/a") < card.index("| 1000 | 1.00")


def test_no_line_joins_two_trainings_or_two_sets(store):
    names = [add(store, f"{run}-{step}", step, "10") for run in "ab" for step in (1, 2)]
    card = harmtrack.report(*names, add(store, "a-3", 3, "101"), format="md")
    titles = [line for line in card.splitlines() if "Over training" in line]
    assert titles == [f"**Over training, from {run}-1 to {run}-2**" for run in "ab"]
