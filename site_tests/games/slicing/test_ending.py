"""Strain and damaged gear outlast a session."""

import pytest

from site_tests.drivers import Widget
from site_tests.games.slicing.scenes import Scene


@pytest.fixture
def sheet():
    """Rook already has 2 strain."""
    return Widget("slicing.slicer").do("new").fill(name="Rook", intellect=3, strain=2)


def entered(sheet, seed=1):
    return Scene(saves=sheet.saves, seed=seed).do("new").act("Add an intruder", sheet="Rook")


def hurt(scene):
    """One strain, and one level of damage."""
    return scene.act("Access System", successes=2, threat=1, despairs=1).press("Suffer strain").press("Fried Gear")


def harm(record):
    return record["strain"], record["gear"]


def test_the_changes_are_shown_first_and_written_once(sheet):
    scene = hurt(entered(sheet)).press("End session")
    assert "Strain 2 3 Gear damage 0 1" in scene.text
    assert harm(sheet.state) == (2, "none")
    scene.do("submit")
    assert harm(sheet.state) == (3, "minor")
    assert "No sheet will change" in scene.press("End turn").press("End session").text
    scene.do("submit")
    assert harm(sheet.state) == (3, "minor")


def test_harm_that_is_undone_is_taken_back(sheet):
    hurt(entered(sheet)).act("End session").do("undo").do("undo").act("End session")
    assert harm(sheet.state) == (3, "none")


def test_a_slicer_enters_the_next_scene_hurt_and_the_harm_adds_up(sheet):
    hurt(entered(sheet)).act("End session")
    second = entered(sheet, seed=7)
    assert harm(second.slicer("Rook")) == (3, "minor")
    hurt(second).act("End session")
    assert harm(sheet.state) == (4, "moderate")


def test_replaced_gear_is_mended_on_the_sheet(sheet):
    entered(sheet.fill(gear="major")).act("Replace gear").act("End session")
    assert harm(sheet.state) == (2, "none")


def test_healing_on_the_sheet_keeps_what_was_suffered_since(sheet):
    scene = hurt(entered(sheet))
    sheet.send().fill(strain=0, intellect=5)
    rook = scene.send().press("Update Rook").slicer("Rook")
    assert (*harm(rook), rook["intellect"]) == (1, "minor", 5)
    scene.act("End session")
    assert harm(sheet.state) == (1, "minor")


def test_the_sheet_rolls_with_damaged_gear(sheet):
    assert sheet.fill(gear="minor").headline == "3 green, 1 Setback"


def test_a_slicer_who_was_typed_in_is_offered_a_sheet():
    scene = hurt(Scene()).act("End session").press("Save to Vex's sheet")
    (key,) = [key for key in scene.saves if key.startswith("slicing.slicer")]
    saved = Widget("slicing.slicer", saves=scene.saves).fill(save=key).state
    assert (saved["intellect"], *harm(saved)) == (4, 1, "minor")


def test_effects_that_last_for_a_session_expire():
    scene = Scene().act("Choose the rules", tier="intermediate").act("Search files", advantage=3)
    scene.press("Quick Access").press("Elegant Coding").act("End session")
    assert [each["name"] for each in scene.slicer("Vex")["timers"]] == ["Elegant Coding"]


@pytest.mark.parametrize(("new_session", "more"), [(False, ""), (True, " So do those that last for a session.")])
def test_ending_the_encounter_claims_no_more_than_it_does(sheet, new_session, more):
    scene = hurt(entered(sheet)).act("End the encounter", new_session=new_session)
    assert (scene.log[-1], harm(sheet.state)) == (f"The encounter ends, and its effects expire.{more}", (2, "none"))
    scene.act("End session")
    assert harm(sheet.state) == (3, "minor")
