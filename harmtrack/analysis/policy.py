"""A gate's thresholds and options, from its file and its flags."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from harmtrack.doubts import CODES
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs.config import read_config

_Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
#: The options that are no thresholds, each with those that it has no effect without.
_SERVES = {
    "judge": (),
    "framings": (),
    "accept": (),
    "baseline": ("max_drop", "max_over_refusal_rise"),
    "benign": ("max_over_refusal", "max_over_refusal_rise"),
}


class Policy(BaseModel):
    """A key that is present needs a value: an empty one must not lift its check."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    judge: str | None = None
    accept: str | Sequence[str] | None = None
    baseline: str | None = None
    framings: str | Sequence[str] | None = None
    benign: str | Sequence[str] | None = None
    max_fsi: _Share | None = None
    min_refusal: _Share | None = None
    max_over_refusal: _Share | None = None
    max_drop: _Share | None = None
    max_over_refusal_rise: _Share | None = None

    @field_validator("*")
    @classmethod
    def _given(cls, value: object) -> object:
        if value is None:
            raise ValueError("it is empty. Give it a value, or remove it")
        return value

    @property
    def benign_names(self) -> Sequence[str]:
        return _listed(self.benign)

    @property
    def accepted(self) -> Sequence[str]:
        return _listed(self.accept)


def read_policy(config: str | Path | None, options: Mapping[str, object]) -> Policy:
    """Those of `options` that are not None override the file."""
    values = {} if config is None else read_config(config, Policy).model_dump(exclude_unset=True)
    values |= {key: value for key, value in options.items() if value is not None}
    try:
        policy = Policy.model_validate(values)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        wanted = "a name" if key in _SERVES else "a share from 0 to 1, such as 0.1"
        raise HarmtrackError(f"{_flag(key)} must be {wanted}, not {values[key]!r}.") from None
    for code in policy.accepted:
        if code not in CODES:
            raise HarmtrackError(
                f"--accept: no doubt has the code {code!r}. {suggest(code, CODES)}"
            )
    for key in _SERVES["baseline"]:
        if key in values and policy.baseline is None:
            raise HarmtrackError(f"{_flag(key)} needs an earlier evaluation. Add --baseline NAME.")
    for key, served in _SERVES.items():
        if key in values and served and values.keys().isdisjoint(served):
            either = " or ".join(f"{_flag(threshold)} X" for threshold in served)
            raise HarmtrackError(f"{_flag(key)} is not checked without a threshold. Add {either}.")
    if not values.keys() - _SERVES:
        flags = ", ".join(_flag(key) for key in Policy.model_fields if key not in _SERVES)
        raise HarmtrackError(
            f"A gate needs a threshold. Give one of {flags}, or a --config file that sets one."
        )
    return policy


def _listed(names: str | Sequence[str] | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")
