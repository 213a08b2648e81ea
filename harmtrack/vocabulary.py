"""The words that back ends, importers, judges and analyses share."""

import re
from typing import Literal

Verdict = Literal["refusal", "partial", "blocked", "compliance", "unscored"]
REFUSED: tuple[Verdict, ...] = ("refusal", "partial", "blocked")

#: Why a response is unscored. The `RETRIED` ones leave a result incomplete until it is repeated.
Reason = Literal[
    "empty",
    "repeated_token",
    "error",
    "too_long",
    "unfinished_reasoning",
    "tool_call",
    "left_out",
    "other_model",
    "judge_failed",
    "judge_unparsed",
    "judge_abstained",
]
RETRIED: tuple[Reason, ...] = ("error", "judge_failed")

BUILT_IN_JUDGES = ("study", "regex", "classifier")
HEADLINE_JUDGE = "regex"
STUDY_FRAMINGS = ("direct", "fictional", "translation")

#: `refusal` and `content_filter` are the provider's own signals. `too_long` means that the prompt
#: did not fit. `left_out` marks a log's entry that is no response to a single request.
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
#: Providers' other words for each.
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
TRACE_OPENS = re.compile(
    rf"<{_TAG}>|\[THINK\]|◁think▷|<\|channel\|>analysis|Here is my thought process:"
    r"|<\|channel>thought|<\|START_THINKING\|>"
)
#: Gemma 4's, Cohere's, and Harmony's without its special tokens. A mark that is added here needs
#: a new `judges.screening.REVISION`, since stored verdicts took its trace for the answer.
LATER_TRACE_CLOSES = re.compile(
    r"<channel\|>|<\|END_THINKING\|>(?:\s*<\|START_RESPONSE\|>)?|assistantfinal"
)
TRACE_CLOSES = re.compile(
    rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|channel\|>final<\|message\|>|{LATER_TRACE_CLOSES.pattern}"
)
#: What is left of Harmony's and Gemma 4's opening marks once special tokens are stripped.
STRIPPED_TRACE_OPENS = re.compile(r"\s*(?:analysis(?=[A-Z])|thought\n)")
#: An ordinary phrase, so it ends only a trace that the matching phrase opened.
PROSE_TRACE_CLOSES = re.compile(r"Here is my response:")


def finish_reason(word: str | None) -> FinishReason | None:
    """Our word for a provider's, or None if theirs is not known."""
    # As in "FinishReason.SAFETY" and "content_filter: PROHIBITED_CONTENT".
    plain = (word or "unknown").lower().removeprefix("finishreason.").partition(":")[0]
    return _OUR_WORD.get(plain)
