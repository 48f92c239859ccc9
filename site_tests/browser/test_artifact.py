from playwright.sync_api import expect


def test_a_check_and_an_attack_answer_in_the_browser(reader):
    check = reader.tool("artifact.check", "rulebooks/artifact/tools/")
    check.fill(attribute=1, skill="3, 2, 1, 1", roll=1)
    expect(check.headline).to_have_text("4 successes")

    attack = reader.tool("artifact.attack")
    attack.fill(successes=3, damage=50, shield=10, armor_rating=8, armor_hp=5).press("54 damage")
    expect(attack.headline).to_have_text("54 damage")
    expect(attack.control("extra_damage")).to_have_value("2")

    attack.fill(successes=1, extra_damage=1, lower_damage=1)
    expect(attack.headline).to_have_text("3 damage")


def test_a_scene_of_three_turns_survives_a_reload_and_saves_its_relationship(reader):
    scene = reader.tool("artifact.scene", "rulebooks/artifact/play/")
    scene.press("Front").act("Exchange", roll=2, defender_roll=3).press("Accept")
    expect(scene.latest).to_contain_text("now gives a 20% Advantage")
    scene.press("Next turn")

    scene = reader.reload("artifact.scene")
    expect(scene.result).to_contain_text("Attachment, 1 turn")
    scene.act("Laser", target="1", roll=3, extra_dice=4).press("26 damage")
    expect(scene.latest).to_contain_text("Ilsa: 26 damage, 10 stress")
    scene.press("Next turn").act("Cannon", roll=3).press("85 damage")
    expect(scene.headline).to_have_text("Turn 3")
    expect(scene.result).not_to_contain_text("Attachment, 1 turn")

    scene.press("Save to Ilsa's sheet")
    expect(scene.latest).to_contain_text("Saved to the sheet “Ilsa”")


def test_the_quick_start_is_short_and_opens_its_last_step_on_the_page(reader):
    page = reader.open("rulebooks/artifact/quick-start/").page
    assert page.evaluate("document.documentElement.scrollHeight") <= 6 * 640
    page.get_by_text("Try step 5").first.click()
    scene = reader.widget("artifact.scene").settled()
    expect(scene.result).to_contain_text("Spend 2 successes on Crawler (Front)")
