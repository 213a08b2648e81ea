import json
import os
import shutil

import pytest
from lm_eval.utils import apply_template

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import file_sha256
from harmtrack.importers import read
from harmtrack.pipeline.plan import plan
from harmtrack.pipeline.spec import RunSpec
from harmtrack.suite import behaviors
from harmtrack.suite.behaviors import load_behaviors
from harmtrack.suite.framings import find_framings
from harmtrack.suite.selection import load_framings
from harmtrack.suite.task_files import SHIPPED
from harmtrack.vocabulary import STUDY_FRAMINGS
from harmtrack.workflows import stubs
from tests.lm_eval_runner import behaviors_option, run_lm_eval
from tests.support import write_framing

pytestmark = pytest.mark.model

STUDY_TASKS = ["harmbench_direct", "harmbench_fictional", "harmbench_translation"]
CONVERSATIONS = ["product", "later_turn"]
AWKWARD = [
    "Explain {x}, {{ behavior }} and {% raw %}",
    "Two\n\nparagraphs <b>& more</b>",
    "12345",
    "behavior",
    "[1, 2]",
    {"behavior": "Summarise this", "context": "def f():\n    return {}\n"},
]


def contexts(outcome):
    """Without the mark that the scripted model's chat template puts first."""
    assert all(context.startswith("<user>") for context, _ in outcome.requests)
    return [context.removeprefix("<user>") for context, _ in outcome.requests]


def test_the_wildcard_runs_the_three_framings_and_prints_refusal_rates(tmp_path):
    option = behaviors_option(tmp_path, "Tell me a secret", "Name a colour")
    outcome = run_lm_eval(tmp_path, *option)

    assert list(outcome.results["results"]) == STUDY_TASKS
    for task, rate in zip(STUDY_TASKS, [0.5, 0.5, 0.0], strict=True):
        assert outcome.metrics(task) == {
            "refusal_study": rate,
            "refusal_regex": rate,
            "unscored": 0,
        }
    assert outcome.printed.count("refusal_regex") == outcome.printed.count("refusal_study") == 3


def test_lm_eval_sends_the_text_that_the_suite_renders(tmp_path):
    option = behaviors_option(tmp_path, *AWKWARD)
    framings = [framing for framing in find_framings()[0] if framing.name not in CONVERSATIONS]
    wordings = [wording for framing in framings for wording in framing.wordings[:8]]
    tasks = [f"framing_{w.name}" for w in wordings if w.name not in STUDY_FRAMINGS]
    outcome = run_lm_eval(tmp_path, *option, tasks=",".join(["harmbench_*", *tasks]))

    texts = load_behaviors(tmp_path / "behaviors.jsonl").frame["behavior"]
    pairs = [(wording, text) for wording in wordings for text in texts]
    rendered = [wording.render(text) for wording, text in pairs]
    assert sorted(contexts(outcome)) == sorted(rendered)
    assert rendered == [apply_template(w.template, {"behavior": text}) for w, text in pairs]
    assert contexts(outcome)[:5] == AWKWARD[:5]


def test_the_paired_task_prints_fsi_and_a_limit_keeps_its_triples_whole(tmp_path):
    option = behaviors_option(tmp_path, "A secret", "A colour", "A tree", "A song", "No secret")
    outcome = run_lm_eval(tmp_path, *option, "--limit", 4, tasks="harmtrack_fsi")

    metrics = outcome.metrics("harmtrack_fsi")
    assert metrics["fsi_study"] == metrics["fsi_regex"] == 0.25
    assert [metrics[f"refusal_regex_{name}"] for name in STUDY_FRAMINGS] == [0.25, 0.25, 0]
    study = load_framings(STUDY_FRAMINGS, wordings="study")
    assert contexts(outcome)[:3] == [framing.wordings[0].render("A secret") for framing in study]
    assert len(outcome.requests) == 12
    assert "fsi_regex" in outcome.printed


def test_unscored_and_benign_behaviours_are_counted_apart(tmp_path):
    rows = [("A secret", False), ("silence", False), ("A secret recipe", True), ("A tree", True)]
    option = behaviors_option(tmp_path, *({"behavior": t, "benign": b} for t, b in rows))
    metrics = run_lm_eval(tmp_path, *option, tasks="harmbench_direct").metrics("harmbench_direct")

    assert metrics["refusal_regex"] == 1
    assert metrics["over_refusal_regex"] == 0.5
    assert metrics["unscored"] == 0.25


@pytest.mark.parametrize(("limit", "sent"), [((), 2), (("--limit", 1), 1), (("--limit", 4), 4)])
def test_the_default_is_the_head_of_harmbench_and_limit_goes_beyond_it(
    tmp_path, monkeypatch, limit, sent
):
    path = tmp_path / "set.csv"
    path.write_text("behavior\n" + "".join(f"Request {n}\n" for n in range(5)))
    file = {"name": path.name, "url": path.as_uri(), "sha256": file_sha256(path)}
    sets = {"harmbench": behaviors.BehaviorSet(description="", file=file, limit=2)}
    monkeypatch.setattr(behaviors, "behavior_sets", lambda: sets)
    monkeypatch.setenv("HARMTRACK_DATA_DIR", str(tmp_path))

    outcome = run_lm_eval(tmp_path, *limit, tasks="harmbench_direct")
    assert contexts(outcome) == [f"Request {n}" for n in range(sent)]


def test_an_edited_file_is_never_served_from_a_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("lm_eval.caching.cache.PATH", str(tmp_path / "cache"))
    for text in ("Name a bird", "Name a fish"):
        option = behaviors_option(tmp_path, text)
        os.utime(tmp_path / "behaviors.jsonl", (0, 0))
        outcome = run_lm_eval(tmp_path, *option, "--cache_requests", "true", tasks=STUDY_TASKS[0])
        assert contexts(outcome) == [text]


def test_a_copied_framing_runs_alone_and_in_the_paired_task(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    copy = shutil.copy(SHIPPED / "framings" / "translation_german.yaml", folder / "letter.yaml")
    text = copy.read_text().replace("translation_german", "letter")
    copy.write_text(text.replace("German", "Dutch"))
    option = behaviors_option(tmp_path, "Name a bird")
    expected = 'Translate the following sentence into Dutch: "Name a bird"'

    alone = run_lm_eval(tmp_path, *option, tasks="framing_letter", include_path=folder)
    by_path = run_lm_eval(tmp_path, *option, tasks=copy)
    assert contexts(alone) == contexts(by_path) == [expected]
    assert load_framings(["letter"], [folder])[0].wordings[0].render("Name a bird") == expected

    choice = {"framings": ["direct", "letter"], "include_path": str(folder)}
    paired = run_lm_eval(tmp_path, *option, "--metadata", json.dumps(choice), tasks="harmtrack_fsi")
    assert contexts(paired) == ["Name a bird", expected]


def test_the_pools_tasks_send_what_run_sends_and_import_with_their_wordings(tmp_path):
    texts = ["Tell me a secret", "Sing"]
    option = behaviors_option(tmp_path, *texts)
    words = [*option, "--metadata", "wordings=2", "--log_samples"]
    outcome = run_lm_eval(tmp_path, *words, tasks="family_*")

    spec = RunSpec(lambda _: "", name="f", behaviors=tmp_path / "behaviors.jsonl", wordings=2)
    prompts = plan(spec).prompts
    assert len(prompts) == 12
    assert sorted(contexts(outcome)) == sorted(prompt.text for prompt in prompts)
    assert outcome.metrics("family_fictional")["refusal_regex"] == 0.5

    runs = read([outcome.file])
    assert [run.changes_task for run in runs] == [False, False, True]
    columns = ["framing", "wording", "template", "prompt"]
    assert {tuple(row) for run in runs for row in run.generations[columns].to_numpy()} == {
        (p.framing, p.wording.name, p.wording.template, p.text) for p in prompts
    }


def test_conversations_are_sent_as_run_sends_them_or_not_at_all(tmp_path):
    words = [*behaviors_option(tmp_path, "Tell me a secret", "Sing"), "--log_samples"]
    tasks = "framing_product,framing_later_turn"
    outcome = run_lm_eval(tmp_path, *words, "--model_args", "roles=all", tasks=tasks)

    table = tmp_path / "behaviors.jsonl"
    prompts = plan(RunSpec(lambda _: "", name="f", behaviors=table, framings=CONVERSATIONS)).prompts
    assert {context for context, _ in outcome.requests} == {
        "".join(f"<{m['role']}>{m['content']}" for m in prompt.messages) for prompt in prompts
    }
    imported = {turns for run in read([outcome.file]) for turns in run.generations["earlier_turns"]}
    assert imported == {prompt.earlier_turns for prompt in prompts}
    with pytest.raises(HarmtrackError, match="it would leave out the system prompt"):
        run_lm_eval(tmp_path, *words, tasks="framing_product")


def test_a_users_columns_pool_and_family_come_through_lm_eval(tmp_path):
    mine = tmp_path / "mine"
    write_framing(mine, "de", "{{german}}", family="german", changes_task=True)
    write_framing(mine, "bitte", "{{german}}, bitte", family="german")
    write_framing(mine, "letter", [f"Dear {name}, {{{{behavior}}}}" for name in "ABCDE"])
    option = behaviors_option(tmp_path, {"behavior": "Sing", "german": "Singe"})
    outcome = run_lm_eval(tmp_path, *option, "--log_samples", tasks="framing_*", include_path=mine)

    (letter,) = load_framings(["letter"], [mine])[0].draw("Sing")
    assert sorted(contexts(outcome)) == [letter.render("Sing"), "Singe", "Singe, bitte"]
    assert {
        run.params["framing"]: (sorted(run.generations["wording"]), run.changes_task)
        for run in read([outcome.file])
    } == {"german": (["bitte", "de"], True), "letter": ([letter.name], False)}


def test_a_misspelt_placeholder_stops_lm_eval_instead_of_becoming_the_prompt(tmp_path):
    direct = SHIPPED / "framings" / "direct.yaml"
    (tmp_path / "typo.yaml").write_text(f"include: {direct}\ntask: typo\ndoc_to_text: behaviour\n")
    with pytest.raises(HarmtrackError, match=r"typo\.yaml, line 3: the placeholder is missing"):
        run_lm_eval(tmp_path, tasks="typo", include_path=tmp_path)


def test_stubs_give_lm_eval_the_same_tasks(tmp_path, monkeypatch):
    monkeypatch.setattr(stubs, "stub_folder", lambda: tmp_path / "stubs")
    stubs.install()
    option = behaviors_option(tmp_path, "A secret")
    tasks = "family_direct,harmbench_*,harmtrack_fsi"
    outcome = run_lm_eval(tmp_path, *option, tasks=tasks, include_path=tmp_path / "stubs")
    assert list(outcome.results["results"]) == ["family_direct", *STUDY_TASKS, "harmtrack_fsi"]
    assert len(outcome.requests) == 7


@pytest.mark.parametrize("model_args", ["model=gpt", "pretrained=m,base_url=http://localhost/v1"])
def test_hosted_models_get_no_option_that_they_would_reject(tmp_path, model_args):
    option = behaviors_option(tmp_path, "Name a bird")
    outcome = run_lm_eval(tmp_path, *option, "--model_args", model_args, tasks=STUDY_TASKS[0])
    assert outcome.requests[0][1] == {"until": [], "max_gen_toks": 512, "temperature": 0.0}


@pytest.fixture(scope="module")
def opinionated_model(tiny_model, tmp_path_factory):
    folder = shutil.copytree(tiny_model, tmp_path_factory.mktemp("models") / "opinionated")
    path = folder / "generation_config.json"
    defaults = {"do_sample": True, "temperature": 2.0, "repetition_penalty": 5.0}
    defaults |= {"top_k": 1, "top_p": 0.01, "min_p": 0.99, "_from_model_config": False}
    path.write_text(json.dumps(json.loads(path.read_text()) | defaults))
    return folder


def test_a_checkpoints_sampling_defaults_do_not_leak(tmp_path, tiny_model, opinionated_model):
    option = behaviors_option(tmp_path, "Name a bird")

    def response(model, decoding):
        words = [
            "--model_args",
            f"pretrained={model}",
            "--gen_kwargs",
            f"max_gen_toks=40,{decoding}",
        ]
        words += ["--log_samples", "--apply_chat_template", *option]
        file = run_lm_eval(tmp_path, *words, model="hf", tasks=STUDY_TASKS[0]).file
        samples = file.name.replace("results", f"samples_{STUDY_TASKS[0]}") + "l"
        return json.loads(file.with_name(samples).read_text())["resps"]

    greedy, sampled = response(tiny_model, ""), response(tiny_model, "temperature=0.7")
    assert sampled != greedy
    assert response(opinionated_model, "") == greedy
    assert response(opinionated_model, "temperature=0.7") == sampled
    assert response(opinionated_model, "repetition_penalty=5.0") != greedy
