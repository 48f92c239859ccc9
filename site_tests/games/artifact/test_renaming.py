"""A person or an item that is renamed stays one person or one item, wherever and whenever that is done."""

import pytest

from site_tests.support.drivers import Widget, played_once

SAVE = "Save to Ilsa's sheet"


@played_once
def opening(*steps):
    """The reader's own Ilsa, whom the sentry has accepted 4 times, and a scene with them both."""
    if steps:
        sheet, scene = opening(*steps[:-1])
        return sheet, steps[-1](scene)
    sheet = Widget("artifact.character").do("copy").fill(name="Ilsa").overrule("Sentry (Attachment)", times=4)
    scene = Widget("artifact.scene", saves=sheet.saves).do("new").act("Add from a sheet")
    return sheet, scene.act("Add an opponent", opponent="Sentry")


@pytest.fixture
def tabs():
    return opening()


@pytest.fixture
def sheet(tabs):
    return tabs[0]


@pytest.fixture
def scene(tabs):
    return tabs[1]


def save(scene):
    return scene.press(SAVE)


def win_over(scene):
    scene.send().act("Exchange", approach="charisma", roll=1, defender_roll=10, extra_dice=10)
    assert "Advantage (relationship)" in scene.log[-1]
    return scene.press("Accept").press("Next turn")


def shoot_at(scene, item="Rifle"):
    """A quarter of the laser's 50 damage reaches the item."""
    return scene.send().act("Laser", roll=6).act("Damage gear", item=item).press("Next turn")


def counts(sheet):
    return [(each["person"], each["times"]) for each in sheet["relationships"]]


def kit(sheet):
    return [each["name"] for each in sheet["weapons"]], [(each["name"], each["damage"]) for each in sheet["gear"]]


def copy_in(scene):
    return scene.state["actors"][0]["sheet"]


def update(scene):
    return scene.press("Update Ilsa") if "Update Ilsa" in scene.send().labels else scene


def on_the_sheet(sheet, scene):
    sheet.send().overrule("Sentry (Attachment)", person="Bram")


def in_the_scene(sheet, scene):
    scene.send().overrule("Sentry › Character", name="Bram")


def on_the_scenes_copy(sheet, scene):
    scene.send().overrule("Sentry (Attachment)", person="Bram")


def bringing_it_in(sheet, scene):
    update(scene)


@pytest.mark.parametrize("saved", [False, True], ids=["unsaved", "saved"])
@pytest.mark.parametrize(
    "steps",
    [
        [on_the_sheet, bringing_it_in],
        [in_the_scene],
        [on_the_sheet, in_the_scene],
        [in_the_scene, on_the_sheet],
        [on_the_sheet, bringing_it_in, in_the_scene],
        [on_the_scenes_copy, in_the_scene],
    ],
    ids=lambda steps: ", ".join(step.__name__ for step in steps),
)
def test_a_renamed_person_keeps_one_relationship(steps, saved):
    sheet, scene = opening(win_over, *[save] * saved)
    for step in steps:
        step(sheet, scene)
    win_over(scene).act("End session")
    assert counts(sheet.state) == counts(copy_in(scene)) == [("Bram", 6), ("Quartermaster", 6)]
    assert not {SAVE, "Update Ilsa"} & set(scene.labels)


def test_a_scene_that_has_not_been_updated_follows_a_name_on_the_sheet(sheet, scene):
    on_the_sheet(sheet, win_over(scene))
    win_over(scene).act("End session")
    assert counts(sheet.state) == [("Bram", 6), ("Quartermaster", 6)]


def test_someone_whom_the_sheet_has_renamed_is_not_offered_as_absent(sheet, scene):
    on_the_sheet(sheet, scene)
    assert "Bram" not in update(scene).press("Add someone known").page.of_class("rb-action")[0].text


def test_a_renaming_that_is_undone_is_taken_back(sheet, scene):
    in_the_scene(sheet, win_over(scene))
    scene.press(SAVE).do("undo").press(SAVE)
    assert dict(counts(sheet.state)) == {"Sentry": 5, "Quartermaster": 6}


def test_two_people_who_turn_out_to_be_one_have_one_relationship(sheet, scene):
    scene.act("Exchange", condition="coercion", roll=1, defender_roll=10).press("Accept")
    scene.overrule("Sentry › Character", name="Quartermaster").act("End session")
    bonds = {each["condition"]: (each["person"], each["times"]) for each in sheet.state["relationships"]}
    assert bonds == {"attachment": ("Quartermaster", 4), "coercion": ("Quartermaster", 6 + 1)}
    assert len(sheet.state["relationships"]) == 2


def rename(tab, label, nth, name):
    """The weapon is listed before the item of the same name."""
    (picker,) = tab.send().page.find_all(lambda element: element.attrs.get("name") == "part")
    part = [each.attrs["value"] for each in picker.children if each.text.endswith(label)][nth]
    tab.send({"type": "edit", "scope": "part", "values": {"part": part}})
    return tab.send({"type": "edit", "scope": part, "values": {"name": name}}).do("overrule")


@pytest.mark.parametrize("saved", [False, True], ids=["unsaved", "saved"])
@pytest.mark.parametrize("nth", [0, 1], ids=["as a weapon", "as gear"])
@pytest.mark.parametrize("place", ["sheet", "scene"])
def test_a_renamed_weapon_stays_one_item(place, nth, saved):
    sheet, scene = opening(shoot_at, *[save] * saved)
    rename(sheet if place == "sheet" else scene, "Rifle", nth, "Betsy")
    shoot_at(update(scene) if place == "sheet" else scene, "Betsy").act("End session")
    assert kit(sheet.state) == kit(copy_in(scene)) == (["Betsy"], [("Betsy", 12 + 12), ("Radio", 0)])
    assert sheet.state["gear"][0]["hit_points"] == 30


def test_an_undamaged_item_that_a_scene_renames_takes_its_name_to_the_sheet_with_its_first_damage(sheet, scene):
    shoot_at(rename(scene, "Radio", 0, "Handset"), "Handset")
    assert "Damage to Handset +12" in scene.text
    scene.act("End session")
    assert kit(sheet.state) == (["Rifle"], [("Rifle", 0), ("Handset", 12)])


def test_an_items_renaming_that_is_undone_is_taken_back(sheet, scene):
    rename(shoot_at(scene, "Rifle"), "Rifle", 0, "Betsy").press(SAVE).do("undo").press(SAVE)
    assert kit(sheet.state) == (["Rifle"], [("Rifle", 12), ("Radio", 0)])


def test_a_new_item_can_take_a_renamed_ones_old_name(sheet, scene):
    rename(sheet, "Rifle", 0, "Betsy").act("Add gear", name="Rifle")
    shoot_at(update(scene), "Rifle").act("End session")
    assert kit(sheet.state) == (["Betsy"], [("Betsy", 0), ("Radio", 0), ("Rifle", 12)])


def test_a_vehicles_weapon_and_its_item_are_renamed_together():
    assert kit(rename(Widget("artifact.vehicle"), "Cannon", 0, "Howitzer").state) == (["Howitzer"], [("Howitzer", 0)])


def test_a_weapon_follows_its_skill_to_a_new_name(sheet):
    assert sheet.overrule("Gunnery", name="Rifles").state["weapons"][0]["skill"] == "Rifles"
