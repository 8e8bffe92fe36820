"""Decks, patterns, conditions, imports, assertions and designs to compare, from Python."""

import json
from fractions import Fraction

import pytest

from oddsmith import OddsmithError, Roll, cards, d, deal, evaluate, evaluate_all, pool, repeat, report

HAND = repeat(3, d(6))


@pytest.mark.parametrize(
    ("roll", "mean"),
    [
        (HAND.set_sizes() == "2, 1", Fraction(5, 12)),
        (HAND.faces() == "6, 5, 5", Fraction(3, 216)),
        (HAND.matching(3), Fraction(63, 216)),
        (HAND.common(pool(6)).size(), Fraction(91, 216)),
        (deal(1, cards(d(3), copies=2).without(pool(3))), Fraction(9, 5)),
        (d(6).given(lambda face: face % 2 == 0) + 1, 5),
        (d(6).explode().given(at_least=7), Fraction(51, 5)),
        (d(10).given(at_least=2, at_most=3), Fraction(5, 2)),
        (d({"low": 3, "high": 1}).rank("low", "high"), Fraction(5, 4)),
        ((repeat(2, d([{"a": 1}, {"b": 1}])) + {"a": 1}).field("a"), 2),
        (Roll("let r = d6 in r given r > 4") + d(2), 7),
    ],
)
def test_a_roll_and_its_text_have_the_mean(roll, mean):
    assert roll.mean() == mean
    assert evaluate(str(roll)).roll.mean() == mean


@pytest.mark.parametrize("ask", [lambda: d(6).given(lambda _: False), lambda: d(6).given(at_least=7), d(6).given])
def test_a_condition_that_never_holds_is_refused(ask):
    with pytest.raises(OddsmithError):
        ask().mean()


def test_a_pattern_is_an_outcome():
    assert HAND.set_sizes().probability("2, 1") == Fraction(5, 12)
    with pytest.raises(OddsmithError, match="largest comes first"):
        HAND.set_sizes().probability("1, 2")


def test_an_import_is_read_afresh_and_named_in_an_error():
    roll = Roll('import "core.dice"; die')
    assert [roll.mean(imports={"core.dice": f"def die = d{sides}"}) for sides in (3, 5)] == [2, 3]
    with pytest.raises(OddsmithError) as raised:
        evaluate('import "core.dice"; die', imports={"core.dice": "\ndef die = d6 +"})
    assert (raised.value.file, raised.value.start.line) == ("core.dice", 2)


def test_a_failed_assertion_is_raised_or_reported():
    assert evaluate("assert mean(d6) == 3.5; mean(d3)") == 2
    with pytest.raises(OddsmithError, match=r"mean\(d6\) = 7/2"):
        evaluate("assert mean(d6) == 4; mean(d3)")
    assert not report("assert mean(d6) == 4")


def test_variables_take_rolls_fractions_and_tuples():
    found = evaluate_all("mean(w) * p", variables={"w": [d(3), HAND], "p": [0.5, Fraction(1, 3)]})
    assert [each.value for each in found] == [1, Fraction(2, 3), Fraction(21, 4), Fraction(7, 2)]
    found = evaluate_all("level + bonus", variables={("level", "bonus"): [(1, 2), (5, 2)]})
    assert [each.value for each in found] == [3, 7]


def test_an_answer_may_be_a_label_or_a_record():
    assert evaluate('if P(d6 > 2) > 50% then "easy" else "hard"').answer == "easy"
    assert evaluate("(p: P(d6 > 2), n: 2)").answer == {"p": Fraction(2, 3), "n": 2}


def test_a_summary():
    text = report(d(4), d(8), summary={"sort": "mean", "at_least": [5], "quantiles": [0.25]}, format="json").text
    assert [(row["name"], row["5+"]["value"]) for row in json.loads(text)["summary"]] == [("d8", 0.5), ("d4", 0)]
