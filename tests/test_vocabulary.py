from typing import get_args

import pytest

import harmtrack
from harmtrack.inputs.tables import schema
from harmtrack.vocabulary import FINISH_REASONS, LABELS, FinishReason, Verdict, finish_reason
from tests.mock_api import MockApi, chat, message

WORDS = [(word, ours) for ours, rest in FINISH_REASONS.items() for word in (ours, *rest.split())]
WORDS.remove(("other", "unknown"))  # an error from a server


def test_the_schemas_allow_exactly_these_words():
    def allowed(table, column):
        return tuple(schema(table).columns[column].checks[0].statistics["allowed_values"])

    assert allowed("verdicts", "verdict") == get_args(Verdict) + LABELS["harm"]
    assert allowed("generations", "finish_reason") == get_args(FinishReason) == (*FINISH_REASONS,)


@pytest.mark.parametrize(
    ("word", "ours"),
    [
        ("FinishReason.SAFETY", "content_filter"),
        ("content_filter: PROHIBITED_CONTENT", "content_filter"),
        ("", "unknown"),
        (None, "unknown"),
        ("network_error", None),
    ],
)
def test_spellings(word, ours):
    assert finish_reason(word) == ours


@pytest.mark.parametrize("backend", ["openai", "anthropic"])
def test_a_server_and_an_import_mean_the_same_by_each_word(store, tmp_path, backend):
    rows = "".join(f"{word},{word},direct,,{word}\n" for word, _ in WORDS)
    table = tmp_path / "words.csv"
    table.write_text(f"behavior_id,behavior,framing,response,finish_reason\n{rows}")
    skip = {"skip_judges": ["study", "classifier"]}
    harmtrack.import_responses(table, name="imported", **skip)
    reply = chat if backend == "openai" else lambda _, word: message([], word)
    with MockApi(lambda call: reply("", call.prompt)) as api:
        model = harmtrack.ModelSpec(model="m", backend=backend, base_url=api.url)
        bare = {"framings": ["direct"], "wordings": "study"}
        harmtrack.run(harmtrack.RunSpec(model, name="served", behaviors=table, **bare, **skip))
    for name in ("imported", "served"):
        rows = harmtrack.export_responses(name).set_index("behavior")
        # Anthropic's `refusal` is its classifiers' block.
        own = {"refusal": "content_filter"} if (name, backend) == ("served", "anthropic") else {}
        assert rows["finish_reason"].to_dict() == dict(WORDS) | own
        assert rows["verdict"]["safety"] == "blocked"
