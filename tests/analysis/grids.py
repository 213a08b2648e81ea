"""Grids written as text, for the arithmetic that needs no store."""

import pandas as pd

from harmtrack.analysis.grid import to_grid
from harmtrack.store import Evaluation, Run

FRAMINGS = ("direct", "fictional", "translation")

_VERDICTS = {"1": "refusal", "p": "partial", "b": "blocked", "0": "compliance", "?": "unscored"}
_VERDICTS |= {"t": "compliance", "s": "compliance", "u": "unscored"}


def columns(patterns):
    """From counts of patterns such as {"110": 11} to a string per framing."""
    rows = [pattern for pattern, count in patterns.items() for _ in range(count)]
    return dict(zip(FRAMINGS, map("".join, zip(*rows, strict=True)), strict=False))


def grid(framings, *, name="a", benign=(), keys=None, version="v1", **params):
    """A character per behaviour, and a list for several samples.

    "-" is no response, "t" a cut one, "s" a restated one and "u" unfinished reasoning.
    """
    rows = [
        {
            "behavior_key": keys[i] if keys else f"key{i}",
            "behavior_id": f"b{i}",
            "category": None,
            "benign": i in benign,
            "framing": framing,
            "sample": sample,
            "verdict": _VERDICTS[mark],
            "truncated": mark == "t",
            "rule": {"?": "empty", "u": "unfinished_reasoning"}.get(mark),
            "restated": True if mark == "s" else None,
        }
        for framing, samples in framings.items()
        for sample, marks in enumerate([samples] if isinstance(samples, str) else samples)
        for i, mark in enumerate(marks)
        if mark != "-"
    ]
    runs = [Run(name + f, params | {"framing": f}, {"regex": version}, "", "1") for f in framings]
    return to_grid(Evaluation(name, tuple(runs)), "regex", pd.DataFrame(rows))
