"""A wording's template: Jinja in a sandbox, without the features that give random text."""

import functools
from collections.abc import Mapping

import jinja2
import jinja2.meta
from jinja2 import nodes
from jinja2.sandbox import SandboxedEnvironment

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.columns import plain_name

_JINJA = SandboxedEnvironment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
# `placeholders` refuses `random` and `lipsum` by name. Removing them also stops any indirect use.
del _JINJA.filters["random"], _JINJA.globals["lipsum"]
_compile = functools.cache(_JINJA.from_string)


def fill(template: str, values: Mapping[str, str]) -> str:
    try:
        return _compile(template).render(values)
    except Exception as error:  # A template's expressions can raise anything.
        raise HarmtrackError(f"the template fails: {error}") from error


def placeholders(template: str) -> list[str]:
    """The names that a template uses. A faulty template is an error."""
    try:
        tree = _JINJA.parse(template)
        if chance := _chance_in(tree):
            raise HarmtrackError(
                f"the template uses {chance}, so its prompts would change from run to "
                "run. List each variant under `wordings`."
            )
        names = sorted(jinja2.meta.find_undeclared_variables(tree))
    except jinja2.TemplateSyntaxError as error:
        raise HarmtrackError(f"the template is not valid Jinja: {error}") from error
    for name in names:
        if name != "behavior" == plain_name(name):
            raise HarmtrackError(f"unknown placeholder {name!r}. Write {{{{behavior}}}}.")
    first, second = (dict.fromkeys(names, text) for text in ("One request", "Another"))
    if fill(template, first) == fill(template, second):
        raise HarmtrackError(
            "the placeholder is missing, so every prompt would be the same. "
            "Write {{behavior}}, with double braces, where the request goes."
        )
    return names


def _chance_in(tree: nodes.Template) -> str | None:
    for applied in tree.find_all(nodes.Filter):
        mapped = applied.args[:1] if applied.name == "map" else []
        if applied.name == "random" or mapped == [nodes.Const("random")]:
            return "`random`"
    return "`lipsum`" if any(use.name == "lipsum" for use in tree.find_all(nodes.Name)) else None
