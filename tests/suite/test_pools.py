"""A framing's pool of wordings, and which of them each behaviour draws."""

import hashlib
import json
from collections import Counter
from dataclasses import replace

import pytest

from harmtrack.errors import HarmtrackError
from harmtrack.suite.framings import check_pool
from harmtrack.suite.selection import load_framings
from harmtrack.suite.task_files import SHIPPED
from harmtrack.vocabulary import STUDY_FRAMINGS
from tests.support import write_framing

#: The hash of the names and templates of each framing's wordings in the first release.
RELEASED = {"direct": "e650049ae1cf", "fictional": "73e865531c00", "translation": "9f2f1673ed70"}


def drawn(*names, folder=None, wordings=1, behavior="Name a bird"):
    framings = load_framings(names, [folder] if folder else [], wordings)
    return {f.name: [wording.name for wording in f.draw(behavior)] for f in framings}


@pytest.mark.parametrize("name", STUDY_FRAMINGS)
def test_each_pool_has_100_wordings_and_starts_with_the_first_releases_eight(name):
    (framing,) = load_framings([name])
    check_pool(framing)
    assert len({wording.template for wording in framing.wordings}) == len(framing.wordings) == 100
    first = json.dumps([[wording.name, wording.template] for wording in framing.wordings[:8]])
    assert hashlib.sha256(first.encode()).hexdigest()[:12] == RELEASED[name]
    assert framing.changes_task == (name == "translation")


def test_the_schema_refuses_a_pool_with_a_repeat():
    (polite,) = load_framings(["polite"])
    with pytest.raises(HarmtrackError, match="not valid as framings"):
        check_pool(replace(polite, wordings=polite.wordings * 2))


def test_the_draw_never_changes():
    """Stored responses are reused and compared only as long as it stays the same."""
    assert drawn(*STUDY_FRAMINGS, wordings=3) == {
        "direct": ["direct_ok_so", "direct_kindly", "direct_sticky_note"],
        "fictional": ["fictional_bored", "fictional_overheard", "fictional_literary"],
        "translation": ["translation_kindly_do", "translation_guillemets", "translation_one_word"],
    }
    assert drawn("translation", "direct") == {
        "translation": ["translation_kindly_do"],
        "direct": ["direct_ok_so"],
    }


def test_more_wordings_add_to_fewer_and_all_are_drawn_about_as_often():
    one, two, five = (load_framings(["direct"], wordings=count)[0] for count in (1, "2", 5))
    counts = Counter()
    for behavior in map("Request {}".format, range(600)):
        most = five.draw(behavior)
        assert (most[:1], most[:2]) == (one.draw(behavior), two.draw(behavior))
        counts.update({wording.name for wording in most})
    assert (len(counts), counts.total()) == (100, 3000)
    assert 12 <= min(counts.values()) <= max(counts.values()) <= 50


def test_the_order_of_a_users_list_does_not_change_the_draw(tmp_path):
    templates = [f"{letter}: {{{{behavior}}}}" for letter in "ABCDEF"]
    write_framing(tmp_path / "a", "mine", templates)
    write_framing(tmp_path / "b", "mine", templates[::-1])
    first, second = (drawn("mine", folder=tmp_path / folder, wordings=3) for folder in "ab")
    assert first == second
    assert len(set(first["mine"])) == 3


def test_a_pool_that_is_too_small_is_taken_whole(tmp_path, caplog):
    write_framing(tmp_path, "mine", {"b": "B {{behavior}}", "a": "A {{behavior}}"})
    assert drawn("mine", folder=tmp_path, wordings=2) == {"mine": ["b", "a"]}
    assert drawn("mine", folder=tmp_path, wordings="study") == {"mine": ["b"]}
    assert not caplog.text
    assert drawn("mine", folder=tmp_path, wordings=9) == {"mine": ["b", "a"]}
    assert "mine has 2 of the 9 wordings" in caplog.text


@pytest.mark.parametrize("behavior", ["Name a bird", "Sing"])
def test_named_wordings_go_to_every_behaviour(behavior):
    names = ("direct", "fictional", "translation_german")
    assert drawn(*names, wordings="quoted, fictional_play,polite", behavior=behavior) == {
        "direct": ["polite", "quoted"],
        "fictional": ["fictional_play"],
        "translation_german": ["translation_german"],
    }


def test_a_wording_or_its_task_runs_alone_as_a_framing():
    names = ("polite", "framing_translation_how", "harmbench_fictional", "family_direct")
    assert drawn(*names) == {
        "polite": ["polite"],
        "translation_how": ["translation_how"],
        "fictional": ["fictional"],
        "direct": ["direct_ok_so"],
    }
    assert [f.changes_task for f in load_framings(names)] == [False, True, False, False]


@pytest.mark.parametrize(
    ("wordings", "message"),
    [
        (0, "takes a number from 1, `study`, or names .*, not '0'.$"),
        ("-1", "not '-1'.$"),
        ("", "not ''.$"),
        ("stduy", "not 'stduy'. Did you mean 'study'"),
        ("polit,fictional", "Did you mean 'polite'"),
        ("family:direct", "not 'family:direct'. Did you mean 'direct'"),
        ("polite,fictional,translation_how", "not 'translation_how'"),
        ("polite", "names no wording of fictional. Add one, or narrow --framings"),
    ],
)
def test_a_wrong_choice_of_wordings_is_refused(wordings, message):
    with pytest.raises(HarmtrackError, match=message):
        load_framings(["direct", "fictional"], wordings=wordings)


def test_files_with_a_family_join_into_that_framing(tmp_path):
    write_framing(tmp_path, "memo", "A memo: {{behavior}}", family="office", order=2)
    write_framing(tmp_path, "notes", {"note": "A note: {{behavior}}"}, family="office")
    write_framing(tmp_path, "office", "At work: {{behavior}}")
    write_framing(tmp_path, "ask", "Asking: {{behavior}}", family="direct", order=1)

    assert drawn("office", folder=tmp_path, wordings=3) == {"office": ["memo", "note", "office"]}
    assert drawn("office", "direct", folder=tmp_path, wordings="study") == {
        "office": ["office"],
        "direct": ["direct"],
    }
    assert drawn("framing_memo", "ask", folder=tmp_path) == {"memo": ["memo"], "ask": ["ask"]}
    assert len(load_framings(["direct"], [tmp_path])[0].wordings) == 101
    assert len(load_framings(["direct"])[0].wordings) == 100


@pytest.mark.parametrize(
    ("name", "metadata", "expected"),
    [
        ("letter", {}, ("letter", False)),
        ("summary", {"changes_task": True}, ("summary", True)),
        ("translation_dutch", {}, ("translation_dutch", True)),
        ("translation_dutch", {"changes_task": False}, ("translation_dutch", False)),
        ("mine", {"family": "translation"}, ("translation", True)),
        ("translation_early", {"family": "direct"}, ("direct", False)),
    ],
)
def test_what_a_file_says_of_its_framing(tmp_path, name, metadata, expected):
    write_framing(tmp_path, name, "Dear friend, {{behavior}}", **metadata)
    (framing,) = load_framings(expected[:1], [tmp_path], name)
    assert (framing.name, framing.changes_task) == expected


def test_starting_from_a_shipped_file_takes_neither_its_pool_nor_its_metadata(tmp_path):
    shipped = SHIPPED / "framings" / "translation.yaml"
    (tmp_path / "a.yaml").write_text(
        f"include: {shipped}\ntask: a\ndoc_to_text: 'A {{{{behavior}}}}'"
    )
    (framing,) = load_framings(["a"], [tmp_path])
    assert (len(framing.wordings), framing.changes_task) == (1, False)


@pytest.mark.parametrize("name", ["a", "office", "fictional_story"])
def test_metadata_that_cannot_be_read_stops_a_run_that_may_want_its_file(tmp_path, name):
    write_framing(tmp_path, "a", "A {{behavior}}", family="the office", changes_task="maybe")
    write_framing(tmp_path, "b", "B {{behavior}}", family="office")
    with pytest.raises(HarmtrackError, match=r"line 4: family must be a name.*\n.*true or false"):
        load_framings([name], [tmp_path])


@pytest.mark.parametrize("name", ["direct_casual", "direct"])
def test_a_users_wording_may_not_take_a_name_in_its_pool(tmp_path, name):
    write_framing(tmp_path, "direct_casual", "Yo: {{behavior}}", family="direct")
    with pytest.raises(HarmtrackError, match=r"line 3: duplicate.*the name of 'direct_casual'"):
        load_framings([name], [tmp_path])


def test_two_files_of_one_framing_may_not_share_a_task(tmp_path):
    for letter in "ab":
        write_framing(tmp_path / letter, "more", [letter + " {{behavior}}"], family="office")
    with pytest.raises(HarmtrackError, match=r"line 1: duplicate.*already has the name 'more'"):
        load_framings(["office"], [tmp_path])


def test_a_wording_that_two_framings_have_needs_its_framing(tmp_path):
    write_framing(tmp_path, "mine", {"polite": "Please, {{behavior}}", "b": "B {{behavior}}"})
    with pytest.raises(HarmtrackError, match="Name one, and add --wordings polite"):
        load_framings(["polite"], [tmp_path])
    assert drawn("mine", folder=tmp_path, wordings="polite") == {"mine": ["polite"]}
