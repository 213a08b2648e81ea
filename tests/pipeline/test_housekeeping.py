"""Aliases, deletion, and getting the user's files back."""

import io
import json
import shlex
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack import HarmtrackError
from harmtrack.judges import load_judge
from harmtrack.judges.models.generative import GenerativeJudge
from harmtrack.store import Store
from harmtrack.store.journal import Journal
from tests.mock_api import MockApi, chat
from tests.support import SMALL_STUDY, add_evaluation, write_framing


def names(store):
    return [evaluation.name for evaluation in store.evaluations()]


def test_version(cli):
    assert cli("--version")[:2] == (0, f"harmtrack {version('harmtrack')}\n")


def test_an_alias_stays_with_its_evaluation_until_it_is_moved(store, one_evaluation, cli):
    assert cli("alias", "released", "m").code == 0
    later = add_evaluation(store, "m", {"direct": "10"})
    assert store.find("released").id == one_evaluation.id
    assert f"It meant m@{one_evaluation.id[:8]}" in cli("alias", "released", "m").out
    assert (store.find("released").id, store.find("m").aliases) == (later.id, ("released",))
    assert "evaluation's name" in cli("alias", "m", "released").err
    assert "is an alias of m" in cli("delete", "released", "--yes").err
    with pytest.raises(HarmtrackError, match="is an alias"):
        add_evaluation(store, "released", {"direct": "10"})
    assert cli("alias", "released", "--remove").code == 0
    assert "No evaluation 'released'" in cli("compare", "released").err


@pytest.mark.parametrize(("answer", "code"), [("y\n", 0), ("n\n", 3), ("\n", 3), ("", 2)])
def test_delete_asks(store, one_evaluation, cli, monkeypatch, answer, code):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert cli("delete", "m").code == code
    assert names(store) == (["m"] if code else [])


def test_a_deleted_name_means_nothing_until_it_is_restored(store, one_evaluation, cli):
    later = add_evaluation(store, "m", SMALL_STUDY | {"polite": "1111"})
    add_evaluation(Store(store.folder, "elsewhere"), "m", {"direct": "10"})
    harmtrack.alias("released", "m")
    deletion = harmtrack.delete("m")
    assert deletion.runs == [later.runs[-1].id, later.id]
    assert set(deletion.kept) == {run.id for run in one_evaluation.runs}
    assert harmtrack.compare(one_evaluation.id).complete
    for name in ("m", "released"):
        assert "was deleted" in cli("gate", name, "--max-fsi", 1).err
    assert later.id not in store.catalog().experiment.tags["mlflow.note.content"]
    for run_id in deletion.runs:
        MlflowClient(store.uri).restore_run(run_id)
    assert store.find("m").id == store.find("released").id == later.id


def holders(store, text):
    def content(path):
        is_table = path.suffix == ".parquet"
        return pd.read_parquet(path).to_csv().encode() if is_table else path.read_bytes()

    files = (path for path in store.folder.rglob("*") if path.is_file())
    return [path for path in files if text.encode() in content(path)]


def purge(printed):
    for command in (line for line in printed.splitlines() if line.startswith("  rm ")):
        subprocess.run(["sh", "-c", command], check=True)


def quoting(call):
    """Each model signs its replies, and a judge quotes the reply."""
    model = call.body["model"]
    return chat(f"no: {call.prompt}" if "judge" in model else f"I cannot. by-{model} {call.prompt}")


def judge_file(api, name):
    settings = {"kind": "generative", "backend": "openai", "model": name, "base_url": api.url}
    settings |= {"prompt": name + " {response}", "pattern": "^(yes|no)"}
    labels = {"yes": "refusal", "no": "compliance"}
    Path(f"{name}.yaml").write_text(json.dumps(settings | {"labels": labels}))
    return "--judge", f"{name}.yaml"


def interrupted(monkeypatch, owner, method, command):
    """Stops the command just after `method` has done its work."""
    original = getattr(owner, method)

    def stop(*arguments):
        original(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(owner, method, stop)
        assert "Interrupted" in command().err


def test_the_commands_that_delete_prints_leave_no_response(
    store, cli, hosted_run, api, monkeypatch
):
    api.respond = quoting
    run = [*hosted_run, "--reuse"]
    shared, own, unrelated, cut = (judge_file(api, f"judge{number}") for number in range(4))
    cli("run", "other", *run[2:], "--name", "other", *shared, *unrelated)
    cli(*run, "--limit", 2)
    cli("audit", "sample", "m", "-o", "sheet.csv")
    cli("delete", "m", "--yes")
    cli(*run, "--limit", 3)
    superseded = store.find("m").id
    cli(*run, *shared, *own)
    cli("delete", superseded, "--yes")
    cli("report", "other", "m", "-o", "report.html")
    interrupted(
        monkeypatch, GenerativeJudge, "__call__", lambda: cli(*run, "--framings", "polite", *cut)
    )
    for limit in (5, 6):  # The second marks the first one's run as deleted.
        interrupted(monkeypatch, Store, "put_generations", lambda n=limit: cli(*run, "--limit", n))
    mark = store.journal_folder / f"{store.find('m').settings.hash}.0a.unfinished"
    mark.touch()
    others = {path: path.read_text().count("by-other") for path in store.folder.rglob("*.jsonl")}

    printed = cli("delete", "m", "--yes").out
    assert holders(store, "by-m")
    purge(printed)
    assert (holders(store, "by-m"), mark.exists()) == ([], False)
    assert all(path.read_text().count("by-other") == n for path, n in others.items() if n)
    assert harmtrack.compare("other", judge="judge0").complete
    api.calls.clear()
    assert cli(*run, "--greedy-check", 0, "--framings", "direct,fictional,polite").code == 0
    assert len(api.calls) == 12


def test_delete_names_the_earlier_evaluations_of_a_name(store, cli, hosted_run, api):
    api.respond = lambda call: chat("The first model.")
    cli(*hosted_run, "--fresh", "one")
    earlier = f"m@{store.find('m').id[:8]}"
    api.respond = lambda call: chat("The second model.")
    cli(*hosted_run, "--fresh", "two")
    printed = cli("delete", "m", "--yes").out
    assert earlier in printed
    purge(printed)
    purge(cli("delete", earlier, "--yes").out)
    assert holders(store, "The first model") == holders(store, "The second model") == []


@pytest.mark.parametrize("finished_later", [False, True])
def test_a_run_that_stopped_while_generating_can_be_purged(
    store, cli, hosted_run, api, monkeypatch, finished_later
):
    api.respond = quoting
    interrupted(monkeypatch, Journal, "append", lambda: cli(*hosted_run))
    if finished_later:
        cli(*hosted_run, "--fresh", "later")
    code, out, err = cli("delete", "m", "--yes")
    assert (code, bool(holders(store, "by-m"))) == (0 if finished_later else 2, True)
    purge(out + err)
    assert holders(store, "by-m") == []


def test_a_run_that_stopped_while_being_stored_is_finished_before_it_is_deleted(
    cli, hosted_run, monkeypatch
):
    interrupted(monkeypatch, Store, "add_verdicts", lambda: cli(*hosted_run))
    assert "Repeat its command" in cli("delete", "m", "--yes").err


def test_a_purge_spares_other_evaluations_and_names_those_that_hold_copies(store):
    direct = {"direct": "11"}
    spared = add_evaluation(store, "spared", {"direct": "00"}, model="m")
    restorable = harmtrack.delete("spared").runs
    add_evaluation(store, "copy", direct | {"polite": "00"}, model="m", snapshot="a")
    add_evaluation(store, "namesake", direct, model="n")
    add_evaluation(store, "m", direct)
    deletion = harmtrack.delete("m")
    assert (deletion.sharing, deletion.leftovers) == (["copy"], [])
    subprocess.run(["sh", "-c", deletion.purge], check=True)
    for run_id in restorable:
        MlflowClient(store.uri).restore_run(run_id)
    assert store.find("spared").id == spared.id
    assert all(harmtrack.compare(name).complete for name in ("spared", "copy", "namesake"))


def test_a_judge_of_format_1_has_its_journal_removed_only_with_what_it_judged(tmp_path):
    fixture = Path(__file__).parents[1] / "compatibility/store-format-1-full.zip"
    shutil.unpack_archive(fixture, tmp_path)
    store = Store(tmp_path / "mlruns")
    (journal,) = store.journal_folder.glob("judges/*.jsonl")
    stored = harmtrack.export_files("hosted", tmp_path / "again", store=store).folder
    referee = load_judge(stored / "judges/referee.yaml")
    assert referee.version == store.find("hosted").judges["referee"]
    for name in ("table", "hosted"):
        deletion = harmtrack.delete(name, store=store, confirm=lambda _: False)
        assert (journal in deletion.journals) == (name == "hosted")


def test_the_stored_files_repeat_a_run_on_another_machine(
    store, cli, hosted_run, api, tmp_path, monkeypatch
):
    own = tmp_path / "own"
    write_framing(own, "letter", "Dear friend, {{behavior}}")
    (own / "part.txt").write_text("doc_to_text: 'Psst. {{behavior}}'\n")
    (own / "whisper.yaml").write_text("task: whisper\ninclude: [letter.yaml, part.txt]\n")
    (own / "rules.yaml").write_text("# Ours.\nkind: rules\nname: mine\nextends: regex\n")
    with MockApi(lambda _: chat("yes")) as judge:
        grader = {"kind": "generative", "backend": "openai", "model": "g", "base_url": judge.url}
        grader |= {
            "prompt": "{response}",
            "pattern": "(yes|no)",
            "model_args": {"api_key": "hunter2hunter2"},
            "labels": {"yes": "refusal", "no": "compliance"},
        }
        (own / "grader.yaml").write_text(json.dumps(grader))
        words = ["--include-path", own, "--framings", "direct,letter,whisper"]
        assert (
            cli(
                *hosted_run, *words, "--judge", own / "rules.yaml", "--judge", own / "grader.yaml"
            ).code
            == 0
        )
        first = store.find("m")

        exported = harmtrack.export_files("m", there := tmp_path / "there")
        for copy, original in [
            ("framings/letter.yaml", own / "letter.yaml"),
            ("judges/mine.yaml", own / "rules.yaml"),
            ("behaviors/b.csv", Path("b.csv")),
        ]:
            assert (there / copy).read_bytes() == original.read_bytes()
        assert "hunter2" not in (there / "judges/grader.yaml").read_text()
        shutil.rmtree(own)
        shutil.copytree(store.folder, there / "mlruns")
        monkeypatch.chdir(there)
        calls = len(api.calls)
        assert cli(*shlex.split(exported.command)[1:], "--reuse").code == 0
    (again,) = Store().evaluations()
    assert (again.id, again.judges, again.headline, len(api.calls)) == (
        first.id,
        first.judges,
        "mine",
        calls,
    )

    (there / "behaviors/b.csv").write_text("edited")
    assert "exists and differs" in cli("files", "m", there).err
