from playwright.sync_api import expect

BOOK = "rulebooks/netrunning/"


def test_a_program_and_a_fortress_are_priced(reader):
    tool = reader.tool("netrunning.program_cost", BOOK + "tools/")
    expect(tool.fill(strength=20, icon=1).headline).to_have_text("Final Cost 81")
    expect(tool.element).to_contain_text("3 MU, 608 BUCs")

    tool.fill(functions="anti_personnel", strength=24, options="movement,trace,recognition", icon=20)
    expect(tool.element).to_contain_text("5 MU, 40,000 BUCs")
    expect(tool.fill(programming=60).headline).to_have_text("Final Cost 130")

    fortress = reader.tool("netrunning.fortress")
    expect(fortress.fill(cpus=4, wall_added=4, gates="12, 8, 8, 8, 8").headline).to_have_text("44,000 BUCs")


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


def test_a_break_in_is_played_over_three_turns_and_survives_a_reload(reader):
    run = reader.tool("netrunning.netrun", BOOK + "play/")
    expect(run.tap(2, 1).latest).to_contain_text("Moth moves 2 spaces to C2.")
    run.press("Clear its map")
    expect(run.press("Hammer").element).to_contain_text("41.0% to win")
    run.fill(attack_roll=20, defence_roll=70, effect_roll=14).submit()
    expect(run.latest).to_contain_text("14 STR lost, leaving 6")
    expect(run.act("Trace", roll=68).latest).to_contain_text("Traced (rolled 68)")
    expect(run.act("Stun", attack_roll=5, defence_roll=95, effect_roll=1).headline).to_have_text("Turn 1 is over")

    run = reader.reload("netrunning.netrun")
    expect(run.act("Next turn", d10_1=1, d10_2=10).headline).to_have_text("Turn 2: Halcyon Freight")
    expect(run.act("Hellbolt", attack_roll=5, defence_roll=95, effect_roll=17).latest).to_contain_text("8 PD")
    expect(run.act("Next turn", d10_1=1, d10_2=10).headline).to_have_text("Turn 3: Moth")
    expect(run.act("Hammer", attack_roll=20, defence_roll=70).latest).to_contain_text("breached")
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 360
