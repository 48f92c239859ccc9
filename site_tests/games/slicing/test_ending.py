"""Strain and damaged gear outlast a session."""

import pytest

from site_tests.games.slicing.scenes import Scene
from site_tests.support.drivers import Widget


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
    assert "No sheet will change" in scene.press("Skip turn").press("End session").text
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


def test_a_wound_survives_undo_and_a_later_healing_stands(sheet):
    scene = hurt(entered(sheet)).act("End session").do("undo").act("End session")
    assert harm(sheet.state) == (3, "minor")
    sheet.send().fill(strain=0, gear="none")
    scene.send().press("Skip turn").act("End session")
    assert harm(sheet.state) == (0, "none")


def test_two_copies_of_a_scene_write_a_wound_once(sheet):
    scene = hurt(entered(sheet))
    original = scene.ui["save"]
    scene.do("copy").act("End session").fill(save=original).act("End session")
    assert harm(sheet.state) == (3, "minor")


def test_a_wound_follows_a_slicer_who_is_renamed_in_the_scene_and_on_the_sheet(sheet):
    scene = hurt(entered(sheet)).overrule("Rook", name="Castle")
    sheet.send().fill(name="Tower")
    scene.send().act("End session")
    assert (sheet.state["name"], *harm(sheet.state)) == ("Tower", 3, "minor")


def test_a_slicer_who_is_removed_takes_their_wounds_to_the_sheet(sheet):
    scene = hurt(entered(sheet)).press("Remove Rook").press("End session")
    assert "Strain 2 3 Gear damage 0 1" in scene.text
    scene.do("submit")
    assert harm(sheet.state) == (3, "minor")


def test_so_does_a_defender_who_stays_behind_with_an_old_system(sheet):
    scene = Scene(saves=sheet.saves).do("new").act("Add a defender", sheet="Rook").act("Lockdown", threat=1)
    scene.press("Suffer strain").act("Generate a system").act("End session")
    assert harm(sheet.state) == (3, "none")


def test_a_slicer_who_was_typed_in_and_removed_is_still_offered_a_sheet():
    assert "Save to Vex's sheet Gear damage +1, Strain +1" in hurt(Scene()).press("Remove Vex").act("End session").text


@pytest.mark.parametrize("reading", ["buyer", "everyone"])
def test_ending_a_session_in_mid_encounter_ends_the_spends_of_both(reading):
    scene = Scene(rulings={"quick_access": reading}).act("Choose the rules", with_intermediate=True)
    scene.turn_of("Vex").act("Access System", successes=4, advantage=12, despairs=3)
    for spend in ("Quick Access", "Elegant Coding", "Spread Decoys", "Temporary Bypass", "Permanent Backdoor"):
        scene.press(spend)
    scene.press("Cascade Failure").act("Limited Access").press("Critical Error").act("End session")
    vex = scene.slicer("Vex")
    assert [each["name"] for each in (*vex["timers"], *scene.state["conditions"])] == [
        "Temporary Bypass",
        "Critical Error",
    ]
    assert (vex["access"], vex["backdoor"], scene.state["round"]) == ("out", True, 1)
    assert "left to spend" not in scene.text


def test_the_recap_tells_the_play_and_not_the_set_up():
    scene = Scene().act("Choose the rules", with_basic=True).act("Generate a system").act("Set up the system")
    scene.act("Add a command", name="Vent").act("Add a droid").press("Skip turn").act("End session")
    (recap,) = scene.page.of_class("rb-recap")
    assert [line.partition(".")[0] for line in recap.text.split(" - ")[1:]] == [
        "Vex takes no slicing action",
        "Session ended",
    ]


@pytest.mark.parametrize(("new_session", "more"), [(False, ""), (True, " So do those that last for a session.")])
def test_ending_the_encounter_claims_no_more_than_it_does(sheet, new_session, more):
    scene = hurt(entered(sheet)).act("End the encounter", new_session=new_session)
    assert (scene.log[-1], harm(sheet.state)) == (f"The encounter ends, and its effects expire.{more}", (2, "none"))
    scene.act("End session")
    assert harm(sheet.state) == (3, "minor")
