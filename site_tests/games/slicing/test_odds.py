"""Exact odds, against every way that the dice can fall and against icepool."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules_core.dice import Roller
from rules_core.games.slicing.rules.dice.notation import read_pool
from rules_core.games.slicing.rules.dice.odds import CheckOdds, pass_chance, pool_chances
from rules_core.games.slicing.rules.dice.pools import Handful
from rules_core.games.slicing.rules.dice.rolls import roll_check
from site_tests.support.drivers import answer, calc

# Success, Advantage, Failure, Threat; ! is a Triumph and ? a Despair.
FACES = {
    "y": "- S S SS SS A SA SA SA AA AA !",
    "g": "- S S SS A A SA AA",
    "b": "- - S SA AA A",
    "r": "- F F FF FF T T FT FT TT TT ?",
    "p": "- F FF T T T TT FT",
    "k": "- - F F T T",
}


def successes(roll):
    return roll.count("S") + roll.count("!") - roll.count("F") - roll.count("?")


def advantage(roll):
    return roll.count("A") - roll.count("T")


def every_roll(pool):
    return ["".join(faces) for faces in product(*(FACES[letter].split() for letter in pool))]


def share(rolls, happens):
    return Fraction(sum(map(bool, map(happens, rolls))), len(rolls))


def test_two_yellow_and_a_green_against_average():
    result = answer("slicing.pool_odds", pool="yygpp")
    expected = {
        "success": "6455/9216",
        "advantage": "245/512",
        "success_and_advantage": "9235/36864",
        "triumph": "23/144",
        "despair": "0",
    }
    assert {name: result["values"][name] for name in expected} == expected
    assert result["headline"] == "70.0% to pass"


@pytest.mark.parametrize("pool", [*FACES, "yr", "ygrp", "gbpk", "yybr"])
def test_the_odds_match_every_way_the_dice_can_fall(pool):
    rolls, values = every_roll(pool), calc("slicing.pool_odds", pool=pool)
    questions = {
        "success": lambda roll: successes(roll) > 0,
        "advantage": lambda roll: advantage(roll) > 0,
        "triumph": lambda roll: "!" in roll,
        "despair": lambda roll: "?" in roll,
        "success_and_advantage": lambda roll: successes(roll) > 0 and advantage(roll) > 0,
    }
    for name, happens in questions.items():
        assert Fraction(values[name]) == share(rolls, happens), name
    typed = read_pool(pool).pool
    odds = CheckOdds(Handful(typed))
    assert odds.threat == share(rolls, lambda roll: advantage(roll) < 0)
    assert odds.net_success[2] == share(rolls, lambda roll: successes(roll) == 2)


def test_when_both_roll_the_odds_match_every_pair_of_rolls():
    pairs = list(product(every_roll("yk"), every_roll("yg")))
    values = calc(
        "slicing.pool_builder",
        rulings={"opposed_checks": "both_roll"},
        intellect=1,
        computers=1,
        setback=1,
        opposed=True,
        opponent_intellect=2,
        opponent_computers=1,
    )
    assert Fraction(values["success"]) == share(pairs, lambda pair: successes(pair[0]) > successes(pair[1]))
    assert Fraction(values["advantage"]) == share(pairs, lambda pair: advantage(pair[0]) > 0)


def test_an_opponents_spare_failures_are_no_help():
    pairs = list(product(every_roll("g"), every_roll("gk")))
    check = Handful(read_pool("g").pool, rival=read_pool("gk").pool)
    assert pass_chance(check) == share(pairs, lambda pair: successes(pair[0]) > max(0, successes(pair[1])))
    assert {roll_check(check, Roller(seed)).rival_successes for seed in range(100)} == {0, 1, 2}


def test_a_pool_of_twenty_two_dice_agrees_with_icepool():
    counts = {"y": 5, "g": 3, "b": 4, "r": 3, "p": 3, "k": 4}

    def at_least_one(score):
        total = sum(count @ icepool.Die(list(map(score, FACES[letter].split()))) for letter, count in counts.items())
        return total.probability(">=", 1)

    scores = (successes, advantage, lambda face: face.count("!"), lambda face: face.count("?"))
    assert pool_chances(read_pool("5y3g4b3r3p4k").pool) == tuple(map(at_least_one, scores))
