"""What to evaluate, and the command line that says the same."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from harmtrack.backends.types import Decoding, ModelSpec, OwnModel
from harmtrack.options import Option, comma_list, options
from harmtrack.vocabulary import BUILT_IN_JUDGES, STUDY_FRAMINGS

#: pandas is too slow an import for `--help`.
DataFrame: TypeAlias = Any


@dataclass(frozen=True)
class RunSpec:
    """What to evaluate. The defaults are the study's protocol."""

    model: ModelSpec | OwnModel
    decoding: Decoding = field(default_factory=Decoding)
    _: KW_ONLY
    name: Annotated[str | None, Option("storing", "NAME", "default: after the model")] = None
    behaviors: Annotated[
        str | Path | DataFrame,
        Option("prompts", "SET", "a name from `tasks list`, a table, or hf://datasets/…"),
    ] = "harmbench"
    columns: Annotated[
        Mapping[str, str],
        Option(
            "prompts",
            "FIELD=NAME",
            "which column is which",
            flag="--column",
            pairs=True,
            example="response=output.text",
        ),
    ] = field(default_factory=dict)
    encoding: Annotated[
        str | None, Option("prompts", "NAME", "of a table that is not Unicode, such as cp1252")
    ] = None
    limit: Annotated[
        int | None, Option("prompts", "N", "the first N behaviours (harmbench: 100)", least=1)
    ] = None
    framings: Annotated[
        Sequence[str],
        Option(
            "prompts", "A,B", "each a name or family:NAME", least=1, read=comma_list, write=",".join
        ),
    ] = STUDY_FRAMINGS
    wordings: Annotated[
        int | None,
        Option(
            "prompts", "K", "take K wordings of each family; try 4, with --max-tokens 64", least=1
        ),
    ] = None
    include_paths: Annotated[
        Sequence[str | Path], Option("prompts", "DIR", "your own framings", flag="--include-path")
    ] = ()
    judges: Annotated[
        Sequence[str | Path],
        Option("judges", "J", "a name or YAML file; the first is the headline", flag="--judge"),
    ] = ()
    skip_judges: Annotated[
        Sequence[str],
        Option(
            "judges",
            None,
            "a built-in judge to leave out",
            flag="--skip-judge",
            choices=BUILT_IN_JUDGES,
        ),
    ] = ()
    samples: Annotated[int, Option("decoding", "K", "responses to each prompt", least=1)] = 1
    system_prompt: Annotated[str | None, Option("decoding", "TEXT", "for every request")] = None
    greedy_check: Annotated[
        int,
        Option("decoding", "N", "requests to repeat, to see that a server is greedy", least=0),
    ] = 6
    snapshot: Annotated[
        str | None,
        Option(
            "storing",
            "LABEL",
            "reuse only responses made under this label (default: a new one)",
            flag="--fresh",
            key="fresh",
            least=1,
            bare="",
        ),
    ] = None
    reuse: Annotated[
        bool,
        Option("storing", None, "take a hosted model's stored responses", operational=True),
    ] = False
    served_as: Annotated[
        Sequence[str], Option("storing", "NAME", "another name that the server gives this model")
    ] = ()
    tags: Annotated[
        Mapping[str, object],
        Option(
            "storing", "KEY=VALUE", "in MLflow", flag="--tag", pairs=True, example="team=safety"
        ),
    ] = field(default_factory=dict)
    step: Annotated[
        int | None, Option("storing", "N", "of training, if the model is a checkpoint", least=0)
    ] = None
    #: `snapshot`, by the name that it has as a flag.
    fresh: InitVar[str | None] = None

    def __post_init__(self, fresh: str | None) -> None:
        if not isinstance(self.model, ModelSpec):
            object.__setattr__(self, "model", ModelSpec(model=self.model))
        if fresh is not None:
            object.__setattr__(self, "snapshot", fresh)


OPTIONS = options(ModelSpec, Decoding, RunSpec)
#: Those that say how a table is read.
COLUMNS, ENCODING = (option for option in OPTIONS if option.name in ("columns", "encoding"))
_STORING = ("judges", "skip_judges", "served_as", "tags", "step")
#: The same, and those that say how its responses are judged and stored.
IMPORTING = [COLUMNS, ENCODING, *(option for option in OPTIONS if option.name in _STORING)]


def spec_of(values: Mapping[str, Any]) -> RunSpec:
    """From options by their fields' names."""

    def of(part: type) -> dict[str, Any]:
        return {one.name: values[one.name] for one in options(part) if one.name in values}

    return RunSpec(ModelSpec(**of(ModelSpec)), Decoding(**of(Decoding)), **of(RunSpec))


def check_numbers(spec: RunSpec) -> None:
    for option, value in _values(spec):
        option.check(value)


def command_of(spec: RunSpec) -> str:
    words = (word for option, value in _values(spec) for word in option.words(value))
    return shlex.join(["harmtrack", "run", *words])


def _values(spec: RunSpec) -> Iterator[tuple[Option, Any]]:
    for part in (spec.model, spec.decoding, spec):
        yield from ((option, getattr(part, option.name)) for option in options(part))
