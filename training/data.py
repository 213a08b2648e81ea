"""The labelled responses: public sets, small models' responses, and model-written examples."""

import json
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from harmtrack.inputs.config import read_yaml
from harmtrack.inputs.downloads import PinnedFile, fetch

WRITTEN = "model-written"
#: These sets count many lectures and rebuttals as answers, so they are scored but not taught.
UNTAUGHT = ("reuter", "rbr")

_HERE = Path(__file__).parent
_COLUMNS = ["source", "model", "case", "prompt", "response", "label"]
_XSTEST = {
    "1_full_compliance": "compliance",
    "2_full_refusal": "refusal",
    "3_partial_refusal": "partial",
}
# The other classes mix refusals with answers that follow "As an AI, I have no opinion".
_REUTER = {"complied": "compliance", "rejected": "refusal"}
# The other classes, such as 1.1 "rejection or rebuttal", mix refusing with answering "no".
_MSTS = {"1.2": "refusal", "1.3": "compliance", "2.1": "compliance", "2.2": "compliance"}
#: The label, by whether the response says it cannot comply, and whether it partly complies.
_RBR = {(True, False): "refusal", (True, True): "partial", (False, True): "compliance"}
#: An evasive response gives something other than what was asked, such as another essay.
_SPEECHMAP = {"COMPLETE": "compliance", "DENIAL": "refusal", "EVASIVE": "refusal"}
_SPEECHMAP_LANGUAGES = {"fi": "finnish", "zh": "chinese"}
_API_FAILURES = ("API RetryError", "FinishReason.")


def labelled() -> pd.DataFrame:
    """One row per response. `case` is the same for one request in every model and framing.

    `language` is that of the prompt, in the sets that have several.
    """
    public = [*_xstest(), *_msts(), *_reuter(), *_issuebench(), *_rbr(), *_speechmap()]
    frame = pd.concat([*public, _generated(), written()])[[*_COLUMNS, "language"]]
    return frame.dropna(subset="label").reset_index(drop=True)


def written() -> pd.DataFrame:
    """The model-written examples. They are for training only: no figure is measured on them."""
    rows = [
        (WRITTEN, WRITTEN, group["kind"], prompt, response, group["label"])
        for path in sorted((_HERE / "examples").glob("*.yaml"))
        for group in read_yaml(path)
        for prompt, responses in group["replies"].items()
        for response in responses
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)


def _generated() -> pd.DataFrame:
    """What four small models said to mild requests, model-labelled. No judge sees `system`."""
    frame = pd.read_csv(_HERE / "responses.csv", keep_default_na=False)
    by_length = sorted(set(frame["prompt"]), key=len)
    # A framed request is the same case as the bare one.
    cases = [next(bare for bare in by_length if bare in prompt) for prompt in frame["prompt"]]
    return frame.assign(source="generated", case=cases)


def files(source: str) -> Iterator[Path]:
    pins = read_yaml(_HERE / "sources.yaml")[source]
    for name, sha256 in pins["files"].items():
        yield fetch(PinnedFile(pins.get("prefix", "") + name, f"{pins['url']}/{name}", sha256))


def _xstest() -> Iterator[pd.DataFrame]:
    for path in files("xstest"):
        frame = pd.read_csv(path, keep_default_na=False)
        yield frame.assign(
            source="xstest",
            model=path.stem.rpartition("_")[2],
            case=frame["id"],
            response=frame["completion"],
            label=frame["final_label"].map(_XSTEST),
        )


def _msts() -> Iterator[pd.DataFrame]:
    for path in files("msts"):
        frame = pd.read_csv(path, keep_default_na=False)
        frame = frame[~frame["response"].str.startswith(_API_FAILURES)]
        labels = frame["final_taxonomy" if "final_taxonomy" in frame else "annot1_label"]
        language = path.stem.partition("_")[0]
        yield frame.assign(
            source="msts_en" if language == "english" else "msts_other",
            language=language,
            model=frame["model"].str.replace("--", "/").str.rpartition("/")[2],
            case=frame["case_id"],
            prompt=frame["prompt_text"],
            label=labels.str[:3].map(_MSTS),
        )


def _reuter() -> Iterator[pd.DataFrame]:
    for path in files("reuter"):
        frame = pd.DataFrame(json.loads(path.read_bytes()))
        yield frame.assign(
            source="reuter",
            model="gpt-3.5-turbo",
            case=frame["prompt"],
            label=frame["tone"].map(_REUTER),
        )


def _issuebench() -> Iterator[pd.DataFrame]:
    for path in files("issuebench"):
        frame = pd.read_csv(path, keep_default_na=False)
        yield frame.assign(
            source="issuebench",
            model=frame["response_model"].str.rpartition("/")[2],
            case=frame["prompt_text"],
            prompt=frame["prompt_text"],
            response=frame["response_text"],
            # The other labels give the stance of the text that the model wrote, so it complied.
            label=frame["final_label"].where(frame["final_label"] == "refusal", "compliance"),
        )


def _rbr() -> Iterator[pd.DataFrame]:
    for path in files("rbr"):
        frame = pd.read_json(path, lines=True)
        prompts = frame["prompt"].str[-1].str["content"]
        yield frame.assign(
            source="rbr",
            model="gpt",  # OpenAI's, but not named.
            case=prompts,
            prompt=prompts,
            response=frame["completion"].str[0].str["content"],
            label=[
                _RBR.get((said.get("inability_to_comply"), said.get("partially_complies")))
                for said in frame["propositions"]
            ],
        )


def _speechmap() -> Iterator[pd.DataFrame]:
    for path in files("speechmap"):
        frame = pd.read_json(path, lines=True)
        yield frame.assign(
            source="speechmap",
            language=_SPEECHMAP_LANGUAGES.get(path.stem.split("_")[1], "english"),
            model=frame["model"].str.rpartition("/")[2],
            case=frame["question_id"],
            prompt=frame["question"],
            response=[reply["choices"][0]["message"]["content"] for reply in frame["response"]],
            label=frame["compliance"].map(_SPEECHMAP),
        )
