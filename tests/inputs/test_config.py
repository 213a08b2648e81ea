import json
import traceback

import pytest
from pydantic import BaseModel, Field, field_validator

from harmtrack.errors import HarmtrackError
from harmtrack.inputs.config import read_config, read_lm_eval_yaml, read_yaml, validated, where


class Member(BaseModel, extra="forbid"):
    revision: str = "main"
    limit: int = 1

    @field_validator("limit")
    @classmethod
    def _positive(cls, limit):
        if limit < 1:
            raise ValueError("must be 1 or more")
        return limit


class Config(BaseModel, extra="forbid"):
    name: str
    remote: bool = True
    members: list[str | Member] = []


@pytest.fixture
def write(tmp_path):
    def call(content, name="c.yaml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return call


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_read(write, encoding):
    path = write("name: l’été\r\nremote: no\r\n".encode(encoding))
    assert read_config(path, Config) == Config(name="l’été", remote=False)


@pytest.mark.parametrize("content", ["name: l’été\n".encode("cp1252"), "name: été".encode()[:-1]])
def test_what_is_not_unicode_is_refused(write, content):
    with pytest.raises(HarmtrackError, match="Save it as UTF-8"):
        read_config(write(content), Config)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_is_placed_on_its_line_in_any_encoding(write, encoding):
    path = write("name: l’été\rremote: no\r\n".encode(encoding))
    assert [where(path, key) for key in ("name", "remote")] == [f"{path}, line {n}" for n in (1, 2)]


def test_json_with_tabs_and_escaped_emoji(write):
    path = write(json.dumps({"name": "😀\t\ud83d\0"}, indent="\t"), "c.json")
    assert read_config(path, Config).name == "😀\t\ufffd"


def test_words_are_not_taken_for_numbers_dates_or_truth_values(write):
    path = write("[no, On, 007, 12:30, 2024-01-01, =, 1e-3, 10_000, -2, true, ~, !!str 5]")
    expected = ["no", "On", "007", "12:30", "2024-01-01", "=", 0.001, 10000, -2, True, None, "5"]
    assert read_yaml(path) == expected


def test_a_merged_key_may_be_overridden(write):
    assert read_yaml(write("a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}"))["b"] == {"x": 1, "y": 2}


def test_a_task_file_is_read_by_lm_evals_rules_and_its_function_stays_text(write):
    path = write("[no, y, 010, 1e3, !function os.abort]")
    assert read_lm_eval_yaml(path) == [False, "y", 8, "1e3", "!function os.abort"]
    with pytest.raises(HarmtrackError, match="cannot run code"):
        read_lm_eval_yaml(write("a: !!python/name:os.abort"))
    with pytest.raises(HarmtrackError, match=r"a date, .* is not valid"):
        read_lm_eval_yaml(write("a: 2024-13-45"))


def test_values_that_come_from_no_file_are_explained_too():
    class Flags(BaseModel):
        max_fsi: float | None = Field(None, le=1, description="a share from 0 to 1")
        headers: dict[str, str] = {}

    def fault(values, *place, **options):
        with pytest.raises(HarmtrackError) as raised:
            validated(Flags, values, *place, **options)
        return str(raised.value)

    assert validated(Flags, {"max_fsi": 1}).max_fsi == 1
    assert fault({"max_fsi": 10}, spell="--{}".format) == "--max_fsi must be a share from 0 to 1."
    said = fault({"headers": {"key": {"a": "hunter2"}}}, "Model arguments", fix="Try again.")
    assert said == "Model arguments: headers.key should be text. Try again."


def test_no_code_is_run(write, tmp_path):
    path = write(f"name: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")
    with pytest.raises(HarmtrackError, match=r"line 1: the tag .* cannot run code"):
        read_config(path, Config)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# nothing", "holds no settings.*name, remote, members"),
        ("remote: true\nNmae: a", "line 2: unknown key 'Nmae'. Did you mean 'name'"),
        ("remote: true", "name is missing"),
        ("name:", "line 1: name is empty"),
        ("name: 123", "line 1: name should be text. Put it in quotes"),
        ("name: a\nmembers: b", "line 2: members should be a list"),
        ("name: a\nmembers:\n- b\n- limit: 2\n  revison: c", "line 5: .*Did you mean 'revision'"),
        ("name: a\nmembers:\n- b\n- revision: c\n  limit: 0", r"line 5: members\[1\].limit: must"),
        ("name: a\nmembers:\n- 5", r"line 3: members\[0\] should be text"),
        ("name: a\nremote: true\nname: b", "line 3: 'name' is already set on line 1"),
        ("a: &a {}\nb: {<<: *a, c: 1, c: 2}", "line 2: 'c' is already set on line 2"),
        ("%YAML 1.3\n---\nname: a", "a number, .* %YAML version is not valid"),
        ('name: "\\UFFFFFFFF"', "a number, a date, an escape"),
        ("name: !function a.b", "line 1: the tag !function is not allowed"),
        ('name: "a\nremote: true\n', "line 3: .*quoted scalar from line 1"),
        ("name: a\nmembers:\n\t- b", "line 3: .*Indent with spaces"),
        ("name:\xa0a\nremote: true", "line 1: a no-break space"),
        ("name: a\nmembers:\n\xa0\xa0- b", "line 3: a no-break space"),
        ("name: a\nremote: \x07", r"line 2: the character U\+0007"),
        ("name: a\n---\nname: b", "line 2: .*single document"),
        ("name: &a [*a]", r"line 1: \*a contains itself"),
        ("? [a]\n: b", "line 1: a key is not text"),
    ],
)
def test_a_fault_is_named_once_with_its_file_and_line(write, content, message):
    with pytest.raises(HarmtrackError, match=rf"\A[^\n]*c\.yaml[,:]? {message}"):
        read_config(write(content), Config)


@pytest.mark.parametrize("ending", ["", " : : :", "\napi_key: hunter2", "\ntrue: a\nTrue: hunter2"])
def test_values_are_never_echoed(write, ending):
    path = write("name: a\napi_key: hunter2" + ending)
    with pytest.raises(HarmtrackError) as raised:
        read_config(path, Config)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
