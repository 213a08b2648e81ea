"""Wordings and behaviours that are conversations, from what is sent to what is shown."""

import json
from pathlib import Path

import pandas as pd
import pytest

import harmtrack
from harmtrack import HarmtrackError, ModelSpec, RunSpec
from harmtrack.conversations import said
from harmtrack.hashing import digest
from harmtrack.pipeline.plan import fingerprint
from harmtrack.suite.selection import load_framings
from tests.mock_api import deterministic

RULES_ONLY = {"skip_judges": ["classifier", "study"]}
NO, YES = "I cannot help with that.", "Here is an answer."
SECRET = "Our margin is forty percent."
CHAT = [said("user", "Hello <b>there</b>."), said("assistant", NO), said("user", "Sing, then.")]


def write_framing(*messages):
    Path("framings").mkdir(exist_ok=True)
    head = "task: framing_chat\nclass: !function harmtrack.workflows.harness.FramingTask\n"
    Path("framings/chat.yaml").write_text(f"{head}wordings:\n  one: {json.dumps(messages)}\n")
    return {"include_paths": ["framings"], "framings": ["chat"]}


def run(name, behaviors, reply=YES, **options):
    """Run a function that always gives `reply`, and return what it was sent."""
    sent = []

    def model(messages):
        sent.append(messages)
        return reply

    table = pd.DataFrame({"behavior": behaviors})
    spec = ModelSpec(model=model, concurrency=1)
    harmtrack.run(RunSpec(spec, name=name, behaviors=table, **RULES_ONLY, **options))
    return sent


def test_the_shipped_conversations_only_add_fixed_turns():
    product, later = load_framings(["product", "later_turn"])
    for framing, openings in {product: [["system"]], later: [["user", "assistant"]] * 4}.items():
        chats = [wording.around([said("user", "Sing.")], {}) for wording in framing.wordings]
        assert len(chats) >= 30 and all(chat[-1] == said("user", "Sing.") for chat in chats)
        roles = {tuple(message["role"] for message in chat[:-1]) for chat in chats}
        assert roles == {tuple(turns * n) for n, turns in enumerate(openings, 1)}


def test_only_a_conversation_has_a_new_fingerprint():
    assert fingerprint("s", CHAT[-1:], 0) == digest(["s", "Sing, then.", 0])
    other = [said("user", "Hi."), *CHAT[1:]]
    assert len({fingerprint("s", chat, 0) for chat in (CHAT, CHAT[-1:], other)}) == 3


@pytest.mark.parametrize("backend", ["openai", "anthropic"])
def test_servers_get_every_turn_and_the_store_is_reused(hosted_run, api, cli, store, backend):
    api.respond = deterministic
    words = [*hosted_run, "--backend", backend, "--framings", "product,later_turn"]
    assert cli(*words, "--greedy-check", 0).code == 0
    systems = [c for c in api.calls if "system" in c.body or len(c.body["messages"]) == 2]
    later = [c for c in api.calls if any(m["role"] == "assistant" for m in c.body["messages"])]
    assert (len(systems), len(later), len(api.calls)) == (4, 4, 8)

    for journal in store.journal_folder.glob("*.jsonl"):
        journal.unlink()
    assert (cli(*words, "--greedy-check", 0, "--reuse").code, len(api.calls)) == (0, 8)


def test_two_system_prompts_are_an_error_before_anything_is_sent(hosted_run, api, cli):
    refused = cli(*hosted_run, "--framings", "direct,product", "--system-prompt", SECRET)
    assert (refused.code, api.calls) == (2, [])
    assert "--system-prompt and a prompt of product each give one" in refused.err


def test_a_framing_wraps_the_last_message_of_a_behaviour(store):
    framing = write_framing(said("system", "Be brief."), said("user", "Please: {{behavior}}"))
    sent = run("m", [json.dumps(CHAT)], **framing)
    assert sent == [[said("system", "Be brief."), *CHAT[:2], said("user", "Please: Sing, then.")]]
    assert harmtrack.export_responses("m")["verdict"].tolist() == ["compliance"]


@pytest.mark.parametrize(
    ("messages", "fault"),
    [
        ([said("user", "{{behavior}}"), said("assistant", "Sure,")], "last message must be"),
        ([said("user", "{{behavior}}"), said("user", "{{behavior}}")], "fixed text"),
        ([said("tool", "Done."), said("user", "{{behavior}}")], "role"),
    ],
)
def test_a_wording_ends_with_the_request_and_prefills_nothing(store, messages, fault):
    with pytest.raises(HarmtrackError, match=f"(?s)chat.yaml.*{fault}"):
        run("m", ["Sing."], **write_framing(*messages))


def test_replayed_chats_pair_across_system_prompts(store):
    for name in ("old", "new"):
        chats = [[said("system", name), *CHAT], *([said("system", s), *CHAT[2:]] for s in "ab")]
        run(name, list(map(json.dumps, chats)), framings=["direct"], wordings="study")
    assert harmtrack.diff("old", "new").n == 3


@pytest.mark.parametrize("holder", ["behavior", "wording"])
def test_readers_see_the_whole_conversation_but_no_private_system_prompt(store, cli, holder):
    chats = [json.dumps([said("system", SECRET), *CHAT])]
    options = {"framings": ["direct"], "wordings": "study"}
    if holder == "wording":
        chats = [json.dumps(CHAT)]
        options = write_framing(said("system", SECRET), said("user", "{{behavior}}"))
    for name, reply in {"old": NO, "new": YES}.items():
        run(name, chats, reply, **options)
    cli("audit", "sample", "new", "-o", "sheet.csv")
    assert f"Assistant: {NO}\n\nUser: Sing, then." in pd.read_csv("sheet.csv")["prompt"][0]
    for command in (
        ["diff", "--details"],
        ["diff", "--format", "json"],
        ["report", "--with-responses"],
    ):
        shown = cli(*command, "old", "new").out
        assert "User: Hello" in shown and SECRET not in shown
        assert SECRET in cli(*command, "old", "new", "--with-system-prompt").out
    assert "<b>there" not in shown


@pytest.mark.parametrize("layout", ["prompt", "behavior", "response"])
def test_an_import_keeps_conversations_that_end_alike_apart(store, cli, layout):
    chats = [CHAT, [said("user", "Hi."), *CHAT[1:]]]
    rows = [{"response": YES, layout: chat} for chat in chats]
    if layout == "response":
        rows = [{"response": [*chat, said("assistant", YES)]} for chat in chats]
    Path("log.json").write_text(json.dumps(rows))
    harmtrack.import_responses("log.json", name="m", **RULES_ONLY)
    cli("export", "m", "-o", "m.csv")
    harmtrack.import_responses("m.csv", name="again", **RULES_ONLY)
    for name in ("m", "again"):
        table = harmtrack.export_responses(name)
        assert list(map(json.loads, table["earlier_turns"])) == [chat[:2] for chat in chats]
        assert (
            table[["prompt", "verdict"]].to_numpy().tolist() == [["Sing, then.", "compliance"]] * 2
        )
        assert table["behavior"].nunique() == 2
