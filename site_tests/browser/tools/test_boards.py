"""Tokens on a board, on a phone in play mode. Ada stands at 0, 0, two goats share 4, 1, and a third is out of reach."""

import pytest
from playwright.sync_api import expect

from site_tests.browser.tools.test_faults import WATCH_WORKERS


@pytest.fixture
def ledge(climber):
    climber.add_script(WATCH_WORKERS)
    return climber.tool("cliff.ledge", "ledge/").press("Play mode")


def token(scene, name):
    return scene.element.locator(f'.rb-grid > .rb-token[aria-label^="{name}"]')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_drag_shows_its_path_and_cost_and_asks_python_nothing_until_the_drop(ledge):
    page, ada = ledge.page, token(ledge, "Ada")
    end, asked = middle(ledge.element.locator('[data-x="2"][data-y="1"]')), page.evaluate("calls")
    page.mouse.move(*middle(ada))
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    assert middle(ada) == pytest.approx(end, abs=1)
    assert (ada.get_attribute("data-dragged"), ledge.element.locator("[data-path]").count()) == ("3", 3)
    assert page.evaluate("calls") == asked
    page.mouse.up()
    expect(ledge.settled().latest).to_have_text("Walked to 3, 2.")
    expect(page.locator(".rb-popup")).to_be_hidden()


def test_a_drop_out_of_reach_moves_nobody(ledge):
    start = middle(ada := token(ledge, "Ada"))
    ada.drag_to(token(ledge, "Kid"), force=True)
    assert middle(ada) == pytest.approx(start, abs=1)
    expect(ledge.latest).to_have_text("Nothing has happened yet.")


def test_a_tap_inspects_a_foe_until_an_action_is_chosen_and_then_picks_it(ledge):
    token(ledge, "Nanny").tap()
    expect(ledge.page.locator(".rb-popup")).to_have_text("Nanny 0 wounds")
    ledge.press("Shove")
    targets = ledge.element.locator(".rb-grid > [data-pick]")
    assert targets.evaluate_all("all => all.map((each) => each.ariaLabel)") == ["Billy: 0 wounds", "Nanny: 0 wounds"]
    token(ledge, "Nanny").tap()
    for part in (token(ledge.settled(), "Ada"), token(ledge, "Nanny"), ledge.element.locator('[data-do="submit"]')):
        expect(part).to_be_in_viewport(ratio=1)
    expect(ledge.submit().element.locator(".rb-feed li")).to_have_text(["Shoved Nanny."])
    assert token(ledge, "Nanny").locator(".rb-health").get_attribute("style") == "--share:75%"


def test_the_keyboard_moves_with_enter_and_inspects_with_space(ledge):
    ledge.element.locator('[data-x="3"][data-y="0"]').press("Enter")
    ledge.settled().element.locator('[data-x="4"][data-y="1"]').press(" ")
    expect(ledge.page.locator(".rb-popup")).to_have_text("Billy 0 wounds")
    expect(ledge.latest).to_have_text("Walked to 4, 1.")


def test_sides_differ_in_shape_and_the_order_of_play_follows_the_turn(ledge):
    def look(name):
        style = "(disc) => [getComputedStyle(disc).clipPath, getComputedStyle(disc, '::before').maskImage]"
        return token(ledge, name).locator(".rb-disc").evaluate(style)

    ada, billy = look("Ada"), look("Billy")
    assert all(one != other for one, other in zip(ada, billy, strict=True))
    expect(ledge.press("End turn").element.locator(".rb-lineup [aria-current]")).to_contain_text("Billy")
    assert [look("Ada"), look("Billy")] == [ada, billy]
    expect(ledge.element.get_by_role("button", name="Fly")).to_be_hidden()


def test_a_board_fits_the_phone_and_a_pinch_or_a_button_zooms_it(ledge):
    grid = ledge.element.locator(".rb-grid")
    expect(grid).to_be_in_viewport(ratio=1)
    fitted, (x, y) = grid.bounding_box()["width"], middle(grid)
    touch = ledge.page.context.new_cdp_session(ledge.page)
    for kind, spread in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + way * spread, "y": y, "id": way + 1} for way in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert grid.bounding_box()["width"] == pytest.approx(2 * fitted, abs=2)
    for _ in range(2):
        ledge.element.get_by_label("Zoom out").click()
    assert grid.bounding_box()["width"] == pytest.approx(fitted, abs=1)
