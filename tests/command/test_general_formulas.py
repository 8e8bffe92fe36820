"""Formulas in parameters. Each is evaluated as it is printed, far outside the values that were used to find it."""

import itertools
import json
import random
import re
import shlex
from fractions import Fraction

import pytest
import sympy
from sympy.parsing.sympy_parser import convert_xor, implicit_multiplication, parse_expr, standard_transformations

from harness import ROOT, ROUNDS, exact, output, refusal, results, run

KNOWN = [line.split("\t") for line in (ROOT / "tests/data/formulas.tsv").read_text().splitlines()[1:]]

# A question, its parameters, its status, and some far points.
QUESTIONS = [
    ("variance(cofd(n, again: r))", "n r=8..11", "proved", "500,8 77,11"),
    ("P(cofd(n) >= s)", "n s", "proved", "60,25 3,31 3,2"),
    ("P(cofd(n, again: r) >= 3)", "n r=8..11", "proved", "1,11 2,11 150,9"),
    ("P(cofd(1, again: r) >= s)", "r=8..11 s", "proved", "11,1 11,2 9,300"),
    ("P(shadowrun3(n, t, x) == s)", "n t=2.. x=2.. s=0..", "proved", "50,77,31,2 3,2,2,9"),
    ("P(n d(x)cs>=(t) >= 3)", "n x t", "proved", "1,5,1 2,5,1 3,5,1 90,70,50 90,70,71"),
    ("variance(d(x)!)", "x=2..", "proved", "700"),
    ("mean(d(x)!p + d(x)!o)", "x=2..", "proved", "333"),
    ("mean(n d(x)kh1)", "n x", "proved", "70,90"),
    ("variance(n d6kl1)", "n", "proved", "400"),
    ("mean(4d(x)kh3)", "x", "proved", "300"),
    ("mean(n d6kh3)", "n=0..", "proved", "0 2 350"),
    ("mean(n d8dl1)", "n", "proved", "200"),
    ("P(3d6 >= t)", "t=-5..", "proved", "-5 12 9000"),
    ("P(n d(x) >= t)", "n x t", "proved", "60,50,1500 60,50,3001"),
    ("P(2d(x) >= t)", "x t", "proved", "900,700 900,1700 900,1801"),
    ("P(d(x) > d(y))", "x y", "proved", "800,801 801,800"),
    ("P(2d20kh1 + b >= t)", "b=-9.. t", "proved", "700,711 700,721"),
    ("P(d6! - d6! == t)", "t=-999..", "proved", "-600 -601 604 0"),
    ("P(2d6! >= t)", "t", "proved", "607"),
    ("P(max(d(x)!, d6!) >= t)", "x=2.. t", "proved", "97,400"),
    ("mean(abs(d(x) - d(x)))", "x", "proved", "600"),
    ("mean((d(x))d(y)rr1)", "x y=2..", "proved", "80,90"),
    ("mean(min(n, 50) d6)", "n", "proved", "50 51 9000"),
    ("mean(n d{0: a, 1, 2: 3})", "n a", "proved", "300,400"),
    ("P(n d6cs>=6 >= 1) / P(n d6cs>=5 >= 1)", "n", "proved", "250"),
    ("mean(d(x) / 3)", "x", "proved", "7001 7002 7003"),
    ("mean(max(d6! - a, 0))", "a", "checked", "509 514"),
    ("mean(longest_run(n d4))", "n", "checked", "333"),
    ("P(largest_set(3d(x)) >= 2)", "x", "checked", "555"),
    ("P(let p = n d(x) in count(p, 1) > 0 and count(p, 2) == 0)", "n x=2..", "checked", "70,60 1,2"),
    ("def f(k) = if k <= 0 then 0 else d6 + f(k - 1); variance(f(n))", "n", "checked", "222"),
    ("P(count(deal(n, d13, copies: 4), 1) >= 1)", "n=1..52", "proved", "52 17"),
    ("P(count(deal(h, d60 <= k), 1) >= 2)", "h=1..60 k=0..60", "proved", "7,24 60,1 1,60 31,30"),
    ("P(count(deal(7, d{1: a, 0: b}), 1) >= s)", "a b=7.. s", "proved", "240,360,5 2,9,3"),
    ("variance(deal(h, d(x), copies: 4))", "h=1..8 x=2..", "proved", "8,2 5,40"),
    ("mean(only(n d6, >=t))", "n t", "proved", "300,4 9,7"),
    ("mean(n d6kh(k))", "n k", "proved", "4,3 40,17 3,9"),
    ("mean(n d(x)kl(k))", "n x k", "proved", "4,6,3 20,30,7"),
    ("P(n d6kh3 >= t)", "n t=3..18", "checked", "90,17 2,12"),
]


def in_options(parameters):
    return [f"--in={each}" for each in parameters.split()]


def added_up(value):
    """Term by term, from the outermost sum in, as a reader would."""
    if not isinstance(value, sympy.Sum):
        return value.func(*map(added_up, value.args)) if value.has(sympy.Sum) else value.doit()
    *inner, (index, low, high) = value.limits
    term = sympy.Sum(value.function, *inner) if inner else value.function
    return sympy.Add(*(added_up(term.xreplace({index: sympy.Integer(i)})) for i in range(low, high + 1)))


def by_sympy(result, point):
    numbers = {name: sympy.Integer(x) for name, x in point.items()}
    value = added_up(sympy.sympify(result["expression"], locals=numbers))
    return Fraction(value.p, value.q)


def parsed(text, names):
    """For a formula or a condition as a person reads it."""
    letters = {name: sympy.Symbol(name) for name in re.findall(r"\b[a-z]\b|(?<=\d)[a-z]\b", text)}
    text = re.sub(r", (\w) = ", r", \1, ", text).replace("..", ", ").replace(" mod ", " % ")
    text = re.sub(r"(?<=\d)(?=[a-z(])", "*", text)
    known = {"C": sympy.binomial, "sum": sympy.Function("series")}
    steps = (*standard_transformations, implicit_multiplication, convert_xor)
    value = parse_expr(text, letters | names | known, transformations=steps)
    return added_up(value.replace(known["sum"], lambda term, *limits: sympy.Sum(term, limits)))


def holds(condition, names):
    for part in filter(None, condition.split(" and ")):
        pieces = re.split(r" (<=|>=|<|>|=) ", part)
        sides = [parsed(side, names) for side in pieces[::2]]
        for a, sign, b in zip(sides, pieces[1::2], sides[1:], strict=False):
            if not {"<=": a <= b, ">=": a >= b, "<": a < b, ">": a > b, "=": a == b}[sign]:
                return False
    return True


def by_lines(lines, point):
    """Just one case may hold."""
    names = {name: sympy.Integer(x) for name, x in point.items()}
    equations = [re.fullmatch(r"(.*?) = (.*?)(?:   +for (.*))?", line) for line in itertools.takewhile(bool, lines)]
    for left, right, _ in (each.groups() for each in equations if each[1].startswith("where ")):
        names[left[6:]] = parsed(right, names)
    cases = [each for each in equations if not each[1].startswith("where ") and holds(each[3] or "", names)]
    assert len(cases) == 1
    value = parsed(cases[0][2], names)
    return Fraction(value.p, value.q)


def latex_as_lines(latex):
    """Undoes the typesetting, from the innermost braces out."""
    lines = [line.strip() for line in latex.splitlines() if line.startswith("  ")]
    for i, line in enumerate(lines):
        line = re.sub(r"\\left|\\right|\$| \\\\$| \\par.*|\\hang.*?style |\\allowbreak |\\,", "", line)
        line = re.sub(r"\\(?:text|mathrm)\{(.*?)\}", r"\1", line).replace("&=", "=")
        for old, new in [(" && ", "   for "), (" \\quad for ", "   for "), ("\\mathbin{/}", "/"), ("\\cdot", "*")]:
            line = line.replace(old, new)
        for old, new in [
            ("\\ge", ">="),
            ("\\le", "<="),
            ("\\lfloor ", "floor("),
            (" \\rfloor", ")"),
            ("\\bmod", "mod"),
        ]:
            line = line.replace(old, new)
        for _ in range(line.count("{")):
            line = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", line)
            line = re.sub(r"\\binom\{([^{}]*)\}\{([^{}]*)\}", r"C(\1, \2)", line)
            line = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", line)
        lines[i] = re.sub(r"(?<! ) {2}(?! )", " ", line)
    return lines


@pytest.mark.parametrize(("question", "right", "options", "points"), KNOWN, ids=[row[0] for row in KNOWN])
def test_the_known_formulas_are_proved(question, right, options, points):
    result = results("formula", question, *shlex.split(options))[0]
    assert result["status"] == "proved"
    assert len(result["expression"]) <= len(right) + 40
    for point in ({name: int(x) for name, x in re.findall(r"(\w)=(\d+)", each)} for each in points.split(";")):
        assert by_sympy(result, point) == by_lines(result["lines"], point) == by_sympy({"expression": right}, point)


@pytest.mark.parametrize(("question", "parameters", "status", "points"), QUESTIONS, ids=[row[0] for row in QUESTIONS])
def test_a_formula_gives_the_engines_values_far_out(question, parameters, status, points):
    result = results("formula", question, *in_options(parameters))[0]
    assert result["status"] == status
    for values in points.split():
        point = dict(zip(result["parameters"], map(int, values.split(",")), strict=True))
        true = exact(question, *(f"--for={name}={x}" for name, x in point.items()))
        assert by_sympy(result, point) == true
        assert by_lines(result["lines"], point) == true
        if "\\sum" not in result["latex"]:
            assert by_lines(latex_as_lines(result["latex"]), point) == true


def random_question(chooser):
    def number():
        return chooser.choice(["n", "x", "(n + 1)", "2", "3", "4"])

    def dice():
        count, sides = chooser.choice(["1", "1", "2", "n"]), chooser.choice(["4", "6", "(x + 1)"])
        modifier = chooser.choice(["", "", "", "!", "kh1", "kl1", "ro1", "min2", f"cs>=({number()})", "!cs>=3", "dl1"])
        return f"({count})d{sides}{modifier}"

    def roll(depth):
        if depth == 0:
            return dice()
        a, b = roll(depth - 1), roll(depth - 1)
        return chooser.choice(
            [
                f"({a} + {b})",
                f"({a} - {number()})",
                f"max({a}, {number()})",
                f"min({a}, {b})",
                f"(if {a} > {number()} then {b} else 0)",
                f"(let r = {a} in r * r - r)",
                f"({a} // 2)",
            ]
        )

    body = roll(chooser.choice([0, 1, 1]))
    sign = chooser.choice([">=", "<", "=="])
    return chooser.choice([f"mean({body})", f"variance({body})", f"P({body} {sign} {number()})"])


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
def test_random_questions_get_right_formulas_or_none(seed):
    chooser, found = random.Random(seed), 0
    for question in (random_question(chooser) for _ in range(8)):
        names = sorted(set(re.findall(r"\b[nx]\b", question)))
        done = run(
            "formula", question, *in_options(" ".join(names)), "--format=json", "--max-work=0.4", "--max-time=250"
        )
        if done.returncode != 0:
            continue
        found += 1
        result = json.loads(done.stdout)["results"][0]
        for _ in range(3):
            point = {name: chooser.choice([1, 2, 3, chooser.randrange(27, 36)]) for name in names}
            assert by_sympy(result, point) == exact(question, *(f"--for={k}={x}" for k, x in point.items())), question
    assert found >= 2


@pytest.mark.parametrize("cap", ["50", "5 * 60", "7^3", "mean(100d6)"])
def test_a_guess_is_confirmed_beyond_what_the_constants_make(cap):
    question = f"def f(k) = if k <= 0 then 0 else d6 + f(k - 1); mean(f(floor(min(n, {cap}))))"
    result = results("formula", question, "--in=n")[0]
    assert by_sympy(result, {"n": 10**6}) == exact(question, "--for=n=1000000")


def test_a_lone_exception_is_not_missed():
    result = results("formula", "mean(largest_set(2d(x)) + (x == 333))", "--in=x")[0]
    assert [by_sympy(result, {"x": x}) - Fraction(1, x) for x in (332, 333, 334)] == [1, 2, 1]
    assert re.search(r"Checked, but not proved: it is exact at x = 1 to \d{3}", result["standing"])


@pytest.mark.parametrize("question", ["P(d6!>=5 >= n)", "P(d6! * d6! >= n)", "mean(max(n d6!!kh1, 9))"])
def test_where_none_is_found_it_says_so(question):
    done = run("formula", question, "--in=n", "--format=json", "--max-time=250")
    result = json.loads(done.stdout)["results"][0]
    assert (done.returncode, result["expression"], result["status"]) == (1, None, None)
    assert result["lines"] == [result["standing"]]
    assert result["standing"].startswith("No formula was found")


@pytest.mark.parametrize(
    ("question", "parameters", "line"),
    [
        ("mean(cofd(n, again: r))", "n r=8..11", "mean = 3n/(r - 1)"),
        ("mean(2d(x)kh1)", "x", "mean = (x + 1)(4x - 1)/(6x)"),
        ("P(cofd(n) >= 1)", "n", "P = 1 - (7/10)^n"),
        ("P(d6! >= t)", "t", "P = (6 - ((t - 1) mod 6))/6^(floor((t - 1)/6) + 1)"),
        ("mean(dice d(sides))", "dice sides", "mean = dice * (sides + 1)/2"),
        ("P(count(deal(h, d60 <= k), 1) >= 1)", "h=1..60 k=1..59", "P = 1 - C(60 - k, h)/C(60, h)"),
        ("n d6", "n", "variance = 35n/12"),
        ("d(x) == 1", "x", "P = 1/x"),
    ],
)
def test_it_is_written_as_a_person_would(question, parameters, line):
    assert line in output("formula", question, *in_options(parameters)).splitlines()


@pytest.mark.parametrize("name", ["N", "E", "S", "limit", "lambda", "DC", "i", "p", "pool_size", "Point"])
def test_sympy_reads_any_name_as_a_symbol(name):
    text = results("formula", f"P(({name})d6!!cs>=(t) >= 14)", f"--in={name}", "--in=t=2..")[0]["expression"]
    value = sympy.sympify(text).subs({sympy.Symbol(name): 20, sympy.Symbol("t"): 3}).doit()
    assert Fraction(value.p, value.q) == exact("P(20d6!!cs>=3 >= 14)")


def test_other_names_take_their_values_from_for():
    found = results("formula", "mean(n d(x))", "--in=n", "--for=x=4,6")
    assert [(each["for"], each["expression"]) for each in found] == [({"x": 4}, "5*n/2"), ({"x": 6}, "7*n/2")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mean(d(x)!)", "--in=x"], "never ends, when x=1"),
        (["mean(cofd(3, r))", "--in=r=8.."], "when r=12"),
        (['mean(if n > 500 then error("too many") else n d6)', "--in=n"], "too many"),
        (["sd(n d6)", "--in=n"], "variance"),
        (["mean(n d6)", "--in=n", "--in=m"], "nothing uses it"),
        (["mean(n d6)", "--in=n", "--for=n=1..3"], "in both"),
        (["mean(n d6)", "--in=n=5..1"], "not a name with its range"),
        (["mean(n d6)", "--in=n=1,2"], "not a name with its range"),
        (["mean(n d6)"], "--in n"),
        (["let r = d6 in P(n d6 > r)", "--in=n"], "depends on a roll"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    assert cause in refusal("formula", *arguments, "--max-time=250")


def test_cases_come_in_order_and_are_plain():
    lines = results("formula", "P(d20 + n / 4 >= 15)", "--in=n")[0]["lines"]
    assert [line.partition(" for ")[2] for line in lines[:2]] == ["n <= 59", "n >= 60"]
    lines = results("formula", 'P(blades(min(1 + xp / 1000, 4)) == "critical")', "--in=xp=0..")[0]["lines"]
    assert [re.findall(r"\d+", line)[-1] for line in lines[:4]] == ["999", "1999", "2999", "3000"]
