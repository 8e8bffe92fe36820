"""Mistakes name their place, cause and fix, and limits hold from both sides."""

import re
import signal
import subprocess
import time

import pytest

from harness import COMMAND, exact, output, refusal, run

MISTAKES = [
    ("3d", "1:3", "write `3d6`"),
    ("d6 +", "1:5", "the end of the program"),
    ("(d6", "1:1", "is never closed"),
    ('d4\nmax(d6, (d8 + 1) # )\nd10 as ")"', "2:4", "`(` is never closed"),
    ("d{1, 2\nd6", "1:2", "`{` is never closed"),
    ("(d{1, 2)", "1:3", "`{` is never closed"),
    ("4d6kh(1 + 2; d6", "1:6", "`(` is never closed"),
    ("max(d6\n  d8)", "2:3", "end the line before with a comma"),
    ("d4\nd6)", "2:3", "`)` closes nothing"),
    ("def w 3d10", "1:7", "write `def w = ...`"),
    ("def f(a b) = 1", "1:9", "commas between the parameters"),
    ("let a d6 in a", "1:7", "write `let a = ... in ...`"),
    ("if d6 > 3 2 else 1", "1:11", "write `if ... then ... else ...`"),
    ("if d6 > 3 then 2\nd8", "2:1", "add `else`"),
    ("3d6\n 2d8", "2:2", "remove the indent"),
    ("def a = d6\n  max(a, 2)", "2:3", "remove the indent"),
    ("mx(d6, d8)", "1:1", "did you mean `max`?"),
    ("mn(d6, d8)", "1:1", "did you mean `min`?"),
    ("cofd(7, rote: yes)", "1:15", "write `true`"),
    ("cofd(7, rote)", "1:9", "write `rote: true`"),
    ("cofd(7, again: none)", "1:16", "write `again: 11`"),
    ("burning_wheel(4, Gray)", "1:18", 'write `shade: "gray"`'),
    ("d20 + adv", "1:7", "`d20 with advantage`"),
    ("count(5d6, even)", "1:12", "list the faces"),
    ("def attack = d20; P(atk >= 15)", "1:21", "did you mean `attack`?"),
    ("dd6", "1:1", "did you mean `d6`?"),
    ("d20 + mx", "1:7", "--for mx=1..5"),
    ("d6 \x1b[0m", "1:4", "the control character U+001B"),
    ("d6 $ 2", "1:4", "found `$`"),
    ("d6\n  + fengshu()", "2:5", "did you mean `fengshui`?"),
    ("nd10", "1:1", "write `n d10`"),
    ("cofd(5, agian: 9)", "1:9", "did you mean `again`?"),
    ("cofd()", "1:1", "needs its argument `dice`"),
    ("1 + cofd(5, again: 1)", "1:5", "must be from 8"),
    ("d1!", "1:3", "every face explodes"),
    ("d6!>=1", "1:3", "every face explodes"),
    ("d6r<=6", "1:3", "every face is rerolled"),
    ("d20!=1", "1:4", "`d20!1` to explode on 1, or `d20 != 1`"),
    ("d6!==6", "1:3", "`d6!6` to explode on 6, or `d6! == 6`"),
    ("P(d6!-d6!>=4)", "1:3", "put a space after the `!`"),
    ("P(2d6)", "1:3", "other than 0 or 1"),
    ("3d6x", "1:4", "--dialect foundry"),
    ("d6 / (d2 - 1)", "1:1", "divide by zero"),
    ("d6! % (d6! - 1)", "1:1", "divide by zero"),
    ("d6 * 9223372036854775807", "1:1", "overflow"),
    ("9223372036854775808", "1:1", "too large"),
    ("d0", "1:2", "at least 1"),
    ("mean(3 d s)", "1:8", "`n d(sides)`"),
    ("(d4 - 2)d6", "1:1", "can be negative"),
    ("1.5d6", "1:1", "whole number"),
    ("1 < d6 < 3", "1:1", "cannot be chained"),
    ('"hit" + 1', "1:1", 'the label "hit"'),
    ("(hits: d6).hit", "1:1", "did you mean `hits`?"),
    ("count(2d6 + 2d8, >=5)", "1:7", "pool(2d6, 2d8)"),
    ("highest of d6 and d8", "1:12", "max(d6, d8)"),
    ("2d6 or d12", "1:1", "cannot fail"),
    ("d4d6", "1:3", "`(d4)d6`"),
    ("1,000d6", "1:2", "part of a number"),
    ("d6 * 1,5", "1:7", "part of a number"),
    ("2d6\n+ 3", "2:1", "indent the line"),
    ("clamp(d20, 15, 5)", "1:1", "above the high end"),
    ("cofd(5, again = 9)", "1:9", "`again: ...`"),
    ('2d{"a", "b"}', "1:1", "cannot be added"),
    ('highest(2d{"a", 1})', "1:1", "cannot be added"),
    ("max(3d6)", "1:1", "highest(3d6)"),
    ("deal(14, d13)", "1:1", "a deck of 13"),
    ("let r = d6 until r > 6 in r", "1:18", "never holds"),
    ("let r = d6", "1:11", "a line that uses `r`"),
    ("def f = 1", "1:10", "nothing to roll"),
    ("def f = 1; def f = 2; f", "1:16", "defined twice"),
    ("def f = 1 + f; f", "1:16", "never ends"),
    ("def f(n) = if n == 0 then 0 else f(if n == 2 or d3 == 1 then 2 else 0)\nf(1)", "2:1", "a chance of 1/3"),
    ("def f = if d6 > 2 then f + f else 1; f", "1:38", "a chance of about 0.5"),
    ("def f = if d2 == 1 then 1 else mean(f); f", "1:41", "a question about its own result"),
    ("quantile(d6!, 100%)", "1:1", "no highest outcome"),
    ('if d2 == 1 then 1 else error("too high")', "1:24", "too high"),
]


@pytest.mark.parametrize(("program", "place", "words"), MISTAKES)
def test_mistake(program, place, words):
    message = refusal(program)
    assert message.startswith(f"{place}: error: ")
    assert words in message
    assert re.match(rf" {{{int(place.split(':')[1]) + 1}}}\^", message.splitlines()[2])


@pytest.mark.parametrize("program", ["P((d4!)dF == 0)", "sd(3d6)", "mean(5d10!!>=9kh2)", "(d4!)dF"])
def test_exact_refuses_what_is_not(program):
    assert "no exact answer" in refusal("--exact", program)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--bogus", "d6"],
        ["d6", "--digits"],
        ["d6", "--digits", "-1"],
        ["d6", "--format", "xml"],
        ["d6", "--range", "5..1"],
        ["d6", "--for", "n=1..3"],
        ["n", "--for", "n=3.."],
        ["n", "--for", "n=1", "--for", "n=2"],
        ["run", "no-such-file.dice"],
        ["run", "."],
        ["games", "chess"],
        ["d20", "-1"],
    ],
)
def test_a_mistake_in_the_call(arguments):
    assert refusal(*arguments).startswith("error: ")


@pytest.mark.parametrize(
    "program",
    [
        "999999999d999999999",
        "1000000000000000d6",
        "d1000000000000",
        "largest_set(100000000d1000)",
        "1.5 ^ 10000000000",
        "P(d6! == 100000000000) + 1000000d1000000",
        "(" * 20000 + "1" + ")" * 20000,
        "-" * 1 + " -" * 20000 + "d6",
        "(a: 1)" + ".a" * 20000,
        "; ".join(f"def f{i} = f{i + 1} + 1" for i in range(3000)) + "; def f3000 = 1; f0",
    ],
    ids=lambda program: program[:30],
)
def test_what_is_past_a_limit_is_refused(program):
    assert "--max-" in refusal(program, status=3)


@pytest.mark.parametrize(
    ("program", "flag", "too_low", "enough"),
    [
        ("100d100", "--max-size", "9000", "10000"),
        ("300d100", "--max-memory", "4", "1000"),
        ("largest_set(pool(40d20, 40d12))", "--max-time", "0.001", "200"),
        ("(" * 2000 + "d6" + ")" * 2000, "--max-nesting", "1990", "2010"),
    ],
    ids=["size", "memory", "time", "nesting"],
)
def test_a_flag_moves_its_limit(program, flag, too_low, enough):
    assert flag in refusal("--exact", program, flag, too_low, status=3)
    assert "exactly" in output("--exact", program, flag, enough)


def test_long_flat_programs_are_not_nesting():
    assert exact(f"mean({'+'.join(['d6'] * 20000)})") == 70000
    assert exact(f"mean(d{{{','.join(map(str, range(10001)))}}})") == 5000
    assert exact("mean(let r = d200 in " + " ".join(f"if r == {i} then 2 else" for i in range(200)) + " 2)") == 2


def test_ctrl_c_stops_it_with_nothing_written():
    with subprocess.Popen([COMMAND, "beats(300d20, 300d20)", "--max-time", "999"], stdout=subprocess.PIPE) as process:
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0] == b""
    assert process.returncode == -signal.SIGINT


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("let a = d2 in a + a + (", ")"),
        ("let p = 1d1 in count(p, 1) + size(p) + sum(", ")"),
        ("each(1d1, x -> ", ")"),
        ("fold(1d1, 0, (s, f, n) -> ", ")"),
        ("1d(", ")"),
        ("mean(", ")"),
        ("(a: ", ")"),
    ],
)
def test_nesting_near_the_limit_does_not_exhaust_the_stack(opening, closing):
    for depth in (240, 495):
        assert run(opening * depth + "1" + closing * depth, "--max-time", "1").returncode in (0, 3)
