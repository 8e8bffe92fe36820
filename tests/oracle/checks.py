"""Compares what the command gives for a program with a distribution that was found in another way."""

import json
import re
from fractions import Fraction

import pytest

from harness import outcome_of, run, work_limit
from oracle import sampling

ROLLS = 400
ENDLESS_EXPLOSION = re.compile(r"!(?!=|!?o)|[\d)}F](x(?!o)|e)")


class OutOfWork(Exception):
    """A few random programs pile several kinds of explosion together, and a refusal is not a wrong answer."""


def results(*arguments):
    done = run(*arguments, "--format", "json", *work_limit(4))
    if re.search("the (work|size) limit|nothing limits how large", done.stderr):
        raise OutOfWork
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["results"]


def check_floating_point(program, expected, tail, *options):
    lost = 1 - sum(expected.values())
    table, at_least = results(program, "--float", *options)
    rows = {outcome_of(row): Fraction(row["p"]) for row in table["rows"]}
    # An exact figure is still rounded to a double.
    bounds = [Fraction(result.get("error_bound", 2e-16)) for result in (table, at_least)]
    assert max(bounds) < 1e-10
    for outcome, found in rows.items():
        assert -bounds[0] <= found - expected.get(outcome, 0) <= lost + bounds[0]
    assert sum(rows.values()) > 1 - 1e-10
    assert -bounds[1] <= Fraction(at_least["value"]) - tail <= lost + bounds[1]


def check(text, expected, *options):
    *definitions, roll = text.split("\n")
    lost = 1 - sum(expected.values())
    middle = sorted(expected)[len(expected) // 2]
    questions = [roll, f"P(({roll}) >= ({middle}))", f"mean({roll})", f"variance({roll})"]
    whole = ["--exact"] if lost == 0 and not ENDLESS_EXPLOSION.search(text) else []
    table, at_least, mean, variance = results("\n".join(definitions + questions), *whole, *options)
    tail = sum(p for x, p in expected.items() if x >= middle)
    # In floating point a question's answer is not exact, and nor is an outcome that holds it.
    if "P(" not in text:
        check_floating_point("\n".join(definitions + questions[:2]), expected, tail, *options)
    if whole:
        assert {outcome_of(row): Fraction(row["fraction"]) for row in table["rows"]} == expected
        assert Fraction(at_least["fraction"]) == tail
        true_mean = sum(x * p for x, p in expected.items())
        assert Fraction(mean["fraction"]) == true_mean
        assert Fraction(variance["fraction"]) == sum((x - true_mean) ** 2 * p for x, p in expected.items())
        return
    rows = {outcome_of(row): row["p"] for row in table["rows"]}
    assert sum(rows.values()) == pytest.approx(1, abs=1e-11)
    for outcome, least in expected.items():
        assert rows.get(outcome, 0) >= least - 1e-11
    assert tail - 1e-11 <= at_least["value"] <= tail + lost + 1e-11
    # The table, one chance and the moments come by different routes, so they also check each other closely.
    assert at_least["value"] == pytest.approx(sum(p for x, p in rows.items() if x >= middle), abs=1e-11)
    assert mean["value"] == pytest.approx(sum(x * p for x, p in rows.items()), rel=1e-7, abs=1e-7)
    spread = sum((x - mean["value"]) ** 2 * p for x, p in rows.items())
    assert variance["value"] == pytest.approx(spread, rel=1e-5, abs=1e-5)


def check_table(text, expected, *options):
    """For a text that cannot stand inside a question. What `expected` lacks of 1 may belong to any outcome."""
    (table,) = results(text, *options)
    rows = {outcome_of(row): row["p"] for row in table["rows"]}
    lost = 1 - sum(expected.values())
    for outcome in rows.keys() | expected.keys():
        assert -1e-11 <= rows.get(outcome, 0) - expected.get(outcome, 0) <= lost + 1e-11, outcome
    assert sum(rows.values()) == pytest.approx(1, abs=1e-11)


def check_sampler(text, expected, *options):
    (result,) = results("roll", text, "--seed=1", f"--times={ROLLS}", *options)
    check_outcomes([outcome_of(roll) for roll in result["rolls"]], expected)


def check_estimate(text, expected, *options):
    (result,) = results("--estimate", text, "--seed=1", f"--samples={ROLLS}", *options)
    check_outcomes([outcome_of(row) for row in result["rows"] for _ in range(round(row["p"] * ROLLS))], expected)


def check_outcomes(outcomes, expected):
    assert len(outcomes) == ROLLS
    lost = 1 - sum(expected.values())
    assert lost > 0 or set(outcomes) <= expected.keys()
    assert lost > 1 / ROLLS or sampling.fit(expected, outcomes)


def check_all(cases, checks, *options):
    checked = refused = 0
    for text, expected in cases:
        try:
            if expected is None:
                # A name that is never read is never rolled, so its mistakes do not count.
                assert run(text, *options, *work_limit(30)).returncode in ((0, 2) if "let" in text else (2,))
            elif expected:
                for each in checks:
                    each(text, expected, *options)
                checked += 1
        except OutOfWork:
            refused += 1
        except AssertionError as error:
            error.add_note(text)
            raise
    assert checked > refused
