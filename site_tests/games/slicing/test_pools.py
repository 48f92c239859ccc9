"""Building pools, typing them and reading what they roll."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core import RuleError
from rules_core.games.slicing.rules.dice.notation import read_pool
from rules_core.games.slicing.rules.dice.pools import Modifier, Pool, assemble
from site_tests.support.drivers import THOROUGH, Refused, Widget, answer, calc

BOTH_ROLL = {"opposed_checks": "both_roll"}


@pytest.mark.parametrize(
    ("inputs", "pool"),
    [
        ({"intellect": 2, "computers": 4, "difficulty": "hard"}, "yyggppp"),
        ({"intellect": 3, "computers": 0, "difficulty": "simple"}, "ggg"),
        ({"opposed": True, "opponent_intellect": 4, "opponent_computers": 1}, "yygrppp"),
        ({"boost": 2, "setback": 1}, "yygbbppk"),
        ({"setback": 1, "remove_setback": 3}, "yygpp"),
        ({"harder": 2}, "yygpppp"),
        ({"harder": -1, "difficulty_upgrades": 1}, "yygr"),
        ({"challenge": 1}, "yygrpp"),
        ({"ability_upgrades": 1}, "yyypp"),
        ({"ability_upgrades": 3}, "yyyypp"),
        ({"ability_downgrades": 5}, "gggpp"),
        (
            {
                "intellect": 2,
                "computers": 0,
                "difficulty": "simple",
                "difficulty_upgrades": 1,
                "difficulty_downgrades": 1,
            },
            "ggp",
        ),
    ],
)
def test_the_builder_makes_the_pool(inputs, pool):
    usual = {"intellect": 3, "computers": 2, "difficulty": "average"}
    assert calc("slicing.pool_builder", **{**usual, **inputs})["pool"] == pool


def test_spare_downgrades_remove_no_dice():
    check = assemble([Modifier("", "", Pool(challenge=1, difficulty=1), difficulty_downgrades=3)])
    assert str(check.pool) == "pp"


def test_the_builders_answer_names_the_pool():
    result = answer("slicing.pool_builder", intellect=3, computers=2, difficulty="average")
    assert (result["headline"], result["detail"]) == ("70.0% to pass", "2 yellow, 1 green, 2 purple")


def test_the_working_names_the_source_of_each_die():
    text = answer("slicing.pool_builder", intellect=3, computers=2, difficulty="hard", difficulty_upgrades=1)["text"]
    for words in ("Intellect 3, Computers 2", "+2 yellow, +1 green", "Hard difficulty", "+1 red, −1 purple"):
        assert words in text


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("yygpp", "yygpp"),
        ("2y 1g 2p", "yygpp"),
        ("PPGYY", "yygpp"),
        ("5y3g4b3r3p4k", "yyyyygggbbbbrrrpppkkkk"),
        ("2 yellow, 1 Green + 2 boosts; setback", "yygbbk"),
        ("yyyggbbd", "yyyggbbp"),
        ("2pro 1diff 2sb blk", "yypkkk"),
        ("2yg 0r", "yyg"),
        ("2p1a", "gpp"),
    ],
)
def test_a_typed_pool_is_understood(text, pool):
    assert calc("slicing.pool_odds", pool=text)["pool"] == pool


@pytest.mark.parametrize(("text", "warned"), [("2p1a", True), ("PAADD", True), ("2y1a2p", False), ("bpp", False)])
def test_p_among_dice_initials_warns_that_proficiency_may_be_meant(text, warned):
    assert ("If you meant Proficiency" in answer("slicing.pool_odds", pool=text)["text"]) is warned


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Fill this in"),
        ("0y", "Type some dice"),
        ("yyx", "not a die"),
        ("y2g1", "count before its letter"),
        ("y2 g", "count before its letter"),
        ("-2y", "not a die"),
        ("2.5y", "not a die"),
        ("2d6", "not a die"),
        ("30y 11p", "limit is 40"),
    ],
)
def test_a_pool_that_cannot_be_read_is_refused(text, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        calc("slicing.pool_odds", pool=text)
    assert refusal.value.field == "pool"


@settings(derandomize=True, max_examples=400 if THOROUGH else 100, deadline=None, database=None)
@given(st.text() | st.text("ygbrpkacdswfYP0123456789 ,+-²٣İ\n", max_size=14))
def test_any_text_gives_a_pool_or_a_refusal(text):
    try:
        pool = read_pool(text).pool
    except RuleError as refusal:
        assert refusal.field == "pool"
    else:
        assert 1 <= sum(pool) <= 40
        assert read_pool(str(pool)).pool == pool


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [
        ({"triumphs": 1, "failures": 1, "advantage": 2, "threat": 1}, (False, 0, 1, 1, 0)),
        ({"triumphs": 1, "despairs": 1, "successes": 1, "threat": 2}, (True, 1, -2, 1, 1)),
        ({"successes": 1, "triumphs": 1, "failures": 1}, (True, 1, 0, 1, 0)),
        ({"triumphs": 1, "despairs": 1}, (False, 0, 0, 1, 1)),
    ],
)
def test_a_triumph_counts_as_one_success_and_keeps_its_effect(symbols, expected):
    values = calc("slicing.read_roll", **symbols)
    assert (
        tuple(values[name] for name in ("passed", "net_success", "net_advantage", "triumphs", "despairs")) == expected
    )


def test_the_form_says_that_successes_leave_out_triumphs():
    assert "Without Triumphs" in Widget("slicing.read_roll").text


def test_typed_dice_are_read_and_nothing_is_rolled():
    result = answer("slicing.pool_odds", pool="yygpp", successes=3, failures=1, threat=2, seed=5)
    assert (result["headline"], result["detail"]) == (
        "Pass with 2 Successes",
        "2 Threat to spend; 2 yellow, 1 green, 2 purple",
    )


def test_typed_symbols_that_the_pool_cannot_show_are_flagged():
    assert "more Despair than this pool can show" in answer("slicing.pool_odds", pool="gp", despairs=1)["text"]


def test_the_page_rolls_and_shows_each_die():
    widget = Widget("slicing.pool_odds", pool="3y 2p").do("roll")
    faces = [die.attrs["aria-label"] for die in widget.page.of_class("rb-dice")[0].children]
    shown = " ".join(faces)
    net = shown.count("Success") + shown.count("Triumph") - shown.count("Failure")
    assert len(faces) == 5
    assert widget.headline.startswith(f"Pass with {net} " if net > 0 else "Fail")


@pytest.mark.parametrize(("theirs", "passed"), [(1, True), (2, False)])
def test_when_both_roll_you_must_beat_your_opponent(theirs, passed):
    inputs = {"opposed": True, "intellect": 3, "computers": 2, "successes": 2, "opponent_successes": theirs}
    values = calc("slicing.pool_builder", rulings=BOTH_ROLL, **inputs)
    assert (values["pool"], values["passed"]) == ("yyg", passed)


def test_when_both_roll_the_form_asks_for_the_second_roll():
    widget = Widget("slicing.pool_builder", rulings=BOTH_ROLL, opposed=True).fill(successes=2)
    assert widget.errors == ["Both of you roll, so enter their Successes too."]
    assert widget.fill(opponent_successes=1).headline == "Pass with 1 Success"


def test_with_one_roll_the_opponent_has_no_successes():
    with pytest.raises(Refused, match="no roll of their own"):
        calc("slicing.pool_builder", opposed=True, successes=2, opponent_successes=1)
