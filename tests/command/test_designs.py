"""Comparing designs: the values of --for, answers in words, and --summary."""

import json

import pytest

from harness import output, refusal, results


@pytest.mark.parametrize(
    ("program", "values", "expected"),
    [
        ("variance(w + w)", "w=d2,2d2,3", [0.5, 1, 0]),
        ("mean(highest(w))", "w=d4,2d2", [2.5, 1.75]),
        ("P(chance(p))", "p=25%,50%", [0.25, 0.5]),
        ("P(chance(p))", "p=10%..50% by 20%", [0.1, 0.3, 0.5]),
        ("n", "n=20..5 by 10", [20, 10]),
        ("mean(level d2 + bonus)", "level=2,4 with bonus=1,d3", [4, 8]),
    ],
)
def test_values_of_a_name(program, values, expected):
    assert [each["value"] for each in results(program, "--for", values)] == expected


@pytest.mark.parametrize(
    ("values", "words"),
    [("n=1,2 with b=1", "as many each"), ("n=1..9 by 0", "steps"), ("n=easy,hard", "in quotes")],
)
def test_values_that_are_unclear_are_refused(values, words):
    assert words in refusal("n", "--for", values)


def test_labels_fill_a_grid():
    program = 'if P(n d6 >= t) > 50% then "easy" else "hard"'
    assert output(program, "--for=n=1,2", "--for=t=3,7", "--format=csv") == "n,t=3,t=7\n1,easy,hard\n2,easy,easy\n"


def test_a_record_fills_a_list():
    found = results("(low: P(n d2 == n), mean: mean(n d2))", "--for=n=1,2")
    assert [each["answer"] for each in found] == [{"low": 0.5, "mean": 1.5}, {"low": 0.25, "mean": 3}]


def test_a_summary_has_a_sorted_row_for_each_roll():
    options = ["--at-least=12", "--quantile=25%", "--sort=12+", "--format=json"]
    rows = json.loads(output("w", "--for=w=2d6,d6!,d12", *options))["summary"]
    found = [(row["for"]["w"], row["mean"]["value"], row["25%"]["value"], row["12+"]["value"]) for row in rows]
    assert found == [("d12", 6.5, 3, 1 / 12), ("2d6", 7, 5, 1 / 36), ("d6!", 4.2, 2, 1 / 36)]
    assert rows[2]["highest"] is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["d6", "--sort=best"], "choose one of"), (["pbta(1)", "--summary"], "rank"), (["d6", "--quantile=90"], "25%")],
)
def test_a_summary_that_cannot_be_made_is_refused(arguments, words):
    assert words in refusal(*arguments)
