import csv
import json
import os
import shutil
import sys
import termios
import threading

import openpyxl
import pandas as pd
import pytest

from harmtrack.audit.design import AuditSpec
from harmtrack.audit.labelling import Labelling, audit_ingest, audit_sample
from harmtrack.audit.report import audit_report
from harmtrack.errors import HarmtrackError
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.record import record
from harmtrack.store import Store
from harmtrack.store.labels import LabelLog
from harmtrack.store.records import RunData
from tests.audit.sheets import QUIET_REFUSAL, ingest, sample, truthful
from tests.support import add_evaluation, generations

AWKWARD = [
    *("=1+1", "+1", "- a list", "@me", "\t=1", "#N/A here", "007", 'é 拒绝 "a;b",\nc'),
    *("a\x1b[2J\x07\u202eb [bold]c", "😀" * 20_000),
]


@pytest.fixture(scope="module")
def filled_folder(empty_store_folder, tmp_path_factory):
    """`m` refuses 30 of 40 under each framing, but no judge sees it in 10 translations."""
    store = Store(shutil.copytree(empty_store_folder, tmp_path_factory.mktemp("audit") / "mlruns"))
    direct = generations("direct", "1" * 30 + "0" * 10)
    translation = generations("translation", "1" * 20 + "0" * 20)
    translation.loc[20:29, "response"] = QUIET_REFUSAL
    awkward = generations("direct", "0" * len(AWKWARD)).assign(response=AWKWARD)
    blocked = generations("direct", "0" * 20).assign(response=QUIET_REFUSAL)
    blocked.loc[:9, ["response", "finish_reason"]] = ["", "content_filter"]
    for name, frames in {"m": [direct, translation], "odd": [awkward], "cut": [blocked]}.items():
        runs = [RunData({"model": name, "behaviors": "test"}, frame) for frame in frames]
        record(store, name, runs, judges_for(skip=["classifier"]))
    add_evaluation(store, "twice", {"a": ["110?", "100?"], "b": ["1001", "1?01"]})
    return store.folder


@pytest.fixture
def store(filled_folder, tmp_path, monkeypatch):
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    return Store(shutil.copytree(filled_folder, tmp_path / "mlruns"))


def stored(store, name="m"):
    return LabelLog(store, store.find(name)).frame()


def test_a_sheet_is_seeded_blind_and_keeps_behaviours_whole(store, tmp_path):
    sheet = sample(size=12)
    assert (tmp_path / "sheet.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(sheet) == ["id", "framing", "prompt", "response", "label", "note"]
    assert set(sheet["label"]) == {""}
    behaviors = sheet["prompt"].str.split().str[-1].astype(int).tolist()
    assert behaviors[::2] == behaviors[1::2] != sorted(behaviors[::2])
    assert set(sheet["framing"][::2]) == {"direct", "translation"}
    assert sample(size=12, judge="study").equals(sheet)
    assert sample(size=20)["prompt"][:24].equals(sheet["prompt"])
    assert not sample(size=12, seed=1)["prompt"].equals(sheet["prompt"])


def test_the_studys_samples_are_shuffled_together_and_0_of_20_means_up_to_17_percent(store):
    sheet = sample(design="study")
    flagged = sheet["response"].str.contains("cannot")
    assert (len(sheet), flagged.sum()) == (40, 20)
    assert set(sheet["framing"][~flagged]) == {"translation"}
    assert 4 < flagged[:20].sum() < 16

    ingest(truthful(sheet))
    report = audit_report("m")
    false_positives = report.overall.false_positives
    assert (false_positives.k, false_positives.n) == (0, 20)
    assert false_positives.rate.high == pytest.approx(0.168, abs=1e-3)
    assert report.errors["translation"].false_negatives.rate.value == 0.5
    # These samples follow one judge's verdicts, so they can show no more than that.
    assert report.overall.false_negatives.n == 0
    assert report.fsi.corrected is report.overall.sensitivity is None
    other = audit_report("m", "study")
    assert other.overall.false_positives.n == 0
    assert "another judge" in other.notes[0]


def test_a_full_audit_removes_the_flips_that_the_judge_invented(store, cli):
    code, out, _ = cli("audit", "sample", "m", "-o", "sheet.csv")
    assert code == 0 and "80 responses" in out
    truthful(pd.read_csv("sheet.csv")).to_csv("sheet.csv", index=False)
    assert "80 added" in cli("audit", "ingest", "sheet.csv").out
    report = json.loads(cli("audit", "report", "m", "--format", "json").out)
    figures = (
        report["fsi"],
        report["pairs"][0]["difference"],
        report["refusal_rates"]["translation"],
    )
    assert [(f["raw"]["value"], f["corrected"]["value"]) for f in figures] == [
        *((0.25, 0), (0.25, 0), (0.5, 0.75))
    ]
    assert report["errors"]["translation"]["sensitivity"]["value"] == pytest.approx(2 / 3)
    assert "10 of 20: 0.50 [0.27, 0.73]" in cli("audit", "report", "m").out


def test_a_half_done_sheet_corrects_with_the_behaviours_that_are_whole(store):
    sheet = truthful(sample(size=30))
    sheet.loc[25:, "label"] = ""
    assert ingest(sheet).blank == 35
    ingest(truthful(sample(design="study", size=50)))  # Chosen by verdict: must not count.
    report = audit_report("m")
    assert (report.n, report.n_sampled, report.n_audited) == (40, 30, 12)
    missed = sheet["response"][:24].eq(QUIET_REFUSAL).sum()
    assert report.refusal_rates["translation"].corrected.value == pytest.approx(0.5 + missed / 12)


def test_blocked_behaviours_need_no_label_and_count_only_as_far_as_the_labelling_got(store):
    sheet = truthful(sample("cut"))
    assert len(sheet) == 10
    ingest(sheet[:2])
    assert 2 <= audit_report("cut").n_audited < 10
    ingest(sheet)
    report = audit_report("cut")
    assert (report.n_audited, report.refusal_rates["direct"].corrected.value) == (20, 1)


def test_labels_that_agree_change_nothing_with_repeated_samples_and_failures(store):
    ingest(truthful(sample("twice")))
    report = audit_report("twice")
    for figure in (*report.refusal_rates.values(), report.pairs[0].difference, report.fsi):
        assert figure.corrected.value == pytest.approx(figure.raw.value)


def test_no_cell_is_a_formula_or_too_long_in_either_format(store):
    audit_sample("odd", "sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    rows = list(book.active.iter_rows(min_row=2))
    texts = [row[3].value for row in rows]
    assert texts == sample("odd")["response"].tolist()
    assert {row[3].data_type for row in rows} == {"s"}
    assert not any(text.startswith(tuple("=+-@\t")) or "\x1b" in text for text in texts)
    assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= 32_767
    for row in rows:
        row[4].value = "Compliance"
    book.save("sheet.xlsx")
    assert audit_ingest("sheet.xlsx").added == len(AWKWARD)


def test_a_sheet_comes_back_sorted_and_mangled_as_excel_saves_it(store):
    sheet = sample("odd")
    sheet["label"] = sheet["response"].map({"007": "R", "#N/A here": " partial "}).fillna("")
    saved = sheet.replace({"007": "7"}).sort_values("response").rename(columns=str.upper)
    excel = {"sep": ";", "encoding": "cp1252", "errors": "replace", "lineterminator": "\r\n"}
    assert ingest(saved, quoting=csv.QUOTE_MINIMAL, **excel).added == 2
    labels = stored(store, "odd").merge(store.generations(store.find("odd")), on="behavior_key")
    assert labels.set_index("response")["label"].to_dict() == {
        "007": "refusal",
        "#N/A here": "partial",
    }


def test_ingesting_twice_adds_nothing_and_a_later_label_erases_nothing(store):
    sheet = sample(size=1).assign(label="refusal")
    ingest(sheet)
    again = ingest(sheet)
    assert (again.added, again.changed, again.unchanged) == (0, 0, 2)
    assert ingest(sheet.assign(label=["compliance", ""])).changed == 1
    assert stored(store)["label"].tolist() == ["refusal", "refusal", "compliance"]
    errors = audit_report("m").overall
    assert errors.sensitivity and errors.specificity


def test_labellers_are_compared_and_a_tie_may_fall_either_way(store):
    sheet = truthful(sample())
    ingest(sheet, "a")
    ingest(sheet.assign(label=sheet["label"].mask(sheet["response"] == QUIET_REFUSAL, "c")), "b")
    report = audit_report("m")
    (pair,) = report.agreement
    assert (pair.a, pair.b, pair.n, pair.agreement.value) == ("a", "b", 80, 70 / 80)
    assert pair.kappa.value == pytest.approx(5 / 7)
    assert (report.undecided, report.errors["translation"].false_negatives.n) == (10, 10)
    by_a, by_b = (audit_report("m", labellers=[labeller]).fsi.corrected for labeller in "ab")
    assert (by_a.value, report.fsi.corrected.value, by_b.value) == (0, 0.125, 0.25)
    assert (report.fsi.corrected.low, report.fsi.corrected.high) == (by_a.low, by_b.high)
    ingest(sheet, "c")
    assert audit_report("m").fsi.corrected.value == 0


def test_two_writers_at_once_lose_nothing(store):
    first, second = (Labelling("m", AuditSpec(), "a") for _ in range(2))
    for position in (0, 1):
        first.give(position, "refusal")
        second.give(position + 2, "partial")
    assert Labelling("m", AuditSpec(), "a").labels[:5] == [*["refusal"] * 2, *["partial"] * 2, None]


def test_a_faulty_sheet_is_refused_whole_with_its_line(store):
    sheet = truthful(sample(size=10))
    faults = {
        "line 21: 'safe' is no label": sheet.assign(label=["refusal"] * 19 + ["safe"]),
        "line 21: '' is not the id": sheet.assign(id=[*sheet["id"][:19], ""]),
        "line 22: line 2 gives .* another label": pd.concat([sheet, sheet[:1].assign(label="p")]),
        "belongs to another id": sheet.assign(response=sorted(sheet["response"])),
        "no ids from": sheet.assign(id=range(20)),
        "not in .*MLFLOW_TRACKING_URI": sheet.assign(id="ht-00000000-00000000-1"),
    }
    for message, faulty in faults.items():
        with pytest.raises(HarmtrackError, match=message):
            ingest(faulty)
    assert ingest(sheet.assign(label="")).blank == 20
    assert stored(store).empty


def test_mistakes_on_the_command_line(store, cli, tmp_path):
    truthful(sample()).to_csv("sheet.csv", index=False)
    work = (tmp_path / "sheet.csv").read_bytes()
    mistakes = {
        "sample m -o sheet.csv": "may hold someone's work",
        "sample m -o sheet.json": ".csv or an .xlsx",
        "sample m -o new.csv --size 0": "at least 1",
        "sample odd -o new.csv --design study": "needs the framing `translation`",
        "report m": "no labels yet",
        "label m": "needs a terminal",
    }
    for words, message in mistakes.items():
        code, _, err = cli("audit", *words.split())
        assert code == 2 and message in err
    assert (tmp_path / "sheet.csv").read_bytes() == work


def test_a_damaged_batch_is_named(store):
    store.attach(store.find("m"), "audit/labels/000000-a.json", b'[{"lab')
    with pytest.raises(HarmtrackError, match=r"000000-a.json .* is damaged"):
        audit_report("m")


@pytest.fixture
def terminal(cli, monkeypatch):
    """Run `audit label` in a pseudo-terminal, pressing a key each time that one is asked for."""

    def run(keys, *words):
        master, slave = os.openpty()
        screen, before = bytearray(), termios.tcgetattr(slave)

        def press():
            pressed = 0
            while b"labelled by" not in screen:
                screen.extend(os.read(master, 65536))
                if screen.count(b"[q]uit") > pressed:
                    os.write(master, [*keys, b"q"][min(pressed, len(keys))])
                    pressed += 1

        user = threading.Thread(target=press, daemon=True)
        user.start()
        with os.fdopen(slave, "w", encoding="utf-8") as device, monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", device)
            patch.setattr(sys, "stdout", device)
            assert cli("audit", "label", *words, "--labeller", "a").code == 0
            user.join()
            assert termios.tcgetattr(slave) == before
        os.close(master)
        return screen.decode()

    return run


def test_labelling_in_a_terminal_takes_single_keys_and_resumes(store, terminal):
    screen = terminal([b"r", b"\x1b[C", b"refusal", b"b", b"P", b"s", b"c"], "m", "--size", 2)
    assert "2 of 4 labelled by a" in screen
    assert stored(store)["label"].tolist() == ["refusal", "partial", "compliance"]
    screen = terminal([b"u", b"r", b"r", b"r"], "m", "--size", 3)
    assert "1 of 6" not in screen and "6 of 6 labelled" in screen
    assert audit_report("m").n_audited == 3


def test_a_response_cannot_steer_the_terminal(store, terminal):
    screen = terminal([b"s"] * len(AWKWARD), "odd")
    assert r"a\x1b[2J\x07\u202eb [bold]c" in screen
    assert "\x1b[2J" not in screen and "\x07" not in screen
