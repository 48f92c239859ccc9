from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc

LEVELS = ["none", "light", "moderate", "serious", "deadly"]
PHULS_ATTACK = {"rating": 5, "pool": 4, "damage": "moderate", "ic_rating": 4}


def refused_field(tool, **inputs):
    with pytest.raises(Refused) as refusal:
        calc(tool, **inputs)
    return refusal.value.field


def test_phul_rolls_nine_dice_against_four_and_killer_four_against_five():
    values = calc("matrix.attack_odds", **PHULS_ATTACK)
    assert [values[name] for name in ("dice", "target", "resist_dice", "resist_target")] == [9, 4, 4, 5]


def test_phuls_three_successes_against_one_are_serious_with_nothing_rolled():
    result = answer("matrix.attack_staging", damage="moderate", attacker=3, defender=1)
    assert (result["headline"], result["values"]) == ("Serious", {"level": "serious", "boxes": 6, "hit": True})
    assert calc("matrix.attack_odds", **PHULS_ATTACK, successes=3, resisted=1)["level"] == "serious"


@pytest.mark.parametrize(
    ("colour", "rulings", "hit", "level", "boxes"),
    [
        ("blue", {}, True, "serious", 6),
        ("blue", {"security_in_combat": "subtract"}, True, "moderate", 3),
        ("orange", {}, True, "serious", 6),
        ("orange", {"beating_security": "exceed"}, False, "none", 0),
        ("red", {}, False, "none", 0),
        ("red", {"security_in_combat": "ignore"}, True, "serious", 6),
    ],
)
def test_the_node_has_a_say_in_a_deckers_attack(colour, rulings, hit, level, boxes):
    values = calc("matrix.attack_staging", damage="moderate", attacker=3, defender=1, colour=colour, rulings=rulings)
    assert values == {"hit": hit, "level": level, "boxes": boxes}


@pytest.mark.parametrize(
    ("base", "margin", "level"),
    [
        ("none", 3, "light"),
        ("none", 1, "none"),
        ("moderate", 0, "moderate"),
        ("light", -1, "light"),
        ("deadly", -3, "serious"),
        ("serious", 8, "deadly"),
    ],
)
def test_every_two_full_successes_stage_one_level(base, margin, level):
    assert calc("matrix.attack_staging", damage=base, attacker=4 + margin, defender=4)["level"] == level


@pytest.mark.parametrize(
    ("base", "attacker", "defender", "from_pool", "headline", "hit"),
    [
        ("light", 1, 1, 0, "Light", True),
        ("deadly", 0, 0, 0, "Miss", False),
        ("deadly", 2, 3, 3, "Clean miss", False),
        ("deadly", 2, 3, 2, "Deadly", True),
        ("light", 1, 3, 0, "No damage", True),
    ],
)
def test_ic_attacks_whatever_the_colour(base, attacker, defender, from_pool, headline, hit):
    result = answer(
        "matrix.attack_staging",
        damage=base,
        attacker=attacker,
        defender=defender,
        defender_pool=from_pool,
        colour="red",
        by_ic=True,
    )
    assert (result["headline"], result["values"]["hit"]) == (headline, hit)


def test_successes_that_are_left_out_count_as_none():
    assert calc("matrix.attack_staging", damage="deadly") == {"level": "none", "boxes": 0, "hit": False}


def test_pool_successes_are_part_of_the_targets_total():
    assert refused_field("matrix.attack_staging", attacker=2, defender=1, defender_pool=2) == "defender_pool"


def test_an_attack_takes_no_more_pool_dice_than_its_rating_under_any_ruling():
    assert refused_field("matrix.attack_odds", rating=5, pool=8, rulings={"execution_pool": "unlimited"}) == "pool"


def test_ic_has_no_hacking_pool():
    assert refused_field("matrix.attack_on_persona", attacker="killer", pool=1) == "pool"


def test_killer_always_has_a_damage_level():
    assert refused_field("matrix.attack_on_persona", attacker="killer", damage="none") == "damage"


def test_wounds_and_a_second_utility_raise_the_attacks_target_but_not_the_resistance():
    values = calc("matrix.attack_odds", rating=5, pool=5, ic_rating=4, wound_boxes=3, running=1)
    assert (values["dice"], values["target"], values["resist_target"]) == (10, 8, 5)


@pytest.mark.parametrize(
    ("attacker", "reading", "target"),
    [("killer", "bod", 5), ("killer", "evasion", 6), ("other_ic", "bod", 6), ("decker", "bod", 6)],
)
def test_only_killer_aims_at_bod(attacker, reading, target):
    values = calc(
        "matrix.attack_on_persona",
        attacker=attacker,
        rating=6,
        evasion=4,
        mirrors=2,
        bod=5,
        rulings={"killer_target": reading},
    )
    assert (values["dice"], values["target"]) == (6, target)


def test_hardening_and_shield_cannot_bring_the_target_below_two():
    values = calc(
        "matrix.attack_on_persona", rating=5, bod=4, armor=1, hardening=3, shield=2, resist_pool=5, wound_boxes=6
    )
    assert (values["resist_dice"], values["resist_target"]) == (10, 2)


@pytest.mark.parametrize(("reading", "most"), [("bod", 5), ("mpcp", 7), ("unlimited", 30)])
def test_pool_dice_to_resist_follow_the_ruling(reading, most):
    persona = {"bod": 4, "armor": 1, "mpcp": 7, "rulings": {"resistance_pool": reading}}
    assert calc("matrix.attack_on_persona", resist_pool=most, **persona)["resist_dice"] == 5 + most
    assert refused_field("matrix.attack_on_persona", resist_pool=most + 1, **persona) == "resist_pool"


@pytest.mark.parametrize(("shield_rating", "target"), [(8, 9 - 1 - 6), (3, 9 - 1 - 3)])
def test_area_effect_adds_two_bod_and_doubles_shield_up_to_its_rating(shield_rating, target):
    values = calc(
        "matrix.attack_on_persona", rating=9, bod=4, hardening=1, shield=2, area=True, shield_rating=shield_rating
    )
    assert (values["resist_dice"], values["resist_target"]) == (6, target)


@pytest.mark.parametrize(("hardened", "dice"), [(False, 4), (True, 6)])
def test_only_hardened_ic_resists_area_effect_better(hardened, dice):
    assert calc("matrix.attack_odds", ic_rating=4, area=True, hardened=hardened)["resist_dice"] == dice


@pytest.mark.parametrize(
    ("rulings", "worn"),
    [
        ({}, "Armor, Shield."),
        ({"killer_target": "evasion"}, "Mirrors, Shield."),
        ({"defence_wear": "all"}, "Armor, Mirrors, Shield."),
    ],
)
def test_a_hit_names_the_defences_that_it_wears(rulings, worn):
    assert f"rating: {worn}" in answer("matrix.attack_on_persona", successes=1, resisted=4, rulings=rulings)["text"]


@pytest.mark.parametrize(
    ("reading", "chances"),
    [
        ("gate", [0.01953125, 0.000868056, 0.152777778, 0.397569444, 0.429253472]),
        ("subtract", [0.020399306, 0.049045139, 0.501302083, 0.337625386, 0.091628086]),
    ],
)
def test_the_odds_of_phuls_attack_in_a_green_node(reading, chances):
    values = calc("matrix.attack_odds", **PHULS_ATTACK, colour="green", rulings={"security_in_combat": reading})
    assert [float(Fraction(values[level])) for level in LEVELS] == pytest.approx(chances, abs=1e-8)


@pytest.mark.parametrize(("running", "chance"), [(0, "91.0%"), (1, "17.8%")])
def test_leaving_armor_running_ruins_the_chance_of_three_successes(running, chance):
    text = answer("matrix.attack_odds", **PHULS_ATTACK, colour="orange", running=running)["text"]
    assert f"{chance} to score the 3 successes" in text


@pytest.mark.parametrize("reading", ["gate", "subtract", "ignore"])
def test_damage_odds_match_every_roll_of_a_duel(reading):
    """Three attack dice against 4, then one Bod die and two pool dice against 2, in a Green node."""
    tally = Counter()
    for roll in product(range(1, 7), repeat=6):
        attack, bod, pool = sum(die >= 4 for die in roll[:3]), roll[3] >= 2, sum(die >= 2 for die in roll[4:])
        counted = attack - 2 if reading == "subtract" else attack
        missed = attack < (1 if reading == "ignore" else 2) or pool > counted
        tally[0 if missed else 2 + int((counted - bod - pool) / 2)] += 1
    values = calc(
        "matrix.attack_on_persona",
        attacker="decker",
        rating=2,
        pool=1,
        damage="moderate",
        colour="green",
        evasion=4,
        bod=1,
        resist_pool=2,
        rulings={"security_in_combat": reading, "resistance_pool": "unlimited"},
    )
    assert [Fraction(values[level]) for level in LEVELS] == [Fraction(tally[index], 6**6) for index in range(5)]


def test_typing_only_the_attack_gives_the_odds_that_remain():
    values = calc("matrix.attack_odds", **PHULS_ATTACK, successes=3)
    assert (values["level"], values["serious"]) == (None, str(Fraction(16 + 32, 81)))


def test_an_attack_that_fails_needs_no_resistance():
    assert answer("matrix.attack_odds", **PHULS_ATTACK, colour="red", successes=3)["headline"] == "Stopped by the node"


def test_the_page_rolls_both_sides():
    assert len(Widget("matrix.attack_odds", rating=12, pool=0, ic_rating=2).do("roll").page.of_class("rb-die")) == 14


def test_wounds_add_up_until_the_monitor_is_full():
    boxes, seen = 0, []
    for damage in ("light", "light", "light", "moderate", "serious"):
        values = calc("matrix.condition_monitor", boxes=boxes, damage=damage)
        boxes = values["boxes"]
        seen.append((boxes, values["modifier"], values["crashed"]))
    assert seen == [(1, 1, False), (2, 1, False), (3, 2, False), (6, 3, False), (10, None, True)]


@pytest.mark.parametrize(
    ("ruling", "reading", "usual", "switched"),
    [
        ("killer_target", "evasion", "Killer attacks Rating Bod", "Killer attacks Rating Evasion"),
        ("security_in_combat", "subtract", "all of them count", "Only net successes count"),
        ("execution_pool", "unlimited", "To launch, the rating", "To launch, any number"),
        ("resistance_pool", "mpcp", "To resist, Bod with Armor", "To resist, MPCP"),
        ("defence_wear", "all", "hit wears Armor, Shield", "hit wears Armor, Mirrors, Shield"),
        ("smoke_clouds", "literal", "2 net successes", "2 successes rolled"),
    ],
)
def test_the_quick_reference_follows_the_rulings(ruling, reading, usual, switched):
    assert usual in Widget("matrix.procedure_card").text
    assert switched in Widget("matrix.procedure_card", rulings={ruling: reading}).text
