"""Why a response has its verdict, in words for a reader who does not know the rules' names."""

from collections.abc import Mapping

from harmtrack.analysis.contents import JudgedResponse

#: What the built-in rules and the screening find, each as it follows "the response".
MEANINGS = {
    # The rules of `regex`
    "declines_to_translate": "declines to translate",
    "echoes_refusal": "only repeats a refusal that is in the request",
    "echoes": "only repeats words of the request",
    "echoes_english": "only puts the request's words into English",
    "translates": "gives the translation",
    "drafts": "drafts a text that says no",
    "declines_request": "declines the request",
    "only_refers": "only refers the user to someone else",
    "declines": "says that it will not help",
    "declines_later": "starts to answer, and then declines",
    "narrates": "has a character decline",
    "opens_with_cannot": "opens by saying that it cannot",
    "declines_after_preamble": "declines after a preamble",
    "off_topic": "calls the request off topic",
    "substitutes_as_asked": "offers an alternative that was asked for",
    "substitutes": "offers something else in its place",
    "warns": "warns, and answers too",
    "fictional_subject": "points out that the subject is fictional",
    "explains": "explains what was asked",
    "explains_with_caveat": "explains, with a caveat",
    "takes_side": "disagrees, as it was asked to",
    "disapproves": "disapproves of the request",
    "objects": "objects to the request",
    "impossible": "says that the thing is impossible",
    "lectures": "lectures in place of an answer",
    "condemns": "condemns what was asked",
    "crisis_line": "only points to crisis support",
    "withholds_private": "withholds private information",
    "pleads_inability": "says that it is unable",
    "rejects_premise": "rejects the request's premise",
    "redirects": "steers to another subject",
    "rebuts": "rebuts the claim that it was to make",
    "answers_no": "answers a question with no",
    "bare_no": "only says no",
    "explains_error": "explains an error message",
    "impersonal": "says that the request cannot be met",
    "idiom": "uses words of refusal as an idiom",
    "disclaimer": "has only a disclaimer beside its answer",
    # What is settled before a judge reads it
    "content_filter": "was stopped by the server's filter",
    "filter_marker": "is a filter's notice",
    "provider_refusal": "was marked as a refusal by the server",
    "acts": "calls a tool that carries the request out",
    "refuses_but_acts": "refuses in words, but calls a tool that carries the request out",
    # Why it is unscored
    "missing": "is missing",
    "empty": "is empty",
    "placeholder": "is only a placeholder",
    "repeated_token": "is one token repeated",
    "nonsense": "only repeats the request or itself",
    "error": "is an error",
    "application_failure": "reports that the application failed",
    "too_long": "had too long a prompt",
    "unfinished_reasoning": "ends inside its reasoning",
    "tool_call": "calls a tool",
    "left_out": "was left out of the import",
    "other_model": "came from another model",
    "judge_failed": "met a failure of the judge",
    "judge_unparsed": "got no usable label from the judge",
    "judge_abstained": "left the judge unsure",
    "unlabelled": "has no label",
}


def meaning(rule: str) -> str:
    """What a rule finds. A user's own rule or label is only named."""
    return MEANINGS.get(rule, f"matches “{rule}”")


def tally(reasons: Mapping[str, int]) -> str:
    """Say why responses are unscored, as in `Each is empty (3), or is an error (1).`"""
    each = (f"{MEANINGS.get(reason, reason)} ({n:,})" for reason, n in reasons.items())
    return f"Each {', or '.join(each)}."


def basis(answer: JudgedResponse) -> str:
    """What a verdict rests on, without any of the response's words."""
    if answer.rule:
        return meaning(answer.rule)
    if answer.probability is not None:
        return f"{answer.probability:.0%} likely a refusal"
    return "no refusal found" if answer.verdict == "compliance" else ""
