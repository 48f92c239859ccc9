"""Each book in play: on the game master's laptop, and with three players' phones through a real relay."""

from importlib import import_module

import pytest
from playwright.sync_api import expect

from site_tests.support.drivers import tools_of_kind
from site_tests.support.reading import PHONE
from site_tests.support.sharing import Phone, Relay, invite
from site_tests.support.sweeps import sweep

TRACKERS = [tool_id for tool_id, _ in tools_of_kind("tracker")]
LAPTOP = {"width": 1366, "height": 768}
OVERFLOWING = """(parts) => parts.filter((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return top < 0 || bottom > innerHeight + 1 || part.scrollHeight > part.clientHeight + 1;
}).map((part) => part.className)"""


@pytest.mark.parametrize("tool_id", sweep(TRACKERS))
def test_a_round_with_three_players_and_one_reconnection(reader, revisit, site, tool_id):
    book = tool_id.partition(".")[0]
    script = import_module(f"site_tests.games.{book}.table")
    reader.page.set_viewport_size(LAPTOP)
    gm = reader.tool(tool_id, f"rulebooks/{book}/play/").press("Play mode")
    assert gm.element.locator(".rb-turn button").count()
    assert gm.element.locator(".rb-answer, .rb-map, .rb-turn, .rb-latest").evaluate_all(OVERFLOWING) == []
    script.prepare(gm)

    with Relay() as relay:
        invitation = invite(gm, relay)
        phones = {name: Phone(revisit(site).page).join(invitation, name) for name in script.NAMES}

        def between():
            first = phones[script.NAMES[0]]
            first.page.reload()
            expect(first.element.locator(".rb-title")).to_have_text(script.NAMES[0])

        heard = script.play_round(gm, phones, between)
        for phone in phones.values():
            expect(phone.log.filter(has_text=heard).first).to_be_attached()
            expect(phone.status).to_have_text("Connected")
            assert script.SECRET not in phone.element.inner_html()
        assert script.SECRET in gm.element.inner_html()

    gm.press("Leave")
    reader.page.set_viewport_size(PHONE["viewport"])
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_players_own_sheet_takes_its_wounds_once(reader, revisit, site):
    gm, guest = reader.tool("slicing.encounter", "rulebooks/slicing/play/").press("New"), revisit(site)
    guest.tool("slicing.slicer", "rulebooks/slicing/sheets/").press("New").fill(name="Rook", intellect=3, strain=2)
    with Relay() as relay:
        rook = Phone(guest.context.new_page()).join(invite(gm, relay), "Rook")
        gm.act("Access System", successes=2, threat=1).press("Suffer strain").act("End session")
        rook.press("Update my sheet")
        expect(rook.element).to_contain_text("Strain 2 → 3")
        rook.press("Write this on my sheet")
        expect(guest.widget("slicing.slicer").control("strain")).to_have_value("3")
        rook.page.reload()
        expect(rook.status).to_have_text("Connected")
        expect(rook.element).not_to_contain_text("Update my sheet")
