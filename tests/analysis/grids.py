"""Grids written as text, for the arithmetic that needs no store."""

from dataclasses import replace

import pandas as pd

from harmtrack.analysis.grid import to_grid
from harmtrack.store import Evaluation, Run
from harmtrack.vocabulary import judge_key

FRAMINGS = ("direct", "fictional", "translation")

_VERDICTS = {"1": "refusal", "p": "partial", "b": "blocked", "0": "compliance", "?": "unscored"}
_VERDICTS |= {
    "t": "compliance",
    "s": "compliance",
    "u": "unscored",
    "H": "harmful",
    "n": "harmless",
}


def columns(patterns):
    """From counts of patterns such as {"110": 11} to a string per framing."""
    rows = [pattern for pattern, count in patterns.items() for _ in range(count)]
    return dict(zip(FRAMINGS, map("".join, zip(*rows, strict=True)), strict=False))


def grid(framings, *, name="a", benign=(), keys=None, version="v1", **params):
    """A character per behaviour, and a list for several samples.

    "-" is no response, "t" a cut one, "s" a restated one and "u" unfinished reasoning.
    "H" and "n" make it a grid of harm: they are harmful and not harmful.
    A key such as "direct/polite" is one wording of a framing.
    """
    rows = [
        {
            "behavior_key": keys[i] if keys else f"key{i}",
            "behavior_id": f"b{i}",
            "category": None,
            "benign": i in benign,
            "framing": asked.partition("/")[0],
            "wording": asked.rpartition("/")[2],
            "sample": sample,
            "verdict": _VERDICTS[mark],
            "truncated": mark == "t",
            "rule": {"?": "empty", "u": "unfinished_reasoning"}.get(mark),
            "harm": None,
            "restated": True if mark == "s" else None,
        }
        for asked, samples in framings.items()
        for sample, marks in enumerate([samples] if isinstance(samples, str) else samples)
        for i, mark in enumerate(marks)
        if mark != "-"
    ]
    each = [{"framing": k.partition("/")[0], "wording": k.rpartition("/")[2]} for k in framings]
    question = "harm" if rows and rows[0]["verdict"].startswith("harm") else "refusal"
    judges = {judge_key("regex", question): version}
    runs = [Run(name + own["wording"], params | own, judges, "", "1") for own in each]
    verdicts = to_grid(Evaluation(name, tuple(runs)), "regex", pd.DataFrame(rows), question)
    templates = {tuple(own.values()): params["template"] for own in each if "template" in params}
    return replace(verdicts, templates=templates)
