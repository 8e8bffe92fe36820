"""`--estimate`: its intervals against exact answers, and its options."""

import json
from fractions import Fraction

import pytest

from harness import output, refusal, results

FIGHT = "def rounds(hp) = if hp <= 0 then 0 else 1 + rounds(hp - d6)"


def estimate(program, *options):
    return results("--estimate", "--seed=1", program, *options)


@pytest.mark.parametrize(
    "question",
    [
        "P(2d6 >= 7)",
        "P(3d6 == 18)",
        "mean(d6!)",
        "mean(100 * (d20 == 20))",
        "variance(4d6kh3)",
        "sd(rounds(9))",
        "quantile(d100, 30%)",
        "mode(2d4)",
        "P(d6 > 2) / P(d6 > 1)",
    ],
)
def test_intervals_cover_the_true_value_as_often_as_they_claim(question):
    """Each cell of a grid has rolls of its own. At 99.9%, more than 5 misses in 1000 have a chance of 0.06%."""
    (true,) = results(f"{FIGHT}; {question}")
    cells = estimate(f"{FIGHT}; {question} + 0 * n", "--for=n=1..1000", "--samples=300")
    assert len({tuple(cell["interval"]) for cell in cells}) > 1
    assert sum(not cell["interval"][0] <= true["value"] <= cell["interval"][1] for cell in cells) <= 5


def test_the_interval_of_a_chance_is_clopper_and_pearsons():
    (never,) = estimate("P(d1000000000 == 1)", "--samples=1000")
    assert never["interval"] == pytest.approx([0, 1 - 0.0005 ** (1 / 1000)])
    assert (never["value"], never["exact"], never["error_bound"], never["samples"]) == (0, False, None, 1000)


def test_a_seed_gives_the_same_estimate_on_any_number_of_threads():
    found = [estimate("4d6kh3 + d8!", "--samples=5000", f"--threads={threads}") for threads in (1, 3)]
    assert found[0] == found[1]
    assert found[0] != results("--estimate", "--seed=2", "4d6kh3 + d8!", "--samples=5000")


def test_the_seed_that_is_printed_gives_the_same_again():
    words = ["--estimate", "--format=json", "--samples=500", "d100"]
    first = output(*words)
    assert output(*words, f"--seed={json.loads(first)['seed']}") == first


@pytest.mark.parametrize(("question", "margin", "most"), [("P(d6 > 4)", "1%", 0.01), ("mean(3d6)", "0.1", 0.1)])
def test_a_margin_is_met_without_waste(question, margin, most):
    (found,) = estimate(question, f"--margin={margin}")
    assert most / 2 < max(abs(end - found["value"]) for end in found["interval"]) <= most


@pytest.mark.parametrize(
    ("program", "chances"),
    [
        ('if d4 == 1 then "hit" else "miss"', {"hit": Fraction(1, 4), "miss": Fraction(3, 4)}),
        ("sum(each(2d2, x -> [1, 3][x]))", {2: Fraction(1, 4), 4: Fraction(1, 2), 6: Fraction(1, 4)}),
        ("d2 * 0.5", {0.5: Fraction(1, 2), 1: Fraction(1, 2)}),
        ("output [highest 1 of 2d2]", {1: Fraction(1, 4), 2: Fraction(3, 4)}),
    ],
)
def test_a_table_has_an_interval_for_each_row(program, chances):
    (table,) = estimate(program, "--samples=2000")
    assert [row["outcome"] for row in table["rows"]] == list(chances)
    assert all(row["interval"][0] < chances[row["outcome"]] < row["interval"][1] for row in table["rows"])


def test_it_is_never_shown_as_a_bound():
    shown = output("--estimate", "P(d6 > 4)", "--samples=100")
    assert "about" in shown
    assert "99.9% interval" in shown
    assert "guaranteed" not in shown


def test_a_refusal_for_size_offers_it_and_it_answers():
    assert "--estimate" in refusal("P(d100000000 * d2 > d5000000)", "--max-size=1000", status=3)
    assert 0.9 < estimate("P(d100000000 * d2 > d5000000)", "--samples=1000")[0]["value"] < 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--estimate", "--exact"], "cannot go with an estimate"),
        (["--estimate", "assert P(d6 > 3) > 90%; d4"], "cannot settle an assertion"),
        (["--estimate", 'if P(d6 > 1) > 1% then "easy" else "hard"'], "gives a label"),
        (["--samples=10"], "are for --estimate"),
        (["--estimate", "--samples=10", "--margin=1%"], "cannot both hold"),
        (["--estimate", "--margin=wide"], "--margin cannot be"),
    ],
)
def test_misuse_is_refused(words, cause):
    assert cause in refusal("d6", *words)
