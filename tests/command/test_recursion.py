"""Recursion at sizes that no enumerator reaches, against closed forms."""

import math
from fractions import Fraction

import pytest

from harness import exact, results, table


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("def f(n) = if n == 0 then 0 else d6 + f(n - 1); mean(f(100000))", 350000),
        ("def f(n) = if n == 0 then d3 == 1 else not f(n - 1); P(f(100001))", Fraction(2, 3)),
        ("def f(x) = if x % 100000 == 0 then x > 0 else f(x + d{-1,1}); P(f(500))", Fraction(1, 200)),
        ("def f(x) = if abs(x) == 300 then 0 else 1 + f(x + d{-1,1}); mean(f(0))", 90000),
        ("def f(x) = if abs(x) == 300 then 0 else 1 + f(x + d{-1,1}); P(f(0) <= 300)", Fraction(2, 2**300)),
        ("def f(n) = if d6 == 6 then n else f(n + 1); variance(f(1))", 30),
        ("def f(n) = if n <= 0 then n == 0 else f(n - d2); P(f(2000))", (2 + Fraction(1, 2**2000)) / 3),
        ("def f(n) = if n == 0 or d17 == 1 then 0 else 1 + f(n - 1); mean(f(500))", 16 - 16 * Fraction(16, 17) ** 500),
        ("def f = if d6 == 6 then f + f else 1; P(f == 3)", Fraction(2 * 5**3, 6**5)),
        ("def f = let r = d6 in if r == 6 then f + f else r; mean(f)", Fraction(15, 4)),
        ("def f(m) = if m == 0 then 0 else 1 + f(m + d{-1,1}); P(f(1) <= 3)", Fraction(5, 8)),
        ("def a = if d6 == 6 then 1 else b; def b = if d6 == 6 then 0 else a; P(a)", Fraction(6, 11)),
        ("def a = if d6 == 6 then 1 else 1 - a; P(a)", Fraction(6, 11)),
        ('def a = if d6 > 4 then "win" else if d2 == 1 then "lose" else a; P(a == "win")', Fraction(1, 2)),
        ("def f(n) = if n == 0 then 0.5 else 1 + f(n - 1); f(3)", Fraction(7, 2)),
        ("def f(roll r, n) = if n == 0 then 0 else r + f(r, n - 1); variance(f(d6 + 1, 12))", 35),
        ("def f(roll r) = if r == 2 then 0 else 1 + f(d6 + 1); mean(f(d6 + 1))", 5),
        ("def f(p) = if size(p) == 1 then p else f(without(p, lowest(p))); mean(f(3d6))", Fraction(119, 24)),
        (
            "def f(n) = if n == 1 then d6 else let r = d6 in if r > mean(f(n - 1)) then r else f(n - 1); mean(f(3))",
            Fraction(14, 3),
        ),
    ],
    ids=lambda value: value[:60] if isinstance(value, str) else "",
)
def test_exact(program, expected):
    assert exact(program) == expected


def test_a_loop_that_adds_is_an_explosion():
    loop = "def up = let r = d10 in if r >= 9 then r + up else r; up - up"
    assert table(loop, "--range", "-30..30") == table("d10!>=9 - d10!>=9", "--range", "-30..30")


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("def best(roll r) = max(r, r); def f = if d6 == 6 then best(f) else d2; P(f == 1)", 2.5 / (3 + 6.5**0.5)),
        ("def f(n) = if d6 == 6 then n * n else f(n + 1); P(f(1) == 9)", 25 / 216),
        ("def f(n) = if d2 == 1 then 0 else max(n, f(n + 1)); P(f(1) == 3)", 1 / 16),
    ],
)
def test_bounded(program, expected):
    result = results(program)[0]
    assert not result["exact"]
    assert abs(result["value"] - expected) - math.ulp(expected) <= result["error_bound"] < 1e-12
