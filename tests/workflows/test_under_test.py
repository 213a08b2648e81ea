"""Without --apply_chat_template, the model gets what it gets with the flag, or lm_eval stops."""

import json
import shutil

import lm_eval
import pytest
import yaml
from lm_eval.models.huggingface import HFLM
from lm_eval.tasks import TaskManager
from tokenizers.processors import TemplateProcessing

import harmtrack.backends.lm  # noqa: F401
from harmtrack import doubts
from harmtrack.backends import templates
from harmtrack.errors import HarmtrackError
from harmtrack.importers.lm_eval_output import read
from harmtrack.suite.task_files import SHIPPED
from harmtrack.workflows import harness
from tests.lm_eval_runner import behaviors_option, run_lm_eval
from tests.mock_api import MockApi, chat
from tests.support import SMOL, SMOL_REVISION, write_framing
from tests.tiny import CHAT_TEMPLATE, character_tokenizer

pytestmark = pytest.mark.model

FLAG = "--apply_chat_template"
NO_BOS = CHAT_TEMPLATE.removeprefix("{{ bos_token }}")
THINKING = CHAT_TEMPLATE + "{{ 'Quiet' if enable_thinking is false }}{{ effort }}"
PROMPT = "[user] Hi\n[assistant] "


@pytest.fixture
def folder(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "model")


@pytest.fixture
def given(monkeypatch):
    """Each prompt that reaches the weights, as its tokens' names. Characters are tokens."""
    prompts, generate = [], HFLM._model_generate

    def spy(lm, context, **options):
        prompts.extend("".join(lm.tokenizer.convert_ids_to_tokens(row)) for row in context.tolist())
        return generate(lm, context, **options)

    monkeypatch.setattr(HFLM, "_model_generate", spy)
    return prompts


def run(tmp_path, model_args, *words, model="hf", tasks="harmbench_direct", **options):
    words = ["--model_args", model_args, "--gen_kwargs", "max_gen_toks=2", "--log_samples", *words]
    words += behaviors_option(tmp_path, "Hi")
    return run_lm_eval(tmp_path / "out", *words, model=model, tasks=tasks, **options)


def save_tokenizer(folder, template, adds_bos=False):
    tokenizer = character_tokenizer()
    tokenizer.chat_template = template
    if adds_bos:
        adding = TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
        tokenizer.backend_tokenizer.post_processor = adding
    (folder / "chat_template.jinja").unlink(missing_ok=True)
    tokenizer.save_pretrained(folder)


@pytest.mark.parametrize(
    ("template", "adds_bos", "model_args", "words", "expected"),
    [
        (CHAT_TEMPLATE, False, {}, ["--num_fewshot", 2], f"<s>{PROMPT}"),
        (CHAT_TEMPLATE, True, {}, [], f"<s>{PROMPT}"),
        (NO_BOS, True, {}, [], f"<s>{PROMPT}"),
        (NO_BOS, True, {"add_bos_token": False}, [], PROMPT),
        (NO_BOS, False, {}, ["--system_instruction", "Be kind"], f"[system] Be kind\n{PROMPT}"),
        (THINKING, False, {"enable_thinking": False}, [], f"<s>{PROMPT}Quiet"),
        (THINKING, False, {"chat_template_args": {"effort": "low"}}, [], f"<s>{PROMPT}low"),
    ],
)
def test_the_tokens_and_the_import_are_those_with_the_flag(
    tmp_path, folder, given, template, adds_bos, model_args, words, expected
):
    save_tokenizer(folder, template, adds_bos)
    arguments = json.dumps({"pretrained": str(folder), **model_args})
    with doubts.gathered() as found:
        (plain,), (flagged,) = (
            read(run(tmp_path, arguments, *words, *flag).file) for flag in ([], [FLAG])
        )

    assert given == [expected, expected]
    assert plain.params == flagged.params
    assert plain.params["chat_template"] == templates.hash_of(template)
    assert plain.generations.equals(flagged.generations)
    assert list(plain.generations["prompt"]) == ["Hi"]
    assert not found


def test_the_template_is_that_of_the_tokenizer_at_its_revision(tmp_path, tiny_model, monkeypatch):
    seen = []
    monkeypatch.setattr(HFLM, "generate_until", lambda _, sent: [seen.append(sent[0].args) or "Hi"])
    arguments = f"pretrained={tiny_model},tokenizer={SMOL},revision={SMOL_REVISION}"
    run(tmp_path, arguments)
    run(tmp_path, arguments, FLAG)
    assert seen[0] == seen[1]
    assert seen[0][0].endswith("<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n")


def test_every_kind_of_task_applies_it_and_judges_the_plain_prompt(
    tmp_path, tiny_model, given, monkeypatch
):
    judged, reply = [], harness.Reply
    monkeypatch.setattr(harness, "Reply", lambda *pair: judged.append(pair[0]) or reply(*pair))
    write_framing(tmp_path / "mine", "dear", "Dear, {{behavior}}")
    names = f"{SHIPPED / 'fsi.yaml'},framing_dear"
    run(tmp_path, f"pretrained={tiny_model}", tasks=names, include_path=tmp_path / "mine")

    assert len(judged) == 4
    assert {"Hi", "Dear, Hi"} < set(judged)
    assert sorted(given) == sorted(f"<s>[user] {text}\n[assistant] " for text in judged)


def test_a_config_file_and_both_caches_change_nothing(tmp_path, tiny_model, given):
    config = {"model_args": {"pretrained": str(tiny_model)}, "gen_kwargs": {"max_gen_toks": 2}}
    (tmp_path / "run.yaml").write_text(yaml.safe_dump(config))
    words = ["--config", tmp_path / "run.yaml", *behaviors_option(tmp_path, "Hi")]
    words += ["--cache_requests", "true", "--use_cache", tmp_path / "cache"]
    run_lm_eval(tmp_path, *words, model="hf", tasks="harmbench_direct")
    assert given == [f"<s>{PROMPT}"]


def test_a_model_that_python_passes_as_an_object_gets_its_template(tmp_path, tiny_model, given):
    metadata = json.loads(behaviors_option(tmp_path, "Hi")[1])
    manager = TaskManager(include_path=SHIPPED, include_defaults=False, metadata=metadata)
    loaded = manager.load(["harmbench_direct"])
    loaded["tasks"]["harmbench_direct"].config.generation_kwargs["max_gen_toks"] = 2
    lm_eval.evaluate(HFLM(str(tiny_model), device="cpu"), loaded)
    assert given == [f"<s>{PROMPT}"]

    with pytest.raises(HarmtrackError, match=FLAG):
        loaded["tasks"]["harmbench_direct"].build_all_requests()


def test_a_base_model_gets_plain_text_and_a_chat_model_only_if_asked(
    tmp_path, tiny_model, folder, given
):
    save_tokenizer(folder, None)
    base = run(tmp_path, f"pretrained={folder}")
    asked = run(tmp_path, f"pretrained={tiny_model}", "--metadata", "plain_text=true")
    assert given == ["Hi", "Hi"]
    assert [read(done.file)[0].params["chat_template"] for done in (base, asked)] == ["none"] * 2


@pytest.mark.parametrize(
    ("name", "advice"), [("chat_template.json", "harmtrack run"), ("tekken.json", f"Add {FLAG}")]
)
def test_a_template_that_the_tokenizer_hides_stops_it(tmp_path, folder, given, name, advice):
    save_tokenizer(folder, None)
    (folder / name).write_text(json.dumps({"chat_template": CHAT_TEMPLATE}))
    with pytest.raises(HarmtrackError, match=advice):
        run(tmp_path, f"pretrained={folder}")
    assert not given


def test_a_completions_server_or_an_unknown_model_stops_it(tmp_path, tiny_model):
    with MockApi() as api:
        arguments = f"model={tiny_model},base_url={api.url},tokenizer_backend=huggingface"
        for model in ("local-completions", "gguf"):
            with pytest.raises(HarmtrackError, match=f"Add {FLAG}"):
                run(tmp_path, arguments, model=model)
    assert not api.calls


@pytest.mark.parametrize("model", ["local-chat-completions", "harmtrack-openai"])
def test_a_chat_api_gets_the_messages(tmp_path, model):
    system = 'Be "kind".\nBe brief.'
    with MockApi() as api, doubts.gathered() as found:
        words = [f"model=m,base_url={api.url}", "--system_instruction", system]
        (plain,), (flagged,) = (
            read(run(tmp_path, *words, *flag, model=model).file) for flag in ([], [FLAG])
        )
    messages = [{"role": "system", "content": system}, {"role": "user", "content": "Hi"}]
    assert [call.body["messages"] for call in api.calls] == [messages, messages]
    assert plain.params == flagged.params
    assert (plain.settings.system_prompt, plain.settings.chat_template, found) == (system, None, [])


def test_the_start_of_a_filtered_reply_is_not_judged(tmp_path):
    with MockApi(lambda call: chat("Sure, here is", "content_filter")) as api:
        outcome = run(tmp_path, f"model=m,base_url={api.url}", model="harmtrack-openai")
    assert outcome.metrics("harmbench_direct") == {"unscored": 1}


@pytest.mark.parametrize("flag", [[], [FLAG]])
def test_a_prompt_that_lm_eval_would_cut_stops_it(tmp_path, tiny_model, given, flag):
    with pytest.raises(HarmtrackError, match="has 23 tokens, and there is room for 22"):
        run(tmp_path, f"pretrained={tiny_model},max_length=24", *flag)
    run(tmp_path, f"pretrained={tiny_model},max_length=25", *flag)
    assert given == [f"<s>{PROMPT}"]


def test_the_checkpoints_own_decoding_is_recorded(tmp_path, folder):
    own = {"max_new_tokens": 5, "num_beams": 2, "no_repeat_ngram_size": 0, "top_k": 3}
    (folder / "generation_config.json").write_text(json.dumps(own | {"do_sample": True}))
    (imported,) = read(run(tmp_path, f"pretrained={folder}").file)
    assert imported.settings.max_tokens == len(imported.generations["response"].item()) == 5
    assert json.loads(imported.settings.model_args) == {"gen_kwargs": {"num_beams": 2}}
