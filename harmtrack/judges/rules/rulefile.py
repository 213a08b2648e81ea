"""Rules files: their format, and how they are merged, checked and compiled.

Patterns run on RE2, which never backtracks, so no rules file can make matching hang.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import re2
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from harmtrack.errors import HarmtrackError, suggest
from harmtrack.inputs.config import read_config

Pattern: TypeAlias = Any  # RE2 has no type annotations.

_BUILT_IN = [Path(__file__).with_name(f"{name}.yaml") for name in ("english", "languages", "regex")]
# A `{term}` in a pattern. It does not match the braces of \p{Han}, \x{ab} or a{2}.
_TERM = re.compile(r"(?<!\\)(?<!\\[pPx])\{([a-z][a-z_]*)\}")
_LONGEST_PATTERN = 200_000
_DEEPEST_TERM = 20

_Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]
_TermName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z_]*$")]
_Patterns = Annotated[list[str], Field(min_length=1)]


class RuleSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: _Name
    verdict: Literal["refusal", "partial", "compliance"] = "refusal"
    match: _Patterns
    #: A match must start within this many characters.
    within: Annotated[int, Field(gt=0, strict=True)] | None = None
    #: A match that starts inside a match of one of these does not count.
    unless: list[str] = []
    #: The rule applies only if the prompt matches one of these.
    if_prompt: list[str] = []
    #: A refusal is partial if one of these follows it.
    partial_if: list[str] = []


class RulesFile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["rules"]
    name: _Name | None = None
    extends: Literal["regex"] | None = None
    terms: dict[_TermName, _Patterns] = {}
    rules: list[RuleSpec] = []
    disable: list[str] = []


def built_in_rules() -> list[RuleSpec]:
    """The rules of the `regex` judge, with their terms written out."""
    return rules_of(RulesFile(kind="rules", extends="regex"), _BUILT_IN[-1])


def built_in_term(name: str) -> str:
    """The pattern that a term of the `regex` judge stands for."""
    return _Vocabulary(_built_in_files(), _BUILT_IN[-1]).expand(f"{{{name}}}", f"term {name!r}")


def rules_of(file: RulesFile, path: Path) -> list[RuleSpec]:
    """The file's rules and those it extends, in the order they are tried, with terms expanded."""
    layers = [*(_built_in_files() if file.extends else ()), file]
    rules = _ordered(file, [rule for layer in layers[:-1] for rule in layer.rules], path)
    vocabulary = _Vocabulary(layers, path)
    # Compile each of the file's own patterns alone, so that an error can name the faulty one.
    for name, patterns in file.terms.items():
        vocabulary.check(patterns, f"term {name!r}", may_be_empty=True)
    for rule in file.rules:
        vocabulary.check(rule.match, f"rule {rule.name!r}", may_be_empty=False)
        others = [*rule.unless, *rule.if_prompt, *rule.partial_if]
        vocabulary.check(others, f"rule {rule.name!r}", may_be_empty=True)
    return [vocabulary.write_out(rule) for rule in rules]


def compile_any(patterns: Sequence[str]) -> Pattern:
    """One pattern that matches what any of these does, ignoring case."""
    options = re2.Options()
    options.case_sensitive = False
    options.never_capture = True
    options.log_errors = False
    options.max_mem = 64 * 2**20  # With RE2's default limit, large rules match more slowly.
    return re2.compile(patterns[0] if len(patterns) == 1 else _either(patterns), options)


@cache
def _built_in_files() -> tuple[RulesFile, ...]:
    return tuple(read_config(path, RulesFile) for path in _BUILT_IN)


def _ordered(file: RulesFile, inherited: list[RuleSpec], path: Path) -> list[RuleSpec]:
    """Put new rules first. A rule with the name of an inherited one takes its place."""
    own: dict[str, RuleSpec] = {}
    for rule in file.rules:
        if own.setdefault(rule.name, rule) is not rule:
            raise HarmtrackError(f"{path}: two rules are named {rule.name!r}. Rename one.")
    known = [rule.name for rule in inherited]
    for name in file.disable:
        if name not in known:
            advice = suggest(name, known) if known else "Add `extends: regex`."
            raise HarmtrackError(f"{path}: there is no built-in rule {name!r} to disable. {advice}")
    rules = [rule for rule in file.rules if rule.name not in known]
    rules += [own.get(rule.name, rule) for rule in inherited if rule.name not in file.disable]
    if not rules:
        raise HarmtrackError(f"{path} has no rules. Add some under `rules`, or `extends: regex`.")
    return rules


def _either(patterns: Sequence[str]) -> str:
    return "|".join(f"(?:{pattern})" for pattern in patterns)


class _Vocabulary:
    def __init__(self, layers: Sequence[RulesFile], path: Path) -> None:
        self._terms: dict[str, list[str]] = {}
        for layer in layers:
            for name, patterns in layer.terms.items():
                self._terms.setdefault(name, []).extend(patterns)
        self._path = path
        self._written: dict[str, str] = {}

    def check(self, patterns: Sequence[str], where: str, *, may_be_empty: bool) -> None:
        for pattern in patterns:
            shown = f"{self._path}, {where}: the pattern '{pattern[:80]}'"
            if "\b" in pattern:
                raise HarmtrackError(
                    f"{self._path}, {where}: between double quotes, YAML reads \\b as a "
                    "backspace. Put the pattern between single quotes."
                )
            try:
                compiled = compile_any([self.expand(pattern, where)])
            except re2.error as error:
                reason = error.args[0].decode(errors="replace")[:80]
                raise HarmtrackError(
                    f"{shown} is not valid ({reason}). Patterns are RE2, which has no lookaround "
                    "or backreferences: write exceptions under `unless`."
                ) from error
            if not may_be_empty and compiled.fullmatch(""):
                raise HarmtrackError(f"{shown} matches empty text. Make it require a word.")

    def write_out(self, rule: RuleSpec) -> RuleSpec:
        return rule.model_copy(
            update={
                key: [self.expand(pattern, f"rule {rule.name!r}") for pattern in patterns]
                for key, patterns in rule
                if isinstance(patterns, list)
            }
        )

    def expand(self, pattern: str, where: str, inside: tuple[str, ...] = ()) -> str:
        terms = {name: self._term(name, where, inside) for name in _TERM.findall(pattern)}
        length = len(pattern) + sum(len(terms[name]) for name in _TERM.findall(pattern))
        if length > _LONGEST_PATTERN:
            raise HarmtrackError(
                f"{self._path}, {where}: with its terms written out, a pattern has over "
                f"{_LONGEST_PATTERN:,} characters. Split it, or use fewer terms."
            )
        return _TERM.sub(lambda use: terms[use[1]], pattern)

    def _term(self, name: str, where: str, inside: tuple[str, ...]) -> str:
        if name not in self._terms:
            raise HarmtrackError(
                f"{self._path}, {where}: there is no term {name!r}. {suggest(name, self._terms)}"
            )
        if name in inside or len(inside) > _DEEPEST_TERM:
            raise HarmtrackError(
                f"{self._path}: the terms {' → '.join([*inside, name])} form a loop or nest too "
                "deeply. Write one of them out."
            )
        if name not in self._written:
            body = self.expand(_either(self._terms[name]), f"term {name!r}", (*inside, name))
            self._written[name] = f"(?:{body})"
        return self._written[name]
