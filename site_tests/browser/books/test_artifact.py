from playwright.sync_api import expect


def test_the_quick_start_is_short_and_opens_its_last_step_on_the_page(reader):
    page = reader.open("rulebooks/artifact/quick-start/").page
    assert page.evaluate("document.documentElement.scrollHeight") <= 6 * 640
    page.get_by_text("Try step 5").first.click()
    scene = reader.widget("artifact.scene").settled()
    expect(scene.result).to_contain_text("Spend 2 successes on Crawler (Front)")


def test_a_converted_character_is_opened_from_its_link_and_spends_an_attack(reader):
    form = reader.tool("artifact.convert_character", "rulebooks/artifact/checks/").fill(name="Marek", dexterity=80)
    form.press("Save as a sheet").element.get_by_role("link", name="Open it").click()
    sheet = reader.tool("artifact.character")
    expect(sheet.control("name")).to_have_value("Marek")
    sheet.act("Add a weapon", name="Pistol", damage=20).act("Pistol", roll=4).act("Spend", extra_damage=1)
    expect(sheet.element).to_contain_text("Pistol: 30 damage, 10 stress (Target Hit, Extra Damage).")
