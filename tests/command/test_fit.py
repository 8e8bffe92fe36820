"""Each distance is worked out again here, from the tables of the rolls that are listed."""

import json
import re
from fractions import Fraction

import pytest

from harness import ROOT, output, refusal, results, table

TWO_DICE = {total: 6 - abs(total - 7) for total in range(2, 13)}
AT_LEAST = {total: sum(ways for each, ways in TWO_DICE.items() if each >= total) for total in TWO_DICE}


def fit(*arguments, **settings):
    return json.loads(output("fit", *arguments, "--format=json", "--max-time=250", **settings))


def chances(program):
    return {row["outcome"]: row["p"] for row in results(program)[0]["rows"]}


def distance(a, b):
    return sum(abs(a.get(outcome, 0) - b.get(outcome, 0)) for outcome in a.keys() | b.keys()) / 2


@pytest.mark.parametrize(("target", "dice"), [("3d6", "d4,d8"), ("d6! + 2", "2d4,d10"), ("5d10cs>=7", "d6,dF")])
def test_the_distances_are_true_and_in_order_and_no_roll_is_listed_twice(target, dice):
    found, wanted = fit(target, f"--dice={dice}", "--max-dice=5"), chances(target)
    tables = [chances(each["roll"]) for each in found["fits"] + found["simpler"]]
    distances = [each["distance"] for each in found["fits"] + found["simpler"]]
    assert len(found["fits"]) == 10
    assert distances == pytest.approx([distance(each, wanted) for each in tables], abs=1e-10)
    assert distances == pytest.approx(sorted(distances), abs=1e-12)
    assert min(distance(a, b) for i, a in enumerate(tables) for b in tables[:i]) > 1e-8


def test_a_random_table_is_a_target():
    best = fit("-", "--dice=d20", "--max-dice=1", stdin=b"d100 Result\n01-25 fail\n26-70 partial\n71-00 success\n")
    assert chances(best["fits"][0]["roll"]) == {"fail": 0.25, "partial": 0.45, "success": 0.3}


def test_no_plain_sum_comes_closer():
    wanted = chances("3d6")
    sums = [chances(f"{a}d4 + {b}d8") for a in range(4) for b in range(4 - a) if a + b]
    least = min(distance({k + c: p for k, p in each.items()}, wanted) for each in sums for c in range(-9, 10))
    assert least == pytest.approx(13 / 432)
    found = fit("3d6", "--dice=d4,d8", "--max-dice=3", "--exact")
    assert found["fits"][0]["distance"] <= least
    assert {"roll": "2d4 + d8 + 1", "distance": 13 / 432, "fraction": "13/432"} in found["fits"] + found["simpler"]


@pytest.mark.parametrize(
    "roll",
    ["3d6", "4d6kh3", "2d6kl1 + 3", "d6! - d6!", "7d6cs>=5", "4d6!cs>=5", "2d6ro<=2", "max(d6!, d4!)", "d6 + d4"],
)
def test_a_roll_within_the_search_is_found_as_it_is_written(roll):
    assert fit(f"({roll}) * 1", "--dice=d4,d6", "--max-dice=7")["fits"][0] == {"roll": roll, "distance": 0}


def test_it_keeps_to_the_dice_that_the_players_own():
    found = fit("4d6", "--dice=2d8,d4", "--max-dice=3")
    for each in found["fits"] + found["simpler"]:
        dice = [sides for count, sides in re.findall(r"\b(\d*)d(\d+)", each["roll"]) for _ in range(int(count or 1))]
        assert set(dice) <= {"4", "8"}
        assert dice.count("8") <= 2
        assert len(dice) <= 3
    assert re.match(r"Searched \d+ rolls of up to 3 dice from 2d8, d4", found["searched"])


@pytest.mark.parametrize(
    ("name", "roll"), [("gambler", "abs(d6! - d6!)"), ("double-fortune", "2d6! - 2d6! + d6"), ("closed", "2d6 - 7")]
)
def test_it_finds_the_roll_behind_a_published_table(name, roll):
    first = fit(str(ROOT / f"tests/data/published/fengshui-{name}.txt"), "--dice=d6", "--max-dice=5")["fits"][0]
    assert first["roll"] == roll
    assert first["distance"] < 2e-5


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{total} {ways}\n" for total, ways in TWO_DICE.items()),
        "\ufeffOur table\r\n\r\n"
        + "".join(f"{t};{100 * w / 36:.2f}\r\n".replace(".", ",") for t, w in TWO_DICE.items()),
        "| Roll | Odds |\n|--|--|\n" + "".join(f"| {total} | {ways}/36 |\n" for total, ways in TWO_DICE.items()),
        "".join(f"{total}+\t{100 * ways / 36:.2f}%\n" for total, ways in AT_LEAST.items()),
        "".join(f"{total}\t{ways / 36:.4f}\n" for total, ways in AT_LEAST.items()),
        "roll  at most\n" + "".join(f"{t - 1}     {100 - 100 * w / 36:.2f}%\n" for t, w in AT_LEAST.items() if t > 2),
        "roll," + ",".join(map(str, TWO_DICE)) + "\nways," + ",".join(map(str, TWO_DICE.values())) + "\n",
        "2-6 Miss\t41.67%\n7-9 Partial\t41.67%\n10+ Hit\t16.67%\n",
        *(f"--format={form}" for form in ("text", "csv", "markdown", "html", "latex", "json")),
    ],
)
def test_a_table_is_read_as_people_write_it(text):
    pasted = output("2d6", text) if text.startswith("--") else text
    first = fit("-", "--dice=2d6", stdin=pasted.encode())["fits"][0]
    assert first["roll"] == "2d6"
    assert first["distance"] < 5e-4


@pytest.mark.parametrize(
    "wishes",
    [
        "fail 25%, partial 45%, success 30%",
        "success 30%, partial 45%, fail 25%",
        "25% fail; 45% partial; 30% success",
        "fail: 1/4, partial: 0.45, success = 30 %",
        "Result\tChance\nfail\t25%\npartial\t45%\nsuccess\t30%\n",
        'd{"fail": 5, "partial": 9, "success": 6}',
    ],
)
def test_named_results_get_thresholds(wishes):
    wanted = {"fail": Fraction(1, 4), "partial": Fraction(9, 20), "success": Fraction(3, 10)}
    found = fit(wishes, "--dice=d6,d20", "--max-dice=2")["fits"]
    assert (found[0]["dice"], found[0]["thresholds"], table(found[0]["roll"])) == ("d20", [6, 15], wanted)
    assert found[1]["distance"] > 0
    assert [each["distance"] for each in found] == pytest.approx([distance(chances(e["roll"]), wanted) for e in found])


@pytest.mark.parametrize("wishes", ["6 or less: 41.67%, 7-9: 41.67%, 10+: 16.67%", "7+ 58.33%, 10+ 16.67%"])
def test_wishes_may_be_for_ranges(wishes):
    assert fit(wishes, "--dice=2d6")["fits"][0]["roll"] == "2d6"


@pytest.mark.parametrize(
    "target", ["DC 10: 55%, DC 15: 30%, DC 20: 5%", "TN 4: 85%, TN 8: 65%", "Target  Chance\n9  60%\n15  30%\n19  10%"]
)
def test_a_difficulty_is_to_be_reached(target):
    assert fit(target, "--dice=d20", "--max-dice=1")["fits"][0] == {"roll": "d20", "distance": 0}


@pytest.mark.parametrize(("wish", "threshold"), [("fail 35%", 8), ("success 35%", 14)])
def test_failure_is_for_low_rolls(wish, threshold):
    assert fit(wish, "--dice=d20", "--max-dice=1")["fits"][0]["thresholds"] == [threshold]


def test_a_users_own_definition_is_searched():
    own = "def hit(k) = (k)d8kh2 + b; hit(n)"
    first = fit("3d8kh2 - 2", own, "--for=n=2..5", "--for=b=-3..3")["fits"][0]
    assert (first["for"], first["distance"]) == ({"n": 3, "b": -2}, 0)
    first = fit("miss 17%, partial 42%, success 42%", "pbta(b)", "--for=b=-2..3")["fits"][0]
    assert first["for"] == {"b": 2}


def test_the_closest_is_shown_beside_the_target():
    call = ["fit", "2d6", "--dice=d12", "--max-dice=1"]
    assert re.search(r"\n +7 +16.6667% +\d+\.\d+%\n", output(*call).partition("beside the target")[2])
    assert ">target<" in output(*call, "--format=svg")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fail 25%, success 30%"], "add up to 55%"),
        (["2-7 60%, 7-12 40%"], "do not overlap"),
        (["a 50%, a 50%"], "twice"),
        (["3d6 +"], "1:6"),
        (["mean 10, sd 3"], "one roll, a table or some wishes"),
        ([str(ROOT / "tests/data/published/cofd-rote.txt")], "15 rows or columns"),
        (["3d6, 2d10"], "one roll"),
        (["P(d6 > 2)"], "one roll"),
        (["d6 * 0.5"], "whole numbers"),
        (["missing.txt"], "cannot read missing.txt"),
        (["3d6", "--dice=d1"], "`d1` is not a kind of die"),
        (["3d6", "--for=n=1..3"], "a roll of your own"),
        (["3d6", "n d6", "--for=n=1..3", "--dice=d4"], "not for a roll of your own"),
        (["3d6", "pbta(0)"], "whole numbers"),
        (["2 25%\n3 2S%\n4 50%"], "2:1: error: `2S%` is not a figure"),
        (["1 30%\n2 20%\n3 10%"], "what do the figures under"),
        (["roll  d4   2d2\n1     25%  0%\n2     25%  25%\n3     25%  50%\n4     25%  25%"], "one target"),
        ([str(ROOT / "tests/data/published/fengshui-open-two-fortune.txt")], "46 or more overlap"),
    ],
)
def test_a_target_that_is_not_clear_is_refused(arguments, cause):
    assert cause in refusal("fit", *arguments)


def test_a_heading_settles_it():
    found = fit("1 30%\n2 20%\n3 10%", "--heading=column 2=at least", "--dice=d10", "--max-dice=1")["fits"][0]
    assert found == {"roll": "d10 - 7", "distance": 0}
