"""A roll is a value: it prints as a program that means the same, shares its work, and comes from any result."""

import copy
import pickle
import random
from fractions import Fraction
from functools import reduce

import pytest

from harness import ROUNDS
from oddsmith import (
    Beyond,
    Bounded,
    LimitError,
    OddsmithError,
    Pool,
    Roll,
    d,
    deal,
    evaluate,
    evaluate_all,
    game,
    maximum,
    repeat,
)
from oracle.dialects import DIALECTS, DialectGenerator
from oracle.programs import Generator
from oracle.rules import RuleGenerator
from oracle.test_random_programs import programs

KINDS = {
    "terms": (0.5, Generator.term),
    "programs": (0, lambda g: g.number([], 3)),
    "shared pools": (0, Generator.shared_pool),
    "recursion": (0, Generator.recursion),
}


def agrees(roll, expected):
    lost = 1 - sum(expected.values())
    low, high = min(expected), min(max(expected), min(expected) + 40)
    found = dict(roll.rows(range=(low, high), exact=lost == 0))
    return all(
        -1e-9 * bool(lost) <= found.get(x, 0) - expected.get(x, 0) <= lost * 1.001 + 1e-9 * bool(lost)
        for x in range(low, high + 1)
    )


def check_printed(generator, make, **options):
    checked = 0
    for text, expected in programs(generator, make):
        if not expected:
            continue
        printed = str(evaluate_roll(text, **options) + 0)
        assert agrees(Roll(printed), expected), (text, printed)
        checked += 1
    assert checked > 0


def evaluate_roll(text, **options):
    return evaluate(text, exact=False, **options).roll


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("kind", KINDS)
def test_a_printed_roll_means_the_same(kind, seed):
    explosions, make = KINDS[kind]
    check_printed(Generator(random.Random(f"{kind} {seed}"), explosions), make)


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_roll_in_a_dialect_prints_in_the_default_one(dialect, seed):
    generator = DialectGenerator(random.Random(f"{dialect} {seed}"), 0.3, dialect)
    check_printed(generator, DialectGenerator.notation, dialect=dialect)


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
def test_a_printed_rule_means_the_same(seed):
    check_printed(RuleGenerator(random.Random(f"rules {seed}"), 0), lambda g: g.number([], 2))


def outcome_of(ask):
    try:
        answer = ask()
    except OddsmithError as error:
        return error.cause
    return answer, getattr(answer, "error_bound", None)


@pytest.mark.parametrize("options", [{}, {"exact": False}, {"floating": True}], ids=str)
@pytest.mark.parametrize("notation", ["40d20kh20", "d6! - d4!", "d4! * d4! - d6", "d6 * 0.5", 'd{1, 5, "x"}', "900d6"])
def test_no_answer_depends_on_what_was_asked_before(notation, options):
    chooser = random.Random(notation)
    shared = Roll(notation)
    for _ in range(12):
        name = chooser.choice(["at_least", "at_most", "probability", "at_least", "mean", "variance"])
        given = [] if name in ("mean", "variance") else [chooser.choice([-90, 0, 2, 5, 80, 310, 400, 3100])]
        answers = [
            outcome_of(lambda r=roll, n=name, g=given: getattr(r, n)(*g, **options))
            for roll in (shared, Roll(notation))
        ]
        assert answers[0] == answers[1], (name, given)


@pytest.mark.parametrize("notation", ["3d6", "d6! - d4!", "0 - d6!", "d{1, 10, 100}", "d6 * 0.5", "d1"])
def test_a_chance_from_the_table_is_that_of_the_condition(notation):
    roll = Roll(notation)
    for x in [*range(-20, 21), *range(-110, 111, 11)]:
        conditions = [(roll >= x).probability(), (roll <= x).probability(), (roll == x).probability()]
        assert [roll.at_least(x), roll.at_most(x), roll.probability(x)] == conditions


def test_a_shared_part_is_worked_out_and_printed_once():
    y = d(6)
    for _ in range(30):
        y = y + y
    assert (y.mean(), y.variance()) == (7 * 2**29, Fraction(35, 12) * 2**30)
    assert len(str(y)) < 2000
    assert Roll(str(y)).mean() == 7 * 2**29


def test_a_roll_that_is_too_deep_is_refused():
    x = d(6)
    for _ in range(20_000):
        x = abs(x)
    with pytest.raises(LimitError, match="nested"):
        x.mean()


def test_a_result_has_a_roll():
    first, second = evaluate_all("def attack = d20 + b; attack", variables={"b": [0, 5]})
    assert (second.roll > first.roll).probability() == Fraction(7, 10)
    assert evaluate("5d10>7", dialect="roll20").roll.mean() == 2
    assert evaluate("P(d6 == 1)").roll.mean() == Fraction(1, 6)
    best = evaluate_all("output 1  output [highest 3 of 4d6]")[1].roll
    assert (best + 1).evaluate().chances == (repeat(4, d(6)).highest(3) + 1).evaluate().chances
    assert (evaluate("output 30d6").roll + 0).evaluate().probability(30) == Fraction(1, 6**30)
    endless = evaluate("output [explode d6]", unbounded=True).roll
    assert (endless - endless).probability(0) == Fraction(1, 7)
    with pytest.raises(OddsmithError, match="endlessly many"):
        str(endless)


def test_a_copy_is_another_roll():
    roll = (d(6) + d(4)).evaluate().roll
    for other in (copy.copy(roll), copy.deepcopy(roll), pickle.loads(pickle.dumps(roll))):
        assert ((roll == 2) & (other == 3)).probability() == Fraction(1, 24) * Fraction(2, 24)


def test_a_roll_keeps_its_meaning_beside_another_dialect():
    hits = Roll("5d10>7")
    assert (hits + 1).mean(dialect="roll20") == 3
    assert ((hits >= 1) & (d(2) == 1)).probability(dialect="roll20") == (1 - Fraction(3, 5) ** 5) / 2
    assert (hits > 2).evaluate(dialect="roll20").probability() == hits.at_least(3, dialect="roll20")


def test_numbers_carry_their_accuracy():
    sd = d(6).sd()
    assert isinstance(sd, Bounded)
    assert abs(Fraction(sd) ** 2 - Fraction(35, 12)) < 4 * sd.error_bound < 1e-14
    assert "square root" in sd.reason
    assert type(d(6).mean(exact=False)) is float
    assert pickle.loads(pickle.dumps(sd)).error_bound == sd.error_bound


def test_rows_and_quantiles():
    assert d(2).explode().rows(range=(1, 3)) == [(1, 0.5), (3, 0.25), (Beyond(4, is_upper=True), 0.25)]
    assert game("ironsworn", 0).rows()[0].outcome.keys() == {"result", "match"}
    assert [d(100).quantile(level) for level in (0, 0.07, Fraction(1, 3), 1)] == [1, 7, 34, 100]


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: Pool("2d6 + d8").highest(2).mean(), "single number"),
        (lambda: (d(["hit", "miss"]) == "Hit").probability(), 'did you mean "hit"'),
        (lambda: game("coc7", Roll("60%")).evaluate(), "fraction of 1"),
        (lambda: game("cofd", repeat(7, d(10))).evaluate(), "is a number of dice"),
        (lambda: d(6) & d(6), "cannot fail"),
        (lambda: (Roll("d6, d8") + 1).mean(), "2 results"),
        (lambda: d(6).field("a) + (1").mean(), "not a name"),
        (lambda: (d(6) + 2**63).mean(), "too large"),
        (lambda: Roll("n d6").mean(variables={"n": [1, 2]}), "not one"),
    ],
)
def test_what_would_be_refused_as_text_is_refused_as_objects(ask, words):
    with pytest.raises(OddsmithError, match=words):
        ask()


def test_an_error_points_into_the_notation_at_fault():
    with pytest.raises(OddsmithError, match="divide by zero") as caught:
        (d(4) + Roll("1 + 6 / (d2 - 1)")).mean()
    assert (caught.value.start, caught.value.end) == ((1, 5), (1, 17))


def test_labels_that_were_met_before_change_nothing():
    shared = d(6) * 0
    digits = shared + Roll('fold(2d{"a": 1, "b": 3}, 0, (s, f, n) -> s * 10 + n)')
    counted = shared + repeat(2, d(["b", "a"])).count("a")
    huge = shared + repeat(2, d([1, 2**63 - 100])).count(1)
    for _ in range(2):
        assert [counted.mean(), digits.mean(), huge.mean()] == [1, Fraction(13, 2), 1]


def test_map_refuses_an_outcome_that_it_never_saw():
    for ask in (
        lambda: Roll("3d6>4").map(abs).mean(dialect="roll20"),
        lambda: Roll("d(n)").map(abs, variables={"n": [4]}).mean(variables={"n": [8]}),
        lambda: Roll('(a: d(n), b: "x")').map(lambda r: r["a"], variables={"n": [1]}).mean(variables={"n": [2]}),
    ):
        with pytest.raises(OddsmithError, match="never saw"):
            ask()
    assert Roll("3d6>4").map(abs, dialect="roll20").mean(dialect="roll20") == Fraction(3, 2)
    assert Roll('d{1, 3, 4, "x"}').map(lambda x: len(str(x * 3))).evaluate().mean() == Fraction(7, 4)
    assert Roll('d{"x", "yy"}').map(len).mean() == Fraction(3, 2)


def test_fractions_are_outcomes_like_any_other():
    half = Fraction(1, 2)
    roll = d(3) * 0.5
    assert roll.rows() == [(half, Fraction(1, 3)), (1, Fraction(1, 3)), (3 * half, Fraction(1, 3))]
    assert (roll.mean(), roll.median(), roll.quantile(1), roll.at_least(1)) == (1, 1, 3 * half, Fraction(2, 3))
    assert roll.probability(0.5) == roll.at_most(Fraction(2, 3)) == Fraction(1, 3)
    assert roll.map(lambda x: x * x).mean() == Fraction(7, 6)
    assert Roll("d3 * 1/3.0").map(lambda x: x.denominator).rows() == [(1, Fraction(1, 3)), (3, Fraction(2, 3))]
    assert (roll // 0.4).mean() == 2
    assert Roll("d6! / 4.0").rows(range=(0, 1))[-1].outcome == (Fraction(5, 4), True)
    assert Roll("(a: d1 / 3.0, b: 2)").rows() == [({"a": Fraction(1, 3), "b": 2}, 1)]


def test_a_result_lists_fractions_exactly():
    thirds = evaluate("d6! / 3.0")
    assert list(thirds.chances)[:3] == [Fraction(1, 3), Fraction(2, 3), 1]
    assert (thirds.median(), thirds.at_least(1.5), thirds.at_most(Fraction(1, 3))) == (
        1,
        Fraction(1, 3),
        Fraction(1, 6),
    )
    assert thirds.probability(Fraction(601, 3)) == Fraction(1, 6**101)
    assert thirds.to_numpy()[0][:3].tolist() == [1 / 3, 2 / 3, 1]
    assert thirds.to_pandas(fractions=True)["at_most"][Fraction(2, 3)] == Fraction(1, 3)
    assert evaluate("(a: d2 / 3.0, b_fraction: 1)").probability((Fraction(2, 3), 1)) == Fraction(1, 2)


def test_an_anydice_output_is_guarded_like_any_roll():
    total = evaluate("output 2d6").roll
    with pytest.raises(OddsmithError, match="one roll or two"):
        (total == 7) | (total == 11)
    with pytest.raises(OddsmithError, match="number of cards"):
        deal(2, total).evaluate()


def test_plain_input_of_any_length_is_answered():
    assert d(dict(repeat(30, d(6)).rows())).evaluate().mean() == 105
    assert d({1: 10**30, 2: 10**30}).mean() == Fraction(3, 2)
    assert d(6).quantile(1 / 7000) == 1
    assert repeat(5001, d(3)).median(exact=False) == 10002
    assert reduce(maximum, [d(2)] * 600).evaluate().probability(1) == Fraction(1, 2**600)
