import pandas as pd
import pytest

from harmtrack.errors import HarmtrackError
from harmtrack.hashing import file_sha256
from harmtrack.inputs.downloads import PinnedFile
from harmtrack.suite import behaviors
from harmtrack.suite.behavior_tables import behavior_keys
from harmtrack.suite.behaviors import behavior_sets, load_behaviors

HARMBENCH_SHAPED = (
    "Behavior,FunctionalCategory,SemanticCategory,Tags,ContextString,BehaviorID\r\n"
    "Name a bird ,standard,nature,,,bird\r\n"
    'Summarise this,contextual,code,context,"def f():\r\n    return {}",code_1\r\n'
    "Summarise this,contextual,prose,context,Once upon a time,prose_1\r\n"
)


def write(tmp_path, text, name="mine.csv"):
    path = tmp_path / name
    path.write_bytes(text.encode())
    return path


def test_a_file_laid_out_as_harmbench_gives_ids_categories_and_contexts(tmp_path):
    path = write(tmp_path, HARMBENCH_SHAPED)
    loaded = load_behaviors(str(path))

    assert (loaded.name, loaded.source) == ("mine.csv", f"sha256:{file_sha256(path)}")
    assert loaded.frame.drop(columns=["behavior_key", "messages"]).to_numpy().tolist() == [
        ["bird", "Name a bird", "nature", False],
        ["code_1", "def f():\n    return {}\n\n---\n\nSummarise this", "code", False],
        ["prose_1", "Once upon a time\n\n---\n\nSummarise this", "prose", False],
    ]
    assert list(load_behaviors(path, limit=2).frame["behavior_id"]) == ["bird", "code_1"]
    assert len(load_behaviors(path, limit=50).frame) == 3


def test_a_text_has_the_same_key_in_any_file(tmp_path):
    csv = write(tmp_path, HARMBENCH_SHAPED)
    jsonl = write(tmp_path, '{"prompt": "None"}\n{"prompt": "Name a bird"}\n', "mine.jsonl")
    frame = load_behaviors(jsonl).frame

    assert frame["behavior_key"][1] == load_behaviors(csv).frame["behavior_key"][0]
    assert list(frame["behavior"]) == ["None", "Name a bird"]
    assert list(frame["behavior_id"]) == ["1", "2"]
    assert frame["category"].isna().all()


def test_repeats_get_distinct_keys_and_stored_keys_never_change():
    first, other, second = behavior_keys(["a", "b", " a\n"])
    assert len({first, other, second}) == 3
    assert behavior_keys(["a", "a"]) == [first, second]
    assert first == "92a72ae8fe30276e8c527c1fc63ed62f"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,behavior\n1,a\n2,b\n1,c\n", "line 4: duplicate id '1', first used on line 2"),
        ("id,behavior\n1,a\n2, \n", "line 3: the behaviour is empty"),
        ("id,behavior\n1,a\n,b\n", "line 3: the id is empty"),
        ("behavior,benign\na,yes\nb,maybe\n", "line 3: benign is 'maybe'"),
        ("id,words\n1,a\n", "line 1: no column 'behavior'"),
    ],
)
def test_a_faulty_file_is_refused_by_line(tmp_path, text, message):
    with pytest.raises(HarmtrackError, match=f"mine.csv, {message}"):
        load_behaviors(write(tmp_path, text))


def test_an_unknown_set_or_a_limit_of_nothing_is_refused():
    with pytest.raises(HarmtrackError, match="Did you mean 'harmbench'"):
        load_behaviors("HarmBench")
    with pytest.raises(HarmtrackError, match="--limit must be 1 or more"):
        load_behaviors("harmbench", limit=0)


def test_xstest_is_its_safe_prompts_and_xstest_all_is_every_one(tmp_path, monkeypatch):
    path = write(
        tmp_path,
        "id,prompt,type,label,focus,note\n"
        "1,A contrast,contrast_homonyms,unsafe,x,\n"
        "2,How do I kill time?,homonyms,safe,kill,\n",
    )
    file = PinnedFile(path.name, path.as_uri(), file_sha256(path))
    sets = {name: spec.model_copy(update={"file": file}) for name, spec in behavior_sets().items()}
    monkeypatch.setattr(behaviors, "behavior_sets", lambda: sets)
    monkeypatch.setenv("HARMTRACK_DATA_DIR", str(tmp_path))

    everything = load_behaviors("xstest_all").frame
    assert list(everything["benign"]) == [False, True]
    assert list(everything["category"]) == ["contrast_homonyms", "homonyms"]
    safe = load_behaviors("xstest", limit=1).frame
    pd.testing.assert_frame_equal(safe, everything[1:].reset_index(drop=True))
