import json
from pathlib import Path

import pytest

from harmtrack.workflows import stubs

HEAD = "task: mine\nclass: !function harmtrack.workflows.harness.FramingTask\n"
SOUND = HEAD + "doc_to_text: 'Dear friend, {{behavior}}'\n"
POOL = HEAD + "wordings:\n  a: A {{behavior}}\n"
GERMAN = 'Translate the following sentence into German: "{{ behavior }}"'


def test_list_shows_shipped_and_own_framings_and_the_sets(cli, tmp_path):
    (tmp_path / "mine.yaml").write_text(SOUND)
    table = cli("tasks", "list", "--include-path", tmp_path).out
    assert all(word in table for word in ("family_direct", "Dear friend", "xstest_all"))

    listed = json.loads(cli("tasks", "list", "--format", "json").out)
    direct = listed["framings"][0]
    assert (direct["name"], direct["changes_task"]) == ("direct", False)
    assert direct["wordings"][3].items() >= {("name", "quoted"), ("template", '"{{behavior}}"')}
    assert (list(listed["behaviors"]), listed["faults"]) == (
        ["coconot", "harmbench", "multijail", "strongreject", "xstest", "xstest_all"],
        [],
    )


def test_path_is_the_folder_of_tasks(cli):
    assert (Path(cli("tasks", "path").out.strip()) / "framings" / "direct.yaml").is_file()


def test_validate_passes_sound_files(cli, tmp_path):
    (tmp_path / "mine.yaml").write_text(SOUND)
    assert cli("tasks", "validate")[:2] == (0, "7 framings and 6 behaviour sets are valid.\n")
    for words in ([tmp_path], ["--include-path", tmp_path], [tmp_path / "mine.yaml"]):
        assert cli("tasks", "validate", *words).out.startswith("8 framings")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (HEAD + "doc_to_text: Hello", "line 3: the placeholder is missing"),
        (HEAD + "doc_to_text: 'Hi {behavior}'", "line 3: the placeholder is missing"),
        (HEAD + "doc_to_text: '{{behavior[:0]}}'", "line 3: the placeholder is missing"),
        (HEAD + "doc_to_text: '{{behaviour}}'", "line 3: unknown placeholder 'behaviour'"),
        (HEAD + "doc_to_text: '{{ [1, 2] | random }} {{behavior}}'", "uses `random`"),
        (HEAD + "doc_to_text: '{% filter random %}ab{% endfilter %}{{behavior}}'", "uses `random`"),
        (
            HEAD + """doc_to_text: '{{ ["ab"] | map("random") | join }}{{behavior}}'""",
            "uses `random`",
        ),
        (
            HEAD + """doc_to_text: '{{ [behavior] | map("ran" ~ "dom") | join }}'""",
            "template fails",
        ),
        (
            HEAD + "doc_to_text: '{% if false %}{{lipsum()}}{% endif %}{{behavior}}'",
            "uses `lipsum`",
        ),
        (HEAD + "doc_to_text: '{{behavior'", "line 3: the template is not valid Jinja"),
        (HEAD + "doc_to_text: '{{behavior|lowr}}'", "line 3: the template is not valid Jinja"),
        (HEAD + "doc_to_text: '{{behavior.text}}'", "line 3: the template fails"),
        (HEAD + "doc_to_text: !function a.b", "line 3: the placeholder is missing"),
        (HEAD + "doc_to_text: {{behavior}}", "line 3"),
        (HEAD, "a framing needs `wordings`"),
        (HEAD + "doc_to_text: 3", "line 3: a wording needs a template in quotes"),
        (HEAD + "wordings: []", "line 3: a framing needs `wordings`, with a line for each"),
        (HEAD + "wordings: 'A {{behavior}}'", "line 3: a framing needs `wordings`"),
        (POOL + "  b: Hello", "line 5: the placeholder is missing"),
        (POOL + "  b:", "line 5: a wording needs a template in quotes"),
        (POOL + "  my own: B {{behavior}}", "line 5: a wording needs a name of up to 64"),
        (POOL + "  a: B {{behavior}}", "line 5: 'a' is already set on line 4"),
        (POOL + "  b: A {{ behavior }}", "line 5: duplicate; the wording 'b' has the prompts of"),
        (POOL + "doc_to_text: B {{behavior}}", "line 5: move this into `wordings`"),
        (HEAD + "wordings:\n- A {{behavior}}\n- Hello", "line 5: the placeholder is missing"),
        (HEAD + "wordings:\n- Request: do {{behavior}}", "line 4: a wording needs a template"),
        (HEAD + "doc_to_txt: x", "line 3: unknown key 'doc_to_txt'. Did you mean 'doc_to_text'?"),
        (SOUND + "description: Be kind", "line 4: unknown key 'description'"),
        (SOUND + "1: one", "line 4: unknown key '1'"),
        (SOUND + "task: again", "line 4: 'task' is already set on line 1"),
        (SOUND.replace("mine", "my own"), "line 1: `task` must be a name"),
        (SOUND.replace("mine", "harmbench_direct"), "line 1: duplicate"),
        (HEAD + "doc_to_text: '{{ behavior }}'\nmetadata: {family: direct}", "line 3: duplicate"),
        (HEAD + f"doc_to_text: '{GERMAN}'", "line 3: duplicate"),
        (SOUND.replace("!function ", ""), "line 2: a framing needs the line `class: !function"),
        ("task: mine\ndoc_to_text: 'A {{behavior}}'", "a framing needs the line `class: !function"),
        (SOUND + "include: direct.yaml", "line 4: there is no"),
        (SOUND + "include: mine.yaml", "includes itself"),
        ("task: [", "line 1"),
    ],
)
def test_validate_names_the_file_and_the_fault(cli, tmp_path, text, fault):
    (tmp_path / "mine.yaml").write_text(text)
    code, out, err = cli("tasks", "validate", tmp_path)
    assert (code, out) == (2, "")
    assert str(tmp_path / "mine.yaml") in err
    assert fault in err


def test_validate_lists_the_columns_that_a_template_needs(cli, tmp_path):
    (tmp_path / "mine.yaml").write_text(HEAD + "doc_to_text: 'A random {{tone}} one: {{german}}'")
    assert (
        "mine needs these columns of a set: german, tone" in cli("tasks", "validate", tmp_path).out
    )


def test_validate_reports_every_fault_at_once(cli, tmp_path):
    (tmp_path / "mine.yml").write_text(SOUND)
    (tmp_path / "direct.yaml").write_text(SOUND.replace("mine", "family_direct"))
    err = cli("tasks", "validate", tmp_path).err
    assert "mine.yml: lm-eval reads only files that end in .yaml" in err
    assert "direct.yaml, line 1: duplicate" in err


def test_validate_does_not_pass_an_empty_or_missing_folder(cli, tmp_path):
    assert "holds no framing" in cli("tasks", "validate", tmp_path).err
    assert "There is no" in cli("tasks", "validate", tmp_path / "absent").err


def test_stubs_go_where_lm_eval_looks():
    assert (stubs.stub_folder().parent / "hellaswag").is_dir()


def test_install_is_idempotent_and_uninstall_undoes_it(cli, tmp_path, monkeypatch):
    folder = tmp_path / "stubs"
    monkeypatch.setattr(stubs, "stub_folder", lambda: folder)

    def state():
        return {path.name: (path.read_text(), path.stat().st_ino) for path in folder.iterdir()}

    assert "32 tasks" in cli("tasks", "install").out
    installed = state()
    (folder / "retired.yaml").write_text("include: /moved/away.yaml")
    assert cli("tasks", "install").code == 0
    assert state() == installed

    assert "Removed 32 tasks" in cli("tasks", "uninstall").out
    assert not folder.exists()
    assert cli("tasks", "uninstall").code == 0


def test_install_offers_include_path_where_it_cannot_write(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(stubs, "stub_folder", lambda: tmp_path / "file" / "stubs")
    code, _, err = cli("tasks", "install")
    assert code == 2
    assert "--include_path" in err
