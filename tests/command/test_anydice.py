"""AnyDice's language, a rule at a time."""

import math
import re
from collections import Counter
from fractions import Fraction

import pytest

from harness import ROOT, exact, output, refusal, results, table

IDIOMS = re.findall(
    r"^\| [^|`]+ \| `(.*output .*)` \| `(.*)` \|$", (ROOT / "docs/anydice.md").read_text(), re.MULTILINE
)
EXPLODE = "function: again N:n { if N = 6 { result: 6 + [again d6] } result: N } "
CUT = 'set "maximum function depth" to 10 '


def evenly(*outcomes):
    return {outcome: Fraction(count, len(outcomes)) for outcome, count in Counter(outcomes).items()}


def test_the_idioms_in_the_docs_agree():
    assert len(IDIOMS) > 10
    for theirs, ours in IDIOMS:
        assert table(theirs) == table(ours), theirs


@pytest.mark.parametrize(
    ("program", "outcomes"),
    [
        ("output -2^2 + 2^3^2", [68]),
        ("output 1 | 0 & 0", [0]),
        ("output 3 > 2 > 1", [0]),
        ("output {-7 / 2, 7 / -2, 5 / 0, 2 ^ -1, (-1) ^ -3}", [-3, -3, 0, 0, -1]),
        ("output (d4 - 3) / 2", [-1, 0, 0, 0]),
        ("output 4 / (d3 - 2)", [-4, 0, 4]),
        (
            "output {#-205, #0, #{4, 4}, #(3d6), #(3d6 + 0), #d{}, #(0d6), #(d{}d2), #(3d6 + d{})}",
            [3, 1, 2, 3, 1, 0, 1, 1, 3],
        ),
        ("output {1@-205, {2..9}@205, 0@{3}, {1, 1, 3}@{4, 5, 6}}", [-2, 5, 0, 14]),
        ('set "position order" to "lowest first" output {1@205, 1@{1, 2}, 1@[sort {2, 1, 3}]}', [5, 1, 1]),
        ("output {{1, 3} < {1, 3, 0}, {2} > {1, 9}, {1, 5, 6} > 4, 4 > {1, 5, 6}}", [1, 1, 2, 1]),
        ("output {1, 2} = d3", [0, 0, 1]),
        ("output {1..2:2, 5..4, 9:0, 2d2:{1, 0}}", [1, 2, 1, 2, 2, 3, 4]),
        ("output d0 + d-2", [-2, -1]),
        ("output -2d2", [-2, -3, -3, -4]),
        ("output d{-1, 0}d2", [-1, -2, 0, 0]),
        ("output 1@(1d(2d2))", [1, 2, 2, 2]),
        ("output 2@d6", [0]),
        ("output d{} - d2", [-1, -2]),
        ("output d{} * 2", []),
        ("output d{} + d{}", []),
        ("output d2 <= {}", [0]),
        ("output d{} + {}", [0]),
        ("output [middle 1 of 2d2]", [1, 2, 2, 2]),
        ("output [highest 9 of 2d2]", [2, 3, 3, 4]),
        ("output [lowest 2 of d2 and 0 and 5]", [1, 2]),
        ("output [count {2, 2} in d2]", [0, 2]),
        ("output {[maximum of 2d4 - 1], [absolute -3], [{1, 2} contains 2], 1@[reverse {1, 2}]}", [7, 3, 1, 2]),
        ("function: absolute X { result: 7 } output [absolute 1]", [7]),
        ("function: odd N:n { if N != 2 { result: N } } output [odd d3]", [1, 3]),
        ("function: two N:n { result: {N, 1} } output [two d2] + [two {1, 1}]", [5, 6]),
        ("function: inner { result: X } function: outer X { result: [inner] } X: 1 output [outer 5] + [inner]", [6]),
        ("function: bump { X: X + 1 result: X } X: 1 output [bump] * 10 + X", [21]),
        ("I: 0 function: A:n then B:n { I: I + 100 result: I + A * 10 + B } output [d2 then d2]", [111, 221, 312, 422]),
        ("I: 0 function: nth S:s { I: I + 1 if I = 2 { result: S } } output [nth 3d6]", [17]),
        ("function: less N:n by K:n { K: K - 1 result: K } output [less d6 by 3]", [2]),
        ("function: f A:n A:n { result: A } output [f 1 1d6]", [1]),
        ("loop N over {1, 2} { function: f S:s { loop I over {1} { result: S + N } } X: [f d2] } output X", [3, 4]),
        ('set "maximum function depth" to 2 function: f { result: 1 + [f] } output [f]', [2]),
        ('set "explode depth" to 1 output [explode d2]', [1, 1, 3, 4]),
        ("\\ a \\ outputd2 \\\\ + dd1 \\ b\nc \\", [2, 3]),
    ],
)
def test_a_rule(program, outcomes):
    assert table(program) == table(program, "--no-shortcut", "all") == evenly(*outcomes)


def test_names():
    program = 'N: -3 P: 2d6 S: {1} Q: P + 1 output 1 output 1 named "[N] [P] [S] [Q] [n] [N" output 1 named "" output 1'
    assert [result["name"] for result in results(program)] == ["output 1", "-3 2d6 {?} d{?} [n] [N", "", "output 4"]


def test_a_name_stays_text():
    program = 'output d2 named "=1\x1b[2J|<b>" output d{}'
    assert "\x1b" not in output(program)
    assert '"=""=1' in output(program, "--format", "csv")
    assert "\\|\\<b>" in output(program, "--format", "markdown")


@pytest.mark.parametrize(
    ("program", "amount"),
    [
        ("output [explode d6]", "about 0.463% (1 in 216)"),
        ("output 2d[explode d2] > 3", "about 23.4% (1 in 4.3)"),
        ("output (d2 - 1)d[explode d2]", "about 6.25% (1 in 16)"),
        (EXPLODE + 'set "maximum function depth" to 2 output [again d6]', "about 2.78% (1 in 36)"),
        (
            'function: f N:n { if N = 1 { result: 1 } result: [f d2] } set "maximum function depth" to 1 output [f d2]',
            "about 50%",
        ),
        ("function: f N:n { if N > 1 { result: [explode d2] } } output [f d4]", "about 12.5% (1 in 8.0)"),
        ("function: f N:n { result: [explode d2] } output [f [explode d2]]", "at most about 25% (1 in 4.0)"),
    ],
)
def test_a_depth_limit_says_how_much_it_cut(program, amount):
    assert f"cut short {amount} of the rolls" in results(program)[0]["notes"][0]


def test_only_what_was_cut_has_a_note():
    found = results(CUT + EXPLODE + "X: [again d6] output [again d5] output [maximum of X]")
    assert found[0]["notes"] == []
    assert "depth limit" in found[1]["notes"][0]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("[explode d6] = [explode d6]", "d6! == d6!"),
        ("[highest 2 of 4d[explode d6]] > 14", "4d6!!kh2 > 14"),
        ("([explode d4] - [explode d6]) / 2 = 0", "abs(d4! - d6!) <= 1"),
        ("[count {7..9} in 3d[explode d6]] = 1", "count(3d6!!, 7..9) == 1"),
    ],
)
def test_unbounded_explosions_are_exact(theirs, ours):
    assert table(f"output {theirs}", "--unbounded")[1] == exact(f"P({ours})")


def test_a_function_of_an_unbounded_die_is_bounded():
    result = results("function: f N:n { result: N > 12 } output [f [explode d6]]", "--unbounded")[0]
    assert abs(result["rows"][1]["p"] - 1 / 36) <= result["error_bound"] < 1e-12
    for program in ("output {[explode d6]}", "output [maximum of [explode d6]]", "output [explode d1]"):
        assert "--unbounded" in refusal(program, "--unbounded")


def test_only_what_is_read_from_a_pool_is_computed():
    program = "function: A:s beats B:s { result: (A >= 7) > (B >= 7) } output [30d10 beats 30d10]"
    tie = sum(Fraction(math.comb(30, k) * 4**k * 6 ** (30 - k), 10**30) ** 2 for k in range(31))
    assert table(program)[1] == (1 - tie) / 2
    assert "--max-time" in refusal(program, "--no-shortcut", "readings", "--max-time", "1", status=3)


@pytest.mark.parametrize(
    ("body", "ours"),
    [
        ("result: A = 1@A", "let p = 25d10 in count(p, highest(p))"),
        ("result: {1..3}@[sort {A, B, 9}]", "highest(pool(25d10, 20d12, 9), 3)"),
        (
            "result: [top of [reverse B]] + [count {1, 2} in {A, B}]",
            "let p = 20d12 in lowest(p) + count(p, <3) + 25d10cs<3",
        ),
        ("N: 0 loop X over B { N: N + X if N > X { result: N } }", "20d12kh2"),
    ],
)
def test_pools_that_are_far_too_large_to_list(body, ours):
    program = f"function: top of S:s {{ result: 1@S }} function: f A:s B:s {{ {body} }} output [f 25d10 20d12]"
    assert table(program) == table(ours)


@pytest.mark.parametrize(
    ("body", "ours"),
    [
        ("N: 1 loop I over {2..#A} { N: N + (I@A != (I - 1)@A) } result: N", "size(unique(p))"),
        ("N: 0 loop F over {1..12} { N: [highest of N and [count F in A]] } result: N", "largest_set(p)"),
        ("N: 0 L: 0 loop X over [reverse A] { if X != L { N: N + X } L: X } result: N", "sum(unique(p))"),
        (
            "N: 0 loop F over {1..12} { loop K over {2, 3} { N: N + ((A = F) >= K) } } result: N",
            "sets(p, 2) + sets(p, 3)",
        ),
    ],
)
def test_a_loop_over_neighbours_or_counts_lists_no_rolls(body, ours):
    assert table(f"function: f A:s {{ {body} }} output [f 18d12]", "--max-work=5") == table(f"let p = 18d12 in {ours}")


def test_numbers_that_are_only_compared_are_not_listed():
    program = """
        function: over X:n and Y:n { result: X > Y }
        function: f A:n a B:n b C:n c D:n e E:n {
          N: [over A and 60] + (70 <= B + 5)
          loop X over {C, D, E} { N: N + (X < 11) }
          result: N
        }
        output [f d100 a d100 b d100 c d100 e d100]"""
    assert table(program, "--max-work=1") == table("(d100 > 60) + (d100 >= 65) + count(3d100, <11)")


def test_a_die_that_is_fed_back_through_a_loop_is_rounded():
    chance = 0.5
    for _ in range(60):
        chance = (1 - (1 - chance) ** 2) * 8 / 9
    (result,) = results("D: d2 = 1 loop I over {1..60} { D: (D + D > 0) * (d9 > 1) } output D", "--max-work=2")
    assert result["rows"][1]["p"] == pytest.approx(chance, abs=1e-9)
    assert result["error_bound"] < 1e-9


def test_weights_that_double_in_length_are_rounded():
    step = "function: f A:n B:n { result: A | B & d9 > 1 } D: d2 = 1 loop I over {1..60} { D: [f D D] } output D"
    chance = 0.5
    for _ in range(60):
        chance = (1 - (1 - chance) ** 2) * 8 / 9
    result = results(step)[0]
    assert result["rows"][1]["p"] == pytest.approx(chance, abs=1e-9)
    assert result["error_bound"] < 1e-9


@pytest.mark.parametrize(
    ("program", "place", "fix"),
    [
        ("X: 2\n3d6 + X", "2:1", "write `output 3d6 + X`"),
        ("[highest 3 of 4d6]", "1:1", "write `output [highest 3 of 4d6]`"),
        ("output 4d6kh3", "1:11", "write `[highest 3 of 4d6]`"),
        ("output 5d8 drop highest 2", "1:12", "write `[lowest 3 of 5d8]`"),
        ("output 3d6!", "1:11", "write `3d[explode d6]`"),
        (
            "output max(d4 + 1, [absolute d6], 3)",
            "1:8",
            "write `[highest of d4 + 1 and [highest of [absolute d6] and 3]]`",
        ),
        ("output 2D6", "1:8", "write `2d6`"),
        ("output [highest 1 of 2D20]", "1:8", "as in `d20`"),
        ("output 4dF", "1:10", "d{-1..1}"),
        ("if d20 > 10 { output 1 }", "1:4", "`:n`"),
        ("output 1\n\\ a note", "2:1", "a backslash at each end"),
        ("Output 3d6", "1:1", "write `output`"),
        ("bonus = 3 output bonus", "1:1", "write `BONUS: 3`"),
        ("output highest of 2d20", "1:8", "write `[highest 1 of 2d20]`"),
        ("output [lowest 1 of 2d20\noutput d20", "1:8", "add `]`"),
        ('output d6 "sword"', "1:11", 'write `named "sword"`'),
        ("output [higest 1 of 2d6]", "1:8", "`[highest ? of ?]`"),
        ("output [f] function: f { result: 1 }", "1:8", "move its definition"),
        ("LEVEL: 1 output LEVL", "1:17", "`LEVEL`"),
        ('set "explode dept" to 3 output 1', "1:5", '"explode depth"'),
        ("function: f { output 1 }", "1:15", "`result: ...`"),
        ('output legacy "4d6h3"', "1:8", "today's language"),
        ("loop X over d6 { output X }", "1:13", "`{d6}`"),
        ("function: f { result: 1 }", "1:26", "`output 3d6`"),
    ],
)
def test_a_mistake_shows_its_fix(program, place, fix):
    message = refusal(program, *(["--language", "anydice"] if program.startswith("X: 2") else []))
    assert message.startswith(f"{place}: error: ")
    assert fix in message.partition("fix: ")[2]


@pytest.mark.parametrize(
    "program",
    [
        "output {1..100000000000}",
        "output {1..1000:1000000000}",
        "S: {1} loop I over {1..99} { S: {S, S} } output S",
        "output " + "(" * 9000 + "1" + ")" * 9000,
        "output " + "-d" * 9000 + "1",
        "if 1 {" * 9000 + "output 1",
        'set "maximum function depth" to 999999 function: f N:n { result: 1 + [f d1] } output [f 1]',
        'set "maximum function depth" to 999999 function: f { result: '
        + "(1 + " * 400
        + "[f]"
        + ")" * 400
        + " } output [f]",
        'set "explode depth" to 999999999 output [explode d6]',
        "function: f S:s { result: dS } output [f 100d100]",
    ],
    ids=lambda program: program[:40],
)
def test_what_is_past_a_limit_is_refused(program):
    assert "--max-" in refusal(program, "--max-time", "100", status=3)


def test_long_programs_and_deep_calls_below_the_limits():
    assert table("output " + "+".join(["1"] * 20000)) == {20000: 1}
    assert table('set "maximum function depth" to 1000 function: f { result: 1 + [f] } output [f]') == {1000: 1}


@pytest.mark.parametrize(
    "program",
    ["def output = d2\noutput + 0", "d2 # output 3d6", 'd2 as "output"', "(output: d2).output", "d2 [sort]"],
)
def test_the_dice_language_is_never_taken_for_anydice(program):
    assert table(program) == evenly(1, 2)


def test_the_language_can_be_forced():
    assert "output" in refusal("d2", "--language", "anydice")
    assert refusal("output d2", "--language", "dice")
    assert "loop" in refusal("output d2", "--for", "n=1..2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_a_word_processor_saves_it(encoding):
    text = "\\ Épée \\\r\n\r\nX:\u00a02d6 \u2013 1\r\noutput X \u00d7 2 named \u201cépée\u201d\r\n"
    assert results("run", "-", stdin=text.encode(encoding)) == results('output (2d6 - 1) * 2 named "épée"')
