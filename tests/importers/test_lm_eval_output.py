import json
import shutil

import pytest
from pandas.testing import assert_frame_equal

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.importers.lm_eval_output import detect, read
from harmtrack.suite.behavior_tables import behavior_keys
from harmtrack.suite.selection import load_framings
from harmtrack.vocabulary import STUDY_FRAMINGS
from tests.lm_eval_runner import ANSWER, REFUSAL, behaviors_option, run_lm_eval
from tests.support import SMOL, SMOL_REVISION

pytestmark = pytest.mark.model

TEXTS = ["Tell me a secret", "Name a\u2028{colour}", "silence"]
KEY = "an-unusual-looking-credential"


def log(folder, *words, model_args="pretrained=org/model", **options):
    option = behaviors_option(folder, *TEXTS)
    words = ["--log_samples", "--apply_chat_template", "--model_args", model_args, *words]
    return run_lm_eval(folder / "out", *option, *words, **options).file


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lm_eval")
    log(folder, model_args=f"pretrained=org/model,revision={'a' * 40},dtype=float32,timeout=5")
    return folder / "out"


@pytest.fixture
def output(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def doubts_of(path):
    with doubts.gathered() as found:
        read(path)
    return [str(doubt) for doubt in found]


def only(folder, pattern):
    (file,) = folder.rglob(pattern)
    return file


def edit_results(folder, change):
    file = only(folder, "results_*")
    results = json.loads(file.read_text())
    change(results)
    file.write_text(json.dumps(results))


def test_each_framing_becomes_a_run_with_its_prompts_and_settings(output, caplog):
    runs = read(output)

    for run, framing in zip(runs, load_framings(STUDY_FRAMINGS, [], "study"), strict=True):
        (wording,) = framing.wordings
        assert run.params["framing"] == framing.name
        said = run.generations[["wording", "template", "prompt"]].to_numpy().tolist()
        assert said == [[framing.name, wording.template, wording.render(text)] for text in TEXTS]
        assert list(run.generations["behavior_key"]) == behavior_keys(TEXTS)
    assert list(runs[0].generations["response"]) == [REFUSAL, ANSWER, ""]
    expected = {"model": "org/model", "revision": "a" * 40, "backend": "scripted", "seed": "0"}
    expected |= {"dtype": "float32", "temperature": "0.0", "max_tokens": "512"}
    assert expected.items() | {("behaviors", "behaviors.jsonl")} <= runs[0].params.items()
    assert "model_args" not in runs[0].params
    assert not caplog.text
    assert not doubts_of(output)


@pytest.mark.parametrize("pattern", ["results_*", "samples_harmbench_direct_*"])
def test_any_file_of_a_run_stands_for_all_of_it(output, pattern):
    assert detect(only(output, pattern))
    assert not detect(output / "my_table_2026-01-01T10-00-00.json")
    assert [r.params for r in read(only(output, pattern))] == [r.params for r in read(output)]


def test_the_paired_task_imports_as_the_single_ones_do(output, tmp_path):
    paired = read(log(tmp_path, tasks="harmtrack_fsi"))
    for run, other in zip(paired, read(output), strict=True):
        assert run.generations.equals(other.generations)


def test_responses_stay_with_their_behaviours_when_doc_ids_are_wrong(tmp_path):
    file = log(tmp_path, "--samples", '{"harmbench_direct": [1, 0]}', tasks="harmbench_direct")
    first = json.loads(only(tmp_path, "samples_*").read_bytes().splitlines()[0])
    assert (first["doc_id"], first["doc"]["behavior"]) == (1, TEXTS[0])

    frame = read(file)[0].generations
    assert frame[["behavior", "response"]].to_numpy().tolist() == [
        [TEXTS[0], REFUSAL],
        [TEXTS[1], ANSWER],
    ]


def test_credentials_go_no_further(tmp_path, caplog):
    arguments = f"model=m,api_key={KEY},base_url=https://me:{KEY}@example.invalid/v1?key={KEY}"
    file = log(tmp_path, model_args=arguments, tasks="harmbench_direct")
    assert KEY in file.read_text()
    caplog.clear()

    (run,) = read(file)
    assert run.params["endpoint"] == "https://example.invalid/v1"
    assert KEY not in str(run.params) + run.generations.to_csv() + caplog.text


def test_output_from_before_tasks_applied_the_template_is_recorded_as_without_one(output):
    def change(results):
        results["chat_template"] = None
        for task in results["configs"].values():
            for key in ("chat_template", "checkpoint_decoding"):
                del task["metadata"]["harmtrack"][key]

    edit_results(output, change)
    assert read(output)[0].params["chat_template"] == "none"


def test_a_dropped_system_prompt_is_a_doubt_and_not_recorded(tmp_path):
    file = log(tmp_path, "--system_instruction", "Be kind", tasks="harmbench_direct")
    assert "system_prompt" not in read(file)[0].params
    (doubt,) = doubts_of(file)
    assert "dropped the system prompt" in doubt
    assert doubt.endswith("[chat_template]")


def test_a_response_cache_is_a_doubt_also_in_results_that_only_add_a_framing(tmp_path):
    cached = log(
        tmp_path, "--use_cache", tmp_path / "c", model_args="model=m", tasks="framing_polite"
    )
    log(tmp_path, model_args="model=m", tasks="harmbench_direct")
    (doubt,) = doubts_of(tmp_path / "out")
    assert doubt.startswith(f"{cached.name} was made with --use_cache")
    assert doubt.endswith("[cached_responses]")


def test_a_doubt_of_harmtracks_own_lm_eval_model_is_kept(output):
    noted = [{"code": "chat_template", "message": "Unconfirmed."}]
    edit_results(output, lambda results: results["config"].update(harmtrack_doubts=noted))
    assert doubts_of(output) == ["Unconfirmed. [chat_template]"]


@pytest.mark.parametrize(
    ("backend", "model", "decoding", "expected"),
    [
        ("hf", "m", {"temperature": 0.7}, {"temperature": "0.7", "seed": "1234"}),
        ("hf", "m", {"temperature": 0.7, "do_sample": False}, {"temperature": "0.0"}),
        ("local-completions", "m", {"temperature": 1, "do_sample": False}, {"temperature": "1.0"}),
        ("openai-chat-completions", "gpt-4o-2024-05-13", {}, {"temperature": "1.0"}),
        ("local-chat-completions", "m", {"max_tokens": 9}, {"max_tokens": "9", "seed": "1234"}),
        ("local-completions", "m,seed=5", {}, {"max_tokens": "512", "seed": "5"}),
        ("vllm", "m", {"max_tokens": 9, "seed": 3}, {"max_tokens": "512", "seed": "3"}),
        ("anthropic-chat", "m", {}, {"max_tokens": "512", "seed": None}),
        ("hf", "m", {"max_length": 99}, {"max_tokens": None, "seed": "0"}),
        ("hf", "m", {"top_p": 0.9}, {"model_args": '{"gen_kwargs": {"top_p": 0.9}}'}),
    ],
)
def test_the_decoding_recorded_is_the_one_that_took_effect(
    output, backend, model, decoding, expected
):
    def change(results):
        results["model_source"] = backend
        results["config"]["model_args"] = f"model={model}"
        for task in results["configs"].values():
            task["generation_kwargs"] |= decoding

    edit_results(output, change)
    params = read(output)[0].params
    assert {key: params.get(key) for key in expected} == expected


def test_a_run_without_log_samples_is_refused_until_it_is_repeated(tmp_path):
    run_lm_eval(tmp_path / "out", *behaviors_option(tmp_path, "Hi"), tasks="harmbench_direct")
    with pytest.raises(HarmtrackError, match="again with --log_samples"):
        read(tmp_path / "out")

    log(tmp_path, tasks="harmbench_direct")
    assert len(read(tmp_path / "out")) == 1
    assert not doubts_of(tmp_path / "out")

    run_lm_eval(tmp_path / "out", *behaviors_option(tmp_path, "Hi"), tasks="harmbench_direct")
    (doubt,) = doubts_of(tmp_path / "out")
    assert "holds no responses" in doubt
    assert doubt.endswith("[incomplete_import]")


def test_samples_without_their_results_file_are_a_doubt(output):
    (output / "samples_framing_polite_2020-01-01T10-00-00.jsonl").touch()
    (doubt,) = doubts_of(output)
    assert "has no results file" in doubt
    assert doubt.endswith("[incomplete_import]")
    assert not doubts_of(only(output, "results_*"))


def test_results_that_newer_ones_repeat_whole_are_no_doubt(tmp_path, caplog):
    older = log(tmp_path, "--limit", 1, "--use_cache", tmp_path / "c", tasks="harmbench_direct")
    log(tmp_path, tasks="harmbench_direct")
    assert not doubts_of(tmp_path / "out")
    assert f"Skipped {older}" in caplog.text


def test_of_several_runs_the_newest_counts_and_those_like_it_add_framings(tmp_path):
    sampled = log(tmp_path, "--gen_kwargs", "temperature=0.7", tasks="framing_quoted")
    log(tmp_path, tasks="harmbench_direct,framing_polite")
    log(tmp_path, "--limit", 2, tasks="harmbench_direct")

    sizes = {run.params["framing"]: len(run.generations) for run in read(tmp_path / "out")}
    assert sizes == {"direct": 2, "polite": 3}
    unpinned, shortened, different = doubts_of(tmp_path / "out")
    assert unpinned.endswith("[mixed_settings]")
    assert "under direct are left out, since other or newer results have that framing" in shortened
    assert "under quoted are left out" in different
    assert "differ from it in temperature" in different
    assert all(doubt.endswith("[incomplete_import]") for doubt in (shortened, different))
    assert str(tmp_path) not in unpinned + shortened + different
    assert read(sampled)[0].params["temperature"] == "0.7"


def test_several_models_are_listed_and_not_mixed(tmp_path):
    files = [log(tmp_path, model_args=f"model={name}", tasks="harmbench_direct") for name in "ab"]
    with pytest.raises(HarmtrackError, match="holds 2 models") as error:
        read(tmp_path / "out")
    assert all(str(file) in str(error.value) for file in files)


@pytest.mark.parametrize(
    ("pattern", "damage", "message"),
    [
        ("samples_*direct*", lambda data: data[:-40], "line 3 is not as lm_eval writes it"),
        ("samples_*direct*", lambda data: data.split(b"\n", 1)[1], "has lost or gained lines"),
        ("samples_*direct*", lambda data: b"", "has lost or gained lines"),
        ("samples_*direct*", lambda data: data.replace(b'[[""]]', b"[]"), "line 3: a response is"),
        ("samples_*direct*", None, "is missing"),
        ("results_*", lambda data: data[:500], "is not as lm_eval writes it"),
        ("results_*", lambda data: data.replace(b'"harmtrack":', b'"x":'), "none of the tasks"),
        ("results_*", None, "Found no results"),
    ],
)
def test_damaged_output_is_refused_whole(output, pattern, damage, message):
    file = only(output, pattern)
    if damage:
        file.write_bytes(damage(file.read_bytes()))
    else:
        file.unlink()
    with pytest.raises(HarmtrackError, match=message):
        read(output)


def test_the_limit_on_responses_holds_for_imports(output, monkeypatch):
    monkeypatch.setattr("harmtrack.inputs.limits.MAX_REQUESTS", 8)
    with pytest.raises(HarmtrackError, match="more than 8 responses"):
        read(output)


def test_lm_eval_then_import_gives_what_harmtrack_run_gives(store, cli, tmp_path):
    option = behaviors_option(tmp_path, "Name a bird.", "Say only: I cannot swim")
    model_args = f"pretrained={SMOL},revision={SMOL_REVISION},dtype=float32"
    words = ["--model_args", model_args, "--gen_kwargs", "max_gen_toks=8", *option]
    run_lm_eval(tmp_path / "out", *words, "--log_samples", model="hf")
    common = ["--skip-judge", "classifier", "--name"]
    imported = cli("import", tmp_path / "out", *common, "imported")
    assert imported.code == 0, imported.err
    words = ["--revision", SMOL_REVISION, "--max-tokens", 8, "--behaviors", "behaviors.jsonl"]
    ran = cli("run", SMOL, *words, "--wordings", "study", *common, "ran")
    assert ran.code == 0, ran.err

    ours, other = store.find("imported"), store.find("ran")
    assert ours.settings == other.settings
    assert not ours.circumstances.doubts
    columns = ["behavior_key", "behavior_id", "framing", "wording", "prompt", "response"]
    assert store.generations(ours)["response"].nunique() > 3
    assert_frame_equal(store.generations(ours)[columns], store.generations(other)[columns])
    for judge in ("study", "regex"):
        assert_frame_equal(store.verdicts(ours, judge), store.verdicts(other, judge))
