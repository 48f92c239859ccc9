"""Damage Gear marks an item in a scene, and that damage goes back to the sheet."""

import pytest

from site_tests.support.drivers import Widget, played_once

ILSA, SENTRY = 0, 1


@pytest.fixture
@played_once
def scene():
    return Widget("artifact.scene")


def gear(sheet):
    return {each["name"]: each["damage"] for each in sheet["gear"]}


def carried(scene, who):
    return gear(scene.state["actors"][who]["sheet"])


def shoots_at(scene, item, roll=3, **more):
    """The sentry's 50-damage laser, with two successes on a 3 and three on a 2."""
    return scene.act("Laser", target="Ilsa", roll=roll).act("Damage gear", item=item, **more)


def test_half_of_the_damage_goes_to_the_item(scene):
    shoots_at(scene, "Rifle")
    assert (carried(scene, ILSA)["Rifle"], scene.state["actors"][ILSA]["damage"]) == (25, 25 - 4 - 20)
    assert ("Rifle: 25 of 30 damage." in scene.log[-1], "Rifle" in scene.labels) == (True, True)


def test_two_picks_send_it_all_and_a_broken_weapon_waits_for_repair(scene):
    shoots_at(scene, "Rifle", roll=2)
    assert (carried(scene, ILSA)["Rifle"], scene.state["actors"][ILSA]["damage"]) == (50, 0)
    assert "Rifle" not in scene.labels
    assert "Rifle" in scene.press("Repair Rifle").labels


def test_with_one_success_lower_damage_pays_for_it(scene):
    assert carried(shoots_at(scene, "Radio", roll=6), ILSA)["Radio"] == 50 // 2 // 2


def test_an_item_that_was_never_listed_can_be_hit(scene):
    assert carried(shoots_at(scene, "Something else", unlisted="Boots"), ILSA)["Boots"] == 25


def test_other_picks_asks_for_the_item_too(scene):
    scene.act("Cannon", roll=4).act("Other picks", damage_gear=1)
    assert (carried(scene, SENTRY), "Laser" in scene.labels) == ({"Laser": (80 - 10) // 2}, False)


def test_damage_is_saved_once_and_an_undo_takes_it_back():
    sheet = Widget("artifact.character").do("copy").fill(name="Ilsa")
    scene = Widget("artifact.scene", saves=sheet.saves).do("new").act("Add from a sheet")
    scene.act("Add an opponent", opponent="Sentry").act("Laser", roll=3).act("Damage gear", item="Rifle")
    scene.press("Save to Ilsa's sheet")
    assert (gear(sheet.state), len(sheet.state["relationships"])) == ({"Rifle": 25, "Radio": 0}, 2)
    assert "Save to Ilsa's sheet" not in scene.labels
    scene.do("undo").press("Save to Ilsa's sheet")
    assert gear(sheet.state)["Rifle"] == 0


def test_a_vehicles_gear_is_damaged_and_saved_to_its_own_sheet(scene):
    scene.act("Laser", target="Crawler (Rear)", roll=2).act("Damage gear").press("Save to Crawler's sheet")
    (key,) = (key for key in scene.saves if key.startswith("artifact.vehicle/"))
    assert gear(Widget("artifact.vehicle", saves=scene.saves).fill(save=key).state) == {"Cannon": 50}


def test_a_sheet_cannot_roll_a_broken_weapon_until_it_is_repaired():
    sheet = Widget("artifact.character").act("Add a weapon", name="Pistol")
    assert "Pistol" not in sheet.act("Add gear", name="pistol", hit_points=5, damage=5).labels
    assert "Pistol" in sheet.press("Repair pistol").labels
