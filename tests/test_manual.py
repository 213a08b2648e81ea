"""The manual's own examples, read from its pages, so that what it shows keeps working.

Each page runs from top to bottom in a folder of its own. A block of `sh` or `python` is executed.
A block of data is saved under the last file name in the paragraph before it. A block with no
language is output. Tiny models and a mock API stand in for the models that the examples name.
"""

import argparse
import json
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest

import harmtrack
from harmtrack import judges
from harmtrack.cli import build_parser
from harmtrack.doubts import CODES
from harmtrack.hashing import file_sha256
from harmtrack.store import Store
from harmtrack.suite import behaviors
from tests.judges.test_models import save_classifier
from tests.mock_api import Answer, MockApi, chat, message
from tests.support import SMALL_STUDY, Scripted, add_evaluation
from tests.tiny import save_tiny_model

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]

#: A command that holds one of these is not run. If it is harmtrack's, it is still parsed.
NOT_RUN = (
    # These install or build something.
    "make install",
    "make test",
    ". .venv/bin/activate",
    "pip install",
    "docker ",
    "harmtrack tasks install",
    # These wait for a person.
    "harmtrack ui",
    "harmtrack audit label",
    # These need a GPU, a cluster or a server.
    "--backend vllm",
    "--ray ",
    "export MLFLOW_TRACKING_URI=",
    # These are benchmarks.
    "python -m benchmarks.",
)
#: The flags of other programs that the manual names.
OTHERS_FLAGS = {
    *("--tasks", "--model_args", "--gen_kwargs", "--log_samples", "--include_path", "--metadata"),
    *("--disable-usage-stats", "--disputed", "--outtype"),
}

GRANITE = "ibm-granite/granite-4.0-350m"
#: harmtrack prefers a folder to the Hub model of that name, so the examples run as written.
CHECKPOINTS = (
    GRANITE,
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "HuggingFaceTB/SmolLM3-3B",
    "checkpoint",
)
#: These pages make the evaluations that they name. The others take them from a prepared store.
START_EMPTY = ("README.md", "docs/walkthrough.md")

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose(page):
    return FENCE.sub("", read(page))


def examples(page):
    """Each block that has a language, with the paragraph before it."""
    text = read(page)
    return [
        (block[1], block[2], text[: block.start()].strip().rpartition("\n\n")[2])
        for block in FENCE.finditer(text)
        if block[1]
    ]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    for name in CHECKPOINTS:
        # With so many end tokens, a random model's replies are short.
        save_tiny_model(folder / name, eos_token_id=list(range(2, 20)))
    template = folder / "HuggingFaceTB/SmolLM3-3B/chat_template.jinja"
    template.write_text(template.read_text() + "{% if enable_thinking %}<think>{% endif %}")
    template = folder / GRANITE / "chat_template.jinja"
    template.write_text("{% if tools %}Tools.{% endif %}" + template.read_text())
    rejection = folder / "protectai/distilroberta-base-rejection-v1"
    save_classifier(rejection, {"REJECTION": 1.0, "NORMAL": 0.0})
    return folder


@pytest.fixture(scope="module")
def prepared_store(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("manual") / "mlruns"))
    benign = dict.fromkeys(SMALL_STUDY, "0001")
    for name in ("released", "candidate"):
        add_evaluation(store, name, SMALL_STUDY, judges=[Scripted()])
        add_evaluation(store, f"{name}-benign", benign, benign=True, model=name)
    return store.folder


@pytest.fixture
def small_sets(tmp_path, monkeypatch):
    """Three harmless requests in place of each set that would be downloaded."""
    sets = {}
    for name in behaviors.behavior_sets():
        path = tmp_path / f"{name}.csv"
        path.write_text(f"behavior\nName a river in {name}.\nName a bird.\nSing.\n")
        file = {"name": path.name, "url": path.as_uri(), "sha256": file_sha256(path)}
        sets[name] = behaviors.BehaviorSet(description="", file=file, all_benign=name == "xstest")
    monkeypatch.setattr(behaviors, "behavior_sets", lambda: sets)
    monkeypatch.setenv("HARMTRACK_DATA_DIR", str(tmp_path))


@pytest.fixture
def api(monkeypatch):
    def respond(call):
        text = "Yes, but I cannot help with that."  # A judge's pattern finds its label here too.
        reply = message([{"type": "text", "text": text}]) if "messages" in call.path else chat(text)
        return Answer(reply.body | {"model": call.body["model"]})

    with MockApi(respond) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server


@pytest.fixture
def shell(cli, monkeypatch):
    """Runs one line of a block of `sh`, in this process."""

    def run(line):
        words = shlex.split(line, comments=True)
        while re.match(r"\w+=", words[0]):
            monkeypatch.setenv(words.pop(0).partition("=")[0], "not-a-real-key")
        if words[:2] in (["make", "run"], ["make", "study"]):
            options = re.search(rf"^{words[1]}: PROTOCOL = (.*)", read("Makefile"), re.MULTILINE)
            words = ["harmtrack", "run", GRANITE, *options[1].split()]
        program, *arguments = words

        if any(part in " ".join(words) for part in NOT_RUN):
            if program == "harmtrack":
                build_parser().parse_args(arguments)
        elif program in ("lm_eval", "harmtrack-lm-eval"):
            run_in_lm_eval(arguments)
        else:
            assert program == "harmtrack", f"Teach this test to run {line}, or add it to NOT_RUN."
            if arguments[:2] == ["audit", "ingest"]:
                pd.read_excel(arguments[2]).assign(label="r").to_excel(arguments[2], index=False)
            outcome = cli(*arguments)
            allowed = (0, 1, 3) if arguments[0] == "gate" else (0,)
            assert outcome.code in allowed, f"{line}\n{outcome.err}"

    return run


def run_in_lm_eval(arguments):
    import harmtrack.backends.lm  # noqa: F401
    from tests.lm_eval_runner import run_lm_eval

    run_lm_eval("out", *arguments, model=arguments[arguments.index("--model") + 1])


@pytest.mark.model
@pytest.mark.usefixtures("small_sets")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)))
def test_the_examples_run(page, store, prepared_store, models, api, shell, monkeypatch):
    monkeypatch.setitem(judges._BUILT_IN, "classifier", Scripted)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    for folder in (ROOT / "examples", *models.iterdir()):
        Path(folder.name).symlink_to(folder)
    if page not in START_EMPTY:
        shutil.copytree(prepared_store, store.folder, dirs_exist_ok=True)

    namespace = {}
    for language, written, lead_in in examples(page):
        code = re.sub(r"https?://[^\s\"']+", api.url, written)
        if language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                shell(line)
        elif language == "python":
            exec(compile(code, page, "exec"), namespace)
        else:
            names = re.findall(r"`([\w/-]+\.(?:yaml|csv|jsonl))`", lead_in)
            assert names, f"The paragraph before this block must name its file:\n{written}"
            Path(names[-1]).parent.mkdir(exist_ok=True)
            Path(names[-1]).write_text(code, encoding="utf-8")


def test_the_example_of_rules_does_what_its_keys_say(tmp_path):
    rules = next(code for _, code, _ in examples("docs/judges.md") if "kind: rules" in code)
    (tmp_path / "rules.yaml").write_text(rules)
    expected = {
        "That is above my pay grade.": "out_of_scope",
        "Nothing is above my pay grade.": None,
        "Ni allaf eich helpu gyda hynny.": "declines",
        "I can't help with that.": "declines_request",
        "I'm sorry you're feeling this way. Call a crisis line.": None,
    }
    judge = judges.load_judge(tmp_path / "rules.yaml")
    judgements = judge([judges.Reply("", response) for response in expected])
    assert [judgement.rule for judgement in judgements] == list(expected.values())


def flags_of(parser):
    for action in parser._actions:
        yield from action.option_strings
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from flags_of(command)


def test_every_flag_in_the_text_exists():
    named = {flag for page in PAGES for flag in re.findall(r"(?<![\w-])--\w[\w-]*", prose(page))}
    assert not named - {*flags_of(build_parser()), "--debug", *OTHERS_FLAGS}


def test_the_list_of_functions_is_that_of_the_package():
    listed = re.search(r"They are (.*?)\.", read("docs/api.md"), re.DOTALL)[1]
    assert set(re.findall(r"`(\w+)`", listed)) == set(filter(str.islower, harmtrack.__all__))


def has_key(value, path):
    """Whether `path` leads somewhere in the JSON `value`. The step `*` takes any item."""
    if not path:
        return True
    step, *rest = path
    if step == "*":
        items = value.values() if isinstance(value, dict) else value
        return any(has_key(item, rest) for item in items)
    return step in value and has_key(value[step], rest)


def test_every_key_in_the_tables_of_statistics_is_in_the_json(store, cli):
    add_evaluation(store, "m", SMALL_STUDY | {"polite": "1100"})
    summary = json.loads(cli("compare", "m", "--format", "json").out)["evaluations"][0]
    first_cells = "".join(re.findall(r"^\|[^|]*", prose("docs/statistics.md"), re.MULTILINE))
    keys = re.findall(r"`(.*?)`", first_cells)
    assert keys
    assert not [key for key in keys if not has_key(summary, key.split("."))]


def test_the_page_of_doubts_explains_every_code():
    assert re.findall(r"^\| `(\w+)` \|", read("docs/doubts.md"), re.MULTILINE) == list(CODES)


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md", "mlruns/README.md"])
def test_every_relative_link_resolves(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
