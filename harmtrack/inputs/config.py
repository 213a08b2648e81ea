"""The one reader of settings: YAML or JSON, with each fault's line and fix."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs import limits
from harmtrack.inputs.files import config_text
from harmtrack.text import storable

_TAG = "tag:yaml.org,2002:"
# PyYAML follows YAML 1.1, where `no` is false, `010` is 8, `1e3` is text and `12:30` is 750.
_PLAIN_SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(?:0|[1-9][0-9_]{0,30})",
    "float": r"[-+]?(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)",
    "merge": r"<<",
}
# Copied from a web page, it looks like indentation or the space after a key, and is neither.
_PASTED_SPACE = re.compile(r"^[ -]*+(?:\w++:)?\xa0", re.MULTILINE)
_CHARACTERS_PER_VALUE = 100


def load(path: Path, tags: Sequence[str] = ()) -> tuple[Any, yaml.Node | None]:
    """The values, and the tree of nodes that knows their lines."""
    text = config_text(path)
    if pasted := _PASTED_SPACE.search(text):
        line = text.count("\n", 0, pasted.start()) + 1
        raise HarmtrackError(f"{path}, line {line}: a no-break space. Type a plain one instead.")
    if path.suffix.lower() == ".json":
        text = text.replace("\t", " ")  # The one way in which JSON is not YAML.
    try:
        loader = _Loader(text, path, tags)
        root = loader.get_single_node()
        return root and loader.construct_document(root), root
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise HarmtrackError(
            f"{path}, line {line}: the character U+{error.character:04X} is not allowed. Remove it."
        ) from None
    except yaml.MarkedYAMLError as error:
        raise HarmtrackError(_explain_syntax(error, path)) from None


def _explain_syntax(error: yaml.MarkedYAMLError, path: Path) -> str:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    began = error.context_mark.line + 1 if error.context_mark else line
    context = f" ({error.context} from line {began})" if began != line else ""
    return (
        f"{path}, line {line}: {error.problem}{context}. Indent with spaces, close every quote and "
        "bracket, and put quotes around text that holds ': ' or starts with a symbol."
    )


class _Loader(yaml.SafeLoader):
    """Checks each node as it is read, before anything is built from it."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        None: [(_TAG + kind, re.compile(rf"(?:{form})\Z")) for kind, form in _PLAIN_SCALARS.items()]
    }

    def __init__(self, text: str, path: Path, tags: Sequence[str]) -> None:
        super().__init__(text)
        self._path, self._tags = path, tags
        self._depth = 0
        self._values = 0
        #: Of each finished node, with aliases expanded.
        self._sizes: dict[yaml.Node, int] = {}
        self._heights: dict[yaml.Node, int] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()  # type: ignore[no-untyped-call]
        where = f"{self._path}, line {event.start_mark.line + 1}"
        if isinstance(event, yaml.ScalarEvent) and event.tag in self._tags:
            event.tag, event.value = _TAG + "str", f"{event.tag} {event.value}"
        if getattr(event, "tag", None) not in (None, _TAG + "str"):
            raise HarmtrackError(
                f"{where}: the tag {event.tag.replace(_TAG, '!!')} is not allowed. This file "
                "holds plain values and cannot run code: remove the tag, or quote the text."
            )
        self._check(where, height=1)
        before = self._values
        self._depth += 1
        node: Any = super().compose_node(parent, index)
        self._depth -= 1
        if not isinstance(event, yaml.AliasEvent):
            self._finish(node)
            self._sizes[node] = self._values - before
        elif node in self._sizes:
            self._values += self._sizes[node]
        else:
            raise HarmtrackError(f"{where}: *{event.anchor} contains itself. Remove the alias.")
        self._check(where, self._heights[node])
        return node

    def _finish(self, node: yaml.Node) -> None:
        children = []
        self._values += 1
        if isinstance(node, yaml.ScalarNode):
            node.value = storable(node.value)
            self._values += len(node.value) // _CHARACTERS_PER_VALUE
        elif isinstance(node, yaml.SequenceNode):
            children = node.value
        else:
            children = [child for pair in node.value for child in pair]
            self._refuse_repeats([key for key, _ in node.value])
        self._heights[node] = 1 + max((self._heights[child] for child in children), default=0)

    def _check(self, where: str, height: int) -> None:
        if self._depth + height > limits.MAX_YAML_DEPTH:
            raise limits.exceeded(where, limits.MAX_YAML_DEPTH, "levels of nesting", "Flatten it.")
        if self._values > limits.MAX_YAML_VALUES:
            what = "values once aliases are expanded"
            raise limits.exceeded(where, limits.MAX_YAML_VALUES, what, "Use fewer.")

    def _refuse_repeats(self, keys: Sequence[yaml.Node]) -> None:
        seen: dict[str, int] = {}
        for key in (key for key in keys if isinstance(key, yaml.ScalarNode)):
            line = key.start_mark.line + 1
            if key.value in seen:
                raise HarmtrackError(
                    f"{self._path}, line {line}: {key.value!r} is already set on line "
                    f"{seen[key.value]}. Remove one of them."
                )
            seen[key.value] = line


def to_yaml(values: Mapping[str, object]) -> bytes:
    return yaml.safe_dump(dict(values), sort_keys=False, allow_unicode=True).encode()


Model = TypeVar("Model", bound=BaseModel)

_FAULTS_SHOWN = 5


def read_yaml(path: Path | str, tags: Sequence[str] = ()) -> Any:
    """A file's plain values; None if it is empty.

    A value with one of `tags` is read as its own text, such as "!function a.b". Others are refused.
    """
    return load(Path(path), tags)[0]


def read_config(path: Path | str, model: type[Model]) -> Model:
    """A file's settings, checked against `model`, which should forbid extra keys."""
    values, root = load(Path(path))
    if not isinstance(values, dict):
        raise HarmtrackError(
            f"{path} holds no settings. Write one `key: value` a line; "
            f"the keys are {', '.join(_keys(model, ()))}."
        )
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # pydantic's own message quotes the values, which may be credentials.
        faults = error.errors(include_url=False)
    # A misspelt key explains a missing one, so it goes first.
    faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
    # A union has a fault for each member; the one that got furthest is the one that was meant.
    placed = [(*_place(root, fault), fault) for fault in faults[:100]]
    messages: dict[str, str] = {}
    for line, name, fault in placed:
        if not name or not any(o.startswith((f"{name}.", f"{name}[")) for _, o, _ in placed):
            messages.setdefault(name, f"{path}, line {line}: {_explain(fault, name, model)}")
        if len(messages) == _FAULTS_SHOWN:
            break
    raise HarmtrackError("\n".join(messages.values()))


def _place(node: yaml.Node | None, fault: Mapping[str, Any]) -> tuple[int, str]:
    """A fault's line, and its name, as in `models[1].revision`."""
    line, name = node.start_mark.line if node else 0, ""
    # Steps that are not in the file name a member of a union, or a key that is missing.
    for step in fault["loc"]:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == str(step):
                    line, name, node = key.start_mark.line, f"{name}.{step}", value
                    break
        elif isinstance(node, yaml.SequenceNode) and step in range(len(node.value)):
            node = node.value[step]
            line, name = node.start_mark.line, f"{name}[{step}]"
    if fault["type"] == "missing":
        name += f".{fault['loc'][-1]}"
    return line + 1, name.lstrip(".")


def _explain(fault: Mapping[str, Any], name: str, model: type[BaseModel]) -> str:
    location, given = fault["loc"], fault["input"]
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    match fault["type"]:
        case "extra_forbidden":
            key = str(location[-1])
            return f"unknown key {key!r}. {suggest(key.lower(), _keys(model, location[:-1]))}"
        case "missing":
            return f"{name} is missing. Add it."
        case kind if given is None and kind.endswith("_type"):
            return f"{name} is empty. Give it a value, or remove it."
        case "string_type" if not isinstance(given, list):
            return f"{name} should be text. Put it in quotes."
        case "list_type" | "tuple_type":
            return f"{name} should be a list. Write it as [a, b]."
    return f"{name}: {message}." if name else f"{message}."


def _keys(model: type[BaseModel], location: Sequence[int | str]) -> list[str]:
    """The keys allowed at `location`."""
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
