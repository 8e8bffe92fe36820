import doctest
import pickle
from fractions import Fraction

import numpy as np
import pytest

import oddsmith
from harness import ROOT, output
from oddsmith import LimitError, OddsmithError, d, evaluate, evaluate_all


def test_the_examples_in_the_manual():
    for outcome in (doctest.testmod(oddsmith), doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)):
        assert outcome.attempted > 0
        assert outcome.failed == 0


def test_a_tail_is_worked_out_when_it_is_asked_for():
    die = evaluate("d6! - 1")
    assert sum(die.chances.values()) + die.upper_tail.chance == 1
    for outcome in (-5, 0, die.upper_tail.edge - 1, die.upper_tail.edge, 600):
        assert die.probability(outcome) == (d(6).explode() - 1).probability(outcome)
        assert die.at_least(outcome) == (d(6).explode() - 1).at_least(outcome) == 1 - die.at_most(outcome - 1)
    assert evaluate("0 - d6!").probability(-601) == Fraction(1, 6**101)
    assert evaluate_all("d4; n d6!", variables={"n": iter([2, 1])})[2].probability(601) == Fraction(1, 6**101)
    assert evaluate("output [explode d6]", unbounded=True).probability(601) == Fraction(1, 6**101)


def test_labels_and_records():
    mixed = evaluate('if d2 == 1 then "miss" else d6!')
    assert (mixed.probability("miss"), mixed.probability(601)) == (Fraction(1, 2), Fraction(1, 2 * 6**101))
    with pytest.raises(OddsmithError, match="no order"):
        mixed.at_least(1)
    record = evaluate("(a: d2, b: d6!)")
    assert (record.probability((1, 7)), record.probability((3, 7))) == (Fraction(1, 72), 0)
    assert record.fields["b"].probability(601) == Fraction(1, 6**101)
    with pytest.raises(OddsmithError, match="past the listed"):
        record.probability((1, 601))


def test_floats_come_only_when_they_are_asked_for():
    with pytest.raises(OddsmithError, match="turn off `exact`"):
        evaluate("P(d6! * d6! - d20 * d4! >= 10)")
    rough = evaluate("P(d6! * d6! - d20 * d4! >= 10)", exact=False)
    assert (rough.exact, round(rough.value, 6)) == (False, 0.171708)
    assert 0 < rough.error_bound < 1e-12
    assert type(evaluate("d6", exact=False).probability(9)) is float
    assert all(evaluate(f"{n}d6", exact=False).at_least(0) <= 1 for n in range(2, 14))
    assert type(evaluate("d6").probability(9)) is Fraction


def test_numpy_and_pandas():
    outcomes, chances = evaluate("2d6").to_numpy()
    assert (outcomes.dtype, outcomes @ chances) == (np.int64, pytest.approx(7))
    frame = evaluate("d6!", range=(2, 4)).to_pandas(fractions=True)
    assert list(frame.index) == ["<=1", 2, 3, 4, "5+"]
    assert list(frame.loc[3]) == [Fraction(1, 6), Fraction(2, 3), Fraction(1, 2)]
    assert list(frame.loc["5+"]) == [Fraction(1, 3), Fraction(1, 3), None]
    assert evaluate("(a: d2, b: d4)").to_pandas()["exactly"].unstack().shape == (2, 4)
    grid = evaluate_all("P(n d2 >= s)", variables={"n": range(1, 3), "s": [2, 3, 4]})
    assert grid.to_numpy().tolist() == [[0.5, 0, 0], [1, 0.75, 0.25]]
    assert grid.to_pandas()["value"].unstack().to_numpy().tolist() == grid.to_numpy().tolist()
    assert evaluate_all(d(2), "d4").to_pandas().loc[("d4", 3), "value"] == 0.25


def test_jupyter_gets_a_chart():
    assert evaluate("2d6")._repr_svg_() == oddsmith.Roll("2d6")._repr_svg_() == output("2d6", "--format=svg")
    assert evaluate_all("2d6", "d12")._repr_svg_() == output("2d6", "d12", "--format=svg")
    assert evaluate("mean(d6)")._repr_svg_() is None


def test_reports_are_those_of_the_command():
    table = ROOT / "tests/data/published/shadowrun-targets.txt"
    assert not oddsmith.check(table.read_text(), "P(shadowrun3(1, t, x) == 1)", rows="t", columns="x").ok
    assert oddsmith.report("2d6", counts=True).text == output("2d6", "--counts")
    assert f"{evaluate('2d6')}\n" == output("2d6", "--exact")
    assert oddsmith.formula("d6!", format="latex").text == output("formula", "d6!", "--format=latex")
    assert str(oddsmith.roll("4d6kh3", seed=3, format="json")) == output("roll", "4d6kh3", "--seed=3", "--format=json")
    condition = "P(n d6 >= 9) > 50%"
    assert oddsmith.solve(condition, variables={"n": range(1, 9)}).text == output("solve", condition, "--for=n=1..8")
    assert output("--version").split()[-1] == oddsmith.__version__


def test_an_error_carries_its_diagnostic():
    with pytest.raises(OddsmithError) as caught:
        evaluate("d6\n2 + fengshu()")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.cause, error.fix) == ("`fengshu` is not defined", "did you mean `fengshui`?")
    assert (error.start, error.end) == ((2, 5), (2, 12))
    assert "^^^^^^^" in str(error)
    with pytest.raises(LimitError, match="limits.size"):
        evaluate("100d100", limits={"size": 9000})


@pytest.mark.parametrize(
    ("program", "options", "words"),
    [
        ("d6; d8", {}, "evaluate_all"),
        ("d6", {"exactly": True}, "no option"),
        ("d6", {"range": (1, 2**70)}, "`range` must be"),
        ("d6", {"limits": {"seconds": float("nan")}}, "not plain text"),
        ("d6 \ud800", {}, "not plain text"),
        ("d6\0", {}, "error"),
        ("d6", {"format": "csv"}, "no option"),
        ("n d6", {}, "in `variables`"),
        ("n d6", {"variables": {"n": [3, 1, 3]}}, "twice"),
        ("n d6", {"variables": {"n": []}}, "not a name with its values"),
    ],
    ids=range(10),
)
def test_a_bad_call_is_an_error(program, options, words):
    with pytest.raises(OddsmithError, match=words):
        evaluate(program, **options)


def test_notes_name_options_rather_than_flags():
    assert "`unbounded` lets" in evaluate("output [explode d6]").notes[0]
    assert "`exact` prevents" in evaluate("P(100000d6 > 350000)", exact=False).notes[0]
    assert "The seed 3 rolls the same again" in oddsmith.roll("d6", seed=3).text


def test_a_report_is_false_if_a_cell_is_wrong():
    assert oddsmith.check("1 50%\n2 50%", "d2")
    assert not oddsmith.check("1 50%\n2 40%", "d2")
    with pytest.raises(TypeError, match="must be text"):
        oddsmith.check(ROOT / "README.md", "d2")


def test_a_label_that_is_never_given_draws_a_warning():
    for roll in (evaluate("pbta(1)"), oddsmith.game("pbta", 1)):
        with pytest.warns(UserWarning, match="never gives 'Miss'"):
            assert roll.probability("Miss") == 0
