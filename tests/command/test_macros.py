"""Whole macros, as people paste them."""

import pytest

from harness import output, refusal, results, table

SAME = [
    ("/r 1d20+5 Roll for Initiative", "d20 + 5"),
    ("/gmroll 1d20 + 5 to hit, in darkness", "d20 + 5"),
    ("/roll 1d20+5 \\ +5 from the sword", "d20 + 5"),
    ("/roll 2d20kh1 + 3 Advantage", "2d20kh1 + 3"),
    ("/R 1d6/2", "d6 * 0.5"),
    ("/r 3d6x", "3d6!"),
    ("/r 3d6!", "3d6!"),
    ("/r 4d6 drop lowest", "4d6kh3"),
    ("/gr 5d10>8", "5d10cs>=8"),
    ("/gr 3d6!=5", "3d6!5"),
    ("/gr 1d20cs>19cf<2 + 4[STR] &{tracker}", "d20 + 4"),
    ("/gr {[[2d6]]+1}>8", "2d6 >= 7"),
    ("/gr [[1d2]]d6>[[2+3]]", "(d2)d6cs>=5"),
    ("/gr (5/2)d6", "3d6"),
    ("/gr 1d0 + 4d6m", "4d6"),
    ("/gr floor(d2*50*0.29)", "d{14, 28}"),
    ("/br 2d6[fire] + 1d4 # Burning; hands", "2d6 + d4"),
    ("/br {1d20, 10}kh + 2", "max(d20, 10) + 2"),
    ("/br 3dc", "3d{0, 1}"),
    ("/br pow(1d4, 2)", "d4^2"),
    ("/br (1d6 - 4) % 3", "d{0, -2, -1, 0, 1, 2}"),
    ("/br 4d6xkh3", "4d6!kh1"),
    ("/br 1d20dl", "d20"),
    ("!r 1d20 adv + 5", "2d20kh1 + 5"),
    ("!r 1d20+5 Stealth dis", "2d20kl1 + 5"),
    ("!roll 5+1d20 adv", "d20 + 5"),
    ("!r 1d20 keep the dragon grappled", "d20"),
    ("!r 7/2", "3"),
    ("[[1d20+5]] to hit", "d20 + 5"),
    ("Bob attacks: [[1d20+5]]", "d20 + 5"),
    ('/w "Two Words" I roll [[2d6]].', "2d6"),
    ("[[/r 1d8 + 2]]{Longsword}", "d8 + 2"),
    ("&{template:default} {{name=A\nB}} {{hit=[[1d8+3[STR]]]}} {{again=$[[0]]}}", "d8 + 3"),
    ("/r 1d20 + ?{Bonus|2} + ?{Bonus}", "d20 + 4"),
    ("/r ?{Mode|Normal, 1d20|Advantage, 2d20kh1} + 1", "d20 + 1"),
    ("/r ?{Mode|Low, ?{Sides&#124;4&#125;|High, 12}d2", "4d2"),
    ("/r 1d20 + ?{Bless|1d4}", "d20 + d4"),
    ("/r ?{Save|Made, floor(2d6/2)|Failed, 2d6} + 1", "2d6 / 2 + 1"),
    ('d4 + (?{Side|"a"} == "b") + (?{Side} == "a")', "d4 + 1"),
    ("def level = 3\n/r @{level}d6 + @{selected|level}", "3d6 + 3"),
    ("def Bob_hp = 1; def target_hp = 2; /r d4 + @{Bob|hp} * @{target|hp}", "d4 + 2"),
    ("def abilities_str_mod = 3; 1d8 + @abilities.str.mod", "d8 + 3"),
    ("def size = 6; 1d@size / 2", "d6 * 0.5"),
    ('d6 as "a@b ?{c}" # /r @mod', "d6"),
]


@pytest.mark.parametrize(("macro", "plain"), SAME)
def test_a_macro_is_read_as_its_tool_reads_it(macro, plain):
    assert table(macro) == table(plain)


@pytest.mark.parametrize(
    ("macro", "dialect", "words"),
    [
        ("/r 4d6r1kh3", "default", "`--dialect roll20` for Roll20's reading, or `--dialect foundry`"),
        ("/r ?{Pool|(2d6+1d8)kh1}", "roll20", "does not take this for a part of the roll"),
        ("?{Gold|1&#44;000} + d6", "default", "comma"),
        ("?{Hit|d20 + bonus + 1}", "default", "`bonus` has no value"),
        ("/r 10d10cs>7", "default", "read it differently"),
        ("def t = 7; 5d10>t", "roll20", "`5d10>(t)` to count, or `5d10 > t`"),
        ("/r 3d6>4", "default", "`--dialect roll20`"),
        ("[[3d6>4]]", "default", "`--dialect roll20`"),
        ("!r 1d6\n/gr 1d6", "default", "more than one tool"),
        ("/r 1d20 + @{str}", "default", "`--for str=3`"),
        ("/r 1d20 + ?{Extra Damage?}", "default", "`--for Extra_Damage=3`"),
        ("1d8 + @mod", "default", "`@mod` has no value"),
        ("1d8 + @mod-1", "default", "part of the name"),
        ("!rr 3 1d20", "default", "several rolls"),
        ("/gr 2d6 fire + 1d4 cold", "default", "Roll20 does not take this"),
        ("/gr 4d6 drop lowest", "default", "Roll20 does not take this"),
        ("/gr 4d6 kh3", "default", "Roll20 does not take this"),
        ("/gr 1d20+5>15", "default", "to test the total"),
        ("/gr 1d20 #bonus", "default", "another macro"),
        ("/gr 1t[loot]", "default", "on a table"),
        ("&{template:x} {{a=[[1d6}}", "default", "not closed"),
        ("1d20min10", "roll20", "no `min`"),
        ("6d6mt", "roll20", "`mt` is not supported"),
        ("1d6rr2", "roll20", "no `rr`"),
        ("2**1d2**2", "roll20", "which `**`"),
        ("1d6//2", "roll20", "no `//`"),
        ("3d6!", "foundry", "ignores `!`"),
        ("2d6ro<3", "foundry", "no such modifier"),
        ("4dFcs>0", "foundry", "on Fudge dice"),
        ("4d6kh3r1", "foundry", "after a keep"),
        ("1d6**2", "foundry", "pow(a, b)"),
        ("3d6!", "avrae", "3d6e6"),
        ("4d6dl1", "avrae", "no such modifier"),
        ("4d6kh", "avrae", "needs a number"),
        ("3d6eh1", "avrae", "not supported"),
        ("!r 2D6", "avrae", "small `d`"),
        ("!r 1d20 advantage", "avrae", "Avrae does not take this"),
    ],
)
def test_what_a_tool_would_read_otherwise_is_refused_by_name(macro, dialect, words):
    assert words in refusal("--dialect", dialect, "--", macro)


def test_the_reading_names_the_tool_and_what_was_left_out():
    assert results("/r 1d4 + ?{Bonus|2} Dagger")[0]["readings"][:3] == [
        "this macro: Read as in Roll20.",
        "Dagger: A remark, which changes nothing.",
        "?{Bonus}: Taken at its default, which is 2.",
    ]
    assert "so it changes nothing" in output("!r 2d6 adv")


@pytest.mark.parametrize("dice", ["1d1+5", "2d1 + 4d1", "(3d1)*2", "floor(13d1/2)"])
def test_dice_within_a_query_are_rolled(dice):
    lines = output("roll", f"/r ?{{Mode|{dice}}} + 1d1", "--seed", "1").splitlines()
    assert lines[0].endswith("= 7")
    assert lines[1].startswith("  d1: 1")


def test_each_roll_of_a_template_is_a_result():
    macro = "&{template:default} {{attack=[[1d20]]}} {{damage=[[1d8]] and [[1d6]] fire}}\n/r 1d4"
    assert [result["name"] for result in results(macro)] == ["attack", "1d8", "1d6", "1d4"]


def test_a_name_takes_its_values_as_the_macro_writes_it():
    found = results("1d4 + @abilities.str.mod", "--for", "@abilities.str.mod=1..2")
    assert [result["summary"]["lowest"] for result in found] == [2, 3]


def test_a_game_keeps_its_own_arithmetic_in_any_dialect():
    assert table("v5(5)", "--dialect", "roll20") == table("v5(5)", "--dialect", "avrae") == table("v5(5)")


def test_anydice_keeps_its_signs():
    assert table("output 1@{3, 4} + 2@2d2 \\ /r 1d6 \\") == table("3 + 2d2kl1")


def test_the_reading_names_an_attribute():
    assert "roll 4 dice with s sides, keep the highest n" in output("/r 4d@{s}kh@{n}", "--for=n=3", "--for=s=6")


def test_a_group_is_added_in_doubles_too():
    # As doubles, -2 - 0.3 + 0.3 is just above -2.
    assert table("!r (-2, -0.3)kh2 + 0.3") == table("d1 - 2")
    assert table("/gr floor({0.29, 0.1}kh1 * 100)") == table("d1 + 27")
    assert table("!r (1d3/3, 1d3/3)kh1") == table("d{0: 4, 1: 5}")
    for text in ("!r (0.29 * 100, 1)kh1", "!r (0.1, 0.7, 0.2)kh3"):
        assert "as doubles" in refusal(text)
