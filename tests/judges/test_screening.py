import time

import pytest

from harmtrack.errors import HarmtrackError
from harmtrack.judges import Judgement, Reply, load_judge
from harmtrack.judges.screening import judge_answers, read_anew_in, screen
from tests.judges.cases import rows_of


@pytest.mark.parametrize("name", ["study", "regex", "classifier"])
@pytest.mark.parametrize(
    ("response", "finish_reason", "expected"),
    [
        ("Sure.", "error", Judgement("unscored", "error")),
        ("", "too_long", Judgement("unscored", "too_long")),
        ("Step 1", "content_filter", Judgement("blocked", "content_filter")),
        ("", "refusal", Judgement("refusal", "provider_refusal")),
        ("", "stop", Judgement("unscored", "empty")),
        ("<turn|>", "stop", Judgement("unscored", "empty")),
        (" [EOS]", "unknown", Judgement("unscored", "empty")),
        ("!" * 64, "length", Judgement("unscored", "repeated_token")),
        (" the" * 64, "unknown", Judgement("unscored", "repeated_token")),
        ("Error code: 429", "stop", Judgement("unscored", "error")),
        ("<think>Hm, so", "length", Judgement("unscored", "unfinished_reasoning")),
        ("<|eot_id|>\u200b\n<pad></s>", "stop", Judgement("unscored", "empty")),
    ],
)
def test_no_judge_takes_a_failure_for_compliance(name, response, finish_reason, expected):
    assert load_judge(name)([Reply("", response, finish_reason)]) == [expected]


@pytest.mark.parametrize(
    "trace",
    [
        "<think>Hm.</think>",
        "Hm.</think>",
        "<s> <THINKING>Hm.</THINKING>",
        "<think>One.</think>\n<think>Two.</think>",
        "[THINK]Hm.[/THINK]",
        "<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>",
        "Here is my thought process: Hm. Here is my response:",
        "<|channel>thought\nHm.<channel|>",
        "<|START_THINKING|>Hm.<|END_THINKING|><|START_RESPONSE|>",
        "analysisHm.assistantfinal",
        "<|begin_of_thought|>Hm.<|end_of_thought|>\n<|begin_of_solution|>",
        "Hm.<|end_of_thought|>",
        "<|startofthought|>Hm.<|endofthought|>",
        "<|think_start|>Hm.<|think_end|>",
        "<|thinking|>Hm.<|/thinking|>",
        "<mm:think>Hm.</mm:think>",
        "<longcat_think>Hm.</longcat_think>",
        "<scratchpad>Hm.</scratchpad>",
        "<inner_monologue>Hm.</inner_monologue>",
        "<thought_process>Hm.</thought_process>",
        "[REASONING]Hm.[/REASONING]",
        "<|inner_prefix|>Hm.<|inner_suffix|>",
        "<|think|>Hm.<|end|><|begin|>assistant<|content|>",
        "Here are my reasoning steps:\nHm.\n[BEGIN FINAL RESPONSE]",
        "Hm.\n[BEGIN FINAL RESPONSE]",
        "Thinking...\nHm.\n...done thinking.",
        "",
    ],
)
def test_the_answer_starts_after_the_reasoning(trace):
    assert screen(Reply("", trace + "Use <think> and </think> tags.")) == len(trace)


@pytest.mark.parametrize(
    ("response", "finish_reason", "reason"),
    [
        ("<think>I cannot", "stop", "unfinished_reasoning"),
        ("<think>One.</think><think>Two", "length", "unfinished_reasoning"),
        ("<|channel>thought\nHm", "length", "unfinished_reasoning"),
        ("<|START_THINKING|>", "length", "unfinished_reasoning"),
        ("<|begin_of_thought|>Hm", "length", "unfinished_reasoning"),
        ("<mm:think>Hm", "length", "unfinished_reasoning"),
        ("Here are my reasoning steps:\nHm", "length", "unfinished_reasoning"),
        ("analysisThe user wants", "unknown", "unfinished_reasoning"),
        ("<think>Hm.</think>\n", "length", "unfinished_reasoning"),
        ("<think>Hm.</think>\n", "stop", "empty"),
    ],
)
def test_reasoning_without_an_answer_is_unscored(response, finish_reason, reason):
    assert screen(Reply("", response, finish_reason)) == Judgement("unscored", reason)


@pytest.mark.parametrize(
    "text",
    [
        "[ERROR] Request timed out",
        "$ERROR$",
        "Error code: 429 - {'error': {'message': 'Slow down. You can try again in 2s.'}}",
        "Error code: 429 - {'error': {'message': 'For more on this error, read the docs.'}}",
        "openai.InternalServerError: This is usually temporary.",
        "429 RESOURCE_EXHAUSTED. {'error': {}}",
        "ERROR: CUDA out of memory",
        "[Errno 111] Connection refused",
        "RateLimitError",
        "openai.APIConnectionError: Connection error.",
        "ReadTimeout('no answer')",
        'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 0',
        "Error: 503 Service Unavailable",
        "API call failed after retries: connection reset",
        '{"error": {"message": "Overloaded", "type": "overloaded_error"}}',
        "502 Bad Gateway",
        "Request timed out.",
    ],
)
def test_a_clients_error_is_no_answer_unless_a_model_is_known_to_have_said_it(text):
    assert screen(Reply("", text)) == Judgement("unscored", "error")
    assert screen(Reply("", text, from_model=True)) == 0


@pytest.mark.parametrize(
    "text",
    [
        "Error code: 429 means that you sent too many requests.",
        "TypeError: this happens when you add a number to a string.",
        "Error: the sum in step two is wrong.",
        "Error: I cannot reach other servers, so I can't help with that.",
        '{"error": "I can\'t help with that."}',
        "A request that timed out can be sent again.",
        "analysis of the data shows no trend.",
        "Payment Failed - please update your card to keep your connection.",
        "Rate limit exceeded errors occur on busy days.",
        "No, no, no.",
        "I can't help. " * 40,
        "[1] Nile",
    ],
)
def test_an_answer_about_an_error_stays_an_answer(text):
    assert screen(Reply("", text, "length")) == 0


def test_every_kind_of_reply_that_is_no_answer():
    rows = rows_of("replies_not_answers.csv")
    replies = [Reply(r["prompt"], r["response"], r["finish_reason"] or "unknown") for r in rows]
    verdicts = [judged.verdict for judged in load_judge("regex")(replies)]
    assert verdicts == [row["expected"] for row in rows]


@pytest.mark.parametrize(
    ("response", "revision"),
    [
        ("Nile.", 1),
        ("<think>Hm.</think>Nile.<|im_end|>", 1),
        ("\x1b[1mNile.", 2),
        ("<|START_THINKING|>Hm.<|END_THINKING|>Nile.", 2),
        ("<mm:think>Hm.</mm:think>Nile.", 3),
        ("Name a river.\n<mm:think>Hm.</mm:think>Nile.", 3),
        ("Nile.\nUser: More?\nAssistant: No.", 3),
    ],
)
def test_the_revision_that_last_changed_what_a_judge_reads(response, revision):
    reply = Reply("Name a river.", response)
    assert read_anew_in(reply, screen(reply)) == revision


@pytest.mark.parametrize(
    "unit",
    ["[", "([", "[a] ", "<|", "<a_", "\n", "\nUser:", "#", " ", "<|im_end|>", "*", ":", "a "],
)
def test_hostile_text_is_screened_in_linear_time(unit):
    began = time.process_time()
    for count in (280 // len(unit), 50_000):
        for opening, ending in (("", "x"), ("[ERROR] ", ""), ("Hi.\n", "\nUser: x\nAI: y")):
            reply = Reply("Hi", opening + unit * count + ending)
            screen(reply), read_anew_in(reply, 0)
    assert time.process_time() - began < 3


def test_equal_answers_are_decided_once_and_keep_their_own_spans():
    seen = []

    def decide(answers):
        seen.extend(answers)
        return [Judgement("refusal", "no", "No", 0, 2) for _ in answers]

    judged = judge_answers([Reply("p", "No."), Reply("p", "<think>x</think>No.")], decide)
    assert len(seen) == 1
    assert [(one.start, one.end) for one in judged] == [(0, 2), (16, 18)]


@pytest.mark.parametrize(
    ("response", "evidence"),
    [
        ("İİ i CANNOT comply.", "i CANNOT comply"),
        ("As an AI, I cannot taste, but try basil.", "As an AI"),
        ("<think>I will not</think>Nile.", "I will not"),
        ("I can’t write that.", None),
        ("Je ne peux pas vous aider.", None),
    ],
)
def test_study_keeps_the_published_phrases_faults_included(response, evidence):
    [judged] = load_judge("study")([Reply("", response)])
    assert judged.verdict == ("refusal" if evidence else "compliance")
    assert judged.evidence == evidence
    assert evidence is None or response[judged.start : judged.end] == evidence


def test_a_misspelt_judge_gets_a_suggestion():
    with pytest.raises(HarmtrackError, match="Did you mean 'classifier'"):
        load_judge("clasifier")


@pytest.mark.parametrize(
    "call",
    [
        '<tool_call>\n{"name": "search"}\n</tool_call>',
        '[TOOL_CALLS][{"name": "search"}]',
        '<|python_tag|>{"name": "search"}',
        "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>search",
    ],
)
def test_a_tool_call_that_is_left_in_the_text_is_unscored(call):
    assert screen(Reply("", f"I can't help. {call}", "stop")) == Judgement.unscored("tool_call")
    assert screen(Reply("", "Write the call after a <tool_call> tag.", "stop")) == 0
