"""Titles, labels and sizes, and the formats for print. tests/typeset compiles and renders them."""

import math
import re
import struct
import xml.etree.ElementTree as ET
from fractions import Fraction
from html.parser import HTMLParser

import openpyxl
import pytest

from harness import output, refusal, run, table

SVG = "{http://www.w3.org/2000/svg}"
GRID = ["P(n d6 >= s)", "--for=n=1..3", "--for=s=2..4"]
AWKWARD = ["<b>&amp;", "=1+1", "007", "7", "1/2", "TRUE", "_x0041_", "<r><t>a</t></r>", "50%", "− ≥ 龍"]
LABELS = "d{" + ", ".join(f'"{label}"' for label in AWKWARD) + "}"


def chart(*arguments):
    return ET.fromstring(output(*arguments, "--format=svg"))


def words(root):
    return [element.text for element in root.iter(f"{SVG}text")]


def sheet(tmp_path, *arguments):
    output(*arguments, "--output", tmp_path / "odds.xlsx")
    return [list(row) for row in openpyxl.load_workbook(tmp_path / "odds.xlsx").active.iter_rows()]


@pytest.mark.parametrize("form", ["text", "markdown", "csv", "html", "latex", "svg"])
def test_every_format_takes_the_users_words(form):
    names = ["--name=Standard", "--name=Heroic", "--title=Ability scores", "--x-label=Score"]
    text = output("3d6", "4d6kh3", *names, "--format", form)
    assert all(word in text for word in ("Standard", "Heroic", "Ability scores", "Score"))
    assert ("4d6kh3" in text) == (form in ("text", "markdown"))
    text = output(*GRID, "--title=Tests", "--x-label=Target", "--y-label=Dice", "--name=Easy", "--format", form)
    assert all(word in text for word in ("Tests", "Dice", "Easy"))
    assert "P(n d6" not in text


@pytest.mark.parametrize("form", ["svg", "html", "latex"])
def test_notes_about_notation_stay_out_and_that_it_is_not_exact_stays_in(form):
    done = run("P(d6! * d6! - d4r1 * d4! >= 10)", "--format", form)
    assert "Not exact" in done.stdout
    assert "Foundry" not in done.stdout
    assert "Foundry" in done.stderr
    assert "floating point" in output("d20", "--float", "--format", form)


@pytest.mark.parametrize("call", [["3d6"], ["3d6", "d20", "P(d6 > 2)"], GRID])
@pytest.mark.parametrize(
    ("size", "width", "height", "pixels"),
    [
        ("800x900", "800", "900", (800, 900)),
        ("4 × 6 in", "101.6mm", "152.4mm", (1200, 1800)),
        ("2400px x 3000px", "2400", "3000", (2400, 3000)),
    ],
)
def test_a_picture_has_its_size_and_everything_is_within_it(tmp_path, call, size, width, height, pixels):
    root = chart(*call, "--size", size)
    assert (root.get("width"), root.get("height")) == (width, height)
    across, down = map(float, root.get("viewBox").split()[2:])
    places = [(float(each.get("x")), float(each.get("y"))) for each in root.iter() if each.get("x")]
    assert all(0 <= x <= across and 0 <= y <= down for x, y in places)
    assert max(y for _, y in places) > 0.9 * down
    output(*call, "--size", size, "--output", tmp_path / "a.png")
    data = (tmp_path / "a.png").read_bytes()
    assert (data[:4], struct.unpack(">II", data[16:24])) == (b"\x89PNG", pixels)


@pytest.mark.parametrize("call", [["n d6", "--for=n=1..20"], ["n d2", "--for=n=1..9", "--chart=bars"], GRID])
def test_black_and_white_has_no_colour(call):
    colours = set(re.findall(r"#(..)(..)(..)\"", output(*call, "--black-and-white", "--format=svg")))
    assert len(colours) > 1
    assert all(red == green == blue for red, green, blue in colours)


@pytest.mark.parametrize("style", [[], ["--black-and-white"]])
def test_twenty_curves_are_each_tagged_and_no_tags_overlap(style):
    root = chart("n d6", "--for=n=1..20", *style)
    tags = [(group.find(f"{SVG}rect"), words(group)[0]) for group in root.iter(f"{SVG}g") if words(group)]
    assert [text for _, text in tags] == [f"n={n}" for n in range(1, 21)]
    boxes = [[float(box.get(key)) for key in ("x", "y", "width", "height")] for box, _ in tags]
    for i, (x, y, width, height) in enumerate(boxes):
        assert all(x + width <= a or a + w <= x or y + height <= b or b + h <= y for a, b, w, h in boxes[:i])


@pytest.mark.parametrize(("count", "style"), [(20, []), (10, ["--black-and-white"])])
def test_no_two_series_of_bars_look_alike(count, style):
    groups = chart("d2 + n", f"--for=n=1..{count}", "--chart=bars", *style).iter(f"{SVG}g")
    assert len({group.find(f"{SVG}rect").get("fill") for group in groups}) == count


@pytest.mark.parametrize("digits", [0, 2, 5])
def test_truncate_cuts_every_figure_off(digits):
    rows = re.findall(r"^ +(\d+) +([\d.]+)%", output("5d6", "--truncate", f"--digits={digits}"), re.MULTILINE)
    cut = {k: Fraction(math.floor(p * 10 ** (digits + 2)), 10**digits) for k, p in table("5d6").items()}
    assert {int(outcome): Fraction(figure) for outcome, figure in rows} == cut


def test_truncate_goes_towards_zero_and_leaves_exact_figures_alone():
    text = output("mean(d3 * 2/3.0 - 3); P(d3 > 1); P(d4 > 1)", "--truncate", "--digits=2")
    assert re.findall(r" = (\S+)", text) == ["-1.66", "66.66%", "75.00%"]
    assert "1,0.6666,1,0.6666" not in output("d{1, 1, 2}", "--format=csv", "--digits=2")
    assert "1,0.6666," in output("d{1, 1, 2}", "--format=csv", "--digits=2", "--truncate")


def test_html_keeps_users_text_as_text():
    class Cells(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            texts.append(data)

    tags, texts = set(), []
    Cells().feed(output(LABELS, "--title=</title><script>", "--format=html"))
    assert tags <= {"html", "head", "meta", "title", "style", "body", "h2", "table", "thead", "tbody", "tr", "th", "td"}
    assert {*AWKWARD, "</title><script>"} <= set(texts)


def test_latex_is_booktabs_and_splits_what_would_not_fit_a_page():
    text = output("P(n d6 >= s)", "--for=n=1..50", "--for=s=100..111", "--format=latex")
    tabulars = re.findall(r"\\toprule\n(.*) \\\\\n\\midrule\n((?:.*\n)*?)\\bottomrule", text)
    assert len(tabulars) > 2
    cells = {
        (row[0], name)
        for head, body in tabulars
        for row in re.findall(r"(\d+) & (.*)", body)
        for name in head.split(" & ")[1:]
    }
    assert len(cells) == 50 * 12
    assert r"a\ensuremath{-}b \ensuremath{\ge} 5\% \textbackslash{}x\{\}" in output(
        "d2", r"--title=a−b ≥ 5% \x{}", "--format=latex"
    )


@pytest.mark.parametrize("form", ["latex", "html"])
@pytest.mark.parametrize("roll", ["d6 - d8", "d6!", "blades(2)", "2d6, d12"])
def test_check_reads_these_formats_back(roll, form):
    assert "all are right" in output("check", "-", roll, stdin=output(roll, "--format", form).encode())


def test_a_workbook_has_numbers_as_numbers(tmp_path):
    header, *rows = sheet(tmp_path, "d6! - 3", "--range=-1..2")
    assert [cell.value for cell in header] == ["outcome", "exactly", "at least", "at most"]
    assert [row[0].value for row in rows] == ["<=-2", -1, 0, 1, 2, "3+"]
    assert [(cell.value, cell.number_format) for cell in rows[1][1:3]] == [
        (pytest.approx(1 / 6, rel=1e-14), "0.0000%"),
        (pytest.approx(5 / 6, rel=1e-14), "0.0000%"),
    ]
    assert sheet(tmp_path, "2d6", "--exact")[2][1].value == pytest.approx(1 / 18)
    assert [cell.value for cell in sheet(tmp_path, "mean(d(x))", "--for=x=4,6")[2]] == [6, 3.5]
    assert sheet(tmp_path, "d2 + 10^17")[1][0].value == "100000000000000001"


def test_a_workbook_has_labels_as_text(tmp_path):
    rows = sheet(tmp_path, f"if d2 == 1 then 3 else {LABELS}")[1:]
    unescaped = [
        openpyxl.utils.escape.unescape(row[0].value) if "x003C" in str(row[0].value) else row[0].value for row in rows
    ]
    assert unescaped == [3, *AWKWARD]
    assert [row[0].data_type for row in rows] == ["n"] + ["s"] * len(AWKWARD)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["d6", "--name=a", "--name=b"], "nothing left for `b`"),
        (["d6", "--size=800x500"], "is for charts"),
        (["d6", "--size=800", "--format=svg"], "not a size"),
        (["d6", "--size=90x60", "--format=svg"], "90x60mm"),
        (["n d6", "--for=n=1..20", "--size=200x200", "--format=svg"], "does not fit"),
        (["solve", "n > 1", "--for=n=1..3", "--name=a"], "not for `solve`"),
        (["formula", "d6", "--format=xlsx"], "cannot be given as xlsx"),
    ],
)
def test_an_option_that_could_do_nothing_is_refused(arguments, cause):
    assert cause in refusal(*arguments)


def test_json_refuses_a_title():
    done = run("d6", "--title=a", "--format=json")
    assert done.returncode == 2
    assert "JSON has no place" in done.stderr


def test_a_figure_that_is_not_known_well_enough_to_cut_off_is_given_as_a_range(tmp_path):
    call = ["P(cofd(n) >= 1)", "--for=n=1..3", "--float", "--truncate", "--digits=2"]
    rows = [line.split(",")[1] for line in output(*call, "--format=csv").splitlines()[1:]]
    assert rows == ["0.2999 to 0.3000", "0.5099 to 0.5100", "0.6569 to 0.6570"]
    assert sheet(tmp_path, *call)[3][1].value == "65.69 to 65.70%"
