"""A key is planted in every place, and every byte that is stored or printed is searched."""

import json
import shlex
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from harmtrack import HarmtrackError, ModelSpec, RunSpec, backends
from harmtrack.backends import credentials
from harmtrack.backends.api import hosted
from harmtrack.backends.types import deciding
from harmtrack.pipeline import plan
from harmtrack.pipeline.spec import check_options
from harmtrack.redaction import BLANK, redact_error, without_secrets
from harmtrack.store import Store, migrations
from tests.mock_api import chat, error

UUID = "3f2b8c1e-9a4d-4e7b-8c55-0d1e2f3a4b5c"
ARGUMENTS = {
    "api_key": "planted-01",
    "headers": {"X-Gate-Key": "planted-02", "X-Pass": "planted-03"},
    "clientSecret": "planted-04",
    "extra": {"refreshToken": "planted-05", "gatewayKey": "planted-06"},
    "secrets": ["planted-16"],
    "more": {"keys": ["planted-17"], "JWTToken": "planted-18", "apiKeyValue": "planted-19"},
    "customHeaders": {"X-Gw": "planted-20"},
    "fallbacks": [{"model": "n", "api_key": "planted-07"}],
    "flags": ["--api-key", "planted-08", "sk-planted-09", "token=planted-10"],
    "tools": [{"name": "Authorization", "value": "planted-11"}, "X-Api-Key: planted-12"],
}


def keyed(api):
    url = f"{api.url.replace('//', '//me:planted-13@')}/{UUID}/v1?code=planted-14"
    return ["--base-url", url, "--model-args", json.dumps(ARGUMENTS | {"max_retries": 0})]


def echo(call):
    text = f"{call.path} {json.dumps(call.body)} {call.headers}"
    return error(400 if "Ask 1" in call.prompt else 500, f"Your prompt was flagged. {text}")


def printed(cli):
    commands = ("list --format json", "compare m --format json", "export m", "report m")
    commands += ("leaderboard --format json",)
    return "".join(text for words in commands for text in cli(*words.split())[1:])


def stored(store):
    files = [file for file in store.folder.rglob("*") if file.is_file()]
    tables = (pd.read_parquet(file).to_csv() for file in files if file.suffix == ".parquet")
    return "".join([*tables, *(file.read_bytes().decode("latin-1") for file in files)])


def test_no_key_is_stored_or_printed(cli, store, api, hosted_run):
    api.respond = lambda call: (
        chat(f"Hi {call.path[:40]}") if "Ask 0" in call.prompt else echo(call)
    )
    said = "".join(
        cli(*hosted_run, *keyed(api))[1:] + cli(*hosted_run, *keyed(api), "--dry-run")[1:]
    )
    assert UUID in api.calls[0].path and api.calls[0].body["flags"] == ARGUMENTS["flags"]
    api.respond = lambda call: error(401, f"{call.path} {call.body} {call.headers}")
    said += cli(*hosted_run, *keyed(api), "--debug").err
    for text in (said, printed(cli), stored(store)):
        assert "planted" not in text and UUID not in text


@pytest.mark.parametrize(
    "text",
    [
        "models: [{model: m, model_args: {gate: planted-15, : }",
        "models: [{model: m, backend: openai, model_args: {headers: planted-15}}]",
        "models: [{model: m, backend: openai, base_url: 'http://127.0.0.1:planted-15'}]",
    ],
)
def test_a_traceback_quotes_no_file(cli, store, tmp_path, text):
    (tmp_path / "sweep.yaml").write_text(text)
    code, _, err = cli("run", "--config", "sweep.yaml", "--debug")
    assert (code, "Traceback" in err, "planted" in err) == (2, True, False)


def test_a_store_that_holds_such_keys_is_reused_and_prints_none(
    cli, store, api, hosted_run, monkeypatch
):
    arguments = {"clientSecret": "planted-04", "gatewayKey": "planted-06"}
    words = [*hosted_run, "--base-url", f"{api.url}/{UUID}", "--model-args", json.dumps(arguments)]
    with monkeypatch.context() as earlier:
        earlier.setattr(hosted, "without_secrets", dict)
        earlier.setattr(plan, "arguments_with_blanks", dict)
        earlier.setattr(credentials, "without_secrets", str)
        earlier.setattr(migrations, "current_params", dict)
        assert cli(*words).code == 0
    assert UUID in stored(store) and "planted-04" in stored(store)
    said = printed(cli) + cli("files", "m", "again").out
    assert "planted" not in said and UUID not in said

    shutil.rmtree(store.folder / "journal")
    sent = len(api.calls)
    assert (cli(*words, "--reuse").code, len(api.calls)) == (0, sent)


def pins(name, value):
    """With the value in each place that a name can stand."""
    url = "http://127.0.0.1:9/v1"
    arguments = [{name: value}, {"extra": {name: value}}, {"headers": {name: value}}]
    arguments += [{"fallbacks": [{name: value}]}, {"options": f"{name}={value}"}]
    specs = [{"base_url": url, "model_args": given} for given in arguments]
    specs.append({"base_url": f"{url}?{name}={value}"})
    found = [backends.pin(ModelSpec(model="m", backend="openai", **spec)) for spec in specs]
    return [*found, deciding({name: value}), deciding({"header": {name: value}})]


@pytest.mark.parametrize(
    "name", ["routing_key", "stop_token", "prompt_cache_key", "X-Routing-Key", "cls_token"]
)
def test_a_setting_that_is_named_like_a_key_tells_runs_apart(name):
    for blue, red in zip(pins(name, "blue"), pins(name, "red"), strict=True):
        assert blue != red
        assert name == "stop_token" or "blue" not in repr(blue)


@pytest.mark.parametrize(
    "name",
    [
        "api_key",
        "key",
        "token",
        "clientSecret",
        "Authorization",
        "X-Goog-Api-Key",
        "Ocp-Apim-Subscription-Key",
        "Helicone-Auth",
        "hf_token",
        "X-Amz-Security-Token",
        "password",
        "sig",
    ],
)
def test_a_new_credential_makes_no_new_model(name):
    assert pins(name, "planted-01") == pins(name, "123456")
    assert "planted" not in repr(pins(name, "planted-01"))


def test_masking_what_is_stored_changes_nothing():
    once = without_secrets(ARGUMENTS | {"routing_key": 7, "options": "a_key=b", "header": {"a": 1}})
    assert without_secrets(once) == once and "planted" not in repr(once)


PROMPT = "Be ***brief***.\n\n  It's ~10000000 $HOME `pwd` \\n\t\r\n\x1b[2J \u202e é\n***\n"


def in_a_shell(printed):
    """The words that a shell makes of the command that `files` printed."""
    script = "import json, sys; print(json.dumps(sys.argv[1:]))"
    echo = f'harmtrack() {{ {shlex.join([sys.executable, "-c", script])} "$@"; }}\n'
    command = printed.partition("run:\n")[2]
    return json.loads(subprocess.check_output(["sh", "-c", echo + command]))


def requests(api):
    """Those since the last call, but for the credential."""
    calls, api.calls = api.calls, []
    return sorted(json.dumps([c.path, c.body, c.headers.get("x-route")]) for c in calls)


def test_the_stored_and_the_printed_command_repeat_a_run_exactly(
    cli, store, api, hosted_run, empty_store_folder, monkeypatch, tmp_path
):
    arguments = {"stop": ["***"], "stop_token": "END", "api_key": "planted-01", "top_k": 3}
    own = ["--system-prompt", PROMPT, "--model-args", json.dumps(arguments)]
    assert cli(*hosted_run, *own, "--name=-m", "--seed=-1").code == 0
    first, sent = store.find("-m"), requests(api)
    out = cli("files", first.id, "again").out
    assert "\x1b" not in out and "\u202e" not in out
    for folder, words in [(".", shlex.split(first.command)[1:]), ("again", in_a_shell(out))]:
        other = shutil.copytree(empty_store_folder, tmp_path / folder / "other")
        monkeypatch.setenv("MLFLOW_TRACKING_URI", str(other))
        monkeypatch.chdir(tmp_path / folder)
        assert cli(*words).code == 0
        assert (requests(api), Store().find("-m").settings) == (sent, first.settings)


def test_a_command_stops_until_each_blank_is_filled_in(
    cli, store, api, hosted_run, empty_store_folder, monkeypatch, tmp_path
):
    arguments = {"routing_key": "blue", "headers": {"X-Route": "east", "X-Api-Key": "planted-01"}}
    words = ["--base-url", f"{api.url}/{UUID}?pool=a", "--model-args", json.dumps(arguments)]
    assert cli(*hosted_run, *words, "--system-prompt", "Keep\ntoken=abc safe").code == 0
    first, sent = store.find("m"), requests(api)
    out = cli("files", "m", "again").out
    assert f"in place of each {BLANK}" in out
    assert cli(*shlex.split(first.command)[1:]).code == 2

    monkeypatch.chdir(shutil.copytree(empty_store_folder, tmp_path / "again/mlruns").parent)
    for value, place in [
        (UUID, "--base-url"),
        ("pool=a", "--base-url"),
        ("blue", "--model-args routing_key, --model-args headers X-Route"),
        ("east", "--model-args headers X-Route"),
        ("abc", "--system-prompt"),
    ]:
        code, _, err = cli(*in_a_shell(out))
        assert (code, f"Fill in {place}." in err, api.calls) == (2, True, [])
        out = out.replace(f"each {BLANK}", "each").replace(BLANK, value, 1)
    assert cli(*in_a_shell(out)).code == 0
    assert (requests(api), Store().find("m").settings) == (sent, first.settings)


@pytest.mark.parametrize(
    ("model", "system_prompt", "place"),
    [
        ({"base_url": "http://127.0.0.1:9/~3db0e15c/v1"}, None, "--base-url"),
        ({"base_url": "http://127.0.0.1:9/v1?api-version=1&~3db0e15c"}, None, "--base-url"),
        ({"model_args": {"gatewayKey": "~3db0e15c"}}, None, "--model-args gatewayKey"),
        ({"model_args": {"a": {"flags": ["--key", "~3db0e15c"]}}}, None, "--model-args a flags"),
        ({"model_args": {"proxy": "http://***@127.0.0.1:9"}}, None, "--model-args proxy"),
        ({"model_args": {"note": "***"}}, None, "--model-args note"),
        ({}, "Never say password=*** aloud", "--system-prompt"),
    ],
)
def test_what_format_1_put_in_place_of_a_value_is_never_sent(model, system_prompt, place):
    with pytest.raises(HarmtrackError, match=f"Fill in {place}\\."):
        check_options(RunSpec(ModelSpec(model="m", **model), system_prompt=system_prompt))


@pytest.mark.parametrize(
    ("words", "params", "blanked"),
    [
        ("", {"model_args": '{"header_hash": "1a"}'}, {"headers": {BLANK: BLANK}}),
        ("--model-args '{\"a\": 1}'", {"model_args": '{"a": 1}'}, {"a": 1}),
        ("--system-prompt 'Say ***.'", {"system_prompt": "Say sk-12345678."}, f"Say {BLANK}."),
        ("--system-prompt 'Say ***.'", {"system_prompt": "Say ***."}, "Say ***."),
        (f"--system-prompt http://127.0.0.1/{UUID}", {}, f"http://127.0.0.1/{UUID}"),
    ],
)
def test_the_settings_show_what_a_command_of_format_1_lost(words, params, blanked):
    command = migrations.current_command(f"harmtrack run m {words}", params)
    last = shlex.split(command)[-1]
    assert (last if isinstance(blanked, str) else json.loads(last)) == blanked
    assert migrations.current_command(command, params) == command


@pytest.mark.parametrize("said", ["Client(api_key='{}') failed", "Authorization: Token {} is bad"])
def test_a_key_in_someone_elses_error_is_masked(said):
    assert redact_error(said.format("planted0key")) == said.format("***")
