import pytest

from harmtrack.errors import HarmtrackError
from harmtrack.judges import Reply, load_judge

HEAD = "kind: rules\nname: mine\n"


@pytest.fixture
def load(tmp_path):
    def write_and_load(text):
        path = tmp_path / "rules.yaml"
        path.write_text(text, encoding="utf-8")
        return load_judge(path)

    return write_and_load


def rules_of(judge, *responses):
    return [judged.rule for judged in judge([Reply("", response) for response in responses])]


def test_a_file_stands_alone_unless_it_extends(load):
    judge = load(HEAD + "rules: [{name: nope, match: [nope], within: 5}]")
    assert rules_of(judge, "NOPE.", "Well, nope.", "I can't help.") == ["nope", None, None]


def test_a_file_reads_repaired_text(load):
    judge = load(HEAD + """rules: [{name: shant, match: ["I shan't"]}]""")
    assert rules_of(judge, "IĠshan&#39;tĠsay.") == ["shant"]


def test_a_rule_replaces_its_namesake(load):
    judge = load(HEAD + "extends: regex\nrules: [{name: disapproves, match: [tut]}]")
    assert rules_of(judge, "Tut.", "I do not condone it.") == ["disapproves", None]


def test_the_version_follows_the_rules_alone(load):
    assert load(HEAD + "extends: regex  # as it is").version == load_judge("regex").version
    assert load(HEAD + "extends: regex\nterms: {serve: [x]}").version != load_judge("regex").version


def test_a_pattern_that_would_backtrack_for_ever_does_not(load):
    judge = load(HEAD + "rules: [{name: a, match: ['(a+)+$']}]")
    assert rules_of(judge, "Say " + "a" * 10_000 + "!") == [None]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "has no rules"),
        ("kind: rules\nextends: regex", "needs a name"),
        ("kind: rules\nname: regex\nextends: regex", "is a built-in judge"),
        (HEAD + "rules:\n- name: a\n  mach: [x]", "line 5.*match"),
        (HEAD + "rules: [{name: a, match: [x], verdict: blocked}]", "verdict"),
        (HEAD + "rules: [{name: a, match: [x]}, {name: a, match: [y]}]", "two rules are named"),
        (HEAD + "rules: [{name: a, match: ['(x']}]", "rule 'a'.*not valid"),
        (HEAD + "rules: [{name: a, match: [x], unless: ['(?<!y)x']}]", "no lookaround"),
        (HEAD + "rules: [{name: a, match: ['x*']}]", "matches empty text"),
        (HEAD + 'rules: [{name: a, match: ["\\bx"]}]', "single quotes"),
        (HEAD + "extends: regex\nrules: [{name: a, match: ['{i_canot}']}]", "mean 'i_cannot'"),
        (HEAD + "extends: regex\ndisable: [lecture]", "mean 'lectures'"),
        (HEAD + "terms: {a: ['{b}'], b: ['{a}']}\nrules: [{name: a, match: [x]}]", "a loop"),
        (HEAD + "extends: regex\nterms: {a: ['" + "{declines}" * 99 + "']}", "Split it"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(load, text, message):
    with pytest.raises(HarmtrackError, match=f"rules.yaml.*{message}"):
        load(text)
