"""Imports, random tables and assertions."""

import json
from fractions import Fraction

import pytest

from harness import exact, output, refusal, results, run, table

GEMS = "def gems = table\n2d6\n2-6 Opal\n7 Jade\n8+ Ruby\n"


def written(folder, **files):
    for name, text in files.items():
        path = folder / name.replace("__", "/").replace("_", ".")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def test_an_import_is_relative_to_its_file_and_gives_only_definitions(tmp_path):
    written(
        tmp_path,
        game_dice='import "rules/core.dice"\nimport "rules/dice.dice"\nP(hit(3))',
        rules__core_dice='import "dice.dice"\ndef hit(bonus) = die + bonus >= 11\n3d6\nassert 1 > 2',
        rules__dice_dice="def die = d20",
    )
    assert [each["value"] for each in results("run", tmp_path / "game.dice")] == [0.65]


@pytest.mark.parametrize(
    ("core", "words"),
    [
        ("\n\ndef hit = d6 +", "core.dice:3:"),
        ("\ndef hit = d6 / (d2 - 1)", "core.dice:2:"),
        (b"def hit = d6\n# \xff", "core.dice:2:"),
        ('import "game.dice"', "game.dice -> core.dice -> game.dice"),
        ('import "none.dice"', "core.dice:1:"),
    ],
)
def test_an_error_names_its_file_and_line(core, words, tmp_path):
    written(tmp_path, game_dice='import "core.dice"\nhit', core_dice=core)
    assert words in refusal("run", "game.dice", cwd=tmp_path)


def test_output_never_replaces_an_import(tmp_path):
    written(tmp_path, loot_csv="1,Gold\n2,Gems\n")
    refusal('import "loot.csv"; loot', "--output=loot.csv", cwd=tmp_path)
    assert (tmp_path / "loot.csv").read_text() == "1,Gold\n2,Gems\n"


def test_every_failed_assertion_is_listed_with_its_true_value(tmp_path):
    program = 'import "core.dice"\nassert P(hit(3)) == 55%\nassert P(hit(0)) == 50%\nassert mean(d6) > mean(d8)\n'
    written(tmp_path, game_dice=program, core_dice="def hit(bonus) = d20 + bonus >= 11")
    done = run("run", "game.dice", cwd=tmp_path)
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("game.dice:2:", "65.0000%", "game.dice:4:", "3.5", "4.5"))
    failed = json.loads(run("run", "game.dice", "--format=json", cwd=tmp_path).stdout)["failed"]
    assert [(each["line"], each["sides"][0]["value"]) for each in failed] == [(2, 0.65), (4, 3.5)]


def test_an_assertion_that_holds_prints_nothing():
    assert output("assert P(n d6 >= n) == 100%", "--for", "n=1..3") == ""


def test_an_assertion_about_a_roll_is_refused():
    assert "P(" in refusal("assert d6 > 1")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("loot_csv", '\ufeffTreasure\r\nd100,Item\r\n01-50,Dust\r\n\r\n51-80,"Gold"\r\n81-00,Gems\r\n'),
        ("loot_csv", ";D%;Item\n;1 to 50;Dust;\n;51..80;Gold;\n;81+;Gems;\n"),
        ("loot_tsv", "1\N{EN DASH}5\tDust\n6\N{EN DASH}8\tGold\n9\N{EN DASH}10\tGems"),
        ("loot_md", "| d20 | Item |\n|--|--|\n| 17-20 | Gems |\n| 1-10 | Dust |\n| 11-16 | Gold |\n"),
        ("loot_txt", "d12\n1-5 Dust\n6-8 Gold\n9-10 Gems\n11-12 Roll again\n"),
    ],
)
def test_a_table_as_people_save_it(name, text, tmp_path):
    written(tmp_path, **{name: text})
    (found,) = results(f'import "{name.replace("_", ".")}"; loot', cwd=tmp_path)
    assert {row["outcome"]: row["p"] for row in found["rows"]} == {"Dust": 0.5, "Gold": 0.3, "Gems": 0.2}


@pytest.mark.parametrize("text", ["1 die 51.0 5.1\n2 dice 76.0 31.0", "1 miss (25%)\n2 hit (75%)", "1 miss 1\n2 hit 3"])
def test_a_table_of_odds_is_not_taken_for_a_random_table(text):
    assert "error: " in refusal(text)


def test_an_entry_may_be_dice_or_another_table():
    assert exact("def coins = table\n1-3 0\n4 2d6 * 10\n\nmean(coins)") == Fraction(35, 2)
    found = table(GEMS + "def loot = table\n1 Dust\n2 Roll on the gems table\n\nloot")
    assert found == {"Dust": Fraction(1, 2), "Opal": Fraction(5, 24), "Jade": Fraction(1, 12), "Ruby": Fraction(5, 24)}


@pytest.mark.parametrize(
    ("rows", "mean"),
    [
        ("1-4 0\n5 or 6 3", 1),
        ("d4\n1  -2\n2  -1\n3  0\n4  +7", 1),
        ("d10\n1-9 0\n0 10", 1),
        ("d100\n00-24 4\n25-99 0", 1),
        ("d66\n11-26 3\n31-66 0", 1),
        ("1 10\n2 20\n3 50\n4 Roll twice", 40),
    ],
)
def test_a_table_of_numbers(rows, mean):
    assert results(f"def gold = table\n{rows}\n\nmean(gold)")[0]["value"] == pytest.approx(mean, abs=1e-12)


def test_an_endless_table_is_counted_and_never_listed():
    loot = "def loot = table\n1-2 Dust\n3 Gold\n4 Roll twice\n\n"
    assert results(loot + 'mean(count(repeat(4, loot), "Gold"))')[0]["value"] == pytest.approx(2, abs=1e-12)
    assert "count(loot, entry)" in refusal(loot + 'P(loot == "Gold")')


def test_roll_twice_may_come_up_again_unless_it_is_ignored():
    loot = "def loot = table\n1-2 Dust\n3 Gold\n4 Roll twice{}\n\n"
    assert results(loot.format("") + "mean(size(loot))")[0]["value"] == pytest.approx(1.5, abs=1e-12)
    assert exact(loot.format(", ignoring this result") + 'P(count(loot, "Gold") == 2)') == Fraction(1, 36)
    assert [each["name"] for each in results(loot.format("") + "loot")] == ["at least one Dust", "at least one Gold"]
    assert len(results("roll", loot.format("") + "loot", "--times=20")[0]["rolls"]) == 20


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1-3 A\n3-6 B", "3 has two rows"),
        ("1-2 A  5-6 C\n3-4 B  7-8 D", "side by side"),
        ("d20 with advantage\n1-10 A\n11-20 B", "may change them"),
        ("Reaction (2d6, add CHA)\n2-6 A\n7-12 B", "may change them"),
        ("1 A\n2 B\n3, 4 C", "another roll for this row"),
        ("1 A\n2 or 4 B", "another roll for this row"),
        ("Weight,Item\n1,A\n2,B", "weights"),
        ("1 A\n2 Two rolls on this table", "not in a way that can be followed"),
        ("1-3 A\n5-6 B", "4 has no row"),
        ("d8\n1-3 A\n4-6 B", "7 has no row"),
        ("2-6 A\n7-12 B", "does not say what to roll"),
        ("1 A\n2 Roll on the gem hoard", "not in a way that can be followed"),
    ],
)
def test_a_table_that_is_unclear_is_refused(rows, words):
    assert words in refusal(f"def loot = table\n{rows}\n\nloot")
