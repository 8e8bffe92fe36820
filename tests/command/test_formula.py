"""Evaluates the formulas as they are printed, in text and in LaTeX, against the engine's tables."""

import re
from fractions import Fraction

import pytest

from harness import exact, output, refusal, table

ROLLS = [
    *("d6!", "-d6!", "d6! - d6!", "d6! + d4!", "3d4! - 7", "2 * d4! + 1", "max(d4!, d4!)", "d6!p", "d2!"),
    *("d6!>=5", "d10!>=9 - d4!", "d4! - d3!>=2", "cofd(1, again: 9)", "cofd(3)", "cofd(2) - cofd(2, 8)"),
    *("cofd(2, rote: true)", "fengshui(2)", "fengshui_double()", "fengshui_gambler()", "savage_worlds(4)"),
]
REACH = 30


def as_text(latex):
    text = re.sub(
        r"(?m)^.*\\(begin|end)\{.*\n|\\left|\\right|\$| \\\\| \\par.*|\\hang.*style |\\allowbreak ", "", latex
    )
    text = text.replace(" \\quad for ", "   for ").replace("\\mathbin{/}", "/")
    text = text.replace(",\\ ", ", with ").replace(", \\dots, ", "..").replace("&& ", "  for ").replace("&=", "=")
    text = text.replace("\\ge", ">=").replace("\\le", "<=").replace("\\cdot", "*")
    text = text.replace("\\mathrm{E}[X]", "mean").replace("\\mathrm{Var}[X]", "variance")
    text = re.sub(r"\\text\{(.*?)\}", r"\1", text)
    return text.replace("\\frac{", "((").replace("}{", ")/(").replace("^{", "^((").replace("}", "))")


def value(formula, chances=None, **names):
    code = re.sub(r"P\(X = ([^)]*)\)", r"P[\1]", formula).replace("^", "**")
    code = re.sub(r"(?<=[\d)qrkz\]]) ?(?=[(qrkzP])|(?<=[)qrkz]) (?=\d)", "*", code)
    code = re.sub(r"\d+", r"F(\g<0>)", code)
    return eval(code, {"F": Fraction, "P": chances, **{name: Fraction(x) for name, x in names.items()}})


def residues(text):
    first, dots, last = text.partition("..")
    return range(int(first), int(last) + 1) if dots else [int(each) for each in text.split(",")]


def claims(text):
    """Each printed claim within reach, as (relation, outcome, formula, names)."""
    for heading, body in re.findall(r"^For (.*):\n((?:  .*\n)+)", text, re.MULTILINE):
        for relation, place, formula, rs in re.findall(r"P\(X (\S+) (\S+)\) = (.*?)(?:   for r = (.*))?\n", body):
            if place != "k":
                yield relation, int(place), formula, {}
            elif match := re.fullmatch(r"k = (.*), with q >= (-?\d+)", heading):
                for names in ({"q": q, "r": r} for q in range(int(match[2]), REACH) for r in residues(rs)):
                    yield relation, int(value(match[1], **names)), formula, names
            else:
                sign, start = re.fullmatch(r"k ([<>])= (-?\d+)", heading).groups()
                for k in range(int(start), 2 * REACH) if sign == ">" else range(-2 * REACH, int(start) + 1):
                    yield relation, k, formula, {"k": k}


@pytest.mark.parametrize("form", ["text", "latex"])
@pytest.mark.parametrize("roll", ROLLS)
def test_the_printed_formulas_give_the_engines_chances(roll, form):
    printed = output("formula", roll, "--format", form)
    text = as_text(printed) if form == "latex" else printed
    listed = table(roll, f"--range={-3 * REACH}..{3 * REACH}")
    chances = {k: listed.get(k, Fraction(0)) for k in range(-3 * REACH, 3 * REACH + 1)}
    below = exact(f"P(({roll}) < {-3 * REACH})")
    covered = set()
    for relation, k, formula, names in claims(text):
        if abs(k) > REACH:
            continue
        at_most = below + sum(chance for outcome, chance in chances.items() if outcome <= k)
        true = {"=": chances[k], "<=": at_most, ">=": 1 - at_most + chances[k]}[relation]
        assert value(formula, chances, **names) == true, (relation, k)
        covered.add(k)
    assert covered >= {k for k in range(-REACH, REACH + 1) if chances[k]}
    facts = dict(re.findall(r"^ *(G\(z\)|mean|variance) = (.*)$", text, re.MULTILINE))
    assert (value(facts["mean"]), value(facts["variance"])) == (exact(f"mean({roll})"), exact(f"variance({roll})"))
    z = Fraction(21, 20)
    assert value(facts["G(z)"], z=1) == 1
    assert float(value(facts["G(z)"], z=z)) == pytest.approx(float(sum(p * z**k for k, p in chances.items())), rel=2e-3)


def test_the_published_formulas():
    assert "P(X >= k) = (7 - r)/6^(q + 1)   for r = 1..6" in output("formula", "d6!")
    assert "P(X >= k) = 3/10*(1/5)^(k - 1)" in output("formula", "cofd(1, again: 9)")


@pytest.mark.parametrize(("roll", "cause"), [("d6! * d6!", "no closed form"), ("blades(2)", "a roll of numbers")])
def test_a_roll_with_no_formula_is_refused(roll, cause):
    assert cause in refusal("formula", roll)
