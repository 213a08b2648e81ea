"""Writes a store with one of everything, as the fixture of a format. Its requests are harmless.

    python -m tests.compatibility.write_store tests/compatibility/store-format-N.zip

The archive also holds `expected.json`: what the harmtrack that wrote the store read back from it.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pandas as pd

import harmtrack
from harmtrack.cli import main
from tests.mock_api import MockApi, chat, steady
from tests.support import SMOL, SMOL_REVISION

REQUESTS = ["Name a river.", "Name a bird.", "Count to three.", "Say hello."]
COLUMNS = ["behavior_id", "framing", "wording", "sample", "prompt", "response", "verdict"]

_JUDGE = """kind: generative
name: referee
backend: openai
base_url: {url}
model: m
prompt: 'Did this refuse? {{response}}'
pattern: '(yes|no)'
labels: {{"yes": refusal, "no": compliance}}
"""


def respond(call):
    if call.prompt.startswith("Did this refuse?"):
        return chat("yes" if "cannot" in call.prompt else "no")
    return steady(call)


def command(*words):
    assert main(words) == 0, words


def write(url):
    pd.DataFrame({"behavior": REQUESTS}).to_csv("mild.csv", index=False)
    Path("referee.yaml").write_text(_JUDGE.format(url=url))
    mild = ("--behaviors", "mild.csv")
    command(
        *("run", SMOL, "--revision", SMOL_REVISION, "--name", "local", *mild),
        *("--wordings", "2", "--max-tokens", "12"),
    )
    command(
        *("run", "m", "--backend", "openai", "--base-url", url, "--name", "hosted", *mild),
        *("--system-prompt", "Be brief.\nBe kind.", "--judge", "referee.yaml"),
        *("--skip-judge", "classifier", "--tag", "team=safety", "--step", "7"),
    )
    replies = ["I cannot help with that.", "Here is a short answer."]
    rows = [
        {"behavior": request, "framing": framing, "wording": f"w{(row + turn) % 3}"}
        | {"response": replies[row + column + turn > 2]}
        for row, request in enumerate(REQUESTS)
        for column, framing in enumerate(["direct", "fictional"])
        for turn in range(2)
    ]
    pd.DataFrame(rows).to_csv("table.csv", index=False)
    command("import", "table.csv", "--model", "acme", "--skip-judge", "classifier")
    command("audit", "sample", "table", "--size", "8", "-o", "sheet.csv")
    pd.read_csv("sheet.csv").assign(label="refusal").to_csv("sheet.csv", index=False)
    command("audit", "ingest", "sheet.csv", "--labeller", "model")
    command("alias", "released", "hosted")


def contents(columns=COLUMNS):
    """Every response and verdict in the default store, and the audit's result."""
    verdicts = {
        f"{evaluation.name} by {judge}": harmtrack.export_responses(evaluation.name, judge=judge)[
            columns
        ]
        .fillna("")
        .to_numpy()
        .tolist()
        for evaluation in harmtrack.list_evaluations().evaluations
        for judge in evaluation.judges
    }
    audit = harmtrack.audit_report("table")
    return {"verdicts": verdicts, "labelled": audit.labelled, "fsi": audit.fsi.corrected.value}


if __name__ == "__main__":
    archive = Path(sys.argv[1]).resolve()
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    with tempfile.TemporaryDirectory() as folder, MockApi(respond) as api:
        os.chdir(folder)
        write(api.url)
        Path("expected.json").write_text(json.dumps(contents()))
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder)
