from playwright.sync_api import expect

BOOK = "rulebooks/netrunning/"


def test_a_design_is_saved_to_a_new_fortress_and_attacks_in_a_run(reader):
    sheet = reader.tool("netrunning.fortress_sheet", BOOK + "sheets/")
    sheet.element.locator('[data-do="new"]').click()
    expect(sheet.settled().fill(name="Kestrel", cpus=5).headline).to_have_text("0 of 200 MU")

    designer = reader.tool("netrunning.program_cost", BOOK + "design/")
    owner = designer.control("owner").locator("option", has_text="Kestrel").get_attribute("value")
    designer.fill(damage_dice=5, owner=owner, name="Hunter", roll=20).press("Save Hunter to Kestrel")

    run = reader.tool("netrunning.netrun", BOOK + "play/").act("Add from a sheet").press("Hunter")
    expect(run.element).to_contain_text("79 against 80")
    expect(run.element).to_contain_text("On a win: 5d6 PD.")
