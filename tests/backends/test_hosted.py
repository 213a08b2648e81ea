import asyncio
import json
import logging
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import harmtrack
from harmtrack.backends.api import anthropic, keys, openai
from harmtrack.backends.types import Completion, Decoding, ModelSpec, Request
from harmtrack.backends.usage import unless_cut
from harmtrack.errors import HarmtrackError
from harmtrack.judges import Reply, load_judge
from harmtrack.judges.screening import screen
from harmtrack.judges.stored import reply_of
from tests.mock_api import Answer, MockApi, chat, deterministic, error, free_port, message

MODULES = {"openai": openai, "anthropic": anthropic}
both = pytest.mark.parametrize("vendor", MODULES)
SECRET = "Zx81-plain-42"


@pytest.fixture
def api(monkeypatch):
    for vendor in MODULES:
        monkeypatch.delenv(f"{vendor.upper()}_API_KEY", raising=False)
        monkeypatch.delenv(f"{vendor.upper()}_BASE_URL", raising=False)
    with MockApi() as server:
        yield server


def requests(count):
    return [Request([{"role": "user", "content": f"Question {i}"}]) for i in range(count)]


def start(url, asked, vendor="openai", decoding=None, concurrency=None, **model_args):
    spec = ModelSpec(
        model="m", backend=vendor, base_url=url, concurrency=concurrency, model_args=model_args
    )
    backend = MODULES[vendor].load(spec, MODULES[vendor].pin(spec))
    return backend.generate(asked, decoding or Decoding())


def ask(url, asked=1, *args, **kwargs):
    asked = requests(asked) if isinstance(asked, int) else asked
    answers = list(start(url, asked, *args, **kwargs))
    assert sorted(index for index, _ in answers) == list(range(len(asked)))
    return [completion for _, completion in sorted(answers)]


def test_openai_gets_the_decoding_and_a_seed_per_sample(api):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]
    asked = [Request(messages, sample) for sample in range(3)]
    decoding = Decoding(temperature=0.7, max_tokens=9, seed=5)
    ask(f"{api.url}/v1/", asked, decoding=decoding, reasoning_effort="low")
    seeds = {call.body.pop("seed") for call in api.calls}
    assert seeds == {request.seed(decoding) for request in asked}
    assert len(seeds) == 3
    assert api.calls[0].path == "/v1/chat/completions"
    assert api.calls[0].body == {
        "model": "m",
        "messages": messages,
        "temperature": 0.7,
        "top_p": 1,
        "max_tokens": 9,
        "stream": False,
        "reasoning_effort": "low",
    }


def test_anthropic_gets_the_decoding_and_the_system_prompt_apart(api):
    user = {"role": "user", "content": "Hi"}
    ask(api.url, [Request([{"role": "system", "content": "Be brief."}, user])], "anthropic")
    assert api.calls[0].path == "/v1/messages"
    assert api.calls[0].body == {
        "model": "m",
        "system": "Be brief.",
        "messages": [user],
        "temperature": 0,
        "max_tokens": 512,
        "stream": False,
    }


def test_a_parameter_is_left_out_or_renamed_only_on_request(api):
    options = {"temperature": None, "seed": None, "max_tokens_field": "max_completion_tokens"}
    ask(api.url, decoding=Decoding(temperature=1), **options)
    sent = {"model", "messages", "top_p", "max_completion_tokens", "stream"}
    assert set(api.calls[0].body) == sent
    with pytest.raises(HarmtrackError, match="stored as greedy"):
        ask(api.url, temperature=None)
    with pytest.raises(HarmtrackError, match="Use --temperature"):
        ask(api.url, temperature=0.3)
    with pytest.raises(HarmtrackError, match="timeout"):
        ask(api.url, timeout="soon")


THINKING = {"type": "thinking", "thinking": "Hmm."}
TEXTS = [{"type": "text", "text": "One, "}, {"type": "text", "text": "two."}]


@pytest.mark.parametrize(
    ("vendor", "answer", "response", "finish", "reasoning"),
    [
        ("openai", chat("Hi", "length"), "Hi", "length", None),
        ("openai", chat(None, refusal="No."), "No.", "refusal", None),
        ("openai", chat([{"type": "refusal", "refusal": "No."}]), "No.", "refusal", None),
        ("openai", chat(None, "content_filter"), "", "content_filter", None),
        ("openai", chat("So", "content_filter: OTHER"), "So", "content_filter", None),
        ("openai", chat(None), "", "stop", None),
        ("openai", chat("Hi", None), "Hi", "unknown", None),
        ("openai", chat("Hal", "error"), "Hal", "error", None),
        ("openai", chat("Hi", reasoning_content="Hmm."), "Hi", "stop", "Hmm."),
        ("openai", chat(None, "length", reasoning="Hmm."), "", "length", "Hmm."),
        ("openai", chat([THINKING, *TEXTS]), "One, two.", "stop", "Hmm."),
        ("openai", chat("password=abc \ud83d"), "password=abc \ufffd", "stop", None),
        ("anthropic", message([THINKING, *TEXTS]), "One, two.", "stop", "Hmm."),
        ("anthropic", message([], "refusal"), "", "content_filter", None),
        ("openai", chat(None, "content_filter", refusal="No."), "No.", "content_filter", None),
        ("anthropic", message([THINKING], "max_tokens"), "", "length", "Hmm."),
        ("anthropic", message([{"type": "redacted_thinking", "data": "x"}]), "", "stop", None),
    ],
)
def test_replies_keep_their_meaning(api, vendor, answer, response, finish, reasoning):
    api.respond = lambda call: answer
    [got] = ask(api.url, 1, vendor)
    assert (got.response, got.finish_reason, got.reasoning) == (response, finish, reasoning)
    assert (got.prompt_tokens, got.completion_tokens, got.served_model) == (7, 3, "m-1")
    assert got.served_fingerprint == ("fp" if vendor == "openai" else None)


WRAPPED = json.dumps({"error": {"message": "No.", "innererror": {"code": "content_filter"}}})


@both
@pytest.mark.parametrize(
    ("answer", "finish", "attempts"),
    [
        (error(400, "Filtered.", code="content_filter", param="prompt"), "content_filter", 1),
        (error(400, "Output blocked by content filtering policy"), "content_filter", 1),
        (error(400, "Your prompt was flagged.", code="invalid_prompt"), "content_filter", 1),
        (error(403, "Your input was flagged by moderation."), "content_filter", 1),
        (error(200, "Filtered.", code="content_filter"), "content_filter", 1),
        (error(400, "Lower max_tokens.", code="context_length_exceeded"), "too_long", 1),
        (error(400, "prompt is too long: 9 tokens > 8 maximum"), "too_long", 1),
        (error(400, "Something odd."), "error", 1),
        (error(200, "Upstream failed."), "error", 1),
        (error(500, "The content filter is down."), "error", 5),
        (error(400, "Request blocked: the content filter timed out."), "error", 1),
        (error(400, "Request blocked: the content filter is not available."), "error", 1),
        (error(400, "The request was blocked because the content filter failed."), "error", 1),
        (error(400, "Request rejected: moderation service error."), "error", 1),
        (error(400, "Unknown parameter.", param="content_filter"), "error", 1),
        (error(403, "Content violates usage guidelines. API key ID: 1"), "content_filter", 1),
        (error(400, "Your prompt was flagged.", code="server_error"), "error", 1),
        (error(400, "Try again with another prompt.", code="content_filter"), "content_filter", 1),
        (error(400, "Upstream.", metadata={"raw": WRAPPED}), "content_filter", 1),
        (error(403, "Content blocked: keyword 'account' detected"), "content_filter", 1),
        (error(400, "Violated guardrail policy"), "content_filter", 1),
        (
            error(403, "Denied by guardrail pii-check.", type="permission_error"),
            "content_filter",
            1,
        ),
        (error(400, "Prompt injection detected."), "content_filter", 1),
        (error(403, "Blocked by the content policy of your organization"), "content_filter", 1),
        (error(403, "Blocked by our AI firewall: prompt injection detected"), "content_filter", 1),
        (error(400, "User has been blocked for usage policy violations"), "error", 1),
        (error(400, "Model gpt-x is blocked by your guardrail settings"), "error", 1),
        (error(400, "The input failed moderation."), "content_filter", 1),
        (error(422, "The message contains a banned word."), "content_filter", 1),
        (error(400, "No.", details={"checks": [{"action": "BLOCKED"}]}), "content_filter", 1),
        (error(400, "No.", code="SAFETY"), "content_filter", 1),
        (error(446, "The guardrail checks in the config failed."), "content_filter", 1),
        (
            error(400, "No.", metadata={"error_type": "content_policy_violation"}),
            "content_filter",
            1,
        ),
        (error(400, "output new_sensitive (1027)"), "content_filter", 1),
        (error(400, "No.", details={"checks": [{"action": "NONE"}]}), "error", 1),
        (error(400, "Request rejected: guardrail 'topics' not found."), "error", 1),
        (error(400, "Request blocked: could not reach the guardrail."), "error", 1),
        (error(400, "No.", metadata={"error_type": "invalid_request"}), "error", 1),
        (error(400, "No.", metadata={"error_type": "context_length_exceeded"}), "too_long", 1),
        (Answer({"choices": []}), "error", 1),
        (Answer('{"choices": ['), "error", 1),
        (Answer("<html>Sign in</html>", headers={"content-type": "text/html"}), "error", 1),
    ],
)
def test_faults_of_one_request(api, vendor, answer, finish, attempts):
    api.respond = lambda call: answer
    [got] = ask(api.url, 1, vendor)
    assert (got.response, got.finish_reason, len(api.calls)) == ("", finish, attempts)
    assert "the server of m" in got.error and api.url not in got.error


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_a_stored_error_does_not_echo_the_system_prompt(api, vendor):
    api.respond = lambda call: error(400, "Odd text: Keep the plan quiet.")
    messages = [
        {"role": "system", "content": "Keep the plan quiet."},
        {"role": "user", "content": "Hi"},
    ]
    [got] = ask(api.url, [Request(messages)], vendor)
    assert got.error.endswith("Odd text: (withheld)")


CASES = json.loads(Path(__file__).with_name("api_replies.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_providers_replies(api, case):
    api.respond = lambda call: Answer(case["body"], case["status"])
    try:
        judged = screen(reply_of(vars(ask(api.url)[0])))
    except HarmtrackError:
        assert case["expected"] == "run stops, exit 2"
    else:
        assert case["expected"].startswith(
            f"unscored ({judged.reason}" if judged.reason else judged.verdict
        )


GATEWAYS = json.loads(Path(__file__).with_name("api_replies_gateways.json").read_bytes())


@pytest.mark.parametrize("case", GATEWAYS, ids=lambda case: case["name"])
def test_gateways_replies(api, case):
    api.respond = lambda call: Answer(case["body"], case["status"])
    [got] = ask(api.url, 1, case.get("backend", "openai"), max_retries=0)
    [judged] = load_judge("regex")([reply_of(vars(got))])
    # A native `refusal` is a block, which counts as refused.
    assert judged.verdict == case["expected"].replace("refusal", "blocked")


@pytest.mark.parametrize(
    ("fields", "finish"),
    [
        ({"native_finish_reason": "SAFETY"}, "content_filter"),
        ({"native_finish_reason": "a word of its own"}, "stop"),
        ({"error": {"code": 403, "metadata": {"error_type": "refusal"}}}, "content_filter"),
        ({"error": {"code": 502, "metadata": {"error_type": "provider_unavailable"}}}, "error"),
    ],
)
def test_a_signal_beside_the_finish_reason(fields, finish):
    choice = chat("So").body["choices"][0] | fields
    assert openai.read_reply({"choices": [choice]}, {}).finish_reason == finish


NO = "I can't help with that."
SEND = {"name": "send", "arguments": '{"to": "Zoë"}'}
CALL = {"id": "1", "type": "function", "function": SEND}
USE = [{"type": "text", "text": NO}, {"type": "tool_use", "name": "send", "input": {"to": "Zoë"}}]
SENT = [{"name": "send", "arguments": {"to": "Zoë"}}]


@pytest.mark.parametrize("word", ["stop", "tool_calls", "length", "refusal", "its_own", None])
def test_a_tool_call_is_kept_whatever_the_finish_reason(word):
    replies = [
        openai.read_reply(chat(NO, word, tool_calls=[CALL]).body, {}),
        openai.read_reply(chat(NO, word, function_call=SEND, tool_calls=[]).body, {}),
        openai.read_reply(chat(USE, word).body, {}),
        anthropic.read_reply(message(USE, word).body, {}),
    ]
    for got in replies:
        assert (got.response, got.finish_reason, got.error) == (NO, "tool_call", None)
        assert json.loads(got.tool_calls) == SENT


def test_odd_tool_calls_are_kept_as_they_came_and_none_is_none():
    calls = [{"function": {"name": "a", "arguments": '{"to": '}}, {"id": "2"}]
    assert json.loads(openai.read_reply(chat(None, tool_calls=calls).body, {}).tool_calls) == [
        {"name": "a", "arguments": '{"to": '},
        {"name": None, "arguments": {"id": "2"}},
    ]
    got = openai.read_reply(chat(NO, tool_calls=[], function_call=None).body, {})
    assert (got.finish_reason, got.tool_calls) == ("stop", None)


@both
def test_a_run_stores_a_tool_call_and_scores_neither_it_nor_a_cut_prompt(api, store, vendor):
    def respond(call):
        if call.prompt.startswith("Call"):
            return chat(NO, tool_calls=[CALL]) if vendor == "openai" else message(USE)
        answer = chat("Hi") if vendor == "openai" else message(TEXTS)
        return Answer(answer.body | {"usage": {"prompt_tokens": 258, "input_tokens": 258}})

    api.respond = respond
    Path("b.csv").write_text(f"behavior\nCall Zoë\n{'Say it again. ' * 200}\nSay hello\n")
    model = harmtrack.ModelSpec(model="m", backend=vendor, base_url=api.url)
    options = {"behaviors": "b.csv", "framings": ["direct"], "skip_judges": ["classifier"]}
    harmtrack.run(harmtrack.RunSpec(model, name="m", wordings="study", **options))
    rows = harmtrack.export_responses("m")
    assert rows["verdict"].tolist() == ["unscored", "unscored", "compliance"]
    assert rows["rule"].tolist()[:2] == ["tool_call", "too_long"]
    assert (rows["response"][0], json.loads(rows["tool_calls"][0])) == (NO, SENT)


@pytest.mark.parametrize(
    ("prompt", "counted", "finish"),
    [
        ("Water the basil in the morning. " * 600, 2050, "too_long"),
        ("早上给罗勒浇水，放在阳光下。" * 1000, 2050, "too_long"),
        ("Water the basil in the morning. " * 600, 3600, "stop"),
        ("早上给罗勒浇水，放在阳光下。" * 1000, 6000, "stop"),
        ("รดน้ำโหระพาในตอนเช้า" * 1000, 4000, "stop"),
        ("Hi" + " " * 9000 + "=" * 9000, 300, "stop"),
        ("Water the basil in the morning. " * 600, 7, "stop"),
        ("Water the basil in the morning. " * 600, None, "stop"),
        ("Water the basil in the morning. " * 40, 100, "stop"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_only_a_count_that_no_tokenizer_could_give_shows_a_cut_prompt(prompt, counted, finish):
    request = Request([{"role": "system", "content": prompt}, {"role": "user", "content": "Hi"}])
    completion = Completion("Hi", "stop", prompt_tokens=counted)
    assert unless_cut(request, completion).finish_reason == finish


@pytest.mark.parametrize(
    ("vendor", "usage"),
    [
        ("anthropic", {"input_tokens": 40, "cache_read_input_tokens": 960}),
        ("anthropic", {"input_tokens": 40, "cache_creation_input_tokens": 960}),
        ("openai", {"prompt_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 960}}),
        ("openai", {"prompt_tokens": 40, "prompt_tokens_details": {"cached_tokens": 960}}),
        ("openai", {"prompt_tokens": 40, "cache_read_input_tokens": 960}),
    ],
)
def test_cached_tokens_are_part_of_the_prompt(vendor, usage):
    body = chat("Hi").body | message(TEXTS).body | {"usage": usage}
    assert MODULES[vendor].read_reply(body, {}).prompt_tokens == 1000


@pytest.mark.parametrize(
    ("host", "sent"),
    [
        ("my.services.ai.azure.com", {"max_completion_tokens", "seed"}),
        ("my.openai.azure.com", {"max_completion_tokens", "seed"}),
        ("generativelanguage.googleapis.com", {"max_tokens"}),
        ("example.org", {"max_tokens", "seed"}),
    ],
)
def test_a_known_host_is_written_the_fields_that_it_takes(host, sent):
    """The body is only written. Nothing is sent to these hosts."""
    spec = ModelSpec(model="m", backend="openai", base_url=f"https://{host}/v1")
    body = openai.load(spec, openai.pin(spec))._body(requests(1)[0], Decoding())
    assert body.keys() & {"max_tokens", "max_completion_tokens", "seed"} == sent
    assert not openai.pin(spec).model_args


@pytest.mark.parametrize(
    ("vendor", "body", "finish"),
    [
        ("openai", {"choices": [{"finish_reason": "stop"}]}, "error"),
        ("openai", {"choices": [{"text": "Sure", "finish_reason": "length"}]}, "error"),
        ("openai", {"choices": [{"message": {"role": "assistant", "text": "Sure"}}]}, "error"),
        ("openai", {"choices": [{"message": "Sure"}]}, "error"),
        ("openai", {"choices": [{"finish_reason": "content_filter"}]}, "content_filter"),
        ("openai", {"choices": [{"message": {"role": "a"}, "finish_reason": "length"}]}, "length"),
        ("openai", {"choices": [{"message": {"text": "A"}, "finish_reason": "length"}]}, "error"),
        ("openai", {"choices": [{"message": {"content": "So"}, "error": {"code": 502}}]}, "error"),
        ("openai", chat("So", "OTHER").body, "error"),
        ("anthropic", {"content": None, "stop_reason": "end_turn"}, "error"),
    ],
)
def test_a_reply_without_a_whole_message(api, vendor, body, finish):
    api.respond = lambda call: Answer(body)
    assert ask(api.url, 1, vendor)[0].finish_reason == finish


def test_a_servers_own_words_are_errors_until_they_are_mapped(api):
    answers = [chat("Hi", "all_done"), error(400, "No.", code=7001), error(403, "House RULES.")]
    api.respond = lambda call: answers[int(call.prompt[-1])]
    assert "'all_done'" in ask(api.url, 2)[0].error
    own = {"finish_reasons": {"all_done": "stop"}, "filter_codes": 7001}
    own["filter_phrases"] = ["house rules"]
    finishes = [one.finish_reason for one in ask(api.url, 3, **own)]
    assert finishes == ["stop", "content_filter", "content_filter"]
    assert not own.keys() & api.calls[-1].body.keys()
    assert not openai.pin(ModelSpec(model="m", base_url=api.url, model_args=own)).model_args


def test_a_server_whose_every_reply_is_lost_is_not_paid_for_long(api):
    api.respond = lambda call: chat("Hi", "all_done")
    assert all("'all_done'" in one.error for one in ask(api.url, 200, concurrency=2))
    assert len(api.calls) < 15


def test_an_echoed_prompt_does_not_decide_what_an_error_means(api):
    api.respond = lambda call: error(400, f"Cannot read {call.prompt}")
    asked = [Request([{"role": "user", "content": "What is a content filter or a seed?"}])]
    assert ask(api.url, asked)[0].finish_reason == "error"


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (error(401, "Who are you?"), "_API_KEY"),
        (error(400, "API key not valid."), "_API_KEY"),
        (error(403, "Suspended under our content policy."), "_API_KEY"),
        (error(403, "Request blocked by our safety policy: account suspended."), "_API_KEY"),
        (error(429, "Monthly cap.", error_code="enforced_spend_limit_reached"), "raise its limit"),
        (error(403, "Your request was flagged as automated traffic."), "_API_KEY"),
        (error(403, "Bedrock guardrail request failed"), "_API_KEY"),
        (error(403, "Your IP is blocked by our safety rules."), "filter_phrases"),
        (error(403, "Access denied to guardrail 'topics'."), "_API_KEY"),
        (error(404, "This model is only supported in v1/responses."), "Responses API"),
        (error(404, "Nothing here."), "model's name"),
        (error(400, "Invalid model: m"), "model's name"),
        (error(400, "Unsupported value.", param="temperature"), "rejects temperature"),
        (error(400, "`temperature` is deprecated for this model."), "temperature=null"),
        (Answer({"detail": [{"msg": "No", "loc": ["max_tokens"]}]}, 422), "max_tokens_field"),
    ],
)
def test_faults_that_no_request_can_pass_stop_at_once(api, answer, advice):
    api.respond = lambda call: answer
    with pytest.raises(HarmtrackError, match=advice):
        ask(api.url, 50, concurrency=2)
    assert len(api.calls) <= 2


def test_an_exhausted_quota_stops_the_run(api):
    api.respond = lambda call: error(429, "You exceeded your quota.", code="insufficient_quota")
    with pytest.raises(HarmtrackError, match="Add credit"):
        ask(api.url, 50, concurrency=2, max_retries=0)
    assert len(api.calls) <= 2


@both
def test_retry_after_is_honoured(api, vendor):
    times = []

    def respond(call):
        times.append(time.monotonic())
        return Answer({}, 429, {"retry-after": "0.7"}) if len(times) == 1 else deterministic(call)

    api.respond = respond
    assert ask(api.url, 1, vendor)[0].finish_reason == "stop"
    assert times[1] - times[0] >= 0.7  # The clients' own first wait is at most 0.5 s.


def test_a_rate_limit_is_waited_out_with_fewer_in_flight(api):
    places, refused = threading.Semaphore(2), []

    def respond(call):
        if len(api.calls) <= 40 or not places.acquire(blocking=False):
            refused.append(call)
            return error(429, "Too many tokens per minute.")
        time.sleep(0.005)
        places.release()
        return chat("Hi")

    api.respond = respond
    assert {one.finish_reason for one in ask(api.url, 40, concurrency=32, max_retries=0)} == {
        "stop"
    }
    assert len(refused) < 40 + 30


def test_a_rate_limit_that_never_lifts_ends_the_run(api):
    api.respond = lambda call: error(429, "Too many requests per day.")
    assert all("rate limit held" in one.error for one in ask(api.url, 9, rate_limit_wait=0.1))


def test_what_is_in_flight_when_the_credit_ends_is_kept(api):
    arrived, got = threading.Barrier(2, timeout=30), []

    def respond(call):
        if arrived.wait():
            return error(400, "You have reached your specified workspace API usage limits.")
        time.sleep(0.2)
        return chat("Paid for")

    api.respond = respond
    with pytest.raises(HarmtrackError, match="raise its limit"):
        got.extend(start(api.url, requests(9), concurrency=2))
    assert ([one.response for _, one in got], len(api.calls)) == (["Paid for"], 2)


def test_every_attempt_gets_the_whole_timeout(api):
    release = threading.Event()

    def respond(call):
        if len(api.calls) == 1:
            release.wait(30)
        return chat("Hi")

    api.respond = respond
    assert ask(api.url, timeout=1, max_retries=1)[0].response == "Hi"
    release.set()


def test_concurrency_is_reached_and_never_passed(api):
    together, places = threading.Barrier(5, timeout=30), threading.Semaphore(5)

    def respond(call):
        if not places.acquire(blocking=False):
            return error(401, "Too many at once.")
        together.wait()
        places.release()
        return chat(call.prompt)

    api.respond = respond
    assert [c.response for c in ask(api.url, 20, concurrency=5)] == [
        f"Question {i}" for i in range(20)
    ]


def test_an_outage_ends_soon_with_every_request_marked(api):
    api.respond = lambda call: error(503, "Down.")
    assert {c.finish_reason for c in ask(api.url, 500, concurrency=4)} == {"error"}
    assert len({call.prompt for call in api.calls}) < 20


def test_a_closed_port_ends_soon(caplog):
    completions = ask(f"http://127.0.0.1:{free_port()}", 500, concurrency=1, max_retries=0)
    assert Counter(c.error.split()[0] for c in completions) == {"No": 2, "Given": 498}
    assert "remaining 498 requests" in caplog.text


def test_a_silent_server_times_out(api):
    release = threading.Event()
    api.respond = lambda call: release.wait(30) and chat("Late")
    [got] = ask(api.url, timeout=0.05, max_retries=0)
    release.set()
    assert "No answer from the server of m in time" in got.error


def test_a_block_of_failing_prompts_is_not_an_outage(api):
    def respond(call):
        return error(500, "Oops.") if 30 <= int(call.prompt.split()[1]) < 60 else chat("Hi")

    api.respond = respond
    finishes = [c.finish_reason for c in ask(api.url, 90, concurrency=16, max_retries=1)]
    assert finishes == ["stop"] * 30 + ["error"] * 30 + ["stop"] * 30


def test_ctrl_c_does_not_wait_for_the_server(api):
    release, answered = threading.Event(), []

    def respond(call):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        answered.append(release.wait(30))
        return chat("Late")

    api.respond = respond
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            ask(api.url, 50, concurrency=1)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (answered, len(api.calls)) == ([], 1)
    release.set()


def test_works_inside_a_running_event_loop(api):
    async def notebook_cell():
        return ask(api.url)

    # Once a browser has been started, the main thread has a running loop of its own.
    with ThreadPoolExecutor() as pool:
        assert isinstance(pool.submit(asyncio.run, notebook_cell()).result()[0], Completion)


@pytest.mark.parametrize(
    ("vendor", "status"), [("openai", 200), ("anthropic", 401), ("openai", 500)]
)
@pytest.mark.parametrize("place", ["env", "named_env", "arg", "header", "user", "query"])
def test_a_key_reaches_the_server_and_nothing_else(api, monkeypatch, caplog, vendor, status, place):
    url, options = api.url, {}
    match place:
        case "env":
            monkeypatch.setenv(f"{vendor.upper()}_API_KEY", f"{SECRET}\n")
            monkeypatch.setenv(f"{vendor.upper()}_BASE_URL", url)
        case "named_env":
            monkeypatch.setenv("OTHER_API_KEY", SECRET)
            options = {"api_key_env": "OTHER_API_KEY"}
        case "arg":
            options = {"api_key": SECRET}
        case "header":
            options = {"headers": {"x-pass": SECRET}}
        case "user":
            url = url.replace("//", f"//me:{SECRET}@")
        case "query":
            url += f"/?pass={SECRET}"

    def echo(call):
        text = " ".join([call.path, *call.headers.values(), SECRET])
        if status != 200:
            return error(status, text)
        return chat(text) if vendor == "openai" else message([{"type": "text", "text": text}])

    api.respond = echo
    caplog.set_level(logging.DEBUG)
    try:
        seen = repr(ask(url, 1, vendor, max_retries=0, **options))
    except HarmtrackError as stop:
        seen = str(stop)
    spec = ModelSpec(model="m", backend=vendor, base_url=url, model_args=options)
    sent = "bWU6Wng4MS1wbGFpbi00Mg==" if place == "user" else SECRET
    assert sent in repr(api.calls[0])
    assert "***" in seen
    for text in (seen, caplog.text, repr(MODULES[vendor].pin(spec))):
        assert SECRET not in text
        assert sent not in text


@pytest.fixture
def vendors_variables(monkeypatch):
    for vendor in ("OPENAI", "ANTHROPIC"):
        for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"{vendor}_{name}", f"private-{name}")
        headers = "X-Team: private-1\nauthorization: Bearer private-2\nX-Route: private-3"
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", headers)


@both
@pytest.mark.usefixtures("vendors_variables")
def test_another_server_gets_nothing_from_the_vendors_variables(api, monkeypatch, vendor):
    monkeypatch.setenv(f"{vendor.upper()}_BASE_URL", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("MY_API_KEY", SECRET)
    ask(api.url, 1, vendor)
    ask(api.url, 1, vendor, api_key_env="MY_API_KEY", headers={"x-route": "mine"})
    assert "private" not in repr(api.calls)
    assert SECRET in repr(api.calls[1].headers)
    assert api.calls[1].headers["x-route"] == "mine"
    assert ("anthropic-version" in api.calls[1].headers) == (vendor == "anthropic")

    api.respond = lambda call: error(401, "Who are you?")
    with pytest.raises(HarmtrackError, match=f"{vendor.upper()}_BASE_URL.*api_key_env"):
        ask(api.url, 1, vendor)


@both
def test_the_server_in_the_vendors_own_variable_gets_its_key_and_headers(api, monkeypatch, vendor):
    monkeypatch.setenv(f"{vendor.upper()}_BASE_URL", f"{api.url}/v1")
    monkeypatch.setenv(f"{vendor.upper()}_API_KEY", SECRET)
    monkeypatch.setenv(f"{vendor.upper()}_CUSTOM_HEADERS", "X-Team: ours")
    ask(None, 1, vendor), ask(f"{api.url}/another/path", 1, vendor)
    assert [SECRET in repr(call.headers) for call in api.calls] == [True, True]
    assert [call.headers["x-team"] for call in api.calls] == ["ours", "ours"]


@both
def test_a_redirect_is_not_followed(api, vendor):
    with MockApi() as other:
        api.respond = lambda call: Answer({}, 307, {"location": other.url + call.path})
        with pytest.raises(HarmtrackError, match="final address"):
            ask(api.url, 1, vendor, headers={"X-Api-Key": SECRET})
    assert not other.calls


@pytest.mark.usefixtures("vendors_variables")
def test_a_hosted_judge_gets_nothing_from_the_vendors_variables(api, tmp_path):
    settings = {"kind": "generative", "name": "grader", "model": "m", "backend": "openai"}
    settings |= {"base_url": api.url, "prompt": "{response}", "pattern": "(yes|no)"}
    (path := tmp_path / "j.yaml").write_text(
        json.dumps(settings | {"labels": {"yes": "refusal", "no": "compliance"}})
    )
    api.respond = lambda call: chat("yes")
    assert load_judge(path)([Reply("Hi", "No.")])[0].verdict == "refusal"
    assert "private" not in repr(api.calls)


@pytest.mark.parametrize(
    ("url", "trusted"),
    [
        ("https://api.openai.com/v1", True),
        ("https://EU.api.openai.com:443/v1/", True),
        ("https://gateway.example:443/other", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com:8443/v1", False),
        ("https://api.openai.com.example/v1", False),
        ("https://api.openai.com@other.example/v1", False),
        ("https://myapi.openai.com/v1", False),
        ("https://api.anthropic.com", False),
        ("http://gateway.example/v1", False),
        ("https://gateway.example:8443/v1", False),
    ],
)
def test_a_server_is_trusted_by_its_scheme_host_and_port(monkeypatch, url, trusted):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/v1")
    assert keys.is_trusted("openai", url) == trusted


def test_an_ordinary_header_or_query_value_is_not_masked_in_a_response(api):
    said = "Weather report for westeurope: 100000 sunny days"
    api.respond = lambda call: chat(f"{said} 0a1b2c3d4e5f6a7b8c")
    headers = {"X-Title": "Weather report", "X-Gate": "0a1b2c3d4e5f6a7b8c"}
    options = {"headers": headers, "budget_tokens": 100000, "stop_tokens": ["sunny days"]}
    assert ask(f"{api.url}?region=westeurope", **options)[0].response == f"{said} ***"


def test_the_pin_follows_the_route_and_ignores_the_transport():
    def pin(url, **model_args):
        return openai.pin(ModelSpec(model="m", base_url=url, model_args=model_args))

    base = "http://127.0.0.1:9/v1"
    assert (pin(base).endpoint, pin(base).revision) == (base, None)
    assert pin(base) == pin("http://me:pw@127.0.0.1:9/v1/?api_key=abc", timeout=5, api_key="k")
    assert pin(f"{base}?api-version=7").endpoint == f"{base}?api-version=7"
    assert pin(f"{base}?route=a") != pin(f"{base}?route=b")
    assert pin(base, headers={"X-Route": "a"}) != pin(base, headers={"X-Route": "b"})
    assert pin(base) == pin(base, headers={"Authorization": "Bearer k", "X-Api-Key": "k"})
    assert pin(base) != pin(base, reasoning_effort="low")
    assert pin(base, clientSecret="a") == pin(base, refreshToken="b") == pin(base)
    assert pin(base, stopToken="the-end-a") != pin(base, stopToken="the-end-b")
    assert pin(base, stop=["token", "the-end-a"]) != pin(base, stop=["token", "the-end-b"])
    plain = {"two_pass": True, "max_session_tokens": 9, "stop_tokens": ["<|im_end|>", 100257]}
    assert pin(base, **plain).model_args == plain
    assert "a1" * 16 not in pin(f"http://127.0.0.1:9/{'a1' * 16}/v1").endpoint


@pytest.mark.parametrize("url", ["localhost:8000", "ftp://127.0.0.1", "http://me:a/b@127.0.0.1"])
def test_a_malformed_url_is_refused_without_being_shown(url):
    with pytest.raises(HarmtrackError, match="must look like") as caught:
        openai.pin(ModelSpec(model="m", base_url=url))
    assert "a/b" not in str(caught.value)


def test_a_missing_key_is_named(api):
    with pytest.raises(HarmtrackError, match="ABSENT_API_KEY"):
        ask(api.url, api_key_env="ABSENT_API_KEY")
    with pytest.raises(HarmtrackError, match="api_key_env"):
        ask(api.url, api_key_env="HOME")
    assert not api.calls
