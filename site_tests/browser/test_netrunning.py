from playwright.sync_api import expect

BOOK = "rulebooks/netrunning/"


def test_a_hellhound_is_designed_priced_and_saved_to_a_deck(reader):
    tool = reader.tool("netrunning.program_cost", BOOK + "design/")
    tool.fill(functions="intrusion", strength=20, programming=0, options="", icon=1)
    expect(tool.headline).to_have_text("Final Cost 81")
    expect(tool.element).to_contain_text("3 MU, 608 BUCs")

    tool.fill(functions="anti_personnel", strength=24, options="movement,trace,recognition", icon=20)
    expect(tool.element).to_contain_text("5 MU, 40,000 BUCs")
    reader.rule("netrunning.black_market", "type_only")
    expect(tool.element).to_contain_text("5 MU, 10,000 BUCs")

    tool.fill(programming=60, owner="netrunning.netrunner_sheet/example", name="Hunter").press("Save Hunter to Moth")
    expect(tool.headline).to_have_text("Final Cost 130")
    sheet = reader.tool("netrunning.netrunner_sheet", BOOK + "sheets/")
    sheet.control("save").select_option(label="Moth")
    expect(sheet.headline).to_have_text("19 of 15 MU")


def test_a_fortress_is_priced_from_its_cpus_wall_and_gates(reader):
    tool = reader.tool("netrunning.fortress", BOOK + "fortresses/")
    expect(tool.fill(cpus=4, wall_added=4, gates="12, 8, 8, 8, 8").headline).to_have_text("44,000 BUCs")
    expect(tool.fill(cpus=10, wall_added=0, gates="").headline).to_have_text("210,000 BUCs")


def test_a_break_in_is_played_over_three_turns_and_survives_a_reload(reader):
    run = reader.tool("netrunning.netrun", BOOK + "play/")
    expect(run.press("Hammer").element).to_contain_text("41.0% to win")
    run.fill(attack_roll=20, defence_roll=70, effect_roll=14).submit()
    expect(run.latest).to_contain_text("14 STR lost, leaving 6")
    expect(run.act("Trace", roll=68).latest).to_contain_text("Bloodhound traces Moth")
    expect(run.act("Stun", attack_roll=5, defence_roll=95, effect_roll=1).headline).to_have_text("Turn 1 is over")

    run = reader.reload("netrunning.netrun")
    expect(run.act("Next turn", runner_roll=1, system_roll=10).headline).to_have_text("Turn 2: Halcyon Freight")
    expect(run.act("Hellbolt", attack_roll=5, defence_roll=95, effect_roll=17).latest).to_contain_text("8 PD")
    expect(run.act("Next turn", runner_roll=1, system_roll=10).headline).to_have_text("Turn 3: Moth")
    expect(run.act("Hammer", attack_roll=20, defence_roll=70).latest).to_contain_text("breached")
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 360
