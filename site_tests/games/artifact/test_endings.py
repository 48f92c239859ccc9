"""End session writes wounds and wear on the sheets, and the next scene starts with them."""

import pytest

from site_tests.support.drivers import Widget, played_once

UNHURT = {"damage": 0, "physical_stress": 0, "mental_stress": 0, "shield_lost": 0, "armor_lost": 0}
# The sentry's 50 damage, less Ilsa's AR of 4 and her 20 armor HP.
SHOT_ONCE = {**UNHURT, "damage": 26, "physical_stress": 10, "armor_lost": 20}
SHOT_TWICE = {**SHOT_ONCE, "damage": 26 + 46, "physical_stress": 20}


@pytest.fixture
@played_once
def sheet():
    return Widget("artifact.character").do("copy").fill(name="Ilsa")


def scene_for(sheet, seed=1):
    scene = Widget("artifact.scene", saves=sheet.saves, seed=seed).do("new").act("Add from a sheet")
    return scene.act("Add an opponent", opponent="Sentry")


def shot(scene, target="Ilsa"):
    scene.press("Laser")
    return scene.submit({"target": target} if "target" in scene.controls() else {}, roll=6)


def test_the_changes_are_shown_first_and_written_once(sheet):
    scene = shot(scene_for(sheet)).press("End session")
    assert "Damage taken 0 26 Physical stress 0 10 Armor HP lost 0 20" in scene.text
    assert sheet.state["wounds"] == UNHURT
    scene.do("submit").press("Next turn").act("End session")
    assert (sheet.state["wounds"], scene.log[-1]) == (SHOT_ONCE, "Session ended.")


def test_an_undone_hit_is_taken_back_at_the_next_ending(sheet):
    scene = shot(scene_for(sheet)).act("End session").do("undo").act("End session")
    assert sheet.state["wounds"] == SHOT_ONCE
    scene.do("undo").do("undo").act("End session")
    assert sheet.state["wounds"] == UNHURT


def test_a_character_enters_the_next_scene_hurt_and_only_new_wounds_are_added(sheet):
    shot(scene_for(sheet)).act("End session")
    second = scene_for(sheet, seed=7)
    assert "Damage 26 Physical stress 10 AR 4" in second.text
    shot(second).act("End session")
    assert sheet.state["wounds"] == SHOT_TWICE


def test_healing_on_the_sheet_is_kept_and_can_be_brought_into_the_scene(sheet):
    scene = shot(scene_for(sheet)).act("End session")
    sheet.send().fill(damage=6, armor_lost=5)
    ilsa = scene.send().press("Update Ilsa").act("End session").state["actors"][0]
    assert (ilsa["damage"], ilsa["armor_hp"]) == (6, 15)
    assert sheet.state["wounds"] == {**SHOT_ONCE, "damage": 6, "armor_lost": 5}


def test_a_vehicle_keeps_its_damage_and_its_lost_generator(sheet):
    vehicle = Widget("artifact.vehicle", saves=sheet.saves).do("new").fill(name="Mule", armor_hp=30, generators=2)
    shot(scene_for(sheet).act("Add a vehicle"), "Mule (Front)").press("Lose a generator").act("End session")
    assert vehicle.state["wear"] == {"damage": 50 - 30, "criticals": 0, "armor_lost": 30, "generators_lost": 1}
    assert "Generators 1 Damage 20 Armor HP 0" in scene_for(sheet, seed=7).act("Add a vehicle").text


def test_a_healed_sheet_stays_healed_after_an_ending_is_undone_and_made_again(sheet):
    scene = shot(scene_for(sheet)).act("End session").do("undo").act("End session")
    sheet.send().fill(UNHURT)
    scene.send().press("Next turn").act("End session")
    assert sheet.state["wounds"] == UNHURT


def test_a_scene_and_its_copy_give_one_wound_once(sheet):
    scene = shot(scene_for(sheet))
    original = scene.ui["save"]
    scene.do("copy").act("End session").fill(save=original).act("End session")
    assert sheet.state["wounds"] == SHOT_ONCE


def test_a_wounded_character_who_is_removed_keeps_their_wounds(sheet):
    scene = shot(scene_for(sheet)).press("Remove Ilsa").press("End session")
    assert "Damage taken 0 26" in scene.text
    scene.do("submit")
    assert sheet.state["wounds"] == SHOT_ONCE


@pytest.mark.parametrize(
    "leaving",
    [
        pytest.param(lambda scene: scene.press("Remove Mule"), id="by itself"),
        pytest.param(lambda scene: scene.press("Remove Ilsa"), id="with its pilot"),
        pytest.param(lambda scene: scene.act("Add a vehicle", vehicle="artifact.vehicle/example"), id="for another"),
    ],
)
def test_a_damaged_vehicle_that_leaves_keeps_its_damage(sheet, leaving):
    vehicle = Widget("artifact.vehicle", saves=sheet.saves).do("new").fill(name="Mule", armor_hp=30)
    leaving(shot(scene_for(sheet).act("Add a vehicle"), "Mule (Front)")).act("End session")
    assert vehicle.state["wear"] == {"damage": 50 - 30, "criticals": 0, "armor_lost": 30, "generators_lost": 0}


def test_a_vehicle_that_changes_pilots_keeps_its_damage(sheet):
    vehicle = Widget("artifact.vehicle", saves=sheet.saves).do("new").fill(name="Mule", armor_hp=30)
    scene = shot(scene_for(sheet).act("Add an NPC").act("Add a vehicle"), "Mule (Front)").press("Remove Mule")
    shot(scene.press("Save to Mule's sheet").act("Add a vehicle", who="Guard"), "Mule (Front)").act("End session")
    assert (vehicle.state["wear"]["damage"], vehicle.state["wear"]["armor_lost"]) == (50 + 50 - 30, 30)
