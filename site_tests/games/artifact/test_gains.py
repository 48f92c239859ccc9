"""Relationships that a scene builds go back to the right sheet, and count once."""

import pytest

from site_tests.support.drivers import Widget, played_once

SAVE = "Save to Ilsa's sheet"


@pytest.fixture
@played_once
def sheet():
    """The reader's own Ilsa, whom the sentry has accepted 4 times."""
    return Widget("artifact.character").do("copy").fill(name="Ilsa").overrule("Sentry (Attachment)", times=4)


def scene_for(sheet, seed=1):
    scene = Widget("artifact.scene", saves=sheet.saves, seed=seed).do("new").act("Add from a sheet")
    return scene.act("Add an NPC", name="Sentry")


def win_over(scene, **more):
    scene.act("Exchange", approach="charisma", roll=1, defender_roll=10, **more).press("Accept")
    return scene.press("Next turn")


def counts(sheet):
    return {each["person"]: each["times"] for each in sheet.state["relationships"]}


def test_a_gain_is_marked_as_unsaved_until_it_is_saved(sheet):
    scene = win_over(scene_for(sheet))
    assert "Not yet on the sheets Save to Ilsa's sheet Sentry (Attachment) +1" in scene.text
    assert "Not yet on the sheets" not in scene.press(SAVE).text
    assert counts(sheet) == {"Sentry": 5, "Quartermaster": 6}


def test_a_gain_that_is_undone_is_taken_back(sheet):
    scene = win_over(scene_for(sheet)).press(SAVE).do("undo").do("undo")
    assert "Sentry (Attachment) −1" in scene.text
    scene.press(SAVE)
    assert counts(sheet)["Sentry"] == 4
    scene.do("redo").press(SAVE)
    assert counts(sheet)["Sentry"] == 5


def test_gains_from_two_scenes_add_up(sheet):
    first, second = win_over(win_over(scene_for(sheet))), win_over(scene_for(sheet, seed=7))
    first.press(SAVE), second.press(SAVE)
    assert counts(sheet)["Sentry"] == 4 + 2 + 1


def test_a_copy_of_a_scene_does_not_give_its_gains_again(sheet):
    assert SAVE not in win_over(scene_for(sheet)).press(SAVE).do("copy").labels


def test_a_renamed_sheet_gets_its_gains_and_no_second_sheet_appears(sheet):
    scene = win_over(scene_for(sheet))
    sheet.fill(name="Inga")
    scene.press(SAVE)
    assert (counts(sheet)["Sentry"], len(sheet.saves)) == (5, 2)


def test_undoing_the_save_on_the_sheet_marks_the_gain_as_unsaved_again(sheet):
    scene = win_over(scene_for(sheet)).press(SAVE)
    assert counts(sheet.do("undo"))["Sentry"] == 4
    assert SAVE in scene.send().labels


def test_a_dropped_relationship_comes_back_with_an_undo(sheet):
    for person in "ABC":
        sheet.act("Add a relationship", person=person)
    sheet.act("Add a relationship", person="Sentry", condition="passive", times=2)
    scene = scene_for(sheet).act("Exchange", condition="passive", approach="charisma", roll=1, defender_roll=10)
    scene.press("Drop B (Attachment)").press(SAVE)
    assert "B" not in counts(sheet)
    scene.do("undo").press(SAVE)
    assert sorted(each["times"] for each in sheet.state["relationships"]) == [2, 3, 3, 3, 4, 6]


def test_the_gains_of_someone_who_has_been_removed_can_still_be_saved(sheet):
    win_over(scene_for(sheet)).press("Remove Ilsa").press(SAVE)
    assert counts(sheet)["Sentry"] == 5


def test_a_vehicle_is_updated_from_its_sheet_and_keeps_its_wear(sheet):
    vehicle = Widget("artifact.vehicle", saves=sheet.saves).do("new").fill(name="Mule", armor_hp=50)
    scene = scene_for(sheet).act("Add a vehicle").overrule("Ilsa › Mule", armor_hp=30)
    vehicle.fill(armor_hp=60, armor_rating=7)
    ride = scene.send().press("Update Mule").state["actors"][0]["ride"]
    assert (ride["armor_hp"], ride["sheet"]["armor_rating"]) == (40, 7)
