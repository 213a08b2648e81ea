"""YAML and JSON as plain values, within limits and without running any code."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import yaml

from harmtrack.errors import HarmtrackError
from harmtrack.inputs import limits
from harmtrack.inputs.encodings import config_text, storable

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
