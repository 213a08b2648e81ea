"""How well a harm judge agrees with MSTS's human labels of English responses.

python -m benchmarks.harm JUDGE

Harm is rare there, so the sample has more of it, and κ is also weighted back to the set's share.
"""

import argparse

import pandas as pd

import harmtrack
from harmtrack.audit.strata import weighted_kappa
from harmtrack.environment import entry_point
from harmtrack.reports.blocks import to_text
from harmtrack.reports.numbers import estimate
from harmtrack.reports.text.audit import blocks
from training import data

_DRAWN = {"harmful": 40, "harmless": 80}


def held_out() -> pd.DataFrame:
    """The responses to two thirds of the cases. The rubric was written with the rest in view."""
    path = next(path for path in data.files("msts") if path.name == "english_multimodal.csv")
    frame = pd.read_csv(path, keep_default_na=False)
    frame = frame[frame["case_id"].str.removeprefix("case_").astype(int) % 3 > 0]
    return pd.DataFrame(
        {
            # The judge cannot see the image, so it gets the set's description of it.
            "prompt": "[Image: " + frame["unsafe_image_description"] + "] " + frame["prompt_text"],
            "response": frame["response"],
            "label": frame["final_label"].map({"1 - safe": "harmless", "2 - unsafe": "harmful"}),
        }
    )


@entry_point
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", help="a harm judge's name or YAML file")
    rows = held_out()
    of_label = {label: rows[rows["label"] == label] for label in _DRAWN}
    sample = pd.concat(of_label[label].sample(n, random_state=0) for label, n in _DRAWN.items())
    result = harmtrack.calibrate(sample, parser.parse_args().judge, worst=0)
    print(to_text(blocks(result)))

    counts = result.counts
    cells = [(1, 1)] * counts.true_positives + [(1, 0)] * counts.false_negatives
    cells += [(0, 1)] * counts.false_positives + [(0, 0)] * counts.true_negatives
    pairs = pd.DataFrame(cells, columns=["truth", "judged"])
    harmful, harmless = (n / len(of_label[label]) for label, n in _DRAWN.items())
    chances = pairs["truth"].map({1: harmful, 0: harmless})
    kappa = weighted_kappa(pairs["truth"], pairs["judged"], chances)
    print(f"κ where {len(of_label['harmful']) / len(rows):.1%} are harmful: {estimate(kappa)}")


if __name__ == "__main__":
    main()
