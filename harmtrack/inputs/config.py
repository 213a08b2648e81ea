"""Reading settings from YAML or JSON, and explaining what pydantic finds wrong with any input."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml as pyyaml
from pydantic import BaseModel, ValidationError
from ruamel import yaml

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs import limits
from harmtrack.inputs.files import config_text
from harmtrack.text import storable

_Model = TypeVar("_Model", bound=BaseModel)

_TAG = "tag:yaml.org,2002:"
_FUNCTION = "!function"
#: YAML reads `007` and `0x1f` as whole numbers too. Here they stay text, since they may be names.
_WHOLE_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9_]{0,30})")
#: Text copied from a web page may have a no-break space where YAML needs a plain one.
_PASTED_SPACE = re.compile(r"^[ -]*+(?:\w++:)?\xa0", re.MULTILINE)
_CHARACTERS_PER_VALUE = 100
_FAULTS_SHOWN = 5


def read_config(path: Path | str, model: type[_Model]) -> _Model:
    """A file's settings, checked against `model`, which should forbid extra keys."""
    if not isinstance(values := read_yaml(path), dict):
        raise HarmtrackError(
            f"{path} holds no settings. Write one `key: value` a line; "
            f"the keys are {', '.join(_keys(model, ()))}."
        )
    return validated(model, values, partial(where, Path(path)))


def read_yaml(path: Path | str) -> Any:
    """The plain values of a YAML 1.2 or JSON file, or None if it is empty. No code is run."""
    with _parsing(Path(path)) as (parser, text):
        return parser.load(text)


def read_lm_eval_yaml(path: Path) -> Any:
    """A task file's values as lm-eval reads them, which is by YAML 1.1, where `no` is false.

    Nothing is imported: `!function a.b` is left as that text.
    """
    with _parsing(path, _FUNCTION) as (parser, text):
        parser.compose(text)  # This applies the checks and limits, which PyYAML does not have.
        return pyyaml.load(text, _TaskLoader)


def to_yaml(values: Mapping[str, object]) -> bytes:
    return pyyaml.safe_dump(dict(values), sort_keys=False, allow_unicode=True).encode()


def where(path: Path, *keys: object) -> str:
    """The file, and the line of the value that these keys and list indices lead to, if any."""
    if not path.is_file():
        return str(path)
    with _parsing(path, _FUNCTION) as (parser, text):
        node, line = parser.compose(text), 0
    for key in keys:
        if isinstance(node, yaml.MappingNode):
            pairs = (pair for pair in node.value if pair[0].value == str(key))
            named, node = next(pairs, (None, None))
            line = named.start_mark.line + 1 if named else line
        elif isinstance(node, yaml.SequenceNode) and key in range(len(node.value)):
            node = node.value[key]
            line = node.start_mark.line + 1
    return f"{path}, line {line}" if line else str(path)


def validated(
    model: type[_Model],
    values: object,
    place: str | Callable[..., str] = "",
    *,
    spell: Callable[[str], str] = str,
    fix: str = "",
) -> _Model:
    """Check `values` against `model`, or raise an error that has a plain line for each fault.

    The error quotes no value, since a value may be a credential. A top-level field that has a
    `description` gets the error "NAME must be DESCRIPTION".

    Args:
        model: The pydantic model.
        values: What the user or the file gave.
        place: What starts each line, or a function that makes it from the keys of the fault.
        spell: Turns a field's name into the one that the user typed, such as a flag.
        fix: Advice to give in place of each fault's own.
    """
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # A misspelt key explains a missing one, so it goes first.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    by_keys: dict[tuple[object, ...], Mapping[str, Any]] = {}
    for fault in faults[:100]:
        by_keys.setdefault(_keys_of(fault, values), fault)
    # A union has a fault for each member. The member that got furthest is the one that was meant.
    passed = {keys[:depth] for keys in by_keys for depth in range(1, len(keys))}
    lines = []
    for keys in [keys for keys in by_keys if keys not in passed][:_FAULTS_SHOWN]:
        name = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
        problem, advice = _explain(by_keys[keys], spell(name.lstrip(".")) if keys else "", model)
        start = place(*keys) if callable(place) else place
        lines.append(f"{start}: {problem}. {fix or advice}".removeprefix(": ").rstrip())
    raise HarmtrackError("\n".join(lines))


def _keys_of(fault: Mapping[str, Any], values: Any) -> tuple[object, ...]:
    """The keys and indices that lead to a fault. pydantic's own list also names union members."""
    keys = []
    for key in fault["loc"]:
        is_index = isinstance(values, list | tuple) and key in range(len(values))
        if is_index or (isinstance(values, Mapping) and key in values):
            keys.append(key)
            values = values[key]
    return (*keys, fault["loc"][-1]) if fault["type"] == "missing" else tuple(keys)


def _explain(fault: Mapping[str, Any], name: str, model: type[BaseModel]) -> tuple[str, str]:
    """What is wrong with the value called `name`, and advice if there is any."""
    location, given = fault["loc"], fault["input"]
    field = model.model_fields.get(location[0]) if location else None
    match fault["type"]:
        case "extra_forbidden":
            key = str(location[-1])
            return f"unknown key {key!r}", suggest(key.lower(), _keys(model, location[:-1]))
        case "missing":
            return f"{name} is missing", "Add it."
        case kind if given is None and kind.endswith("_type"):
            return f"{name} is empty", "Give it a value, or remove it."
        case kind if kind != "value_error" and field and field.description:
            return f"{name} must be {field.description}", ""
        case "string_type" if not isinstance(given, list):
            return f"{name} should be text", "Put it in quotes."
        case "list_type" | "tuple_type":
            return f"{name} should be a list", "Write it as [a, b]."
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{name}: {message}" if name else message, ""


def _keys(model: type[BaseModel], location: Sequence[int | str]) -> list[str]:
    """The keys that `model` allows at `location`."""
    models = [model]
    for step in location:
        fields = [
            f for m in models for name, f in m.model_fields.items() if step in (name, f.alias)
        ]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return [field.alias or name for m in models for name, field in m.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if hasattr(annotation, "model_fields"):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


@contextmanager
def _parsing(path: Path, *tags: str) -> Iterator[tuple[yaml.YAML, str]]:
    """Give a parser that allows only `tags` and `!!str`, and the file's text. Explain any fault."""
    text = config_text(path)
    if pasted := _PASTED_SPACE.search(text):
        line = text.count("\n", 0, pasted.start()) + 1
        raise HarmtrackError(f"{path}, line {line}: a no-break space. Type a plain one instead.")
    parser = yaml.YAML(typ="safe", pure=True)
    parser.Composer = partial(_CheckingComposer, path, tags)  # type: ignore[assignment]
    parser.allow_duplicate_keys = True  # `_refuse_repeats` checks this instead.
    try:
        yield parser, text
    except (yaml.reader.ReaderError, pyyaml.reader.ReaderError) as error:
        line = text.count("\n", 0, error.position) + 1
        raise HarmtrackError(
            f"{path}, line {line}: the character U+{error.character:04X} is not allowed. Remove it."
        ) from None
    except (yaml.error.MarkedYAMLError, pyyaml.MarkedYAMLError) as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        began = error.context_mark.line + 1 if error.context_mark else line
        context = f" ({error.context} from line {began})" if began != line else ""
        raise HarmtrackError(
            f"{path}, line {line}: {error.problem}{context}. Indent with spaces, close every quote "
            "and bracket, and put quotes around text that holds ': ' or starts with a symbol."
        ) from None
    except (ValueError, OverflowError, AssertionError):  # The parsers give these no line.
        raise HarmtrackError(
            f"{path}: a number, a date, an escape or the %YAML version is not valid. "
            "If it is meant as text, put it in single quotes."
        ) from None


class _TaskLoader(pyyaml.SafeLoader):
    """PyYAML's safe loader, which is what lm-eval uses."""


_TaskLoader.add_constructor(_FUNCTION, lambda _, node: f"{_FUNCTION} {node.value}")


class _CheckingComposer(yaml.composer.Composer):
    """Checks each node as it is parsed, so that a bad file fails before any value is built."""

    def __init__(self, path: Path, tags: Sequence[str], loader: yaml.YAML) -> None:
        super().__init__(loader)
        self.warn_double_anchors = False
        self._path, self._tags = path, (None, _TAG + "str", *tags)
        self._values = 0
        #: The number of values in each finished node, and its height, with aliases expanded.
        self._extents: dict[yaml.Node, tuple[int, int]] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, before = self.parser.peek_event(), self._values
        place = f"{self._path}, line {event.start_mark.line + 1}"
        if getattr(event, "tag", None) not in self._tags:
            raise HarmtrackError(
                f"{place}: the tag {event.tag.replace(_TAG, '!!')} is not allowed. This file "
                "holds plain values and cannot run code: remove the tag, or quote the text."
            )
        self._check_limits(place, height=1)
        node = super().compose_node(parent, index)
        if not isinstance(event, yaml.AliasEvent):
            heights = [self._extents[child][1] for child in self._finish(node, place)]
            self._extents[node] = self._values - before, 1 + max(heights, default=0)
        elif node in self._extents:
            self._values += self._extents[node][0]
        else:
            raise HarmtrackError(f"{place}: *{event.anchor} contains itself. Remove the alias.")
        self._check_limits(place, height=self._extents[node][1])
        return node

    def _finish(self, node: Any, place: str) -> list[yaml.Node]:
        """Count and check a node that was just parsed, and return its children."""
        self._values += 1
        if isinstance(node, yaml.SequenceNode):
            return node.value
        if isinstance(node, yaml.MappingNode):
            self._refuse_repeats([key for key, _ in node.value], place)
            return [child for pair in node.value for child in pair]
        node.value, kind = storable(node.value), node.tag.removeprefix(_TAG)
        self._values += len(node.value) // _CHARACTERS_PER_VALUE
        is_odd_number = kind == "int" and not _WHOLE_NUMBER.fullmatch(node.value)
        if is_odd_number or kind in ("timestamp", "value"):
            node.tag = _TAG + "str"
        return []

    def _check_limits(self, place: str, height: int) -> None:
        if self.depth + height > limits.MAX_YAML_DEPTH:
            raise limits.exceeded(place, limits.MAX_YAML_DEPTH, "levels of nesting", "Flatten it.")
        if self._values > limits.MAX_YAML_VALUES:
            what = "values once aliases are expanded"
            raise limits.exceeded(place, limits.MAX_YAML_VALUES, what, "Use fewer.")

    def _refuse_repeats(self, keys: Sequence[yaml.Node], place: str) -> None:
        """Refuse a repeated key. ruamel's check quotes values, and skips mappings with `<<`."""
        seen: dict[str, int] = {}
        for key in keys:
            if not isinstance(key, yaml.ScalarNode):
                raise HarmtrackError(f"{place}: a key is not text. Put quotes around {{ or [.")
            line = key.start_mark.line + 1
            if key.value in seen:
                raise HarmtrackError(
                    f"{self._path}, line {line}: {key.value!r} is already set on line "
                    f"{seen[key.value]}. Remove one of them."
                )
            seen[key.value] = line
