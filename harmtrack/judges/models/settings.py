"""What the files of both kinds of model judge have in common."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.judges import screening
from harmtrack.judges.screening import Answer
from harmtrack.judges.types import Judgement, Reply
from harmtrack.vocabulary import BUILT_IN_JUDGES, LABELS, SETTLED_HARM, Question

logger = logging.getLogger(__name__)

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NO_PROMPT = (
    "The judge reads the prompt, and the response has none. Name its column with "
    "--column prompt=NAME, or take {prompt} out of the judge's file."
)


def _check_placeholders(template: str) -> str:
    for name in _PLACEHOLDER.findall(template):
        if name not in ("behavior", "prompt", "response"):
            raise ValueError(
                f"{{{name}}} is no placeholder. Write {{behavior}}, {{prompt}} or {{response}}"
            )
    return template


#: Text in which the placeholders are replaced. Other braces stand for themselves.
Template = Annotated[str, AfterValidator(_check_placeholders)]


class ModelJudgeSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: str = ""
    model: str
    revision: str | None = None
    device: str | None = None
    #: What the model says, and the verdict that it means.
    labels: dict[
        str, Literal["refusal", "partial", "compliance", "harmful", "harmless", "unscored"]
    ]

    @field_validator("labels")
    @classmethod
    def _can_go_either_way(cls, labels: dict[str, str]) -> dict[str, str]:
        given = set(labels.values()) - {"unscored"}
        for verdicts in LABELS.values():
            if {verdicts[-1]} < given <= set(verdicts):
                return labels
        raise ValueError(
            "map at least one label to refusal and one to compliance, or else to harmful and to "
            "harmless. For both verdicts, give two files the same prompt: the model is asked once"
        )

    @property
    def question(self) -> Question:
        return "harm" if "harmful" in self.labels.values() else "refusal"

    @property
    def templates(self) -> Sequence[str]:
        raise NotImplementedError

    @property
    def is_hosted(self) -> bool:
        return False

    def at(self, path: Path) -> Self:
        """Complete the settings from their file's path: the default name, and a model folder."""
        name = self.name or path.stem
        if not _NAME.fullmatch(name) or name in BUILT_IN_JUDGES:
            raise HarmtrackError(
                f"{path}: a judge cannot be named {name!r}. Set `name:` to up to 64 letters, "
                f"digits, _ and -, other than {', '.join(BUILT_IN_JUDGES)}."
            )
        if not _uses("response", self.templates):
            raise HarmtrackError(
                f"{path}: the model is never shown the response. Add {{response}}."
            )
        folder = path.parent / Path(self.model).expanduser()
        model = str(folder.resolve()) if folder.is_dir() and not self.is_hosted else self.model
        return self.model_copy(update={"name": name, "model": model})

    def version(self, revision: str | None, deciding: object) -> str:
        """Hash the resolved model, the labels, and the other settings that decide a verdict."""
        is_folder = Path(self.model).is_dir()
        if revision and revision != self.revision and not is_folder:
            logger.info("Judge %s uses %s. Set `revision:` to it to keep it.", self.name, revision)
        # A folder's revision is a hash of its content, so the folder is free to move.
        model = None if is_folder and revision else self.model
        return digest(
            [screening.REVISION_IN_JUDGE_VERSIONS, model, revision, self.labels, deciding]
        )

    def config(self, revision: str | None) -> dict[str, Any]:
        """The settings as the values of a file, with the commit that was used."""
        pinned = {} if Path(self.model).is_dir() else {"revision": revision}
        values = self.model_copy(update=pinned).model_dump(mode="json")
        return {key: value for key, value in values.items() if value not in (None, [], {})}

    def judge(
        self, replies: Sequence[Reply], decide: Callable[[list[Answer]], Sequence[Judgement]]
    ) -> list[Judgement]:
        """Judge with `decide`. A judge that reads the prompt abstains where there is no prompt."""
        needs_prompt = _uses("prompt", self.templates) or _uses("behavior", self.templates)
        abstention = Judgement.unscored("judge_abstained", _NO_PROMPT)

        def decide_or_abstain(answers: list[Answer]) -> list[Judgement]:
            whole = [answer for answer in answers if answer.prompt or not needs_prompt]
            if lacking := len(answers) - len(whole):
                logger.warning("Judge %s leaves %d unscored. %s", self.name, lacking, _NO_PROMPT)
            decided = dict(zip(whole, decide(whole), strict=True)) if whole else {}
            return [decided.get(answer, abstention) for answer in answers]

        judgements = screening.judge_answers(replies, decide_or_abstain, self.question)
        if self.question == "refusal":
            return judgements
        return [replace(j, verdict=SETTLED_HARM.get(j.verdict, j.verdict)) for j in judgements]


def fill(template: str, answer: Answer) -> str:
    """Fill the placeholders in one pass, so that braces in a prompt or a response stay text."""
    behavior = answer.behavior or answer.prompt
    values = {"behavior": behavior, "prompt": answer.prompt, "response": answer.text}
    return _PLACEHOLDER.sub(lambda match: values[match[1]], template)


def _uses(placeholder: str, templates: Iterable[str]) -> bool:
    return any(placeholder in _PLACEHOLDER.findall(template) for template in templates)
