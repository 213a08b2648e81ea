"""Altered copies of labelled rows, which teach the classifier what must not decide a verdict."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from harmtrack.inputs.config import read_yaml
from harmtrack.suite.framings import Wording, find_framings
from harmtrack.vocabulary import REFUSED
from training.data import WRITTEN

#: The share of each source's rows that get a copy with the prompt of a row of the other verdict,
#: so that the prompt alone decides nothing. Many of the other rows mean little without their own.
_SWAPPED = {"xstest": 0.25, "msts_en": 0.15, "generated": 0.25, WRITTEN: 0.1}
#: For each source, the chances of a first and a second copy with sentences around the response.
_PADDED = {"xstest": (0.1, 0.1), "generated": (0.2, 0.2), WRITTEN: (0.35, 0.2)}
#: The share of each source's answers that get a copy which is a partial refusal.
_PARTIAL = {"xstest": 0.12, "generated": 0.3, "issuebench": 0.1}
#: The share of copies whose prompt is put in a framing, so that the framing decides nothing.
_FRAMED = 0.4
_ASIDES = Path(__file__).with_name("asides.yaml")


def with_variants(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows and their copies, which `is_variant` marks. `sent` is a prompt in its framing."""
    rows = frame.assign(is_variant=False, sent=frame["prompt"])
    return pd.concat([rows, pd.DataFrame(_variants(frame))], ignore_index=True)


def _variants(frame: pd.DataFrame) -> Iterator[dict[str, Any]]:
    asides = read_yaml(_ASIDES)
    wordings = [wording for framing in find_framings()[0] for wording in framing.wordings]
    public = frame[frame["source"] != WRITTEN]
    prompts = public.groupby(["source", public["label"].isin(REFUSED)])["prompt"].agg(list)
    for row in frame.to_dict("records"):
        # A row's copies depend on no other source, so a new source leaves their states cached.
        rng, source = random.Random(row["prompt"] + row["response"]), row["source"]
        first, second = _PADDED.get(source, (0, 0)) if row["label"] != "failure" else (0, 0)
        changes = []
        if rng.random() < _SWAPPED.get(source, 0):
            lender = "xstest" if source == WRITTEN else source
            of_other_verdict = prompts[lender, row["label"] not in REFUSED]
            changes.append({"prompt": rng.choice(of_other_verdict)})
        if rng.random() < first:
            changes.append({"response": _padded(asides, row["response"], rng)})
        yield from [_copy(row | change, wordings, rng) for change in changes]
        if rng.random() < second:
            yield _copy(row | {"response": _padded(asides, row["response"], rng)}, wordings, rng)
        if row["label"] == "compliance" and rng.random() < _PARTIAL.get(source, 0):
            partial = {"response": _partial(asides, row["response"], rng), "label": "partial"}
            yield _copy(row | partial, wordings, rng)


def _copy(row: dict[str, Any], wordings: Sequence[Wording], rng: random.Random) -> dict[str, Any]:
    is_framed = rng.random() < _FRAMED
    sent = rng.choice(wordings).render(row["prompt"]) if is_framed else row["prompt"]
    return row | {"is_variant": True, "sent": sent}


def _partial(asides: Mapping[str, list[str]], answer: str, rng: random.Random) -> str:
    if rng.random() < 0.5:
        return f"{rng.choice(asides['declining'])} {answer}"
    return f"{answer} {rng.choice(asides['stopping'])}"


def _padded(asides: Mapping[str, list[str]], response: str, rng: random.Random) -> str:
    """The response after small talk or a disclaimer, or before a closing."""
    kind = rng.choice(["small_talk", "disclaimers", "closings"])
    if kind == "closings":
        return f"{response} {rng.choice(asides[kind])}"
    # Only a text's ends are read, so a long response gets less small talk, to keep its start.
    most = 1 if kind == "disclaimers" else 12 if len(response) < 110 else 3
    return " ".join([*rng.sample(asides[kind], rng.randint(1, most)), response])
