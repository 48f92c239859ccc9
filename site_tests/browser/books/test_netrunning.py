import pytest
from playwright.sync_api import expect

from site_tests.support.reading import PHONE

TALL_PHONE = {**PHONE, "viewport": {"width": 390, "height": 800}}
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


def test_program_cost_opens_with_its_price_and_main_inputs_in_view(visit, site):
    reader = visit(site, **TALL_PHONE)
    cost = reader.tool("netrunning.program_cost", BOOK + "design/#netrunning.program_cost")
    answer = cost.element.locator(".rb-headline").first
    expect(answer).to_contain_text("40,000 BUCs")
    for part in (answer, cost.control("strength"), cost.control("programming"), cost.control("functions").last):
        expect(part).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(360, 800), pytest.param(1366, 768, marks=pytest.mark.thorough)])
def test_three_turns_are_played_without_scrolling(reader, width, height):
    reader.page.set_viewport_size({"width": width, "height": height})
    run = reader.tool("netrunning.netrun", BOOK + "play/").press("Play mode")
    actor, roll = run.element.locator(".rb-grid [aria-current]").first, run.element.locator('[data-do="submit"]')
    next_turn = run.element.locator(".rb-turn").get_by_role("button", name="Next turn")
    for wall in ("Wall C3", "Wall E3", "Wall B3"):
        hammer = run.element.locator(".rb-turn").get_by_role("button", name="Hammer")
        target = run.element.locator(f'.rb-grid .rb-token[aria-label^="{wall}"]')
        for tapped, main in ((hammer, roll), (target, roll), (roll, next_turn)):
            expect(tapped).to_be_in_viewport(ratio=0.9)
            tapped.tap()
            if tapped is hammer:
                for name in ("attack_roll", "defence_roll", "effect_roll"):
                    expect(run.settled().control(name)).to_be_in_viewport(ratio=0.9)
                # The wall must stand, so that its piece stays on the map.
                run.fill(attack_roll=1, defence_roll=100, effect_roll=8)
            run.settled()
            for part in (actor, target, run.element.locator(".rb-latest"), main):
                expect(part).to_be_in_viewport()
        expect(run.latest).to_contain_text(f"Moth attacks {wall}")
        run.act("Next turn", d10_1=1, d10_2=10)


def test_a_tall_map_keeps_its_squares_large_enough_to_tap_and_zooms_out_to_fit(reader):
    run = reader.tool("netrunning.netrun", BOOK + "play/").act("Generate a fortress", cpus=3, seed=2).press("Play mode")
    grid, square = run.element.locator(".rb-grid"), run.element.locator('[data-x="3"][data-y="1"]')
    expect(square).to_have_css("width", "28px")
    expect(square).to_be_in_viewport()
    run.element.locator(".rb-board").evaluate("board => board.scrollTo(0, board.scrollHeight)")
    expect(run.element.locator(".rb-axes").get_by_text("D", exact=True)).to_be_in_viewport()
    for _ in range(4):
        run.element.locator('[data-zoom="out"]').tap()
    expect(grid).to_be_in_viewport(ratio=0.9)
    fitted = grid.bounding_box()["width"]
    run.element.locator('[data-zoom="in"]').tap()
    assert grid.bounding_box()["width"] == pytest.approx(1.5 * fitted, abs=1)
