"""The list of saves, the bin, and files in and out."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from rulebook_macros.runtime.download import fetch
from site_tests.browser.books.test_every_page import AXE, audit
from site_tests.browser.saving.test_saving import FULL
from site_tests.support.drivers import Widget
from site_tests.support.reading import Tool


def export_of(saves, **more):
    return json.dumps(
        {"format": "live-rulebook", "version": 1, "entries": {**{f"save:{k}": t for k, t in saves.items()}, **more}}
    )


def bring(page, data):
    data = data.encode() if isinstance(data, str) else data
    page.get_by_label("Import a file").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": data}
    )
    expect(page.get_by_label("Import a file")).to_be_enabled()
    return page.locator("[data-report]")


def exported(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return Path(download.value.path()).read_text("utf-8")


def three_saves():
    saves = Widget("cliff.ascent").press("Slip").saves
    return Widget("cliff.climber", saves=saves).fill(name="Zoë <b>").do("new").fill(name="Bo", grip=9).saves


def test_any_selection_is_renamed_exported_deleted_brought_back_and_opened(climber):
    page, saves = climber.open("saves/").page, three_saves()
    bring(page, export_of(saves))
    expect(page.locator(".rb-saved li").last).to_have_text(re.compile(r"Zoë <b>Climber · .*\d.* · 1\skBOpen"))
    page.get_by_role("checkbox", name="Bo").check()
    page.get_by_role("button", name="Rename").click()
    for name, outcome in (("zoë <b>", "You already have one named"), ("Cy", "Renamed.")):
        page.get_by_label("New name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".rb-selection")).to_contain_text(outcome)

    for name in ("Cy", "North face"):
        page.get_by_role("checkbox", name=name).check()
    assert audit(page, (fetch(AXE, print) / "axe.min.js").read_text("utf-8")) == []
    before = climber.saves()
    chosen = {f"save:{key}": text for key, text in before.items() if "Zo" not in text.partition("\n")[0]}
    assert json.loads(exported(page, "Export"))["entries"] == chosen
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator("[data-count]")).to_contain_text("holds 1 saved")
    climber.open("saves/").page.get_by_role("checkbox", name="Deleted (2)").check()
    page.get_by_role("button", name="Bring back").click()
    expect(page.locator("[data-count]")).to_contain_text("holds 3 saved")
    assert climber.saves() == before
    page.get_by_role("link", name="Open Cy").click()
    expect(climber.widget("cliff.climber").settled().headline).to_have_text("Grip 9")


def test_export_clear_and_import_restores_everything(climber, revisit, lab):
    climber.add_script("navigator.storage.persist = async () => { sessionStorage.asked = 'yes'; }")
    climber.tool("cliff.fall", "fall/").fill(metres=11)
    climber.rule("cliff.halving", "up")
    assert climber.page.evaluate("sessionStorage.asked") is None
    climber.tool("cliff.climber", "climber/").press("New").fill(name="Zoë", grip=7)
    assert climber.page.evaluate("sessionStorage.asked") == "yes"
    from_notepad = exported(climber.open("saves/").page, "Export everything").replace("\n", "\r\n").encode("utf-16")

    moved = revisit(lab).open("saves/")
    for text, cause in {
        "[1]": "It is not a Live Rulebook export.",
        export_of({})[:-3]: "It is damaged or cut short.",
        export_of({}).replace("1", "2"): "It was made by a newer edition",
        export_of({}, a=1): "It is damaged",
        export_of(dict.fromkeys(range(20_001), "")): "It is past the limit of 20,000 entries.",
    }.items():
        expect(bring(moved.page, text)).to_contain_text(f"This file cannot be imported. {cause}")
    assert moved.runtimes == []
    expect(bring(moved.page, from_notepad)).to_have_text("Imported 1 save and 1 ruling.")
    assert (moved.saves(), moved.stored()) == (climber.saves(), climber.stored())
    expect(moved.tool("cliff.climber", "climber/").control("name")).to_have_value("Zoë")


def test_an_import_says_what_it_renamed_and_skipped_and_an_open_tool_shows_the_result(climber):
    climber.open("fall/").rule("cliff.halving", "up")
    scene = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    theirs = Widget("cliff.ascent").act("Climb", die=6)
    more = {"ruling:cliff.halving": "down", "ui:cliff.ascent": json.dumps(theirs.ui), "save:chess.board/1": "{}"}
    page = saves_tab(climber)
    expect(bring(page, export_of(theirs.saves, **more))).to_have_text("Imported 1 save. 1 save could not be imported.")
    expect(page.locator("[data-details] li")).to_have_text(
        [
            "“chess.board/1” was left out. It belongs to a tool that this site does not have.",
            "“North face” came in as “North face 2”, beside yours.",
            "The ruling on halving was skipped. The file has “down”, and yours stays “up”.",
        ]
    )
    expect(scene.headline).to_have_text("11 m up")
    expect(scene.element).to_contain_text("This scene keeps its own rulings")
    expect(scene.press("Use mine").press("Slip").headline).to_have_text("6 m up")


def test_a_save_deleted_in_another_tab_says_so_and_comes_back(climber):
    first = climber.tool("cliff.ascent", "ascent/").act("Climb", die=2)
    page = climber.context.new_page()
    page.goto(climber.page.url)
    second = Tool(page, "cliff.ascent").start().press("Delete")
    expect(second.element.get_by_role("button", name="Keep it")).to_be_focused()
    second.press("Yes, delete it")
    expect(first.element).to_contain_text("This save has been deleted.")
    first.press("Bring it back")
    expect(first.headline).to_have_text("7 m up")
    expect(first.press("Undo").headline).to_have_text("5 m up")


def saves_tab(reader):
    page = reader.context.new_page()
    page.goto(f"{reader.site}saves/")
    page.wait_for_function("!!customElements.get('rule-saves')")
    return page


def test_open_turns_the_tracker_on_the_same_page_and_leaves_other_tabs_alone(climber):
    playing = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1).press("Duplicate").act("Climb", die=2)
    page = climber.context.new_page()
    page.goto(f"{climber.site}all/")
    beside = Tool(page, "cliff.ascent").start()
    page.get_by_role("link", name="Open North face", exact=True).click()
    expect(beside.headline).to_have_text("6 m up")
    expect(playing.act("Climb", die=1).headline).to_have_text("9 m up")


def test_a_few_saves_change_no_ruling_but_replace_the_stale_scene_on_show_and_mend_a_history(climber):
    scene = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    ((key, _),) = climber.saves().items()
    (text,) = Widget("cliff.ascent").act("Climb", die=6).saves.values()
    page = saves_tab(climber)
    for history in (text[:-9], text):
        file = json.loads(export_of({key: history.replace("North face", "Gully")}, **{"ruling:cliff.halving": "up"}))
        bring(page, json.dumps({**file, "selection": True}))
    expect(page.locator("[data-details] li")).to_have_text(
        [
            "The damaged history of “Gully” was restored from the file.",
            "The ruling on halving was skipped. The file has “up”, and yours stays the default.",
        ]
    )
    expect(scene.headline).to_have_text("11 m up")
    expect(scene.element).to_contain_text("Log (1)")
    assert not [key for key in climber.stored() if "ruling:" in key]


def test_with_storage_full_a_delete_jams_nothing_and_room_can_be_made(climber):
    scene = climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    climber.page.evaluate(f"() => {{ {FULL} }}")
    scene.press("Delete").element.get_by_role("button", name="Yes, delete it").click()
    expect(scene.problem).to_contain_text("could not be put in the bin")
    climber.page.evaluate("window.full = false")
    expect(scene.press("Keep it").act("Climb", die=1).headline).to_have_text("7 m up")

    page = climber.open("saves/").page
    page.evaluate(f"() => {{ {FULL} }}")
    page.get_by_role("checkbox", name="North face").check()
    page.get_by_role("button", name="Delete", exact=True).click()
    page.get_by_role("button", name="Yes, for good").click()
    expect(page.locator("[data-count]")).to_contain_text("holds 0 saved")


def test_storage_that_will_not_open_is_not_taken_for_an_empty_one(climber):
    climber.tool("cliff.ascent", "ascent/").act("Climb", die=1)
    climber.add_script("IDBFactory.prototype.open = () => { throw new DOMException('busy', 'UnknownError'); }")
    scene = climber.reload("cliff.ascent").element
    expect(scene).to_contain_text("storage cannot be read just now")
    expect(scene).not_to_contain_text("deleted")
    page = climber.open("saves/").page
    expect(page.locator("[data-count]")).to_contain_text("storage cannot be read just now")
    exported(page, "Export everything")
    expect(page.locator("[data-report]")).to_contain_text("any saves that it holds are not in it")


def test_a_ruling_that_could_not_be_stored_warns_before_leaving(climber):
    page = climber.open("fall/").page
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
    climber.rule("cliff.halving", "up")
    assert page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")
