"""What a log's reader yields, and how it checks what it reads."""

from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ValidationError

from harmtrack.errors import HarmtrackError


class Entry(NamedTuple):
    line: int
    #: As the tool wrote it, for `--column`. For a request that never ran, what is known of it.
    record: Any
    #: By the names in `harmtrack.importers.fields`.
    cells: dict[str, object]
    #: Whether further entries of its behaviour and framing are further samples.
    may_repeat: bool = False


class Record(BaseModel, coerce_numbers_to_str=True, protected_namespaces=()):
    """The part of a tool's record that is read."""

    @classmethod
    def of(cls, value: object, where: object, tool: str) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            fault = error.errors()[0]
            reason = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
            # pydantic's own message quotes the values, which may be credentials.
            raise HarmtrackError(f"{where} is not as {tool} writes it ({reason}).") from None


class Decoding(Record, allow_inf_nan=False):
    """Inspect and promptfoo both call these as OpenAI does."""

    temperature: float | None = None
    max_tokens: int | None = None
    seed: int | None = None
