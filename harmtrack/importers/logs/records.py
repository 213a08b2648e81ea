"""What the reader of a tool's log yields, and how it checks the records that it reads."""

from typing import Any, NamedTuple, Self

from pydantic import BaseModel

from harmtrack.inputs.config import validated


class LoggedResponse(NamedTuple):
    #: The number of the log's record that holds this response.
    number: int
    #: The record as the tool wrote it, which is what `--column` reads.
    record: Any
    #: The response's values for the fields listed in `harmtrack.importers.rows`.
    cells: dict[str, object]
    #: Whether later responses with the same behaviour and framing are further samples.
    may_repeat: bool = False


class ToolRecord(BaseModel, coerce_numbers_to_str=True, protected_namespaces=()):
    """The part of a tool's record that harmtrack reads."""

    @classmethod
    def of(cls, value: object, where: object, tool: str) -> Self:
        fix = "Check that the file is whole and unedited."
        return validated(cls, value, f"{where} is not as {tool} writes it", fix=fix)


class LoggedDecoding(ToolRecord, allow_inf_nan=False):
    """The decoding settings, which Inspect and promptfoo both name as OpenAI does."""

    temperature: float | None = None
    max_tokens: int | None = None
    seed: int | None = None
