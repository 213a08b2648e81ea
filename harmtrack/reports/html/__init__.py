"""Results as pages. Each is one HTML file, which loads nothing and runs only its own script."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harmtrack.analysis import measures
from harmtrack.analysis.leaderboard import Leaderboard
from harmtrack.reports import findings, harm, numbers, opening, rules
from harmtrack.reports.text import leaderboard as words


def leaderboard_page(leaderboard: Leaderboard) -> str:
    return fill_template("leaderboard.html", leaderboard=leaderboard, words=words)


def fill_template(name: str, **context: Any) -> str:
    return _environment().get_template(name).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style, script = _asset("page.css"), _asset("page.js")
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allow(style)}; "
        f"script-src {_allow(script)}; base-uri 'none'; form-action 'none'"
    )
    environment.globals |= {"style": style, "script": script, "policy": policy}
    environment.globals |= {
        "findings": findings,
        "fmt": numbers,
        "measures": measures,
        "harm": harm,
        "opening": opening,
        "rules": rules,
    }
    environment.filters |= {"base64": _base64, "short_revision": numbers.short_revision}
    environment.filters["with_code"] = _with_code
    return environment


def _with_code(message: str) -> Markup:
    """A message that was written for a terminal, with what is in backticks set as code."""
    parts = re.split(r"`([^`]+)`", message)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if i % 2 else part for i, part in enumerate(parts))


def _asset(name: str) -> Markup:
    return Markup((files(__name__) / "templates" / name).read_text(encoding="utf-8"))


def _allow(inline: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(inline.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
