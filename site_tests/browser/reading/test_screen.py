"""The GM screen, and house rules."""

import json
import re

from playwright.sync_api import expect


def mark(reader, address, *labels):
    reader.open(address).page.get_by_label("Pins and house rules").click()
    for label in labels:
        reader.page.get_by_role("button", name=label, exact=True).first.click()


def cards(reader):
    return reader.page.locator(".rb-pin-head h2")


def write_house_rule(reader, text):
    reader.page.get_by_role("textbox", name="House rule").fill(text)
    reader.page.get_by_role("button", name="Save", exact=True).click()


def test_pinned_rules_tools_and_saves_work_on_the_screen_and_can_be_arranged(climber):
    mark(climber, "fall/", "Pin Falling")
    mark(climber, "hold/", "Pin Hold on")
    for name in ("Isa", "Odo"):
        climber.tool("cliff.hero", "hero/").press("New").fill(name=name)
        climber.page.get_by_label("Pins and house rules").click()
        climber.page.get_by_label(f"Pin {name}").click()
    climber.page.get_by_role("link", name="Open the GM screen").click()
    expect(cards(climber)).to_have_text(["Falling", "Hold on", "Isa", "Odo"])
    climber.tool("cliff.hold").press("Roll")
    expect(climber.page.locator(".rb-pin .rb-die").first).to_be_visible()
    for name in ("Isa", "Odo"):
        card = climber.page.get_by_role("region", name=name)
        card.scroll_into_view_if_needed()
        expect(card.locator('[name="name"]')).to_have_value(name)
    ids = climber.page.evaluate("[...document.querySelectorAll('[id]')].map(({ id }) => id)")
    assert len(ids) == len(set(ids))

    climber.page.get_by_role("button", name="Arrange").click()
    climber.page.get_by_label("Move Odo earlier").click()
    climber.page.get_by_role("region", name="Falling").get_by_role("button", name="Unpin").click()
    expect(cards(climber)).to_have_text(["Hold on", "Odo", "Isa"])
    climber.page.locator(".rb-toast").get_by_role("button", name="Undo").click()
    climber.page.reload()
    expect(cards(climber)).to_have_text(["Falling", "Hold on", "Odo", "Isa"])


def test_the_tray_rolls_any_notation_into_the_history_and_explains_bad_notation(climber):
    page = climber.open("screen/").page
    for notation in ("3d1kh2 + 40", "2d"):
        page.get_by_label("Dice to roll").fill(notation)
        page.get_by_label("Dice to roll").press("Enter")
        expect(page.locator("rule-screen .rb-history")).to_contain_text("3d1kh2 + 40: 42")
    expect(page.locator(".rb-tray [role=status]")).to_contain_text("“2d”")
    page.reload()
    page.get_by_role("button", name="3d1kh2 + 40").click()
    expect(page.locator("rule-screen .rb-history li")).to_have_count(2)
    assert climber.runtimes == []


def test_a_house_rule_shows_under_its_heading_on_the_card_and_in_the_whole_book(reader):
    mark(reader, "rulebooks/matrix/combat/", "Add a house rule to 2. Attack")
    write_house_rule(reader, "Ties go to <b>you</b>.")
    reader.page.get_by_role("button", name="Done").click()
    for address, place in (("combat/", "h2 + "), ("print/", "h3 + "), ("quick-reference/", "article > ")):
        rule = reader.open(f"rulebooks/matrix/{address}").page.locator(f"{place}.rb-house-rule")
        reader.page.emulate_media(media="print")
        expect(rule).to_contain_text("Ties go to <b>you</b>.")
        expect(rule).to_be_visible()
    assert reader.open("rulebooks/slicing/quick-reference/").page.locator(".rb-house-rule").count() == 0


def test_pins_and_house_rules_are_exported_and_an_import_replaces_neither(climber, tmp_path):
    mark(climber, "fall/", "Pin Falling", "Add a house rule to Falling")
    write_house_rule(climber, "Snow halves it.")
    with climber.open("saves/").page.expect_download() as download:
        climber.page.get_by_role("button", name="Export everything").click()
    backup = json.loads(download.value.path().read_bytes())
    stray = {"address": "//127.0.0.1:1/#x", "title": "Elsewhere", "order": 9}
    backup["entries"][f"ui:pin:{stray['address']}"] = json.dumps(stray)
    (tmp_path / "backup.json").write_text(json.dumps(backup))
    mark(climber, "fall/", "Pin Falling", "Edit the house rule for Falling")
    write_house_rule(climber, "Water halves it.")

    for _ in range(2):
        climber.open("saves/").page.locator("[type=file]").set_input_files(tmp_path / "backup.json")
        expect(climber.page.locator("[data-report]")).to_contain_text("Imported")
    expect(cards(climber.open("screen/"))).to_have_text(["Falling"])
    expect(climber.page.locator(".rb-pin .rb-house-rule .rb-note")).to_have_count(2)
    texts = climber.page.locator(".rb-pin .rb-house-rule .rb-note").all_inner_texts()
    assert sorted(texts) == ["Snow halves it.", "Water halves it."]


def pinned_hero(reader, name):
    hero = reader.tool("cliff.hero", "hero/").press("New").fill(name=name)
    reader.page.get_by_label("Pins and house rules").click()
    reader.page.get_by_label(f"Pin {name}").click()
    return hero


def test_a_pin_takes_its_sheets_new_name_and_follows_it_through_an_import(climber, tmp_path):
    pinned_hero(climber, "Isa")
    with climber.open("saves/").page.expect_download() as download:
        climber.page.get_by_role("button", name="Export everything").click()
    download.value.save_as(tmp_path / "backup.json")
    climber.tool("cliff.hero", "hero/").fill(name="Odo", health=3)
    expect(cards(climber.open("screen/"))).to_have_text(["Odo"])

    climber.open("saves/").page.locator("[type=file]").set_input_files(tmp_path / "backup.json")
    expect(climber.page.locator("[data-report]")).to_contain_text("Imported")
    expect(cards(climber.open("screen/"))).to_have_count(2)
    assert sorted(cards(climber).all_inner_texts()) == ["Isa", "Odo"]


def test_the_printed_screen_starts_on_its_first_page_and_has_the_house_rules(climber):
    mark(climber, "fall/", "Pin Falling", "Add a house rule to Falling")
    write_house_rule(climber, "Snow halves it.")
    page = climber.open("screen/").page
    page.emulate_media(media="print")
    expect(page.locator("[data-house-rules]").get_by_text("Snow halves it.")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_a_ready_screen_comes_in_one_tap_and_goes_without_the_readers_own_pins(reader):
    mark(reader, "rulebooks/slicing/encounters/", "Pin Typical systems", "Pin Signatures")
    page = reader.open("rulebooks/slicing/").page
    page.get_by_role("link", name="ready GM screen").click()
    ready = page.get_by_role("button", name="Slicing", exact=True)
    expect(ready).to_have_attribute("aria-pressed", "true")
    expect(cards(reader)).to_have_count(7)
    expect(page.get_by_role("region", name="Slicing actions")).to_contain_text("Expel User")

    ready.click()
    expect(cards(reader)).to_have_text(["Typical systems", "Signatures"])
    page.locator(".rb-toast").get_by_role("button", name="Undo").click()
    expect(cards(reader)).to_have_count(7)
    ready.click()
    page.reload()
    expect(cards(reader)).to_have_count(2)


def test_every_card_of_every_ready_screen_is_on_its_page(reader):
    page, wanted = reader.open("screen/").page, 0
    expect(page.locator("[data-pins]")).to_have_text(["Matrix", "Netrunning", "The Artifact", "Slicing"])
    for button in page.locator("[data-pins]").all():
        button.click()
        wanted += len(json.loads(button.get_attribute("data-pins")))
    expect(page.locator(".rb-pin > .md-typeset")).to_have_count(wanted)


def test_an_adventure_opens_in_one_tap_outlasts_a_reload_and_is_on_the_ready_screen(reader):
    page = reader.open("rulebooks/slicing/adventure/").page
    page.get_by_role("link", name="Play this adventure").click()
    expect(reader.widget("slicing.encounter").headline).to_contain_text("Juno Tarn")
    reader.tool("slicing.encounter").press("Skip turn")
    expect(reader.reload("slicing.encounter").element).to_contain_text("wants to defect")
    assert len(reader.saves()) == 1
    page.get_by_role("link", name="our adventure").click()
    page.get_by_role("link", name="Start another copy").click()
    expect(reader.widget("slicing.encounter").headline).to_contain_text("Juno Tarn")
    reader.tool("slicing.encounter").press("Skip turn")
    assert len(reader.saves()) == 2
    reader.open("screen/#ready-slicing")
    expect(reader.tool("slicing.encounter").headline).to_contain_text("Latch")
