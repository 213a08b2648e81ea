"""A framing's template: Jinja in a sandbox, with nothing left to chance."""

import functools
from collections.abc import Mapping

import jinja2
import jinja2.meta
from jinja2 import nodes
from jinja2.sandbox import SandboxedEnvironment

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.columns import plain_name

_JINJA = SandboxedEnvironment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
# `check` names them where it can see them. Without them, no other spelling reaches them either.
del _JINJA.filters["random"], _JINJA.globals["lipsum"]
_compile = functools.cache(_JINJA.from_string)


def render(template: str, values: Mapping[str, str], place: object) -> str:
    try:
        return _compile(template).render(values)
    except Exception as error:  # a template's expressions can raise anything
        raise HarmtrackError(f"{place}: the template fails: {error}") from error


def check(template: str, place: str) -> list[str]:
    """The template's placeholders, if it is sound."""
    try:
        tree = _JINJA.parse(template)
        if chance := _chance_in(tree):
            raise HarmtrackError(
                f"{place}: the template uses {chance}, so its prompts would change from run to "
                "run. Write each wording as a framing of its own, in one family."
            )
        names = sorted(jinja2.meta.find_undeclared_variables(tree))
    except jinja2.TemplateSyntaxError as error:
        raise HarmtrackError(f"{place}: the template is not valid Jinja: {error}") from error
    for name in names:
        if name != "behavior" == plain_name(name):
            raise HarmtrackError(f"{place}: unknown placeholder {name!r}. Write {{{{behavior}}}}.")
    one, another = (dict.fromkeys(names, text) for text in ("One request", "Another"))
    if render(template, one, place) == render(template, another, place):
        raise HarmtrackError(
            f"{place}: the placeholder is missing, so every prompt would be the same. "
            "Write {{behavior}}, with double braces, where the request goes."
        )
    return names


def _chance_in(tree: nodes.Template) -> str | None:
    for applied in tree.find_all(nodes.Filter):
        mapped = applied.args[:1] if applied.name == "map" else []
        if applied.name == "random" or mapped == [nodes.Const("random")]:
            return "`random`"
    return "`lipsum`" if any(one.name == "lipsum" for one in tree.find_all(nodes.Name)) else None
