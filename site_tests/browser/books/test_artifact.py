import re

import pytest
from playwright.sync_api import expect


def test_the_quick_start_is_short_and_opens_its_last_step_on_the_page(reader):
    page = reader.open("rulebooks/artifact/quick-start/").page
    assert page.evaluate("document.documentElement.scrollHeight") <= 6 * 640
    page.get_by_text("Try step 5").first.click()
    scene = reader.widget("artifact.scene").settled()
    expect(scene.result.get_by_role("button", name="Other picks")).to_be_in_viewport()


def test_a_converted_character_is_opened_from_its_link_and_spends_an_attack(reader):
    reader.open("rulebooks/artifact/checks/").page.locator("summary", has_text="Convert a character").click()
    form = reader.tool("artifact.convert_character").fill(name="Marek", dexterity=80)
    form.press("Save as a sheet").element.get_by_role("link", name="Open it").click()
    sheet = reader.tool("artifact.character")
    expect(sheet.control("name")).to_have_value("Marek")
    sheet.act("Add a weapon", name="Pistol", damage=20).act("Pistol", roll=4).act("Spend", extra_damage=1)
    expect(sheet.element).to_contain_text("Pistol: 30 damage, 10 stress (Target Hit, Extra Damage).")


@pytest.mark.parametrize(("width", "height"), [(360, 800), (1366, 768)])
def test_three_turns_of_three_tap_attacks_stay_in_view(reader, width, height):
    reader.page.set_viewport_size({"width": width, "height": height})
    scene = reader.tool("artifact.scene", "rulebooks/artifact/play/").act("Add an NPC").press("Play mode")
    ilsa, guard = (scene.element.locator(f'.rb-board [aria-label^="{name}:"]') for name in ("Ilsa", "Guard"))
    turn = scene.element.locator(".rb-turn")
    cannon, roll = turn.get_by_role("button", name="Cannon"), turn.locator('[data-do="submit"]')
    passing = turn.get_by_role("button", name="Next turn")

    def tap(button, then):
        button.tap()
        scene.settled()
        for each in (ilsa, guard, scene.element.locator(".rb-latest"), then):
            expect(each).to_be_in_viewport(ratio=0.9)

    for number in (2, 3, 4):
        tap(cannon, then=roll)
        tap(guard, then=scene.control("roll"))
        # Ilsa's one success lands all 80 damage, with no further tap.
        scene.fill(roll=7)
        tap(roll, then=passing)
        expect(guard).to_have_attribute("aria-label", re.compile(f" {80 * (number - 1)} damage"))
        expect(turn.get_by_text("Change the picks, or dodge")).to_be_in_viewport(ratio=0.3)
        tap(passing, then=cannon)
        expect(scene.headline).to_have_text(f"Turn {number}")
