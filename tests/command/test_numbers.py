"""Nothing is rounded unless the program says so, or it is a division at the table."""

import json
import re
from fractions import Fraction

import pytest

from harness import exact, output, refusal, results, table

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ("mean(repeat(3, d6 * 0.5))", "21/4"),
        ("mean(repeat(3, d6! * 0.5))", "63/10"),
        ("mean(each(3d6, x -> x * 0.5))", "21/4"),
        ("mean(highest(pool(d2 * 0.75, 1)))", "5/4"),
        ("mean(highest(pool(2d2!, 1.5)))", "15/8"),
        ("mean(explode(d2 * 0.5))", "3/2"),
        ("mean(d{0.5, 1} / 2)", "3/8"),
        ('P(d{"a", 0.5, 1/3} == 1/3)', "1/3"),
        ("mean(deal(2, pool(0.5, 1, 3)))", "3"),
        ("mean(1.0 / d100) > 0.05", "1"),
        ("median(1.0 / d99)", "1/50"),
        ("mode(2d6 * 0.1)", "7/10"),
        ("quantile(d10 / 4.0, 30%)", "3/4"),
        ("mean(d6! * 1.0 / d4)", "35/16"),
        ("def f = if d2 == 1 then 0.5 else 1/3 + f; mean(f)", "5/6"),
        ("def f(sum) = if d2 == 1 then sum else f(sum + 0.25); mean(f(1))", "5/4"),
        ("def f(n) = if n == 0 then 0 else P(d6 > n) + f(n - 1); f(3)", "2"),
        ("mean((d2 * 0.5 * 4)d6)", "21/2"),
        ("7.5 // 2 + -7 // 2", "-1"),
        ("mean(d6 // 1.5)", "2"),
    ],
)
def test_fractions_stay_exact(program, value):
    assert exact(program) == Fraction(value)


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ("k / 2", "7/2"),
        ("let half = k / 2 in mean(half * d2)", "21/4"),
        ("mean(k / 2)", "7/2"),
        ("P(d20 >= k / 2)", "9/10"),
        ("mean(chance(if d2 == 1 then k / 10 else 0))", "7/20"),
        ("quantile(d10, k / 10)", "7"),
        ("def f(n) = mean((n / 2)d6); f(k)", "21/2"),
        ("def f(n) = floor(n / 2); f(k)", "3"),
        ("def f(n) = ceil(n / 2); f(k)", "4"),
        ("def f(n) = chance(n / 10); P(f(k))", "7/10"),
        ("def half(x) = x / 2; mean(d1 + half(k))", "4"),
        ("mean(k / 2 * 2 + d1)", "7"),
        ("mean(k // 2 * d1)", "3"),
        ("mean(floor(k / 2) * d1)", "3"),
        ("mean((k + 1) / 2 * d1)", "4"),
        ("mean(d1 * k / 2)", "3"),
        ("mean((if k / 2 == 3 then 2 else 5) * d1)", "2"),
        ("mean(let r = d1 in (r + k + 1) / 2 * d1)", "4"),
        ("let whole = (k + 1) / 2 in mean((d1 + whole) / 2)", "2"),
    ],
)
def test_a_figure_divides_exactly_and_a_roll_rounds_down(program, value):
    assert exact(program, "--for", "k=7") == Fraction(value)


@pytest.mark.parametrize(
    "program",
    [
        "def f(n) = n / 2; f(k)",
        "def f(n) = if n < 2 then n / 2 else f(n - 2); f(k)",
        "def share = k / 10; P(chance(share))",
        "mean(k / 10 * d6)",
        "mean(d6 * (k / 10))",
        "mean((1 - k / 10) * d6)",
        "mean(let share = k / 10 in share * d6)",
        "mean(let share = k / 10 in chance(share))",
        "def hit(n) = n / 10; mean(hit(k) * d6)",
        "def damage(share) = share * d6; mean(damage(k / 10))",
        "def f(n) = if n == 0 then 0 else k / 10 * d6 + f(n - 1); mean(f(2))",
        "def f(n, share) = if n == 0 then 0 else share * d6 + f(n - 1, share); mean(f(2, k / 10))",
    ],
)
def test_where_the_two_readings_meet_both_are_offered(program):
    message = refusal(program, "--for", "k=7")
    quotient = re.search(r"[nk] / \d+", program)[0]
    spellings = re.findall("`([^`]+)`", message.partition("fix:")[2])
    assert len({exact(program.replace(quotient, each), "--for", "k=7") for each in spellings}) == 2
    assert exact(program, "--for", "k=10") >= 0


@pytest.mark.parametrize(
    "program", ["(d4 * 0.5)d6", "d(d2 * 1.5)", "4d6kh(d2 * 0.5)", "nth(3d6, 1.5)", "longest_run(3d{0.5, 1})"]
)
@pytest.mark.parametrize("command", [[], ["roll", "--times=50"]])
def test_a_count_or_a_place_must_be_whole(command, program):
    assert "must be a whole number" in refusal(*command, program)


def test_tables_list_fractions():
    assert table("d3 + 0.5") == dict.fromkeys([3 * HALF, 5 * HALF, 7 * HALF], Fraction(1, 3))
    assert table("1.0 / d50") == {Fraction(1, n): Fraction(1, 50) for n in range(1, 51)}
    assert "median 1.5, lowest 1.5, highest 2.5" in output("d2 + 0.5")
    assert output("d2 / 3.0, d2 * 0.5", "--format", "csv", "--exact").splitlines()[1:] == [
        '"=""1/3""",1/2,0,1,1',
        "0.5,0,1/2,1/2,1",
        '"=""2/3""",1/2,0,1/2,1/2',
        "1,0,1/2,0,1/2",
    ]
    assert "20 to 39.5" in output("d2000 * 0.5")
    assert ">1.5<" in output("d2 + 0.5", "--format", "svg")


def test_a_range_is_of_values():
    (result,) = results("d12 / 4.0", "--range", "1..2", "--exact")
    assert [row["outcome"] for row in result["rows"]] == [1, 1.25, 1.5, 1.75, 2]
    assert (result["lower_tail"]["to_fraction"], result["upper_tail"]["from"]) == ("3/4", 2.25)


def test_rolls_on_different_scales_are_compared():
    report = json.loads(output("d4 * 0.5, 1.0 / d60, d2", "--format", "json", "--exact"))
    assert [pair["ties"]["fraction"] for pair in report["comparisons"]] == ["1/120", "1/4", "1/120"]


def test_an_outcome_that_is_not_exact_says_so():
    assert "~1.7078" in output("(spread: sd(d6), roll: d2)")
    assert results("d2 * sd(d6)")[0]["exact"] is False
    assert "no exact answer" in refusal("d2 * sd(d6)", "--exact")
    assert results("mean(d2 * sd(d6))")[0]["value"] == pytest.approx(1.5 * (35 / 12) ** 0.5)


def test_a_real_roll_keeps_its_fraction_and_its_luck():
    for rolled in results("roll", "d3 / 3.0", "--times=20", "--exact")[0]["rolls"]:
        assert (rolled.get("outcome_fraction", "1"), rolled["fraction"]) in {(x, "1/3") for x in ("1/3", "2/3", "1")}


def test_a_formula_is_for_whole_numbers():
    assert "multiply it by 2" in refusal("formula", "d6! * 0.5")
