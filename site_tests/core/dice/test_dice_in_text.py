"""An expression in a sentence is rolled whole, or not at all."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules_core import RuleError
from rules_core.dice.notation import parse_named
from rules_core.dice.plans import chart_of, plan_of
from rules_core.dice.prose.advantage import advantage_in
from rules_core.dice.prose.finding import find_dice
from rules_core.dice.prose.meanings import Meanings, meanings_in
from site_tests.support.notations import notations

PLAIN = Meanings({})


def marked(text, meanings=PLAIN):
    """The text with ⟦ ⟧ round what rolls, and ⟨ ⟩ round what is reported as nearly a roll."""
    for found in reversed(list(find_dice(text, meanings))):
        opening, closing = "⟨⟩" if found.problem else "⟦⟧"
        text = f"{text[: found.start]}{opening}{text[found.start : found.end]}{closing}{text[found.end :]}"
    return text


WHOLE = """\
Hit Points 135 (⟦18d10 + 36⟧), or ⟦1d20 - 1⟧, ⟦1d20 − 1⟧, ⟦1d20–1⟧ and ⟦1d8!⟧.
⟦d6⟧, ⟦2D6⟧, ⟦4d6kh3⟧, ⟦4dF⟧, ⟦d%⟧, ⟦2W6⟧, ⟦W20⟧, ⟦D20⟧, ⟦1d66⟧, ⟦8d6>=5⟧, ⟦8d6 ≥ 5⟧, ⟦2d6ro1⟧, ⟦d1000⟧
⟦3d6×10⟧ gp, ⟦3d6x10⟧gp, ⟦1d4 x 1,000⟧ coins, ⟦2d6*5⟧ft, ⟦1d10 x 1d10⟧ percent, ⟦1d10 × 10⟧%
It holds ⟦(1d6 + 1) × 10⟧ coins, or ⟦2 × (d4 + d6)⟧, or ⟦max(d8, d6) + 1⟧.
⟦(2d6+6)x5⟧ and ⟦(1d6+2) + (1d4+1)⟧ and (⟦(1d6+1)*2⟧)
claws (⟦d8+d8⟧, blast), bite (⟦d6⟧) + 2 horns (⟦d4⟧), dagger (⟦d4⟧) x2, sting (⟦d6⟧) + poison
Hit: 13 (⟦2d8 + 4⟧) + 7 (⟦2d6⟧) fire, plus 3 (⟦1d6⟧) cold
Sword (⟦1d8⟧) - 10 gp; Axe (⟦1d6⟧) - a tool; Bow - ⟦1d6⟧ damage
It deals +⟦1d6⟧ damage, and gives ⟦−1d4⟧ to saves, or ⟦-1d4⟧.
Versatile ⟦1d8⟧/⟦1d10⟧, lose 1/⟦1d6⟧ Sanity, ⟦1d6⟧/round, ⟦1d4⟧ times a day, ⟦1d6⟧ xp
Reach ⟦20 - 2d6⟧ or ⟦100 − d100⟧. Roll ⟦1d6⟧—and flee. ⟦d6⟧ -> table, ⟦2d6⟧ = 7, ⟦1d6⟧* (see below)
⟦1d4+2⟧ plus ⟦1d6⟧ fire, ⟦1d6⟧ fire + ⟦1d4⟧ cold, ⟦D3⟧ wounds, ⟦1d100⟧%, ein ⟦1W6⟧-Wurf, ⟦1d4+1⟧ per day
Roll ⟦1d6⟧: 1-2 ⟦1d4⟧ wolves, 3: ⟦d6⟧ bats
spear (⟦d6⟧)⏎- Avoids a fight.⏎- ⟦3d6⟧ coins, and ⟦1d6 +⏎2⟧ gems
The trap deals ⟦10d6⟧! Run. “Take ⟦2d6⟧!” he says. It deals ⟦3d6⟧!
A claw (⟦d6!⟧) deals ⟦d6! + 1⟧, or ⟦2d6!⟧ damage, or ⟦d6! − d6!⟧
⟦2d6!⟧
⟦1d8 +2⟧ damage, ⟦d20-d4⟧, ⟦d6-d6⟧, ⟦1d4 - 1⟧ rounds, ⟦d6 x 10⟧p, ⟦1d6⟧ (+2 against bats), ⟦2d6⟧ or higher
ダメージは⟦2d6⟧点、⟦1D6+2⟧回、⟦２Ｄ６＋１⟧点
⟦1d8 + your modifier⟧, ⟦4d8 + MOD⟧, ⟦2d6+cool⟧, ⟦1d20-STR⟧, ⟦1d6 + 2 × level⟧, ⟦1d6 x level⟧, ⟦(1d6 + 1) × level⟧
⟦STR + 1d6⟧, ⟦STR+1d6⟧ (⟦level + 1d4⟧). Initiative is ⟦DEX + 1d6⟧. Attack: ⟦REF + Handgun + 1d10⟧
⟦1d10 plus your Might⟧, ⟦1d4 times your level⟧, ⟦1d6 + STR⟧ damage, ⟦1d4 + CON⟧ HP, ⟦1W6 + Stärke⟧ Schaden
⟦d20 + Sleight of Hand⟧ vs 15, ⟦d20 + Strength modifier + proficiency bonus⟧
Roll ⟦2d6 + hard⟧. Roll ⟦2d6 + STR or DEX⟧.
Roll ⟦D6⟧ and suffer ⟦D3⟧ Mortal Wounds, arriving in ⟦D6⟧ days."""
NEARLY = """\
⟨1d6⟩ + poison, ⟨1d6⟩+poison, ⟨1d8⟩ + Paralysis, ⟨1d6⟩ + Fire damage, ⟨1d8⟩ + shield, ⟨1d6⟩ x Goblins
⟨1d6⟩ + half your level, ⟨1d6⟩ + twice STR, ⟨1d6 + STR⟩/2, ⟨1d6⟩ + STR per level, ⟨1d6⟩ + Rank 2, ⟨1d6 + STR⟩ + its own
⟨1d6⟩ - STR save, ⟨1d6⟩ + DEX check, ⟨1d6 + your level⟩, doubled; ⟨1d6⟩ + your level of exhaustion
STR - ⟨1d4⟩, level × ⟨(1d6 + 1)⟩. Half your STR + ⟨1d6⟩. Gain STR +⟨1d6⟩. Max HP + ⟨d6⟩
⟨1d6⟩/2, ⟨1d6⟩ ÷ 2, ⟨1d6⟩ × 1.5, ⟨1d6 × 2⟩,5, ⟨1d6 + 1⟩/2 level, ⟨1d6⟩ + ½ level, ⟨1d6 × 1⟩ 000
⟨1d20 + 5⟩ >= 15, ⟨d100⟩<45, ⟨2d6⟩ plus 3, ⟨d6!!⟩, ⟨max(1d6, STR)⟩, ⟨max(STR, 1d6)⟩
⟨4d6k3⟩, ⟨Nd6⟩, (level)⟨d6⟩, roll 3 ⟨d6⟩, ⟨2d6kh3⟩, ⟨2000d6⟩
⟨3 - 2d6⟩ wolves. Roll ⟨1d6 - 1⟩: a hit. Sword ⟨(1d8+1) - 10⟩ gp
⟨1d8 + 1⟩ per caster level, ⟨1d6+1⟩/level, ⟨4d6⟩ drop some
Sword ⟨d8 - 10⟩gp, dice of ⟨d4–d12⟩, ⟨2d6>=8⟩, b[⟨2d10⟩]+2, ⟨1d6⟩ ✕ 10, ⟨1d6⟩ (x10), ⟨d10⟩,000, ⟨d88⟩
⟨12 - 1d4⟩ bandits
⟨1d6⟩—1 damage, ⟨1d6⟩·10 coins, ⟨1W6⟩ mal 10, ⟨1d6⟩ fois 10, ⟨2d6⟩ (+2), ⟨d20⟩ with advantage, ⟨2d6⟩, halved
⟨8d6 - 20⟩ ft radius, ⟨8d6 - 5⟩-foot cone, ⟨3d6 - 12⟩ charges, ⟨2d6 +1⟩ swords, ⟨1d8 +2⟩ to hit
⟨1d6–2d6⟩ damage, steps ⟨d4-d6-d8⟩, down ⟨d12-d10-d8⟩, ⟨1d6 - 2d6⟩, ⟨d8–d4⟩
Room ⟨D4⟩ is dark. Make a ⟨D20⟩ Test. The key is in ⟨D6⟩.
⟨D4⟩: The Crypt
Take the highest of ⟨3d6⟩. Roll ⟨4d6⟩ and keep the best dice. Roll ⟨4d6⟩, rerolling ones. Roll ⟨2d10⟩ as digits.
Wirf ⟨2W6⟩ und nimm den höheren. Lancez ⟨2d6⟩ et gardez le plus haut. Roll ⟨5d6⟩ and count the sixes.
Damage: ⟨2d6⟩!"""
LOOK_ALIKES = """\
A 2d map in 3D, commit 3d6f9a1 or 12d3456 or 4d12e, #1d6 and room D7, the W3C, form W2, df -h, two d6s
See example.com/d6/x, https://a.example/?roll=2d6, d20.png, v1.2d6, 1.5d6, my_d6, 550e8400-e29b-41d4-a716"""


@pytest.mark.parametrize("line", "\n".join([WHOLE, NEARLY, LOOK_ALIKES]).splitlines(), ids=lambda line: line[:24])
def test_what_rolls_and_what_does_not(line):
    line = line.replace("⏎", "\n")
    assert marked(line.translate(dict.fromkeys(map(ord, "⟦⟧⟨⟩")))) == line


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("Roll 4d6, drop the lowest.", "4d6dl1"),
        ("Roll 4d6. Discard the lowest die.", "4d6dl1"),
        ("Roll 2d20 and keep the lower.", "2d20kl1"),
        ("Roll 5d6 (keeping the three highest)", "5d6kh3"),
        ("Roll 2d20 and take\nthe highest result.", "2d20kh1"),
        ("Roll d20 + 1 twice and use the higher of the two.", "max(d20 + 1, d20 + 1)"),
    ],
)
def test_a_plain_choice_of_dice_is_rolled_as_it_is_said(text, notation):
    assert [(found.notation, found.problem) for found in find_dice(text, PLAIN)] == [(notation, "")]


@pytest.mark.parametrize(("language", "written"), [("ru", "2к6"), ("pl", "2k6"), ("sv", "2T6"), ("cs_CZ", "2K6")])
def test_a_language_has_its_own_letter_for_a_die(language, written):
    (found,) = find_dice(f"Ad {written} + 1.", Meanings(meanings_in(language)))
    assert (found.notation.lower(), list(find_dice(written, PLAIN))) == ("2d6 + 1", [])


def test_an_author_can_say_that_an_exclamation_mark_always_explodes():
    assert marked("Roll 2d6! Then run.", Meanings({"NdX!": "NdX!"})) == "Roll ⟦2d6!⟧ Then run."


@given(notations(explode=True))
def test_any_notation_in_a_sentence_is_found_whole(written):
    assume(">=5" not in written[0] and ">=8" not in written[0])
    notation = f"d4 + {written[0]}".replace(" - ", " − ")
    assert marked(f"Take {notation} damage.") == f"Take ⟦{notation}⟧ damage."


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"()+-x*/, \n!1", "2d6", "d8", "STR", "max(", "kh", "10"]), max_size=12).map("".join))
def test_whatever_the_text_no_roll_stops_short_of_more_arithmetic(text):
    for found in find_dice(text, PLAIN):
        if not found.problem:
            assert parse_named(found.notation)
            assert not text[found.end :].lstrip(" ").startswith(("+", "/1", "* 1", "-1"))


def test_a_long_or_deep_text_is_scanned_whole():
    assert "⟦" not in marked("(" * 3000 + "d6" + "+1)" * 3000)
    assert marked("1+" * 5000 + "d6").startswith("⟨1+1")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("d8+d8", "max(d8, d8)"),
        ("1D10 + 1d6", "max(d10, d6)"),
        ("d8+d8+1", "(max(d8, d8))+1"),
        ("2d4", "2d4!"),
        ("2d4 − d4 × 2", "(2d4!)-(1d4!)*2"),
        ("2d4kh1", "2d4kh1"),
        ("2d40", "2d40"),
        ("D20", None),
    ],
)
def test_an_author_says_what_their_notation_means(written, meant):
    assert Meanings({"dX+dY": "max(dX, dY)", "Nd4": "Nd4!", "d20": False}).of(written) == meant


def test_a_meaning_that_fits_only_part_of_a_roll_stops_it():
    assert marked("d8+d8+d8 or d8+d8", Meanings({"d8+d8": "2d8kh1"})) == "⟨d8+d8+d8⟩ or ⟦d8+d8⟧"


@pytest.mark.parametrize(
    ("meanings", "cause"),
    [
        ({"dX": "dY"}, "uses Y"),
        ({"d6": "best"}, "is not a roll"),
        ({"d6": 3}, "or false"),
        ({"3": "d6"}, "no dice"),
        ({"+N to hit": "d20+M"}, "uses M"),
        ({"+N to hit": "N"}, "no dice"),
        ({"N or N": "dN"}, "twice"),
        ({"roll STAT": "STATd6"}, "cannot count dice"),
        ({"d20+1": {"Edge": "d20"}}, "plain dice"),
        ({"d20": {"Edge": 2}}, "some notation"),
    ],
)
def test_a_bad_meaning_is_refused(meanings, cause):
    with pytest.raises(RuleError, match=cause):
        Meanings(meanings)


def test_a_chart_gives_each_total_its_chance_and_the_chance_of_reaching_it():
    assert chart_of("2d2 + 1") == {
        "rows": [[3, 3, "25.0%", "100%"], [4, 4, "50.0%", "75.0%"], [5, 5, "25.0%", "25.0%"]],
        "mean": "4",
    }
    exploding = chart_of("d6!")
    assert (exploding["rows"][5], exploding["rows"][-1][1], exploding["mean"]) == ([7, 7, "2.8%", "16.7%"], None, "4.2")
    assert chart_of("d1000")["rows"][1] == [11, 20, "1.0%", "99.0%"]
    assert "limit on work" in chart_of("1000d10000")["refusal"]


def test_odds_are_given_only_where_a_named_number_moves_every_total_alike():
    assert chart_of("2d6 + STR - 2 * DEX") == chart_of("2d6")
    assert [list(chart_of(each)) for each in ("d6 * level", "max(d6, STR)")] == [["refusal"]] * 2


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("2d6 + STR", "str"),
        ("d8 plus your Strength modifier", "strength mod"),
        ("d8 + MOD", "mod"),
        ("2d6 + stat", ""),
        ("2d6 + STR or DEX", ""),
        ("d20 + the relevant ability modifier", ""),
        ("d8 + its Strength modifier", ""),
        ("d8 plus the spell's level", ""),
    ],
)
def test_only_a_number_of_the_readers_own_has_a_key_to_be_found_and_remembered_by(text, key):
    (found,) = find_dice(text, PLAIN)
    assert plan_of(found.notation)[2]["key"] == key


PHRASES = Meanings(
    {
        "+N to hit": "d20+N",
        "Attack Roll: +N": "d20+N",
        "Nd": "Nd6kh1",
        "0d": "2d6kl1",
        "roll+STAT": "2d6+STAT",
        "roll with STAT": "2d6+STAT",
        "STAT save": "d20",
        "roll initiative": "d20+DEX",
        "命中+N": "2d6+N",
        "d20 system": False,
    }
)


@pytest.mark.parametrize(
    ("line", "notations"),
    [
        ("Bite ⟦+5 to hit⟧, ⟦1d8+3⟧. Claw: ⟦-1 To Hit⟧ - ⟦1d4⟧", ["d20+5", "1d8+3", "d20−1", "1d4"]),
        ("Melee ⟦Attack Roll: +6⟧ (with Advantage if it is dark), or ⟦attack roll: −2⟧", ["d20+6", "d20−2"]),
        ("You take ⟨-1 to hit⟩. It gives you a ⟨+2 to hit⟩. Sword, ⟨+1 to hit⟩ and damage", []),
        ("⟦d20+5⟧ to hit, ⟦d20 + 5⟧ to hit, ⟨1d20 +5⟩ to hit, +5 to hitch, +1.5 to hit", ["d20+5", "d20 + 5"]),
        ("Roll ⟦3d⟧, ⟦0d⟧ or ⟦10d⟧, but not ⟦2d6⟧", ["3d6kh1", "2d6kl1", "10d6kh1", "2d6"]),
        ("Take +1d, or -1d, on a 3D map 1.5d wide, or Tier + ⟨2d⟩, or ⟨2d⟩+1d", []),
        ("⟦Roll+DEX⟧, ⟦roll +sharp⟧ and ⟦roll + STR+1⟧ to resist", ["2d6+DEX", "2d6+sharp", "2d6+STR+1"]),
        ("⟦roll+nothing⟧, ⟦roll+2⟧, reroll+STR, roll + the number of them", ["2d6+0", "2d6+2"]),
        ("⟦Roll with Focus⟧. Roll with Advantage, and roll with it.", ["2d6+Focus"]),
        ("Make a ⟦WIL save⟧. The save ends it. A save is in the d20 system.", ["d20"]),
        ("Now ⟦roll initiative⟧.", ["d20+DEX"]),
        ("剣の⟦命中+3⟧です", ["2d6+3"]),
    ],
    ids=lambda each: ascii(each)[:24],
)
def test_a_phrase_rolls_where_it_is_a_roll_and_not_where_it_changes_one(line, notations):
    text = line.translate(dict.fromkeys(map(ord, "⟦⟧⟨⟩")))
    assert marked(text, PHRASES) == line
    assert [found.notation for found in find_dice(text, PHRASES) if not found.problem] == notations


def test_a_pool_of_no_dice_stays_text_until_it_has_a_meaning():
    (found,) = find_dice("Roll 0d.", Meanings({"Nd": "Nd6"}))
    assert "“0d: 2d6kl1”" in found.problem


def test_other_ways_to_roll_are_offered_for_the_dice_that_have_them_and_taken_where_the_text_says_so():
    meanings = Meanings({"d20": {"Advantage": "2d20kh1", "Disadvantage": "2d20kl1"}})
    assert meanings.ways("1d20 + STR + d4") == {"Advantage": "2d20kh1 + STR + d4", "Disadvantage": "2d20kl1 + STR + d4"}
    assert [meanings.ways(each) for each in ("2d20", "d20 × 10", "d4 + d20", "d200", "2d20kh1")] == [{}] * 5
    text = "d20 + 5 with disadvantage, or d20 (with advantage if hidden)"
    assert [found.notation for found in find_dice(text, meanings)] == ["2d20kl1 + 5", "d20"]


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("With **Advantage**, roll **2d20** and take the **lowest** result.", {"d20": {"Advantage": "2d20kl1"}}),
        ("If you have disadvantage, roll two d20s and use the lower roll.", {"d20": {"Disadvantage": "2d20kl1"}}),
        ("Advantage: roll 3d6 instead of 2d6 and drop the lowest.", {"2d6": {"Advantage": "3d6kh2"}}),
        (
            "It has advantage on attack rolls, and disadvantage on Wisdom checks.",
            {"d20 + N": {"Advantage": "2d20kh1 + N", "Disadvantage": "2d20kl1 + N"}},
        ),
        ("For advantage or disadvantage, roll 2d20 and keep the higher, or else the lower.", {}),
        ("From a position of advantage, roll 2d6 damage. At a disadvantage, flee.", {}),
    ],
)
def test_advantage_is_what_the_books_own_words_make_it(text, ways):
    assert advantage_in([text]) == ways
