"""Rolls that take floating point, threads or a progress line."""

import math
import os
import pty
import re
import signal
import subprocess
from fractions import Fraction

import pytest

from harness import COMMAND, exact, output, refusal, results

PATIENT = ["--max-time", "250"]
FIGHT = "def f(a, b) = if b == 0 then 1 else if a == 0 then 0 else if d7 > 3 then f(a, b - 1) else f(a - 1, b); "
WALK = "def w(x) = if x == 0 then 0 else if x == 300 then 1 else if d7 > 3 then w(x + 1) else w(x - 1); "


def assert_within_bound(result, truth, most=1e-11):
    assert not result["exact"]
    assert abs(Fraction(result["value"]) - truth) <= result["error_bound"] <= most * truth


@pytest.mark.parametrize(
    "program",
    [
        "P(3d6 >= 10)",
        "P(d6! - d6! == 0)",
        "P(200d20 >= 2200)",
        "P(200d20 >= 3900)",
        "P(60d6! > 60d6!)",
        "P(80d12kh30 >= 310)",
        "P(80d12kl30 == 35)",
        "P(12d10!!kh5 >= 70)",
        "P(max(90d6, 70d8) / 3 == 105)",
        "P((20d6)d6 % 7 == 2)",
        "P(70d6kh50kl30 >= 100)",
        "P(largest_set(pool(30d20, 30d12)) >= 9)",
        "P(let p = 60d10 in count(p, >=6) + highest(p, 3) >= 60)",
        "P(cofd(300, again: 8) >= 140)",
        FIGHT + "P(f(40, 50))",
        WALK + "P(w(3))",
    ],
)
def test_forced_floating_point_is_within_its_bound(program):
    assert_within_bound(results("--float", program)[0], exact(program))


def test_cost_decides_by_default():
    assert results("P(100d6 >= 350)")[0]["exact"]
    heads = 200_000
    middle = Fraction(math.comb(heads, heads // 2), 2**heads)
    assert_within_bound(results(f"P({heads}d2 == {heads * 3 // 2})")[0], middle, 1e-12)


def test_more_digits_make_it_work_harder():
    line = output("P(200000d2 == 300000)", "--digits", "40", *PATIENT).splitlines()[0]
    truth = Fraction(math.comb(200_000, 100_000) * 100, 2**200_000)
    assert line.endswith(f" = 0.{round(truth * 10**40):040}%")


@pytest.mark.parametrize("form", ["text", "csv"])
def test_floating_point_prints_fewer_digits_but_no_wrong_one(form):
    rolls = ["7d2", "40d6kh9", "9d6! - 3d4!"]
    for roll in rolls:
        rounded = output(roll, "--float", "--format", form, "--digits", "12", "--range", "-90..99").split("Note:")[0]
        assert "100.0" not in rounded
        true = output(roll, "--format", form, "--digits", "30", "--range", "-90..99")
        numbers = [
            {
                line.replace(",", " ").split()[0]: re.findall(r"(?<![<>\d])\d+\.\d+", line)
                for line in text.splitlines()[4:]
                if line
            }
            for text in (rounded, true)
        ]
        pairs = [
            pair
            for row, its in numbers[0].items()
            if len(its) == len(numbers[1].get(row, []))
            for pair in zip(its, numbers[1].get(row, []), strict=True)
        ]
        assert len(pairs) > 5
        for short, long in pairs:
            assert abs(Fraction(short) - Fraction(long)) <= Fraction(1, 2 * 10 ** len(short.partition(".")[2]))


def test_a_rounded_table_lists_every_chance_that_a_double_can_hold():
    result = results("--float", "1500d2")[0]
    truth = {1500 + k: Fraction(math.comb(1500, k), 2**1500) for k in range(1501)}
    rows = {row["outcome"]: row["p"] for row in result["rows"]}
    assert rows.keys() >= {outcome for outcome, p in truth.items() if p > 1e-323}
    assert all(p == pytest.approx(float(truth[outcome]), rel=1e-12, abs=1e-323) for outcome, p in rows.items())
    assert (result["summary"]["lowest"], result["summary"]["highest"]) == (1500, 3000)


def test_ties_are_settled_although_no_bound_could():
    assert results("median(100001d6)")[0]["value"] == 350_003
    assert results("--float", "median(d{1, 1, 5, 9})")[0]["value"] == 1
    assert results("--float", "P(3d6 >= 11) == 1/2")[0]["value"] == 1


def test_exact_and_float_exclude_each_other():
    assert "--float" in refusal("--exact", "--float", "d6")


@pytest.mark.parametrize("options", [[], ["--float"], ["--exact"]])
def test_a_grid_agrees_with_its_cells_on_any_number_of_threads(options):
    grid = ["P(n d8! - 2d6! + m >= s)", "--for", "s=10..21", "--for", "n=1..11", "--for", "m=0,3", *options]
    cells = results(*grid, "--threads", "1")
    assert cells == results(*grid, "--threads", "3")
    assert [tuple(cell["for"].values()) for cell in cells[:3]] == [(10, 1, 0), (10, 1, 3), (10, 2, 0)]
    for cell in cells[::37]:
        truth = exact("P({n}d8! - 2d6! + {m} >= {s})".format(**cell["for"]))
        assert cell["value"] == pytest.approx(float(truth), rel=1e-12)


def test_a_grid_reports_its_first_mistake_on_any_number_of_threads():
    for threads in "14":
        assert "n=5" in refusal("mean(n d6 / ((n - 5) * (n - 6)))", "--for", "n=1..20", "--threads", threads)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["beats(n d20, n d20)", "--for", "n=300..302"], b"0 of 3 cells"),
        (
            ["def f(a, b) = if a * b == 0 then a else f(a + d9 - 5, b + d9 - 5); f(9, 9)"],
            rb"\d+ states found, 0 solved",
        ),
    ],
)
def test_a_terminal_gets_a_progress_line(words, said):
    terminal, its_end = pty.openpty()
    command = [COMMAND, *words, *PATIENT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=its_end) as process:
        os.close(its_end)
        shown = b""
        while b"stops it." not in shown:
            shown += os.read(terminal, 200)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[0] == b""
    os.close(terminal)
    assert re.match(rb"\rWorking: 1 s of at most 250, " + said + rb"\. Ctrl-C stops it\.", shown)


def test_a_range_lists_outcomes_too_rare_for_a_rounded_table():
    said = output("100000d6", "--range=300000..300002")
    assert [line.split() for line in said.splitlines() if line.strip().startswith("300001")] == [
        ["300001", "<0.0001%", ">99.9999%"]
    ]


@pytest.mark.parametrize("form", ["json", "text"])
def test_many_programs_keep_their_order_on_any_number_of_threads(form):
    programs = [f"P(cofd({n}) >= 2)" if n % 7 else f"output d{n}" for n in range(1, 101)]
    alone, shared = (output(*programs, "--format", form, "--threads", threads) for threads in "13")
    assert alone == shared
    assert re.findall(r"P\(cofd\((\d+)", shared) == [str(n) for n in range(1, 101) if n % 7]
    assert results(*programs)[98] == results(programs[98])[0]


def test_the_first_mistake_among_many_programs_is_the_one_reported():
    assert "`first`" in refusal(*["30d6"] * 31, "first", "second", *["d6"] * 40, "--threads=3")
