"""The slicing book, on a phone."""

import pytest
from playwright.sync_api import expect


def test_symbols_are_spent_and_taken_back_by_tapping(reader):
    tool = reader.tool("slicing.symbol_spending", "rulebooks/slicing/spending/")
    tool.fill(role="defender", passed=False, advantage=0, triumphs=1)
    expect(tool.result.locator("button > span")).to_have_text(
        ["Opportunity Identified", "Signature Spotted", "Spread Decoys", "Telltale Sign"]
    )

    tool.fill(advantage=2).press("Telltale Sign")
    expect(tool.headline).to_have_text("2 Advantage left")
    expect(tool.headline).to_be_in_viewport()
    expect(tool.press("Signature Spotted").headline).to_have_text("Nothing left")
    expect(tool.press("Telltale Sign").headline).to_have_text("1 Triumph left")


def test_a_typed_pool_gives_its_odds_and_takes_typed_or_rolled_dice(reader):
    tool = reader.tool("slicing.pool_odds", "rulebooks/slicing/dice/")
    expect(tool.fill(pool="yyx").element.locator(".rb-error")).to_contain_text("not a die")
    expect(tool.fill(pool="yygpp").headline).to_have_text("70.0% to pass")
    expect(tool.fill(successes=1, triumphs=1, failures=1).headline).to_have_text("Pass with 1 Success")

    tool.press("Roll")
    expect(tool.control("successes")).to_have_value("")
    expect(tool.result.locator(".rb-dice").first.locator(".rb-die")).to_have_count(5)


def test_a_roll_is_handed_from_the_pool_builder_to_be_spent(reader):
    tool = reader.tool("slicing.pool_builder", "rulebooks/slicing/dice/").fill(successes=1, advantage=3)
    expect(tool.press("Spend this roll").headline).to_have_text("3 Advantage left")
    expect(tool.press("Spread Decoys").headline).to_have_text("Nothing left")
    expect(tool.headline).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(360, 800), (1366, 768)])
def test_a_trace_takes_three_taps_and_nothing_leaves_the_screen(reader, width, height):
    reader.page.set_viewport_size({"width": width, "height": height})
    tool = reader.tool("slicing.encounter", "rulebooks/slicing/play/")
    tool.act("Add an intruder", name="Rook", access=True).act("Set up the system", programs=0)
    tool.act("Access System", successes=1).press("End turn").press("Play mode")

    def token(name):
        return tool.element.locator(f'.rb-grid > .rb-token[aria-label^="{name}:"]')

    def button(label):
        return tool.element.locator(".rb-turn").get_by_role("button", name=label)

    roll = tool.element.locator('[data-do="submit"]')
    for actor, target in (("Warden", "Rook"), ("Rook", "Warden"), ("Vex", "Warden")):
        expect(button("Trace User")).to_be_in_viewport(ratio=1)
        for tapped, main in ((button("Trace User"), roll), (token(target), roll), (roll, button("End turn"))):
            tapped.tap()
            tool.settled()
            for each in (token(actor), token(target), tool.element.locator(".rb-latest"), main):
                expect(each).to_be_in_viewport(ratio=0.9)
        expect(tool.latest).to_contain_text(f"{actor}: Trace User on {target}")
        tool.press("End turn")
