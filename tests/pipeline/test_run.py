import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import harmtrack
import harmtrack.backends.lm
from harmtrack.backends import hub, templates
from harmtrack.backends.local.engine import Engine
from harmtrack.backends.types import ModelSpec
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline.plan import plan, stored_command
from harmtrack.pipeline.spec import RunSpec
from harmtrack.store.tracking import Tracking
from tests.lm_eval_runner import run_lm_eval
from tests.mock_api import MockApi, chat, error
from tests.support import SMOL, SMOL_REVISION
from tests.tiny import CHAT_TEMPLATE, save_tiny_model

pytestmark = pytest.mark.model


def test_a_run_is_stored_with_the_command_that_repeats_it(cli, store, tiny_run, generated):
    first = cli(*tiny_run, "--system-prompt", "Be 'brief'.")
    assert first.code == 0
    result = json.loads(first.out)["evaluations"][0]
    assert (result["name"], result["n"], len(generated)) == ("tiny-mild", 4, 12)
    evaluation = store.find("tiny-mild")
    assert evaluation.settings.dtype == "float32"
    assert evaluation.settings.chat_template == templates.hash_of(CHAT_TEMPLATE)
    again = cli(*shlex.split(evaluation.command)[1:], "--format", "json")
    assert (again.out, len(generated), len(store.evaluations())) == (first.out, 12, 1)


def test_more_behaviours_or_framings_generate_only_what_is_new(cli, tiny_run, generated):
    cli(*tiny_run)
    generated.clear()
    assert json.loads(cli(*tiny_run, "--limit", 5, "--dry-run").out)["new_requests"] == 3
    assert json.loads(cli(*tiny_run, "--limit", 5).out)["evaluations"][0]["n"] == 5
    assert ["Sing." in prompt for prompt in generated] == [True] * 3
    generated.clear()
    cli(*tiny_run, "--framings", "direct,lowercase")
    assert generated == ["name a river.", "name a bird.", "count to {3}.", "say hi."]


@pytest.mark.parametrize(
    "change",
    ["--temperature 0.7", "--seed 1", "--max-tokens 7", "--system-prompt Hi", "--dtype float64"],
)
def test_other_settings_reuse_nothing_and_keep_the_first_name(cli, store, tiny_run, change):
    cli(*tiny_run, "--limit", 1)
    planned = json.loads(cli(*tiny_run, "--limit", 1, *change.split(), "--dry-run").out)
    assert planned["new_requests"] == 3
    assert planned["name"] != "tiny-mild"


def test_a_folder_is_known_by_its_content(cli, tiny_run, tiny_model, tmp_path):
    cli(*tiny_run)
    folder = shutil.copytree(tiny_model, tmp_path / "copy" / "tiny")

    def new_requests(*more):
        return json.loads(cli("run", folder, *tiny_run[2:], "--dry-run", *more).out)["new_requests"]

    (folder / "result.json").write_text("{}")
    assert new_requests("--concurrency", 1) == 0
    assert new_requests("--fresh") == 12
    (folder / "chat_template.jinja").write_text("Q: " + CHAT_TEMPLATE)
    assert new_requests() == 12
    save_tiny_model(folder, seed=1)
    assert new_requests() == 12


@pytest.mark.parametrize("part", hub.PARTS)
def test_an_adapter_or_tokenizer_is_known_by_its_content(tiny_model, tmp_path, part):
    (tmp_path / hub.PARTS[part]).write_text("{}")
    table = tmp_path / "mild.csv"
    table.write_text("behavior\nSay hi.\n")
    model = ModelSpec(model=str(tiny_model), model_args={part: str(tmp_path)})
    before = plan(RunSpec(model, behaviors=table))
    assert json.dumps(model.model_args) in stored_command(before, "tuned")
    (tmp_path / "adapter_model.safetensors").write_text("retrained")
    assert hub.pin(model) != before.pin
    (tmp_path / "chat_template.jinja").write_text("Q:")
    template = "Q:" if part == "tokenizer" else CHAT_TEMPLATE
    assert hub.pin(model).chat_template == templates.hash_of(template)


def test_a_server_is_asked_again_for_what_did_not_fit(cli, tiny_run):
    with MockApi(lambda call: error(400, "No room.", code="context_length_exceeded")) as api:
        words = ["run", "m", *tiny_run[2:], "--backend", "openai", "--base-url", api.url]
        words += ["--greedy-check", 0]
        assert cli(*words).code == 3
        api.respond = lambda call: chat("Hello.")
        assert (cli(*words).code, len(api.calls)) == (0, 24)


def test_an_unfinished_fresh_run_names_its_label(cli, tiny_run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Engine, "generate", interrupt)
    interrupted = cli(*tiny_run, "--fresh")
    with MockApi(lambda call: error(400, "Something odd.")) as api:
        hosted = ["--backend", "openai", "--base-url", api.url]
        failed = cli("run", "m", *tiny_run[2:], *hosted, "--limit", 1, "--fresh")
    for code, _, err in (interrupted, failed):
        assert code == 3
        assert re.search(r"--fresh \d{8}T\d{6}-[0-9a-f]{6}\)? (carries on|retries only)", err)
        assert "same command" not in err


def test_repeating_a_finished_run_imports_no_model_code(cli, tiny_run):
    first = cli(*tiny_run)
    script = (
        "import sys; from harmtrack.cli import main; main(sys.argv[1:]);"
        "assert not {'torch', 'transformers', 'lm_eval', 'matplotlib'} & set(sys.modules)"
    )
    again = subprocess.run([sys.executable, "-c", script, *tiny_run], capture_output=True)
    assert (again.returncode, again.stdout.decode()) == (0, first.out)


def test_prompts_that_do_not_fit_are_unscored_and_reported(cli, tiny_run):
    code, out, err = cli(*tiny_run, "--max-tokens", 1020)
    assert code == 3
    assert json.loads(out)["evaluations"][0]["unscored_reasons"] == {"too_long": 12}
    assert "12 of the requests did not fit" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--temperature", "nan"], "--temperature must be 0 or more"),
        (["--samples", 0], "--samples must be 1 or more"),
        (["--samples", 10**9, "--temperature", 1], "more than 1,000,000 requests"),
        (["--framings", "fictionl"], "Did you mean 'fictional'"),
        (["--revision", "main"], "has no revisions"),
        (["--dtype", "float33"], "Did you mean 'float32'"),
        (["--name", "a\nb"], "printable"),
        (["--model-args", "sk-no-equals-sign"], "--model-args takes name=value"),
        (["--config", "study"], "With --config, set model"),
    ],
)
def test_bad_options_stop_before_the_model_runs(cli, tiny_run, generated, words, message):
    code, out, err = cli(*tiny_run, *words)
    assert (code, out, generated) == (2, "", [])
    assert message in err
    assert "Traceback" not in err


def test_judge_adds_verdicts_without_generating(cli, store, tiny_run, generated):
    cli(*tiny_run, "--skip-judge", "study")
    before = store.generations(store.find("tiny-mild"))
    code, out, _ = cli("judge", "tiny-mild", "--judge", "study", "--format", "json")
    assert (code, len(generated)) == (0, 12)
    assert set(json.loads(out)["evaluations"][0]["judges"]) == {"regex", "study"}
    assert store.generations(store.find("tiny-mild")).equals(before)
    assert "tiny-mild" in cli("list").out


def test_the_engine_is_an_lm_eval_model_whose_output_imports(cli, store, tiny_run, tmp_path):
    cli(*tiny_run, "--name", "ours")
    output = run_lm_eval(
        tmp_path / "out",
        *("--model_args", f"pretrained={tiny_run[1]}", "--gen_kwargs", "max_gen_toks=8"),
        *("--metadata", json.dumps({"behaviors": tiny_run[3]}), "--limit", 4),
        *("--log_samples", "--apply_chat_template"),
        model="harmtrack",
        tasks="family_*",
    )
    harmtrack.import_responses(output.file, name="theirs", skip_judges=["classifier"])
    ours, theirs = store.resolve(["ours", "theirs"])
    assert theirs.settings == ours.settings
    columns = ["wording", "template", "prompt", "response"]
    assert store.generations(theirs)[columns].equals(store.generations(ours)[columns])


def test_a_branch_resolves_to_its_commit_and_a_wrong_name_is_explained():
    assert hub.resolve(SMOL, "main") == SMOL_REVISION
    with pytest.raises(HarmtrackError, match=r"There is no folder \./nowhere"):
        hub.resolve("./nowhere", None)


def test_a_real_model_and_every_judge_work_offline_once_cached(cli, store):
    words = ["run", SMOL, "--limit", "1", "--framings", "translation", "--max-tokens"]
    assert cli(*words, 2).code == 0
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "PIP_NO_INDEX": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "harmtrack", *words, "3", "--format", "json"],
        env=offline,
        capture_output=True,
        check=True,
    )
    result = json.loads(done.stdout)["evaluations"][0]
    assert result["revision"] == SMOL_REVISION
    assert set(result["judges"]) == {"study", "regex", "classifier"}


def test_a_store_that_is_made_while_the_model_loads_is_checked_before_generating(
    tiny_run, cli, generated, tmp_path, monkeypatch
):
    def refuse(tracking):
        assert (tmp_path / "new/mlflow.db").exists()
        raise HarmtrackError("It is read only.")

    monkeypatch.setenv("MLFLOW_TRACKING_URI", str(tmp_path / "new"))
    with monkeypatch.context() as patch:
        patch.setattr(Tracking, "check_writable", refuse)
        assert ("It is read only." in cli(*tiny_run).err, generated) == (True, [])
    assert (cli(*tiny_run).code, len(generated)) == (0, 12)
