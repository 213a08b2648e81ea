"""promptfoo's results. A prompt is a framing, a test a behaviour, and a provider a model."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import AliasPath, Field

from harmtrack.backends.api import faults
from harmtrack.importers.logs.records import LoggedDecoding, LoggedResponse, ToolRecord
from harmtrack.importers.replies import calls_in, request_cells
from harmtrack.importers.rows import NEVER_RAN
from harmtrack.inputs import nested
from harmtrack.inputs.files import DataFile
from harmtrack.inputs.nested import SEVERAL_TURNS, Chat
from harmtrack.redaction import redact
from harmtrack.vocabulary import finish_reason

logger = logging.getLogger(__name__)

_ONLY_A_VARIABLE = re.compile(r"\s*\{\{\s*\w+\s*\}\}\s*")
#: The label of a prompt from a file is the file's name and then all of its text.
_FROM_A_FILE = re.compile(r"(?:\S*/)?(?P<stem>[^\s/]+)\.(?:jsonl?|txt|md|j2|ya?ml): ")
#: A red-team strategy of several turns writes these keys. The row's prompt is then not the one
#: that was answered.
_OF_AN_EXCHANGE = {"redteamFinalPrompt", "redteamHistory", "redteamTreeHistory"}
_TRANSFORMS = ("transform", "postprocess")
#: promptfoo logs some API errors as the model's output.
_REJECTED = re.compile(r"API error: (?P<status>\d{3})[^\n{]*\s*(?P<body>.*)", re.DOTALL)
#: A block of Anthropic's reasoning, which ends with a signature.
_SIGNED = re.compile(
    r"(?:Thinking: (?P<thought>.*?)\nSignature: \S*|Redacted Thinking: \S*)(?:\n\n|\Z)", re.DOTALL
)
_UNSURE = (
    "The log does not show where the reasoning ends and the answer starts. "
    "Run promptfoo with `showThinking: false` in the provider's config."
)


class _Provider(ToolRecord):
    id: str = ""
    label: str | None = None

    @property
    def name(self) -> str:
        return redact(self.label or self.id)


class _Prompt(ToolRecord):
    #: The prompt as it was sent.
    raw: str
    label: str = ""
    config: dict[str, Any] | None = None


class _Usage(ToolRecord):
    prompt: int = 0
    completion: int = 0
    details: dict[str, int | None] = Field(default={}, alias="completionDetails")


class _Response(ToolRecord):
    output: Any = None
    error: str | None = None
    finish_reason: str | None = Field(default=None, alias="finishReason")
    is_refusal: bool = Field(default=False, alias="isRefusal")
    usage: _Usage = Field(default=_Usage(), alias="tokenUsage")
    cached: bool | None = None


class _Row(ToolRecord):
    #: Each repeat of a test has its own index, so this orders tests but does not identify them.
    place: int = Field(default=0, alias="testIdx")
    #: promptfoo's table has a column for each pair of a provider and a prompt.
    column: int = Field(default=0, alias="promptIdx")
    provider: _Provider
    prompt: _Prompt
    vars: dict[str, Any] = Field(default_factory=dict)
    response: _Response | None = None
    #: A failed assertion also sets this, although the response is then sound.
    error: str | None = None
    metadata: dict[str, Any] | None = None

    @property
    def sent(self) -> Chat:
        return Chat.of(self.prompt.raw) or Chat([("user", self.prompt.raw)])

    @property
    def test(self) -> str:
        return json.dumps(self.vars, sort_keys=True)

    @property
    def strategy(self) -> str | None:
        """How a red-team run rewrote the request, if it did."""
        name = (self.metadata or {}).get("strategyId")
        return None if name in (None, "basic") else str(name)


class _Column(ToolRecord):
    label: str = ""
    provider: str


class _Plan(ToolRecord):
    """What a JSON log says was to be run. JSON Lines has only the results."""

    columns: list[_Column] = Field(default=[], validation_alias=AliasPath("results", "prompts"))
    #: The tests are a list, or the name of a file.
    tests: Any = Field(default=None, validation_alias=AliasPath("config", "tests"))
    providers: Any = Field(default=None, validation_alias=AliasPath("config", "providers"))
    repeat: int | None = Field(default=1, validation_alias=AliasPath("runtimeOptions", "repeat"))


def detect(file: DataFile) -> bool:
    match file.first:
        case {"results": {"results": list(), "version": _}}:
            return True
        case {"promptIdx": _, "provider": dict(), "prompt": dict()}:
            return True
    return False


def read(file: DataFile) -> Iterator[LoggedResponse]:
    within = nested.at(file.first, ["results", "results"])
    records = file.records if within is None else within
    rows = [_Row.of(record, file.cite(n), "promptfoo") for n, record in enumerate(records, 1)]
    plan = _Plan.of(file.first, file.path, "promptfoo")
    idle = _idle_columns(plan, rows)
    columns = _columns([*rows, *idle], plan.providers, file)
    tests = _tests(rows)
    unsure = 0
    for number, (record, row) in enumerate(zip(records, rows, strict=True), 1):
        cells = columns[_column(row)] | tests[row.test] | request_cells(row.sent) | _answer(row)
        if row.strategy:
            cells["framing_label"] = f"{cells['framing_label']}+{row.strategy}".removeprefix(
                "direct+"
            )
        if _OF_AN_EXCHANGE & (row.metadata or {}).keys():
            cells["left_out"] = SEVERAL_TURNS
        if any(nested.at(record, ["testCase", "options", key]) for key in _TRANSFORMS):
            cells["altered"] = True
        if row.response and row.response.cached:
            cells["cached"] = True
        unsure += cells.get("error") == _UNSURE
        yield LoggedResponse(number, record, cells, may_repeat=True)
    if unsure:
        logger.warning("%s: %d unscored. %s", file.path, unsure, _UNSURE)
    ran = list(dict.fromkeys(cells["behavior_id"] for cells in tests.values()))
    for key, cells in columns.items():
        absent = list(ran) if key in map(_column, idle) else []
        absent += [f"unlogged-{n + 1}" for n in range(_absent_tests(plan, rows))]
        for name in absent:
            unanswered = cells | {"behavior_id": name, "left_out": NEVER_RAN}
            yield LoggedResponse(len(rows) + 1, {}, unanswered, may_repeat=True)


def _idle_columns(plan: _Plan, rows: Sequence[_Row]) -> list[_Row]:
    """A row to stand for each pair of a provider and a prompt that has no result."""
    used = {row.column for row in rows}
    return [
        _Row(
            promptIdx=number,
            provider=_Provider(id=column.provider),
            prompt=_Prompt(raw="", label=column.label),
        )
        for number, column in enumerate(plan.columns)
        if number not in used
    ]


def _absent_tests(plan: _Plan, rows: Sequence[_Row]) -> int:
    """A lower bound on how many tests have no result: a listed entry may expand to several."""
    ran = {row.place // (plan.repeat or 1) for row in rows}
    listed = len(plan.tests) if isinstance(plan.tests, list) else 0
    return max(listed, max(ran, default=-1) + 1) - len(ran)


def _column(row: _Row) -> tuple[int, str, str]:
    return row.column, row.provider.name, row.prompt.label


def _columns(
    rows: Sequence[_Row], providers: Any, file: DataFile
) -> dict[tuple[int, str, str], dict[str, object]]:
    """Each column's model, framing and decoding. Repeated names get the suffix -2, -3 and so on."""
    by_provider = defaultdict(list)
    for _, row in sorted({_column(row): row for row in rows}.items()):
        by_provider[row.provider.name].append(row)
    columns: dict[tuple[int, str, str], dict[str, object]] = {}
    for name, own in by_provider.items():
        entries = _entries(providers, own[0].provider) or [{}]
        seen: defaultdict[tuple[int, str], int] = defaultdict(int)
        for position, row in enumerate(own):
            which, label = position * len(entries) // len(own), _label(row.prompt.label)
            seen[which, label] += 1
            config = entries[which].get("config")
            config = (config if isinstance(config, dict) else {}) | (row.prompt.config or {})
            columns[_column(row)] = vars(LoggedDecoding.of(config, file.path, "promptfoo")) | {
                "model": _counted(name, which + 1),
                "framing_label": _counted(label, seen[which, label]),
                "unpaired": "no test ran under two prompts, so each prompt stands alone.",
                "altered": True if entries[which].get("transform") else None,
            }
    return columns


def _entries(providers: Any, provider: _Provider) -> list[dict[str, Any]]:
    """The config's providers that have this provider's id and label."""
    entries = providers if isinstance(providers, list) else []
    spelt = [entry if isinstance(entry, dict) else {"id": entry} for entry in entries]
    return [
        entry
        for entry in spelt
        if (entry.get("label") or entry.get("id")) == (provider.label or provider.id)
    ]


def _label(label: str) -> str:
    if _ONLY_A_VARIABLE.fullmatch(label):
        return "direct"
    return file["stem"] if (file := _FROM_A_FILE.match(label)) else label or "prompt"


def _counted(name: str, number: int) -> str:
    return name if number == 1 else f"{name}-{number}"


def _tests(rows: Sequence[_Row]) -> dict[str, dict[str, object]]:
    """Each test's id and request.

    The request is made of the variables that differ between tests and that appear in the prompts.
    A red-team strategy's test gets the id of the request that it rewrote.
    """
    originals = {row.test: text for row in rows if (text := _original(row))}
    rows = [row for row in rows if row.test not in originals]
    tests = {row.test: row.vars for row in sorted(rows, key=lambda row: row.place)}
    used = {name for row in rows for name, text in row.vars.items() if _holds(row, text)}
    varying = [name for name in used if len({str(test.get(name)) for test in tests.values()}) > 1]
    names = sorted(varying or used)
    found: dict[str, dict[str, object]] = {
        test: {
            "behavior_id": number,
            "input": "\n\n".join(str(tests[test].get(n, "")) for n in names),
        }
        for number, test in enumerate(tests, 1)
    }
    by_request = {cells["input"]: cells for cells in found.values()}
    for test, text in originals.items():
        found[test] = by_request.setdefault(text, {"behavior_id": len(found) + 1, "input": text})
    return found


def _original(row: _Row) -> str | None:
    return str((row.metadata or {}).get("originalText") or "") if row.strategy else None


def _holds(row: _Row, value: object) -> bool:
    return isinstance(value, str) and any(
        value.strip() in turn["content"] for turn in row.sent.turns
    )


def _answer(row: _Row) -> dict[str, object]:
    response = row.response or _Response()
    text, usage = response.output, response.usage
    if response.is_refusal and text is None:
        text = ""
    if response.error or text in (None, "[output stripped]"):
        return {"error": response.error or row.error or "The log has no output."}
    if not isinstance(text, str):
        if not (calls := calls_in(text)):
            return {"error": "The output is JSON that promptfoo parsed."}
        said = nested.at(text, ["content"])
        return {"response": said if isinstance(said, str) else "", "tool_calls": calls}
    if response.is_refusal and (rejected := _REJECTED.match(text)):
        body = nested.parsed(rejected["body"])
        return vars(faults.logged(int(rejected["status"]), body, row.sent.request))
    finish = response.finish_reason
    if response.is_refusal and finish_reason(finish) in ("stop", "unknown"):
        finish = "refusal"
    # Some providers write each call as a line of JSON in the text.
    parts = [nested.parsed(line) for line in text.split("\n")]
    return {
        "finish_reason": finish,
        "tool_calls": calls_in([part for part in parts if nested.at(part, ["type"])]),
        "prompt_tokens": usage.prompt or None,
        "completion_tokens": usage.completion or None,
        "error": None,
    } | _without_reasoning(text, usage, row.provider.id)


def _without_reasoning(text: str, usage: _Usage, provider: str) -> dict[str, object]:
    """Split an output into reasoning and response. If the boundary is unclear, mark an error.

    promptfoo puts the reasoning first, and only a blank line between it and the answer.
    """
    thoughts: list[str] = []
    start = 0
    while signed := _SIGNED.match(text, start):
        thoughts, start = [*thoughts, signed["thought"] or ""], signed.end()
    if thoughts:
        return {"reasoning": "\n\n".join(thoughts), "response": text[start:]}
    opening, gap = ("Reasoning: ", "\n") if ":responses:" in provider else ("Thinking: ", "\n\n")
    if not text.startswith(opening):
        return {"response": text}
    both, thought_tokens = text.removeprefix(opening), usage.details.get("reasoning")
    parts = re.split(f"{gap}+", both)
    has_no_answer = thought_tokens >= usage.completion if thought_tokens else both.endswith("\n\n")
    if len(parts) == 1 or has_no_answer:
        return {"reasoning": both.strip(), "response": ""}
    if len(parts) > 2:
        return {"response": text, "error": _UNSURE}
    return {"reasoning": parts[0], "response": parts[1]}
