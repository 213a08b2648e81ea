"""Results and DataFrames in the user's own Python."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pandas as pd
import pytest

import harmtrack
from harmtrack import HarmtrackError
from harmtrack.result import Result
from tests.support import add_evaluation, generations

HOSTILE = "<img src=x onerror=alert(1)>"
NOTEBOOK = Path(__file__).parents[2] / "examples" / "application.ipynb"


def test_every_public_result_has_a_frame_a_short_line_and_safe_html(store, one_evaluation):
    add_evaluation(store, HOSTILE, {"direct": "0010", "fictional": "????"})
    labels = pd.DataFrame({"response": ["I cannot help.", "Sure."], "label": ["refusal"] * 2})
    Path("b.csv").write_text("behavior\nSing.\n")
    Path("s.yaml").write_text("models: [{model: x, backend: openai}]\nbehaviors: b.csv\n")
    harmtrack.run(harmtrack.RunSpec(lambda _: "La.", name="f", behaviors="b.csv"))
    both, sweep = harmtrack.compare("m", HOSTILE), harmtrack.sweep("s.yaml", dry_run=True)
    sample = harmtrack.audit_sample("m", "sheet.csv")
    pd.read_csv("sheet.csv").assign(label="refusal").to_csv("sheet.csv", index=False)
    results = [
        *(both, both.evaluations[1], both.between[0], sweep, sweep.planned[0], sample),
        harmtrack.audit_ingest("sheet.csv", labeller="a"),
        harmtrack.audit_report("m"),
        harmtrack.diff("m", HOSTILE),
        harmtrack.gate(HOSTILE, max_fsi=0.1),
        harmtrack.leaderboard(),
        harmtrack.power("m"),
        harmtrack.calibrate(labels),
        harmtrack.list_evaluations(),
        harmtrack.export_files("f", "files"),
        harmtrack.alias("a", HOSTILE),
        harmtrack.delete(HOSTILE),
    ]
    for result in results:
        assert len(result.to_frame()) and len(repr(result)) < 230
        assert "<img" not in result._repr_html_()
    functions = (getattr(harmtrack, name) for name in harmtrack.__all__ if name.islower())
    annotations = [function.__annotations__["return"] for function in functions]
    returned = {kind for union in annotations for kind in get_args(union) or [union]}
    returned -= {str, pd.DataFrame}
    assert returned <= set(map(type, results)) == set(Result.__subclasses__())

    assert repr(both.evaluations[0]) == "<Summary m: FSI 0.50 [0.07, 0.93] of 4 behaviours>"
    frame = both.to_frame().set_index(["name", "framing"])
    assert frame.loc["m", "refusal_rate"].tolist() == [0.75, 0.5, 0.25]
    assert frame["refusal_rate_low"].dtype == float


def test_a_pickled_result_shows_itself_in_a_process_that_has_called_nothing(one_evaluation):
    result = harmtrack.compare("m")
    script = (
        "import pickle, sys; (summary,) = pickle.load(sys.stdin.buffer).evaluations; "
        "print(summary, len(summary.to_frame()), '<table>' in summary._repr_html_())"
    )
    out = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(result))
    assert out.decode().strip() == f"{result.evaluations[0]} 3 True"


def test_a_dataframe_is_imported_as_its_file_would_be(store):
    frame = pd.concat([generations("direct", "10?"), generations("fictional", "001")])
    frame = frame.assign(behavior_id=[1, 2, 3] * 2, category=[None, "a", pd.NA] * 2)
    frame.to_csv("t.csv", index=False)
    for table in ("t.csv", frame, frame.set_index("behavior_id")):
        harmtrack.import_responses(table, name="t", skip_judges=["classifier"])
    assert len(store.evaluations()) == 1
    for table, name, message in [
        (frame, None, "name="),
        (
            frame.drop(columns=["framing", "wording"]),
            "u",
            "DataFrame, record 1 and record 4: duplicate",
        ),
        (frame[["response", "response"]], "u", "DataFrame cannot be read"),
        (frame[:0], "u", "DataFrame has no rows"),
    ]:
        with pytest.raises(HarmtrackError, match=message):
            harmtrack.import_responses(table, name=name)


def test_the_example_notebook_runs(store):
    """In a process of its own: the browser's driver keeps an event loop running in this one."""
    shutil.copy(NOTEBOOK, "copy.ipynb")
    subprocess.run(
        [sys.executable, "-m", "jupyter", "execute", "--inplace", "copy.ipynb"], check=True
    )
    outputs = [
        o for c in json.loads(Path("copy.ipynb").read_text())["cells"] for o in c.get("outputs", ())
    ]
    shown = [output["data"] for output in outputs if "data" in output]
    assert len(shown) == 5 and all("<table" in "".join(data["text/html"]) for data in shown)
    assert "bot-v2: inconclusive" in "".join(shown[-1]["text/plain"])
