import re
from fractions import Fraction

import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc

TROOPER = {"damage": 50, "shield": 10, "armor_rating": 8, "armor_hp": 5}
ILSA, CRAWLER = "artifact.character/example", "artifact.vehicle/example"


def test_a_typed_roll_gives_its_successes():
    by_roll = [calc("artifact.check", attribute=6, skill="3,2,1,1", roll=die)["successes"] for die in range(1, 11)]
    assert by_roll == [4, 3, 2, 2, 2, 1, 1, 1, 1, 0]


def test_a_check_with_no_roll_gives_the_odds():
    assert calc("artifact.check", attribute=3, advantages=20) == {
        "successes": None,
        "chance": "11/25",
        "targets": [3, 1, None, None],
    }


def test_the_page_rolls_a_die_for_the_check_and_each_modifier():
    widget = Widget("artifact.check", advantages=20, impairments=40).do("roll")
    assert len(widget.page.of_class("rb-dice")[0].children) == 3


def test_a_sheet_supplies_the_attribute_and_the_skill():
    widget = Widget("artifact.check").fill(character=ILSA, approach="agility+Pilot Automobile", roll=2)
    assert widget.headline == "3 successes"


def test_a_percentile_score_gives_an_attribute_and_its_columns():
    assert calc("artifact.convert", percentile=45) == {"attribute": 5, "columns": [5, 2, 1, None]}


@pytest.mark.parametrize(
    ("dice", "turns"),
    [
        pytest.param({"roll": 2, "defender_roll": 3}, 2, id="successes left over"),
        pytest.param({"roll": 5, "defender_roll": 3}, 0, id="a tie"),
        pytest.param({"roll": 9}, 0, id="a failed roll needs no defence"),
        pytest.param({"roll": 2}, None, id="the defender has yet to roll"),
        pytest.param({"roll": 9, "times": 3, "extra_dice": 2, "defender_roll": 9}, 1, id="a relationship helps"),
    ],
)
def test_an_exchange_compares_both_checks(dice, turns):
    assert calc("artifact.exchange", attribute=8, defender_attribute=4, **dice)["turns"] == turns


def test_an_exchange_between_two_sheets_finds_their_relationship():
    saves = {}
    Widget("artifact.character", saves=saves).do("new").fill(name="Quartermaster")
    widget = Widget("artifact.exchange", saves=saves).fill(
        condition="coercion", initiator=ILSA, defender=next(iter(saves))
    )
    assert "30% Advantage (relationship)" in widget.text


def test_rejecting_costs_stress_and_builds_no_relationship():
    outcome = calc("artifact.exchange_outcome", initiator=3, defender=1, rejected=True)
    assert outcome == {"turns": 2, "mental_stress": 2, "counts_for_relationship": False}


def test_a_relationship_says_when_it_next_grows():
    assert calc("artifact.relationship", times=7) == {"advantage": 30, "times_to_next_step": 2}


def test_an_attack_reports_its_damage_and_what_is_left_of_the_defences():
    values = calc("artifact.attack", successes=3, extra_damage=2, **TROOPER)
    expected = {"damage_taken": 54, "stress": 10, "location_chooser": "attacker", "shield_left": 0, "armor_hp_left": 0}
    assert {name: values[name] for name in expected} == expected


def test_the_ranking_puts_the_most_damage_first():
    ranking = calc("artifact.attack", successes=2, **TROOPER)["ranking"]
    assert [spend["damage_taken"] for spend in ranking] == [40, 32, 31, 27]


def test_one_tap_takes_a_ranked_spend():
    assert Widget("artifact.attack", successes=3, **TROOPER).press("54 damage").headline == "54 damage"


def test_picks_that_have_become_too_dear_are_mended_with_one_tap():
    widget = Widget("artifact.attack", successes=3, **TROOPER).press("54 damage").fill(successes=2)
    assert widget.errors == ["These picks cost 3 successes, and you have 2."]
    assert widget.press("40 damage").headline == "40 damage"


def test_no_successes_is_a_miss():
    assert calc("artifact.attack", successes=0, damage=50)["damage_taken"] == 0


def test_the_last_attacks_picks_are_cleared_with_one_tap_after_a_miss():
    widget = Widget("artifact.attack", successes=3, **TROOPER).press("54 damage").fill(successes=0)
    assert widget.press("Clear the picks").headline == "Miss"
    assert widget.fill(successes=1).headline == "27 damage"


def test_sheets_supply_the_weapon_and_the_target():
    widget = Widget("artifact.attack").fill({"sheet.Target": ILSA}).fill(attacker=CRAWLER)
    assert widget.headline == "56 damage"


def test_an_attack_roll_gives_the_odds_and_then_the_best_spend():
    assert calc("artifact.attack_roll", attribute=4, **TROOPER)["mean_damage"] == "74/5"
    by_roll = [calc("artifact.attack_roll", attribute=4, roll=die, **TROOPER)["best_damage"] for die in (1, 2, 4, 5)]
    assert by_roll == [54, 40, 27, 0]


def test_an_attack_roll_hands_its_weapon_target_and_successes_on_to_be_spent():
    widget = Widget("artifact.attack_roll", armor_hp=30).fill(attacker=CRAWLER, attribute=4, roll=2)
    assert widget.press("Spend this roll").fill(wear_down=1).headline == f"{80 - 30} damage"


def test_the_chances_of_each_number_of_successes_add_up_to_the_chance_to_hit():
    widget = Widget("artifact.attack_roll", attribute=4, advantages="50,50,50")
    (table,) = widget.page.find_all(lambda element: element.tag == "table")
    assert widget.headline == "92.5% to hit"  # All but 6/10 × 1/8
    assert sum(map(Fraction, re.findall(r"([\d.]+)%", table.text))) == Fraction("92.5")


def test_only_a_beam_weapon_can_be_split():
    assert Widget("artifact.attack").fill(attacker=CRAWLER, beam_targets=2).errors == [
        "Cannon is not a beam weapon, so it cannot be split."
    ]


def test_a_generator_that_a_vehicle_has_lost_adds_no_action():
    vehicle = Widget("artifact.vehicle").do("copy").fill(generators_lost=1)
    widget = Widget("artifact.vehicle_actions", saves=vehicle.saves).fill({"sheet.Vehicle": vehicle.ui["save"]})
    assert widget.headline == f"{2 + 2 - 1} actions left"


def test_shields_are_paid_for_from_the_turns_actions():
    values = calc("artifact.vehicle_actions", pilot_actions=2, generators=2, layers="2,1", shield=30)
    assert values == {"actions_left": 1, "actions": 4, "shield_hp": [60, 30]}


def test_tapping_an_arc_raises_its_shield_twice_and_then_drops_it():
    widget = Widget("artifact.vehicle_actions").fill({"sheet.Vehicle": CRAWLER})
    assert [widget.press("Arc 1").headline for _ in range(3)] == ["3 actions left", "2 actions left", "4 actions left"]


@pytest.mark.parametrize(
    ("tool", "inputs", "ruling", "value", "default", "switched"),
    [
        ("check", {"attribute": 1, "skill": "3,2,1,1", "roll": 1}, "skill_columns=existing_only", "successes", 4, 1),
        ("check", {"attribute": 3, "advantages": 20}, "advantage_rolls=shift_targets", "chance", "11/25", "1/2"),
        ("attack", {"damage": 5}, "attack_stress=one", "stress", 10, 1),
        ("attack", {"damage": 5, "rounds": 12}, "burst_rounding=up", "damage_taken", 10, 15),
        ("burst", {"rounds": 3, "picks": 2}, "burst_rounding=once", "hits", [2], [1]),
        (
            "attack",
            {**TROOPER, "lower_damage": 1, "extra_damage": 1},
            "lower_damage_order=after",
            "damage_taken",
            3,
            20,
        ),
    ],
)
def test_each_switch_changes_its_tools(tool, inputs, ruling, value, default, switched):
    assert calc(f"artifact.{tool}", **inputs)[value] == default
    assert calc(f"artifact.{tool}", rulings=dict([ruling.split("=")]), **inputs)[value] == switched


@pytest.mark.parametrize(
    ("table", "ruling", "default", "switched"),
    [
        ("attack_conditions", {"attack_stress": "one"}, "10 physical stress", "1 physical stress"),
        ("attack_conditions", {"lower_damage_order": "after"}, "×1/2 before defences", "×1/2 after defences"),
        ("modifiers_table", {"advantage_rolls": "shift_targets"}, "d10 shows 4 or less", "−4 to all four targets"),
    ],
)
def test_a_switch_changes_the_printed_tables_too(table, ruling, default, switched):
    assert default in answer(f"artifact.{table}")["text"]
    assert switched in answer(f"artifact.{table}", rulings=ruling)["text"]


@pytest.mark.parametrize(
    ("tool", "inputs", "field"),
    [
        ("check", {"skill": "3,2"}, "skill"),
        ("check", {"roll": 4, "advantages": 20}, "extra_dice"),
        ("check", {"roll": 4, "extra_dice": 2}, "extra_dice"),
        ("exchange", {"condition": "attachment", "rolled_with": "iq"}, "rolled_with"),
        ("exchange", {"condition": "passive", "bribe": 20}, "bribe"),
        ("exchange", {"defender_impairments": 15}, "defender_impairments"),
        ("attack", {"successes": 0, "target_hit": 1, "lower_damage": 1}, "successes"),
        ("attack", {"successes": 2, "target_hit": 0}, "target_hit"),
        ("attack", {"successes": 5, "extra_damage": 3}, "extra_damage"),
        ("attack", {"rounds": 5, "rounds_landed": 9}, "rounds_landed"),
        ("vehicle_actions", {"generators": 0, "layers": 1}, "layers"),
    ],
)
def test_input_that_breaks_a_rule_is_refused_beside_its_field(tool, inputs, field):
    with pytest.raises(Refused) as refusal:
        calc(f"artifact.{tool}", **inputs)
    assert refusal.value.field == field
