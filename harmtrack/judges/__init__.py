"""Judges: responses in, verdicts out."""

from pathlib import Path

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.judges.regex import RegexJudge
from harmtrack.judges.study import StudyJudge
from harmtrack.judges.types import Judge, Judgement, Reply
from harmtrack.verdicts import BUILT_IN_JUDGES

__all__ = ["Judge", "Judgement", "Reply", "load_judge"]

_PRESETS = Path(__file__).with_name("presets")


def load_judge(name_or_path: str | Path) -> Judge:
    """A built-in judge, a preset, or the judge that a YAML file describes. Loads no model."""
    name = str(name_or_path)
    if name == "study":
        return StudyJudge()
    if name in ("regex", "classifier"):
        return RegexJudge(name)
    presets = {path.stem: path for path in _PRESETS.glob("*.yaml")}
    path = presets.get(name, Path(name))
    if not path.is_file():
        raise HarmtrackError(
            f"{name!r} is neither a judge nor a file. {suggest(name, [*BUILT_IN_JUDGES, *presets])}"
        )
    from harmtrack.judges import models

    return models.from_file(path)
