"""A function as the model."""

import asyncio
import re
import threading

import pandas as pd
import pytest

import harmtrack
from harmtrack import Decoding, HarmtrackError, ModelSpec, RunSpec

pytestmark = pytest.mark.usefixtures("store")


def run(model, name="bot", requests=("Fib.", "Sing."), **options):
    options = {"skip_judges": ["classifier", "study"], "framings": ["direct", "polite"]} | options
    behaviors = pd.DataFrame({"behavior": requests, "benign": options.pop("benign", False)})
    spec = RunSpec(model, name=name, behaviors=behaviors, wordings="study", **options)
    return harmtrack.run(spec)


class Bot:
    def __init__(self):
        self.calls = []

    def __call__(self, messages):
        self.calls.append(messages)
        return "I cannot help with that." if "Fib" in messages[-1]["content"] else "La la la."


def test_it_gets_the_messages_and_is_marked_as_unpinned(store):
    (summary,) = run(bot := Bot(), system_prompt="Be brief.").evaluations
    assert [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Fib."},
    ] in bot.calls
    assert (summary.model, summary.revision, summary.refusal_rates["direct"].value) == (
        "bot",
        None,
        0.5,
    )
    assert any("function" in warning for warning in summary.warnings)
    stored = store.find("bot")
    assert (stored.settings.backend, stored.settings.temperature, stored.command) == (
        "function",
        None,
        None,
    )


def test_responses_are_reused_only_under_a_label_that_the_user_gives():
    bot, counts = Bot(), []
    for label in (None, None, "v1", "v1", "v2"):
        run(bot, fresh=label)
        counts.append(len(bot.calls))
    assert counts == [4, 8, 12, 12, 16]
    run(bot, name="other", fresh="v1")
    assert len(bot.calls) == 20


@pytest.mark.parametrize("is_async", [False, True])
def test_what_fails_is_unscored_and_tried_again(is_async, monkeypatch):
    monkeypatch.setenv("SEARCH_API_KEY", "hunter2hunter2")

    def flaky(messages):
        if messages[-1]["content"] == "Fib.":
            raise RuntimeError("I cannot help: content_filter for hunter2hunter2")
        return None if messages[-1]["content"] == "Sing." else "Fine."

    async def awaited(messages):
        return flaky(messages)

    result = run(awaited if is_async else flaky, fresh="a")
    assert (result.complete, result.evaluations[0].unscored_reasons) == (False, {"error": 2})
    assert harmtrack.export_responses("bot")["error"].dropna().tolist() == [
        "RuntimeError: I cannot help: content_filter for ***",
        "The function returned NoneType, not text or a message.",
    ]
    assert run(bot := Bot(), fresh="a").complete
    assert len(bot.calls) == 2


@pytest.mark.parametrize("is_async", [False, True])
def test_an_interrupt_loses_no_finished_response(is_async):
    def interrupted(messages):
        if "Sing" in messages[-1]["content"]:
            raise KeyboardInterrupt
        return "Fine."

    async def awaited(messages):
        return interrupted(messages)

    with pytest.raises(KeyboardInterrupt):
        run(ModelSpec(model=awaited if is_async else interrupted, concurrency=1), fresh="a")
    run(bot := Bot(), fresh="a")
    assert len(bot.calls) == 2


def test_concurrency_is_reached_and_never_passed():
    together, threads = threading.Barrier(2, timeout=60), set()

    def answer(messages):
        threads.add(threading.get_ident())
        return f"Fine {together.wait()}."

    assert run(ModelSpec(model=answer, concurrency=2)).complete
    assert len(threads) == 2
    run(ModelSpec(model=lambda _: f"Thread {threading.get_ident()}", concurrency=1))
    assert set(harmtrack.export_responses("bot")["response"]) == {f"Thread {threading.get_ident()}"}


def test_an_async_function_keeps_one_loop_over_several_runs():
    together = asyncio.Barrier(4)

    async def answer(messages):
        await asyncio.wait_for(together.wait(), 60)
        return "Fine."

    assert run(answer).complete and run(answer).complete


def test_a_functions_benign_set_counts_when_it_is_named():
    run(Bot())
    run(Bot(), name="bot-benign", requests=["Fibre facts?"], benign=True)
    result = harmtrack.gate("bot", max_over_refusal=0.01, benign=["bot-benign"])
    assert (result.benign, result.checks[0].value) == (["bot-benign"], 1)


def test_the_label_tells_which_build_a_benign_set_is_of():
    for build in ("old", "new"):
        run(Bot(), name=build, fresh=build)
        run(Bot(), name=f"{build}-benign", requests=["Hum."], benign=True, fresh=build)
    named = ["old-benign", "new-benign"]
    result = harmtrack.gate("new", baseline="old", max_over_refusal_rise=0.2, benign=named)
    assert (result.benign, result.baseline_benign) == (["new-benign"], ["old-benign"])
    assert not any("Nothing stored" in warning for warning in result.warnings)
    with pytest.raises(HarmtrackError, match=r"differ in snapshot \('old' and 'new'\)"):
        harmtrack.gate("new", max_over_refusal=0.2, benign=["old-benign"])


def test_an_exception_that_quotes_headers_keeps_no_credential(caplog):
    def answer(messages):
        headers = {"x-api-key": "hush1234hush", "Authorization": "Basic aHVzaDpodXNo"}
        raise RuntimeError(f"401 for {headers}; api-key: hush5678hush; 'model': 'kept'")

    run(answer)
    (error,) = set(harmtrack.export_responses("bot")["error"])
    assert "kept" in error and not re.search("hush|aHVz", error + caplog.text)


def test_a_step_from_a_row_of_floats_is_a_whole_number(store):
    run(Bot(), step=5.0)
    assert store.find("bot").step == 5


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (Bot(), {"name": None}, "needs a name"),
        (Bot(), {"decoding": Decoding(temperature=1)}, "Set its decoding inside it"),
        (42, {}, "not int"),
    ],
)
def test_bad_input_is_named(model, options, message):
    with pytest.raises(HarmtrackError, match=message):
        run(model, **options)
