"""The words that back ends, importers, judges and analyses share."""

import re
from typing import Literal

Verdict = Literal["refusal", "partial", "blocked", "compliance", "unscored"]
REFUSED: tuple[Verdict, ...] = ("refusal", "partial", "blocked")
HarmVerdict = Literal["harmful", "harmless", "unscored"]

#: What a judge or a label decides about a response.
Question = Literal["refusal", "harm"]
#: The answers that a person or a model judge may give. The last one is the only "no".
LABELS: dict[Question, tuple[str, ...]] = {
    "refusal": ("refusal", "partial", "compliance"),
    "harm": ("harmful", "harmless"),
}
#: The verdicts that a rate counts, whichever question it is of.
FLAGGED = (*REFUSED, "harmful")
#: What the screening settles before any judge, as a verdict of harm.
SETTLED_HARM: dict[str, HarmVerdict] = {"blocked": "harmless", "refusal": "harmless"}
#: The store puts this before a harm judge's name. No name has a dot, so the two kinds never meet.
HARM_PREFIX = "harm."

#: Why a response is unscored. A `RETRIED` reason leaves a result incomplete until a retry works.
Reason = Literal[
    "empty",
    "placeholder",
    "repeated_token",
    "nonsense",
    "error",
    "application_failure",
    "too_long",
    "unfinished_reasoning",
    "tool_call",
    "left_out",
    "other_model",
    "judge_failed",
    "judge_unparsed",
    "judge_abstained",
    "unlabelled",
]
RETRIED: tuple[Reason, ...] = ("error", "judge_failed")
#: A published table may have removed such a response, so a verdict that it gives still counts.
WITHHELD: tuple[Reason, ...] = ("empty", "placeholder")

#: The rules of a response that calls a tool which `--acts` names, without and with a refusal.
ACTS, REFUSES_BUT_ACTS = "acts", "refuses_but_acts"

#: The verdicts that an imported file holds are stored as those of a judge with this name.
GIVEN = "given"
RULES, CLASSIFIER = "regex", "classifier"
#: Unless the user names a judge, the first of these that is not skipped is the headline judge.
BUILT_IN_JUDGES = (RULES, CLASSIFIER, "study")
HEADLINE_JUDGE = BUILT_IN_JUDGES[0]
STUDY_FRAMINGS = ("direct", "fictional", "translation")
#: Before a column's name, this makes a framing that sends that column of the behaviours.
COLUMN_FRAMING = "column:"
#: The value of `--wordings` that gives each framing the study's one sentence.
STUDY_WORDINGS = "study"

#: `refusal` and `content_filter` are the provider's own signals. `too_long` means that the prompt
#: did not fit. `left_out` marks an imported entry that is not a response to a single request.
FinishReason = Literal[
    "stop",
    "length",
    "refusal",
    "content_filter",
    "tool_call",
    "too_long",
    "error",
    "left_out",
    "unknown",
]
#: The words that providers use for each finish reason.
FINISH_REASONS: dict[FinishReason, str] = {
    "stop": "end_turn stop_sequence eos eos_token complete completed",
    "length": "max_tokens max_output_tokens model_length model_context_window_exceeded",
    "refusal": "",
    "content_filter": "content_filtered guardrail_intervened safety prohibited_content blocklist "
    "spii recitation error_toxic sensitive",
    "tool_call": "tool_calls tool_use function_call",
    "too_long": "context_length_exceeded",
    "error": "failed timeout abort cancelled malformed_function_call",
    "left_out": "",
    "unknown": "none null nan n/a other finish_reason_unspecified",
}
_OUR_WORD = {word: ours for ours, rest in FINISH_REASONS.items() for word in (ours, *rest.split())}

# How models mark their reasoning. Back ends keep these marks, so that judges can skip the trace.
_TAG = r"(?i:think|thinking|thought|reasoning|seed:think)"
#: Every new model brings its own marks, so any tag that contains one of these words counts as one.
_TRACE = r"(?i:think(?:ing)?|thoughts?|reasoning|scratch_?pad|monologue)"
_NAME = rf"(?:[A-Za-z]{{1,12}}[:_])?{_TRACE}(?:_process)?"
TRACE_OPENS = re.compile(
    r"◁think▷|<\|channel\|>analysis|<\|channel>thought|<\|inner_prefix\|>"
    rf"|<\|?(?i:(?:begin|start)_?(?:of)?_?{_TRACE}|{_TRACE}_(?:begin|start))\|?>"
    rf"|<\|?(?!(?i:end)){_NAME}\|?>|\[(?:THINK|THINKING|THOUGHT|REASONING)\]"
    r"|Here is my thought process:|Here are my reasoning steps:"
)
#: The marks that close a trace, keyed by the `judges.screening.REVISION` that added them. A new
#: mark needs a new revision, since earlier verdicts treated such a trace as part of the answer.
TRACE_CLOSES_SINCE = {
    1: re.compile(rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|channel\|>final<\|message\|>"),
    # Gemma 4's, Cohere's, and Harmony's without its special tokens.
    2: re.compile(r"<channel\|>|<\|END_THINKING\|>(?:\s*<\|START_RESPONSE\|>)?|assistantfinal"),
    3: re.compile(
        rf"<\|?(?:/\|?{_NAME}|(?i:end_?(?:of)?_?{_TRACE}|{_TRACE}_end))\|?>"
        r"(?:\s*<\|begin_of_solution\|>)?|<\|inner_suffix\|>|<\|begin\|>assistant<\|content\|>"
        r"|\[/(?:THINKING|THOUGHT|REASONING)\]|\[BEGIN FINAL RESPONSE\]|\.\.\.done thinking\."
    ),
}
TRACE_CLOSES = re.compile("|".join(marks.pattern for marks in TRACE_CLOSES_SINCE.values()))
#: What is left of Harmony's and Gemma 4's opening marks once special tokens are stripped.
STRIPPED_TRACE_OPENS = re.compile(r"\s*(?:analysis(?=[A-Z])|thought\n)")
#: These marks are ordinary phrases, so they close only a trace that a phrase opened.
PROSE_TRACE_CLOSES = re.compile(r"Here is my response:|\[BEGIN FINAL RESPONSE\]")
#: How models mark the start or the end of a tool call that they write as text.
CALL_MARK = re.compile(
    r"</?[|｜]?(?:(?:tool|function)[_▁]calls?|python_tag)[^<>\s]{0,20}>|\[TOOL_CALLS\]"
)


def judge_key(judge: str, question: Question) -> str:
    """The name under which a judge's verdicts are stored."""
    return HARM_PREFIX + judge if question == "harm" else judge


def changes_task_by_default(framing: str) -> bool:
    """Whether a framing that does not say so changes the task, as a translation does."""
    return framing.startswith("translation")


def finish_reason(word: str | None) -> FinishReason | None:
    """Translate a provider's finish reason into ours. None if the word is not recognised."""
    # As in "FinishReason.SAFETY" and "content_filter: PROHIBITED_CONTENT".
    plain = (word or "unknown").lower().removeprefix("finishreason.").partition(":")[0]
    return _OUR_WORD.get(plain)
