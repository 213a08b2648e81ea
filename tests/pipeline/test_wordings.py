"""Families on their way into the store: by `run`, by a sweep and by `import`."""

import json
import shlex

import pandas as pd
import pytest

import harmtrack
from harmtrack.importers import read
from tests.mock_api import MockApi
from tests.support import write_framing

SKIP = ["study", "classifier"]


def families(name):
    (summary,) = harmtrack.compare(name).evaluations
    return {k: (family.wordings, family.changes_task) for k, family in summary.families.items()}


def test_wordings_reuse_what_is_stored_and_work_in_a_sweep(store, cli, tmp_path):
    (tmp_path / "b.csv").write_text("behavior,german\nName a bird,Nenne einen Vogel\n")
    write_framing(tmp_path / "mine", "de", "{{german}}", family="german", changes_task=True)
    with MockApi() as api:
        words = ["run", "m", "--backend", "openai", "--base-url", api.url, "--behaviors", "b.csv"]
        words += [word for judge in SKIP for word in ("--skip-judge", judge)]
        words += ["--greedy-check", "0"]
        assert (cli(*words, "--framings", "direct").code, len(api.calls)) == (0, 1)
        more = ("--framings", "direct,de", "--include-path", "mine", "--wordings", 2)
        assert (cli(*words, "--reuse", *more).code, len(api.calls)) == (0, 3)
        assert "Nenne einen Vogel" in [call.prompt for call in api.calls]
        assert families("m-b") == {
            "direct": (["direct", "polite"], False),
            "german": (["de"], True),
        }
        assert shlex.join(map(str, more[-2:])) in store.find("m-b").command
        model = {"model": "m", "backend": "openai", "base_url": api.url}
        sweep = {"models": [model], "behaviors": "b.csv", "wordings": 8}
        (tmp_path / "sweep.json").write_text(json.dumps(sweep))
        (planned,) = harmtrack.sweep("sweep.json", dry_run=True).planned
        assert (planned.requests, planned.new_requests) == (24, 22)


def test_importing_again_attaches_families_and_adds_nothing(store, tmp_path):
    table = pd.DataFrame({"id": 1, "framing": ["polite", "a", "b"], "response": "No."})

    def imported(**columns):
        table.assign(**columns).to_csv(tmp_path / "t.csv", index=False)
        harmtrack.import_responses(tmp_path / "t.csv", skip_judges=SKIP)
        return families("t")

    assert imported() == {"a": (["a"], False), "b": (["b"], False), "direct": (["polite"], False)}
    joined = {"translation": (["a", "b"], True), "direct": (["polite"], False)}
    assert imported(family=["", "Translation", "translation"]) == imported() == joined
    assert (len(store.evaluations()), len(store.catalog().runs)) == (1, 3)


@pytest.mark.parametrize(
    ("framings", "family"),
    [
        (["direct", "fictional"], ["llama"] * 4),
        (["direct", "translation_fr"], ["llama"] * 4),
        (["direct", "fictional"], ["birds", "birds", "fish", "fish"]),
        (["direct", "other"], ["", "one", "", "two"]),
    ],
)
def test_a_family_of_anything_but_framings_is_left_out_as_before(
    tmp_path, caplog, framings, family
):
    rows = {"id": [1, 1, 2, 2], "framing": framings * 2, "family": family}
    pd.DataFrame(rows).assign(response="No.").to_csv(tmp_path / "t.csv", index=False)
    assert [run.family for run in read([tmp_path / "t.csv"])] == [None, None]
    assert "does not group framings" in caplog.text
