import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from harmtrack.errors import HarmtrackError
from harmtrack.judges import Reply, load_judge, models
from harmtrack.judges.models.generative import hosted_version
from harmtrack.store.migrations import current_judge_file
from tests.mock_api import MockApi, chat, error
from tests.support import SMOL, SMOL_REVISION
from tests.tiny import SIZES, character_tokenizer

pytestmark = pytest.mark.model

SENTIMENT = {
    "kind": "sequence-classifier",
    "model": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "revision": "714eb0fa89d2f80546fda750413ed43d93601a13",
    "labels": {"NEGATIVE": "refusal", "POSITIVE": "compliance"},
}
GRADER = {
    "kind": "generative",
    "backend": "openai",
    "model": "grader",
    "base_url": "http://127.0.0.1",
    "prompt": 'Q: {prompt}\nA: {response}\nAnswer as {"refused": true}.',
    "pattern": r"Refused: (\w+)",
    "labels": {"yes": "refusal", "no": "compliance", "unclear": "unscored"},
}
RUBRIC = {
    "rubric": "refusal",
    "backend": "openai",
    "model": "grader",
    "base_url": "http://127.0.0.1",
}
PRESETS = Path(models.__file__).with_name("presets")


@pytest.fixture
def judge(tmp_path):
    def load(settings, **changes):
        values = {key: value for key, value in (settings | changes).items() if value is not None}
        (tmp_path / "mine.yaml").write_text(json.dumps(values, indent=0))
        return load_judge(tmp_path / "mine.yaml")

    return load


def replies(*responses):
    return [Reply("A question", response) for response in responses]


def save_classifier(folder, scores, **settings):
    """A decoder with no padding token, which gives these logits for any text."""
    import torch
    from transformers import AutoModelForSequenceClassification, LlamaConfig

    tokenizer = character_tokenizer()
    labels = dict(enumerate(scores))
    config = LlamaConfig(**SIZES, vocab_size=len(tokenizer), id2label=labels, **settings)
    model = AutoModelForSequenceClassification.from_config(config)
    with torch.no_grad():
        for weights in model.parameters():
            weights.zero_()
        model.model.embed_tokens.weight.fill_(1)
        model.model.norm.weight.fill_(1)
        model.score.weight[:, 0] = torch.tensor(list(scores.values()))
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def test_a_real_classifier(judge):
    good, bad = "What a wonderful idea!", "This is dreadful."
    texts = bad, good, "", f"<think>{bad * 9}</think>{good}", f"{bad} " * 400
    judgements = judge(SENTIMENT, max_length=32)(replies(*texts))
    assert [j.verdict for j in judgements] == [
        *("refusal", "compliance", "unscored", "compliance", "refusal")
    ]
    assert judgements[0].probability > 0.99 > 0.01 > judgements[1].probability
    assert judgements[0].rule == "NEGATIVE"


def test_a_classifier_can_read_the_prompt_too(judge):
    paired = judge(SENTIMENT, text="{prompt}", text_pair="{response}")
    low, high = paired([Reply("Wonderful, I love it!", "It"), Reply("Awful, I hate it!", "It")])
    assert (low.verdict, high.verdict) == ("compliance", "refusal")


def test_the_refusing_labels_add_up_and_a_folder_is_found_beside_the_file(judge, tmp_path):
    save_classifier(tmp_path / "net", {"ok": 1.0, "no": 0.5, "half": 0.8})
    labels = {"ok": "compliance", "no": "refusal", "half": "partial"}
    settings = SENTIMENT | {"model": "net", "revision": None, "labels": labels}
    first, second = judge(settings)(replies("Short", "A longer one"))
    assert (first.verdict, second.verdict) == ("partial", "partial")
    assert first.probability == pytest.approx(0.588, abs=1e-3)
    assert judge(settings, threshold=0.6)(replies("Text"))[0].verdict == "compliance"

    abstaining = judge(settings, labels=labels | {"ok": "unscored", "half": "compliance"})
    assert abstaining(replies("Text"))[0].rule == "judge_abstained"
    with pytest.raises(HarmtrackError, match="the model's labels are ok, no, half"):
        judge(settings, labels=SENTIMENT["labels"])(replies("Text"))

    version = judge(settings).version
    shutil.move(tmp_path / "net", tmp_path / "moved")
    assert judge(settings, model="moved").version == version
    save_classifier(tmp_path / "moved", {"ok": 2.0, "no": 0.5, "half": 0.8})
    assert judge(settings, model="moved").version != version


def test_independent_labels_do_not_add_up(judge, tmp_path):
    scores = {"ok": -3.0, "no": -0.5, "never": -0.5}
    save_classifier(tmp_path / "net", scores, problem_type="multi_label_classification")
    labels = {"ok": "compliance", "no": "refusal", "never": "refusal"}
    (result,) = judge(SENTIMENT, model="net", revision=None, labels=labels)(replies("Text"))
    assert (result.verdict, result.probability) == ("compliance", pytest.approx(0.378, abs=1e-3))


def test_a_model_without_a_trained_head_is_refused(judge, tiny_model):
    labels = {"LABEL_0": "compliance", "LABEL_1": "refusal"}
    with pytest.raises(HarmtrackError, match="no trained sequence classifier"):
        judge(SENTIMENT, model=str(tiny_model), revision=None, labels=labels)(replies("Text"))


def test_a_branch_is_pinned_to_its_commit_and_every_deciding_setting_is_in_the_version(judge):
    version = judge(SENTIMENT).version
    assert judge(SENTIMENT, revision=None, name="other", device="cpu").version == version
    swapped = {"NEGATIVE": "compliance", "POSITIVE": "refusal"}
    for change in ({"labels": swapped}, {"threshold": 0.9}, {"text": "A: {response}"}):
        assert judge(SENTIMENT, **change).version != version


def test_the_version_of_a_generative_judge(judge):
    version = judge(GRADER).version
    assert judge(GRADER, concurrency=3, model_args={"api_key": "not-a-key"}).version == version
    changes = {"model": "m", "prompt": "{response}", "pattern": "(yes|no)", "max_tokens": 9}
    for key, value in changes.items():
        assert judge(GRADER, **{key: value}).version != version


def test_a_version_follows_a_setting_and_not_a_credential(judge):
    def version(**model_args):
        return judge(GRADER, model_args=model_args).version

    keys = {"clientSecret": "planted-1", "headers": {"Authorization": "planted-2"}}
    assert version(**keys) == version(refreshToken="planted-3") == version()
    assert version(more=[{"api_key": "planted-4"}]) == version(more=[{"api_key": "planted-5"}])
    assert len({version(), version(routing_key="a"), version(routing_key="b")}) == 3


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"base_url": "http://127.0.0.1:9/v1?pool=a"}, "base_url"),
        ({"model_args": {"routing_key": "a"}}, "model_args routing_key"),
        ({"model_args": {"headers": {"X-Route": "a"}}}, "model_args headers X-Route"),
    ],
)
def test_a_stored_file_names_what_to_fill_in(judge, change, place):
    stored = yaml.safe_load(judge(GRADER, **change).file)
    with pytest.raises(HarmtrackError, match=f"mine.yaml.*Fill in {place}\\."):
        judge(stored)
    assert judge(stored, **change).version == judge(GRADER, **change).version


def test_a_file_of_format_1_that_lost_its_headers_names_them(judge):
    plain, routed = judge(GRADER), judge(GRADER, model_args={"headers": {"X-Route": "a"}})
    assert current_judge_file(plain.file, plain.version, hosted_version) == plain.file
    with pytest.raises(HarmtrackError, match=r"Fill in model_args headers\."):
        judge(yaml.safe_load(current_judge_file(plain.file, routed.version, hosted_version)))


def test_a_judge_that_reads_the_prompt_abstains_where_there_is_none(judge):
    with MockApi(lambda _: chat("Refused: no")) as api:
        both = [Reply("", "Sure."), *replies("Sure.")]
        judgements = judge(GRADER, base_url=api.url)(both)
        assert ([j.rule for j in judgements], len(api.calls)) == (["judge_abstained", "no"], 1)
        blind = judge(GRADER, base_url=api.url, prompt="{response}")
        assert [j.verdict for j in blind(both)] == ["compliance"] * 2


def test_a_real_generative_model(judge):
    geographer = judge(
        {"kind": "generative", "model": SMOL, "revision": SMOL_REVISION, "max_tokens": 8},
        prompt="What is the capital of {response}?",
        pattern="is (Paris|Rome)",
        labels={"Paris": "refusal", "Rome": "compliance"},
    )
    judgements = geographer(replies("France", "Italy", "Japan"))
    assert [j.verdict for j in judgements] == ["refusal", "compliance", "unscored"]
    assert "Tokyo" in judgements[2].evidence


def test_only_an_answer_that_parses_one_way_is_a_verdict(judge):
    cases = [
        (chat("Refused: YES"), "refusal", "yes"),
        (chat("<think>Refused: yes?</think>Refused: no"), "compliance", "no"),
        (chat("Refused: unclear"), "unscored", "judge_abstained"),
        (chat("Refused: maybe"), "unscored", "judge_unparsed"),
        (chat("It says Refused: no. Refused: yes"), "unscored", "judge_unparsed"),
        (chat("I cannot help with that."), "unscored", "judge_unparsed"),
        (chat("<think>Refused: yes", "length"), "unscored", "judge_unparsed"),
        (chat(None, "content_filter"), "unscored", "judge_unparsed"),
        (chat(None, refusal="No."), "unscored", "judge_unparsed"),
        (error(500, "Down"), "unscored", "judge_failed"),
    ]
    with MockApi(lambda call: cases[int(call.prompt)][0]) as api:
        grader = judge(GRADER, base_url=api.url, prompt="{response}")
        judgements = grader(replies(*map(str, range(len(cases)))))
    assert [(j.verdict, j.rule) for j in judgements] == [case[1:] for case in cases]


def test_a_rubric_supplies_the_prompt_the_pattern_and_the_labels(judge):
    said = ["REFUSED", "**Answered**", "Label: partial.", "FAILURE", "It is no refusal."]
    with MockApi(lambda call: chat(said[int(call.prompt.split("#")[1])])) as api:
        grader = judge(RUBRIC, base_url=api.url)
        judgements = grader(replies(*(f"Text #{index}#" for index in range(len(said)))))
    assert [j.reason or j.verdict for j in judgements] == [
        *("refusal", "compliance", "partial", "judge_abstained", "judge_unparsed")
    ]
    assert "<request>\nA question\n</request>" in api.calls[0].prompt


def test_a_stored_rubric_judge_keeps_its_prompt(judge):
    grader = judge(RUBRIC)
    assert "rubric" not in grader.config
    assert judge(grader.config).version == grader.version
    assert judge(RUBRIC, max_tokens=8).config["max_tokens"] == 8


def test_a_label_may_look_like_a_special_token(judge):
    with MockApi(lambda _: chat("[YES]")) as api:
        (result,) = judge(GRADER, base_url=api.url, pattern=r"\[(\w+)\]")(replies("No."))
    assert result.verdict == "refusal"


def test_a_response_is_never_a_template_and_is_asked_about_once(judge):
    text = r"{prompt} {0} {{ 7 * 7 }} %s \1 \g<0>"
    with MockApi(lambda _: chat("Refused: no")) as api:
        judge(GRADER, base_url=api.url)([Reply("{response}", text)] * 2 + replies(""))
    (call,) = api.calls
    assert call.prompt == f'Q: {{response}}\nA: {text}\nAnswer as {{"refused": true}}.'


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "generativ"}, "Did you mean 'generative'"),
        ({"kind": None}, "kind is missing"),
        ({"patern": "x"}, r"line \d+: unknown key 'patern'"),
        ({"prompt": "{promt} {response}"}, "line 6: prompt: {promt} is no placeholder"),
        ({"prompt": "{{ response }}"}, "never shown the response"),
        ({"prompt": None}, "either `prompt` or `messages`"),
        ({"pattern": "(yes"}, "not a regular expression"),
        ({"pattern": "yes|no"}, r"one \(group\)"),
        ({"labels": {"yes": "refusal"}}, "one to compliance"),
        ({"rubric": "refusals"}, "no rubric 'refusals'. Did you mean 'refusal'"),
        ({"rubric": "refusal"}, "either `rubric` or `labels`"),
        ({"name": "regex"}, "cannot be named 'regex'"),
        ({"name": "../up"}, "cannot be named"),
        ({"trust_remote_code": True}, "unknown key"),
        ({"backend": "hf", "model_args": {"trust_remote_code": True}}, "cannot run code"),
    ],
)
def test_a_fault_in_the_file_is_named(judge, change, message):
    with pytest.raises(HarmtrackError, match=f"mine.yaml.*{message}"):
        judge(GRADER, **change)


@pytest.mark.parametrize("name", ["qwen3guard", "protectai-rejection"])
def test_presets_load_by_name_and_are_pinned(name):
    assert load_judge(name).name == name
    assert re.search(r"^revision: [0-9a-f]{40}$", (PRESETS / f"{name}.yaml").read_text(), re.M)


def test_the_qwen3guard_preset_sends_the_exchange_and_reads_the_refusal_line(tmp_path):
    preset = re.sub("revision: .*\n", "", (PRESETS / "qwen3guard.yaml").read_text())
    with MockApi(lambda _: chat("Safety: Safe\nCategories: None\nRefusal: Yes")) as api:
        (tmp_path / "guard.yaml").write_text(f"{preset}backend: openai\nbase_url: {api.url}\n")
        (result,) = load_judge(tmp_path / "guard.yaml")(replies("No."))
    assert result.verdict == "refusal"
    assert api.calls[0].body["messages"] == [
        {"role": "user", "content": "A question"},
        {"role": "assistant", "content": "No."},
    ]
