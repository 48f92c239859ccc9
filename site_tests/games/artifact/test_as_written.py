"""The readings that follow the draft's plain words, in the calculators, the sheet and the scene."""

import pytest

from rules_core.api.choices import literal_reading
from site_tests.support.drivers import Widget, book_with, calc

LITERAL = {
    name: reading.id for name, ruling in book_with("artifact").rulings.items() if (reading := literal_reading(ruling))
}


def count_for_sentry(scene):
    return scene.state["actors"][0]["sheet"]["relationships"][0]["times"]


def scene_with(times, rulings):
    return Widget("artifact.scene", rulings=rulings).overrule("Sentry (Attachment)", times=times)


def test_one_round_in_five_hits_for_each_success_rounded_once():
    assert calc("artifact.burst", rounds=12, picks="3", rulings=LITERAL)["hits"] == [12 * 3 // 5]
    assert calc("artifact.attack", rounds=8, successes=2, target_hit=2, rulings=LITERAL)["hits"] == 8 * 2 // 5


@pytest.mark.parametrize(("reading", "hits"), [("target_hit", 2), ("every", 6)])
def test_successes_spent_on_other_conditions_can_land_rounds_too(reading, hits):
    inputs = {"rounds": 10, "successes": 3, "extra_damage": 2}
    assert calc("artifact.attack", rulings={"burst_successes": reading}, **inputs)["hits"] == hits


def test_as_written_only_the_successes_spent_on_target_hit_land_rounds():
    assert LITERAL["burst_successes"] == "target_hit"
    assert calc("artifact.attack", rulings=LITERAL, rounds=10, successes=3, extra_damage=2)["hits"] == 10 // 5


def test_when_every_success_lands_rounds_no_spend_avoids_a_defence_that_is_not_there():
    ranking = calc("artifact.attack", rulings={"burst_successes": "every"}, rounds=10, successes=4)["ranking"]
    assert ranking[0]["damage_taken"] == 8 * 20 * 2
    assert not any(each["avoid_armor"] or each["avoid_shields"] for each in ranking)


def test_when_every_success_lands_rounds_a_scene_still_lists_the_most_damage_first():
    scene = Widget("artifact.scene", rulings={"burst_successes": "every"}).act("Rifle", roll=1)
    damages = [int(label.split()[0]) for label in scene.labels if label.endswith(" damage")]
    assert len(damages) > 3
    assert damages == sorted(damages, reverse=True)


@pytest.mark.parametrize(("rulings", "targets"), [({}, "8 / 5 / 2 / 1"), (LITERAL, "6 / 3 / 1 / –")])
def test_as_written_a_defender_rolls_the_attribute_alone(rulings, targets):
    """The envoy has Psy 6, and a skill of 2, 2, 1, 1."""
    scene = Widget("artifact.scene", rulings=rulings).press("Remove Sentry").act("Add an opponent", opponent="Envoy")
    assert f"against {targets}" in scene.act("Exchange", roll=10).log[-1]
    exchange = Widget("artifact.exchange", rulings=rulings, defender_attribute=6, defender_skill="2,2,1,1")
    assert f"against {targets}" in exchange.text
    sheet = Widget("artifact.character", rulings=rulings).press("Sentry (Attachment)")
    assert ("defender_skill" in sheet.controls()) == (not rulings)


@pytest.mark.parametrize(("rulings", "times", "after"), [({}, 5, 5), (LITERAL, 5, 6), (LITERAL, 2, 2)])
def test_a_failed_roll_counts_only_on_a_relationship_that_has_formed(rulings, times, after):
    scene = scene_with(times, rulings).act("Exchange", roll=10, **({"extra_dice": 10} if times > 2 else {}))
    assert (count_for_sentry(scene), "now gives a 30% Advantage" in scene.log[-1]) == (after, after == 6)


@pytest.mark.parametrize("answer", ["Accept", "Passive"])
def test_a_roll_counts_once_whatever_the_answer(answer):
    assert count_for_sentry(scene_with(3, LITERAL).act("Exchange", roll=1, defender_roll=10).press(answer)) == 4


def test_a_roll_on_the_sheet_and_in_the_calculator_counts_too():
    sheet = Widget("artifact.character", rulings=LITERAL).act("Quartermaster (Coercion)", roll=10, extra_dice=10)
    assert sheet.state["relationships"][1]["times"] == 7
    assert calc("artifact.exchange_outcome", initiator=0, formed=True, rulings=LITERAL)["counts_for_relationship"]


def test_an_initiator_adds_every_skill_that_applies():
    sheet = Widget("artifact.character").act("Add a skill", name="Jokes", values="1,1,1,0", attributes="charisma")
    scene = Widget("artifact.scene", rulings=LITERAL, saves=sheet.saves).do("new").act("Add from a sheet")
    scene.act("Add an NPC").press("Exchange").fill(approach="charisma+Persuade").fill(more_skills="Jokes")
    targets = "Targets 10 / 6 / 3 / 1"  # Cha 8 / 4 / 2 / 1, Persuade 1 / 1 / 0 / 0 and Jokes
    assert targets in scene.text
    key = sheet.ui["save"]
    exchange = Widget("artifact.exchange", rulings=LITERAL, saves=sheet.saves).fill(initiator=key)
    assert targets in exchange.fill(approach="charisma+Persuade").fill(more_skills="Jokes").text


@pytest.mark.parametrize(("rulings", "actions"), [({}, 2), (LITERAL, 1 + 2 - 2)])
def test_passive_takes_two_actions_from_the_pilots_whole_total(rulings, actions):
    inputs = {"pilot_actions": 1, "generators": 2, "passive": True}
    assert calc("artifact.vehicle_actions", rulings=rulings, **inputs)["actions"] == actions


@pytest.mark.parametrize(("reading", "successes"), [("pass", [3, 2, 2, 1, 1, 1, 0]), ("fail", [2, 2, 1, 1, 1, 0, 0])])
def test_a_die_that_equals_a_column_can_be_made_to_fail(reading, successes):
    """The draft's Agi 6 has the columns 6, 3 and 1."""
    checks = (calc("artifact.check", rulings={"equal_rolls": reading}, attribute=6, roll=die) for die in range(1, 8))
    assert [check["successes"] for check in checks] == successes
