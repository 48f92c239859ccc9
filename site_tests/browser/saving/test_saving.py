"""Nothing is lost, and nothing of the reader's is overwritten."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_tests.support.reading import Tool

FULL = """window.full = true;
{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...parts) {
        if (window.full) throw new DOMException("full", "QuotaExceededError");
        return put.apply(this, parts);
    };
}"""
BLOCKED = """for (const name of ["localStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}"""
# Presses Slip as fast as the tool answers, this many times.
SLIP = """async (widget, times) => {
    const answered = () => new Promise((resolve) => {
        const look = () => (widget.hasAttribute("aria-busy") ? setTimeout(look) : resolve());
        setTimeout(look);
    });
    for (let time = 0; time < times; time++) {
        [...widget.querySelectorAll("[data-press]")].find((button) => button.textContent === "Slip").click();
        await answered();
    }
}"""


def test_inputs_and_half_filled_forms_survive_a_closed_tab(climber):
    climber.tool("cliff.fall", "fall/").fill(ground="water", depth="2.5")
    climber.tool("cliff.ascent", "ascent/").press("Slip").press("Climb").fill(die=4)
    climber.page.close()
    climber.page = climber.context.new_page()
    fall = climber.tool("cliff.fall", "fall/")
    expect(fall.control("depth")).to_have_value("2.5")
    expect(fall.press("Reset").headline).to_have_text("5 damage")
    ascent = climber.tool("cliff.ascent", "ascent/")
    expect(ascent.submit().headline).to_have_text("6 m up")
    expect(ascent.press("Undo").press("Undo").headline).to_have_text("5 m up")


def test_one_tap_sets_a_book_to_as_written_and_another_sets_it_back(climber):
    page = climber.open("rulings/").page
    wall, literal = (
        page.get_by_role("row", name="Wall").locator("td").last,
        page.get_by_role("button", name="As written"),
    )
    literal.tap()
    expect(wall).to_have_text("2")
    expect(literal).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".rb-ruling > summary")).to_contain_text("Yours: Up.")
    page.get_by_role("button", name="Defaults").tap()
    expect(wall).to_have_text("1")
    expect(literal).to_have_attribute("aria-pressed", "false")


def test_a_ruling_changes_calculators_and_tables_at_once_and_is_remembered(climber):
    climber.open("table/")
    wall = climber.page.get_by_role("row", name="Wall").locator("td").last
    expect(wall).to_have_text("1")
    # The browser's own anchoring would hide a jump, and Safari has none.
    climber.page.add_style_tag(content="* { overflow-anchor: none; }")
    switch = climber.page.locator("rule-switch")
    climber.page.locator(".rb-ruling > summary").tap()
    before = switch.bounding_box()["y"]
    switch.get_by_label("Up").tap()
    expect(wall).to_have_text("2")
    assert abs(switch.bounding_box()["y"] - before) < 1
    expect(climber.open("odd/").page.locator("rule-example .rb-help:visible")).to_have_text(
        ["This example does not follow your ruling. It uses: Which way does half a metre round? Down."]
    )
    fall = climber.tool("cliff.fall", "fall/").fill(metres=11)
    expect(fall.headline).to_have_text("6 damage")
    expect(fall.result).to_contain_text("Your ruling: Which way does half a metre round? Up")
    climber.rule("cliff.halving", "down")
    expect(fall.headline).to_have_text("5 damage")
    expect(fall.result).not_to_contain_text("Your ruling")


def test_two_tabs_build_on_each_others_work(climber):
    first = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    second = second_tab(climber, "cliff.ascent").act("Climb", die=2)
    expect(first.headline).to_have_text("8 m up")
    first.act("Climb", die=4)
    expect(second.headline).to_have_text("12 m up")
    expect(second.element).to_contain_text("Log (3)")


def second_tab(reader, tool_id):
    page = reader.context.new_page()
    page.goto(reader.page.url)
    return Tool(page, tool_id).start()


def test_an_idle_tab_neither_forgets_nor_overwrites_the_others_work(climber):
    first = climber.tool("cliff.climber", "climber/")
    second_tab(climber, "cliff.climber")
    first.fill(name="Old")
    first = climber.reload("cliff.climber")
    first.control("name").focus()
    second_tab(climber, "cliff.climber").fill(name="New")
    expect(first.control("name")).to_have_value("New")


def test_two_tabs_acting_at_once_lose_no_action(climber):
    first = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    second = second_tab(climber, "cliff.ascent")
    for tab in (first, second):
        tab.element.evaluate(f"widget => {{ window.slipping = ({SLIP})(widget, 15); }}")
    for tab in (first, second):
        tab.page.evaluate("slipping")
    for tab in (first, second):
        expect(tab.element).to_contain_text("Log (31)")


def test_a_tab_that_missed_the_news_still_builds_on_the_others_work(climber):
    first = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    second = second_tab(climber, "cliff.ascent")
    second.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
    second.act("Climb", die=2)
    expect(first.act("Climb", die=4).headline).to_have_text("12 m up")


def test_another_tabs_edit_leaves_a_space_that_is_being_typed(climber):
    first = climber.tool("cliff.climber", "climber/").fill(name="Bo ")
    second_tab(climber, "cliff.climber").fill(grip=9)
    expect(first.headline).to_have_text("Grip 9")
    expect(first.control("name")).to_have_value("Bo ")


def test_work_that_could_not_be_stored_is_offered_as_a_file_and_becomes_a_copy_if_another_tab_moves_on(climber):
    first = climber.tool("cliff.climber", "climber/").fill(name="Bo")
    second = second_tab(climber, "cliff.climber")
    climber.page.evaluate(f"() => {{ {FULL} }}")
    expect(first.fill(grip=6).problem).to_contain_text("Not saved")
    with climber.page.expect_download() as download:
        first.problem.get_by_role("button", name="Save as a file").click()
    assert '\\"grip\\":6' in Path(download.value.path()).read_text("utf-8")
    leaving = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert climber.page.evaluate(leaving)

    second.fill(grip=9).page.goto(f"{climber.site}saves/")
    second.page.wait_for_function("!!customElements.get('rule-saves')")
    second.page.get_by_role("button", name="Export everything").click()
    expect(second.page.locator("[data-report]")).to_contain_text("Another tab has work that it could not store")
    first.settled().page.evaluate("window.full = false")
    first.problem.get_by_role("button", name="Retry").click()
    expect(first.problem).to_be_hidden()
    assert sorted(json.loads(text.split("\n")[0])["state"]["grip"] for text in climber.saves().values()) == [6, 9]
    assert not climber.page.evaluate(leaving)


def test_text_typed_on_a_sheet_before_python_starts_survives_a_reload(climber):
    with climber.python_delayed():
        climber.open("climber/").widget("cliff.climber").control("name").fill("Early bird")
        climber.page.reload()
    expect(climber.widget("cliff.climber").settled().control("name")).to_have_value("Early bird")
    assert len(climber.reload("cliff.climber") and climber.saves()) == 1


def test_the_examples_controls_cannot_edit_a_saved_sheet_while_python_starts(climber):
    climber.tool("cliff.climber", "climber/").fill(grip=9)
    with climber.python_delayed():
        sheet = climber.open("climber/").widget("cliff.climber")
        expect(sheet.control("grip")).to_be_hidden()
    expect(sheet.settled().control("grip")).to_have_value("9")


@pytest.mark.parametrize("storage", [FULL, BLOCKED], ids=["full", "blocked"])
def test_without_storage_tools_warn_and_keep_working(climber, storage):
    climber.add_script(storage)
    ascent = climber.tool("cliff.ascent", "ascent/").act("Climb", die=3).act("Climb", die=3)
    expect(ascent.headline).to_have_text("11 m up")
    expect(ascent.problem).to_contain_text("Not saved")
    expect(ascent.press("Undo").headline).to_have_text("8 m up")
    # Material's own scripts complain when storage is blocked.
    climber.problems[:] = [problem for problem in climber.problems if problem != "blocked"]


def test_a_damaged_save_is_explained_and_left_alone(climber):
    place = {
        "rulebook:/lab/:save:cliff.ascent/1": '{"format":1,',
        "rulebook:/lab/:ui:cliff.ascent": '{"save":"cliff.ascent/1"}',
    }
    climber.open("").page.evaluate("place => Object.assign(localStorage, place)", place)
    ascent = climber.tool("cliff.ascent", "ascent/")
    expect(ascent.element).to_contain_text("has been left as it is")
    ascent.press("New").press("Slip")
    assert climber.saves()["cliff.ascent/1"] == '{"format":1,'


def test_a_link_opens_with_its_own_rulings_and_overwrites_nothing(climber, revisit, lab):
    fall = climber.tool("cliff.fall", "fall/").fill(metres=11)
    climber.rule("cliff.halving", "up")
    fall.settled().press("Copy result")
    expect(climber.page.get_by_text("Result copied.")).to_be_visible()
    assert climber.clipboard().startswith("Falling\n6 damage\nHalf the height: 6\nRuling: Which way")
    fall.press("Copy link")
    expect(climber.page.get_by_text("Link copied.")).to_be_visible()
    link = climber.clipboard()

    friend = revisit(lab)
    theirs = friend.tool("cliff.fall", "fall/").fill(metres=41)
    before = friend.stored()
    friend.page.goto(link)
    expect(theirs.headline).to_have_text("6 damage")
    theirs.fill(metres=13)
    expect(friend.reload("cliff.fall").headline).to_have_text("7 damage")
    expect(friend.open("").tool("cliff.fall", link.removeprefix(lab)).headline).to_have_text("6 damage")
    assert before.items() <= friend.stored().items()
    expect(theirs.press("Back to mine").headline).to_have_text("20 damage")
    assert friend.page.url == f"{lab}fall/"


def test_a_shared_sheet_stays_text_and_is_kept_only_on_request(climber, revisit, lab):
    name = "<img src=x onerror=alert(1)>"
    climber.tool("cliff.climber", "climber/").fill(name=name).press("Copy link")
    expect(climber.page.get_by_text("Link copied.")).to_be_visible()
    friend = revisit(lab)
    sheet = friend.tool("cliff.climber", climber.clipboard().removeprefix(lab))
    expect(sheet.control("name")).to_have_value(name)
    expect(sheet.element.locator("img")).to_have_count(0)
    assert friend.saves() == {}
    sheet.press("Keep a copy")
    expect(friend.tool("cliff.fall", "fall/").control("sheet.Climber")).to_contain_text(name)


def test_try_it_loads_an_example_on_this_page_or_another(reader, climber):
    reader.open("rulebooks/matrix/combat/").page.locator('a[data-try="matrix.attack_staging"]').first.click()
    staging = reader.widget("matrix.attack_staging")
    expect(staging.headline).to_have_text("Clean miss")
    expect(staging.headline).to_be_in_viewport()
    climber.open("example/").page.get_by_role("link", name="Try it").click()
    expect(climber.widget("cliff.fall").settled().headline).to_have_text("20 damage")
    expect(climber.widget("cliff.fall").headline).to_be_in_viewport()


def test_typing_before_python_starts_makes_one_sheet(climber):
    with climber.python_delayed():
        name = climber.open("climber/").widget("cliff.climber").control("name")
        name.fill("Early")
        name.press_sequentially(" bird", delay=60)
    sheet = climber.widget("cliff.climber").settled().fill(grip=3)
    expect(sheet.control("name")).to_have_value("Early bird")
    assert len(climber.saves()) == 1
