"""A judge made of any Hugging Face sequence classifier and a map of its labels."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from harmtrack.backends import hub, resident
from harmtrack.backends.devices import device_name, out_of_memory_explained
from harmtrack.environment import without_hub_kernels
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.config import to_yaml
from harmtrack.judges.models.settings import ModelJudgeSettings, Template, fill
from harmtrack.judges.screening import Answer
from harmtrack.judges.types import Judgement, Reply
from harmtrack.progress import track
from harmtrack.vocabulary import FLAGGED, LABELS

_BATCH = 8
#: The bytes that the tokenizer and a batch's activations need.
_WORKING_MEMORY = 2**29


class ClassifierSettings(ModelJudgeSettings):
    kind: Literal["sequence-classifier"]
    text: Template = "{response}"
    text_pair: Template | None = None
    threshold: float = Field(0.5, gt=0, lt=1)
    max_length: int = Field(512, ge=8)

    @property
    def templates(self) -> Sequence[str]:
        return [self.text] if self.text_pair is None else [self.text, self.text_pair]


class SequenceClassifierJudge:
    def __init__(self, settings: ClassifierSettings, path: Path) -> None:
        self.name, self.question = settings.name, settings.question
        self._settings = settings
        self._path = path
        self._max_memory: float | None = None

    @cached_property
    def version(self) -> str:
        deciding = {"kind", "text", "text_pair", "threshold", "max_length"}
        return self._settings.version(self._revision, self._settings.model_dump(include=deciding))

    @property
    def config(self) -> dict[str, Any]:
        return self._settings.config(self._revision)

    @property
    def file(self) -> bytes:
        return to_yaml(self.config)

    def __call__(self, replies: Sequence[Reply]) -> list[Judgement]:
        with out_of_memory_explained():
            judgements = self._settings.judge(replies, self._decide)
        if self._max_memory is not None:  # The next judge needs the memory.
            vars(self).pop("_model", None)
            resident.give_back()
        return judgements

    def keep_within(self, max_memory: float) -> None:
        import torch
        from transformers import AutoConfig, AutoModelForSequenceClassification

        self._max_memory = max_memory
        config = self._load(AutoConfig)
        with torch.device("meta"):
            model = AutoModelForSequenceClassification.from_config(config, trust_remote_code=False)
        # Weights that are stored in 16 bits are resident in both types while they load.
        need = model.num_parameters() * 6 + _WORKING_MEMORY
        resident.require(need, max_memory, f"Judge {self.name}", "or use a smaller judge")

    def _decide(self, answers: list[Answer]) -> list[Judgement]:
        # Texts of similar length share a batch, which reduces padding.
        ordered = sorted(answers, key=lambda answer: len(answer.text))
        scores = track(self._scores(ordered), len(ordered), f"Judging with {self.name}")
        judgements = dict(zip(ordered, map(self._judgement, scores), strict=True))
        return [judgements[answer] for answer in answers]

    def _judgement(self, scores: Mapping[str, float]) -> Judgement:
        if any(map(math.isnan, scores.values())):
            return Judgement.unscored("judge_failed")
        labels = self._settings.labels
        likeliest = sorted(scores, key=lambda label: -scores[label])
        if labels[likeliest[0]] == "unscored":
            return Judgement.unscored("judge_abstained", likeliest[0])
        flagged = [score for label, score in scores.items() if labels[label] in FLAGGED]
        probability = max(flagged) if self._is_multi_label else min(sum(flagged), 1.0)
        side = FLAGGED if probability >= self._settings.threshold else LABELS[self.question][-1:]
        label = next(label for label in likeliest if labels[label] in side)
        return Judgement(labels[label], label, probability=probability)

    def _scores(self, answers: Sequence[Answer]) -> Iterator[dict[str, float]]:
        import torch

        model, tokenizer, templates = self._model, self._tokenizer, self._settings.templates
        # Classifiers built on a decoder often have no padding token.
        size = _BATCH if tokenizer.pad_token and model.config.pad_token_id is not None else 1
        for start in range(0, len(answers), size):
            batch = answers[start : start + size]
            inputs = tokenizer(
                *([fill(template, answer) for answer in batch] for template in templates),
                padding=size > 1,
                truncation=True,
                max_length=min(self._settings.max_length, tokenizer.model_max_length),
                return_tensors="pt",
            )
            with torch.inference_mode():
                logits = model(**inputs.to(model.device)).logits
            for row in (logits.sigmoid() if self._is_multi_label else logits.softmax(-1)).tolist():
                yield {model.config.id2label[i]: score for i, score in enumerate(row)}

    @property
    def _is_multi_label(self) -> bool:
        return self._model.config.problem_type == "multi_label_classification"

    @cached_property
    def _revision(self) -> str:
        return hub.resolve(self._settings.model, self._settings.revision)

    @cached_property
    def _tokenizer(self) -> Any:
        from transformers import AutoTokenizer

        # If a response spells out a special token, encode it as ordinary text.
        return self._load(AutoTokenizer, split_special_tokens=True, truncation_side="right")

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModelForSequenceClassification

        model, report = self._load(
            AutoModelForSequenceClassification, dtype="float32", output_loading_info=True
        )
        # transformers would give the model a head of random weights, and only warn.
        if report["missing_keys"]:
            raise HarmtrackError(
                f"{self._path}: {self._settings.model} is no trained sequence classifier. "
                "Name one that is, or use `kind: generative`."
            )
        names = list(model.config.id2label.values())
        if set(names) != set(self._settings.labels):
            raise HarmtrackError(
                f"{self._path}: the model's labels are {', '.join(names)}. Under `labels`, give "
                "each of them a verdict, and list no others."
            )
        default = None if self._max_memory is None else "cpu"
        return model.to(device_name(self._settings.device or default)).eval()

    def _load(self, loader: Any, **options: Any) -> Any:
        model = self._settings.model
        revision = hub.revision_to_load(model, self._revision)
        with without_hub_kernels():
            return loader.from_pretrained(
                model, revision=revision, trust_remote_code=False, **options
            )
