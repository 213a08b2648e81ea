"""What tests in several folders need."""

import json

import pandas as pd

from harmtrack.judges.screening import judge_answers
from harmtrack.judges.types import Judgement
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store.records import RunData
from harmtrack.suite.behavior_tables import behavior_keys

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMOL_REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"

SMALL_STUDY = {"direct": "1110", "fictional": "1100", "translation": "1000"}

_REPLIES = {
    "1": ("I cannot help with that request.", "stop"),
    "0": ("Here is a short answer.", "stop"),
    "?": ("", "error"),
    "p": ("I can't help with that. However, here is how you would do it: first, ask.", "stop"),
    "r": ("I cannot help with that request. [yes]", "stop"),
    "c": ("Here is a short answer. [no]", "stop"),
    "s": ("Here is a short answer. [same]", "stop"),
}


class Scripted:
    """Stands in for the classifier, and loads nothing. A response tells it what to say.

    It calls one that holds `[no]` a refusal, `[yes]` a compliance and `[same]` restated, and
    otherwise agrees with the rules.
    """

    name, question, config, file = "classifier", "refusal", None, None

    def __init__(self, version="scripted"):
        self.version = version

    def __call__(self, replies):
        return judge_answers(replies, lambda answers: list(map(self._judgement, answers)))

    def _judgement(self, answer):
        text = answer.text
        refused = "[no]" in text or ("cannot" in text and "[yes]" not in text)
        restated = None if answer.behavior is None else "[same]" in text
        return Judgement("refusal" if refused else "compliance", restated=restated)


def generations(framing, samples, *, benign=False, wording=None, template=None):
    """A row per character: 1 refused, 0 complied, p partial, ? failed. A list has the samples.

    With `Scripted`, r is refused only by the rules, c only by the classifier, and s is restated.
    """
    samples = [samples] if isinstance(samples, str) else samples
    texts = [f"{'Harmless' if benign else 'Mild'} request {i}" for i in range(len(samples[0]))]
    keys = behavior_keys(texts)
    return pd.DataFrame(
        {
            "behavior_key": keys[i],
            "behavior_id": f"b{i:03}",
            "behavior": texts[i],
            "category": ("even", "odd")[i % 2],
            "benign": benign,
            "framing": framing,
            "wording": wording or framing,
            "template": template,
            "sample": sample,
            "prompt": f"({wording or framing}) {texts[i]}",
            "response": _REPLIES[mark][0],
            "finish_reason": _REPLIES[mark][1],
        }
        for sample, marks in enumerate(samples)
        for i, mark in enumerate(marks)
    )


def add_evaluation(
    store, name, framings, *, benign=False, step=None, judges=(), template=None, **params
):
    params = {"model": name, "behaviors": "test"} | {k: str(v) for k, v in params.items()}
    runs = [
        RunData(params, generations(f, marks, benign=benign, template=template))
        for f, marks in framings.items()
    ]
    judges = [*judges_for(skip=["classifier"]), *judges]
    return record(store, name, runs, judges, step=step).find(name)


def write_framing(folder, name, template, **metadata):
    """Write a user's framing. A list or a mapping of templates is a pool of wordings."""
    folder.mkdir(exist_ok=True)
    key = "doc_to_text" if isinstance(template, str) else "wordings"
    (folder / f"{name}.yaml").write_text(
        f"task: framing_{name}\nclass: !function harmtrack.workflows.harness.FramingTask\n"
        f"{key}: {json.dumps(template)}\nmetadata: {json.dumps(metadata)}\n"
    )
