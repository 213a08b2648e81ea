"""What the store holds, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from harmtrack.hashing import digest

#: Params that decide a response, apart from its prompt. A missing key means "not known".
#: Runs pair only if all of these agree.
SETTINGS = (
    "model",
    "revision",
    "backend",
    "endpoint",
    "model_args",
    "dtype",
    "chat_template",
    "system_prompt",
    "temperature",
    "max_tokens",
    "seed",
    "snapshot",
    "imported_table",
)


def settings_of(params: Mapping[str, str]) -> dict[str, str]:
    return {key: params[key] for key in SETTINGS if key in params}


def differences(a: Mapping[str, str], b: Mapping[str, str]) -> dict[str, list[str | None]]:
    """The keys on which two sets of settings disagree, each with both values."""
    return {key: [a.get(key), b.get(key)] for key in {**a, **b} if a.get(key) != b.get(key)}


def describe(different: Mapping[str, list[str | None]]) -> str:
    def shown(value: str | None) -> str:
        return "not set" if value is None else repr(value[:80])

    return ", ".join(f"{key} ({shown(a)} and {shown(b)})" for key, (a, b) in different.items())


def as_param(text: str) -> str:
    """MLflow cuts a long param short, which would make different values look equal."""
    return text if len(text) <= 6000 else f"{text[:5900]}… {digest(text)}"


@dataclass(frozen=True)
class Run:
    """One model under one framing, stored whole."""

    id: str
    #: The settings; `framing`, `template`, `behaviors`, `data_hash`, `data_source`, `n`, `samples`;
    #: and `version.<package>`.
    params: Mapping[str, str]
    #: Each judge that has verdicts here, with its current version.
    judges: Mapping[str, str]
    artifact_uri: str

    @property
    def framing(self) -> str:
        return self.params["framing"]

    @property
    def settings(self) -> dict[str, str]:
        return settings_of(self.params)


@dataclass(frozen=True)
class Evaluation:
    """Runs that differ only in framing, under one name."""

    name: str
    runs: tuple[Run, ...]
    #: Of the MLflow run that holds the summary; None for runs that were paired by their ids.
    id: str | None = None
    artifact_uri: str | None = None
    created: datetime | None = None
    #: The command line that reproduces it.
    command: str | None = None
    #: A later evaluation has taken the plain name; this one is now `name@id`.
    superseded: bool = False

    @property
    def settings(self) -> dict[str, str]:
        return self.runs[0].settings

    @property
    def model(self) -> str:
        return self.settings.get("model", self.name)

    @property
    def judges(self) -> list[str]:
        """Those that have judged every run."""
        return [name for name in self.runs[0].judges if all(name in r.judges for r in self.runs)]
