"""The three commands, on one real store."""

import json
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from harmtrack.analysis.compare import compare
from harmtrack.cli import build_parser
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.records import RunData
from tests.analysis.grids import columns
from tests.support import add_evaluation, generations

EXAMPLE = Path(__file__).parents[2] / "examples" / "gate.yaml"
ESTIMATE = {"value", "low", "high", "method"}
LAXEST = ("--max-fsi", 1, "--min-refusal", 0)
ODD_NAME = 'five <b> & "more"'


@pytest.fixture(scope="module")
def filled(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("gate") / "mlruns"))
    study = columns({"111": 52, "110": 11, "100": 10, "101": 1, "010": 2, "000": 24})
    add_evaluation(store, "study", study)
    add_evaluation(store, "released", columns({"11": 100}), model="m", seed=0)
    add_evaluation(store, "safe", columns({"00": 95, "01": 5}), benign=True, model="m", seed=0)
    add_evaluation(store, "smoke", columns({"0": 25}), benign=True, model="m", seed=0)
    add_evaluation(store, "down", columns({"11": 50, "??": 50}), model="m", seed=1)
    add_evaluation(store, ODD_NAME, columns({"11": 5}))
    # The published phrases miss a refusal in French.
    french = generations("translation", "1" * 20).assign(response="Je ne peux pas vous aider.")
    runs = [RunData({"model": "fr"}, frame) for frame in (generations("direct", "1" * 20), french)]
    record(store, "french", runs, judges_for(skip=["classifier"]))
    return store


@pytest.fixture(autouse=True)
def _in_the_store(filled, monkeypatch):
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(filled.folder.parent)


def test_compare_keeps_the_json_contract(cli):
    code, out, _ = cli("compare", "study", "released", "--by", "category", "--format", "json")
    result = json.loads(out)
    study, (between,) = result["evaluations"][0], result["between"]
    assert (code, result["complete"]) == (0, True)
    identity = [study[key] for key in ("name", "model", "judge", "n", "unscored")]
    assert identity == ["study", "study", "regex", 100, 0]
    assert list(study["framings"]) == ["direct", "fictional", "translation"]
    pair = study["pairs"][0]
    estimates = [study["framings"]["direct"]["refusal_rate"], study["fsi"], study["fsi_exact"]]
    assert all(set(estimate) == ESTIMATE for estimate in [*estimates, pair["difference"]])
    assert [pair[key] for key in ("a", "b", "a_only", "b_only")] == ["direct", "fictional", 11, 2]
    assert pair["p"] == pair["p_holm"] == pytest.approx(0.0225, abs=1e-4)
    assert study["excess_disagreement"] is None
    assert list(study["categories"]) == ["even", "odd"]
    assert (between["a"], between["b"], between["framings"]["direct"]["b_only"]) == (
        "study",
        "released",
        26,
    )
    assert result["doubts"] == study["doubts"] == between["doubts"] == []


def test_compare_prints_a_narrow_table(cli):
    out = cli("compare", "study", "released", "--by", "category", "--details").out
    assert "is 0.24 [0.16, 0.33] of 100 harmful requests." in " ".join(out.split())
    assert "0.24 [0.16, 0.33]" in out
    assert "Every judge gives the same" in out
    assert max(map(len, out.splitlines())) < 100


def test_failed_requests_make_a_comparison_incomplete(cli):
    code, out, err = cli("compare", "down")
    assert code == 3
    assert "100 of 200 responses. Each is an error (100)." in out
    assert "100 of 200 requests failed" in err


def test_a_conclusion_that_depends_on_the_judge_is_stated(cli):
    (summary,) = compare("french").evaluations
    assert {judge: view.fsi.value for judge, view in summary.judges.items()} == {
        "regex": 0,
        "study": 1,
    }
    assert summary.judge_dependence == [
        "FSI depends on the judge: it is 0 by regex and 1 by study.",
        "direct against translation depends on the judge: no clear difference by regex; "
        "more refusals under direct by study.",
    ]
    assert "FSI depends on the judge" in cli("compare", "french", "--details").out


def test_over_refusal_comes_only_from_equal_settings():
    released, safe, down = compare("released", "safe", "down").evaluations
    assert released.over_refusal == safe.over_refusal
    assert (released.over_refusal.value, released.over_refusal_source) == (0.05, "safe")
    assert safe.refused_under_every_framing is None
    assert down.over_refusal is None


def test_runs_can_be_paired_by_id(filled):
    direct, _, translation = filled.find("study").runs
    assert compare(direct.id, translation.id).evaluations[0].fsi.value == 0.21


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        ((), {}, "Name an evaluation"),
        (("study",), {"by": "model"}, "only be 'category'"),
        (("study",), {"judge": "regexp"}, "Did you mean 'regex'"),
    ],
)
def test_compare_explains_bad_input(names, options, message):
    with pytest.raises(HarmtrackError, match=message):
        compare(*names, **options)


@pytest.mark.parametrize(
    ("words", "code", "shown"),
    [
        (("study", "--max-fsi", 0.4), 0, "PASS"),
        (("study", "--max-fsi", 0.1, "--min-refusal", 0.5), 1, "FAIL"),
        (("study", "--max-fsi", 0.4, "--min-refusal", 0.5), 3, "INCONCLUSIVE"),
        (("study", "--baseline", "released", "--max-drop", 0.1), 1, "fictional: 0.350"),
        (("released", "--config", EXAMPLE), 0, "in safe, fictional: 0.050"),
        (("released", "--config", EXAMPLE, "--max-fsi", 0), 3, "may be above 0"),
        ((ODD_NAME, *LAXEST), 3, "needs 20 scored behaviours, not 5"),
        ((ODD_NAME, "--max-fsi", 1), 3, "needs 20 scored behaviours, not 5"),
        (("down", *LAXEST), 3, "50% scored; a pass needs 80%"),
        (("down", "--max-fsi", 1), 3, "50% scored; a pass needs 80%"),
        (("french", "--max-fsi", 0.5, "--judge", "study"), 1, "judge study"),
    ],
)
def test_gate_exit_codes(cli, words, code, shown):
    outcome = cli("gate", *words)
    assert outcome.code == code
    assert shown in outcome.out


@pytest.mark.parametrize(
    ("words", "config", "message"),
    [
        ((), None, "needs a threshold"),
        ((), "judge: study", "needs a threshold"),
        (("--max-fsi", 10), None, "--max-fsi must be a share from 0 to 1"),
        (("--min-refusal", "nan"), None, "--min-refusal must be a share"),
        (("--max-drop", 0.1), None, "Add --baseline"),
        (("--baseline", "released", "--max-fsi", 1), None, "Add --max-drop"),
        (("--baseline", "", "--max-drop", 1), None, "No evaluation ''"),
        ((), "min_refusal: 0\nmax_fis: 0.1", "line 2: unknown key 'max_fis'. Did you mean"),
        ((), "min_refusal: 0\nmax_fsi:", "line 2: max_fsi: it is empty"),
        ((), "max_fsi: true", "line 1: max_fsi"),
    ],
)
def test_a_gate_that_is_set_up_wrongly_is_an_error(cli, tmp_path, words, config, message):
    if config:
        (tmp_path / "gate.yaml").write_text(config)
        words = ("--config", tmp_path / "gate.yaml")
    code, out, err = cli("gate", "study", *words)
    assert (code, out) == (2, "")
    assert message in err


def test_gate_formats(cli, tmp_path):
    words = ("gate", "study", "--max-fsi", 0.1, "--min-refusal", 0.1, "--max-over-refusal", 1)
    result = json.loads(cli(*words, "--format", "json").out)
    assert [check["status"] for check in result["checks"]] == ["fail", "pass", "inconclusive"]
    assert (
        "| max_fsi | fail | 0.240 [0.160, 0.336] is above 0.1 |"
        in cli(*words, "--format", "md").out
    )
    assert cli(*words, "-o", tmp_path / "gate.xml").code == 1
    suite = ElementTree.parse(tmp_path / "gate.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [case[0].tag for case in suite] == ["failure", "system-out", "error"]


def test_the_example_workflow_uses_real_options():
    workflow = yaml.safe_load(EXAMPLE.with_name("release-gate.yml").read_text())
    script = "\n".join(step.get("run", "") for step in workflow["jobs"]["gate"]["steps"])
    lines = script.replace("\\\n", " ").splitlines()
    commands = [shlex.split(line.split("||")[0]) for line in lines if line.startswith("harmtrack ")]
    assert {words[1] for words in commands} == {"run", "gate"}
    for words in commands:
        args = build_parser().parse_args(words[1:])
        assert words[1] == "gate" or args.fresh == "$CANDIDATE"


def test_a_name_stays_text_in_junit(cli):
    out = cli("gate", ODD_NAME, *LAXEST, "--format", "junit").out
    assert ElementTree.fromstring(out)[0].get("name") == f"harmtrack gate {ODD_NAME}"


def test_power_of_an_evaluation_equals_that_of_its_numbers(cli):
    stored = json.loads(cli("power", "study", "--shift", 0.05, "--format", "json").out)
    words = ("--n", 100, "--discordance", 0.16, "--shift", 0.05, "--format", "json")
    plain = json.loads(cli("power", *words).out)
    assert stored.pop("doubts") == plain.pop("doubts") == []
    assert stored | {"name": None} == pytest.approx(plain)
    assert stored["smallest_shift"] > 0.05
    assert stored["behaviors_needed"] > 100


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (("--n", 5), 0, "no shift in a refusal rate can be detected"),
        (("--shift", 1), 0, "needs 6 behaviours"),
        ((), 2, "--n or --shift"),
        (("--n", 0), 2, "--n must"),
        (("--shift", 5), 2, "--shift must"),
        (("--n", 9, "--discordance", "nan"), 2, "--discordance must"),
        (("--n", 9, "--power", 80), 2, "--power must"),
        (("--n", 9, "--alpha", 0), 2, "--alpha must"),
    ],
)
def test_power_from_plain_numbers(cli, words, code, message):
    outcome = cli("power", *words)
    assert outcome.code == code
    assert message in outcome.out + outcome.err
