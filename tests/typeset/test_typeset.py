"""Compiles the LaTeX and renders the HTML, and reads the text back from the pages."""

import os
import subprocess

import pytest

from harness import ROOT, output

SPECIALS = r"\ { } $ & # _ % ^ ~ < > | ` ' [x] *y -- ,, !` ?` \end{document} \input{a} ^^M"
LATIN = " ".join(map(chr, range(0xA1, 0x180)))
OTHERS = "− ≥ ≤ ≠ × ∞ α Ω ♠ – — ‘a’ „b … € → Ж 龍 🎲 e\u0301"
LONG = "A name that goes on " * 8
CALLS = {
    "a roll": ["d6! - d6!"],
    "rolls": ["3d6", "4d6kh3", "d20", "2d10", "d12 + 4", f"--name={LONG}", f"--name={'W' * 90}"],
    "a grid": ["P(cofd(n) >= s)", "--for=n=1..60", "--for=s=1..12", "--x-label=Successes ≥", "--digits=2"],
    "fractions": ["40d20kh2", "--exact"],
    "records": ['(a: d3, b: d{"[one]", "*two", "−3"}, c: d2, d: d2)'],
    "specials": ["d2", f"--title={SPECIALS}", f"--x-label={SPECIALS}"],
    "letters": ["d2", f"--title={LATIN} {OTHERS}"],
    "a fit": ["fit", "fail 25%, partial 45%, success 30%", "--dice=d6"],
    "a check": ["check", "tests/data/published/fengshui-open.txt", "d6! - d6!"],
    "a solution": ["solve", "P(cofd(n) >= 5) >= 90%", "--for=n=1..50"],
    "a named formula": ["formula", 'd6! as "x − y ≥ 2"'],
    "long formulas": ["formula", "20d6kh3", "3d20!", "d10!>=9 - d4!", "d6! + d8! + d10!"],
    "general formulas": [
        "formula",
        "mean(n d20kh3); P(cofd(n) >= 12); P(6d6 >= n); P(n d(big_x) >= 9)",
        "--in=n",
        "--in=big_x",
    ],
    **{
        study: line.split()[2:]
        for study in ("chronicles", "shadowrun", "fengshui")
        for line in (ROOT / f"examples/{study}.dice").read_text().splitlines()
        if line.startswith("#   oddsmith formula")
    },
}


def text_of(pdf):
    return subprocess.run(["pdftotext", "-layout", pdf, "-"], capture_output=True, text=True, check=True).stdout


def compiled(folder, engine, call):
    output(*call, "--output", folder / "odds.tex")
    (folder / "book.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,booktabs}\begin{document}\input{odds}\par The end.\end{document}"
    )
    done = subprocess.run(
        [engine, "-interaction=nonstopmode", "book.tex"], cwd=folder, capture_output=True, timeout=300
    )
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-3000:]
    assert [line for line in log.splitlines() if line.startswith("Overfull")] == []
    return text_of(folder / "book.pdf")


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
@pytest.mark.parametrize("name", CALLS)
def test_the_latex_compiles_and_stays_on_the_page(tmp_path, name, engine):
    assert "The end." in compiled(tmp_path, engine, CALLS[name])


def test_users_text_comes_out_of_latex_as_it_went_in(tmp_path):
    text = compiled(tmp_path, "lualatex", ["d2", f"--title={SPECIALS}"])
    assert "".join(SPECIALS.split()) in "".join(text.split())
    assert "− ≥ 2 [U+9F8D]" in compiled(tmp_path, "pdflatex", ["d2", "--title=− ≥ 2 龍"])


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        (["d6! - d6!"], "14.2857%"),
        (CALLS["a grid"][:2] + ["--for=s=1..4", "--title=− ≥ 2"], "− ≥ 2"),
        (['d{"<b>a</b>", "&lt;"}', "--title=<script>document.write(6 * 7)</script>"], "<script>document.write(6 * 7)"),
        (["formula", "P(2d6 >= t)", "--in=t"], "9 <= t <= 12"),
    ],
)
def test_the_html_renders(tmp_path, call, shown):
    output(*call, "--output", tmp_path / "odds.html")
    browser = [os.environ.get("CHROMIUM", "chromium"), "--headless", "--no-sandbox", "--disable-background-networking"]
    places = [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={tmp_path / 'odds.pdf'}"]
    subprocess.run([*browser, *places, tmp_path / "odds.html"], capture_output=True, check=True, timeout=300)
    assert shown.replace(" ", "") in text_of(tmp_path / "odds.pdf").replace(" ", "")
