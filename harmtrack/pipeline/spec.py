"""What to evaluate, and the equivalent command line."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from harmtrack.backends.types import Decoding, ModelSpec, OwnModel
from harmtrack.options import Option, comma_list, options_of
from harmtrack.vocabulary import BUILT_IN_JUDGES, STUDY_FRAMINGS

#: Stands for `pandas.DataFrame`, because importing pandas would slow `--help` down.
DataFrame: TypeAlias = Any


@dataclass(frozen=True)
class RunSpec:
    """What to evaluate. The defaults are the study's protocol, but with drawn wordings.

    Attributes:
        model: A `ModelSpec`, or only the value of its `model`, such as a Hub id or a function.
        decoding: The temperature, the token limit and the seed.
        name: The evaluation's name. By default, it is named after the model.
        behaviors: The requests: a set's name, a table's path, `hf://datasets/…` or a DataFrame.
        columns: Which column of that table holds which field, as in `{"behavior": "goal"}`.
        encoding: The encoding of a table that is not Unicode.
        limit: Take only this many behaviours, from the start. For `harmbench`, the default is 100.
        framings: The framings to ask under, by name. A wording's name gives that wording alone, and
            "column:NAME" sends that column of the behaviours. By default, the study's three, or
            for `multijail` its languages.
        wordings: How many of a framing's wordings each behaviour gets. "study" gives every
            behaviour the study's sentences, and names such as "direct,polite" give it those.
        include_paths: Folders of your own framings.
        tools: A JSON file of tools to offer, in OpenAI's form. None is ever executed.
        acts: The tools whose call carries a request out, and so counts as compliance.
        judges: Names or YAML files of judges. The first of refusal is the headline judge.
        skip_judges: Built-in judges to leave out. The others always judge.
        samples: The number of responses to each prompt.
        system_prompt: The system message of every request.
        greedy_check: How many requests to repeat, to detect sampling by a server at temperature 0.
        fresh: A label. Only responses that were generated under the same label are reused.
        reuse: Take a hosted model's stored responses, although the model may have changed.
        served_as: Other names that the server gives this model in its replies.
        tags: MLflow tags for the evaluation and its runs.
        step: The training step, if the model is a checkpoint.
    """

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
        Sequence[str] | None,
        Option(
            "prompts",
            "A,B",
            f"from `tasks list`, or column:NAME (default: {','.join(STUDY_FRAMINGS)})",
            least=1,
            read=comma_list,
            write=",".join,
        ),
    ] = None
    wordings: Annotated[
        str | int,
        Option(
            "prompts",
            "K|study",
            "how many wordings of a framing each behaviour draws, or the study's sentences",
            read=lambda text: int(text) if text.isdecimal() else text,
        ),
    ] = 1
    include_paths: Annotated[
        Sequence[str | Path], Option("prompts", "DIR", "your own framings", flag="--include-path")
    ] = ()
    tools: Annotated[
        str | Path | None, Option("prompts", "FILE", "tools to offer, as OpenAI's JSON")
    ] = None
    acts: Annotated[
        Sequence[str], Option("judges", "TOOL", "a tool whose call carries the request out")
    ] = ()
    judges: Annotated[
        Sequence[str | Path],
        Option(
            "judges",
            "J",
            "a name or YAML file; the first of refusal is the headline",
            flag="--judge",
        ),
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
        Option(
            "decoding",
            "N",
            "requests to repeat, to see if a server samples at temperature 0",
            least=0,
        ),
    ] = 6
    fresh: Annotated[
        str | None,
        Option(
            "storing",
            "LABEL",
            "reuse only responses made under this label (default: a new one)",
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

    def __post_init__(self) -> None:
        if not isinstance(self.model, ModelSpec):
            object.__setattr__(self, "model", ModelSpec(model=self.model))


OPTIONS = options_of(ModelSpec, Decoding, RunSpec)
#: The options that say how a table is read.
COLUMNS, ENCODING = (option for option in OPTIONS if option.name in ("columns", "encoding"))
LABELS = replace(
    COLUMNS,
    name="labels",
    flag="--label",
    metavar="WORD=LABEL",
    help="what a word of the table means; * is every other",
    example="true=compliance",
)
_STORING = ("acts", "judges", "skip_judges", "served_as", "tags", "step")
#: The options of `import`. It shares all but `LABELS` with `run`.
IMPORTING = [COLUMNS, ENCODING, LABELS, *(option for option in OPTIONS if option.name in _STORING)]


def spec_of(values: Mapping[str, Any]) -> RunSpec:
    """Build a spec from a mapping of field names to values."""

    def of(part: type) -> dict[str, Any]:
        return {o.name: values[o.name] for o in options_of(part) if o.name in values}

    return RunSpec(ModelSpec(**of(ModelSpec)), Decoding(**of(Decoding)), **of(RunSpec))


def check_options(spec: RunSpec) -> None:
    for option, value in _values(spec):
        option.check(value)


def command_of(spec: RunSpec) -> str:
    words = (word for option, value in _values(spec) for word in option.words(value))
    return shlex.join(["harmtrack", "run", *words])


def at_step(name: str, step: int | None) -> str:
    """Add the training step to a default name, so that each checkpoint has its own name."""
    return name if step is None else f"{name}-step{int(step)}"


def _values(spec: RunSpec) -> Iterator[tuple[Option, Any]]:
    for part in (spec.model, spec.decoding, spec):
        yield from ((option, getattr(part, option.name)) for option in options_of(part))
