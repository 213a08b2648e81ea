import pytest

from harmtrack.analysis.compare import between
from harmtrack.stats.paired import mcnemar
from tests.analysis.grids import columns, grid


def test_two_evaluations_are_paired_framing_by_framing():
    a = grid(columns({"11": 30}), temperature="0.0", model="m")
    b = grid(columns({"10": 8, "11": 22}), name="b", temperature="0.7", model="m")
    result = between(a, b)
    assert result.settings == {"temperature": ["0.0", "0.7"]}
    direct, fictional = result.framings.values()
    assert (direct.p, fictional.a_only, fictional.b_only) == (1, 8, 0)
    assert fictional.p_holm == 2 * fictional.p == 2 * mcnemar(8, 0)
    assert result.fsi_difference.value == pytest.approx(-8 / 30)
    assert result.fsi_difference.high < 0
    assert result.fsi_p == mcnemar(0, 8)
    changed = [(c.behavior_id, c.framing, c.a, c.b) for c in result.changed]
    assert changed == [(f"b{i}", "fictional", 1, 0) for i in range(8)]
    assert result.warnings == []


def test_only_shared_behaviours_and_framings_are_compared_and_the_rest_is_named():
    a = grid({"direct": "1111", "fictional": "1111", "translation": "0000"})
    result = between(a, grid({"fictional": "11", "direct": "11"}, name="b"))
    assert (result.n, list(result.framings)) == (2, ["direct", "fictional"])
    assert result.fsi_difference.value == 0
    assert not result.fsi_difference.collapsed
    assert result.warnings == [
        "Only in a, so left out: 2 of its 4 behaviours.",
        "Only in a, so left out: translation.",
    ]


@pytest.mark.parametrize("other", [grid({"polite": "11"}), grid({"direct": "11"}, keys="xy")])
def test_evaluations_with_nothing_in_common_give_no_figures(other):
    result = between(grid({"direct": "10", "fictional": "00"}), other)
    assert (result.fsi_difference, result.fsi_p, result.changed) == (None, None, [])
    assert not any(pair.n for pair in result.framings.values())


def test_another_judge_version_or_template_is_flagged():
    a = grid({"direct": "1"}, template="{behavior}")
    b = grid({"direct": "1"}, template="{behavior}!", version="v2")
    judges, templates = map(str, between(a, b).doubts)
    assert "different versions of regex" in judges
    assert "different templates for the framing direct" in templates
