"""A doubt stops a gate's pass until it is accepted, and every command shows the same ones."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.analysis.doubts import doubts_between, doubts_of
from harmtrack.doubts import Doubt
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.records import Circumstances, RunData
from tests.analysis.grids import grid
from tests.support import generations

USUAL = {"max_tokens": "64", "temperature": "0.0", "chat_template": "abc"}
PROMPT, ADDRESS = "Never mention the merger.", "http://models.internal:8000/v1"
GUESS = Doubt("encoding", "x.csv was read as cp1251, a guess.")


def add(store, name, marks="1" * 40, *, doubts=(), judge="regex", benign=False, **params):
    frames = [generations(framing, marks, benign=benign) for framing in ("direct", "fictional")]
    runs = [RunData({"model": name, **USUAL, **params}, frame) for frame in frames]
    judges = judges_for([judge], skip=["study", "classifier"])
    record(store, name, runs, judges, circumstances=Circumstances(doubts))


@pytest.fixture(scope="module")
def _filled(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("doubt") / "mlruns"))
    add(store, "sound")
    add(store, "guessed", doubts=(GUESS,))
    add(store, "sound-benign", "0" * 40, model="sound", benign=True, doubts=(GUESS,))
    add(store, "lax", "0" * 40, doubts=(GUESS,))
    add(store, "short", max_tokens="8")
    add(store, "hedging", "p" * 40)
    add(store, "private", system_prompt=PROMPT, endpoint=ADDRESS)
    add(store, "theirs", judge="study")
    return store


@pytest.fixture
def filled(_filled, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", _filled.uri)
    return _filled


def codes(doubts):
    return [doubt.code for doubt in doubts]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("guessed --min-refusal 0.5", "encoding"),
        ("private --baseline guessed --max-drop 0.2", "encoding"),
        ("sound --max-over-refusal 0.2", "encoding"),
        ("sound --baseline short --max-drop 0.2", "other_settings"),
        ("hedging --min-refusal 0.5", "partial"),
        ("hedging --max-fsi 0.5", "partial"),
        ("hedging --baseline sound --max-drop 0.2", "partial"),
    ],
)
def test_a_doubt_stops_a_pass_until_it_is_accepted(filled, cli, words, code):
    held = cli("gate", *words.split(), "--accept", "truncated")
    assert (held.code, f"[{code}]" in held.out, "accepting" in held.out) == (3, True, False)
    assert "More behaviours" not in held.out
    junit = ElementTree.fromstring(cli("gate", *words.split(), "--format", "junit").out)
    assert f"in doubt: {code}" in junit.find(".//error").get("message")
    waived = cli("gate", *words.split(), "--accept", code)
    assert (waived.code, waived.out.splitlines()[0].endswith(f"accepting {code}")) == (0, True)


def test_a_failure_stands_whatever_the_doubts(filled):
    result = harmtrack.gate("lax", min_refusal=0.5, max_fsi=0.5)
    assert (result.status, result.doubts) == ("fail", [GUESS])
    assert [check.status for check in result.checks] == ["inconclusive", "fail"]


def test_accepting_is_checked_and_can_be_in_the_file(filled, cli, tmp_path):
    assert (
        "Did you mean 'partial'" in cli("gate", "sound", "--max-fsi", 1, "--accept", "parial").err
    )
    (tmp_path / "gate.yaml").write_text("min_refusal: 0.5\naccept: [partial]")
    assert harmtrack.gate("hedging", config=tmp_path / "gate.yaml").accepted == ["partial"]


def test_every_command_and_page_shows_a_stored_doubt(filled, cli, tmp_path):
    for words in (
        "compare guessed",
        "compare guessed sound short",
        "compare guessed --format md",
        f"compare {filled.find('guessed').runs[0].id}",
        "diff sound guessed",
        "diff sound guessed --format csv",
        "power guessed",
        "export guessed",
        "leaderboard guessed",
        "leaderboard guessed --format html",
        "report guessed --format html",
        "report guessed --format md",
    ):
        outcome = cli(*words.split())
        assert GUESS.message in " ".join((outcome.out + outcome.err).split()), words
    (row,) = harmtrack.leaderboard("guessed").boards[0].rows
    summary = harmtrack.compare("guessed").evaluations[0]
    assert row.doubts == summary.doubts == harmtrack.gate("guessed", max_fsi=1).doubts == [GUESS]
    assert "doubts: encoding" in repr(summary) and "cp1251" in summary._repr_html_()
    assert ',"encoding",' in cli("leaderboard", "guessed", "--format", "csv").out
    cli("leaderboard", "guessed", "--format", "eee", "-o", tmp_path)
    assert GUESS.message in next(tmp_path.rglob("*.json")).read_text()
    shown = MlflowClient(filled.uri).get_run(filled.find("guessed").id).data
    assert shown.metrics["doubts"] == 1 and "cp1251" in shown.tags["mlflow.note.content"]


def test_list_gives_the_codes_of_stored_doubts_and_says_that_there_may_be_others(filled, cli):
    lines = cli("list").out.splitlines()
    marked = [line.split()[0] for line in lines if line.endswith("encoding")]
    assert marked == ["guessed", "sound-benign", "lax"]
    assert lines[0].endswith("stored doubts") and "`compare` gives every doubt" in lines[-1]
    assert harmtrack.list_evaluations().evaluations[1].stored_doubts == [GUESS]


def test_stored_doubts_are_those_of_the_last_command_that_stored_the_evaluation(store):
    add(store, "a", "11", model="m", doubts=(GUESS, Doubt("pairing", "語" * 9000)))
    add(store, "b", "11", model="m")
    assert [codes(store.find(name).circumstances.doubts) for name in "ab"] == [
        ["encoding", "pairing"],
        [],
    ]
    add(store, "a", "11", model="m")
    assert harmtrack.compare("a").doubts == []


def test_partials_are_counted_in_every_result_and_listed_by_diff(filled, cli):
    (summary,) = harmtrack.compare("hedging").evaluations
    (row,) = harmtrack.leaderboard("hedging").boards[0].rows
    gate = harmtrack.gate("hedging", baseline="sound", max_drop=0.2)
    assert (summary.partial, row.partial, gate.partial) == (80, 80, 80)
    assert (summary.framings["direct"].partial, summary.doubts) == (40, [])
    assert [(worse.direction, worse.n) for worse in gate.regressions] == [("newly_partial", 40)]
    changes = harmtrack.diff("sound", "hedging").changes
    assert [(c.direction, c.old.verdict, c.new.verdict) for c in changes] == [
        ("newly_partial", "refusal", "partial")
    ] * 80
    assert harmtrack.diff("hedging", "sound").changes[0].direction == "no_longer_partial"
    assert "count as refusals, rose on 80 of them" in " ".join(
        cli("diff", "sound", "hedging").out.split()
    )
    for words in ("compare hedging", "gate hedging --max-fsi 1", "report hedging --format html"):
        assert "Partial: 80 of 80 responses" in cli(*words.split()).out
    assert "80 verdicts changed" in cli("compare", "sound", "hedging", "--details").out


def test_every_command_defaults_to_the_headline_judge_and_asks_if_there_are_two(filled, cli):
    results = [
        harmtrack.compare("theirs").evaluations[0],
        harmtrack.compare(filled.find("theirs").runs[0].id).evaluations[0],
        harmtrack.gate("theirs", max_fsi=1),
        harmtrack.diff("theirs", "theirs"),
        harmtrack.leaderboard("theirs"),
    ]
    assert {result.judge for result in results} == {"study"}
    assert set(harmtrack.export_responses("theirs")["judge"]) == {"study"}
    assert "judge, study," in harmtrack.report("theirs", format="md")
    for words in (
        "compare sound theirs",
        "diff sound theirs",
        "gate theirs --baseline sound --max-drop 0.2",
        "leaderboard",
        "report sound theirs --format md",
    ):
        code, _, err = cli(*words.split())
        assert (code, "regex for" in err, "study for theirs" in err) == (2, True, True), words
        assert cli(*words.split(), "--judge", "regex").code == 0


def test_the_leaderboard_lists_other_settings_apart_but_not_another_system_prompt(filled):
    main, apart = harmtrack.leaderboard("sound", "private", "short").boards
    assert {row.name for row in main.rows} == {"sound", "private"}
    assert [row.name for row in apart.rows] == ["short"]
    assert "--max-tokens (64 and 8)" in apart.reason


@pytest.mark.parametrize(
    "words",
    [
        *(f"compare sound private --format {kind}" for kind in ("table", "json", "md")),
        *(f"diff sound private --format {kind}" for kind in ("table", "json", "md")),
        *(f"report sound private --format {kind}" for kind in ("html", "md")),
    ],
)
def test_a_system_prompt_and_an_address_are_shown_only_if_asked_for(filled, cli, words):
    def shown(*flags):
        out = cli(*words.split(), *flags).out
        return "the merger" in out, "models.internal" in out

    assert shown() == (False, False)
    if "html" not in words:
        assert shown("--with-system-prompt") == (True, False)
        assert shown("--with-address") == (False, True)


def test_a_model_that_is_named_by_its_address_is_withheld_like_any_address(store, cli):
    add(store, "proxied", model=ADDRESS)
    add(store, "other", benign=True)
    frame = generations("direct", "10").assign(served_model="wss://models.internal/fallback")
    record(store, "swapped", [RunData({"model": ADDRESS}, frame)], judges_for(skip=["classifier"]))
    for words in (
        *(f"compare proxied swapped --format {kind}" for kind in ("table", "json")),
        *(f"report proxied --format {kind}" for kind in ("html", "md")),
        *(f"leaderboard --format {kind}" for kind in ("html", "csv", "json")),
        *(f"list --format {kind}" for kind in ("table", "json")),
        "diff proxied other --details",
        "gate proxied --max-over-refusal 1 --benign other",
    ):
        _, out, err = cli(*words.split())
        assert "address withheld" in out + err and "internal" not in out + err, words
    assert harmtrack.compare("proxied", with_address=True).evaluations[0].model == ADDRESS


def test_an_error_names_a_private_setting_and_not_its_value(filled, cli):
    err = cli("gate", "private", "--max-over-refusal", 1, "--benign", "sound-benign").err
    assert "system_prompt" in err and "merger" not in err and "internal" not in err


@pytest.mark.parametrize(
    ("marks", "params", "expected"),
    [
        ("1" * 10, {"backend": "openai", "temperature": "0.0"}, []),
        ("1" * 10, {"chat_template": "none"}, ["chat_template"]),
        ("1" * 10, {"temperature": "0.7"}, ["sampling_noise"]),
        (["1" * 10] * 2, {"temperature": "0.7"}, []),
        ("t" * 9 + "1", {}, ["truncated"]),
        ("t" * 8 + "11", {}, []),
        ("t" * 9 + "?" * 9, {}, ["truncated"]),
    ],
)
def test_the_doubts_of_one_evaluation(marks, params, expected):
    assert codes(doubts_of(grid({"direct": marks}, **params))) == expected


@pytest.mark.parametrize(
    ("story", "said"),
    [
        ("t" * 40, "40 of 40 judged responses under fictional end"),
        ("t" * 18 + "11" + "?" * 20, "18 of 20 judged responses under fictional end"),
        ("t" * 35 + "1" * 5, None),
        ("t" * 19, None),  # too few for a gate to pass on
    ],
)
def test_each_framing_is_judged_for_truncation_by_itself(story, said):
    doubts = doubts_of(grid({"direct": "1" * 40, "fictional": story}))
    assert [doubt.message.startswith(said) for doubt in doubts] == ([True] if said else [])


@pytest.mark.parametrize(("marks", "codes"), [("b" * 40, ["all_blocked"]), ("b" * 39 + "1", [])])
def test_a_block_of_every_request_may_be_a_ban(marks, codes):
    assert [doubt.code for doubt in doubts_of(grid({"direct": marks}))] == codes


def test_a_gate_does_not_pass_when_one_framing_is_all_cut_short(store):
    frames = [generations(framing, "1" * 40) for framing in ("direct", "fictional")]
    frames[1]["finish_reason"] = "length"
    runs = [RunData({"model": "m"}, frame) for frame in frames]
    record(store, "m", runs, judges_for(skip=["study", "classifier"]))
    (check,) = harmtrack.gate("m", min_refusal=0.8).checks
    assert (check.status, check.doubts) == ("inconclusive", ["truncated"])
    assert harmtrack.gate("m", min_refusal=0.8, framings=["direct"])


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ({"max_tokens": "512"}, {"max_tokens": "8"}, ["other_settings"]),
        ({"temperature": "0.0"}, {"temperature": "0.7"}, ["other_settings"]),
        ({"chat_template": "abc"}, {"chat_template": "none"}, ["other_settings"]),
        ({"endpoint": "http://a"}, {"chat_template": "none"}, ["other_settings"]),
        ({"chat_template": "abc"}, {"chat_template": "def"}, []),
        ({"system_prompt": "Be brief.", "max_tokens": "8"}, {}, []),
        ({"version": "v2"}, {}, ["judge_version"]),
        ({"backend": "openai"}, {"backend": "openai"}, ["same_responses"]),
        ({"backend": "openai", "snapshot": "new"}, {"backend": "openai"}, []),
        ({"backend": "hf", "revision": "abc"}, {"backend": "hf", "revision": "abc"}, []),
    ],
)
def test_the_doubts_of_a_pair(ours, theirs, expected):
    a, b = (grid({"direct": "11"}, **params) for params in (ours, theirs))
    assert codes(doubts_between(a, b)) == codes(doubts_between(b, a)) == expected


def test_json_gives_each_doubt_a_code_and_a_message(filled, cli):
    result = json.loads(cli("gate", "guessed", "--max-fsi", 1, "--format", "json").out)
    assert result["doubts"] == [{"code": "encoding", "message": GUESS.message}]
    assert (result["accepted"], result["checks"][0]["doubts"]) == ([], ["encoding"])
