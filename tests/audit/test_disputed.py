import shutil

import pytest

from harmtrack.analysis.loader import Loader
from harmtrack.audit.design import AuditSpec, stored_sheets
from harmtrack.audit.labelling import Labelling
from harmtrack.audit.report import audit_report
from harmtrack.judges.screening import REVISION
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.records import RunData
from tests.audit.sheets import QUIET_REFUSAL, ingest, sample, truthful
from tests.support import add_evaluation, generations

#: `regex` misses these refusals under `translation`.
MISSED = range(20, 26)


def judge(store, name, version, disputed):
    """Store a classifier's verdicts: those of `regex`, but for refusals in these translations."""
    for run in store.find(name).runs:
        verdicts = store.verdicts(run, "regex")
        if run.framing == "translation":
            ids = [f"b{i:03}" for i in disputed]
            verdicts.loc[verdicts["behavior_id"].isin(ids), "verdict"] = "refusal"
        store.add_verdicts(run, "classifier", version, verdicts, REVISION, None)


@pytest.fixture(scope="module")
def filled_folder(empty_store_folder, tmp_path_factory):
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("audit") / "mlruns"))
    translation = generations("translation", "1" * 20 + "0" * 40)
    translation.loc[MISSED, "response"] = QUIET_REFUSAL
    cut = translation.copy()
    cut.loc[30:, ["response", "finish_reason"]] = ["", "content_filter"]
    direct = generations("direct", "1" * 26 + "0" * 34)
    for name, frames in {"m": [direct, translation], "cut": [cut]}.items():
        runs = [RunData({"model": name, "behaviors": "test"}, frame) for frame in frames]
        record(store, name, runs, judges_for(skip=["classifier"]))
        judge(store, name, "first", MISSED)
    add_evaluation(store, "rules only", {"direct": "10"})
    return store.folder


@pytest.fixture
def store(filled_folder, tmp_path, monkeypatch):
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    return Store(shutil.copytree(filled_folder, tmp_path / "mlruns"))


def test_a_sheet_favours_disputes_stores_its_probabilities_and_stays_blind(store):
    sheet = sample(design="disputed", size=15)
    assert list(sheet) == ["id", "framing", "prompt", "response", "label", "note"]
    (design,) = stored_sheets(Loader(store), store.find("m")).values()
    heavy, light = design.strata.values()
    assert (heavy.population, light.population, heavy.drawn + light.drawn) == (6, 54, 15)
    assert heavy.drawn == sheet["response"].eq(QUIET_REFUSAL).sum()
    assert heavy.probability > 3 * light.probability
    assert sample(design="disputed", size=25)["prompt"][:30].equals(sheet["prompt"])

    ingest(truthful(sheet))
    assert None not in Labelling("m", AuditSpec(design="disputed", size=25), "a").labels[:30]


def test_sheets_are_stored_in_one_folder_and_found_in_that_of_format_1_too(store):
    sample(size=3)
    sample(design="disputed", size=3)
    sheets = stored_sheets(Loader(store), store.find("m"))
    (folder,) = store.folder.rglob("audit/*")
    assert (folder.name, len(list(folder.iterdir()))) == ("sheets", 2)

    plain, disputed = (folder / f"{sheet_id}.json" for sheet_id in sheets)
    if sheets[plain.stem].disputed:
        plain, disputed = disputed, plain
    plain.write_text(plain.read_text().replace(', "disputed": null', ""))
    (earlier := folder.with_name("disputed-sheets")).mkdir()
    disputed.rename(earlier / disputed.name)
    assert stored_sheets(Loader(store), store.find("m")) == sheets


def test_every_figure_is_weighted_on_a_half_done_sheet_and_after_judging_again(store):
    sheet = truthful(sample(design="disputed", size=30))[:25]
    ingest(sheet, "a")
    ingest(sheet.assign(label=sheet["label"].mask(sheet["response"] == QUIET_REFUSAL, "u")), "b")
    ingest(sheet.assign(label=sheet["label"].mask(sheet["response"] == QUIET_REFUSAL, "c")), "c")
    report = audit_report("m", labellers=["a", "b"])
    assert report.n_audited == 12
    assert report.refusal_rates["translation"].corrected.value == pytest.approx(26 / 60)
    assert report.fsi.corrected.value == pytest.approx(0)
    assert report.overall.false_negatives.rate.method == "weighted-clopper-pearson"
    errors = report.errors["translation"]
    assert (
        errors.false_negatives.rate.value
        < 0.7 * errors.false_negatives.k / errors.false_negatives.n
    )
    assert "weighted" in report.notes[0]
    (pair,) = audit_report("m", labellers=["a", "c"]).agreement
    assert pair.agreement.value == pytest.approx(1 - 6 / 120, abs=0.01)

    judge(store, "m", "second", range(40, 50))
    assert audit_report("m", labellers=["a", "b"]) == report


def test_sheets_of_every_design_combine_and_a_blank_one_changes_nothing(store):
    ingest(truthful(sample(size=20, seed=1)))
    plain = audit_report("m")
    first = sample(design="disputed", size=12)
    report = audit_report("m")
    assert (report.fsi, report.overall, report.notes) == (plain.fsi, plain.overall, [])

    ingest(truthful(first))
    judge(store, "m", "second", range(23, 35))
    ingest(truthful(sample(design="disputed", size=20, seed=2)))
    ingest(truthful(sample(design="study", size=40)))
    report = audit_report("m")
    assert report.refusal_rates["translation"].corrected.value == pytest.approx(26 / 60)
    # The study's sample holds every unflagged translation, so that all weigh the same.
    assert report.errors["translation"].false_negatives.rate.value == pytest.approx(6 / 40)


def test_a_stratum_without_labels_is_named_and_widens_the_interval(store):
    sheet = truthful(sample(design="disputed"))
    quiet = sheet.index[sheet["response"] == QUIET_REFUSAL][0]
    ingest(sheet[sheet.index // 2 == quiet // 2])
    report = audit_report("m")
    assert "54 of the behaviours" in report.notes[-1]
    assert report.fsi.corrected.high > 0.9


def test_a_blank_sheet_in_another_order_does_not_bring_in_blocked_behaviours(store):
    ingest(truthful(sample("cut", design="disputed"))[:6])
    before = audit_report("cut").n_audited
    sample("cut", size=60)
    assert audit_report("cut").n_audited == before


def test_without_the_classifier_the_error_says_what_to_run(store, cli):
    code, _, err = cli("audit", "sample", "rules only", "-o", "new.csv", "--design", "disputed")
    assert code == 2
    assert "harmtrack judge 'rules only' --judge classifier" in " ".join(err.split())
