"""SVG charts, and writing to a file."""

import xml.etree.ElementTree as ET

import pytest

from harness import output, refusal

SVG = "{http://www.w3.org/2000/svg}"
GRID = ["P(n d6 >= s)", "--for=n=1..3", "--for=s=2..5"]


def chart(*arguments):
    text = output(*arguments, "--format=svg")
    assert "nan" not in text
    assert "inf" not in text
    return ET.fromstring(text)


def words(root):
    return [element.text for element in root.iter(f"{SVG}text")]


@pytest.mark.parametrize(
    ("show", "weights"), [("exactly", [1, 2, 3, 2, 1]), ("at-least", [9, 8, 6, 3, 1]), ("at-most", [1, 3, 6, 8, 9])]
)
def test_bars_are_as_tall_as_the_chances(show, weights):
    bars = [rect for rect in chart("2d3", "--show", show).iter(f"{SVG}rect") if rect.get("x")]
    heights = [float(bar.get("height")) for bar in bars]
    assert [height / sum(heights) for height in heights] == pytest.approx([w / sum(weights) for w in weights], abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["3d6", "d20"], ["3d6", "d20"]),
        (["3d6", "d20", "--chart=bars"], ["3d6", "d20"]),
        (["d6!", "--log", "--show=at-least"], ["100%", "0.01%", "Rarer outcomes are not shown."]),
        (["blades(2)"], ["critical"]),
        (["1000d6"], ["3500"]),
        (["d1"], ["100%"]),
        (GRID, ["83.3%", "33.3%", "n", "s"]),
        ([*GRID, "--chart=lines"], ["s=2", "s=5"]),
        (["mean(n d6)", "--for=n=1..4"], ["n"]),
    ],
)
def test_a_chart_shows(arguments, shown):
    assert set(shown) <= set(words(chart(*arguments)))


def test_users_text_stays_text():
    root = chart('if d2 == 1 then "<script>&" else "]]>"')
    assert {"<script>&", "]]>"} <= set(words(root))
    assert root.find(f".//{SVG}script") is None


def test_the_files_ending_chooses_the_format(tmp_path):
    assert output("2d6", "--output", tmp_path / "a.SVG") == ""
    assert (tmp_path / "a.SVG").read_text() == output("2d6", "--format=svg")
    refused = refusal("2d6", "--output", tmp_path / "a.pdf")
    assert "does not write .pdf" in refused
    assert ".png, " in refused


def test_a_failure_leaves_the_old_file_alone(tmp_path):
    old = tmp_path / "odds.dice"
    old.write_text("2d6\n")
    refusal("2d", "1/0", "--output", old)
    assert "would overwrite" in refusal("run", old, "--output", old)
    assert "missing" in refusal("d6", "--output", tmp_path / "missing" / "a.txt")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "2d6\n")]


def test_an_uneven_axis_says_so():
    assert "not to scale" in output("d6 * 1000", "d20", "--format=svg")
    assert "not to scale" not in output("d6 * 1000", "--format=svg")


def test_chances_and_other_numbers_have_separate_charts():
    for options in ([], ["--for=n=1..2"]):
        dice = "n d6" if options else "2d6"
        found = words(chart(f"P({dice} > 4), mean({dice}), P({dice} > 5)", *options))
        assert (found.count("chance"), found.count("value")) == (1, 1)


@pytest.mark.parametrize("kind", ["bars", "lines"])
def test_uneven_values_are_at_their_true_distances(kind):
    root = chart("P(d(n) > 5)", "--for=n=100,10,20", "--chart", kind)
    places = {text.text: float(text.get("x")) for text in root.iter(f"{SVG}text") if text.get("x")}
    assert (places["20"] - places["10"]) / (places["100"] - places["10"]) == pytest.approx(1 / 9, abs=1e-3)


def test_a_chart_says_what_it_cannot_show():
    assert "3 points are left out" in " ".join(words(chart("mean(d6 - n)", "--for=n=1..6", "--log")))
    assert "Labels have no order" in " ".join(words(chart('d{"a", "b"}', "--show=at-least")))
