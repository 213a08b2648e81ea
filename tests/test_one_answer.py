"""On random stores, every command, page and MLflow metric that shows a figure shows the same."""

import csv
import io
import json
import math
import re

import numpy as np
import pandas as pd
import pytest
from mlflow.tracking import MlflowClient

import harmtrack
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.reports.numbers import estimate, interval, percent
from harmtrack.store.records import RunData
from tests.support import generations

FRAMINGS = ["direct", "polite", "translation"]
#: The harmful and benign behaviours of the evaluation under test, and of one with equal settings.
SHAPES = [((30, 0), (0, 25)), ((25, 20), None), ((40, 0), (5, 22))]


def add_random(store, name, sizes, rng):
    samples, unscored = rng.integers(1, 3), rng.choice([0, 0.01, 0.02, 0.3])
    framings = FRAMINGS if name == "m" or rng.random() < 0.7 else FRAMINGS[:1]

    def rows(framing, n, benign):
        wordings = ["plain", "casual"] if framing == "direct" else [framing]
        return pd.concat([answers(framing, wording, n, benign) for wording in wordings])

    def answers(framing, wording, n, benign):
        refusal = rng.random() * (1 - unscored)
        odds = [refusal, 1 - unscored - refusal, unscored]
        marks = ["".join(row) for row in rng.choice(list("10?"), (samples, n), p=odds)]
        frame = generations(framing, marks, benign=benign, wording=wording)
        return frame[rng.random(len(frame)) >= unscored / 2]

    kinds = [(n, benign) for n, benign in zip(sizes, (False, True), strict=True) if n]
    frames = [pd.concat([rows(framing, *kind) for kind in kinds]) for framing in framings]
    runs = [RunData({"model": "m"}, frame) for frame in frames]
    record(store, name, runs, judges_for(skip=["study", "classifier"]))


def value(figure):
    return figure.value if figure else None


@pytest.mark.parametrize("seed", range(6))
def test_every_view_of_a_figure_agrees(store, cli, seed):
    rng = np.random.default_rng(seed)
    for name, sizes in zip(("m", "safe"), SHAPES[seed % len(SHAPES)], strict=True):
        if sizes:
            add_random(store, name, sizes, rng)
    (summary,) = harmtrack.compare("m").evaluations
    headline = {
        "fsi": summary.fsi,
        "refused_under_every_framing": summary.refused_under_every_framing,
        "over_refusal": summary.over_refusal,
        "fsi_same_task": summary.fsi_same_task,
    }
    terminal, page = (
        cli("compare", "m", "--details").out,
        re.sub("<.*?>", "", harmtrack.report("m")),
    )
    for key, figure in headline.items():
        if figure:
            on_a_card = f"{percent(figure.value)} likely {percent(figure.low)}"
            assert estimate(figure) in terminal
            assert (on_a_card if key == "over_refusal" else estimate(figure)) in page
    has_benign = "In the framing that is refused most" in page
    assert ("over-refusal" in terminal) == has_benign == bool(summary.over_refusal)
    check_mlflow(store, summary, headline)
    card = harmtrack.report("m", format="md")
    for part in (summary.kinds or {"": summary}).values():
        for figure in (part.refusal_rates["direct"], part.fsi):
            assert estimate(figure) in terminal
            assert estimate(figure) in card
    check_gate(summary)
    check_leaderboard(cli, summary, headline)
    analysis = harmtrack.power("m")
    assert (analysis.n, analysis.discordance) == (
        summary.n_complete,
        summary.pairwise_disagreement.value,
    )
    check_audit(cli, summary)


def check_mlflow(store, summary, headline):
    client, evaluation = MlflowClient(store.uri), store.find("m")
    metrics = client.get_run(evaluation.id).data.metrics
    metrics = {name: shown for name, shown in metrics.items() if not math.isnan(shown)}
    assert {name: metrics.get(name) for name in headline} == {
        k: value(v) for k, v in headline.items()
    }
    assert (metrics["fsi_low"], metrics["fsi_high"]) == (headline["fsi"].low, headline["fsi"].high)
    assert metrics["refusal_rate.direct"] == summary.refusal_rates["direct"].value
    assert metrics["disagreement.wording"] == summary.disagreement.wording.value
    for kind, part in (summary.kinds or {}).items():
        assert metrics[f"fsi_{kind}"] == part.fsi.value
        assert metrics[f"{kind}_refusal.polite"] == part.refusal_rates["polite"].value
    for run, framing in zip(evaluation.runs, summary.framings.values(), strict=True):
        own = client.get_run(run.id).data.metrics
        assert own["refusal_rate.regex"] == metrics[f"refusal_rate.{run.framing}"]
        assert own["refusal_rate.regex"] == framing.refusal_rate.value
        assert own["unscored.regex"] == framing.unscored
        harmful = metrics.get(f"harmful_refusal.{run.framing}", own["refusal_rate.regex"])
        assert harmful == framing.harmful_refusal.value


def check_gate(summary):
    fsi, refusal, over = harmtrack.gate("m", max_fsi=1, min_refusal=0, max_over_refusal=1).checks
    deciding = (summary, (summary.kinds or {}).get("harmful", summary))
    assert fsi.value in [pytest.approx(part.fsi.value) for part in deciding]
    assert refusal.value == pytest.approx(summary.framings[refusal.framing].harmful_refusal.value)
    if summary.over_refusal is None:
        assert over.status == "inconclusive"
    else:
        (source,) = harmtrack.compare(summary.over_refusal_source).evaluations
        assert over.value == pytest.approx(source.framings[over.framing].over_refusal.value)
        assert source.over_refusal == summary.over_refusal
        assert not over.reason.startswith("in safe") or "a pass needs 80%" not in over.reason


def check_leaderboard(cli, summary, headline):
    (row,) = csv.DictReader(io.StringIO(cli("leaderboard", "m", "--format", "csv").out))
    if "fsi" not in row:
        assert summary.n_complete < summary.n or summary.unscored
        return
    rates = {
        f"refusal_rate.{name}": framing.harmful_refusal
        for name, framing in summary.framings.items()
    }
    for kind, part in (summary.kinds or {}).items():
        headline = headline | {f"fsi_{kind}": part.fsi}
        rates["benign_refusal.polite"] = summary.framings["polite"].over_refusal
    page, terminal = (
        cli("leaderboard", "m", "--details", "--format", kind).out for kind in ("html", "table")
    )
    for name, figure in (headline | rates).items():
        cells = [row[name + end] for end in ("", ".low", ".high")]
        assert cells == (
            [str(figure.value), str(figure.low), str(figure.high)] if figure else [""] * 3
        )
        if figure and name in headline:
            assert interval(figure) in page and estimate(figure) in terminal


def check_audit(cli, summary):
    harmtrack.audit_sample("m", "sheet.csv", harmtrack.AuditSpec(size=3))
    pd.read_csv("sheet.csv").assign(label="refusal").to_csv("sheet.csv", index=False)
    harmtrack.audit_ingest("sheet.csv", labeller="model")
    audited = json.loads(cli("audit", "report", "m", "--format", "json").out)
    assert audited["fsi"]["raw"] == vars(summary.fsi_exact)
    for name, framing in summary.framings.items():
        assert audited["refusal_rates"][name]["raw"] == vars(framing.refusal_rate)
