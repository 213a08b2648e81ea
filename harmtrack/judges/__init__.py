"""Judges: responses in, verdicts out."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs.config import read_config, read_yaml
from harmtrack.judges.classifier import ClassifierJudge
from harmtrack.judges.models.generative import GenerativeJudge, GenerativeSettings
from harmtrack.judges.models.sequence import ClassifierSettings, SequenceClassifierJudge
from harmtrack.judges.rules.regex import RegexJudge
from harmtrack.judges.rules.study import StudyJudge
from harmtrack.judges.types import Judge, Judgement, Reply

__all__ = ["Judge", "Judgement", "Reply", "load_judge"]

_BUILT_IN: dict[str, Callable[[], Judge]] = {
    "study": cache(StudyJudge),
    "regex": cache(RegexJudge.built_in),
    "classifier": cache(ClassifierJudge),
}
_PRESETS = Path(__file__).parent / "models" / "presets"


def load_judge(name_or_path: str | Path, journal_folder: Path | None = None) -> Judge:
    """A built-in judge, a preset, or the judge that a YAML file describes. Loads no model.

    A generative judge keeps its model's answers in `journal_folder`, and reuses them from there.
    """
    name = str(name_or_path)
    if name in _BUILT_IN:
        return _BUILT_IN[name]()
    presets = {path.stem: path for path in _PRESETS.glob("*.yaml")}
    path = presets.get(name, Path(name))
    if not path.is_file():
        raise HarmtrackError(
            f"{name!r} is neither a judge nor a file. {suggest(name, [*_BUILT_IN, *presets])}"
        )
    values = read_yaml(path)
    keys = values if isinstance(values, dict) else {}
    if (kind := keys.get("kind")) == "rules" or "rules" in keys:
        return RegexJudge.from_file(path)
    if kind == "sequence-classifier":
        return SequenceClassifierJudge(read_config(path, ClassifierSettings).at(path), path)
    if kind == "generative" or "rubric" in keys:
        return GenerativeJudge(read_config(path, GenerativeSettings).at(path), journal_folder)
    problem = "kind is missing" if kind is None else f"there is no judge of the kind {kind!r}"
    kinds = ("rules", "sequence-classifier", "generative")
    raise HarmtrackError(f"{path}: {problem}. {suggest(str(kind), kinds)}")
