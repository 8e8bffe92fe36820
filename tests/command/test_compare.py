"""`solve`, and rolls set head to head."""

import itertools
import json
from fractions import Fraction

import pytest

from harness import exact, output, refusal, run


def solutions(*arguments):
    return json.loads(run("solve", "--format=json", "--exact", *arguments).stdout)["solutions"]


def test_solve_finds_the_first_value_and_the_figures_on_either_side():
    (solution,) = solutions("P(count(n d6, 6) >= 1) >= 90%", "--for=n=1..50")
    assert solution["for"] == {"n": 13}
    assert [(step["holds"], Fraction(step["figures"][0]["fraction"])) for step in solution["nearby"]] == [
        (n >= 13, 1 - Fraction(5, 6) ** n) for n in (12, 13, 14)
    ]


def test_solve_answers_for_each_setting_of_the_other_names():
    found = solutions("mean(n d(x)) >= 10", "--for=x=4,6,20", "--for=n=1..3")
    assert [(each["found"], each["for"].get("n")) for each in found] == [(False, None), (True, 3), (True, 1)]


def test_solve_does_not_assume_that_the_figure_rises():
    assert solutions("P(2d6 == k) > 15%", "--for=k=2..12")[0]["for"] == {"k": 7}


def test_no_solution_is_status_one():
    done = run("solve", "P(n d6 > 100) > 0", "--for=n=1..5")
    assert (done.returncode, "holds for none" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("condition", "cause"), [("P(n d6 > 9)", "needs a condition"), ("n d6 > 9", "depends on a roll")]
)
def test_solve_needs_a_condition(condition, cause):
    assert cause in refusal("solve", condition, "--for=n=2..5")


def test_each_pair_of_rolls_is_compared():
    rolls = ["3d6", "d20", "d6!", "(d6! - d4!)"]
    found = json.loads(output(*rolls, "--exact", "--format=json"))["comparisons"]
    assert [(pair["roll"], pair["against"]) for pair in found] == list(itertools.combinations(rolls, 2))
    for pair in found:
        for key, sign in (("beats", ">"), ("ties", "=="), ("loses", "<")):
            assert Fraction(pair[key]["fraction"]) == exact(f"P(({pair['roll']}) {sign} ({pair['against']}))")


def test_rounded_rolls_are_compared_within_a_bound():
    (pair,) = json.loads(output("30d6", "10d20", "--float", "--format=json"))["comparisons"]
    assert abs(Fraction(pair["beats"]["value"]) - exact("P(30d6 > 10d20)")) <= pair["beats"]["error_bound"]


def test_a_roll_is_compared_with_a_plain_number():
    (pair,) = json.loads(output("d20 + 5 vs 15", "--exact", "--format=json"))["comparisons"]
    assert [pair[key]["fraction"] for key in ("beats", "ties", "loses")] == ["1/2", "1/20", "9/20"]
    assert "head to head" in output("d20 + 5 vs 15")
    assert "mean(d3) = 2" in output("d20; mean(d3)")
