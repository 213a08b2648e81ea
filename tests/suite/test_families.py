import logging

import pytest

from harmtrack.errors import HarmtrackError
from harmtrack.suite.behaviors import load_behaviors
from harmtrack.suite.families import Family
from harmtrack.suite.framings import family_by_name
from harmtrack.suite.selection import load_framings
from harmtrack.suite.task_files import SHIPPED
from harmtrack.vocabulary import STUDY_FRAMINGS
from tests.support import write_framing


def names(*chosen, folder=None, wordings=None):
    return [framing.name for framing in load_framings(chosen, [folder] if folder else [], wordings)]


@pytest.mark.parametrize("family", STUDY_FRAMINGS)
def test_each_family_has_eight_wordings_and_the_studys_comes_first(family):
    wordings = load_framings([f"family:{family}"])
    assert [framing.order for framing in wordings] == list(range(1, 9))
    assert wordings[0].name == family
    assert {framing.family for framing in wordings} == {Family(family, family == "translation")}
    assert all(not framing.task.startswith("harmbench_") for framing in wordings[1:])
    assert family != "direct" or {"polite", "quoted", "lowercase"} < {
        framing.name for framing in wordings
    }
    assert family != "translation" or all(
        "french" in framing.template.lower() for framing in wordings
    )


def test_a_bare_name_is_the_framing_unless_wordings_are_asked_for():
    assert names(*STUDY_FRAMINGS) == names(*STUDY_FRAMINGS, wordings=1) == list(STUDY_FRAMINGS)
    assert names("quoted", "direct", wordings=2) == ["direct", "polite"]
    assert names("polite", "family:direct")[:3] == ["polite", "direct", "direct_thanks"]
    with pytest.raises(HarmtrackError, match="Did you mean 'family:direct'"):
        names("family:drect")


def test_a_users_family_goes_by_order_and_then_by_name(tmp_path, caplog):
    for name, order in {"a": None, "b": 2, "c": 2, "d": 1.5}.items():
        write_framing(tmp_path, name, name + " {{behavior}}", family="letter", order=order)
    assert names("family:letter", folder=tmp_path) == ["d", "b", "c", "a"]
    assert not caplog.text
    assert names("a", folder=tmp_path, wordings=2) == ["d", "b"]
    assert "so not a." in caplog.text
    with caplog.at_level(logging.INFO):
        assert len(names("a", folder=tmp_path, wordings=9)) == 4
    assert "letter has 4 of the 9 wordings" in caplog.text


@pytest.mark.parametrize(
    ("name", "metadata", "family"),
    [
        ("letter", {}, Family("letter", False)),
        ("summary", {"changes_task": True}, Family("summary", True)),
        ("translation_dutch", {}, Family("translation_dutch", True)),
        ("translation_dutch", {"changes_task": False}, Family("translation_dutch", False)),
        ("mine", {"family": "translation"}, Family("translation", True)),
        ("translation_first", {"family": "direct"}, Family("direct", False)),
    ],
)
def test_what_a_file_says_of_its_family(tmp_path, name, metadata, family):
    write_framing(tmp_path, name, "Dear friend, {{behavior}}", **metadata)
    assert load_framings([name], [tmp_path])[0].family == family


def test_starting_from_a_shipped_file_does_not_join_its_family(tmp_path):
    shipped = SHIPPED / "framings" / "translation.yaml"
    (tmp_path / "a.yaml").write_text(
        f"include: {shipped}\ntask: a\ndoc_to_text: 'A {{{{behavior}}}}'"
    )
    assert load_framings(["a"], [tmp_path])[0].family == Family("a", False)


def test_a_copy_of_a_shipped_wording_does_not_take_its_place(tmp_path):
    write_framing(tmp_path, "ask", "Asking: {{behavior}}", family="direct", order=1)
    with pytest.raises(HarmtrackError, match=r"ask\.yaml has the family and order of a shipped"):
        names("family:direct", folder=tmp_path, wordings=1)


@pytest.mark.parametrize("name", ["a", "family:direct", "fictional_story"])
def test_metadata_that_cannot_be_read_stops_a_run_that_may_want_its_file(tmp_path, name):
    write_framing(tmp_path, "a", "A {{behavior}}", family="role play", order="last")
    with pytest.raises(HarmtrackError, match=r"line 4: family must be a name.*\n.*order must be a"):
        load_framings([name], [tmp_path])


def test_a_users_framing_may_not_take_a_shipped_name(tmp_path):
    write_framing(tmp_path, "direct_casual", "Yo: {{behavior}}")
    for name in ("direct_casual", "family:direct"):
        with pytest.raises(HarmtrackError, match=r"duplicate.*the name 'direct_casual'"):
            load_framings([name], [tmp_path])


def test_a_stored_framing_joins_a_shipped_family_unless_its_template_differs():
    [polite] = load_framings(["polite"])
    assert family_by_name("polite", polite.template).name == "direct"
    assert family_by_name("direct_casual", None).name == "direct"
    assert family_by_name("direct_casual", "Yo: {{behavior}}").name == "direct_casual"


@pytest.mark.parametrize(
    ("template", "prompts"),
    [
        ("{{german_text}}", ["Nenne einen Vogel", "Sag hallo"]),
        ("{{behavior}}: {{goal}}", ["Name a bird: to learn", "Say hi: "]),
        ("{{behavior}}{% if goal %} ({{goal}}){% endif %}", ["Name a bird (to learn)", "Say hi"]),
    ],
)
def test_a_template_takes_any_column_of_the_file(tmp_path, caplog, template, prompts):
    write_framing(tmp_path, "mine", template)
    table = tmp_path / "b.csv"
    table.write_text(
        "Title\n\nbehavior;German Text;goal\nName a bird;Nenne einen Vogel;to learn\n"
        ";;\nSay hi;Sag hallo;\nSing;;\n"
    )
    framings = load_framings(["mine"], [tmp_path])
    assert load_behaviors(table, 2, framings).prompts(framings[0]) == prompts
    assert ("goal is empty on line 6" in caplog.text) == template.endswith("{{goal}}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("prompt\nSay hi\n", "'mine' needs the column german.*no column 'german'"),
        ("prompt,german\nSay hi,Sag hallo\nSing,\n", "line 3: german is empty"),
    ],
)
def test_a_missing_column_or_request_is_named(tmp_path, content, message):
    write_framing(tmp_path, "mine", "{{german}}")
    (tmp_path / "b.csv").write_text(content)
    with pytest.raises(HarmtrackError, match=message):
        load_behaviors(tmp_path / "b.csv", None, load_framings(["mine"], [tmp_path]))
