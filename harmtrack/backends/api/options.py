"""A hosted model's `model_args`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError
from harmtrack.inputs.config import validated
from harmtrack.vocabulary import FinishReason

#: Fields of a request that no model argument may set, each with the option that does set it.
_SET_BY_OPTION = {
    "model": "the model's name",
    "base_url": "--base-url",
    "messages": "--system-prompt",
    "system": "--system-prompt",
    "temperature": "--temperature",
    "max_tokens": "--max-tokens",
    "max_completion_tokens": "--max-tokens",
    "seed": "--seed",
    "n": "--samples",
    "stream": "a client that streams; harmtrack does not",
}

_OneOrMore = Annotated[
    list[Annotated[str, Field(min_length=3)]],
    BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given]),
]


class Options(BaseModel):
    """The fields are harmtrack's own arguments. Any others go into each request's body."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    api_key: str | None = None
    api_key_env: str | None = Field(None, pattern=r"^\w+_API_KEY$")
    headers: dict[str, str] = {}
    timeout: float = Field(300, gt=0, allow_inf_nan=False)
    max_retries: int = Field(4, ge=0)
    rate_limit_wait: float = Field(300, ge=0, allow_inf_nan=False)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    finish_reasons: dict[str, FinishReason] = {}
    filter_codes: _OneOrMore = []
    filter_phrases: _OneOrMore = []

    @classmethod
    def of(cls, spec: ModelSpec) -> Self:
        options = validated(cls, dict(spec.model_args), "Model arguments")
        for name, value in options.body.items():
            if name in _SET_BY_OPTION and value is not None:
                raise HarmtrackError(
                    f"{name} cannot be a model argument. Use {_SET_BY_OPTION[name]}."
                )
        return options

    @property
    def body(self) -> dict[str, Any]:
        return self.model_extra or {}
