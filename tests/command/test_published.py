"""The thirteen published tables and their formulas. docs/published.md gives their sources and errata."""

import math
import re
import shlex
from fractions import Fraction

import pytest

from harness import ROOT, exact, output, results, table

FENG_SHUI = {
    "closed": ("fengshui_closed()", "0", "35/6"),
    "closed-fortune": ("fengshui_closed(1)", "7/2", "35/4"),
    "open": ("fengshui()", "0", "532/25"),
    "open-fortune": ("fengshui(1)", "7/2", "7259/300"),
    "open-two-fortune": ("fengshui(2)", "7", "4067/150"),
    "gambler": ("fengshui_gambler()", "16/5", "276/25"),
    "double": ("fengshui_double()", "0", "1064/25"),
    "double-fortune": ("fengshui_double(1)", "7/2", "13643/300"),
}
CHRONICLES = {"10-again": "cofd(n)", "9-again": "cofd(n, 9)", "8-again": "cofd(n, 8)", "rote": "cofd(n, rote: true)"}


def printed_rows(name):
    return [line.split() for line in (ROOT / f"tests/data/published/{name}.txt").read_text().splitlines()]


def is_printed_right(chance, printed):
    """Whether it is the rounded or the cut-off true value."""
    figure = printed.rstrip("%")
    unit = Fraction(1, 10 ** len(figure.partition(".")[2]))
    true = chance * (100 if printed.endswith("%") else 1) / unit
    return Fraction(figure) / unit in (math.floor(true), math.floor(true + Fraction(1, 2)))


def grid(question, *variables):
    found = results("--exact", question, *(f"--for={variable}" for variable in variables))
    return {tuple(result["for"].values()): Fraction(result["fraction"]) for result in found}


@pytest.mark.parametrize("name", FENG_SHUI)
def test_feng_shui(name):
    roll, mean, variance = FENG_SHUI[name]
    assert (exact(f"mean({roll})"), exact(f"variance({roll})")) == (Fraction(mean), Fraction(variance))
    exactly = table(roll, "--range", "-10..60")
    at_least = grid(f"P({roll} >= k)", "k=-10..60")
    header, *rows = printed_rows(f"fengshui-{name}")
    wrong = []
    for label, *figures in (row[i : i + 3] for row in rows for i in range(0, len(row), 3)):
        outcome = int(label.rstrip("+"))
        if label.endswith("+"):
            right = is_printed_right(at_least[outcome,], figures[0])
        elif name.startswith("closed"):
            right = is_printed_right(exactly[outcome], figures[0])
            right = right and exactly[outcome] == Fraction(int(figures[1]), int(header[-1]))
        else:
            right = all(map(is_printed_right, (exactly[outcome], at_least[outcome,]), figures))
        wrong += [] if right else [label]
    assert len(rows) > 10
    assert wrong == (["46+"] if name == "open-two-fortune" else [])
    if wrong:
        assert is_printed_right(at_least[50,], "0.0002%")
        assert is_printed_right(at_least[46,], "0.0006%")


def test_shadowrun():
    header, *rows = printed_rows("shadowrun-targets")
    chances = grid("P(shadowrun3(1, t, x) == 1)", "t=2..24", "x=4,6,8,10,12,20")
    cells = {(int(row[0]), int(die[1:])): cell for row in rows for die, cell in zip(header[1:], row[1:], strict=True)}
    assert cells.keys() == chances.keys()
    assert [at for at, cell in cells.items() if not is_printed_right(chances[at], cell)] == [(16, 6), (22, 8)]
    assert is_printed_right(chances[16, 6], ".013889")
    assert is_printed_right(chances[22, 8], ".005859")


@pytest.mark.parametrize("name", CHRONICLES)
def test_chronicles(name):
    chances = grid(f"P({CHRONICLES[name]} >= s)", "n=1..15", "s=1..12")
    rows = printed_rows(f"cofd-{name}")[1:]
    cells = {(int(row[0]), s): cell for row in rows for s, cell in enumerate(row[2:], 1)}
    assert cells.keys() == chances.keys()
    assert [at for at, cell in cells.items() if not is_printed_right(chances[at], cell + "%")] == []


def test_shadowrun_formula():
    chances = grid("P(shadowrun3(n, t, x) == k)", "n=1,3,7", "t=2..45", "x=2,4,6,7,20", "k=0..3")
    for (n, t, x, k), chance in chances.items():
        q, r = (t - 1) // x, (t - 1) % x + 1
        p = Fraction(x + 1 - r, x ** (q + 1))
        assert chance == math.comb(n, k) * p**k * (1 - p) ** max(n - k, 0)


@pytest.mark.parametrize(("rote", "hit"), [("false", Fraction(3, 10)), ("true", Fraction(51, 100))])
def test_chronicles_formulas(rote, hit):
    for (n, r), mean in grid(f"mean(cofd(n, r, {rote}))", "n=1..30", "r=8..11").items():
        assert mean == 10 * hit * n / (r - 1)
    for (n, _), chance in grid(f"P(cofd(n, r, {rote}) == 0)", "n=1..30", "r=8..11").items():
        assert chance == (1 - hit) ** n
    for (s, r), chance in grid(f"P(cofd(1, r, {rote}) >= s)", "s=1..30", "r=8..11").items():
        assert chance == hit * Fraction(11 - r, 10) ** (s - 1)


def laid_out(*arguments):
    """The rows of the first table that the command prints, without percent signs or bars."""
    rows = [
        re.findall(r"[-\d.]+\+?", line) for line in output(*arguments).splitlines() if re.match(r" *-?\d+\+?  ", line)
    ]
    assert rows
    return rows


@pytest.mark.parametrize("name", CHRONICLES)
def test_one_command_lays_out_each_chronicles_table(name):
    rows = laid_out(f"P({CHRONICLES[name]} >= s)", "--for=n=1..15", "--for=s=1..12", "--digits=2", "--truncate")
    pairs = zip(rows, ([row[0], *row[2:]] for row in printed_rows(f"cofd-{name}")[1:]), strict=True)
    differing = [cells for a, b in pairs for cells in zip(a, b, strict=True) if cells[0] != cells[1]]
    assert differing == ([("0.30", "0.31")] if name == "10-again" else [])


def test_one_command_lays_out_the_shadowrun_table():
    rows = laid_out("mean(shadowrun3(1, t, x))", "--for=t=2..24", "--for=x=4,6,8,10,12,20", "--digits=6")
    pairs = zip(rows, printed_rows("shadowrun-targets")[1:], strict=True)
    differing = [theirs for a, b in pairs for ours, theirs in zip(a, b, strict=True) if ours.lstrip("0") != theirs]
    assert differing == [".138889", ".005860"]


@pytest.mark.parametrize("name", FENG_SHUI)
def test_one_command_lays_out_each_feng_shui_table(name):
    rows = printed_rows(f"fengshui-{name}")[1:]
    cells = [[cell.rstrip("%") for cell in row[i : i + 3]] for row in rows for i in range(0, len(row), 3)]
    outcomes = [int(row[0]) for row in cells if not row[0].endswith("+")]
    is_closed = name.startswith("closed")
    ours = laid_out(FENG_SHUI[name][0], f"--range={min(outcomes)}..{max(outcomes)}", f"--digits={4 - is_closed}")
    wanted = [row[:2] if is_closed else row for row in cells]
    # A certainty is printed as 100%, with no places.
    wanted = [["100" if cell == "100.0000" else cell for cell in row] for row in wanted]
    missing = [row for row in wanted if not any(each[: len(row)] == row for each in ours)]
    assert missing == ([["46+", "0.0002"]] if name == "open-two-fortune" else [])


@pytest.mark.parametrize(
    ("study", "tables", "formulas"),
    [
        ("chronicles", ["75.99%  31.00%", "Rote"], ["3n/(r - 1)", "51n/(10(r - 1))", "= (49/100)^n"]),
        ("shadowrun", ["0.003906  0.013889"], ["(x - ((t - 1) mod x))/x^(floor((t - 1)/x) + 1)", "C(n, i) * p^i"]),
        ("fengshui", ["22.8571%  85.7143%", "Double, Fortune"], ["variance = 13643/300", "mean = 16/5"]),
    ],
)
def test_each_study_is_one_file(study, tables, formulas):
    commands = re.findall(r"^#   oddsmith (.*)$", (ROOT / f"examples/{study}.dice").read_text(), re.MULTILINE)
    for command, wanted in zip(commands, (tables, formulas), strict=True):
        text = output(*shlex.split(command), "--max-time=250")
        assert [each for each in wanted if each not in text] == []
        assert "Checked" not in text
