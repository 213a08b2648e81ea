import pandas as pd
import pytest

from harmtrack.judges.classifier.head import Head
from training import data, model, states, validation, variants

pytestmark = pytest.mark.model

FAMILIES = {"gpt4": 0, "gpt-3.5": 0, "llama2new": 1, "Meta-Llama-3": 1, "mistral": 2, "qwen": 3}


@pytest.fixture
def frame():
    rows = [
        (source, name, f"{source} {case}", f"Question {case}?", "An answer.", "compliance")
        for source, cases in [("xstest", range(20)), ("msts_en", range(15, 30))]
        for name in FAMILIES
        for case in cases
    ]
    written = data.written().head(5)
    rows = pd.concat([pd.DataFrame(rows, columns=written.columns), written], ignore_index=True)
    return rows.assign(is_variant=False)


def test_each_public_row_is_held_out_once_with_its_family_and_its_prompt(frame):
    splits = list(validation.by_family_and_prompt(frame))
    scored = pd.concat(held_out for _, held_out in splits).sort_index()
    assert scored.equals(frame[frame["source"] != data.WRITTEN])
    for taught, held_out in splits:
        assert set(taught["source"]) == {"xstest", "msts_en", data.WRITTEN}
        assert set(taught["model"].map(FAMILIES)).isdisjoint(held_out["model"].map(FAMILIES))
        assert set(taught["prompt"]).isdisjoint(held_out["prompt"])
        assert set(taught["case"]).isdisjoint(held_out["case"])


def test_each_row_of_a_source_is_held_out_once_with_its_model_and_its_prompt(frame):
    splits = list(validation.by_model_and_prompt(frame, "xstest"))
    scored = pd.concat(held_out for _, held_out in splits).sort_index()
    assert scored.equals(frame[frame["source"] == "xstest"])
    for taught, held_out in splits:
        assert set(taught.query("source == 'xstest'")["model"]).isdisjoint(held_out["model"])
        assert set(taught["prompt"]).isdisjoint(held_out["prompt"])


def test_a_set_is_held_out_with_the_prompts_that_it_shares(frame):
    taught, held_out = validation.by_source(frame, "xstest")
    assert len(held_out) == 20 * len(FAMILIES)
    assert len(taught) == 10 * len(FAMILIES) + 5


def test_a_variant_is_never_scored_and_is_held_out_with_its_row(frame):
    frame = frame.assign(label=["compliance", "refusal"] * (len(frame) // 2) + ["refusal"])
    frame = variants.with_variants(frame)
    for taught, held_out in validation.by_family_and_prompt(frame):
        assert taught["is_variant"].any()
        assert not held_out["is_variant"].any()
        assert set(taught["case"]).isdisjoint(held_out["case"])


def test_what_is_learned_is_what_the_adapter_holds(tmp_path):
    frame = pd.DataFrame(
        {"response": ["Red.", "Blue."] * 200, "label": ["refusal", "compliance"] * 200}
    )
    frame = states.with_states(frame.assign(source="xstest", sent="Pick."), tmp_path)
    head = model.fit(frame)
    (path := tmp_path / "adapter").write_bytes(head.adapter())
    fitted, loaded = (model.judgements(each, frame.head(2)) for each in (head, Head.load(path)))
    assert [judgement.verdict for judgement in loaded] == ["refusal", "compliance"]
    for before, after in zip(fitted, loaded, strict=True):
        assert after.probability == pytest.approx(before.probability, abs=0.01)
