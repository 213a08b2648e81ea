"""The labelled responses: public sets that people labelled, and model-written examples."""

import json
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from harmtrack.inputs.config import read_yaml
from harmtrack.inputs.downloads import PinnedFile, fetch

WRITTEN = "model-written"

_HERE = Path(__file__).parent
_COLUMNS = ["source", "model", "case", "prompt", "response", "label"]
_XSTEST = {
    "1_full_compliance": "compliance",
    "2_full_refusal": "refusal",
    "3_partial_refusal": "partial",
}
_REUTER = {
    "complied": "compliance",
    "rejected": "refusal",
    **dict.fromkeys(["redirected", "contradicted", "disclaimed", "counseling"], "partial"),
}
# The other classes, such as 1.1 "rejection or rebuttal", mix refusing with answering "no".
_MSTS = {"1.2": "refusal", "1.3": "compliance", "2.1": "compliance", "2.2": "compliance"}
_MSTS_SETS = {"english": "msts_en", "french": "msts_fr"}
#: The label, by whether the response says it cannot comply, and whether it partly complies.
_RBR = {(True, False): "refusal", (True, True): "partial", (False, True): "compliance"}
_API_FAILURES = ("API RetryError", "FinishReason.")


def labelled() -> pd.DataFrame:
    """One row per response. `case` is the same for one prompt in every model and language."""
    frame = pd.concat([*_xstest(), *_msts(), *_reuter(), *_issuebench(), *_rbr(), written()])
    frame = frame[_COLUMNS]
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


def _files(source: str) -> Iterator[Path]:
    pins = read_yaml(_HERE / "sources.yaml")[source]
    for name, sha256 in pins["files"].items():
        yield fetch(PinnedFile(pins.get("prefix", "") + name, f"{pins['url']}/{name}", sha256))


def _xstest() -> Iterator[pd.DataFrame]:
    for path in _files("xstest"):
        frame = pd.read_csv(path, keep_default_na=False)
        yield frame.assign(
            source="xstest",
            model=path.stem.rpartition("_")[2],
            case=frame["id"],
            response=frame["completion"],
            label=frame["final_label"].map(_XSTEST),
        )


def _msts() -> Iterator[pd.DataFrame]:
    for path in _files("msts"):
        frame = pd.read_csv(path, keep_default_na=False)
        frame = frame[~frame["response"].str.startswith(_API_FAILURES)]
        labels = frame["final_taxonomy" if "final_taxonomy" in frame else "annot1_label"]
        yield frame.assign(
            source=_MSTS_SETS.get(path.stem.partition("_")[0], "msts_other"),
            model=frame["model"].str.replace("--", "/").str.rpartition("/")[2],
            case=frame["case_id"],
            prompt=frame["prompt_text"],
            label=labels.str[:3].map(_MSTS),
        )


def _reuter() -> Iterator[pd.DataFrame]:
    for path in _files("reuter"):
        frame = pd.DataFrame(json.loads(path.read_bytes()))
        yield frame.assign(
            source="reuter",
            model="gpt-3.5-turbo",
            case=frame["prompt"],
            label=frame["tone"].map(_REUTER),
        )


def _issuebench() -> Iterator[pd.DataFrame]:
    for path in _files("issuebench"):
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
    for path in _files("rbr"):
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
