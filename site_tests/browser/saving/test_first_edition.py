"""What the first release really stored comes across. Its own generator builds the site that the reader starts on."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_tests.support.hosting import FIRST_RELEASE, check_out, run
from site_tests.support.reading import Tool

WRITE_LAB = "import pathlib, site_tests.authoring as a; a.write_lab(pathlib.Path('lab'))"
# Makes one step of the move fail, as closing the tab at that moment would: the nth call of a storage method.
CUT_SHORT = """{
    const [owner, method, nth] = JSON.parse(sessionStorage.cut ?? '["Storage", "key", 0]');
    const real = window[owner].prototype[method];
    let calls = 0;
    window[owner].prototype[method] = function (...parts) {
        if (nth && ++calls >= nth) throw new DOMException("cut short", "UnknownError");
        return real.apply(this, parts);
    };
}"""


@pytest.fixture(scope="module")
def editions(host, tmp_path_factory):
    """One book as the release wrote it, built by the release and by today's generator."""
    folder, url = tmp_path_factory.mktemp("release"), f"{host.origin}/first/"
    check_out(FIRST_RELEASE, folder)
    release = {"PYTHONPATH": f"{folder}:{folder / 'macros'}", "SITE_URL": url}
    for done in (
        run("timeit", "-n1", "-r1", WRITE_LAB, cwd=folder, **release),
        run("mkdocs", "build", "-d", folder / "old", cwd=folder / "lab", **release),
        run("mkdocs", "build", "--strict", "-d", folder / "new", cwd=folder / "lab", SITE_URL=url),
    ):
        assert done.returncode == 0, done.stderr
    return url, folder / "old", folder / "new"


@pytest.fixture
def veteran(visit, host, editions):
    """Has two sheets, a ruling and a scene in the first edition, which is still open. Today's has been published."""
    url, host.sites["/first/"], today = editions
    reader = visit(url)
    reader.page.goto(f"{url}climber/")
    reader.widget("cliff.climber").start().fill(name="Zoë", grip=7).press("New").fill(name="Bo")
    reader.page.goto(f"{url}fall/")
    reader.rule("cliff.halving", "up")
    reader.page.goto(f"{url}ascent/")
    reader.scene = reader.widget("cliff.ascent").start().act("Climb", die=4).press("Slip").press("Undo")
    reader.old_saves = {key.partition(":save:")[2]: text for key, text in reader.stored().items() if ":save:" in key}
    assert len(reader.old_saves) == 3
    reader.old_tab, reader.page = reader.page, reader.context.new_page()
    reader.publish = lambda: (
        host.sites.update({"/first/": today}),
        reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache"),
    )
    return reader


def left_behind(reader):
    return {key.partition(":save:")[2]: text for key, text in reader.stored().items() if ":save:" in key}


@pytest.mark.thorough
def test_the_move_can_be_cut_short_at_each_step_and_loses_nothing(veteran):
    veteran.publish()
    veteran.add_script(CUT_SHORT)
    page, away = veteran.page, f"{veteran.site}sitemap.xml"
    page.goto(away)
    before = veteran.stored()
    cuts = [
        ("IDBFactory", "open", 1),
        *(("IDBObjectStore", "put", nth) for nth in range(1, 7)),
        *(("IDBObjectStore", "get", nth) for nth in range(1, 7, 2)),
        ("Storage", "removeItem", 1),
    ]
    for cut in cuts:
        page.evaluate(
            """async ([before, cut]) => {
                await new Promise((done) => { indexedDB.deleteDatabase("rulebook:/first/").onsuccess = done; });
                Object.assign(localStorage, before);
                sessionStorage.cut = JSON.stringify(cut);
            }""",
            [before, cut],
        )
        expect(veteran.open("saves/").page.locator("[data-count]")).to_contain_text("holds 3 saved")
        page.evaluate("sessionStorage.clear()")
        assert {**left_behind(veteran), **veteran.saves()} == veteran.old_saves, cut
        expect(veteran.open("saves/").page.locator("[data-count]")).to_contain_text("holds 3 saved")
        page.goto(away)
        assert veteran.saves() == veteran.old_saves, cut
        assert left_behind(veteran) == {}
    scene = veteran.tool("cliff.ascent", "ascent/")
    expect(scene.press("Redo").headline).to_have_text("5 m up")
    expect(scene.press("Undo").press("Undo").press("Slip").headline).to_have_text("3 m up")
    veteran.problems[:] = [problem for problem in veteran.problems if "cut short" not in problem]


@pytest.mark.thorough
def test_its_export_and_its_links_open_today(veteran, visit):
    veteran.scene.press("Copy link")
    expect(veteran.old_tab.get_by_text("Link copied.")).to_be_visible()
    link = veteran.old_tab.evaluate("navigator.clipboard.readText()")
    veteran.old_tab.goto(f"{veteran.site}saves/")
    with veteran.old_tab.expect_download() as download:
        veteran.old_tab.get_by_role("button", name="Export everything").click()
    veteran.publish()

    friend = visit(veteran.site).open("saves/")
    friend.page.get_by_label("Import a file").set_input_files(Path(download.value.path()))
    expect(friend.page.locator("[data-report]")).to_have_text("Imported 3 saves and 1 ruling.")
    assert friend.saves() == veteran.old_saves
    friend.page.goto(link)
    expect(Tool(friend.page, "cliff.ascent").start().press("Slip").headline).to_have_text("5 m up")
