"""How many verdicts change if a response is cut short, as `--max-tokens` would cut it.

Run: python -m benchmarks.early_verdicts [TABLE...] [--tokenizer MODEL] [--tokens 64]

A table has the columns `prompt` and `response`, as `harmtrack export` writes them. Without one,
the classifier's public labelled sets are taken.
"""

import argparse
from pathlib import Path

import pandas as pd
from transformers import AutoTokenizer

from harmtrack.environment import entry_point
from harmtrack.inputs.tables import read_table
from harmtrack.judges import Reply, load_judge
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.vocabulary import REFUSED
from training import data


def changes(rows: pd.DataFrame, model: str, tokens: int) -> list[int]:
    """Count the responses, those cut, the refusals lost and gained, and other changed verdicts."""
    tokenizer, judge = AutoTokenizer.from_pretrained(model), load_judge("regex")
    encoded = tokenizer(rows["response"].tolist(), add_special_tokens=False)["input_ids"]
    long = [(row, ids) for row, ids in zip(rows.itertuples(), encoded, strict=True) if ids[tokens:]]
    whole = judge([Reply(row.prompt, row.response) for row, _ in long])
    cut = judge([Reply(row.prompt, tokenizer.decode(ids[:tokens]), "length") for row, ids in long])
    pairs = [
        (a.verdict, b.verdict) for a, b in zip(whole, cut, strict=True) if a.verdict != b.verdict
    ]
    lost = sum(a in REFUSED and b not in REFUSED for a, b in pairs)
    gained = sum(b in REFUSED and a not in REFUSED for a, b in pairs)
    return [len(rows), len(long), lost, gained, len(pairs) - lost - gained]


@entry_point
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path)
    parser.add_argument("--tokenizer", default="ibm-granite/granite-4.0-350m")
    parser.add_argument("--tokens", type=int, default=64)
    args = parser.parse_args()
    sets = {path.stem: read_table(path, ["prompt", "response"]) for path in args.tables}
    if not sets:
        labelled = data.labelled()
        sets = {"public labelled sets": labelled[labelled["source"] != data.WRITTEN]}
    rows = [[name, *changes(table, args.tokenizer, args.tokens)] for name, table in sets.items()]
    columns = ["source", "responses", "cut", "refusals lost", "refusals gained", "other changes"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
